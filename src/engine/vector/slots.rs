//! Which game is in each lane, and how finished ones make way for new.

use std::mem::replace;

use super::again::Turns;
use super::bits::{Bits, LANES, LaneSet, MAX_DIGITS};
use super::detail::DetailLanes;
use super::drama::DramaLanes;
use super::frame::Frame;
use super::lanes::{LaneSide, Lanes, Sides};
use super::streams::{Streams, Waiting};
use crate::chance::GameNumber;
use crate::engine::{Batch, Recorder};
use crate::games::puluc::side::Load;
use crate::games::puluc::{Again, Finish, Lap, Puluc, Rescue, ThrowMode};
use crate::games::{Game, MAX_THROWS_A_GAME, Outcome, Rules, Seat, Space, State};

/// Everything that has a part for each lane. It holds only references, so that the compiler can keep it in registers.
pub struct Games<'a, 'k, B> {
    pub lanes: &'a mut Lanes<B>,
    pub streams: &'a mut Streams,
    /// Where a turn can earn extra throws.
    pub turns: Option<&'a mut Turns<B>>,
    pub detail: Option<&'a mut DetailLanes<B>>,
    pub drama: Option<&'a mut DramaLanes<'k>>,
}

/// The position before turn 1, as one lane holds it.
struct Opening<B> {
    /// By seat.
    sides: [LaneSide<B>; 2],
    laden: B,
    turned: B,
    prisoners: [B; MAX_DIGITS],
    escorted: [B; MAX_DIGITS],
}

impl<B: Bits> Opening<B> {
    fn of(game: &Puluc, frames: [Frame<B>; 2]) -> Self {
        let start = State::from(game.start());
        let spaces_where = |test: &dyn Fn(Seat, Space) -> bool| {
            let mut spaces = B::ZERO;
            for frame in frames {
                for space in start.side(frame.seat).stacks.filter(|&space| test(frame.seat, space)) {
                    spaces |= frame.bit(space);
                }
            }
            spaces
        };
        let opening_side = |frame: Frame<B>| {
            let side = start.side(frame.seat);
            let may_enter = side.city > 0 && !game.is_at_limit(side);
            let movers = spaces_where(&|seat, _| seat == frame.seat) | (frame.own_city & B::mask(may_enter));
            LaneSide { movers, city: side.city.into(), alive: side.alive.into() }
        };
        let load = |seat, space| start.side(seat).load(space);
        let digits_of = |number: fn(Load) -> u8| {
            std::array::from_fn(|digit| spaces_where(&|seat, space| (number(load(seat, space)) >> digit) & 1 == 1))
        };
        Self {
            sides: frames.map(opening_side),
            laden: spaces_where(&|seat, space| load(seat, space).prisoners() > 0),
            turned: spaces_where(&|seat, space| start.side(seat).turned.contains(space)),
            prisoners: digits_of(Load::prisoners),
            escorted: digits_of(Load::escorted),
        }
    }
}

/// A game in a lane, with the counts that have been carried out of the lane's narrow numbers.
#[derive(Clone, Copy, Default)]
struct Slot {
    number: GameNumber,
    casts: u32,
    moves: u32,
    captures: u32,
}

pub struct Slots<'a, B> {
    game: &'a Puluc,
    waiting: Waiting<'a>,
    opening: Opening<B>,
    /// Where a game is given up. With extra throws, the turns are limited apart from this.
    max_casts: u32,
    slots: [Slot; LANES],
    /// A bit for each lane that holds a game, going or waiting to be recorded.
    in_use: u128,
}

impl<'a, B: Bits> Slots<'a, B> {
    pub fn new(game: &'a Puluc, batch: &'a Batch, frames: [Frame<B>; 2]) -> Self {
        let mut max_casts = MAX_THROWS_A_GAME / game.throws_per_cast();
        if game.options.again == Again::Never {
            max_casts = max_casts.min(batch.max_turns.saturating_mul(casts_a_turn(game)));
        }
        let opening = Opening::of(game, frames);
        Self { game, waiting: Waiting::new(batch), opening, max_casts, slots: [Slot::default(); LANES], in_use: 0 }
    }

