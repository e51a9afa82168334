//! The games of one variant, over both seatings of the two players.

use std::ops::Range;

use itertools::Itertools;

use super::Brief;
use crate::context::Context;
use crate::engine::{Assignment, Contest, Driver, Next, Receiver, Tally};
use crate::error::Result;
use crate::experiment::Cell;
use crate::games::{Game, Seat};
use crate::policy::{EvaluatorKind, Evaluators, PolicyName};
use crate::stats::{Estimate, Histogram};

#[derive(Clone, Debug, Default)]
pub(super) struct Sample {
    /// With the first-named player going first, and then going second unless that is the same game.
    seatings: Vec<Tally>,
    /// The seatings together.
    pub pooled: Tally,
    /// Of the finished games.
    pub throws_a_game: Histogram,
}

/// Who plays a sample's games, and what is measured in them.
pub(super) struct Sampler<'a, G: Game> {
    pub brief: &'a Brief,
    pub drama_judge: Option<EvaluatorKind>,
    pub evaluators: Evaluators<'a, G>,
    pub context: &'a Context,
}

impl<G: Game> Sampler<'_, G> {
    /// Adds to a sample the games at some places, in each seating.
    pub fn play(&mut self, cell: &Cell, places: Range<u64>, sample: &mut Sample) -> Result<()> {
        let [one, other] = self.brief.players().map(PolicyName::clone);
        let mut seatings = vec![
            Cell { policies: [one.clone(), other.clone()], ..cell.clone() },
            Cell { policies: [other, one], variant: cell.variant.with_seats_swapped(), ..cell.clone() },
        ];
        seatings.dedup_by_key(|seating| (seating.variant.clone(), seating.policies[0].spelling()));

        let mut assignments = Vec::new();
        for (index, seating) in seatings.iter().enumerate() {
            let mut contest = Contest::of_cell(&self.brief.space, seating, &mut self.evaluators)?;
            contest.drama = self.drama_judge.map(|judge| self.evaluators.get(&contest.game, judge)).transpose()?;
            // A tally has only the mean of the throws, and a long game needs their spread.
            contest.extras.per_game = true;
            assignments.push(Ok(Assignment { index, ..Assignment::new(contest, places.clone()) }));
        }
        sample.seatings.resize(seatings.len(), Tally::default());
        let games = seatings.len() as u64 * (places.end - places.start);
        Driver::new(self.context, games).play(assignments.into_iter(), sample).map(drop)
    }
}

impl Receiver for Sample {
    fn receive(&mut self, index: usize, mut tally: Tally) -> Result<Next> {
        let outcomes = std::mem::take(&mut tally.outcomes);
        let finished = outcomes.iter().filter(|(_, outcome)| outcome.winner.is_some());
        let counts = finished.map(|(_, outcome)| outcome.throws).sorted_unstable().dedup_with_count();
        self.throws_a_game += &Histogram::from_sorted(counts.map(|(games, throws)| (throws, games as u64)));
        self.seatings[index] += &tally;
        self.pooled += &tally;
        Ok(Next::GoOn)
    }
}

impl Sample {
    pub fn has_one_seating(&self) -> bool {
        self.seatings.len() == 1
    }

    /// The mean over the seatings of the win rate of one seat in each.
    pub fn win_rate(&self, seats: [Seat; 2]) -> Option<Estimate> {
        let rates: Option<Vec<Estimate>> =
            self.seatings.iter().zip(seats).map(|(tally, seat)| tally.win_rate(seat)).collect();
        rates?.into_iter().reduce(Estimate::mean_with)
    }
}
