//! Value iteration from below, for both players at once.
//!
//! Each position has two payoffs: one that the player to throw can surely get, and one that the other
//! can. Both start at a sure loss and every update rounds down, so they are true bounds at all
//! times. The real value lies between the first and the negative of the second, and the width of that
//! gap is the error bound.
//!
//! Where games last so long that sweeps will not close the gap, `direct/` raises the same bounds in another way.

use super::bounds::{Bounds, WIN};
use super::index::Index;
use super::pace::SweepPace;
use super::sweep::{Sweeper, Swept};
use super::{Graph, direct, has_very_rare_throw};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::games::Game;

/// A wider error bound gets a warning.
pub const USUAL_ERROR_BOUND: f64 = 1e-6;
/// A variant whose error bound would be wider is refused.
const MAX_ERROR_BOUND: f64 = 1e-3;

/// A layer is done when its widest gap exceeds that of the layers below by no more than `GAP_A_LAYER` and
/// its share of `GAP_TO_SHARE`. Large layers get the most, since their sweeps cost the most.
const GAP_A_LAYER: i64 = 4;
const GAP_TO_SHARE: i64 = 700;

/// Rounding alone keeps a gap this far above its goal only if play can stay in the layer for thousands of throws.
const WIDE_GAP: i64 = 2048;

/// The gaps at which it pays to drop the moves that have proved to be mistakes.
const PRUNING_GAPS: [i64; 2] = [1 << 28, 1 << 24];

/// The sweeps before the first search for play that never ends, unless the bounds stop changing sooner.
const SWEEPS_BEFORE_ENDLESS_SEARCH: usize = 200;

/// A layer is given up after about this many updates of a position, but never before `MIN_SWEEP_LIMIT` sweeps.
const MAX_UPDATES_A_LAYER: usize = 200_000_000;
const MIN_SWEEP_LIMIT: usize = 2000;
/// The fixed cost of a sweep, counted as updates.
const SWEEP_OVERHEAD: usize = 200;

/// Win chances from 0 to 1 span payoffs of 2 * WIN, and a midpoint is off by at most half of its gap.
const GAP_OF_CERTAINTY: f64 = 4.0 * WIN as f64;
/// The gaps that give the usual error bound, and the widest that is allowed.
const USUAL_GAP: i64 = (USUAL_ERROR_BOUND * GAP_OF_CERTAINTY) as i64 - 1;
const MAX_GAP: i64 = (MAX_ERROR_BOUND * GAP_OF_CERTAINTY) as i64 - 1;

/// A layer that needs more sweeps than this to reach `USUAL_GAP` is solved directly. That takes games of some hundreds of
/// turns.
///
/// The two methods give slightly different tables, and stored runs of `optimal` are replayed from the table. So a
/// change to when a layer is solved directly can change their games.
const MAX_USEFUL_SWEEPS: usize = 1000;
/// The pace is first sampled after this share of a layer's sweeps, but not before `MIN_SWEEPS_A_SAMPLE`.
const SAMPLES_A_LIMIT: usize = 8192;
const MIN_SWEEPS_A_SAMPLE: usize = 32;

/// About how often a layer's gap must halve to reach its goal. It serves only to show progress.
const HALVINGS_A_LAYER: f64 = 26.0;

/// The payoff of each slot, and the bound on the error of the win chances. `room` bytes may hold edges.
pub fn solve<G: Game>(graph: &Graph<'_, G>, room: usize, context: &Context) -> Result<(Vec<i32>, f64)> {
    let won = graph.won;
    let task = context.task("Solving", won.into());
    // A slot's bounds are `bounds[places[slot]]`. Both tables end with an entry for a game that is won.
    let mut bounds = vec![Bounds::UNKNOWN; won as usize + 1];
    let mut places = vec![won; won as usize + 1];
    bounds[won as usize] = Bounds::WON;

    let mut widest_gap = 0;
    for layer in graph.index.layers() {
        let share_of_gap = GAP_TO_SHARE * layer.len() as i64 / i64::from(won);
        let goal = widest_gap + GAP_A_LAYER + share_of_gap;
        let report = |gap: i64| {
            let halvings_left = (gap.max(goal) as f64 / goal as f64).log2();
            let share_done = (1.0 - halvings_left / HALVINGS_A_LAYER).max(0.0);
            task.set_done(u64::from(layer.start) + (layer.len() as f64 * share_done) as u64);
        };
        let sweeper = Sweeper::new(graph, layer, &mut places, context)?;
        let gap = solve_layer(sweeper, &mut bounds, goal, room, &report)?;
        if gap > MAX_GAP {
            return Err(too_slow(graph.game));
        }
        widest_gap = widest_gap.max(gap);
    }

    // The entry for a won game is no slot, and gets no payoff.
    places.pop();
    let payoffs = places.into_iter().map(|place| bounds[place as usize].payoff()).collect();
    // The 1 allows for rounding the midpoint.
    let error_bound = (widest_gap + 1) as f64 / GAP_OF_CERTAINTY;
    Ok((payoffs, error_bound))
}

