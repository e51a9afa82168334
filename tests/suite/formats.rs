//! What earlier releases stored still opens. The fixtures are never regenerated.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::support::{Desk, assert_contains, files, find_row, in_project};

fn with_fixtures() -> Desk {
    let desk = Desk::new();
    desk.copy_in(&in_project("tests/fixtures/format-1"), ".");
    desk
}

#[test]
fn a_finished_run_is_drawn_replayed_and_extended() {
    let desk = with_fixtures();
    desk.run("run experiment.toml --no-charts --out fresh");
    for table in ["summary.csv", "detail.csv", "games.csv"] {
        assert_eq!(desk.read(&format!("finished/{table}")), desk.read(&format!("fresh/{table}")));
    }
    desk.run("report finished --x rule --y comebacks --size 300x200");
    let game = find_row(&desk.rows("finished/games.csv"), &[("cell", "1"), ("number", "3")]);
    assert_eq!(desk.table("replay finished --number 3").len() as f64, game.number("turns"));
    for folder in ["finished", "fresh"] {
        desk.run(&format!("run experiment.toml --games 50 --no-charts --out {folder}"));
    }
    // Only the chart that was asked for is kept aside: the old tables are known to be unchanged.
    let kept = files(&desk.path("finished/kept-1"));
    let of_the_chart = ["csv", "png", "svg"].map(|extension| format!("charts/comebacks-by-rule.{extension}"));
    assert_eq!(Vec::from_iter(kept.into_keys()), of_the_chart);
    std::fs::remove_dir_all(desk.path("finished/kept-1")).unwrap();
    desk.assert_same_files("finished", "fresh");
}

#[test]
fn an_edited_file_of_the_first_format_is_noticed_without_a_checksum() {
    let desk = with_fixtures();
    desk.write("finished/lengths.csv", "edited");
    let notes = desk.expect(0, "run experiment.toml --no-charts --out finished").stderr;
    assert_contains(&notes, "warning: lengths.csv in finished differs from what the run wrote");
    // The first release could write a report that its manifest did not list.
    desk.write("finished/report.html", "unlisted");
    desk.run("run experiment.toml --games 50 --size 200x200 --out finished");
    assert_eq!(Vec::from_iter(files(&desk.path("finished/kept-1")).into_keys()), ["lengths.csv", "report.html"]);
}

#[test]
fn an_extension_that_the_first_release_broke_off_goes_on() {
    let desk = with_fixtures();
    desk.copy_in(&desk.path("finished"), "extending/unfinished/previous");
    std::fs::remove_file(desk.path("extending/unfinished/previous/run.json")).unwrap();
    desk.write("extending/run.json", desk.read("unfinished/run.json"));
    let notes = desk.expect(0, "run experiment.toml --games 50 --no-charts --out extending").stderr;
    assert_contains(&notes, "Going on from the 50 games");
    assert_eq!(desk.read("extending/kept-1/unfinished/previous/summary.csv"), desk.read("finished/summary.csv"));
    // No checksum shows that the earlier games are unchanged, so they are not destroyed either.
    assert_eq!(desk.read("extending/kept-2/games.csv"), desk.read("finished/games.csv"));
    for kept in ["kept-1", "kept-2"] {
        std::fs::remove_dir_all(desk.path("extending").join(kept)).unwrap();
    }
    desk.run("run experiment.toml --games 50 --no-charts --out fresh");
    desk.assert_same_files("extending", "fresh");
}

#[test]
fn an_unfinished_run_goes_on() {
    let desk = with_fixtures();
    let notes = desk.expect(0, "run experiment.toml --games 50 --no-charts --out unfinished").stderr;
    assert_contains(&notes, "Going on from the 50 games");
    desk.run("run experiment.toml --games 50 --no-charts --out fresh");
    desk.assert_same_files("unfinished", "fresh");
}

#[test]
fn a_shard_merges_with_a_new_one() {
    let desk = with_fixtures();
    desk.run("run experiment.toml --shard 2/2 --out other");
    desk.run("merge shard other --no-charts --out merged");
    assert_eq!(desk.read("merged/summary.csv"), desk.read("finished/summary.csv"));
}

#[test]
fn a_cache_of_an_older_format_changes_no_answer() {
    for advise in [
        "advise '0 1 | 3+1' --track 4 --pieces 3",
        "advise '0 | 3' --game buffa --track 12 --pieces 1 --max-move optional",
    ] {
        assert_eq!(with_fixtures().table(advise), Desk::new().table(advise));
    }
}

#[test]
fn a_later_format_or_other_searchers_are_refused() {
    let desk = with_fixtures();
    let manifest = desk.read("finished/run.json");
    desk.write("finished/run.json", manifest.replace("\"format\": 1", "\"format\": 99"));
    desk.assert_refused("report finished", "install a newer puluc");
    desk.write("finished/run.json", manifest.replace("\"searchers\": null", "\"searchers\": 9"));
    for command in ["replay finished", "merge finished --out merged", "run experiment.toml --games 99 --out finished"] {
        desk.assert_refused(command, "version 9 of the searchers");
    }
}

