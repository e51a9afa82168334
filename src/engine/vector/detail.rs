//! The measures of `--detail`, counted in every lane. They mirror the followers in `engine/detail/`.

use std::mem::replace;

use super::bits::{Bits, LANES, PerLane};
use super::frame::Frame;
use super::lanes::Lanes;
use super::travel::Travel;
use crate::engine::detail::common::{self, END_GAME_PIECES};
use crate::engine::detail::{Counter, Detail, Share, puluc};
use crate::games::puluc::{Puluc, Rule};
use crate::games::{Game, Outcome, Pieces, Seat, Space};

/// A [`Share`] in every lane.
#[derive(Clone)]
#[repr(C, align(64))]
struct Shares<B> {
    hits: PerLane<B>,
    chances: PerLane<B>,
}

impl<B: Bits> Shares<B> {
    #[inline(always)]
    fn carry(&mut self, lane: usize, share: &mut Share) {
        carry(&mut self.hits[lane], &mut share.hits);
        carry(&mut self.chances[lane], &mut share.chances);
    }
}

/// Moves a lane's count into a wider one.
#[inline(always)]
fn carry<B: Bits>(narrow: &mut B, wide: &mut u32) {
    *wide += replace(narrow, B::ZERO).widened() as u32;
}

/// What is kept for each number from 1 to the length of the track, which is a distance or a space.
#[derive(Clone)]
#[repr(C, align(64))]
struct Numbered<B> {
    laden_lost: Shares<B>,
    captured_next_turn: Shares<B>,
    /// The enemy stacks that were this far from the nearest oncoming piece when the turn began.
    threatened: PerLane<B>,
    /// The spaces on which the laden stack on this space has stood since it took its first prisoner.
    journey: PerLane<B>,
}

#[repr(C, align(64))]
pub struct DetailLanes<B> {
    throws_with_choice: PerLane<B>,
    max_move_changes: PerLane<B>,
    end_game_turns: PerLane<B>,
    lead_changes: PerLane<B>,
    /// As [`code_of`] gives it.
    leader: PerLane<B>,
    rescues: PerLane<B>,
    early_laps: Shares<B>,
    end_game_laps: Shares<B>,
    /// The legal moves of the throw in hand if the maximum-move rule is off.
    starts_if_off: PerLane<B>,
    distance_if_off: PerLane<B>,
    numbered: Vec<Numbered<B>>,

    /// By lane, what has been carried out of the rows.
    counts: Vec<(common::Counts, puluc::Counts)>,
    counts_at_start: common::Counts,
    pieces: Pieces,
    has_laden_stacks: bool,
    counter: Counter,
}

#[inline(always)]
fn in_end_game<B: Bits>(lanes: &Lanes<B>, lane: usize) -> B {
    let too_many = B::from(END_GAME_PIECES + 1);
    lanes.own.alive[lane].is_below(too_many) & lanes.enemy.alive[lane].is_below(too_many)
}

/// The leader as a number.
fn code_of(leader: Option<Seat>) -> u8 {
    leader.map_or(0, |seat| 1 + seat as u8)
}

impl<B: Bits> DetailLanes<B> {
    pub fn new(game: &Puluc) -> Box<Self> {
        let zero = [B::ZERO; LANES];
        let shares = || Shares { hits: zero, chances: zero };
        let numbered = Numbered { laden_lost: shares(), captured_next_turn: shares(), threatened: zero, journey: zero };
        Box::new(Self {
            throws_with_choice: zero,
            max_move_changes: zero,
            end_game_turns: zero,
            lead_changes: zero,
            leader: zero,
            rescues: zero,
            early_laps: shares(),
            end_game_laps: shares(),
            starts_if_off: zero,
            distance_if_off: zero,
            numbered: vec![numbered; game.track().0.into()],
            counts: vec![(common::Counts::default(), puluc::Counts::new(game.track())); LANES],
            counts_at_start: common::Counts::at_start(game),
            pieces: game.pieces(),
            has_laden_stacks: game.options.rule != Rule::Instant,
            counter: Counter::default(),
        })
    }

