//! A run's tables as readers see them, in the terminal and in the report.

use itertools::Itertools;

use crate::experiment::{Axis, CellNumber, Experiment};
use crate::games::{Handicap, Seat};
use crate::stats::{Estimate, Unit};
use crate::study::{Comparison, Family, Figure, Matchup, Results};
use crate::tables::{Columns, Sheet};
use crate::text::grouped;

/// The most pairs of policies in a digest.
const MAX_PAIRS: usize = 9;
/// What stands for a figure that does not exist.
const NO_FIGURE: &str = "-";

pub fn with_interval(estimate: Option<Estimate>, unit: Unit) -> String {
    estimate.map_or(NO_FIGURE.to_owned(), |estimate| estimate.text(unit, ""))
}

pub fn with_decimals(value: Option<f64>, unit: Unit, decimals: usize) -> String {
    value.map_or(NO_FIGURE.to_owned(), |value| unit.write_computed(value, decimals))
}

/// Adds a column for each of `axes`, with the value that a row's cell has on it.
pub fn with_axes<'a, Row: 'a>(
    mut columns: Columns<'a, Row>,
    experiment: &'a Experiment,
    axes: impl IntoIterator<Item = Axis>,
    index: fn(&Row) -> usize,
) -> Columns<'a, Row> {
    for axis in axes {
        columns = columns.column(&heading_of(experiment, axis), move |row| experiment.value_in(index(row), axis));
    }
    columns
}

/// The name of an option in words, and not as its column in a CSV file has it.
fn heading_of(experiment: &Experiment, axis: Axis) -> String {
    let key = experiment.key(axis);
    if key.contains('_') { experiment.title(axis).to_owned() } else { key.to_owned() }
}

pub fn swept_and_seats(experiment: &Experiment) -> Vec<Axis> {
    experiment.swept().into_iter().chain(Seat::BOTH.map(Axis::Policy)).collect()
}

/// A row for each of these cells, whose numbers stand under a `heading`.
pub fn cells<'a>(results: &'a Results, heading: &str, cells: Vec<usize>) -> Sheet<'a> {
    let experiment = &results.experiment;
    let tallies = &results.tallies;
    let wins =
        if results.has_unfinished_games() { "first player wins, of finished" } else { "first player wins (95%)" };
    let numbered = Columns::new().column(heading, |&index| CellNumber::at(index).to_string());
    let columns = with_axes(numbered, experiment, swept_and_seats(experiment), |&index| index)
        .column(wins, |&index| with_interval(tallies[index].share_of_finished(Seat::First), Unit::Percent))
        .column("mean turns (95%)", |&index| with_interval(tallies[index].turns_mean(), Unit::Plain))
        .column_if(results.has_unfinished_games(), "unfinished", |&index| grouped(tallies[index].unfinished()));
    with_exact_figures(columns, results).sheet(cells)
}

/// Adds each cell's exact figures, if the run has any.
pub fn with_exact_figures<'a>(columns: Columns<'a, usize>, results: &'a Results) -> Columns<'a, usize> {
    let has_exact = results.exact.iter().any(Option::is_some);
    let exact_rate = |&index: &usize| results.exact_first_win_rate(index);
    let exact_turns = |&index: &usize| results.exact_turns_mean(index);
    let heading = if results.has_unfinished_games() { "exact rate, of all games" } else { "exact rate" };
    columns
        .column_if(has_exact, heading, move |index| with_decimals(exact_rate(index).exact, Unit::Percent, 3))
        .column_if(has_exact, "z", move |index| with_decimals(exact_rate(index).z, Unit::Plain, 1))
        .column_if(has_exact, "exact turns", move |index| with_decimals(exact_turns(index).exact, Unit::Plain, 3))
        .column_if(has_exact, "z", move |index| with_decimals(exact_turns(index).z, Unit::Plain, 1))
}

