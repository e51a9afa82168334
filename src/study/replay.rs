//! One game of a run, found and told turn by turn.

use itertools::Itertools;
use rayon::prelude::*;

use super::Results;
use crate::chance::{GameNumber, Throw};
use crate::engine::{Batch, Engine, Fixture, Ledger, Numbers, Pulse};
use crate::error::{Error, Result};
use crate::games::{Event, Game, Move, Seat, Space, State, Transcript, describe_play};
use crate::progress::Progress;
use crate::text;
use crate::text::grouped;

/// Which game of a cell to show.
#[derive(Clone, Copy, Debug)]
pub enum Pick {
    Number(GameNumber),
    /// The first finished game whose length is this percentile.
    Length {
        percent: u64,
    },
}

impl Pick {
    pub fn parse(text: &str) -> Result<Self> {
        const NAMES: [(&str, u64); 3] = [("shortest", 0), ("median", 50), ("longest", 100)];
        match NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim())) {
            Some(&(_, percent)) => Ok(Self::Length { percent }),
            None if text.starts_with(char::is_alphabetic) => {
                Err(Error::unknown("game to show", text, NAMES.map(|(name, _)| name)))
            }
            None => text::count("number", text, 1..=u64::MAX).map(|number| Self::Number(GameNumber(number))),
        }
    }

    /// The game's number. A length is found by playing the cell again up to that game.
    pub fn find<G: Game>(
        self,
        results: &Results,
        index: usize,
        fixture: &Fixture<G>,
        progress: &Progress,
    ) -> Result<GameNumber> {
        let (experiment, tally) = (&results.experiment, &results.tallies[index]);
        let turns = match self {
            Self::Number(number) if number.0 <= experiment.games => return Ok(number),
            Self::Number(number) => {
                return Err(Error::invalid(
                    format!("the run has no game {}", number.0),
                    format!("a cell's games run from 1 to {}", grouped(experiment.games)),
                ));
            }
            Self::Length { percent } => tally.lengths.percentile(percent),
        };
        let turns = turns.ok_or_else(|| {
            Error::invalid("no game of this cell finished, so none has a length", "give a game's number")
        })?;
        let (size, pulse) = (fixture.batch_size(false, Engine::Auto), Pulse::default());
        let bar = progress.bar(tally.games(), "Looking for the game");
        let search = |batch: u64| {
            let numbers = Numbers { shard: results.shard, places: batch * size..tally.games().min((batch + 1) * size) };
            let mut ledger = Ledger::new(&pulse, true);
            // No game need go on past the length that is sought.
            fixture.play(&Batch { key: fixture.key, numbers, max_turns: turns }, false, Engine::Auto, &mut ledger);
            bar.inc(size);
            let Some((_, games)) = ledger.close() else { return Some(Err(Error::Interrupted)) };
            games
                .iter()
                .find(|(_, outcome)| outcome.winner.is_some() && outcome.turns == turns)
                .map(|&(number, _)| Ok(number))
        };
        let found = (0..tally.games().div_ceil(size) as usize)
            .into_par_iter()
            .by_exponential_blocks()
            .find_map_first(|batch| search(batch as u64));
        found.unwrap_or_else(|| {
            Err(Error::invalid(
                format!("no game has the length of {turns} turns that the tally gives"),
                "play the run again with --force",
            ))
        })
    }
}

/// One turn of a game.
pub struct Turn<G: Game> {
    pub seat: Seat,
    /// Each throw, with what was done with it.
    pub throws: Vec<(Throw, String)>,
    /// Where its moves ended, in the first seat's numbers.
    pub landings: Vec<Space>,
    pub after: State<G>,
}

impl<G: Game> Turn<G> {
    pub fn all(game: &G, transcript: &Transcript) -> Vec<Self> {
        let mut turns: Vec<Self> = Vec::new();
        let steps = transcript.steps(game).collect_vec();
        for steps in steps.chunk_by(|step, _| !step.ends_turn()) {
            let seat = steps[0].before.seat();
            let throws = steps.chunk_by(|_, next| matches!(next.event, Event::Move(_))).filter_map(|steps| {
                let Event::Throw(throw) = steps[0].event else { return None };
                let moves: Vec<Move> = steps
                    .iter()
                    .filter_map(|step| if let Event::Move(chosen) = step.event { Some(chosen) } else { None })
                    .collect();
                Some((throw, describe_play(game, &steps[0].after, &moves)))
            });
            let landings = steps.iter().filter_map(|step| step.effect.lands_on);
            let landings = landings.map(|space| if seat == Seat::First { space } else { game.board().opposite(space) });
            turns.push(Self {
                seat,
                throws: throws.collect(),
                landings: landings.collect(),
                after: steps[steps.len() - 1].after,
            });
        }
        turns
    }

    /// "throws 2: city to 2".
    pub fn words(&self) -> String {
        self.throws.iter().map(|(throw, play)| format!("throws {throw}: {play}")).join("; then ")
    }
}
