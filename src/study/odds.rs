//! The exact odds of the throws, beside how often they came up.

use itertools::Itertools;
use rayon::prelude::*;

use crate::chance::{Faces, Fraction, GameNumber, MAX_SIDES, Seed, StreamKey};
use crate::context::Context;
use crate::error::Result;
use crate::games::Game;
use crate::stats::{Estimate, Fit, z_score};

/// The throws that one stream gives.
const BLOCK: u64 = 1 << 16;

/// What was counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// Throws of the sticks, or of the die that replaces them.
    Throws,
    Dice,
    /// The sums of whole throws of the dice.
    Sums,
}

impl Subject {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Throws => "throw",
            Self::Dice => "die",
            Self::Sums => "sum",
        }
    }

    pub fn plural(self) -> &'static str {
        match self {
            Self::Throws => "throws",
            Self::Dice => "dice",
            Self::Sums => "sums",
        }
    }
}

/// One value with its exact odds and the times that it came up.
#[derive(Clone, Copy, Debug)]
pub struct OddsRow {
    pub value: u8,
    pub odds: Fraction,
    pub times: u64,
    /// The times that any value came up.
    out_of: u64,
}

impl OddsRow {
    pub fn share(&self) -> Option<Estimate> {
        Estimate::share(self.times, self.out_of)
    }

    pub fn z(&self) -> Option<f64> {
        z_score(self.times, self.out_of, self.odds.to_f64())
    }
}

/// A row for each possible value, in rising order.
#[derive(Clone, Debug)]
pub struct Odds {
    pub subject: Subject,
    pub rows: Vec<OddsRow>,
}

/// What a number of simulated throws came to.
#[derive(Default)]
struct ThrowCounts {
    faces: Faces,
    /// By the total of a whole throw.
    sums: [u64; 2 * MAX_SIDES as usize + 1],
}

impl ThrowCounts {
    fn plus(mut self, other: &Self) -> Self {
        self.faces += &other.faces;
        for (times, more) in self.sums.iter_mut().zip(other.sums) {
            *times += more;
        }
        self
    }
}

impl Odds {
    pub fn new(subject: Subject, odds: Vec<(u8, Fraction)>, times: impl Fn(u8) -> u64) -> Self {
        let out_of = odds.iter().map(|&(value, _)| times(value)).sum();
        let row = |(value, odds)| OddsRow { value, odds, times: times(value), out_of };
        Self { subject, rows: odds.into_iter().map(row).collect() }
    }

    /// The single throws or dice that `faces` counts.
    pub fn of_faces<G: Game>(game: &G, faces: &Faces) -> Self {
        let subject = if game.numbers_a_throw() > 1 { Subject::Dice } else { Subject::Throws };
        Self::new(subject, game.face_odds(), |value| faces.times(value))
    }

    /// Throws as a game would, stick by stick or die by die. Dice give a second table, for their sums.
    pub fn simulate<G: Game>(game: &G, trials: u64, seed: Seed, context: &Context) -> Result<Vec<Self>> {
        let key = StreamKey::new(seed, &format!("odds;{}", game.variant().key()));
        let task = context.task("Throwing", trials);
        let throw_block = |block: u64| {
            context.check_cancelled()?;
            let mut stream = key.stream(GameNumber(block));
            let mut counts = ThrowCounts::default();
            let throws = BLOCK.min(trials - block * BLOCK);
            for _ in 0..throws {
                let throw = game.cast(&mut stream, &mut counts.faces);
                counts.sums[usize::from(throw.total())] += 1;
            }
            task.advance(throws);
            Result::Ok(counts)
        };
        let blocks = (0..trials.div_ceil(BLOCK)).into_par_iter().map(throw_block);
        let counts = blocks.try_reduce(ThrowCounts::default, |sum, more| Ok(sum.plus(&more)))?;
        let mut tables = vec![Self::of_faces(game, &counts.faces)];
        if game.numbers_a_throw() > 1 {
            tables.push(Self::new(Subject::Sums, odds_of_sums(game), |sum| counts.sums[usize::from(sum)]));
        }
        Ok(tables)
    }

    pub fn total(&self) -> u64 {
        self.rows.iter().map(|row| row.times).sum()
    }

    pub fn fit(&self) -> Fit {
        Fit::test(self.rows.iter().map(|row| (row.times, row.odds.to_f64())))
    }
}

fn odds_of_sums<G: Game>(game: &G) -> Vec<(u8, Fraction)> {
    let faces = game.face_odds();
    let denominator = faces.iter().fold(1, |common, (_, odds)| num_integer::lcm(common, odds.denominator));
    let one_die = faces.iter().map(|&(value, odds)| (value, odds.numerator * denominator / odds.denominator));
    let falls = std::iter::repeat_n(one_die, game.numbers_a_throw()).multi_cartesian_product();
    Fraction::tabulate(falls.map(|dice| {
        let sum = dice.iter().map(|&(value, _)| value).sum();
        let weight = dice.iter().map(|&(_, weight)| weight).product();
        (sum, weight)
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::Rules;
    use crate::games::puluc::Puluc;
    use crate::testing::game;

    #[test]
    fn sticks_at_51_in_100_are_rejected_against_fair_odds() {
        let uneven: Puluc = game("face_up=0.51");
        let thrown = Odds::simulate(&uneven, 1_000_000, Seed(1), &Context::new()).unwrap().remove(0);
        assert!(!thrown.fit().rejects());
        let times = |value| thrown.rows.iter().find(|row| row.value == value).unwrap().times;
        assert!(Odds::new(Subject::Throws, Puluc::default().face_odds(), times).fit().p < 1e-100);
    }
}
