//! Runs at the extremes: one game, one cell, no losses, no finished games, a closed pipe and a huge sweep.

use std::process::Stdio;

use crate::support::{Desk, Streams, assert_contains, files, find_row, only_row};

fn assert_no_nan_or_infinity(name: &str, text: &str) {
    for word in text.split(|character: char| !character.is_alphabetic()) {
        assert!(!["NaN", "inf"].contains(&word), "{name} holds {word}:\n{text}");
    }
}

/// Runs with charts, and checks that nothing printed or written holds a value that does not exist.
fn run_and_check_numbers(desk: &Desk, flags: &str) -> Streams {
    let streams = desk.expect(0, &format!("run {flags} --size 400x300 --out run"));
    assert_no_nan_or_infinity("standard output", &streams.stdout);
    assert_no_nan_or_infinity("standard error", &streams.stderr);
    for (name, content) in files(&desk.path("run")) {
        if name.ends_with(".csv") || name.ends_with(".svg") {
            assert_no_nan_or_infinity(&name, &String::from_utf8(content).unwrap());
        }
    }
    streams
}

#[test]
fn one_game_has_figures_but_no_spread() {
    let desk = Desk::new();
    run_and_check_numbers(&desk, "--games 1 --rule 8,8.1 --policies careful --detail");
    let row = find_row(&desk.rows("run/summary.csv"), &[("rule", "8-forward")]);
    assert_eq!(row.text("turns_sd"), "");
    assert_eq!(row.text("turns_mean_low"), "");
    assert_eq!(row.text("turns_mean"), row.text("turns_p99"));
}

#[test]
fn a_sweep_of_one_value_is_one_cell() {
    let desk = Desk::new();
    run_and_check_numbers(&desk, "--track 9..9 --rule 8,forward --policies random --games 100");
    assert_eq!(desk.rows("run/summary.csv").len(), 1);
    assert_eq!(desk.rows("run/comparisons.csv").len(), 0);
}

#[test]
fn winning_every_game_still_has_an_interval() {
    let desk = Desk::new();
    run_and_check_numbers(&desk, "--track 25 --pieces 15 --first careful --second not-capture+exposed --games 50");
    let row = only_row(&desk.rows("run/summary.csv"));
    assert_eq!(row.number("first_win_rate"), 1.0);
    assert_eq!(row.number("first_win_rate_high"), 1.0);
    assert!((0.92..0.93).contains(&row.number("first_win_rate_low")), "{row:?}");
}

#[test]
fn unfinished_games_stay_out_of_lengths_and_comparisons() {
    let desk = Desk::new();
    let notes = run_and_check_numbers(&desk, "--max-turns 5 --track 8,9 --games 100").stderr;
    assert_contains(&notes, "warning: 800 games in 8 cells reached the limit of 5 turns");
    let row = find_row(&desk.rows("run/summary.csv"), &[("cell", "1")]);
    assert_eq!(row.text("unfinished"), "100");
    assert_eq!(row.text("first_win_rate"), "0");
    assert_eq!(row.text("turns_mean"), "");
    assert_eq!(row.text("turns_max"), "");
    assert!(desk.rows("run/lengths.csv").is_empty());
    for comparison in desk.rows("run/comparisons.csv") {
        assert_eq!(comparison.text("difference"), "");
        assert_eq!(comparison.text("p_holm"), "");
    }
}

#[test]
fn a_chain_that_wanders_for_ever_is_counted_as_unfinished() {
    let desk = Desk::new();
    run_and_check_numbers(&desk, "--policies back --rule 8.1 --games 1k");
    let row = only_row(&desk.rows("run/summary.csv"));
    assert!(row.number("unfinished") > 0.0);
    let finished: f64 = desk.rows("run/lengths.csv").iter().map(|length| length.number("games")).sum();
    assert_eq!(finished + row.number("unfinished"), 1000.0);
}

#[test]
fn odd_rules_are_played_with_a_warning() {
    let notes = Desk::new()
        .expect(0, "run --track 1 --lap wrap --policies random,careful --games 10 --max-turns 100 --no-charts")
        .stderr;
    assert_contains(&notes, "warning: games may never end");
}

#[test]
fn closing_standard_output_early_is_no_failure() {
    let desk = Desk::new();
    let mut child = desk
        .command("run --track 5..25 --games 100 --no-charts --quiet --out run")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(0));
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert_eq!(desk.rows("run/summary.csv").len(), 84);
}

#[test]
fn a_large_sweep_prints_a_digest() {
    let printed = Desk::new().run("run --track 5..25 --pieces 1..7 --games 20 --no-charts");
    assert!(printed.lines().count() < 60, "{printed}");
}
