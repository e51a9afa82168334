//! The word `safest`, which has to add up odds.

use super::bits::{Bits, LANES, PerLane};
use super::choice::Choice;
use super::odds::{Odds, Weights};
use super::travel::Travel;
use crate::games::puluc::words::{MAX_STARTS, MAX_THROWS, SAME_ODDS};

/// Room for the sums, which is too large to set up at every turn.
#[repr(C, align(64))]
pub struct Workspace<B> {
    /// By throw, the spaces that the enemy reaches.
    threats: [PerLane<B>; MAX_THROWS],
    /// The kept starts one by one, and where their moves end.
    starts: [PerLane<B>; MAX_STARTS],
    ends: [PerLane<B>; MAX_STARTS],
    /// By start, the odds of being hit. Only one kind is used.
    whole_risks: [PerLane<u16>; MAX_STARTS],
    real_risks: [PerLane<f64>; MAX_STARTS],
}

impl<B: Bits> Workspace<B> {
    pub fn new() -> Box<Self> {
        let zero = [B::ZERO; LANES];
        Box::new(Self {
            threats: [zero; MAX_THROWS],
            starts: [zero; MAX_STARTS],
            ends: [zero; MAX_STARTS],
            whole_risks: [[0; LANES]; MAX_STARTS],
            real_risks: [[0.0; LANES]; MAX_STARTS],
        })
    }
}

/// Keeps the starts whose moves end where the enemy's odds are least.
#[inline(always)]
pub fn keep_safest<B: Bits, T: Travel<B>>(choice: &mut Choice<'_, B, T>, odds: &Odds, workspace: &mut Workspace<B>) {
    if let Weights::Standard = odds.weights {
        return keep_safest_from_standard_sticks(choice);
    }
    for (&distance, threat) in odds.distances.iter().zip(&mut workspace.threats) {
        *threat = [B::ZERO; LANES];
        choice.add_reach_after_move(distance, threat);
    }
    let count = list_moves(choice, workspace);
    let Workspace { threats, starts, ends, whole_risks, real_risks } = workspace;
    let moves = Listed { starts: &starts[..count], ends: &ends[..count], threats };
    match &odds.weights {
        Weights::Whole(weights) => moves.keep_least(weights, whole_risks, &mut choice.lanes.kept),
        Weights::Real(weights) => moves.keep_least(weights, real_risks, &mut choice.lanes.kept),
        Weights::Standard => {}
    }
}

/// Lists the kept moves of each lane one by one. Returns how many the fullest lane has.
#[inline(always)]
fn list_moves<B: Bits, T: Travel<B>>(choice: &Choice<'_, B, T>, workspace: &mut Workspace<B>) -> usize {
    let lanes = &*choice.lanes;
    let mut unlisted = lanes.kept;
    for (listed, (starts, ends)) in (1..).zip(workspace.starts.iter_mut().zip(&mut workspace.ends)) {
        let mut any_left = B::ZERO;
        for lane in 0..LANES {
            starts[lane] = unlisted[lane].lowest();
            ends[lane] = choice.travel.ends(starts[lane], lanes.marks(lane), lanes.stride(lane));
            unlisted[lane] ^= starts[lane];
            any_left |= unlisted[lane];
        }
        if any_left == B::ZERO {
            return listed;
        }
    }
    MAX_STARTS
}

/// A sum of odds.
trait Risk: Copy + PartialOrd {
    const NONE: Self;
    const ABOVE_ALL: Self;

    fn plus(self, other: Self) -> Self;

    /// The highest risk that counts as equal to this one.
    fn with_tolerance(self) -> Self;
}

impl Risk for u16 {
    const NONE: Self = 0;
    const ABOVE_ALL: Self = Self::MAX;

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.wrapping_add(other)
    }

    #[inline(always)]
    fn with_tolerance(self) -> Self {
        self
    }
}

impl Risk for f64 {
    const NONE: Self = 0.0;
    const ABOVE_ALL: Self = 2.0;

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }

    #[inline(always)]
    fn with_tolerance(self) -> Self {
        self + SAME_ODDS
    }
}

/// Each lane's first kept move, its second and so on. A lane that has run out has empty starts.
struct Listed<'a, B> {
    starts: &'a [PerLane<B>],
    ends: &'a [PerLane<B>],
    threats: &'a [PerLane<B>],
}

impl<B: Bits> Listed<'_, B> {
    #[inline(always)]
    fn keep_least<R: Risk>(&self, weights: &[R], risks: &mut [PerLane<R>], kept: &mut PerLane<B>) {
        let mut least = [R::ABOVE_ALL; LANES];
        for ((starts, ends), risks) in self.starts.iter().zip(self.ends).zip(&mut *risks) {
            let mut sums = [R::NONE; LANES];
            for (threat, &weight) in self.threats.iter().zip(weights) {
                for lane in 0..LANES {
                    sums[lane] = sums[lane].plus(if threat[lane] & ends[lane] == B::ZERO { R::NONE } else { weight });
                }
            }
            for lane in 0..LANES {
                risks[lane] = if starts[lane] == B::ZERO { R::ABOVE_ALL } else { sums[lane] };
                least[lane] = if risks[lane] < least[lane] { risks[lane] } else { least[lane] };
            }
        }
        let mut safest = [B::ZERO; LANES];
        for (starts, risks) in self.starts.iter().zip(risks) {
            for lane in 0..LANES {
                safest[lane] |= starts[lane] & B::mask(risks[lane] <= least[lane].with_tolerance());
            }
        }
        *kept = safest;
    }
}

/// The odds of the standard sticks are so simple that they can be added up for every space at once.
#[inline(always)]
fn keep_safest_from_standard_sticks<B: Bits, T: Travel<B>>(choice: &mut Choice<'_, B, T>) {
    let frame = choice.frame;
    let [one, two, three, four, five] =
        [frame.stride(1), frame.stride(2), frame.stride(3), frame.stride(4), frame.stride(5)];
    for lane in 0..LANES {
        let reach = [
            choice.reach(lane, one),
            choice.reach(lane, two),
            choice.reach(lane, three),
            choice.reach(lane, four),
            choice.reach(lane, five),
        ];
        // The least number is found as in a dictionary: from the highest digit down, a 0 is preferred to a 1.
        let mut kept = choice.lanes.kept[lane];
        for digit in sixteenths(reach) {
            kept = (kept & !choice.ending_on(lane, digit)).or_else(kept);
        }
        choice.lanes.kept[lane] = kept;
    }
}

/// The odds, in sixteenths, that the enemy reaches each space, from the spaces that it reaches with each throw. They
/// are in binary, the highest digit first, and each number holds one digit for every space.
#[inline(always)]
fn sixteenths<B: Bits>([by_1, by_2, by_3, by_4, by_5]: [B; 5]) -> [B; 5] {
    // The throws 1 to 5 have 4, 6, 4, 1 and 1 sixteenths. The throws 4 and 5 together give 1 or 2.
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
