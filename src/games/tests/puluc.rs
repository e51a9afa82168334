//! The rules of Puluc.

use super::{ends, legal_moves, move_from, thrown};
use crate::games::puluc::Puluc;
use crate::games::{Game, Phase, Seat, State};
use crate::testing::game;

/// The number thrown.
pub struct Throw(pub u8);

/// The space on which a move starts.
pub struct From(pub u8);

pub const FROM_CITY: From = From(0);

/// The state after one move, under the default rules with some changed.
pub fn after(rules: &str, position: &str, Throw(throw): Throw, From(from): From) -> State<Puluc> {
    let game: Puluc = game(rules);
    let mut state = thrown(&game, position, &throw.to_string());
    let chosen = move_from(&state, from);
    game.play(&mut state, chosen);
    state
}

/// The position after one move, seen by the player who made it.
pub fn play(rules: &str, position: &str, throw: Throw, from: From) -> String {
    after(rules, position, throw, from).seen_by(Seat::First).to_string()
}

pub fn legal(rules: &str, position: &str, Throw(throw): Throw) -> Vec<String> {
    legal_moves(&game::<Puluc>(rules), position, &throw.to_string())
}

#[test]
fn rule_1_five_pieces_wait_in_each_city_of_a_track_of_nine() {
    assert_eq!(Puluc::default().start().to_string(), "0x5 | 0x5");
    assert!(Puluc::default().position("9 | 0").is_ok());
    assert!(Puluc::default().position("10 | 0").is_err());
}

#[test]
fn rule_2_the_throw_is_the_sticks_face_up_and_none_counts_five() {
    let sticks = Puluc::default().sticks();
    for face_up in 1..=4 {
        assert_eq!(sticks.value(face_up), face_up);
    }
    assert_eq!(sticks.value(0), 5);
}

#[test]
fn rule_3_one_piece_moves_by_the_throw() {
    assert_eq!(ends(&Puluc::default(), "0x4 2 | 0x5", "3"), ["0x3 2 3 | 0x5", "0x4 5 | 0x5"]);
}

#[test]
fn rule_4_a_piece_may_not_land_on_a_friend() {
    assert_eq!(legal("", "0x3 2 4 | 0x5", Throw(2)), ["from 4 by 2"]);
}

#[test]
fn rule_5_landing_on_an_enemy_captures_it() {
    assert_eq!(play("", "0x4 2 | 0x4 6", Throw(2), From(2)), "0x4 4+1 | 0x4");
    assert_eq!(play("", "0x5 | 0x4 7", Throw(3), FROM_CITY), "0x4 3+1 | 0x4");
}

#[test]
fn rule_6_a_stack_moves_as_one_and_gathers_prisoners() {
    assert_eq!(play("", "0x4 4+2 | 0x3", Throw(3), From(4)), "0x4 7+2 | 0x3");
    assert_eq!(play("", "0x4 4+2 | 0x2 3", Throw(3), From(4)), "0x4 7+3 | 0x2");
}

#[test]
fn rule_7_landing_on_a_captor_sends_its_prisoners_home() {
    assert_eq!(play("", "0x3 2 | 0x4 6+1", Throw(2), From(2)), "0x4 4+1 | 0x4");
}

#[test]
fn rule_8_a_captor_scores_on_reaching_or_passing_the_enemy_city() {
    assert_eq!(play("", "0x4 8+1 | 0x4", Throw(2), From(8)), "0x5 | 0x4");
    assert_eq!(play("", "0x4 8+1 | 0x4", Throw(5), From(8)), "0x5 | 0x4");
}

#[test]
fn rule_8_1_a_captor_walks_back_and_scores_at_its_own_city() {
    assert_eq!(play("rule=8.1", "0x4 8+1 | 0x4", Throw(3), From(8)), "0x4 5+1 | 0x4");
    assert_eq!(play("rule=8.1", "0x4 2+1 | 0x4", Throw(3), From(2)), "0x5 | 0x4");
}

