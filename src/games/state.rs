//! Positions, and the state of a game in progress.

use std::fmt;

use super::notation::write_piles;
use super::{Game, Moves, Pile, Rules, Side};

/// Who a player is: the one who takes turn 1, or the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seat {
    /// The player who takes turn 1.
    First,
    /// The other player.
    Second,
}

impl Seat {
    /// Both seats, in the order of play.
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::First => "first",
            Self::Second => "second",
        }
    }

    /// The opponent's seat.
    #[inline]
    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What a game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The player must throw.
    Throw,
    /// The player must choose among the legal moves.
    Choice,
    /// The player has won.
    Won,
}

/// Where the pieces stand, seen by one player. It prints in the notation that [`Game::position`] reads.
#[derive(Clone, Debug)]
pub struct Position<G: Game> {
    pub(crate) own: G::Side,
    pub(crate) enemy: G::Side,
}

impl<G: Game> Copy for Position<G> {}

impl<G: Game> PartialEq for Position<G> {
    fn eq(&self, other: &Self) -> bool {
        self.own == other.own && self.enemy == other.enemy
    }
}

impl<G: Game> Eq for Position<G> {}

impl<G: Game> fmt::Display for Position<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{} | {}", write_piles(self.own.piles()), write_piles(self.enemy.piles())))
    }
}

/// A game in progress. It awaits a throw, awaits a choice, or is over; a turn ends when the seat changes.
#[derive(Clone, Debug)]
pub struct State<G: Game> {
    /// By seat, each in its own space numbers.
    pub(crate) sides: [G::Side; 2],
    pub(crate) seat: Seat,
    pub(crate) phase: Phase,
    pub(crate) moves: Moves,
    pub(crate) turn: <G as Rules>::Turn,
}

impl<G: Game> Copy for State<G> {}

impl<G: Game> From<Position<G>> for State<G> {
    /// The start of a turn, with the position's own side in the first seat.
    #[inline]
    fn from(position: Position<G>) -> Self {
        let sides = [position.own, position.enemy];
        Self { sides, seat: Seat::First, phase: Phase::Throw, moves: Moves::default(), turn: Default::default() }
    }
}

impl<G: Game> State<G> {
    /// The player who must act, or who has won.
    #[inline]
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// What the game is waiting for.
    #[inline]
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// The legal moves. There are some only in [`Phase::Choice`].
    #[inline]
    pub fn moves(&self) -> Moves {
        if self.phase == Phase::Choice { self.moves } else { Moves::default() }
    }

    /// The position as `seat` sees it.
    pub fn seen_by(&self, seat: Seat) -> Position<G> {
        Position { own: *self.side(seat), enemy: *self.side(seat.other()) }
    }

    /// What `seat` has in its city or hand and on the track, in rising order of its own space numbers.
    ///
    /// ```
    /// use puluc::{Game, Puluc, Seat, Space, State};
    ///
    /// let game = Puluc::default();
    /// let state = State::from(game.position("0x3 2 | 0x4 6+1")?);
    /// let captor = state.piles(Seat::Second).find(|pile| pile.prisoners > 0).unwrap();
    /// assert_eq!(game.opposite(captor.space), Some(Space(4)));
    /// assert_eq!(game.score(&state, Seat::Second), 0);
    /// # Ok::<(), puluc::Error>(())
    /// ```
    pub fn piles(&self, seat: Seat) -> impl Iterator<Item = Pile> {
        self.side(seat).piles()
    }

    /// The win chance of `seat` in a state that awaits a throw or is won, given that of the player to throw.
    #[inline(always)]
    pub(crate) fn chance_of(&self, seat: Seat, of_thrower: impl FnOnce() -> f64) -> f64 {
        let chance = if self.phase == Phase::Won { 1.0 } else { of_thrower() };
        if self.seat == seat { chance } else { 1.0 - chance }
    }

    #[inline]
    pub(crate) fn side(&self, seat: Seat) -> &G::Side {
        &self.sides[seat as usize]
    }

    #[inline]
    pub(crate) fn own(&self) -> &G::Side {
        self.side(self.seat)
    }

    #[inline]
    pub(crate) fn enemy(&self) -> &G::Side {
        self.side(self.seat.other())
    }

    #[inline]
    pub(crate) fn own_mut(&mut self) -> &mut G::Side {
        &mut self.sides[self.seat as usize]
    }

    #[inline]
    pub(crate) fn enemy_mut(&mut self) -> &mut G::Side {
        &mut self.sides[self.seat.other() as usize]
    }

    #[inline]
    pub(crate) fn end_turn(&mut self) {
        self.seat = self.seat.other();
        self.phase = Phase::Throw;
        self.turn = Default::default();
    }
}
