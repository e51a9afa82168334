//! The win chance at any point of a game, from the solver or from the expert.

use std::sync::Arc;

use super::expert::Expert;
use crate::games::{Game, Phase, Seat, State, for_each_play};
use crate::solve::Solution;

/// Where win chances come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EvaluatorKind {
    Solver,
    Expert,
}

impl EvaluatorKind {
    /// As tables spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Solver => "solver",
            Self::Expert => "expert",
        }
    }

    /// The policy that plays by its chances.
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

#[derive(Clone, Debug)]
pub enum Forecaster<G: Game> {
    Solver(Arc<Solution<G>>),
    Expert(Arc<Expert<G>>),
}

/// The mover's chance after the best way to play a throw, and after the worst.
#[derive(Clone, Copy, Debug)]
pub struct Extremes {
    pub best: f64,
    pub worst: f64,
}

impl<G: Game> Forecaster<G> {
    pub fn judged_by(&self) -> EvaluatorKind {
        match self {
            Self::Solver(_) => EvaluatorKind::Solver,
            Self::Expert(_) => EvaluatorKind::Expert,
        }
    }

    /// The win chance of `seat`. A throw that is still to be played is played at its best.
    pub fn chance_of(&self, state: &State<G>, seat: Seat) -> f64 {
        match self {
            Self::Expert(expert) => expert.chance_of(state, seat),
            Self::Solver(solution) if state.phase() != Phase::Choice => solution.chance_of(state, seat),
            Self::Solver(solution) => {
                let best = self.extremes(solution.game(), state).best;
                if seat == state.seat() { best } else { 1.0 - best }
            }
        }
    }

    /// The state must await a choice.
    pub fn extremes(&self, game: &G, state: &State<G>) -> Extremes {
        let mut extremes = Extremes { best: 0.0, worst: 1.0 };
        let mut include =
            |chance: f64| extremes = Extremes { best: chance.max(extremes.best), worst: chance.min(extremes.worst) };
        match self {
            Self::Expert(expert) => expert.for_each_chance(state, include),
            Self::Solver(solution) => {
                for_each_play(game, state, |_, end| include(solution.chance_of(end, state.seat())))
            }
        }
        extremes
    }
}
