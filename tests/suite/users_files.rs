//! The program removes or overwrites only what it wrote and nobody has changed since.

use crate::support::{Desk, assert_contains, files};

const RUN: &str = "run --pieces 1 --policies random --size 200x200";

fn with_run(flags: &str) -> Desk {
    let desk = Desk::new();
    desk.run(&format!("{RUN} --games 100 {flags} --out a"));
    desk
}

#[test]
fn files_of_the_user_in_the_unfinished_folder_stay_there() {
    let desk = with_run("");
    let names = ["mine.txt", "games-1.csv", "tallies-notes.jsonl", "deeper/mine.txt"];
    for name in names {
        desk.write(&format!("a/unfinished/{name}"), "mine");
    }
    for command in [
        format!("{RUN} --games 100 --out a"),
        "report a --size 200x200".to_owned(),
        format!("{RUN} --games 200 --per-game --out a"),
        format!("{RUN} --games 50 --force --out a"),
    ] {
        desk.run(&command);
        assert_eq!(files(&desk.path("a/unfinished")).len(), names.len(), "after {command}");
    }
}

#[test]
fn edited_files_and_requested_charts_are_kept_aside_when_a_run_is_extended() {
    let desk = with_run("--track 8,9");
    desk.run("report a --x track --y captures_mean --size 200x200");
    let requested = desk.read("a/charts/captures-mean-by-track.svg");
    let edited = desk.read("a/experiment.toml").replace("games = 100", "# More games.\ngames = 200");
    desk.write("a/experiment.toml", &edited);
    desk.write("a/summary.csv", "edited");
    desk.write("a/charts/lengths.svg", "retouched");

    let warning = desk.expect(0, "run a/experiment.toml --size 200x200 --quiet --out a").stderr;
    assert_contains(&warning.replace('\\', "/"), "are kept in a/kept-1");
    assert_eq!(desk.read("a/kept-1/experiment.toml"), edited);
    assert_eq!(desk.read("a/kept-1/summary.csv"), "edited");
    assert_eq!(desk.read("a/kept-1/charts/lengths.svg"), "retouched");
    assert_eq!(desk.read("a/kept-1/charts/captures-mean-by-track.svg"), requested);
    assert_eq!(files(&desk.path("a/kept-1")).len(), 6);

    std::fs::remove_dir_all(desk.path("a/kept-1")).unwrap();
    desk.run(&format!("{RUN} --track 8,9 --games 200 --out fresh"));
    desk.assert_same_files("a", "fresh");
}

#[test]
fn games_saved_again_by_another_program_do_not_block_an_extension() {
    let resavings: [fn(String) -> String; 3] = [
        |text| text.replace('\n', "\r\n"),
        |text| format!("\u{feff}{}\n;;;;;\n", text.replace(',', ";")),
        |text| text.replace("first", "\"first\"").trim_end().to_owned(),
    ];
    for resave in resavings {
        let desk = with_run("--per-game --no-charts");
        let resaved = resave(desk.read("a/games.csv"));
        desk.write("a/games.csv", &resaved);
        for folder in ["a", "fresh"] {
            desk.run(&format!("{RUN} --games 200 --per-game --no-charts --out {folder}"));
        }
        assert_eq!(desk.read("a/games.csv"), desk.read("fresh/games.csv"));
        assert_eq!(desk.read("a/kept-1/games.csv"), resaved);
    }
}

#[test]
fn a_report_never_goes_into_the_folder_of_another_run() {
    let desk = with_run("");
    desk.run(&format!("{RUN} --games 100 --seed 2 --out b"));
    let before = files(&desk.path("b"));
    desk.assert_refused("report a --out b", "b holds another run");
    assert!(files(&desk.path("b")) == before, "b has changed");
}

#[test]
fn a_report_into_the_runs_own_folder_is_part_of_the_run() {
    let desk = with_run("--no-charts");
    desk.run("report a --size 200x200 --out ./a");
    for folder in ["a", "fresh"] {
        desk.run(&format!("{RUN} --games 200 --out {folder}"));
    }
    desk.assert_same_files("a", "fresh");
}