fn too_slow<G: Game>(game: &G) -> Error {
    Error::too_large(
        format!(
            "play can last so long in {} that its win chances cannot be found to within {MAX_ERROR_BOUND}",
            game.variant()
        ),
        "try fewer `pieces`, or throws with which the sides meet more often: a longer `track`, fewer `sticks` or a \
         `face_up` nearer to 0.5",
    )
}

/// Raises a layer's bounds until their widest gap is at most `goal`, or will close no further. Returns that gap.
///
/// The direct method is tried once: as soon as the pace shows that sweeps are too slow, or else when they have stopped
/// far from the goal.
fn solve_layer(
    mut sweeper: Sweeper<'_>,
    bounds: &mut [Bounds],
    goal: i64,
    room: usize,
    report: &dyn Fn(i64),
) -> Result<i64> {
    let max_sweeps = (MAX_UPDATES_A_LAYER / (sweeper.range.len() + SWEEP_OVERHEAD)).max(MIN_SWEEP_LIMIT);
    let mut pace = SweepPace::new((max_sweeps / SAMPLES_A_LIMIT).max(MIN_SWEEPS_A_SAMPLE) as u64);
    let mut has_tried_directly = false;
    let mut sweeps = 0;
    let mut next_endless_search = SWEEPS_BEFORE_ENDLESS_SEARCH;
    let mut pruning_gaps = PRUNING_GAPS.into_iter().peekable();
    sweeper.store_edges(bounds, room)?;
    let gap = loop {
        let Swept { widest_gap: mut gap, mut changed } = sweeper.sweep(bounds, |_, old, new| old.raised_to(new))?;
        report(gap);
        sweeps += 1;
        if gap <= goal || sweeps > max_sweeps {
            break gap;
        }

        if let Some(forecast) = pace.after_sweep(&bounds[sweeper.range.clone()], gap) {
            if !has_tried_directly && forecast.misses(USUAL_GAP, MAX_USEFUL_SWEEPS) {
                has_tried_directly = true;
                gap = direct::raise_bounds(&sweeper, bounds, goal)?;
                pace.restart();
                if gap <= goal + WIDE_GAP {
                    break gap;
                }
            }
            // A forecast is rough, so it is given twice the sweeps that the layer has.
            if gap > MAX_GAP && forecast.misses(MAX_GAP, 2 * max_sweeps) {
                break gap;
            }
        }

        if pruning_gaps.next_if(|&pruning_gap| gap < pruning_gap).is_some() {
            sweeper.store_edges(bounds, room)?;
        }

        if gap > goal + WIDE_GAP && (!changed || sweeps >= next_endless_search) {
            let search = search_for_endless_play(&sweeper, bounds, sweeps.max(SWEEPS_BEFORE_ENDLESS_SEARCH) * 2)?;
            if search.bounds_rose {
                changed = true;
                pace.restart();
            }
            sweeps += search.sweeps;
            next_endless_search = sweeps * 2;
        }
        if !changed {
            break gap;
        }
    };
    if gap > goal + WIDE_GAP && !has_tried_directly {
        return direct::raise_bounds(&sweeper, bounds, goal);
    }
    Ok(gap)
}

/// What a search for endless play achieved, and what it cost.
struct EndlessSearch {
    bounds_rose: bool,
    sweeps: usize,
}

/// Raises the bounds of the positions in which a player can keep the game going for ever.
///
/// Sweeps that start from a sure loss never find that out. So this supposes that each player can get at least 0
/// everywhere, and lowers the bounds again until every position's moves bear them out. What is left is a true bound.
/// If that takes more than `max_sweeps`, the bounds are put back as they were.
fn search_for_endless_play(sweeper: &Sweeper<'_>, bounds: &mut [Bounds], max_sweeps: usize) -> Result<EndlessSearch> {
    let range = sweeper.range.clone();
    let proven = bounds[range.clone()].to_vec();
    for supposed in &mut bounds[range.clone()] {
        *supposed = supposed.raised_to(Bounds::ENDLESS);
    }
    let lower = |place: usize, old: Bounds, new: Bounds| new.clamped(proven[place - range.start], old);
    let mut sweeps = 0;
    let mut is_settled = false;
    while !is_settled && sweeps < max_sweeps {
        is_settled = !sweeper.sweep(bounds, lower)?.changed;
        sweeps += 1;
    }
    if !is_settled || (has_very_rare_throw(sweeper.throws) && !sweeper.bears_out(bounds, &proven)?) {
        bounds[range.clone()].copy_from_slice(&proven);
    }
    Ok(EndlessSearch { bounds_rose: bounds[range] != proven, sweeps })
}
