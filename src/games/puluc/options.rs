//! The options of Puluc. The doc comment of each word below is also the rule as a report prints it.

use strum::{EnumMessage, VariantArray};

use super::{Again, Arrival, InPlay, Safe, ThrowWith};
use crate::chance::{Counting, Sticks};
use crate::games::options::{declare_options, numeric_option_types};
use crate::games::{Domain, GameKind, Handicap, Pieces, Preset, Spec, Start, Track, Variant};
use crate::text::Thousandths;

declare_options! {
    /// The rules to play by. The default is the standard game: nine spaces, five pieces, rule 8.
    pub struct PulucOptions for GameKind::Puluc {
        /// The spaces between the cities, from 1 to 50.
        pub track: Track = Track(9)
            => Spec::new("track length", "spaces between the cities", Domain::count(1..=50, "space", "spaces")),
        /// The pieces a player, from 1 to 15.
        pub pieces: Pieces = Pieces(5)
            => Spec::new("piece count", "pieces a player", Domain::count(1..=15, "piece", "pieces")),
        /// Where a captor takes its prisoners.
        pub rule: Rule = Rule::Forward
            => Spec::new("scoring rule", "where a captor takes its prisoners", Domain::words::<Rule>()),
        /// Whether part of a throw may be wasted.
        pub max_move: MaxMove = MaxMove::Off
            => Spec::new("maximum-move rule", "the maximum-move rule, a house rule here", Domain::words::<MaxMove>()),
        /// What becomes of rescued pieces.
        pub rescue: Rescue = Rescue::Instant
            => Spec::new("rescue rule", "what becomes of rescued pieces", Domain::words::<Rescue>()),
        /// What a free piece does at the end of the track.
        pub lap: Lap = Lap::Home
            => Spec::new("lap rule", "what a free piece does at the end of the track", Domain::words::<Lap>()),
        /// When the game is won.
        pub finish: Finish = Finish::Scored
            => Spec::new("winning rule", "when the game is won", Domain::words::<Finish>()),
        /// How throws make up a turn.
        pub throw_mode: ThrowMode = ThrowMode::One
            => Spec::new("throw mode", "how throws make up a turn", Domain::words::<ThrowMode>()),
        /// The sticks in a throw, from 2 to 8.
        pub sticks: StickCount = StickCount(Sticks::STANDARD.count)
            => Spec::new("stick count", "sticks a throw", Domain::count(2..=8, "stick", "sticks")).changing_odds().replaced_by("throw_with"),
        /// How the sticks are read.
        pub counting: Counting = Sticks::STANDARD.counting
            => Spec::new("way of counting", "how the sticks are read", Domain::words::<Counting>()).changing_odds().replaced_by("throw_with"),
        /// Each stick's chance to land face up, from 0.01 to 0.99.
        pub face_up: Thousandths = Sticks::STANDARD.face_up
            => Spec::new("face-up chance", "each stick's chance to land face up", Domain::Chance { range: 10..=990 })
                .changing_odds().replaced_by("throw_with"),
        /// A house rule: the spaces on which nothing can be captured.
        pub safe: Safe = Safe::None
            => Spec::new("safe-space rule", "where nothing can be captured, a house rule", Domain::words::<Safe>())
                .listed_if_used(),
        /// A house rule: what earns another throw.
        pub again: Again = Again::Never
            => Spec::new("extra-throw rule", "what earns another throw, a house rule", Domain::words::<Again>())
                .listed_if_used(),
        /// A house rule: whether it takes an exact throw to score.
        pub arrival: Arrival = Arrival::Any
            => Spec::new("arrival rule", "the throw that it takes to score, a house rule", Domain::words::<Arrival>())
                .listed_if_used(),
        /// A house rule: the most stacks that a player may have on the track, from 1 to 15.
        pub in_play: InPlay = InPlay::NO_LIMIT
            => Spec::new("limit on stacks", "most stacks a player may have on the track, a house rule", InPlay::DOMAIN)
                .listed_if_used(),
        /// What is thrown. Anything but the sticks is a house rule, and needs their three options at their defaults.
        pub throw_with: ThrowWith = ThrowWith::Sticks
            => Spec::new("kind of throw", "what is thrown, a house rule unless sticks", Domain::text::<ThrowWith>())
                .changing_odds().listed_if_used(),
        /// The head start that one player gives the other.
        pub handicap: Handicap = Handicap::NONE => Handicap::spec(),
        /// The position in which play begins. It excludes a handicap.
        pub start: Start = Start::USUAL => Start::spec(),
    }
}

