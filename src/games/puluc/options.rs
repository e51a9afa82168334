//! The options of Puluc.

use crate::chance::{Counting, Sticks};
use crate::games::{GameKind, Options, Pieces, Preset, Spec, Track, Value};
use crate::text::Thousandths;

/// The rules to play by. The default is the standard game: nine spaces, five pieces, rule 8.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PulucOptions {
    /// The spaces between the cities, from 1 to 50.
    pub track: Track,
    /// The pieces a player, from 1 to 15.
    pub pieces: Pieces,
    /// Where a captor takes its prisoners.
    pub rule: Rule,
    /// Whether part of a throw may be wasted.
    pub max_move: MaxMove,
    /// What becomes of rescued pieces.
    pub rescue: Rescue,
    /// What a free piece does at the end of the track.
    pub lap: Lap,
    /// When the game is won.
    pub finish: Finish,
    /// How throws make up a turn.
    pub throw_mode: ThrowMode,
    /// The sticks in a throw, from 2 to 8.
    pub sticks: StickCount,
    /// How the sticks are read.
    pub counting: Counting,
    /// Each stick's chance to land face up, from 0.01 to 0.99.
    pub face_up: Thousandths,
}

/// The number of sticks in a throw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StickCount(pub u8);

/// Where a captor takes its prisoners.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rule {
    /// Rule 8: on to the enemy city.
    Forward,
    /// Rule 8.1: back to its own city, by the throws.
    Home,
    /// Rule 8.1 read literally: a capture scores at once.
    Instant,
}

/// Buffa's maximum-move rule, which in Puluc is a house rule and not a historical one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MaxMove {
    /// A move may go beyond a city.
    Off,
    /// No part of a throw is wasted while some move could use it.
    On,
}

/// What becomes of rescued pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rescue {
    /// They go straight home.
    Instant,
    /// They stay in the stack and share its fate.
    Escort,
}

/// What a free piece does at the end of the track.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lap {
    /// It returns to its city.
    Home,
    /// It goes on from the first space.
    Wrap,
}

/// When the game is won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finish {
    /// When every enemy piece is scored.
    Scored,
    /// As soon as every enemy piece is scored or a prisoner.
    Captive,
}

/// How throws make up a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ThrowMode {
    /// One throw and one move.
    One,
    /// Throw, move, throw, move.
    Two,
    /// Two throws added for one move.
    Summed,
}

impl PulucOptions {
    #[inline]
    pub(crate) fn handful(&self) -> Sticks {
        Sticks { count: self.sticks.0, counting: self.counting, face_up: self.face_up }
    }
}

impl Default for PulucOptions {
    fn default() -> Self {
        Self {
            track: Track(9),
            pieces: Pieces(5),
            rule: Rule::Forward,
            max_move: MaxMove::Off,
            rescue: Rescue::Instant,
            lap: Lap::Home,
            finish: Finish::Scored,
            throw_mode: ThrowMode::One,
            sticks: StickCount(Sticks::STANDARD.count),
            counting: Sticks::STANDARD.counting,
            face_up: Sticks::STANDARD.face_up,
        }
    }
}

impl Options for PulucOptions {
    const KIND: GameKind = GameKind::Puluc;
    const SPECS: &'static [Spec] = super::specs::SPECS;
    const PRESETS: &'static [Preset] = super::specs::PRESETS;

    fn values(&self) -> Vec<Value> {
        let Self { track, pieces, rule, max_move, rescue, lap, finish, throw_mode, sticks, counting, face_up } = *self;
        let words = [rule as u8, max_move as u8, rescue as u8, lap as u8, finish as u8, throw_mode as u8];
        let small = [track.0, pieces.0].into_iter().chain(words).chain([sticks.0, counting as u8]);
        small.map(u16::from).chain([face_up.0]).map(Value).collect()
    }

    fn from_values(values: &[Value]) -> Self {
        Self {
            track: Track(values[0].small()),
            pieces: Pieces(values[1].small()),
            rule: values[2].among([Rule::Forward, Rule::Home, Rule::Instant]),
            max_move: values[3].among([MaxMove::Off, MaxMove::On]),
            rescue: values[4].among([Rescue::Instant, Rescue::Escort]),
            lap: values[5].among([Lap::Home, Lap::Wrap]),
            finish: values[6].among([Finish::Scored, Finish::Captive]),
            throw_mode: values[7].among([ThrowMode::One, ThrowMode::Two, ThrowMode::Summed]),
            sticks: StickCount(values[8].small()),
            counting: values[9].among([Counting::Faces, Counting::Alike]),
            face_up: Thousandths(values[10].0),
        }
    }
}
