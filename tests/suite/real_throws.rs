//! `puluc odds` on real throws: files, workbooks, typed counts and what is said about them.

use crate::support::{Desk, Streams, assert_contains, in_project};

fn times(desk: &Desk, words: &str) -> Vec<f64> {
    desk.table(words).iter().map(|row| row.number("times")).collect()
}

fn desk_with_workbooks() -> Desk {
    let desk = Desk::new();
    desk.copy_in(&in_project("tests/fixtures/workbooks"), ".");
    desk
}

/// The words after `puluc` in the command that an answer suggests.
fn suggested_command(answer: &str) -> &str {
    let (_, rest) = answer.split_once(": puluc ").expect("a command");
    rest.lines().next().unwrap()
}

#[test]
fn real_throws_are_read_as_a_spreadsheet_saves_them() {
    let desk = Desk::new();
    let text = "\u{feff}Mis tiradas de maíz\r\nThrow\tCount\r\n1\t150\r\n2\t350\r\n\r\n3\t345\r\n4\t130\r\n0\t25\r\nTotal\t1,000\r\n";
    desk.write("throws.txt", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let Streams { stdout, stderr } = desk.expect(0, "odds --observed throws.txt --size 300x200 --out odds");
    assert_eq!(stdout, desk.run("odds --counts 150,350,345,130,25"));
    assert_contains(&stdout, "do not fit fair sticks");
    assert_contains(&stdout, "puluc run --face-up 0.5,0.601");
    assert_contains(&stderr, "A throw of 0 (line 8) is read as no stick up");
    assert!(desk.path("odds/odds.png").exists());
}

#[test]
fn a_workbook_is_read_from_its_only_sheet_with_data() {
    let desk = desk_with_workbooks();
    for file in ["log.xlsx", "log.ods"] {
        let words = format!("odds --observed {file}");
        assert_eq!(times(&desk, &words), [1.0, 3.0, 1.0, 0.0, 1.0], "{file}");
        assert_contains(&desk.expect(0, &words).stderr, "The sheet 'Throws' is read, and not 'About'.");
        assert_contains(&desk.expect(0, &words).stderr, "in column C ('throw')");
    }
}

#[test]
fn one_of_several_sheets_with_data_must_be_chosen() {
    let desk = desk_with_workbooks();
    desk.assert_refused("odds --observed sheets.xlsx", "has data on several sheets: 'Maize', 'Cane'");
    desk.assert_refused("odds --observed sheets.xlsx --sheet Mais", "The choices are: Maize, Cane");
    assert_eq!(times(&desk, "odds --observed sheets.xlsx --sheet cane"), [11.0, 19.0, 14.0, 4.0, 2.0]);
}

#[test]
fn a_decimal_or_an_unworked_formula_in_a_sheet_is_refused() {
    let desk = desk_with_workbooks();
    desk.assert_refused("odds --observed sheets.xlsx --sheet Decimal", "line 2: '2.125' is not a count");
    desk.assert_refused("odds --observed sheets.xlsx --sheet Formula", "line 2: '=1+1' cannot be a throw");
}

#[test]
fn a_cell_in_the_far_corner_of_a_sheet_does_not_exhaust_memory() {
    let desk = desk_with_workbooks();
    desk.assert_refused("odds --observed far-corner.xlsx", "columns A and XFD");
    desk.assert_refused("odds --observed far-corner.ods", "span more than 5,000,000 cells");
}

#[test]
fn a_damaged_workbook_is_refused() {
    let desk = desk_with_workbooks();
    desk.write("cut.xlsx", &std::fs::read(desk.path("log.xlsx")).unwrap()[..500]);
    desk.assert_refused("odds --observed cut.xlsx", "cannot be read as a workbook");
}

#[test]
fn the_flags_that_a_refusal_names_settle_the_reading() {
    let desk = Desk::new();
    desk.write("throws.csv", "1,2\n2,3\n3,2\n4,1\n5,1\n");
    desk.assert_refused(
        "odds throws.csv",
        "with --column, and one of counts with --count-column; or give --column all",
    );
    assert_eq!(times(&desk, "odds --observed throws.csv --column A --count-column B"), [2.0, 3.0, 2.0, 1.0, 1.0]);
    assert_eq!(times(&desk, "odds throws.csv --column B"), [2.0, 2.0, 1.0, 0.0, 0.0]);
    desk.assert_refused("odds --observed throws.csv --column C", "the columns are A and B");
}

#[test]
fn labelled_counts_name_each_throw_once() {
    let desk = Desk::new();
    assert_eq!(times(&desk, "odds --counts 4=11,0=4,1=31,2=54,3=50"), [31.0, 54.0, 50.0, 11.0, 4.0]);
    desk.assert_refused("odds --counts 0=4,1=31,2=54,3=50,4=11,5=4", "two counts for the throw 5");
    desk.assert_refused("odds --counts 1=31,2=54,3=50,4=11", "no count for the throw 5");
    desk.assert_refused("odds --counts 0=4,1=3,100,2=54,3=50,4=11", "'100' in --counts has no label");
}

#[test]
fn bare_counts_that_fit_with_no_stick_up_first_get_no_verdict() {
    let desk = Desk::new();
    for (counts, meant) in
        [("4,31,54,50,11", [31.0, 54.0, 50.0, 11.0, 4.0]), ("2,8,11,7,2", [8.0, 11.0, 7.0, 2.0, 2.0])]
    {
        let Streams { stdout, stderr } = desk.expect(2, &format!("odds --counts {counts}"));
        assert_eq!(stdout, "");
        assert_eq!(times(&desk, suggested_command(&stderr)), meant);
    }
    assert_contains(&desk.run("odds --counts 1=2,2=8,3=11,4=7,5=2"), "do not fit fair sticks");
}

#[test]
fn a_verdict_of_bias_says_what_it_does_to_the_game() {
    let desk = Desk::new();
    let said = |words| desk.run(words).split_whitespace().collect::<Vec<_>>().join(" ");
    assert_contains(&said("odds --counts 1=76,2=265,3=412,4=240,0=8"), "turns in place of 53");
    assert_contains(&said("odds --throw-with d4 --counts 10,10,10,70"), "a game between experts lasts about");
    // The mean roll is 13 / 3, and 3.5 is 81% of that.
    assert_contains(&said("odds --game buffa --counts 10,10,10,10,10,40"), "about 19% fewer turns");
}

#[test]
fn hidden_rows_count_only_when_the_user_says_so() {
    let desk = desk_with_workbooks();
    for file in ["hidden.xlsx", "hidden.ods"] {
        desk.assert_refused(&format!("odds {file}"), "line 4: '5' is in a hidden row or column\n  give --hidden count");
        assert_eq!(times(&desk, &format!("odds {file} --hidden count")), [1.0, 2.0, 1.0, 0.0, 2.0]);
        assert_eq!(times(&desk, &format!("odds {file} --hidden skip")), [1.0, 2.0, 1.0, 0.0, 0.0]);
    }
}

#[test]
fn sticks_that_lean_opposite_ways_are_named() {
    let desk = Desk::new();
    desk.write("sticks.csv", "1,0,1,0\n1,0,0,1\n1,0,1,1\n1,0,0,0\n".repeat(5));
    let answer = desk.run("odds --observed sticks.csv");
    assert_contains(&answer, "\n\nStick 1 (fitted 1.00, p < 0.0001) and stick 2 (fitted 0.00, p < 0.0001) do not fit");
}

#[test]
fn the_answer_says_what_is_still_unexplained_or_open() {
    let desk = Desk::new();
    assert_contains(&desk.run("odds --counts 5,8,5,1,1"), "About 80 more throws");
    let answer = desk.run("odds --counts 255,340,255,76,74");
    assert_contains(&answer, "with 3 degrees of freedom, p = 0.037");
    assert_contains(&answer, "but fail a sharper one");
}

#[test]
fn the_suggested_command_compares_these_sticks_with_fair_ones() {
    let desk = Desk::new();
    let answer = desk.run("odds --sticks 3 --face-up 0.7 --counts 288,432,216,64");
    let command = suggested_command(&answer);
    assert_eq!(command, "run --sticks 3 --face-up 0.5,0.6");
    desk.run(&format!("{command} --games 10 --no-charts"));
}
