//! Best play, the cache, and the policies and commands that rest on them.

use crate::support::{Desk, files};

#[test]
fn a_table_is_the_same_for_any_threads_and_memory() {
    let desk = Desk::new();
    for (cache, flags) in [("one", "--threads 1"), ("three", "--threads 3"), ("tight", "--memory 1.3MB")] {
        desk.run(&format!("solve --pieces 3 --rule 8.1 --table-only --cache {cache} {flags}"));
        desk.assert_same_files("one", cache);
    }
}

#[test]
fn a_damaged_table_is_noticed_and_solved_again() {
    let desk = Desk::new();
    let first = desk.run("solve --pieces 2");
    let (name, sound) = files(&desk.path("cache")).pop_first().unwrap();
    let mut flipped = sound.clone();
    flipped[sound.len() / 2] ^= 1;
    for damaged in [flipped, sound[..sound.len() / 2].to_vec()] {
        desk.write(&format!("cache/{name}"), damaged);
        let [again, notes] = desk.expect(0, "solve --pieces 2");
        assert!(again == first && notes.contains("is damaged"), "{notes}");
        assert!(files(&desk.path("cache"))[&name] == sound);
    }
}

#[test]
fn the_cache_keeps_to_its_limit_and_spares_other_files() {
    let desk = Desk::new();
    desk.write("cache/notes.txt", "mine");
    desk.run("solve --pieces 2 --track 7..11 --table-only --cache-limit 60kB");
    let kept = files(&desk.path("cache"));
    assert!(
        kept.contains_key("notes.txt")
            && (1..=60_000).contains(&kept.values().map(Vec::len).sum::<usize>())
            && kept.len() > 1
    );
}

#[test]
fn games_that_may_never_end_have_a_chance_of_that_and_no_means() {
    let desk = Desk::new();
    let never = desk.table("solve --track 1 --pieces 1 --counting alike --table-only").remove(0);
    assert_eq!([never.number("never_ends"), never.number("first_win_rate")], [1.0, 0.0]);
    let played = desk
        .table("run --pieces 3 --rule 8.1 --policies back --games 20k --max-turns 3000 --exact --no-charts")
        .remove(0);
    let solved = desk.table("solve --pieces 3 --rule 8.1 --policies back").remove(0);
    assert!(
        solved.number("never_ends") > 0.0
            && (solved.number("never_ends") - played.number("unfinished") / 20_000.0).abs() < 0.015
    );
    assert_eq!([solved.text("turns_mean"), played.text("turns_mean_exact"), played.text("first_win_rate_z")], [""; 3]);
}

#[test]
fn simulated_play_agrees_with_exact_figures_and_nothing_beats_best_play() {
    let desk = Desk::new();
    for rules in
        ["--pieces 3 --track 7", "--preset sapper --pieces 2", "--game buffa --track 12 --pieces 1 --max-move optional"]
    {
        let cells = desk.table(&format!(
            "run {rules} --policies optimal,optimal@0.2,careful,random --games 10k --exact --no-charts"
        ));
        let value = cells[0].number("first_win_rate_exact");
        for cell in &cells {
            assert!(cell.number("first_win_rate_z").abs() < 4.5 && cell.number("turns_mean_z").abs() < 4.5, "{cell:?}");
            assert!(cell.text("first_policy") != "optimal" || cell.number("first_win_rate_exact") > value - 1e-6);
            assert!(cell.text("second_policy") != "optimal" || cell.number("first_win_rate_exact") < value + 1e-6);
        }
    }
}

#[test]
fn exact_figures_are_left_empty_with_a_note_where_a_cell_is_too_large() {
    let desk = Desk::new();
    let [_, notes] = desk.expect(0, "run --track 3,25 --policies random --games 100 --exact --no-charts --out run");
    assert!(notes.contains("left empty in 1 of 2 cells"), "{notes}");
    assert_eq!(
        desk.rows("run/summary.csv").iter().map(|row| row.text("first_win_rate_exact").is_empty()).collect::<Vec<_>>(),
        [false, true]
    );
}

#[test]
fn searchers_beat_careful_and_finish_their_games() {
    let desk = Desk::new();
    for flags in
        ["--policies expectimax:2,careful --games 6000", "--game buffa --policies expectimax:1,careful --games 100"]
    {
        desk.run(&format!("run {flags} --no-charts --force --out run"));
        let matchup = desk.rows("run/matchups.csv").remove(0);
        assert!(matchup.number("win_rate_low") > 0.5 && matchup.number("unfinished") == 0.0, "{matchup:?}");
    }
    let cells = desk
        .table("run --rule 8,8.1 --first mcts:50,expectimax:3 --second random --games 60 --max-turns 500 --no-charts");
    assert!(
        cells.iter().all(|cell| cell.number("unfinished") == 0.0 && cell.number("first_win_rate") > 0.7),
        "{cells:?}"
    );
}

#[test]
fn the_best_moves_of_every_throw_add_up_to_the_value_of_the_position() {
    let desk = Desk::new();
    let (advice, odds) = (desk.table("advise '0x3 | 0x3' --pieces 3"), [0.25, 0.375, 0.25, 0.0625, 0.0625]);
    let value: f64 = advice.iter().zip(odds).map(|(row, odds)| odds * row.number("win_chance")).sum();
    assert!((value - desk.table("solve --pieces 3 --table-only")[0].number("first_win_rate")).abs() < 1e-7);
    let choice = desk.table("advise '0 2 | 0 6+1' --pieces 3 --throw 2");
    assert_eq!(choice[0].text("move"), "2 to 4, captures, rescues 1 piece");
}

#[test]
fn advice_on_a_large_variant_says_that_it_rests_on_playouts() {
    let text = Desk::new().run("advise '0x14 9 | 0x14 20' --track 30 --pieces 15 --throw 2 --playouts 300");
    assert!(text.contains("too large to solve") && text.contains("300 playouts") && text.contains("% to "), "{text}");
}

#[test]
fn the_coach_measures_its_winners_exactly_and_each_is_better_than_the_last() {
    let desk = Desk::new();
    let lessons = desk.table("coach --pieces 3 --track 6 --words 2 --games 30");
    assert!(
        lessons.windows(2).all(|pair| pair[0].number("win_rate") < pair[1].number("win_rate"))
            && lessons[2].number("win_rate") < 0.5
    );
    let solved =
        desk.table(&format!("solve --pieces 3 --track 6 --first {} --second optimal", lessons[2].text("chain")));
    assert_eq!(lessons[2].text("as_first"), solved[0].text("first_win_rate"));
}
