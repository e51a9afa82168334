//! The choices of a policy that is asked about many states at once.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use crate::error::Result;
use crate::games::{Distance, Game, Moves, Rules, State};

/// What tells apart two states in which the first seat has a choice.
type Key<G> = ([<G as Rules>::Side; 2], <G as Rules>::Turn, Distance);

fn key<G: Game>(state: &State<G>) -> Key<G> {
    (state.sides, state.turn, state.moves.distances[0])
}

/// A policy's favourite moves, in every state that one throw can lead it to from some others.
pub struct Foreseen<G: Game>(HashMap<Key<G>, Moves, FixedState>);

impl<G: Game> Default for Foreseen<G> {
    fn default() -> Self {
        Self(HashMap::default())
    }
}

impl<G: Game> Foreseen<G> {
    /// Follows every throw from `starts`, in which the first seat is to throw. `ask` gives the favourites of states
    /// that have several moves. A policy that `may_stray` from its favourites is followed down every move.
    pub fn asking(
        game: &G,
        starts: impl Iterator<Item = State<G>>,
        may_stray: bool,
        ask: impl Fn(&[State<G>]) -> Result<Vec<Moves>>,
    ) -> Result<Self> {
        let mut open = Vec::new();
        for start in starts {
            for &(throw, _) in game.throws() {
                let mut thrown = start;
                game.receive(&mut thrown, throw);
                open.push(thrown);
            }
        }
        let mut foreseen = Self::default();
        for moves_left in (0..G::MAX_MOVES_A_THROW).rev() {
            let choices: Vec<_> = open.iter().filter(|state| state.moves().len() > 1).copied().collect();
            foreseen.0.extend(choices.iter().map(key).zip(ask(&choices)?));
            for state in std::mem::take(&mut open).into_iter().filter(|_| moves_left > 0) {
                for candidate in if may_stray { state.moves() } else { foreseen.favourites(&state) }.iter() {
                    let mut next = state;
                    game.play(&mut next, candidate);
                    open.push(next);
                }
            }
        }
        Ok(foreseen)
    }

    pub fn favourites(&self, state: &State<G>) -> Moves {
        if state.moves().len() > 1 { self.0[&key(state)] } else { state.moves() }
    }
}
