//! The moves out of a position, packed for fast sweeps.

use multiversion::multiversion;

use crate::games::{Game, Index, Phase, Seat, for_each_end};

/// An edge spends two of its bits on other things than its target.
pub const MAX_SLOTS: u32 = 1 << 30;

/// One way to play a throw: where it leads, whether the seat changes, and whether it is the throw's last way.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge(u32);

impl Edge {
    #[inline(always)]
    pub fn target(self) -> u32 {
        self.0 >> 2
    }

    #[inline(always)]
    pub fn leading_to(self, target: u32) -> Self {
        Self(target << 2 | self.0 & 0b11)
    }

    /// Where the mover's bound stands, in a table with two for each target: the thrower's, then the other's.
    #[inline(always)]
    pub fn movers_bound(self) -> usize {
        (self.0 >> 1) as usize
    }

    #[inline(always)]
    pub fn ends_throw(self) -> bool {
        self.0 & 1 == 1
    }

    /// Marks the last edge so far as the end of its throw.
    #[inline(always)]
    pub fn end_throw(edges: &mut [Self]) {
        edges.last_mut().into_iter().for_each(|last| last.0 |= 1);
    }
}

/// The edges of each slot in turn, throw by throw. Every throw has at least one, and a win leads to the slot `won`.
/// `after_slot` hears how many edges there are so far.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn of<G: Game>(
    game: &G,
    index: &G::Index,
    slots: &[u32],
    won: u32,
    mut after_slot: impl FnMut(usize),
) -> Vec<Edge> {
    /// Only a throw with more ways than this is worth clearing of repeats.
    const FEW: usize = 7;
    let mut edges = Vec::with_capacity(slots.len() * game.throws().len() * 3);
    for &slot in slots {
        let Some(state) = index.state(slot) else {
            after_slot(edges.len());
            continue;
        };
        for &(throw, _) in game.throws() {
            let (mut thrown, first) = (state, edges.len());
            game.receive(&mut thrown, throw);
            for_each_end(
                game,
                &thrown,
                #[inline(always)]
                |end| {
                    let slot = if end.phase() == Phase::Won { won } else { index.slot(end) };
                    edges.push(Edge(slot << 2 | u32::from(end.seat() != Seat::First) << 1));
                },
            );
            if edges.len() - first > FEW {
                let mut ways = edges.split_off(first);
                ways.sort_unstable();
                ways.dedup();
                edges.append(&mut ways);
            }
            Edge::end_throw(&mut edges);
        }
        after_slot(edges.len());
    }
    edges
}