/// The first is the default.
pub const PRESETS: &[Preset] = &[
    Preset { name: "modern", label: "the modern rules", variant: || Variant::of(&PulucOptions::default()) },
    Preset {
        name: "sapper",
        label: "Sapper's rules",
        variant: || {
            Variant::of(&PulucOptions {
                rule: Rule::Home,
                rescue: Rescue::Escort,
                lap: Lap::Wrap,
                throw_mode: ThrowMode::Two,
                counting: Counting::Alike,
                ..PulucOptions::default()
            })
        },
    },
    Preset { name: "bannerlord", label: "Bannerlord's rules", variant: || Variant::of(&PulucOptions::bannerlord()) },
];

impl PulucOptions {
    /// The tavern game of Mount & Blade II: Bannerlord, as it is reported.
    pub(crate) fn bannerlord() -> Self {
        Self {
            track: Track(11),
            pieces: Pieces(6),
            rule: Rule::Home,
            rescue: Rescue::Escort,
            lap: Lap::Bounce,
            finish: Finish::Captive,
            ..Self::default()
        }
    }
}

/// The number of sticks in a throw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StickCount(pub u8);

numeric_option_types!(StickCount);

/// Where a captor takes its prisoners.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumMessage, VariantArray)]
#[non_exhaustive]
pub enum Rule {
    /// Rule 8: a captor goes on to the enemy city, and scores on reaching or passing it.
    #[strum(serialize = "8-forward", serialize = "8", serialize = "forward", message = "rule 8")]
    Forward,
    /// Rule 8.1: a captor turns round, and scores on reaching or passing its own city.
    #[strum(serialize = "8.1-home", serialize = "8.1", serialize = "home", message = "rule 8.1")]
    Home,
    /// Rule 8.1 read literally: a capture scores at once, and the captor goes home.
    #[strum(serialize = "8.1-instant", serialize = "instant", message = "instant rule 8.1")]
    Instant,
}

/// Buffa's maximum-move rule, which in Puluc is a house rule and not a historical one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumMessage, VariantArray)]
#[non_exhaustive]
pub enum MaxMove {
    /// A move may go beyond a city and waste part of the throw.
    #[strum(serialize = "off", serialize = "false", message = "maximum move off")]
    Off,
    /// No part of a throw may be wasted while some move could use it. This is a house rule borrowed from Buffa de
    /// Baldrac, not a historical one.
    #[strum(serialize = "on", serialize = "true", message = "maximum move on (house rule)")]
    On,
}

/// What becomes of rescued pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumMessage, VariantArray)]
#[non_exhaustive]
pub enum Rescue {
    /// Landing on a captor sends its prisoners straight home.
    #[strum(serialize = "instant", message = "instant rescue")]
    Instant,
    /// Rescued pieces stay in the stack, go home when it scores, and are captured with it.
    #[strum(serialize = "escort", message = "escorted rescue")]
    Escort,
}

/// What a free piece does at the end of the track.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumMessage, VariantArray)]
#[non_exhaustive]
pub enum Lap {
    /// A free piece that runs off the track returns to its city.
    #[strum(serialize = "home", message = "laps via the city")]
    Home,
    /// A free piece never leaves the track: after the last space comes the first.
    #[strum(serialize = "wrap", message = "wrapping laps")]
    Wrap,
    /// A free piece turns round at the last space, and walks back to its city.
    #[strum(serialize = "bounce", message = "bouncing laps")]
    Bounce,
}

/// When the game is won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumMessage, VariantArray)]
#[non_exhaustive]
pub enum Finish {
    /// The game goes on until the last prisoner is scored.
    #[strum(serialize = "scored", message = "winning by scoring")]
    Scored,
    /// The game is also won as soon as the enemy has nothing left to move.
    #[strum(serialize = "captive", message = "winning by capture")]
    Captive,
}

/// How throws make up a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumMessage, VariantArray)]
#[non_exhaustive]
pub enum ThrowMode {
    /// A turn is one throw and one move.
    #[strum(serialize = "one", message = "one throw a turn")]
    One,
    /// A turn is throw, move, throw, move.
    #[strum(serialize = "two", message = "two throws a turn")]
    Two,
    /// Two throws are added for one move.
    #[strum(serialize = "summed", message = "two throws summed")]
    Summed,
}
