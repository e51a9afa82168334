//! The headlines that tell what an option changes.
//!
//! They are picked from many tests, so an effect must pass a stricter one to be told here.

use itertools::Itertools;

use super::lead::{Headline, Subject, plainly};
use super::steps::steps_to_describe;
use super::trends::describe_course;
use crate::experiment::{Axis, Experiment};
use crate::report::unlike_turns;
use crate::study::{Family, Figure, Results, Trend};
use crate::text::with_noun;

/// A change in a figure that is beyond chance.
struct Effect {
    sentence: String,
    from: f64,
    to: f64,
}

impl Effect {
    /// The change as a share of the figure, so that turns and rates can be ranked together.
    fn size(&self) -> f64 {
        (self.to - self.from).abs() / self.from.abs().midpoint(self.to.abs())
    }
}

/// The effects through the cell at `index`: those on who wins and how long it takes, and then the others.
pub fn effects(results: &Results, index: usize) -> Vec<Headline> {
    let experiment = &results.experiment;
    let level = results.level_for_headlines();
    let effect_in = |family: &Family| match family.trend_at(experiment, index) {
        Some(trend) => effect_of_trend(results, family, trend, level),
        None => largest_step(results, family, index, level),
    };
    let mut effects = results.families.iter().filter_map(|family| Some((effect_in(family)?, family))).collect_vec();
    effects.sort_by(|(a, _), (b, _)| b.size().total_cmp(&a.size()));
    effects
        .sort_by_key(|(_, family)| ![Figure::FIRST_WIN_RATE, Figure::TURNS, Figure::THROWS].contains(&family.figure));
    let as_headline = |(effect, family): (Effect, &Family)| Headline {
        sentence: effect.sentence,
        subject: Subject::Effect(family.axis, family.figure),
    };
    effects.into_iter().map(as_headline).collect()
}

fn effect_of_trend(results: &Results, family: &Family, trend: &Trend, level: f64) -> Option<Effect> {
    let experiment = &results.experiment;
    if trend.p_holm >= level {
        return None;
    }
    let caveat =
        tell_reversals(experiment, family.axis, trend.first_cell, &family.reversals_of_trend(experiment, trend));
    let [from, to] = trend.extremes().map(|place| trend.figures[place].value);
    Some(Effect { sentence: format!("{}{caveat}.", describe_course(results, family, trend, plainly)), from, to })
}

/// The largest of the real steps that the findings describe at the cell at `index`.
fn largest_step(results: &Results, family: &Family, index: usize, level: f64) -> Option<Effect> {
    let effects = steps_to_describe(&results.experiment, family)
        .into_iter()
        .filter_map(|step| effect_of_step(results, family, index, step, level));
    effects.max_by(|a, b| a.size().total_cmp(&b.size()))
}

fn effect_of_step(results: &Results, family: &Family, index: usize, step: usize, level: f64) -> Option<Effect> {
    let experiment = &results.experiment;
    let comparison = family.at(experiment, index, step);
    let difference = comparison.real_at(level)?;
    let (from, to) = (comparison.from_estimate?, comparison.to_estimate?);

    let reversals = family.reversals(experiment, comparison, experiment.is_numeric(family.axis));
    let caveat = tell_reversals(experiment, family.axis, index, &reversals);

    let figure = family.figure;
    let change = match (figure == Figure::TURNS, to > from) {
        (true, true) => "lengthens the average game".to_owned(),
        (true, false) => "shortens the average game".to_owned(),
        (false, true) => format!("raises {}", figure.title),
        (false, false) => format!("lowers {}", figure.title),
    };
    // The decimals show two digits of the change and at least tenths, if the interval supports so many.
    let for_two_digits = figure.unit.decimals_for_two_digits(difference.value).max(1);
    let decimals = difference.decimals(figure.unit.of_difference()).min(for_two_digits);
    let noun = figure.noun_of_value();
    let on_turns = unlike_turns::caveat(results, figure, [comparison.from, comparison.to]);
    let sentence = format!(
        "Going from {} {change} from {} to {}{on_turns}{caveat}.",
        family.step_label(experiment, step),
        figure.unit.write_figure(from, decimals),
        with_noun(&figure.unit.write_figure(to, decimals), noun),
    );
    Some(Effect { sentence, from, to })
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
