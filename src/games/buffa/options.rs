//! The options of Buffa de Baldrac. The doc comment of each word below is also the rule as a report prints it.

use strum::{EnumMessage, VariantArray};

use crate::games::options::{declare_options, numeric_option_types};
use crate::games::{Domain, GameKind, Handicap, Pieces, Preset, Spec, Start, Track, Variant};

declare_options! {
    /// The rules to play by. The default is the game of the book: 24 points, 15 pieces, three dice.
    pub struct BuffaOptions for GameKind::Buffa {
        /// The points, from 12 to 48.
        pub track: Track = Track(24)
            => Spec::new("track length", "points on the board", Domain::count(12..=48, "point", "points")),
        /// The pieces a player, from 1 to 15.
        pub pieces: Pieces = Pieces(15)
            => Spec::new("piece count", "pieces a player", Domain::count(1..=15, "piece", "pieces")),
        /// How much of a throw must be used.
        pub max_move: MaxMove = MaxMove::On
            => Spec::new("maximum-move rule", "how much of a throw must be used", Domain::words::<MaxMove>()),
        /// The dice in a throw, 2 or 3.
        pub dice: DiceCount = DiceCount(3)
            => Spec::new("dice count", "dice a throw", Domain::count(2..=3, "die", "dice")).changing_odds(),
        /// Which die bears a piece off.
        pub bear_off: BearOff = BearOff::Exact
            => Spec::new("bearing-off rule", "which die bears a piece off", Domain::words::<BearOff>()),
        /// The head start that one player gives the other.
        pub handicap: Handicap = Handicap::NONE => Handicap::spec(),
        /// The position in which play begins. It excludes a handicap.
        pub start: Start = Start::USUAL => Start::spec(),
    }
}

/// The first is the default.
pub const PRESETS: &[Preset] =
    &[Preset { name: "alfonso", label: "Alfonso's rules", variant: || Variant::of(&BuffaOptions::default()) }];

/// The number of dice in a throw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DiceCount(pub u8);

numeric_option_types!(DiceCount);

/// How much of a throw must be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumMessage, VariantArray)]
#[non_exhaustive]
pub enum MaxMove {
    /// A play must use as many dice as it can, and then as many pips.
    #[strum(serialize = "on", serialize = "true", message = "maximum move on")]
    On,
    /// The dice are taken in any order, until none that is left can be played.
    #[strum(serialize = "off", serialize = "false", message = "maximum move off")]
    Off,
    /// The dice are taken in any order, and the player may stop after any move.
    #[strum(serialize = "optional", message = "optional moves")]
    Optional,
}

/// Which die bears a piece off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumMessage, VariantArray)]
#[non_exhaustive]
pub enum BearOff {
    /// A piece bears off only with the die that takes it exactly off the board.
    #[strum(serialize = "exact", message = "exact bearing off")]
    Exact,
    /// A larger die may also bear off a piece from the rearmost point.
    #[strum(serialize = "over", message = "bearing off with larger dice")]
    Over,
}
