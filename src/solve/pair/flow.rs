//! Lets the whole chance of a game flow from the start through the graph, until all of it has come to rest.
//!
//! Chance is never made or lost on the way, so what is still moving when the sweeps stop bounds the
//! error of the win chances. It comes to rest in a win, or in a node from which the game cannot go on to one.
//! A layer that drains slowly is emptied in one step, if it is small enough for `direct.rs`.

use std::collections::BTreeMap;

use super::graph::{Explorer, Node, RowBlock};
use super::{Exact, Means, Predictable, direct};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::games::{Game, Seat, Variant};
use crate::solve::decay::Decay;
use crate::solve::index::{Index, Layer};
use crate::solve::{Purpose, check_size};

/// A layer is drained when no more than this chance is still moving in it.
const LEFT_OVER: f64 = 1e-13;
/// The edges that may be followed in one layer: some minutes of work.
const MAX_WORK: u64 = 60_000_000_000;
const MAX_SWEEPS: u64 = 20_000_000;

/// The rate of draining is first judged after this many sweeps, and again whenever their number has doubled.
const SWEEPS_BEFORE_FORECAST: u64 = 256;
/// A layer drains slowly if it needs more sweeps than this, and they would follow more than `SLOW_WORK` edges.
const SLOW_SWEEPS: u64 = 5000;
const SLOW_WORK: u64 = 100_000_000;
/// Chance may be slow to reach the exits at first, so no layer is given up before this share of its sweeps is spent.
const PATIENCE_DIVISOR: u64 = 64;

/// The figures of two policies, given by seat.
pub fn evaluate_pair<G: Game, P: Predictable<G>>(game: &G, players: [&P; 2], context: &Context) -> Result<Exact> {
    check_size(game, Purpose::Pair, context)?;
    context.on_threads(|| follow(game, players, &mut [], context))
}

/// The same, and by slot the mean number of throws that `seat` makes there in a game.
#[cfg(feature = "cli")]
pub fn evaluate_with_visits<G: Game, P: Predictable<G>>(
    game: &G,
    players: [&P; 2],
    seat: Seat,
    context: &Context,
) -> Result<(Exact, Vec<f64>)> {
    check_size(game, Purpose::Pair, context)?;
    let won = game.index().won_slot();
    let mut visits = vec![0.0; Node::count(won)];
    let exact = context.on_threads(|| follow(game, players, &mut visits, context))?;
    Ok((exact, (0..won).map(|slot| visits[Node::new(slot, seat).place()]).collect()))
}

fn follow<G: Game, P: Predictable<G>>(
    game: &G,
    players: [&P; 2],
    visits: &mut [f64],
    context: &Context,
) -> Result<Exact> {
    let index = game.index();
    let won = index.won_slot();
    let start = Node::new(index.slot(&game.start().into()), Seat::First);
    let explorer = Explorer::new(game, players, &index, start, context);
    let mut flow = Flow { mass: vec![0.0; Node::count(won)], visits, totals: Means::default(), trapped: None, context };
    flow.mass[start.place()] = 1.0;
    let task = context.task("Following every game", won.into());
    for layer in index.layers().iter().rev() {
        let slots_done = u64::from(won - layer.end);
        let report = |share: f64| task.set_done(slots_done + (share * layer.len() as f64) as u64);
        flow.drain(&game.variant(), layer, &explorer.explore(layer)?, &report)?;
    }
    Ok(Exact {
        wins: Seat::BOTH.map(|seat| flow.mass[Node::new(won, seat).place()].min(1.0)),
        never_ends: flow.trapped.unwrap_or(0.0).min(1.0),
        means: flow.trapped.is_none().then_some(flow.totals),
    })
}

fn too_slow(variant: &Variant) -> Error {
    Error::too_large(
        format!(
            "games between these policies in {variant} last too long to be followed throw by throw, and have too \
             many positions to be worked out directly"
        ),
        "try fewer `pieces`, or throws with which the sides meet more often; or simulate the games, up to `max_turns`",
    )
}

struct Flow<'a> {
    /// The chance that waits at each node.
    mass: Vec<f64>,
    /// The chance that has passed through each node. It is empty unless that is wanted.
    visits: &'a mut [f64],
    /// The turns, moves and captures so far, each weighted by its chance.
    totals: Means,
    /// The chance that can never reach a win, once any such node has been found.
    trapped: Option<f64>,
    context: &'a Context,
}

