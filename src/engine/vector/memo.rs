//! The expert's earlier answers. On a short track most questions have been asked before.
//!
//! An entry holds the whole question, so the memo changes no game.

use super::asking::Question;
use super::bits::{Bits, LANES, LaneSet, Row};
use super::lanes::Lanes;
use crate::games::puluc::{Puluc, Rescue};
use crate::games::{Seat, Space};

/// The entries then take 8 MB.
const MAX_PLACE_BITS: u32 = 19;
/// The bits of an entry that hold the answer: the space where the move starts.
const ANSWER: u128 = 0xF;
/// The bits of a set of spaces in a question.
const WIDTH: u8 = 16;

pub struct Memo {
    /// Zero is no question, since a throw is at least 1.
    entries: Vec<u128>,
    place_bits: u32,
    /// By lane, the latest question and its place among the entries.
    questions: Row<u128>,
    places: Row<u32>,
}

impl Memo {
    /// A memo for so many games, if an entry has room for their questions.
    pub fn new<B: Bits>(game: &Puluc, games: u64) -> Option<Self> {
        let place_bits = games.saturating_mul(32).max(2).ilog2().min(MAX_PLACE_BITS);
        (B::WIDTH == WIDTH && game.options.rescue != Rescue::Escort).then(|| Self {
            entries: vec![0; 1 << place_bits],
            place_bits,
            questions: [0; LANES],
            places: [0; LANES],
        })
    }

    /// Keeps the move in each open lane whose question it knows.
    #[inline(always)]
    pub fn recall<B: Bits>(&mut self, lanes: &mut Lanes<B>, question: &Question<'_, B>, open: LaneSet) {
        for lane in open {
            self.questions[lane] = packed(lanes, question, lane);
            self.places[lane] = self.place_of(self.questions[lane]);
        }
        // This loop is short and has no branch, so that the processor waits for many entries at once.
        for lane in open {
            let entry = self.entries[self.places[lane] as usize];
            let is_known = B::mask(entry & !ANSWER == self.questions[lane]);
            lanes.kept[lane] = question.frame.bit(Space((entry & ANSWER) as u8)) & is_known;
        }
    }

    /// Takes the answer to a lane's latest question.
    #[inline(always)]
    pub fn keep(&mut self, lane: usize, start: Space) {
        self.entries[self.places[lane] as usize] = self.questions[lane] | u128::from(start.0);
    }

    #[inline(always)]
    fn place_of(&self, question: u128) -> u32 {
        // Any large odd numbers would do.
        let low = (question as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let high = ((question >> 64) as u64).wrapping_mul(0xD6E8_FEB8_6659_FD93);
        ((low ^ high ^ (high >> 32)).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - self.place_bits)) as u32
    }
}

/// All that the answer depends on, alike for both seats. The pieces alive and the legal moves follow from it.
#[inline(always)]
fn packed<B: Bits>(lanes: &Lanes<B>, question: &Question<'_, B>, lane: usize) -> u128 {
    let in_own_numbers = |[a, b, c, d]: [B; 4]| {
        let side_by_side = |[a, b, c, d]: [B; 4]| {
            a.widened() | (b.widened() << WIDTH) | (c.widened() << (2 * WIDTH)) | (d.widened() << (3 * WIDTH))
        };
        match question.frame.seat {
            Seat::First => side_by_side([a, b, c, d]),
            // Reversing the whole number mirrors each set, and puts the sets back in their order.
            Seat::Second => side_by_side([d, c, b, a]).reverse_bits() >> (WIDTH - 2 - question.frame.length),
        }
    };
    let [ones, twos, fours, eights] = &lanes.prisoners.0;
    let prisoners = in_own_numbers([ones[lane], twos[lane], fours[lane], eights[lane]]);
    let movers = in_own_numbers([B::ZERO, B::ZERO, lanes.own.movers[lane], lanes.enemy.movers[lane]]);
    let turn = question.turns[lane];
    let counts = u32::from_le_bytes([
        (u8::from(turn.is_second_throw) << 4) | (u8::from(turn.earns_another) << 5),
        lanes.own.city[lane].widened() as u8,
        lanes.enemy.city[lane].widened() as u8,
        lanes.distance[lane].widened() as u8,
    ]);
    (u128::from(prisoners) << 64) | u128::from(movers | u64::from(counts))
}
