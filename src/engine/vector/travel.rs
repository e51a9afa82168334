//! Where a side's pieces get to: `Puluc::headings` and `Puluc::landing`, for a set of spaces at once.
//!
//! Each way of travelling is a type, so that the simple ones pay nothing for the others.

use super::bits::Bits;
use crate::games::Seat;

/// How far a move goes.
#[derive(Clone, Copy)]
pub struct Stride<B> {
    pub distance: B,
    /// The distance less its whole laps, from 1 to the length of the track. Only [`Wrapping`] reads it.
    pub within_a_lap: B,
    /// 2 to the power of the distance, and 2^16 divided by that. They are read only if [`Bits::SHIFTS_BY_MULTIPLYING`].
    pub factor_up: B,
    pub factor_down: B,
}

impl<B: Bits> Stride<B> {
    /// The distance must be below the lanes' width, unless they shift by multiplying.
    #[inline(always)]
    pub fn new(distance: B, within_a_lap: B) -> Self {
        let places = distance.widened() as u16;
        let factor_up = B::narrowed(1u16.unbounded_shl(places.into()).into());
        let factor_down = B::narrowed((1u16 << 15).unbounded_shr(places.wrapping_sub(1).into()).into());
        Self { distance, within_a_lap, factor_up, factor_down }
    }

    /// The spaces moved toward the high bits.
    #[inline(always)]
    pub fn up(self, spaces: B) -> B {
        if B::SHIFTS_BY_MULTIPLYING { B::narrowed(product(spaces, self.factor_up)) } else { spaces.up(self.distance) }
    }

    #[inline(always)]
    pub fn down(self, spaces: B) -> B {
        if B::SHIFTS_BY_MULTIPLYING {
            B::narrowed(product(spaces, self.factor_down) >> 16)
        } else {
            spaces.down(self.distance)
        }
    }
}

/// Of two numbers of 16 bits.
#[inline(always)]
fn product<B: Bits>(a: B, b: B) -> u64 {
    (a.widened() as u32).wrapping_mul(b.widened() as u32).into()
}

/// The spaces, of either side, whose pieces may travel in another way than one that has just entered.
#[derive(Clone, Copy)]
pub struct Marks<B> {
    pub laden: B,
    pub turned: B,
}

impl<B: Bits> Marks<B> {
    pub const NONE: Self = Self { laden: B::ZERO, turned: B::ZERO };

    /// The spaces that are neither.
    #[inline(always)]
    pub fn outward(self) -> B {
        !(self.laden | self.turned)
    }
}

/// How one side's pieces travel.
pub trait Travel<B: Bits>: Copy {
    /// How the other side's do.
    fn of_enemy(self) -> impl Travel<B>;

    /// Where the pieces on `starts` get to, on the track or not.
    fn ends(self, starts: B, marks: Marks<B>, stride: Stride<B>) -> B;

    /// The spaces from which a piece would get to one of `targets`.
    fn starts(self, targets: B, marks: Marks<B>, stride: Stride<B>) -> B;

    /// The spaces from which a piece would never leave the track.
    #[inline(always)]
    fn wrapping(self, _marks: Marks<B>) -> B {
        B::ZERO
    }

    /// The spaces from which a piece would come round to where it stands.
    #[inline(always)]
    fn coming_round(self, _marks: Marks<B>, _stride: Stride<B>) -> B {
        B::ZERO
    }
}

/// Every piece goes toward the high bits, as the first player's do under rule 8.
#[derive(Clone, Copy)]
pub struct Up;

/// Every piece goes toward the low bits.
#[derive(Clone, Copy)]
pub struct Down;

impl<B: Bits> Travel<B> for Up {
    #[inline(always)]
    fn of_enemy(self) -> impl Travel<B> {
        Down
    }

    #[inline(always)]
    fn ends(self, starts: B, _: Marks<B>, stride: Stride<B>) -> B {
        stride.up(starts)
    }

    #[inline(always)]
    fn starts(self, targets: B, _: Marks<B>, stride: Stride<B>) -> B {
        stride.down(targets)
    }
}

impl<B: Bits> Travel<B> for Down {
    #[inline(always)]
    fn of_enemy(self) -> impl Travel<B> {
        Up
    }

    #[inline(always)]
    fn ends(self, starts: B, _: Marks<B>, stride: Stride<B>) -> B {
        stride.down(starts)
    }

    #[inline(always)]
    fn starts(self, targets: B, _: Marks<B>, stride: Stride<B>) -> B {
        stride.up(targets)
    }
}

/// Where pieces get to if those on `going_up` go toward the high bits, and the others toward the low.
#[inline(always)]
fn ends_either_way<B: Bits>(going_up: B, starts: B, stride: Stride<B>) -> B {
    stride.up(starts & going_up) | stride.down(starts & !going_up)
}

#[inline(always)]
fn starts_either_way<B: Bits>(going_up: B, targets: B, stride: Stride<B>) -> B {
    going_up.choose(stride.down(targets), stride.up(targets))
}

/// Laden stacks go back the way that they came, as under rule 8.1.
#[derive(Clone, Copy)]
pub struct Homeward<B> {
    /// A mask.
    free_go_up: B,
}

impl<B: Bits> Homeward<B> {
    #[inline(always)]
    pub fn new(seat: Seat) -> Self {
        Self { free_go_up: B::mask(seat == Seat::First) }
    }
}

impl<B: Bits> Travel<B> for Homeward<B> {
    #[inline(always)]
    fn of_enemy(self) -> impl Travel<B> {
        Self { free_go_up: !self.free_go_up }
    }

    #[inline(always)]
    fn ends(self, starts: B, marks: Marks<B>, stride: Stride<B>) -> B {
        ends_either_way(marks.laden ^ self.free_go_up, starts, stride)
    }

