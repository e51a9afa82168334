//! What a measure is.

use crate::stats::{Estimate, Ratio, Unit};

/// One thing that is measured, perhaps in several classes.
#[derive(Debug, PartialEq, Eq)]
pub struct Measure {
    /// As `detail.csv` and stored tallies spell it.
    pub name: &'static str,
    pub title: &'static str,
    pub kind: MeasureKind,
    /// What tells its classes apart, or nothing if it has only one.
    pub by: &'static str,
    /// What its classes are called, where a number will not do.
    pub class_names: &'static [&'static str],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MeasureKind {
    /// A share of the things named.
    Share(&'static str),
    /// A mean count a game.
    PerGame,
}

impl Measure {
    pub const fn share(name: &'static str, title: &'static str, of: &'static str) -> Self {
        Self { name, title, kind: MeasureKind::Share(of), by: "", class_names: &[] }
    }

    pub const fn per_game(name: &'static str, title: &'static str) -> Self {
        Self { name, title, kind: MeasureKind::PerGame, by: "", class_names: &[] }
    }

    /// The measure, split into classes.
    pub const fn by(self, by: &'static str) -> Self {
        Self { by, ..self }
    }

    /// A class as its column spells it, unless the measure has only one.
    pub fn class_name(&self, class: u8) -> Option<String> {
        if self.by.is_empty() {
            return None;
        }
        Some(self.class_names.get(usize::from(class)).map_or(class.to_string(), |&name| name.to_owned()))
    }

    pub fn unit(&self) -> Unit {
        match self.kind {
            MeasureKind::Share(_) => Unit::Percent,
            MeasureKind::PerGame => Unit::Plain,
        }
    }

    pub fn estimate(&self, sums: &Ratio) -> Option<Estimate> {
        match self.kind {
            MeasureKind::Share(_) => sums.share(),
            MeasureKind::PerGame => sums.hits.mean(),
        }
    }
}
