//! Evaluators: whatever gives the win chances of positions. Choosing, searching, drama, rollouts, advice and reviews
//! are written over this trait.

use std::fmt::Debug;
use std::sync::Arc;

use super::expert::Expert;
use crate::context::Cancel;
use crate::games::{Game, Move, Moves, Phase, Play, Seat, State, for_each_end, plays};
use crate::solve::Solution;

/// Searched values this close are equal.
const TIE: f64 = 1e-12;

/// The solver's table, the expert's network or the quick guess. Only the first two methods are needed. An evaluator
/// replaces another where it knows a quicker way.
pub trait Evaluator<G: Game>: Debug + Send + Sync {
    fn game(&self) -> &G;

    /// The win chance of the player who is about to throw.
    fn chance_of_thrower(&self, state: &State<G>) -> f64;

    /// The win chance of `seat` at any point of a game. A throw that is still to be played is played at its best.
    fn chance_of(&self, state: &State<G>, seat: Seat) -> f64 {
        if state.phase() != Phase::Choice {
            return state.chance_of(seat, || self.chance_of_thrower(state));
        }
        let best = self.extremes(state).best;
        if seat == state.seat() { best } else { 1.0 - best }
    }

    /// The same for a batch of states, each after `depth` more throws that are played at their best.
    fn chances_of(&self, states: &[State<G>], seat: Seat, depth: u8, cancel: &Cancel) -> Vec<f64> {
        states.iter().map(|state| look_ahead(self, state, seat, depth, cancel)).collect()
    }

    /// The state must await a choice.
    fn extremes(&self, state: &State<G>) -> Extremes {
        let mut extremes = Extremes::NONE;
        for_each_end(self.game(), state, |end| extremes.include(self.chance_of(end, state.seat())));
        extremes
    }

    /// The legal moves that look best over `depth` throws, the present one included. A search that is cancelled
    /// returns soon with some legal move.
    fn best_moves(&self, state: &State<G>, depth: u8, cancel: &Cancel) -> Moves {
        best_openings(self.game(), state, |ends| self.chances_of(ends, state.seat(), depth - 1, cancel))
    }

    fn as_solution(&self) -> Option<&Solution<G>> {
        None
    }

    fn as_expert(&self) -> Option<&Expert<G>> {
        None
    }
}

/// The solver or an expert, as [`Evaluators`](super::Evaluators) hands them out.
pub type SharedEvaluator<G> = Arc<dyn Evaluator<G>>;

impl<G: Game> dyn Evaluator<G> {
    pub fn kind(&self) -> EvaluatorKind {
        if self.as_solution().is_some() { EvaluatorKind::Solver } else { EvaluatorKind::Expert }
    }
}

/// Expectimax: the chance of `seat`, averaged over each of `depth` throws and with the best play of each.
fn look_ahead<G: Game>(
    evaluator: &(impl Evaluator<G> + ?Sized),
    state: &State<G>,
    seat: Seat,
    depth: u8,
    cancel: &Cancel,
) -> f64 {
    if depth == 0 || cancel.is_requested() {
        return evaluator.chance_of(state, seat);
    }
    state.chance_of(seat, || {
        let game = evaluator.game();
        let mut sum = 0.0;
        for &(throw, odds) in game.throws() {
            let mut thrown = *state;
            game.receive_in_line(&mut thrown, throw);
            let mut best = 0.0;
            for_each_end(game, &thrown, |end| {
                best = look_ahead(evaluator, end, state.seat(), depth - 1, cancel).max(best)
            });
            sum += odds * best;
        }
        sum
    })
}

/// The moves that begin the plays whose ends `weigh` values most.
pub fn best_openings<G: Game>(game: &G, state: &State<G>, weigh: impl FnOnce(&[State<G>]) -> Vec<f64>) -> Moves {
    let (plays, ends): (Vec<Play>, Vec<State<G>>) = plays(game, state).into_iter().unzip();
    let values = if ends.len() > 1 { weigh(&ends) } else { vec![0.0] };
    let best = values.iter().fold(f64::NEG_INFINITY, |best, value| value.max(best));
    let best_plays = plays.iter().zip(values).filter(|(_, value)| *value >= best - TIE);
    let openings: Vec<Move> = best_plays.map(|(play, _)| play[0]).collect();
    let legal = state.moves();
    legal.by_rank(|rank| openings.contains(&legal.at_rank(rank)))
}

/// The mover's chance after the best way to play a throw, and after the worst.
#[derive(Clone, Copy, Debug)]
pub struct Extremes {
    pub best: f64,
    pub worst: f64,
}

impl Extremes {
    /// Before any play is included.
    pub const NONE: Self = Self { best: 0.0, worst: 1.0 };

    pub fn include(&mut self, chance: f64) {
        *self = Self { best: chance.max(self.best), worst: chance.min(self.worst) };
    }
}

/// Where win chances come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EvaluatorKind {
    Solver,
    Expert,
}

impl EvaluatorKind {
    /// As tables spell it.
    #[cfg(feature = "cli")]
    pub fn name(self) -> &'static str {
        match self {
            Self::Solver => "solver",
            Self::Expert => "expert",
        }
    }

    /// The policy that plays by its chances.
    #[cfg(feature = "cli")]
    pub fn policy(self) -> &'static str {
        match self {
            Self::Solver => "optimal",
            Self::Expert => "expert",
        }
    }

    /// What its chances are, as a sentence.
    pub fn explanation(self) -> &'static str {
        match self {
            Self::Solver => "Win chances are the solver's, for best play from there on.",
            Self::Expert => "Win chances are the expert's estimates, for its own play from there on.",
        }
    }
}