    #[inline(always)]
    fn starts(self, targets: B, marks: Marks<B>, stride: Stride<B>) -> B {
        starts_either_way(marks.laden ^ self.free_go_up, targets, stride)
    }
}

/// What it takes to follow pieces that stay on the track at its far end, under either rule. It needs lanes that can shift.
#[derive(Clone, Copy)]
pub struct Lapping<B, const BOUNCES: bool> {
    /// Masks.
    pub free_go_up: B,
    pub laden_go_up: B,
    pub track: B,
    pub length: B,
}

/// Free pieces go round and round the track.
pub type Wrapping<B> = Lapping<B, false>;

impl<B: Bits> Wrapping<B> {
    /// Going round is a rotation: each free piece gets onto the track either by so far up or by so far down.
    #[inline(always)]
    fn up_and_down(self, stride: Stride<B>) -> (B, B) {
        let up = self.free_go_up.choose(stride.within_a_lap, self.length.minus(stride.within_a_lap));
        (up, self.length.minus(up))
    }
}

impl<B: Bits> Travel<B> for Wrapping<B> {
    #[inline(always)]
    fn of_enemy(self) -> impl Travel<B> {
        Self { free_go_up: !self.free_go_up, laden_go_up: !self.laden_go_up, ..self }
    }

    #[inline(always)]
    fn ends(self, starts: B, marks: Marks<B>, stride: Stride<B>) -> B {
        let (up, down) = self.up_and_down(stride);
        let free = starts & !marks.laden;
        ends_either_way(self.laden_go_up, starts & marks.laden, stride) | free.up(up) | free.down(down)
    }

    #[inline(always)]
    fn starts(self, targets: B, marks: Marks<B>, stride: Stride<B>) -> B {
        let (up, down) = self.up_and_down(stride);
        let on_track = targets & self.track;
        marks.laden.choose(starts_either_way(self.laden_go_up, targets, stride), on_track.down(up) | on_track.up(down))
    }

    #[inline(always)]
    fn wrapping(self, marks: Marks<B>) -> B {
        !marks.laden
    }

    #[inline(always)]
    fn coming_round(self, marks: Marks<B>, stride: Stride<B>) -> B {
        self.track & !marks.laden & B::mask(stride.within_a_lap == self.length)
    }
}

/// Free pieces turn round at the last space.
pub type Bouncing<B> = Lapping<B, true>;

impl<B: Bits> Bouncing<B> {
    #[inline(always)]
    fn going_up(self, marks: Marks<B>) -> B {
        marks.laden.choose(self.laden_go_up, marks.turned ^ self.free_go_up)
    }

    /// Where a bounce can end: the own city, and every space but the last.
    #[inline(always)]
    fn short_of_the_end(self) -> B {
        self.free_go_up.choose(self.track.down(B::ONE), self.track.up(B::ONE))
    }

    /// What the places of the start and the end of a bounce add up to. It is below zero if that end is beyond the city.
    #[inline(always)]
    fn sum_of_places(self, stride: Stride<B>) -> B {
        self.free_go_up.choose(self.length.plus(self.length).minus(stride.distance), stride.distance.plus(2.into()))
    }

    /// Takes the starts of bounces to their ends, and their ends to their starts.
    #[inline(always)]
    fn reflected(self, spaces: B, stride: Stride<B>) -> B {
        // Reversing takes the place p to `top - p`, and the shift takes that to `sum - p`.
        let (sum, top) = (self.sum_of_places(stride), B::from(B::WIDTH - 1));
        let is_low = sum.is_below(top);
        spaces.reversed().up(sum.minus(top) & !is_low).down(top.minus(sum) & is_low) & !sum.is_below(B::ZERO)
    }
}

impl<B: Bits> Travel<B> for Bouncing<B> {
    #[inline(always)]
    fn of_enemy(self) -> impl Travel<B> {
        Self { free_go_up: !self.free_go_up, laden_go_up: !self.laden_go_up, ..self }
    }

    #[inline(always)]
    fn ends(self, starts: B, marks: Marks<B>, stride: Stride<B>) -> B {
        let bounced = self.reflected(starts & marks.outward(), stride) & self.short_of_the_end();
        ends_either_way(self.going_up(marks), starts, stride) | bounced
    }

    #[inline(always)]
    fn starts(self, targets: B, marks: Marks<B>, stride: Stride<B>) -> B {
        let going_up = self.going_up(marks);
        let straight_on = starts_either_way(going_up, targets & self.track, stride);
        let bouncing = self.reflected(targets & self.short_of_the_end(), stride);
        marks.outward().choose(straight_on | bouncing, starts_either_way(going_up, targets, stride))
    }

    #[inline(always)]
    fn coming_round(self, marks: Marks<B>, stride: Stride<B>) -> B {
        let sum = self.sum_of_places(stride);
        let has_a_middle = !(sum & B::ONE).any() & !sum.is_below(B::ZERO);
        B::ONE.up(sum.down(B::ONE)) & has_a_middle & self.track & marks.outward()
    }
}

/// Evaluates `$body` with `$travel` bound to the way in which the pieces of a frame's seat travel.
macro_rules! with_travel {
    ($frame:expr, |$travel:ident| $body:expr) => {{
        use $crate::engine::vector::travel::{Down, Homeward, Up};
        use $crate::games::Seat;
        let frame = $frame;
        if let Some($travel) = frame.wrapping() {
            $body
        } else if let Some($travel) = frame.bouncing() {
            $body
        } else if frame.is_homeward {
            let $travel = Homeward::new(frame.seat);
            $body
        } else if frame.seat == Seat::First {
            let $travel = Up;
            $body
        } else {
            let $travel = Down;
            $body
        }
    }};
}
pub(super) use with_travel;
