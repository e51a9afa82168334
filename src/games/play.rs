//! Playing one game, and listing the ways to play one throw.

use itertools::Itertools;

use super::{Event, Game, Move, Phase, Play, State};
use crate::chance::{Faces, Stream};
use crate::engine::Outcome;

/// A game being played out, with its sticks or dice.
pub struct Table<'a, G: Game> {
    game: &'a G,
    state: State<G>,
    stream: Stream,
    faces: &'a mut [Faces; 2],
}

impl<'a, G: Game> Table<'a, G> {
    /// A new game. Its throws are counted in `faces`, by seat.
    #[inline]
    pub fn new(game: &'a G, stream: Stream, faces: &'a mut [Faces; 2]) -> Self {
        Self::resume(game, game.start().into(), stream, faces)
    }

    /// A game that goes on from `state`.
    #[inline]
    pub fn resume(game: &'a G, state: State<G>, stream: Stream, faces: &'a mut [Faces; 2]) -> Self {
        Self { game, state, stream, faces }
    }

    pub fn state(&self) -> &State<G> {
        &self.state
    }

    /// Plays until someone wins, `max_turns` have gone by, or `choose` gives up. `note` hears every throw and move.
    #[inline(always)]
    pub fn play(
        &mut self,
        max_turns: u32,
        mut choose: impl FnMut(&State<G>, &mut Stream) -> Option<Move>,
        mut note: impl FnMut(Event),
    ) -> Outcome {
        let Self { game, state, stream, faces } = self;
        let mut outcome = Outcome::default();
        while outcome.turns < max_turns {
            outcome.turns += 1;
            let seat = state.seat;
            while state.seat == seat {
                if state.phase == Phase::Throw {
                    let throw = game.cast(stream, &mut faces[seat as usize]);
                    outcome.throws += game.throws_per_cast();
                    game.receive(state, throw);
                    note(Event::Throw(throw));
                }
                while state.phase == Phase::Choice {
                    let Some(chosen) = choose(state, stream) else { return outcome };
                    outcome.captures += u32::from(game.play(state, chosen).captures);
                    outcome.moves += u32::from(chosen != Move::Stop);
                    note(Event::Move(chosen));
                }
                if state.phase == Phase::Won {
                    return Outcome { winner: Some(seat), ..outcome };
                }
            }
        }
        outcome
    }
}

/// The ways to finish playing the current throw, each with the state it leads to. Of several
/// ways to the same position, the first in the order of moves stands for all. A pass is one empty play.
pub fn plays<G: Game>(game: &G, state: &State<G>) -> Vec<(Play, State<G>)> {
    fn extend<G: Game>(game: &G, state: &State<G>, so_far: &mut Play, found: &mut Vec<(Play, State<G>)>) {
        if state.phase != Phase::Choice {
            return found.push((so_far.clone(), *state));
        }
        for candidate in state.moves.iter() {
            let mut next = *state;
            game.play(&mut next, candidate);
            so_far.push(candidate);
            extend(game, &next, so_far, found);
            so_far.pop();
        }
    }
    let mut found = Vec::new();
    extend(game, state, &mut Play::new(), &mut found);
    found.into_iter().unique_by(|(_, end)| end.sides).collect()
}

/// The moves of a play in words, made one after another from `state`.
pub fn describe_play<G: Game>(game: &G, state: &State<G>, play: &[Move]) -> String {
    let mut state = *state;
    let describe = |&chosen: &Move| match (chosen, game.play(&mut state, chosen)) {
        (Move::Step { from, distance }, effect) => game.describe(from, distance, effect),
        (Move::Stop, _) => "stop".to_owned(),
    };
    if play.is_empty() { "pass".to_owned() } else { play.iter().map(describe).join("; ") }
}

/// Calls `visit` with the state after each way to finish the current throw. Several ways may lead to one state.
#[inline(always)]
pub fn for_each_end<G: Game>(game: &G, state: &State<G>, mut visit: impl FnMut(&State<G>)) {
    // The recursion is kept apart, so that a throw with a single move to make is handled in line.
    fn deeper<G: Game>(game: &G, state: &State<G>, visit: &mut impl FnMut(&State<G>)) {
        step(game, state, visit);
    }
    #[inline(always)]
    fn step<G: Game>(game: &G, state: &State<G>, visit: &mut impl FnMut(&State<G>)) {
        for candidate in state.moves.iter() {
            let mut next = *state;
            game.play(&mut next, candidate);
            if next.phase == Phase::Choice { deeper(game, &next, visit) } else { visit(&next) }
        }
    }
    if state.phase == Phase::Choice { step(game, state, &mut visit) } else { visit(state) }
}
