//! A sparse histogram of game lengths.

use std::ops::AddAssign;

use itertools::{EitherOrBoth, Itertools};
use serde::{Deserialize, Serialize};
#[cfg(feature = "cli")]
use statrs::distribution::{Binomial, DiscreteCDF};

use super::Moments;
#[cfg(feature = "cli")]
use super::{Estimate, LEVEL, Z_95};

/// In a larger sample, the ranks that bound a percentile come from the normal distribution.
#[cfg(feature = "cli")]
const MAX_EXACT_SAMPLE: u64 = 2000;

/// The values that occurred, in rising order, each with its count.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Histogram(Vec<(u32, u64)>);

impl Histogram {
    /// From pairs of a value and its count, in rising order of value. Counts of zero are dropped.
    pub fn from_sorted(counts: impl Iterator<Item = (u32, u64)>) -> Self {
        Self(counts.filter(|&(_, times)| times > 0).collect())
    }

    /// Each value with its count, in rising order of value.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (u32, u64)> + '_ {
        self.0.iter().copied()
    }

    pub fn moments(&self) -> Moments {
        let mut moments = Moments::default();
        for (value, times) in self.iter() {
            moments.add(value, times);
        }
        moments
    }
}

#[cfg(feature = "cli")]
impl Histogram {
    /// The smallest value that has at least `percent` percent of the values at or below it.
    pub fn percentile(&self, percent: u64) -> Option<u32> {
        self.at_rank((self.moments().count * percent).div_ceil(100))
    }

    /// A percentile with its 95% interval, unless the sample is too small to bound it on both sides.
    pub fn quantile(&self, percent: u64) -> Option<Estimate> {
        let value = f64::from(self.percentile(percent)?);
        let Some([low, high]) = bounding_ranks(self.moments().count, percent) else {
            return Some(Estimate { has_too_few_games: true, ..Estimate::exact(value) });
        };
        Some(Estimate::between(value, [self.at_rank(low)?.into(), self.at_rank(high)?.into()]))
    }

    /// The value that comes `rank`th in rising order, counting from 1. Rank 0 gives the smallest too.
    fn at_rank(&self, rank: u64) -> Option<u32> {
        let mut seen = 0;
        for (value, times) in self.iter() {
            seen += times;
            if seen >= rank {
                return Some(value);
            }
        }
        None
    }
}

/// The ranks of the two values that hold the true percentile between them in 95% of samples, if there are such.
///
/// The number of values below the true percentile is binomial. The percentile lies above the value with that rank,
/// and below the next.
#[cfg(feature = "cli")]
fn bounding_ranks(total: u64, percent: u64) -> Option<[u64; 2]> {
    let share = percent as f64 / 100.0;
    let [fewest_below, most_below] = if total <= MAX_EXACT_SAMPLE {
        let below = Binomial::new(share, total).ok()?;
        let counts = Vec::from_iter(0..=total);
        [LEVEL / 2.0, 1.0 - LEVEL / 2.0].map(|chance| counts.partition_point(|&count| below.cdf(count) < chance) as u64)
    } else {
        let mean = total as f64 * share;
        let margin = Z_95 * (mean * (1.0 - share)).sqrt();
        [mean - margin, mean + margin].map(|count| count.round() as u64)
    };
    (fewest_below >= 1 && most_below < total).then_some([fewest_below, most_below + 1])
}

impl AddAssign<&Self> for Histogram {
    fn add_assign(&mut self, other: &Self) {
        let by_value = self.iter().merge_join_by(other.iter(), |(value, _), (other_value, _)| value.cmp(other_value));
        let merged = by_value.map(|entry| match entry {
            EitherOrBoth::Both((value, times), (_, other_times)) => (value, times + other_times),
            EitherOrBoth::Left(only) | EitherOrBoth::Right(only) => only,
        });
        self.0 = merged.collect();
        self.0.shrink_to_fit();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentile_is_the_least_value_that_covers_its_share() {
        let lengths = Histogram::from_sorted([(10, 5), (20, 4), (30, 1)].into_iter());
        assert_eq!(lengths.percentile(0), Some(10));
        assert_eq!(lengths.percentile(50), Some(10));
        assert_eq!(lengths.percentile(51), Some(20));
        assert_eq!(lengths.percentile(90), Some(20));
        assert_eq!(lengths.percentile(99), Some(30));
        assert_eq!(lengths.percentile(100), Some(30));
    }

    #[test]
    fn an_empty_histogram_has_no_percentiles() {
        assert_eq!(Histogram::default().percentile(50), None);
    }

    #[test]
    fn a_percentile_has_an_interval_only_once_the_longest_game_can_bound_it() {
        // All of n games lie below the 99th percentile with the chance 0.99^n, which falls to 2.5% at 368.
        for (percent, fewest_games) in [(50, 6), (90, 36), (99, 368)] {
            let quantile =
                |games| Histogram::from_sorted((1..=games).map(|turns| (turns, 1))).quantile(percent).unwrap();
            assert_eq!(quantile(fewest_games - 1).interval, None, "{percent}");
            assert!(quantile(fewest_games - 1).has_too_few_games, "{percent}");
            assert_eq!(quantile(fewest_games).ends()[1], f64::from(fewest_games), "{percent}");
        }
    }

    #[test]
    fn the_interval_of_a_percentile_holds_it_95_times_in_100() {
        for percent in [50, 90, 99] {
            for total in (1..=5000).step_by(7) {
                let Some([low, high]) = bounding_ranks(total, percent) else { continue };
                let below = Binomial::new(percent as f64 / 100.0, total).unwrap();
                let coverage = below.cdf(high - 1) - below.cdf(low - 1);
                assert!(coverage > 0.949, "percentile {percent} of {total} games is held {coverage} of the time");
            }
        }
    }

    #[test]
    fn the_median_of_100_values_has_the_textbook_ranks() {
        assert_eq!(bounding_ranks(100, 50), Some([40, 61]));
    }
}