#[test]
fn rule_9_scoring_every_enemy_piece_wins() {
    let won = after("", "0x4 8+2 | -", Throw(2), From(8));
    assert_eq!(won.phase(), Phase::Won);
    assert_eq!(won.seat(), Seat::First);
    assert_eq!(after("", "0x4 8+2 | 0", Throw(2), From(8)).phase(), Phase::Throw);
}

#[test]
fn read_literally_rule_8_1_scores_a_capture_at_once() {
    assert_eq!(play("rule=8.1-instant", "0x4 2 | 0x4 6", Throw(2), From(2)), "0x5 | 0x4");
}

#[test]
fn a_free_piece_that_runs_off_the_track_goes_home() {
    assert_eq!(play("", "0x4 8 | 0x5", Throw(2), From(8)), "0x5 | 0x5");
    assert_eq!(play("track=3", "0x5 | 0x5", Throw(4), FROM_CITY), "0x5 | 0x5");
}

#[test]
fn a_wrapping_piece_stays_on_the_track_and_may_come_round_to_its_own_space() {
    assert_eq!(play("lap=wrap", "0x4 8 | 0x5", Throw(3), From(8)), "0x4 2 | 0x5");
    assert_eq!(legal("lap=wrap track=3", "2 | 0", Throw(3)), ["from 2 by 3"]);
}

#[test]
fn a_player_with_only_prisoners_left_passes() {
    assert_eq!(thrown(&Puluc::default(), "- | 0x4 3+2", "2").seat(), Seat::Second);
}

#[test]
fn escorted_friends_go_home_with_the_stack_or_fall_with_it() {
    assert_eq!(play("rescue=escort", "0x3 2 | 0x4 6+1", Throw(2), From(2)), "0x3 4+1e1 | 0x4");
    assert_eq!(play("rescue=escort", "0x3 8+1e1 | 0x4", Throw(2), From(8)), "0x5 | 0x4");
    assert_eq!(play("rescue=escort", "0x3 2 | 0x3 6+1e1", Throw(2), From(2)), "0x3 4+2e1 | 0x3");
}

#[test]
fn under_finish_captive_the_last_capture_wins() {
    assert_eq!(after("finish=captive", "2 | 6", Throw(2), From(2)).phase(), Phase::Won);
    assert_eq!(after("", "2 | 6", Throw(2), From(2)).phase(), Phase::Throw);
}

#[test]
fn a_blocked_first_throw_does_not_cost_the_second() {
    let game: Puluc = game("throw_mode=two");
    let mut state = thrown(&game, "- | 0x4 3+2", "2");
    assert_eq!(state.seat(), Seat::First);
    assert_eq!(state.phase(), Phase::Throw);
    game.receive(&mut state, game.throw("2").unwrap());
    assert_eq!(state.seat(), Seat::Second);
}

#[test]
fn the_maximum_move_rule_wastes_no_step_that_some_move_could_use() {
    assert_eq!(legal("", "0 8+1 | 0x4", Throw(3)), ["from 0 by 3", "from 8 by 3"]);
    assert_eq!(legal("max_move=on", "0 8+1 | 0x4", Throw(3)), ["from 0 by 3"]);
    assert_eq!(legal("max_move=on", "8+1 | 0x4", Throw(3)), ["from 8 by 2"]);
}

#[test]
fn the_maximum_move_rule_never_forbids_a_win() {
    assert_eq!(legal("max_move=on", "0 8+1 | -", Throw(3)), ["from 0 by 3", "from 8 by 3"]);
}

#[test]
fn a_position_that_cannot_stand_is_refused_with_the_cause() {
    let refusals = [
        ("0x5", "exactly one '|'"),
        ("0x6 | 0", "has 6 pieces"),
        ("3 | 7", "the same space"),
        ("3x2 | 0", "share space 3"),
        ("3 3 | 0", "written twice"),
        ("3+1e1 | 0", "needs `rescue = escort`"),
        ("0 | -", "the game is over"),
        ("three | 0", "'three' is not like"),
    ];
    for (position, cause) in refusals {
        let error = Puluc::default().position(position).unwrap_err().to_string();
        assert!(error.contains(cause), "{position}: {error}");
    }
}
