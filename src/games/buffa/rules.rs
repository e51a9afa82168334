//! The rules of Buffa de Baldrac, one move at a time. Nothing here allocates.

use super::side::Side;
use super::{BearOff, Buffa, MaxMove};
use crate::chance::Throw;
use crate::games::{Distance, Effect, Move, Moves, Phase, Rules, Space, Spaces, State};

/// A side may bear off once all its pieces are on this many points at the end of the board.
const BEARING_OFF_POINTS: u8 = 6;

/// What a turn in progress has to remember.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Turn {
    pub(super) unplayed: Unplayed,
    /// The points that the enemy has not closed. Only lone pieces are hit, so they stay the same all turn.
    pub(super) open: Spaces,
    /// The moves so far, the latest first.
    made: [MadeMove; 2],
}

/// Enough of a move to take it back: its start in the high byte, and in the low one its die and whether it hit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct MadeMove(u16);

impl MadeMove {
    #[inline(always)]
    fn new(from: Space, die: Distance, hits: bool) -> Self {
        Self((u16::from(from.0) << 8) | (u16::from(die.0) << 1) | u16::from(hits))
    }

    fn parts(self) -> (Space, Distance, bool) {
        let [from, rest] = self.0.to_be_bytes();
        (Space(from), Distance(rest >> 1), rest & 1 == 1)
    }
}

/// Stands for a die that has been played, or was never thrown.
pub(super) const NO_DIE: Distance = Distance(0);

/// The dice still to play, largest first and then [`NO_DIE`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Unplayed(pub [Distance; 3]);

impl Unplayed {
    #[inline(always)]
    pub fn largest(self) -> Distance {
        self.0[0]
    }

    #[inline(always)]
    fn count(self) -> u8 {
        self.0.iter().map(|&die| u8::from(die != NO_DIE)).sum()
    }

    /// The same dice with one of this number taken out.
    #[inline(always)]
    pub fn without(self, die: Distance) -> Self {
        // The dice after the one that is taken out move up a place.
        let [large, middle, small] = self.0;
        let first = if large == die { middle } else { large };
        let second = if middle <= die { small } else { middle };
        Self([first, second, NO_DIE])
    }

    /// Whether there is a die in this place that does not repeat the one before it.
    #[inline(always)]
    pub fn is_distinct(self, place: usize) -> bool {
        (self.0[place] != NO_DIE) & (place == 0 || self.0[place] != self.0[place - 1])
    }

    /// The usage of a play that takes all of them.
    #[inline(always)]
    fn full_usage(self) -> u8 {
        self.0.into_iter().map(usage).sum()
    }
}

/// What playing a die adds to the usage of a play: the one number by which the maximum-move rule compares plays.
#[inline(always)]
pub(super) fn usage(die: Distance) -> u8 {
    /// More than the pips of any throw, so that more dice always beat more pips.
    const FOR_ANY_DIE: u8 = 32;
    if die == NO_DIE { 0 } else { FOR_ANY_DIE + die.0 }
}

impl Buffa {
    /// The point just past the board.
    #[inline(always)]
    pub(crate) fn off(&self) -> Space {
        Space(self.options.track.0 + 1)
    }

    /// The hand, and every point before the last six.
    #[inline(always)]
    pub(crate) fn before_last_six(&self) -> Spaces {
        Spaces::below(Space(self.off().0 - BEARING_OFF_POINTS))
    }

    /// The points from which a die could move a piece, if pieces in hand did not have to enter first.
    #[inline(always)]
    fn starts_ignoring_hand(&self, occupied: Spaces, open: Spaces, die: Distance) -> Spaces {
        let may_bear_off = (occupied & self.before_last_six()).is_empty();
        let off_exactly = Spaces::only(self.off()).behind(die);
        let off_from_nearer = if self.options.bear_off == BearOff::Over {
            // Negating a single bit sets that bit and every bit above it.
            let within_the_die = Spaces(off_exactly.0.wrapping_neg());
            occupied.lowest() & within_the_die
        } else {
            Spaces::NONE
        };
        let bearing_off = (off_exactly | off_from_nearer).when(may_bear_off);
        occupied & (open.behind(die) | bearing_off)
    }

