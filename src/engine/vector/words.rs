//! The preference words, as operations on each lane's set of starts. They mirror `games/puluc/words.rs`.

use super::bits::{Bits, LANES};
use super::choice::Choice;
use super::frame::Frame;
use super::odds::Odds;
use super::safest::{self, Workspace};
use super::travel::Travel;
use crate::games::puluc::Rule;
use crate::games::puluc::words::Word;
use crate::games::{Preference, Seat};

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
}
