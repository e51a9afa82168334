use std::process::Stdio;

use crate::support::{Desk, files};

/// Runs with charts, and checks that nothing printed or written holds a value that does not exist.
fn sound(desk: &Desk, flags: &str) -> [String; 2] {
    let streams = desk.expect(0, &format!("run {flags} --size 400x300 --out run"));
    let texts =
        files(&desk.path("run")).into_iter().filter(|(name, _)| name.ends_with(".csv") || name.ends_with(".svg"));
    for text in texts.map(|(_, content)| String::from_utf8(content).unwrap()).chain(streams.clone()) {
        assert!(!text.split(|each: char| !each.is_alphabetic()).any(|word| ["NaN", "inf"].contains(&word)), "{text}");
    }
    streams
}

#[test]
fn one_game_has_figures_but_no_spread() {
    let desk = Desk::new();
    sound(&desk, "--games 1 --rule 8,8.1 --policies careful --detail");
    let row = desk.rows("run/summary.csv").remove(0);
    assert_eq!([row.text("turns_sd"), row.text("turns_mean_low")], ["", ""]);
    assert_eq!(row.text("turns_mean"), row.text("turns_p99"));
}

#[test]
fn a_sweep_of_one_value_is_one_cell() {
    let desk = Desk::new();
    sound(&desk, "--track 9..9 --rule 8,forward --policies random --games 100");
    assert_eq!((desk.rows("run/summary.csv").len(), desk.rows("run/comparisons.csv").len()), (1, 0));
}

#[test]
fn winning_every_game_still_has_an_interval() {
    let desk = Desk::new();
    sound(&desk, "--track 25 --pieces 15 --first careful --second not-capture+exposed --games 50");
    let row = desk.rows("run/summary.csv").remove(0);
    assert_eq!([row.number("first_win_rate"), row.number("first_win_rate_high")], [1.0; 2]);
    assert!((0.92..0.93).contains(&row.number("first_win_rate_low")));
}

#[test]
fn unfinished_games_stay_out_of_lengths_and_comparisons() {
    let desk = Desk::new();
    let [_, notes] = sound(&desk, "--max-turns 5 --track 8,9 --games 100");
    assert!(notes.contains("warning: 800 games in 8 cells reached the limit of 5 turns"), "{notes}");
    let row = desk.rows("run/summary.csv").remove(0);
    assert_eq!(
        ["unfinished", "first_win_rate", "turns_mean", "turns_max"].map(|column| row.text(column)),
        ["100", "0", "", ""]
    );
    assert!(desk.rows("run/lengths.csv").is_empty());
    assert!(
        desk.rows("run/comparisons.csv")
            .iter()
            .all(|row| row.text("difference").is_empty() && row.text("p_holm").is_empty())
    );
}

#[test]
fn a_chain_that_wanders_for_ever_is_counted_as_unfinished() {
    let desk = Desk::new();
    sound(&desk, "--policies back --rule 8.1 --games 1k");
    let row = desk.rows("run/summary.csv").remove(0);
    assert!(row.number("unfinished") > 0.0);
    assert_eq!(
        desk.rows("run/lengths.csv").iter().map(|row| row.number("games")).sum::<f64>() + row.number("unfinished"),
        1000.0
    );
}

#[test]
fn odd_rules_are_played_with_a_warning() {
    let [_, notes] = Desk::new().expect(0, "run --track 1 --lap wrap --games 10 --max-turns 100 --no-charts");
    assert!(notes.contains("warning: games may never end"), "{notes}");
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
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
    assert_eq!(desk.rows("run/summary.csv").len(), 84);
}

#[test]
fn a_large_sweep_prints_a_digest() {
    assert!(Desk::new().run("run --track 5..25 --pieces 1..7 --games 20 --no-charts").lines().count() < 60);
}
