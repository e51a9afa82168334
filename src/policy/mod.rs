//! Ways of choosing a move.

mod best_play;
mod chain;
mod evaluator;
mod evaluators;
pub mod expert;
mod guess;
mod mcts;
mod name;
mod noise;
mod player;
#[cfg_attr(not(feature = "cli"), expect(dead_code, unused_imports, reason = "only `scripting` reads the columns"))]
pub mod strategy;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod word_tests;

pub use chain::Chain;
pub use evaluator::{Evaluator, EvaluatorKind, SharedEvaluator};
pub use evaluators::Evaluators;
#[cfg(feature = "cli")]
pub use evaluators::Kept;
pub use expert::Experts;
pub use guess::Guess;
pub use name::{Method, PolicyName, UserNames};
pub use noise::Noise;
pub use player::{LanePlayer, Player, exact};
pub use strategy::{Risk, Strategy};

use crate::chance::Stream;
use crate::games::{Game, Move, State};

/// The version of the searchers and of best play. Add one whenever they may choose differently: a run folder records
/// it, and goes on with the version that it began with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::FromRepr)]
#[repr(u32)]
pub enum Searchers {
    /// Best play settles every tie by a chain, and may dawdle in a game that it has won.
    First = 1,
    #[default]
    Second = 2,
}

/// A way of choosing moves. [`Player`] is the built-in one; write your own to try an idea.
///
/// ```
/// use puluc::{Game, Move, Player, Policy, Puluc, Seat, Seed, State, Stream};
///
/// /// Captures if it can, and otherwise makes the first legal move.
/// struct Greedy;
///
/// impl<G: Game> Policy<G> for Greedy {
///     fn choose(&self, game: &G, state: &State<G>, _: &mut Stream) -> Move {
///         state.moves().iter().min_by_key(|&step| !game.effect(state, step).captures).unwrap()
///     }
/// }
///
/// let game = Puluc::default();
/// let tally = puluc::play(&game, &Greedy, &Player::new(&game, "random")?, 1000, Seed(1))?;
/// assert!(tally.wins(Seat::First) > tally.wins(Seat::Second));
/// # Ok::<(), puluc::Error>(())
/// ```
pub trait Policy<G: Game>: Sync {
    /// Chooses one of [`State::moves`], of which there is at least one. Any chance should come from `stream`.
    fn choose(&self, game: &G, state: &State<G>, stream: &mut Stream) -> Move;

    /// What the policy is called. With the seed and the rules, the two names decide the throws.
    fn name(&self) -> String {
        "custom".to_owned()
    }

    /// A built-in policy gives itself, so that the engines can take their quicker ways.
    #[doc(hidden)]
    fn as_built_in(&self) -> Option<&Player<G>> {
        None
    }
}

impl<G: Game> Policy<G> for &dyn Policy<G> {
    fn choose(&self, game: &G, state: &State<G>, stream: &mut Stream) -> Move {
        (**self).choose(game, state, stream)
    }

    fn name(&self) -> String {
        (**self).name()
    }

    fn as_built_in(&self) -> Option<&Player<G>> {
        (**self).as_built_in()
    }
}
