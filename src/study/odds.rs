//! The exact odds of the throws, beside how often they came up.

use itertools::Itertools;
use rayon::prelude::*;

use crate::chance::{Faces, Fraction, GameNumber, Seed, StreamKey};
use crate::error::Result;
use crate::games::Game;
use crate::interrupt;
use crate::progress::Progress;
use crate::stats::{Estimate, Fit, z_score};
use crate::text::grouped;

/// The throws that one stream gives.
const BLOCK: u64 = 1 << 16;

/// What was counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// Throws of the sticks.
    Throws,
    Dice,
    /// The sums of whole throws of the dice.
    Sums,
}

impl Subject {
    pub fn noun(self) -> &'static str {
        ["throw", "die", "sum"][self as usize]
    }

    pub fn plural(self) -> &'static str {
        ["throws", "dice", "sums"][self as usize]
    }
}

/// Each value with its exact odds and the times that it came up.
#[derive(Clone, Debug)]
pub struct Odds {
    pub subject: Subject,
    pub rows: Vec<(u8, Fraction, u64)>,
}

impl Odds {
    pub fn new(subject: Subject, odds: Vec<(u8, Fraction)>, times: impl Fn(u8) -> u64) -> Self {
        Self { subject, rows: odds.into_iter().map(|(value, odds)| (value, odds, times(value))).collect() }
    }

    /// The single throws or dice that `faces` counts.
    pub fn of_faces<G: Game>(game: &G, faces: &Faces) -> Self {
        Self::new(if dice(game) > 1 { Subject::Dice } else { Subject::Throws }, game.face_odds(), |value| {
            faces.times(value)
        })
    }

    /// Throws as a game would, stick by stick or die by die. Dice give a second table, for their sums.
    pub fn simulate<G: Game>(game: &G, trials: u64, seed: Seed, progress: &Progress) -> Result<Vec<Self>> {
        let (key, bar) =
            (StreamKey::new(seed, &format!("odds;{}", game.variant().key())), progress.bar(trials, "Throwing"));
        let block = |number: u64| {
            let (mut stream, mut faces, mut sums) = (key.stream(GameNumber(number)), Faces::default(), [0u64; 19]);
            let throws = BLOCK.min(trials - number * BLOCK);
            (0..throws).for_each(|_| sums[usize::from(game.cast(&mut stream, &mut faces).total())] += 1);
            bar.inc(throws);
            interrupt::check().map(|()| (faces, sums))
        };
        let (faces, sums) = (0..trials.div_ceil(BLOCK)).into_par_iter().map(block).try_reduce(
            Default::default,
            |(mut faces, sums), more| {
                faces += &more.0;
                Ok((faces, std::array::from_fn(|sum| sums[sum] + more.1[sum])))
            },
        )?;
        let of_sums = (dice(game) > 1).then(|| Self::new(Subject::Sums, sum_odds(game), |sum| sums[usize::from(sum)]));
        Ok(std::iter::once(Self::of_faces(game, &faces)).chain(of_sums).collect())
    }

    pub fn total(&self) -> u64 {
        self.rows.iter().map(|&(_, _, times)| times).sum()
    }

    pub fn share(&self, times: u64) -> Option<Estimate> {
        Estimate::share(times, self.total())
    }

    pub fn z(&self, exact: Fraction, times: u64) -> Option<f64> {
        z_score(times, self.total(), exact.to_f64())
    }

    pub fn fit(&self) -> Fit {
        Fit::test(self.rows.iter().map(|&(_, odds, times)| (times, odds.to_f64())))
    }

    /// Whether simulated throws bear the odds out, in one sentence.
    pub fn verdict(&self) -> String {
        let (fit, thrown) = (self.fit(), format!("The {} simulated {}", grouped(self.total()), self.subject.plural()));
        if fit.rejects() {
            format!(
                "{thrown} do not fit the exact odds ({fit}); true odds fail this test for one seed in 20, so try another."
            )
        } else {
            format!("{thrown} agree with the exact odds ({fit}).")
        }
    }
}

/// How many numbers a throw shows.
fn dice<G: Game>(game: &G) -> usize {
    game.throws()[0].0.numbers().count()
}

fn sum_odds<G: Game>(game: &G) -> Vec<(u8, Fraction)> {
    let faces = game.face_odds();
    let common = faces.iter().fold(1, |common, (_, odds)| num_integer::lcm(common, odds.denominator));
    let weighted = faces.iter().map(|&(value, odds)| (value, odds.numerator * common / odds.denominator));
    let falls = std::iter::repeat_n(weighted, dice(game)).multi_cartesian_product();
    Fraction::tabulate(
        falls.map(|fall| fall.into_iter().fold((0, 1), |(sum, weight), die| (sum + die.0, weight * die.1))),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::{GameKind, Rules, puluc::Puluc};

    #[test]
    fn sticks_at_51_in_100_are_rejected_against_fair_odds() {
        let uneven: Puluc = GameKind::Puluc.defaults().with("face_up", "0.51").unwrap().game();
        let thrown = &Odds::simulate(&uneven, 1_000_000, Seed(1), &Progress::default()).unwrap()[0];
        assert!(!thrown.fit().rejects());
        let as_fair =
            Odds::new(Subject::Throws, Puluc::default().face_odds(), |value| thrown.rows[usize::from(value) - 1].2);
        assert!(as_fair.fit().p < 1e-100);
        assert!(as_fair.verdict().contains("do not fit"));
    }
}
