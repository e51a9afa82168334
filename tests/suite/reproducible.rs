//! Same seed, same bytes.

use puluc::{Player, Puluc, Seat, Seed};

use crate::support::{Desk, in_project};

#[test]
fn files_are_the_same_for_any_threads_and_engine() {
    let desk = Desk::new();
    for (game, sweep) in [
        "--rule 8,8.1 --max-move off,on --first random,careful@0.1 --games 10007",
        "--game buffa --max-move on,optional --games 307",
    ]
    .iter()
    .enumerate()
    {
        for (way, flags) in
            ["--threads 1", "--threads 2", "--threads 7", "--engine scalar", "--engine avx2"].iter().enumerate()
        {
            desk.run(&format!("run {sweep} --per-game --no-charts {flags} --out {game}-{way}"));
            desk.assert_same_files(&format!("{game}-0"), &format!("{game}-{way}"));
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
    let figures = |flags: &str, row: usize| {
        let row = desk.table(&format!("run --games 3001 --no-charts --force {flags}")).remove(row);
        ["first_wins", "turns_mean", "moves_mean", "captures_mean"].map(|column| row.number(column))
    };
    let alone = figures("--policies careful", 0);
    assert_eq!(figures("--track 8..10", 7), alone);
    assert_eq!(figures("--policies CAPTURE+score+safest --track 9 --rule forward", 0), alone);
    assert_eq!(figures("--policies careful --detail", 0), alone);
    assert_ne!(figures("--policies careful --seed 2", 0), alone);
}

#[test]
fn the_library_plays_the_games_of_the_command() {
    let game = Puluc::default();
    let [first, second] = ["hunter@0.2", "runner"].map(|name| Player::new(&game, name).unwrap());
    let tally = puluc::play(&game, &first, &second, 2000, Seed(7)).unwrap();
    let row = Desk::new().table("run --first hunter@0.2 --second runner --games 2000 --seed 7 --no-charts").remove(0);
    assert_eq!(tally.wins(Seat::First) as f64, row.number("first_wins"));
    assert_eq!(tally.turns_mean().unwrap().value, row.number("turns_mean"));
}
