//! The record of one game, from which every state of it can be rebuilt.

use super::{Effect, Game, Move, Phase, State};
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
        self.after.seat != self.before.seat || self.after.phase == Phase::Won
    }
}

impl Transcript {
    /// The version of the text in which people write one down.
    pub const FORMAT: u32 = 1;

    /// Replays the game from its start, one event at a time.
    pub fn steps<G: Game>(&self, game: &G) -> impl Iterator<Item = Step<G>> {
        self.steps_from(game, game.start().into())
    }

    /// The same for a game that was taken up in `state`.
    pub fn steps_from<G: Game>(&self, game: &G, mut state: State<G>) -> impl Iterator<Item = Step<G>> {
        self.0.iter().map(move |&event| {
            let before = state;
            let effect = match event {
                Event::Throw(throw) => {
                    game.receive(&mut state, throw);
                    Effect::default()
                }
                Event::Move(chosen) => game.play(&mut state, chosen),
            };
            Step { before, event, effect, after: state }
        })
    }
}
