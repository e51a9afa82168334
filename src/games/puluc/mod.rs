//! Puluc, also called Bul or Boolik: a running-fight game played by Maya peoples.
//!
//! Two sides leave their cities at the ends of one track. A piece that lands on an enemy carries it
//! off as a prisoner, and whoever brings every enemy piece to a city wins. The sources differ, and
//! [`PulucOptions`] holds their differences. Teams and stakes are left out.

mod options;
pub(crate) mod rules;
pub(crate) mod side;
pub(crate) mod words;

pub use options::{Finish, Lap, MaxMove, PulucOptions, Rescue, Rule, StickCount, ThrowMode};

pub use crate::chance::Counting;
pub use crate::text::Thousandths;

use itertools::iproduct;

use super::{
    About, Board, Distance, Effect, Game, Move, Moves, Options, Pile, Rules, Seat, Space, Spaces, State, Transcript,
    Variant,
};
use crate::chance::{Faces, Fraction, Sticks, Stream, Throw};
use crate::engine::{Batch, Engine, Ledger, Notes};
use crate::engine::{detail::puluc as detail, vector};
use crate::error::Result;
use crate::policy::Chain;
use crate::policy::guess::puluc as guess;
use crate::solve::index::puluc as index;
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
    pub(crate) throws: Vec<(Throw, f64)>,
}

impl Puluc {
    pub(crate) const ABOUT: About = About {
        name: "puluc",
        title: "Puluc",
        specs: PulucOptions::specs,
        presets: options::PRESETS,
        rules: &[
            "Each player starts with all pieces in a city at one end of the track, and moves one piece by each throw.",
            "A piece may not land on a friend. Landing on an enemy captures it, and the stack then moves as one.",
            "A player who has a legal move must make one. Scoring every enemy piece wins.",
        ],
        games: 1_000_000,
        measures: detail::MEASURES,
        faces: "throws of the sticks",
    };

    /// The game with these options.
    ///
    /// # Errors
    ///
    /// If an option is out of its range.
    pub fn new(options: PulucOptions) -> Result<Self> {
        Variant::of(&options).check().map(|()| Self::with_options(options))
    }

    #[inline]
    pub(crate) fn sticks(&self) -> Sticks {
        sticks_of(&self.options)
    }
}

#[inline]
pub(crate) fn sticks_of(options: &PulucOptions) -> Sticks {
    Sticks { count: options.sticks.0, counting: options.counting, face_up: options.face_up }
}

impl Default for Puluc {
    fn default() -> Self {
        Self::with_options(PulucOptions::default())
    }
}

impl Game for Puluc {
    fn throws(&self) -> &[(Throw, f64)] {
        &self.throws
    }

    #[inline(always)]
    fn receive(&self, state: &mut State<Self>, throw: Throw) {
        self.offer_moves(state, Distance(throw.total()));
    }

    #[inline(always)]
    fn play(&self, state: &mut State<Self>, chosen: Move) -> Effect {
        debug_assert!(state.moves().contains(chosen), "{chosen:?} is not legal");
        let Move::Step { from, distance } = chosen else { return Effect::default() };
        self.make_move(state, from, distance)
    }
}

impl Rules for Puluc {
    type Options = PulucOptions;
    type Side = side::Side;
    type Turn = rules::Turn;
    type Word = words::Word;
    type Index = index::Index;

    const MOST_DEPTH: u8 = 6;

    fn with_options(options: PulucOptions) -> Self {
        let mut odds =
            sticks_of(&options).odds().into_iter().map(|(value, odds)| (value, odds.to_f64())).collect::<Vec<_>>();
        if options.throw_mode == ThrowMode::Summed {
            let mut sums = std::collections::BTreeMap::new();
            iproduct!(&odds, &odds).for_each(|(a, b)| *sums.entry(a.0 + b.0).or_default() += a.1 * b.1);
            odds = sums.into_iter().collect();
        }
        let throws = odds.into_iter().map(|(value, chance)| (Throw::single(value), chance)).collect();
        Self { options, track: options.track.spaces(), throws }
    }

