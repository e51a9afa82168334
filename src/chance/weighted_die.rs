//! One die with any odds for its numbers. It stands in for the sticks under a house rule.

use std::fmt;

use itertools::Itertools;

use super::{Fraction, MAX_SIDES, Stream, threshold};
use crate::error::{Error, Result};
use crate::text::{counted, grouped};

const MAX_TOTAL: u64 = 1_000_000;
const MAX_PERCENT: u64 = 99;

/// The odds of the throws 1, 2, 3 and so on, as whole numbers. It prints as `26:37:24:7:6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weights {
    /// Zero beyond `count`.
    weights: [u32; MAX_SIDES as usize],
    count: u8,
}

impl Weights {
    /// The weights of the throws from 1 up. A throw with a weight of 0 never comes.
    ///
    /// # Errors
    ///
    /// Unless there are 2 to 12 weights that add up to at most a million, with none above 99% of the sum.
    pub fn new(weights: &[u64]) -> Result<Self> {
        let total = weights.iter().fold(0, |total: u64, &weight| total.saturating_add(weight));
        let refuse = |fault: String, fix: &str| {
            Err(Error::invalid(format!("`throw_with` 'odds:{}' {fault}", weights.iter().join(":")), fix))
        };
        if !(2..=MAX_SIDES.into()).contains(&weights.len()) {
            let fix = "give from 2 to 12, one for each throw from 1 up, as in odds:26:37:24:7:6";
            return refuse(format!("has {}", counted(weights.len(), "weight")), fix);
        }
        if total == 0 {
            return refuse("gives no throw any chance".to_owned(), "give at least two throws a weight above 0");
        }
        if total > MAX_TOTAL {
            return refuse(format!("adds up to more than {}", grouped(MAX_TOTAL)), "scale the weights down");
        }
        if let Some(place) = weights.iter().position(|weight| 100 * weight > MAX_PERCENT * total) {
            let fault = format!("gives the throw {} more than {MAX_PERCENT}% of the chance", place + 1);
            return refuse(fault, "give the other throws at least 1% between them");
        }
        let padded = std::array::from_fn(|place| weights.get(place).map_or(0, |&weight| weight as u32));
        Ok(Self { weights: padded, count: weights.len() as u8 })
    }

    /// Weights in the proportions of these counts, scaled down if they add up to too much.
    #[cfg(feature = "cli")]
    pub(crate) fn like_counts(counts: &[u64]) -> Result<Self> {
        // Rounding up keeps a rare throw possible, and needs room for one more in each weight.
        let divisor = counts.iter().sum::<u64>().div_ceil(MAX_TOTAL - u64::from(MAX_SIDES)).max(1);
        Self::new(&counts.iter().map(|count| count.div_ceil(divisor)).collect_vec())
    }

    /// Those of a fair die, which must have from 2 to [`MAX_SIDES`] sides.
    pub(crate) fn equal(sides: u8) -> Self {
        Self { weights: std::array::from_fn(|place| u32::from(place < sides.into())), count: sides }
    }

    /// The exact odds of each throw that can come, in rising order.
    pub(crate) fn odds(self) -> Vec<(u8, Fraction)> {
        Fraction::tabulate((1..).zip(self.weights.map(u128::from)).filter(|&(_, weight)| weight > 0))
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.weights[..self.count.into()].iter().join(":"))
    }
}

/// A die that is ready to be thrown.
#[derive(Clone, Debug)]
pub struct WeightedDie {
    /// For each number below the highest that can come, the least random word that gives a higher one.
    pub thresholds: Vec<u32>,
}

impl WeightedDie {
    pub fn new(Weights { weights, .. }: Weights) -> Self {
        let total = weights.iter().sum();
        let running_totals = weights.iter().scan(0, |so_far, weight| {
            *so_far += weight;
            Some(*so_far)
        });
        let below_total = running_totals.take_while(|&so_far| so_far < total);
        Self { thresholds: below_total.map(|so_far| threshold(so_far, total)).collect() }
    }

    /// One random word gives the number.
    #[inline]
    pub fn throw(&self, stream: &mut Stream) -> u8 {
        let word = stream.word();
        1 + self.thresholds.iter().map(|&threshold| u8::from(word >= threshold)).sum::<u8>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_throw_without_weight_can_never_come() {
        let die = WeightedDie::new(Weights::new(&[0, 1, 0, 3, 0]).unwrap());
        assert_eq!(die.thresholds, [0, 1 << 30, 1 << 30]);
    }

    #[test]
    fn large_counts_are_scaled_down_and_keep_their_rare_throws() {
        assert_eq!(Weights::like_counts(&[26, 37, 0]).unwrap().to_string(), "26:37:0");
        assert_eq!(Weights::like_counts(&[1_000_000, 500_000, 1]).unwrap().to_string(), "500000:250000:1");
    }
}
