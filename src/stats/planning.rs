//! How many games an answer needs.

use super::Z_95;

/// The fewest games that put both ends of any rate's interval within `margin` of it. The margin is a fraction of 1.
pub fn games_for_margin(margin: f64) -> u64 {
    // Each end of Wilson's interval is `Z_95` of its own standard errors away, and those are largest at a half.
    (Z_95 / (2.0 * margin)).powi(2).ceil() as u64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::Estimate;

    #[test]
    fn a_margin_of_one_point_takes_9604_games() {
        assert_eq!(games_for_margin(0.01), 9604);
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
