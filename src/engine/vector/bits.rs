//! The numbers that lanes are made of.
//!
//! A set of spaces is a number in which bit s is space s in the first player's numbers, for both sides. A condition is
//! a *mask* of all ones or all zeros, so that `&` can do the work of a branch. A mask of all ones is -1 as a number.
//!
//! All arithmetic wraps, because a check for overflow is a branch and would keep a loop from becoming SIMD.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

/// The games that are played at once.
pub const LANES: usize = 128;

/// One value for each game.
pub type PerLane<T> = [T; LANES];

/// Some of the lanes, with a bit for each.
#[derive(Clone, Copy)]
pub struct LaneSet(pub u128);

impl Iterator for LaneSet {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        // The remainder changes nothing, but shows the compiler that the lane is within every row.
        let lane = (self.0 != 0).then_some(self.0.trailing_zeros() as usize % LANES)?;
        self.0 &= self.0 - 1;
        Some(lane)
    }
}

/// An unsigned integer with a bit for each space and both cities. The narrower it is, the more games fit in a register.
pub trait Bits:
    Copy
    + Eq
    + From<u8>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + BitXorAssign
{
    const WIDTH: u8;
    const ZERO: Self;
    const ONE: Self;
    /// AVX2 cannot shift 16-bit lanes each by its own distance, but it can multiply them.
    const SHIFTS_BY_MULTIPLYING: bool = Self::WIDTH == 16;

    /// The low bits of a wider number.
    fn narrowed(wide: u64) -> Self;

    fn widened(self) -> u64;

    /// The same mask in 32 bits.
    fn to_word_mask(self) -> u32;

    fn plus(self, other: Self) -> Self;

    fn minus(self, other: Self) -> Self;

    /// Shifted toward the high bits, by less than the width. What passes the end is lost.
    fn up(self, distance: Self) -> Self;

    /// Shifted toward the low bits.
    fn down(self, distance: Self) -> Self;

    /// With the order of the bits turned round.
    fn reversed(self) -> Self;

    /// How many bits are set.
    fn size(self) -> Self;

    /// The mask for being less than `other`. Both must be below 2^15, since SIMD compares signed numbers fastest.
    fn is_below(self, other: Self) -> Self;

    #[inline(always)]
    fn mask(condition: bool) -> Self {
        if condition { !Self::ZERO } else { Self::ZERO }
    }

    /// The mask for having any bit set.
    #[inline(always)]
    fn any(self) -> Self {
        Self::mask(self != Self::ZERO)
    }

    /// The mask for having more than one bit set.
    #[inline(always)]
    fn several(self) -> Self {
        (self & self.minus(Self::ONE)).any()
    }

    /// For a mask: `then` where it is set, and else `otherwise`.
    #[inline(always)]
    fn choose(self, then: Self, otherwise: Self) -> Self {
        (self & then) | (!self & otherwise)
    }

    /// These bits, unless there are none.
    #[inline(always)]
    fn or_else(self, otherwise: Self) -> Self {
        if self == Self::ZERO { otherwise } else { self }
    }

    /// Adds one if the mask is set.
    #[inline(always)]
    fn count(&mut self, mask: Self) {
        *self = self.minus(mask);
    }

    /// The lowest bit alone.
    #[inline(always)]
    fn lowest(self) -> Self {
        // A number and its negative share only their lowest set bit.
        self & Self::ZERO.minus(self)
    }

    /// The highest bit alone.
    #[inline(always)]
    fn highest(self) -> Self {
        // Sets every bit below the highest. Only the highest then differs from the bit above it.
        let mut filled = self;
        for step in [1, 2, 4, 8, 16, 32] {
            if step < Self::WIDTH {
                filled |= filled.down(step.into());
            }
        }
        filled ^ filled.down(Self::ONE)
    }
}

macro_rules! implement_bits {
    ($( $unsigned:ty, $signed:ty; )*) => {$(
        impl Bits for $unsigned {
            const WIDTH: u8 = Self::BITS as u8;
            const ZERO: Self = 0;
            const ONE: Self = 1;

            #[inline(always)]
            fn narrowed(wide: u64) -> Self {
                wide as Self
            }

            #[inline(always)]
            fn widened(self) -> u64 {
                self.into()
            }

            #[inline(always)]
            fn to_word_mask(self) -> u32 {
                self as $signed as u32
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }

            #[inline(always)]
            fn up(self, distance: Self) -> Self {
                self.wrapping_shl(distance as u32)
            }

            #[inline(always)]
            fn down(self, distance: Self) -> Self {
                self.wrapping_shr(distance as u32)
            }

            #[inline(always)]
            fn reversed(self) -> Self {
                self.reverse_bits()
            }

            #[inline(always)]
            fn size(self) -> Self {
                self.count_ones() as Self
            }

            #[inline(always)]
            fn is_below(self, other: Self) -> Self {
                Self::mask((self as $signed) < (other as $signed))
            }
        }
    )*};
}

implement_bits! {
    u16, i16;
    u32, i32;
    u64, i64;
}

/// The binary digits that a count of up to 15 pieces needs.
pub const MAX_DIGITS: usize = 4;

/// A number of pieces for each space, in binary: the rows hold the ones, the twos, the fours and the eights.
pub struct Loads<B>(pub [PerLane<B>; MAX_DIGITS]);

impl<B: Bits> Loads<B> {
    /// The number on a space, which is left with none. It must fit in `DIGITS` digits.
    #[inline(always)]
    pub fn take<const DIGITS: usize>(&mut self, lane: usize, space: B) -> B {
        let mut number = B::ZERO;
        for digit in 0..DIGITS {
            number |= (self.0[digit][lane] & space).any() & B::from(1 << digit);
            self.0[digit][lane] &= !space;
        }
        number
    }

    /// The number on the space with the bit at this place.
    #[inline(always)]
    pub fn at(&self, lane: usize, place: u8) -> u8 {
        let mut number = 0;
        for digit in 0..MAX_DIGITS {
            number |= ((self.0[digit][lane].widened() >> place) as u8 & 1) << digit;
        }
        number
    }

    /// Puts a number on a space that has none.
    #[inline(always)]
    pub fn put<const DIGITS: usize>(&mut self, lane: usize, space: B, number: B) {
        for digit in 0..DIGITS {
            self.0[digit][lane] |= space & (number & B::from(1 << digit)).any();
        }
    }

    /// Gives a lane all its numbers at once, as their digits.
    #[inline(always)]
    pub fn set(&mut self, lane: usize, digits: [B; MAX_DIGITS]) {
        for (row, spaces) in self.0.iter_mut().zip(digits) {
            row[lane] = spaces;
        }
    }

    /// The spaces that hold exactly this number.
    #[inline(always)]
    pub fn holding(&self, lane: usize, number: B) -> B {
        let mut different = B::ZERO;
        for digit in 0..MAX_DIGITS {
            different |= self.0[digit][lane] ^ (number & B::from(1 << digit)).any();
        }
        !different
    }
}
