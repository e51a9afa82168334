//! Puluc, also called Bul or Boolik: a running-fight game played by Maya peoples.
//!
//! Two sides leave their cities at the ends of one track. A piece that lands on an enemy carries it
//! off as a prisoner, and whoever brings every enemy piece to a city wins. The sources differ, and
//! [`PulucOptions`] holds their differences. Teams and stakes are left out.

mod endless;
mod house_rules;
mod options;
pub(crate) mod rules;
pub(crate) mod side;
mod throw_with;
pub(crate) mod words;

pub use house_rules::{Again, Arrival, InPlay, Safe};
pub use options::{Finish, Lap, MaxMove, PulucOptions, Rescue, Rule, StickCount, ThrowMode};
pub use throw_with::ThrowWith;

pub use crate::chance::{Counting, Weights};
pub use crate::text::Thousandths;

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{
    About, Board, Distance, Effect, Game, Handicap, Move, Pile, Rules, Seat, Space, Spaces, Start, State, Variant,
};
use crate::chance::{Faces, Fraction, Sticks, Stream, Throw, WeightedDie};
use crate::error::Result;
use crate::text::counted;

/// Puluc under one set of rules.
///
/// ```
/// use puluc::puluc::{PulucOptions, Rule};
/// use puluc::{Game, Pieces, Puluc};
///
/// let mut options = PulucOptions::default();
/// options.pieces = Pieces(3);
/// options.rule = Rule::Home;
/// assert_eq!(Puluc::new(options)?.start().to_string(), "0x3 | 0x3");
/// # Ok::<(), puluc::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Puluc {
    pub(crate) options: PulucOptions,
    /// The spaces between the cities.
    pub(crate) track: Spaces,
    /// Those of them on which nothing can be captured.
    pub(crate) safe: Spaces,
    /// In rising order.
    pub(crate) throws: Vec<(Throw, f64)>,
    /// What is thrown, unless it is the sticks.
    pub(crate) die: Option<WeightedDie>,
}

impl Puluc {
    pub(crate) const ABOUT: About = About {
        name: "puluc",
        title: "Puluc",
        presets: options::PRESETS,
        rules: &[
            "Each player starts with all pieces in a city at one end of the track, and moves one piece by each throw.",
            "A piece may not land on a friend. Landing on an enemy captures it, and the stack then moves as one.",
            "A player who has a legal move must make one. Scoring every enemy piece wins.",
        ],
        default_games: 1_000_000,
    };

    /// The game with these options.
    ///
    /// # Errors
    ///
    /// If an option is out of its range, two exclude each other, or play cannot begin as they say.
    pub fn new(options: PulucOptions) -> Result<Self> {
        Variant::of(&options).check()?;
        Ok(Self::with_options(options))
    }

    #[inline]
    pub(crate) fn highest_throw(&self) -> Distance {
        Distance(self.throws.last().map_or(0, |(throw, _)| throw.total()))
    }

    #[inline]
    pub(crate) fn sticks(&self) -> Sticks {
        Sticks { count: self.options.sticks.0, counting: self.options.counting, face_up: self.options.face_up }
    }

    /// Each distance that a player may get to move, in rising order, with its chance.
    fn throw_odds(&self) -> Vec<(Throw, f64)> {
        let faces = self.face_odds();
        let mut odds = BTreeMap::new();
        for cast in (0..self.throws_per_cast()).map(|_| &faces).multi_cartesian_product() {
            let total = cast.iter().map(|(value, _)| value).sum();
            let chance: f64 = cast.iter().map(|(_, odds)| odds.to_f64()).product();
            *odds.entry(Throw::single(total)).or_default() += chance;
        }
        odds.into_iter().collect()
    }
}

impl Default for Puluc {
    fn default() -> Self {
        Self::with_options(PulucOptions::default())
    }
}

impl Game for Puluc {
    #[inline]
    fn options(&self) -> &PulucOptions {
        &self.options
    }

    #[inline]
    fn score(&self, state: &State<Self>, seat: Seat) -> u8 {
        self.options.pieces.0 - state.side(seat.other()).alive
    }

    fn throws(&self) -> &[(Throw, f64)] {
        &self.throws
    }
}

impl Rules for Puluc {
    type Options = PulucOptions;
    type Side = side::Side;
    type Turn = rules::Turn;

    const MAX_MOVES_A_THROW: u8 = 1;

    fn with_options(options: PulucOptions) -> Self {
        let die = options.throw_with.weights().map(WeightedDie::new);
        let safe = options.safe.spaces(options.track);
        let game = Self { options, track: options.track.spaces(), safe, throws: Vec::new(), die };
        Self { throws: game.throw_odds(), ..game }
    }

    #[inline(always)]
    fn receive_in_line(&self, state: &mut State<Self>, throw: Throw) {
        self.offer_moves(state, Distance(throw.total()));
    }

    #[inline(always)]
    fn play_in_line(&self, state: &mut State<Self>, chosen: Move) -> Effect {
        debug_assert!(state.moves().contains(chosen), "{chosen:?} is not legal");
        let Move::Step { from, distance } = chosen else { return Effect::default() };
        self.make_move(state, from, distance)
    }

    #[inline]
    fn board(&self) -> Board {
        Board {
            track: self.options.track.0,
            pieces: self.options.pieces.0,
            home: "city",
            gone: "scored",
            folded: false,
            safe: self.safe,
            captors_turn_back: self.options.rule == Rule::Home,
            bounces: self.options.lap == Lap::Bounce,
        }
    }

    fn handicap(&self) -> Handicap {
        self.options.handicap
    }

    fn start_setting(&self) -> &Start {
        &self.options.start
    }

    fn loses_pieces_to_score_of(scorer: Seat) -> Seat {
        scorer.other()
    }

    fn face_odds(&self) -> Vec<(u8, Fraction)> {
        match self.options.throw_with.weights() {
            None => self.sticks().odds(),
            Some(weights) => weights.odds(),
        }
    }

    #[inline(always)]
    fn cast(&self, stream: &mut Stream, faces: &mut Faces) -> Throw {
        let mut total = 0;
        for _ in 0..self.throws_per_cast() {
            let value = match &self.die {
                None => self.sticks().throw(stream),
                Some(die) => die.throw(stream),
            };
            faces.add(value, 1);
            total += value;
        }
        Throw::single(total)
    }

    #[inline]
    fn throws_per_cast(&self) -> u32 {
        if self.options.throw_mode == ThrowMode::Summed { 2 } else { 1 }
    }

    fn fault_in(&self, piles: &[Pile]) -> Option<String> {
        side::fault_in(&self.options, piles)
    }

    fn why_endless(&self) -> Option<&'static str> {
        self.cause_of_endless_games()
    }

    fn describe(&self, from: Space, _: Distance, effect: Effect) -> String {
        let start = if from == Space::HOME { "city".to_owned() } else { from.to_string() };
        let mut text = match effect.lands_on {
            Some(to) => format!("{start} to {to}"),
            None if effect.scores > 0 => format!("{start} off the track"),
            None if self.options.lap == Lap::Bounce => format!("{start} back to the city"),
            None => format!("{start} round to the city"),
        };
        if effect.bounces {
            text += ", bounces";
        }
        if effect.captures {
            text += ", captures";
        }
        if effect.rescues > 0 {
            text += &format!(", rescues {}", counted(effect.rescues, "piece"));
        }
        if effect.scores > 0 {
            text += &format!(", scores {}", effect.scores);
        }
        text
    }
}
