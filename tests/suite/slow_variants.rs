//! Variants in which the sides so seldom meet that a game lasts millions of turns.

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::support::{Desk, assert_close, assert_contains, files, only_row};

const SELDOM_MEETING: &str = "--track 4 --pieces 3 --finish captive --throw-mode summed --sticks 8";
const ONE_SPACE: &str = "--track 1 --pieces 1 --rule 8.1-instant --face-up 0.99";

/// The chance that exactly one of the sticks of `ONE_SPACE` lands face up. A game there ends when two throws in a row
/// are 1: one to enter, and one to capture.
fn chance_of_one(sticks: i32) -> f64 {
    f64::from(sticks) * 0.99 * 0.01_f64.powi(sticks - 1)
}

#[test]
fn a_pair_gets_the_length_that_is_known_by_hand() {
    for sticks in [3, 5, 8] {
        let row = only_row(&Desk::new().table(&format!("solve {ONE_SPACE} --sticks {sticks} --policies random")));
        let one = chance_of_one(sticks);
        let turns = (1.0 + 2.0 * one - one * one) / (one * one);
        assert_close(row.number("turns_mean") / turns, 1.0, 1e-8);
        assert_close(row.number("captures_mean"), 1.0, 1e-9);
    }
}

#[test]
fn best_play_gets_the_win_chance_that_is_known_by_hand() {
    for sticks in [3, 6] {
        let row = only_row(&Desk::new().table(&format!("solve {ONE_SPACE} --sticks {sticks} --table-only")));
        let ends = chance_of_one(sticks).powi(2);
        assert!(row.number("error_bound") < 1e-8, "{row:?}");
        assert_close(row.number("first_win_rate"), (1.0 - ends) / (2.0 - ends), row.number("error_bound"));
    }
}

#[test]
fn best_play_gets_a_narrow_bound_and_the_same_table_for_any_threads() {
    let desk = Desk::new();
    for threads in [1, 3] {
        let command = format!("solve {SELDOM_MEETING} --table-only --threads {threads} --cache with-{threads}");
        let row = only_row(&desk.table(&command));
        assert!(row.number("error_bound") < 1e-7, "{row:?}");
    }
    desk.assert_same_files("with-1", "with-3");
}

#[test]
fn a_pair_is_followed_through_several_slow_layers() {
    let command = "solve --track 5 --pieces 2 --throw-mode summed --face-up 0.01 --policies careful";
    let row = only_row(&Desk::new().table(command));
    assert_close(row.number("first_win_rate"), 0.5, 1e-6);
    assert_close(row.number("turns_mean"), 1.367112e8, 100.0);
    assert_eq!(row.number("never_ends"), 0.0);
}

#[test]
fn a_variant_that_no_method_can_solve_is_refused_with_the_reason() {
    let command = "solve --track 3 --pieces 1 --throw-mode summed --sticks 8 --face-up 0.99 --table-only";
    Desk::new().assert_refused(command, "play can last so long");
}

#[test]
fn a_game_that_only_very_rare_throws_can_end_is_not_taken_for_endless() {
    // Only a 2 after a 2 captures, so a game lasts about 1e52 turns. Yet two pieces against one is no even game.
    let command = "solve --track 3 --pieces 2 --throw-mode summed --sticks 8 --face-up 0.99 --table-only";
    Desk::new().assert_refused(command, "play can last so long");
}

#[test]
fn a_cached_table_with_a_wide_bound_gets_its_warning() {
    let desk = Desk::new();
    let command = "solve --track 4 --pieces 1 --table-only";
    desk.run(command);
    let (name, sound) = files(&desk.path("cache")).pop_first().unwrap();

    let header_end = sound.iter().position(|&byte| byte == b'\n').unwrap();
    let mut header: serde_json::Value = serde_json::from_slice(&sound[..header_end]).unwrap();
    header["error_bound"] = 0.29.into();
    let line = format!("{header}\n");
    let payoffs = &sound[header_end + 1..sound.len() - size_of::<u64>()];
    let checksum = xxh3_64_with_seed(payoffs, xxh3_64(line.as_bytes())).to_ne_bytes();
    desk.write(&format!("cache/{name}"), [line.as_bytes(), payoffs, &checksum].concat());

    assert_contains(&desk.expect(0, command).stderr, "known only to within 2.9e-1");
}

#[test]
fn there_is_a_warning_where_optimal_falls_short_of_best_play() {
    let command = "solve --track 6 --pieces 2 --sticks 3 --face-up 0.99 --throw-mode summed --finish captive";
    assert_contains(&Desk::new().expect(0, command).stderr, "falls short of best play");
}
