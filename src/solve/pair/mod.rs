//! Exact figures for any pair of policies whose choices can be foreseen.

mod direct;
mod flow;
mod foreseen;
mod graph;

use serde::{Deserialize, Serialize};

pub use self::flow::evaluate_pair;
#[cfg(feature = "cli")]
pub use self::flow::evaluate_with_visits;
pub use self::foreseen::Foreseen;
use crate::error::Result;
use crate::games::{Game, Move, Moves, Seat, State};

/// A policy whose chance of making each move is known.
pub trait Predictable<G: Game>: Sync {
    /// What it needs to know before [`Predictable::favourites`] is called within a throw from any of these states.
    fn foresee(&self, game: &G, starts: impl Iterator<Item = State<G>>) -> Result<Foreseen<G>>;

    /// The moves among which it picks with equal chances, when it does not choose at random.
    fn favourites(&self, game: &G, state: &State<G>, foreseen: &Foreseen<G>) -> Moves;

    /// The share of its choices that it makes at random among all the legal moves.
    fn random_share(&self) -> f64;

    /// Each move that it may make, with the chance that it does.
    #[inline(always)]
    fn chances_of_moves(
        &self,
        game: &G,
        state: &State<G>,
        foreseen: &Foreseen<G>,
    ) -> impl Iterator<Item = (Move, f64)> {
        let (legal, favourites, random_share) =
            (state.moves(), self.favourites(game, state, foreseen), self.random_share());
        let possible = if random_share > 0.0 { legal } else { favourites };
        possible.iter().map(move |candidate| {
            let by_choice =
                if favourites.contains(candidate) { (1.0 - random_share) / favourites.len() as f64 } else { 0.0 };
            (candidate, by_choice + random_share / legal.len() as f64)
        })
    }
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
