//! What a game feels like: the measures of `--detail` and `--drama`.

mod buffa;
pub mod common;
pub mod drama;
mod measure;
pub mod puluc;
mod sums;
#[cfg(test)]
mod tests;

use std::any::Any;

#[cfg(feature = "cli")]
pub use common::in_end_game;
pub use measure::Measure;
pub use sums::{Counter, Detail, Share};

use crate::games::{Game, GameKind, Outcome, State, Step};

/// The measures that comparisons and claims refer to.
#[cfg(feature = "cli")]
pub mod measures {
    pub use super::common::{COMEBACKS, LEAD_CHANGES, LEGAL_MOVES, MAX_MOVE_CHANGES, NAIL_BITERS};
    pub use super::drama::{DECIDED_SHARE, FAVOURITE_CHANGES, HELPLESS_TURNS, LARGEST_SWING, WINNERS_LOWEST_CHANCE};
    pub use super::puluc::{CAPTURED_NEXT_TURN, EARLY_LAPS, END_GAME_LAPS, LADEN_LOST};
}

impl Measure {
    /// Every measure of `--detail` that a game has.
    pub fn all(kind: GameKind) -> Vec<&'static Self> {
        let own = match kind {
            GameKind::Puluc => puluc::MEASURES,
            GameKind::Buffa => buffa::MEASURES,
        };
        common::MEASURES.iter().chain(own).collect()
    }
}

/// Follows the measures that only one game has.
enum OwnFollower {
    Puluc(Box<puluc::Follower>),
    Buffa(buffa::Follower),
}

/// Measures games while they are played one at a time. The vector engine fills the same counts in its own way.
pub struct Observer<'a, G: Game> {
    game: &'a G,
    common: common::Follower<'a, G>,
    own: OwnFollower,
    counter: Counter,
}

impl<'a, G: Game> Observer<'a, G> {
    pub fn new(game: &'a G) -> Self {
        let variant = game.variant();
        let own = match variant.kind() {
            GameKind::Puluc => OwnFollower::Puluc(Box::new(puluc::Follower::new(variant.game()))),
            GameKind::Buffa => OwnFollower::Buffa(buffa::Follower::new(variant.game())),
        };
        let switched = match &own {
            OwnFollower::Puluc(own) => own.with_max_move_switched(),
            OwnFollower::Buffa(own) => own.with_max_move_switched(),
        };
        Self { game, common: common::Follower::new(game, switched.game()), own, counter: Counter::default() }
    }

    pub fn start_game(&mut self) {
        self.common.start_game();
        match &mut self.own {
            OwnFollower::Puluc(own) => own.start_game(),
            OwnFollower::Buffa(own) => own.start_game(),
        }
    }

    #[inline(always)]
    pub fn follow(&mut self, step: &Step<G>) {
        self.common.follow(step);
        // The compiler knows the type of the step, and keeps only the branch of its game.
        let step: &dyn Any = step;
        if let (Some(step), OwnFollower::Puluc(own)) = (step.downcast_ref(), &mut self.own) {
            own.follow(step);
        } else if let (Some(step), OwnFollower::Buffa(own)) = (step.downcast_ref(), &mut self.own) {
            own.follow(step);
        }
    }

    /// Counts the game that has been followed to this state, unless it is unfinished.
    pub fn end_game(&mut self, outcome: Outcome, end: &State<G>) {
        let Some(winner) = outcome.winner else { return };
        let loser_score = self.game.score(end, winner.other());
        self.common.counts.add_to(&mut self.counter, outcome, self.game.pieces(), loser_score);
        match &self.own {
            OwnFollower::Puluc(own) => own.counts.add_to(&mut self.counter),
            OwnFollower::Buffa(own) => own.add_to(&mut self.counter),
        }
    }

    pub fn finish(self) -> Detail {
        self.counter.finish()
    }
}
