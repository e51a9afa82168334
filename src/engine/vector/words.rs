//! The preference words, as operations on each lane's set of starts.

use super::frame::{Frame, Traffic, highest, lowest, mask, or_else};
use super::lanes::{LANES, Lanes};
use crate::games::Preference;
use crate::games::puluc::words::Word;

/// One lane, as the player who is choosing sees it.
#[derive(Clone, Copy)]
struct View {
    own: Traffic,
    enemy: Traffic,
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

    #[inline(always)]
    fn reach(self, distance: u32) -> u32 {
        self.enemy.moved(distance) & self.track
    }

    #[inline(always)]
    fn in_reach(self) -> u32 {
        self.reach(1) | self.reach(2) | self.reach(3) | self.reach(4) | self.reach(5)
    }

    /// The kept starts whose moves end where the enemy's odds are least.
    #[inline(always)]
    fn safest(self) -> u32 {
        // Throws 1 to 5 have 4, 6, 4, 1 and 1 sixteenths. Add them up on all spaces at once, a binary digit a word.
        let (one, two, three, four, five) = (self.reach(1), self.reach(2), self.reach(3), self.reach(4), self.reach(5));
        let (ones, carry_two) = (four ^ five, four & five);
        let (twos, two_makes_eight) = (two ^ carry_two, two & carry_two);
        let (odd_four, two_makes_four) = (one ^ three, two & !carry_two);
        let eights = one & three ^ two_makes_eight ^ odd_four & two_makes_four;
        let sixteens = one & three & two_makes_eight;
        let mut kept = self.kept;
        for digit in [sixteens, eights, odd_four ^ two_makes_four, twos, ones] {
            kept = or_else(kept & !self.ending_on(digit), kept);
        }
        kept
    }
}

impl Lanes {
    #[inline(always)]
    pub fn prefer<const SEAT: usize, const HOMEWARD: bool>(
        &mut self,
        frame: Frame<SEAT, HOMEWARD>,
        preference: Preference<Word>,
    ) {
        let flip = mask(preference.opposite);
        match preference.word {
            Word::Score => self.narrow(frame, flip, |view| view.laden & !view.ending_on(view.track)),
            Word::Capture => self.narrow(frame, flip, |view| view.ending_on(view.enemy_stacks)),
            Word::Rescue => self.narrow(frame, flip, |view| view.ending_on(view.enemy_stacks & view.laden)),
            Word::Carrier => self.narrow(frame, flip, |view| view.laden),
            Word::Enter => self.narrow(frame, flip, |_| frame.cities[SEAT]),
            Word::TwoAway => self.narrow(frame, flip, |view| view.ending_on(view.reach(2))),
            Word::Exposed => self.narrow(frame, flip, |view| view.ending_on(view.in_reach())),
            Word::Flee => self.narrow(frame, flip, View::in_reach),
            Word::Front | Word::Back if (preference.word == Word::Front) == (SEAT == 0) => {
                self.narrow(frame, 0, |view| highest(view.kept));
            }
            Word::Front | Word::Back => self.narrow(frame, 0, |view| lowest(view.kept)),
            Word::Safest => self.narrow(frame, 0, View::safest),
        }
    }

    /// Keeps the preferred starts, or with `flip` the others, unless that would keep none.
    #[inline(always)]
    fn narrow<const SEAT: usize, const HOMEWARD: bool>(
        &mut self,
        frame: Frame<SEAT, HOMEWARD>,
        flip: u32,
        preferred: impl Fn(View) -> u32,
    ) {
        for lane in 0..LANES {
            let view = View {
                own: self.traffic(frame, SEAT, lane),
                enemy: self.traffic(frame, 1 - SEAT, lane),
                enemy_stacks: self.stacks[1 - SEAT][lane],
                laden: self.laden(lane),
                track: frame.track,
                distance: self.distance[lane],
                kept: self.kept[lane],
            };
            self.kept[lane] = or_else(view.kept & (preferred(view) ^ flip), view.kept);
        }
    }
}
