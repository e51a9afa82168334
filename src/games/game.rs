//! The traits through which everything else knows a game.

use std::fmt::Debug;
use std::hash::Hash;

use super::{
    Board, Distance, Effect, Handicap, Move, Options, Phase, Pieces, Pile, Position, Prefer, Seat, Side, Space, Start,
    State, Track, Variant, notation, opening,
};
use crate::abilities::Abilities;
use crate::chance::{Faces, Fraction, Stream, Throw};
use crate::error::{Error, Result};
use crate::text;

/// A game under one set of rules. It is sealed: [`Puluc`](crate::Puluc) and [`Buffa`](crate::Buffa) are the games.
///
/// ```
/// use puluc::{Game, Puluc, Seat, State};
///
/// let game = Puluc::default();
/// let mut state = State::from(game.position("0x3 2 | 0x4 6+1")?);
/// game.receive(&mut state, game.throw("2")?);
/// let capture = state.moves().iter().find(|&step| game.effect(&state, step).captures).unwrap();
/// game.try_play(&mut state, capture)?;
/// assert_eq!(state.seen_by(Seat::First).to_string(), "0x4 4+1 | 0x4");
/// assert!(game.try_play(&mut state, capture).is_err());
/// # Ok::<(), puluc::Error>(())
/// ```
pub trait Game: Rules + Prefer + Abilities {
    /// The options that the game was made with.
    fn options(&self) -> &Self::Options;

    /// The number of spaces between the two ends of the board.
    fn track(&self) -> Track {
        Track(self.board().track)
    }

    /// The number of pieces that each player starts with.
    fn pieces(&self) -> Pieces {
        Pieces(self.board().pieces)
    }

    /// One player's space in the other's numbers, unless it is not on the track.
    fn opposite(&self, space: Space) -> Option<Space> {
        (1..=self.board().track).contains(&space.0).then(|| self.board().opposite(space))
    }

    /// The prisoners that `seat` has scored, or the pieces that it has borne off.
    fn score(&self, state: &State<Self>, seat: Seat) -> u8;

    /// Every possible throw, with its chance.
    fn throws(&self) -> &[(Throw, f64)];

    /// Gives a throw to a state that awaits one. With no legal move the player passes.
    #[inline(never)]
    fn receive(&self, state: &mut State<Self>, throw: Throw) {
        self.receive_in_line(state, throw);
    }

    /// Makes a move, which must be one of [`State::moves`]. For speed that is checked only in debug builds;
    /// [`Game::try_play`] always checks.
    #[inline(never)]
    fn play(&self, state: &mut State<Self>, chosen: Move) -> Effect {
        self.play_in_line(state, chosen)
    }

    /// Makes a move if it is legal.
    ///
    /// # Errors
    ///
    /// If the move is not one of [`State::moves`]. The state is then left as it was.
    fn try_play(&self, state: &mut State<Self>, chosen: Move) -> Result<Effect> {
        if state.moves().contains(chosen) {
            return Ok(self.play(state, chosen));
        }
        let fix = match state.phase() {
            Phase::Throw => "the player has yet to throw".to_owned(),
            Phase::Choice => format!("the legal moves are: {}", text::list(state.moves().iter())),
            Phase::Won => "the game is over".to_owned(),
        };
        Err(Error::invalid(format!("the move '{chosen}' is not legal in '{}'", state.seen_by(state.seat())), fix))
    }

    /// What a legal move would do.
    fn effect(&self, state: &State<Self>, candidate: Move) -> Effect {
        let mut trial = *state;
        self.play_in_line(&mut trial, candidate)
    }

    /// The position before turn 1: the usual one, unless the options have a handicap or a start of their own.
    fn start(&self) -> Position<Self> {
        opening::position(self)
    }

    /// Reads a position at the start of a turn, such as `0x3 2 | 0x4 6+1`.
    ///
    /// # Errors
    ///
    /// If the text is not in the notation, or the position cannot stand under these rules.
    fn position(&self, text: &str) -> Result<Position<Self>> {
        notation::read_position(self, text)
    }

    /// Reads a throw, such as `3`, or for dice `1,2,6`, `6-2-1` or `621`.
    ///
    /// # Errors
    ///
    /// If these sticks or dice cannot give that throw.
    fn throw(&self, text: &str) -> Result<Throw> {
        notation::read_throw(self, text)
    }
}

/// The part of the rules that stays inside the crate.
pub trait Rules: Clone + Debug + Send + Sync + 'static {
    type Options: Options;
    type Side: Side;
    /// What a turn in progress has to remember.
    type Turn: Copy + Debug + Default + Eq + Hash + Send + Sync;

    /// The most moves that one throw can take.
    const MAX_MOVES_A_THROW: u8;

    /// The game with options that are known to be in range.
    fn with_options(options: Self::Options) -> Self;

    fn variant(&self) -> Variant
    where
        Self: Game,
    {
        Variant::of(self.options())
    }

    /// The same rules from the usual start. Solved tables and experts are made for that game.
    fn without_opening(&self) -> Self
    where
        Self: Game,
    {
        self.variant().without_opening().game()
    }

    /// [`Game::receive`], compiled into its caller. The rules are large, so this is only for loops that must be fast.
    fn receive_in_line(&self, state: &mut State<Self>, throw: Throw)
    where
        Self: Game;

    /// The same for [`Game::play`].
    fn play_in_line(&self, state: &mut State<Self>, chosen: Move) -> Effect
    where
        Self: Game;

    fn board(&self) -> Board;

    fn handicap(&self) -> Handicap;

    fn start_setting(&self) -> &Start;

    /// Whose pieces leave the game when `scorer` scores.
    fn loses_pieces_to_score_of(scorer: Seat) -> Seat;

    /// The exact odds of one throw of the sticks, or of one die.
    fn face_odds(&self) -> Vec<(u8, Fraction)>;

    /// Throws the sticks or dice one by one, and counts what they show.
    fn cast(&self, stream: &mut Stream, faces: &mut Faces) -> Throw;

    /// How many throws one call of [`Rules::cast`] makes.
    fn throws_per_cast(&self) -> u32 {
        1
    }

    /// How many numbers a throw is written with: one for each die that moves a piece of its own.
    fn numbers_a_throw(&self) -> usize
    where
        Self: Game,
    {
        let (throw, _) = self.throws()[0];
        throw.numbers().count()
    }

    /// The latest move of a throw that is still being played, with the state before it.
    fn take_back(&self, _: &State<Self>) -> Option<(State<Self>, Move)>
    where
        Self: Game,
    {
        None
    }

    /// Why one side's piles cannot stand at the start of a turn, if they cannot.
    fn fault_in(&self, piles: &[Pile]) -> Option<String>;

    /// Why games under these rules may never end, if they may.
    fn why_endless(&self) -> Option<&'static str> {
        None
    }

    /// A move as the player who makes it would say it. A capture that scores at once is given with its space.
    fn describe(&self, from: Space, distance: Distance, effect: Effect) -> String;
}
