//! Strategies: functions from outside the program that give a number to each legal move of many games at once.

mod columns;
mod risk;
#[cfg(test)]
mod tests;

use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

pub use self::columns::{Candidates, Choices, Column, Entries, Feature, Moment, Whose};
pub use self::risk::Risk;
use crate::error::{Error, Result};
use crate::games::{Game, Moves, State, describe_play};
use crate::text::counted;

/// Gives a number to each of the moves. The highest of each game is played.
pub type Rate = dyn Fn(Arc<dyn Candidates>) -> Result<Vec<f64>> + Send + Sync;

/// A strategy's function, with the most games that it is shown at once.
#[derive(Clone)]
pub struct Function {
    /// The function itself.
    pub rate: Arc<Rate>,
    /// It changes no game.
    pub games_at_once: usize,
}

/// A strategy is known by its name, since nothing can tell whether two functions are the same.
#[derive(Clone)]
pub struct Strategy {
    pub name: String,
    /// One that was read from a file has none.
    pub function: Option<Function>,
}

impl Strategy {
    /// What stands before its name in an experiment file.
    pub const PREFIX: &str = "python:";

    pub fn function(&self) -> Result<&Function> {
        self.function.as_ref().ok_or_else(|| {
            Error::invalid(
                format!("'{}' is a function in Python, and its games cannot be played again without it", self.name),
                "no file holds the function; give it to puluc.run in Python, with the same settings, for the same games",
            )
        })
    }

    /// For each state, the legal moves that get the highest number.
    pub fn favourites<G: Game>(&self, game: &G, states: Vec<State<G>>) -> Result<Vec<Moves>> {
        if states.is_empty() {
            return Ok(Vec::new());
        }
        let choices = Arc::new(Choices::new(game, states));
        let numbers = (self.function()?.rate)(choices.clone())?;
        if numbers.len() != choices.count() {
            let [given, moves] = [counted(numbers.len(), "number"), counted(choices.count(), "move")];
            let cause = format!("the strategy '{}' returned {given} for {moves}", self.name);
            return Err(Error::invalid(cause, "return one number for each move"));
        }
        let mut rest = numbers.as_slice();
        let mut favourites = Vec::with_capacity(choices.states.len());
        for state in &choices.states {
            let legal = state.moves();
            let numbers;
            (numbers, rest) = rest.split_at(legal.len());
            if let Some(rank) = numbers.iter().position(|number| number.is_nan()) {
                let play = describe_play(game, state, &[legal.at_rank(rank)]);
                let position = state.seen_by(state.seat());
                let cause = format!("the strategy '{}' returned NaN for '{play}' in '{position}'", self.name);
                return Err(Error::invalid(cause, "look for a division of 0 by 0, or an infinity times 0"));
            }
            let best =
                numbers.iter().fold(f64::NEG_INFINITY, |best, &number| if number > best { number } else { best });
            favourites.push(legal.by_rank(|rank| numbers[rank] == best));
        }
        Ok(favourites)
    }
}

impl PartialEq for Strategy {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Strategy {}

// Programs may rely on an experiment being unwind safe, which a trait object is not by itself.
impl UnwindSafe for Strategy {}
impl RefUnwindSafe for Strategy {}

impl fmt::Debug for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Strategy").field(&self.name).finish()
    }
}