impl Flow<'_> {
    /// Sweeps a layer until its chance has left it. `report` hears how much of that is done, from 0 to 1.
    fn drain(&mut self, variant: &Variant, layer: &Layer, blocks: &[RowBlock], report: &dyn Fn(f64)) -> Result<()> {
        let exits = Exits::of(layer, blocks, self.context)?;
        let edges: u64 = blocks.iter().map(|block| block.targets.len() as u64).sum();
        let max_sweeps = (MAX_WORK / (edges + 1)).min(MAX_SWEEPS);
        let slow_sweeps = (SLOW_WORK / (edges + 1)).max(SLOW_SWEEPS).min(max_sweeps);
        let mut has_tried_directly = false;
        let mut moved_at_half_time = 1.0;
        for sweeps in 1..=max_sweeps {
            let moved = self.sweep(blocks, &exits)?;
            // All that was in the layer has moved at least once, so no more than `moved` is left in it.
            if moved <= LEFT_OVER {
                return Ok(());
            }
            report((moved.ln() / LEFT_OVER.ln()).clamp(0.0, 1.0));
            if !sweeps.is_power_of_two() {
                continue;
            }

            if sweeps >= SWEEPS_BEFORE_FORECAST {
                let decay = Decay::between(moved_at_half_time, moved, sweeps / 2);
                let needs_more_than = |more_sweeps: u64| moved * decay.share_left_after(more_sweeps) > LEFT_OVER;
                if !has_tried_directly && needs_more_than(slow_sweeps) {
                    has_tried_directly = true;
                    let can_leave = |node| exits.can_leave(node);
                    if let Some(visits) = direct::visits(blocks, can_leave, &self.mass, self.context)? {
                        self.empty(blocks, &visits);
                        // This collects what has flowed into nodes with no way out.
                        self.sweep(blocks, &exits)?;
                        return Ok(());
                    }
                }
                if sweeps >= max_sweeps / PATIENCE_DIVISOR && needs_more_than(max_sweeps) {
                    break;
                }
            }
            moved_at_half_time = moved;
        }
        Err(too_slow(variant))
    }

    /// Moves all the chance out of the nodes in `visits`, which gives the mean number of throws from each.
    fn empty(&mut self, blocks: &[RowBlock], visits: &BTreeMap<Node, f64>) {
        for (row, targets, chances) in blocks.iter().flat_map(RowBlock::rows) {
            let Some(&throws) = visits.get(&row.node) else { continue };
            self.mass[row.node.place()] = 0.0;
            self.totals.add_weighted(throws, row.gains);
            self.count_visits(row.node, throws);
            for (target, chance) in targets.iter().zip(chances) {
                if !visits.contains_key(target) {
                    self.mass[target.place()] += throws * chance;
                }
            }
        }
    }

    #[inline]
    fn count_visits(&mut self, node: Node, throws: f64) {
        if let Some(visits) = self.visits.get_mut(node.place()) {
            *visits += throws;
        }
    }

    /// Passes each node's chance on along its edges, and returns how much has moved.
    fn sweep(&mut self, blocks: &[RowBlock], exits: &Exits) -> Result<f64> {
        let mut moved = 0.0;
        for block in blocks {
            self.context.check_cancelled()?;
            // Summing a block by itself keeps small terms from being lost beside a large total.
            let mut totals = Means::default();
            for (row, targets, chances) in block.rows() {
                let mass = std::mem::take(&mut self.mass[row.node.place()]);
                moved += mass;
                if !exits.can_leave(row.node) {
                    *self.trapped.get_or_insert(0.0) += mass;
                } else if mass > 0.0 {
                    totals.add_weighted(mass, row.gains);
                    self.count_visits(row.node, mass);
                    for (target, chance) in targets.iter().zip(chances) {
                        self.mass[target.place()] += mass * chance;
                    }
                }
            }
            self.totals.add_weighted(1.0, totals);
        }
        Ok(moved)
    }
}

/// For each node of a layer, whether some line of play leads out of the layer.
struct Exits {
    first_place: usize,
    by_place: Vec<bool>,
}

impl Exits {
    fn of(layer: &Layer, blocks: &[RowBlock], context: &Context) -> Result<Self> {
        let first_place = Node::new(layer.start, Seat::First).place();
        let mut exits = Self { first_place, by_place: vec![false; 2 * layer.len()] };
        loop {
            context.check_cancelled()?;
            let mut changed = false;
            for (row, targets, _) in blocks.iter().rev().flat_map(RowBlock::rows) {
                let leads_out = |&target: &Node| !layer.contains(&target.slot()) || exits.can_leave(target);
                if !exits.can_leave(row.node) && targets.iter().any(leads_out) {
                    exits.by_place[row.node.place() - first_place] = true;
                    changed = true;
                }
            }
            if !changed {
                return Ok(exits);
            }
        }
    }

    #[inline]
    fn can_leave(&self, node: Node) -> bool {
        self.by_place[node.place() - self.first_place]
    }
}
