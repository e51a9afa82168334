//! House rules, handicaps and starting positions, in the commands that take them.

use crate::support::{Desk, assert_close, assert_contains, files, find_row, in_project, only_row};

#[test]
fn a_house_rule_has_a_column_only_in_runs_that_use_it() {
    let desk = Desk::new();
    let plain = only_row(&desk.table("run --first careful --second careful --games 100 --no-charts"));
    let with_default =
        only_row(&desk.table("run --first careful --second careful --games 100 --no-charts --safe none --handicap 0"));
    assert_eq!(plain, with_default);
    assert!(!plain.has_column("safe"));

    let swept = desk.table("run --first careful --second careful --games 100 --no-charts --safe none,center");
    assert_eq!(find_row(&swept, &[("safe", "none")]).text("turns_mean"), plain.text("turns_mean"));
    assert!(!find_row(&swept, &[("safe", "centre")]).has_column("again"));
}

#[test]
fn settings_that_cannot_be_played_are_refused_with_the_cause() {
    let desk = Desk::new();
    let refusals = [
        ("run --handicap 5", "--handicap 5 with 5 pieces a player would win the game before it begins"),
        ("run --handicap -2..2 --pieces 2..5", "give one from -1 to 1"),
        ("run --throw-with odds:0:0", "gives no throw any chance"),
        ("run --throw-with odds:1:100", "more than 99%"),
        ("run --throw-with odds:7", "has 1 weight"),
        ("run --throw-with odds:1000000:1000000", "adds up to more than 1,000,000"),
        ("run --throw-with odds:0.5:0.5", "whole numbers"),
        ("run --throw-with d1", "from 2 to 12 sides"),
        ("run --throw-with d6 --sticks 4", "--sticks has no meaning with --throw-with d6"),
        ("run --throw-with sticks,d6 --face-up 0.5,0.6", "--face-up has no meaning with --throw-with d6"),
        ("run --start '0x5 | -'", "the game is over"),
        ("run --game buffa --start '- | 3'", "the game is over"),
        ("run --start '0 7 | 0' --track 5..9", "beyond the track of 5"),
        ("run --start '0x2 | 0' --handicap 1", "--start and --handicap both say where play begins"),
        ("run --game buffa --safe ends", "has no option 'safe'"),
        ("run --handicap --games 10", "the value is missing"),
        ("claims --handicap 1", "sides that start level"),
        ("odds --throw-with d4 --counts 1,2,3", "one count for each throw"),
    ];
    for (command, cause) in refusals {
        desk.assert_refused(command, cause);
    }
    assert!(files(&desk.path("")).is_empty());
}

#[test]
fn a_presets_sticks_give_way_to_a_die() {
    let desk = Desk::new();
    desk.write("dice.toml", "preset = 'ours'\n[presets.ours]\npreset = 'sapper'\nthrow_with = 'D6'");
    let flags = "--first random --second careful --games 200 --no-charts";
    let by_flag = only_row(&desk.table(&format!("run --preset sapper --throw-with d6 {flags}")));
    let by_file = only_row(&desk.table(&format!("run dice.toml {flags}")));
    assert_eq!(by_flag.text("counting"), "faces");
    assert_eq!(by_flag.text("turns_mean"), by_file.text("turns_mean"));
}

#[test]
fn a_runs_own_file_takes_a_die_as_a_flag() {
    let desk = Desk::new();
    desk.run("run --preset sapper --first random --second careful --games 10 --no-charts --out sticks");
    let with_die = only_row(&desk.table("run sticks/experiment.toml --throw-with d6 --no-charts"));
    assert_eq!(with_die.text("throw_with"), "d6");
}

#[test]
fn the_file_and_the_command_of_a_run_play_it_again() {
    let desk = Desk::new();
    desk.run(
        "run --start '- | 0 3+2,usual' --throw-with d11..d12 --first random --second careful --games 50 --out original",
    );
    desk.run("run original/experiment.toml --out by-file");
    desk.assert_same_files("original", "by-file");

    let report = desk.read("original/report.html").replace("&quot;", "\"");
    let command = report.split("<code>puluc ").nth(1).unwrap().split("</code>").next().unwrap();
    desk.run(&format!("{command} --out by-command"));
    desk.assert_same_files("original", "by-command");
    assert_contains(&report, "House rule: the players throw a 12-sided die");
    assert!(!report.contains("face up"), "the report explains sticks that nobody throws");
}

#[test]
fn a_matchup_keeps_the_handicap_with_the_policy_that_gives_it() {
    let desk = Desk::new();
    let cells = desk.table("run --handicap -2..2 --policies careful,random --games 1000 --no-charts --out run");
    let giving_first = find_row(&cells, &[("handicap", "2"), ("first_policy", "careful"), ("second_policy", "random")]);
    let giving_second =
        find_row(&cells, &[("handicap", "-2"), ("first_policy", "random"), ("second_policy", "careful")]);
    let matchup = find_row(&desk.rows("run/matchups.csv"), &[("handicap", "2"), ("policy", "careful")]);
    let wins = giving_first.number("first_wins") + giving_second.number("second_wins");
    assert_close(matchup.number("win_rate"), wins / 2000.0, 1e-9);
}

#[test]
fn a_handicap_without_its_opposite_gets_no_matchup_and_a_warning() {
    let desk = Desk::new();
    let streams = desk.expect(0, "run --handicap 0..2 --games 100 --no-charts --out run");
    assert_contains(&streams.stderr, "--handicap -2,-1,0,1,2 plays both");
    assert!(desk.rows("run/matchups.csv").iter().all(|row| row.text("handicap") == "0"));
}

