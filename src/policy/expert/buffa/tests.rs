//! Buffa's expert: its quick ways held against the plain ones, and its training.

use std::collections::HashSet;

use itertools::Itertools;
use proptest::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::lesson::Lesson;
use super::reader::{INPUTS, Reader, ladders};
use super::scout::{self, Scene, ScoredPlays};
use super::shots::{OUTCOMES, Throws};
use super::sparring::Opponents;
use super::weigher::Networks;
use super::{Learnable, judge_learner, shipped};
use crate::chance::{GameNumber, Seed, Stream, StreamKey};
use crate::context::{Cancel, Context};
use crate::games::buffa::{Buffa, MaxMove};
use crate::games::{Game, GameKind, Phase, Playout, Rules, Seat, Spaces, State, all_plays, plays};
use crate::policy::expert::{Expert, Trainer};
use crate::policy::{Evaluator, Player};
use crate::testing::{any_variant, game, random_game, seeded, thrown};

fn stream() -> Stream {
    StreamKey::new(Seed(1), "test").stream(GameNumber(1))
}

fn networks_at_random() -> Networks {
    Networks { scout: scout::untrained(&mut stream()), judge: judge_learner::untrained(&mut stream()) }
}

/// Some states from all through a random game.
fn states_of(game: &Buffa, seed: u64, phase: Phase, count: usize) -> Vec<State<Buffa>> {
    let transcript = random_game(game, seed);
    let states = transcript.steps(game).map(|step| step.after).filter(|state| state.phase() == phase).collect_vec();
    states.iter().rev().step_by(1 + states.len() / count).copied().collect()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_tree_has_every_legal_play_and_no_other(variant in any_variant(GameKind::Buffa), seed: u64) {
        let game: Buffa = variant.game();
        for state in states_of(&game, seed, Phase::Choice, 40) {
            let mut ends = HashSet::new();
            game.carry_down_plays(&state, (), |(), _| (), |leaf| {
                let mut end = state;
                for chosen in leaf.play.moves() {
                    game.try_play(&mut end, chosen).unwrap();
                }
                let quick = game.after(&state, leaf.play);
                assert_eq!((end.sides, end.seat(), end.phase()), (quick.sides, quick.seat(), quick.phase()));
                assert_eq!(leaf.wins, end.phase() == Phase::Won);
                ends.insert(end.sides);
            });
            assert_eq!(ends, plays(&game, &state).into_iter().map(|(_, end)| end.sides).collect());
        }
    }

    #[test]
    fn taking_a_move_back_gives_the_state_before_it(variant in any_variant(GameKind::Buffa), seed: u64) {
        let game: Buffa = variant.game();
        for step in random_game(&game, seed).steps(&game).filter(|step| step.after.phase() == Phase::Choice) {
            let taken_back = game.take_back(&step.after).map(|(before, _)| format!("{before:?}"));
            assert_eq!(taken_back, (step.before.phase() == Phase::Choice).then(|| format!("{:?}", step.before)));
        }
    }

    #[test]
    fn the_sums_that_are_carried_down_are_those_of_the_whole_position(variant in any_variant(GameKind::Buffa), seed: u64) {
        let game: Buffa = variant.game();
        let (reader, scout) = (Reader::new(&game), scout::untrained(&mut stream()));
        for state in states_of(&game, seed, Phase::Choice, 10) {
            let scene = Scene::new(&reader, &state);
            let mut scored = ScoredPlays::new();
            scene.score_plays(&scout, &mut scored);
            for play in scored {
                let end = game.after(&state, play.play());
                assert!(end.phase() == Phase::Won || play.score() == scene.score_from_nothing(&scout, &end));
            }
        }
    }

    #[test]
    fn the_shots_are_the_throws_with_which_some_play_hits(variant in any_variant(GameKind::Buffa), seed: u64) {
        let mut game: Buffa = variant.game();
        game.options.max_move = MaxMove::Off;
        let throws = Throws::of(&game);
        for state in states_of(&game, seed, Phase::Throw, 3) {
            let mirrored = |points: Spaces| game.board().mirrored(points & game.track);
            let landings = throws.landings(state.own(), game.track & !mirrored(state.enemy().two_or_more()));
            let mut shots = 0.0;
            for &(throw, odds) in game.throws() {
                let mut thrown = state;
                game.receive(&mut thrown, throw);
                let hits = |(_, end): &(_, State<Buffa>)| end.side(state.seat().other()) != state.enemy();
                shots += odds * f64::from(all_plays(&game, &thrown).iter().any(hits));
            }
            let counted = throws.hitting(&landings, mirrored(state.enemy().lone()));
            assert_eq!(f64::from(counted), (shots * f64::from(OUTCOMES)).round(), "{}", state.seen_by(state.seat()));
        }
    }
}

