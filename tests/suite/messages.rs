//! What the command says must not mislead: advice, warnings, refusals and the wording of results.

use crate::support::{Desk, assert_contains};

const ONE_MOVE_WINS: &str = "advise '0 8+1 | -' --pieces 2 --throw 5";

#[test]
fn a_winning_move_comes_first_and_is_named() {
    let desk = Desk::new();
    for method in ["", "--playouts 100"] {
        let command = format!("{ONE_MOVE_WINS} {method}");
        let moves = desk.table(&command);
        assert_eq!(moves[0].text("move"), "8 off the track, scores 1");
        assert_eq!(moves[0].text("wins_game"), "yes");
        assert_eq!(moves[1].text("wins_game"), "no");
        assert_eq!(moves[1].text("rank"), "1");
        assert_eq!(moves[1].text("gives_away"), "0");

        let text = desk.run(&command);
        assert_contains(&text, "nothing: wins the game");
        assert_contains(&text, "but does not win yet");
    }
}

#[test]
fn a_winning_play_comes_first_in_buffa() {
    let desk = Desk::new();
    for method in ["", "--playouts 100"] {
        let rules = "--game buffa --track 12 --pieces 2 --dice 2 --max-move optional";
        let plays = desk.table(&format!("advise '11 12 | 3 4' {rules} --throw 1,2 {method}"));
        assert_eq!(plays[0].text("move"), "11 off with the 2; 12 off with the 1");
        assert_eq!(plays[0].text("wins_game"), "yes");
    }
}

#[test]
fn equal_moves_are_shown_as_equal() {
    let desk = Desk::new();
    let command = "advise '0 2+1 | -' --pieces 2 --throw 1";
    assert_eq!(desk.run(command).matches("equal best").count(), 2);
    assert_eq!(desk.run(&format!("{command} --playouts 50")).matches("equal best in the playouts").count(), 2);
    assert_eq!(desk.table(command)[0].text("move"), "2 to 3");
}

#[test]
fn unequal_moves_have_ranks_of_their_own() {
    let moves = Desk::new().table("advise '0 2 | 0 3' --pieces 2 --throw 1");
    assert_eq!(Vec::from_iter(moves.iter().map(|row| row.text("rank"))), ["1", "2"]);
}

#[test]
fn every_count_refuses_a_point_that_may_group_thousands() {
    let desk = Desk::new();
    desk.write("study.toml", "games = 1.000");
    for command in [
        "run --games 1.000",
        "run --games 1..1.000",
        "run --seed 1.000",
        "run --max-turns 1.000",
        "run --threads 1.000",
        "run --policies mcts:1.000",
        "run study.toml",
        "odds --trials 1.000",
        "claims --games 1.000",
        "coach --games 1.000",
        "advise '0 | 0' --playouts 1.000",
    ] {
        desk.assert_refused(command, "'1.000' could mean 1 or 1000");
    }
}

#[test]
fn decimals_with_three_places_are_still_decimals() {
    let desk = Desk::new();
    let padded = desk.table("run --policies careful@0.100,hunter@1.000 --face-up 0.500 --games 1.500M --dry-run");
    let plain = desk.table("run --policies careful@0.1,hunter@1 --face-up 0.5 --games 1500000 --dry-run");
    assert_eq!(padded[0].text("games"), "1500000");
    assert_eq!(padded[0].text("out"), plain[0].text("out"));
}

#[test]
fn a_user_may_define_fifty_presets() {
    let desk = Desk::new();
    let presets = |count| String::from_iter((1..=count).map(|number| format!("[presets.house{number}]\ntrack = 5\n")));
    desk.write("fifty.toml", presets(50));
    desk.write("more.toml", presets(51));
    desk.run("run fifty.toml --preset house50 --dry-run");
    desk.assert_refused("run more.toml --dry-run", "defines 51 presets, and the limit is 50");
}
