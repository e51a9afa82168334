//! A game turn by turn, with its win chances.

use std::iter::once;

use itertools::Itertools;

use crate::chance::Throw;
use crate::games::{Event, Game, Move, Numbering, Path, Seat, State, Step, Transcript, paths};
use crate::order::Order;
use crate::policy::{EvaluatorKind, SharedEvaluator};

pub struct WinChances {
    /// The first player's, before turn 1 and after each turn.
    pub by_turn: Vec<f64>,
    pub judged_by: EvaluatorKind,
}

impl WinChances {
    pub fn of<G: Game>(game: &G, turns: &[Turn<G>], evaluator: &SharedEvaluator<G>) -> Self {
        let states = once(game.start().into()).chain(turns.iter().map(|turn| turn.after));
        let by_turn = states.map(|state| evaluator.chance_of(&state, Seat::First)).collect();
        Self { by_turn, judged_by: evaluator.kind() }
    }

    /// The numbers of the few turns that moved the chance most, the largest swing first.
    pub fn turning_points(&self) -> Vec<usize> {
        const MAX_TURNING_POINTS: usize = 3;
        const MIN_SWING: f64 = 0.1;
        let swing = |turn: usize| (self.by_turn[turn] - self.by_turn[turn - 1]).abs();
        let turns = (1..self.by_turn.len()).filter(|&turn| swing(turn) >= MIN_SWING);
        turns.highest_first(|&turn| swing(turn)).into_iter().take(MAX_TURNING_POINTS).collect()
    }
}

/// One turn of a game.
pub struct Turn<G: Game> {
    pub seat: Seat,
    pub throws: Vec<PlayedThrow>,
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub paths: Vec<Path>,
    /// Whether one of its moves landed on the enemy.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub captures: bool,
    pub after: State<G>,
}

/// A throw, with what was done with it in words.
pub struct PlayedThrow {
    pub throw: Throw,
    pub play: String,
}

impl<G: Game> Turn<G> {
    pub fn all(game: &G, transcript: &Transcript, numbering: Numbering) -> Vec<Self> {
        let turns = transcript.steps(game).chunk_by(|step| step.before.seat());
        turns.into_iter().map(|(_, steps)| Self::of(game, &steps.collect_vec(), numbering)).collect()
    }

    fn of(game: &G, steps: &[Step<G>], numbering: Numbering) -> Self {
        let seat = steps[0].before.seat();
        let move_of = |step: &Step<G>| match step.event {
            Event::Move(chosen) => Some(chosen),
            Event::Throw(_) => None,
        };
        let mut throws = Vec::new();
        let mut all_paths = Vec::new();
        for (place, step) in steps.iter().enumerate() {
            if let Event::Throw(throw) = step.event {
                let moves: Vec<Move> = steps[place + 1..].iter().map_while(move_of).collect();
                throws.push(PlayedThrow { throw, play: numbering.describe(game, &step.after, &moves) });
                all_paths.extend(paths(game, &step.after, &moves));
            }
        }
        let captures = steps.iter().any(|step| step.effect.captures);
        Self { seat, throws, paths: all_paths, captures, after: steps[steps.len() - 1].after }
    }
}
