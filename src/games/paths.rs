//! A play as paths on the board.

use itertools::Itertools;

use super::{Game, Move, Seat, Space, State};

/// Where a move takes a piece, in the first seat's numbers. Space 0 and the one after the last stand for the two ends
/// of the board: the cities, or the hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Path {
    pub from: Space,
    pub to: Space,
}

/// The paths of a play's moves, made one after another from `state`.
pub fn paths<G: Game>(game: &G, state: &State<G>, play: &[Move]) -> Vec<Path> {
    let board = game.board();
    let seat = state.seat();
    let for_first_seat = |space| if seat == Seat::First { space } else { board.opposite(space) };
    let mut state = *state;
    let mut paths = Vec::new();
    for &chosen in play {
        let Move::Step { from, .. } = chosen else { continue };
        let is_laden = state.piles(seat).any(|pile| pile.space == from && pile.prisoners > 0);
        let before = state;
        let effect = game.play(&mut state, chosen);
        let to = match effect.lands_on {
            Some(space) => space,
            // A capture that scores at once leaves nothing on the space where it was made.
            None if effect.captures => {
                let mut gone = before.piles(seat.other()).filter(|pile| !state.piles(seat.other()).contains(pile));
                board.opposite(gone.next().unwrap_or_default().space)
            }
            None if is_laden && board.captors_turn_back => Space::HOME,
            None if !is_laden && board.bounces => Space::HOME,
            None => board.opposite(Space::HOME),
        };
        paths.push(Path { from: for_first_seat(from), to: for_first_seat(to) });
    }
    paths
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::plays;
    use crate::games::puluc::Puluc;
    use crate::testing::game;

    fn path_of_only_move(rules: &str, position: &str, throw: &str) -> [u8; 2] {
        let game: Puluc = game(&format!("pieces=1 {rules}"));
        let mut state = State::from(game.position(position).unwrap());
        game.receive(&mut state, game.throw(throw).unwrap());
        let (play, _) = plays(&game, &state).remove(0);
        let path = paths(&game, &state, &play)[0];
        [path.from.0, path.to.0]
    }

    #[test]
    fn a_captor_leaves_the_track_at_the_end_that_its_rule_gives() {
        assert_eq!(path_of_only_move("rule=8", "8+1 | -", "3"), [8, 10]);
        assert_eq!(path_of_only_move("rule=8.1", "2+1 | -", "3"), [2, 0]);
    }

    #[test]
    fn a_free_piece_runs_off_the_far_end_under_either_rule() {
        assert_eq!(path_of_only_move("rule=8.1", "8 | 0", "3"), [8, 10]);
    }

    #[test]
    fn an_instant_capture_points_at_its_victim() {
        assert_eq!(path_of_only_move("rule=instant", "2 | 5", "3"), [2, 5]);
        assert_eq!(path_of_only_move("rule=instant lap=wrap", "8 | 8", "3"), [8, 2]);
        assert_eq!(path_of_only_move("rule=instant lap=bounce", "8r | 5", "3"), [8, 5]);
    }

    #[test]
    fn a_turned_piece_leaves_the_track_at_its_own_city() {
        assert_eq!(path_of_only_move("lap=bounce", "2r | 0", "3"), [2, 0]);
    }
}
