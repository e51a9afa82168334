//! An experiment with everything that was learnt by playing it.

use itertools::Itertools;

use super::{Family, Figure, Margins};
use crate::engine::{Played, Shard, Tally};
use crate::experiment::{Axis, Experiment};
use crate::games::Seat;
use crate::order::Order;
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
    /// For each swept axis of rules, if some matchup shows skill: those of the matchups' win rates.
    pub skill: Vec<Family>,
    /// By cell.
    pub margins: Vec<Margins>,
    /// What an effect must pass to be told. Headlines are picked from all the families, so it allows for their number.
    pub level: f64,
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
    /// Over all games.
    pub win_rate: Estimate,
    /// Over those that finished, unless a seating has none.
    pub share_of_finished: Option<Estimate>,
}

impl Results {
    pub fn of(played: Played) -> Self {
        let Played { experiment, shard, searchers, tallies, exact, .. } = played;
        let margins = Margins::of_cells(&experiment);
        let mut results = Self {
            experiment,
            shard,
            searchers,
            tallies,
            exact,
            families: Vec::new(),
            skill: Vec::new(),
            margins,
            level: LEVEL,
        };
        let experiment = &results.experiment;
        let figures_along =
            |axis| Figure::compared_along(experiment, axis).into_iter().map(move |figure| (axis, figure));
        let compared = experiment.swept().into_iter().flat_map(figures_along).collect_vec();
        let mut axes_of_skill = experiment.swept();
        axes_of_skill.retain(|&axis| axis != experiment.handicap_axis() && results.matchup_of_skill().is_some());
        results.level = LEVEL / (compared.len() + axes_of_skill.len()).max(1) as f64;

        let families = compared.into_iter().map(|(axis, figure)| results.family(axis, figure)).collect();
        let skill = axes_of_skill.into_iter().map(|axis| results.family(axis, Figure::SKILL)).collect();
        Self { families, skill, ..results }
    }

    fn family(&self, axis: Axis, figure: Figure) -> Family {
        // Unfinished games would bias a figure, so a cell that has any is not compared.
        let estimate = |index| self.estimate(index, figure).filter(|_| self.unfinished(index, figure) == 0);
        Family::of(&self.experiment, &(0..self.tallies.len()).map(estimate).collect_vec(), axis, figure, self.level)
    }

    /// A figure of one cell over its finished games, with its margin.
    pub fn estimate(&self, index: usize, figure: Figure) -> Option<Estimate> {
        if figure == Figure::SKILL {
            return self.matchup(index)?.share_of_finished;
        }
        Some(self.margins[index].applied(figure, figure.in_tally(&self.tallies[index])?))
    }

    /// How many games that figure leaves out.
    pub fn unfinished(&self, index: usize, figure: Figure) -> u64 {
        let other_seating = (figure == Figure::SKILL).then(|| self.experiment.other_seating(index)).flatten();
        [index].into_iter().chain(other_seating).map(|cell| self.tallies[cell].unfinished()).sum()
    }

    pub fn families_along(&self, axis: Axis) -> impl Iterator<Item = &Family> {
        self.families.iter().chain(&self.skill).filter(move |family| family.axis == axis)
    }

    /// The most lopsided matchup of the reference variant among those that show skill, from the stronger player's side.
    pub fn matchup_of_skill(&self) -> Option<Matchup> {
        let is_stronger_first = |&index: &usize| {
            let cell = self.experiment.cell(index);
            cell.shows_skill() && cell.policies[0].rank() > cell.policies[1].rank()
        };
        let cells = self.experiment.reference_cells().filter(is_stronger_first);
        cells.filter_map(|index| self.matchup(index)).highest(|matchup| matchup.win_rate.value)
    }

    pub fn has_unfinished_games(&self) -> bool {
        self.tallies.iter().any(|tally| tally.unfinished() > 0)
    }

    pub fn matchups(&self) -> impl Iterator<Item = Matchup> {
        (0..self.tallies.len()).filter_map(|index| self.matchup(index))
    }

    /// Each matchup of these cells once, from its winner's side where they have both. The most lopsided come first.
    pub fn distinct_matchups(&self, cells: impl Iterator<Item = usize>) -> Vec<Matchup> {
        let matchups = cells.filter_map(|index| self.matchup(index)).highest_first(|matchup| matchup.win_rate.value);
        let pair_of = |matchup: &Matchup| Some(matchup.index).min(self.experiment.other_seating(matchup.index));
        matchups.into_iter().unique_by(pair_of).collect()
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
        let cells = [index, experiment.other_seating(index)?];
        let [as_first, as_second] = cells.map(|cell| &self.tallies[cell]);
        let over_both = |rate: fn(&Tally, Seat) -> Option<Estimate>| {
            let [first, second] = Seat::BOTH.map(|seat| {
                let cell = cells[seat as usize];
                Some(self.margins[cell].applied(Figure::FIRST_WIN_RATE, rate(&self.tallies[cell], seat)?))
            });
            Some(first?.mean_with(second?))
        };
        Some(Matchup {
            index,
            games: as_first.games() + as_second.games(),
            unfinished: as_first.unfinished() + as_second.unfinished(),
            win_rate: over_both(Tally::win_rate)?,
            share_of_finished: over_both(Tally::share_of_finished),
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
