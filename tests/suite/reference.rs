//! Simulated and exact figures against tables from a separate implementation of the rules.

use crate::support::{Desk, Row, in_project, only_row, rows};

const OPTIONS: [&str; 19] = [
    "track",
    "pieces",
    "rule",
    "max_move",
    "rescue",
    "lap",
    "finish",
    "throw_mode",
    "sticks",
    "counting",
    "face_up",
    "safe",
    "again",
    "arrival",
    "in_play",
    "throw_with",
    "handicap",
    "dice",
    "bear_off",
];

fn table(name: &str) -> Vec<Row> {
    rows(&std::fs::read_to_string(in_project(&format!("tests/reference/{name}.csv"))).unwrap())
}

/// The flags for the rules and policies of a row, each with a space in front.
fn flags(row: &Row) -> String {
    let throws_a_die = row.has_column("throw_with") && row.text("throw_with") != "sticks";
    let mut flags = String::new();
    for column in OPTIONS.into_iter().chain(["first_policy", "second_policy"]) {
        let is_replaced = throws_a_die && ["sticks", "counting", "face_up"].contains(&column);
        if row.has_column(column) && !is_replaced {
            let flag = column.trim_end_matches("_policy").replace('_', "-");
            flags += &format!(" --{flag} {}", row.text(column));
        }
    }
    flags
}

fn optimal_seats(row: &Row) -> usize {
    ["first_policy", "second_policy"].iter().filter(|seat| row.text(seat).contains("optimal")).count()
}

/// The rows of both Puluc tables that `keep` accepts.
fn puluc_rows(keep: impl Fn(&Row) -> bool) -> Vec<Row> {
    table("puluc-standard").into_iter().chain(table("puluc-small")).filter(keep).collect()
}

fn house_rows(keep: impl Fn(&Row) -> bool) -> Vec<Row> {
    table("puluc-house").into_iter().filter(keep).collect()
}

fn bounce_rows(keep: impl Fn(&Row) -> bool) -> Vec<Row> {
    table("puluc-bounce").into_iter().filter(keep).collect()
}

/// How many standard errors a played figure lies from the reference, given its standard deviation in one game.
fn z_score(played: &Row, reference: &Row, column: &str, deviation: f64) -> f64 {
    // A simulated reference has sampling error of its own.
    let reference_games = if reference.has_column("games") { reference.number("games") } else { f64::INFINITY };
    let standard_error = deviation * (1.0 / played.number("games") + 1.0 / reference_games).sqrt();
    (played.number(column) - reference.number(column)) / standard_error
}

/// Plays each row, and checks the z-scores of its win rate and mean length one by one and as a whole.
fn assert_simulation_agrees(references: &[Row], more_flags: &str) {
    let desk = Desk::new();
    let mut scores = Vec::new();
    for reference in references {
        let flags = flags(reference);
        let played = only_row(&desk.table(&format!("run --no-charts {more_flags}{flags}")));
        // The reference's `optimal` dawdles. Ours is held against the solver, which another test holds against that row.
        let solved = (optimal_seats(reference) > 0).then(|| only_row(&desk.table(&format!("solve{flags}"))));
        let reference = solved.as_ref().unwrap_or(reference);

        let rate = reference.number("first_win_rate").midpoint(played.number("first_win_rate"));
        let rate_deviation = (rate * (1.0 - rate)).sqrt();
        for (column, deviation) in [("first_win_rate", rate_deviation), ("turns_mean", played.number("turns_sd"))] {
            let z = z_score(&played, reference, column, deviation);
            assert!(z.abs() < 4.5, "{flags}: {column} has z = {z}");
            scores.push(z);
        }

        // Moves vary about as much as turns, in proportion, and captures somewhat more.
        let relative_deviation = 2.0 * played.number("turns_sd") / played.number("turns_mean");
        for column in ["moves_mean", "captures_mean"] {
            let z = z_score(&played, reference, column, relative_deviation * reference.number(column));
            assert!(z.abs() < 4.5, "{flags}: {column} has z = {z}");
        }
    }
    let count = scores.len() as f64;
    let mean_square = scores.iter().map(|z| z * z).sum::<f64>() / count;
    let standard_error = (2.0 / count).sqrt();
    assert!((mean_square - 1.0).abs() < 3.0 * standard_error, "mean z squared is {mean_square}");
}

/// How far an exact figure may lie from the reference. How near-equal moves are tied shifts the figures of best play.
fn tolerance(reference: &Row, column: &str) -> f64 {
    match (column, optimal_seats(reference)) {
        ("first_win_rate", 0) => 1e-6,
        ("first_win_rate", 1) => 1e-3,
        ("first_win_rate", _) => 1e-5,
        (_, 0) => 1e-4,
        _ => 0.01 * reference.number(column),
    }
}

