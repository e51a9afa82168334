//! How long a side that cannot lose needs to win.
//!
//! Win chances cannot tell apart the moves of such a side. So for each position with a sure winner this finds the turns
//! that are left on average, if the winner hurries and the loser holds out.

use std::fmt;

use super::edges::{self, Edge};
use super::index::Index;
use super::{Solution, TIE};
use crate::chance::Throw;
use crate::context::Context;
use crate::error::Result;
use crate::games::{Game, Moves, Phase, Seat, State, for_each_end};

/// The sweeps stop once none changes a position by more than so many turns. Nearer turns than these count as equal.
const PRECISION: f64 = 1e-6;
/// Only a win that waits for a very rare throw needs more. Its turns are then too low, but still rank the moves.
const MAX_SWEEPS: u32 = 2000;

/// The turns left in the positions with a sure winner.
pub struct Finishes {
    /// In rising order.
    slots: Vec<u32>,
    /// In the same order. They are infinite where the win is likely and not sure.
    turns: Vec<f64>,
}

impl Finishes {
    pub fn of<G: Game>(solution: &Solution<G>, context: &Context) -> Result<Self> {
        let (game, index) = (solution.game(), solution.index());
        let doubt = TIE.max(solution.error_bound());
        let is_sure = |&slot: &u32| (solution.chance_in_slot(slot) - 0.5).abs() >= 0.5 - doubt;
        let slots: Vec<u32> =
            (0..index.won_slot()).filter(is_sure).filter(|&slot| index.state(slot).is_some()).collect();
        let thrower_wins: Vec<bool> = slots.iter().map(|&slot| solution.chance_in_slot(slot) > 0.5).collect();

        // Two more places stand for a game that is won, and for every position from which the win is not sure.
        let [won, unsure] = [slots.len(), slots.len() + 1];
        let mut edges = edges::of(game, index, &slots, &mut |_| ());
        let mut throws = edges.split_inclusive_mut(|edge| edge.ends_throw());
        for &wins in &thrower_wins {
            for edge in throws.by_ref().take(game.throws().len()).flatten() {
                let place = match slots.binary_search(&edge.target()) {
                    Ok(place) if thrower_wins[place] == (wins != edge.changes_seat()) => place,
                    Err(_) if wins && edge.target() == index.won_slot() => won,
                    _ => unsure,
                };
                *edge = edge.leading_to(place as u32);
            }
        }

        let mut turns = vec![0.0; slots.len()];
        // The turn that wins is one more, although its edge changes no seat.
        turns.extend([1.0, f64::INFINITY]);
        for _ in 0..MAX_SWEEPS {
            context.check_cancelled()?;
            if sweep(game.throws(), &edges, &thrower_wins, &mut turns) < PRECISION {
                break;
            }
        }
        Ok(Self { slots, turns })
    }

    /// Those of the best moves that win soonest, or all of them unless the mover is sure to win.
    pub fn quickest<G: Game>(&self, solution: &Solution<G>, state: &State<G>, best: Moves) -> Moves {
        if best.len() == 1 {
            return best;
        }
        let turns_after = |candidate| {
            let mut next = *state;
            solution.game().play(&mut next, candidate);
            let mut least = f64::INFINITY;
            for_each_end(solution.game(), &next, |end| least = least.min(self.to_win(solution, end, state.seat())));
            least
        };
        let turns: Vec<f64> = best.iter().map(turns_after).collect();
        let least = turns.iter().fold(f64::INFINITY, |least, turns| turns.min(least));
        best.by_rank(|rank| turns[rank] <= least + PRECISION)
    }

    /// The turns until the seat that has just moved has won, counting the one in which it moved. They are infinite
    /// unless it is sure to win.
    pub fn to_win<G: Game>(&self, solution: &Solution<G>, end: &State<G>, mover: Seat) -> f64 {
        if end.phase() == Phase::Won {
            return 1.0;
        }
        match self.slots.binary_search(&solution.index().slot(end)) {
            Ok(place) if solution.chance_of(end, mover) > 0.5 => self.turns[place] + f64::from(end.seat() != mover),
            _ => f64::INFINITY,
        }
    }
}

/// Brings each position's turns up to date, and returns the largest change.
fn sweep(throws: &[(Throw, f64)], edges: &[Edge], thrower_wins: &[bool], turns: &mut [f64]) -> f64 {
    let mut by_throw = edges.split_inclusive(|edge| edge.ends_throw());
    let mut largest_change: f64 = 0.0;
    for (place, &wins) in thrower_wins.iter().enumerate() {
        let preferred = if wins { f64::min } else { f64::max };
        let mut mean = 0.0;
        for (&(_, odds), ways) in throws.iter().zip(&mut by_throw) {
            let after = ways.iter().map(|edge| turns[edge.target() as usize] + f64::from(edge.changes_seat()));
            mean += odds * after.reduce(preferred).expect("every throw has an edge");
        }
        if turns[place].is_finite() {
            largest_change = largest_change.max(mean - turns[place]);
        }
        turns[place] = mean;
    }
    largest_change
}

impl fmt::Debug for Finishes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Finishes").field("positions", &self.slots.len()).finish_non_exhaustive()
    }
}
