//! The public library does what the command does.

use std::sync::{Arc, Mutex};

use puluc::puluc::{PulucOptions, Rule};
use puluc::{
    Cell, Context, Distance, Experiment, Game, Move, Pieces, Player, Policy, Puluc, Seat, Seed, Space, State, Stream,
    Tally, Update,
};

use crate::support::{Desk, assert_close, assert_contains, files, find_row, only_row};

fn with_pieces(pieces: u8) -> Puluc {
    let mut options = PulucOptions::default();
    options.pieces = Pieces(pieces);
    Puluc::new(options).unwrap()
}

fn only_cell(experiment: &Experiment) -> (Cell, Tally) {
    let mut cells = experiment.run().unwrap();
    assert_eq!(cells.len(), 1);
    cells.remove(0)
}

/// Always makes the same move if it is given one, and otherwise the first legal move.
struct Stubborn(Option<Move>);

impl Policy<Puluc> for Stubborn {
    fn choose(&self, _: &Puluc, state: &State<Puluc>, _: &mut Stream) -> Move {
        self.0.or(state.moves().iter().next()).unwrap()
    }

    fn name(&self) -> String {
        "Stubborn".to_owned()
    }
}

#[test]
fn an_experiment_in_code_gives_all_that_the_command_writes() {
    let desk = Desk::new();
    let flags =
        "--pieces 2 --rule 8.1 --policies careful --games 300 --seed 4 --max-turns 900 --detail --per-game --exact";
    let summary = only_row(&desk.table(&format!("run {flags} --no-charts --out run")));
    let builder = Experiment::builder(&with_pieces(2)).sweep("rule", ["8.1"]).policies(["careful"]).games(300);
    let (cell, tally) = only_cell(&builder.seed(Seed(4)).max_turns(900).detail().per_game().exact().build().unwrap());

    assert_eq!(tally.wins(Seat::First) as f64, summary.number("first_wins"));
    let exact = cell.exact().unwrap();
    assert_close(exact.win_chance(Seat::First), summary.number("first_win_rate_exact"), 1e-8);
    assert_close(exact.means().unwrap().turns, summary.number("turns_mean_exact"), 1e-6);

    let lengths =
        desk.rows("run/lengths.csv").into_iter().map(|row| (row.number("turns") as u32, row.number("games") as u64));
    assert!(tally.lengths().eq(lengths));
    let turns = desk.rows("run/games.csv").into_iter().map(|row| row.number("turns") as u32);
    assert!(tally.outcomes().map(|outcome| outcome.turns).eq(turns));
    let comebacks = find_row(&desk.rows("run/detail.csv"), &[("measure", "comebacks")]);
    assert_close(tally.measure("comebacks", 0).unwrap().value, comebacks.number("estimate"), 1e-8);
}

#[test]
fn an_experiment_in_code_can_compare_presets() {
    let builder = Experiment::builder(&with_pieces(2)).presets(["modern", "sapper"]).policies(["random"]).games(1);
    let cells = builder.build().unwrap().run().unwrap();
    assert_eq!(Vec::from_iter(cells.iter().filter_map(|(cell, _)| cell.option("lap"))), ["home", "wrap"]);
}

#[test]
fn the_extras_of_an_experiment_file_are_not_dropped() {
    let text = "pieces = 1\npolicies = 'random'\ngames = 50\nexact = true\nper_game = true";
    let (cell, tally) = only_cell(&Experiment::from_toml(text).unwrap());
    assert!(cell.exact().is_some());
    assert_eq!(tally.outcomes().len(), 50);
}

#[test]
fn a_policy_of_your_own_plays_the_same_games_in_an_experiment_as_alone() {
    let game = with_pieces(3);
    let builder = Experiment::builder(&game).own_policy(Stubborn(None)).first(["stubborn"]).second(["careful@0.2"]);
    let (cell, tally) = only_cell(&builder.games(500).build().unwrap());
    assert_eq!(cell.policy(Seat::First), "Stubborn");
    let careful = Player::new(&game, "careful@0.2").unwrap();
    assert_eq!(tally, puluc::play(&game, &Stubborn(None), &careful, 500, Seed(1)).unwrap());
}

#[test]
fn a_context_gives_its_cache_and_its_listener_to_the_work() {
    let desk = Desk::new();
    let heard: Arc<Mutex<Vec<String>>> = Arc::default();
    let log = heard.clone();
    let context = Context::new().with_threads(1).unwrap().with_cache(desk.path("cache"), 1_000_000);
    let context = context.with_listener(move |update| match update {
        Update::Progress { label, done, total, .. } if done == total => {
            log.lock().unwrap().push(format!("{label} {done}"))
        }
        Update::Warning(text) => log.lock().unwrap().push(text.to_owned()),
        _ => {}
    });
    let builder = Experiment::builder(&with_pieces(2)).first(["optimal", "expectimax:1"]).games(100).exact();
    builder.build().unwrap().run_with(&context).unwrap();

    let heard = heard.lock().unwrap().join("\n");
    assert_contains(&heard, "Playing 200");
    assert_contains(&heard, "the exact figures are left empty in 1 of 2 cells");
    assert_eq!(files(&desk.path("cache")).len(), 1);
}

