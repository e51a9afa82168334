//! Counting the positions that play can reach.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::{Graph, edges};
use crate::context::Context;
use crate::error::Result;
use crate::games::{Game, Index};

/// The positions reachable from the start, seen by the side to move. A finished game is not one.
pub fn count_positions<G: Game>(game: &G, context: &Context) -> Result<u64> {
    count_in(&Graph::new(game, &game.index()), context)
}

pub(super) fn count_in<G: Game>(graph: &Graph<'_, G>, context: &Context) -> Result<u64> {
    let &Graph { game, index, won, .. } = graph;
    let task = context.task("Counting positions", won.into());
    let seen: Vec<AtomicU64> = (0..=won / 64).map(|_| AtomicU64::new(0)).collect();
    let is_new = |&slot: &u32| {
        let (word, bit) = (&seen[slot as usize / 64], 1 << (slot % 64));
        word.load(Relaxed) & bit == 0 && word.fetch_or(bit, Relaxed) & bit == 0
    };
    let mut frontier = vec![index.slot(&game.start().into())];
    frontier.retain(is_new);
    let mut count = 0;
    while !frontier.is_empty() {
        count += frontier.len() as u64;
        let onward = |slots: &[u32]| {
            task.advance(slots.len() as u64);
            let edges = if context.is_cancelled() { Vec::new() } else { graph.edges(slots) };
            edges.into_iter().map(edges::Edge::target).filter(|slot| *slot != won && is_new(slot))
        };
        frontier = frontier.par_chunks(256).flat_map_iter(onward).collect();
        context.check_cancelled()?;
        // Neighbouring slots have like moves, which the processor then predicts.
        frontier.par_sort_unstable();
    }
    Ok(count)
}
