//! Turns are no fair measure between rules that put different numbers of throws into one.

use itertools::Itertools;

use crate::engine::{Measure, Tally, measures};
use crate::experiment::Axis;
use crate::stats::Unit;
use crate::study::{Family, Figure, Results};

/// Turns count as alike unless some have so many times the throws of others.
const MIN_RATIO: f64 = 1.02;

/// The measures that count turns, or look at the game only between them.
const MEASURES_BY_TURN: [Measure; 5] = [
    measures::CAPTURED_NEXT_TURN,
    measures::FAVOURITE_CHANGES,
    measures::HELPLESS_TURNS,
    measures::LARGEST_SWING,
    measures::WINNERS_LOWEST_CHANCE,
];

/// Whether the figure or measure of this name would change if the same throws were grouped into other turns.
pub fn affect(name: &str) -> bool {
    name.starts_with("turns_") || MEASURES_BY_TURN.iter().any(|measure| measure.name == name)
}

/// The families along an axis that are put into words and charts. They have the length of a game once: in throws if
/// some step changes the throws in a turn, and otherwise in turns.
pub fn families_to_tell(results: &Results, axis: Axis) -> impl Iterator<Item = &Family> {
    let of_throws = results.families_along(axis).find(|family| family.figure == Figure::THROWS);
    let mut steps = of_throws.into_iter().flat_map(|family| &family.comparisons);
    let has_unlike_step = steps.any(|step| length_figure(results, &[step.from, step.to]) == Figure::THROWS);
    let left_out = if has_unlike_step { Figure::TURNS } else { Figure::THROWS };
    results.families_along(axis).filter(move |family| family.figure != left_out)
}

/// What the lengths of these cells are fairly compared in.
pub fn length_figure(results: &Results, cells: &[usize]) -> Figure {
    let range = range_of_throws(cells.iter().map(|&index| &results.tallies[index]));
    if range.is_some() { Figure::THROWS } else { Figure::TURNS }
}

/// The end of a sentence that compares a figure in two cells. It is empty if their turns are alike.
pub fn caveat(results: &Results, figure: Figure, cells: [usize; 2]) -> String {
    let tallies = cells.map(|index| &results.tallies[index]);
    if !affect(figure.name) || range_of_throws(tallies).is_none() {
        return String::new();
    }
    let from_and_to = tallies.into_iter().filter_map(throws_a_turn).map(write_throws).join(" to ");
    format!(", while the throws in a turn go from {from_and_to}")
}

/// The fewest and the most throws that a turn averages in some cells, unless their turns are alike.
pub fn range_of_throws<'a>(tallies: impl IntoIterator<Item = &'a Tally>) -> Option<[f64; 2]> {
    let (fewest, most) = tallies.into_iter().filter_map(throws_a_turn).minmax().into_option()?;
    (most >= MIN_RATIO * fewest).then_some([fewest, most])
}

pub fn write_throws(throws: f64) -> String {
    Unit::Plain.write(throws, 2)
}

fn throws_a_turn(tally: &Tally) -> Option<f64> {
    Some(tally.throws.mean()?.value / tally.turns_mean()?.value)
}
