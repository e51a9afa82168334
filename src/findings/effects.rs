//! The headlines that tell what an option changes.

use itertools::Itertools;

use super::statements::{Headline, HeadlineSubject};
use super::trends::describe_shape;
use super::wording::plainly;
use super::{skill, unlike_turns};
use crate::experiment::{Axis, Experiment};
use crate::order::Order;
use crate::study::{Family, Figure, Results, Trend};
use crate::text::{self, with_noun};

/// A change in a figure that is beyond chance.
struct Change {
    sentence: String,
    /// Those that the sentence gives, as it writes them.
    values: Vec<String>,
    from: f64,
    to: f64,
}

impl Change {
    /// The change as a share of the figure, so that turns and rates can be ranked together.
    fn size(&self) -> f64 {
        (self.to - self.from).abs() / self.from.abs().midpoint(self.to.abs())
    }
}

/// The effects through the cell at `index`: those on who wins and how long it takes, and then the others.
pub fn effects(results: &Results, index: usize) -> Vec<Headline> {
    let experiment = &results.experiment;
    let effect_in = |family: &Family| {
        let is_of_skill = family.figure == Figure::SKILL;
        let index = if is_of_skill { results.matchup_of_skill()?.index } else { index };
        let mut effect = match family.trend_at(experiment, index) {
            Some(trend) => effect_of_trend(results, family, trend)?,
            None => largest_step(results, family, index)?,
        };
        // Between unequal players, a change in who wins says more about them than about going first.
        let cell = experiment.cell(index);
        if cell.policies[0] != cell.policies[1] {
            let players = if is_of_skill { skill::players(experiment, index) } else { cell.pairing() };
            effect.sentence = format!("{} ({players}).", effect.sentence.trim_end_matches('.'));
        }
        // The sentence may be quoted alone, and the run's other rules may give other figures.
        let others = experiment.swept().into_iter().filter(|&axis| axis != family.axis).collect_vec();
        if !others.is_empty() {
            let (initial, rest) = effect.sentence.split_at(1);
            let rules = text::list(others.into_iter().map(|axis| experiment.labels(index, &[axis])));
            effect.sentence = format!("With {rules}, {}{rest}", initial.to_lowercase());
        }
        Some(effect)
    };
    let families = experiment.swept().into_iter().flat_map(|axis| unlike_turns::families_to_tell(results, axis));
    let effects = families.filter_map(|family| Some((effect_in(family)?, family)));
    let effects =
        effects.highest_first(|(effect, _)| effect.size()).in_order_of(|(_, family)| family.figure.is_of_tension());
    let as_headline = |(effect, family): (Change, &Family)| Headline {
        sentence: effect.sentence,
        subject: HeadlineSubject::Effect(family.axis, family.figure),
        values: effect.values,
    };
    effects.into_iter().map(as_headline).collect()
}

fn effect_of_trend(results: &Results, family: &Family, trend: &Trend) -> Option<Change> {
    let experiment = &results.experiment;
    if !trend.is_real() {
        return None;
    }
    let caveat =
        tell_reversals(experiment, family.axis, trend.first_cell, &family.reversals_of_trend(experiment, trend));
    let [from, to] = trend.extremes().map(|place| trend.figures[place].value);
    let (shape, given) = describe_shape(results, family, trend, plainly);
    let values = given.into_iter().map(|value| plainly(value, family.figure.unit, "")).collect();
    Some(Change { sentence: format!("{shape}{caveat}."), values, from, to })
}

/// The largest of the real steps at the cell at `index`.
fn largest_step(results: &Results, family: &Family, index: usize) -> Option<Change> {
    let experiment = &results.experiment;
    let (difference, comparison) = family.largest_real(experiment, index, &family.all_at(experiment, index))?;
    let (from, to) = (comparison.from_estimate?, comparison.to_estimate?);

    let reversals = family.reversals(experiment, comparison, experiment.is_numeric(family.axis));
    let caveat = tell_reversals(experiment, family.axis, index, &reversals);

    let figure = family.figure;
    let change = match (figure.is_length(), to > from) {
        (true, true) => "lengthens the average game".to_owned(),
        (true, false) => "shortens the average game".to_owned(),
        (false, true) => format!("raises {}", figure.title),
        (false, false) => format!("lowers {}", figure.title),
    };
    // The decimals are those of the chart, if the interval supports so many.
    let decimals = difference.decimals(figure.unit.of_difference()).min(figure.unit.decimals_for_range([from, to]));
    let noun = if figure.is_length() { figure.noun } else { figure.noun_of_value() };
    let on_turns = unlike_turns::caveat(results, figure, [comparison.from, comparison.to]);
    let [before, after] = [from, to].map(|value| figure.unit.write_figure(value, decimals));
    let step = family.step_label(experiment, comparison);
    let sentence =
        format!("Going from {step} {change} from {before} to {}{on_turns}{caveat}.", with_noun(&after, noun));
    Some(Change { sentence, values: vec![before, after], from, to })
}

/// The end of a sentence about an effect along an axis at the cell at `index`, if it goes the other way from other cells.
fn tell_reversals(experiment: &Experiment, axis: Axis, index: usize, reversals: &[usize]) -> String {
    let has_same_players = |&other: &usize| experiment.pair_in(other) == experiment.pair_in(index);
    let has_same_rules = |&other: &usize| experiment.rules(other, &[axis]) == experiment.rules(index, &[axis]);
    let players = |other: usize| experiment.cell(other).pairing();
    let place = if reversals.iter().any(has_same_players) {
        "under some other rules of this run".to_owned()
    } else if let Some(other) = reversals.iter().copied().find(has_same_rules) {
        format!("with {}", players(other))
    } else if let Some(&other) = reversals.first() {
        format!("with {} and some other rules", players(other))
    } else {
        return String::new();
    };
    format!(", though {place} it goes the other way")
}
