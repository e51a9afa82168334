//! The house rules of Puluc.

use super::puluc::{FROM_CITY, From, Throw, after, legal, play};
use super::{move_from, thrown};
use crate::games::puluc::Puluc;
use crate::games::{Game, Phase, Rules, Seat, State};
use crate::testing::game;

/// Who is to throw after each of these throws. Each is played from the rearmost space that can move.
fn throwers(rules: &str, position: &str, throws: &[u8]) -> Vec<Seat> {
    let game: Puluc = game(rules);
    let mut state = State::from(game.position(position).unwrap());
    let mut seats = Vec::new();
    for throw in throws {
        game.receive(&mut state, game.throw(&throw.to_string()).unwrap());
        if let Some(chosen) = state.moves().iter().next() {
            game.play(&mut state, chosen);
        }
        seats.push(state.seat());
    }
    seats
}

#[test]
fn an_enemy_on_the_safe_centre_cannot_be_landed_on() {
    assert_eq!(legal("", "0 3 | 5", Throw(2)), ["from 0 by 2", "from 3 by 2"]);
    assert_eq!(legal("safe=centre", "0 3 | 5", Throw(2)), ["from 0 by 2"]);
}

#[test]
fn an_even_track_has_two_safe_spaces_in_its_centre() {
    assert_eq!(legal("safe=center track=8", "1 2 | 4 5", Throw(3)), [""; 0]);
    assert_eq!(legal("safe=center track=8", "1 4 | 3 6", Throw(2)), ["from 1 by 2", "from 4 by 2"]);
}

#[test]
fn safe_ends_are_the_first_space_and_the_last() {
    assert_eq!(legal("safe=ends", "0 4 8 | 1 5 9", Throw(1)), ["from 4 by 1"]);
}

#[test]
fn an_empty_safe_space_is_open_to_both_sides() {
    assert_eq!(play("safe=centre", "3 | 0", Throw(2), From(3)), "5 | 0");
}

#[test]
fn the_highest_throw_earns_another() {
    assert_eq!(throwers("again=highest", "0x5 | 0x5", &[5, 4]), [Seat::First, Seat::Second]);
}

#[test]
fn the_highest_throw_earns_another_even_if_it_cannot_be_played() {
    assert_eq!(throwers("again=highest", "- | 0x4 3+2", &[5, 2]), [Seat::First, Seat::Second]);
}

#[test]
fn the_highest_throw_earns_another_even_if_the_maximum_move_rule_shortens_it() {
    assert_eq!(throwers("again=highest max_move=on", "8 | 0", &[5]), [Seat::First]);
}

#[test]
fn where_throws_are_summed_only_the_highest_sum_earns_another() {
    assert_eq!(throwers("again=highest throw_mode=summed", "0x5 | 0x5", &[10, 5]), [Seat::First, Seat::Second]);
}

#[test]
fn a_capture_earns_another_throw() {
    assert_eq!(throwers("again=capture", "2 | 0 6", &[2, 1]), [Seat::First, Seat::Second]);
}

#[test]
fn a_throw_that_earns_another_is_not_one_of_the_turns_two() {
    let seats = throwers("again=highest throw_mode=two", "0x5 | 0x5", &[5, 1, 5, 2]);
    assert_eq!(seats, [Seat::First, Seat::First, Seat::First, Seat::Second]);
}

#[test]
fn a_win_ends_the_turn_whatever_it_has_earned() {
    assert_eq!(after("again=highest", "8+1 | -", Throw(5), From(8)).phase(), Phase::Won);
}

#[test]
fn under_exact_arrival_a_captor_may_not_go_beyond_the_city_even_to_win() {
    assert_eq!(legal("arrival=exact", "8+1 | -", Throw(3)), [""; 0]);
    assert_eq!(after("arrival=exact", "8+1 | -", Throw(2), From(8)).phase(), Phase::Won);
    assert_eq!(legal("arrival=exact rule=8.1", "2+1 3+1 | -", Throw(3)), ["from 3 by 3"]);
}

#[test]
fn exact_arrival_does_not_hold_back_a_free_piece() {
    assert_eq!(play("arrival=exact", "8 | 0", Throw(5), From(8)), "0 | 0");
}

#[test]
fn under_the_maximum_move_rule_a_long_throw_shrinks_to_an_exact_arrival() {
    assert_eq!(legal("arrival=exact max_move=on", "8+1 | -", Throw(5)), ["from 8 by 2"]);
}

#[test]
fn a_player_at_the_limit_of_stacks_may_not_enter_whatever_the_throw() {
    assert_eq!(play("in_play=2", "0x4 3 | 0", Throw(1), FROM_CITY), "0x3 1 3 | 0");
    assert_eq!(legal("in_play=2", "0x3 2 4 | 0", Throw(1)), ["from 2 by 1", "from 4 by 1"]);
    assert_eq!(legal("in_play=1 track=3", "0 2 | 0", Throw(5)), ["from 2 by 5"]);
}

#[test]
fn losing_a_stack_lets_a_player_enter_again() {
    let game: Puluc = game("in_play=1");
    let mut state = thrown(&game, "2 | 0 6", "2");
    let capture = move_from(&state, 2);
    game.play(&mut state, capture);
    game.receive(&mut state, game.throw("1").unwrap());
    assert_eq!(state.moves().len(), 1);
}

#[test]
fn a_position_with_too_many_stacks_is_refused() {
    let error = game::<Puluc>("in_play=1").position("2 3 | 0").unwrap_err().to_string();
    assert!(error.contains("`in_play` allows 1"), "{error}");
}

fn odds(rules: &str) -> Vec<String> {
    game::<Puluc>(rules).face_odds().iter().map(|(throw, odds)| format!("{throw}: {odds}")).collect()
}

#[test]
fn a_die_gives_each_of_its_numbers_the_same_chance() {
    assert_eq!(odds("throw_with=d3"), ["1: 1/3", "2: 1/3", "3: 1/3"]);
}

#[test]
fn weights_give_the_odds_of_the_throws_from_one_up() {
    assert_eq!(odds("throw_with=odds:2:0:6"), ["1: 1/4", "3: 3/4"]);
}

#[test]
fn the_highest_throw_is_the_highest_that_can_come() {
    assert_eq!(throwers("again=highest throw_with=odds:1:1:0", "0x5 | 0x5", &[2, 1]), [Seat::First, Seat::Second]);
}
