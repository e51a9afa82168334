//! From values to places, with round ticks of one precision.

use super::{Datum, Gauge};
use crate::stats::Unit;

#[derive(Clone, Copy, Debug)]
pub struct Scale {
    pub low: f64,
    pub high: f64,
    unit: Unit,
    /// Whether ticks may fall only on whole numbers.
    whole: bool,
}

impl Scale {
    /// A scale that holds the values with a little room. It has some width, even for one value or none.
    pub fn around(values: impl IntoIterator<Item = f64>, unit: Unit, room: f64) -> Self {
        let values: Vec<f64> = values.into_iter().filter(|value| value.is_finite()).collect();
        let [low, high] = [f64::min, f64::max].map(|pick| values.iter().copied().reduce(pick).unwrap_or(0.0));
        let room = if high - low > 1e-9 { room * (high - low) } else { (0.05 * high.abs()).max(1.0 / unit.scale()) };
        Self {
            low: low - room,
            high: high + room,
            unit,
            whole: values.iter().all(|value| value.fract() == 0.0) && unit == Unit::Plain,
        }
    }

    /// The scale for some data with their intervals, and the gauge's marks.
    pub fn of(gauge: &Gauge, data: impl Iterator<Item = Datum>) -> Self {
        let values = data
            .flat_map(|datum| datum.estimate.ends())
            .chain(gauge.marks.iter().copied())
            .chain(gauge.from_zero.then_some(0.0));
        let values: Vec<f64> = values.collect();
        let scale = Self::around(values.iter().copied(), gauge.unit, 0.07);
        let on_zero = gauge.from_zero && values.iter().all(|&value| value >= 0.0);
        Self { low: if on_zero { 0.0 } else { scale.low }, ..scale }
    }

    pub fn widened(self, room: f64) -> Self {
        Self { low: self.low - room, high: self.high + room, ..self }
    }

    /// Where a value falls between two places.
    pub fn place(self, value: f64, [from, to]: [f64; 2]) -> f64 {
        from + (to - from) * (value - self.low) / (self.high - self.low)
    }

    /// At most `most` round values, each with its text.
    pub fn ticks(self, most: f64) -> Vec<(f64, String)> {
        let (low, high) = (self.low * self.unit.scale(), self.high * self.unit.scale());
        let rough = ((high - low) / most.max(3.0)).max(if self.whole { 1.0 } else { 0.0 });
        let power = 10f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0]
            .map(|digit| digit * power)
            .into_iter()
            .find(|&step| step >= rough * 0.999)
            .unwrap_or(10.0 * power);
        let decimals = (-step.log10() - 1e-9).ceil().max(0.0) as usize;
        let values = ((low / step - 1e-9).ceil() as i64..=(high / step + 1e-9).floor() as i64)
            .map(|count| count as f64 * step / self.unit.scale());
        let possible = values.filter(|value| self.unit != Unit::Percent || (-1e-9..=1.0 + 1e-9).contains(value));
        possible.map(|value| (value, self.unit.write(value, decimals))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks(values: &[f64], unit: Unit) -> Vec<String> {
        Scale::around(values.iter().copied(), unit, 0.05).ticks(5.0).into_iter().map(|(_, text)| text).collect()
    }

    #[test]
    fn ticks_have_one_precision() {
        assert_eq!(ticks(&[0.7, 0.9], Unit::Plain), ["0.70", "0.75", "0.80", "0.85", "0.90"]);
        assert_eq!(ticks(&[0.495, 0.512], Unit::Percent), ["49.5%", "50.0%", "50.5%", "51.0%"]);
        assert_eq!(ticks(&[1.0, 3.0], Unit::Plain), ["1", "2", "3"]);
    }

    #[test]
    fn one_value_or_none_still_makes_a_scale() {
        assert_eq!(ticks(&[9.0], Unit::Plain), ["8", "9", "10"]);
        assert_eq!(ticks(&[], Unit::Plain), ["-1", "0", "1"]);
    }
}
