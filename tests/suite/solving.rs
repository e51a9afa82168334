//! Best play, the cache, and the policies and commands that rest on them.

use crate::support::{Desk, assert_close, assert_contains, files, find_row, only_row};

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
        let again = desk.expect(0, "solve --pieces 2");
        assert_eq!(again.stdout, first);
        assert_contains(&again.stderr, "is damaged");
        assert!(files(&desk.path("cache"))[&name] == sound, "the table was not restored");
    }
}

#[test]
fn the_cache_keeps_to_its_limit_and_spares_other_files() {
    let desk = Desk::new();
    desk.write("cache/notes.txt", "mine");
    desk.run("solve --pieces 2 --track 7..11 --table-only --cache-limit 60kB");
    let kept = files(&desk.path("cache"));
    assert!(kept.contains_key("notes.txt"));
    assert!(kept.len() > 1, "no table was kept");
    let bytes: usize = kept.values().map(Vec::len).sum();
    assert!((1..=60_000).contains(&bytes), "the cache holds {bytes} bytes");
}

#[test]
fn games_that_may_never_end_have_a_chance_of_that_and_no_means() {
    let desk = Desk::new();
    let never = only_row(&desk.table("solve --track 1 --pieces 1 --counting alike --table-only"));
    assert_eq!(never.number("never_ends"), 1.0);
    assert_eq!(never.number("first_win_rate"), 0.0);

    let cell = "--pieces 3 --rule 8.1 --policies back";
    let played = only_row(&desk.table(&format!("run {cell} --games 20k --max-turns 3000 --exact --no-charts")));
    let solved = only_row(&desk.table(&format!("solve {cell}")));
    assert!(solved.number("never_ends") > 0.0);
    assert_close(played.number("unfinished") / 20_000.0, solved.number("never_ends"), 0.015);
    assert_eq!(solved.text("turns_mean"), "");
    assert_eq!(played.text("turns_mean_exact"), "");
    assert_eq!(played.text("first_win_rate_z"), "");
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
        let best_play = find_row(&cells, &[("first_policy", "optimal"), ("second_policy", "optimal")]);
        let best_play_rate = best_play.number("first_win_rate_exact");
        for cell in &cells {
            assert!(cell.number("first_win_rate_z").abs() < 4.5, "{cell:?}");
            assert!(cell.number("turns_mean_z").abs() < 4.5, "{cell:?}");
            if cell.text("first_policy") == "optimal" {
                assert!(cell.number("first_win_rate_exact") > best_play_rate - 1e-6, "{cell:?}");
            }
            if cell.text("second_policy") == "optimal" {
                assert!(cell.number("first_win_rate_exact") < best_play_rate + 1e-6, "{cell:?}");
            }
        }
    }
}

#[test]
fn exact_figures_are_left_empty_with_a_note_where_a_cell_is_too_large() {
    let desk = Desk::new();
    let notes = desk.expect(0, "run --track 3,25 --policies random --games 100 --exact --no-charts --out run").stderr;
    assert_contains(&notes, "left empty in 1 of 2 cells");
    let cells = desk.rows("run/summary.csv");
    assert_eq!(cells.len(), 2);
    assert_ne!(find_row(&cells, &[("track", "3")]).text("first_win_rate_exact"), "");
    assert_eq!(find_row(&cells, &[("track", "25")]).text("first_win_rate_exact"), "");
}

#[test]
fn searchers_beat_careful_and_finish_their_games() {
    let desk = Desk::new();
    for flags in
        ["--policies expectimax:2,careful --games 6000", "--game buffa --policies expectimax:1,careful --games 100"]
    {
        desk.run(&format!("run {flags} --no-charts --force --out run"));
        let matchup = find_row(&desk.rows("run/matchups.csv"), &[("opponent", "careful")]);
        assert!(matchup.number("win_rate_low") > 0.5, "{matchup:?}");
        assert_eq!(matchup.number("unfinished"), 0.0, "{matchup:?}");
    }
    let cells = desk
        .table("run --rule 8,8.1 --first mcts:50,expectimax:3 --second random --games 60 --max-turns 500 --no-charts");
    for cell in cells {
        assert_eq!(cell.number("unfinished"), 0.0, "{cell:?}");
        assert!(cell.number("first_win_rate") > 0.7, "{cell:?}");
    }
}

#[test]
fn the_best_moves_of_every_throw_add_up_to_the_value_of_the_position() {
    let desk = Desk::new();
    let advice = desk.table("advise '0x3 | 0x3' --pieces 3");
    let mut value = 0.0;
    for (throw, odds) in [("1", 0.25), ("2", 0.375), ("3", 0.25), ("4", 0.0625), ("5", 0.0625)] {
        value += odds * find_row(&advice, &[("throw", throw)]).number("win_chance");
    }
    let solved = only_row(&desk.table("solve --pieces 3 --table-only"));
    assert_close(value, solved.number("first_win_rate"), 1e-7);

    let choice = only_row(&desk.table("advise '0 2 | 0 6+1' --pieces 3 --throw 2"));
    assert_eq!(choice.text("move"), "2 to 4, captures, rescues 1 piece");
}

#[test]
fn advice_on_a_large_variant_says_that_it_rests_on_playouts() {
    let text = Desk::new().run("advise '0 4 | 0 2' --track 7 --pieces 2 --memory 1kB --throw 2 --playouts 300");
    assert_contains(&text, "too large to solve");
    assert_contains(&text, "300 playouts");
    assert_contains(&text, "% to ");
}

#[test]
fn the_coach_measures_its_winners_exactly_and_each_is_better_than_the_last() {
    let desk = Desk::new();
    let winners = desk.table("coach --pieces 3 --track 6 --words 2 --games 30");
    for [shorter, longer] in winners.array_windows() {
        assert!(shorter.number("win_rate") < longer.number("win_rate"), "{longer:?} is no better than {shorter:?}");
    }
    let longest = find_row(&winners, &[("words", "2")]);
    assert!(longest.number("win_rate") < 0.5, "{longest:?}");

    let chain = longest.text("chain");
    let solved = only_row(&desk.table(&format!("solve --pieces 3 --track 6 --first {chain} --second optimal")));
    assert_eq!(longest.text("as_first"), solved.text("first_win_rate"));
}

#[test]
fn advice_uses_a_cached_table_that_could_not_be_solved_in_so_little_memory() {
    let desk = Desk::new();
    let advise = "advise '0 2 | 0 6+1' --pieces 3 --throw 3 --memory 500kB";
    assert_eq!(desk.table(advise)[0].text("method"), "playouts");
    desk.run("solve --pieces 3 --table-only");
    assert_eq!(desk.table(advise)[0].text("method"), "solved");
}
