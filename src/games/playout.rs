//! Playing one game out, throw by throw.

use super::{Effect, Event, Game, Move, Phase, Seat, State, Step};
use crate::chance::{Faces, Stream};

/// A game is also given up after so many throws. Only turns that earn throw after throw can get there before the
/// largest limit of turns, and this keeps them from taking more time and memory than any other game may.
pub const MAX_THROWS_A_GAME: u32 = 2_000_000;

/// How one game went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// Nobody, if the game is unfinished.
    pub winner: Option<Seat>,
    /// Its length, both players counted.
    pub turns: u32,
    /// The throws of both players.
    pub throws: u32,
    /// The moves of both players.
    pub moves: u32,
    /// The moves that landed on the enemy.
    pub captures: u32,
}

/// A game being played out, with its sticks or dice.
pub struct Playout<'a, G: Game> {
    game: &'a G,
    state: State<G>,
    stream: Stream,
    /// So far.
    outcome: Outcome,
}

impl<'a, G: Game> Playout<'a, G> {
    /// A game that goes on from `state`.
    #[inline]
    pub fn new(game: &'a G, state: State<G>, stream: Stream) -> Self {
        Self { game, state, stream, outcome: Outcome::default() }
    }

    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// The state and the stream, if play has paused at a choice.
    pub fn choice(&mut self) -> Option<(&State<G>, &mut Stream)> {
        (self.state.phase == Phase::Choice).then_some((&self.state, &mut self.stream))
    }

    pub fn state(&self) -> &State<G> {
        &self.state
    }

    /// Plays until someone wins, `max_turns` or [`MAX_THROWS_A_GAME`] have gone by, or `choose` returns `None`. In
    /// that case another call goes on from the choice. `on_step` is called after every throw and move, and the throws
    /// are counted in `faces`, by seat.
    #[inline(always)]
    pub fn play(
        &mut self,
        max_turns: u32,
        faces: &mut [Faces; 2],
        mut choose: impl FnMut(&State<G>, &mut Stream) -> Option<Move>,
        mut on_step: impl FnMut(&Step<G>),
    ) -> Outcome {
        let Self { game, state, stream, outcome } = self;
        let mut is_within_a_turn = state.phase == Phase::Choice && outcome.turns > 0;
        while is_within_a_turn || (outcome.turns < max_turns && outcome.throws < MAX_THROWS_A_GAME) {
            outcome.turns += u32::from(!std::mem::take(&mut is_within_a_turn));
            let seat = state.seat;
            while state.seat == seat {
                if state.phase == Phase::Throw {
                    if outcome.throws >= MAX_THROWS_A_GAME {
                        return *outcome;
                    }
                    let throw = game.cast(stream, &mut faces[seat as usize]);
                    outcome.throws += game.throws_per_cast();
                    let before = *state;
                    game.receive_in_line(state, throw);
                    on_step(&Step { before, event: Event::Throw(throw), effect: Effect::default(), after: *state });
                }
                while state.phase == Phase::Choice {
                    let Some(chosen) = choose(state, stream) else { return *outcome };
                    let before = *state;
                    let effect = game.play_in_line(state, chosen);
                    outcome.captures += u32::from(effect.captures);
                    outcome.moves += u32::from(chosen != Move::Stop);
                    on_step(&Step { before, event: Event::Move(chosen), effect, after: *state });
                }
                if state.phase == Phase::Won {
                    outcome.winner = Some(seat);
                    return *outcome;
                }
            }
        }
        *outcome
    }
}
