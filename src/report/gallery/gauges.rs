//! The value axes that several charts share.

use crate::report::chart::Gauge;
use crate::stats::Unit;
use crate::study::Figure;

pub fn of_figure(figure: Figure) -> Gauge {
    if figure == Figure::FIRST_WIN_RATE { win_rate(figure.label) } else { from_zero(figure.label, figure.unit) }
}

/// A win rate matters by its distance from 50%, so that gets a line and zero may be left out.
pub fn win_rate(label: &str) -> Gauge {
    Gauge { label: label.to_owned(), unit: Unit::Percent, marks: vec![0.5], from_zero: false }
}

pub fn from_zero(label: &str, unit: Unit) -> Gauge {
    Gauge { label: label.to_owned(), unit, marks: Vec::new(), from_zero: true }
}
