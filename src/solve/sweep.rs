//! One pass over a layer.
//!
//! The bounds are kept in the order of sweeping, not of slots: a layer's most advanced positions
//! first. Most moves then lead to bounds that have just been written and are still in the cache.
//! Where a slot's bounds stand in that order is called its place.

use std::borrow::Cow;
use std::hint::select_unpredictable;
use std::ops::Range;

use multiversion::multiversion;
use rayon::prelude::*;

use super::Graph;
use super::bounds::{Bounds, WIN};
use super::edges::Edge;
use super::index::{Index, Layer};
use crate::chance::Throw;
use crate::context::Context;
use crate::error::Result;
use crate::games::Game;

/// The slots that one thread updates in one go.
const SLOTS_A_BLOCK: usize = 256;
/// The slots that are sorted into waves between two looks for a cancellation.
const SLOTS_A_CHUNK: u32 = 1 << 20;
/// The blocks whose edges are stored between two looks at the room that is left.
const BLOCKS_A_CHUNK: usize = 512;

/// A throw with lower odds can be lost in the rounding of a sweep.
const VERY_RARE: f64 = 1e-10;

/// Whether sweeps might take a game that only a very rare throw can end for one that never ends.
pub fn has_very_rare_throw(throws: &[(Throw, f64)]) -> bool {
    throws.iter().any(|&(_, odds)| odds < VERY_RARE)
}

/// The slots of a layer that are equally advanced. Every block but the last is full.
type Wave = Vec<SlotBlock>;

/// Gives the edges of some slots, mistakes included, with places as their targets.
type FindEdges<'a> = dyn Fn(&[u32]) -> Vec<Edge> + Sync + 'a;

struct SlotBlock {
    slots: Vec<u32>,
    /// Their edges, which lead to places. They are stored only if there is room.
    stored: Option<Box<[Edge]>>,
}

impl SlotBlock {
    fn stored_bytes(&self) -> usize {
        self.stored.as_deref().map_or(0, size_of_val)
    }

    fn edges(&self, find_edges: &FindEdges<'_>) -> Cow<'_, [Edge]> {
        self.stored.as_deref().map_or_else(|| Cow::Owned(find_edges(&self.slots)), Cow::Borrowed)
    }
}

/// What a sweep found, in a block, a wave or a whole layer.
#[derive(Clone, Copy, Default)]
pub struct Swept {
    pub widest_gap: i64,
    /// Whether any bound changed.
    pub changed: bool,
}

impl Swept {
    #[inline(always)]
    fn combined_with(self, other: Self) -> Self {
        Self { widest_gap: self.widest_gap.max(other.widest_gap), changed: self.changed | other.changed }
    }
}

/// Sweeps one layer, a wave at a time. A wave reads the bounds and only then writes its own, so the
/// number of threads cannot change a result.
pub struct Sweeper<'a> {
    find_edges: Box<FindEdges<'a>>,
    pub throws: &'a [(Throw, f64)],
    pub context: &'a Context,
    waves: Vec<Wave>,
    /// The places of the layer's bounds.
    pub range: Range<usize>,
}

impl<'a> Sweeper<'a> {
    /// Gives the layer's slots their places, in `places`. Its last entry stands for a win.
    pub fn new<G: Game>(
        graph: &'a Graph<G>,
        layer: &Layer,
        places: &'a mut [u32],
        context: &'a Context,
    ) -> Result<Self> {
        let waves = sort_into_waves(graph, layer, context)?;
        let mut next_place = layer.start;
        for block in waves.iter().flatten() {
            for &slot in &block.slots {
                places[slot as usize] = next_place;
                next_place += 1;
            }
        }
        let range = layer.start as usize..next_place as usize;
        let find_edges = Box::new(move |slots: &[u32]| {
            let to_slots = graph.edges(slots);
            to_slots.into_iter().map(|edge| edge.leading_to(places[edge.target() as usize])).collect()
        });
        Ok(Self { find_edges, throws: graph.game.throws(), context, waves, range })
    }

    /// The edges of every position, in the order of their places. They do not depend on what there was room to store.
    pub fn all_edges(&self) -> Vec<Edge> {
        self.waves.iter().flatten().flat_map(|block| (self.find_edges)(&block.slots)).collect()
    }

