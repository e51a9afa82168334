//! A rough win chance, for searchers to use where they stop looking ahead.

use super::Guess;
use crate::games::puluc::Puluc;
use crate::games::puluc::side::Side;
use crate::games::{Distance, Rules, State};

/// How much of a piece a prisoner is still worth, for its chance of rescue, when its captor has very far to go.
const MAX_PRISONER_WORTH: f64 = 0.6;
/// The captor's distance from scoring at which a prisoner is worth half of that.
const HALF_WORTH_DISTANCE: f64 = 4.0;
/// What a capture that is only a throw away is worth, for each piece in the stack.
const THREAT_WORTH: f64 = 0.5;
/// How sharply a lead in pieces turns into a win.
const LEAD_SLOPE: f64 = 1.6;

impl Guess for Puluc {
    const MAX_DEPTH: u8 = 6;

    /// From each side's strength in pieces.
    #[inline]
    fn guess(&self, state: &State<Self>) -> f64 {
        let own = strength(self, state.own(), state.enemy());
        let enemy = strength(self, state.enemy(), state.own());
        let lead = own - enemy + THREAT_WORTH * threatened_pieces(self, state.own(), state.enemy());
        // The fewer pieces are left, the more the same lead counts.
        super::lead_to_chance(LEAD_SLOPE * lead / (own + enemy).sqrt())
    }
}

/// A side's pieces, with those that the enemy holds counted only in part.
#[inline]
fn strength(game: &Puluc, side: &Side, enemy: &Side) -> f64 {
    let losses = enemy.laden.map(|space| {
        let prisoners = f64::from(enemy.load(space).prisoners());
        let distance = f64::from(game.distance_to_score(space).0);
        let worth_of_each = MAX_PRISONER_WORTH * distance / (distance + HALF_WORTH_DISTANCE);
        prisoners * (1.0 - worth_of_each)
    });
    f64::from(side.alive) - losses.sum::<f64>()
}

/// The pieces in the largest stack that the next throw can land on, averaged over the throws.
#[inline]
fn threatened_pieces(game: &Puluc, own: &Side, enemy: &Side) -> f64 {
    let board = game.board();
    let targets = board.mirrored(enemy.stacks);
    let pieces_on = |space| 1 + enemy.load(board.opposite(space)).prisoners();
    let by_throw = game.throws.iter().map(|&(throw, odds)| {
        let in_reach = game.reach(own, Distance(throw.total())) & targets;
        let largest_stack = in_reach.map(pieces_on).max().unwrap_or(0);
        odds * f64::from(largest_stack)
    });
    by_throw.sum()
}
