//! A run that is stopped in any way goes on to the same bytes.
#![cfg(unix)]

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::time::{Duration, SystemTime};

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::support::{Desk, PULUC, assert_contains, files};

const RUN: &str =
    "run --rule 8,8.1 --policies random,careful --games 30011 --engine scalar --per-game --no-charts --out";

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

const SMALL: &str = "run --pieces 1 --policies random --size 200x200 --out run";

fn interrupt_once_playing(desk: &Desk, words: &str) {
    let mut child = start(desk, words);
    wait_until_playing(desk, &mut child);
    signal(desk, &child, "INT");
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn a_finished_run_outlives_a_mistaken_command_that_is_interrupted() {
    let desk = Desk::new();
    desk.run(&format!("{SMALL} --games 100"));
    let before = files(&desk.path("run"));
    for mistake in ["--games 1e10", "--games 1e10 --detail", "--games 1e10 --track 20 --force"] {
        interrupt_once_playing(&desk, &format!("{SMALL} {mistake}"));
        let meanwhile = files(&desk.path("run"));
        assert!(before.iter().all(|(name, content)| meanwhile[name] == *content), "{mistake} has touched the run");
        assert_contains(&desk.run("replay run --number 100"), "Game 100 of cell 1");
        desk.run(&format!("{SMALL} --games 100"));
        assert!(files(&desk.path("run")) == before, "the run is not back as it was after {mistake}");
    }
    interrupt_once_playing(&desk, &format!("{SMALL} --games 1e10 --detail"));
    desk.run(&format!("{SMALL} --games 200"));
    assert!(!desk.path("run/detail.csv").exists());
}

#[test]
fn a_successor_is_never_dropped_without_a_note() {
    let desk = Desk::new();
    desk.run(&format!("{SMALL} --games 100 --no-charts"));
    for (mistake, next) in [
        ("--track 20 --force", "--games 100"),
        ("--track 20 --force", "--games 200"),
        ("", "--games 300"),
        ("", "--games 50 --force"),
    ] {
        interrupt_once_playing(&desk, &format!("{SMALL} --games 1e10 {mistake}"));
        let notes = desk.expect(0, &format!("{SMALL} {next} --no-charts")).stderr;
        assert_eq!(notes.matches("Dropping a run that was broken off here in its first minute").count(), 1, "{notes}");
    }
    let notes = desk.expect(0, &format!("{SMALL} --games 100 --no-charts")).stderr;
    assert!(!notes.contains("Dropping"), "{notes}");
}

#[test]
fn a_successor_that_has_played_for_long_is_never_dropped() {
    let desk = Desk::new();
    desk.run(&format!("{SMALL} --games 100 --no-charts"));
    let successor = format!("{SMALL} --games 1e10 --track 20 --no-charts");
    let mut child = start(&desk, &format!("{successor} --force"));
    while !desk.path("run/unfinished/tallies-active.jsonl").exists() {
        assert!(child.try_wait().unwrap().is_none(), "the run ended before it saved");
        std::thread::sleep(Duration::from_millis(20));
    }
    signal(&desk, &child, "INT");
    child.wait().unwrap();
    let saved = std::fs::File::options().write(true).open(desk.path("run/unfinished/tallies-active.jsonl")).unwrap();
    saved.set_modified(SystemTime::now() + Duration::from_secs(3600)).unwrap();

    let notes = desk.expect(0, &format!("{SMALL} --games 100 --no-charts")).stderr;
    assert_contains(&notes, "also holds an unfinished run");
    desk.assert_refused(&format!("{SMALL} --games 200 --no-charts"), "finish that first");
    let mut child = start(&desk, &successor);
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines();
    let goes_on = notes.any(|line| line.unwrap().starts_with("Going on from the"));
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(goes_on);
}

#[test]
fn a_run_under_nohup_outlives_a_hangup() {
    let desk = Desk::new();
    desk.run(&format!("{RUN} unbroken"));
    let script = format!("trap '' HUP; exec \"$0\" {RUN} run");
    let mut command = desk.program("sh");
    let mut child = command.args(["-c", &script, PULUC]).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_until_playing(&desk, &mut child);
    signal(&desk, &child, "HUP");
    assert_eq!(child.wait().unwrap().code(), Some(0));
    desk.assert_same_files("unbroken", "run");
}

#[test]
fn only_a_run_claims_to_have_saved_games() {
    let desk = Desk::new();
    let child = start(&desk, "odds --trials 1e12 --out odds");
    while !desk.path("odds").exists() {
        std::thread::sleep(Duration::from_millis(5));
    }
    signal(&desk, &child, "INT");
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert_eq!(
        String::from_utf8_lossy(&output.stderr).trim(),
        "Interrupted. Given again, the command starts from the beginning."
    );
}
