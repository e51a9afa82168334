//! What the solver asks of a game.

use crate::error::Result;
use crate::games::{Game, State};

/// Giving every position a slot in a table.
pub trait Solvable: Sized {
    type Index: Index<Self>;

    /// How many slots the table has. The number may be vast.
    ///
    /// # Errors
    ///
    /// If the solver does not take such a variant at all.
    fn slot_count(&self) -> Result<f64>;

    /// Whether its positions have so many plays that it is slow to solve, however small its table.
    fn has_many_plays(&self) -> bool {
        false
    }

    /// Whether it takes no longer to solve than a usual table of so many slots.
    fn is_quicker_than(&self, slots: f64) -> bool {
        !self.has_many_plays() && self.slot_count().is_ok_and(|count| count <= slots)
    }

    /// Numbers the positions. Call it only for a variant that has been found small enough.
    fn index(&self) -> Self::Index;
}

/// A dense numbering of the states that await a throw, seen by the player who throws.
pub trait Index<G>: Send + Sync {
    /// The slots in the order of solving: play never leads from a layer to a later one.
    fn layers(&self) -> &[Layer];

    /// The slot past the last, which stands for a game that is won.
    fn won_slot(&self) -> u32 {
        self.layers().last().map_or(0, |layer| layer.end)
    }

    fn slot(&self, state: &State<G>) -> u32
    where
        G: Game;

    /// The state in a slot, with the thrower in the first seat. Some slots hold none.
    fn state(&self, slot: u32) -> Option<State<G>>
    where
        G: Game;

    /// A number that most moves raise. Sweeping in its order spreads values fastest, and does not change them.
    fn advancement(&self, state: &State<G>) -> u16
    where
        G: Game;
}

/// The slots of the positions with the same pieces left in the game.
pub type Layer = std::ops::Range<u32>;
