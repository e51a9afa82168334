//! The expert of small variants, held against the solver, and its files.

use itertools::iproduct;
use proptest::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::file;
use super::inputs::buffa::BuffaEncoder;
use super::inputs::puluc::PulucEncoder;
use super::learnable::{Encoder, Learnable, TrainingPlan};
use super::memory::Memory;
use super::training::EDITION;
use super::{Boards, Expert, Experts, Scope, TRAINING_SEED, Trainer, is_ready, shipped};
use crate::chance::{GameNumber, Seed, Stream, StreamKey};
use crate::context::{Cancel, Context};
use crate::error::Error;
use crate::games::buffa::Buffa;
use crate::games::puluc::{Puluc, Rule};
use crate::games::{Game, GameKind, Phase, Playout, Rules, Seat, State};
use crate::policy::{Evaluator, Evaluators, Player, exact};
use crate::testing::{any_variant, game, seeded, thrown, variant_with_changes};

fn assert_nearly_perfect<G: Game>(game: &G) {
    let context = &Context::new();
    let mut evaluators = Evaluators::new(context);
    let expert = Player::named(game, "expert", &mut evaluators).unwrap();
    let optimal = Player::named(game, "optimal", &mut evaluators).unwrap();
    let figures = |first, second| exact(game, first, second, context).unwrap();

    let as_first = figures(&expert, &optimal).win_chance(Seat::First);
    let as_second = figures(&optimal, &expert).win_chance(Seat::Second);
    assert!(as_first.midpoint(as_second) > 0.49, "{as_first} and {as_second}");
    let turns = |player| figures(player, player).means().expect("every game ends").turns;
    let ratio = turns(&expert) / turns(&optimal);
    assert!((0.95..1.05).contains(&ratio), "its games are {ratio} times as long");
}

#[test]
fn it_plays_small_puluc_nearly_perfectly_and_as_briskly() {
    assert_nearly_perfect(&game::<Puluc>("track=7 pieces=3 rule=8.1"));
}

#[test]
fn it_learns_two_throws_escorts_and_wrapping() {
    assert_nearly_perfect(&game::<Puluc>("track=6 pieces=2 rule=8.1 throw_mode=two rescue=escort lap=wrap"));
}

#[test]
fn it_learns_bouncing() {
    assert_nearly_perfect::<Puluc>(&game("track=6 pieces=2 lap=bounce"));
}

#[test]
fn bannerlords_rules_have_a_shipped_network_of_their_own() {
    let variant = GameKind::Puluc.about().presets.iter().find(|preset| preset.name == "bannerlord").unwrap().variant;
    assert_eq!(shipped::bannerlord().variant, variant().key());
    assert!(is_ready(&variant().with("handicap", "1").unwrap(), &Context::new()));
}

#[test]
fn it_plays_small_buffa_nearly_perfectly() {
    assert_nearly_perfect(&game::<Buffa>("track=12 pieces=2 dice=2"));
}

#[test]
fn at_any_depth_it_takes_a_win_and_rescues_a_prisoner() {
    let game: Puluc = game("pieces=2");
    let expert = Experts::default().get(&game, &Context::new()).unwrap();
    for depth in 1..=3 {
        let choice = |position, throw| expert.choose(&thrown(&game, position, throw), depth, &Cancel::default());
        assert_eq!(choice("0 8+1 | -", "5").to_string(), "from 8 by 5");
        assert_eq!(choice("5 | 0 4+1", "1").to_string(), "from 5 by 1");
        assert_eq!(choice("0 3+1 | -", "1").to_string(), "from 3 by 1");
    }
}

#[test]
fn its_moves_do_not_depend_on_what_it_remembers() {
    for (rules, depth, turns) in [("", 1, 60), ("max_move=optional bear_off=over", 1, 60), ("dice=2", 2, 12)] {
        let game: Buffa = game(rules);
        let (expert, mut forgetful) = (Expert::nearest_shipped(&game), Expert::nearest_shipped(&game));
        let stream = StreamKey::new(Seed(1), rules).stream(GameNumber(1));
        let choose = |state: &State<Buffa>, stream: &mut Stream| {
            let chosen = expert.choose(state, depth, &Cancel::default());
            forgetful.memory = Memory::new();
            assert_eq!(chosen, forgetful.choose(state, depth, &Cancel::default()));
            Some(if stream.pick(4) == 0 { state.moves().pick(stream) } else { chosen })
        };
        let outcome =
            Playout::new(&game, game.start().into(), stream).play(turns, &mut Default::default(), choose, |_| ());
        assert!(outcome.moves > turns);
    }
}

/// If this fails because the training has changed, raise `TRAINER_VERSION` and take the new hash.
#[test]
fn a_variant_gives_the_same_expert_everywhere() {
    let variants = [game::<Puluc>("track=6 pieces=2 lap=wrap").variant(), game::<Buffa>("track=12 pieces=1").variant()];
    let mut experts = Experts::default();
    experts.add(variants, &Context::new()).unwrap();
    assert_eq!(format!("{:016x}", xxh3_64(&experts.encode())), "0c2244a01fc3110a");
}

