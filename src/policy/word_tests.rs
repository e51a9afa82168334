//! Each preference word, on positions written out.

use proptest::prelude::*;

use crate::games::buffa::Buffa;
use crate::games::puluc::Puluc;
use crate::games::{Distance, Game, GameKind, Move, Rules, State};
use crate::policy::Chain;
use crate::testing::{any_variant, game, move_from, pairs, random_game, seeded, thrown};

fn kept<G: Game>(game: &G, state: &State<G>, chain: &str) -> Vec<(u8, u8)> {
    pairs(Chain::parse(chain).unwrap().narrow(game, state, state.moves()))
}

#[test]
fn each_puluc_word_keeps_the_moves_that_it_names() {
    // In the mover's numbers the enemy has a stack on 4 that holds a prisoner, a free piece on 8, and its city on 10.
    let game: Puluc = game("pieces=7");
    let state = thrown(&game, "0 1 2 6 9+1 | 0 2 6+1", "2");
    let starts = |chain| kept(&game, &state, chain).into_iter().map(|(from, _)| from).collect::<Vec<_>>();
    assert_eq!(starts("random"), [1, 2, 6, 9]);
    assert_eq!(starts("score"), [9]);
    assert_eq!(starts("capture"), [2, 6]);
    assert_eq!(starts("rescue"), [2]);
    assert_eq!(starts("not-carrier"), [1, 2, 6]);
    assert_eq!(starts("enter"), [1, 2, 6, 9], "a word that would keep none changes nothing");
    assert_eq!(starts("two-away"), [6]);
    assert_eq!(starts("exposed"), [1, 2, 6]);
    assert_eq!(starts("not-score+safest"), [2]);
    assert_eq!(starts("capture+front"), [6]);
    assert_eq!(starts("back"), [1]);
}

#[test]
fn flee_prefers_a_piece_that_the_enemy_reaches() {
    let game = Puluc::default();
    assert_eq!(kept(&game, &thrown(&game, "0 4 6 | 0", "1"), "flee"), [(6, 1)]);
}

#[test]
fn nothing_reaches_a_safe_space() {
    let game: Puluc = game("safe=centre");
    assert_eq!(kept(&game, &thrown(&game, "3 4 | 0", "2"), "safest"), [(3, 2)]);
    assert_eq!(kept(&game, &thrown(&game, "5 6 | 0", "2"), "flee"), [(6, 2)]);
}

#[test]
fn the_city_of_a_side_at_its_limit_reaches_nothing_until_that_side_loses_a_stack() {
    let game: Puluc = game("in_play=2");
    // The enemy's stacks stand on the mover's 1 and 2, and have nothing before them.
    assert_eq!(kept(&game, &thrown(&game, "3 7 | 0 8 9", "1"), "exposed"), [(3, 1), (7, 1)]);
    assert_eq!(kept(&game, &thrown(&game, "3 7 | 0 9", "1"), "exposed"), [(7, 1)]);
    // Only the capture on 8 opens the enemy's city.
    assert_eq!(kept(&game, &thrown(&game, "6 7 | 0 2 9", "2"), "exposed"), [(6, 2)]);
}

/// What the words about the enemy's reach should keep, found by making each move and trying every reply from there.
fn check_reach_words(game: &Puluc, state: &State<Puluc>) {
    let reached_after = |chosen: Move, distance: u8| {
        let mut next = *state;
        let end = game.play(&mut next, chosen).lands_on;
        let reach = game.reach(next.side(state.seat().other()), Distance(distance));
        end.is_some_and(|end| reach.contains(game.board().opposite(end)))
    };
    let risk = |chosen: Move| -> f64 {
        game.throws().iter().filter(|(throw, _)| reached_after(chosen, throw.total())).map(|(_, odds)| odds).sum()
    };
    let legal = state.moves();
    let least_risk = legal.iter().map(risk).fold(1.0, f64::min);
    let expect = |word: &str, fits: &dyn Fn(Move) -> bool| {
        let fitting = legal.by_rank(|rank| fits(legal.at_rank(rank)));
        let expected = if fitting.is_empty() { legal } else { fitting };
        assert_eq!(kept(game, state, word), pairs(expected), "{word} in {}", state.seen_by(state.seat()));
    };
    expect("two-away", &|chosen| reached_after(chosen, 2));
    expect("exposed", &|chosen| risk(chosen) > 0.0);
    expect("safest", &|chosen| risk(chosen) <= least_risk + 1e-9);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_enemys_reach_is_that_of_the_position_after_the_move(
        variant in any_variant(GameKind::Puluc),
        in_play in 1..4u8,
        seed in any::<u64>(),
    ) {
        for variant in [variant.clone().with("in_play", &in_play.to_string())?, variant] {
            let game: Puluc = variant.game();
            for step in random_game(&game, seed).steps(&game).filter(|step| step.after.moves().len() > 1) {
                check_reach_words(&game, &step.after);
            }
        }
    }
}

#[test]
fn each_buffa_word_keeps_the_moves_that_it_names() {
    let game: Buffa = game("dice=2");
    let state = thrown(&game, "3x2 4 6x3 | 17", "1,2");
    assert_eq!(kept(&game, &state, "capture"), [(6, 2)]);
    assert_eq!(kept(&game, &state, "cover"), [(3, 1)]);
    assert_eq!(kept(&game, &state, "join"), [(4, 2), (3, 1)]);
    assert_eq!(kept(&game, &state, "split"), [(3, 2), (3, 1)]);
    assert_eq!(kept(&game, &state, "front+long"), [(6, 2)]);
    assert_eq!(kept(&game, &thrown(&game, "20 23 | 0", "1,2"), "score"), [(23, 2)]);
}

#[test]
fn stopping_says_no_to_every_word_but_stop_and_ranks_last() {
    let game: Buffa = game("dice=2 max_move=optional");
    let mut state = thrown(&game, "5 | 17", "1,2");
    let first = move_from(&state, 5);
    game.play(&mut state, first);
    assert_eq!(kept(&game, &state, "stop"), [(0, 0)]);
    assert_eq!(kept(&game, &state, "not-capture"), [(0, 0)]);
    for ranking in ["front", "back", "long"] {
        assert_eq!(kept(&game, &state, ranking), [(7, 1)]);
    }
}
