//! What a run does with a folder that is not empty.

use crate::support::{Desk, assert_contains, files, only_row};

const RUN: &str = "run --rule 8,8.1 --pieces 2 --policies random,careful --no-charts";

#[test]
fn the_usual_folder_is_named_for_the_sweep_and_not_for_the_games() {
    let desk = Desk::new();
    let folder = |flags| {
        let plan = only_row(&desk.table(&format!("run --track 5..25 --rule 8,8.1 --dry-run {flags}")));
        plan.text("out").to_owned()
    };
    assert!(folder("").replace('\\', "/").starts_with("results/run-track-rule-"));
    assert_eq!(folder("--games 5"), folder(""));
    assert_ne!(folder("--seed 5"), folder(""));
    assert!(files(&desk.path("")).is_empty());
}

#[test]
fn more_games_extend_a_run_and_fewer_are_refused() {
    let desk = Desk::new();
    desk.run(&format!("{RUN} --games 2500 --per-game --detail --exact --out whole"));
    desk.run(&format!("{RUN} --games 1001 --per-game --detail --out grown"));
    let notes = desk.expect(0, &format!("{RUN} --games 2500 --exact --out grown")).stderr;
    assert_contains(&notes, "Going on from the 8,008 games");
    desk.assert_same_files("whole", "grown");
    desk.assert_refused(&format!("{RUN} --games 2499 --out grown"), "already holds more than 2,499 games");
}

#[test]
fn adding_detail_or_per_game_plays_the_run_again() {
    let desk = Desk::new();
    desk.run(&format!("{RUN} --games 500 --detail --per-game --out whole"));
    for flag in ["", "--per-game", "--detail"] {
        desk.run(&format!("{RUN} --games 500 {flag} --out grown"));
    }
    desk.assert_same_files("whole", "grown");
}

#[test]
fn the_written_experiment_gives_the_same_run() {
    let desk = Desk::new();
    desk.run("run --rule 8,8.1 --pieces 2 --no-charts --preset modern,sapper --first hunter@0.1 --games 200 --seed 9 --max-turns 500 --out one");
    desk.run("run one/experiment.toml --no-charts --out two");
    desk.assert_same_files("one", "two");
}

#[test]
fn several_seeds_get_a_folder_each() {
    let desk = Desk::new();
    desk.write(
        "study.toml",
        "\u{feff}# Saved on Windows\r\nSeed = [4, 5]\r\n\r\ngames = '1k'\r\npolicies = 'random'\r\n",
    );
    assert_eq!(desk.table("run study.toml --no-charts --out run").len(), 2);
    assert_eq!(only_row(&desk.rows("run/seed-5-games-1000/summary.csv")).text("seed"), "5");
}

#[test]
fn force_replaces_a_run_and_spares_other_files() {
    let desk = Desk::new();
    desk.run("run --games 10 --policies random --per-game --size 300x200 --out run");
    desk.write("run/charts/mine.png", "mine");
    desk.assert_refused(&format!("{RUN} --games 10 --out run"), "holds a different run");
    desk.run(&format!("{RUN} --games 10 --force --out run"));
    let left = files(&desk.path("run"));
    let charts_and_games =
        Vec::from_iter(left.keys().filter(|name| name.starts_with("charts") || name.starts_with("games")));
    assert_eq!(charts_and_games, ["charts/mine.png"]);
}

#[test]
fn a_folder_of_other_files_is_refused_and_never_overwritten() {
    let desk = Desk::new();
    desk.write("mine/summary.csv", "mine");
    desk.assert_refused(&format!("{RUN} --games 10 --out mine"), "holds other files");
    desk.assert_refused(&format!("{RUN} --games 10 --out mine --force"), "holds no run, but holds summary.csv");
    assert_eq!(files(&desk.path("mine")).into_values().collect::<Vec<_>>(), [b"mine"]);
}

#[test]
fn truncated_or_altered_results_are_reported_and_never_counted() {
    let desk = Desk::new();
    type Damage = fn(String) -> String;
    let damages: [(&str, Damage); 6] = [
        ("tallies.jsonl", |text| text[..text.len() / 2].to_owned()),
        ("tallies.jsonl", |text| text.replacen("\"wins\":[", "\"wins\":[1", 1)),
        ("tallies.jsonl", |_| String::new()),
        ("run.json", |text| text.replace("games = 100", "games = 150")),
        ("games.csv", |text| text.replacen("first", "second", 1)),
        ("games.csv", |text| text[..text.len() / 2].to_owned()),
    ];
    for (file, damage) in damages {
        desk.run(&format!("{RUN} --games 100 --per-game --force --out run"));
        desk.write(&format!("run/{file}"), damage(desk.read(&format!("run/{file}"))));
        desk.assert_refused(&format!("{RUN} --games 200 --out run"), "is damaged");
    }
}

const DRAWN: &str = "run --pieces 1 --policies random";

#[test]
fn a_run_keeps_its_look_unless_a_flag_gives_another() {
    let desk = Desk::new();
    let look = "--title 'Mine;size=1;title=2' --theme print --size 300x200";
    desk.run(&format!("{DRAWN} --games 100 --no-charts --out run"));
    desk.run(&format!("report run {look}"));
    let before = files(&desk.path("run"));
    std::fs::remove_file(desk.path("run/charts/lengths.png")).unwrap();
    let notes = desk.expect(0, &format!("{DRAWN} --games 100 --out run")).stderr;
    assert!(!notes.contains("Drawing"), "{notes}");
    assert!(files(&desk.path("run")) == before, "the run has lost its look");

    desk.run(&format!("{DRAWN} --games 200 --out run"));
    desk.run(&format!("{DRAWN} --games 200 {look} --out fresh"));
    desk.assert_same_files("run", "fresh");

    let notes = desk.expect(0, &format!("{DRAWN} --games 200 --theme light --out run")).stderr;
    assert_contains(&notes, "Drawing the charts and the report again");
    assert!(!desk.read("run/report.html").contains("Mine"));

    desk.run(&format!("{DRAWN} --games 200 --seed 2 --force --out fresh"));
    assert!(!desk.read("fresh/report.html").contains("Mine"), "another run has taken over the look");
}

#[test]
fn a_file_in_the_way_is_named_without_a_guess_at_who_wrote_it() {
    let desk = Desk::new();
    desk.run(&format!("{RUN} --games 10 --out run"));
    desk.run("report run --size 200x200 --out report");
    desk.write("study/experiment.toml", "games = 10");
    for (folder, file) in [("report", "report.html"), ("study", "experiment.toml")] {
        let cause = format!("{folder} holds no run, but holds {file}, a name that a run needs");
        desk.assert_refused(&format!("{RUN} --games 10 --force --out {folder}"), &cause);
    }
}
