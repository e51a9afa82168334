//! One pass over a layer.
//!
//! The bounds are kept in the order of sweeping, not of slots: a layer's most advanced positions
//! first. Most moves then lead to bounds that have just been written and are still in the cache.

use std::borrow::Cow;
use std::hint::select_unpredictable;
use std::ops::Range;

use multiversion::multiversion;
use rayon::prelude::*;

use super::Graph;
use super::edges::Edge;
use super::iteration::{Bounds, WIN};
use crate::chance::Throw;
use crate::context::Context;
use crate::error::Result;
use crate::games::{Game, Index, Layer};

/// The slots that one thread updates in one go.
const BLOCK: usize = 256;

struct Block {
    slots: Vec<u32>,
    /// Kept if there is room.
    edges: Option<Box<[Edge]>>,
}

/// What it takes to find a block's edges.
struct Map<'a, G: Game> {
    graph: &'a Graph<'a, G>,
    /// Where each slot's bounds stand. The last stands for a win.
    places: &'a [u32],
}

impl<G: Game> Map<'_, G> {
    fn edges<'b>(&self, block: &'b Block) -> Cow<'b, [Edge]> {
        let found = || {
            let edges = self.graph.edges(&block.slots);
            edges.into_iter().map(|edge| edge.leading_to(self.places[edge.target() as usize])).collect()
        };
        block.edges.as_deref().map_or_else(found, Cow::Borrowed)
    }
}

/// One layer, in waves of equal progress. A wave reads the bounds and only then writes its own, so the
/// number of threads cannot change a result.
pub struct Sweeper<'a, G: Game> {
    map: Map<'a, G>,
    context: &'a Context,
    waves: Vec<Vec<Block>>,
    /// The places of the layer's bounds.
    pub range: Range<usize>,
}

impl<'a, G: Game> Sweeper<'a, G> {
    /// Gives the layer's slots their places.
    pub fn new(graph: &'a Graph<'a, G>, layer: &Layer, places: &'a mut [u32], context: &'a Context) -> Result<Self> {
        let mut waves: Vec<Vec<Block>> = Vec::new();
        for start in layer.clone().step_by(1 << 20) {
            context.check_cancelled()?;
            let slots = start..layer.end.min(start + (1 << 20));
            let measured: Vec<Option<u16>> = slots.clone().into_par_iter().map(|slot| progress(graph, slot)).collect();
            for (slot, wave) in slots.zip(measured).filter_map(|(slot, progress)| Some((slot, usize::from(progress?))))
            {
                waves.resize_with(waves.len().max(wave + 1), Vec::new);
                match waves[wave].last_mut().filter(|block| block.slots.len() < BLOCK) {
                    Some(block) => block.slots.push(slot),
                    None => waves[wave].push(Block { slots: vec![slot], edges: None }),
                }
            }
        }
        waves.retain(|wave| !wave.is_empty());
        waves.reverse();
        let mut end = layer.start;
        for &slot in waves.iter().flatten().flat_map(|block| &block.slots) {
            places[slot as usize] = end;
            end += 1;
        }
        Ok(Self { map: Map { graph, places }, context, waves, range: layer.start as usize..end as usize })
    }

    /// Stores edges in up to `room` bytes, leaving out the moves that the bounds have shown to be mistakes.
    pub fn store_edges(&mut self, bounds: &[Bounds], room: usize) -> Result<()> {
        let size = |block: &Block| block.edges.as_deref().map_or(0, size_of_val);
        let mut blocks: Vec<&mut Block> = self.waves.iter_mut().flatten().collect();
        let mut used: usize = blocks.iter().map(|block| size(block)).sum();
        for blocks in blocks.chunks_mut(512) {
            self.context.check_cancelled()?;
            let has_room = used < room;
            used -= blocks.iter().map(|block| size(block)).sum::<usize>();
            blocks.par_iter_mut().filter(|block| has_room || block.edges.is_some()).for_each(|block| {
                block.edges = Some(without_mistakes(&self.map.edges(block), bounds.as_flattened()));
            });
            used += blocks.iter().map(|block| size(block)).sum::<usize>();
        }
        Ok(())
    }

