//! A run says how long it will take. The bounds here leave room for a machine a hundred times faster or slower.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::{Desk, assert_contains, files, only_row};

const HOUR: f64 = 3600.0;

fn seconds(desk: &Desk, flags: &str) -> f64 {
    only_row(&desk.table(&format!("run --dry-run {flags}"))).number("seconds")
}

#[test]
fn a_dry_run_tells_a_moment_from_hours_and_writes_nothing() {
    let desk = Desk::new();
    assert!(seconds(&desk, "--games 1000") < 60.0);
    for flags in ["--games 1e12", "--policies mcts:1000000 --games 100k", "--game buffa --policies expectimax:3"] {
        assert!(seconds(&desk, flags) > HOUR, "{flags}");
    }
    assert!(files(&desk.path("")).is_empty());
}

#[test]
fn a_dry_run_counts_the_solving() {
    let plan = Desk::new().run("run --policies optimal --track 14 --games 10 --memory 100GB --dry-run");
    assert_contains(&plan, "for solving");
}

#[test]
fn a_long_run_says_so_at_its_start_and_a_short_one_does_not() {
    let desk = Desk::new();
    let notes = desk.expect(0, "run --games 100 --no-charts").stderr;
    assert!(!notes.contains("This will take"), "{notes}");

    let mut child = desk.command("run --policies mcts:1000000 --games 100k").stderr(Stdio::piped()).spawn().unwrap();
    let first_line = BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_contains(&first_line, "This will take about");
}
