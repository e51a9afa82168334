//! A figure as text, with the digits that its interval supports.

use super::{Estimate, Unit};
use crate::text::with_noun;

/// However narrow its interval, a figure is written with no more decimals than this.
const MAX_DECIMALS: f64 = 8.0;

impl Estimate {
    /// The decimals that the interval supports: enough that its half-width is 2 to 19 in the last places.
    /// A figure without an interval gets two as a percentage, and otherwise one unless it is whole.
    pub(crate) fn decimals(self, unit: Unit) -> usize {
        let [low, high] = self.ends();
        let half_width = (high - low) / 2.0 * unit.scale();
        if half_width > 0.0 {
            (2.0 / half_width).log10().ceil().clamp(0.0, MAX_DECIMALS) as usize
        } else if unit != Unit::Plain {
            2
        } else if self.value.fract() != 0.0 {
            1
        } else {
            0
        }
    }

    /// The figure alone, to the digits that the interval supports.
    pub(crate) fn rounded(self, unit: Unit) -> String {
        let write = if self.interval.is_some() { Unit::write_figure } else { Unit::write_computed };
        write(unit, self.value, self.decimals(unit))
    }

    /// "49.7% (49.4% to 50.0%)", or with a noun "81.6 turns (81.4 to 81.8)". The noun is given in the plural.
    pub(crate) fn text(self, unit: Unit, noun: &str) -> String {
        let figure = with_noun(&self.rounded(unit), noun);
        let Some(ends) = self.interval else {
            return figure;
        };
        let [low, high] = ends.map(|end| unit.write(end, self.decimals(unit)));
        format!("{figure} ({low} to {high})")
    }
}
