//! The traits through which everything else knows a game.

use std::fmt::Debug;
use std::hash::Hash;

use super::{
    Distance, Effect, Move, Moves, Options, Phase, Position, Seat, Space, Spaces, State, Transcript, Variant, notation,
};
use crate::chance::{Faces, Fraction, Stream, Throw};
use crate::engine::{Batch, Engine, Ledger, Notes};
use crate::error::{Error, Result};
use crate::policy::{Chain, Word};

/// A game under one set of rules. It is sealed: [`Puluc`](crate::Puluc) and [`Buffa`](crate::Buffa) are the games.
///
/// ```
/// use puluc::{Game, Puluc, Seat, State};
///
/// let game = Puluc::default();
/// let mut state = State::from(game.position("0x3 2 | 0x4 6+1")?);
/// game.receive(&mut state, game.throw("2")?);
/// let capture = state.moves().iter().find(|&step| game.effect(&state, step).captures).unwrap();
/// game.play(&mut state, capture);
/// assert_eq!(state.seen_by(Seat::First).to_string(), "0x4 4+1 | 0x4");
/// # Ok::<(), puluc::Error>(())
/// ```
pub trait Game: Rules {
    /// Every possible throw, with its chance.
    fn throws(&self) -> &[(Throw, f64)];

    /// Gives a throw to a state that awaits one. With no legal move the player passes.
    fn receive(&self, state: &mut State<Self>, throw: Throw);

    /// Makes a move, which must be one of [`State::moves`]. For speed that is checked only in debug builds.
    fn play(&self, state: &mut State<Self>, chosen: Move) -> Effect;

    /// What a legal move would do.
    fn effect(&self, state: &State<Self>, candidate: Move) -> Effect {
        self.play(&mut { *state }, candidate)
    }

    /// The position before turn 1.
    fn start(&self) -> Position<Self> {
        let piles = [Pile { space: Space::HOME, count: self.board().pieces, ..Pile::default() }];
        let side = Self::Side::from_piles(&piles, &piles);
        Position { own: side, enemy: side }
    }

    /// Reads a position at the start of a turn, such as `0x3 2 | 0x4 6+1`.
    ///
    /// # Errors
    ///
    /// If the text is not in the notation, or the position cannot stand under these rules.
    fn position(&self, text: &str) -> Result<Position<Self>> {
        notation::read(self, text)
    }

    /// Reads a throw, such as `3` or `1,2,6`.
    ///
    /// # Errors
    ///
    /// If these sticks or dice cannot give that throw.
    fn throw(&self, text: &str) -> Result<Throw> {
        let mut numbers: Vec<Option<u8>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
        numbers.sort_unstable();
        let throws = || self.throws().iter().map(|&(throw, _)| throw);
        throws().find(|throw| throw.numbers().rev().map(Some).eq(numbers.iter().copied())).ok_or_else(|| {
            let fix = match throws().next().map_or(0, |throw| throw.numbers().count()) {
                1 => format!("the possible throws are {}", crate::text::list(throws())),
                dice => format!("give {dice} numbers from 1 to 6, with commas between them"),
            };
            Error::invalid(format!("'{text}' is not a possible throw under these rules"), fix)
        })
    }
}

