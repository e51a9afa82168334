//! How many games an answer needs.

use statrs::distribution::{ContinuousCDF, Normal};

use super::{Estimate, LEVEL, Z_95};

/// A question counts as settled by games that would show the difference so often.
const POWER: f64 = 0.8;

/// The fewest games that put both ends of any rate's interval within `margin` of it. The margin is a fraction of 1.
pub fn games_for_margin(margin: f64) -> u64 {
    // Each end of Wilson's interval is `Z_95` of its own standard errors away, and those are largest at a half.
    (Z_95 / (2.0 * margin)).powi(2).ceil() as u64
}

/// About how many games a cell would show a true difference as large as the one that `games` gave, as one of so many
/// tests. The number has two significant digits. There is none for a difference within one standard error of
/// zero, whose size is mostly noise.
pub fn games_to_settle(difference: Estimate, games: u64, tests: usize) -> Option<u64> {
    let z_now = difference.z(0.0).filter(|z| z.abs() >= 1.0)?;
    let normal = Normal::standard();
    let z_needed = normal.inverse_cdf(1.0 - LEVEL / 2.0 / tests as f64) + normal.inverse_cdf(POWER);
    let needed = games as f64 * (z_needed / z_now).powi(2);
    let last_place = 10f64.powf(needed.log10().floor() - 1.0).max(1.0);
    Some(((needed / last_place).ceil() * last_place) as u64)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::Difference;

    #[test]
    fn a_margin_of_one_point_takes_9604_games() {
        assert_eq!(games_for_margin(0.01), 9604);
    }

    #[test]
    fn one_point_between_rates_near_a_half_takes_about_40000_games_and_more_among_many_tests() {
        let [from, to] = [5000, 5100].map(|wins| Estimate::share(wins, 10_000).unwrap());
        let difference = Difference::between(from, to).estimate;
        // 2 × 0.25 × (1.96 + 0.84)² / 0.01² is 39,200. With 20 tests 1.96 becomes 3.02, which gives 74,700.
        assert_eq!(games_to_settle(difference, 10_000, 1), Some(40_000));
        assert_eq!(games_to_settle(difference, 10_000, 20), Some(75_000));
        assert_eq!(games_to_settle(difference.plus(-0.005), 10_000, 1), None);
    }

    #[test]
    fn every_rate_is_within_the_margin() {
        for margin in [0.02, 0.1, 0.5] {
            let games = games_for_margin(margin);
            for rate in (0..=games).filter_map(|wins| Estimate::share(wins, games)) {
                assert!(rate.ends().iter().all(|end| (end - rate.value).abs() <= margin), "{rate:?}");
            }
        }
    }
}
