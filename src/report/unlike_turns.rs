//! Turns are no fair measure between rules that put different numbers of throws into one.

use itertools::Itertools;

use crate::engine::Tally;
use crate::stats::Unit;
use crate::study::{Comparison, Figure, Results};

/// Turns count as alike unless some have so many times the throws of others.
const MIN_RATIO: f64 = 1.02;

/// The end of a sentence about a step in a figure, if the step also changes what a turn is.
pub fn caveat_on_step(results: &Results, figure: Figure, comparison: &Comparison) -> Option<String> {
    let [from, to] = [comparison.from, comparison.to].map(|index| throws_a_turn(&results.tallies[index]));
    let [from, to] = write_if_unlike([from?, to?]).filter(|_| figure.depends_on_what_a_turn_is())?;
    Some(format!(", while the throws in a turn go from {from} to {to}"))
}

/// The same as a sentence under a chart of these cells.
pub fn note_on_cells<'a>(tallies: impl Iterator<Item = &'a Tally>) -> Option<String> {
    let (fewest, most) = tallies.filter_map(throws_a_turn).minmax().into_option()?;
    let [fewest, most] = write_if_unlike([fewest, most])?;
    Some(format!("These turns are not alike: they average from {fewest} to {most} throws."))
}

fn throws_a_turn(tally: &Tally) -> Option<f64> {
    Some(tally.throws.mean()?.value / tally.turns_mean()?.value)
}

fn write_if_unlike([one, other]: [f64; 2]) -> Option<[String; 2]> {
    (one.max(other) >= MIN_RATIO * one.min(other)).then(|| [one, other].map(|throws| Unit::Plain.write(throws, 2)))
}
