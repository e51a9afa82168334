//! The options of Buffa de Baldrac.

use crate::games::{Choice, Domain, GameKind, Options, Pieces, Preset, Spec, Track, Value};

/// The rules to play by. The default is the game of the book: 24 points, 15 pieces, three dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BuffaOptions {
    /// The points, from 12 to 48.
    pub track: Track,
    /// The pieces a player, from 1 to 15.
    pub pieces: Pieces,
    /// How much of a throw must be used.
    pub max_move: MaxMove,
    /// The dice in a throw, 2 or 3.
    pub dice: DiceCount,
    /// Which die bears a piece off.
    pub bear_off: BearOff,
}

/// The number of dice in a throw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DiceCount(pub u8);

/// How much of a throw must be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MaxMove {
    /// The most dice, and then the most pips.
    On,
    /// Dice in any order, until none can be played.
    Off,
    /// As `Off`, and the player may stop after any move.
    Optional,
}

/// Which die bears a piece off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BearOff {
    /// Only the exact one.
    Exact,
    /// Also a larger one, from the rearmost point.
    Over,
}

impl Default for BuffaOptions {
    fn default() -> Self {
        Self {
            track: Track(24),
            pieces: Pieces(15),
            max_move: MaxMove::On,
            dice: DiceCount(3),
            bear_off: BearOff::Exact,
        }
    }
}

impl Options for BuffaOptions {
    const KIND: GameKind = GameKind::Buffa;
    const PRESETS: &'static [Preset] = &[Preset { name: "alfonso", label: "Alfonso's rules", settings: &[] }];
    const SPECS: &'static [Spec] = &[
        Spec {
            name: "track",
            title: "track length",
            help: "points on the board",
            domain: Domain::Whole { least: 12, most: 48, unit: ["point", "points"] },
        },
        Spec {
            name: "pieces",
            title: "piece count",
            help: "pieces a player",
            domain: Domain::Whole { least: 1, most: 15, unit: ["piece", "pieces"] },
        },
        Spec::words("max_move", "maximum-move rule", "how much of a throw must be used", MAX_MOVE),
        Spec {
            name: "dice",
            title: "dice count",
            help: "dice a throw",
            domain: Domain::Whole { least: 2, most: 3, unit: ["die", "dice"] },
        },
        Spec::words("bear_off", "bearing-off rule", "which die bears a piece off", BEAR_OFF),
    ];

    fn values(&self) -> Vec<Value> {
        [self.track.0, self.pieces.0, self.max_move as u8, self.dice.0, self.bear_off as u8]
            .map(|value| Value(value.into()))
            .to_vec()
    }

    fn from_values(values: &[Value]) -> Self {
        Self {
            track: Track(values[0].small()),
            pieces: Pieces(values[1].small()),
            max_move: values[2].among([MaxMove::On, MaxMove::Off, MaxMove::Optional]),
            dice: DiceCount(values[3].small()),
            bear_off: values[4].among([BearOff::Exact, BearOff::Over]),
        }
    }
}

const MAX_MOVE: &[Choice] = &[
    Choice::new(&["on", "true"], "maximum move on", "A play must use as many dice as it can, and then as many pips."),
    Choice::new(
        &["off", "false"],
        "maximum move off",
        "The dice are taken in any order, until none that is left can be played.",
    ),
    Choice::new(
        &["optional"],
        "optional moves",
        "The dice are taken in any order, and the player may stop after any move.",
    ),
];

const BEAR_OFF: &[Choice] = &[
    Choice::new(
        &["exact"],
        "exact bearing off",
        "A piece bears off only with the die that takes it exactly off the board.",
    ),
    Choice::new(
        &["over"],
        "bearing off with larger dice",
        "A larger die may also bear off a piece from the rearmost point.",
    ),
];