    pub fn start_game(&mut self, lane: usize, laden: B) {
        let (common, own) = &mut self.counts[lane];
        *common = self.counts_at_start;
        own.clear();
        self.leader[lane] = code_of(common.leader).into();
        for (space, numbered) in (1..).zip(&mut self.numbered) {
            numbered.journey[lane] = laden & B::ONE.up(B::from(space));
        }
    }

    /// Empties a lane's narrow counts.
    pub fn carry(&mut self, lane: usize) {
        let (common, own) = &mut self.counts[lane];
        carry(&mut self.throws_with_choice[lane], &mut common.by_legal_moves[2]);
        carry(&mut self.max_move_changes[lane], &mut common.max_move_changes);
        carry(&mut self.end_game_turns[lane], &mut common.end_game_turns);
        carry(&mut self.lead_changes[lane], &mut common.lead_changes);
        carry(&mut self.rescues[lane], &mut own.rescues);
        self.early_laps.carry(lane, &mut own.early_laps);
        self.end_game_laps.carry(lane, &mut own.end_game_laps);
        let by_distance = own.laden_lost.iter_mut().zip(&mut own.captured_next_turn).skip(1);
        for (numbered, (lost, captured)) in self.numbered.iter_mut().zip(by_distance) {
            numbered.laden_lost.carry(lane, lost);
            numbered.captured_next_turn.carry(lane, captured);
        }
    }

    /// Counts the game that has ended in a lane after so many casts, unless it is unfinished.
    pub fn end_game(&mut self, lane: usize, outcome: Outcome, casts: u32, winners_pieces_left: u8) {
        self.carry(lane);
        if outcome.winner.is_none() {
            return;
        }
        let (common, own) = &mut self.counts[lane];
        let with_choice = common.by_legal_moves[2];
        common.by_legal_moves = [casts - outcome.moves, outcome.moves - with_choice, with_choice];
        common.leader = Seat::BOTH.into_iter().find(|&seat| self.leader[lane] == code_of(Some(seat)).into());
        common.add_to(&mut self.counter, outcome, self.pieces, self.pieces.0 - winners_pieces_left);
        own.add_to(&mut self.counter);
    }

    pub fn finish(self) -> Detail {
        self.counter.finish()
    }

    #[inline(always)]
    pub fn note_moves_without_max_move(&mut self, lanes: &Lanes<B>) {
        self.starts_if_off = lanes.kept;
        self.distance_if_off = lanes.distance;
    }

    /// The lanes hold the legal moves under the maximum-move rule. Unless that is in force, they get the others back.
    #[inline(always)]
    pub fn count_legal_moves(&mut self, lanes: &mut Lanes<B>, is_max_move_in_force: bool) {
        let in_force = B::mask(is_max_move_in_force);
        for lane in 0..LANES {
            let distances_differ = (lanes.distance[lane] ^ self.distance_if_off[lane]) & lanes.kept[lane].any();
            self.max_move_changes[lane].count(((lanes.kept[lane] ^ self.starts_if_off[lane]) | distances_differ).any());
            lanes.kept[lane] = in_force.choose(lanes.kept[lane], self.starts_if_off[lane]);
            lanes.distance[lane] = in_force.choose(lanes.distance[lane], self.distance_if_off[lane]);
            self.throws_with_choice[lane].count(lanes.kept[lane].several());
        }
    }

    /// Counts what the move in `kept` and `landing` is about to do.
    #[inline(always)]
    pub fn count_before_move(&mut self, lanes: &Lanes<B>, frame: Frame<B>) {
        for lane in 0..LANES {
            let in_end_game = in_end_game(lanes, lane);
            let captures = lanes.will_capture(lane);
            self.rescues[lane].count(captures & (lanes.landing[lane] & lanes.laden[lane]).any());

            let laps = lanes.will_pass_the_end(lane, frame) & !captures;
            self.early_laps.hits[lane].count(laps & !in_end_game);
            self.early_laps.chances[lane].count((laps | captures) & !in_end_game);
            self.end_game_laps.hits[lane].count(laps & in_end_game);
            self.end_game_laps.chances[lane].count((laps | captures) & in_end_game);
        }
        if self.has_laden_stacks {
            self.follow_journeys(lanes, frame);
        }
    }

