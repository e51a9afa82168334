//! The values to draw, and the footnotes that they may need.

use super::Ink;
use crate::order::Order;
use crate::stats::Estimate;

/// One value to draw.
#[derive(Clone, Copy, Debug)]
pub struct Datum {
    pub estimate: Estimate,
    /// Whether some of the games behind the estimate went unfinished.
    pub flagged: bool,
}

/// Each x with its datum, in rising order of x.
pub type Points = Vec<(f64, Option<Datum>)>;

/// One line, or one set of columns.
pub struct Series {
    /// It is empty if the chart has no other series.
    pub label: String,
    pub ink: Ink,
    pub points: Points,
    /// The xs at which the headline quotes it.
    pub quoted: Vec<f64>,
}

/// A reason to doubt a value.
struct Doubt {
    applies_to: fn(Datum) -> bool,
    sign: &'static str,
    explanation: &'static str,
}

const DOUBTS: [Doubt; 2] = [
    Doubt {
        applies_to: |datum| datum.flagged,
        sign: "*",
        explanation: "Some games went unfinished; they are won by neither side, and left out of lengths.",
    },
    Doubt {
        applies_to: |datum| datum.estimate.has_too_few_games,
        sign: "†",
        explanation: "Too few games to give a 95% interval; the true figure may be far from this one.",
    },
];

impl From<Estimate> for Datum {
    fn from(estimate: Estimate) -> Self {
        Self { estimate, flagged: false }
    }
}

impl Datum {
    pub(super) fn exact(value: f64) -> Self {
        Estimate::exact(value).into()
    }

    /// The signs that refer to the [`footnotes`] of this value, if it has any.
    pub(super) fn footnote_mark(self) -> String {
        DOUBTS.iter().filter(|doubt| (doubt.applies_to)(self)).map(|doubt| doubt.sign).collect()
    }

    pub(super) fn doubts(self) -> impl Iterator<Item = &'static str> {
        DOUBTS.iter().filter(move |doubt| (doubt.applies_to)(self)).map(|doubt| doubt.explanation)
    }

    pub(super) fn is_in_doubt(self) -> bool {
        self.doubts().next().is_some()
    }

    pub(super) fn has_interval(self) -> bool {
        self.estimate.interval.is_some()
    }
}

impl Series {
    /// The points that have a datum.
    pub(super) fn known_points(&self) -> impl DoubleEndedIterator<Item = (f64, Datum)> {
        self.points.iter().filter_map(|&(x, datum)| Some((x, datum?)))
    }
}

/// Every x that some series has, in rising order.
pub fn xs(series: &[Series]) -> Vec<f64> {
    let mut xs = series.iter().flat_map(|series| &series.points).map(|&(x, _)| x).lowest_first(|&x| x);
    xs.dedup();
    xs
}

/// Every datum of some series.
pub fn data_of(series: &[Series]) -> Vec<Datum> {
    series.iter().flat_map(Series::known_points).map(|(_, datum)| datum).collect()
}

/// What the signs on some values mean.
pub fn footnotes(data: &[Datum]) -> Vec<String> {
    let doubts = DOUBTS.iter().filter(|doubt| data.iter().copied().any(doubt.applies_to));
    doubts.map(|doubt| format!("{} {}", doubt.sign, doubt.explanation)).collect()
}

/// The same for a chart that cannot write every value, and draws the doubtful ones as hollow `shapes`.
pub fn footnotes_on_shapes(shapes: &str, data: &[Datum]) -> Option<String> {
    let notes = footnotes(data);
    (!notes.is_empty()).then(|| format!("Hollow {shapes} are in doubt: {}", notes.join(" ")))
}
