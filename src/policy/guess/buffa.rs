//! A rough win chance, for searchers to use where they stop looking ahead.

use super::Guess;
use crate::games::buffa::side::Side;
use crate::games::buffa::{BearOff, Buffa};
use crate::games::{Distance, Rules, Spaces, State};

// Costs and worths are in pips.

/// What each piece costs beyond its distance, since it takes a die of its own to bear off.
const PIECE_COST: f64 = 8.0;
/// What each pair of pieces on one of the last six points costs when bearing off must be exact.
const CROWDING_COST: f64 = 0.6;
/// What a piece in hand costs.
const IN_HAND_COST: f64 = 4.0;
/// What a closed point in the enemy's way is worth.
const CLOSED_POINT_WORTH: f64 = 4.0;
/// What it is worth on top of that if it is one of the points on which the enemy enters.
const CLOSED_ENTRY_WORTH: f64 = 6.0;
/// What a hit costs beyond the ground lost.
const HIT_COST: f64 = 8.0;
/// The chance that a lone piece is hit by an enemy within one die of it.
const HIT_CHANCE_ONE_DIE: f64 = 0.55;
/// The same when the enemy needs two dice.
const HIT_CHANCE_TWO_DICE: f64 = 0.25;
/// How much of that risk counts for the side that is about to move, and so may get away.
const MOVERS_SHARE_OF_RISK: f64 = 0.3;
/// The lead at which the odds are about three to one.
const LEAD_SCALE: f64 = 80.0;

impl Guess for Buffa {
    const MAX_DEPTH: u8 = 3;

    /// From the work that each side has left.
    #[inline]
    fn guess(&self, state: &State<Self>) -> f64 {
        let own = work_left(self, state.own(), state.enemy(), MOVERS_SHARE_OF_RISK);
        let enemy = work_left(self, state.enemy(), state.own(), 1.0);
        super::lead_to_chance((enemy - own) / LEAD_SCALE)
    }
}

/// The pips that a side has yet to move, plus the costs of its weaknesses, less the worth of its closed points.
#[inline]
fn work_left(game: &Buffa, side: &Side, enemy: &Side, share_of_risk: f64) -> f64 {
    let off = game.off().0;
    let last_six = game.track & !game.before_last_six();

    let mut work = IN_HAND_COST * f64::from(side.count_on(Spaces::HOME));
    for (point, count) in side.counts() {
        work += f64::from(count) * (f64::from(off - point.0) + PIECE_COST);
        if game.options.bear_off == BearOff::Exact && last_six.contains(point) {
            // Pieces on one point all need the same number to bear off.
            // The nearer they are to the end, the fewer other numbers can move them apart.
            let pairs = count * (count - 1) / 2;
            let place_among_last_six = point.0 + 7 - off;
            work += CROWDING_COST * f64::from(pairs) * f64::from(place_among_last_six);
        }
    }

    // In this side's numbers the enemy moves downward.
    let enemy_points = game.board().mirrored(enemy.occupied());
    let within_one_die = within_a_die_below(enemy_points);
    let within_two_dice = within_a_die_below(within_one_die);
    for point in side.lone() & game.track & within_two_dice {
        let hit_chance = if within_one_die.contains(point) { HIT_CHANCE_ONE_DIE } else { HIT_CHANCE_TWO_DICE };
        work += share_of_risk * hit_chance * (f64::from(point.0) + HIT_COST);
    }

    // Subtracting 1 from a single bit gives every bit below it: here, the points ahead of the enemy's rearmost piece.
    let in_enemys_way = Spaces(enemy_points.highest().0.saturating_sub(1)) & game.track;
    // The enemy enters on the last six points, so they count as well, for as long as it has any point to pass.
    let worth_closing = in_enemys_way | last_six.when(!in_enemys_way.is_empty());
    let closed = side.two_or_more() & worth_closing;
    let closed_entries = closed & last_six;
    work - CLOSED_POINT_WORTH * f64::from(closed.size()) - CLOSED_ENTRY_WORTH * f64::from(closed_entries.size())
}

/// The points that lie 1 to 6 below one of `points`.
#[inline(always)]
fn within_a_die_below(points: Spaces) -> Spaces {
    let mut reached = Spaces::NONE;
    for die in 1..=6 {
        reached |= points.behind(Distance(die));
    }
    reached
}
