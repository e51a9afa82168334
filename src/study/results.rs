//! An experiment with everything that was learnt by playing it.

use super::{Exact, Figure};
use crate::engine::{Shard, Tally};
use crate::experiment::{Axis, Experiment};
use crate::games::Seat;
use crate::stats::{Estimate, z_score};
use crate::text::{counted, grouped};

/// The tallies of a run, and any exact values, by cell.
#[derive(Clone, Debug)]
pub struct Results {
    pub experiment: Experiment,
    pub shard: Shard,
    pub tallies: Vec<Tally>,
    pub exact: Vec<Option<Exact>>,
}

/// One policy against another in one variant, over both seatings.
#[derive(Clone, Copy, Debug)]
pub struct Matchup {
    /// The cell in which the policy goes first.
    pub index: usize,
    pub games: u64,
    pub unfinished: u64,
    pub win_rate: Estimate,
}

impl Results {
    /// Before any game is played.
    pub fn blank(experiment: Experiment, shard: Shard) -> Self {
        let cells = experiment.cell_count();
        Self { experiment, shard, tallies: vec![Tally::default(); cells], exact: vec![None; cells] }
    }

    /// The games that each cell has when the run is finished.
    pub fn goal(&self) -> u64 {
        self.shard.share(self.experiment.games)
    }

    /// The figures that are compared along an axis.
    pub fn compared(&self, axis: Axis) -> Vec<Figure> {
        let turns_differ = matches!(self.experiment.name(axis), "preset" | "throw_mode");
        let tension = Figure::TENSION.into_iter().filter(|_| self.experiment.extras.detail);
        [Figure::FIRST_WIN_RATE, Figure::TURNS]
            .into_iter()
            .chain(turns_differ.then_some(Figure::THROWS))
            .chain(tension)
            .collect()
    }

    /// The matchup of the cell's first policy against its second, if they differ and also played the other way round.
    pub fn matchup(&self, index: usize) -> Option<Matchup> {
        let experiment = &self.experiment;
        let [policy, opponent] =
            Seat::BOTH.map(|seat| &experiment.policies[seat as usize][experiment.place(index, Axis::Policy(seat))]);
        let mut swapped = index;
        for (seat, name) in Seat::BOTH.into_iter().zip([opponent, policy]) {
            let place = experiment.policies[seat as usize].iter().position(|other| other == name)?;
            swapped = experiment.moved(swapped, Axis::Policy(seat), place);
        }
        let (first, second) = (&self.tallies[index], &self.tallies[swapped]);
        let win_rate = first.win_rate(Seat::First)?.mean_with(second.win_rate(Seat::Second)?);
        let (games, unfinished) = (first.games() + second.games(), first.unfinished() + second.unfinished());
        // Two names for one policy play the very same games, which would be counted twice.
        (policy.spelling() != opponent.spelling()).then_some(Matchup { index, games, unfinished, win_rate })
    }

    /// The exact first win rate and the exact mean turns of a cell, each with the z-score of the simulated figure.
    pub fn beside_exact(&self, index: usize) -> [[Option<f64>; 2]; 2] {
        let (tally, exact) = (&self.tallies[index], self.exact[index]);
        let (rate, turns) = (exact.map(|exact| exact.wins[0]), exact.and_then(|exact| Some(exact.means?[0])));
        let rate_z = rate.and_then(|rate| z_score(tally.wins(Seat::First), tally.games(), rate));
        let turns_z = turns.and_then(|turns| tally.turns_mean()?.z(turns));
        [[rate, rate_z], [turns, turns_z]].map(|[exact, z]| [exact, z.filter(|_| tally.unfinished() == 0)])
    }

    /// The warning that some games reached the limit of turns.
    pub fn unfinished_warning(&self) -> Option<String> {
        let counts = || self.tallies.iter().map(Tally::unfinished).filter(|&games| games > 0);
        (counts().count() > 0).then(|| {
            format!(
                "{} in {} reached the limit of {} turns unfinished. Such games are won by neither side and are left out of \
                 the lengths, and their cells are not compared. A larger --max-turns helps if they do end in time.",
                counted(counts().sum::<u64>(), "game"),
                counted(counts().count(), "cell"),
                grouped(self.experiment.max_turns),
            )
        })
    }
}
