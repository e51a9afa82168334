//! Looking a fixed number of throws ahead.

use crate::context::Cancel;
use crate::games::{Game, Seat, State, for_each_end};

/// What each way to play the current throw is worth to `seat`. A depth of 1 looks at that throw alone.
pub fn weigh<G: Game>(game: &G, seat: Seat, ends: &[State<G>], depth: u8, cancel: &Cancel) -> Vec<f64> {
    ends.iter().map(|end| end.chance_of(seat, || expected(game, end, depth - 1, cancel))).collect()
}

/// The win chance of the player about to throw, with `depth` throws played at their best before guessing.
fn expected<G: Game>(game: &G, state: &State<G>, depth: u8, cancel: &Cancel) -> f64 {
    if depth == 0 || cancel.is_requested() {
        return game.guess(state);
    }
    let mut sum = 0.0;
    for &(throw, odds) in game.throws() {
        let mut thrown = *state;
        game.receive(&mut thrown, throw);
        let mut best = 0.0;
        for_each_end(game, &thrown, |end| {
            best = end.chance_of(state.seat(), || expected(game, end, depth - 1, cancel)).max(best);
        });
        sum += odds * best;
    }
    sum
}
