//! The solver's table as an evaluator.

use std::sync::Arc;

use super::Evaluator;
use crate::context::Cancel;
use crate::games::{Game, Moves, State};
use crate::solve::{Finishes, Solution};

#[derive(Debug)]
pub struct BestPlay<G: Game> {
    pub solution: Arc<Solution<G>>,
    /// With these it ends a game that it has won as soon as it can.
    pub finishes: Option<Arc<Finishes>>,
}

impl<G: Game> Evaluator<G> for BestPlay<G> {
    fn game(&self) -> &G {
        self.solution.game()
    }

    fn chance_of_thrower(&self, state: &State<G>) -> f64 {
        self.solution.chance_of(state, state.seat())
    }

    fn best_moves(&self, state: &State<G>, _depth: u8, _: &Cancel) -> Moves {
        let best = self.solution.best_moves(state);
        self.finishes.as_ref().map_or(best, |finishes| finishes.quickest(&self.solution, state, best))
    }

    fn as_solution(&self) -> Option<&Solution<G>> {
        Some(&self.solution)
    }
}
