//! What games add up to. Tallies are integers that add, so threads, shards and resuming are one mechanism.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use super::luck::LuckFree;
use super::{Detail, Measure};
use crate::chance::{Faces, GameNumber};
use crate::games::{GameKind, Outcome, Seat};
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
    /// The measures of `--detail` and `--drama`.
    #[serde(default, skip_serializing_if = "Detail::is_empty")]
    pub(crate) detail: Detail,
    /// Only for games that are played to estimate a chance, which no run folder keeps.
    #[serde(skip)]
    pub(crate) luck_free: LuckFree,
    /// Each game in order, if they are kept. A run folder has them in a file of their own.
    #[serde(skip)]
    pub(crate) outcomes: Vec<(GameNumber, Outcome)>,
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

    /// The same over the games that finished, in which no unfinished game looks like a loss.
    #[cfg(feature = "cli")]
    pub(crate) fn share_of_finished(&self, seat: Seat) -> Option<Estimate> {
        Estimate::share(self.wins(seat), self.finished())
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

    /// Each length in turns that a finished game had, in rising order, with the number of such games.
    pub fn lengths(&self) -> impl Iterator<Item = (u32, u64)> {
        self.lengths.iter()
    }

    /// Each game, from game 1 on, if the experiment asked for `per_game`.
    pub fn outcomes(&self) -> impl ExactSizeIterator<Item = Outcome> {
        self.outcomes.iter().map(|&(_, outcome)| outcome)
    }

    /// A measure by its name in `detail.csv` or `drama.csv`, if the experiment asked for those and the measure had a
    /// chance to occur. The class is 0 for a measure that has only one, such as `comebacks`.
    pub fn measure(&self, name: &str, class: u8) -> Option<Estimate> {
        let measure = GameKind::ALL.into_iter().flat_map(Measure::with_drama).find(|measure| measure.name == name)?;
        let (_, sums) = self.detail.classes(measure).find(|&(each, _)| each == class)?;
        measure.estimate(sums)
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
        self.luck_free += &other.luck_free;
        self.outcomes.extend(&other.outcomes);
    }
}