    fn options(&self) -> &PulucOptions {
        &self.options
    }

    #[inline]
    fn board(&self) -> Board {
        Board {
            track: self.options.track.0,
            pieces: self.options.pieces.0,
            home: "city",
            gone: "scored",
            folded: false,
        }
    }

    fn face_odds(&self) -> Vec<(u8, Fraction)> {
        self.sticks().odds()
    }

    #[inline(always)]
    fn cast(&self, stream: &mut Stream, faces: &mut Faces) -> Throw {
        let mut total = 0;
        for _ in 0..self.throws_per_cast() {
            let value = self.sticks().throw(stream);
            faces.add(value, 1);
            total += value;
        }
        Throw::single(total)
    }

    #[inline]
    fn throws_per_cast(&self) -> u32 {
        if self.options.throw_mode == ThrowMode::Summed { 2 } else { 1 }
    }

    #[inline(always)]
    fn prefer(&self, state: &State<Self>, word: words::Word, moves: &Moves) -> Moves {
        moves.keeping(word.prefer(self, state, moves.origins(), moves.distances[0]))
    }

    fn objection(&self, own: &[Pile], enemy: &[Pile]) -> Option<String> {
        side::objection(&self.options, own).or_else(|| side::objection(&self.options, enemy))
    }

    fn warning(&self) -> Option<&'static str> {
        let PulucOptions { track, lap, max_move, .. } = self.options;
        let least = self.throws[0].0.total();
        match () {
            () if lap == Lap::Wrap && track.0 == 1 => Some("pieces wrap on a track of one space"),
            () if max_move == MaxMove::On && least > 1 => Some("the maximum-move rule is on and no throw is a 1"),
            () if lap == Lap::Home && 2 * least > track.0 + 1 => {
                Some("the smallest throw keeps the sides from meeting")
            }
            () => None,
        }
    }

    #[inline]
    fn score(&self, state: &State<Self>, seat: Seat) -> u8 {
        self.options.pieces.0 - state.side(seat.other()).alive
    }

    fn with_max_move_switched(&self) -> Self {
        let max_move = if self.options.max_move == MaxMove::On { MaxMove::Off } else { MaxMove::On };
        Self::with_options(PulucOptions { max_move, ..self.options })
    }

    fn observe(&self, transcript: &Transcript, notes: &mut Notes) {
        detail::observe(self, transcript, notes);
    }

    #[inline]
    fn guess(&self, state: &State<Self>) -> f64 {
        guess::win_chance(self, state)
    }

    fn describe(&self, from: Space, distance: Distance, effect: Effect) -> String {
        let start = if from == Space::HOME { "city".to_owned() } else { from.to_string() };
        let mut text = match effect.lands_on {
            Some(to) => format!("{start} to {to}"),
            None if effect.captures => format!("{start} to {}", self.free_landing(from, distance).unwrap_or_default()),
            None if effect.scores > 0 => format!("{start} off the track"),
            None => format!("{start} round to the city"),
        };
        let deeds = [
            effect.captures.then(|| "captures".to_owned()),
            (effect.rescues > 0).then(|| format!("rescues {}", counted(effect.rescues, "piece"))),
            (effect.scores > 0).then(|| format!("scores {}", effect.scores)),
        ];
        deeds.into_iter().flatten().for_each(|deed| text += &format!(", {deed}"));
        text
    }

    fn table_size(&self) -> Result<f64> {
        Ok(index::size(&self.options))
    }

    fn index(&self) -> index::Index {
        index::Index::new(self)
    }

    fn has_fast_path(&self, engine: Engine) -> bool {
        engine != Engine::Scalar && vector::covers(&self.options)
    }

    fn play_batch(&self, batch: &Batch, chains: [&Chain<Self>; 2], engine: Engine, ledger: &mut Ledger) {
        if self.has_fast_path(engine) {
            vector::play(&self.options, batch, chains, engine, ledger);
        } else {
            batch.play_chains(self, chains, ledger);
        }
    }
}
