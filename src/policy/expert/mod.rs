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
//! | `general.rs`, `shipped.rs` | Train networks that serve many boards, and hold those that come with the program. |
//! | `file.rs`, `store.rs` | Write experts down, and find or train those that are wanted. |
//!
//! A stored expert must play the same games in every release. So a change to the first four rows that lets it choose
//! differently needs a new `Edition`, beside the old. A change to the training or to the shipped networks needs only a
//! new `TRAINER_VERSION`.

mod file;
mod general;
mod inputs;
mod learnable;
mod learner;
mod memory;
mod network;
mod register;
mod search;
mod self_play;
mod shipped;
mod store;
#[cfg(test)]
mod tests;
mod training;
mod weighing;

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

#[cfg(feature = "cli")]
pub use self::general::{Boards, Scope};
use self::learnable::Edition;
#[cfg(feature = "cli")]
use self::learnable::Encoder;
pub use self::learnable::Learnable;
#[cfg(feature = "cli")]
pub use self::learnable::TrainingPlan;
use self::memory::{Memory, Situation};
use self::network::Network;
#[cfg(feature = "cli")]
pub use self::search::SHORTLIST;
use self::search::Search;
pub use self::store::Experts;
#[cfg(feature = "cli")]
pub use self::store::{is_ready, scope_of, train_shipped, training_examples};
#[cfg(feature = "cli")]
use self::training::EDITION;
#[cfg(feature = "cli")]
pub use self::training::{TRAINING_SEED, Trainer};
use self::weighing::Weigher;
use super::evaluator::{Evaluator, Extremes};
use crate::context::Cancel;
use crate::games::{Game, Move, Moves, Seat, State};

/// The self-taught player of one variant.
pub struct Expert<G: Game> {
    weigher: Weigher<G>,
    network: Network,
    memory: Memory,
    serial: Serial,
}

/// A number that no other expert of this process has.
#[derive(Clone, Copy)]
pub struct Serial(pub u64);

static EXPERTS_MADE: AtomicU64 = AtomicU64::new(0);

impl<G: Game> Expert<G> {
    pub fn new(game: &G, network: Network, edition: Edition) -> Self {
        let serial = Serial(EXPERTS_MADE.fetch_add(1, Relaxed) + 1);
        Self { weigher: Weigher::new(game, edition), network, memory: Memory::new(), serial }
    }

    /// One that knows nothing, and takes as long over a choice as any other.
    #[cfg(feature = "cli")]
    pub fn untrained(game: &G) -> Self {
        Self::new(game, Network::blank(G::Encoder::INPUTS, G::Encoder::STAGES), EDITION)
    }

    pub fn serial(&self) -> Serial {
        self.serial
    }

    /// The move that it makes when it looks `depth` throws ahead, the present one included. A search that is
    /// cancelled returns soon with some legal move.
    #[inline(always)]
    pub fn choose(&self, state: &State<G>, depth: u8, cancel: &Cancel) -> Move {
        if depth > 1 {
            let search = Search { weigher: &self.weigher, network: &self.network, cancel };
            return search.best_play(state, depth).play.first();
        }
        if G::MAX_MOVES_A_THROW == 1 {
            return self.weigher.best_play(&self.network, state).play.first();
        }
        self.memory.recall(Situation::of(state)).unwrap_or_else(|| self.begin_play(state))
    }

    /// Finds the best play, remembers its later moves, and returns the first. Of equal plays the first in order is the
    /// best, so searching again after a move would give the very move that is remembered.
    fn begin_play(&self, state: &State<G>) -> Move {
        let play = self.weigher.best_play(&self.network, state).play;
        let mut state = *state;
        for (made, next) in play.moves().zip(play.moves().skip(1)) {
            self.game().play(&mut state, made);
            self.memory.keep(Situation::of(&state), next);
        }
        play.first()
    }
}

impl<G: Game> Evaluator<G> for Expert<G> {
    fn game(&self) -> &G {
        &self.weigher.game
    }

    fn chance_of_thrower(&self, state: &State<G>) -> f64 {
        self.chance_of(state, state.seat())
    }

    fn chance_of(&self, state: &State<G>, seat: Seat) -> f64 {
        self.weigher.opinion(&self.network, state, seat).chance.into()
    }

    fn extremes(&self, state: &State<G>) -> Extremes {
        let mut extremes = Extremes::NONE;
        self.weigher.weigh_plays(&self.network, state, &mut |_, _, opinion| extremes.include(opinion.chance.into()));
        extremes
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
