//! How much work a side has left in Buffa de Baldrac.
//!
//! Pips are a poor guide where bearing off must be exact: a piece on the last point is one pip from home, and waits six
//! dice for a 1. So the last six points are counted in dice, from a table that is worked out from the rules.

use crate::games::buffa::Buffa;
use crate::games::buffa::side::Side;
use crate::games::{Distance, Space, Spaces};

/// Work is counted in these units, so that a pip and an average die of 3.5 pips are both whole numbers.
pub const WORK_OF_PIP: i32 = 16;
const WORK_OF_DIE: f64 = 56.0;

/// A side's pieces by their distance from bearing off, with those that are further than six counted as six away.
///
/// The low half has four bits for the count at each distance, the shortest lowest. The high half has the pips that
/// bring every piece within six. So spreads add as numbers do.
#[derive(Clone, Copy, Default)]
pub struct Spread(u64);

impl Spread {
    /// By point, that of one piece there.
    pub fn by_point(game: &Buffa) -> [Self; 64] {
        std::array::from_fn(|point| Self::of_one_piece(game, Space(game.options.track.0.min(point as u8))))
    }

    pub fn of_one_piece(game: &Buffa, point: Space) -> Self {
        let distance = game.off().0 - point.0;
        Self((u64::from(distance.saturating_sub(6)) << 32) | (1 << (4 * (distance.min(6) - 1))))
    }

    #[inline(always)]
    pub fn add(&mut self, other: Self, times: u8) {
        self.0 += other.0 * u64::from(times);
    }

    #[inline(always)]
    pub fn pips_to_come_home(self) -> i32 {
        (self.0 >> 32) as i32
    }

    fn of(game: &Buffa, side: &Side) -> Self {
        let mut spread = Self::default();
        for (point, count) in side.counts() {
            spread.add(Self::of_one_piece(game, point), count);
        }
        spread
    }

    /// The pieces that are at most `distance` away.
    #[inline(always)]
    fn within(self, distance: usize) -> usize {
        // The product adds each count to all those above it. No sum is above 15, so none carries.
        (self.0.wrapping_mul(0x11_1111) >> (4 * (distance - 1))) as usize & 0b1111
    }

    #[inline(always)]
    pub fn pieces(self) -> u8 {
        self.within(6) as u8
    }

    /// Its place among all spreads, in the combinatorial number system. Those with fewer pieces come first.
    #[inline(always)]
    fn rank(self) -> usize {
        let mut rank = 0;
        for distance in 1..7 {
            rank += usize::from(SPREADS_WITH_FEWER[distance][self.within(distance)]);
        }
        rank
    }
}

/// By a number of points and one of pieces, the ways to put fewer than so many pieces on those points.
const SPREADS_WITH_FEWER: [[u16; 17]; 7] = {
    let mut ways = [[1; 17]; 7];
    let mut points = 0;
    while points < 7 {
        ways[points][0] = 0;
        let mut pieces = 1;
        while points > 0 && pieces < 17 {
            ways[points][pieces] = ways[points][pieces - 1] + ways[points - 1][pieces];
            pieces += 1;
        }
        points += 1;
    }
    ways
};

/// For each spread on the last six points, the mean dice that bear it off if they are thrown one at a time.
pub struct BearingOff {
    work_by_rank: Vec<u16>,
}

impl BearingOff {
    pub fn new(game: &Buffa) -> Self {
        let pieces = game.options.pieces.0;
        let mut dice_by_rank = vec![None; SPREADS_WITH_FEWER[6][usize::from(pieces) + 1].into()];
        // Every spread can come about from the one with all pieces six away, or from one with a piece fewer.
        let mut side = Side::default();
        for _ in 0..pieces {
            side.add(Spaces::only(Space(game.off().0 - 6)));
            dice_needed(game, side, &mut dice_by_rank);
        }
        let work = |dice: Option<f64>| (dice.unwrap_or(0.0) * WORK_OF_DIE).round() as u16;
        Self { work_by_rank: dice_by_rank.into_iter().map(work).collect() }
    }

    #[inline(always)]
    pub fn work_left(&self, spread: Spread) -> i32 {
        i32::from(self.work_by_rank[spread.rank()]) + WORK_OF_PIP * spread.pips_to_come_home()
    }
}

fn dice_needed(game: &Buffa, side: Side, known: &mut [Option<f64>]) -> f64 {
    if side.occupied().is_empty() {
        return 0.0;
    }
    let rank = Spread::of(game, &side).rank();
    if let Some(dice) = known[rank] {
        return dice;
    }
    let mut playable_dice = 0.0;
    let mut sum_after_each = 0.0;
    for die in (1..=6).map(Distance) {
        let after_each_move = game.starts(&side, game.track, die).map(|from| game.moved(side, from, die));
        if let Some(least) = after_each_move.map(|after| dice_needed(game, after, known)).reduce(f64::min) {
            playable_dice += 1.0;
            sum_after_each += least;
        }
    }
    // A die that can be played comes once in 6 / playable_dice throws.
    *known[rank].insert((6.0 + sum_after_each) / playable_dice)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::Game;
    use crate::testing::game;

    fn dice_for(rules: &str, own: &str) -> f64 {
        let game: Buffa = game(rules);
        let side = game.position(&format!("{own} | 24")).unwrap().own;
        f64::from(BearingOff::new(&game).work_left(Spread::of(&game, &side))) / WORK_OF_DIE
    }

    #[test]
    fn a_piece_on_the_last_point_waits_six_dice_unless_larger_ones_will_do() {
        assert_eq!(dice_for("", "24x15"), 90.0);
        assert_eq!(dice_for("bear_off=over", "24x15"), 15.0);
    }

    #[test]
    fn a_piece_further_back_adds_its_pips() {
        assert_eq!(dice_for("", "12"), dice_for("", "19") + 2.0);
    }

    #[test]
    fn every_spread_is_in_the_table() {
        let table = BearingOff::new(&game("pieces=6"));
        assert!(!table.work_by_rank[1..].contains(&0));
    }
}
