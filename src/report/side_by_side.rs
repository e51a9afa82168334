//! The table that sets the variants of a sweep side by side.

use itertools::Itertools;

use super::readable::{with_axes, with_exact_figures, with_interval};
use crate::experiment::{Axis, Experiment};
use crate::findings::unlike_turns::length_figure;
use crate::stats::Unit;
use crate::study::{Figure, Matchup, Results};
use crate::tables::{Columns, Sheet};
use crate::text::grouped;

const MAX_ROWS: usize = 40;
/// A numeric option is not thinned to fewer values than this.
const MIN_VALUES: usize = 3;

pub fn sheet(results: &Results) -> Sheet<'_> {
    let experiment = &results.experiment;
    let mut cells = cells_to_show(experiment);
    cells.truncate(MAX_ROWS);
    let of = move |figure: Figure| move |&index: &usize| with_interval(results.estimate(index, figure), figure.unit);
    let length = length_figure(results, &cells);
    let is_cut_short = cells.iter().any(|&index| results.tallies[index].unfinished() > 0);
    let wins = if is_cut_short { "first player wins, of finished" } else { "first player wins" };

    let mut columns = with_axes(Columns::new(), experiment, experiment.swept(), |&index| index)
        .column(&format!("mean {}", length.noun), of(length))
        .column(wins, of(Figure::FIRST_WIN_RATE));
    if let Some((heading, matchup)) = matchup_to_show(results) {
        let pair = experiment.pair_in(matchup.index);
        columns = columns.column(&heading, move |&index| {
            let index = index - experiment.pair_in(index) + pair;
            let share = results.estimate(index, Figure::SKILL);
            let is_cut_short = share.is_some() && results.unfinished(index, Figure::SKILL) > 0;
            format!("{}{}", with_interval(share, Unit::Percent), if is_cut_short { " of finished" } else { "" })
        });
    }
    let columns = columns
        .column_if(experiment.extras.detail, "won from behind", of(Figure::COMEBACKS))
        .column_if(experiment.extras.drama, "changes of favourite", of(Figure::FAVOURITE_CHANGES))
        .column_if(is_cut_short, "unfinished", |&index| grouped(results.tallies[index].unfinished()));
    with_exact_figures(columns, results).sheet(cells)
}

/// What the sheet leaves out, and how to read a handicap.
pub fn notes(results: &Results) -> Vec<String> {
    let experiment = &results.experiment;
    let rows = cells_to_show(experiment).len();
    let (shown, variants) = (rows.min(MAX_ROWS), results.tallies.len() / experiment.pair_count());
    let mut notes = Vec::new();
    if shown < variants {
        let which = if rows > MAX_ROWS { "only the first " } else { "" };
        let [shown, all] = [shown, variants].map(|count| grouped(count as u64));
        notes.push(format!("These are {which}{shown} of the {all} variants. summary.csv has them all."));
    }
    if let Some((_, matchup)) = matchup_to_show(results).filter(|_| experiment.len(experiment.handicap_axis()) > 1) {
        let [policy, opponent] = experiment.cell(matchup.index).policies;
        notes.push(format!(
            "A handicap above 0 is given by the first player, or by {policy} in its games against {opponent}. One \
             below 0 is given by the other side."
        ));
    }
    notes
}

/// A cell of each variant to show, with the main pair of policies. There is one more than fits if even the fewest
/// values of each number leave too many variants.
fn cells_to_show(experiment: &Experiment) -> Vec<usize> {
    let main = experiment.main_cell();
    let mut cells = Vec::new();
    for most_values in (MIN_VALUES..=MAX_ROWS).rev() {
        cells = vec![main];
        for axis in experiment.swept() {
            let places = places_to_show(experiment, axis, most_values);
            let moved = cells.into_iter().cartesian_product(places);
            cells = moved.map(|(index, place)| experiment.moved(index, axis, place)).take(MAX_ROWS + 1).collect();
        }
        if cells.len() <= MAX_ROWS {
            break;
        }
    }
    cells
}

/// Every place on an axis or, of a numeric one with more, about so many: evenly spaced, and the reference among them.
fn places_to_show(experiment: &Experiment, axis: Axis, most: usize) -> Vec<usize> {
    let count = experiment.len(axis);
    if !experiment.is_numeric(axis) || count <= most {
        return (0..count).collect();
    }
    let gap = (count - 1).div_ceil(most - 1);
    let reference = experiment.place(experiment.reference(), axis);
    (0..count).filter(|&place| place.abs_diff(reference) % gap == 0 || place == 0 || place == count - 1).collect()
}

/// The matchup that shows skill or, in a sweep of handicaps, the most lopsided. It comes with its heading.
fn matchup_to_show(results: &Results) -> Option<(String, Matchup)> {
    let experiment = &results.experiment;
    let sweeps_handicap = experiment.len(experiment.handicap_axis()) > 1;
    let most_lopsided = results.distinct_matchups(experiment.reference_cells()).first().copied();
    let matchup = results.matchup_of_skill().or(most_lopsided.filter(|_| sweeps_handicap))?;
    let [policy, opponent] = experiment.cell(matchup.index).policies;
    let topic = if sweeps_handicap { "" } else { "skill: " };
    let heading = format!("{topic}{policy}'s wins against {opponent}");
    Some((heading, matchup))
}
