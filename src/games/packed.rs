//! Moves and plays in a few bits each.

use super::{Distance, Move, Space};

/// A move in 12 bits, of which some are always set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PackedMove(pub u16);

impl PackedMove {
    pub const BITS: u32 = 12;
    const STOP: Self = Self(1 << 11);

    #[inline(always)]
    pub fn of(chosen: Move) -> Self {
        match chosen {
            // A space takes six bits, and a distance five.
            Move::Step { from, distance } => Self((u16::from(from.0) << 5) | u16::from(distance.0)),
            Move::Stop => Self::STOP,
        }
    }

    #[inline(always)]
    pub fn unpack(self) -> Move {
        if self == Self::STOP {
            return Move::Stop;
        }
        Move::Step { from: Space((self.0 >> 5) as u8), distance: Distance(self.0 as u8 & 0b1_1111) }
    }
}

/// The moves of a play in one word, the first lowest, so that the better of two can be kept without a branch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PackedPlay(pub u64);

impl PackedPlay {
    /// Only so many of the low bits are used.
    pub const BITS: u32 = 48;

    /// This play of `length` moves with one more.
    #[inline(always)]
    pub(super) fn then(self, length: u8, chosen: Move) -> Self {
        Self(self.0 | (u64::from(PackedMove::of(chosen).0) << (16 * length)))
    }

    /// All but the first move.
    pub fn rest(self) -> Self {
        Self(self.0 >> 16)
    }

    #[inline(always)]
    pub(super) fn of(moves: &[Move]) -> Self {
        Self(moves.iter().rev().fold(0, |later, &chosen| (later << 16) | u64::from(PackedMove::of(chosen).0)))
    }

    #[inline(always)]
    pub fn first(self) -> Move {
        PackedMove(self.0 as u16).unpack()
    }

    #[inline(always)]
    pub fn moves(self) -> impl Iterator<Item = Move> {
        let packed = [0, 16, 32].map(|shift| (self.0 >> shift) as u16);
        packed.into_iter().take_while(|&bits| bits != 0).map(|bits| PackedMove(bits).unpack())
    }
}