    /// Whether the moves of each position bear out those of its bounds that are above `proven`, however rare a throw.
    /// A sweep averages whole payoffs, beside which a very rare throw is lost in rounding. This averages their changes.
    pub fn bears_out(&self, bounds: &[Bounds], proven: &[Bounds]) -> Result<bool> {
        let mut positions = bounds[self.range.clone()].iter().zip(proven);
        for block in self.waves.iter().flatten() {
            self.context.check_cancelled()?;
            let edges = (self.find_edges)(&block.slots);
            let mut by_throw = edges.split_inclusive(|edge| edge.ends_throw());
            for (supposed, proven) in positions.by_ref().take(block.slots.len()) {
                let mut own_change = 0.0;
                let mut enemy_change = 0.0;
                for ((_, odds), ways) in self.throws.iter().zip(by_throw.by_ref()) {
                    let own = ways.iter().fold(-WIN, |best, &way| best.max(bounds_after(way, bounds).own));
                    let enemy = ways.iter().fold(WIN, |worst, &way| worst.min(bounds_after(way, bounds).enemy));
                    own_change += odds * (f64::from(own) - f64::from(supposed.own));
                    enemy_change += odds * (f64::from(enemy) - f64::from(supposed.enemy));
                }
                let own_holds = supposed.own == proven.own || own_change >= 0.0;
                let enemy_holds = supposed.enemy == proven.enemy || enemy_change >= 0.0;
                if !(own_holds && enemy_holds) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Stores edges in up to `room` bytes, leaving out the moves that the bounds have shown to be mistakes.
    pub fn store_edges(&mut self, bounds: &[Bounds], room: usize) -> Result<()> {
        let stored_bytes = |blocks: &[&mut SlotBlock]| blocks.iter().map(|block| block.stored_bytes()).sum::<usize>();
        let mut blocks: Vec<&mut SlotBlock> = self.waves.iter_mut().flatten().collect();
        let mut used = stored_bytes(&blocks);
        for chunk in blocks.chunks_mut(BLOCKS_A_CHUNK) {
            self.context.check_cancelled()?;
            let has_room = used < room;
            used -= stored_bytes(chunk);
            chunk.par_iter_mut().for_each(|block| {
                // Edges that are already stored can only become fewer, so they need no more room.
                if has_room || block.stored.is_some() {
                    block.stored = Some(without_mistakes(&block.edges(&self.find_edges), bounds));
                }
            });
            used += stored_bytes(chunk);
        }
        Ok(())
    }

    /// Updates every position once. `merge` is given its place, its old bounds and the bounds that follow from its
    /// moves, and returns the bounds to keep.
    pub fn sweep(
        &self,
        bounds: &mut [Bounds],
        merge: impl Fn(usize, Bounds, Bounds) -> Bounds + Sync,
    ) -> Result<Swept> {
        let mut swept = Swept::default();
        let mut wave_start = self.range.start;
        let mut new_bounds = Vec::new();
        for wave in &self.waves {
            let wave_len = wave.iter().map(|block| block.slots.len()).sum();
            new_bounds.resize(wave_len, Bounds::UNKNOWN);

            let blocks = wave.par_iter().zip(new_bounds.par_chunks_mut(SLOTS_A_BLOCK)).enumerate();
            let by_block = blocks.map(|(number, (block, new_bounds))| {
                let first_place = wave_start + number * SLOTS_A_BLOCK;
                self.sweep_block(block, first_place, bounds, new_bounds, &merge)
            });
            swept = swept.combined_with(by_block.reduce(Swept::default, Swept::combined_with));
            self.context.check_cancelled()?;

            bounds[wave_start..wave_start + wave_len].copy_from_slice(&new_bounds);
            wave_start += wave_len;
        }
        Ok(swept)
    }

    /// Fills `new_bounds` for the positions of one block, whose places begin at `first_place`.
    #[inline(always)]
    fn sweep_block(
        &self,
        block: &SlotBlock,
        first_place: usize,
        bounds: &[Bounds],
        new_bounds: &mut [Bounds],
        merge: &impl Fn(usize, Bounds, Bounds) -> Bounds,
    ) -> Swept {
        if !self.context.is_cancelled() {
            look_ahead(&block.edges(&self.find_edges), self.throws, bounds, new_bounds);
        }
        let mut swept = Swept::default();
        let old_bounds = &bounds[first_place..];
        for (offset, (new, &old)) in new_bounds.iter_mut().zip(old_bounds).enumerate() {
            *new = merge(first_place + offset, old, *new);
            // `|` in place of `||` spares a branch.
            swept.changed |= (new.own != old.own) | (new.enemy != old.enemy);
            swept.widest_gap = swept.widest_gap.max(new.gap());
        }
        swept
    }
}

/// The slots of a layer that hold a position, the most advanced first.
fn sort_into_waves<G: Game>(graph: &Graph<'_, G>, layer: &Layer, context: &Context) -> Result<Vec<Wave>> {
    // Until the end, a wave's index is its advancement.
    let mut waves: Vec<Wave> = Vec::new();
    for start in layer.clone().step_by(SLOTS_A_CHUNK as usize) {
        context.check_cancelled()?;
        let slots = start..layer.end.min(start + SLOTS_A_CHUNK);
        let advancements: Vec<Option<u16>> =
            slots.clone().into_par_iter().map(|slot| advancement_of(graph, slot)).collect();
        for (slot, advancement) in slots.zip(advancements) {
            let Some(advancement) = advancement.map(usize::from) else { continue };
            if waves.len() <= advancement {
                waves.resize_with(advancement + 1, Wave::new);
            }
            let wave = &mut waves[advancement];
            match wave.last_mut() {
                Some(block) if block.slots.len() < SLOTS_A_BLOCK => block.slots.push(slot),
                _ => wave.push(SlotBlock { slots: vec![slot], stored: None }),
            }
        }
    }
    waves.retain(|wave| !wave.is_empty());
    waves.reverse();
    Ok(waves)
}

/// How advanced the position in a slot is, if the slot holds one.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn advancement_of<G: Game>(graph: &Graph<'_, G>, slot: u32) -> Option<u16> {
    let state = graph.index.state(slot)?;
    Some(graph.index.advancement(&state))
}

/// The bounds at the end of an edge, seen by the player who moves along it.
#[inline(always)]
fn bounds_after(edge: Edge, bounds: &[Bounds]) -> Bounds {
    let Bounds { own, enemy } = bounds[edge.target() as usize];
    Bounds {
        own: select_unpredictable(edge.changes_seat(), enemy, own),
        enemy: select_unpredictable(edge.changes_seat(), own, enemy),
    }
}

/// The edges without the mistakes. A way to play a throw is a mistake if at its best it is worse than another way at
/// its worst. Bounds only tighten, so a mistake stays one.
fn without_mistakes(edges: &[Edge], bounds: &[Bounds]) -> Box<[Edge]> {
    let at_worst = |edge: Edge| bounds_after(edge, bounds).own;
    let at_best = |edge: Edge| {
        let after = bounds_after(edge, bounds);
        after.own.max(-after.enemy)
    };
    let mut kept = Vec::with_capacity(edges.len());
    for ways in edges.split_inclusive(|edge| edge.ends_throw()) {
        // Reading bounds is slow, so it is skipped where no way can be a mistake: when there is only one, and when
        // none is sure of more than a loss.
        let mut sure_payoff = -WIN;
        if ways.len() > 1 {
            for &way in ways {
                sure_payoff = sure_payoff.max(at_worst(way));
            }
        }
        kept.extend(ways.iter().filter(|&&way| sure_payoff == -WIN || at_best(way) >= sure_payoff));
        Edge::end_throw(&mut kept);
    }
    kept.as_slice().into()
}

/// Fills `new_bounds` with each slot's bounds after one throw and the best way to play it, rounded down.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn look_ahead(edges: &[Edge], throws: &[(Throw, f64)], bounds: &[Bounds], new_bounds: &mut [Bounds]) {
    // The reads are scattered. In a loop that does nothing else, the processor has many of them under way at once.
    let mut found: Vec<Bounds> = edges.iter().map(|&edge| bounds_after(edge, bounds)).collect();

    // The thrower chooses, and so is sure of the best of the ways, while the enemy is sure only of the worst.
    // This turns `found` from one entry a way into one entry a throw, in place and without a branch.
    let mut throws_done = 0;
    let mut own = -WIN;
    let mut enemy = WIN;
    for (way, edge) in edges.iter().enumerate() {
        own = own.max(found[way].own);
        enemy = enemy.min(found[way].enemy);
        found[throws_done] = Bounds { own, enemy };
        throws_done += usize::from(edge.ends_throw());
        own = select_unpredictable(edge.ends_throw(), -WIN, own);
        enemy = select_unpredictable(edge.ends_throw(), WIN, enemy);
    }

    for (new, by_throw) in new_bounds.iter_mut().zip(found.chunks_exact(throws.len())) {
        let mut own_mean = 0.0;
        let mut enemy_mean = 0.0;
        for (after, (_, odds)) in by_throw.iter().zip(throws) {
            own_mean += odds * f64::from(after.own);
            enemy_mean += odds * f64::from(after.enemy);
        }
        *new = Bounds { own: rounded_down(own_mean), enemy: rounded_down(enemy_mean) };
    }
}

/// A payoff as a whole number, and no worse than a loss.
#[inline(always)]
fn rounded_down(payoff: f64) -> i32 {
    (payoff.floor() as i32).max(-WIN)
}
