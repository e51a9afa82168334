//! A solved variant, and what it says about positions and moves.

use std::fmt;

use arrayvec::ArrayVec;
use multiversion::multiversion;

use super::iteration::WIN;
use crate::error::Result;
use crate::games::{Game, Index, Moves, Position, Seat, State, for_each_end};

/// Moves within this of the best win chance are equally good.
const TIE: f64 = 1e-7;

/// The numbers of a solution, as the cache keeps them.
#[derive(PartialEq)]
pub struct Table {
    /// For each slot, what the player to throw can expect: [`WIN`] is a sure win, and its negative a sure loss.
    pub payoffs: Vec<i32>,
    pub error_bound: f64,
    pub positions: u64,
}

/// The win chance of every position of one variant under best play. A game that never ends is half a win.
pub struct Solution<G: Game> {
    game: G,
    index: G::Index,
    table: Table,
}

impl<G: Game> Solution<G> {
    pub(super) fn new(game: G, index: G::Index, table: Table) -> Self {
        Self { game, index, table }
    }

    /// The win chance of the player to move.
    ///
    /// # Errors
    ///
    /// If the position cannot stand in the variant that was solved.
    pub fn win_chance(&self, position: Position<G>) -> Result<f64> {
        self.game.position(&position.to_string()).map(|position| self.worth(&position.into(), Seat::First))
    }

    /// No win chance in the table is further than this from the truth.
    pub fn error_bound(&self) -> f64 {
        self.table.error_bound
    }

    /// The number of positions that play can reach from the start, seen by the side to move.
    pub fn positions(&self) -> u64 {
        self.table.positions
    }

    /// The win chance of `seat` in a state that awaits a throw or is over.
    #[inline(always)]
    pub(crate) fn worth(&self, state: &State<G>, seat: Seat) -> f64 {
        state.chance_of(
            seat,
            #[inline(always)]
            || 0.5 + f64::from(self.table.payoffs[self.index.slot(state) as usize]) * (0.5 / f64::from(WIN)),
        )
    }

    /// The legal moves that are as good as the best.
    pub(crate) fn best_moves(&self, state: &State<G>) -> Moves {
        #[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
        fn best<G: Game>(solution: &Solution<G>, state: &State<G>) -> Moves {
            let mut chances = ArrayVec::<f64, 46>::new();
            for candidate in state.moves().iter() {
                let (mut next, mut chance) = (*state, 0.0);
                solution.game.play(&mut next, candidate);
                for_each_end(
                    &solution.game,
                    &next,
                    #[inline(always)]
                    |end| chance = solution.worth(end, state.seat()).max(chance),
                );
                chances.push(chance);
            }
            let best = chances.iter().fold(0.0, |best, chance| chance.max(best));
            state.moves().by_rank(|rank| chances[rank] >= best - TIE)
        }
        best(self, state)
    }
}

impl<G: Game> fmt::Debug for Solution<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solution")
            .field("game", &self.game)
            .field("positions", &self.table.positions)
            .finish_non_exhaustive()
    }
}