/// For each pair of policies, the variants with the lowest and the highest figures.
pub fn digest(results: &Results) -> Sheet<'_> {
    struct Extremes {
        pair: usize,
        name: &'static str,
        unit: Unit,
        /// The lowest figure and the highest, each with its cell.
        ends: Option<[(usize, Estimate); 2]>,
    }
    let experiment = &results.experiment;
    let mut rows = Vec::new();
    for pair in experiment.pairs_to_show(MAX_PAIRS) {
        for (figure, name) in [(Figure::FIRST_WIN_RATE, "first player wins"), (Figure::TURNS, "mean turns")] {
            let cells = (pair..results.tallies.len()).step_by(experiment.pair_count());
            let estimates = cells.filter_map(|index| Some((index, figure.in_tally(&results.tallies[index])?)));
            let ends = estimates.minmax_by(|(_, a), (_, b)| a.value.total_cmp(&b.value)).into_option();
            rows.push(Extremes { pair, name, unit: figure.unit, ends: ends.map(Into::into) });
        }
    }
    let at = format!("at {}", experiment.swept().into_iter().map(|axis| heading_of(experiment, axis)).join(", "));
    let values_in = |index| experiment.swept().into_iter().map(|axis| experiment.value_in(index, axis)).join(", ");
    let mut columns = with_axes(Columns::<Extremes>::new(), experiment, Seat::BOTH.map(Axis::Policy), |row| row.pair)
        .column("figure", |row| row.name);
    for (end, heading) in ["lowest", "highest"].into_iter().enumerate() {
        columns = columns.column(heading, move |row| {
            let Some((index, estimate)) = row.ends.map(|ends| ends[end]) else { return NO_FIGURE.to_owned() };
            let unfinished = if results.tallies[index].unfinished() > 0 { ", some unfinished" } else { "" };
            format!("{} (no. {}{unfinished})", estimate.rounded(row.unit), CellNumber::at(index))
        });
        columns = columns.column(&at, move |row| row.ends.map(|ends| values_in(ends[end].0)).unwrap_or_default());
    }
    columns.sheet(rows)
}

/// Each policy against each other that it does not lose to.
pub fn matchups(results: &Results) -> Sheet<'_> {
    let experiment = &results.experiment;
    let of_rules = experiment.swept().into_iter().filter(|&axis| axis != experiment.handicap_axis());
    let handicap = |matchup: &Matchup| {
        let in_words = experiment.handicap_in(matchup.index).in_words(experiment.cell(matchup.index).policies);
        in_words.unwrap_or_else(|| "none".to_owned())
    };
    let wins = if results.has_unfinished_games() { "wins, of finished" } else { "wins, taking turns to go first" };
    with_axes(Columns::<Matchup>::new(), experiment, of_rules, |matchup| matchup.index)
        .column("player", |matchup| experiment.value_in(matchup.index, Axis::Policy(Seat::First)))
        .column("opponent", |matchup| experiment.value_in(matchup.index, Axis::Policy(Seat::Second)))
        .column_if(experiment.uses_option_named(Handicap::KEY), "handicap", handicap)
        .column(wins, |matchup| with_interval(matchup.share_of_finished, Unit::Percent))
        .column_if(results.has_unfinished_games(), "unfinished", |matchup| grouped(matchup.unfinished))
        .sheet(results.matchups().filter(|matchup| matchup.share_of_finished.is_none_or(|share| share.value >= 0.5)))
}

/// The comparisons that start or end at the reference variant.
pub fn comparisons(results: &Results) -> Sheet<'_> {
    let experiment = &results.experiment;
    let reference_cells = experiment.reference_cells();
    let all = results.families.iter().flat_map(|family| family.comparisons.iter().map(move |each| (family, each)));
    let near = all.filter(move |(_, each)| reference_cells.contains(&each.from) || reference_cells.contains(&each.to));
    Columns::<(&Family, &Comparison)>::new()
        .column("change", |(family, each)| family.step_label(experiment, each))
        .column("with", |(family, each)| {
            let others = swept_and_seats(experiment).into_iter().filter(|&axis| axis != family.axis).collect_vec();
            experiment.labels(each.from, &others)
        })
        .column("figure", |(family, _)| family.figure.title.trim_start_matches("the "))
        .column("difference (95%)", |(family, each)| match each.difference {
            Some(difference) => difference.text(family.figure.unit.of_difference(), family.figure.noun),
            None => "unfinished games".to_owned(),
        })
        .column("beyond chance", |(_, each)| if each.real().is_some() { "yes" } else { "no" })
        .sheet(near)
}
