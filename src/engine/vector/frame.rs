//! The board as the lanes hold it.
//!
//! A set of spaces is a `u32` in which bit s is space s in the first player's numbers, for both sides. A condition is
//! a mask of all ones or all zeros, so that `&` can do the work of a branch.

use crate::games::Track;

/// All ones if `condition` holds, else zero.
#[inline(always)]
pub fn mask(condition: bool) -> u32 {
    u32::from(condition).wrapping_neg()
}

/// `preferred`, unless it is empty.
#[inline(always)]
pub fn or_else(preferred: u32, otherwise: u32) -> u32 {
    preferred | (otherwise & mask(preferred == 0))
}

/// The lowest bit alone.
#[inline(always)]
pub fn lowest(bits: u32) -> u32 {
    // A number and its negative share only their lowest set bit.
    bits & bits.wrapping_neg()
}

/// The highest bit alone.
#[inline(always)]
pub fn highest(bits: u32) -> u32 {
    // Sets every bit below the highest. Only the highest then differs from the bit above it.
    let mut filled = bits;
    for step in [1, 2, 4, 8, 16] {
        filled |= filled >> step;
    }
    filled ^ (filled >> 1)
}

/// The board from one seat, under rule 8 or, if `HOMEWARD`, under rule 8.1.
#[derive(Clone, Copy)]
pub struct Frame<const SEAT: usize, const HOMEWARD: bool> {
    /// The spaces between the cities.
    pub track: u32,
    /// The bit of each city, by seat.
    pub cities: [u32; 2],
}

impl<const SEAT: usize, const HOMEWARD: bool> Frame<SEAT, HOMEWARD> {
    pub fn new(track: Track) -> Self {
        let first_city = 1;
        let second_city = 2 << track.0;
        Self { track: track.spaces().0 as u32, cities: [first_city, second_city] }
    }

    /// The spaces from which a side can move: its stacks, and its city if any piece waits there.
    #[inline(always)]
    pub fn movers(self, seat: usize, stacks: u32, in_city: u32, laden: u32) -> Movers {
        let movers = stacks | (self.cities[seat] & mask(in_city != 0));
        let backward = if HOMEWARD { stacks & laden } else { 0 };
        let forward = movers ^ backward;
        if seat == 0 { Movers { up: forward, down: backward } } else { Movers { up: backward, down: forward } }
    }
}

/// The spaces from which a side can move, sorted by the way that the piece or stack there travels.
#[derive(Clone, Copy)]
pub struct Movers {
    /// Toward the high bits.
    up: u32,
    /// Toward the low bits.
    down: u32,
}

impl Movers {
    #[inline(always)]
    pub fn all(self) -> u32 {
        self.up | self.down
    }

    /// The movers that stand on one of `spaces`.
    #[inline(always)]
    pub fn only(self, spaces: u32) -> Self {
        Self { up: self.up & spaces, down: self.down & spaces }
    }

    /// Where the movers get to, on the track or not.
    #[inline(always)]
    pub fn moved(self, distance: u32) -> u32 {
        self.up.wrapping_shl(distance) | self.down.wrapping_shr(distance)
    }

    /// The movers that get to one of `targets`.
    #[inline(always)]
    pub fn landing_on(self, targets: u32, distance: u32) -> u32 {
        (self.up & targets.wrapping_shr(distance)) | (self.down & targets.wrapping_shl(distance))
    }
}
