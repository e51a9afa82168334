//! The same seed gives the same bytes, however the games are played.

use puluc::{Player, Puluc, Seat, Seed};

use crate::support::{Desk, Row, find_row, in_project, only_row};

#[test]
fn files_are_the_same_for_any_threads_and_engine() {
    let desk = Desk::new();
    let sweeps = [
        ("puluc", "--rule 8,8.1 --max-move off,on --first random,careful@0.1 --second careful --games 10007"),
        ("buffa", "--game buffa --max-move on,optional --policies random,careful --games 307"),
    ];
    for (game, sweep) in sweeps {
        desk.run(&format!("run {sweep} --per-game --no-charts --threads 1 --out {game}"));
        for (option, value) in [("threads", "2"), ("threads", "7"), ("engine", "scalar"), ("engine", "avx2")] {
            let folder = format!("{game}-{option}-{value}");
            desk.run(&format!("run {sweep} --per-game --no-charts --{option} {value} --out {folder}"));
            desk.assert_same_files(game, &folder);
        }
    }
}

#[test]
fn searchers_and_best_play_are_seeded_too() {
    let desk = Desk::new();
    for threads in [1, 3] {
        desk.run(&format!("run --pieces 2 --policies optimal@0.1,mcts:30,expectimax:2 --games 41 --per-game --no-charts --threads {threads} --out {threads}"));
    }
    desk.assert_same_files("1", "3");
}

#[test]
fn one_seed_keeps_giving_the_same_games() {
    let desk = Desk::new();
    for game in ["puluc", "buffa"] {
        desk.copy_in(&in_project("tests/fixtures/golden"), "golden");
        desk.run(&format!("run golden/{game}.toml --no-charts --out {game}"));
        assert_eq!(desk.read(&format!("{game}/games.csv")), desk.read(&format!("golden/{game}-games.csv")));
    }
}

#[test]
fn a_cell_depends_on_neither_the_sweep_nor_the_spelling_nor_detail() {
    let desk = Desk::new();
    let play = |flags: &str| desk.table(&format!("run --games 3001 --no-charts --force {flags}"));
    let figures =
        |row: Row| ["first_wins", "turns_mean", "moves_mean", "captures_mean"].map(|column| row.number(column));
    let alone = figures(only_row(&play("--policies careful")));

    let same_cell = [("track", "9"), ("first_policy", "careful"), ("second_policy", "careful")];
    assert_eq!(figures(find_row(&play("--track 8..10 --policies random,careful"), &same_cell)), alone);
    assert_eq!(figures(only_row(&play("--policies CAPTURE+score+safest --track 9 --rule forward"))), alone);
    assert_eq!(figures(only_row(&play("--policies careful --detail"))), alone);
    assert_ne!(figures(only_row(&play("--policies careful --seed 2"))), alone);
}

#[test]
fn the_library_plays_the_games_of_the_command() {
    let game = Puluc::default();
    let first = Player::new(&game, "hunter@0.2").unwrap();
    let second = Player::new(&game, "runner").unwrap();
    let tally = puluc::play(&game, &first, &second, 2000, Seed(7)).unwrap();
    let row = only_row(&Desk::new().table("run --first hunter@0.2 --second runner --games 2000 --seed 7 --no-charts"));
    assert_eq!(tally.wins(Seat::First) as f64, row.number("first_wins"));
    assert_eq!(tally.turns_mean().unwrap().value, row.number("turns_mean"));
}
