//! The axis along which values are measured, and how they are written.

use itertools::Itertools;

use super::Datum;
use super::scale::Scale;
use crate::order::Order;
use crate::stats::Unit;

/// An interval that takes less of its scale than this would be lost in its own line.
const MIN_VISIBLE_SHARE: f64 = 0.008;
/// The space at each end of a gauge's scale, as a share of the range of its values.
const PADDING: f64 = 0.07;
/// A scale of rates reaches at least this far to each side of a mark, so that mere noise does not fill it.
const MIN_REACH: f64 = 0.01;

#[derive(Clone, Debug)]
pub struct Gauge {
    pub label: String,
    pub unit: Unit,
    /// Values that get a line of their own, such as 50%.
    pub marks: Vec<f64>,
    /// Whether the axis must include zero.
    pub from_zero: bool,
    /// Whether the values are changes, and so are written with their sign.
    pub is_signed: bool,
    /// Whether they are lengths of games, which heat maps shade in larger steps than other counts.
    pub counts_length: bool,
    pub shows_intervals: bool,
    /// Of every value that the chart writes.
    pub decimals: usize,
}

impl Gauge {
    pub fn from_zero(label: &str, unit: Unit) -> Self {
        let label = label.to_owned();
        Self {
            label,
            unit,
            marks: Vec::new(),
            from_zero: true,
            is_signed: false,
            counts_length: false,
            shows_intervals: true,
            decimals: 1,
        }
    }

    /// A win rate matters by its distance from 50%, so that gets a line and zero may be left out.
    pub fn win_rate(label: &str) -> Self {
        Self { marks: vec![0.5], from_zero: false, ..Self::from_zero(label, Unit::Percent) }
    }

    pub fn of_changes(label: &str, unit: Unit) -> Self {
        Self { marks: vec![0.0], is_signed: true, ..Self::from_zero(label, unit.of_difference()) }
    }

    /// The gauge with the decimals that a reader needs for these data, or fewer if a typical interval is too wide.
    pub fn fitted_to(self, data: &[Datum]) -> Self {
        let estimates = data.iter().map(|datum| datum.estimate).collect_vec();
        let Some((low, high)) = estimates.iter().map(|estimate| estimate.value).minmax().into_option() else {
            return self;
        };
        let are_exact_shares =
            self.unit == Unit::Percent && estimates.iter().all(|estimate| estimate.interval.is_none());
        let wanted = self.unit.decimals_for_range([low, high]).max(if are_exact_shares { 2 } else { 0 });
        let supported = estimates.iter().map(|estimate| estimate.decimals(self.unit)).in_order();
        Self { decimals: wanted.min(supported[supported.len() / 2]), ..self }
    }

    pub fn write(&self, value: f64) -> String {
        let figure = self.unit.write_figure(value, self.decimals);
        if self.unit == Unit::Percent { figure } else { self.with_sign(figure) }
    }

    /// A number that is already written, with a true minus sign, or with a plus sign if it is a rise.
    pub(super) fn with_sign(&self, number: String) -> String {
        let is_rise = self.is_signed && !number.starts_with('-') && number.contains(|digit| matches!(digit, '1'..='9'));
        if is_rise { format!("+{number}") } else { number.replace('-', "−") }
    }

    /// A value with the signs of its footnotes.
    pub(super) fn write_datum(&self, datum: Datum) -> String {
        self.write(datum.estimate.value) + &datum.footnote_mark()
    }

    /// The ends of what is drawn for a datum: those of its interval, or else its value twice.
    pub(super) fn ends(&self, datum: Datum) -> [f64; 2] {
        if self.shows_intervals { datum.estimate.ends() } else { [datum.estimate.value; 2] }
    }

    /// A scale that holds the data with their intervals, and the marks.
    pub(super) fn scale(&self, data: &[Datum]) -> Scale {
        let mut values = data.iter().flat_map(|&datum| self.ends(datum)).collect_vec();
        values.extend(&self.marks);
        if self.unit == Unit::Percent {
            values.extend(self.marks.iter().flat_map(|mark| [mark - MIN_REACH, mark + MIN_REACH]));
        }
        values.extend(self.from_zero.then_some(0.0));
        let starts_at_zero = self.from_zero && values.iter().all(|&value| value >= 0.0);
        let scale = Scale::around(values, self.unit, PADDING);
        if starts_at_zero { scale.starting_at_zero() } else { scale }
    }

    pub(super) fn has_visible_interval(&self, datum: Datum, scale: Scale) -> bool {
        let [low, high] = self.ends(datum);
        high - low >= MIN_VISIBLE_SHARE * scale.span()
    }

    /// What the footer says of the intervals. `shapes` is what they are drawn as.
    pub(super) fn note_on_intervals(&self, shapes: &str, data: &[Datum]) -> Option<String> {
        let scale = self.scale(data);
        if data.iter().any(|&datum| self.has_visible_interval(datum, scale)) {
            Some(format!("{shapes} are 95% intervals."))
        } else if self.shows_intervals && data.iter().any(|datum| datum.has_interval()) {
            Some("The 95% intervals are too narrow to see.".to_owned())
        } else {
            self.note_on_margin(data)
        }
    }

    /// What the footer says of intervals that are not drawn. The margin is rounded up, so that it covers them all.
    pub(super) fn note_on_margin(&self, data: &[Datum]) -> Option<String> {
        let estimates = data.iter().filter(|datum| datum.has_interval()).map(|datum| datum.estimate);
        let margins = estimates.flat_map(|estimate| estimate.ends().map(|end| (end - estimate.value).abs()));
        let unit = self.unit.of_difference();
        let factor = unit.scale() * 10f64.powi(self.decimals as i32);
        let margin = unit.write((margins.reduce(f64::max)? * factor).ceil() / factor, self.decimals);
        let margin = crate::text::with_noun(&margin, if unit == Unit::Plain { "" } else { "points" });
        Some(format!("Every 95% interval is within {margin} of its figure."))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::Estimate;

    fn written(rates: &[f64], games: f64) -> Vec<String> {
        let data = rates.iter().map(|&rate| Estimate::wilson(rate, games).into()).collect_vec();
        let gauge = Gauge::win_rate("").fitted_to(&data);
        rates.iter().map(|&rate| gauge.write(rate)).collect()
    }

    #[test]
    fn a_chart_has_one_number_of_decimals() {
        assert_eq!(written(&[0.4225, 0.544, 0.9991], 1e6), ["42.2%", "54.4%", "99.9%"]);
    }

    #[test]
    fn a_share_is_not_rounded_to_all_or_nothing() {
        assert_eq!(written(&[0.0, 0.0001, 0.9999, 1.0], 1e6), ["0.0%", "<0.1%", ">99.9%", "100.0%"]);
    }

    #[test]
    fn few_games_take_decimals_away_and_close_values_add_them() {
        assert_eq!(written(&[0.42, 0.54], 200.0), ["42%", "54%"]);
        assert_eq!(written(&[0.5143, 0.5138], 1e8), ["51.43%", "51.38%"]);
    }
}
