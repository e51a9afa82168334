//! Counting hits and chances within a game, and adding them up over games.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use super::Measure;
use crate::stats::{Estimate, Ratio};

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

/// Counts the measures game by game. A game's counts are kept apart until it ends, because the intervals rest on
/// how much games differ.
#[derive(Default)]
pub struct Counter {
    measures: Vec<MeasureCounts>,
}

struct MeasureCounts {
    name: &'static str,
    classes: Vec<ClassCounts>,
}

#[derive(Clone, Copy, Default)]
struct ClassCounts {
    hits_this_game: u32,
    chances_this_game: u32,
    earlier_games: Ratio,
}

impl Counter {
    /// Counts one chance in a class of a measure, and the hits that it brought.
    pub fn add_to_class(&mut self, measure: &Measure, class: u8, hits: impl Into<u32>) {
        let classes = self.classes_of(measure);
        let class = usize::from(class);
        if classes.len() <= class {
            classes.resize(class + 1, ClassCounts::default());
        }
        classes[class].hits_this_game += hits.into();
        classes[class].chances_this_game += 1;
    }

    /// Counts one chance in a measure that has no classes, and the hits that it brought.
    pub fn add(&mut self, measure: &Measure, hits: impl Into<u32>) {
        self.add_to_class(measure, 0, hits);
    }

    /// Counts a whole game's hits and chances at once.
    pub fn add_share(&mut self, measure: &Measure, hits: u32, chances: u32) {
        let classes = self.classes_of(measure);
        classes.resize(1, ClassCounts::default());
        classes[0].hits_this_game += hits;
        classes[0].chances_this_game += chances;
    }

    /// Counts that of the classes `0..classes` exactly one came about.
    pub fn add_one_of(&mut self, measure: &Measure, classes: u8, which: u8) {
        for class in 0..classes {
            self.add_to_class(measure, class, class == which);
        }
    }

    fn classes_of(&mut self, measure: &Measure) -> &mut Vec<ClassCounts> {
        let place = self.measures.iter().position(|counts| counts.name == measure.name).unwrap_or_else(|| {
            self.measures.push(MeasureCounts { name: measure.name, classes: Vec::new() });
            self.measures.len() - 1
        });
        &mut self.measures[place].classes
    }

    pub fn end_game(&mut self) {
        for class in self.measures.iter_mut().flat_map(|measure| &mut measure.classes) {
            if class.chances_this_game > 0 {
                class.earlier_games.add(class.hits_this_game, class.chances_this_game);
                class.hits_this_game = 0;
                class.chances_this_game = 0;
            }
        }
    }

    pub fn finish(self) -> Detail {
        let mut detail = Detail::default();
        for MeasureCounts { name, classes } in self.measures {
            let sums = (0..).zip(classes.iter().map(|class| class.earlier_games));
            detail.0.insert(name.to_owned(), sums.filter(|(_, sums)| sums.chances.count > 0).collect());
        }
        detail
    }
}
