//! What the command says must not mislead: advice, warnings, refusals and the wording of results.

use crate::support::{Desk, assert_close, assert_contains, find_row};

const ONE_MOVE_WINS: &str = "advise '0 8+1 | -' --pieces 2 --throw 5";

#[test]
fn a_winning_move_comes_first_and_is_named() {
    let desk = Desk::new();
    for method in ["", "--playouts 100"] {
        let command = format!("{ONE_MOVE_WINS} {method}");
        let moves = desk.table(&command);
        assert_eq!(moves[0].text("move"), "8 off the track, scores 1");
        assert_eq!(moves[0].text("wins_game"), "yes");
        assert_eq!(moves[1].text("wins_game"), "no");
        assert_eq!(moves[1].text("rank"), "1");
        assert_eq!(moves[1].text("gives_away"), "0");

        let text = desk.run(&command);
        assert_contains(&text, "nothing: wins the game");
        assert_contains(&text, "but does not win yet");
    }
}

#[test]
fn a_winning_play_comes_first_in_buffa() {
    let desk = Desk::new();
    for method in ["", "--playouts 100"] {
        let rules = "--game buffa --track 12 --pieces 2 --dice 2 --max-move optional";
        let plays = desk.table(&format!("advise '11 12 | 3 4' {rules} --throw 1,2 {method}"));
        assert_eq!(plays[0].text("move"), "11 off with the 2; 12 off with the 1");
        assert_eq!(plays[0].text("wins_game"), "yes");
    }
}

#[test]
fn equal_moves_are_shown_as_equal() {
    let desk = Desk::new();
    let command = "advise '0 2+1 | -' --pieces 2 --throw 1";
    assert_eq!(desk.run(command).matches("equal best").count(), 2);
    assert_eq!(desk.run(&format!("{command} --playouts 50")).matches("tied for best").count(), 2);
    assert_eq!(desk.table(command)[0].text("move"), "2 to 3");
}

#[test]
fn unequal_moves_have_ranks_of_their_own() {
    let moves = Desk::new().table("advise '0 2 | 0 3' --pieces 2 --throw 1");
    assert_eq!(Vec::from_iter(moves.iter().map(|row| row.text("rank"))), ["1", "2"]);
}

#[test]
fn every_count_refuses_a_point_that_may_group_thousands() {
    let desk = Desk::new();
    desk.write("study.toml", "games = 1.000");
    for command in [
        "run --games 1.000",
        "run --games 1..1.000",
        "run --seed 1.000",
        "run --max-turns 1.000",
        "run --threads 1.000",
        "run --policies mcts:1.000",
        "run study.toml",
        "odds --trials 1.000",
        "claims --games 1.000",
        "coach --games 1.000",
        "advise '0 | 0' --playouts 1.000",
    ] {
        desk.assert_refused(command, "'1.000' could mean 1 or 1000");
    }
}

#[test]
fn decimals_with_three_places_are_still_decimals() {
    let desk = Desk::new();
    let padded = desk.table("run --policies careful@0.100,hunter@1.000 --face-up 0.500 --games 1.500M --dry-run");
    let plain = desk.table("run --policies careful@0.1,hunter@1 --face-up 0.5 --games 1500000 --dry-run");
    assert_eq!(padded[0].text("games"), "1500000");
    assert_eq!(padded[0].text("out"), plain[0].text("out"));
}

#[test]
fn a_user_may_define_fifty_presets() {
    let desk = Desk::new();
    let presets = |count| String::from_iter((1..=count).map(|number| format!("[presets.house{number}]\ntrack = 5\n")));
    desk.write("fifty.toml", presets(50));
    desk.write("more.toml", presets(51));
    desk.run("run fifty.toml --preset house50 --dry-run");
    desk.assert_refused("run more.toml --dry-run", "defines 51 presets, and the limit is 50");
}

/// What a command says on standard error when it is asked for warnings only.
fn warnings(desk: &Desk, command: &str) -> String {
    desk.expect(0, &format!("{command} --quiet")).stderr
}

#[test]
fn one_policy_under_two_names_gets_a_warning_that_names_both() {
    let desk = Desk::new();
    for (flags, names) in [
        ("--policies careful,capture+score+safest", "'careful' and 'capture+score+safest'"),
        ("--first runner@0.1 --second front@0.10", "'runner@0.1' and 'front@0.1'"),
        ("--policies hunter,hunter+not-capture", "'hunter' and 'hunter+not-capture'"),
        ("--policies random,careful@1,random@0.5", "'random', 'careful@1' and 'random@0.5'"),
    ] {
        assert_contains(&warnings(&desk, &format!("run {flags} --dry-run")), &format!("{names} are the same policy"));
    }
    assert_contains(&warnings(&desk, "solve --pieces 1 --policies runner,front"), "are the same policy");
}

#[test]
fn one_policy_under_two_names_keeps_its_cells_and_its_folder() {
    let desk = Desk::new();
    let command = "run --pieces 1 --games 100 --policies careful,capture+score+safest --no-charts";
    assert_eq!(desk.table(command).len(), 4);
    assert!(desk.path("results/run-ec43fb").exists());
}

#[test]
fn presets_with_the_same_rules_get_a_warning_and_keep_their_cells() {
    let desk = Desk::new();
    desk.write("study.toml", "preset = ['modern', 'same', 'short']\n[presets.same]\n[presets.short]\ntrack = 5");
    let command = "run study.toml --pieces 1 --games 100 --policies careful --no-charts";
    assert_contains(&warnings(&desk, command), "the presets 'modern' and 'same' have the same rules");
    assert_eq!(desk.table(command).len(), 3);
    assert_contains(&warnings(&desk, &format!("{command} --track 7,8")), "'modern', 'same' and 'short' have the same");
}

