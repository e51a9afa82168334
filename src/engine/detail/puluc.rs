//! The measures that only Puluc has.

use std::mem::take;

use super::common::in_end_game;
use super::{Counter, Measure, Share};
use crate::games::puluc::{MaxMove, Puluc, PulucOptions};
use crate::games::{Distance, Event, Game, Move, Rules, Seat, Space, Spaces, State, Step, Track, Variant};

const RESCUES: Measure = Measure::per_game("rescues", "Rescues").saying("the average game has {} rescues");
pub const LADEN_LOST: Measure =
    Measure::share("laden_lost", "Captors caught before they score", "stacks with prisoners")
        .saying("{} of captors at a distance of {class} from scoring are themselves caught first")
        .by("distance from scoring, in spaces");
pub const CAPTURED_NEXT_TURN: Measure =
    Measure::share("captured_next_turn", "Pieces captured on the next turn", "pieces")
        .saying("{} of pieces at a distance of {class} from an oncoming enemy are captured on the next turn")
        .by("distance from the nearest oncoming enemy, in spaces");
pub const EARLY_LAPS: Measure = Measure::share("early_laps", "Laps before the end game", "laps and captures")
    .saying("before the end game, laps make up {} of laps and captures");
pub const END_GAME_LAPS: Measure = Measure::share("end_game_laps", "Laps in the end game", "laps and captures")
    .saying("in the end game, laps make up {} of laps and captures");

pub const MEASURES: &[Measure] = &[RESCUES, LADEN_LOST, CAPTURED_NEXT_TURN, EARLY_LAPS, END_GAME_LAPS];

/// The longest track and its two cities.
const MAX_SPACES: usize = 52;

/// What one game has had so far.
#[derive(Clone, Debug, Default)]
pub struct Counts {
    pub rescues: u32,
    pub early_laps: Share,
    pub end_game_laps: Share,
    /// By distance, from 0 to the length of the track.
    pub laden_lost: Vec<Share>,
    pub captured_next_turn: Vec<Share>,
}

impl Counts {
    pub fn new(Track(length): Track) -> Self {
        let by_distance = vec![Share::default(); usize::from(length) + 1];
        Self { laden_lost: by_distance.clone(), captured_next_turn: by_distance, ..Self::default() }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.rescues = 0;
        self.early_laps = Share::default();
        self.end_game_laps = Share::default();
        self.laden_lost.fill(Share::default());
        self.captured_next_turn.fill(Share::default());
    }

    /// Adds a game that was won.
    #[inline]
    pub fn add_to(&self, counter: &mut Counter) {
        counter.add(&RESCUES, self.rescues);
        counter.add_classes(&LADEN_LOST, self.laden_lost.iter().copied());
        counter.add_classes(&CAPTURED_NEXT_TURN, self.captured_next_turn.iter().copied());
        counter.add_share(&EARLY_LAPS, self.early_laps);
        counter.add_share(&END_GAME_LAPS, self.end_game_laps);
    }
}

/// Follows one game at a time, step by step.
pub struct Follower {
    game: Puluc,
    turn_start: State<Puluc>,
    journeys: Journeys,
    pub counts: Counts,
}

impl Follower {
    pub fn new(game: Puluc) -> Self {
        let start = game.start().into();
        Self { turn_start: start, journeys: Journeys::at_start(&start), counts: Counts::new(game.track()), game }
    }

    pub fn with_max_move_switched(&self) -> Variant {
        let max_move = if self.game.options.max_move == MaxMove::On { MaxMove::Off } else { MaxMove::On };
        Variant::of(&PulucOptions { max_move, ..self.game.options })
    }

    pub fn start_game(&mut self) {
        self.turn_start = self.game.start().into();
        self.journeys = Journeys::at_start(&self.turn_start);
        self.counts.clear();
    }

    #[inline(always)]
    pub fn follow(&mut self, step: &Step<Puluc>) {
        if let Event::Move(Move::Step { from, distance }) = step.event {
            self.counts.rescues += u32::from(step.effect.rescues > 0);
            self.journeys.follow(&self.game, step, from, &mut self.counts.laden_lost);
            self.count_lap_or_capture(step, from, distance);
        }
        if step.ends_turn() {
            self.count_threatened_stacks(&step.after);
            self.turn_start = step.after;
        }
    }

    #[inline(always)]
    fn count_lap_or_capture(&mut self, step: &Step<Puluc>, from: Space, distance: Distance) {
        let is_free_and_outward = !(step.before.own().laden | step.before.own().turned).contains(from);
        let passes_the_end = from.0 + distance.0 > self.game.options.track.0;
        if step.effect.captures || (is_free_and_outward && passes_the_end) {
            let is_late = in_end_game(&self.game, &step.before);
            let laps = if is_late { &mut self.counts.end_game_laps } else { &mut self.counts.early_laps };
            laps.count(!step.effect.captures);
        }
    }

    /// Counts each stack that faced the turn, by the least distance with which it could be reached, and whether it fell.
    #[inline(always)]
    fn count_threatened_stacks(&mut self, end: &State<Puluc>) {
        let board = self.game.board();
        let start = &self.turn_start;
        let mut uncounted = board.mirrored(start.enemy().stacks);
        let survivors = board.mirrored(end.side(start.seat().other()).stacks);
        for distance in 1..=board.track {
            if uncounted.is_empty() {
                break;
            }
            let reached = self.game.reach(start.own(), Distance(distance)) & uncounted;
            let share = &mut self.counts.captured_next_turn[usize::from(distance)];
            share.chances += u32::from(reached.size());
            share.hits += u32::from((reached & !survivors).size());
            uncounted = uncounted & !reached;
        }
    }
}

/// For each laden stack, the spaces on which it has stood since it took its first prisoner.
struct Journeys {
    by_seat_and_space: [[Spaces; MAX_SPACES]; 2],
}

impl Journeys {
    fn at_start(start: &State<Puluc>) -> Self {
        let mut journeys = Self { by_seat_and_space: [[Spaces::NONE; MAX_SPACES]; 2] };
        for seat in Seat::BOTH {
            for space in start.side(seat).laden {
                *journeys.of(seat, space) = Spaces::only(space);
            }
        }
        journeys
    }

    fn of(&mut self, seat: Seat, space: Space) -> &mut Spaces {
        &mut self.by_seat_and_space[seat as usize][usize::from(space.0)]
    }

    /// Carries the mover's journey along with a move, and counts every space of a journey that the move ends.
    fn follow(&mut self, game: &Puluc, step: &Step<Puluc>, from: Space, lost_by_distance: &mut [Share]) {
        let mut end_journey = |journey: Spaces, is_lost: bool| {
            for space in journey {
                lost_by_distance[usize::from(game.distance_to_score(space).0)].count(is_lost);
            }
        };
        let seat = step.before.seat();
        let journey = take(self.of(seat, from));
        let Some(to) = step.effect.lands_on else {
            end_journey(journey, false);
            return;
        };
        let of_captured_stack = take(self.of(seat.other(), game.board().opposite(to)));
        end_journey(of_captured_stack, true);
        *self.of(seat, to) = journey | (Spaces::only(to) & step.after.side(seat).laden);
    }
}
