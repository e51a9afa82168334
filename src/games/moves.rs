//! Moves, sets of moves, and what a move did.

use std::fmt;
use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::{Distance, Space, Spaces};
use crate::chance::Stream;

/// One thing that a player can choose to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Move the piece or stack on `from`; from [`Space::HOME`], enter a piece.
    Step {
        /// Where the move starts.
        from: Space,
        /// How far it goes.
        distance: Distance,
    },
    /// End the turn early, where the rules allow it.
    Stop,
}

impl fmt::Display for Move {
    /// "from 4 by 2", or "stop".
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Step { from, distance } => write!(f, "from {from} by {}", distance.0),
            Self::Stop => f.write_str("stop"),
        }
    }
}

impl Move {
    /// Its start and its distance. Stopping has 0 for both.
    pub(crate) fn numbers(self) -> (u8, u8) {
        if let Self::Step { from, distance } = self { (from.0, distance.0) } else { (0, 0) }
    }
}

/// Every move made with one throw.
pub type Play = ArrayVec<Move, 3>;

/// What a move did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effect {
    /// Where the piece stands afterwards, unless it left the track.
    pub lands_on: Option<Space>,
    /// Whether it landed on the enemy.
    pub captures: bool,
    /// The own pieces that it freed.
    pub rescues: u8,
    /// The prisoners that it scored, or the pieces that it bore off.
    pub scores: u8,
    /// Whether a free piece turned round at the far end on its way.
    pub bounces: bool,
}

/// A set of moves, in a fixed order: the longest distance first, then by rising start, and stopping last.
/// A seed gives the same games in every version, so this order never changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moves {
    /// For each of up to three distinct distances, the spaces that can move by it.
    pub(crate) starts: [Spaces; 3],
    /// The distance of each row of `starts`.
    pub(crate) distances: [Distance; 3],
    /// Whether [`Move::Stop`] is one of the moves.
    pub(crate) stop: bool,
}

impl Moves {
    /// The moves of one distance.
    #[inline]
    pub(crate) fn of(distance: Distance, starts: Spaces) -> Self {
        Self {
            starts: [starts, Spaces::NONE, Spaces::NONE],
            distances: [distance, Distance(0), Distance(0)],
            stop: false,
        }
    }

    /// One move alone.
    #[inline]
    pub(crate) fn only(one: Move) -> Self {
        match one {
            Move::Step { from, distance } => Self::of(distance, Spaces::only(from)),
            Move::Stop => Self { stop: true, ..Self::default() },
        }
    }

    /// How many moves there are.
    #[inline]
    pub fn len(&self) -> usize {
        usize::from(self.starts[0].size() + self.starts[1].size() + self.starts[2].size() + u8::from(self.stop))
    }

    /// Whether there is no move at all.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.origins().is_empty() && !self.stop
    }

    /// Whether `candidate` is among the moves.
    pub fn contains(&self, candidate: Move) -> bool {
        self.iter().any(|other| other == candidate)
    }

    /// The moves, in their fixed order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Move> + use<> {
        let mut left = *self;
        std::iter::from_fn(move || {
            for (starts, distance) in left.starts.iter_mut().zip(left.distances) {
                if let Some(from) = starts.next() {
                    return Some(Move::Step { from, distance });
                }
            }
            let stop_is_left = std::mem::take(&mut left.stop);
            stop_is_left.then_some(Move::Stop)
        })
    }

    /// Every space from which one of the moves starts.
    #[inline]
    pub(crate) fn origins(&self) -> Spaces {
        self.starts[0] | self.starts[1] | self.starts[2]
    }

    /// The move with `rank` others before it.
    #[inline(always)]
    pub(crate) fn at_rank(&self, rank: usize) -> Move {
        // Finds the row that holds the move, and its rank within that row. A rank is random, so this takes no branch.
        let mut rank = rank as u8;
        let mut starts = self.starts[0];
        let mut distance = self.distances[0];
        let mut size = starts.size();
        for next_row in [1, 2] {
            let is_in_later_row = rank >= size;
            rank -= select_unpredictable(is_in_later_row, size, 0);
            size = select_unpredictable(is_in_later_row, self.starts[next_row].size(), size);
            starts = select_unpredictable(is_in_later_row, self.starts[next_row], starts);
            distance = select_unpredictable(is_in_later_row, self.distances[next_row], distance);
        }
        if rank < size { Move::Step { from: starts.at_rank(rank), distance } } else { Move::Stop }
    }

    /// One of the moves, with equal chances. It draws from the stream even for a lone move, which spares a branch.
    #[inline(always)]
    pub(crate) fn pick(&self, stream: &mut Stream) -> Move {
        self.at_rank(stream.pick(self.len()))
    }

    /// The steps whose start is among those that `starts` gives for their distance.
    #[inline(always)]
    pub(crate) fn starting(&self, starts: impl Fn(Distance) -> Spaces) -> Self {
        let kept = |row: usize| self.starts[row] & starts(self.distances[row]);
        Self { starts: [kept(0), kept(1), kept(2)], stop: false, ..*self }
    }

    /// The steps that start on one of `starts`.
    #[inline]
    pub(crate) fn keeping(&self, starts: Spaces) -> Self {
        self.starting(|_| starts)
    }

    /// The moves whose ranks pass `test`.
    #[inline(always)]
    pub(crate) fn by_rank(&self, test: impl Fn(usize) -> bool) -> Self {
        let mut starts = [Spaces::NONE; 3];
        let mut rank = 0;
        for (kept, row) in starts.iter_mut().zip(self.starts) {
            for from in row {
                *kept |= Spaces::only(from).when(test(rank));
                rank += 1;
            }
        }
        Self { starts, stop: self.stop && test(rank), ..*self }
    }

    /// The moves that are not in `other`, which must have the same distances in the same rows.
    #[inline]
    pub(crate) fn without(&self, other: &Self) -> Self {
        let kept = |row: usize| self.starts[row] & !other.starts[row];
        Self { starts: [kept(0), kept(1), kept(2)], stop: self.stop && !other.stop, ..*self }
    }
}
