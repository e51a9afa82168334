//! Any point of a game, told as the position at the start of its turn and what has happened since.

use crate::error::{Error, Result};
use crate::games::{Distance, Game, Move, Phase, Seat, Space, State, describe_play};

/// One thing that has happened in a turn.
#[derive(Clone, Debug)]
pub enum Step {
    /// A throw, as it is typed.
    Throw(String),
    /// A move, by its start and its distance. A distance of 0 ends the turn early.
    Move(u8, u8),
}

/// A turn so far.
#[derive(Clone, Debug)]
pub struct Turn {
    /// At its start, seen by its player.
    pub position: String,
    /// Its throws and moves.
    pub steps: Vec<Step>,
}

/// What a turn has come to.
pub struct View {
    /// Seen by the player who is to act, or who has won.
    pub position: String,
    /// Whether that is still the player whose turn it was.
    pub goes_on: bool,
    /// What the game is waiting for.
    pub phase: Phase,
    /// The turn's throws, each with its largest number first.
    pub thrown: Vec<Vec<u8>>,
    /// The numbers of the last throw that are still to be played.
    pub unplayed: Vec<u8>,
    /// In their fixed order.
    pub moves: Vec<LegalMove>,
}

/// A move with what it would do. Its numbers are those of a strategy's columns.
pub struct LegalMove {
    /// As the mover would say it.
    pub text: String,
    /// Where it starts.
    pub start: u8,
    /// Where it ends, or 0.
    pub landing: u8,
    /// How far it goes.
    pub distance: u8,
    /// Whether it lands on the enemy.
    pub captures: bool,
    /// The own pieces that it frees.
    pub rescues: u8,
    /// The pieces that it scores.
    pub scores: u8,
}

impl Turn {
    /// The state after its steps, with the turn's player in the first seat.
    pub(super) fn state<G: Game>(&self, game: &G) -> Result<State<G>> {
        let mut state = State::from(game.position(&self.position)?);
        for step in &self.steps {
            match *step {
                Step::Throw(ref throw) if state.phase() == Phase::Throw => game.receive(&mut state, game.throw(throw)?),
                Step::Throw(_) => {
                    let fix =
                        if state.phase() == Phase::Won { "the game is over" } else { "play one of its moves first" };
                    return Err(Error::invalid(format!("'{}' awaits no throw", state.seen_by(state.seat())), fix));
                }
                Step::Move(_, 0) => _ = game.try_play(&mut state, Move::Stop)?,
                Step::Move(from, distance) => {
                    game.try_play(&mut state, Move::Step { from: Space(from), distance: Distance(distance) })?;
                }
            }
        }
        Ok(state)
    }

    /// The same state, which must await a move.
    pub(super) fn choice<G: Game>(&self, game: &G) -> Result<State<G>> {
        let state = self.state(game)?;
        if state.phase() != Phase::Choice {
            let fix = if state.phase() == Phase::Won { "the game is over" } else { "throw first" };
            return Err(Error::invalid(format!("'{}' awaits no move", state.seen_by(state.seat())), fix));
        }
        Ok(state)
    }
}

impl View {
    pub(super) fn of<G: Game>(game: &G, turn: &Turn) -> Result<Self> {
        let state = &turn.state(game)?;
        let goes_on = state.seat() == Seat::First;
        let (mut thrown, mut unplayed) = (Vec::new(), Vec::new());
        for step in turn.steps.iter().filter(|_| goes_on) {
            match step {
                Step::Throw(throw) => {
                    unplayed = game.throw(throw)?.numbers().collect();
                    thrown.push(unplayed.clone());
                }
                Step::Move(_, distance) => {
                    unplayed.iter().position(|number| number == distance).map(|played| unplayed.remove(played));
                }
            }
        }
        unplayed.retain(|_| state.phase() == Phase::Choice);
        let moves = state.moves().iter().map(|legal| LegalMove::of(game, state, legal)).collect();
        Ok(Self {
            position: state.seen_by(state.seat()).to_string(),
            goes_on,
            phase: state.phase(),
            thrown,
            unplayed,
            moves,
        })
    }
}

impl LegalMove {
    pub(super) fn of<G: Game>(game: &G, state: &State<G>, legal: Move) -> Self {
        let (start, distance) = legal.numbers();
        let effect = game.effect(state, legal);
        Self {
            text: describe_play(game, state, &[legal]),
            start,
            landing: effect.lands_on.unwrap_or(Space::HOME).0,
            distance,
            captures: effect.captures,
            rescues: effect.rescues,
            scores: effect.scores,
        }
    }
}
