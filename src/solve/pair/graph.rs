//! The positions that two policies can reach, and the chances of going from one to another.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use multiversion::multiversion;
use rayon::prelude::*;

use super::{Foreseen, Means, Predictable};
use crate::context::Context;
use crate::error::Result;
use crate::games::{Game, Move, Phase, Seat, State};
use crate::solve::index::{Index, Layer};

/// The nodes whose edges one thread finds in one go.
const NODES_A_BLOCK: usize = 512;

/// A slot, and the seat of the player who is to throw there. The slot past the last stands for that seat's win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Node(u32);

impl Node {
    pub fn new(slot: u32, seat: Seat) -> Self {
        Self(slot << 1 | seat as u32)
    }

    /// How many nodes there are, the two wins included.
    pub fn count(won_slot: u32) -> usize {
        2 * (won_slot as usize + 1)
    }

    pub fn slot(self) -> u32 {
        self.0 >> 1
    }

    fn seat(self) -> Seat {
        Seat::BOTH[self.0 as usize & 1]
    }

    /// Its place in a list of all nodes.
    #[inline]
    pub fn place(self) -> usize {
        self.0 as usize
    }
}

/// A node, with what one throw from it adds to the turns, moves and captures on average.
pub struct NodeRow {
    pub node: Node,
    edges: u32,
    pub gains: Means,
}

/// Some rows, with their edges end to end.
#[derive(Default)]
pub struct RowBlock {
    rows: Vec<NodeRow>,
    pub targets: Vec<Node>,
    chances: Vec<f64>,
}

impl RowBlock {
    /// Each row with the targets and the chances of its edges.
    #[inline]
    pub fn rows(&self) -> impl Iterator<Item = (&NodeRow, &[Node], &[f64])> {
        self.rows.iter().scan(0, |start, row| {
            let edges = *start..*start + row.edges as usize;
            *start = edges.end;
            Some((row, &self.targets[edges.clone()], &self.chances[edges]))
        })
    }

    /// Adds a node's row. Edges to one target become one, and `edges` is left empty.
    #[inline(always)]
    fn push(&mut self, node: Node, gains: Means, edges: &mut Vec<(Node, f64)>) {
        edges.sort_by_key(|&(target, _)| target);
        let before = self.targets.len();
        for alike in edges.chunk_by(|a, b| a.0 == b.0) {
            self.targets.push(alike[0].0);
            self.chances.push(alike.iter().map(|(_, chance)| chance).sum());
        }
        edges.clear();
        self.rows.push(NodeRow { node, edges: (self.targets.len() - before) as u32, gains });
    }
}

/// A node in the order of sweeping.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct RankedNode {
    advancement: u16,
    node: Node,
}

/// Finds the graph one layer at a time.
pub struct Explorer<'a, G: Game, P> {
    game: &'a G,
    /// By seat.
    players: [&'a P; 2],
    index: &'a G::Index,
    seen: Vec<AtomicBool>,
    context: &'a Context,
}

