//! What a chart measures.

use super::view::View;
use crate::chart::{Datum, Gauge};
use crate::engine::Measure;
use crate::stats::Unit;
use crate::study::Figure;
use crate::text;

/// One number that a cell has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantity {
    Figure(Figure),
    /// A measure without classes that is not among the figures.
    Measure(&'static Measure),
    /// That of the cell's first policy against its second, over both seatings.
    WinRate,
}

impl Quantity {
    pub const FIRST_WIN_RATE: Self = Self::Figure(Figure::FIRST_WIN_RATE);
    pub const TURNS: Self = Self::Figure(Figure::TURNS);

    pub fn of_measure(measure: &'static Measure) -> Self {
        Figure::all().find(|figure| figure.name == measure.name).map_or(Self::Measure(measure), Self::Figure)
    }

    pub fn of_figure(figure: Figure) -> Self {
        if figure == Figure::SKILL { Self::WinRate } else { Self::Figure(figure) }
    }

    /// As the names of charts have it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Figure(figure) => figure.name,
            Self::Measure(measure) => measure.name,
            Self::WinRate => "win_rate",
        }
    }

    /// What it is, in the middle of a sentence.
    pub fn title(self) -> String {
        match self {
            Self::Figure(figure) => figure.title.to_owned(),
            Self::Measure(measure) => measure.title_in_sentence(),
            Self::WinRate => "the first-named player's win rate".to_owned(),
        }
    }

    pub fn gauge(self) -> Gauge {
        match self {
            Self::Figure(figure) if figure == Figure::FIRST_WIN_RATE => Gauge::win_rate(figure.label),
            Self::Figure(figure) => {
                let counts_length = ["turns", "throws", "moves"].contains(&figure.noun);
                Gauge { counts_length, ..Gauge::from_zero(figure.label, figure.unit) }
            }
            Self::Measure(measure) => Gauge::from_zero(&measure.label(), measure.unit()),
            Self::WinRate => Gauge::win_rate("games won"),
        }
    }

    /// What a difference in it counts, in a sentence that has its title.
    pub fn noun_of_difference(self) -> &'static str {
        match self {
            Self::Figure(figure) => figure.noun_after_title(),
            _ if self.gauge().unit == Unit::Plain => "",
            _ => "percentage points",
        }
    }

    /// A value that is already written, with its noun, in a sentence that has the title.
    pub fn with_noun(self, value: &str) -> String {
        text::with_noun(value, if self.gauge().unit == Unit::Percent { "" } else { self.noun_of_difference() })
    }

    pub fn in_cell(self, view: &View<'_>, index: usize) -> Option<Datum> {
        let tally = view.tally(index);
        let with_margin = |unit, estimate| view.margins(index).applied(self.name(), unit, estimate);
        let (estimate, unfinished) = match self {
            Self::Figure(figure) => (with_margin(figure.unit, (figure.of)(tally)?), tally.unfinished()),
            Self::Measure(measure) => {
                (with_margin(measure.unit(), tally.detail.estimate(measure)?), tally.unfinished())
            }
            Self::WinRate => view.matchup(index).and_then(|each| Some((each.share_of_finished?, each.unfinished)))?,
        };
        Some(Datum { estimate, flagged: unfinished > 0 })
    }
}
