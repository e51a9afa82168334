//! The columns that scripts rely on, and the smaller commands.

use crate::support::{Desk, assert_close, assert_contains, find_row, only_row};

const VARIANT: &str = "game,preset,track,pieces,rule,max_move,rescue,lap,finish,throw_mode,sticks,counting,face_up";

#[test]
fn every_table_has_its_columns() {
    let desk = Desk::new();
    desk.run("run --pieces 1 --preset modern,sapper --policies random,careful --games 50 --per-game --detail --exact --no-charts --out run");
    desk.write("run/solve.csv", desk.run("solve --pieces 1 --format csv"));
    desk.write("run/odds.csv", desk.run("odds --trials 100 --format csv"));
    let cell = format!("cell,{VARIANT},first_policy,second_policy");
    let headers = [
        (
            "summary",
            format!(
                "{cell},seed,max_turns,games,first_wins,second_wins,unfinished,first_win_rate,first_win_rate_low,\
            first_win_rate_high,turns_mean,turns_mean_low,turns_mean_high,turns_sd,turns_min,turns_median,turns_p90,turns_p99,turns_max,\
            throws_mean,moves_mean,captures_mean,first_win_rate_exact,first_win_rate_z,turns_mean_exact,turns_mean_z"
            ),
        ),
        ("lengths", format!("{cell},turns,games")),
        ("throws", format!("{cell},seat,throw,times,share,share_low,share_high,expected_share,z")),
        ("matchups", format!("{VARIANT},policy,opponent,games,win_rate,win_rate_low,win_rate_high,unfinished")),
        (
            "comparisons",
            format!(
                "{cell},to_cell,option,from_value,to_value,measure,from_estimate,to_estimate,difference,\
            difference_low,difference_high,p_holm"
            ),
        ),
        ("detail", format!("{cell},measure,class,count,out_of,estimate,estimate_low,estimate_high,unfinished")),
        ("games", "cell,number,winner,turns,moves,captures".to_owned()),
        (
            "solve",
            format!("{cell},positions,first_win_rate,never_ends,turns_mean,moves_mean,captures_mean,error_bound"),
        ),
        ("odds", "throw,odds_numerator,odds_denominator,expected_share,times,share,share_low,share_high,z".to_owned()),
    ];
    for (name, header) in headers {
        assert_eq!(desk.read(&format!("run/{name}.csv")).lines().next().unwrap(), header);
    }
    let comparisons = desk.rows("run/comparisons.csv");
    assert!(comparisons.iter().any(|row| row.holds(&[("option", "preset"), ("measure", "throws_mean")])));
}

#[test]
fn the_summary_follows_from_the_games() {
    let desk = Desk::new();
    let summary = only_row(
        &desk.table("run --policies random --throw-mode summed --games 1001 --per-game --no-charts --out run"),
    );
    let mut turns: Vec<f64> = desk.rows("run/games.csv").iter().map(|game| game.number("turns")).collect();
    turns.sort_by(f64::total_cmp);
    let total_turns: f64 = turns.iter().sum();
    assert_close(summary.number("turns_mean"), total_turns / 1001.0, 1e-6);
    assert_eq!(summary.number("turns_min"), turns[0]);
    assert_eq!(summary.number("turns_median"), turns[500]);
    assert_eq!(summary.number("turns_p90"), turns[900]);
    assert_eq!(summary.number("turns_p99"), turns[990]);
    assert_eq!(summary.number("turns_max"), turns[1000]);

    let total_throws: f64 = desk.rows("run/throws.csv").iter().map(|row| row.number("times")).sum();
    assert_eq!(total_throws, 2.0 * total_turns);
}

#[test]
fn json_has_numbers_text_and_nulls() {
    let printed = Desk::new().run("run --games 1 --policies random --no-charts --format json");
    let row = &serde_json::from_str::<serde_json::Value>(&printed).unwrap()[0];
    assert_eq!(row["track"], 9);
    assert_eq!(row["rule"], "8-forward");
    assert_eq!(row["turns_sd"], serde_json::Value::Null);
}

