//! `puluc review` and `puluc play`. `scripts/check_play.py` plays on the page itself.

use crate::support::{Desk, Row, assert_close, assert_contains, in_project};

/// Reviews the first game of a run, from what `replay` prints.
fn review_of_replay(desk: &Desk, rules: &str) -> Vec<Row> {
    desk.run(&format!("run {rules} --first optimal --second random --games 1 --no-charts --force --out run"));
    desk.write("game.csv", desk.run("replay run --format csv"));
    desk.table(&format!("review game.csv {rules}"))
}

#[test]
fn a_replayed_game_adds_up_from_the_solvers_start_to_its_result() {
    let desk = Desk::new();
    for rules in
        ["--pieces 3", "--preset sapper --pieces 2 --handicap 1", "--game buffa --track 12 --pieces 2 --dice 2"]
    {
        let rows = review_of_replay(&desk, rules);
        let mut chance = desk.table(&format!("solve {rules}"))[0].number("first_win_rate");
        for row in &rows {
            let sign = if row.text("seat") == "first" { 1.0 } else { -1.0 };
            chance += sign * (row.number("luck") - row.number("gives_away"));
            assert_close(row.number("first_win_chance"), chance, 1e-5);
            assert!(sign < 0.0 || row.number("gives_away") == 0.0, "optimal gives something away: {row:?}");
        }
        assert_close(chance, desk.rows("run/summary.csv")[0].number("first_wins"), 1e-5);
    }
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let desk = Desk::new();
    let rows = review_of_replay(&desk, "--pieces 2");
    let with_semicolons = desk.read("game.csv").replace(',', ";").replace("; ", ", ").replace('\n', "\r\n\r\n");
    desk.write("saved.csv", format!("\u{feff}Our game;;;\r\n{}", with_semicolons.to_uppercase()));
    assert_eq!(desk.table("review saved.csv --pieces 2"), rows);
}

#[test]
fn a_table_from_other_rules_is_refused() {
    let desk = Desk::new();
    review_of_replay(&desk, "--pieces 2");
    desk.assert_refused("review game.csv --pieces 3", "line 2: this move leads to");
}

#[test]
fn a_record_of_format_1_is_reviewed_as_far_as_it_goes() {
    let desk = Desk::new();
    desk.copy_in(&in_project("tests/fixtures/record-1"), "old");
    let rows = desk.table("review old/puluc.txt");
    assert_eq!(rows[3].text("move"), "6 to 2, captures");
    assert_eq!(rows[4].text("move"), "1 to 2, captures, rescues 1 piece");
    let printed = desk.run("review old/puluc.txt");
    assert_contains(&printed, "The game is unfinished after 5 turns");
    assert_contains(&printed, "the solver's");
}

#[test]
fn an_illegal_move_is_refused_with_its_line_the_board_and_the_legal_moves() {
    let desk = Desk::new();
    desk.write("game.txt", "2\n1\n3 from 4\n");
    for part in ["game.txt, line 3", "X >   1   2", "2 to 5"] {
        desk.assert_refused("review game.txt", part);
    }
}

#[test]
fn the_earliest_fault_is_listed_however_many_follow() {
    let desk = Desk::new();
    desk.write("game.txt", format!("2\n1\n3 from 4\n{}", "lunch\n".repeat(12)));
    desk.assert_refused("review game.txt", "game.txt, line 3");
}

#[test]
fn a_game_that_cannot_be_lost_is_shown_as_certain() {
    let desk = Desk::new();
    desk.write("game.txt", "pieces = 2\nthrow_with = d3\nstart = 0 3+1 | -\n1 from 3\n");
    assert_contains(&desk.run("review game.txt"), "100.0%");
    let advice = desk.run("advise '0 3+1 7+1 | -' --pieces 3 --throw 2 --rule 8.1");
    assert!(advice.contains("100.00%") && !advice.contains(">99"), "{advice}");
}

#[test]
fn a_lone_name_is_placed_in_its_seat() {
    let desk = Desk::new();
    desk.write("game.txt", "pieces = 2\nsecond = Ben\n2\n5\n");
    assert_contains(&desk.run("review game.txt"), "; Ben goes second");
}

#[test]
fn the_page_shows_a_missed_capture_and_keeps_names_as_text() {
    let desk = Desk::new();
    desk.write("game.txt", "<i>Final</i>\npieces = 2\nfirst = <b>Ana</b>\n2\n5\n3 city\n");
    desk.run("review game.txt --out page.html");
    let page = desk.read("page.html");
    assert_contains(&page, "<h1>&lt;i&gt;Final&lt;/i&gt;</h1>");
    assert_contains(&page, "alt=\"Turn 3: &lt;b&gt;Ana&lt;/b&gt; gave away");
    assert_contains(&page, "A curve of &lt;b&gt;Ana&lt;/b&gt;'s chance to win");
    assert_contains(&page, "Better: 2 to 5, captures");
    assert!(!page.contains("<b>"));
}

#[test]
fn a_page_to_play_on_keeps_a_presets_name_as_text_and_refers_to_nothing_outside() {
    let desk = Desk::new();
    desk.write("rules.toml", "pieces = 1\npreset = ['modern', 'ours']\n[presets.ours]\nrule = 8.1");
    desk.run("play rules.toml --title '</title><script>x' --out play.html");
    let page = desk.read("play.html");
    assert_contains(&page, "<option value=\"1\">The ours rules</option>");
    assert_contains(&page, "<h1>&lt;/title&gt;&lt;script&gt;x</h1>");
    let page = page.replace("href=\"data:", "");
    assert!(["src=", "href=", "url(", "@import"].iter().all(|reference| !page.contains(reference)));
    desk.assert_refused("play --track 1..9", "at most 8");
}

#[test]
fn names_in_another_code_page_are_read() {
    let desk = Desk::new();
    // Polish in Windows-1250.
    desk.write(
        "gra.txt",
        b"Wieczorna gra w \x9cwietlicy, p\xf3\x9fno\npieces = 1\nfirst = \xaf\xf3\xb3w\nsecond = \xa3o\x9c\n2\n1\n",
    );
    let said = desk.run("review gra.txt");
    assert_contains(&said, "Żółw");
    assert_contains(&said, "Łoś");
}