    /// Counts the turns that begin, the stacks that face them, and the stack that the move in `landing` takes.
    #[inline(always)]
    pub fn count_turns_and_threats(
        &mut self,
        lanes: &Lanes<B>,
        frame: Frame<B>,
        travel: impl Travel<B>,
        is_new_turn: &PerLane<B>,
    ) {
        let mut uncounted = [B::ZERO; LANES];
        let mut captured = [B::ZERO; LANES];
        let mut begins_turn = [B::ZERO; LANES];
        for lane in 0..LANES {
            begins_turn[lane] = is_new_turn[lane] & lanes.playing[lane];
            self.end_game_turns[lane].count(begins_turn[lane] & in_end_game(lanes, lane));
            uncounted[lane] = lanes.enemy.movers[lane] & begins_turn[lane];
            captured[lane] = lanes.enemy.movers[lane] & lanes.landing[lane];
        }
        for (distance, Numbered { captured_next_turn, threatened, .. }) in (1..).zip(&mut self.numbered) {
            let stride = frame.stride(distance);
            for lane in 0..LANES {
                let reached = frame.reach(travel, lanes.own.movers[lane], lanes.marks(lane), stride) & uncounted[lane];
                uncounted[lane] ^= reached;
                threatened[lane] = (threatened[lane] & !begins_turn[lane]) | reached;
                captured_next_turn.chances[lane] = captured_next_turn.chances[lane].plus(reached.size());
                captured_next_turn.hits[lane].count((threatened[lane] & captured[lane]).any());
            }
        }
    }

    /// Carries the mover's journey along, and counts every space of a journey that the move ends.
    #[inline(always)]
    fn follow_journeys(&mut self, lanes: &Lanes<B>, frame: Frame<B>) {
        let mut of_mover = [B::ZERO; LANES];
        let mut lost = [B::ZERO; LANES];
        for (space, Numbered { journey, .. }) in (1..).zip(&mut self.numbered) {
            let bit = B::ONE.up(B::from(space));
            for lane in 0..LANES {
                let is_left = B::mask(lanes.kept[lane] == bit);
                of_mover[lane] |= journey[lane] & is_left;
                lost[lane] |= journey[lane] & B::mask(lanes.landing[lane] == bit);
                journey[lane] &= !is_left;
            }
        }
        let mut scored = [B::ZERO; LANES];
        for lane in 0..LANES {
            scored[lane] = of_mover[lane] & !lanes.landing[lane].any();
            of_mover[lane] |= lanes.landing[lane] & (of_mover[lane].any() | lanes.will_capture(lane));
        }
        for (number, Numbered { laden_lost, journey, .. }) in (1..).zip(&mut self.numbered) {
            let bit = B::ONE.up(B::from(number));
            // The spaces that are this far from scoring, for the mover and for the enemy.
            let [near, far] = [number, frame.length + 1 - number].map(|space| frame.bit(Space(space)));
            let (for_mover, for_enemy) = if frame.is_homeward { (near, far) } else { (far, near) };
            for lane in 0..LANES {
                journey[lane] = B::mask(lanes.landing[lane] == bit).choose(of_mover[lane], journey[lane]);
                laden_lost.hits[lane].count((lost[lane] & for_enemy).any());
                laden_lost.chances[lane].count(((lost[lane] & for_enemy) | (scored[lane] & for_mover)).any());
            }
        }
    }

    /// Only the mover, who is now the `enemy` of the lanes, can have gone ahead.
    #[inline(always)]
    pub fn count_after_move(&mut self, lanes: &Lanes<B>, mover: Seat) {
        let [own_code, enemy_code] = [mover, mover.other()].map(|seat| B::from(code_of(Some(seat))));
        for lane in 0..LANES {
            let is_ahead = lanes.own.alive[lane].is_below(lanes.enemy.alive[lane]);
            self.lead_changes[lane].count(is_ahead & B::mask(self.leader[lane] == enemy_code));
            self.leader[lane] = is_ahead.choose(own_code, self.leader[lane]);
        }
    }
}
