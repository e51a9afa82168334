//! Settling on one of the moves that are kept, by chance: `Chain::choose_from` and `Moves::pick` in every lane.

use super::bits::{Bits, LANES, PerLane};
use super::lanes::Lanes;
use super::streams::Streams;
use super::throwing::Thrower;
use crate::games::Seat;

/// The starts that one pass over the lanes can drop. It is all that five pieces need.
const DROPS_A_PASS: u8 = 4;

impl<B: Bits> Lanes<B> {
    /// Where there is a choice, draws a random word. If it is below `threshold`, every legal move is kept again.
    #[inline(always)]
    pub fn add_noise(&mut self, streams: &mut Streams, threshold: u32) {
        for lane in 0..LANES {
            let legal = self.legal[lane];
            let at_random = streams.draw(lane, self.playing[lane] & legal.several()) < threshold;
            self.kept[lane] |= legal & B::mask(at_random);
        }
    }

    /// Drops a random number of the lowest kept starts, of which there are at most `max_starts`. The lowest that is
    /// left is then the move.
    #[inline(always)]
    pub fn pick(&mut self, seat: Seat, thrower: &Thrower, streams: &mut Streams, max_starts: u8) {
        let low_bits_for_pick = if let Thrower::FairSticks(_) = thrower {
            0xFF00
        } else {
            streams.draw_words(|lane| self.playing[lane] & self.kept[lane].any());
            0xFFFF
        };
        let words = streams.latest();
        // Moves rank by rising own space, and the second player's spaces rise toward the low bits.
        let ranks_downward = B::mask(seat == Seat::Second);
        let mut to_drop: PerLane<B> = [B::ZERO; LANES];
        for (lane, to_drop) in to_drop.iter_mut().enumerate() {
            let count = self.kept[lane].size();
            let rank = share_of(count.widened() as u16, words.high[lane], words.low[lane] & low_bits_for_pick);
            // With every bit flipped a rank is -1 - rank, and that plus `count` is the rank from the other end.
            *to_drop = (B::narrowed(rank.into()) ^ ranks_downward).plus(count & ranks_downward);
            self.drop_starts(lane, 0, *to_drop);
        }
        for dropped in (DROPS_A_PASS..max_starts - 1).step_by(DROPS_A_PASS.into()) {
            for (lane, &to_drop) in to_drop.iter().enumerate() {
                self.drop_starts(lane, dropped, to_drop);
            }
        }
    }

    #[inline(always)]
    fn drop_starts(&mut self, lane: usize, dropped_before: u8, to_drop: B) {
        let mut kept = self.kept[lane];
        for dropped in 0..DROPS_A_PASS {
            // Where the mask is set this is `kept & (kept - 1)`, which clears the lowest bit.
            kept &= kept.plus(B::from(dropped_before.wrapping_add(dropped)).is_below(to_drop));
        }
        self.kept[lane] = kept;
    }
}

/// A word as a fraction of 1, times `count`, rounded down. It is long multiplication in halves, which suit narrow lanes.
#[inline(always)]
fn share_of(count: u16, word_high: u16, word_low: u16) -> u16 {
    let high_half_of_product = |half: u16| (u32::from(half).wrapping_mul(count.into()) >> 16) as u16;
    let carries = high_half_of_product(word_low) > !word_high.wrapping_mul(count);
    high_half_of_product(word_high).wrapping_add(carries.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_in_halves_is_that_of_the_whole_word_on_both_sides_of_every_boundary() {
        for count in 1..=15u64 {
            for word in (1..count).flat_map(|rank| (0..3).map(move |offset| (rank << 32) / count - 1 + offset)) {
                assert_eq!(u64::from(share_of(count as u16, (word >> 16) as u16, word as u16)), (word * count) >> 32);
            }
        }
    }
}