/// Whether the command ever reads this stored file back.
fn is_read_back(name: &str) -> bool {
    [".json", ".jsonl", "-table"].iter().any(|end| name.ends_with(end)) || name.contains("games")
}

/// A command that reads the files in this folder of the fixtures.
fn command_that_reads(folder: &str) -> String {
    match folder {
        "cache" => "solve --track 4 --pieces 3 --table-only".to_owned(),
        "shard" => "run experiment.toml --games 50 --no-charts --out shard --shard 1/2".to_owned(),
        _ => format!("run experiment.toml --games 50 --no-charts --out {folder} --shard 1/1"),
    }
}

proptest! {
    #![proptest_config(Config { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_stored_file_with_any_text_spliced_in_never_causes_a_panic(
        file in any::<prop::sample::Index>(),
        place in any::<prop::sample::Index>(),
        cut in prop_oneof![0..4usize, 0..5000usize],
        text in "\\PC{0,8}|[0-9]{1,25}|[\n\",:{}\\[\\]-]{1,3}",
    ) {
        let desk = with_fixtures();
        desk.run(&command_that_reads("cache"));
        let stored = Vec::from_iter(files(&desk.path("")).into_iter().filter(|(name, _)| is_read_back(name)));
        let (name, mut content) = file.get(&stored).clone();
        let start = place.index(content.len());
        content.splice(start..content.len().min(start + cut), text.bytes());
        desk.write(&name, content);
        let folder = name.split('/').next().unwrap();
        let status = desk.command(&command_that_reads(folder)).output().unwrap().status;
        prop_assert!(matches!(status.code(), Some(0 | 2)), "{} with a damaged {}", status, name);
    }
}

fn with_format_2() -> Desk {
    let desk = with_fixtures();
    desk.copy_in(&in_project("tests/fixtures/format-2"), ".");
    desk
}

#[test]
fn a_finished_run_with_a_successor_is_read_and_goes_on() {
    let desk = with_format_2();
    assert_contains(&desk.run("replay succeeded --number 25"), "Game 25 of cell 1");
    let notes = desk.expect(0, "run experiment.toml --games 50 --no-charts --out succeeded").stderr;
    assert_contains(&notes, "Going on from the 100 games");
    desk.run("run experiment.toml --games 50 --no-charts --out fresh");
    desk.assert_same_files("succeeded", "fresh");
}

#[test]
fn a_change_that_was_broken_off_is_finished_by_the_next_reader() {
    let desk = with_format_2();
    assert_contains(&desk.run("replay publishing --number 50"), "Game 50 of cell 1");
    desk.run("run experiment.toml --games 50 --no-charts --out fresh");
    assert_eq!(desk.read("publishing/summary.csv"), desk.read("fresh/summary.csv"));
    assert!(!desk.path("publishing/kept-1").exists());
}

#[test]
fn a_record_of_files_still_tells_which_are_the_programs() {
    let desk = with_format_2();
    desk.run("claims --pieces 1 --games 20 --no-charts --out claims");
    assert!(!desk.path("claims/kept-1").exists());
}

#[test]
fn pictures_without_a_checksum_stay_until_they_are_replaced_and_are_then_kept_aside() {
    let desk = with_fixtures();
    desk.write(
        "finished/run.json",
        desk.read("finished/run.json").replace("\"files\": [", "\"files\": [\"report.html\","),
    );
    desk.write("finished/report.html", "as it was drawn");
    let notes = desk.expect(0, "run experiment.toml --out finished").stderr;
    assert!(!notes.contains("warning"), "{notes}");
    assert_eq!(desk.read("finished/report.html"), "as it was drawn");
    desk.run("run experiment.toml --games 50 --no-charts --out finished");
    assert_eq!(desk.read("finished/kept-1/report.html"), "as it was drawn");
}

#[test]
fn best_play_of_format_1_goes_on_unless_its_games_are_very_long() {
    let desk = Desk::new();
    for (folder, rules) in [("usual", ""), ("long", "--throw-mode summed --face-up 0.01")] {
        let run = |games| {
            format!(
                "run --track 5 --pieces 1 {rules} --policies optimal --max-turns 99 --games {games} --no-charts --out {folder}"
            )
        };
        desk.run(&run(5));
        let manifest = format!("{folder}/run.json");
        desk.write(&manifest, desk.read(&manifest).replace("\"format\": 4", "\"format\": 1"));
        // This migrates the folder, which must not hide where its games came from.
        desk.run(&format!("report {folder} --size 200x200"));
        if folder == "long" {
            desk.assert_refused(&run(10), "an optimal whose table may have been solved wrongly");
        } else {
            desk.run(&run(10));
        }
    }
}

#[test]
fn a_run_with_a_strategy_is_drawn_and_says_why_that_player_cannot_be_replayed() {
    let desk = Desk::new();
    desk.copy_in(&in_project("tests/fixtures/strategy"), "run");
    desk.run("report run --size 400x300");
    assert_contains(&desk.read("run/report.md"), "Hang back: A strategy written in Python.");
    desk.run("replay run --cell 4");
    for words in ["replay run --cell 1", "run run/experiment.toml --games 40 --out run"] {
        desk.assert_refused(words, "'Hang back' is a function in Python");
    }
}
