//! The two ways in which people number the spaces.

use itertools::Itertools;

use super::{Board, Effect, Game, Move, Seat, Space, State, paths};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Numbering {
    /// Each player counts from their own city or hand.
    #[default]
    Own,
    /// Both count from the first player's end.
    Fixed,
}

impl Numbering {
    /// The number that a player gives one of their spaces, and also the other way round. The city is always 0.
    pub fn convert(self, board: Board, seat: Seat, space: Space) -> Space {
        let is_mirrored = self == Self::Fixed && seat == Seat::Second && (1..=board.track).contains(&space.0);
        if is_mirrored { board.opposite(space) } else { space }
    }

    /// The moves of a play in words, made one after another from `state`.
    pub fn describe<G: Game>(self, game: &G, state: &State<G>, play: &[Move]) -> String {
        if play.is_empty() {
            return "pass".to_owned();
        }
        let seat = state.seat();
        let mut state = *state;
        let describe_move = |&chosen: &Move| {
            let path = paths(game, &state, &[chosen]).pop();
            let effect = game.play(&mut state, chosen);
            let (Move::Step { from, distance }, Some(path)) = (chosen, path) else { return chosen.to_string() };
            let numbered = |space| self.convert(game.board(), seat, space);
            // A path has the first seat's numbers.
            let end = numbered(Self::Fixed.convert(game.board(), seat, path.to));
            let lands_on = (effect.lands_on.is_some() || effect.captures).then_some(end);
            game.describe(numbered(from), distance, Effect { lands_on, ..effect })
        };
        play.iter().map(describe_move).join("; ")
    }
}

/// The moves of a play in words, in the mover's own numbers.
pub fn describe_play<G: Game>(game: &G, state: &State<G>, play: &[Move]) -> String {
    Numbering::Own.describe(game, state, play)
}
