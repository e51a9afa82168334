//! Lets the whole chance of a game flow from the start through the graph, until all of it has come to rest.
//!
//! Chance is never made or lost on the way, so what is still moving when the sweeps stop bounds the
//! error of the win chances. It comes to rest in a win, or in a node from which the game cannot go on to one.

use super::graph::{Block, Explorer, Node};
use crate::engine::Fixture;
use crate::error::{Error, Result};
use crate::games::{Game, Index, Layer, Seat};
use crate::interrupt;
use crate::progress::Progress;
use crate::study::Exact;

/// A layer is drained when no more than this chance is still moving in it.
const LEFT_OVER: f64 = 1e-13;
/// The edges that may be followed in one layer: some minutes of work.
const MAX_WORK: usize = 60_000_000_000;
const MAX_SWEEPS: usize = 20_000_000;

pub fn evaluate<G: Game>(fixture: &Fixture<G>, progress: &Progress) -> Result<Exact> {
    let index = fixture.game.index();
    let layers = index.layers();
    let won = layers.last().map_or(0, |layer| layer.end);
    let start = Node::new(index.slot(&fixture.game.start().into()), Seat::First);
    let explorer = Explorer::new(fixture, &index, start, won);
    let mut flow = Flow { mass: vec![0.0; 2 * (won as usize + 1)], totals: [0.0; 3], never_ends: None };
    flow.mass[start.place()] = 1.0;
    let bar = progress.bar(won.into(), "Following every game");
    for layer in layers.iter().rev() {
        let report = |done: f64| bar.set_position(u64::from(won - layer.end) + (done * layer.len() as f64) as u64);
        flow.drain(layer, &explorer.explore(layer)?, report)?;
    }
    Ok(Exact {
        wins: Seat::BOTH.map(|seat| flow.mass[Node::new(won, seat).place()].min(1.0)),
        never_ends: flow.never_ends.unwrap_or(0.0).min(1.0),
        means: flow.never_ends.is_none().then_some(flow.totals),
    })
}

struct Flow {
    /// The chance that waits at each node.
    mass: Vec<f64>,
    /// The turns, moves and captures so far.
    totals: [f64; 3],
    /// The chance that is trapped, once any trap has been found.
    never_ends: Option<f64>,
}

impl Flow {
    fn drain(&mut self, layer: &Layer, blocks: &[Block], report: impl Fn(f64)) -> Result<()> {
        let (first, escapes) = (2 * layer.start as usize, escapes(layer, blocks)?);
        let edges: usize = blocks.iter().map(|block| block.targets.len()).sum();
        for _ in 0..(MAX_WORK / (edges + 1)).min(MAX_SWEEPS) {
            let mut moved = 0.0;
            for block in blocks {
                interrupt::check()?;
                let mut totals = [0.0; 3];
                for (row, targets, chances) in block.rows() {
                    let mass = std::mem::take(&mut self.mass[row.node.place()]);
                    moved += mass;
                    if !escapes[row.node.place() - first] {
                        *self.never_ends.get_or_insert(0.0) += mass;
                    } else if mass > 0.0 {
                        totals = [0, 1, 2].map(|kind| totals[kind] + mass * row.gains[kind]);
                        targets
                            .iter()
                            .zip(chances)
                            .for_each(|(target, chance)| self.mass[target.place()] += mass * chance);
                    }
                }
                self.totals = [0, 1, 2].map(|kind| self.totals[kind] + totals[kind]);
            }
            // All that was in the layer has moved at least once, so no more than `moved` is left in it.
            if moved <= LEFT_OVER {
                return Ok(());
            }
            report((moved.ln() / LEFT_OVER.ln()).clamp(0.0, 1.0));
        }
        Err(Error::too_large(
            "games between these policies last too long to be followed exactly",
            "play them with 'puluc run'",
        ))
    }
}

/// For each node of a layer, whether some line of play leads out of the layer.
fn escapes(layer: &Layer, blocks: &[Block]) -> Result<Vec<bool>> {
    let (first, mut escapes) = (2 * layer.start as usize, vec![false; 2 * layer.len()]);
    let mut changed = true;
    while std::mem::take(&mut changed) {
        interrupt::check()?;
        for (row, targets, _) in blocks.iter().rev().flat_map(Block::rows) {
            let leads_out = |target: &Node| !layer.contains(&target.slot()) || escapes[target.place() - first];
            if !escapes[row.node.place() - first] && targets.iter().any(leads_out) {
                (escapes[row.node.place() - first], changed) = (true, true);
            }
        }
    }
    Ok(escapes)
}
