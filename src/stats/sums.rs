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
    /// Adds `times` games that each had this value.
    #[inline]
    pub fn add(&mut self, value: u32, times: u64) {
        let value = u64::from(value);
        self.count += times;
        self.sum += u128::from(value) * u128::from(times);
        self.squares += u128::from(value * value) * u128::from(times);
    }

    /// The sample standard deviation, which needs at least two games.
    pub fn deviation(&self) -> Option<f64> {
        if self.count < 2 {
            return None;
        }
        // The variance is (n * squares - sum^2) / (n * (n - 1)). The subtraction is done in integers, because in
        // floats it would lose most of its digits. In the largest run allowed, both products stay below 2^124.
        let n = u128::from(self.count);
        let sum_squared = self.sum.checked_mul(self.sum)?;
        let numerator = n.checked_mul(self.squares)?.checked_sub(sum_squared)?;
        let variance = numerator as f64 / (n * (n - 1)) as f64;
        Some(variance.sqrt())
    }

    /// The mean with Student's interval. One game gives no interval, and none gives no mean.
    pub fn mean(&self) -> Option<Estimate> {
        if self.count == 0 {
            return None;
        }
        let n = self.count as f64;
        let error = self.deviation().unwrap_or(0.0) / n.sqrt();
        Some(Estimate::student(self.sum as f64 / n, error, n - 1.0))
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
    /// The sum of each game's hits times its chances.
    products: u128,
}

impl Ratio {
    /// Adds one game, unless it had no chance.
    #[inline]
    pub fn add(&mut self, hits: u32, chances: u32) {
        let games = u64::from(chances > 0);
        self.hits.add(hits, games);
        self.chances.add(chances, games);
        self.products += u128::from(hits) * u128::from(chances);
    }

    /// The share of chances that were hits, with Wilson's interval for the effective number of chances.
    pub fn share(&self) -> Option<Estimate> {
        if self.chances.sum == 0 {
            return None;
        }
        let share = self.hits.sum as f64 / self.chances.sum as f64;
        Some(Estimate::wilson(share, self.effective_chances(share)))
    }

    /// How many independent chances would make the share as uncertain as the differences between the games do.
    fn effective_chances(&self, share: f64) -> f64 {
        let games = self.chances.count as f64;
        let chances = self.chances.sum as f64;
        // The sum over the games of (hits - share * chances)^2, multiplied out.
        let squared_residuals =
            self.hits.squares as f64 - 2.0 * share * self.products as f64 + share * share * self.chances.squares as f64;
        let games_differ = games > 1.0 && squared_residuals > 1e-9 * chances;
        if games_differ {
            share * (1.0 - share) * chances * chances / squared_residuals
        } else {
            // Nothing shows how the chances within a game hang together, so each game counts as only one.
            games
        }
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
        let mean = turns.mean().unwrap();
        assert_eq!(mean.value, 40.0);
        assert_eq!(mean.interval, None);
    }

    #[test]
    fn a_game_whose_chances_all_hit_or_all_miss_counts_as_one_chance() {
        let mut ratio = Ratio::default();
        for game in 0..100 {
            let hits = if game < 30 { 10 } else { 0 };
            ratio.add(hits, 10);
        }
        let [low, _] = ratio.share().unwrap().ends();
        let [low_of_single_chances, _] = Estimate::share(30, 100).unwrap().ends();
        assert!((low - low_of_single_chances).abs() < 1e-12);
    }
}
