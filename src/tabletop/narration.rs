//! What happens in a game, in words for those who play it.

use super::messages::MoveView;
use crate::chance::Throw;
use crate::games::puluc::{Arrival, MaxMove, Puluc};
use crate::games::{Game, GameKind, Move, Numbering, Phase, Space, State, paths};
use crate::text;

/// What the two sides are called, by seat.
pub const SIDES: [&str; 2] = ["Dark", "Light"];

impl MoveView {
    pub(super) fn new<G: Game>(game: &G, state: &State<G>, chosen: Move) -> Self {
        Self {
            path: paths(game, state, &[chosen]).first().map(|path| [path.from.0, path.to.0]),
            text: Numbering::Fixed.describe(game, state, &[chosen]),
            captures: game.effect(state, chosen).captures,
        }
    }
}

/// A throw that was made in `before`, with the moves that it has had so far, which have led to `after`.
pub fn tell_throw<G: Game>(game: &G, before: &State<G>, throw: Throw, moves: &[MoveView], after: &State<G>) -> String {
    let name = SIDES[before.seat() as usize];
    let thrown = format!("{name} throws {}", text::list(throw.numbers().rev()));
    if moves.is_empty() {
        let reason = || format!("{thrown}, and must pass: {}.", why_no_move(game, before));
        return if after.phase() == Phase::Choice { format!("{thrown}.") } else { reason() };
    }
    let told = moves.iter().map(|made| made.text.as_str()).collect::<Vec<_>>().join("; ");
    let has_stopped = moves.iter().any(|made| made.path.is_none());
    let is_cut_short = after.phase() == Phase::Throw && moves.len() < throw.numbers().count() && !has_stopped;
    format!("{thrown}: {told}.{}", if is_cut_short { " The rest of the throw cannot be played." } else { "" })
}

/// It names the rules that can forbid a move here, and does not judge any move itself.
fn why_no_move<G: Game>(game: &G, state: &State<G>) -> String {
    let variant = game.variant();
    let piles: Vec<_> = state.piles(state.seat()).collect();
    let is_waiting = piles.iter().any(|pile| pile.space == Space::HOME);
    if variant.kind() == GameKind::Buffa {
        return if is_waiting {
            "a piece in hand must enter first, and those points are closed".to_owned()
        } else {
            "each move would land on a closed point, or go off the board when it may not".to_owned()
        };
    }
    if piles.is_empty() {
        return "every piece that it has left is a prisoner".to_owned();
    }
    let options = variant.game::<Puluc>().options;
    let stacks = piles.iter().filter(|pile| pile.space != Space::HOME).count();
    let is_laden = piles.iter().any(|pile| pile.prisoners > 0);
    let obstacles = [
        (stacks > 0 && piles.len() > 1, "land on a piece of its own"),
        (!game.board().safe.is_empty(), "land on an enemy who is safe"),
        (options.max_move == MaxMove::On || (options.arrival == Arrival::Exact && is_laden), "go beyond a city"),
        (is_waiting && stacks >= options.in_play.0.into(), "put too many pieces on the road"),
    ];
    let possible: Vec<&str> =
        obstacles.into_iter().filter(|&(is_possible, _)| is_possible).map(|(_, text)| text).collect();
    format!("every move would {}", possible.join(", or "))
}
