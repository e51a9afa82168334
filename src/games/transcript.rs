//! The record of one game, from which every state of it can be rebuilt.

use super::{Effect, Game, Move, State};
use crate::chance::Throw;

/// One thing that happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Throw(Throw),
    Move(Move),
}

/// Every throw and move of a game, from its start.
#[derive(Clone, Debug, Default)]
pub struct Transcript(pub Vec<Event>);

/// An event with the states on either side of it.
pub struct Step<G: Game> {
    pub before: State<G>,
    pub event: Event,
    /// What a move did; a throw does nothing.
    pub effect: Effect,
    pub after: State<G>,
}

impl<G: Game> Step<G> {
    /// Whether this is the last step of its turn.
    pub fn ends_turn(&self) -> bool {
        self.after.seat != self.before.seat || self.after.phase == super::Phase::Won
    }
}

impl Transcript {
    pub fn steps<G: Game>(&self, game: &G) -> impl Iterator<Item = Step<G>> {
        self.0.iter().scan(State::from(game.start()), |state, &event| {
            let before = *state;
            let effect = match event {
                Event::Throw(throw) => {
                    game.receive(state, throw);
                    Effect::default()
                }
                Event::Move(chosen) => game.play(state, chosen),
            };
            Some(Step { before, event, effect, after: *state })
        })
    }
}
