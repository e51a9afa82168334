//! What a step from one value of an option to another does.

use itertools::Itertools;

use super::unlike_turns;
use super::wording::{all, describe_range, other_options, sources_of_error};
use crate::experiment::{Axis, Experiment, MAX_GAMES};
use crate::order::Order;
use crate::stats::{Estimate, games_to_settle};
use crate::study::{Comparison, Family, Results};
use crate::text::{self, counted};

/// The most steps along one axis that get sentences.
const MAX_STEPS: usize = 12;
/// Between more values than this, only the steps from the reference value are told.
const MAX_VALUES_IN_FULL: usize = 3;

/// A sentence for each step that is worth one, with every other axis as in the cell at `index`. The largest comes first.
pub fn describe_steps(results: &Results, family: &Family, index: usize) -> Vec<String> {
    let experiment = &results.experiment;
    let mut comparisons = family.all_at(experiment, index);
    if !experiment.is_numeric(family.axis) && experiment.len(family.axis) > MAX_VALUES_IN_FULL {
        let largest = family.largest_real(experiment, index, &comparisons).map(|(_, each)| (each.from, each.to));
        comparisons.retain(|each| each.from == index || each.to == index || largest == Some((each.from, each.to)));
    }
    let comparisons =
        comparisons.highest_first(|each| each.difference.map_or(0.0, |difference| difference.value.abs()));
    // On a numeric axis, the sentence on one step gives the range of them all.
    let count = if experiment.is_numeric(family.axis) { 1 } else { MAX_STEPS };
    comparisons.into_iter().take(count).map(|comparison| describe_step(results, family, comparison)).collect()
}

/// What one step along an axis does to a figure, at one cell and then across the sweep.
fn describe_step(results: &Results, family: &Family, comparison: &Comparison) -> String {
    let experiment = &results.experiment;
    let step = family.step_label(experiment, comparison);
    let here = match comparison.difference {
        Some(difference) => {
            let effect = describe_effect(family, comparison, difference);
            let on_turns = unlike_turns::caveat(results, family.figure, [comparison.from, comparison.to]);
            let how_to_settle = how_to_settle(results, family, comparison).unwrap_or_default();
            format!("Going from {step} {effect}{on_turns}.{how_to_settle}")
        }
        None => format!(
            "Games went unfinished, so what going from {step} does to {} cannot be measured.",
            family.figure.title
        ),
    };
    [here].into_iter().chain(describe_step_across_sweep(experiment, family, comparison)).join(" ")
}

/// The end of a sentence about a step, such as "lengthens the game by 7.1 turns".
fn describe_effect(family: &Family, comparison: &Comparison, difference: Estimate) -> String {
    let figure = family.figure;
    let in_words = |difference: Estimate| difference.text(figure.unit.of_difference(), figure.noun_after_title());
    if comparison.real().is_some() {
        let rises = difference.value > 0.0;
        let size = difference.times(difference.value.signum());
        return if figure.is_length() {
            let size = size.text(figure.unit, figure.noun);
            format!("{} the game by {size}", if rises { "lengthens" } else { "shortens" })
        } else {
            format!("{} {} by {}", if rises { "raises" } else { "lowers" }, figure.title, in_words(size))
        };
    }

    let (size, errors) = (in_words(difference), sources_of_error(difference));
    let mut effect = format!("shifts {} by {size}, too little to tell from {errors}", figure.title);
    // An interval that leaves out zero looks like a real effect. If it failed only for the number of tests, say so.
    let [low, high] = difference.ends_with_margin();
    let excludes_zero = low * high > 0.0;
    if excludes_zero && comparison.p_holm.is_some() {
        effect += " among the run's many comparisons";
    }
    effect
}

/// A further sentence for a difference that is too small to tell, if any run could settle it.
fn how_to_settle(results: &Results, family: &Family, comparison: &Comparison) -> Option<String> {
    let experiment = &results.experiment;
    let tests = family.comparisons.len() * (results.families.len() + results.skill.len());
    let difference = comparison.difference.filter(|_| comparison.p_holm.is_some() && comparison.real().is_none())?;
    let games = games_to_settle(difference, experiment.games, tests)?;
    let could_be_played = (experiment.games + 1..=MAX_GAMES).contains(&games);
    could_be_played
        .then(|| format!(" If the shift is truly that large, about {} each would show it.", counted(games, "game")))
}

/// The range and the signs of the same change under the sweep's other rules, with the same policies.
fn describe_step_across_sweep(experiment: &Experiment, family: &Family, described: &Comparison) -> Option<String> {
    let axis = family.axis;
    let has_same_policies = |other: &&Comparison| experiment.pair_in(other.from) == experiment.pair_in(described.from);
    let is_same_change = |other: &&Comparison| family.are_of_one_change(experiment, other, described);
    let alike = family.comparisons.iter().filter(has_same_policies).filter(is_same_change).collect_vec();

    let differences = alike.iter().filter_map(|&each| Some((each.difference?, each))).collect_vec();
    let unit = family.figure.unit.of_difference();
    let range = describe_range(&differences, unit, family.figure.noun_after_title(), |comparison| {
        name_comparison(experiment, family, comparison)
    })?;
    let scope = describe_scope(experiment, axis);
    let signs = describe_signs(&alike);
    Some(format!("Across {} {scope} the change {range}: {signs}.", all(alike.len())))
}

/// What sets a comparison apart from the others of its change: "rule 8.1", or "5 spaces to 6 spaces, rule 8.1".
fn name_comparison(experiment: &Experiment, family: &Family, comparison: &Comparison) -> String {
    let axis = family.axis;
    let mut parts = Vec::new();
    if experiment.is_numeric(axis) && experiment.len(axis) > 2 {
        parts.push(family.step_label(experiment, comparison));
    }
    let other_axes = experiment.swept().into_iter().filter(|&other| other != axis);
    parts.extend(other_axes.map(|other| experiment.labels(comparison.from, &[other])));
    parts.join(", ")
}

/// What the comparisons along an axis range over, such as "steps in track length".
fn describe_scope(experiment: &Experiment, axis: Axis) -> String {
    let others = other_options(experiment, axis);
    if !experiment.is_numeric(axis) {
        format!("settings of {others}")
    } else if others.is_empty() {
        format!("steps in {}", experiment.title(axis))
    } else {
        format!("steps in {}, under every {others},", experiment.title(axis))
    }
}

/// How many of the comparisons go each way, such as "3 up and 1 too small to tell".
fn describe_signs(comparisons: &[&Comparison]) -> String {
    const OUTCOMES: [&str; 4] = ["up", "down", "too small to tell", "with unfinished games"];
    let [up, down, too_small, unfinished] = OUTCOMES;
    let counts = comparisons.iter().counts_by(|comparison| match comparison.real() {
        Some(difference) if difference.value > 0.0 => up,
        Some(difference) if difference.value < 0.0 => down,
        _ if comparison.difference.is_some() => too_small,
        _ => unfinished,
    });
    let how_many = |count| if count == comparisons.len() { all(count) } else { count.to_string() };
    let parts = OUTCOMES.iter().filter_map(|outcome| Some(format!("{} {outcome}", how_many(*counts.get(outcome)?))));
    let remark = if counts.contains_key(up) && counts.contains_key(down) { ", so its sign changes" } else { "" };
    format!("{}{remark}", text::list(parts))
}
