//! Value iteration from below, for both players at once.
//!
//! Each slot holds two payoffs: one that the player to throw can surely get, and one that the other
//! can. Both start at a sure loss and every update rounds down, so they are true bounds at all
//! times. The real value lies between the first and the negative of the second, and the width of that
//! gap is the error bound.

use std::borrow::Cow;
use std::hint::select_unpredictable;

use rayon::prelude::*;

use super::edges::{self, Edge};
use crate::error::Result;
use crate::games::{Game, Index, Layer};
use crate::interrupt;
use crate::progress::Progress;

/// The payoff of a win. A loss is its negative, and a game that never ends is 0.
pub const WIN: i32 = i32::MAX;

/// The slots that one thread updates in one go.
const BLOCK: usize = 512;

/// A layer is done when its widest gap is this small, or adds no more than `GAP_A_LAYER` to the layers below.
const SMALL_GAP: i64 = 96;
const GAP_A_LAYER: i64 = 8;

/// A gap wider than this is not the work of rounding alone.
const WIDE_GAP: i64 = 2048;

/// The sweeps between attempts to find play that never ends.
const PATIENCE: usize = 200;

type Bounds = [i32; 2];

/// The payoff of each slot, and the bound on the error of the win chances. `spare` bytes may hold edges.
pub fn solve<G: Game>(game: &G, index: &G::Index, spare: usize, progress: &Progress) -> Result<(Vec<i32>, f64)> {
    let layers = index.layers();
    let won = layers.last().map_or(0, |layer| layer.end);
    let bar = progress.bar(won.into(), "Solving");
    let mut bounds = vec![[-WIN; 2]; won as usize + 1];
    bounds[won as usize] = [WIN, -WIN];
    let mut widest = 0;
    for layer in layers {
        let sweeper = Sweeper::new(game, index, layer.clone(), won, spare)?;
        let goal = SMALL_GAP.max(widest + GAP_A_LAYER);
        widest = widest.max(sweeper.settle(&mut bounds, goal, |gap| {
            let closed = 1.0 - (gap.max(goal) as f64 / goal as f64).log2() / 26.0;
            bar.set_position(u64::from(layer.start) + (layer.len() as f64 * closed.max(0.0)) as u64);
        })?);
    }
    bounds.pop();
    let payoffs = bounds.into_par_iter().map(|[own, other]| own.midpoint(-other)).collect();
    Ok((payoffs, (widest + 1) as f64 / (4.0 * f64::from(WIN))))
}

struct Block {
    slots: Vec<u32>,
    /// Kept if there is room.
    edges: Option<Vec<Edge>>,
}

/// One layer, in waves of equal progress with the most advanced first. A wave reads the table and only
/// then writes to it, so the number of threads cannot change a result.
struct Sweeper<'a, G: Game> {
    game: &'a G,
    index: &'a G::Index,
    layer: Layer,
    won: u32,
    waves: Vec<Vec<Block>>,
}

impl<'a, G: Game> Sweeper<'a, G> {
    fn new(game: &'a G, index: &'a G::Index, layer: Layer, won: u32, mut spare: usize) -> Result<Self> {
        let progress = |slot| index.state(slot).map(|state| index.progress(&state));
        let mut waves: Vec<Vec<Block>> = Vec::new();
        for start in layer.clone().step_by(1 << 20) {
            interrupt::check()?;
            let slots = start..layer.end.min(start + (1 << 20));
            let measured: Vec<Option<u16>> = slots.clone().into_par_iter().map(progress).collect();
            for (slot, wave) in slots.zip(measured).filter_map(|(slot, progress)| Some((slot, usize::from(progress?))))
            {
                waves.resize_with(waves.len().max(wave + 1), Vec::new);
                match waves[wave].last_mut().filter(|block| block.slots.len() < BLOCK) {
                    Some(block) => block.slots.push(slot),
                    None => waves[wave].push(Block { slots: vec![slot], edges: None }),
                }
            }
        }
        waves.reverse();
        for blocks in waves.iter_mut().flatten().collect::<Vec<_>>().chunks_mut(256) {
            interrupt::check()?;
            if spare == 0 {
                break;
            }
            let keep = |block: &mut &mut Block| {
                let edges = edges::of(game, index, &block.slots, won).as_slice().to_vec();
                size_of_val(block.edges.insert(edges).as_slice())
            };
            spare = spare.saturating_sub(blocks.par_iter_mut().map(keep).sum());
        }
        Ok(Self { game, index, layer, won, waves })
    }

