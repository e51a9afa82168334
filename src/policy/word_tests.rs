//! Each preference word, on positions written out.

use crate::games::buffa::Buffa;
use crate::games::puluc::Puluc;
use crate::games::{Game, State};
use crate::policy::Chain;
use crate::testing::game;
use crate::testing::{move_from, pairs, thrown};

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
