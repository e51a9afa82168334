//! The rules of Buffa de Baldrac, one move at a time. Nothing here allocates.

use super::side::Side;
use super::{BearOff, Buffa, MaxMove};
use crate::chance::Throw;
use crate::games::{Distance, Effect, Moves, Phase, Rules, Space, Spaces, State};

/// What a turn in progress has to remember.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Turn {
    unplayed: Unplayed,
    /// The points that the enemy has not closed. Only lone pieces are hit, so they stay the same all turn.
    open: Spaces,
}

/// The dice still to play, largest first and then zeros.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Unplayed([Distance; 3]);

impl Unplayed {
    const NONE: Distance = Distance(0);

    #[inline(always)]
    fn count(self) -> u8 {
        self.0.iter().map(|&die| u8::from(die != Self::NONE)).sum()
    }

    /// The same dice with one of this number taken out.
    #[inline(always)]
    fn without(self, die: Distance) -> Self {
        let [a, b, c] = self.0;
        Self([if a == die { b } else { a }, if b <= die { c } else { b }, Self::NONE])
    }

    /// Whether the die in this place is there, and is not a repeat.
    #[inline(always)]
    fn is_distinct(self, place: usize) -> bool {
        (self.0[place] != Self::NONE) & (place == 0 || self.0[place] != self.0[place - 1])
    }

    /// What playing all of them is worth.
    #[inline(always)]
    fn merit(self) -> u8 {
        self.0.into_iter().map(merit).sum()
    }
}

/// What playing a die is worth under the maximum-move rule: more dice beat any number of pips.
#[inline(always)]
fn merit(die: Distance) -> u8 {
    if die == Unplayed::NONE { 0 } else { 32 + die.0 }
}

impl Buffa {
    /// The point just past the board.
    #[inline(always)]
    pub(crate) fn off(&self) -> Space {
        Space(self.options.track.0 + 1)
    }

    /// The points from which a die moves a piece, if the hand is no hindrance.
    #[inline(always)]
    fn unhindered(&self, occupied: Spaces, open: Spaces, die: Distance) -> Spaces {
        let all_home = (occupied & Spaces::below(Space(self.off().0 - 6))).is_empty();
        let exact = Spaces::only(self.off()).behind(die);
        let over = if self.options.bear_off == BearOff::Over {
            occupied.lowest() & Spaces(exact.0.wrapping_neg())
        } else {
            Spaces::NONE
        };
        occupied & (open.behind(die) | (exact | over).when(all_home))
    }

    /// The points from which a die moves a piece. While the hand holds one, only the hand can move.
    #[inline(always)]
    fn starts(&self, own: &Side, open: Spaces, die: Distance) -> Spaces {
        let occupied = own.occupied();
        self.unhindered(occupied, open, die) & (Spaces::HOME | Spaces::ALL.when(!occupied.contains(Space::HOME)))
    }

    #[inline(always)]
    fn moved(&self, mut own: Side, from: Space, die: Distance) -> Side {
        own.remove(Spaces::only(from));
        own.add(Spaces::only(from).ahead(die) & self.track);
        own
    }

    #[inline(always)]
    pub(crate) fn start_turn(&self, state: &mut State<Self>, throw: Throw) {
        let open = self.track & !self.board().mirrored(state.enemy().stacked());
        state.turn = Turn { unplayed: Unplayed(throw.padded().map(Distance)), open };
        self.offer_moves(state, false);
    }

    #[inline(always)]
    pub(crate) fn make_move(&self, state: &mut State<Self>, from: Space, die: Distance) -> Effect {
        *state.own_mut() = self.moved(*state.own(), from, die);
        let to = Space(from.0 + die.0);
        let on_board = to < self.off();
        let hit = Spaces::only(Space(self.off().0.saturating_sub(to.0))).when(on_board) & state.enemy().occupied();
        state.enemy_mut().remove(hit);
        state.enemy_mut().add(Spaces::HOME.when(!hit.is_empty()));
        state.turn.unplayed = state.turn.unplayed.without(die);
        if state.own().occupied().is_empty() {
            state.phase = Phase::Won;
        } else if state.turn.unplayed.0[0] == Unplayed::NONE {
            state.end_turn();
        } else {
            self.offer_moves(state, self.options.max_move == MaxMove::Optional);
        }
        Effect { lands_on: on_board.then_some(to), captures: !hit.is_empty(), rescues: 0, scores: u8::from(!on_board) }
    }