#[test]
fn every_input_is_on_one_ladder() {
    assert!(ladders().flatten().sorted().eq(0..INPUTS));
}

#[test]
fn the_networks_read_back_from_their_file() {
    let networks = networks_at_random();
    assert!(Networks::of(&networks.stored(&Buffa::default())) == networks);
}

/// Other boards start from it and are cached under the trainer's version, so new weights need a new version.
#[test]
fn the_shipped_expert_is_from_this_trainer() {
    let stored = shipped::buffa();
    assert_eq!(format!("{:016x}", xxh3_64(&crate::policy::expert::file::encode(&[&stored]))), "562d8aa4c84be4e9");
    assert_eq!((stored.variant.clone(), stored.trainer), (Buffa::default().expert_key(), Buffa::TRAINER_VERSION));
}

#[test]
fn a_lesson_gives_the_same_networks_on_any_number_of_threads() {
    let game: Buffa = game("track=12 pieces=4");
    let taught = [1, 3].map(|threads| {
        Context::new().with_threads(threads).unwrap().on_threads(|| {
            let trainer = Trainer { seed: Seed(1), cancel: &Cancel::default(), advance: &|_| () };
            Lesson::brief(8000).teach(&game, networks_at_random(), Opponents::Partners(&[]), trainer).unwrap()
        })
    });
    assert!(taught[0] == taught[1] && taught[0] != networks_at_random());
}

/// A run folder keeps such networks, and must get the same games from them in every release.
#[test]
fn stored_networks_of_the_third_edition_play_the_same_games() {
    let mut moves = String::new();
    for (rules, depth) in [("", 1), ("track=40 max_move=optional bear_off=over", 1), ("track=12 dice=2 pieces=3", 2)] {
        let game: Buffa = game(rules);
        let expert = Expert::new(&game, &networks_at_random().stored(&game));
        let choose = |state: &State<Buffa>, _: &mut Stream| {
            let chosen = expert.choose(state, depth, &Cancel::default());
            moves += &chosen.to_string();
            Some(chosen)
        };
        Playout::new(&game, game.start().into(), stream()).play(300, &mut Default::default(), choose, |_| ());
    }
    assert_eq!(format!("{:016x}", xxh3_64(moves.as_bytes())), "d095234ebc888d92");
}

#[test]
fn it_takes_a_win_and_finishes_a_won_race_at_once() {
    let game: Buffa = game("max_move=optional");
    let expert = Expert::nearest_shipped(&game);
    let end_of = |position, throw| {
        let mut state = thrown(&game, position, throw);
        while state.phase() == Phase::Choice {
            let chosen = expert.choose(&state, 1, &Cancel::default());
            game.play(&mut state, chosen);
        }
        state.seen_by(Seat::First).to_string()
    };
    assert_eq!(end_of("19 21 | 0x3", "6-3-1"), "- | 0x3");
    assert_eq!(end_of("19 20 21x2 | 8x15", "6-5-4"), "21 | 8x15");
    assert!(expert.chance_of(&game.position("19 20 21x2 | 8x15").unwrap().into(), Seat::First) > 0.99);
}

#[test]
fn it_beats_careful_nearly_always() {
    let game = Buffa::default();
    let [expert, careful] = ["expert", "careful"].map(|name| Player::new(&game, name).unwrap());
    assert!(crate::play(&game, &careful, &expert, 200, Seed(1)).unwrap().wins(Seat::Second) > 190);
}

#[test]
fn the_best_chance_of_a_throw_is_that_of_the_play_it_makes() {
    let game = Buffa::default();
    let expert = Expert::nearest_shipped(&game);
    let mut best = 0.0;
    let choose = |state: &State<Buffa>, _: &mut Stream| Some(expert.choose(state, 1, &Cancel::default()));
    Playout::new(&game, game.start().into(), stream()).play(60, &mut Default::default(), choose, |step| {
        match [step.before.phase(), step.after.phase()] {
            [Phase::Throw, Phase::Choice] => best = expert.extremes(&step.after).best,
            [Phase::Choice, Phase::Throw] => {
                assert!((expert.chance_of(&step.after, step.before.seat()) - best).abs() < 1e-6)
            }
            _ => {}
        }
    });
}
