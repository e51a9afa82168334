//! The rules of both games, on positions written out.

mod brute_force;
mod buffa;
mod detail;
mod invariants;
mod puluc;
mod words;

use super::{Game, Move, Seat, Space, State, plays};

fn thrown<G: Game>(game: &G, position: &str, throw: &str) -> State<G> {
    let mut state = State::from(game.position(position).unwrap());
    game.receive(&mut state, game.throw(throw).unwrap());
    state
}

/// Every position that a throw can lead to, in the order of their text.
fn ends<G: Game>(game: &G, position: &str, throw: &str) -> Vec<String> {
    let plays = plays(game, &thrown(game, position, throw));
    let mut ends: Vec<String> = plays.iter().map(|(_, end)| end.seen_by(Seat::First).to_string()).collect();
    ends.sort();
    ends
}

/// The first legal move from a space.
fn move_from<G: Game>(state: &State<G>, space: u8) -> Move {
    state
        .moves()
        .iter()
        .find(|step| matches!(step, Move::Step { from, .. } if *from == Space(space)))
        .expect("a legal move")
}

/// Moves as pairs of start and distance. Stopping is `(0, 0)`.
fn pairs(moves: super::Moves) -> Vec<(u8, u8)> {
    moves
        .iter()
        .map(|step| if let Move::Step { from, distance } = step { (from.0, distance.0) } else { (0, 0) })
        .collect()
}
