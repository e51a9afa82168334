//! Spaces, distances and sets of spaces.

use std::fmt;
use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitOr, BitOrAssign, Not};

/// A space, counted along one player's own way: 0 is the city or the hand, 1 the first on the track.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Space(pub u8);

impl Space {
    /// Where pieces wait to enter: the city in Puluc, the hand in Buffa.
    pub const HOME: Self = Self(0);
}

impl fmt::Display for Space {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// How far a move goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Distance(pub u8);

/// A set of spaces, one bit each. It iterates in rising order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Spaces(pub u64);

impl Spaces {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u64::MAX);
    pub const HOME: Self = Self(1);

    #[inline]
    pub fn only(space: Space) -> Self {
        Self(1 << space.0)
    }

    /// The spaces before `space`, home included.
    #[inline]
    pub fn below(space: Space) -> Self {
        Self((1 << space.0) - 1)
    }

    /// These spaces if `condition` holds, else none. It takes no branch.
    #[inline]
    pub fn when(self, condition: bool) -> Self {
        // Negating turns 1 into all ones, and leaves 0 as it is.
        Self(self.0 & u64::from(condition).wrapping_neg())
    }

    #[inline]
    pub fn contains(self, space: Space) -> bool {
        (self.0 >> space.0) & 1 == 1
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn size(self) -> u8 {
        self.0.count_ones() as u8
    }

    /// The spaces from which a move of `distance` ends on one of these.
    #[inline]
    pub fn behind(self, distance: Distance) -> Self {
        Self(self.0 >> distance.0)
    }

    /// The spaces on which a move of `distance` from one of these ends.
    #[inline]
    pub fn ahead(self, distance: Distance) -> Self {
        Self(self.0 << distance.0)
    }

    /// The lowest space alone, or none.
    #[inline]
    pub fn lowest(self) -> Self {
        // A number and its negative share only their lowest set bit.
        Self(self.0 & self.0.wrapping_neg())
    }

    /// The highest space alone, or none.
    #[inline]
    pub fn highest(self) -> Self {
        Self(self.0.checked_ilog2().map_or(0, |bit| 1 << bit))
    }

    /// The space that has `rank` others of the set below it.
    #[inline(always)]
    pub fn at_rank(self, rank: u8) -> Space {
        // A rank is random, so a loop of that length would often be mispredicted. Only whole eights of spaces are
        // skipped by a loop, and they are rare. The three low bits of the rank skip the rest without a branch.
        let mut rest = self.without_lowest(rank & !0b111);
        for count in [4, 2, 1] {
            rest = select_unpredictable(rank & count != 0, rest.without_lowest(count), rest);
        }
        Space(rest.0.trailing_zeros() as u8)
    }

    /// These spaces except the `count` lowest.
    #[inline(always)]
    fn without_lowest(self, count: u8) -> Self {
        let mut bits = self.0;
        for _ in 0..count {
            // Clears the lowest set bit.
            bits &= bits.wrapping_sub(1);
        }
        Self(bits)
    }

    /// The spaces that pass `test`.
    #[inline(always)]
    pub fn such_that(self, test: impl Fn(Space) -> bool) -> Self {
        let mut kept = Self::NONE;
        for space in self {
            kept |= Self::only(space).when(test(space));
        }
        kept
    }
}

impl Iterator for Spaces {
    type Item = Space;

    #[inline]
    fn next(&mut self) -> Option<Space> {
        if self.0 == 0 {
            return None;
        }
        let lowest = Space(self.0.trailing_zeros() as u8);
        // Clears the lowest set bit.
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}

impl BitAnd for Spaces {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Spaces {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Spaces {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl Not for Spaces {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(!self.0)
    }
}
