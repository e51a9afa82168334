//! A rough win chance, for searchers to use where they stop looking ahead.

use crate::games::puluc::Puluc;
use crate::games::puluc::side::Side;
use crate::games::{Distance, Evaluate, Rules, State};

/// How much of a piece a prisoner is still worth when its captor has far to go.
const HOPE: f64 = 0.6;
/// The distance from scoring at which half of that hope is gone.
const HALF_HOPE: f64 = 4.0;
/// What a capture that is only a throw away is worth, for each piece in the stack.
const THREAT: f64 = 0.5;
/// How sharply a lead in pieces turns into a win.
const SLOPE: f64 = 1.6;

impl Evaluate for Puluc {
    const MAX_DEPTH: u8 = 6;

    /// From each side's strength in pieces.
    #[inline]
    fn guess(&self, state: &State<Self>) -> f64 {
        let own = strength(self, state.own(), state.enemy());
        let enemy = strength(self, state.enemy(), state.own());
        let lead = own - enemy + THREAT * threat(self, state.own(), state.enemy());
        super::lead_to_chance(SLOPE * lead / (own + enemy).sqrt())
    }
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
