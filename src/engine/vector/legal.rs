//! The legal moves of a throw: `Puluc::offer_moves` in every lane.

use super::bits::{Bits, LANES};
use super::frame::Frame;
use super::lanes::Lanes;
use super::travel::{Stride, Travel};

impl<B: Bits> Lanes<B> {
    /// Works out the rest of each lane's [`Stride`] from its distance.
    #[inline(always)]
    pub fn complete_strides(&mut self, frame: Frame<B>, highest_throw: u8) {
        if B::SHIFTS_BY_MULTIPLYING {
            for lane in 0..LANES {
                let stride = Stride::new(self.distance[lane], B::ZERO);
                self.factor_up[lane] = stride.factor_up;
                self.factor_down[lane] = stride.factor_down;
            }
        }
        if frame.wrapping().is_some() {
            let length = B::from(frame.length);
            self.within_a_lap = self.distance;
            for _ in 0..(highest_throw - 1) / frame.length {
                for distance in &mut self.within_a_lap {
                    *distance = distance.minus(length & length.is_below(*distance));
                }
            }
        }
    }

    /// The spaces on which no move may end: own stacks, and enemies who are safe.
    #[inline(always)]
    fn closed(&self, lane: usize, frame: Frame<B>) -> B {
        (self.own.movers[lane] & frame.track) | (self.enemy.movers[lane] & frame.safe)
    }

    /// The starts of the moves that end on an open space or exactly in a city.
    #[inline(always)]
    fn whole_moves(&self, lane: usize, frame: Frame<B>, travel: impl Travel<B>, stride: Stride<B>) -> B {
        let open = frame.track_and_cities() & !self.closed(lane, frame);
        let marks = self.marks(lane);
        self.own.movers[lane] & (travel.starts(open, marks, stride) | travel.coming_round(marks, stride))
    }

    /// The spaces from which a move does not overshoot a city.
    #[inline(always)]
    fn within_the_cities(&self, lane: usize, frame: Frame<B>, travel: impl Travel<B>, stride: Stride<B>) -> B {
        travel.starts(frame.track_and_cities(), self.marks(lane), stride) | travel.wrapping(self.marks(lane))
    }

    #[inline(always)]
    pub fn keep_unblocked_moves(&mut self, frame: Frame<B>, travel: impl Travel<B>) {
        for lane in 0..LANES {
            let (marks, stride) = (self.marks(lane), self.stride(lane));
            let blocked = travel.starts(self.closed(lane, frame), marks, stride) & !travel.coming_round(marks, stride);
            self.kept[lane] = self.own.movers[lane] & !blocked & self.playing[lane];
        }
    }

    /// `arrival = exact`: no laden stack overshoots its city.
    #[inline(always)]
    pub fn keep_exact_arrivals(&mut self, frame: Frame<B>, travel: impl Travel<B>) {
        for lane in 0..LANES {
            self.kept[lane] &= !self.laden[lane] | self.within_the_cities(lane, frame, travel, self.stride(lane));
        }
    }

    /// The maximum-move rule: the whole moves of the largest distance that has any.
    #[inline(always)]
    pub fn keep_longest_whole_moves(&mut self, frame: Frame<B>, travel: impl Travel<B>, highest_throw: u8) {
        for lane in 0..LANES {
            // A stack that holds every enemy piece left may go beyond the city, since that wins.
            let winning = self.prisoners.holding(lane, self.enemy.alive[lane]);
            self.kept[lane] &= self.within_the_cities(lane, frame, travel, self.stride(lane)) | winning;
        }
        // If a winning stack could not overshoot with the whole throw, it cannot with less.
        for shorter in (1..highest_throw).rev() {
            let stride = frame.stride(shorter);
            for lane in 0..LANES {
                let falls_back = !self.kept[lane].any() & stride.distance.is_below(self.distance[lane]);
                let whole = self.whole_moves(lane, frame, travel, stride);
                self.kept[lane] |= whole & falls_back;
                self.distance[lane] = falls_back.choose(stride.distance, self.distance[lane]);
            }
        }
    }
}
