//! A table of games: many that are stepped together, by a caller whose moves are checked.
//!
//! It serves policies and strategies from outside the crate. The lanes of `vector/` are the same idea for the built-in ones.

use super::Contest;
use crate::chance::{Faces, GameNumber, Stream};
use crate::context::Cancel;
use crate::error::{Error, Result};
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
    ) -> std::result::Result<(), IllegalMove<G>> {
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
        let mut table = Table::new(self.max_turns, keeps_transcripts);
        loop {
            for number in numbers.by_ref().take(room - table.games().len()) {
                table.join(number, Playout::new(&self.game, self.start(), self.key.stream(number)));
            }
            if table.games().is_empty() {
                return Ok(table.faces);
            }
            let choose = |state: &State<G>, stream: &mut Stream| self.choose_at_table(state, stream, cancel);
            table.advance(choose, finish).map_err(|IllegalMove { state, chosen }| {
                let seat = state.seat();
                let name = self.policies[seat as usize].name();
                let cause = format!("the {seat} policy, {name}, chose {chosen:?} in '{}'", state.seen_by(seat));
                Error::invalid(cause, "a policy must return one of State::moves")
            })?;
            cancel.check()?;
            self.ask_strategies(table.games())?;
        }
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
