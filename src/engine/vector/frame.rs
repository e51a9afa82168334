//! The board from one seat, as the lanes hold it.

use super::bits::Bits;
use super::travel::{Bouncing, Lapping, Marks, Stride, Travel, Wrapping};
use crate::games::puluc::{Lap, Puluc, Rule};
use crate::games::{Seat, Space};

#[derive(Clone, Copy)]
pub struct Frame<B> {
    pub seat: Seat,
    /// The spaces between the cities.
    pub track: B,
    pub safe: B,
    pub own_city: B,
    pub enemy_city: B,
    /// How many spaces the track has.
    pub length: u8,
    /// Whether laden stacks walk back to their own city.
    pub is_homeward: bool,
    lap: Lap,
}

impl<B: Bits> Frame<B> {
    pub fn new(game: &Puluc, seat: Seat) -> Self {
        let length = game.options.track.0;
        let cities = [0, length + 1].map(|place| B::ONE.up(place.into()));
        Self {
            seat,
            track: B::narrowed(game.track.0),
            safe: B::narrowed(game.safe.0),
            own_city: cities[seat as usize],
            enemy_city: cities[seat.other() as usize],
            length,
            is_homeward: game.options.rule == Rule::Home,
            lap: game.options.lap,
        }
    }

    /// The bit of a space, which is given in the seat's own numbers.
    #[inline(always)]
    pub fn bit(self, Space(space): Space) -> B {
        let place = if self.seat == Seat::First { space } else { self.length + 1 - space };
        B::ONE.up(place.into())
    }

    /// The space of a bit, in the seat's own numbers.
    #[inline(always)]
    pub fn space(self, bit: B) -> Space {
        let place = bit.widened().trailing_zeros() as u8;
        Space(if self.seat == Seat::First { place } else { self.length + 1 - place })
    }

    #[inline(always)]
    pub fn track_and_cities(self) -> B {
        self.track | self.own_city | self.enemy_city
    }

    /// The stride of a distance that is the same in every lane.
    #[inline(always)]
    pub fn stride(self, distance: u8) -> Stride<B> {
        let within_a_lap = if distance > self.length { (distance - 1) % self.length + 1 } else { distance };
        Stride::new(distance.into(), within_a_lap.into())
    }

    /// As `Puluc::reach`, for a side with these movers.
    #[inline(always)]
    pub fn reach(self, travel: impl Travel<B>, movers: B, marks: Marks<B>, stride: Stride<B>) -> B {
        travel.ends(movers & !travel.coming_round(marks, stride), marks, stride) & self.track & !self.safe
    }

    /// How the seat's pieces travel, if they wrap.
    #[inline(always)]
    pub fn wrapping(self) -> Option<Wrapping<B>> {
        self.lapping(Lap::Wrap)
    }

    /// How the seat's pieces travel, if they bounce.
    #[inline(always)]
    pub fn bouncing(self) -> Option<Bouncing<B>> {
        self.lapping(Lap::Bounce)
    }

    #[inline(always)]
    fn lapping<const BOUNCES: bool>(self, lap: Lap) -> Option<Lapping<B, BOUNCES>> {
        let is_first = self.seat == Seat::First;
        (self.lap == lap && !B::SHIFTS_BY_MULTIPLYING).then_some(Lapping {
            free_go_up: B::mask(is_first),
            laden_go_up: B::mask(is_first != self.is_homeward),
            track: self.track,
            length: self.length.into(),
        })
    }
}
