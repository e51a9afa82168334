//! What holds in every game, under any options.

use std::collections::HashSet;

use itertools::Itertools;
use proptest::prelude::*;

use crate::games::{Game, GameKind, Orders, Phase, Seat, State, all_plays, for_each_play, with_game};
use crate::solve::Index;
use crate::testing::{any_variant, random_game, seeded, with_any_opening};

/// The pieces of a seat that are still in the game, its captured ones included.
fn pieces_left<G: Game>(state: &State<G>, seat: Seat) -> u8 {
    let in_own_piles: u8 = state.piles(seat).map(|pile| pile.count + pile.escorted).sum();
    let held_by_enemy: u8 = state.piles(seat.other()).map(|pile| pile.prisoners).sum();
    in_own_piles + held_by_enemy
}

fn check_game<G: Game>(game: &G, seed: u64) {
    game.variant().check().unwrap();
    let mut scored_by_seat = Seat::BOTH.map(|seat| game.score(&game.start().into(), seat));
    for step in random_game(game, seed).steps(game) {
        scored_by_seat[step.before.seat() as usize] += step.effect.scores;
        let state = step.after;
        check_pieces(game, &state, scored_by_seat);
        check_moves(&state);
        if state.phase() != Phase::Won {
            let position = state.seen_by(state.seat());
            assert_eq!(game.position(&position.to_string()).unwrap(), position);
            assert!((0.0..1.0).contains(&game.guess(&state)));
        }
    }
}

fn check_pieces<G: Game>(game: &G, state: &State<G>, scored_by_seat: [u8; 2]) {
    let left = pieces_left(state, Seat::First) + pieces_left(state, Seat::Second);
    let scored: u8 = scored_by_seat.iter().sum();
    assert_eq!(left + scored, 2 * game.board().pieces);
    for seat in Seat::BOTH {
        assert_eq!(game.score(state, seat), scored_by_seat[seat as usize]);
    }
}

fn check_moves<G: Game>(state: &State<G>) {
    let moves = state.moves();
    assert_eq!(moves.is_empty(), state.phase() != Phase::Choice);
    assert!(moves.iter().all_unique());
    let by_rank = (0..moves.len()).map(|rank| moves.at_rank(rank)).collect_vec();
    assert_eq!(moves.iter().collect_vec(), by_rank);
}

fn check_index<G: Game>(game: &G, seed: u64) {
    let index = game.index();
    let mut last_layer = usize::MAX;
    for step in random_game(game, seed).steps(game) {
        let state = step.after;
        if state.phase() != Phase::Throw {
            continue;
        }
        let slot = index.slot(&state);
        let found = index.state(slot).unwrap();
        assert_eq!(found.seen_by(Seat::First), state.seen_by(state.seat()));
        assert_eq!(index.slot(&found), slot);

        let layer = index.layers().iter().position(|layer| layer.contains(&slot)).unwrap();
        assert!(layer <= last_layer);
        last_layer = layer;
    }
}

/// The quick listing of plays must reach every position, each by legal moves that lead there.
fn check_plays<G: Game>(game: &G, seed: u64) {
    let ends_from = |state: &State<G>| all_plays(game, state).iter().map(|(_, end)| end.sides).collect::<HashSet<_>>();
    let choices = random_game(game, seed)
        .steps(game)
        .map(|step| step.after)
        .filter(|state| state.phase() == Phase::Choice)
        .collect_vec();
    // The last ones have the bearing off.
    for state in choices.iter().step_by(25).chain(choices.iter().rev().take(20)) {
        let mut listed = HashSet::new();
        for_each_play(game, state, Orders::Few, |play, end| {
            let mut replayed = *state;
            for chosen in play.moves() {
                game.try_play(&mut replayed, chosen).unwrap();
            }
            assert_eq!(replayed.sides, end.sides);
            listed.insert(end.sides);
        });
        assert_eq!(listed, ends_from(state));
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn pieces_are_conserved_moves_are_distinct_and_notation_round_trips(
        variant in with_any_opening(prop_oneof![any_variant(GameKind::Puluc), any_variant(GameKind::Buffa)]),
        seed in any::<u64>(),
    ) {
        with_game!(&variant, |game| check_game(&game, seed));
    }

    #[test]
    fn following_one_order_of_the_dice_misses_no_position(
        variant in with_any_opening(prop_oneof![any_variant(GameKind::Puluc), any_variant(GameKind::Buffa)]),
        seed in any::<u64>(),
    ) {
        with_game!(&variant, |game| check_plays(&game, seed));
    }

    #[test]
    fn the_solvers_index_finds_every_position_and_play_never_goes_up_a_layer(
        puluc in any_variant(GameKind::Puluc),
        buffa in any_variant(GameKind::Buffa),
        track in 1..10u8,
        pieces in 1..6u8,
        seed in any::<u64>(),
    ) {
        let puluc = puluc.with("track", &track.to_string())?.with("pieces", &pieces.to_string())?;
        let buffa = buffa.with("pieces", &pieces.min(2).to_string())?;
        for variant in [puluc, buffa] {
            with_game!(&variant, |game| check_index(&game, seed));
        }
    }
}
