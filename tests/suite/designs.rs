//! `puluc design` and `puluc card`.

use crate::support::{Desk, assert_close, assert_contains, find_row, only_row};

const SEARCH: &str = "design --players careful --track 5..12 --want minutes=9..10 --want first=40..60 --games 5k";

#[test]
fn the_best_comes_first_and_every_variant_has_a_row() {
    let desk = Desk::new();
    let rows = desk.table(&format!("{SEARCH} --size 400x400 --out found"));
    assert_eq!(rows.len(), 8);
    assert!(rows[0].holds(&[("track", "9"), ("handicap", "0"), ("meets", "yes"), ("stage", "final")]), "{:?}", rows[0]);
    assert!(rows[1..].iter().all(|row| row.text("meets") == "no"));
    assert_eq!(desk.rows("found/design.csv"), rows);
    assert_eq!(desk.rows("found/variants.csv").len(), 8);
}

#[test]
fn the_same_seed_gives_the_same_answer_on_any_number_of_threads() {
    let desk = Desk::new();
    let search = "design --track 3..6 --pieces 1 --want turns=8..10 --games 2k --no-charts";
    let first = desk.table(&format!("{search} --threads 1"));
    assert_eq!(desk.table(&format!("{search} --threads 3")), first);
    assert_ne!(desk.table(&format!("{search} --seed 2")), first);
}

#[test]
fn the_commands_that_it_prints_work_and_give_its_figures() {
    let desk = Desk::new();
    let printed = desk.run(&format!("{SEARCH} --no-charts --out found"));
    let command = |purpose| printed.lines().find_map(|line| line.strip_prefix(purpose)).unwrap();
    let run = only_row(&desk.table(&format!("{} --no-charts", command("To study it: puluc "))));
    let found = find_row(&desk.rows("found/design.csv"), &[("meets", "yes")]);
    assert_close(found.number("first"), 100.0 * run.number("first_win_rate"), 1e-6);
    assert_close(found.number("minutes"), run.number("throws_mean") * 10.0 / 60.0, 1e-6);
    desk.run(&format!("{} --against random --games 1", command("To print it: puluc ")));
    assert_contains(&desk.read("card.html"), "A road of 9 spaces");
}

#[test]
fn if_nothing_qualifies_it_names_the_nearest_and_the_wish_in_the_way() {
    let printed = Desk::new().run(&format!("{SEARCH} --seconds 1 --no-charts"));
    assert_contains(&printed, "None of the 8 variants meets every wish. The nearest: 12 spaces.");
    assert_contains(&printed, "In the way is minutes=9..10");
    assert_contains(&printed, "Minutes assume 1 second a throw");
}

#[test]
fn it_says_that_a_summed_pair_is_timed_as_two_throws() {
    let printed = Desk::new().run(&format!("{SEARCH} --throw-mode one,summed --no-charts"));
    assert_contains(&printed.replace('\n', " "), "10 seconds a throw (twice that for a summed pair)");
}

#[test]
fn an_experiment_file_gives_the_space_and_names_the_players() {
    let desk = Desk::new();
    desk.write("space.toml", "game = 'buffa'\npieces = [2, 3]\ngames = 200\n[players]\nchild = 'careful@0.5'");
    let rows = desk.table("design space.toml --players careful,child --want upset=1..99 --no-charts");
    assert_eq!(rows.len(), 2);
    assert_eq!(rows[0].text("games"), "400");
}

#[test]
fn a_bad_question_is_refused_before_any_work() {
    let desk = Desk::new();
    for (words, cause) in [
        ("design --want minutes=11..9", "write minutes=9..11"),
        ("design --want fun=1..2", "unknown figure 'fun'"),
        ("design --want upset=40..60", "cannot be measured"),
        ("design --want turns=1..2 --want turns=3..4", "two wishes"),
        ("design --want turns=1..2 --seconds 0", "--seconds '0'"),
        ("design --want turns=1..2 --players a,b,c", "more than two"),
        ("card --track 5,7", "one set of rules"),
        ("card --out card.pdf", "end it in .html"),
    ] {
        desk.assert_refused(words, cause);
    }
    assert!(!desk.path("results").exists());
}

#[test]
fn a_card_has_the_coachs_figures_and_keeps_a_users_own_file() {
    let desk = Desk::new();
    desk.write("card.html", "my own page");
    desk.run("card --pieces 2 --words 1 --games 10");
    assert_eq!(desk.read("kept-1/card.html"), "my own page");
    let lesson =
        find_row(&desk.table("coach --pieces 2 --words 1 --games 10 --against expert --memory 1kB"), &[("words", "1")]);
    let row = format!("{:.0}%</th><td>{}", 100.0 * lesson.number("win_rate"), lesson.text("advice"));
    assert_contains(&desk.read("card.html"), &row);
}

#[test]
fn a_fair_start_does_not_pass_for_an_even_match() {
    let printed =
        Desk::new().run("design --players careful --handicap 0..3 --want first=40..60 --games 500 --no-charts");
    assert_contains(&printed, "'first' does not show an even match");
    assert_contains(&printed, "careful players, taking turns to go first");
}

#[test]
fn a_game_that_cannot_end_gets_no_card() {
    let desk = Desk::new();
    desk.assert_refused("card --track 1 --lap wrap", "may never end");
    desk.assert_refused("card --arrival exact --counting alike", "may never end");
    // These rules get a warning, but their games end.
    desk.run("card --pieces 2 --counting alike --max-move on --words 1 --games 1");
}
