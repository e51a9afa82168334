//! The expert: a player that has learnt by playing against itself.
//!
//! | File | Job |
//! |---|---|
//! | `learnable.rs`, `inputs/` | Turns a position of each game into inputs. |
//! | `network.rs`, `register.rs` | Turn inputs into a win chance. |
//! | `weighing.rs` | Finds the play with the best one. |
//! | `search.rs` | Looks further ahead. |
//! | `memory.rs` | Remembers the rest of a play. |
//! | `learner.rs` | Moves the network toward an example. |
//! | `self_play.rs` | Plays the games that give the examples. |
//! | `training.rs` | Takes turns at playing and learning. |
//! | `puluc.rs`, `general.rs` | Choose Puluc's network. |
//! | `shipping.rs` | Trains those that come with the program. |
//! | `buffa/` | Buffa's two networks, with their own inputs and training. |
//! | `file.rs`, `shipped.rs`, `store.rs` | Write experts down, and find or train those that are wanted. |
//!
//! A stored expert must play the same games in every release. So a change that lets it read a position or choose
//! differently needs a new `Edition`, beside the old. A change to the training or to the shipped networks needs only a
//! new `TRAINER_VERSION`.

pub mod buffa;
mod file;
mod general;
mod inputs;
mod learnable;
mod learner;
mod memory;
mod network;
mod puluc;
mod register;
mod search;
mod self_play;
mod shipped;
#[cfg(feature = "cli")]
mod shipping;
mod store;
#[cfg(test)]
mod tests;
mod training;
mod weighing;

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use self::file::StoredExpert;
use self::learnable::Edition;
pub use self::learnable::Learnable;
use self::memory::{Memory, Situation};
use self::search::Search;
pub use self::store::Experts;
use self::weighing::Weighing;
#[cfg(feature = "cli")]
pub use self::{
    general::{Boards, Scope},
    search::SHORTLIST,
    shipping::{scope_of, train_shipped},
    store::{expert_key, is_ready},
    training::{TRAINING_SEED, Trainer},
};
use super::evaluator::{Evaluator, Extremes};
use crate::context::Cancel;
use crate::games::{Game, Move, Moves, PackedPlay, Seat, State};

/// The self-taught player of one variant.
pub struct Expert<G: Game> {
    weighing: Box<dyn Weighing<G>>,
    edition: Edition,
    memory: Memory,
    serial: Serial,
}

/// A number that no other expert of this process has.
#[derive(Clone, Copy)]
pub struct Serial(pub u64);

static EXPERTS_MADE: AtomicU64 = AtomicU64::new(0);

impl<G: Game> Expert<G> {
    pub fn new(game: &G, stored: &StoredExpert) -> Self {
        let serial = Serial(EXPERTS_MADE.fetch_add(1, Relaxed) + 1);
        let weighing = game.without_opening().weighing(stored);
        Self { weighing, edition: stored.edition, memory: Memory::new(), serial }
    }

    /// One that plays any variant without training, if not well.
    #[cfg(feature = "cli")]
    pub fn nearest_shipped(game: &G) -> Self {
        Self::new(game, &game.nearest_shipped())
    }

    /// One that knows nothing, and so sees many plays as equal.
    #[cfg(test)]
    pub fn untrained(game: &G) -> Self {
        let edition = game.nearest_shipped().edition;
        Self::new(game, &StoredExpert::new(game.variant().without_opening().key(), 0, edition, std::iter::empty()))
    }

    pub fn serial(&self) -> Serial {
        self.serial
    }

    /// The move that it makes when it looks `depth` throws ahead, the present one included. A search that is
    /// cancelled returns soon with some legal move.
    #[inline(always)]
    pub fn choose(&self, state: &State<G>, depth: u8, cancel: &Cancel) -> Move {
        // Before the third edition, a deep search begins again for each die.
        if G::MAX_MOVES_A_THROW == 1 || (depth > 1 && self.edition != Edition::Third) {
            return self.search(state, depth, cancel).first();
        }
        self.memory.recall(Situation::of(state, depth)).unwrap_or_else(|| self.begin_play(state, depth, cancel))
    }

    #[inline(always)]
    fn search(&self, state: &State<G>, depth: u8, cancel: &Cancel) -> PackedPlay {
        if depth == 1 {
            return self.weighing.best_play(state).play;
        }
        Search { weighing: &*self.weighing, cancel }.best_play(state, depth).play
    }

    /// Remembers the moves of its plan, and returns the first.
    fn begin_play(&self, state: &State<G>, depth: u8, cancel: &Cancel) -> Move {
        let play = self.plan(state, depth, cancel);
        let mut state = *state;
        for chosen in play.moves().filter(|_| !cancel.is_requested()) {
            self.memory.keep(Situation::of(&state, depth), chosen);
            self.game().play(&mut state, chosen);
        }
        play.first()
    }

    /// The rest of the play that it chose earlier in the turn, if that has been followed, and otherwise a new one. A new
    /// search might find another play, and so the choice would depend on what happens to be remembered.
    fn plan(&self, state: &State<G>, depth: u8, cancel: &Cancel) -> PackedPlay {
        if let Some((before, made)) = self.game().take_back(state)
            && self.memory.recall(Situation::of(&before, depth)).is_none_or(|planned| planned == made)
        {
            let earlier_plan = self.plan(&before, depth, cancel);
            if earlier_plan.first() == made {
                return earlier_plan.rest();
            }
        }
        self.search(state, depth, cancel)
    }
}

impl<G: Game> Evaluator<G> for Expert<G> {
    fn game(&self) -> &G {
        self.weighing.game()
    }

    fn chance_of_thrower(&self, state: &State<G>) -> f64 {
        self.chance_of(state, state.seat())
    }

    fn chance_of(&self, state: &State<G>, seat: Seat) -> f64 {
        self.weighing.opinion(state, seat).chance.into()
    }

    fn extremes(&self, state: &State<G>) -> Extremes {
        self.weighing.extremes(state)
    }

    /// It has one move, and its search follows only the plays that look best.
    fn best_moves(&self, state: &State<G>, depth: u8, cancel: &Cancel) -> Moves {
        Moves::only(self.choose(state, depth, cancel))
    }

    fn as_expert(&self) -> Option<&Self> {
        Some(self)
    }
}

impl<G: Game> fmt::Debug for Expert<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Expert").field("game", self.game()).finish_non_exhaustive()
    }
}