/// The reference's `optimal` does not hurry in a game that it has won, so ours may be up to 5% quicker for nothing.
fn error_in(reference: &Row, column: &str, figure: f64) -> f64 {
    let expected = reference.number(column);
    let may_be_quicker = optimal_seats(reference) > 0 && ["turns_mean", "moves_mean"].contains(&column);
    let least = if may_be_quicker { 0.95 * expected } else { expected };
    (figure - figure.clamp(least, expected)).abs()
}

fn assert_exact_figures_match(references: Vec<Row>) {
    let desk = Desk::new();
    for reference in references {
        let flags = flags(&reference);
        let solved = only_row(&desk.table(&format!("solve{flags}")));
        assert_eq!(solved.text("positions"), reference.text("positions"), "{flags}");
        for column in ["first_win_rate", "turns_mean", "moves_mean", "captures_mean"] {
            let error = error_in(&reference, column, solved.number(column));
            assert!(error <= tolerance(&reference, column), "{flags}: {column} is {}", solved.text(column));
        }
    }
}

#[test]
fn simulated_puluc_agrees_with_every_row_of_chains() {
    assert_simulation_agrees(&puluc_rows(|row| optimal_seats(row) == 0), "--games 200k");
}

#[test]
fn simulated_house_rules_agree_with_every_row_of_chains() {
    assert_simulation_agrees(&house_rows(|row| optimal_seats(row) == 0), "--games 200k");
}

#[test]
fn exact_figures_match_every_row_of_house_rules() {
    assert_exact_figures_match(table("puluc-house"));
}

#[test]
fn simulated_bouncing_agrees_with_every_row_of_chains() {
    assert_simulation_agrees(&bounce_rows(|row| optimal_seats(row) == 0), "--games 200k");
}

#[test]
fn exact_figures_match_every_small_row_of_bouncing() {
    assert_exact_figures_match(bounce_rows(|row| row.number("positions") < 1e6));
}

#[test]
#[ignore = "takes a minute; scripts/check-reference.sh runs it"]
fn bouncing_matches_on_bannerlords_track_and_in_simulated_best_play() {
    assert_exact_figures_match(bounce_rows(|row| row.number("positions") >= 1e6));
    assert_simulation_agrees(&bounce_rows(|row| optimal_seats(row) > 0), "--games 200k");
}

#[test]
fn simulated_buffa_agrees_with_every_row() {
    assert_simulation_agrees(&table("buffa-simulated"), "--game buffa --games 20k");
}

#[test]
fn exact_figures_match_every_small_puluc_row() {
    assert_exact_figures_match(table("puluc-small"));
}

#[test]
fn best_play_matches_every_small_buffa_row() {
    assert_buffa_rows_match(|pieces| pieces < 3.0);
}

#[test]
#[ignore = "takes a minute; scripts/check-reference.sh runs it"]
fn best_play_matches_buffa_with_three_pieces() {
    assert_buffa_rows_match(|pieces| pieces == 3.0);
}

fn assert_buffa_rows_match(has_pieces: fn(f64) -> bool) {
    let desk = Desk::new();
    for reference in table("buffa-optimal").into_iter().filter(|row| has_pieces(row.number("pieces"))) {
        let flags = flags(&reference);
        let solved = only_row(&desk.table(&format!("solve --game buffa --table-only{flags}")));
        assert_eq!(solved.text("positions"), reference.text("positions"), "{flags}");
        let error = (solved.number("first_win_rate") - reference.number("first_win_rate")).abs();
        assert!(error < 1e-6, "{flags}: first_win_rate is off by {error}");
    }
}

#[test]
#[ignore = "takes minutes; scripts/check-reference.sh runs it"]
fn exact_figures_match_every_standard_row() {
    assert_exact_figures_match(table("puluc-standard"));
}

#[test]
#[ignore = "takes minutes; scripts/check-reference.sh runs it"]
fn simulated_best_play_agrees_with_every_row() {
    assert_simulation_agrees(&puluc_rows(|row| optimal_seats(row) > 0), "--games 200k");
}

#[test]
#[ignore = "solves each variant again; scripts/check-reference.sh runs it"]
fn simulated_best_play_agrees_with_every_row_of_house_rules() {
    assert_simulation_agrees(&house_rows(|row| optimal_seats(row) > 0), "--games 200k");
}

#[test]
fn very_long_buffa_games_are_counted_in_full() {
    let desk = Desk::new();
    let played =
        only_row(&desk.table("run --game buffa --first score+capture+back --second random --games 1000 --no-charts"));
    assert!((2200.0..2800.0).contains(&played.number("turns_mean")), "{played:?}");
    assert!(played.number("turns_max") > 8000.0, "{played:?}");
}
