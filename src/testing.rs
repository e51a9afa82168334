//! What the unit tests share.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::games::{Game, GameKind, Move, Moves, Options, Space, State, Value, Variant};

/// A property test that tries the same cases every time.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// A game with some options changed, as in `rule=8.1 pieces=3`.
pub fn game<G: Game>(changes: &str) -> G {
    let changes = changes.split_whitespace().map(|change| change.split_once('=').unwrap());
    changes.fold(G::Options::KIND.defaults(), |variant, (name, value)| variant.with(name, value).unwrap()).game()
}

/// Any variant of a game, with every option over its whole range.
pub fn any_variant(kind: GameKind) -> impl Strategy<Value = Variant> {
    let ranges = kind.specs().iter().map(|spec| spec.domain.range());
    ranges.collect::<Vec<_>>().prop_map(move |values| {
        let mut variant = kind.defaults();
        values.into_iter().enumerate().for_each(|(option, value)| variant.set(option, Value(value)));
        variant
    })
}

/// The state after a throw in a position.
pub fn thrown<G: Game>(game: &G, position: &str, throw: &str) -> State<G> {
    let mut state = State::from(game.position(position).unwrap());
    game.receive(&mut state, game.throw(throw).unwrap());
    state
}

/// The first legal move from a space.
pub fn move_from<G: Game>(state: &State<G>, space: u8) -> Move {
    state
        .moves()
        .iter()
        .find(|step| matches!(step, Move::Step { from, .. } if *from == Space(space)))
        .expect("a legal move")
}

/// Moves as pairs of start and distance. Stopping is `(0, 0)`.
pub fn pairs(moves: Moves) -> Vec<(u8, u8)> {
    moves
        .iter()
        .map(|step| if let Move::Step { from, distance } = step { (from.0, distance.0) } else { (0, 0) })
        .collect()
}
