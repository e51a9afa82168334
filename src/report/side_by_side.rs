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

pub struct SideBySide<'a> {
    results: &'a Results,
    /// A cell of each variant that is shown, with the main pair of policies.
    cells: Vec<usize>,
    /// Whether even the fewest values of each number left too many variants.
    is_cut_off: bool,
}

impl<'a> SideBySide<'a> {
    pub fn of(results: &'a Results) -> Self {
        let experiment = &results.experiment;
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
        let is_cut_off = cells.len() > MAX_ROWS;
        cells.truncate(MAX_ROWS);
        Self { results, cells, is_cut_off }
    }

    /// What it leaves out, and how to read a handicap.
    pub fn notes(&self) -> Vec<String> {
        let experiment = &self.results.experiment;
        let variants = self.results.tallies.len() / experiment.pair_count();
        let [shown, all] = [self.cells.len(), variants].map(|count| grouped(count as u64));
        let mut notes = Vec::new();
        if self.cells.len() < variants {
            let which = if self.is_cut_off { "only the first " } else { "" };
            notes.push(format!("These are {which}{shown} of the {all} variants. summary.csv has them all."));
        }
        if let Some((_, matchup)) =
            matchup_to_show(self.results).filter(|_| experiment.len(experiment.handicap_axis()) > 1)
        {
            let [policy, opponent] = experiment.cell(matchup.index).policies;
            notes.push(format!(
                "A handicap above 0 is given by the first player, or by {policy} in its games against {opponent}. One \
                 below 0 is given by the other side."
            ));
        }
        notes
    }

    pub fn sheet(self) -> Sheet<'a> {
        let Self { results, cells, .. } = self;
        let experiment = &results.experiment;
        let of =
            move |figure: Figure| move |&index: &usize| with_interval(results.estimate(index, figure), figure.unit);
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
            .column_if(experiment.extras.detail, "won from behind", of(Figure::TENSION[1]))
            .column_if(experiment.extras.drama, "changes of favourite", of(Figure::DRAMA[1]))
            .column_if(is_cut_short, "unfinished", |&index| grouped(results.tallies[index].unfinished()));
        with_exact_figures(columns, results).sheet(cells)
    }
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
