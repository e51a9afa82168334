//! How often play passes through each node of a layer, worked out by elimination where sweeps are too slow.

use std::collections::BTreeMap;

use super::graph::{Node, RowBlock};
use crate::context::Context;
use crate::error::Result;
use crate::solve::elimination::{MAX_LINKS, MarkovChain};

/// The links that an elimination may handle: some seconds of work.
const MAX_WORK: u64 = 2_000_000_000;
/// The share of the chance that rounding may make or lose. More means that some number was too small for an `f64`.
const MAX_IMBALANCE: f64 = 1e-11;

/// The mean number of throws from each node, given the chance that waits at each in `mass`. Only the nodes that
/// `can_leave` the layer are counted. Gives nothing if the layer is too large.
pub fn visits(
    blocks: &[RowBlock],
    can_leave: impl Fn(Node) -> bool,
    mass: &[f64],
    context: &Context,
) -> Result<Option<BTreeMap<Node, f64>>> {
    if blocks.iter().map(|block| block.targets.len()).sum::<usize>() > MAX_LINKS {
        return Ok(None);
    }
    let rows = || blocks.iter().flat_map(RowBlock::rows).filter(|(row, ..)| can_leave(row.node));
    let nodes: Vec<Node> = rows().map(|(row, ..)| row.node).collect();
    let states: BTreeMap<Node, usize> = nodes.iter().copied().zip(0..).collect();

    let mut chain = MarkovChain::new(nodes.len());
    let mut exits = vec![0.0; nodes.len()];
    for (state, (_, targets, chances)) in rows().enumerate() {
        for (target, &chance) in targets.iter().zip(chances) {
            match states.get(target) {
                Some(&next) => chain.add_step(state, next, chance),
                None => exits[state] += chance,
            }
        }
        chain.add_exit(state, exits[state]);
    }
    let Some(eliminated) = chain.eliminate(MAX_WORK, context)? else { return Ok(None) };

    let starts: Vec<f64> = nodes.iter().map(|node| mass[node.place()]).collect();
    let entering: f64 = starts.iter().sum();
    let visits = eliminated.visits(starts);
    let leaving: f64 = visits.iter().zip(exits).map(|(visits, exit)| visits * exit).sum();
    let is_balanced = (leaving - entering).abs() <= MAX_IMBALANCE * entering;
    Ok(is_balanced.then(|| nodes.into_iter().zip(visits).collect()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::puluc::Puluc;
    use crate::games::{Game, Seat};
    use crate::policy::{Player, exact};
    use crate::solve::index::{Index, Solvable};
    use crate::solve::pair::graph::Explorer;
    use crate::testing::game;

    #[test]
    fn elimination_finds_the_same_length_of_game_as_sweeps() {
        // With one piece a side there is only one layer.
        for rules in ["pieces=1", "pieces=1 rule=8.1 throw_mode=two", "pieces=1 lap=wrap throw_mode=summed"] {
            let game: Puluc = game(rules);
            let context = Context::new();
            let player = Player::new(&game, "random").unwrap();
            let index = game.index();
            let start = Node::new(index.slot(&game.start().into()), Seat::First);
            let explorer = Explorer::new(&game, [&player, &player], &index, start, &context);
            let blocks = explorer.explore(&index.layers()[0]).unwrap();
            let mut mass = vec![0.0; Node::count(index.won_slot())];
            mass[start.place()] = 1.0;

            let visits = visits(&blocks, |_| true, &mass, &context).unwrap().unwrap();
            let rows = blocks.iter().flat_map(RowBlock::rows);
            let turns: f64 = rows.map(|(row, ..)| visits[&row.node] * row.gains.turns).sum();
            let by_sweeps = exact(&game, &player, &player, &context).unwrap().means().unwrap().turns;
            assert!((turns - by_sweeps).abs() < 1e-9, "{rules}: {turns} against {by_sweeps}");
        }
    }
}
