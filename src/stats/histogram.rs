//! A sparse histogram of game lengths.

use std::ops::AddAssign;

use itertools::{EitherOrBoth, Itertools};
use serde::{Deserialize, Serialize};

use super::{Estimate, Moments};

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

    /// The smallest value that has at least `percent` percent of the values at or below it.
    pub fn percentile(&self, percent: u64) -> Option<u32> {
        self.at_rank((self.total() * percent).div_ceil(100))
    }

    /// A percentile with its 95% interval.
    ///
    /// The share of the sample that lies below the true percentile is a binomial share, so it has Wilson's interval.
    /// The values at the two ends of that share are the ends of the percentile's interval.
    pub fn quantile(&self, percent: u64) -> Option<Estimate> {
        let value = self.percentile(percent)?;
        let total = self.total() as f64;
        let share_below = Estimate::wilson(percent as f64 / 100.0, total);
        let interval = share_below.ends().map(|share| {
            let rank = (share * total).ceil().min(total) as u64;
            f64::from(self.at_rank(rank).unwrap_or(value))
        });
        Some(Estimate::between(value.into(), interval))
    }

    fn total(&self) -> u64 {
        self.iter().map(|(_, times)| times).sum()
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
}
