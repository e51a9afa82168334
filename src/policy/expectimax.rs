//! Looking a fixed number of throws ahead.

use crate::games::{Game, Seat, State, for_each_end};
use crate::interrupt;

/// What each way to play the current throw is worth to `seat`. A depth of 1 looks at that throw alone.
pub fn weigh<G: Game>(game: &G, seat: Seat, ends: &[State<G>], depth: u8) -> Vec<f64> {
    ends.iter().map(|end| end.chance_of(seat, || expected(game, end, depth - 1))).collect()
}

/// The win chance of the player about to throw, with `depth` throws played at their best before guessing.
fn expected<G: Game>(game: &G, state: &State<G>, depth: u8) -> f64 {
    if depth == 0 || interrupt::requested() {
        return game.guess(state);
    }
    let after = |&(throw, odds): &(_, f64)| {
        let (mut thrown, mut best) = (*state, 0.0);
        game.receive(&mut thrown, throw);
        for_each_end(game, &thrown, |end| {
            best = end.chance_of(state.seat(), || expected(game, end, depth - 1)).max(best)
        });
        odds * best
    };
    game.throws().iter().map(after).sum()
}