#[test]
fn moves_prints_a_position_a_line_and_a_pass_as_the_same_one() {
    let desk = Desk::new();
    assert_eq!(desk.run("moves '0x3 2 | 0x4 6+1' --throw 1"), "0x2 1 2 | 0x4 6+1\n0x3 3 | 0x4 6+1\n");
    assert_eq!(desk.run("moves '- | 0x4 6+1' --throw 1"), "- | 0x4 6+1\n");
    assert_eq!(desk.run("moves '10 24x14 | 9x2 14x2' --game buffa --throw 6,1,2"), "19 24x14 | 9x2 14x2\n");
}

#[test]
fn odds_are_fractions_beside_throws_that_fit_them() {
    let desk = Desk::new();
    let text = desk.run("odds --trials 1M");
    for part in ["1/4", "3/8", "1/16", "agree with the exact odds"] {
        assert_contains(&text, part);
    }

    let uneven_sticks = desk.table("odds --sticks 8 --face-up 0.123 --trials 10");
    assert_eq!(find_row(&uneven_sticks, &[("throw", "1")]).text("odds_denominator"), "");

    let dice = desk.table("odds --game buffa --trials 100k");
    assert_eq!(dice.len(), 6 + 16, "a row for each face and each sum");
    for row in &dice {
        assert!(row.number("z").abs() < 4.5, "{row:?}");
    }
    let sum_of_ten = find_row(&dice, &[("of", "sum"), ("throw", "10")]);
    assert_eq!(sum_of_ten.text("odds_numerator"), "1");
    assert_eq!(sum_of_ten.text("odds_denominator"), "8");
}

#[test]
fn a_replay_is_the_game_that_was_counted() {
    let desk = Desk::new();
    for rules in ["--preset sapper --pieces 2", "--game buffa --pieces 2 --track 12 --max-move optional", "--pieces 2"]
    {
        let cells = desk.table(&format!(
            "run {rules} --policies random,careful --games 300 --per-game --no-charts --force --out run"
        ));
        let summary = find_row(&cells, &[("cell", "2")]);
        let game = find_row(&desk.rows("run/games.csv"), &[("cell", "2"), ("number", "17")]);
        let ending = format!(
            "The {} player wins after {} turns, {} move",
            game.text("winner"),
            game.text("turns"),
            game.text("moves")
        );
        assert_contains(&desk.run("replay run --cell 2 --number 17"), &ending);
        for (pick, column) in [("shortest", "turns_min"), ("median", "turns_median"), ("longest", "turns_max")] {
            let turns = desk.table(&format!("replay run --cell 2 --number {pick}"));
            assert_eq!(turns.len() as f64, summary.number(column), "the {pick} game of {rules}");
        }
    }
    let turns = desk.table("replay run --number shortest --size 300x200 --out game");
    let final_chance = turns.last().unwrap().number("first_win_chance");
    assert!([0.0, 1.0].contains(&final_chance), "the game ends at a chance of {final_chance}");
    assert!(desk.path("game/turn-001.png").exists());
    assert!(desk.path("game/win-chance.svg").exists());
    desk.assert_refused("replay run --number 301", "games run from 1 to 300");
    desk.assert_refused("replay run --cell 5", "cell runs from 1 to 4");
}

#[test]
fn verdicts_change_with_the_rules() {
    let desk = Desk::new();
    let verdict = |flags: &str, claim: &str| {
        let rows = desk.table(&format!("claims --games 2000 --no-charts {flags}"));
        // Every row of a claim repeats its verdict.
        rows.iter().find(|row| row.text("claim") == claim).unwrap().text("verdict").to_owned()
    };
    assert_eq!(verdict("--pieces 1 --face-up 0.5", "1"), "holds");
    assert_eq!(verdict("--pieces 1 --face-up 0.505", "1"), "partly");
    assert_eq!(verdict("--pieces 1 --face-up 0.6", "1"), "does not hold");
    assert_eq!(verdict("--pieces 1", "5"), "holds");
    assert_eq!(verdict("--pieces 3", "5"), "does not hold");
    assert_eq!(verdict("--pieces 1 --track 1 --counting alike", "2"), "cannot be tested");
}

#[test]
fn a_precision_stands_for_a_number_of_games_and_beats_the_file() {
    let desk = Desk::new();
    desk.write("few.toml", "games = 10");
    desk.run("run few.toml --precision 1 --no-charts --out by-precision");
    desk.run("run --games 9604 --no-charts --out by-games");
    assert_eq!(desk.read("by-precision/summary.csv"), desk.read("by-games/summary.csv"));
}
