//! A sparse histogram of game lengths.

use std::ops::AddAssign;

use itertools::{EitherOrBoth, Itertools};
use serde::{Deserialize, Serialize};

use super::{Estimate, Moments};

/// The values that occurred, in rising order, each with its count.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Histogram(Vec<(u32, u64)>);

impl Histogram {
    /// From counts in rising order of value.
    pub fn from_sorted(counts: impl Iterator<Item = (u32, u64)>) -> Self {
        Self(counts.filter(|&(_, times)| times > 0).collect())
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (u32, u64)> + '_ {
        self.0.iter().copied()
    }

    pub fn moments(&self) -> Moments {
        let mut moments = Moments::default();
        self.iter().for_each(|(value, times)| moments.add(value, times));
        moments
    }

    /// The least value that at least `percent` in a hundred do not exceed.
    pub fn percentile(&self, percent: u64) -> Option<u32> {
        self.at_rank((self.total() * percent).div_ceil(100))
    }

    /// A percentile, with the interval between the values whose ranks could be the true one's.
    pub fn quantile(&self, percent: u64) -> Option<Estimate> {
        let (value, total) = (self.percentile(percent)?, self.total() as f64);
        let ranks =
            Estimate::wilson(percent as f64 / 100.0, total).ends().map(|share| (share * total).ceil().min(total));
        Some(Estimate::between(value.into(), ranks.map(|rank| self.at_rank(rank as u64).unwrap_or(value).into())))
    }

    fn total(&self) -> u64 {
        self.iter().map(|(_, times)| times).sum()
    }

    /// The least value that at least `rank` of the values do not exceed.
    fn at_rank(&self, rank: u64) -> Option<u32> {
        let mut seen = 0;
        self.iter().find_map(|(value, times)| {
            seen += times;
            (seen >= rank).then_some(value)
        })
    }
}

impl AddAssign<&Self> for Histogram {
    fn add_assign(&mut self, other: &Self) {
        let merged = self.iter().merge_join_by(other.iter(), |a, b| a.0.cmp(&b.0)).map(|entry| match entry {
            EitherOrBoth::Both((value, a), (_, b)) => (value, a + b),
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
        assert_eq!(
            [0, 50, 51, 90, 99, 100].map(|percent| lengths.percentile(percent).unwrap()),
            [10, 10, 20, 20, 30, 30]
        );
        assert_eq!(Histogram::default().percentile(50), None);
    }
}
