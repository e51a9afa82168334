//! What a measure is.

use crate::stats::{Estimate, Ratio, Unit};

/// One thing that is measured, perhaps in several classes.
#[derive(Debug, PartialEq, Eq)]
pub struct Measure {
    /// As `detail.csv` and stored tallies spell it.
    pub name: &'static str,
    pub title: &'static str,
    /// A sentence that gives a value of it in place of `{}`, and its class in place of `{class}`.
    pub sentence: &'static str,
    pub kind: MeasureKind,
    /// What tells its classes apart, or nothing if it has only one.
    pub by: &'static str,
    /// What its classes are called, where a number will not do.
    pub class_names: &'static [&'static str],
    /// Whether it adds up win chances, which are counted in whole [`PARTS_OF_A_WIN`], and not things.
    pub sums_chances: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MeasureKind {
    /// A share of the things named.
    Share(&'static str),
    /// A mean count a game.
    PerGame,
    /// The mean of a win chance that each game has, or of a change in one. The text says what it is.
    MeanChance(Unit, &'static str),
}

/// Tallies are integers, so a win chance is rounded to one of so many parts.
pub const PARTS_OF_A_WIN: f64 = 100_000.0;

impl Measure {
    pub const fn share(name: &'static str, title: &'static str, of: &'static str) -> Self {
        Self { name, title, sentence: "", kind: MeasureKind::Share(of), by: "", class_names: &[], sums_chances: false }
    }

    pub const fn per_game(name: &'static str, title: &'static str) -> Self {
        Self { name, title, sentence: "", kind: MeasureKind::PerGame, by: "", class_names: &[], sums_chances: false }
    }

    pub const fn mean_chance(name: &'static str, title: &'static str, unit: Unit, label: &'static str) -> Self {
        Self { kind: MeasureKind::MeanChance(unit, label), ..Self::per_game(name, title) }.summing_chances()
    }

    pub const fn saying(self, sentence: &'static str) -> Self {
        Self { sentence, ..self }
    }

    pub const fn summing_chances(self) -> Self {
        Self { sums_chances: true, ..self }
    }

    /// The measure, split into classes.
    pub const fn by(self, by: &'static str) -> Self {
        Self { by, ..self }
    }

    pub fn estimate(&self, sums: &Ratio) -> Option<Estimate> {
        match self.kind {
            MeasureKind::Share(_) => sums.share(),
            MeasureKind::PerGame => sums.hits.mean(),
            MeasureKind::MeanChance(..) => sums.hits.mean().map(|parts| parts.times(1.0 / PARTS_OF_A_WIN)),
        }
    }
}

#[cfg(feature = "cli")]
impl Measure {
    /// A class as its column spells it, unless the measure has only one.
    pub fn class_name(&self, class: u8) -> Option<String> {
        if self.by.is_empty() {
            return None;
        }
        Some(self.class_names.get(usize::from(class)).map_or(class.to_string(), |&name| name.to_owned()))
    }

    pub const fn unit(&self) -> Unit {
        match self.kind {
            MeasureKind::Share(_) => Unit::Percent,
            MeasureKind::PerGame => Unit::Plain,
            MeasureKind::MeanChance(unit, _) => unit,
        }
    }

    /// What it is, in the middle of a sentence.
    pub fn title_in_sentence(&self) -> String {
        let title = self.title.to_lowercase();
        match self.kind {
            MeasureKind::Share(_) => format!("the share of {title}"),
            MeasureKind::PerGame => format!("the mean number of {title}"),
            MeasureKind::MeanChance(..) => title,
        }
    }

    /// What its figures count, for the axis of a chart.
    pub fn label(&self) -> String {
        match self.kind {
            MeasureKind::Share(things) => format!("share of {things}"),
            MeasureKind::PerGame => format!("{} a game", self.title.to_lowercase()),
            MeasureKind::MeanChance(_, label) => label.to_owned(),
        }
    }

    /// The sum of the hits, in things or in wins.
    pub fn count(&self, sums: &Ratio) -> f64 {
        sums.hits.sum as f64 / if self.sums_chances { PARTS_OF_A_WIN } else { 1.0 }
    }

    /// What the count is divided by to give the estimate.
    pub fn out_of(&self, sums: &Ratio) -> f64 {
        let is_in_parts = self.sums_chances && matches!(self.kind, MeasureKind::Share(_));
        sums.chances.sum as f64 / if is_in_parts { PARTS_OF_A_WIN } else { 1.0 }
    }
}
