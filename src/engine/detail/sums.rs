//! Adding up the hits and chances of games.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use super::Measure;
#[cfg(feature = "cli")]
use crate::stats::Estimate;
use crate::stats::Ratio;

/// The sums of each measure, by name and class.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Detail(BTreeMap<String, BTreeMap<u8, Ratio>>);

impl Detail {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The classes of a measure that had a chance to occur, in rising order.
    pub fn classes(&self, measure: &Measure) -> impl Iterator<Item = (u8, &Ratio)> + use<'_> {
        self.0.get(measure.name).into_iter().flatten().map(|(&class, sums)| (class, sums))
    }

    /// The figure of a measure that has one class.
    #[cfg(feature = "cli")]
    pub fn estimate(&self, measure: &Measure) -> Option<Estimate> {
        let (_, sums) = self.classes(measure).next()?;
        measure.estimate(sums)
    }
}

impl AddAssign<&Self> for Detail {
    fn add_assign(&mut self, other: &Self) {
        for (name, classes) in &other.0 {
            let own = self.0.entry(name.clone()).or_default();
            for (&class, sums) in classes {
                *own.entry(class).or_default() += sums;
            }
        }
    }
}

/// Hits out of chances, within one game.
#[derive(Clone, Copy, Debug, Default)]
pub struct Share {
    pub hits: u32,
    pub chances: u32,
}

impl Share {
    /// A game's one chance, and the hits that it brought.
    #[inline]
    pub fn once(hits: impl Into<u32>) -> Self {
        Self { hits: hits.into(), chances: 1 }
    }

    /// Counts one more chance.
    #[inline]
    pub fn count(&mut self, is_hit: bool) {
        self.hits += u32::from(is_hit);
        self.chances += 1;
    }
}

/// Adds up the measures game by game. It takes a whole game's counts at once, because the intervals rest on how much
/// games differ.
#[derive(Default)]
pub struct Counter {
    measures: Vec<MeasureSums>,
}

struct MeasureSums {
    name: &'static str,
    by_class: Vec<Ratio>,
}

impl Counter {
    /// Adds one game's count of something.
    #[inline(always)]
    pub fn add(&mut self, measure: &Measure, hits: impl Into<u32>) {
        self.add_share(measure, Share::once(hits));
    }

    /// Adds one game's hits and chances in a measure that has no classes.
    #[inline(always)]
    pub fn add_share(&mut self, measure: &Measure, share: Share) {
        self.add_classes(measure, [share].into_iter());
    }

    /// Adds one game's hits and chances in each class of a measure, from class 0 up.
    #[inline(always)]
    pub fn add_classes(&mut self, measure: &Measure, shares: impl ExactSizeIterator<Item = Share>) {
        let place = self.measures.iter().position(|sums| sums.name == measure.name).unwrap_or_else(|| {
            self.measures.push(MeasureSums { name: measure.name, by_class: vec![Ratio::default(); shares.len()] });
            self.measures.len() - 1
        });
        for (sums, Share { hits, chances }) in self.measures[place].by_class.iter_mut().zip(shares) {
            sums.add(hits, chances);
        }
    }

    pub fn finish(self) -> Detail {
        let mut detail = Detail::default();
        for MeasureSums { name, by_class } in self.measures {
            let classes: BTreeMap<u8, Ratio> = (0..).zip(by_class).filter(|(_, sums)| sums.chances.count > 0).collect();
            if !classes.is_empty() {
                detail.0.insert(name.to_owned(), classes);
            }
        }
        detail
    }
}
