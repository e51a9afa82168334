//! The state of the games in progress.

use super::bits::{Bits, LANES, LaneSet, Loads, MAX_DIGITS, PerLane};
use super::travel::{Marks, Stride};

/// One player's pieces in every lane.
#[repr(C)]
pub struct Sides<B> {
    /// Where a move can start: the stacks, and the city if a piece there may enter.
    pub movers: PerLane<B>,
    /// The number of pieces waiting to enter.
    pub city: PerLane<B>,
    /// The number of pieces not yet scored by the enemy.
    pub alive: PerLane<B>,
}

/// One lane of [`Sides`].
#[derive(Clone, Copy)]
pub struct LaneSide<B> {
    pub movers: B,
    pub city: B,
    pub alive: B,
}

impl<B: Bits> Sides<B> {
    #[inline(always)]
    pub fn get(&self, lane: usize) -> LaneSide<B> {
        LaneSide { movers: self.movers[lane], city: self.city[lane], alive: self.alive[lane] }
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, side: LaneSide<B>) {
        self.movers[lane] = side.movers;
        self.city[lane] = side.city;
        self.alive[lane] = side.alive;
    }
}

/// Every game in progress. The two players change places with each move, and between rounds `own` is the first.
#[repr(C, align(64))]
pub struct Lanes<B> {
    pub own: Sides<B>,
    pub enemy: Sides<B>,
    /// The spaces that hold prisoners, of either side.
    pub laden: PerLane<B>,
    /// The spaces of the turned pieces, of either side.
    pub turned: PerLane<B>,
    pub prisoners: Loads<B>,
    pub escorted: Loads<B>,

    /// The throws so far, of which two that are summed count as one.
    pub casts: PerLane<B>,
    /// A game is going while its casts are below this. A win sets it to zero.
    pub cast_limit: PerLane<B>,
    pub moves: PerLane<B>,
    pub captures: PerLane<B>,

    /// A mask of the games that take the throw in hand.
    pub playing: PerLane<B>,
    /// The parts of its [`Stride`].
    pub distance: PerLane<B>,
    pub within_a_lap: PerLane<B>,
    pub factor_up: PerLane<B>,
    pub factor_down: PerLane<B>,
    /// The starts of its legal moves. It is filled in only for the expert, and for a chain with noise.
    pub legal: PerLane<B>,
    /// The starts that are still in the running for its move. In the end there is one, or none for a pass.
    pub kept: PerLane<B>,
    /// Where that move lands. It is empty if the move leaves the track.
    pub landing: PerLane<B>,
}

impl<B: Bits> Lanes<B> {
    /// Lanes in which no game is going.
    #[inline(always)]
    pub fn new() -> Self {
        let zero = [B::ZERO; LANES];
        Self {
            own: Sides { movers: zero, city: zero, alive: zero },
            enemy: Sides { movers: zero, city: zero, alive: zero },
            laden: zero,
            turned: zero,
            prisoners: Loads([zero; MAX_DIGITS]),
            escorted: Loads([zero; MAX_DIGITS]),
            casts: zero,
            cast_limit: zero,
            moves: zero,
            captures: zero,
            playing: zero,
            distance: zero,
            within_a_lap: zero,
            factor_up: zero,
            factor_down: zero,
            legal: zero,
            kept: zero,
            landing: zero,
        }
    }

    /// The mask for a game that has been neither won nor given up.
    #[inline(always)]
    pub fn is_going(&self, lane: usize) -> B {
        self.casts[lane].is_below(self.cast_limit[lane])
    }

    /// The lanes whose mask is set.
    #[inline(always)]
    pub fn lanes_where(&self, mask: impl Fn(usize) -> B) -> LaneSet {
        let mut is_set: PerLane<u8> = [0; LANES];
        for (lane, is_set) in is_set.iter_mut().enumerate() {
            *is_set = (mask(lane) != B::ZERO).into();
        }
        let mut set = [0; LANES / 8];
        for (bits, bytes) in set.iter_mut().zip(is_set.as_chunks().0) {
            // This product has the lowest bit of each of the eight bytes side by side in its top byte.
            *bits = (u64::from_le_bytes(*bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
        }
        LaneSet(u128::from_le_bytes(set))
    }

    #[inline(always)]
    pub fn marks(&self, lane: usize) -> Marks<B> {
        Marks { laden: self.laden[lane], turned: self.turned[lane] }
    }

    #[inline(always)]
    pub fn stride(&self, lane: usize) -> Stride<B> {
        Stride {
            distance: self.distance[lane],
            within_a_lap: self.within_a_lap[lane],
            factor_up: self.factor_up[lane],
            factor_down: self.factor_down[lane],
        }
    }

    /// Lets every game that is going take a throw.
    #[inline(always)]
    pub fn call_every_game(&mut self) {
        for lane in 0..LANES {
            self.playing[lane] = self.is_going(lane);
            self.casts[lane].count(self.playing[lane]);
        }
    }

    #[inline(always)]
    pub fn change_seats(&mut self) {
        for lane in 0..LANES {
            let own = self.own.get(lane);
            self.own.set(lane, self.enemy.get(lane));
            self.enemy.set(lane, own);
        }
    }
}
