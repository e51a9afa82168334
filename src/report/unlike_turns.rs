//! Turns are no fair measure between rules that put different numbers of throws into one.

use itertools::Itertools;

use crate::engine::{Measure, Tally, measures};
use crate::stats::Unit;
use crate::study::{Figure, Results};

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

/// The end of a sentence that compares a figure in two cells. It is empty if their turns are alike.
pub fn caveat(results: &Results, figure: Figure, cells: [usize; 2]) -> String {
    let [from, to] = cells.map(|index| throws_a_turn(&results.tallies[index]));
    match from.zip(to).and_then(|(from, to)| write_if_unlike([from, to])) {
        Some([from, to]) if affect(figure.name) => format!(", while the throws in a turn go from {from} to {to}"),
        _ => String::new(),
    }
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
