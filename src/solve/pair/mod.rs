//! Exact figures for any pair of policies whose choices can be foreseen.

mod direct;
mod flow;
mod graph;

use serde::{Deserialize, Serialize};

pub use self::flow::evaluate_pair;
use crate::games::{Game, Moves, Seat, State};

/// A policy whose chance of making each move is known.
pub trait Predictable<G: Game>: Sync {
    /// The moves among which it picks with equal chances, when it does not choose at random.
    fn favourites(&self, game: &G, state: &State<G>) -> Moves;

    /// The share of its choices that it makes at random among all the legal moves.
    fn random_share(&self) -> f64;
}

/// How a pair of policies fares, worked out and not sampled, with no limit of turns.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exact {
    /// By seat.
    wins: [f64; 2],
    never_ends: f64,
    means: Option<Means>,
}

impl Exact {
    /// The chance that `seat` wins.
    pub fn win_chance(&self, seat: Seat) -> f64 {
        self.wins[seat as usize]
    }

    /// The chance that the game goes on for ever.
    pub fn never_ends(&self) -> f64 {
        self.never_ends
    }

    /// The means of a game, unless it may go on for ever.
    pub fn means(&self) -> Option<Means> {
        self.means
    }
}

/// What a game has on average, both players counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredMeans", into = "StoredMeans")]
#[non_exhaustive]
pub struct Means {
    /// Its length.
    pub turns: f64,
    /// Its moves.
    pub moves: f64,
    /// Its captures.
    pub captures: f64,
}

impl Means {
    /// Adds `weight` times `other`.
    #[inline]
    fn add_weighted(&mut self, weight: f64, other: Self) {
        self.turns += weight * other.turns;
        self.moves += weight * other.moves;
        self.captures += weight * other.captures;
    }
}

/// A run folder keeps the means as a list.
#[derive(Serialize, Deserialize)]
struct StoredMeans(f64, f64, f64);

impl From<StoredMeans> for Means {
    fn from(StoredMeans(turns, moves, captures): StoredMeans) -> Self {
        Self { turns, moves, captures }
    }
}

impl From<Means> for StoredMeans {
    fn from(means: Means) -> Self {
        Self(means.turns, means.moves, means.captures)
    }
}
