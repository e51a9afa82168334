//! The board as the lanes hold it. Bit s is space s in the first player's numbers, for both sides.

use crate::games::Track;

/// All ones if `condition` holds, else zero.
#[inline(always)]
pub fn mask(condition: bool) -> u32 {
    u32::from(condition).wrapping_neg()
}

/// `preferred`, unless it is empty.
#[inline(always)]
pub fn or_else(preferred: u32, otherwise: u32) -> u32 {
    preferred | otherwise & mask(preferred == 0)
}

/// The lowest bit alone.
#[inline(always)]
pub fn lowest(bits: u32) -> u32 {
    bits & bits.wrapping_neg()
}

/// The highest bit alone.
#[inline(always)]
pub fn highest(bits: u32) -> u32 {
    let filled_down = [1, 2, 4, 8, 16].into_iter().fold(bits, |bits, step| bits | bits >> step);
    filled_down ^ filled_down >> 1
}

/// The board from one seat, under rule 8 or, if `HOMEWARD`, under rule 8.1.
#[derive(Clone, Copy)]
pub struct Frame<const SEAT: usize, const HOMEWARD: bool> {
    pub track: u32,
    /// By seat.
    pub cities: [u32; 2],
}

impl<const SEAT: usize, const HOMEWARD: bool> Frame<SEAT, HOMEWARD> {
    pub fn new(track: Track) -> Self {
        Self { track: track.spaces().0 as u32, cities: [1, 2 << track.0] }
    }

    /// One side's movers, sorted by the way they travel.
    #[inline(always)]
    pub fn traffic(self, seat: usize, stacks: u32, city: u32, laden: u32) -> Traffic {
        let movers = stacks | self.cities[seat] & mask(city != 0);
        let backward = if HOMEWARD { stacks & laden } else { 0 };
        let forward = movers ^ backward;
        if seat == 0 { Traffic { up: forward, down: backward } } else { Traffic { up: backward, down: forward } }
    }
}

/// Movers that travel toward the high bits, and movers that travel toward the low.
#[derive(Clone, Copy)]
pub struct Traffic {
    up: u32,
    down: u32,
}

impl Traffic {
    #[inline(always)]
    pub fn all(self) -> u32 {
        self.up | self.down
    }

    #[inline(always)]
    pub fn only(self, movers: u32) -> Self {
        Self { up: self.up & movers, down: self.down & movers }
    }

    /// Where the movers get to, on the track or not.
    #[inline(always)]
    pub fn moved(self, distance: u32) -> u32 {
        self.up.wrapping_shl(distance) | self.down.wrapping_shr(distance)
    }

    /// The movers that get to one of `targets`.
    #[inline(always)]
    pub fn landing_on(self, targets: u32, distance: u32) -> u32 {
        self.up & targets.wrapping_shr(distance) | self.down & targets.wrapping_shl(distance)
    }
}
