//! Asking the expert for its move in each lane that has a choice.

use super::bits::{Bits, LANES, LaneSet};
use super::frame::Frame;
use super::lanes::{Lanes, Sides};
use super::memo::Memo;
use crate::context::Cancel;
use crate::games::puluc::Puluc;
use crate::games::puluc::rules::Turn;
use crate::games::puluc::side::{Load, Side};
use crate::games::{Distance, Move, Moves, Phase, Rules, Seat, Space, Spaces, State};
use crate::policy::Evaluator;
use crate::policy::expert::Expert;

/// One throw, as the expert is asked about it.
pub struct Question<'a, B> {
    pub expert: &'a Expert<Puluc>,
    pub frame: Frame<B>,
    /// By lane.
    pub turns: &'a [Turn; LANES],
}

impl<B: Bits> Lanes<B> {
    /// Keeps a move only where it is the one legal move. Noise or the expert settles the other lanes.
    #[inline(always)]
    pub fn leave_choices_open(&mut self) {
        self.legal = self.kept;
        for kept in &mut self.kept {
            *kept &= !kept.several();
        }
    }

    /// Keeps the expert's move wherever the choice is still open.
    #[inline(always)]
    pub fn ask(&mut self, question: &Question<'_, B>, memo: &mut Memo) {
        let open = self.open_choices();
        for lane in open {
            memo.pose(question.expert.serial(), self, question.frame, question.turns[lane], lane);
        }
        // This loop is short and has no branch, so that the processor waits for many entries at once.
        for lane in open {
            self.kept[lane] = memo.recall(question.frame, lane);
        }
        for lane in self.open_choices() {
            let from = question.answer(self, lane);
            self.kept[lane] = question.frame.bit(from);
            memo.keep(lane, from);
        }
    }

    #[inline(always)]
    fn open_choices(&self) -> LaneSet {
        self.lanes_where(|lane| self.legal[lane].any() & !self.kept[lane].any())
    }
}

impl<B: Bits> Question<'_, B> {
    /// Where the expert's move starts.
    #[inline(always)]
    fn answer(&self, lanes: &Lanes<B>, lane: usize) -> Space {
        let seat = self.frame.seat;
        let legal = self.in_numbers_of(seat, lanes.legal[lane]);
        let state = State {
            sides: [self.side(lanes, &lanes.own, seat, lane), self.side(lanes, &lanes.enemy, seat.other(), lane)],
            seat: Seat::First,
            phase: Phase::Choice,
            moves: Moves::of(Distance(lanes.distance[lane].widened() as u8), legal),
            turn: self.turns[lane],
        };
        match self.expert.choose(&state, 1, &Cancel::default()) {
            Move::Step { from, .. } => from,
            Move::Stop => unreachable!("a throw of Puluc cannot be declined"),
        }
    }

    #[inline(always)]
    fn side(&self, lanes: &Lanes<B>, sides: &Sides<B>, seat: Seat, lane: usize) -> Side {
        let stacks = sides.movers[lane] & self.frame.track;
        let mut side = Side::EMPTY;
        side.city = sides.city[lane].widened() as u8;
        side.alive = sides.alive[lane].widened() as u8;
        side.stacks = self.in_numbers_of(seat, stacks);
        if lanes.turned[lane] != B::ZERO {
            side.turned = self.in_numbers_of(seat, stacks & lanes.turned[lane]);
        }
        for place in Spaces((stacks & lanes.laden[lane]).widened()) {
            let space = if seat == Seat::First { place } else { self.expert.game().board().opposite(place) };
            side.place(space, Load::new(lanes.prisoners.at(lane, place.0), lanes.escorted.at(lane, place.0)));
        }
        side
    }

    #[inline(always)]
    fn in_numbers_of(&self, seat: Seat, spaces: B) -> Spaces {
        let spaces = Spaces(spaces.widened());
        if seat == Seat::First { spaces } else { self.expert.game().board().mirrored(spaces) }
    }
}
