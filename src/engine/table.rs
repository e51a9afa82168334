//! A table of games: many that are stepped together, by a caller whose moves are checked.
//!
//! It serves policies and strategies from outside the crate. The lanes of `vector/` are the same idea for the built-in ones.

use super::Contest;
use crate::chance::{Faces, GameNumber, Stream};
use crate::context::Cancel;
use crate::error::{Error, Result};
use crate::games::{Game, Move, Playout, State, Step, Transcript};

pub struct TableGame<'a, G: Game> {
    pub number: GameNumber,
    pub playout: Playout<'a, G>,
    /// It is empty unless transcripts are kept.
    pub transcript: Transcript,
    /// The move to make, in a game that has been waiting for one.
    answer: Option<Move>,
}

impl<G: Game> Contest<'_, G> {
    /// Plays some games side by side, and checks every move. Returns the throws of each seat.
    pub(super) fn play_at_table(
        &self,
        mut numbers: impl Iterator<Item = GameNumber>,
        keeps_transcripts: bool,
        cancel: &Cancel,
        finish: &mut dyn FnMut(TableGame<'_, G>),
    ) -> Result<[Faces; 2]> {
        let mut room = 1;
        for (_, _, strategy) in self.strategies() {
            room = strategy.function()?.games_at_once;
        }
        let mut games = Vec::new();
        let mut faces = Default::default();
        loop {
            for number in numbers.by_ref().take(room - games.len()) {
                let playout = Playout::new(&self.game, self.start(), self.key.stream(number));
                games.push(TableGame { number, playout, transcript: Transcript::default(), answer: None });
            }
            if games.is_empty() {
                return Ok(faces);
            }
            for place in (0..games.len()).rev() {
                self.advance(&mut games[place], keeps_transcripts, &mut faces, cancel)?;
                if games[place].playout.choice().is_none() {
                    finish(games.swap_remove(place));
                }
            }
            cancel.check()?;
            self.ask_strategies(&mut games)?;
        }
    }

    /// Plays a game on from its answer, until it ends or a choice is left open.
    fn advance(
        &self,
        game: &mut TableGame<'_, G>,
        keeps_transcript: bool,
        faces: &mut [Faces; 2],
        cancel: &Cancel,
    ) -> Result<()> {
        let TableGame { playout, transcript, answer, .. } = game;
        let mut illegal = None;
        let checked = |state: &State<G>, stream: &mut Stream| {
            let chosen = answer.take().or_else(|| self.choose_at_table(state, stream, cancel))?;
            illegal = Some(chosen).filter(|&chosen| !state.moves().contains(chosen));
            illegal.is_none().then_some(chosen)
        };
        let keep = |step: &Step<G>| transcript.0.extend(keeps_transcript.then_some(step.event));
        playout.play(self.max_turns, faces, checked, keep);

        let Some(chosen) = illegal else { return Ok(()) };
        let seat = playout.state().seat();
        let name = self.policies[seat as usize].name();
        let cause = format!("the {seat} policy, {name}, chose {chosen:?} in '{}'", playout.state().seen_by(seat));
        Err(Error::invalid(cause, "a policy must return one of State::moves"))
    }

    /// Leaves the choice open if it is a strategy's to make, or the work is cancelled.
    #[inline]
    fn choose_at_table(&self, state: &State<G>, stream: &mut Stream, cancel: &Cancel) -> Option<Move> {
        let policy = &self.policies[state.seat() as usize];
        match policy.as_built_in() {
            Some(player) if player.name.as_strategy().is_some() => {
                (state.moves().len() == 1).then(|| player.settle(&self.game, state, stream, state.moves()))
            }
            _ if cancel.is_requested() => None,
            Some(player) => Some(player.choose_unless(cancel, &self.game, state, stream)),
            None => Some(policy.choose(&self.game, state, stream)),
        }
    }

    fn ask_strategies(&self, games: &mut [TableGame<'_, G>]) -> Result<()> {
        for (seat, player, strategy) in self.strategies() {
            let mut waiting: Vec<_> = games.iter_mut().filter(|game| game.playout.state().seat() == seat).collect();
            let states = waiting.iter().map(|game| *game.playout.state()).collect();
            for (game, favourites) in waiting.iter_mut().zip(strategy.favourites(&self.game, states)?) {
                let choice = game.playout.choice();
                game.answer = choice.map(|(state, stream)| player.settle(&self.game, state, stream, favourites));
            }
        }
        Ok(())
    }
}
