//! The odds of the throws, in the form that the word `safest` adds up most quickly.

use itertools::Itertools;

use crate::chance::Sticks;
use crate::games::Rules;
use crate::games::puluc::words::SAME_ODDS;
use crate::games::puluc::{InPlay, Puluc, Rule};
use crate::order::Order;

/// Whole weights must add up to less than this, to be compared in the narrowest lanes.
const MAX_TOTAL_WEIGHT: u128 = i16::MAX as u128;
/// More throws than this have too many sets to rank before each batch.
const MAX_THROWS_TO_RANK: usize = 9;

/// The throws that the enemy may get, and the quickest way to add up their odds.
pub struct Odds {
    pub distances: Vec<u8>,
    pub weights: Weights,
}

pub enum Weights {
    /// Those of four fair sticks, where no rule makes the enemy's reach depend on the move.
    Standard,
    /// Whole numbers whose sums rank the sets of throws just as their odds do.
    Whole(Vec<u16>),
    /// The odds themselves, added in the same order as the scalar engine adds them.
    Real(Vec<f64>),
}

impl Odds {
    pub fn of(game: &Puluc) -> Self {
        let (distances, odds): (_, Vec<f64>) = game.throws.iter().map(|&(throw, odds)| (throw.total(), odds)).unzip();
        let denominator =
            game.face_odds().iter().fold(1, |common, (_, odds)| num_integer::lcm(common, odds.denominator));
        let total = denominator.saturating_pow(game.throws_per_cast());
        let has_standard_throws =
            game.die.is_none() && game.sticks() == Sticks::STANDARD && game.throws_per_cast() == 1;
        let has_plain_reach = game.options.rule != Rule::Instant && game.options.in_play == InPlay::NO_LIMIT;
        let weights = if has_standard_throws && has_plain_reach {
            Weights::Standard
        } else if total < MAX_TOTAL_WEIGHT {
            // These are exact, and so differ by far more than `SAME_ODDS` or not at all.
            Weights::Whole(scaled(&odds, total))
        } else {
            let rounded = scaled(&odds, MAX_TOTAL_WEIGHT - odds.len() as u128);
            if odds.len() <= MAX_THROWS_TO_RANK && rank_alike(&odds, &rounded) {
                Weights::Whole(rounded)
            } else {
                Weights::Real(odds)
            }
        };
        Self { distances, weights }
    }
}

fn scaled(odds: &[f64], total: u128) -> Vec<u16> {
    odds.iter().map(|odds| (odds * total as f64).round() as u16).collect()
}

/// Whether the weights put every two sets of throws in the order of their odds, ties included.
fn rank_alike(odds: &[f64], weights: &[u16]) -> bool {
    let mut sums = vec![(0.0, 0)];
    for (&more_odds, &more_weight) in odds.iter().zip(weights) {
        let with_throw = sums.iter().map(|(odds, weight)| (odds + more_odds, weight + more_weight)).collect_vec();
        sums.extend(with_throw);
    }
    let sums = sums.lowest_first(|&(odds, _)| odds);
    // A gap near `SAME_ODDS` could count either way, so it fails.
    sums.iter().tuple_windows().all(|((odds, weight), (next_odds, next_weight))| match next_odds - odds {
        gap if gap < SAME_ODDS / 1000.0 => next_weight == weight,
        gap => gap > 2.0 * SAME_ODDS && next_weight > weight,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_must_keep_every_order_and_every_tie() {
        assert!(rank_alike(&[0.2, 0.3, 0.5], &[2, 3, 5]));
        assert!(rank_alike(&[0.21, 0.3, 0.49], &[3, 4, 6]));
        assert!(!rank_alike(&[0.2, 0.3, 0.5], &[2, 3, 6]), "a tie is broken");
        assert!(!rank_alike(&[0.21, 0.3, 0.49], &[2, 3, 5]), "a tie is made");
    }
}
