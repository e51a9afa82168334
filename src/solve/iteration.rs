//! Value iteration from below, for both players at once.
//!
//! Each position has two payoffs: one that the player to throw can surely get, and one that the other
//! can. Both start at a sure loss and every update rounds down, so they are true bounds at all
//! times. The real value lies between the first and the negative of the second, and the width of that
//! gap is the error bound.

use super::Graph;
use super::sweep::Sweeper;
use crate::context::Context;
use crate::error::Result;
use crate::games::{Game, Index};

/// The payoff of a win. A loss is its negative, and a game that never ends is 0.
pub const WIN: i32 = i32::MAX;

/// A layer is done when its widest gap exceeds that of the layers below by no more than `GAP_A_LAYER` and
/// its share of `GAP_TO_SHARE`. Large layers get the most, since their sweeps cost the most.
const GAP_A_LAYER: i64 = 4;
const GAP_TO_SHARE: i64 = 700;

/// A gap wider than this is not the work of rounding alone.
const WIDE_GAP: i64 = 2048;

/// The gaps at which it pays to drop the moves that have proved to be mistakes.
const PRUNING_GAPS: [i64; 2] = [1 << 28, 1 << 24];

/// The sweeps between attempts to find play that never ends.
const PATIENCE: usize = 200;

/// What the player to throw can surely get, and what the other can.
pub type Bounds = [i32; 2];

/// The payoff of each slot, and the bound on the error of the win chances. `room` bytes may hold edges.
pub fn solve<G: Game>(graph: &Graph<'_, G>, room: usize, context: &Context) -> Result<(Vec<i32>, f64)> {
    let (layers, won) = (graph.index.layers(), graph.won);
    let task = context.task("Solving", won.into());
    let (mut bounds, mut places) = (vec![[-WIN; 2]; won as usize + 1], vec![won; won as usize + 1]);
    bounds[won as usize] = [WIN, -WIN];
    let mut widest = 0;
    for layer in layers {
        let goal = widest + GAP_A_LAYER + GAP_TO_SHARE * layer.len() as i64 / i64::from(won);
        let report = |gap: i64| {
            let closed = 1.0 - (gap.max(goal) as f64 / goal as f64).log2() / 26.0;
            task.set_done(u64::from(layer.start) + (layer.len() as f64 * closed.max(0.0)) as u64);
        };
        widest =
            widest.max(settle(Sweeper::new(graph, layer, &mut places, context)?, &mut bounds, room, goal, report)?);
    }
    places.pop();
    let payoffs = places.into_iter().map(|place| bounds[place as usize]).map(|[own, other]| own.midpoint(-other));
    Ok((payoffs.collect(), (widest + 1) as f64 / (4.0 * f64::from(WIN))))
}

/// Raises a layer's bounds until their widest gap is at most `goal`, or will close no further. Returns that gap.
fn settle<G: Game>(
    mut sweeper: Sweeper<'_, G>,
    bounds: &mut [Bounds],
    room: usize,
    goal: i64,
    report: impl Fn(i64),
) -> Result<i64> {
    let most_sweeps = (200_000_000 / (sweeper.range.len() + 200)).max(10 * PATIENCE);
    let (mut sweeps, mut next_attempt, mut prunings) = (0, PATIENCE, PRUNING_GAPS.iter().peekable());
    sweeper.store_edges(bounds, room)?;
    loop {
        let (gap, changed) = sweeper.sweep(bounds, |_, old, new| [old[0].max(new[0]), old[1].max(new[1])])?;
        report(gap);
        sweeps += 1;
        if gap <= goal || sweeps > most_sweeps {
            return Ok(gap);
        }
        if prunings.next_if(|&&due| gap < due).is_some() {
            sweeper.store_edges(bounds, room)?;
        }
        let mut credited = false;
        if gap > goal + WIDE_GAP && (!changed || sweeps >= next_attempt) {
            let spent;
            (credited, spent) = credit_endless_play(&sweeper, bounds, sweeps.max(PATIENCE) * 2)?;
            sweeps += spent;
            next_attempt = sweeps * 2;
        }
        if !changed && !credited {
            return Ok(gap);
        }
    }
}

/// Sweeps from below never see that a player can keep a game going for ever. This supposes that
/// each can hold the other to 0 everywhere, and lowers that hope until every position's moves bear it
/// out. What is left is a true bound. Returns whether any bound rose, and the sweeps spent.
fn credit_endless_play<G: Game>(
    sweeper: &Sweeper<'_, G>,
    bounds: &mut [Bounds],
    most_sweeps: usize,
) -> Result<(bool, usize)> {
    let range = sweeper.range.clone();
    let sure = bounds[range.clone()].to_vec();
    bounds[range.clone()].as_flattened_mut().iter_mut().for_each(|bound| *bound = 0.max(*bound));
    for spent in 1..=most_sweeps {
        let lower = |place: usize, old: Bounds, new: Bounds| {
            [0, 1].map(|side| new[side].clamp(sure[place - range.start][side], old[side]))
        };
        if !sweeper.sweep(bounds, lower)?.1 {
            return Ok((bounds[range] != sure, spent));
        }
    }
    bounds[range].copy_from_slice(&sure);
    Ok((false, most_sweeps))
}
