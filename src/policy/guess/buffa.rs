//! A rough win chance, for searchers to use where they stop looking ahead.

use crate::games::buffa::side::Side;
use crate::games::buffa::{BearOff, Buffa};
use crate::games::{Distance, Evaluate, Rules, Space, Spaces, State};

// Each weight is in pips.

/// What each piece costs beyond its distance, since it takes a die of its own to bear off.
const PIECE: f64 = 8.0;
/// What each pair of pieces on one of the last six points costs when bearing off must be exact.
const CROWDING: f64 = 0.6;
/// What a piece in hand costs.
const HAND: f64 = 4.0;
/// What a closed point in the enemy's way is worth, and what it adds where the enemy enters.
const BLOCK: f64 = 4.0;
const GATE: f64 = 6.0;
/// What a hit costs beyond the ground lost.
const HIT: f64 = 8.0;
/// The chance of a hit from an enemy within one die, or only within two, as a share of its cost.
const NEAR: f64 = 0.55;
const FAR: f64 = 0.25;
/// How much of that risk the side that is about to move still runs.
const OWN_RISK: f64 = 0.3;
/// The lead at which the odds are about three to one.
const SCALE: f64 = 80.0;

impl Evaluate for Buffa {
    const MAX_DEPTH: u8 = 3;

    /// From the work that each side has left.
    #[inline]
    fn guess(&self, state: &State<Self>) -> f64 {
        let own = work(self, state.own(), state.enemy(), OWN_RISK);
        let enemy = work(self, state.enemy(), state.own(), 1.0);
        super::lead_to_chance((enemy - own) / SCALE)
    }
}

#[inline]
fn work(game: &Buffa, side: &Side, enemy: &Side, risk: f64) -> f64 {
    let off = game.off().0;
    let last_six = game.track & !Spaces::below(Space(off - 6));
    let mut work = HAND * f64::from(side.count_on(Spaces::HOME));
    for (point, count) in side.counts() {
        work += f64::from(count) * (f64::from(off - point.0) + PIECE);
        if game.options.bear_off == BearOff::Exact && last_six.contains(point) {
            // A crowd waits for its own number, and the nearer the edge, the fewer other dice can thin it.
            work += CROWDING * f64::from(count * (count - 1) / 2) * f64::from(point.0 + 7 - off);
        }
    }
    // In this side's numbers the enemy comes from above.
    let oncoming = game.board().mirrored(enemy.occupied());
    let within_a_die = |spaces: Spaces| (1..=6).fold(Spaces::NONE, |all, die| all | spaces.behind(Distance(die)));
    let (near, in_the_way) = (within_a_die(oncoming), Spaces(oncoming.highest().0.saturating_sub(1)) & game.track);
    let far = within_a_die(near);
    for point in side.lone() & game.track & far {
        work += risk * if near.contains(point) { NEAR } else { FAR } * (f64::from(point.0) + HIT);
    }
    let closed = side.stacked() & in_the_way | side.stacked() & last_six.when(!in_the_way.is_empty());
    work - BLOCK * f64::from(closed.size()) - GATE * f64::from((closed & last_six).size())
}