    /// The points from which a die moves a piece. While the hand holds one, only the hand can move.
    #[inline(always)]
    pub(crate) fn starts(&self, own: &Side, open: Spaces, die: Distance) -> Spaces {
        self.starts_among(own.occupied(), open, die)
    }

    #[inline(always)]
    pub(super) fn starts_among(&self, occupied: Spaces, open: Spaces, die: Distance) -> Spaces {
        let hand_is_empty = !occupied.contains(Space::HOME);
        let allowed = Spaces::HOME | Spaces::ALL.when(hand_is_empty);
        self.starts_ignoring_hand(occupied, open, die) & allowed
    }

    /// The mover's side after a move. A piece that passes the last point is borne off.
    #[inline(always)]
    pub(crate) fn moved(&self, mut own: Side, from: Space, die: Distance) -> Side {
        own.remove(Spaces::only(from));
        own.add(Spaces::only(from).ahead(die) & self.track);
        own
    }

    #[inline(always)]
    pub(crate) fn start_turn(&self, state: &mut State<Self>, throw: Throw) {
        let closed = self.board().mirrored(state.enemy().two_or_more());
        let unplayed = Unplayed(throw.padded().map(Distance));
        state.turn = Turn { unplayed, open: self.track & !closed, made: Default::default() };
        self.offer_moves(state, false);
    }

    /// Moves a piece and sends back the enemy that it hits. The dice and the phase stay as they are.
    #[inline(always)]
    pub(super) fn move_piece(&self, state: &mut State<Self>, from: Space, die: Distance) -> Effect {
        *state.own_mut() = self.moved(*state.own(), from, die);
        let to = Space(from.0 + die.0);
        let on_board = to < self.off();

        // Without a hit the sets are empty, which spares a branch.
        let enemy_point = Space(self.off().0.saturating_sub(to.0));
        let hit = Spaces::only(enemy_point).when(on_board) & state.enemy().occupied();
        let captures = !hit.is_empty();
        state.enemy_mut().remove(hit);
        state.enemy_mut().add(Spaces::HOME.when(captures));
        Effect { lands_on: on_board.then_some(to), captures, scores: u8::from(!on_board), ..Effect::default() }
    }

    #[inline(always)]
    pub(crate) fn make_move(&self, state: &mut State<Self>, from: Space, die: Distance) -> Effect {
        let effect = self.move_piece(state, from, die);
        state.turn.unplayed = state.turn.unplayed.without(die);
        state.turn.made = [MadeMove::new(from, die, effect.captures), state.turn.made[0]];
        if state.own().occupied().is_empty() {
            state.phase = Phase::Won;
        } else if state.turn.unplayed.largest() == NO_DIE {
            state.end_turn();
        } else {
            self.offer_moves(state, self.options.max_move == MaxMove::Optional);
        }
        effect
    }

    /// The latest move of a throw that is still being played, with the state before it.
    pub(super) fn unmake_move(&self, state: &State<Self>) -> Option<(State<Self>, Move)> {
        let [latest, earlier] = state.turn.made;
        let (from, die, hits) = latest.parts();
        if die == NO_DIE {
            return None;
        }
        let mut before = *state;
        let landing = Spaces::only(from).ahead(die) & self.track;
        before.own_mut().remove(landing);
        before.own_mut().add(Spaces::only(from));
        before.enemy_mut().remove(Spaces::HOME.when(hits));
        before.enemy_mut().add(self.board().mirrored(landing).when(hits));

        let [large, small, _] = state.turn.unplayed.0;
        before.turn.unplayed = Unplayed(Throw::dice([large.0, small.0, die.0]).padded().map(Distance));
        before.turn.made = [earlier, MadeMove::default()];
        self.offer_moves(&mut before, self.options.max_move == MaxMove::Optional && earlier != MadeMove::default());
        Some((before, Move::Step { from, distance: die }))
    }

