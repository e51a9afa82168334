//! What happens in a game, in words for those who play it.

use std::any::Any;

use super::messages::MoveView;
use crate::chance::Throw;
use crate::games::buffa::{BearOff, Buffa};
use crate::games::puluc::{Puluc, PulucOptions};
use crate::games::{Game, Move, Numbering, Phase, Rules, Space, Spaces, State, paths};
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
    let throws_again = after.phase() == Phase::Throw && after.seat() == before.seat();
    let again = if throws_again { format!(" {name} throws again.") } else { String::new() };
    if moves.is_empty() {
        let reason = || format!("{thrown}, and must pass: {}.{again}", why_no_move(game, before, throw));
        return if after.phase() == Phase::Choice { format!("{thrown}.") } else { reason() };
    }
    let told = moves.iter().map(|made| made.text.as_str()).collect::<Vec<_>>().join("; ");
    let has_stopped = moves.iter().any(|made| made.path.is_none());
    let is_cut_short = after.phase() == Phase::Throw && moves.len() < throw.numbers().count() && !has_stopped;
    format!("{thrown}: {told}.{}{again}", if is_cut_short { " The rest of the throw cannot be played." } else { "" })
}

fn why_no_move<G: Game>(game: &G, state: &State<G>, throw: Throw) -> String {
    let (game, state): (&dyn Any, &dyn Any) = (game, state);
    let in_puluc = || Some(why_no_move_in_puluc(game.downcast_ref()?, state.downcast_ref()?, throw));
    let in_buffa = || Some(why_no_move_in_buffa(game.downcast_ref()?, state.downcast_ref()?, throw));
    in_puluc().or_else(in_buffa).unwrap_or_default()
}

fn every_move_would<const N: usize>(obstacles: [(bool, &str); N]) -> String {
    let met: Vec<&str> = obstacles.into_iter().filter(|&(is_met, _)| is_met).map(|(_, text)| text).collect();
    format!("every move would {}", met.join(", or "))
}

/// A rule is to blame if, by itself, it stops a piece that could move without it.
fn why_no_move_in_puluc(game: &Puluc, state: &State<Puluc>, throw: Throw) -> String {
    let pieces = state.piles(state.seat()).fold(Spaces::NONE, |all, pile| all | Spaces::only(pile.space));
    if pieces.is_empty() {
        return "every piece that it has left is a prisoner".to_owned();
    }
    let movable_under = |options: PulucOptions| {
        let mut thrown = *state;
        Puluc::with_options(options).receive(&mut thrown, throw);
        let is_whole = |legal: Move| match legal {
            Move::Step { from, distance } => Spaces::only(from).when(distance.0 == throw.total()),
            Move::Stop => Spaces::NONE,
        };
        thrown.moves().iter().map(is_whole).fold(Spaces::NONE, |all, from| all | from)
    };
    let PulucOptions { safe, arrival, max_move, in_play, .. } = PulucOptions::default();
    let lax = PulucOptions { safe, arrival, max_move, in_play, ..game.options };
    let stops_a_piece = |options: PulucOptions| movable_under(options) != movable_under(lax);
    let PulucOptions { safe, arrival, max_move, in_play, .. } = game.options;
    every_move_would([
        (movable_under(lax) != pieces, "land on a piece of its own"),
        (stops_a_piece(PulucOptions { safe, ..lax }), "land on an enemy who is safe"),
        (stops_a_piece(PulucOptions { arrival, max_move, ..lax }), "go beyond a city"),
        (stops_a_piece(PulucOptions { in_play, ..lax }), "put too many pieces on the road"),
    ])
}

fn why_no_move_in_buffa(game: &Buffa, state: &State<Buffa>, throw: Throw) -> String {
    let own = state.own();
    if own.rearmost() == Space::HOME {
        return "a piece in hand must enter first, and those points are closed".to_owned();
    }
    let ends = || own.occupied().flat_map(|from| throw.numbers().map(move |die| from.0 + die));
    let leaves_board = ends().any(|end| end >= game.off().0);
    let are_all_home = (own.occupied() & game.before_last_six()).is_empty();
    let is_exact = game.options.bear_off == BearOff::Exact;
    every_move_would([
        (ends().any(|end| end < game.off().0), "land on a closed point"),
        (leaves_board && !are_all_home, "bear off before all its pieces are on the last six points"),
        (leaves_board && are_all_home && is_exact, "go too far, for bearing off needs the exact die"),
        (leaves_board && are_all_home && !is_exact, "bear off with a larger die while a piece is further back"),
    ])
}
