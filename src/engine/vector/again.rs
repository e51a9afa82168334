//! `again`: turns that earn extra throws, as `Puluc::end_throw` has them.
//!
//! The lanes all throw for the same seat. A game that has earned another throw sits out the other seat's, and goes on
//! when its own comes round.

use super::bits::{Bits, LANES, PerLane};
use super::lanes::Lanes;
use crate::games::Seat;
use crate::games::puluc::Again;
use crate::games::puluc::rules::Turn;

/// Where each game stands within its turn. All but `turns` are masks.
#[repr(C, align(64))]
pub struct Turns<B> {
    is_second_seats: PerLane<B>,
    /// Whether no throw of the turn has been made.
    pub is_new: PerLane<B>,
    is_second_throw: PerLane<B>,
    earns_another: PerLane<B>,
    /// Those that have begun.
    pub turns: PerLane<u32>,
}

impl<B: Bits> Turns<B> {
    #[inline(always)]
    pub fn new() -> Self {
        let zero = [B::ZERO; LANES];
        Self { is_second_seats: zero, is_new: zero, is_second_throw: zero, earns_another: zero, turns: [0; LANES] }
    }

    #[inline(always)]
    pub fn start_game(&mut self, lane: usize) {
        self.is_second_seats[lane] = B::ZERO;
        self.is_new[lane] = !B::ZERO;
        self.is_second_throw[lane] = B::ZERO;
        self.turns[lane] = 0;
    }

    /// Lets the games in which it is this seat's turn take a throw.
    #[inline(always)]
    pub fn call_games_of(&self, seat: Seat, lanes: &mut Lanes<B>) {
        let is_first_seat = B::mask(seat == Seat::First);
        for lane in 0..LANES {
            lanes.playing[lane] = lanes.is_going(lane) & (self.is_second_seats[lane] ^ is_first_seat);
            lanes.casts[lane].count(lanes.playing[lane]);
        }
    }

    /// Notes where the throw in hand earns another.
    #[inline(always)]
    pub fn earn(&mut self, earns: impl Fn(usize) -> B) {
        for lane in 0..LANES {
            self.earns_another[lane] = earns(lane);
        }
    }

    /// A lane's turn, while its move is still to be chosen.
    #[inline(always)]
    pub fn at_choice(&self, lane: usize, again: Again) -> Turn {
        Turn {
            is_second_throw: self.is_second_throw[lane] != B::ZERO,
            earns_another: again == Again::Highest && self.earns_another[lane] != B::ZERO,
        }
    }

    /// Goes on to the next throw or the next turn, and gives up a game whose last allowed turn has ended.
    #[inline(always)]
    pub fn end_throw(&mut self, lanes: &mut Lanes<B>, has_two_throws: bool, max_turns: u32) {
        let has_two_throws = B::mask(has_two_throws);
        for lane in 0..LANES {
            let playing = lanes.playing[lane];
            let is_used_up = playing & !self.earns_another[lane];
            let ends_turn = is_used_up & (self.is_second_throw[lane] | !has_two_throws);
            self.turns[lane].count(u32::mask(playing & self.is_new[lane] != B::ZERO));
            self.is_second_throw[lane] ^= is_used_up & has_two_throws;
            self.is_second_seats[lane] ^= ends_turn;
            self.is_new[lane] = (self.is_new[lane] & !playing) | ends_turn;
            lanes.cast_limit[lane] &= !(ends_turn & B::mask(self.turns[lane] == max_turns));
        }
    }
}
