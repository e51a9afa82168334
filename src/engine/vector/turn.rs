//! One turn in every lane: throw, find the legal moves, choose, move.

use super::frame::{Frame, lowest, mask, or_else};
use super::lanes::{LANES, Lanes, THROW_BITS};
use crate::games::puluc::Puluc;
use crate::policy::Chain;

impl Lanes {
    #[inline(always)]
    pub fn take_turn<const SEAT: usize, const HOMEWARD: bool>(
        &mut self,
        frame: Frame<SEAT, HOMEWARD>,
        max_move: bool,
        chain: &Chain<Puluc>,
    ) {
        self.throw(frame);
        if max_move {
            self.keep_whole_moves(frame);
        }
        let noise = chain.noise.threshold();
        if noise.is_some() {
            self.legal = self.kept;
        }
        for &preference in &chain.preferences {
            self.prefer(frame, preference);
        }
        if let Some(threshold) = noise {
            self.add_noise(threshold);
        }
        self.pick::<SEAT>();
        self.make_move(frame);
    }

    /// Throws the sticks, and keeps the moves that do not land on an own stack.
    #[inline(always)]
    fn throw<const SEAT: usize, const HOMEWARD: bool>(&mut self, frame: Frame<SEAT, HOMEWARD>) {
        for lane in 0..LANES {
            let (word, going) = (self.draw(lane, true), mask(self.going(lane)));
            // Each of the low four bits is a stick. Add them in pairs, then add the pairs.
            let pairs = (word & 0b0101).wrapping_add(word >> 1 & 0b0101);
            let throw = or_else((pairs & 3).wrapping_add(pairs >> 2), 5);
            let counted = (going & 1).wrapping_shl(throw.wrapping_sub(1).wrapping_mul(THROW_BITS));
            self.throws[SEAT][lane] = self.throws[SEAT][lane].wrapping_add(counted);
            self.turns[lane] = self.turns[lane].wrapping_sub(going);
            let own = self.traffic(frame, SEAT, lane);
            self.kept[lane] = own.all() & !own.landing_on(self.stacks[SEAT][lane], throw) & going;
            self.playing[lane] = going;
            (self.word[lane], self.distance[lane]) = (word, throw);
        }
    }

    /// The maximum-move rule: the whole moves of the largest distance that has any.
    #[inline(always)]
    fn keep_whole_moves<const SEAT: usize, const HOMEWARD: bool>(&mut self, frame: Frame<SEAT, HOMEWARD>) {
        for lane in 0..LANES {
            let (own, throw) = (self.traffic(frame, SEAT, lane).only(self.playing[lane]), self.distance[lane]);
            let open = (frame.track | frame.cities[0] | frame.cities[1]) & !self.stacks[SEAT][lane];
            // A stack that holds every enemy piece left may go beyond the city, since that wins.
            let agrees =
                |digit: usize| self.prisoners[digit][lane] ^ mask(self.alive[1 - SEAT][lane] >> digit & 1 == 0);
            let winning = self.kept[lane] & agrees(0) & agrees(1) & agrees(2);
            let (mut kept, mut distance) = (own.landing_on(open, throw) | winning, throw);
            for shorter in [4, 3, 2, 1] {
                let falls_back = mask(kept == 0) & mask((shorter as i32) < throw as i32);
                kept |= own.landing_on(open, shorter) & falls_back;
                distance = shorter & falls_back | distance & !falls_back;
            }
            (self.kept[lane], self.distance[lane]) = (kept, distance);
        }
    }

    /// Where there is a choice, draws a word that may undo the preferences.
    #[inline(always)]
    fn add_noise(&mut self, threshold: u32) {
        for lane in 0..LANES {
            let legal = self.legal[lane];
            let several = legal != lowest(legal);
            let at_random = self.draw(lane, several) < threshold;
            self.kept[lane] |= legal & mask(at_random);
        }
    }

    /// Keeps one start, chosen by the bits of the word that the sticks did not use.
    #[inline(always)]
    fn pick<const SEAT: usize>(&mut self) {
        for lane in 0..LANES {
            let (mut kept, count) = (self.kept[lane], self.kept[lane].count_ones());
            let rank = (self.word[lane] >> 8).wrapping_mul(count) >> 24;
            // Moves rank by rising own space, and the second player's spaces rise toward the low bits.
            let below = if SEAT == 0 { rank } else { count.wrapping_sub(rank).wrapping_sub(1) };
            for dropped in 0..6 {
                // Adding all ones subtracts 1, and `x & (x - 1)` drops the lowest bit.
                kept &= kept.wrapping_add(mask(dropped < below as i32));
            }
            self.kept[lane] = lowest(kept);
        }
    }

    #[inline(always)]
    fn make_move<const SEAT: usize, const HOMEWARD: bool>(&mut self, frame: Frame<SEAT, HOMEWARD>) {
        let enemy = 1 - SEAT;
        for lane in 0..LANES {
            let from = self.kept[lane];
            let to = frame.traffic(SEAT, from, 0, self.laden(lane)).moved(self.distance[lane]) & frame.track;
            let (moves, captures) = (mask(from != 0), mask(to & self.stacks[enemy][lane] != 0));
            let leaves = moves & mask(to == 0);
            // The load moves digit by digit, and a capture is carried into it as in binary addition.
            let (mut carry, mut carried, mut rescued) = (captures, 0, 0);
            for digit in 0..3 {
                let row = self.prisoners[digit][lane];
                let set = mask(row & from != 0);
                carried |= set & 1 << digit;
                rescued |= mask(row & to != 0) & 1 << digit;
                self.prisoners[digit][lane] = row & !(from | to) | to & (set ^ carry);
                carry &= set;
            }
            self.stacks[SEAT][lane] = self.stacks[SEAT][lane] & !from | to;
            self.stacks[enemy][lane] &= !to;
            // A mask counts as -1, so subtracting it adds one.
            let enters = mask(from == frame.cities[SEAT]);
            self.city[SEAT][lane] =
                self.city[SEAT][lane].wrapping_add(rescued).wrapping_add(enters).wrapping_sub(leaves);
            self.alive[enemy][lane] = self.alive[enemy][lane].wrapping_sub(carried & leaves);
            self.limit[lane] &= mask(self.alive[enemy][lane] != 0);
            self.moves[lane] = self.moves[lane].wrapping_sub(moves);
            self.captures[lane] = self.captures[lane].wrapping_sub(captures);
        }
    }
}