    /// Gives each place what `merge` makes of its old bounds and those of its moves. Returns the widest
    /// gap, and whether anything changed.
    pub fn sweep(
        &self,
        bounds: &mut [Bounds],
        merge: impl Fn(usize, Bounds, Bounds) -> Bounds + Sync,
    ) -> Result<(i64, bool)> {
        let (mut widest, mut changed) = (0, false);
        let (mut start, mut fresh) = (self.range.start, Vec::new());
        for wave in &self.waves {
            fresh.resize(wave.iter().map(|block| block.slots.len()).sum(), [0; 2]);
            let update = |(number, (block, fresh)): (usize, (&Block, &mut [Bounds]))| {
                let (mut widest, mut changed) = (0, false);
                if !self.context.is_cancelled() {
                    look_ahead(&self.map.edges(block), self.map.graph.game.throws(), bounds.as_flattened(), fresh);
                }
                let first = start + number * BLOCK;
                for (place, (value, &old)) in (first..).zip(fresh.iter_mut().zip(&bounds[first..])) {
                    *value = merge(place, old, *value);
                    changed |= *value != old;
                    widest = widest.max(-i64::from(value[0]) - i64::from(value[1]));
                }
                (widest, changed)
            };
            let blocks = wave.par_iter().zip(fresh.par_chunks_mut(BLOCK)).enumerate();
            let (gap, change) = blocks.map(update).reduce(|| (0, false), |a, b| (a.0.max(b.0), a.1 | b.1));
            self.context.check_cancelled()?;
            bounds[start..][..fresh.len()].copy_from_slice(&fresh);
            (start, widest, changed) = (start + fresh.len(), widest.max(gap), changed | change);
        }
        Ok((widest, changed))
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn progress<G: Game>(graph: &Graph<'_, G>, slot: u32) -> Option<u16> {
    Some(graph.index.advancement(&graph.index.state(slot)?))
}

/// The edges but those that at their best are worse than another at its worst. Bounds only tighten, so they stay so.
fn without_mistakes(edges: &[Edge], bounds: &[i32]) -> Box<[Edge]> {
    let mut kept = Vec::with_capacity(edges.len());
    for ways in edges.split_inclusive(|edge| edge.ends_throw()) {
        let at_best = |edge: &Edge| bounds[edge.movers_bound()].max(-bounds[edge.movers_bound() ^ 1]);
        let sure = if ways.len() > 1 {
            ways.iter().fold(-WIN, |sure, edge| sure.max(bounds[edge.movers_bound()]))
        } else {
            -WIN
        };
        kept.extend(ways.iter().filter(|edge| sure == -WIN || at_best(edge) >= sure));
        Edge::end_throw(&mut kept);
    }
    kept.as_slice().into()
}

/// Each slot's bounds after one throw and the best reply to it, rounded down.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn look_ahead(edges: &[Edge], throws: &[(Throw, f64)], bounds: &[i32], fresh: &mut [Bounds]) {
    // A loop that does nothing but read the table has many reads under way at once.
    let read = |edge: &Edge| [bounds[edge.movers_bound()], bounds[edge.movers_bound() ^ 1]];
    let mut by_throw: Vec<Bounds> = edges.iter().map(read).collect();
    let (mut throw, mut best, mut worst) = (0, -WIN, WIN);
    for (way, edge) in edges.iter().enumerate() {
        best = best.max(by_throw[way][0]);
        worst = worst.min(by_throw[way][1]);
        by_throw[throw] = [best, worst];
        throw += usize::from(edge.ends_throw());
        best = select_unpredictable(edge.ends_throw(), -WIN, best);
        worst = select_unpredictable(edge.ends_throw(), WIN, worst);
    }
    for (fresh, values) in fresh.iter_mut().zip(by_throw.chunks_exact(throws.len())) {
        let mut sums = [0.0; 2];
        for (value, (_, odds)) in values.iter().zip(throws) {
            sums = [sums[0] + odds * f64::from(value[0]), sums[1] + odds * f64::from(value[1])];
        }
        *fresh = [(sums[0].floor() as i32).max(-WIN), (sums[1].floor() as i32).max(-WIN)];
    }
}