impl<'a, G: Game, P: Predictable<G>> Explorer<'a, G, P> {
    pub fn new(game: &'a G, players: [&'a P; 2], index: &'a G::Index, start: Node, context: &'a Context) -> Self {
        let seen = (0..Node::count(index.won_slot())).map(|place| AtomicBool::new(place == start.place())).collect();
        Self { game, players, index, seen, context }
    }

    /// What play reaches in a layer, the least advanced first. The layers that lead to it must have been explored.
    pub fn explore(&self, layer: &Layer) -> Result<Vec<RowBlock>> {
        let nodes = layer.clone().flat_map(|slot| Seat::BOTH.map(|seat| Node::new(slot, seat)));
        let mut frontier: Vec<Node> = nodes.filter(|node| self.seen[node.place()].load(Relaxed)).collect();
        let mut by_advancement: BTreeMap<u16, Vec<RowBlock>> = BTreeMap::new();
        while !frontier.is_empty() {
            let mut ranked: Vec<RankedNode> = frontier.into_par_iter().map(|node| self.rank(node)).collect();
            ranked.par_sort_unstable();
            let waves = ranked.chunk_by(|a, b| a.advancement == b.advancement);
            let chunks: Vec<&[RankedNode]> = waves.flat_map(|wave| wave.chunks(NODES_A_BLOCK)).collect();
            let blocks: Vec<RowBlock> =
                chunks.par_iter().map(|chunk| find_edges(self, chunk)).collect::<Result<_>>()?;
            self.context.check_cancelled()?;
            let targets = blocks.par_iter().flat_map_iter(|block| block.targets.iter().copied());
            frontier = targets.filter(|&node| self.mark_seen(node) && layer.contains(&node.slot())).collect();
            for (chunk, block) in chunks.iter().zip(blocks) {
                by_advancement.entry(chunk[0].advancement).or_default().push(block);
            }
        }
        Ok(by_advancement.into_values().flatten().collect())
    }

    fn rank(&self, node: Node) -> RankedNode {
        let advancement = self.index.state(node.slot()).map_or(0, |state| self.index.advancement(&state));
        RankedNode { advancement, node }
    }

    fn foresee(&self, seat: Seat, nodes: &[RankedNode]) -> Result<Foreseen<G>> {
        let of_seat = nodes.iter().filter(|ranked| ranked.node.seat() == seat);
        self.players[seat as usize]
            .foresee(self.game, of_seat.filter_map(|ranked| self.index.state(ranked.node.slot())))
    }

    /// Returns whether the node is new. Most are not, and reading first spares the threads a write.
    fn mark_seen(&self, node: Node) -> bool {
        let seen = &self.seen[node.place()];
        !seen.load(Relaxed) && !seen.swap(true, Relaxed)
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn find_edges<G: Game, P: Predictable<G>>(explorer: &Explorer<'_, G, P>, nodes: &[RankedNode]) -> Result<RowBlock> {
    let game = explorer.game;
    let won_slot = explorer.index.won_slot();
    let foreseen = [explorer.foresee(Seat::First, nodes)?, explorer.foresee(Seat::Second, nodes)?];
    let mut block = RowBlock::default();
    let mut edges: Vec<(Node, f64)> = Vec::new();
    // The states still to follow, each with its chance. In them the thrower sits first, whatever the node's seat.
    let mut open: Vec<(State<G>, f64)> = Vec::new();
    for &RankedNode { node, .. } in nodes {
        if explorer.context.is_cancelled() {
            break;
        }
        let Some(start) = explorer.index.state(node.slot()) else { continue };
        let player = explorer.players[node.seat() as usize];
        let mut gains = Means::default();
        for &(throw, chance) in game.throws() {
            let mut thrown = start;
            game.receive_in_line(&mut thrown, throw);
            open.push((thrown, chance));
        }
        while let Some((state, chance)) = open.pop() {
            if state.phase() != Phase::Choice {
                let is_won = state.phase() == Phase::Won;
                let keeps_turn = state.seat() == Seat::First;
                let slot = if is_won { won_slot } else { explorer.index.slot(&state) };
                let seat = if keeps_turn { node.seat() } else { node.seat().other() };
                if is_won || !keeps_turn {
                    gains.turns += chance;
                }
                edges.push((Node::new(slot, seat), chance));
                continue;
            }
            for (candidate, share) in player.chances_of_moves(game, &state, &foreseen[node.seat() as usize]) {
                let chance = chance * share;
                let mut next = state;
                gains.captures += chance * f64::from(game.play_in_line(&mut next, candidate).captures);
                gains.moves += chance * f64::from(candidate != Move::Stop);
                open.push((next, chance));
            }
        }
        block.push(node, gains, &mut edges);
    }
    block.targets.shrink_to_fit();
    block.chances.shrink_to_fit();
    Ok(block)
}
