//! The preference words, as operations on each lane's set of starts.

use super::frame::{Frame, Movers, highest, lowest, mask, or_else};
use super::lanes::{LANES, Lanes};
use crate::games::Preference;
use crate::games::puluc::words::Word;

/// One lane, as the player who is choosing sees it.
#[derive(Clone, Copy)]
struct View {
    own: Movers,
    enemy: Movers,
    enemy_stacks: u32,
    laden: u32,
    track: u32,
    distance: u32,
    kept: u32,
}

impl View {
    /// The starts of the moves that end on one of `spaces`.
    #[inline(always)]
    fn ending_on(self, spaces: u32) -> u32 {
        self.own.landing_on(spaces, self.distance)
    }

    /// The track spaces that the enemy reaches with `distance`.
    #[inline(always)]
    fn reach(self, distance: u32) -> u32 {
        self.enemy.moved(distance) & self.track
    }

    /// The track spaces that the enemy reaches with some throw.
    #[inline(always)]
    fn in_reach(self) -> u32 {
        self.reach(1) | self.reach(2) | self.reach(3) | self.reach(4) | self.reach(5)
    }

    /// The kept starts whose moves end where the enemy's odds are least.
    #[inline(always)]
    fn safest(self) -> u32 {
        // The least number is found as in a dictionary: from the highest digit down, a 0 is preferred to a 1.
        let mut kept = self.kept;
        for digit in self.enemy_odds() {
            kept = or_else(kept & !self.ending_on(digit), kept);
        }
        kept
    }

    /// The odds, in sixteenths, that the enemy reaches each space. They are in binary, the highest digit first, and
    /// each word holds one digit for every space.
    #[inline(always)]
    fn enemy_odds(self) -> [u32; 5] {
        // The throws 1 to 5 have 4, 6, 4, 1 and 1 sixteenths.
        let by_1 = self.reach(1);
        let by_2 = self.reach(2);
        let by_3 = self.reach(3);
        let by_4 = self.reach(4);
        let by_5 = self.reach(5);

        // The throws 4 and 5 together give 1 or 2.
        let ones = by_4 ^ by_5;
        let two_from_4_and_5 = by_4 & by_5;

        // The throw 2 gives 2 + 4. With the 2 from above, that makes 8 instead.
        let twos = by_2 ^ two_from_4_and_5;
        let four_from_2 = by_2 & !two_from_4_and_5;
        let eight_from_2 = by_2 & two_from_4_and_5;

        // The throws 1 and 3 together give 4 or 8.
        let four_from_1_or_3 = by_1 ^ by_3;
        let eight_from_1_and_3 = by_1 & by_3;

        let fours = four_from_1_or_3 ^ four_from_2;
        let eights = eight_from_1_and_3 ^ eight_from_2 ^ (four_from_1_or_3 & four_from_2);
        let sixteens = eight_from_1_and_3 & eight_from_2;
        [sixteens, eights, fours, twos, ones]
    }
}

impl Lanes {
    /// Applies one word of a chain in every lane.
    #[inline(always)]
    pub fn prefer<const SEAT: usize, const HOMEWARD: bool>(
        &mut self,
        frame: Frame<SEAT, HOMEWARD>,
        preference: Preference<Word>,
    ) {
        let opposite = mask(preference.opposite);
        match preference.word {
            Word::Score => self.narrow(frame, opposite, |view| view.laden & !view.ending_on(view.track)),
            Word::Capture => self.narrow(frame, opposite, |view| view.ending_on(view.enemy_stacks)),
            Word::Rescue => self.narrow(frame, opposite, |view| view.ending_on(view.enemy_stacks & view.laden)),
            Word::Carrier => self.narrow(frame, opposite, |view| view.laden),
            Word::Enter => self.narrow(frame, opposite, |_| frame.cities[SEAT]),
            Word::TwoAway => self.narrow(frame, opposite, |view| view.ending_on(view.reach(2))),
            Word::Exposed => self.narrow(frame, opposite, |view| view.ending_on(view.in_reach())),
            Word::Flee => self.narrow(frame, opposite, View::in_reach),
            Word::Front | Word::Back => {
                // The first player's front is toward the high bits, and the second player's toward the low.
                let wants_highest = (preference.word == Word::Front) == (SEAT == 0);
                if wants_highest {
                    self.narrow(frame, 0, |view| highest(view.kept));
                } else {
                    self.narrow(frame, 0, |view| lowest(view.kept));
                }
            }
            Word::Safest => self.narrow(frame, 0, View::safest),
        }
    }

    /// Keeps the preferred starts, or the others if the mask `opposite` is set, unless that would keep none.
    #[inline(always)]
    fn narrow<const SEAT: usize, const HOMEWARD: bool>(
        &mut self,
        frame: Frame<SEAT, HOMEWARD>,
        opposite: u32,
        preferred: impl Fn(View) -> u32,
    ) {
        for lane in 0..LANES {
            let view = View {
                own: self.movers(frame, SEAT, lane),
                enemy: self.movers(frame, 1 - SEAT, lane),
                enemy_stacks: self.stacks[1 - SEAT][lane],
                laden: self.laden(lane),
                track: frame.track,
                distance: self.distance[lane],
                kept: self.kept[lane],
            };
            self.kept[lane] = or_else(view.kept & (preferred(view) ^ opposite), view.kept);
        }
    }
}