#[test]
fn names_that_pandas_does_not_read_as_text_are_refused() {
    let desk = Desk::new();
    for (name, reading) in
        [("null", "a missing value"), ("NaN", "a missing value"), ("inf", "a number"), ("Infinity", "a number")]
    {
        desk.write("study.toml", format!("[chains]\n{name} = 'front'\n[presets.{name}]\ntrack = 5"));
        for flag in ["--preset", "--policies"] {
            let said = desk.expect(2, &format!("run study.toml {flag} {name} --dry-run")).stderr;
            assert_contains(&said, &format!("pandas reads '{}' in a CSV file as {reading}", name.to_lowercase()));
        }
    }
}

#[test]
fn distinct_and_ordinary_names_get_no_warning() {
    let desk = Desk::new();
    // Names are written in lower case, in which pandas leaves these two alone.
    desk.write("study.toml", "[chains]\nNone = 'back'\n[presets.NA]\ntrack = 5");
    let flags = "--preset modern,sapper,na --policies none,careful,careful@0.1,score+capture,hunter";
    assert_eq!(warnings(&desk, &format!("run study.toml {flags} --dry-run")), "");
}

#[test]
fn a_difference_just_short_of_significance_is_not_called_real() {
    let desk = Desk::new();
    desk.run("run --track 5..25 --rule 8,8.1 --policies random,careful --games 300 --no-charts --out run");
    let step = [("cell", "48"), ("to_cell", "56"), ("measure", "turns_mean")];
    // Welch's test in SciPy, with Holm's adjustment.
    assert_close(find_row(&desk.rows("run/comparisons.csv"), &step).number("p_holm"), 0.0519, 0.00005);
}

#[test]
fn a_chart_draws_no_interval_that_the_games_cannot_give_and_says_so() {
    let desk = Desk::new();
    desk.run("run --pieces 1 --track 5,7 --rule 8,8.1 --policies random --games 100 --no-charts --out run");
    for x in ["track", "rule"] {
        let chart = |figure: &str| {
            desk.run(&format!("report run --x {x} --y turns-{figure} --size 800x500"));
            let svg = desk.read(&format!("run/charts/turns-{figure}-by-{x}.svg"));
            svg.lines().filter(|line| !line.starts_with('<')).collect::<Vec<_>>().join(" ")
        };
        let unbounded = chart("p99");
        assert_contains(&unbounded, "† Too few games");
        assert!(!unbounded.contains("are 95% intervals"), "by {x}");

        let bounded = chart("p90");
        assert_contains(&bounded, "are 95% intervals");
        assert!(!bounded.contains('†'), "by {x}");
    }
}

/// Plurals after one, counts that have a word of their own, nouns said twice, and slips of grammar.
const FAULTY_WORDING: [&str; 13] = [
    " 1 points",
    "by 1 percentage points",
    "by -1 percentage points",
    "by 1 turns",
    " 1 games",
    " 1 cells",
    "each of 1 cell",
    "among 1 comparison",
    "all 2 ",
    " lead changes (",
    "changes changes",
    " throws (",
    "moves that leaves",
];

#[test]
fn small_runs_are_described_in_good_english() {
    let desk = Desk::new();
    let mut said = String::new();
    for (number, flags) in [
        "--track 3..5 --pieces 2 --policies careful --games 300 --detail --no-charts",
        "--track 1..3 --pieces 1,2 --policies random,careful --games 300 --no-charts",
        "--track 3..5 --pieces 2 --games 100 --size 200x200",
        "--preset modern,sapper --pieces 1 --games 4 --no-charts",
        "--pieces 1 --rule 8,8.1 --games 1 --max-turns 1 --no-charts",
        "--pieces 1 --games 1 --shard 1/2",
        "--pieces 1 --games 1 --policies careful --size 200x200",
    ]
    .iter()
    .enumerate()
    {
        let streams = desk.expect(0, &format!("run {flags} --out run-{number}"));
        said += &streams.stdout;
        said += &streams.stderr;
    }
    said += &desk.read("run-2/report.md");
    said += &desk.read("run-6/report.html");

    for fault in FAULTY_WORDING {
        assert!(!said.contains(fault), "found {fault:?} in:\n{said}");
    }
    assert_contains(&said, "Across both steps in track length");
    assert_contains(&said, "the limit of 1 turn unfinished");
    assert_contains(&said, "Among the moves that are left");
}

#[test]
fn a_warning_that_comes_before_the_work_is_shown() {
    let desk = Desk::new();
    desk.write("game.txt", "pieces = 1\n# 2 pieces a player\n2\n4\n");
    assert_contains(&desk.expect(0, "review game.txt --quiet").stderr, "line 2 is a remark, and sets no rule");
    for command in ["moves", "advise"] {
        let said = desk.expect(0, &format!("{command} '0 2 | 0x2' --pieces 2 --throw 2 --handicap 1")).stderr;
        assert_contains(&said, "has no bearing on the position");
    }
}

#[test]
fn an_error_quotes_little_of_a_file_and_none_of_its_control_characters() {
    let desk = Desk::new();
    desk.write("game.txt", format!("2\n1\n3 from \x1b[31m{}\n", "x".repeat(5000)));
    desk.write("run.toml", r#"policies = "\u001b[31mcareful""#);
    for command in ["review game.txt", "run run.toml"] {
        let said = desk.expect(2, command).stderr;
        assert!(!said.contains('\x1b') && said.len() < 2000, "{said}");
    }
}