    /// Lets the player choose among the moves that begin a legal play. With none, the turn ends.
    #[inline(always)]
    fn offer_moves(&self, state: &mut State<Self>, may_stop: bool) {
        let own = state.own();
        let Turn { unplayed, open, .. } = state.turn;
        // Equal dice have the same moves, which are offered only once.
        let starts_of = |place: usize| self.starts(own, open, unplayed.0[place]).when(unplayed.is_distinct(place));
        let mut large = starts_of(0);
        let mut middle = starts_of(1);
        let mut small = starts_of(2);
        if (large | middle | small).is_empty() {
            state.end_turn();
            return;
        }
        if self.options.max_move == MaxMove::On && !self.no_move_can_waste_a_die(own, open, unplayed) {
            [large, middle, small] = self.starts_of_fullest_plays(own, open, unplayed, [large, middle, small]);
        }
        state.moves = Moves { starts: [large, middle, small], distances: unplayed.0, stop: may_stop };
        state.phase = Phase::Choice;
    }

    /// A quick test that spares most turns the search for the fullest plays. It may fail although no die can be wasted.
    ///
    /// It passes if each die can move as many pieces on the board as there will be dice left once the hand is empty.
    /// Whichever pieces the other dice then move, one is still there for this die.
    #[inline(always)]
    fn no_move_can_waste_a_die(&self, own: &Side, open: Spaces, unplayed: Unplayed) -> bool {
        let dice_after_entering = unplayed.count().saturating_sub(own.count_on(Spaces::HOME));
        let has_enough_pieces = |die: Distance| {
            let starts = self.starts_ignoring_hand(own.occupied(), open, die) & !Spaces::HOME;
            // There are at most three dice, so it is enough to count three pieces a point.
            let pieces = starts.size() + (starts & own.two_or_more()).size() + (starts & own.three_or_more()).size();
            (die == NO_DIE) | (pieces >= dice_after_entering)
        };
        let [large, middle, small] = unplayed.0;
        let is_last_die = middle == NO_DIE;
        // `&` in place of `&&` spares branches.
        is_last_die || (has_enough_pieces(large) & has_enough_pieces(middle) & has_enough_pieces(small))
    }

    /// The maximum-move rule: of the starts for each die, those that begin a play of the greatest usage.
    #[inline(always)]
    fn starts_of_fullest_plays(
        &self,
        own: &Side,
        open: Spaces,
        mut unplayed: Unplayed,
        starts: [Spaces; 3],
    ) -> [Spaces; 3] {
        let dice = unplayed.0;
        // Pieces only go forward, so a die that takes even the rearmost too far can never be played. Without such
        // dice the quick test may pass. They must stay if this turn could win, since a win counts as using them.
        if self.options.bear_off == BearOff::Exact && own.count_on(Spaces::ALL) > unplayed.count() {
            let longest_move = Distance(self.off().0 - own.rearmost().0);
            while unplayed.largest() > longest_move {
                unplayed = unplayed.without(unplayed.largest());
            }
            if self.no_move_can_waste_a_die(own, open, unplayed) {
                return starts;
            }
        }

        let mut kept = [Spaces::NONE; 3];
        let mut best_usage = 0;
        for (row, &die) in dice.iter().enumerate() {
            for from in starts[row] {
                let after = self.moved(*own, from, die);
                let play_usage = usage(die) + self.best_usage_of_two(&after, open, unplayed.without(die));
                // A fuller play than any so far rules out all that were kept.
                kept = kept.map(|starts| starts.when(play_usage <= best_usage));
                best_usage = best_usage.max(play_usage);
                kept[row] |= Spaces::only(from).when(play_usage == best_usage);
            }
        }
        kept
    }

    /// The greatest usage of any play with up to two dice. A win counts as using every die.
    #[inline(always)]
    pub(super) fn best_usage_of_two(&self, own: &Side, open: Spaces, unplayed: Unplayed) -> u8 {
        let [large, small, _] = unplayed.0;
        if own.occupied().is_empty() {
            return unplayed.full_usage();
        }
        let mut best_usage = 0;
        for (first, second) in [(large, small), (small, large)] {
            for from in self.starts(own, open, first).when(first != NO_DIE) {
                let after = self.moved(*own, from, first);
                let uses_every_die =
                    second == NO_DIE || after.occupied().is_empty() || !self.starts(&after, open, second).is_empty();
                if uses_every_die {
                    return unplayed.full_usage();
                }
                best_usage = best_usage.max(usage(first));
            }
        }
        best_usage
    }
}
