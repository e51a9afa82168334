//! The positions that two policies can reach, and the chances of going from one to another.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use multiversion::multiversion;
use rayon::prelude::*;

use crate::engine::Fixture;
use crate::error::Result;
use crate::games::{Game, Index, Layer, Move, Phase, Seat, State};
use crate::interrupt;

/// A slot, and the seat of the player who is to throw there. The slot past the last stands for that seat's win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Node(u32);

impl Node {
    pub fn new(slot: u32, seat: Seat) -> Self {
        Self(slot << 1 | seat as u32)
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
pub struct Row {
    pub node: Node,
    edges: u32,
    pub gains: [f64; 3],
}

/// Some rows, with their edges end to end.
#[derive(Default)]
pub struct Block {
    rows: Vec<Row>,
    pub targets: Vec<Node>,
    chances: Vec<f64>,
}

impl Block {
    /// Each row with the targets and the chances of its edges.
    #[inline]
    pub fn rows(&self) -> impl Iterator<Item = (&Row, &[Node], &[f64])> {
        self.rows.iter().scan(0, |start, row| {
            let edges = *start..*start + row.edges as usize;
            *start = edges.end;
            Some((row, &self.targets[edges.clone()], &self.chances[edges]))
        })
    }
}

/// Finds the graph one layer at a time.
pub struct Explorer<'a, G: Game> {
    fixture: &'a Fixture<G>,
    index: &'a G::Index,
    won: u32,
    seen: Vec<AtomicBool>,
}

impl<'a, G: Game> Explorer<'a, G> {
    pub fn new(fixture: &'a Fixture<G>, index: &'a G::Index, start: Node, won: u32) -> Self {
        let seen = (0..2 * (won as usize + 1)).map(|place| AtomicBool::new(place == start.place())).collect();
        Self { fixture, index, won, seen }
    }

    /// What play reaches in a layer, the least advanced first. The layers that lead to it must have been explored.
    pub fn explore(&self, layer: &Layer) -> Result<Vec<Block>> {
        let nodes = layer.clone().flat_map(|slot| Seat::BOTH.map(|seat| Node::new(slot, seat)));
        let mut found: Vec<Node> = nodes.filter(|node| self.seen[node.place()].load(Relaxed)).collect();
        let mut waves: BTreeMap<u16, Vec<Block>> = BTreeMap::new();
        while !found.is_empty() {
            let progress =
                |node: Node| (self.index.state(node.slot()).map_or(0, |state| self.index.advancement(&state)), node);
            let mut ranked: Vec<(u16, Node)> = found.into_par_iter().map(progress).collect();
            ranked.par_sort_unstable();
            let pieces: Vec<_> = ranked.chunk_by(|a, b| a.0 == b.0).flat_map(|wave| wave.chunks(512)).collect();
            let blocks: Vec<Block> = pieces.par_iter().map(|piece| expand(self, piece)).collect();
            interrupt::check()?;
            let is_new = |node: &Node| {
                let seen = &self.seen[node.place()];
                !seen.load(Relaxed) && !seen.swap(true, Relaxed) && layer.contains(&node.slot())
            };
            found = blocks.par_iter().flat_map_iter(|block| block.targets.iter().copied().filter(is_new)).collect();
            pieces.iter().zip(blocks).for_each(|(piece, block)| waves.entry(piece[0].0).or_default().push(block));
        }
        Ok(waves.into_values().flatten().collect())
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn expand<G: Game>(explorer: &Explorer<'_, G>, nodes: &[(u16, Node)]) -> Block {
    let Fixture { game, players, .. } = explorer.fixture;
    let (mut block, mut edges) = (Block::default(), Vec::<(Node, f64)>::new());
    let mut open: Vec<(State<G>, f64)> = Vec::new();
    for &(_, node) in nodes.iter().take_while(|_| !interrupt::requested()) {
        let (player, mut gains) = (&players[node.seat() as usize], [0.0; 3]);
        let Some(start) = explorer.index.state(node.slot()) else { continue };
        for &(throw, chance) in game.throws() {
            let mut thrown = start;
            game.receive(&mut thrown, throw);
            open.push((thrown, chance));
        }
        // In these states the thrower sits first, whatever the node's seat.
        while let Some((state, chance)) = open.pop() {
            if state.phase() != Phase::Choice {
                let (won, kept_turn) = (state.phase() == Phase::Won, state.seat() == Seat::First);
                let slot = if won { explorer.won } else { explorer.index.slot(&state) };
                gains[0] += if won || !kept_turn { chance } else { 0.0 };
                edges.push((Node::new(slot, if kept_turn { node.seat() } else { node.seat().other() }), chance));
                continue;
            }
            let (legal, favourites, noise) = (state.moves(), player.favourites(game, &state), player.noise().share());
            for candidate in if noise > 0.0 { legal } else { favourites }.iter() {
                let favoured =
                    if favourites.contains(candidate) { (1.0 - noise) / favourites.len() as f64 } else { 0.0 };
                let (mut next, chance) = (state, chance * (favoured + noise / legal.len() as f64));
                gains[2] += chance * f64::from(game.play(&mut next, candidate).captures);
                gains[1] += chance * f64::from(candidate != Move::Stop);
                open.push((next, chance));
            }
        }
        edges.sort_by_key(|&(target, _)| target);
        let before = block.targets.len();
        for alike in edges.chunk_by(|a, b| a.0 == b.0) {
            block.targets.push(alike[0].0);
            block.chances.push(alike.iter().map(|(_, chance)| chance).sum());
        }
        edges.clear();
        block.rows.push(Row { node, edges: (block.targets.len() - before) as u32, gains });
    }
    block.targets.shrink_to_fit();
    block.chances.shrink_to_fit();
    block
}
