//! One game of a run, played again.

use std::iter::once;

use crate::chance::{GameNumber, Seed};
use crate::context::Context;
use crate::engine::{Assignment, Contest, Driver, Next, Numbers, Played, Receiver, Tally};
use crate::error::{Error, Result};
use crate::experiment::{Cell, Extras};
use crate::games::{Game, Numbering, Outcome};
use crate::policy::Evaluators;
use crate::review::{Turn, WinChances};
use crate::text::{self, grouped};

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
}

/// A game of a run that has been played again.
pub struct Replay<G: Game> {
    pub game: G,
    pub cell: Cell,
    pub seed: Seed,
    pub number: GameNumber,
    pub turns: Vec<Turn<G>>,
    pub outcome: Outcome,
    /// Once they have been added.
    pub win_chances: Option<WinChances>,
}

impl<G: Game> Replay<G> {
    /// Finds a game of the cell at `index`, and plays it again.
    pub fn of(
        played: &Played,
        index: usize,
        pick: Pick,
        evaluators: &mut Evaluators<'_, G>,
        context: &Context,
    ) -> Result<Self> {
        let experiment = &played.experiment;
        let cell = experiment.cell(index);
        let number = match pick {
            Pick::Number(number) if number.0 <= experiment.games => number,
            Pick::Number(number) => {
                let fix = format!("a cell's games run from 1 to {}", grouped(experiment.games));
                return Err(Error::invalid(format!("the run has no game {}", number.0), fix));
            }
            Pick::Length { percent } => {
                find_by_length(played, index, percent, Contest::of_cell(experiment, &cell, evaluators)?, context)?
            }
        };
        let contest = Contest::of_cell(experiment, &cell, evaluators)?;
        let (transcript, outcome) = contest.replay(number, context)?;
        let turns = Turn::all(&contest.game, &transcript, Numbering::Own);
        Ok(Self { game: contest.game, cell, seed: experiment.seed, number, turns, outcome, win_chances: None })
    }

    /// Adds the win chances: the solver's if the variant is quick to solve or in the cache, and otherwise the expert's.
    pub fn add_win_chances(&mut self, evaluators: &mut Evaluators<'_, G>) -> Result<()> {
        let evaluator = evaluators.best_if_quick(&self.game)?;
        self.win_chances = Some(WinChances::of(&self.game, &self.turns, &evaluator));
        Ok(())
    }
}

/// Plays the cell again, up to the first finished game whose length is the percentile.
fn find_by_length<G: Game>(
    played: &Played,
    index: usize,
    percent: u64,
    mut contest: Contest<'_, G>,
    context: &Context,
) -> Result<GameNumber> {
    let tally = &played.tallies[index];
    let Some(turns) = tally.lengths.percentile(percent) else {
        return Err(Error::invalid("no game of this cell finished, so none has a length", "give a game's number"));
    };
    // No game need go on past the length that is sought.
    contest.max_turns = turns;
    contest.extras = Extras { per_game: true, ..Extras::default() };
    let numbers = Numbers { shard: played.shard, places: 0..tally.games() };
    let mut search = LengthSearch { turns, found: None };
    let driver = Driver::new(context, tally.games()).reporting("Looking for the game");
    driver.play(once(Ok(Assignment { index, contest, numbers })), &mut search)?;
    search.found.ok_or_else(|| {
        let cause = format!("no game has the length of {turns} turns that the tally gives");
        Error::invalid(cause, "play the run again with `force`")
    })
}

struct LengthSearch {
    turns: u32,
    found: Option<GameNumber>,
}

impl Receiver for LengthSearch {
    fn receive(&mut self, _: usize, tally: Tally) -> Result<Next> {
        let fits = |outcome: &Outcome| outcome.winner.is_some() && outcome.turns == self.turns;
        self.found = tally.outcomes.iter().find(|(_, outcome)| fits(outcome)).map(|&(number, _)| number);
        Ok(if self.found.is_some() { Next::Stop } else { Next::GoOn })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turning_points_are_the_largest_swings_either_way() {
        let turning_points = |by_turn: &[f64]| {
            WinChances { by_turn: by_turn.to_vec(), judged_by: crate::policy::EvaluatorKind::Solver }.turning_points()
        };
        assert_eq!(turning_points(&[0.5, 0.7, 0.1, 0.25, 0.3, 0.0]), [2, 5, 1]);
        assert!(turning_points(&[0.9, 0.95, 1.0]).is_empty());
    }
}
