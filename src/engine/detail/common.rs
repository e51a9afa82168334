//! The measures that every game has.

use std::cmp::Ordering;

use super::{Counter, Measure, Share};
use crate::games::{Event, Game, Outcome, Pieces, Seat, State, Step};

pub const LEGAL_MOVES: Measure = Measure {
    class_names: &["none", "one", "several"],
    ..Measure::share("legal_moves", "How often a throw leaves a choice", "throws")
        .saying("{} of throws leave a choice of moves")
        .by("legal moves")
};
pub const MAX_MOVE_CHANGES: Measure =
    Measure::share("max_move_changes", "Throws that the maximum-move rule changes", "throws")
        .saying("the maximum-move rule changes what may be played after {} of throws");
const CAPTURES: Measure = Measure::per_game("captures", "Captures").saying("the average game has {} captures");
const LOSER_SCORE: Measure = Measure::share("loser_score", "Final scores", "games")
    .saying("in {} of games the loser ends with a score of {class}")
    .by("the loser's score, in pieces");
pub const LEAD_CHANGES: Measure =
    Measure::per_game("lead_changes", "Lead changes").saying("the lead changes {} times in the average game");
pub const COMEBACKS: Measure =
    Measure::share("comebacks", "Games won from behind", "games").saying("{} of games are won from behind");
pub const NAIL_BITERS: Measure =
    Measure::share("nail_biters", "Games lost by one piece", "games").saying("{} of games are lost by one piece");
const END_GAME: Measure = Measure::share("end_game", "Turns with at most two pieces a side", "turns")
    .saying("{} of turns are played with at most two pieces a side");

pub const MEASURES: &[Measure] =
    &[LEGAL_MOVES, MAX_MOVE_CHANGES, CAPTURES, LOSER_SCORE, LEAD_CHANGES, COMEBACKS, NAIL_BITERS, END_GAME];

/// In the end game neither side has more pieces left than this.
pub const END_GAME_PIECES: u8 = 2;

pub fn in_end_game<G: Game>(game: &G, state: &State<G>) -> bool {
    Seat::BOTH.iter().all(|&seat| game.board().pieces - game.score(state, seat) <= END_GAME_PIECES)
}

/// What one game has had so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    /// The throws that left no legal move, one, and several.
    pub by_legal_moves: [u32; 3],
    pub max_move_changes: u32,
    pub end_game_turns: u32,
    pub lead_changes: u32,
    /// Who was last ahead. A level score leaves the last leader standing.
    pub leader: Option<Seat>,
}

impl Counts {
    pub fn at_start<G: Game>(game: &G) -> Self {
        Self { leader: ahead(game, &game.start().into()), ..Self::default() }
    }

    /// Adds a game that was won.
    #[inline]
    pub fn add_to(&self, counter: &mut Counter, outcome: Outcome, Pieces(pieces): Pieces, loser_score: u8) {
        let throws = self.by_legal_moves.iter().sum();
        let of_throws = |hits| Share { hits, chances: throws };
        // Once the lead has changed, both sides have had it.
        let loser_has_led = self.lead_changes > 0 || (self.leader.is_some() && self.leader != outcome.winner);
        counter.add_classes(&LEGAL_MOVES, self.by_legal_moves.into_iter().map(of_throws));
        counter.add_share(&MAX_MOVE_CHANGES, of_throws(self.max_move_changes));
        counter.add(&CAPTURES, outcome.captures);
        counter.add_classes(&LOSER_SCORE, (0..pieces).map(|score| Share::once(score == loser_score)));
        counter.add(&LEAD_CHANGES, self.lead_changes);
        counter.add(&COMEBACKS, loser_has_led);
        counter.add(&NAIL_BITERS, loser_score + 1 == pieces);
        counter.add_share(&END_GAME, Share { hits: self.end_game_turns, chances: outcome.turns });
    }
}

/// Who has scored more.
#[inline(always)]
fn ahead<G: Game>(game: &G, state: &State<G>) -> Option<Seat> {
    match game.score(state, Seat::First).cmp(&game.score(state, Seat::Second)) {
        Ordering::Greater => Some(Seat::First),
        Ordering::Less => Some(Seat::Second),
        Ordering::Equal => None,
    }
}

/// Follows one game at a time, step by step.
pub struct Follower<'a, G: Game> {
    game: &'a G,
    /// The game with the maximum-move rule the other way.
    switched: G,
    /// The present throw under that rule, for as long as it has offered the same moves.
    alongside: Option<State<G>>,
    is_end_game: bool,
    pub counts: Counts,
}

impl<'a, G: Game> Follower<'a, G> {
    pub fn new(game: &'a G, switched: G) -> Self {
        Self { game, switched, alongside: None, is_end_game: false, counts: Counts::default() }
    }

    pub fn start_game(&mut self) {
        self.counts = Counts::at_start(self.game);
        self.is_end_game = in_end_game(self.game, &self.game.start().into());
    }

    #[inline(always)]
    pub fn follow(&mut self, step: &Step<G>) {
        match (step.event, &mut self.alongside) {
            (Event::Throw(throw), alongside) => {
                self.counts.by_legal_moves[step.after.moves().len().min(2)] += 1;
                self.switched.receive(alongside.insert(step.before), throw);
            }
            (Event::Move(chosen), Some(alongside)) => _ = self.switched.play(alongside, chosen),
            (Event::Move(_), None) => {}
        }
        if self.alongside.as_ref().is_some_and(|alongside| alongside.moves() != step.after.moves()) {
            self.alongside = None;
            self.counts.max_move_changes += 1;
        }
        if step.effect.scores > 0 {
            // Within a turn only one side scores, so the lead cannot change and change back.
            let leader = ahead(self.game, &step.after).or(self.counts.leader);
            self.counts.lead_changes += u32::from(self.counts.leader.is_some() && leader != self.counts.leader);
            self.counts.leader = leader;
        }
        if step.ends_turn() {
            self.counts.end_game_turns += u32::from(self.is_end_game);
            self.is_end_game = in_end_game(self.game, &step.after);
        }
    }
}
