//! What games add up to. Tallies are integers that add, so threads, shards and resuming are one mechanism.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use super::Detail;
use crate::chance::Faces;
use crate::games::Seat;
use crate::stats::{Estimate, Histogram, Moments};

/// The sums over a set of games. Lengths and means are over the finished ones.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub(crate) wins: [u64; 2],
    pub(crate) unfinished: u64,
    pub(crate) lengths: Histogram,
    pub(crate) throws: Moments,
    pub(crate) moves: Moments,
    pub(crate) captures: Moments,
    /// By seat, over all games.
    pub(crate) faces: [Faces; 2],
    #[serde(default, skip_serializing_if = "Detail::is_empty")]
    pub(crate) detail: Detail,
}

impl Tally {
    /// The games played, finished or not.
    pub fn games(&self) -> u64 {
        self.finished() + self.unfinished
    }

    /// The games that `seat` won.
    pub fn wins(&self, seat: Seat) -> u64 {
        self.wins[seat as usize]
    }

    /// The games still going at the limit of turns.
    pub fn unfinished(&self) -> u64 {
        self.unfinished
    }

    /// The wins of `seat` over all games, unless there was no game.
    pub fn win_rate(&self, seat: Seat) -> Option<Estimate> {
        Estimate::share(self.wins(seat), self.games())
    }

    /// The mean length in turns, both players counted, unless no game finished.
    pub fn turns_mean(&self) -> Option<Estimate> {
        self.lengths.moments().mean()
    }

    /// The mean number of moves, unless no game finished.
    pub fn moves_mean(&self) -> Option<Estimate> {
        self.moves.mean()
    }

    /// The mean number of captures, unless no game finished.
    pub fn captures_mean(&self) -> Option<Estimate> {
        self.captures.mean()
    }

    pub(crate) fn finished(&self) -> u64 {
        self.wins[0] + self.wins[1]
    }
}

impl AddAssign<&Self> for Tally {
    fn add_assign(&mut self, other: &Self) {
        for seat in 0..2 {
            self.wins[seat] += other.wins[seat];
            self.faces[seat] += &other.faces[seat];
        }
        self.unfinished += other.unfinished;
        self.lengths += &other.lengths;
        self.throws += &other.throws;
        self.moves += &other.moves;
        self.captures += &other.captures;
        self.detail += &other.detail;
    }
}
