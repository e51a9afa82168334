//! What the unit tests share.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::games::{Game, GameKind, Options, Value, Variant};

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
