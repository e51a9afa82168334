//! What holds in every game, under any options.

use itertools::Itertools;
use proptest::prelude::*;

use crate::chance::{Faces, GameNumber, Seed, StreamKey};
use crate::games::{Game, GameKind, Index, Phase, Playout, Seat, State, Transcript, with_game};
use crate::testing::{any_variant, seeded};

fn random_game<G: Game>(game: &G, seed: u64) -> Transcript {
    let (mut transcript, mut faces) = (Transcript::default(), [Faces::default(); 2]);
    let mut playout =
        Playout::new(game, game.start().into(), StreamKey::new(Seed(seed), "").stream(GameNumber(1)), &mut faces);
    playout.play(400, |state, stream| Some(state.moves().pick(stream)), |event| transcript.0.push(event));
    transcript
}

fn on_board<G: Game>(state: &State<G>, seat: Seat) -> u8 {
    let own: u8 = state.piles(seat).map(|pile| pile.count + pile.escorted).sum();
    own + state.piles(seat.other()).map(|pile| pile.prisoners).sum::<u8>()
}

fn check_game<G: Game>(game: &G, seed: u64) {
    let mut scored = [0; 2];
    for step in random_game(game, seed).steps(game) {
        let (state, moves) = (step.after, step.after.moves());
        scored[step.before.seat() as usize] += step.effect.scores;
        assert_eq!(
            on_board(&state, Seat::First) + on_board(&state, Seat::Second) + scored[0] + scored[1],
            2 * game.board().pieces
        );
        assert_eq!(Seat::BOTH.map(|seat| game.score(&state, seat)), scored);
        assert_eq!(moves.is_empty(), state.phase() != Phase::Choice);
        assert!(moves.iter().all_unique() && moves.iter().eq((0..moves.len()).map(|rank| moves.at_rank(rank))));
        if state.phase() != Phase::Won {
            let position = state.seen_by(state.seat());
            assert_eq!(game.position(&position.to_string()).unwrap(), position);
            assert!((0.0..1.0).contains(&game.guess(&state)));
        }
    }
}

fn check_index<G: Game>(game: &G, seed: u64) {
    let index = game.index();
    let layer_of = |slot| index.layers().iter().position(|layer| layer.contains(&slot)).unwrap();
    let mut last_layer = usize::MAX;
    for state in
        random_game(game, seed).steps(game).map(|step| step.after).filter(|state| state.phase() == Phase::Throw)
    {
        let slot = index.slot(&state);
        let found = index.state(slot).unwrap();
        assert_eq!((found.seen_by(Seat::First), index.slot(&found)), (state.seen_by(state.seat()), slot));
        assert!(layer_of(slot) <= std::mem::replace(&mut last_layer, layer_of(slot)));
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn pieces_are_conserved_moves_are_distinct_and_notation_round_trips(
        variant in prop_oneof![any_variant(GameKind::Puluc), any_variant(GameKind::Buffa)],
        seed in any::<u64>(),
    ) {
        with_game!(&variant, |game| check_game(&game, seed));
    }

    #[test]
    fn the_solvers_index_finds_every_position_and_play_never_goes_up_a_layer(
        puluc in any_variant(GameKind::Puluc),
        buffa in any_variant(GameKind::Buffa),
        (track, pieces, seed) in (1..10u8, 1..6u8, any::<u64>()),
    ) {
        let puluc = puluc.with("track", &track.to_string())?.with("pieces", &pieces.to_string())?;
        for variant in [puluc, buffa.with("pieces", &pieces.min(2).to_string())?] {
            with_game!(&variant, |game| check_index(&game, seed));
        }
    }
}
