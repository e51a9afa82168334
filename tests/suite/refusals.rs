//! Bad input is refused with its cause, and nothing is written.

use crate::support::{Desk, files};

fn assert_all_refused(refusals: &[(&str, &str)]) {
    let desk = Desk::new();
    for (words, cause) in refusals {
        desk.assert_refused(words, cause);
    }
    assert!(files(&desk.path("")).is_empty());
}

#[test]
fn values_that_cannot_be_meant() {
    assert_all_refused(&[
        ("run --games 0", "games '0' is out of range"),
        ("run --games -5", "games '-5' is not a whole number"),
        ("run --games 1,000", "without commas"),
        ("run --track 25..5", "write it as 5..25"),
        ("run --pieces 99", "pieces runs from 1 to 15"),
        ("run --policies captuer+score", "unknown policy word 'captuer' in 'captuer+score'\n  did you mean 'capture'?"),
        ("run --policies not-front", "'front' has no opposite"),
        ("run --policies random --first careful", "both 'policies' and 'first'"),
        ("run --face-up 0,6", "did you mean 0.6?"),
        ("run --rule 8,1", "did you mean 8.1?"),
        ("run --game buffa --rule 8", "has no option 'rule'"),
        ("run --dice 2", "it belongs to --game buffa"),
        ("run --shard 0/3", "is not a shard"),
        ("run --precision 0", "percentage points from 0.001 to 50"),
        ("run --precision 0,5", "such as 0.5"),
        ("run --precision 1 --games 10", "cannot be used with"),
        ("run --threads 0", "threads runs from 1"),
        ("run --size 10x10", "is not a size"),
        ("run missing.toml", "could not read missing.toml"),
        ("moves '0x5 | 0x5' --throw 6", "the possible throws are 1, 2, 3, 4 and 5"),
        ("moves '0x5 | 0x5' --throw 2 --track 5..9", "takes one set of rules"),
        ("odds --counts 1,2,3", "these sticks have 5 throws"),
        ("solve --policies mcts:10", "has no exact figures"),
        ("claims --game buffa", "about Puluc"),
        ("report nowhere", "holds no run"),
    ]);
}

#[test]
fn every_limit_is_named() {
    assert_all_refused(&[
        ("run --track 1..9999999999", "track runs from 1 to 50"),
        ("run --face-up 0.1..0.9:1e-12", "a multiple of 0.001"),
        ("run --track 1..50 --pieces 1..15 --face-up 0.01..0.99:0.001", "the limit is 100,000"),
        ("run --games 1000000000001", "to 1,000,000,000,000"),
        ("run --max-turns 1000001", "to 1,000,000"),
        ("run --seed 1e15", "to 999,999,999,999,999"),
        ("run --seed 1..1e14", "limit of 1000 runs"),
        (&format!("run --policies {}", ["score"; 17].join("+")), "limit of 16 words"),
        ("run --policies expectimax:7", "from 1 to 6"),
        ("run --policies mcts:2M", "to 1,000,000"),
        ("run --games 1e12 --track 1..50 --per-game", "the output needs about"),
        ("run --policies optimal --track 50 --pieces 15", "the limit is 1,073,741,824 slots"),
        ("solve --track 9,50 --pieces 15 --rescue escort", "try fewer --pieces or a shorter --track"),
        ("solve --memory 10MB", "the --memory limit is 10 MB"),
        ("solve --game buffa", "limit of 3"),
        ("coach --game buffa --against optimal", "--against expert"),
    ]);
}

#[test]
fn an_experiment_file_over_a_megabyte() {
    let desk = Desk::new();
    desk.write("large.toml", "#".repeat(1_000_001));
    desk.assert_refused("run large.toml", "larger than the limit of 1 MB");
}

#[test]
fn a_folder_that_cannot_be_written() {
    let desk = Desk::new();
    desk.write("file", "");
    for command in ["run --games 1e10", "odds --trials 1e12", "claims", "advise '0x5 | 0x5'"] {
        desk.assert_refused(&format!("{command} --out file/inside"), "cannot write to the folder file/inside");
    }
}
