//! The cells of a run that its charts draw on.

use super::facet::SEATS;
use crate::engine::Tally;
use crate::error::{Error, Result};
use crate::experiment::Experiment;
use crate::study::Results;

const BOTH_SEATS: &str = "policies";

pub struct View<'a> {
    pub results: &'a Results,
    /// The sweep of the cells in view. Every index in the gallery is one of this sweep.
    pub experiment: Experiment,
    /// For each cell in view, its index in the whole run. They rise.
    pub in_whole_run: Vec<usize>,
}

impl<'a> View<'a> {
    pub fn of_whole(results: &'a Results) -> Self {
        Self { results, experiment: results.experiment.clone(), in_whole_run: (0..results.tallies.len()).collect() }
    }

    /// Keeps only the cells that a filter such as `rule=8,8.1` allows. The key `policies` stands for both seats.
    pub fn narrow(&mut self, filter: &str) -> Result<()> {
        let Some((key, values)) = filter.split_once('=') else {
            return Err(Error::invalid(
                format!("--where '{filter}' has no '='"),
                "write it like rule=8,8.1 or track=5..13",
            ));
        };
        let axes = if key.trim().eq_ignore_ascii_case(BOTH_SEATS) {
            SEATS.to_vec()
        } else {
            vec![self.experiment.axis_named(key).map_err(|error| error.or_one_of([BOTH_SEATS]))?]
        };
        for axis in axes {
            let places = self.experiment.places_listed(axis, values)?;
            let is_kept = |index: &usize| places.contains(&self.experiment.place(*index, axis));
            self.in_whole_run =
                (0..self.in_whole_run.len()).filter(is_kept).map(|index| self.in_whole_run[index]).collect();
            self.experiment.keep(axis, &places);
        }
        Ok(())
    }

    pub fn tally(&self, index: usize) -> &Tally {
        &self.results.tallies[self.in_whole_run[index]]
    }

    /// Whether some matchup in view is fair to any rules, and so can show skill.
    pub fn has_fair_matchup(&self) -> bool {
        let is_fair = |index| self.experiment.cell(index).is_fair_to_any_rules();
        self.experiment.reference_cells().any(|index| is_fair(index) && self.has_matchup(index))
    }

    /// Whether a cell's two policies met in both seatings. The other seating need not be in view.
    pub fn has_matchup(&self, index: usize) -> bool {
        self.results.matchup(self.in_whole_run[index]).is_some()
    }

    /// The pair of each matchup in the reference variant, once and from its winner's side. The most lopsided come first.
    /// If any can show skill, the others are left out.
    pub fn pairs_with_matchups(&self) -> Vec<usize> {
        let has_fair_matchup = self.has_fair_matchup();
        let cells = self.experiment.reference_cells().map(|index| self.in_whole_run[index]);
        let matchups = self.results.distinct_matchups(cells).into_iter();
        matchups
            .filter_map(|matchup| self.in_whole_run.binary_search(&matchup.index).ok())
            .filter(|&index| !has_fair_matchup || self.experiment.cell(index).is_fair_to_any_rules())
            .map(|index| self.experiment.pair_in(index))
            .collect()
    }
}
