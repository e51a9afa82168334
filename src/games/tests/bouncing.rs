//! `lap = bounce`.

use super::puluc::{FROM_CITY, From, Throw, legal, play};
use crate::games::Game;
use crate::games::puluc::Puluc;
use crate::testing::game;

const BOUNCE: &str = "lap=bounce";

#[test]
fn a_free_piece_that_would_pass_the_last_space_turns_round_there() {
    assert_eq!(play(BOUNCE, "8 | 0", Throw(4), From(8)), "6r | 0");
    assert_eq!(play("lap=bounce track=3", "0 | 0", Throw(4), FROM_CITY), "2r | 0");
}

#[test]
fn landing_exactly_on_the_last_space_does_not_turn_a_piece() {
    assert_eq!(play(BOUNCE, "8 | 0", Throw(1), From(8)), "9 | 0");
}

#[test]
fn a_turned_piece_walks_back_into_its_city() {
    assert_eq!(play(BOUNCE, "6r | 0", Throw(4), From(6)), "2r | 0");
    assert_eq!(play(BOUNCE, "2r | 0", Throw(3), From(2)), "0 | 0");
    assert_eq!(play("lap=bounce track=2", "1 | 0", Throw(3), From(1)), "0 | 0");
}

#[test]
fn a_bounce_may_end_on_the_space_that_it_left_but_not_on_a_friend() {
    assert_eq!(play(BOUNCE, "8 | 0", Throw(2), From(8)), "8r | 0");
    assert_eq!(legal(BOUNCE, "7r 8 | 0", Throw(3)), ["from 7 by 3"]);
}

#[test]
fn a_turned_piece_that_captures_goes_where_the_rule_sends_any_captor() {
    assert_eq!(play(BOUNCE, "6r | 0 6", Throw(2), From(6)), "4+1 | 0");
    assert_eq!(play(BOUNCE, "4+1 | 0", Throw(2), From(4)), "6+1 | 0");
    assert_eq!(play(BOUNCE, "8 | 0 3", Throw(3), From(8)), "7+1 | 0");
}

#[test]
fn only_going_beyond_its_own_city_wastes_part_of_a_free_pieces_throw() {
    assert_eq!(legal("lap=bounce max_move=on", "2r 8 | 0", Throw(3)), ["from 8 by 3"]);
    assert_eq!(legal("lap=bounce max_move=on track=2", "1 | 0", Throw(5)), ["from 1 by 3"]);
}

#[test]
fn a_turned_piece_is_refused_where_none_can_stand() {
    let error = |rules, position| game::<Puluc>(rules).position(position).unwrap_err().to_string();
    assert!(error("", "7r | 0").contains("needs `lap = bounce`"));
    for position in ["9r | 0", "0r | 0", "7r+1 | 0"] {
        assert!(error(BOUNCE, position).contains("only a free piece"), "{position}");
    }
}
