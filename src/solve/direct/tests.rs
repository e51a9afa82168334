//! The direct method against sweeps, in variants where both work.

use super::raise_bounds;
use crate::context::Context;
use crate::games::Game;
use crate::games::buffa::Buffa;
use crate::games::puluc::Puluc;
use crate::solve::bounds::{Bounds, WIN};
use crate::solve::graph::Graph;
use crate::solve::index::Index;
use crate::solve::iteration;
use crate::solve::sweep::Sweeper;
use crate::testing::game;

/// Solves every layer directly, checks that the bounds hold what sweeps find, and returns their widest gap.
#[track_caller]
fn gap_after_checking_bounds<G: Game>(rules: &str) -> i64 {
    let game: G = game(rules);
    let context = Context::new();
    let index = game.index();
    let graph = Graph::new(&game, &index);
    let won = graph.won as usize;
    let mut bounds = vec![Bounds::UNKNOWN; won + 1];
    bounds[won] = Bounds::WON;
    let mut places = vec![graph.won; won + 1];
    let mut widest_gap = 0;
    for layer in index.layers() {
        let sweeper = Sweeper::new(&graph, layer, &mut places, &context).unwrap();
        widest_gap = widest_gap.max(raise_bounds(&sweeper, &mut bounds, widest_gap + 4).unwrap());
    }

    let (payoffs, error_bound) = iteration::solve(&graph, usize::MAX, &context).unwrap();
    let error = error_bound * 2.0 * f64::from(WIN);
    for (payoff, place) in payoffs.into_iter().map(f64::from).zip(places) {
        let Bounds { own, enemy } = bounds[place as usize];
        assert!(f64::from(own) <= payoff + error, "{rules}: {own} is above {payoff}");
        assert!(f64::from(-enemy) >= payoff - error, "{rules}: {} is below {payoff}", -enemy);
    }
    widest_gap
}

#[track_caller]
fn assert_agrees_with_sweeps<G: Game>(rules: &str) {
    let gap = gap_after_checking_bounds::<G>(rules);
    assert!(gap < 100, "{rules} is left with a gap of {gap}");
}

#[test]
fn the_direct_method_agrees_with_sweeps() {
    assert_agrees_with_sweeps::<Puluc>("track=5 pieces=2");
    assert_agrees_with_sweeps::<Puluc>("track=4 pieces=2 throw_mode=two lap=wrap rescue=escort");
    assert_agrees_with_sweeps::<Buffa>("track=12 pieces=1 dice=2");
}

#[test]
fn it_agrees_where_play_can_be_endless() {
    assert_agrees_with_sweeps::<Puluc>("track=1 pieces=2 counting=alike");
    assert_agrees_with_sweeps::<Puluc>("track=1 pieces=2 lap=wrap");
    assert_agrees_with_sweeps::<Puluc>("track=5 pieces=2 counting=alike max_move=on");
    assert_agrees_with_sweeps::<Puluc>("track=3 pieces=3 rule=8.1 sticks=2 throw_mode=summed max_move=on");
}

#[test]
fn bounds_that_it_leaves_wide_are_still_true() {
    gap_after_checking_bounds::<Puluc>("track=4 pieces=3 rule=8.1 sticks=2");
}
