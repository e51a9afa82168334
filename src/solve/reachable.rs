//! Counting the positions that play can reach.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::Graph;
use super::edges::Edge;
use super::index::Index;
use crate::context::Context;
use crate::error::Result;
use crate::games::Game;

/// The slots whose moves one thread follows in one go.
const SLOTS_A_CHUNK: usize = 256;

/// The positions reachable from the start, seen by the side to move. A finished game is not one.
pub fn count_positions<G: Game>(game: &G, context: &Context) -> Result<u64> {
    context.on_threads(|| count_in(&Graph::new(game, &game.index()), context))
}

/// Counts by a breadth-first search.
pub(super) fn count_in<G: Game>(graph: &Graph<'_, G>, context: &Context) -> Result<u64> {
    let &Graph { game, index, won, .. } = graph;
    let task = context.task("Counting positions", won.into());
    let seen = SlotSet::up_to(won);
    let start = index.slot(&game.start().into());
    seen.insert(start);
    let mut frontier = vec![start];
    let mut count = 0;
    while !frontier.is_empty() {
        count += frontier.len() as u64;
        let unseen_targets = |slots: &[u32]| {
            task.advance(slots.len() as u64);
            let edges = if context.is_cancelled() { Vec::new() } else { graph.edges(slots) };
            edges.into_iter().map(Edge::target).filter(|&slot| slot != won && seen.insert(slot))
        };
        frontier = frontier.par_chunks(SLOTS_A_CHUNK).flat_map_iter(unseen_targets).collect();
        context.check_cancelled()?;
        // Neighbouring slots have similar moves, so in this order the processor predicts more of its branches.
        frontier.par_sort_unstable();
    }
    Ok(count)
}

/// A set of slots, one bit each, to which several threads can add at once.
struct SlotSet(Vec<AtomicU64>);

impl SlotSet {
    /// An empty set with room for every slot up to `last`.
    fn up_to(last: u32) -> Self {
        Self((0..=last / u64::BITS).map(|_| AtomicU64::new(0)).collect())
    }

    /// Adds a slot, and tells whether it is new.
    #[inline(always)]
    fn insert(&self, slot: u32) -> bool {
        let word = &self.0[(slot / u64::BITS) as usize];
        let bit = 1 << (slot % u64::BITS);
        // Most slots are not new, and reading is much cheaper than an atomic write.
        (word.load(Relaxed) & bit) == 0 && (word.fetch_or(bit, Relaxed) & bit) == 0
    }
}
