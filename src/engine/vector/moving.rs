//! Making the move that was picked: `Puluc::make_move` in every lane.

use super::bits::{Bits, LANES};
use super::frame::Frame;
use super::lanes::{LaneSide, Lanes, Sides};
use super::travel::Travel;
use crate::games::Seat;
use crate::games::puluc::InPlay;

/// One lane's move. The masks are empty for a pass.
struct Step<B> {
    from: B,
    to: B,
    captures: B,
    leaves_track: B,
}

impl<B: Bits> Lanes<B> {
    /// Keeps the lowest start alone, and finds where its move lands.
    #[inline(always)]
    pub fn find_landings(&mut self, frame: Frame<B>, travel: impl Travel<B>) {
        for lane in 0..LANES {
            self.kept[lane] = self.kept[lane].lowest();
            self.landing[lane] = travel.ends(self.kept[lane], self.marks(lane), self.stride(lane)) & frame.track;
        }
    }

    /// The mask for a move that lands on the enemy, before it is made.
    #[inline(always)]
    pub fn will_capture(&self, lane: usize) -> B {
        (self.landing[lane] & self.enemy.movers[lane]).any()
    }

    /// The mask for a move that takes a free piece past the last space, before it is made.
    #[inline(always)]
    pub fn will_pass_the_end(&self, lane: usize, frame: Frame<B>) -> B {
        let (mover, stride) = (self.kept[lane] & self.marks(lane).outward(), self.stride(lane));
        let straight_on = B::mask(frame.seat == Seat::First).choose(stride.up(mover), stride.down(mover));
        mover.any() & !(straight_on & frame.track).any()
    }

    /// `lap = bounce`: marks the piece that the move turns or keeps turned, and no longer one that it captures.
    #[inline(always)]
    pub fn follow_turned_pieces(&mut self, frame: Frame<B>) {
        for lane in 0..LANES {
            let Step { from, to, captures, .. } = self.step(lane);
            let is_turned = ((self.turned[lane] & from).any() | self.will_pass_the_end(lane, frame)) & !captures;
            self.turned[lane] = (self.turned[lane] & !from & !to) | (to & is_turned);
        }
    }

    #[inline(always)]
    fn step(&self, lane: usize) -> Step<B> {
        let from = self.kept[lane];
        let to = self.landing[lane];
        Step { from, to, captures: self.will_capture(lane), leaves_track: from.any() & !to.any() }
    }

    /// Moves stacks whose loads fit in `DIGITS` binary digits. Rescued pieces go home, unless `ESCORTS`.
    #[inline(always)]
    pub fn move_stacks<const DIGITS: usize, const ESCORTS: bool>(&mut self, frame: Frame<B>) {
        for lane in 0..LANES {
            let step = self.step(lane);
            let mut prisoners = self.prisoners.take::<DIGITS>(lane, step.from);
            let rescued = self.prisoners.take::<DIGITS>(lane, step.to);
            prisoners.count(step.captures);
            let mut going_home = rescued;
            if ESCORTS {
                let escorted = self.escorted.take::<DIGITS>(lane, step.from).plus(rescued);
                // The friends that the captured stack was escorting fall with it.
                prisoners = prisoners.plus(self.escorted.take::<DIGITS>(lane, step.to));
                self.escorted.put::<DIGITS>(lane, step.to, escorted);
                going_home = escorted & step.leaves_track;
            }
            self.prisoners.put::<DIGITS>(lane, step.to, prisoners);
            self.laden[lane] = (self.laden[lane] & !step.from) | (step.to & prisoners.any());
            let scored = prisoners & step.leaves_track;
            self.finish_move(lane, frame, step, going_home, scored);
        }
    }

    /// `rule = 8.1-instant`: a capture scores at once, and the captor goes home.
    #[inline(always)]
    pub fn move_scoring_at_once(&mut self, frame: Frame<B>) {
        for lane in 0..LANES {
            let step = self.step(lane);
            let step = Step { to: step.to & !step.captures, leaves_track: step.leaves_track | step.captures, ..step };
            let scored = step.captures & B::ONE;
            self.finish_move(lane, frame, step, B::ZERO, scored);
        }
    }

    /// Moves the top piece, sends so many friends home, scores so many prisoners, and ends a game that is won.
    /// The sides change places as they are written, which spares a pass.
    #[inline(always)]
    fn finish_move(&mut self, lane: usize, frame: Frame<B>, step: Step<B>, going_home: B, scored: B) {
        let enters = B::mask(step.from == frame.own_city);
        let mut city = self.own.city[lane].plus(going_home).plus(enters);
        city.count(step.leaves_track);
        let stacks = (self.own.movers[lane] & frame.track & !step.from) | step.to;
        let mover = LaneSide { movers: stacks | (frame.own_city & city.any()), city, ..self.own.get(lane) };

        let mut other = self.enemy.get(lane);
        other.movers &= !self.landing[lane];
        other.alive = other.alive.minus(scored);
        self.own.set(lane, other);
        self.enemy.set(lane, mover);
        self.cast_limit[lane] &= other.alive.any();
        self.moves[lane].count(step.from.any());
        self.captures[lane].count(step.captures);
    }

    /// `finish = captive`: the game is won once the side that is next has nothing to move.
    #[inline(always)]
    pub fn end_games_of_captives(&mut self) {
        for lane in 0..LANES {
            self.cast_limit[lane] &= self.own.movers[lane].any();
        }
    }

    /// `in_play`: a city is among the movers only while its side is below the limit. `frame` is that of the side
    /// that has just moved.
    #[inline(always)]
    pub fn close_cities_at_limit(&mut self, frame: Frame<B>, InPlay(limit): InPlay) {
        let movers = |side: &Sides<B>, city: B, lane: usize| {
            let stacks = side.movers[lane] & frame.track;
            stacks | (city & side.city[lane].any() & stacks.size().is_below(limit.into()))
        };
        for lane in 0..LANES {
            self.own.movers[lane] = movers(&self.own, frame.enemy_city, lane);
            self.enemy.movers[lane] = movers(&self.enemy, frame.own_city, lane);
        }
    }
}
