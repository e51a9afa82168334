//! The measures that only Puluc has.

use std::mem::take;

use super::common::in_end_game;
use super::{Counter, Measure, OwnMeasures};
use crate::games::puluc::{MaxMove, Puluc, PulucOptions};
use crate::games::{Distance, Event, Game, Move, Rules, Seat, Space, Spaces, State, Step, Transcript, Variant};

const RESCUES: Measure = Measure::per_game("rescues", "Rescues");
pub const LADEN_LOST: Measure = Measure::share("laden_lost", "Laden stacks lost before they score", "laden stacks")
    .by("distance from scoring, in spaces");
pub const CAPTURED_NEXT_TURN: Measure =
    Measure::share("captured_next_turn", "Pieces captured on the next turn", "pieces")
        .by("distance from the nearest oncoming enemy, in spaces");
pub const EARLY_LAPS: Measure = Measure::share("early_laps", "Laps before the end game", "laps and captures");
pub const END_GAME_LAPS: Measure = Measure::share("end_game_laps", "Laps in the end game", "laps and captures");

impl OwnMeasures for Puluc {
    fn measures() -> &'static [Measure] {
        &[RESCUES, LADEN_LOST, CAPTURED_NEXT_TURN, EARLY_LAPS, END_GAME_LAPS]
    }

    fn count(&self, transcript: &Transcript, counter: &mut Counter) {
        let mut journeys = Journeys::at_start(&self.start().into());
        let mut turn_start = None;
        let mut rescues = 0u32;
        for step in transcript.steps(self) {
            let start = *turn_start.get_or_insert(step.before);
            if let Event::Move(Move::Step { from, distance }) = step.event {
                rescues += u32::from(step.effect.rescues > 0);
                journeys.follow(self, &step, from, counter);
                count_lap_or_capture(self, &step, from, distance, counter);
            }
            if step.ends_turn() {
                count_threatened_stacks(self, &start, &step.after, counter);
                turn_start = None;
            }
        }
        counter.add(&RESCUES, rescues);
    }

    fn with_max_move_switched(&self) -> Variant {
        let max_move = if self.options.max_move == MaxMove::On { MaxMove::Off } else { MaxMove::On };
        Variant::of(&PulucOptions { max_move, ..self.options })
    }
}

fn count_lap_or_capture(game: &Puluc, step: &Step<Puluc>, from: Space, distance: Distance, counter: &mut Counter) {
    let is_free = !step.before.own().laden.contains(from);
    let passes_the_end = from.0 + distance.0 > game.options.track.0;
    if step.effect.captures || (is_free && passes_the_end) {
        let measure = if in_end_game(game, &step.before) { &END_GAME_LAPS } else { &EARLY_LAPS };
        counter.add(measure, !step.effect.captures);
    }
}

/// Counts each stack that faced a turn, by the least distance with which it could be reached, and whether it fell.
fn count_threatened_stacks(game: &Puluc, start: &State<Puluc>, end: &State<Puluc>, counter: &mut Counter) {
    let board = game.board();
    let mut uncounted = board.mirrored(start.enemy().stacks);
    let survivors = board.mirrored(end.side(start.seat().other()).stacks);
    for distance in 1..=board.track {
        if uncounted.is_empty() {
            break;
        }
        let reached = game.reach(start.own(), Distance(distance)) & uncounted;
        for space in reached {
            counter.add_to_class(&CAPTURED_NEXT_TURN, distance, !survivors.contains(space));
        }
        uncounted = uncounted & !reached;
    }
}

/// The longest track and its two cities.
const MAX_SPACES: usize = 52;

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
    fn follow(&mut self, game: &Puluc, step: &Step<Puluc>, from: Space, counter: &mut Counter) {
        let mut end_journey = |journey: Spaces, is_lost: bool| {
            for space in journey {
                counter.add_to_class(&LADEN_LOST, game.distance_to_score(space).0, is_lost);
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
