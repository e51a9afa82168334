//! The rules of both games, on positions written out.

mod bouncing;
mod brute_force;
mod buffa;
mod house_rules;
mod invariants;
mod openings;
mod puluc;

use super::{Game, Seat, plays};
use crate::testing::{move_from, thrown};

/// Every position that a throw can lead to, in the order of their text.
fn ends<G: Game>(game: &G, position: &str, throw: &str) -> Vec<String> {
    let plays = plays(game, &thrown(game, position, throw));
    let mut ends: Vec<String> = plays.iter().map(|(_, end)| end.seen_by(Seat::First).to_string()).collect();
    ends.sort();
    ends
}

/// The legal moves after a throw, in their order and in words: "from 4 by 2".
fn legal_moves<G: Game>(game: &G, position: &str, throw: &str) -> Vec<String> {
    thrown(game, position, throw).moves().iter().map(|legal| legal.to_string()).collect()
}
