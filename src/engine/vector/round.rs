//! The order of the passes, and which of them a variant needs.

use itertools::iproduct;

use super::Kernel;
use super::again::Turns;
use super::asking::Question;
use super::bits::{Bits, LANES, MAX_DIGITS};
use super::choice::Choice;
use super::detail::DetailLanes;
use super::drama::DramaLanes;
use super::frame::Frame;
use super::lanes::Lanes;
use super::memo::Memo;
use super::safest::Workspace;
use super::slots::{Games, Slots, casts_a_turn};
use super::streams::{Streams, WORDS_AHEAD};
use super::throwing::ThrowLog;
use super::travel::{Travel, with_travel};
use crate::engine::{Batch, Recorder};
use crate::games::Seat;
use crate::games::puluc::rules::Turn;
use crate::games::puluc::{Again, Arrival, Finish, InPlay, MaxMove, PulucOptions, Rescue, Rule, ThrowMode};
use crate::policy::{LanePlayer, Noise};

/// A round is a turn of each seat. Finished games are replaced after so many.
const ROUNDS_A_REFILL: u32 = WORDS_AHEAD as u32 / 2;
/// The most throws that a seat takes between two refills.
const MAX_THROWS_A_SEAT: usize = 2 * ROUNDS_A_REFILL as usize;
/// After so many refills the lanes' counts are moved to wider numbers. No count grows by more than 15 a throw, so until
/// then they stay below 2^15.
const REFILLS_A_CARRY: u32 = i16::MAX as u32 / 15 / (2 * MAX_THROWS_A_SEAT as u32);
/// Up to this many pieces, a load fits in one binary digit fewer.
const FEW_PIECES: u8 = 7;

/// All that the passes work on. It holds only references and numbers, so that the compiler can keep it in registers.
struct Passes<'a, 'k, B> {
    kernel: &'a Kernel<'a>,
    options: &'a PulucOptions,
    games: Games<'a, 'k, B>,
    /// Whether every lane takes one random word for every throw.
    can_draw_ahead: bool,
    memo: Option<&'a mut Memo>,
    workspace: &'a mut Workspace<B>,
    max_turns: u32,
}

/// A throw's place in its turn.
#[derive(Clone, Copy)]
struct Scheduled {
    seat: Seat,
    is_first: bool,
    is_last: bool,
}

/// The throws between two refills.
fn schedule(throws_a_turn: u32) -> Vec<Scheduled> {
    let throws = iproduct!(0..ROUNDS_A_REFILL, Seat::BOTH, 1..=throws_a_turn);
    throws.map(|(_, seat, throw)| Scheduled { seat, is_first: throw == 1, is_last: throw == throws_a_turn }).collect()
}

#[inline(always)]
pub fn play_batch<B: Bits>(kernel: &Kernel<'_>, batch: &Batch, recorder: &mut Recorder) {
    let game = &kernel.game;
    let mut turns = Turns::new();
    let mut detail = kernel.counts_detail.then(|| DetailLanes::new(game));
    let mut drama = kernel.drama.map(|evaluator| DramaLanes::new(game, evaluator));
    let mut memo = kernel.players.iter().any(|player| player.expert.is_some()).then(Memo::take);
    let mut passes = Passes {
        kernel,
        options: &game.options,
        games: Games {
            lanes: &mut Lanes::<B>::new(),
            streams: &mut Streams::new(),
            turns: (game.options.again != Again::Never).then_some(&mut turns),
            detail: detail.as_deref_mut(),
            drama: drama.as_mut(),
        },
        can_draw_ahead: game.options.again == Again::Never
            && kernel.players.iter().all(|player| player.chain.noise == Noise::NONE),
        memo: memo.as_mut(),
        workspace: &mut Workspace::new(),
        max_turns: batch.max_turns,
    };
    let frames = Seat::BOTH.map(|seat| Frame::new(game, seat));
    let mut logs = Seat::BOTH.map(|_| ThrowLog::new(&kernel.thrower));
    let mut slots = Slots::new(game, batch, frames);
    let schedule = schedule(casts_a_turn(game));

    let mut refills = 0;
    while slots.refill(&mut passes.games, recorder) && !recorder.should_stop() {
        refills += 1;
        if refills == REFILLS_A_CARRY {
            refills = 0;
            slots.carry_all(&mut passes.games);
        }
        for &throw in &schedule {
            let seat = throw.seat as usize;
            passes.take_throw(throw, &frames[seat], &mut logs[seat]);
        }
        for (log, faces) in logs.iter_mut().zip(&mut recorder.tally.faces) {
            if !log.has_room_for(MAX_THROWS_A_SEAT) {
                log.empty_into(faces);
            }
        }
    }
    for (log, faces) in logs.iter_mut().zip(&mut recorder.tally.faces) {
        log.empty_into(faces);
    }
    if let Some(memo) = memo {
        memo.put_back();
    }
    recorder.tally.detail = detail.map(|detail| detail.finish()).unwrap_or_default();
    if let Some(drama) = drama {
        recorder.tally.detail += &drama.finish();
    }
}