    /// Raises the bounds until their widest gap is at most `goal`, or will close no further. Returns that gap.
    fn settle(&self, bounds: &mut [Bounds], goal: i64, report: impl Fn(i64)) -> Result<i64> {
        let most_sweeps = (200_000_000 / (self.layer.len() + 200)).max(10 * PATIENCE);
        let (mut sweeps, mut next_attempt) = (0, PATIENCE);
        loop {
            let (gap, changed) = self.sweep(bounds, |_, old, new| [0, 1].map(|side| old[side].max(new[side])))?;
            report(gap);
            sweeps += 1;
            if gap <= goal || sweeps > most_sweeps {
                return Ok(gap);
            }
            let mut credited = false;
            if gap > goal + WIDE_GAP && (!changed || sweeps >= next_attempt) {
                let spent;
                (credited, spent) = self.credit_endless_play(bounds, sweeps.max(PATIENCE) * 2)?;
                sweeps += spent;
                next_attempt = sweeps * 2;
            }
            if !changed && !credited {
                return Ok(gap);
            }
        }
    }

    /// Sweeps from below never see that a player can keep a game going for ever. This supposes that
    /// each can hold the other to 0 everywhere, and lowers that hope until every slot's moves bear it
    /// out. What is left is a true bound. Returns whether any bound rose, and the sweeps spent.
    fn credit_endless_play(&self, bounds: &mut [Bounds], most_sweeps: usize) -> Result<(bool, usize)> {
        let range = self.layer.start as usize..self.layer.end as usize;
        let sure = bounds[range.clone()].to_vec();
        self.sweep(bounds, |_, old, _| old.map(|bound| bound.max(0)))?;
        for spent in 1..=most_sweeps {
            let lower = |slot: usize, old: Bounds, new: Bounds| {
                [0, 1].map(|side| new[side].clamp(sure[slot - range.start][side], old[side]))
            };
            if !self.sweep(bounds, lower)?.1 {
                return Ok((bounds[range] != sure, spent));
            }
        }
        bounds[range].copy_from_slice(&sure);
        Ok((false, most_sweeps))
    }

    /// Gives each slot what `merge` makes of its old bounds and those of its moves. Returns the widest
    /// gap, and whether anything changed.
    fn sweep(
        &self,
        bounds: &mut [Bounds],
        merge: impl Fn(usize, Bounds, Bounds) -> Bounds + Sync,
    ) -> Result<(i64, bool)> {
        let (mut widest, mut changed) = (0, false);
        for wave in &self.waves {
            let update = |block: &Block| {
                let (mut widest, mut changed) = (0, false);
                let mut values =
                    if interrupt::requested() { Vec::new() } else { self.look_ahead(block, bounds.as_flattened()) };
                for (&slot, value) in block.slots.iter().zip(&mut values) {
                    let old = bounds[slot as usize];
                    *value = merge(slot as usize, old, *value);
                    changed |= *value != old;
                    widest = widest.max(-i64::from(value[0]) - i64::from(value[1]));
                }
                (values, widest, changed)
            };
            let updates: Vec<_> = wave.par_iter().map(update).collect();
            interrupt::check()?;
            for (block, (values, gap, change)) in wave.iter().zip(updates) {
                block.slots.iter().zip(values).for_each(|(&slot, value)| bounds[slot as usize] = value);
                (widest, changed) = (widest.max(gap), changed | change);
            }
        }
        Ok((widest, changed))
    }

    /// Each slot's bounds after one throw and the best reply to it.
    fn look_ahead(&self, block: &Block, bounds: &[i32]) -> Vec<Bounds> {
        let found = || Cow::Owned(edges::of(self.game, self.index, &block.slots, self.won));
        let edges = block.edges.as_deref().map_or_else(found, Cow::Borrowed);
        let throws = self.game.throws();
        let mut by_throw = vec![[0; 2]; block.slots.len() * throws.len()];
        // No branch depends on the edges, so many reads of the table can be under way at once.
        let (mut throw, mut best, mut worst) = (0, -WIN, WIN);
        for edge in edges.iter() {
            best = best.max(bounds[edge.movers_bound()]);
            worst = worst.min(bounds[edge.movers_bound() ^ 1]);
            by_throw[throw] = [best, worst];
            throw += usize::from(edge.ends_throw());
            best = select_unpredictable(edge.ends_throw(), -WIN, best);
            worst = select_unpredictable(edge.ends_throw(), WIN, worst);
        }
        let average = |values: &[Bounds]| {
            let weigh = |sums: [f64; 2], (value, &(_, odds)): (&Bounds, &(_, f64))| {
                [0, 1].map(|side| sums[side] + odds * f64::from(value[side]))
            };
            values.iter().zip(throws).fold([0.0; 2], weigh).map(round_down)
        };
        by_throw.chunks_exact(throws.len()).map(average).collect()
    }
}

#[inline(always)]
fn round_down(payoff: f64) -> i32 {
    let toward_zero = payoff as i32;
    (toward_zero.saturating_sub(i32::from(f64::from(toward_zero) > payoff))).max(-WIN)
}
