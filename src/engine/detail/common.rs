//! The measures that every game has.

use std::cmp::Ordering;

use super::{Counter, Measure};
use crate::games::{Event, Game, Phase, Seat, State, Step, Transcript};

const LEGAL_MOVES: Measure = Measure {
    class_names: &["none", "one", "several"],
    ..Measure::share("legal_moves", "How often a throw leaves a choice", "throws").by("legal moves")
};
const MAX_MOVE_CHANGES: Measure =
    Measure::share("max_move_changes", "Throws that the maximum-move rule changes", "throws");
const CAPTURES: Measure = Measure::per_game("captures", "Captures");
const LOSER_SCORE: Measure = Measure::share("loser_score", "Final scores", "games").by("the loser's score, in pieces");
pub const LEAD_CHANGES: Measure = Measure::per_game("lead_changes", "Lead changes");
pub const COMEBACKS: Measure = Measure::share("comebacks", "Games won from behind", "games");
pub const NAIL_BITERS: Measure = Measure::share("nail_biters", "Games lost by one piece", "games");
const END_GAME: Measure = Measure::share("end_game", "Turns with at most two pieces a side", "turns");

pub const MEASURES: &[Measure] =
    &[LEGAL_MOVES, MAX_MOVE_CHANGES, CAPTURES, LOSER_SCORE, LEAD_CHANGES, COMEBACKS, NAIL_BITERS, END_GAME];

/// Whether neither side has more than two pieces left in the game.
pub fn in_end_game<G: Game>(game: &G, state: &State<G>) -> bool {
    Seat::BOTH.iter().all(|&seat| game.board().pieces - game.score(state, seat) <= 2)
}

/// Counts the measures of one finished game. `switched` is the game with the maximum-move rule the other way.
pub fn count<G: Game>(game: &G, switched: &G, transcript: &Transcript, counter: &mut Counter) {
    let mut captures = 0u32;
    let mut lead = Lead::default();
    let mut turn_start = State::from(game.start());
    lead.update(game, &turn_start);
    let mut under_other_rule = None;
    for step in transcript.steps(game) {
        captures += u32::from(step.effect.captures);
        if let Event::Throw(_) = step.event {
            counter.add_one_of(&LEGAL_MOVES, 3, step.after.moves().len().min(2) as u8);
        }
        under_other_rule = follow_alongside(switched, under_other_rule, &step);
        if step.after.phase() != Phase::Choice {
            counter.add(&MAX_MOVE_CHANGES, under_other_rule.is_none());
        }
        if step.ends_turn() {
            counter.add(&END_GAME, in_end_game(game, &turn_start));
            lead.update(game, &step.after);
            turn_start = step.after;
        }
    }
    let end = turn_start;
    let loser = end.seat().other();
    let pieces = game.board().pieces;
    counter.add(&CAPTURES, captures);
    counter.add_one_of(&LOSER_SCORE, pieces, game.score(&end, loser));
    counter.add(&LEAD_CHANGES, lead.changes);
    counter.add(&COMEBACKS, lead.has_led[loser as usize]);
    counter.add(&NAIL_BITERS, game.score(&end, loser) + 1 == pieces);
}

/// Takes the same step under other rules, starting afresh at each throw. The result is `None` from the moment
/// that they offer other moves.
fn follow_alongside<G: Game>(other_rules: &G, so_far: Option<State<G>>, step: &Step<G>) -> Option<State<G>> {
    let mut state;
    match step.event {
        Event::Throw(throw) => {
            state = step.before;
            other_rules.receive(&mut state, throw);
        }
        Event::Move(chosen) => {
            state = so_far?;
            other_rules.play(&mut state, chosen);
        }
    }
    state.moves().iter().eq(step.after.moves().iter()).then_some(state)
}

/// Who has been ahead at the start and at the ends of turns. A level score leaves the last leader standing.
#[derive(Default)]
struct Lead {
    leader: Option<Seat>,
    changes: u32,
    /// By seat.
    has_led: [bool; 2],
}

impl Lead {
    fn update<G: Game>(&mut self, game: &G, state: &State<G>) {
        let ahead = match game.score(state, Seat::First).cmp(&game.score(state, Seat::Second)) {
            Ordering::Greater => Seat::First,
            Ordering::Less => Seat::Second,
            Ordering::Equal => return,
        };
        if self.leader == Some(ahead.other()) {
            self.changes += 1;
        }
        self.leader = Some(ahead);
        self.has_led[ahead as usize] = true;
    }
}
