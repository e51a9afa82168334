//! Buffa de Baldrac: a tables game from Alfonso X's *Libro de los juegos* (1283), folio 79.
//!
//! Both sides enter from the hand with three dice, run against each other, and bear off where the
//! other enters. It is the source of the maximum-move rule. The opening "battle" throw only decides
//! who is first, so it is left out.

mod options;
mod rules;
pub(crate) mod side;
mod words;

pub use options::{BearOff, BuffaOptions, DiceCount, MaxMove};

use super::{
    About, Board, Distance, Effect, Event, Game, Move, Moves, Options, Phase, Pile, Rules, Seat, Space, Spaces, State,
    Transcript, Variant,
};
use crate::chance::{Dice, Faces, Fraction, Stream, Throw};
use crate::engine::{Measure, Notes};
use crate::error::Result;
use crate::policy::guess::buffa as guess;
use crate::solve::index::buffa as index;

const DICE_UNPLAYED: Measure = Measure::share("dice_unplayed", "Dice left unplayed", "dice");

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
        specs: BuffaOptions::specs,
        presets: options::PRESETS,
        rules: &[
            "All pieces start in hand. The sides run against each other, and each die moves one piece once.",
            "A player with a piece in hand can only enter. Two pieces close a point; a lone piece is hit and goes back to hand.",
            "A side bears off once all its pieces are on the last six points. Bearing off the last piece wins.",
        ],
        games: 100_000,
        measures: &[DICE_UNPLAYED],
        faces: "single dice",
    };

    /// The game with these options.
    ///
    /// # Errors
    ///
    /// If an option is out of its range.
    pub fn new(options: BuffaOptions) -> Result<Self> {
        Variant::of(&options).check().map(|()| Self::with_options(options))
    }

    #[inline]
    fn dice(&self) -> Dice {
        Dice { count: self.options.dice.0 }
    }
}

impl Default for Buffa {
    fn default() -> Self {
        Self::with_options(BuffaOptions::default())
    }
}

impl Game for Buffa {
    fn throws(&self) -> &[(Throw, f64)] {
        &self.throws
    }

    #[inline(always)]
    fn receive(&self, state: &mut State<Self>, throw: Throw) {
        self.start_turn(state, throw);
    }

    #[inline(always)]
    fn play(&self, state: &mut State<Self>, chosen: Move) -> Effect {
        debug_assert!(state.moves().contains(chosen), "{chosen:?} is not legal");
        match chosen {
            Move::Step { from, distance } => self.make_move(state, from, distance),
            Move::Stop => {
                state.end_turn();
                Effect::default()
            }
        }
    }
}

impl Rules for Buffa {
    type Options = BuffaOptions;
    type Side = side::Side;
    type Turn = rules::Turn;
    type Word = words::Word;
    type Index = index::Index;

    const MOST_DEPTH: u8 = 3;

    fn with_options(options: BuffaOptions) -> Self {
        let odds = Dice { count: options.dice.0 }.odds();
        let throws = odds.into_iter().map(|(throw, odds)| (throw, odds.to_f64())).collect();
        Self { options, track: options.track.spaces(), throws }
    }

    fn options(&self) -> &BuffaOptions {
        &self.options
    }

    #[inline]
    fn board(&self) -> Board {
        Board {
            track: self.options.track.0,
            pieces: self.options.pieces.0,
            home: "hand",
            gone: "borne off",
            folded: true,
        }
    }

    fn face_odds(&self) -> Vec<(u8, Fraction)> {
        self.dice().face_odds()
    }

    #[inline(always)]
    fn cast(&self, stream: &mut Stream, faces: &mut Faces) -> Throw {
        let dice = self.dice().throw(stream);
        dice.into_iter().for_each(|die| faces.add(die, (die > 0).into()));
        Throw::dice(dice)
    }

    #[inline(always)]
    fn prefer(&self, state: &State<Self>, word: words::Word, moves: &Moves) -> Moves {
        word.prefer(self, state, moves)
    }

    fn objection(&self, own: &[Pile], enemy: &[Pile]) -> Option<String> {
        let stacked = own.iter().chain(enemy).any(|pile| pile.prisoners > 0 || pile.escorted > 0);
        stacked.then(|| "there are prisoners or escorts, which Buffa does not have".to_owned())
    }

    #[inline]
    fn score(&self, state: &State<Self>, seat: Seat) -> u8 {
        self.options.pieces.0 - state.side(seat).count_on(Spaces::ALL)
    }

    fn with_max_move_switched(&self) -> Self {
        let max_move = if self.options.max_move == MaxMove::On { MaxMove::Off } else { MaxMove::On };
        Self::with_options(BuffaOptions { max_move, ..self.options })
    }

    fn observe(&self, transcript: &Transcript, notes: &mut Notes) {
        let mut played = 0;
        for step in transcript.steps(self) {
            played += u8::from(matches!(step.event, Event::Move(Move::Step { .. })));
            if step.ends_turn() {
                // The dice that a win makes needless are not counted at all.
                let dice = if step.after.phase == Phase::Won { played } else { self.options.dice.0 };
                (0..dice).for_each(|die| notes.add(&DICE_UNPLAYED, 0, die >= played));
                played = 0;
            }
        }
    }

    #[inline]
    fn guess(&self, state: &State<Self>) -> f64 {
        guess::win_chance(self, state)
    }

    fn describe(&self, from: Space, distance: Distance, effect: Effect) -> String {
        let start = if from == Space::HOME { "hand".to_owned() } else { from.to_string() };
        match effect.lands_on {
            Some(to) => format!("{start} to {to}{}", if effect.captures { ", hits" } else { "" }),
            None => format!("{start} off with the {}", distance.0),
        }
    }

    fn table_size(&self) -> Result<f64> {
        index::size(&self.options)
    }

    fn index(&self) -> index::Index {
        index::Index::new(self)
    }
}
