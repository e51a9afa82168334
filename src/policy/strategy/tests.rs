use proptest::prelude::*;

use super::{Strategy, *};
use crate::chance::Seed;
use crate::context::Context;
use crate::engine::Contest;
use crate::games::GameKind;
use crate::games::buffa::Buffa;
use crate::games::puluc::Puluc;
use crate::policy::{Method, Noise, Player, PolicyName, exact};
use crate::testing::{game, seeded, thrown, variant_with_changes};

fn numbers(moves: &dyn Candidates, column: Column) -> Vec<f64> {
    match moves.column(column) {
        Entries::Whole(entries) => entries.into_iter().map(|entry| entry as f64).collect(),
        Entries::Flags(entries) => entries.into_iter().map(f64::from).collect(),
        Entries::Real(entries) => entries,
    }
}

/// A strategy under the spelling of a chain, and so with that chain's throws.
fn player<G: Game>(spelling: &str, games_at_once: usize, rate: fn(&dyn Candidates) -> Vec<f64>) -> Player<G> {
    let function = Function { rate: Arc::new(move |moves| Ok(rate(&*moves))), games_at_once };
    let strategy = Strategy { name: spelling.to_owned(), function: Some(function) };
    Player::with_evaluator(PolicyName::of(Method::Strategy(strategy), Noise::NONE), None).unwrap()
}

fn like_careful(moves: &dyn Candidates) -> Vec<f64> {
    let [captures, scores, risk] = [Column::Captures, Column::Scores, Column::Risk].map(|name| numbers(moves, name));
    (0..moves.count()).map(|row| 100.0 * captures[row] + 10.0 * scores[row].min(1.0) - risk[row]).collect()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_strategy_plays_the_very_games_of_its_chain(
        variant in variant_with_changes(GameKind::Puluc, 0.2),
        games_at_once in 1..80usize,
    ) {
        let game: Puluc = variant.game();
        let tally = |first| {
            let mut contest = Contest::between(&game, [first, Player::new(&game, "hunter@0.2").unwrap()], Seed(1));
            contest.max_turns = 200;
            (contest.extras.detail, contest.extras.per_game) = (true, true);
            contest.play_here(60, &Context::new()).unwrap()
        };
        let strategy = player("capture+score+safest", games_at_once, like_careful);
        prop_assert!(tally(strategy) == tally(Player::new(&game, "careful").unwrap()));
    }
}

#[test]
fn a_strategy_has_the_exact_figures_of_its_chain() {
    fn check<G: Game>(game: &G, chain: &str, rate: fn(&dyn Candidates) -> Vec<f64>) {
        let [random, chain] = ["random", chain].map(|name| Player::new(game, name).unwrap());
        let figures = |second: &Player<G>| exact(game, &random, second, &Context::new()).unwrap();
        assert_eq!(figures(&player("mine", 100, rate)), figures(&chain));
    }
    check::<Puluc>(&game("pieces=2 face_up=0.6 throw_mode=two"), "careful", like_careful);
    check::<Buffa>(&game("track=12 pieces=1 max_move=optional"), "capture", |moves| numbers(moves, Column::Captures));
}

#[test]
fn the_columns_tell_what_each_move_does() {
    let game = Puluc::default();
    let moves = Choices::new(&game, vec![thrown(&game, "0 2 8+1 | 0x2 3 6+1", "2")]);
    assert_eq!(numbers(&moves, Column::Start), [2.0, 8.0]);
    assert_eq!(numbers(&moves, Column::Landing), [4.0, 0.0]);
    assert_eq!(numbers(&moves, Column::Rescues), [1.0, 0.0]);
    assert_eq!(numbers(&moves, Column::Carries), [0.0, 1.0]);
    assert_eq!(numbers(&moves, Column::Gap), [3.0, 10.0]);
    assert_eq!(numbers(&moves, Column::Risk), [0.25, 0.0]);
    assert_eq!(moves.board(Moment::After, Whose::Own, Feature::Held), [2, 0]);
    assert_eq!(moves.board(Moment::After, Whose::Own, Feature::Score), [0, 1]);
    assert_eq!(moves.board(Moment::Before, Whose::Enemy, Feature::Pieces)[..11], [0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 2]);
}

#[test]
fn in_buffa_only_a_lone_piece_is_at_risk() {
    let game: Buffa = game("track=12 pieces=3 dice=2");
    let moves = Choices::new(&game, vec![thrown(&game, "5 6 8 | 3", "1,1")]);
    // The enemy stands on our 10. Eleven throws of 36 have a 1, and thirteen have a 3 or add up to it.
    assert_eq!(numbers(&moves, Column::Risk), [0.0, 13.0 / 36.0, 11.0 / 36.0]);
}

#[test]
fn numbers_that_cannot_be_used_are_refused() {
    let game = Puluc::default();
    let error = |rate| {
        let players = [player("mine", 10, rate), Player::new(&game, "random").unwrap()];
        Contest::between(&game, players, Seed(1)).play_here(10, &Context::new()).unwrap_err().to_string()
    };
    assert!(error(|_| vec![1.0]).contains("'mine' returned 1 number for"));
    assert!(error(|moves| vec![f64::NAN; moves.count()]).contains("'mine' returned NaN for 'city to"));
}
