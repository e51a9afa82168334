//! A table of games: many that are stepped together, by a caller whose moves are checked.
//!
//! It serves policies and strategies from outside the crate. The lanes of `vector/` are the same idea for the built-in ones.

use crate::chance::{Faces, GameNumber, Stream};
use crate::games::{Game, Move, Playout, State, Step, Transcript};

pub struct Table<'a, G: Game> {
    /// In no order that means anything.
    games: Vec<TableGame<'a, G>>,
    max_turns: u32,
    keeps_transcripts: bool,
    /// By seat, the throws of all the games.
    pub faces: [Faces; 2],
}

pub struct TableGame<'a, G: Game> {
    pub number: GameNumber,
    pub playout: Playout<'a, G>,
    /// It is empty unless the table keeps transcripts.
    pub transcript: Transcript,
    /// The move to make, in a game that has been waiting for one.
    pub answer: Option<Move>,
}

/// A move that is not legal, with the state in which it was chosen.
pub struct IllegalMove<G: Game> {
    pub state: Box<State<G>>,
    pub chosen: Move,
}

impl<'a, G: Game> Table<'a, G> {
    pub fn new(max_turns: u32, keeps_transcripts: bool) -> Self {
        Self { games: Vec::new(), max_turns, keeps_transcripts, faces: Default::default() }
    }

    pub fn join(&mut self, number: GameNumber, playout: Playout<'a, G>) {
        self.games.push(TableGame { number, playout, transcript: Transcript::default(), answer: None });
    }

    /// After [`Table::advance`], each of them waits for a move.
    pub fn games(&mut self) -> &mut [TableGame<'a, G>] {
        &mut self.games
    }

    /// Plays each game on from its answer, until `choose` leaves a choice open. A game that ends leaves the table, and
    /// goes to `finish`.
    pub fn advance(
        &mut self,
        choose: impl Fn(&State<G>, &mut Stream) -> Option<Move>,
        finish: &mut dyn FnMut(TableGame<'a, G>),
    ) -> Result<(), IllegalMove<G>> {
        for place in (0..self.games.len()).rev() {
            let TableGame { playout, transcript, answer, .. } = &mut self.games[place];
            let mut illegal = None;
            let checked = |state: &State<G>, stream: &mut Stream| {
                let chosen = answer.take().or_else(|| choose(state, stream))?;
                illegal = Some(chosen).filter(|&chosen| !state.moves().contains(chosen));
                illegal.is_none().then_some(chosen)
            };
            let keep = |step: &Step<G>| transcript.0.extend(self.keeps_transcripts.then_some(step.event));
            playout.play(self.max_turns, &mut self.faces, checked, keep);
            if let Some(chosen) = illegal {
                return Err(IllegalMove { state: Box::new(*playout.state()), chosen });
            }
            if playout.choice().is_none() {
                finish(self.games.swap_remove(place));
            }
        }
        Ok(())
    }
}