/// The part of a game that stays inside the crate.
pub trait Rules: Clone + Debug + Send + Sync + 'static {
    type Options: Options;
    type Side: Side;
    /// What a turn in progress has to remember.
    type Turn: Copy + Debug + Default + Send + Sync;
    type Word: Word;
    type Index: Index<Self>;

    /// The deepest `expectimax` allowed.
    const MOST_DEPTH: u8;

    fn with_options(options: Self::Options) -> Self;

    fn options(&self) -> &Self::Options;

    fn variant(&self) -> Variant {
        Variant::of(self.options())
    }

    fn board(&self) -> Board;

    /// The exact odds of one throw of the sticks, or of one die.
    fn face_odds(&self) -> Vec<(u8, Fraction)>;

    /// Throws the sticks or dice one by one, and counts what they show.
    fn cast(&self, stream: &mut Stream, faces: &mut Faces) -> Throw;

    /// How many throws one call of [`Rules::cast`] makes.
    fn throws_per_cast(&self) -> u32 {
        1
    }

    /// Those of `moves` that `word` prefers. There may be none.
    fn prefer(&self, state: &State<Self>, word: Self::Word, moves: &Moves) -> Moves
    where
        Self: Game;

    /// Why these piles, each sound in itself, cannot stand at the start of a turn.
    fn objection(&self, own: &[Pile], enemy: &[Pile]) -> Option<String>;

    /// Why games under these rules may never end.
    fn warning(&self) -> Option<&'static str> {
        None
    }

    /// The pieces that `seat` has scored or borne off.
    fn score(&self, state: &State<Self>, seat: Seat) -> u8
    where
        Self: Game;

    /// The same game with the maximum-move rule switched, on to off or off to on.
    fn with_max_move_switched(&self) -> Self;

    /// Notes this game's own measures over a finished game.
    fn observe(&self, transcript: &Transcript, notes: &mut Notes);

    /// A quick guess at the win chance of the player who is about to throw, strictly between 0 and 1.
    fn guess(&self, state: &State<Self>) -> f64
    where
        Self: Game;

    /// A move in words, for the player who makes it.
    fn describe(&self, from: Space, distance: Distance, effect: Effect) -> String;

    /// How many slots the solver's table has. It may be vast.
    ///
    /// # Errors
    ///
    /// If the solver does not take such a variant at all.
    fn table_size(&self) -> Result<f64>;

    /// Numbers the positions. Call it only once [`Rules::table_size`] has shown that they fit.
    fn index(&self) -> Self::Index;

    /// Whether [`Rules::play_batch`] has something faster than the scalar loop for these rules.
    fn has_fast_path(&self, _engine: Engine) -> bool {
        false
    }

    /// Plays a batch between two chains. A game may put something faster in place of the scalar loop.
    fn play_batch(&self, batch: &Batch, chains: [&Chain<Self>; 2], _engine: Engine, ledger: &mut Ledger)
    where
        Self: Game,
    {
        batch.play_chains(self, chains, ledger);
    }

    /// The win chance of `seat`, given the chance of whoever is to throw in `state`.
    #[inline(always)]
    fn worth(state: &State<Self>, seat: Seat, to_throw: impl FnOnce() -> f64) -> f64
    where
        Self: Game,
    {
        let chance = if state.phase == Phase::Won { 1.0 } else { to_throw() };
        if state.seat == seat { chance } else { 1.0 - chance }
    }
}

/// One player's pieces.
pub trait Side: Copy + Debug + Eq + Hash + Send + Sync {
    fn from_piles(piles: &[Pile], enemy: &[Pile]) -> Self;

    /// In rising order of space.
    fn piles(&self) -> Vec<Pile>;
}

/// What one player has on one space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pile {
    pub space: Space,
    /// Pieces that can move.
    pub count: u8,
    /// Enemy pieces under them.
    pub prisoners: u8,
    /// Rescued own pieces that travel with them.
    pub escorted: u8,
}

/// What a drawing needs to know about a board.
#[derive(Clone, Copy, Debug)]
pub struct Board {
    pub track: u8,
    pub pieces: u8,
    /// What space 0 is called.
    pub home: &'static str,
    /// What a piece that has left the game is called.
    pub gone: &'static str,
    /// Whether the track is folded into two rows of points.
    pub folded: bool,
}

impl Board {
    /// One player's space in the other's numbers.
    #[inline(always)]
    pub fn opposite(&self, space: Space) -> Space {
        Space(self.track + 1 - space.0)
    }

    /// One player's spaces in the other's numbers.
    #[inline(always)]
    pub fn mirrored(&self, spaces: Spaces) -> Spaces {
        Spaces(spaces.0.reverse_bits() >> (62 - self.track))
    }
}

/// Turns a lead of any size into a chance strictly between 0 and 1, which no lead saturates.
#[inline]
pub fn squash(lead: f64) -> f64 {
    0.5 + 0.5 * lead / (4.0 + lead * lead).sqrt()
}

/// A dense numbering of the states that await a throw, seen by the player who throws.
pub trait Index<G>: Send + Sync {
    /// The slots in the order of solving: play never leads from a layer to a later one.
    fn layers(&self) -> Vec<Layer>;

    fn slot(&self, state: &State<G>) -> u32
    where
        G: Game;

    /// The state in a slot, with the thrower in the first seat. Some slots hold none.
    fn state(&self, slot: u32) -> Option<State<G>>
    where
        G: Game;

    /// A number that most moves raise. Sweeping in its order spreads values fastest; it has no bearing on them.
    fn progress(&self, state: &State<G>) -> u16
    where
        G: Game;
}

/// The slots of the positions with the same pieces left in the game.
pub type Layer = std::ops::Range<u32>;