#[test]
fn a_finished_run_takes_a_new_look_and_gets_deleted_files_back() {
    let desk = with_run("");
    let before = files(&desk.path("a"));
    for file in ["charts/lengths.png", "report.html", "throws.csv"] {
        std::fs::remove_file(desk.path(&format!("a/{file}"))).unwrap();
    }
    desk.run(&format!("{RUN} --games 100 --out a"));
    assert!(files(&desk.path("a")) == before, "the deleted files are not back as they were");

    desk.write("a/charts/throws.svg", "retouched");
    desk.run(&format!("{RUN} --games 100 --out a"));
    assert_eq!(desk.read("a/charts/throws.svg"), "retouched");
    desk.run(&format!("{RUN} --games 100 --title Mine --theme dark --out a"));
    assert_contains(&desk.read("a/report.html"), "class=\"dark\"");
    assert_contains(&desk.read("a/charts/lengths.svg"), "Mine");
    assert_eq!(desk.read("a/kept-1/charts/throws.svg"), "retouched");
}

#[test]
fn a_replay_leaves_nothing_of_the_game_before() {
    let desk = with_run("--no-charts");
    desk.run("run --pieces 1 --policies random --games 1 --max-turns 2 --no-charts --out short");
    desk.run("replay a --number shortest --size 200x200 --out game");
    let old_curve = desk.read("game/win-chance.svg");
    desk.run("replay short --size 200x200 --out game");
    assert_ne!(desk.read("game/win-chance.svg"), old_curve);
    assert!(!desk.path("game/turn-003.png").exists() && !desk.path("game/kept-1").exists());
}

#[test]
fn every_command_keeps_a_file_that_it_did_not_write_or_that_was_edited() {
    let desk = with_run("--no-charts");
    for (command, file) in [
        ("odds --trials 100", "odds.csv"),
        ("advise '0 | 0' --pieces 1", "advice.csv"),
        ("claims --pieces 1 --games 10 --no-charts", "claims.csv"),
        ("replay a --number shortest", "turns.csv"),
        ("report a", "report.html"),
    ] {
        let command = format!("{command} --size 200x200 --out {file}.d");
        for (text, kept) in [("theirs", "kept-1"), ("edited", "kept-2")] {
            desk.write(&format!("{file}.d/{file}"), text);
            desk.run(&command);
            assert_eq!(desk.read(&format!("{file}.d/{kept}/{file}")), text);
        }
        desk.run(&format!("{command} --title Again"));
        assert!(!desk.path(&format!("{file}.d/kept-3")).exists(), "{command} kept a file of its own");
    }
}

#[test]
fn a_folder_with_only_the_systems_litter_counts_as_empty() {
    let desk = Desk::new();
    for name in [".DS_Store", "Thumbs.db", "Desktop.ini", "._summary.csv"] {
        desk.write(&format!("a/{name}"), "litter");
    }
    desk.run(&format!("{RUN} --games 10 --no-charts --out a"));
    assert_eq!(desk.read("a/Thumbs.db"), "litter");
}

#[test]
#[cfg(unix)]
fn a_link_is_kept_aside_and_its_target_is_left_alone() {
    let desk = with_run("--no-charts");
    desk.write("paper.csv", "theirs");
    std::fs::remove_file(desk.path("a/summary.csv")).unwrap();
    let permissions = |file: &str| std::fs::symlink_metadata(desk.path(file)).unwrap().permissions();
    for (command, file) in [
        ("odds --trials 100 --size 200x200", "a/odds.csv"),
        (&format!("{RUN} --games 200 --no-charts"), "a/summary.csv"),
    ] {
        std::os::unix::fs::symlink(desk.path("paper.csv"), desk.path(file)).unwrap();
        desk.run(&format!("{command} --out a"));
        assert_eq!(permissions(file), permissions("paper.csv"));
    }
    assert_eq!(desk.read("paper.csv"), "theirs");
    assert!(desk.path("a/kept-1/odds.csv").is_symlink());
    assert!(desk.path("a/kept-2/summary.csv").is_symlink());
}

