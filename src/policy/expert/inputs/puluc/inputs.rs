//! The inputs of one board of Puluc: the pieces that each side has, and for each stack its place, its load and its
//! danger.

use crate::games::Space;
use crate::games::puluc::side::Load;
use crate::policy::expert::inputs::{COUNTS, InputRange, SIDES};
use crate::policy::expert::learnable::Input;

/// Which throw of the turn is next, and each side's active pieces: those that are not prisoners.
pub const BALANCE: InputRange<3> = InputRange::first([2, COUNTS, COUNTS]);
/// A side's pieces in the city, and its active pieces.
pub const CITY: InputRange<3> = BALANCE.then([SIDES, COUNTS, COUNTS]);
/// A stack's escorted friends, its prisoners and its space.
pub const PLACE: InputRange<4> = CITY.then([SIDES, MAX_ESCORTED as usize + 1, MAX_PRISONERS as usize + 1, SPACES]);
/// Which throw is next; a stack's load, the odds that the enemy reaches it, and the odds that a friend reaches its
/// space and so could avenge it.
pub const DANGER: InputRange<5> = PLACE.then([SIDES, 2, MAX_LOAD as usize + 1, ALL_ODDS as usize + 1, COVER_LEVELS]);
/// Whether a stack is laden, and which of the spaces before it hold an oncoming enemy.
pub const VIEW: InputRange<3> = DANGER.then([SIDES, 2, 1 << VIEW_SPACES]);

// Where a few pieces share a long track, the game is one of keeping distance. Then every pair of them is read too.

/// Which throw is next, and the spaces of one mover of each side.
pub const FOES: InputRange<3> = VIEW.then([2, SPACES, SPACES]);
/// The same, with whether each is laden or turned and only the gap between them, which is learnt sooner.
pub const GAP: InputRange<4> = FOES.then([2, 2, 2, 2 * SPACES]);
/// Which throw is next, and the spaces of two movers of one side.
pub const FRIENDS: InputRange<4> = GAP.then([SIDES, 2, SPACES, SPACES]);

pub const INPUTS: usize = FRIENDS.end();

/// The city and the longest track.
pub const SPACES: usize = 51;
/// Larger numbers are read as these.
pub const MAX_ESCORTED: u8 = 3;
pub const MAX_PRISONERS: u8 = 7;
pub const MAX_LOAD: u8 = 3;
/// Odds are counted in sixteenths.
pub const ALL_ODDS: u8 = 16;
/// The odds of a friend need not be known so well.
pub const COVER_LEVELS: usize = 5;
pub const VIEW_SPACES: u8 = 8;
/// On a track up to this long, a stack's view takes in everything before it, and no pairs are read.
pub const MAX_SHORT_TRACK: u8 = VIEW_SPACES + 1;

/// The first input of each kind that a stack with some load can have. The others follow it.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub struct StackInputs {
    place: Input,
    danger: Input,
    view: Input,
}

impl StackInputs {
    #[inline(always)]
    pub fn of(role: u8, is_second_throw: bool, load: Load) -> Self {
        let [prisoners, escorted] = [load.prisoners(), load.escorted()];
        Self {
            place: PLACE.at([role, escorted.min(MAX_ESCORTED), prisoners.min(MAX_PRISONERS), 0]),
            danger: DANGER.at([role, is_second_throw.into(), (prisoners + escorted).min(MAX_LOAD), 0, 0]),
            view: VIEW.at([role, u8::from(prisoners > 0), 0]),
        }
    }

    /// The same for a free piece that has turned. It has the places of one with an escort, which no free piece has.
    #[inline(always)]
    pub fn turned(self, role: u8) -> Self {
        Self { place: PLACE.at([role, 1, 0, 0]), ..self }
    }

    #[inline(always)]
    pub fn place(self, space: Space) -> Input {
        following(self.place, space.0)
    }

    #[inline(always)]
    pub fn danger(self, danger: Danger) -> Input {
        following(self.danger, danger.0)
    }

    #[inline(always)]
    pub fn view(self, view: u8) -> Input {
        following(self.view, view)
    }
}

#[inline(always)]
fn following(first: Input, places: u8) -> Input {
    Input(first.0.wrapping_add(places.into()))
}

/// The last two places of an input of [`DANGER`], as one number.
#[derive(Clone, Copy)]
pub struct Danger(pub u8);

impl Danger {
    /// From the odds that the enemy and a friend reach a stack's space. They may add up to more than all.
    #[inline(always)]
    pub fn of(enemys_odds: u8, friends_odds: u8) -> Self {
        let cover = (friends_odds.min(ALL_ODDS) + 3) >> 2;
        Self(enemys_odds.min(ALL_ODDS) * COVER_LEVELS as u8 + cover)
    }
}