#[test]
fn ranked_moves_and_exact_figures_are_those_of_advise_and_solve() {
    let desk = Desk::new();
    let game = with_pieces(3);
    let mut state = State::from(game.position("0 2 | 0 6+1").unwrap());
    game.receive(&mut state, game.throw("1").unwrap());
    let ranked = puluc::solve(&game).unwrap().ranked_moves(&state).unwrap();
    let advice = desk.table("advise '0 2 | 0 6+1' --pieces 3 --throw 1");
    assert_eq!(ranked.len(), advice.len());
    for (ranked, row) in ranked.iter().zip(&advice) {
        assert_close(ranked.win_chance, row.number("win_chance"), 1e-8);
    }

    let [first, second] = ["hunter", "optimal@0.1"].map(|name| Player::new(&game, name).unwrap());
    let exact = puluc::exact(&game, &first, &second, &Context::new()).unwrap();
    let solved = only_row(&desk.table("solve --pieces 3 --first hunter --second optimal@0.1"));
    assert_close(exact.win_chance(Seat::First), solved.number("first_win_rate"), 1e-8);
    assert_close(exact.means().unwrap().captures, solved.number("captures_mean"), 1e-6);
}

#[test]
fn a_policy_can_see_piles_scores_and_options() {
    let game = Puluc::default();
    let state = State::from(game.position("0x2 7+2 | 0 4").unwrap());
    let piles: Vec<_> = state.piles(Seat::First).map(|pile| (pile.space.0, pile.count, pile.prisoners)).collect();
    assert_eq!(piles, [(0, 2, 0), (7, 1, 2)]);
    assert_eq!(game.score(&state, Seat::First), 1);
    assert_eq!(game.score(&state, Seat::Second), 2);
    assert_eq!(game.options().rule, Rule::Forward);
    assert_eq!(game.opposite(Space::HOME), None);
}

#[test]
fn an_illegal_move_is_refused_and_changes_nothing() {
    let game = Puluc::default();
    let mut state = State::from(game.start());
    game.receive(&mut state, game.throw("2").unwrap());
    let error = game.try_play(&mut state, Move::Step { from: Space(200), distance: Distance(2) }).unwrap_err();
    assert_contains(&error.to_string(), "the legal moves are: from 0 by 2");
    assert_eq!(state.seen_by(Seat::First), game.start());
    assert_eq!(state.moves().len(), 1);
}

#[test]
fn errors_name_the_cause_and_no_flag_or_command() {
    let game = Puluc::default();
    let builder = || Experiment::builder(&game).games(10);
    let small = with_pieces(1);
    let random = Player::new(&game, "random").unwrap();
    let exact_with = |player: puluc::Result<Player<Puluc>>| puluc::exact(&game, &player?, &random, &Context::new());
    let illegal = builder().own_policy(Stubborn(Some(Move::Stop))).first(["Stubborn"]).build().unwrap();
    let errors = [
        (game.position("0x6 | 0").err(), "(see `pieces`)"),
        (game.position("12 | 0").err(), "(see `track`)"),
        (game.position("3+1e1 | 0").err(), "`rescue = escort`"),
        (puluc::solve_with(&game, &Context::new().with_memory(1000)).err(), "the `memory` limit"),
        (puluc::solve(&puluc::Buffa::default()).err(), "`pieces = 2`"),
        (builder().sweep("dice", [2]).build().err(), "`game = buffa`"),
        (builder().sweep("trak", [2]).build().err(), "did you mean 'track'?"),
        (builder().sweep("track", [99]).build().err(), "track runs from 1 to 50"),
        (builder().own_policy(Stubborn(None)).build().err(), "plays in neither seat"),
        (builder().own_policy(Stubborn(None)).own_policy(Stubborn(None)).build().err(), "cannot be called 'Stubborn'"),
        (builder().per_game().games(1_000_000_000_000).build().unwrap().run().err(), "leave out `per_game`"),
        (illegal.run().err(), "the first policy, Stubborn, chose Stop"),
        (exact_with(Player::new(&game, "mcts:5")).err(), "has no exact figures"),
        (exact_with(Player::new(&small, "optimal")).err(), "was made for Puluc, 9 spaces, 1 piece"),
    ];
    for (error, cause) in errors {
        let error = error.expect(cause).to_string();
        assert_contains(&error, cause);
        assert!(!error.contains("--"), "{error}");
        assert!(!error.contains("'puluc "), "{error}");
    }
}

#[test]
fn a_move_that_wins_is_ranked_first() {
    let game = with_pieces(2);
    let mut state = State::from(game.position("0 8+1 | -").unwrap());
    game.receive(&mut state, game.throw("5").unwrap());
    let ranked = puluc::solve(&game).unwrap().ranked_moves(&state).unwrap();
    assert_eq!(ranked[0].candidate, Move::Step { from: Space(8), distance: Distance(5) });
}