#[test]
fn a_changed_result_stays_with_a_warning_and_comes_back_once_it_is_removed() {
    let desk = with_run("--per-game");
    let before = files(&desk.path("a"));
    let repeat = || desk.expect(0, &format!("{RUN} --games 100 --per-game --quiet --out a")).stderr;
    for (file, text) in [("lengths.csv", ""), ("summary.csv", "edited"), ("report.html", ""), ("games.csv", "")] {
        let path = format!("a/{file}");
        desk.write(&path, text);
        assert_contains(&repeat(), &format!("{file} in a differs from what the run wrote; to get it back, remove it"));
        assert_eq!(desk.read(&path), text);
        std::fs::remove_file(desk.path(&path)).unwrap();
        assert_eq!(repeat(), "");
        assert!(files(&desk.path("a")) == before, "{file} is not back as it was");
    }
}

#[test]
#[cfg(unix)]
fn a_linked_folder_of_charts_is_followed_and_edited_charts_in_it_are_kept() {
    let desk = with_run("");
    std::fs::rename(desk.path("a/charts"), desk.path("mine")).unwrap();
    std::os::unix::fs::symlink("../mine", desk.path("a/charts")).unwrap();
    desk.write("mine/lengths.svg", "retouched");
    for folder in ["a", "fresh"] {
        desk.run(&format!("{RUN} --games 200 --out {folder}"));
    }
    assert!(desk.path("a/charts").is_symlink());
    desk.assert_same_files("mine", "fresh/charts");
    assert_eq!(Vec::from_iter(files(&desk.path("a/kept-1")).into_keys()), ["charts/lengths.svg"]);
    assert_eq!(desk.read("a/kept-1/charts/lengths.svg"), "retouched");
}

#[test]
fn the_numbers_of_a_chart_take_nothing_away() {
    let desk = Desk::new();
    desk.run("run --pieces 1 --track 5,6 --policies random --games 50 --no-charts --out run");
    desk.write("throws.csv", "mine");
    let draw = |chart: &str, file: &str| desk.run(&format!("chart run {chart} --size 300x200 --out {file}"));
    assert_eq!(draw("turns-mean-by-track", "throws.svg"), "throws.svg\nthrows.svg.csv\n");
    assert_eq!(desk.read("throws.csv"), "mine");

    assert_eq!(draw("turns-mean-by-track", "a.svg"), "a.svg\na.csv\n");
    let numbers = desk.read("a.csv");
    assert_eq!(draw("turns-mean-by-track", "a.png"), "a.png\na.csv\n");
    assert_eq!(draw("captures-mean-by-track", "a.png"), "a.png\na.png.csv\n");
    assert_eq!(desk.read("a.csv"), numbers);
    assert_eq!(draw("captures-mean-by-track", "a.svg"), "a.svg\na.csv\n");
    assert!(!desk.path("kept-1").exists());
}

#[test]
fn charts_that_are_drawn_at_once_are_all_known_as_the_programs() {
    let desk = Desk::new();
    desk.run("run --pieces 1 --track 5,6 --policies random --games 50 --no-charts --out run");
    for chart in ["turns-mean-by-track", "captures-mean-by-track"] {
        let start = |number| {
            let mut command = desk.command(&format!("chart run {chart} --size 300x200 --out {number}.svg"));
            command.stdout(std::process::Stdio::null()).spawn().unwrap()
        };
        for mut drawing in (0..6).map(start).collect::<Vec<_>>() {
            assert!(drawing.wait().unwrap().success());
        }
    }
    assert!(!desk.path("kept-1").exists() && !desk.path("0.svg.csv").exists());
}
