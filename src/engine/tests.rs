//! The engines against each other, and the driver's promises.

use std::iter::once;
use std::sync::{Arc, Mutex};

use proptest::prelude::*;

use super::{Assignment, Contest, Driver, Engine, Next, Receiver, Runner, Shard, Tally, play};
use crate::chance::{Seed, Stream};
use crate::context::{Context, Update};
use crate::error::{Error, Result};
use crate::experiment::Experiment;
use crate::games::puluc::Puluc;
use crate::games::{GameKind, Move, Rules, State, Variant};
use crate::policy::expert::Expert;
use crate::policy::{Method, Noise, Player, Policy, PolicyName, SharedEvaluator};
use crate::testing::{any_chain, game, seeded, values_of, variant_with_changes, with_any_opening};

fn contest(variant: &Variant, chains: [&str; 2]) -> Contest<'static, Puluc> {
    let game: Puluc = variant.game();
    Contest::between(&game, chains.map(|chain| Player::new(&game, chain).unwrap()), Seed(1))
}

fn assert_engines_agree(variant: &Variant, chains: [&str; 2], games: u64, max_turns: u32, detail: bool) {
    let [scalar, auto, avx2] = [Engine::Scalar, Engine::Auto, Engine::Avx2].map(|engine| {
        let mut contest = contest(variant, chains);
        contest.engine = engine;
        contest.max_turns = max_turns;
        contest.extras.per_game = true;
        contest.extras.detail = detail;
        assert_eq!(contest.kernel().is_some(), engine != Engine::Scalar);
        contest.play_here(games, &Context::new()).unwrap()
    });
    assert_eq!(scalar.games(), games);
    assert!(auto == scalar, "auto differs from scalar in {variant} with {chains:?}");
    assert!(avx2 == scalar, "avx2 differs from scalar in {variant} with {chains:?}");
}

