//! What a chart measures.

use crate::chart::Gauge;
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
}

impl Quantity {
    pub const FIRST_WIN_RATE: Self = Self::Figure(Figure::FIRST_WIN_RATE);
    /// That of the cell's first policy against its second, over both seatings, whether or not they show skill.
    pub const WIN_RATE: Self = Self::Figure(Figure::SKILL);
    pub const TURNS: Self = Self::Figure(Figure::TURNS);

    pub fn of_measure(measure: &'static Measure) -> Self {
        Figure::all().find(|figure| figure.name == measure.name).map_or(Self::Measure(measure), Self::Figure)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Figure(figure) => figure.name,
            Self::Measure(measure) => measure.name,
        }
    }

    /// What it is, in the middle of a sentence.
    pub fn title(self) -> String {
        match self {
            _ if self == Self::WIN_RATE => "the first-named player's win rate".to_owned(),
            Self::Figure(figure) => figure.title.to_owned(),
            Self::Measure(measure) => measure.title_in_sentence(),
        }
    }

    pub fn is_a_win_rate(self) -> bool {
        self == Self::FIRST_WIN_RATE || self == Self::WIN_RATE
    }

    pub fn gauge(self) -> Gauge {
        match self {
            Self::Figure(figure) if self.is_a_win_rate() => Gauge::win_rate(figure.label),
            Self::Figure(figure) => {
                let counts_length = ["turns", "throws", "moves"].contains(&figure.noun);
                Gauge { counts_length, ..Gauge::from_zero(figure.label, figure.unit) }
            }
            Self::Measure(measure) => Gauge::from_zero(&measure.label(), measure.unit()),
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
}