#[test]
fn a_file_reads_back_whole_or_not_at_all() {
    let mut experts = Experts::default();
    experts.add([game::<Puluc>("track=4 pieces=1").variant()], &Context::new()).unwrap();
    let read = |mut bytes: &[u8]| {
        let mut again = Experts::default();
        again.read(&mut bytes).map(|()| again)
    };
    let mut bytes = experts.encode();
    assert_eq!(read(&bytes).unwrap(), experts);
    for length in [0, 5, 100, bytes.len() - 1] {
        assert!(read(&bytes[..length]).is_err(), "{length} bytes were taken for a file");
    }
    bytes[200] ^= 1;
    assert!(read(&bytes).is_err());
}

#[test]
fn each_scope_has_its_own_shipped_network_from_this_trainer() {
    for scope in Scope::all() {
        let network = shipped::puluc(scope);
        assert_eq!((network.variant.as_str(), network.trainer), (scope.key().as_str(), Puluc::TRAINER_VERSION));
    }
}

#[test]
fn no_board_waits_for_training() {
    let context = Context::new();
    for (track, pieces, rule, max_move) in iproduct!(1..=50, 1..=15, ["8", "8.1", "8.1-instant"], ["off", "on"]) {
        let rules = format!("track={track} pieces={pieces} rule={rule} max_move={max_move}");
        assert!(is_ready(&game::<Puluc>(&rules).variant(), &context), "{rules}");
    }
    assert!(!is_ready(&game::<Puluc>("lap=wrap").variant(), &context));
    for (max_move, bear_off) in iproduct!(["on", "off", "optional"], ["exact", "over"]) {
        assert!(is_ready(&game::<Buffa>(&format!("max_move={max_move} bear_off={bear_off}")).variant(), &context));
    }
}

/// If this fails because the training has changed, raise `TRAINER_VERSION`, run `scripts/calibrate.sh` and take the new
/// hash.
#[test]
fn a_scope_gives_the_same_general_network_everywhere() {
    let scope = Scope { rule: Rule::Home, boards: Boards::Short };
    let trainer = Trainer { seed: TRAINING_SEED, cancel: &Cancel::default(), advance: &|_| () };
    let network = scope.train(TrainingPlan { examples: 20_000, ..scope.plan() }, trainer, None).unwrap();
    let file = file::encode(&[&super::puluc::stored(scope.key(), &network)]);
    assert_eq!(format!("{:016x}", xxh3_64(&file)), "a71043c666cc5cfd");
}

#[test]
fn training_can_be_cancelled() {
    let context = Context::new();
    context.cancel();
    assert!(matches!(Player::new_with(&game::<Buffa>("track=20"), "expert", &context), Err(Error::Interrupted)));
}

fn check_readings<G: Game, E: Encoder<G>>(game: &G, encoder: &E, seed: u64) {
    let expert = Expert::nearest_shipped(game);
    let stream = StreamKey::new(Seed(seed), "").stream(GameNumber(1));
    let mut playout = Playout::new(game, State::from(game.start()), stream);
    for _ in 0..300 {
        let state = *playout.state();
        if state.phase() == Phase::Won {
            return;
        }
        let reading = encoder.read(game, &state, |input| assert!(usize::from(input.0) < E::INPUTS));
        assert!(usize::from(reading.stage) < E::STAGES);
        assert!(reading.lead.abs() <= 1.0, "the lead is {}", reading.lead);
        assert!((0.0..=1.0).contains(&expert.chance_of(&state, Seat::First)));
        playout.play(1, &mut Default::default(), |state, stream| Some(state.moves().pick(stream)), |_| ());
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn every_position_of_any_variant_can_be_read(
        variant in prop_oneof![any_variant(GameKind::Puluc), any_variant(GameKind::Buffa)],
        seed in any::<u64>(),
    ) {
        match variant.kind() {
            GameKind::Puluc => check_readings(&variant.game(), &PulucEncoder::new(&variant.game(), EDITION), seed),
            GameKind::Buffa => check_readings(&variant.game(), &BuffaEncoder::new(&variant.game()), seed),
        }
    }

    #[test]
    fn reading_what_a_play_changes_gives_what_reading_its_whole_position_does(
        variant in prop_oneof![variant_with_changes(GameKind::Puluc, 0.2), any_variant(GameKind::Puluc)],
        seed in any::<u64>(),
    ) {
        let game: Puluc = variant.game();
        let weighing = Expert::nearest_shipped(&game).weighing;
        let choose = |state: &State<Puluc>, stream: &mut _| {
            weighing.weigh_plays(state, &mut |_, end, opinion| {
                assert_eq!(opinion.worth, weighing.opinion(end, state.seat()).worth);
            });
            Some(state.moves().pick(stream))
        };
        let stream = StreamKey::new(Seed(seed), "").stream(GameNumber(1));
        Playout::new(&game, game.start().into(), stream).play(300, &mut Default::default(), choose, |_| ());
    }
}
