//! The inputs of a stored expert of Buffa de Baldrac that has one small network. New experts are in `../buffa/`.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::FixedState;

use super::bearing_off::{BearingOff, Spread, WORK_OF_PIP};
use super::{COUNTS, InputRange, SIDES, THROWER, WAITER};
use crate::games::buffa::Buffa;
use crate::games::buffa::side::Side;
use crate::games::{Orders, PackedPlay, Rules, Space, Spaces, State, for_each_play};
use crate::policy::expert::learnable::{DirectInputs, Encoder, Input};
use crate::policy::expert::network::Sum;

/// A point or the hand, and the pieces on it.
const POINT: InputRange<3> = InputRange::first([SIDES, 49, COUNTS]);
/// For a lone piece: the sixth of the board that it is in, its distance from the nearest oncoming enemy, how many more
/// enemy points lie within one die of it, and the enemy's pieces in hand, which use up dice.
const LONE: InputRange<5> =
    POINT.then([SIDES, 6, OUT_OF_RANGE as usize + 1, MAX_MORE_THREATS as usize + 1, MAX_IN_HAND as usize + 1]);
/// Whether a side's rearmost piece is in hand, and which of the six points before it are closed.
const BLOCKED: InputRange<3> = LONE.then([SIDES, 2, 1 << 6]);
/// Each side's pieces that are not borne off.
const LEFT: InputRange<2> = BLOCKED.then([COUNTS, COUNTS]);

/// No throw goes as far as this.
const OUT_OF_RANGE: u8 = 19;
/// Larger numbers are read as these.
const MAX_MORE_THREATS: u8 = 2;
const MAX_IN_HAND: u8 = 3;
/// No lead in pips, over the root of the pips that are left, comes to this.
const MAX_LEAD: f32 = 30.0;
/// What such a lead is first taken to be worth.
const LOG_ODDS_OF_LEAD: f32 = 10.0;

pub struct BuffaEncoder {
    /// By point, the sixth of the board that it is in.
    sixths: [u8; 64],
    /// By point, that of one piece there.
    spreads: [Spread; 64],
    bearing_off: BearingOff,
}

impl BuffaEncoder {
    pub fn new(game: &Buffa) -> Self {
        let sixth_of = |point: usize| (point.saturating_sub(1) * 6 / usize::from(game.options.track.0)) as u8;
        Self {
            sixths: std::array::from_fn(sixth_of),
            spreads: Spread::by_point(game),
            bearing_off: BearingOff::new(game),
        }
    }

    #[inline(always)]
    fn read_points(&self, role: u8, side: &Side, switch_on: &mut impl FnMut(Input)) -> Spread {
        let mut spread = Spread::default();
        for (point, count) in side.counts() {
            switch_on(POINT.at([role, point.0, count]));
            spread.add(self.spreads[usize::from(point.0)], count);
        }
        spread
    }

    /// What the enemy can do to a side.
    #[inline(always)]
    fn read_dangers(&self, game: &Buffa, role: u8, side: &Side, enemy: &Side, switch_on: &mut impl FnMut(Input)) {
        let in_hand = enemy.count_on(Spaces::HOME).min(MAX_IN_HAND);
        for point in side.lone() & game.track {
            // The enemy's pieces that have yet to pass the point, the nearest in the highest bit.
            let oncoming = enemy.occupied().0 << (64 - game.board().opposite(point).0);
            let distance = (oncoming.leading_zeros() as u8 + 1).min(OUT_OF_RANGE);
            let within_one_die = (oncoming >> (64 - 6)).count_ones() as u8;
            let more_threats = within_one_die.saturating_sub(1).min(MAX_MORE_THREATS);
            switch_on(LONE.at([role, self.sixths[usize::from(point.0)], distance, more_threats, in_hand]));
        }

        let rear = side.rearmost();
        let closed = game.board().mirrored(enemy.two_or_more() & game.track);
        let closed_within_one_die = (closed.0 >> (rear.0 + 1)) as u8 & 0b11_1111;
        switch_on(BLOCKED.at([role, u8::from(rear == Space::HOME), closed_within_one_die]));
    }
}

impl Encoder<Buffa> for BuffaEncoder {
    const INPUTS: usize = LEFT.end();
    /// A pure race; and while the sides can still hit each other, which of them have a piece in hand.
    const STAGES: usize = 5;

    #[inline(always)]
    fn read(&self, game: &Buffa, state: &State<Buffa>, mut switch_on: impl FnMut(Input)) -> DirectInputs {
        let own = state.own();
        let enemy = state.enemy();
        let own_spread = self.read_points(THROWER, own, &mut switch_on);
        let enemy_spread = self.read_points(WAITER, enemy, &mut switch_on);
        switch_on(LEFT.at([own_spread.pieces(), enemy_spread.pieces()]));

        let mut stage = 0;
        if own.rearmost().0 + enemy.rearmost().0 < game.off().0 {
            self.read_dangers(game, THROWER, own, enemy, &mut switch_on);
            self.read_dangers(game, WAITER, enemy, own, &mut switch_on);
            stage = 1 + u8::from(own.rearmost() == Space::HOME) + 2 * u8::from(enemy.rearmost() == Space::HOME);
        }

        // Luck grows with the square root of the work that is left, so a lead is measured against that.
        let own_work = self.bearing_off.work_left(own_spread);
        let enemy_work = self.bearing_off.work_left(enemy_spread);
        let in_pips = |work: i32| work as f32 / WORK_OF_PIP as f32;
        let lead = in_pips(enemy_work - own_work) / in_pips(enemy_work + own_work).sqrt();
        let lead = lead / MAX_LEAD;
        DirectInputs { stage, lead, first_log_odds: LOG_ODDS_OF_LEAD * lead, foregone: None }
    }

    #[inline(always)]
    fn read_plays(
        &self,
        game: &Buffa,
        state: &State<Buffa>,
        empty: Sum<'_>,
        mut visit: impl FnMut(PackedPlay, &State<Buffa>, Sum<'_>, DirectInputs),
    ) {
        let mut seen = Seen([0; _]);
        for_each_play(
            game,
            state,
            Orders::Few,
            #[inline(always)]
            |play, end| {
                if seen.is_new(end) {
                    let mut sum = empty;
                    let reading = self.read_into(game, end, &mut sum);
                    visit(play, end, sum, reading);
                }
            },
        );
    }
}

/// The hashes of some of the positions that one throw has led to. A piece that takes two dice gets to the same point in
/// either order, and about a third of all plays are such repeats.
struct Seen([u64; 128]);

impl Seen {
    #[inline(always)]
    fn is_new(&mut self, end: &State<Buffa>) -> bool {
        let mut hasher = FixedState::default().build_hasher();
        end.own().hash(&mut hasher);
        end.enemy().hash(&mut hasher);
        let hash = hasher.finish();
        let place = hash as usize % self.0.len();
        std::mem::replace(&mut self.0[place], hash) != hash
    }
}
