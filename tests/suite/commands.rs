//! The columns that scripts rely on, and the smaller commands.

use crate::support::Desk;

const VARIANT: &str = "game,preset,track,pieces,rule,max_move,rescue,lap,finish,throw_mode,sticks,counting,face_up";

#[test]
fn every_table_has_its_columns() {
    let desk = Desk::new();
    desk.run("run --pieces 1 --preset modern,sapper --games 50 --per-game --detail --exact --no-charts --out run");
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
    assert!(
        desk.rows("run/comparisons.csv")
            .iter()
            .any(|row| (row.text("option"), row.text("measure")) == ("preset", "throws_mean"))
    );
}

#[test]
fn the_summary_follows_from_the_games() {
    let desk = Desk::new();
    let summary =
        desk.table("run --policies random --throw-mode summed --games 1001 --per-game --no-charts --out run").remove(0);
    let mut turns: Vec<f64> = desk.rows("run/games.csv").iter().map(|game| game.number("turns")).collect();
    turns.sort_by(f64::total_cmp);
    let total: f64 = turns.iter().sum();
    assert!((summary.number("turns_mean") - total / 1001.0).abs() < 1e-6);
    assert_eq!(
        ["turns_min", "turns_median", "turns_p90", "turns_p99", "turns_max"].map(|column| summary.number(column)),
        [0, 500, 900, 990, 1000].map(|rank| turns[rank])
    );
    assert_eq!(desk.rows("run/throws.csv").iter().map(|row| row.number("times")).sum::<f64>(), 2.0 * total);
}

#[test]
fn json_has_numbers_text_and_nulls() {
    let printed = Desk::new().run("run --games 1 --policies random --no-charts --format json");
    let row = &serde_json::from_str::<serde_json::Value>(&printed).unwrap()[0];
    assert_eq!(
        [&row["track"], &row["rule"], &row["turns_sd"]],
        [&9.into(), &"8-forward".into(), &serde_json::Value::Null]
    );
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
    assert!(["1/4", "3/8", "1/16", "agree with the exact odds"].iter().all(|part| text.contains(part)), "{text}");
    assert_eq!(desk.table("odds --sticks 8 --face-up 0.123 --trials 10")[0].text("odds_denominator"), "");
    let dice = desk.table("odds --game buffa --trials 100k");
    assert!(dice.len() == 6 + 16 && dice.iter().all(|row| row.number("z").abs() < 4.5));
    assert_eq!(
        ["throw", "odds_numerator", "odds_denominator", "of"].map(|column| dice[13].text(column)),
        ["10", "1", "8", "sum"]
    );
}

#[test]
fn real_throws_are_read_as_a_spreadsheet_saves_them() {
    let desk = Desk::new();
    let text = "\u{feff}Mis tiradas de maíz\r\nThrow\tCount\r\n1\t150\r\n2\t350\r\n\r\n3\t345\r\n4\t130\r\n0\t25\r\nTotal\t1,000\r\n";
    desk.write("throws.txt", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let [printed, notes] = desk.expect(0, "odds --observed throws.txt --size 300x200 --out odds");
    assert_eq!(printed, desk.run("odds --counts 150,350,345,130,25"));
    assert!(printed.contains("do not fit fair sticks") && printed.contains("puluc run --face-up 0.601"), "{printed}");
    assert!(
        notes.contains("A throw of 0 (line 8) is read as no stick up") && desk.path("odds/odds.png").exists(),
        "{notes}"
    );
}

#[test]
fn a_replay_is_the_game_that_was_counted() {
    let desk = Desk::new();
    for rules in ["--preset sapper --pieces 2", "--game buffa --pieces 2 --track 12 --max-move optional", "--pieces 2"]
    {
        let summary =
            desk.table(&format!("run {rules} --games 300 --per-game --no-charts --force --out run")).remove(1);
        let game = desk.rows("run/games.csv").remove(300 + 16);
        let ending = format!(
            "The {} player wins after {} turns, {} move",
            game.text("winner"),
            game.text("turns"),
            game.text("moves")
        );
        assert!(desk.run("replay run --cell 2 --number 17").contains(&ending), "{ending}");
        for (pick, column) in [("shortest", "turns_min"), ("median", "turns_median"), ("longest", "turns_max")] {
            assert_eq!(
                desk.table(&format!("replay run --cell 2 --number {pick}")).len() as f64,
                summary.number(column)
            );
        }
    }
    let turns = desk.table("replay run --number shortest --size 300x200 --out game");
    assert!([0.0, 1.0].contains(&turns.last().unwrap().number("first_win_chance")));
    assert!(desk.path("game/turn-001.png").exists() && desk.path("game/win-chance.svg").exists());
    desk.assert_refused("replay run --number 301", "games run from 1 to 300");
    desk.assert_refused("replay run --cell 5", "cell runs from 1 to 4");
}

#[test]
fn verdicts_change_with_the_rules() {
    let desk = Desk::new();
    let verdict = |flags: &str, claim: &str| {
        let rows = desk.table(&format!("claims --games 2000 --no-charts {flags}"));
        rows.iter().find(|row| row.text("claim") == claim).unwrap().text("verdict").to_owned()
    };
    assert_eq!(
        ["0.5", "0.505", "0.6"].map(|chance| verdict(&format!("--pieces 1 --face-up {chance}"), "1")),
        ["holds", "partly", "does not hold"]
    );
    assert_eq!(["1", "3"].map(|pieces| verdict(&format!("--pieces {pieces}"), "5")), ["holds", "does not hold"]);
    assert_eq!(verdict("--pieces 1 --track 1 --counting alike", "2"), "cannot be tested");
}
