//! The moves of the expert's recent plays. A policy is asked for one move at a time, and this spares it a new
//! search for each. All threads share one memory, which changes no choice.

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use foldhash::quality::FixedState;

use crate::games::{Game, Move, PackedMove, State};

/// Enough that threads seldom take each other's places.
const PLACES: usize = 1 << 12;
const MOVE_MASK: u64 = (1 << PackedMove::BITS) - 1;

/// A 64-bit hash of everything that a choice depends on.
#[derive(Clone, Copy)]
pub struct Situation(u64);

impl Situation {
    #[inline(always)]
    pub fn of<G: Game>(state: &State<G>, depth: u8) -> Self {
        Self(FixedState::default().hash_one((state.own(), state.enemy(), state.turn, depth)))
    }
}

/// The low bits of a situation give its place. The place holds its other bits, and the move in place of the lowest.
pub struct Memory(Box<[AtomicU64]>);

impl Memory {
    pub fn new() -> Self {
        Self((0..PLACES).map(|_| AtomicU64::new(0)).collect())
    }

    #[inline(always)]
    fn place(&self, situation: Situation) -> &AtomicU64 {
        &self.0[situation.0 as usize % PLACES]
    }

    #[inline(always)]
    pub fn recall(&self, situation: Situation) -> Option<Move> {
        let kept = self.place(situation).load(Relaxed);
        (kept & !MOVE_MASK == situation.0 & !MOVE_MASK).then(|| PackedMove((kept & MOVE_MASK) as u16).unpack())
    }

    #[inline(always)]
    pub fn keep(&self, situation: Situation, chosen: Move) {
        self.place(situation).store((situation.0 & !MOVE_MASK) | u64::from(PackedMove::of(chosen).0), Relaxed);
    }
}
