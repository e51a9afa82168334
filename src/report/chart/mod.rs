//! Charts as data, and their drawing. A chart is laid out in points, 720 to its usual width.
//!
//! A [`Chart`] is a heading and a footer around a [`Body`]: a [`Plot`], [`Rows`], a [`Heat`] map or a board.

mod board;
mod canvas;
mod frame;
mod geometry;
mod heat;
mod legend;
mod plot;
mod png;
mod rows;
mod scale;
mod series;
mod text_style;
mod theme;
mod typeface;

pub use board::{Choice, Choices};
pub use frame::Chart;
pub use heat::Heat;
pub use plot::{Panel, Plot};
pub use rows::{Row, Rows};
pub use series::{Mark, Series};
pub use theme::{Ink, Theme};

use self::canvas::Canvas;
use self::geometry::Area;
use crate::stats::{Estimate, Unit};

/// The footnote of a chart in which some value is flagged.
const UNFINISHED_NOTE: &str = "* Some games went unfinished: they are won by neither side, and left out of lengths.";
/// The footnote of a chart in which some sampled value has no interval.
const TOO_FEW_GAMES_NOTE: &str = "† Too few games to give a 95% interval; the true figure may be far from this one.";

/// One value to draw.
#[derive(Clone, Copy, Debug)]
pub struct Datum {
    pub estimate: Estimate,
    /// Whether some of the games behind the estimate went unfinished.
    pub flagged: bool,
}

impl From<Estimate> for Datum {
    fn from(estimate: Estimate) -> Self {
        Self { estimate, flagged: false }
    }
}

impl Datum {
    /// The signs that refer to the [`footnotes`] of this value, if it has any.
    fn footnote_mark(self) -> &'static str {
        match (self.flagged, self.estimate.has_too_few_games) {
            (true, true) => "*†",
            (true, false) => "*",
            (false, true) => "†",
            (false, false) => "",
        }
    }

    fn has_interval(self) -> bool {
        self.estimate.interval.is_some()
    }
}

/// What the marks on some values mean.
fn footnotes(data: impl Iterator<Item = Datum>) -> Vec<String> {
    let data = Vec::from_iter(data);
    let mut notes = Vec::new();
    if data.iter().any(|datum| datum.flagged) {
        notes.push(UNFINISHED_NOTE.to_owned());
    }
    if data.iter().any(|datum| datum.estimate.has_too_few_games) {
        notes.push(TOO_FEW_GAMES_NOTE.to_owned());
    }
    notes
}

/// The axis along which values are measured.
#[derive(Clone, Debug)]
pub struct Gauge {
    pub label: String,
    pub unit: Unit,
    /// Values that get a line of their own, such as 50%.
    pub marks: Vec<f64>,
    /// Whether the axis must include zero.
    pub from_zero: bool,
}

/// What fills a chart between its heading and its footer.
pub trait Body: Send + Sync {
    /// How tall it needs to be at this width.
    fn heights(&self, width: f64) -> Heights;

    fn draw(&self, canvas: &Canvas<'_>, area: Area);

    /// What it shows, for the chart's alt text.
    fn describe(&self) -> String;

    /// Sentences for the footer, on how to read it.
    fn notes(&self) -> Vec<String>;
}

/// The room that a [`Body`] asks for, in points.
#[derive(Clone, Copy, Debug)]
pub struct Heights {
    /// What it gets unless the user gives a size.
    preferred: f64,
    /// The least in which it can still be read.
    min: f64,
}

impl Heights {
    /// For a body that cannot shrink.
    fn fixed(height: f64) -> Self {
        Self { preferred: height, min: height }
    }
}
