//! The experts' earlier answers. On a short track most questions have been asked before.
//!
//! Each thread keeps one memo for all experts and all batches. A question is known by a place and 58 further bits of
//! hash, so one in 10^17 new questions is mistaken for an old one. Short of that, the memo changes no game.

use std::cell::Cell;

use super::bits::{Bits, LANES, PerLane};
use super::frame::Frame;
use super::lanes::Lanes;
use crate::games::puluc::rules::Turn;
use crate::games::{Seat, Space};
use crate::policy::expert::Serial;

/// The entries take 8 MB.
const PLACES: usize = 1 << 20;
/// The bits of an entry that hold the answer: the space where the move starts.
const ANSWER: u64 = 0b11_1111;

thread_local! {
    /// The entries, between two batches.
    static KEPT: Cell<Option<Box<[u64; PLACES]>>> = const { Cell::new(None) };
}

pub struct Memo {
    entries: Box<[u64; PLACES]>,
    /// By lane, the hash of the latest question and its place among the entries.
    hashes: PerLane<u64>,
    places: PerLane<u32>,
}

impl Memo {
    /// Takes this thread's memo. [`Memo::put_back`] keeps it for the next batch.
    pub fn take() -> Self {
        let empty = || vec![0; PLACES].try_into().expect("the vector has that length");
        Self { entries: KEPT.take().unwrap_or_else(empty), hashes: [0; LANES], places: [0; LANES] }
    }

    pub fn put_back(self) {
        KEPT.set(Some(self.entries));
    }

    /// Notes the question of a lane: all that its answer depends on. The pieces alive and the legal moves follow from it.
    #[inline(always)]
    pub fn pose<B: Bits>(&mut self, expert: Serial, lanes: &Lanes<B>, frame: Frame<B>, turn: Turn, lane: usize) {
        let counts = u64::from_le_bytes([
            turn.is_second_throw.into(),
            turn.earns_another.into(),
            lanes.own.city[lane].widened() as u8,
            lanes.enemy.city[lane].widened() as u8,
            lanes.distance[lane].widened() as u8,
            0,
            0,
            0,
        ]);
        let [ones, twos, fours, eights] = &lanes.prisoners.0;
        let mut hash = Hash::new(expert, counts);
        hash.add([lanes.own.movers[lane], lanes.enemy.movers[lane], lanes.turned[lane], B::ZERO], frame);
        hash.add([ones[lane], twos[lane], fours[lane], eights[lane]], frame);
        let [ones, twos, fours, eights] = &lanes.escorted.0;
        if ones[lane] | twos[lane] | fours[lane] | eights[lane] != B::ZERO {
            hash.add([ones[lane], twos[lane], fours[lane], eights[lane]], frame);
        }
        self.hashes[lane] = hash.check & !ANSWER;
        self.places[lane] = hash.place as u32;
    }

    /// The bit of the answer to a lane's question, or zero if that is not known.
    #[inline(always)]
    pub fn recall<B: Bits>(&self, frame: Frame<B>, lane: usize) -> B {
        let entry = self.entries[self.places[lane] as usize % PLACES];
        let is_known = entry & !ANSWER == self.hashes[lane];
        frame.bit(Space((entry & ANSWER) as u8 * u8::from(is_known))) & B::mask(is_known)
    }

    /// Takes the answer to a lane's question.
    #[inline(always)]
    pub fn keep(&mut self, lane: usize, start: Space) {
        self.entries[self.places[lane] as usize % PLACES] = self.hashes[lane] | u64::from(start.0);
    }
}

/// Two independent hashes of one question.
struct Hash {
    check: u64,
    place: u64,
}

impl Hash {
    #[inline(always)]
    fn new(expert: Serial, counts: u64) -> Self {
        let mut hash = Self { check: expert.0, place: expert.0 };
        hash.stir(0);
        hash.stir(counts);
        hash
    }

    /// Adds four sets of spaces, in the numbers of the seat that is asked, so that one answer serves both seats.
    #[inline(always)]
    fn add<B: Bits>(&mut self, sets: [B; 4], frame: Frame<B>) {
        let beside = |word: u64, set: &B| word.unbounded_shl(B::WIDTH.into()) | set.widened();
        for sets in sets.chunks(usize::from(64 / B::WIDTH)) {
            self.stir(match frame.seat {
                Seat::First => sets.iter().fold(0, beside),
                // Reversing the whole word mirrors each set, and puts the sets back in their order.
                Seat::Second => sets.iter().rev().fold(0, beside).reverse_bits() >> (B::WIDTH - 2 - frame.length),
            });
        }
    }

    #[inline(always)]
    fn stir(&mut self, word: u64) {
        // Every bit of a word reaches both halves of its product with a large odd number.
        let folded = |state: u64, factor: u64| {
            let product = u128::from(state ^ word) * u128::from(factor);
            product as u64 ^ (product >> 64) as u64
        };
        self.check = folded(self.check, 0x9E37_79B9_7F4A_7C15);
        self.place = folded(self.place, 0xD6E8_FEB8_6659_FD93);
    }
}