    #[inline(always)]
    fn offer_moves(&self, state: &mut State<Self>, may_stop: bool) {
        let (own, Turn { unplayed, open }) = (state.own(), state.turn);
        let row = |place: usize| self.starts(own, open, unplayed.0[place]).when(unplayed.is_distinct(place));
        let (mut large, mut middle, mut small) = (row(0), row(1), row(2));
        if (large | middle | small).is_empty() {
            return state.end_turn();
        }
        if self.options.max_move == MaxMove::On && !self.no_move_can_waste_a_die(own, open, unplayed) {
            [large, middle, small] = self.maximal(own, open, unplayed, [large, middle, small]);
        }
        state.moves = Moves { starts: [large, middle, small], distances: unplayed.0, stop: may_stop };
        state.phase = Phase::Choice;
    }

    /// A quick test that spares most turns the search. It passes if each die can move as many pieces
    /// as there are dice left once the hand is empty: whatever the other dice take, one is left for it.
    #[inline(always)]
    fn no_move_can_waste_a_die(&self, own: &Side, open: Spaces, unplayed: Unplayed) -> bool {
        let needed = unplayed.count().saturating_sub(own.count_on(Spaces::HOME));
        let enough = |die: Distance| {
            let starts = self.unhindered(own.occupied(), open, die) & !Spaces::HOME;
            (die == Unplayed::NONE)
                | (starts.size() + (starts & own.stacked()).size() + (starts & own.crowded()).size() >= needed)
        };
        unplayed.0[1] == Unplayed::NONE || enough(unplayed.0[0]) & enough(unplayed.0[1]) & enough(unplayed.0[2])
    }

    /// Of the starts for each die, those that begin a play of the greatest merit.
    #[inline(always)]
    fn maximal(&self, own: &Side, open: Spaces, mut unplayed: Unplayed, starts: [Spaces; 3]) -> [Spaces; 3] {
        let dice = unplayed.0;
        if self.options.bear_off == BearOff::Exact && own.count_on(Spaces::ALL) > unplayed.count() {
            // No win is in reach, and pieces only go forward: a die too large for the rearmost is dead.
            let furthest = Distance(self.off().0 - own.occupied().next().unwrap_or_default().0);
            while unplayed.0[0] > furthest {
                unplayed = unplayed.without(unplayed.0[0]);
            }
            if self.no_move_can_waste_a_die(own, open, unplayed) {
                return starts;
            }
        }
        let (mut kept, mut best) = ([Spaces::NONE; 3], 0);
        for (row, &die) in dice.iter().enumerate() {
            for from in starts[row] {
                let play = merit(die) + self.best_of_two(&self.moved(*own, from, die), open, unplayed.without(die));
                kept = kept.map(|starts| starts.when(play <= best));
                best = best.max(play);
                kept[row] = kept[row] | Spaces::only(from).when(play == best);
            }
        }
        kept
    }

    /// The greatest merit that up to two dice can earn. A win earns that of every die.
    #[inline(always)]
    fn best_of_two(&self, own: &Side, open: Spaces, unplayed: Unplayed) -> u8 {
        let [large, small, _] = unplayed.0;
        if own.occupied().is_empty() {
            return unplayed.merit();
        }
        let mut best = 0;
        for (first, second) in [(large, small), (small, large)] {
            for from in self.starts(own, open, first).when(first != Unplayed::NONE) {
                let after = self.moved(*own, from, first);
                if second == Unplayed::NONE
                    || after.occupied().is_empty()
                    || !self.starts(&after, open, second).is_empty()
                {
                    return unplayed.merit();
                }
                best = best.max(merit(first));
            }
        }
        best
    }
}