/// The options come from their declaration, so a new one is tried here without a change to the test.
#[test]
fn no_engine_ignores_any_value_of_any_option() {
    let standard = GameKind::Puluc.defaults();
    for (option, spec) in GameKind::Puluc.specs().iter().enumerate() {
        for value in values_of(GameKind::Puluc, spec) {
            let mut variant = standard.clone();
            variant.set(option, value);
            assert_engines_agree(&variant, ["careful", "random"], 10, 300, true);
        }
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_engine_plays_the_same_games_and_counts_the_same_detail(
        variant in with_any_opening(prop_oneof![variant_with_changes(GameKind::Puluc, 0.2), variant_with_changes(GameKind::Puluc, 0.7)]),
        first in any_chain::<Puluc>(),
        second in any_chain::<Puluc>(),
        games in 1..300u64,
        max_turns in prop_oneof![Just(600), 1..80u32],
        detail in any::<bool>(),
    ) {
        assert_engines_agree(&variant, [&first, &second], games, max_turns, detail);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_engine_plays_and_judges_the_experts_games_alike(
        variant in with_any_opening(prop_oneof![variant_with_changes(GameKind::Puluc, 0.1), variant_with_changes(GameKind::Puluc, 0.5)]),
        noise in prop_oneof![Just("0"), Just("0.3")],
        opponent in prop::option::of(any_chain::<Puluc>()),
        is_expert_first in any::<bool>(),
        games in 1..200u64,
        (detail, drama) in any::<(bool, bool)>(),
    ) {
        let game: Puluc = variant.game();
        let expert: SharedEvaluator<Puluc> = Arc::new(Expert::nearest_shipped(&game.without_opening()));
        let with_noise = |noise| {
            Player::with_evaluator(PolicyName::of(Method::Expert { depth: 1 }, noise), Some(expert.clone())).unwrap()
        };
        let opponent = match opponent {
            Some(chain) => Player::new(&game, &chain).unwrap(),
            None => with_noise(Noise::NONE),
        };
        let mut players = [opponent, with_noise(Noise::parse(noise).unwrap())];
        players.rotate_left(is_expert_first.into());
        let [scalar, auto, avx2] = [Engine::Scalar, Engine::Auto, Engine::Avx2].map(|engine| {
            let mut contest = Contest::between(&game, players.clone(), Seed(1));
            (contest.engine, contest.max_turns) = (engine, 300);
            (contest.extras.per_game, contest.extras.detail) = (true, detail);
            contest.drama = drama.then(|| expert.clone());
            assert_eq!(contest.kernel().is_some(), engine != Engine::Scalar);
            contest.play_here(games, &Context::new()).unwrap()
        });
        prop_assert!(auto == scalar && avx2 == scalar);
    }
}

#[test]
fn games_too_long_for_a_lanes_own_counts_are_counted_in_full() {
    for rules in
        ["track=3 pieces=2 face_up=0.04", "track=2 pieces=2 throw_mode=two again=capture throw_with=odds:1:0:99"]
    {
        assert_engines_agree(&game::<Puluc>(rules).variant(), ["careful", "random"], 20, 70_000, true);
    }
}

#[test]
fn every_engine_gives_a_game_up_at_the_same_throw() {
    let endless: Puluc = game("track=1 safe=ends again=highest throw_with=odds:1:9");
    assert_engines_agree(&endless.variant(), ["random", "random"], 2, 1_000_000, false);
}

#[test]
fn games_are_received_in_order_on_any_number_of_threads() {
    for threads in [1, 5] {
        let context = Context::new().with_threads(threads).unwrap();
        let mut contest = contest(&GameKind::Puluc.defaults(), ["random", "random"]);
        contest.extras.per_game = true;
        let tally = Driver::new(&context, 100).tally(Assignment::new(contest, 0..5000)).unwrap();
        assert!(tally.outcomes.iter().map(|(number, _)| number.0).eq(1..=5000));
    }
}

#[test]
fn games_can_be_played_from_inside_a_pool_of_one_thread() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let cells = pool.install(|| Experiment::from_toml("games = 100_000").unwrap().run()).unwrap();
    assert!(cells.iter().all(|(_, tally)| tally.games() == 100_000));
}

#[test]
fn a_short_run_ends_while_an_endless_one_shares_its_threads() {
    let context = Context::new().with_threads(2).unwrap();
    let [short, endless] = ["games = 100\npolicies = 'random'", "games = 1e12\nmax_turns = 2"]
        .map(|text| Experiment::from_toml(text).unwrap());
    std::thread::scope(|scope| {
        scope.spawn(|| endless.run_with(&context));
        let all_ended = (0..3).all(|_| short.run_with(&context).is_ok());
        context.cancel();
        assert!(all_ended);
    });
}

struct Panicking;

impl Policy<Puluc> for Panicking {
    fn choose(&self, _: &Puluc, _: &State<Puluc>, _: &mut Stream) -> Move {
        panic!("a bug in a policy")
    }
}

#[test]
#[should_panic(expected = "a bug in a policy")]
fn a_panic_in_a_worker_ends_the_run_and_does_not_hang_it() {
    let _ = play(&Puluc::default(), &Panicking, &Panicking, 1_000_000_000_000, Seed(1));
}

/// Writes down what it receives, and stops after so many batches.
struct Log {
    lines: Arc<Mutex<Vec<String>>>,
    batches_wanted: usize,
}

impl Receiver for Log {
    fn receive(&mut self, index: usize, _: Tally) -> Result<Next> {
        self.lines.lock().unwrap().push(format!("cell {index}"));
        self.batches_wanted -= 1;
        Ok(if self.batches_wanted == 0 { Next::Stop } else { Next::GoOn })
    }

    fn before_pause(&mut self) -> Result<()> {
        self.lines.lock().unwrap().push("pause".to_owned());
        Ok(())
    }
}

#[test]
fn a_receiver_can_stop_a_vast_job() {
    let mut log = Log { lines: Arc::default(), batches_wanted: 3 };
    let assignment = Assignment::new(contest(&GameKind::Puluc.defaults(), ["random", "random"]), 0..u64::MAX);
    Driver::new(&Context::new(), 1000).play(once(Ok(assignment)), &mut log).unwrap();
    assert_eq!(log.lines.lock().unwrap().len(), 3);
}

#[test]
fn everything_played_is_received_and_can_be_saved_before_each_solve() {
    let lines: Arc<Mutex<Vec<String>>> = Arc::default();
    let mut log = Log { lines: lines.clone(), batches_wanted: usize::MAX };
    let context = Context::new().with_listener(move |update| {
        if let Update::Progress { label: "Solving", .. } = update {
            lines.lock().unwrap().push("solve".to_owned());
        }
    });
    let experiment =
        Experiment::from_toml("pieces = 1\ntrack = [9, 10]\nfirst = ['random', 'optimal']\ngames = 10").unwrap();
    let remainder = super::Played::nothing(experiment, Shard::WHOLE).remainder();
    Runner { context: &context, engine: Engine::Auto }.play(remainder, &mut log).unwrap();
    let mut lines = log.lines.lock().unwrap();
    lines.dedup();
    assert_eq!(*lines, ["cell 0", "pause", "solve", "cell 1", "cell 2", "pause", "solve", "cell 3"]);
}

#[test]
fn cancelling_one_context_leaves_another_alone() {
    let experiment = Experiment::from_toml("games = 100").unwrap();
    let cancelled = Context::new();
    cancelled.cancel();
    assert!(matches!(experiment.run_with(&cancelled), Err(Error::Interrupted)));
    assert!(experiment.run_with(&Context::new()).is_ok());
}

#[test]
fn a_player_that_has_learnt_other_rules_is_refused() {
    let [short, long]: [Puluc; 2] = ["track=5", "track=12"].map(game);
    let [expert, careful] = ["expert", "careful"].map(|name| Player::new(&short, name).unwrap());
    let error = play(&long, &careful, &expert, 1, Seed(1)).unwrap_err().to_string();
    assert!(error.contains("expert was made for Puluc, 5 spaces"), "{error}");
    assert!(play(&game::<Puluc>("track=5 handicap=1"), &careful, &expert, 1, Seed(1)).is_ok());
}

/// Chooses as a built-in player does, but is not known to be one.
struct Disguised(Player<Puluc>);

impl Policy<Puluc> for Disguised {
    fn choose(&self, game: &Puluc, state: &State<Puluc>, stream: &mut Stream) -> Move {
        self.0.choose(game, state, stream)
    }

    fn name(&self) -> String {
        self.0.name()
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_table_plays_the_games_of_the_other_engines(variant in variant_with_changes(GameKind::Puluc, 0.2), max_turns in 1..200u32) {
        let game: Puluc = variant.game();
        let builder = Experiment::builder(&game).games(70).max_turns(max_turns).detail().per_game().second(["random"]);
        let mut own = builder.clone().first(["careful"]).build().unwrap();
        let [(_, expected)] = <[_; 1]>::try_from(own.run().unwrap()).unwrap();

        let policy = Disguised(Player::new(&game, "careful").unwrap());
        own.policies[0][0].method = Method::Own(policy.name());
        own.own_policies.push(crate::experiment::OwnPolicy::new(policy));
        prop_assert!(own.run().unwrap()[0].1 == expected);
    }
}
