//! Buffa de Baldrac: a tables game from Alfonso X's *Libro de los juegos* (1283), folio 79.
//!
//! Both sides enter from the hand with three dice, run against each other, and bear off where the
//! other enters. It is the source of the maximum-move rule. The opening "battle" throw only decides
//! who is first, so it is left out.

mod options;
mod rules;
pub(crate) mod side;
pub(crate) mod tree;
mod words;

pub use options::{BearOff, BuffaOptions, DiceCount, MaxMove};

use super::{
    About, Board, Distance, Effect, Game, Handicap, Move, Pile, Rules, Seat, Space, Spaces, Start, State, Variant,
};
use crate::chance::{Dice, Faces, Fraction, Stream, Throw, Weights};
use crate::error::Result;

/// Buffa de Baldrac under one set of rules.
///
/// ```
/// use puluc::buffa::{BuffaOptions, MaxMove};
/// use puluc::{Buffa, Game};
///
/// let mut options = BuffaOptions::default();
/// options.max_move = MaxMove::Off;
/// assert_eq!(Buffa::new(options)?.throws().len(), 56);
/// # Ok::<(), puluc::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Buffa {
    pub(crate) options: BuffaOptions,
    /// Every point.
    pub(crate) track: Spaces,
    throws: Vec<(Throw, f64)>,
}

impl Buffa {
    pub(crate) const ABOUT: About = About {
        name: "buffa",
        title: "Buffa de Baldrac",
        presets: options::PRESETS,
        rules: &[
            "All pieces start in hand. The sides run against each other, and each die moves one piece once.",
            "A player with a piece in hand can only enter. Two pieces close a point; a lone piece is hit and goes back to hand.",
            "A side bears off once all its pieces are on the last six points. Bearing off the last piece wins.",
        ],
        default_games: 100_000,
    };

    /// The game with these options.
    ///
    /// # Errors
    ///
    /// If an option is out of its range, or play cannot begin as the options say.
    pub fn new(options: BuffaOptions) -> Result<Self> {
        Variant::of(&options).check()?;
        Ok(Self::with_options(options))
    }
}

impl Default for Buffa {
    fn default() -> Self {
        Self::with_options(BuffaOptions::default())
    }
}

impl Game for Buffa {
    #[inline]
    fn options(&self) -> &BuffaOptions {
        &self.options
    }

    #[inline]
    fn score(&self, state: &State<Self>, seat: Seat) -> u8 {
        self.options.pieces.0 - state.side(seat).count_on(Spaces::ALL)
    }

    fn throws(&self) -> &[(Throw, f64)] {
        &self.throws
    }
}

impl Rules for Buffa {
    type Options = BuffaOptions;
    type Side = side::Side;
    type Turn = rules::Turn;

    const MAX_MOVES_A_THROW: u8 = 3;

    fn with_options(options: BuffaOptions) -> Self {
        let odds = Dice { count: options.dice.0 }.odds();
        let throws = odds.into_iter().map(|(throw, odds)| (throw, odds.to_f64())).collect();
        Self { options, track: options.track.spaces(), throws }
    }

    #[inline(always)]
    fn receive_in_line(&self, state: &mut State<Self>, throw: Throw) {
        self.start_turn(state, throw);
    }

    #[inline(always)]
    fn play_in_line(&self, state: &mut State<Self>, chosen: Move) -> Effect {
        debug_assert!(state.moves().contains(chosen), "{chosen:?} is not legal");
        match chosen {
            Move::Step { from, distance } => self.make_move(state, from, distance),
            Move::Stop => {
                state.end_turn();
                Effect::default()
            }
        }
    }

    #[inline]
    fn board(&self) -> Board {
        Board {
            track: self.options.track.0,
            pieces: self.options.pieces.0,
            home: "hand",
            gone: "borne off",
            folded: true,
            safe: Spaces::NONE,
            captors_turn_back: false,
            bounces: false,
        }
    }

    fn handicap(&self) -> Handicap {
        self.options.handicap
    }

    fn start_setting(&self) -> &Start {
        &self.options.start
    }

    fn loses_pieces_to_score_of(scorer: Seat) -> Seat {
        scorer
    }

    fn face_odds(&self) -> Vec<(u8, Fraction)> {
        Weights::equal(6).odds()
    }

    #[inline(always)]
    fn cast(&self, stream: &mut Stream, faces: &mut Faces) -> Throw {
        let dice = Dice { count: self.options.dice.0 }.throw(stream);
        for die in dice {
            // A third die that is not there shows 0, and is counted 0 times.
            faces.add(die, (die > 0).into());
        }
        Throw::dice(dice)
    }

    fn take_back(&self, state: &State<Self>) -> Option<(State<Self>, Move)> {
        self.unmake_move(state)
    }

    fn fault_in(&self, piles: &[Pile]) -> Option<String> {
        let has_load = piles.iter().any(|pile| pile.prisoners > 0 || pile.escorted > 0 || pile.turned);
        has_load.then(|| "there are prisoners, escorts or turned pieces, which Buffa does not have".to_owned())
    }

    fn describe(&self, from: Space, distance: Distance, effect: Effect) -> String {
        let start = if from == Space::HOME { "hand".to_owned() } else { from.to_string() };
        match effect.lands_on {
            Some(to) if effect.captures => format!("{start} to {to}, hits"),
            Some(to) => format!("{start} to {to}"),
            None => format!("{start} off with the {}", distance.0),
        }
    }
}
