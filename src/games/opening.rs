//! Where play begins: the settings `handicap` and `start`, which both games have.
//!
//! They are declared among a game's options, but change no rule. So one solved table or expert serves them all.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::options::numeric_option_types;
use super::{Domain, Game, Notation, OptionType, Pile, Position, Seat, Spec, Value, Wording, notation};
use crate::error::{Error, Result};
use crate::text::counted;

/// The pieces that the second player has scored before the game begins. Below 0, the first player has.
///
/// So above 0 it is the first player who gives the handicap. It must be nearer to 0 than the number of pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Handicap(pub i8);

numeric_option_types!(Handicap);

impl Handicap {
    /// A level game.
    pub const NONE: Self = Self(0);
    pub(crate) const KEY: &str = "handicap";

    pub(super) fn spec() -> Spec {
        let wording = |number: i32| Self(number as i8).wording();
        let help = "pieces that the first player gives, or below 0 is given";
        Spec::new("handicap", help, Domain::Number { range: -14..=14, wording }).of_the_opening().listed_if_used()
    }

    /// Who gives it, unless it is 0.
    pub(crate) fn giver(self) -> Option<Seat> {
        (self != Self::NONE).then_some(if self.0 > 0 { Seat::First } else { Seat::Second })
    }

    /// The handicap that the same player gives once the seats are swapped.
    pub(crate) fn reversed(self) -> Self {
        Self(-self.0)
    }

    /// "expert gives 2 pieces", from the names of the players by seat. There are no words for a level game.
    #[cfg(feature = "cli")]
    pub(crate) fn in_words(self, names: [impl fmt::Display; 2]) -> Option<String> {
        Some(format!("{} gives {}", names[self.giver()? as usize], self.size()))
    }

    /// As the label of a matchup, in which each player has had both seats.
    #[cfg(feature = "cli")]
    pub(crate) fn label_of_matchup(self, names: [String; 2]) -> Option<String> {
        Some(format!("{} giving {}", names[self.giver()? as usize], self.size()))
    }

    fn size(self) -> String {
        counted(self.0.unsigned_abs(), "piece")
    }

    fn wording(self) -> Wording {
        let Some(giver) = self.giver() else {
            return Wording { label: "no handicap".to_owned(), meaning: "Neither player has a handicap.".to_owned() };
        };
        let size = self.size();
        Wording {
            label: format!("the {giver} player giving {size}"),
            meaning: format!(
                "The {giver} player gives a handicap: the {} begins as if it had already scored {size}.",
                giver.other()
            ),
        }
    }
}

/// Both sides of any game have at most so many piles between them, since each has at least one piece.
const MAX_PILES: usize = 30;

/// The position in which play begins, with the first player to throw. It reads and prints as `usual`, or in the
/// notation of [`Game::position`].
///
/// ```
/// use puluc::puluc::PulucOptions;
/// use puluc::{Game, Puluc};
///
/// let mut options = PulucOptions::default();
/// options.start = "0x3 2 | 0x4 6+1".parse()?;
/// assert_eq!(Puluc::new(options)?.start().to_string(), "0x3 2 | 0x4 6+1");
/// # Ok::<(), puluc::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Start(Option<Layout>);

/// The piles of a position that has not been checked against any rules.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Layout {
    /// The first player's, and then the second's.
    piles: [Pile; MAX_PILES],
    /// By seat.
    counts: [u8; 2],
}

impl Layout {
    fn by_seat(&self) -> [&[Pile]; 2] {
        let (first, rest) = self.piles.split_at(self.counts[0].into());
        [first, &rest[..self.counts[1].into()]]
    }
}

impl Start {
    /// Every piece waits to enter, but for any handicap.
    pub const USUAL: Self = Self(None);
    pub(crate) const KEY: &str = "start";

    pub(super) fn spec() -> Spec {
        Spec::new("starting position", "where play begins", Domain::text::<Self>()).of_the_opening().listed_if_used()
    }
}

impl FromStr for Start {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.trim().eq_ignore_ascii_case("usual") {
            return Ok(Self::USUAL);
        }
        let [first, second] = notation::read_piles(text)?;
        let mut piles = [Pile::default(); MAX_PILES];
        let Some(used) = piles.get_mut(..first.len() + second.len()) else {
            return Err(Error::invalid(format!("the position '{text}' has too many pieces"), "a side has at most 15"));
        };
        used.copy_from_slice(&[first.as_slice(), &second].concat());
        Ok(Self(Some(Layout { piles, counts: [first.len() as u8, second.len() as u8] })))
    }
}

impl fmt::Display for Start {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(layout) = &self.0 else { return f.pad("usual") };
        f.pad(&layout.by_seat().map(|piles| notation::write_piles(piles.iter().copied())).iter().join(" | "))
    }
}

impl fmt::Debug for Start {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Start({self})")
    }
}

impl Notation for Start {
    const FORMS: &'static str = "usual, or a position in quotes, as 'puluc moves --help' explains";

    fn label(&self) -> String {
        if *self == Self::USUAL { "the usual start".to_owned() } else { format!("a start at “{self}”") }
    }

    fn meaning(&self) -> String {
        if *self == Self::USUAL {
            return "Play begins at the usual start.".to_owned();
        }
        format!("Play begins at “{self}” in place of the usual start, with the first player's side written first.")
    }
}

impl OptionType for Start {
    fn to_value(self) -> Value {
        Value::Text(self.to_string().into())
    }

    fn from_value(value: &Value) -> Self {
        value.parsed()
    }
}

/// The position before turn 1.
pub(super) fn position<G: Game>(game: &G) -> Position<G> {
    if let Start(Some(layout)) = game.start_setting() {
        return Position::from_piles(layout.by_seat());
    }
    let handicap = game.handicap();
    let mut waiting = [[Pile { count: game.board().pieces, ..Pile::default() }]; 2];
    if let Some(giver) = handicap.giver() {
        waiting[G::loses_pieces_to_score_of(giver.other()) as usize][0].count -= handicap.0.unsigned_abs();
    }
    Position::from_piles([&waiting[0], &waiting[1]])
}

/// Fails unless play can begin as the settings say.
pub(super) fn check<G: Game>(game: &G) -> Result<()> {
    let handicap = game.handicap();
    let start = game.start_setting();
    let pieces = game.board().pieces;
    if *start != Start::USUAL && handicap != Handicap::NONE {
        let fix = "leave out one of them; in a position, the pieces that are not written have been scored";
        return Err(Error::invalid("`start` and `handicap` both say where play begins", fix));
    }
    if handicap.0.unsigned_abs() >= pieces {
        let cause = format!(
            "`handicap = {}` with {} a player would win the game before it begins",
            handicap.0,
            counted(pieces, "piece")
        );
        let fix = match pieces - 1 {
            0 => "a handicap needs at least 2 `pieces`".to_owned(),
            most => format!("give one from -{most} to {most}, or more `pieces`"),
        };
        return Err(Error::invalid(cause, fix));
    }
    if *start != Start::USUAL {
        game.position(&start.to_string()).map_err(|error| {
            let fix = "give a position that can stand under every set of rules played, and is not yet won";
            Error::invalid(format!("`start` cannot be used: {}", error.cause()), fix)
        })?;
    }
    Ok(())
}
