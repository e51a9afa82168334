//! The moves out of a position, packed for fast sweeps.

use multiversion::multiversion;

use super::index::Index;
use crate::games::{Game, Phase, Seat, State, for_each_end};

/// The bit of an edge that is set if it is the last way to play its throw.
const ENDS_THROW: u32 = 0b01;
/// The bit that is set if the enemy throws next.
const CHANGES_SEAT: u32 = 0b10;
/// The target takes the bits above those two.
const FLAG_BITS: u32 = 2;

/// The number of targets that an edge can tell apart.
pub const MAX_SLOTS: u32 = 1 << (u32::BITS - FLAG_BITS);

/// About how many ways there are to play a throw, for judging how much memory edges will take.
pub const USUAL_EDGES_A_THROW: usize = 3;

/// Only a throw with more ways than this is worth clearing of repeats.
const MAX_WAYS_WITH_REPEATS: usize = 7;

/// One way to play a throw: where it leads, whether the seat changes, and whether it is the throw's last way.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge(u32);

impl Edge {
    /// The edge to `end` from a state in which the first seat throws. A win leads to the slot `won`.
    #[inline(always)]
    fn to<G: Game>(end: &State<G>, index: &G::Index, won: u32) -> Self {
        let target = if end.phase() == Phase::Won { won } else { index.slot(end) };
        let changes_seat = end.seat() != Seat::First;
        Self((target << FLAG_BITS) | (u32::from(changes_seat) * CHANGES_SEAT))
    }

    #[inline(always)]
    pub fn target(self) -> u32 {
        self.0 >> FLAG_BITS
    }

    /// The same edge with another target.
    #[inline(always)]
    pub fn leading_to(self, target: u32) -> Self {
        let flags = self.0 & (CHANGES_SEAT | ENDS_THROW);
        Self((target << FLAG_BITS) | flags)
    }

    #[inline(always)]
    pub fn changes_seat(self) -> bool {
        self.0 & CHANGES_SEAT != 0
    }

    #[inline(always)]
    pub fn ends_throw(self) -> bool {
        self.0 & ENDS_THROW != 0
    }

    /// Marks the last edge so far as the end of its throw.
    #[inline(always)]
    pub fn end_throw(edges: &mut [Self]) {
        if let Some(last) = edges.last_mut() {
            last.0 |= ENDS_THROW;
        }
    }
}

/// The edges of each slot in turn, throw by throw. Every throw has at least one, and a win leads to the won slot.
/// Before each slot, `before_slot` is called with the number of edges so far.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn of<G: Game>(game: &G, index: &G::Index, slots: &[u32], before_slot: &mut dyn FnMut(usize)) -> Vec<Edge> {
    let won = index.won_slot();
    let mut edges = Vec::with_capacity(slots.len() * game.throws().len() * USUAL_EDGES_A_THROW);
    for &slot in slots {
        before_slot(edges.len());
        let Some(state) = index.state(slot) else { continue };
        for &(throw, _) in game.throws() {
            let first_way = edges.len();
            let mut thrown = state;
            game.receive_in_line(&mut thrown, throw);
            for_each_end(
                game,
                &thrown,
                #[inline(always)]
                |end| edges.push(Edge::to(end, index, won)),
            );
            if edges.len() - first_way > MAX_WAYS_WITH_REPEATS {
                let mut ways = edges.split_off(first_way);
                ways.sort_unstable();
                ways.dedup();
                edges.append(&mut ways);
            }
            Edge::end_throw(&mut edges);
        }
    }
    edges
}
