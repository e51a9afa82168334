//! The values of the options that players make up at their own tables. None is claimed as historical.
//!
//! The doc comment of each word is also the rule as a report prints it.

use strum::{EnumMessage, VariantArray};

use crate::games::options::numeric_option_types;
use crate::games::{Domain, Space, Spaces, Track, Wording};
use crate::text::counted;

/// The spaces on which nothing can be captured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumMessage, VariantArray)]
#[non_exhaustive]
pub enum Safe {
    /// No space of the track is safe.
    #[strum(serialize = "none", message = "no safe spaces")]
    None,
    /// House rule: no move may land on an enemy who stands on the middle space, or on the middle two of an even track.
    #[strum(serialize = "centre", serialize = "center", message = "a safe centre")]
    Centre,
    /// House rule: no move may land on an enemy who stands on the first or the last space.
    #[strum(serialize = "ends", message = "safe ends")]
    Ends,
}

impl Safe {
    /// They are the same spaces in either player's numbers.
    pub(super) fn spaces(self, Track(length): Track) -> Spaces {
        let with_opposite = |space| Spaces::only(Space(space)) | Spaces::only(Space(length + 1 - space));
        match self {
            Self::None => Spaces::NONE,
            Self::Centre => with_opposite(length.div_ceil(2)),
            Self::Ends => with_opposite(1),
        }
    }
}

/// What earns the same player another throw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumMessage, VariantArray)]
#[non_exhaustive]
pub enum Again {
    /// Nothing earns an extra throw.
    #[strum(serialize = "never", message = "no extra throws")]
    Never,
    /// House rule: the highest throw possible earns another in the same turn, whether or not it could be played.
    #[strum(serialize = "highest", message = "another throw after the highest")]
    Highest,
    /// House rule: a capture earns another throw in the same turn.
    #[strum(serialize = "capture", message = "another throw after a capture")]
    Capture,
}

/// The throw that it takes to score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumMessage, VariantArray)]
#[non_exhaustive]
pub enum Arrival {
    /// A captor needs no exact throw to score.
    #[strum(serialize = "any", message = "scoring with any throw")]
    Any,
    /// House rule: a captor may not go beyond the city that it is heading for, even to win.
    #[strum(serialize = "exact", message = "an exact throw to score")]
    Exact,
}

/// The most stacks that a player may have on the track. A free piece counts as a stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InPlay(pub u8);

numeric_option_types!(InPlay);

impl InPlay {
    /// Nobody has more pieces than this.
    pub const NO_LIMIT: Self = Self(15);
    pub(super) const DOMAIN: Domain = Domain::Number { range: 1..=Self::NO_LIMIT.0 as i32, wording: Self::wording };

    fn wording(limit: i32) -> Wording {
        if limit == i32::from(Self::NO_LIMIT.0) {
            let meaning = "A player may have any number of pieces on the track.".to_owned();
            return Wording { label: "no limit on stacks".to_owned(), meaning };
        }
        let stacks = counted(limit, "stack");
        Wording {
            label: format!("at most {stacks} each"),
            meaning: format!(
                "House rule: a player who has {stacks} on the track may not enter another piece. A lone piece counts \
                 as a stack."
            ),
        }
    }
}