    /// Records the games that have ended and starts new ones. False once no game is left.
    #[inline(always)]
    pub fn refill(&mut self, games: &mut Games<'_, '_, B>, recorder: &mut Recorder) -> bool {
        let LaneSet(idle) = games.lanes.lanes_where(|lane| !games.lanes.is_going(lane));
        // With no game left to start, only the lanes that hold one to record need a visit.
        let mut to_visit = if self.waiting.is_empty() { idle & self.in_use } else { idle };
        while to_visit != 0 {
            // The remainder changes nothing, but shows the compiler that the lane is within every row.
            let lane = to_visit.trailing_zeros() as usize % LANES;
            let bit = to_visit & to_visit.wrapping_neg();
            to_visit ^= bit;
            if self.in_use & bit != 0 {
                self.record(lane, games, recorder);
                self.in_use ^= bit;
            }
            if let Some((number, state)) = self.waiting.take() {
                games.streams.set_state(lane, state);
                self.start(lane, number, games);
                self.in_use |= bit;
            }
        }
        self.in_use != 0
    }

    /// Empties the narrow counts of every game that is going, before they can overflow. It must come straight after a
    /// refill, since it would revive a game that has ended.
    #[inline(always)]
    pub fn carry_all(&mut self, games: &mut Games<'_, '_, B>) {
        for lane in (0..LANES).filter(|&lane| (self.in_use >> lane) & 1 == 1) {
            self.slots[lane] = self.carried(lane, games.lanes);
            games.lanes.cast_limit[lane] = self.cast_limit_after(self.slots[lane].casts);
            if let Some(detail) = &mut games.detail {
                detail.carry(lane);
            }
        }
    }

    /// A lane's slot with the lane's own counts added, which start again from zero.
    #[inline(always)]
    fn carried(&self, lane: usize, lanes: &mut Lanes<B>) -> Slot {
        let take = |count: &mut B| replace(count, B::ZERO).widened() as u32;
        let Slot { number, casts, moves, captures } = self.slots[lane];
        Slot {
            number,
            casts: casts + take(&mut lanes.casts[lane]),
            moves: moves + take(&mut lanes.moves[lane]),
            captures: captures + take(&mut lanes.captures[lane]),
        }
    }

    #[inline(always)]
    fn cast_limit_after(&self, casts: u32) -> B {
        B::narrowed((self.max_casts - casts).min(i16::MAX as u32).into())
    }

    #[inline(always)]
    fn record(&mut self, lane: usize, games: &mut Games<'_, '_, B>, recorder: &mut Recorder) {
        let lanes = &mut *games.lanes;
        let Slot { number, casts, moves, captures } = self.carried(lane, lanes);
        lanes.cast_limit[lane] = B::ZERO;
        let is_beaten = |side: &Sides<B>| match self.game.options.finish {
            Finish::Scored => side.alive[lane] == B::ZERO,
            Finish::Captive => side.movers[lane] == B::ZERO,
        };
        let first_has_won = is_beaten(&lanes.enemy);
        // Either is as likely to have won, so a branch here would often be mispredicted.
        let winner = (first_has_won | is_beaten(&lanes.own)).then_some(Seat::BOTH[usize::from(!first_has_won)]);
        let turns = match &games.turns {
            Some(turns) => turns.turns[lane],
            None if self.game.options.throw_mode == ThrowMode::Two => casts.div_ceil(2),
            None => casts,
        };
        let outcome = Outcome { winner, turns, throws: casts * self.game.throws_per_cast(), moves, captures };
        recorder.record(number, outcome);
        if let Some(drama) = &mut games.drama {
            drama.end_game(lane, winner);
        }
        if let Some(detail) = &mut games.detail {
            let winners_side = if first_has_won { &lanes.own } else { &lanes.enemy };
            detail.end_game(lane, outcome, casts, winners_side.alive[lane].widened() as u8);
        }
    }

    #[inline(always)]
    fn start(&mut self, lane: usize, number: GameNumber, games: &mut Games<'_, '_, B>) {
        let lanes = &mut *games.lanes;
        lanes.own.set(lane, self.opening.sides[0]);
        lanes.enemy.set(lane, self.opening.sides[1]);
        lanes.laden[lane] = self.opening.laden;
        lanes.prisoners.set(lane, self.opening.prisoners);
        if self.game.options.rescue == Rescue::Escort {
            lanes.escorted.set(lane, self.opening.escorted);
        }
        if self.game.options.lap == Lap::Bounce {
            lanes.turned[lane] = self.opening.turned;
        }
        lanes.cast_limit[lane] = self.cast_limit_after(0);
        self.slots[lane] = Slot { number, ..Slot::default() };
        if let Some(turns) = &mut games.turns {
            turns.start_game(lane);
        }
        if let Some(detail) = &mut games.detail {
            detail.start_game(lane, self.opening.laden);
        }
    }
}

pub fn casts_a_turn(game: &Puluc) -> u32 {
    if game.options.throw_mode == ThrowMode::Two { 2 } else { 1 }
}
