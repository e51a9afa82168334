//! One turn in every lane: throw, find the legal moves, choose, move.
//!
//! All arithmetic here is `wrapping_`, because a check for overflow is a branch and would keep a loop from becoming
//! SIMD wherever such checks are on. A mask of all ones is -1 as a number, so subtracting a mask adds one.

use super::frame::{Frame, lowest, mask, or_else};
use super::lanes::{LANES, Lanes, MAX_THROW, PRISONER_DIGITS, THROW_BITS};
use crate::games::puluc::Puluc;
use crate::policy::Chain;

/// The low bits of a turn's random word that are set aside for the throw.
const BITS_FOR_THROW: u32 = 8;
/// The other bits, which pick the move.
const BITS_FOR_PICK: u32 = u32::BITS - BITS_FOR_THROW;
/// The most starts that can rank before another: a side has at most seven pieces here.
const MAX_RANK: i32 = 6;

/// The throw that the low four bits give, each bit being one stick.
#[inline(always)]
fn throw_of(random_bits: u32) -> u32 {
    // Adds the sticks in two pairs, then adds the pairs.
    let pairs = (random_bits & 0b0101).wrapping_add((random_bits >> 1) & 0b0101);
    let face_up = (pairs & 0b11).wrapping_add(pairs >> 2);
    or_else(face_up, MAX_THROW)
}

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
            let random_bits = self.draw(lane, true);
            let going = mask(self.is_going(lane));
            let throw = throw_of(random_bits);

            // A 1 in the bits that count this throw, or nothing if the game is not going.
            let one_more = (going & 1).wrapping_shl(throw.wrapping_sub(1).wrapping_mul(THROW_BITS));
            self.throws[SEAT][lane] = self.throws[SEAT][lane].wrapping_add(one_more);
            self.turns[lane] = self.turns[lane].wrapping_sub(going);

            let own = self.movers(frame, SEAT, lane);
            let blocked = own.landing_on(self.stacks[SEAT][lane], throw);
            self.kept[lane] = own.all() & !blocked & going;
            self.playing[lane] = going;
            self.random_bits[lane] = random_bits;
            self.distance[lane] = throw;
        }
    }

    /// The maximum-move rule: the whole moves of the largest distance that has any.
    #[inline(always)]
    fn keep_whole_moves<const SEAT: usize, const HOMEWARD: bool>(&mut self, frame: Frame<SEAT, HOMEWARD>) {
        for lane in 0..LANES {
            let own = self.movers(frame, SEAT, lane).only(self.playing[lane]);
            let throw = self.distance[lane];
            let open = (frame.track | frame.cities[0] | frame.cities[1]) & !self.stacks[SEAT][lane];

            // A stack that holds every enemy piece left may go beyond the city, since that wins. Such a stack is on
            // a space where each digit of the number of prisoners matches that digit of the enemy's pieces.
            let matches = |digit: usize| {
                let enemy_pieces = self.alive[1 - SEAT][lane];
                self.prisoners[digit][lane] ^ mask((enemy_pieces >> digit) & 1 == 0)
            };
            let winning = self.kept[lane] & matches(0) & matches(1) & matches(2);

            let mut kept = own.landing_on(open, throw) | winning;
            let mut distance = throw;
            for shorter in [4, 3, 2, 1] {
                let falls_back = mask(kept == 0) & mask((shorter as i32) < (throw as i32));
                kept |= own.landing_on(open, shorter) & falls_back;
                distance = (shorter & falls_back) | (distance & !falls_back);
            }
            self.kept[lane] = kept;
            self.distance[lane] = distance;
        }
    }

    /// Where there is a choice, draws a random word. If it is below `threshold`, every legal move is kept again.
    #[inline(always)]
    fn add_noise(&mut self, threshold: u32) {
        for lane in 0..LANES {
            let legal = self.legal[lane];
            let has_choice = legal != lowest(legal);
            let at_random = self.draw(lane, has_choice) < threshold;
            self.kept[lane] |= legal & mask(at_random);
        }
    }

    /// Keeps one start, chosen by the random bits that the sticks did not use.
    #[inline(always)]
    fn pick<const SEAT: usize>(&mut self) {
        for lane in 0..LANES {
            let mut kept = self.kept[lane];
            let count = kept.count_ones();
            // The bits as a fraction of 1, times `count`, rounded down.
            let rank = (self.random_bits[lane] >> BITS_FOR_THROW).wrapping_mul(count) >> BITS_FOR_PICK;
            // Moves rank by rising own space, and the second player's spaces rise toward the low bits.
            let to_drop = if SEAT == 0 { rank } else { count.wrapping_sub(rank).wrapping_sub(1) };
            for dropped in 0..MAX_RANK {
                // Where the mask is set this is `kept & (kept - 1)`, which clears the lowest bit.
                kept &= kept.wrapping_add(mask(dropped < to_drop as i32));
            }
            self.kept[lane] = lowest(kept);
        }
    }

    /// Makes the move from the one start that is kept. A lane with none passes.
    #[inline(always)]
    fn make_move<const SEAT: usize, const HOMEWARD: bool>(&mut self, frame: Frame<SEAT, HOMEWARD>) {
        let enemy = 1 - SEAT;
        for lane in 0..LANES {
            let from = self.kept[lane];
            let mover = frame.movers(SEAT, from, 0, self.laden(lane));
            // Empty if the move leaves the track.
            let to = mover.moved(self.distance[lane]) & frame.track;
            let moves = mask(from != 0);
            let captures = mask(to & self.stacks[enemy][lane] != 0);
            let leaves_track = moves & mask(to == 0);

            // The number of prisoners moves from `from` to `to` one digit at a time. A capture adds one to it, as
            // the first carry of a binary addition. The prisoners that were on `to` are own pieces, now rescued.
            let mut carry = captures;
            let mut prisoners = 0;
            let mut rescued = 0;
            for digit in 0..PRISONER_DIGITS {
                let spaces = self.prisoners[digit][lane];
                let digit_is_set = mask(spaces & from != 0);
                prisoners |= digit_is_set & (1 << digit);
                rescued |= mask(spaces & to != 0) & (1 << digit);
                let other_spaces = spaces & !(from | to);
                self.prisoners[digit][lane] = other_spaces | (to & (digit_is_set ^ carry));
                carry &= digit_is_set;
            }
            self.stacks[SEAT][lane] = (self.stacks[SEAT][lane] & !from) | to;
            self.stacks[enemy][lane] &= !to;

            // The city gains the rescued pieces, loses a piece that enters, and gains one that leaves the track.
            let enters = mask(from == frame.cities[SEAT]);
            self.city[SEAT][lane] =
                self.city[SEAT][lane].wrapping_add(rescued).wrapping_add(enters).wrapping_sub(leaves_track);

            let scored = prisoners & leaves_track;
            self.alive[enemy][lane] = self.alive[enemy][lane].wrapping_sub(scored);
            self.turn_limit[lane] &= mask(self.alive[enemy][lane] != 0);
            self.moves[lane] = self.moves[lane].wrapping_sub(moves);
            self.captures[lane] = self.captures[lane].wrapping_sub(captures);
        }
    }
}
