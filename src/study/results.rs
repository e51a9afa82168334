//! An experiment with everything that was learnt by playing it.

use itertools::Itertools;

use super::{Family, Figure};
use crate::engine::{Played, Shard, Tally};
use crate::experiment::{Axis, Experiment};
use crate::games::Seat;
use crate::policy::Searchers;
use crate::solve::Exact;
use crate::stats::{Estimate, LEVEL, z_score};

/// A finished run, with its comparisons worked out.
#[derive(Clone, Debug)]
pub struct Results {
    pub experiment: Experiment,
    pub shard: Shard,
    pub searchers: Searchers,
    /// By cell.
    pub tallies: Vec<Tally>,
    /// By cell.
    pub exact: Vec<Option<Exact>>,
    /// For each swept axis in turn, one for each figure that is compared along it.
    pub families: Vec<Family>,
}

/// An exact figure, and how many standard errors the simulated one lies above it.
#[derive(Clone, Copy, Debug, Default)]
pub struct BesideExact {
    pub exact: Option<f64>,
    pub z: Option<f64>,
}

/// One policy against another in one variant, over both seatings. A handicap above 0 is the policy's to give.
#[derive(Clone, Copy, Debug)]
pub struct Matchup {
    /// The cell in which the policy goes first.
    pub index: usize,
    pub games: u64,
    pub unfinished: u64,
    pub win_rate: Estimate,
}

impl Results {
    pub fn of(played: Played) -> Self {
        let Played { experiment, shard, searchers, tallies, exact, .. } = played;
        let mut families = Vec::new();
        for axis in experiment.swept() {
            for figure in Figure::compared_along(&experiment, axis) {
                families.push(Family::of(&experiment, &tallies, axis, figure));
            }
        }
        Self { experiment, shard, searchers, tallies, exact, families }
    }

    pub fn families_along(&self, axis: Axis) -> impl Iterator<Item = &Family> {
        self.families.iter().filter(move |family| family.axis == axis)
    }

    /// A headline is picked from all the families, so it must pass a test that allows for their number.
    pub fn level_for_headlines(&self) -> f64 {
        LEVEL / self.families.len().max(1) as f64
    }

    pub fn has_unfinished_games(&self) -> bool {
        self.tallies.iter().any(|tally| tally.unfinished() > 0)
    }

    pub fn matchups(&self) -> impl Iterator<Item = Matchup> {
        (0..self.tallies.len()).filter_map(|index| self.matchup(index))
    }

    /// Each matchup of the reference variant once, from its winner's side where the run has both. The most lopsided
    /// come first.
    pub fn distinct_matchups(&self) -> Vec<Matchup> {
        let matchups = self.experiment.reference_cells().filter_map(|index| self.matchup(index));
        matchups
            .sorted_by(|a, b| b.win_rate.value.total_cmp(&a.win_rate.value))
            .unique_by(|matchup| Some(matchup.index).min(self.experiment.other_seating(matchup.index)))
            .collect()
    }

    /// The matchup of the cell's first policy against its second, if they differ and also played the other way round.
    pub fn matchup(&self, index: usize) -> Option<Matchup> {
        let experiment = &self.experiment;
        let [policy, opponent] =
            Seat::BOTH.map(|seat| &experiment.policies[seat as usize][experiment.place(index, Axis::Policy(seat))]);
        // Two names for one policy play the very same games, which would be counted twice.
        if policy.spelling() == opponent.spelling() {
            return None;
        }
        let as_first = &self.tallies[index];
        let as_second = &self.tallies[experiment.other_seating(index)?];
        Some(Matchup {
            index,
            games: as_first.games() + as_second.games(),
            unfinished: as_first.unfinished() + as_second.unfinished(),
            win_rate: as_first.win_rate(Seat::First)?.mean_with(as_second.win_rate(Seat::Second)?),
        })
    }

    pub fn exact_first_win_rate(&self, index: usize) -> BesideExact {
        let exact = self.exact[index].map(|exact| exact.win_chance(Seat::First));
        self.beside(index, exact, |tally, rate| z_score(tally.wins(Seat::First), tally.games(), rate))
    }

    pub fn exact_turns_mean(&self, index: usize) -> BesideExact {
        let exact = self.exact[index].and_then(|exact| exact.means()).map(|means| means.turns);
        self.beside(index, exact, |tally, turns| tally.turns_mean()?.z(turns))
    }

    /// Exact figures have no limit of turns, so a cell with unfinished games gets no z-score.
    fn beside(&self, index: usize, exact: Option<f64>, z: impl Fn(&Tally, f64) -> Option<f64>) -> BesideExact {
        let tally = &self.tallies[index];
        BesideExact { exact, z: exact.filter(|_| tally.unfinished() == 0).and_then(|exact| z(tally, exact)) }
    }
}
