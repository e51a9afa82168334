//! The rules of Buffa de Baldrac.

use itertools::Itertools;

use super::{ends, legal_moves, move_from, thrown};
use crate::games::buffa::Buffa;
use crate::games::{Game, Move, Phase};
use crate::testing::game;

/// Every position that a throw can lead to, under the default rules with some changed.
fn ends_under(rules: &str, position: &str, throw: &str) -> Vec<String> {
    ends(&game::<Buffa>(rules), position, throw)
}

#[test]
fn a_play_may_need_the_right_die_first() {
    let position = "10 24x14 | 9x2 14x2";
    assert_eq!(legal_moves(&Buffa::default(), position, "1,2,6"), ["from 10 by 2"]);
    assert_eq!(ends_under("", position, "1,2,6"), ["19 24x14 | 9x2 14x2"]);
}

#[test]
fn most_dice_beats_most_pips() {
    let position = "10 24x14 | 6x2 7x2 8x2";
    assert_eq!(ends_under("", position, "1,2,6"), ["13 24x14 | 6x2 7x2 8x2"]);
    assert_eq!(ends_under("max_move=off", position, "1,2,6"), ["13 24x14 | 6x2 7x2 8x2", "16 24x14 | 6x2 7x2 8x2"]);
}

#[test]
fn among_plays_of_as_many_dice_the_most_pips_win() {
    assert_eq!(ends_under("dice=2", "10 24x14 | 7x2", "2,6"), ["16 24x14 | 7x2"]);
}

#[test]
fn a_blocked_die_does_not_end_the_turn_and_may_be_played_later() {
    assert_eq!(ends_under("dice=2 max_move=off", "0 | 19x2", "1,6"), ["7 | 19x2"]);
}

#[test]
fn equal_dice_and_stacked_pieces_make_no_duplicate_candidates() {
    assert_eq!(legal_moves(&Buffa::default(), "3x5 7x10 | 0x15", "2,2,2"), ["from 3 by 2", "from 7 by 2"]);
    assert_eq!(legal_moves(&Buffa::default(), "3x15 | 0x15", "2,5,2"), ["from 3 by 5", "from 3 by 2"]);
}

#[test]
fn entering_hits() {
    assert_eq!(ends_under("", "0x15 | 0x14 22", "3,3,3"), ["0x12 3x3 | 0x15"]);
}

#[test]
fn a_piece_in_hand_must_enter_before_any_other_moves() {
    assert_eq!(ends_under("", "0 10x14 | 22x2", "3,3,3"), ["0 10x14 | 22x2"]);
}

#[test]
fn a_winning_play_is_never_forbidden() {
    let game = Buffa::default();
    let mut state = thrown(&game, "22 | 0", "1,1,3");
    let win = move_from(&state, 22);
    game.play(&mut state, win);
    assert_eq!(state.phase(), Phase::Won);
}

#[test]
fn the_order_of_the_dice_changes_nothing() {
    let position = "0 5x2 9 | 0x2 14x2 19 21";
    let expected = ends_under("", position, "1,4,6");
    for dice in ["1", "4", "6"].into_iter().permutations(3) {
        let throw = dice.join(",");
        assert_eq!(ends_under("", position, &throw), expected, "{throw}");
    }
}

#[test]
fn bearing_off_needs_every_piece_on_the_last_six_points() {
    assert_eq!(ends_under("dice=2", "19 22 | 0", "6,6"), ["22 | 0"]);
    assert_eq!(ends_under("dice=2", "18 19 | 1x2", "6,6"), ["18 19 | 1x2"]);
}

#[test]
fn a_larger_die_bears_off_only_under_over_and_only_from_the_rear() {
    assert_eq!(ends_under("dice=2", "21 22 23 | 0", "5,6"), ["21 22 23 | 0"]);
    assert_eq!(ends_under("dice=2 bear_off=over", "21 22 23 | 0", "5,6"), ["23 | 0"]);
}

#[test]
fn under_optional_a_player_may_stop_after_a_move_but_not_before() {
    let game: Buffa = game("max_move=optional dice=2");
    assert!(!thrown(&game, "5 | 0", "1,2").moves().contains(Move::Stop));
    assert_eq!(ends(&game, "5 | 0", "1,2"), ["6 | 0", "7 | 0", "8 | 0"]);
}
