//! Simulated and exact figures against tables from a separate implementation of the rules.

use crate::support::{Desk, Row, in_project, rows};

const OPTIONS: [&str; 13] = [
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
    "dice",
    "bear_off",
];

fn table(name: &str) -> Vec<Row> {
    rows(&std::fs::read_to_string(in_project(&format!("tests/reference/{name}.csv"))).unwrap())
}

fn flags(row: &Row) -> String {
    let flags =
        OPTIONS.into_iter().chain(["first_policy", "second_policy"]).filter(|column| row.0.contains_key(*column));
    flags
        .map(|column| format!(" --{} {}", column.trim_end_matches("_policy").replace('_', "-"), row.text(column)))
        .collect()
}

fn optimal_seats(row: &Row) -> usize {
    ["first_policy", "second_policy"].iter().filter(|seat| row.text(seat).contains("optimal")).count()
}

/// Plays each row, and checks the z-scores of its win rate and mean length one by one and as a whole.
fn assert_simulation_agrees(rows: &[Row], more_flags: &str) {
    let (desk, mut scores) = (Desk::new(), Vec::new());
    for row in rows {
        let played = desk.table(&format!("run --no-charts {more_flags}{}", flags(row))).remove(0);
        // A simulated reference has sampling error of its own.
        let games = [played.number("games"), row.0.get("games").map_or(f64::INFINITY, |_| row.number("games"))];
        let (rate, variance) =
            (row.number("first_win_rate").midpoint(played.number("first_win_rate")), 1.0 / games[0] + 1.0 / games[1]);
        let z = |column, deviation: f64| (played.number(column) - row.number(column)) / (deviation * variance.sqrt());
        let pair = [z("first_win_rate", (rate * (1.0 - rate)).sqrt()), z("turns_mean", played.number("turns_sd"))];
        // Moves vary about as much as turns, in proportion, and captures somewhat more.
        let relative = 2.0 * played.number("turns_sd") / played.number("turns_mean");
        let loose = ["moves_mean", "captures_mean"].map(|column| z(column, relative * row.number(column)));
        assert!(pair.iter().chain(&loose).all(|z| z.abs() < 4.5), "{}: z = {pair:?}, {loose:?}", flags(row));
        scores.extend(pair);
    }
    let mean_square = scores.iter().map(|z| z * z).sum::<f64>() / scores.len() as f64;
    assert!((mean_square - 1.0).abs() < 3.0 * (2.0 / scores.len() as f64).sqrt(), "mean z squared is {mean_square}");
}

fn assert_exact_figures_match(name: &str) {
    let desk = Desk::new();
    for row in table(name) {
        let solved = desk.table(&format!("solve{}", flags(&row))).remove(0);
        assert_eq!(solved.text("positions"), row.text("positions"), "{}", flags(&row));
        // How near-equal moves are tied shifts the figures of best play.
        let rate = [1e-6, 1e-3, 1e-5][optimal_seats(&row)];
        let mean = |column| if optimal_seats(&row) == 0 { 1e-4 } else { 0.01 * row.number(column) };
        for (column, allowed) in ["turns_mean", "moves_mean", "captures_mean"]
            .map(|column| (column, mean(column)))
            .into_iter()
            .chain([("first_win_rate", rate)])
        {
            assert!(
                (solved.number(column) - row.number(column)).abs() <= allowed,
                "{}: {column} is {}",
                flags(&row),
                solved.text(column)
            );
        }
    }
}

#[test]
fn simulated_puluc_agrees_with_every_row_of_chains() {
    let rows = [table("puluc-standard"), table("puluc-small")].concat();
    assert_simulation_agrees(&Vec::from_iter(rows.into_iter().filter(|row| optimal_seats(row) == 0)), "--games 200k");
}

#[test]
fn simulated_buffa_agrees_with_every_row() {
    assert_simulation_agrees(&table("buffa-simulated"), "--game buffa --games 20k");
}

#[test]
fn exact_figures_match_every_small_puluc_row() {
    assert_exact_figures_match("puluc-small");
}

#[test]
fn best_play_matches_every_small_buffa_row() {
    let desk = Desk::new();
    for row in table("buffa-optimal") {
        let solved = desk.table(&format!("solve --game buffa --table-only{}", flags(&row))).remove(0);
        assert_eq!(solved.text("positions"), row.text("positions"), "{}", flags(&row));
        assert!((solved.number("first_win_rate") - row.number("first_win_rate")).abs() < 1e-6, "{}", flags(&row));
    }
}

#[test]
#[ignore = "takes minutes; scripts/check-reference.sh runs it"]
fn exact_figures_match_every_standard_row() {
    assert_exact_figures_match("puluc-standard");
}

#[test]
#[ignore = "takes minutes; scripts/check-reference.sh runs it"]
fn simulated_best_play_agrees_with_every_row() {
    let rows = [table("puluc-standard"), table("puluc-small")].concat();
    assert_simulation_agrees(&Vec::from_iter(rows.into_iter().filter(|row| optimal_seats(row) > 0)), "--games 200k");
}

#[test]
fn very_long_buffa_games_are_counted_in_full() {
    let played = Desk::new()
        .table("run --game buffa --first score+capture+back --second random --games 1000 --no-charts")
        .remove(0);
    assert!(
        (2200.0..2800.0).contains(&played.number("turns_mean")) && played.number("turns_max") > 8000.0,
        "{played:?}"
    );
}