#[test]
fn a_lopsided_opening_is_not_taken_for_skill() {
    let desk = Desk::new();
    desk.run("run --pieces 2 --start '0x2 | 0' --policies optimal,random --games 100 --size 200x200 --out placed");
    assert!(!desk.read("placed/report.md").contains("Skill"));
    desk.run("run --pieces 3 --handicap -2,2 --track 7,9 --games 100 --out run");
    assert!(!desk.read("run/report.md").contains("stronger"));
}

#[test]
fn advice_says_where_the_mover_throws_again() {
    let desk = Desk::new();
    assert_contains(&desk.run("advise '0 3 | 0 1' --pieces 2 --again highest --throw 5"), "3 to 8, then throws again");
    assert!(!desk.run("advise '0 3 | 0 1' --pieces 2 --again highest --throw 4").contains("again"));
}

#[test]
fn the_coached_player_gives_the_handicap_in_both_seats() {
    let lessons = Desk::new().table("coach --pieces 3 --handicap 2 --against random --words 1 --games 10");
    let of_random_play = find_row(&lessons, &[("words", "0")]);
    assert!(of_random_play.number("as_first") < 0.2, "{of_random_play:?}");
    assert!(of_random_play.number("as_second") < 0.2, "{of_random_play:?}");
}

#[test]
fn one_table_and_one_expert_serve_every_opening() {
    let desk = Desk::new();
    let by_handicap =
        desk.table("solve --track 5 --pieces 2 --lap wrap --handicap -1..1 --first optimal --second expert");
    let by_start = only_row(
        &desk.table("solve --track 5 --pieces 2 --lap wrap --start '0 | 0x2' --first optimal --second expert"),
    );
    assert_eq!(find_row(&by_handicap, &[("handicap", "1")]).text("first_win_rate"), by_start.text("first_win_rate"));
    let kept = files(&desk.path("cache")).into_keys().filter(|name| name.starts_with("puluc-v")).count();
    assert_eq!(kept, 2);
}

#[test]
fn simulated_buffa_agrees_with_the_solver_under_a_handicap() {
    let flags = "--game buffa --track 12 --pieces 2 --dice 2 --handicap 1 --first random --second random";
    let played = only_row(&Desk::new().table(&format!("run {flags} --games 20k --exact --no-charts")));
    assert!(played.number("first_win_rate_exact") < 0.4, "{played:?}");
    assert!(played.number("first_win_rate_z").abs() < 4.5, "{played:?}");
}

#[test]
fn advice_without_a_position_is_for_the_start_of_play() {
    let desk = Desk::new();
    assert_eq!(desk.table("advise --pieces 2 --handicap 1"), desk.table("advise '0 | 0x2' --pieces 2"));
}

#[test]
fn a_replay_begins_at_the_start_and_shows_the_safe_spaces() {
    let desk = Desk::new();
    desk.run(
        "run --start '8+1 | -' --safe ends --throw-with odds:0:1:1 --first random --second careful --games 1 --no-charts --out run",
    );
    assert_eq!(only_row(&desk.table("replay run")).text("move"), "8 off the track, scores 1");
    assert_contains(&desk.run("replay run"), "safe");
}

#[test]
fn an_exact_arrival_that_no_throw_allows_gets_the_warning() {
    let flags =
        "--arrival exact --counting alike --first random --second careful --games 200 --max-turns 500 --no-charts";
    let streams = Desk::new().expect(0, &format!("run {flags}"));
    assert_contains(&streams.stderr, "games may never end");
    assert_contains(&streams.stderr, "no throw takes it exactly to the city");
}

#[test]
fn turns_that_earn_throw_after_throw_are_given_up_too() {
    let desk = Desk::new();
    let flags = "--track 1 --safe ends --again highest --throw-with odds:1:99 --first random --second careful --games 1 --max-turns 1M";
    let streams = desk.expect(0, &format!("run {flags} --no-charts --per-game --out run"));
    assert_contains(&streams.stderr, "1,000,000 turns or 2,000,000 throws");
    assert_close(only_row(&desk.rows("run/games.csv")).number("turns"), 20_000.0, 1000.0);
}

#[test]
fn sticks_that_no_single_chance_explains_can_be_played_as_counted() {
    let desk = Desk::new();
    let answer =
        desk.run("odds --counting alike --counts 10,10,40,40").split_whitespace().collect::<Vec<_>>().join(" ");
    let command = "run --counting alike --throw-with sticks,odds:0:10:10:40:40";
    assert_contains(&answer, command);
    assert_eq!(desk.table(&format!("{command} --first random --second careful --games 10 --no-charts")).len(), 2);
    assert!(!desk.run("odds --counts 26,37,24,7,6").contains("--throw-with"));
}

#[test]
fn a_die_is_thrown_by_its_odds_and_real_counts_are_tested_against_them() {
    let desk = Desk::new();
    let throws = desk.table("odds --throw-with odds:1:0:3:0:0:0:0:0:0:0:0:4 --trials 100k");
    assert_eq!(throws.iter().map(|row| row.text("throw")).collect::<Vec<_>>(), ["1", "3", "12"]);
    assert!(throws.iter().all(|row| row.number("z").abs() < 4.5), "{throws:?}");
    assert_contains(&desk.run("odds --throw-with d3 --counts 3=90,1=5,2=5"), "do not fit");
}

#[test]
fn a_folder_with_house_rules_is_replayed_and_extended() {
    let desk = Desk::new();
    desk.copy_in(&in_project("tests/fixtures/format-4"), ".");
    desk.run("replay finished --cell 3");
    for folder in ["finished", "fresh"] {
        desk.run(&format!("run experiment.toml --games 40 --no-charts --out {folder}"));
    }
    for table in ["summary.csv", "throws.csv", "games.csv"] {
        assert_eq!(desk.read(&format!("finished/{table}")), desk.read(&format!("fresh/{table}")));
    }
}