impl<B: Bits> Passes<'_, '_, B> {
    #[inline(always)]
    fn take_throw(&mut self, throw: Scheduled, &frame: &Frame<B>, log: &mut ThrowLog) {
        match &self.games.turns {
            None => self.games.lanes.call_every_game(),
            Some(turns) => turns.call_games_of(frame.seat, self.games.lanes),
        }
        self.throw(frame, log);
        with_travel!(frame, |travel| {
            self.find_legal_moves(frame, travel);
            self.follow_preferences(frame, travel);
        });
        self.settle(throw, frame);
        with_travel!(frame, |travel| {
            self.games.lanes.find_landings(frame, travel);
            if let Some(detail) = &mut self.games.detail {
                let is_new_turn = match &self.games.turns {
                    Some(turns) => &turns.is_new,
                    None if throw.is_first => &self.games.lanes.playing,
                    None => &[B::ZERO; LANES],
                };
                detail.count_turns_and_threats(self.games.lanes, frame, travel, is_new_turn);
            }
        });
        self.make_move(frame);
        if let Some(turns) = &mut self.games.turns {
            turns.end_throw(self.games.lanes, self.options.throw_mode == ThrowMode::Two, self.max_turns);
        }
        // Making a move has swapped the sides, which is too soon if the same seat throws again.
        if !throw.is_last {
            self.games.lanes.change_seats();
        }
    }

    #[inline(always)]
    fn throw(&mut self, frame: Frame<B>, log: &mut ThrowLog) {
        let lanes = &mut *self.games.lanes;
        let is_summed = self.options.throw_mode == ThrowMode::Summed;
        for is_second in [false, true].into_iter().take(1 + usize::from(is_summed)) {
            if is_second {
                // Nothing has been kept yet, so that row is free to hold the first throw.
                lanes.kept = lanes.distance;
            }
            lanes.throw(&self.kernel.thrower, self.games.streams, self.can_draw_ahead);
            log.add(&lanes.distance);
        }
        if is_summed {
            for lane in 0..LANES {
                lanes.distance[lane] = lanes.distance[lane].plus(lanes.kept[lane]);
            }
        }

        let highest = self.kernel.game.highest_throw().0;
        if let (Some(turns), Again::Highest) = (&mut self.games.turns, self.options.again) {
            turns.earn(|lane| B::mask(lanes.distance[lane] == highest.into()));
        }
        lanes.complete_strides(frame, highest);
        if let Some(drama) = &mut self.games.drama {
            drama.note_throws(lanes);
        }
    }

