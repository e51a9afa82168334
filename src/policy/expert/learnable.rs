//! What the expert asks of a game: its inputs, and a way to train.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::file::StoredExpert;
use super::network::Sum;
use super::training::Trainer;
use super::weighing::Weighing;
use crate::error::Result;
use crate::games::{Game, PackedPlay, Phase, State};

/// Being learnt by playing. `puluc.rs` and `buffa/` implement it.
pub trait Learnable: Sized {
    /// What the greatest possible lead is worth by itself, as a share of a win. In a game that is all but won the
    /// chances after two moves hardly differ, and without this the expert would wander instead of finishing.
    const WORTH_OF_LEAD: f32;

    /// Raise it whenever a variant would give another expert. The cache then starts afresh, and run folders keep theirs.
    const TRAINER_VERSION: u32;

    /// What its expert is stored under. Variants with the same key share one.
    fn expert_key(&self) -> String;

    /// Its expert, if that comes with the program.
    fn shipped(&self) -> Option<Arc<StoredExpert>> {
        Some(self.nearest_shipped()).filter(|nearest| nearest.variant == self.expert_key())
    }

    /// The shipped expert from which its own starts.
    fn nearest_shipped(&self) -> Arc<StoredExpert>;

    /// How many positions its own expert learns from.
    fn training_examples(&self) -> u64;

    fn train(&self, examples: u64, trainer: Trainer<'_>) -> Result<StoredExpert>;

    /// Makes a stored expert ready to play this variant.
    fn weighing(&self, stored: &StoredExpert) -> Box<dyn Weighing<Self>>
    where
        Self: Game;
}

/// How positions are read for a network. A stored expert keeps the edition that it was trained with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edition {
    /// For a network of one board. What is read of a Puluc position depends on the pieces that each side began with.
    #[default]
    First,
    /// For a network of many boards. A Puluc position is read alike whatever the piece count, and the odds of each
    /// throw are rounded before they are added, so that a reading can be brought up to date after a move.
    Second,
    /// For Buffa's two networks: a scout that picks some plays, and a judge that chooses among them.
    Third,
}

/// How a network for Puluc is trained.
#[derive(Clone, Copy, Debug)]
pub struct TrainingPlan {
    /// How many positions of its own games it learns from.
    pub examples: u64,
    /// How far the weights move toward each example, at the start.
    pub learning_rate: f32,
    /// How much of a later error counts against a position, for each throw between them.
    pub lambda: f32,
    /// Beside the position that a play led to, it learns those of up to so many other good plays of the same throw.
    pub rivals: usize,
}

impl TrainingPlan {
    pub fn usual(examples: u64) -> Self {
        Self { examples, learning_rate: 0.25, lambda: 0.5, rivals: 0 }
    }
}

/// Turns a position into what the expert's network takes.
pub trait Encoder<G: Game>: Send + Sync {
    /// How many inputs there are.
    const INPUTS: usize;
    /// How many stages a game has.
    const STAGES: usize;

    /// Calls `switch_on` with each input that holds in a state that awaits a throw.
    fn read(&self, game: &G, state: &State<G>, switch_on: impl FnMut(Input)) -> DirectInputs;

    /// Reads a state that awaits a throw or is won, and adds its inputs to `sum`.
    #[inline(always)]
    fn read_into(&self, game: &G, state: &State<G>, sum: &mut Sum<'_>) -> DirectInputs {
        if state.phase() == Phase::Won {
            return DirectInputs::WON;
        }
        self.read(
            game,
            state,
            #[inline(always)]
            |input| sum.add(input),
        )
    }

    /// Calls `visit` with the plays of a state that awaits a choice, in their order. With each come the state that it
    /// leads to, the sum of that state's inputs, and its reading. A play that repeats a position may be left out.
    fn read_plays(
        &self,
        game: &G,
        state: &State<G>,
        empty: Sum<'_>,
        visit: impl FnMut(PackedPlay, &State<G>, Sum<'_>, DirectInputs),
    );
}

/// One fact that may hold in a position, such as "the enemy has a stack with two prisoners on space 7".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input(pub u16);

/// What an encoder says about a position beside its inputs. All is seen by the player to throw.
#[derive(Clone, Copy, Debug)]
pub struct DirectInputs {
    /// The stage of the game. Each weighs the same facts in its own way.
    pub stage: u8,
    /// How much nearer to finishing the player is than the enemy, from -1 to 1.
    pub lead: f32,
    /// A guess at the logarithm of the odds that needs no learning. The network corrects it.
    pub first_log_odds: f32,
    /// The win chance, if the result can no longer change.
    pub foregone: Option<f32>,
}

impl DirectInputs {
    /// That of a game which is over, seen by its winner.
    pub const WON: Self = Self { stage: 0, lead: 1.0, first_log_odds: 0.0, foregone: Some(1.0) };
}
