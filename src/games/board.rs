//! The board, and what stands on it.

use std::fmt::Debug;
use std::hash::Hash;

use super::{Space, Spaces};

/// What one player has on one space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pile {
    /// Where it stands, in its owner's numbers. [`Space::HOME`] is the city or the hand.
    pub space: Space,
    /// The pieces that can move. On Puluc's track that is always one, the top of the stack.
    pub count: u8,
    /// The enemy pieces under them.
    pub prisoners: u8,
    /// The rescued own pieces that travel with them.
    pub escorted: u8,
    /// Whether it is a free piece that has turned round at the far end, and is walking home.
    pub turned: bool,
}

/// One player's pieces, packed as suits the game.
pub trait Side: Copy + Debug + Eq + Hash + Send + Sync {
    /// The side with these piles. The enemy's are needed too, since they may hold its pieces.
    fn from_piles(piles: &[Pile], enemy: &[Pile]) -> Self;

    /// In rising order of space.
    fn piles(&self) -> impl Iterator<Item = Pile>;
}

/// The size and shape of a board.
#[derive(Clone, Copy, Debug)]
pub struct Board {
    pub track: u8,
    pub pieces: u8,
    /// What space 0 is called.
    pub home: &'static str,
    /// What a piece that has left the game is called.
    pub gone: &'static str,
    /// Whether the track is folded into two rows of points.
    pub folded: bool,
    /// The spaces on which nothing can be captured.
    pub safe: Spaces,
    /// Whether a stack with prisoners goes back toward its own city.
    pub captors_turn_back: bool,
    /// Whether a free piece turns round at the far end.
    pub bounces: bool,
}

impl Board {
    /// One player's space in the other's numbers.
    #[inline(always)]
    pub fn opposite(&self, space: Space) -> Space {
        Space(self.track + 1 - space.0)
    }

    /// One player's spaces in the other's numbers.
    #[inline(always)]
    pub fn mirrored(&self, spaces: Spaces) -> Spaces {
        // Reversing takes bit s to 63 - s, and the shift takes that to track + 1 - s.
        Spaces(spaces.0.reverse_bits() >> (62 - self.track))
    }
}