    #[inline(always)]
    fn find_legal_moves(&mut self, frame: Frame<B>, travel: impl Travel<B>) {
        let lanes = &mut *self.games.lanes;
        lanes.keep_unblocked_moves(frame, travel);
        if self.options.arrival == Arrival::Exact {
            lanes.keep_exact_arrivals(frame, travel);
        }
        // The detail compares the moves under both rules, whichever is in force.
        let is_in_force = self.options.max_move == MaxMove::On;
        if let Some(detail) = &mut self.games.detail {
            detail.note_moves_without_max_move(lanes);
        }
        let highest = self.kernel.game.highest_throw().0;
        if is_in_force || self.games.detail.is_some() {
            lanes.keep_longest_whole_moves(frame, travel, highest);
        }
        if let Some(detail) = &mut self.games.detail {
            detail.count_legal_moves(lanes, is_in_force);
        }
        if is_in_force {
            lanes.complete_strides(frame, highest);
        }
    }

    #[inline(always)]
    fn follow_preferences(&mut self, frame: Frame<B>, travel: impl Travel<B>) {
        let Kernel { game, players, odds, .. } = self.kernel;
        let LanePlayer { chain, expert } = players[frame.seat as usize];
        if expert.is_some() {
            self.games.lanes.leave_choices_open();
        } else if chain.noise != Noise::NONE {
            self.games.lanes.legal = self.games.lanes.kept;
        }
        for &preference in &chain.preferences {
            Choice { game, lanes: self.games.lanes, frame, travel }.prefer(preference, odds, self.workspace);
        }
    }

    /// Settles on one move, by noise, by the expert, or by chance among equals.
    #[inline(always)]
    fn settle(&mut self, throw: Scheduled, frame: Frame<B>) {
        let LanePlayer { chain, expert } = self.kernel.players[frame.seat as usize];
        if let Some(threshold) = chain.noise.threshold() {
            self.games.lanes.add_noise(self.games.streams, threshold);
        }
        if let (Some(expert), Some(memo)) = (expert, &mut self.memo) {
            let mut turns = [Turn::before_throw(!throw.is_first); LANES];
            if let Some(with_extra_throws) = &self.games.turns {
                for (lane, turn) in turns.iter_mut().enumerate() {
                    *turn = with_extra_throws.at_choice(lane, self.options.again);
                }
            }
            self.games.lanes.ask(&Question { expert, frame, turns: &turns }, memo);
        }
        let max_starts = self.options.pieces.0.min(self.options.in_play.0).min(frame.length + 1);
        self.games.lanes.pick(frame.seat, &self.kernel.thrower, self.games.streams, max_starts);
    }

    #[inline(always)]
    fn make_move(&mut self, frame: Frame<B>) {
        let lanes = &mut *self.games.lanes;
        if let Some(detail) = &mut self.games.detail {
            detail.count_before_move(lanes, frame);
        }
        if let Some(drama) = &mut self.games.drama {
            drama.note_moves(lanes, frame);
        }
        if let (Some(turns), Again::Capture) = (&mut self.games.turns, self.options.again) {
            turns.earn(|lane| lanes.will_capture(lane));
        }
        if frame.bouncing().is_some() {
            lanes.follow_turned_pieces(frame);
        }
        match (self.options.rule, self.options.rescue) {
            (Rule::Instant, _) => lanes.move_scoring_at_once(frame),
            (_, Rescue::Escort) => lanes.move_stacks::<MAX_DIGITS, true>(frame),
            _ if self.options.pieces.0 > FEW_PIECES => lanes.move_stacks::<MAX_DIGITS, false>(frame),
            _ => lanes.move_stacks::<{ MAX_DIGITS - 1 }, false>(frame),
        }
        // From here on the mover is the `enemy`.
        if self.options.in_play != InPlay::NO_LIMIT {
            lanes.close_cities_at_limit(frame, self.options.in_play);
        }
        if self.options.finish == Finish::Captive {
            lanes.end_games_of_captives();
        }
        if let Some(detail) = &mut self.games.detail {
            detail.count_after_move(lanes, frame.seat);
        }
    }
}
