//! The measures of `--detail` that only Puluc has.

use std::mem::take;

use crate::engine::{Measure, Notes, in_end_game};
use crate::games::puluc::Puluc;
use crate::games::{Distance, Event, Move, Rules, Space, Spaces, State, Step, Transcript};

const RESCUES: Measure = Measure::per_game("rescues", "Rescues");
const LADEN_LOST: Measure = Measure::share("laden_lost", "Laden stacks lost before they score", "laden stacks")
    .by("distance from scoring, in spaces");
pub const CAPTURED_NEXT_TURN: Measure =
    Measure::share("captured_next_turn", "Pieces captured on the next turn", "pieces")
        .by("distance from the nearest oncoming enemy, in spaces");
pub const EARLY_LAPS: Measure = Measure::share("early_laps", "Laps before the end game", "laps and captures");
pub const END_GAME_LAPS: Measure = Measure::share("end_game_laps", "Laps in the end game", "laps and captures");

pub const MEASURES: &[Measure] = &[RESCUES, LADEN_LOST, CAPTURED_NEXT_TURN, EARLY_LAPS, END_GAME_LAPS];

pub fn observe(game: &Puluc, transcript: &Transcript, notes: &mut Notes) {
    let mut journeys = Journeys([[Spaces::NONE; 52]; 2]);
    let mut turn_start = None;
    let mut rescues = 0u32;
    for step in transcript.steps(game) {
        let start = *turn_start.get_or_insert(step.before);
        if let Event::Move(Move::Step { from, distance }) = step.event {
            rescues += u32::from(step.effect.rescues > 0);
            journeys.follow(game, &step, from, notes);
            let comes_round = !step.before.own().laden.contains(from) && from.0 + distance.0 > game.options.track.0;
            if comes_round || step.effect.captures {
                let measure = if in_end_game(game, &step.before) { &END_GAME_LAPS } else { &EARLY_LAPS };
                notes.add(measure, 0, !step.effect.captures);
            }
        }
        if step.ends_turn() {
            note_captures(game, &start, &step.after, notes);
            turn_start = None;
        }
    }
    notes.add(&RESCUES, 0, rescues);
}

/// Notes each stack that faced a turn, by the least distance with which it could be reached, and whether it fell.
fn note_captures(game: &Puluc, start: &State<Puluc>, end: &State<Puluc>, notes: &mut Notes) {
    let board = game.board();
    let mut waiting = board.mirrored(start.enemy().stacks);
    let survivors = board.mirrored(end.side(start.seat.other()).stacks);
    for distance in 1..=board.track {
        if waiting.is_empty() {
            break;
        }
        let reached = game.reach(start.own(), Distance(distance)) & waiting;
        reached.for_each(|space| notes.add(&CAPTURED_NEXT_TURN, distance, !survivors.contains(space)));
        waiting = waiting & !reached;
    }
}

/// For each laden stack, by seat and space, the spaces on which it has stood since it took its first prisoner.
struct Journeys([[Spaces; 52]; 2]);

impl Journeys {
    /// Carries a journey along with a move, and notes every space of a journey that the move ends.
    fn follow(&mut self, game: &Puluc, step: &Step<Puluc>, from: Space, notes: &mut Notes) {
        let seat = step.before.seat;
        let mut end = |journey: Spaces, lost: bool| {
            journey.for_each(|space| notes.add(&LADEN_LOST, game.distance_to_score(space).0, lost));
        };
        let journey = take(&mut self.0[seat as usize][usize::from(from.0)]);
        let Some(to) = step.effect.lands_on else { return end(journey, false) };
        end(take(&mut self.0[seat.other() as usize][usize::from(game.board().opposite(to).0)]), true);
        self.0[seat as usize][usize::from(to.0)] = journey | Spaces::only(to) & step.after.side(seat).laden;
    }
}
