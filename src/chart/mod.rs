//! Charts as data, and their drawing. A chart is laid out in points, 720 to its usual width.
//!
//! A [`Chart`] is a heading and a footer around a [`Body`]. Each kind of body has a file: [`Lines`], [`Rows`],
//! [`UprightBars`], a [`Heat`] map, a [`Scatter`], [`OddsBars`], [`Swings`] and the boards.

mod axes;
mod board;
mod canvas;
mod columns;
mod datum;
mod diagram;
mod export;
mod frame;
mod gauge;
mod geometry;
mod heat;
mod key;
#[cfg(test)]
mod legibility;
mod lines;
mod look;
mod numbers;
mod odds;
mod picture;
mod rows;
mod scale;
mod scatter;
mod shading;
mod swings;
mod text_style;
mod theme;
mod throws;
mod typeface;

pub use self::diagram::{Arrow, Diagram, LETTERS};
pub use self::look::{Look, Size};
pub use board::{Choice, Choices, boards_to_play_on};
pub use columns::UprightBars;
pub use datum::{Datum, Points, Series, data_of};
pub use frame::{Captions, Chart, Narrow};
pub use gauge::Gauge;
pub use heat::Heat;
pub use lines::Lines;
pub use odds::{OddsBars, write_odds};
pub use picture::{Picture, address_of_svg, font_faces};
pub use rows::{Row, Rows};
pub use scatter::{Dot, DotStanding, Scatter};
pub use swings::Swings;
pub use theme::{Ink, Theme};
pub use throws::Thrown;

use self::canvas::Canvas;
use self::geometry::Area;
use self::numbers::Numbers;

/// What fills a chart between its heading and its footer.
pub trait Body: Send + Sync {
    /// How tall it needs to be at this width.
    fn heights(&self, width: f64) -> Heights;

    fn draw(&self, canvas: &Canvas<'_>, area: Area);

    /// What it shows, for the chart's alt text.
    fn describe(&self) -> String;

    /// Sentences for the footer, on how to read it.
    fn notes(&self) -> Vec<String>;

    /// What it plots, unless it is only a picture.
    fn numbers(&self) -> Option<Numbers>;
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
