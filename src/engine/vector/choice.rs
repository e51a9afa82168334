//! The choice that every lane has before it, and what the preference words ask about it.

use super::bits::{Bits, LANES, PerLane};
use super::frame::Frame;
use super::lanes::Lanes;
use super::travel::{Marks, Stride, Travel};
use crate::games::puluc::{InPlay, Puluc, Rule};

/// The choice that every lane has before it.
pub struct Choice<'a, B, T> {
    pub game: &'a Puluc,
    pub lanes: &'a mut Lanes<B>,
    pub frame: Frame<B>,
    pub travel: T,
}

impl<B: Bits, T: Travel<B>> Choice<'_, B, T> {
    /// Keeps the preferred starts, or the others if the mask `opposite` is set, unless that would keep none.
    #[inline(always)]
    pub fn narrow(&mut self, opposite: B, preferred: impl Fn(&Self, usize) -> B) {
        for lane in 0..LANES {
            let kept = self.lanes.kept[lane];
            self.lanes.kept[lane] = (kept & (preferred(self, lane) ^ opposite)).or_else(kept);
        }
    }

    #[inline(always)]
    pub fn enemy_stacks(&self, lane: usize) -> B {
        self.lanes.enemy.movers[lane] & self.frame.track
    }

    /// The starts of the moves that end on one of `spaces`.
    #[inline(always)]
    pub fn ending_on(&self, lane: usize, spaces: B) -> B {
        self.travel.starts(spaces, self.lanes.marks(lane), self.lanes.stride(lane))
    }

    /// The spaces that the enemy reaches with a stride.
    #[inline(always)]
    pub fn reach(&self, lane: usize, stride: Stride<B>) -> B {
        self.frame.reach(self.travel.of_enemy(), self.lanes.enemy.movers[lane], self.lanes.marks(lane), stride)
    }

    /// Adds the spaces on which a move may end and the enemy then land with `distance`.
    #[inline(always)]
    pub fn add_reach_after_move(&self, distance: u8, reached: &mut PerLane<B>) {
        let stride = self.frame.stride(distance);
        // Under the instant rule a capture does not end on the track.
        let scores_at_once = B::mask(self.game.options.rule == Rule::Instant);
        for (lane, reached) in reached.iter_mut().enumerate() {
            *reached |= self.reach(lane, stride) & !(self.lanes.enemy.movers[lane] & scores_at_once);
        }
        if self.game.options.in_play != InPlay::NO_LIMIT {
            // An enemy who loses a stack is below the limit, and may enter.
            let entry = self.frame.reach(self.travel.of_enemy(), self.frame.enemy_city, Marks::NONE, stride);
            for (lane, reached) in reached.iter_mut().enumerate() {
                *reached |= entry & !scores_at_once & self.enemy_stacks(lane) & self.lanes.enemy.city[lane].any();
            }
        }
    }
}
