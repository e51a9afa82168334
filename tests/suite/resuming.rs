//! A run that is stopped in any way goes on to the same bytes.
#![cfg(unix)]

use std::process::{Child, Stdio};
use std::time::Duration;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::support::{Desk, PULUC, assert_contains};

const RUN: &str = "run --rule 8,8.1 --games 30011 --engine scalar --per-game --no-charts --out";

fn start(desk: &Desk, words: &str) -> Child {
    desk.command(words).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
}

fn signal(desk: &Desk, child: &Child, name: &str) {
    let kill = format!("kill -{name} {}", child.id());
    let status = desk.program("sh").args(["-c", &kill]).status().unwrap();
    assert!(status.success(), "{kill} failed");
}

fn wait_until_playing(desk: &Desk, child: &mut Child) {
    while !desk.path("run/unfinished").exists() {
        assert!(child.try_wait().unwrap().is_none(), "the run ended before it played");
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn a_run_killed_at_seeded_points_ends_as_an_unbroken_one() {
    let desk = Desk::new();
    let mut delays = Xoshiro256PlusPlus::seed_from_u64(1);
    desk.run(&format!("{RUN} unbroken"));
    // SIGTERM saves at once, so each SIGKILL after one finds saved games and then some that are not.
    for name in ["KILL", "TERM", "KILL", "INT", "KILL", "TERM", "KILL", "KILL"] {
        let mut child = start(&desk, &format!("{RUN} run"));
        std::thread::sleep(Duration::from_millis(10 + delays.next_u64() % 120));
        signal(&desk, &child, name);
        child.wait().unwrap();
        if desk.path("run/summary.csv").exists() {
            assert_eq!(desk.read("run/summary.csv"), desk.read("unbroken/summary.csv"));
        }
    }
    desk.run(&format!("{RUN} run"));
    desk.assert_same_files("unbroken", "run");
}

#[test]
fn a_run_that_fills_the_disk_fails_and_then_goes_on() {
    let desk = Desk::new();
    desk.run(&format!("{RUN} unbroken"));
    let script = format!("trap '' XFSZ; ulimit -f 2000; exec \"$0\" {RUN} run");
    let full = desk.program("sh").args(["-c", &script, PULUC]).output().unwrap();
    assert_eq!(full.status.code(), Some(1));
    assert_contains(&String::from_utf8_lossy(&full.stderr), "give the same command again");
    desk.assert_refused("report run", "is unfinished");
    desk.run(&format!("{RUN} run"));
    desk.assert_same_files("unbroken", "run");
}

#[test]
fn a_search_or_a_solve_stops_on_a_signal_and_says_how_to_go_on() {
    for policy in ["mcts:1000000", "optimal"] {
        let desk = Desk::new();
        let mut child = start(&desk, &format!("run --policies {policy} --games 1e9 --force --out run"));
        wait_until_playing(&desk, &mut child);
        desk.assert_refused(
            &format!("run --policies {policy} --games 1e9 --out run"),
            "another puluc is writing to run",
        );
        signal(&desk, &child, "INT");
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(130));
        assert_contains(&String::from_utf8_lossy(&output.stderr), "--games 1e9 --out run");
        assert!(!desk.path("run/summary.csv").exists());
    }
}
