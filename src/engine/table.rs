//! A table of games: many that are stepped together, by a caller whose moves are checked.
//!
//! It serves strategies from outside the crate. The lanes of `vector/` are the same idea for the built-in ones.

use crate::chance::{Faces, Stream};
use crate::games::{Game, Move, Outcome, Playout, State, Step, Transcript};

pub struct Table<'a, G: Game> {
    games: Vec<(Playout<'a, G>, Transcript)>,
    max_turns: u32,
    keeps_transcripts: bool,
    /// By seat, the throws of all the games.
    pub faces: [Faces; 2],
}

/// A move that is not legal, with the state in which it was chosen.
pub struct IllegalMove<G: Game> {
    pub state: Box<State<G>>,
    pub chosen: Move,
}

impl<'a, G: Game> Table<'a, G> {
    /// Throws in each of these games until it has a choice or is over.
    pub fn new(playouts: impl Iterator<Item = Playout<'a, G>>, max_turns: u32, keeps_transcripts: bool) -> Self {
        let games = playouts.map(|playout| (playout, Transcript::default())).collect();
        let mut table = Self { games, max_turns, keeps_transcripts, faces: Default::default() };
        for place in 0..table.games.len() {
            table.go_on(place, None);
        }
        table
    }

    /// The games that await a move, each with the stream for any chance in its choice. None is left at the end.
    pub fn choices(&mut self) -> impl Iterator<Item = (&State<G>, &mut Stream)> {
        self.games.iter_mut().filter_map(|(playout, _)| playout.choice())
    }

    /// Makes one move in each of [`Table::choices`], and throws on. If any is not legal, none is made.
    pub fn play(&mut self, moves: &[Move]) -> Result<(), IllegalMove<G>> {
        let waiting: Vec<usize> =
            (0..self.games.len()).filter(|&place| self.games[place].0.choice().is_some()).collect();
        assert_eq!(waiting.len(), moves.len(), "each game that waits needs a move");
        for ((state, _), &chosen) in self.choices().zip(moves) {
            if !state.moves().contains(chosen) {
                return Err(IllegalMove { state: Box::new(*state), chosen });
            }
        }
        for (place, &chosen) in waiting.into_iter().zip(moves) {
            self.go_on(place, Some(chosen));
        }
        Ok(())
    }

    fn go_on(&mut self, place: usize, mut chosen: Option<Move>) {
        let (playout, transcript) = &mut self.games[place];
        let keep = |step: &Step<G>| transcript.0.extend(self.keeps_transcripts.then_some(step.event));
        playout.play(self.max_turns, &mut self.faces, |_, _| chosen.take(), keep);
    }

    /// For each game in its order: how it went, its last state, and its transcript if those are kept.
    pub fn results(self) -> impl Iterator<Item = (Outcome, State<G>, Transcript)> {
        self.games.into_iter().map(|(playout, transcript)| (playout.outcome(), *playout.state(), transcript))
    }
}
