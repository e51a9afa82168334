//! The range of an axis: where a value falls on it, and which round values get a tick.

use itertools::Itertools;

use super::text_style::TextStyle;
use crate::stats::Unit;

/// Differences smaller than this are taken for rounding errors.
const TOLERANCE: f64 = 1e-9;
/// However short an axis is, its ticks are chosen as if there were room for this many steps.
const MIN_STEPS: f64 = 3.0;

#[derive(Clone, Copy, Debug)]
pub struct Scale {
    low: f64,
    high: f64,
    unit: Unit,
    /// Whether ticks may fall only on whole numbers.
    whole_ticks: bool,
}

/// A round value on a scale.
pub struct Tick {
    pub value: f64,
    pub label: String,
}

impl Tick {
    pub fn max_label_width(ticks: &[Self]) -> f64 {
        TextStyle::MUTED.max_width(ticks.iter().map(|tick| &tick.label))
    }
}

impl Scale {
    /// A scale that holds the values, with `padding` times their range added at each end.
    /// It has some width even for one value or none.
    pub fn around(values: impl IntoIterator<Item = f64>, unit: Unit, padding: f64) -> Self {
        let values: Vec<f64> = values.into_iter().filter(|value| value.is_finite()).collect();
        let (low, high) = values.iter().copied().minmax().into_option().unwrap_or_default();
        let margin = if high - low > TOLERANCE {
            padding * (high - low)
        } else {
            // A lone value gets 5% of itself on each side, and at least 1 (or 1 percentage point).
            (0.05 * high.abs()).max(1.0 / unit.scale())
        };
        let whole_ticks = unit == Unit::Plain && values.iter().all(|value| value.fract() == 0.0);
        Self { low: low - margin, high: high + margin, unit, whole_ticks }
    }

    pub fn starting_at_zero(self) -> Self {
        Self { low: 0.0, ..self }
    }

    /// The scale with its high end raised by a share of its span.
    pub fn with_headroom(self, share: f64) -> Self {
        Self { high: self.high + share * self.span(), ..self }
    }

    pub fn with_whole_ticks(self) -> Self {
        Self { whole_ticks: true, ..self }
    }

    /// The distance from the low end to the high end.
    pub fn span(self) -> f64 {
        self.high - self.low
    }

    /// The coordinate of a value, on an axis that has its low end at `start` and its high end at `end`.
    pub fn place(self, value: f64, start: f64, end: f64) -> f64 {
        start + (end - start) * (value - self.low) / self.span()
    }

    /// Ticks that cut the scale into at most `max_steps` steps. Their labels all have the same number of decimals.
    pub fn ticks(self, max_steps: f64) -> Vec<Tick> {
        // The step is chosen among the numbers as they are written: 50 for 50%.
        let low = self.low * self.unit.scale();
        let high = self.high * self.unit.scale();
        let min_step = if self.whole_ticks { 1.0 } else { 0.0 };
        let step = round_step(((high - low) / max_steps.max(MIN_STEPS)).max(min_step));
        // Steps of 20% would pass over a half.
        let step = if self.unit == Unit::Percent && step == 20.0 { 25.0 } else { step };
        let decimals = (-step.log10() - TOLERANCE).ceil().max(0.0) as usize;

        let first = (low / step - TOLERANCE).ceil() as i64;
        let last = (high / step + TOLERANCE).floor() as i64;
        let mut ticks = Vec::new();
        for multiple in first..=last {
            let value = multiple as f64 * step / self.unit.scale();
            // Padding can take a scale below 0% or above 100%, where a tick would be nonsense.
            if self.unit != Unit::Percent || (-TOLERANCE..=1.0 + TOLERANCE).contains(&value) {
                ticks.push(Tick { value, label: self.unit.write(value, decimals) });
            }
        }
        ticks
    }
}

/// Rounds a step up to 1, 2 or 5 times a power of ten. One that is barely above such a number counts as that number.
fn round_step(step: f64) -> f64 {
    let power_of_ten = 10f64.powf(step.log10().floor());
    let digit = [1.0, 2.0, 5.0].into_iter().find(|digit| digit * power_of_ten >= step * 0.999);
    digit.unwrap_or(10.0) * power_of_ten
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tick_labels(values: &[f64], unit: Unit) -> Vec<String> {
        let scale = Scale::around(values.iter().copied(), unit, 0.05);
        scale.ticks(5.0).into_iter().map(|tick| tick.label).collect()
    }

    #[test]
    fn ticks_have_the_same_number_of_decimals() {
        assert_eq!(tick_labels(&[0.7, 0.9], Unit::Plain), ["0.70", "0.75", "0.80", "0.85", "0.90"]);
        assert_eq!(tick_labels(&[0.495, 0.512], Unit::Percent), ["49.5%", "50.0%", "50.5%", "51.0%"]);
    }

    #[test]
    fn whole_numbers_get_whole_ticks() {
        assert_eq!(tick_labels(&[1.0, 3.0], Unit::Plain), ["1", "2", "3"]);
    }

    #[test]
    fn one_value_or_none_still_makes_a_scale() {
        assert_eq!(tick_labels(&[9.0], Unit::Plain), ["8", "9", "10"]);
        assert_eq!(tick_labels(&[], Unit::Plain), ["-1", "0", "1"]);
    }
}
