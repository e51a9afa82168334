//! Rough win chances, for searchers to use where they stop looking ahead.

mod buffa;
mod puluc;

use super::Evaluator;
use crate::games::{Game, State};

/// Judging a position without looking ahead.
pub trait Guess: Sized {
    /// The deepest search allowed.
    const MAX_DEPTH: u8;

    /// The win chance of the player who is about to throw, strictly between 0 and 1.
    fn guess(&self, state: &State<Self>) -> f64
    where
        Self: Game;
}

/// A game's guess as an evaluator.
#[derive(Debug)]
pub struct QuickGuess<'a, G>(pub &'a G);

impl<G: Game> Evaluator<G> for QuickGuess<'_, G> {
    fn game(&self) -> &G {
        self.0
    }

    #[inline]
    fn chance_of_thrower(&self, state: &State<G>) -> f64 {
        self.0.guess(state)
    }
}

/// Turns a lead of any size into a chance strictly between 0 and 1, which keeps rising however large the lead.
#[inline]
fn lead_to_chance(lead: f64) -> f64 {
    // An S-shaped curve made from a square root, which unlike `exp` is the same on every processor.
    0.5 + 0.5 * lead / (4.0 + lead * lead).sqrt()
}
