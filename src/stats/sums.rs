//! Running sums from which means and ratios follow.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use super::Estimate;

/// The count, sum and sum of squares of a number that each game has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moments {
    pub count: u64,
    pub sum: u128,
    pub squares: u128,
}

impl Moments {
    #[inline]
    pub fn add(&mut self, value: u32, times: u64) {
        let value = u64::from(value);
        self.count += times;
        self.sum += u128::from(value) * u128::from(times);
        self.squares += u128::from(value * value) * u128::from(times);
    }

    /// The sample standard deviation.
    pub fn deviation(&self) -> Option<f64> {
        let n = u128::from(self.count);
        // Whole numbers until the last step, so nothing cancels. Within the limits they stay below 2^124.
        let spread = n.checked_mul(self.squares)?.checked_sub(self.sum.checked_mul(self.sum)?)?;
        (n > 1).then(|| (spread as f64 / (n * (n - 1)) as f64).sqrt())
    }

    pub fn mean(&self) -> Option<Estimate> {
        let n = self.count as f64;
        let error = self.deviation().unwrap_or(0.0) / n.sqrt();
        (self.count > 0).then(|| Estimate::student(self.sum as f64 / n, error, n - 1.0))
    }
}

impl AddAssign<&Self> for Moments {
    fn add_assign(&mut self, other: &Self) {
        self.count += other.count;
        self.sum += other.sum;
        self.squares += other.squares;
    }
}

/// Hits out of chances, where one game holds many chances that are not independent of each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ratio {
    pub hits: Moments,
    pub chances: Moments,
    products: u128,
}

impl Ratio {
    /// Adds one game that had at least one chance.
    pub fn add(&mut self, hits: u32, chances: u32) {
        self.hits.add(hits, 1);
        self.chances.add(chances, 1);
        self.products += u128::from(hits) * u128::from(chances);
    }

    /// The share, with Wilson's interval for the number of independent chances that would vary as much as the games do.
    pub fn share(&self) -> Option<Estimate> {
        let (games, chances) = (self.chances.count as f64, self.chances.sum as f64);
        if chances == 0.0 {
            return None;
        }
        let share = self.hits.sum as f64 / chances;
        let scatter =
            self.hits.squares as f64 - 2.0 * share * self.products as f64 + share * share * self.chances.squares as f64;
        let independent = share * (1.0 - share) * chances * chances / scatter;
        // With no scatter to go by, each game counts as one chance.
        let known = scatter > 1e-9 * chances && games > 1.0;
        Some(Estimate::wilson(share, if known { independent } else { games }))
    }
}

impl AddAssign<&Self> for Ratio {
    fn add_assign(&mut self, other: &Self) {
        self.hits += &other.hits;
        self.chances += &other.chances;
        self.products += other.products;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_run_does_not_overflow() {
        let mut throws = Moments::default();
        throws.add(2_000_000, 500_000_000_000);
        throws.add(1_999_998, 500_000_000_000);
        assert!((throws.deviation().unwrap() - 1.0).abs() < 1e-9);
    }

    #[test]
    fn one_game_has_a_mean_but_no_interval() {
        let mut turns = Moments::default();
        turns.add(40, 1);
        assert_eq!(turns.mean().map(|mean| (mean.value, mean.interval)), Some((40.0, None)));
    }

    #[test]
    fn chances_that_fall_together_count_as_one() {
        let mut ratio = Ratio::default();
        (0..100).for_each(|game| ratio.add(if game < 30 { 10 } else { 0 }, 10));
        let (clustered, plain) = (ratio.share().unwrap(), Estimate::share(30, 100).unwrap());
        assert!((clustered.ends()[0] - plain.ends()[0]).abs() < 1e-12);
    }
}
