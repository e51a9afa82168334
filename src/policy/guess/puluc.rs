//! A rough win chance, for searchers to use where they stop looking ahead.

use crate::games::puluc::Puluc;
use crate::games::puluc::side::Side;
use crate::games::{Distance, Rules, State, squash};

/// How much of a piece a prisoner is still worth when its captor has far to go.
const HOPE: f64 = 0.6;
/// The distance from scoring at which half of that hope is gone.
const HALF_HOPE: f64 = 4.0;
/// What a capture that is only a throw away is worth, for each piece in the stack.
const THREAT: f64 = 0.5;
/// How sharply a lead in pieces turns into a win.
const SLOPE: f64 = 1.6;

/// The win chance of the player about to throw, from each side's strength in pieces.
#[inline]
pub fn win_chance(game: &Puluc, state: &State<Puluc>) -> f64 {
    let (own, enemy) = (state.own(), state.enemy());
    let (ours, theirs) = (strength(game, own, enemy), strength(game, enemy, own));
    squash(SLOPE * (ours - theirs + THREAT * threat(game, own, enemy)) / (ours + theirs).sqrt())
}

/// A side's pieces, with those that the enemy holds counted by their hope of rescue.
#[inline]
fn strength(game: &Puluc, side: &Side, enemy: &Side) -> f64 {
    let lost = enemy.laden.map(|space| {
        let distance = f64::from(game.distance_to_score(space).0);
        f64::from(enemy.load(space).prisoners()) * (1.0 - HOPE * distance / (distance + HALF_HOPE))
    });
    f64::from(side.alive) - lost.sum::<f64>()
}

/// The pieces in the largest stack that the next throw can land on, averaged over the throws.
#[inline]
fn threat(game: &Puluc, own: &Side, enemy: &Side) -> f64 {
    let board = game.board();
    let targets = board.mirrored(enemy.stacks);
    let prize = |distance| {
        let hits = game.reach(own, distance) & targets;
        hits.map(|space| 1 + enemy.load(board.opposite(space)).prisoners()).max().unwrap_or(0)
    };
    game.throws.iter().map(|&(throw, odds)| odds * f64::from(prize(Distance(throw.total())))).sum()
}
