//! The preference words, as operations on each lane's set of starts. They mirror `games/puluc/words.rs`.

use super::bits::{Bits, LANES, PerLane};
use super::frame::Frame;
use super::lanes::Lanes;
use super::odds::Odds;
use super::safest::{self, Workspace};
use super::travel::{Stride, Travel};
use crate::games::puluc::words::Word;
use crate::games::puluc::{InPlay, Puluc, Rule};
use crate::games::{Preference, Seat};

/// The choice that every lane has before it.
pub struct Choice<'a, B, T> {
    pub game: &'a Puluc,
    pub lanes: &'a mut Lanes<B>,
    pub frame: Frame<B>,
    pub travel: T,
}

impl<B: Bits, T: Travel<B>> Choice<'_, B, T> {
    /// Applies one word of a chain in every lane.
    #[inline(always)]
    pub fn prefer(&mut self, preference: Preference<Word>, odds: &Odds, workspace: &mut Workspace<B>) {
        let Frame { track, own_city, seat, .. } = self.frame;
        let opposite = B::mask(preference.opposite);
        let scores_at_once = self.game.options.rule == Rule::Instant;
        match preference.word {
            Word::Score if !scores_at_once => {
                self.narrow(opposite, |choice, lane| choice.lanes.laden[lane] & !choice.ending_on(lane, track));
            }
            Word::Score | Word::Capture => {
                self.narrow(opposite, |choice, lane| choice.ending_on(lane, choice.enemy_stacks(lane)));
            }
            Word::Rescue => self.narrow(opposite, |choice, lane| {
                choice.ending_on(lane, choice.lanes.enemy.movers[lane] & choice.lanes.laden[lane])
            }),
            Word::Carrier => self.narrow(opposite, |choice, lane| choice.lanes.laden[lane]),
            Word::Enter => self.narrow(opposite, |_, _| own_city),
            Word::TwoAway | Word::Exposed => {
                let mut reached = [B::ZERO; LANES];
                let distances = if preference.word == Word::TwoAway { &[2] } else { odds.distances.as_slice() };
                for &distance in distances {
                    self.add_reach_after_move(distance, &mut reached);
                }
                self.narrow(opposite, |choice, lane| choice.ending_on(lane, reached[lane]));
            }
            Word::Flee => {
                let mut reached = [B::ZERO; LANES];
                for &distance in &odds.distances {
                    let stride = self.frame.stride(distance);
                    for (lane, reached) in reached.iter_mut().enumerate() {
                        *reached |= self.reach(lane, stride);
                    }
                }
                self.narrow(opposite, |_, lane| reached[lane]);
            }
            // The first player's front is toward the high bits, and the second player's toward the low.
            Word::Front | Word::Back if (preference.word == Word::Front) == (seat == Seat::First) => {
                self.narrow(B::ZERO, |choice, lane| choice.lanes.kept[lane].highest());
            }
            Word::Front | Word::Back => self.narrow(B::ZERO, |choice, lane| choice.lanes.kept[lane].lowest()),
            Word::Safest => safest::keep_safest(self, odds, workspace),
        }
    }

    /// Keeps the preferred starts, or the others if the mask `opposite` is set, unless that would keep none.
    #[inline(always)]
    fn narrow(&mut self, opposite: B, preferred: impl Fn(&Self, usize) -> B) {
        for lane in 0..LANES {
            let kept = self.lanes.kept[lane];
            self.lanes.kept[lane] = (kept & (preferred(self, lane) ^ opposite)).or_else(kept);
        }
    }

    #[inline(always)]
    fn enemy_stacks(&self, lane: usize) -> B {
        self.lanes.enemy.movers[lane] & self.frame.track
    }

    /// The starts of the moves that end on one of `spaces`.
    #[inline(always)]
    pub fn ending_on(&self, lane: usize, spaces: B) -> B {
        self.travel.starts(spaces, self.lanes.laden[lane], self.lanes.stride(lane))
    }

    /// The spaces that the enemy reaches with a stride.
    #[inline(always)]
    pub fn reach(&self, lane: usize, stride: Stride<B>) -> B {
        self.frame.reach(self.travel.of_enemy(), self.lanes.enemy.movers[lane], self.lanes.laden[lane], stride)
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
            let entry = self.frame.reach(self.travel.of_enemy(), self.frame.enemy_city, B::ZERO, stride);
            for (lane, reached) in reached.iter_mut().enumerate() {
                *reached |= entry & !scores_at_once & self.enemy_stacks(lane) & self.lanes.enemy.city[lane].any();
            }
        }
    }
}
