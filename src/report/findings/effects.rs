//! The headlines that tell what an option changes.
//!
//! They are picked from many tests, so an effect must pass a stricter one to be told here.

use itertools::Itertools;

use super::lead::{Headline, Subject, plainly};
use super::steps::steps_to_describe;
use super::trends::describe_course;
use crate::experiment::{Axis, Experiment};
use crate::games::Seat;
use crate::stats::LEVEL;
use crate::study::{Comparison, Course, Family, Figure, Results, Trend};
use crate::text::with_noun;

pub const GOES_THE_OTHER_WAY: &str = ", though under some other rules or policies of this run it goes the other way";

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
    let level = LEVEL / results.families.len() as f64;
    let effect_in = |family: &Family| match family.trend_at(experiment, index) {
        Some(trend) => effect_of_trend(experiment, family, trend, level),
        None => largest_step(experiment, family, index, level),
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

/// Whether the `other` cell bears on a headline about the cell at `index`. Between unequal players the first one's
/// win rate shows mostly who is stronger, so only the same pair and equal pairs do.
fn are_comparable(experiment: &Experiment, index: usize, other: usize) -> bool {
    let [first, second] =
        Seat::BOTH.map(|seat| &experiment.policies[seat as usize][experiment.place(other, Axis::Policy(seat))]);
    experiment.pair_in(other) == experiment.pair_in(index) || first == second
}

/// Which steps along an axis count as the same change.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Steps {
    TheSame,
    Any,
}

/// Whether a real difference has a real one of the other sign elsewhere in its family.
fn is_reversed(experiment: &Experiment, family: &Family, comparison: &Comparison, steps: Steps) -> bool {
    let Some(difference) = comparison.real() else { return false };
    let places = |each: &Comparison| [each.from, each.to].map(|index| experiment.place(index, family.axis));
    family.comparisons.iter().any(|other| {
        other.real().is_some_and(|other| other.value * difference.value < 0.0)
            && (steps == Steps::Any || places(other) == places(comparison))
            && are_comparable(experiment, comparison.from, other.from)
    })
}

fn effect_of_trend(experiment: &Experiment, family: &Family, trend: &Trend, level: f64) -> Option<Effect> {
    if trend.p_holm >= level {
        return None;
    }
    let is_opposed = |other: &Trend| {
        let courses = (trend.course(), other.course());
        matches!(courses, (Course::Rises, Course::Falls) | (Course::Falls, Course::Rises))
            && are_comparable(experiment, trend.first_cell, other.first_cell)
    };
    let mut steps = (0..family.steps.len()).map(|step| family.at(experiment, trend.first_cell, step));
    let has_reversed_step = steps.any(|comparison| is_reversed(experiment, family, comparison, Steps::TheSame));
    let caveat = if has_reversed_step || family.trends.iter().any(is_opposed) { GOES_THE_OTHER_WAY } else { "" };
    let [from, to] = trend.extremes().map(|place| trend.figures[place].value);
    Some(Effect { sentence: format!("{}{caveat}.", describe_course(experiment, family, trend, plainly)), from, to })
}

/// The largest of the real steps that the findings describe at the cell at `index`.
fn largest_step(experiment: &Experiment, family: &Family, index: usize, level: f64) -> Option<Effect> {
    let effects = steps_to_describe(experiment, family)
        .into_iter()
        .filter_map(|step| effect_of_step(experiment, family, index, step, level));
    effects.max_by(|a, b| a.size().total_cmp(&b.size()))
}

fn effect_of_step(experiment: &Experiment, family: &Family, index: usize, step: usize, level: f64) -> Option<Effect> {
    let comparison = family.at(experiment, index, step);
    let difference = comparison.difference.filter(|_| comparison.p_holm.is_some_and(|p| p < level))?;
    let (from, to) = (comparison.from_estimate?, comparison.to_estimate?);

    let steps = if experiment.is_numeric(family.axis) { Steps::Any } else { Steps::TheSame };
    let caveat = if is_reversed(experiment, family, comparison, steps) { GOES_THE_OTHER_WAY } else { "" };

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
    let sentence = format!(
        "Going from {} {change} from {} to {}{caveat}.",
        family.step_label(experiment, step),
        figure.unit.write(from, decimals),
        with_noun(&figure.unit.write(to, decimals), noun),
    );
    Some(Effect { sentence, from, to })
}
