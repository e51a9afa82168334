//! Phrases that several kinds of finding use.

use itertools::Itertools;

use crate::experiment::{Axis, Experiment};
use crate::stats::{Estimate, Unit};
use crate::text::{self, grouped, with_noun};

/// The titles of the swept options but one: "track length and scoring rule".
pub fn other_options(experiment: &Experiment, axis: Axis) -> String {
    text::list(experiment.swept().into_iter().filter(|&other| other != axis).map(|other| experiment.title(other)))
}

/// "both" or "all 3", for a count of at least two.
pub fn all(count: usize) -> String {
    if count == 2 { "both".to_owned() } else { format!("all {}", grouped(count as u64)) }
}

/// "runs from 3.1 (rule 8) to 8.4 turns (rule 8.1)", or "is about 3 turns" if the ends are written alike. Each figure
/// comes with a key, which `name` puts into words. One figure has no range.
pub fn describe_range<K>(
    figures: &[(Estimate, K)],
    unit: Unit,
    noun: &str,
    name: impl Fn(&K) -> String,
) -> Option<String> {
    if figures.len() < 2 {
        return None;
    }
    let (lowest, highest) = figures.iter().minmax_by(|a, b| a.0.value.total_cmp(&b.0.value)).into_option()?;
    let [low, high] = [lowest, highest].map(|(figure, _)| figure.rounded(unit));
    if low == high {
        return Some(format!("is about {}", with_noun(&high, noun)));
    }
    Some(format!("runs from {low} ({}) to {} ({})", name(&lowest.1), with_noun(&high, noun), name(&highest.1)))
}

/// Whether a rate's interval, with its margin, includes 50%.
pub fn may_be_a_half(rate: Estimate) -> bool {
    let [low, high] = rate.ends_with_margin();
    (low..=high).contains(&0.5)
}

/// The end of a sentence about a rate that may be a half. It is empty for any other.
pub fn doubt_about_edge(rate: Estimate) -> String {
    if !may_be_a_half(rate) {
        return String::new();
    }
    let cause = if may_be_a_half(rate.with_margin(0.0)) { "chance alone" } else { "the experts' own faults" };
    format!(", which could differ from a half by {cause}")
}

/// What a figure or a difference must be told from.
pub fn sources_of_error(estimate: Estimate) -> &'static str {
    if estimate.margin > 0.0 { "chance and the experts' own faults" } else { "chance" }
}

/// A figure without its interval, and with one decimal unless it is small.
pub fn plainly(figure: Estimate, unit: Unit, noun: &str) -> String {
    let most_decimals = if figure.value.abs() * unit.scale() < 10.0 { 2 } else { 1 };
    with_noun(&unit.write_figure(figure.value, figure.decimals(unit).min(most_decimals)), noun)
}
