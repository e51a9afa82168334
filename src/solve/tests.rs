//! The solver against equations that its answers must satisfy, and its limits.

use proptest::prelude::*;

use super::index::Index;
use super::{Purpose, Solution, check_size, solve, solve_with};
use crate::context::Context;
use crate::error::Error;
use crate::games::buffa::Buffa;
use crate::games::puluc::Puluc;
use crate::games::{Game, GameKind, Phase, Seat, State, Variant, with_game};
use crate::policy::{Player, exact};
use crate::testing::{any_variant, game, move_from, seeded, thrown, with_any_opening};

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

/// The first seat's chance, worked out from the chances after each throw.
fn mean_over_throws<G: Game>(solution: &Solution<G>, state: &State<G>) -> f64 {
    let mut sum = 0.0;
    for &(throw, odds) in solution.game().throws() {
        let mut thrown = *state;
        solution.game().receive(&mut thrown, throw);
        sum += odds * solution.win_chance_in(&thrown, Seat::First).unwrap();
    }
    sum
}

fn assert_each_chance_follows_from_the_next<G: Game>(game: &G) {
    let solution = solve(game).unwrap();
    let index = game.index();
    for state in (0..index.won_slot()).filter_map(|slot| index.state(slot)) {
        let chance = solution.win_chance_in(&state, Seat::First).unwrap();
        assert_near(chance, mean_over_throws(&solution, &state), 2.0 * solution.error_bound() + 1e-9);
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn a_position_is_worth_the_mean_of_its_best_replies(variant in any_variant(GameKind::Puluc), track in 4..7u8) {
        // Ordinary sticks keep the games short, and so the solve quick.
        let small = variant.with("track", &track.to_string())?.with("pieces", "2")?.with("face_up", "0.5")?.with("sticks", "2")?;
        with_game!(&small.tidied(), |game| assert_each_chance_follows_from_the_next(&game));
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn games_end_wherever_there_is_no_warning(variant in with_any_opening(small_variant())) {
        let game: Puluc = variant.game();
        for name in ["random", "optimal"].into_iter().filter(|_| variant.why_endless().is_none()) {
            let player = Player::new(&game, name)?;
            let never_ends = exact(&game, &player, &player, &Context::new())?.never_ends();
            prop_assert_eq!(never_ends, 0.0, "{} in {}", name, variant);
        }
    }
}

fn small_variant() -> impl Strategy<Value = Variant> {
    (any_variant(GameKind::Puluc), 1..9u8, 1..3u8, 1..3u8).prop_map(|(variant, track, pieces, in_play)| {
        let changes = [("track", track), ("pieces", pieces), ("in_play", in_play)];
        let small =
            changes.iter().fold(variant, |variant, (name, value)| variant.with(name, &value.to_string()).unwrap());
        small.with("face_up", "0.5").unwrap()
    })
}

#[test]
fn that_holds_in_buffa_too() {
    assert_each_chance_follows_from_the_next(&game::<Buffa>("track=12 pieces=1 dice=2 max_move=optional"));
}

#[test]
fn a_game_that_can_be_solved_by_hand() {
    // Two sticks throw 1 half of the time. Whoever enters on the one space is captured by the enemy's next 1, and
    // otherwise goes home with the next throw. So the player to throw wins with the chance p, where
    // p = 1/2 * (1/2 * 0 + 1/2 * (1 - p)) + 1/2 * (1 - p), which is 3/7.
    let game: Puluc = game("track=1 pieces=1 sticks=2 rule=8.1-instant");
    let solution = solve(&game).unwrap();
    assert_near(solution.win_chance(game.start()).unwrap(), 3.0 / 7.0, solution.error_bound());
    let random = Player::new(&game, "random").unwrap();
    assert_near(exact(&game, &random, &random, &Context::new()).unwrap().win_chance(Seat::First), 3.0 / 7.0, 1e-12);
}

#[test]
fn a_game_that_never_ends_is_worth_half_a_win_and_has_no_means() {
    let game: Puluc = game("track=1 pieces=1 counting=alike");
    assert_near(solve(&game).unwrap().win_chance(game.start()).unwrap(), 0.5, 1e-7);
    let random = Player::new(&game, "random").unwrap();
    let figures = exact(&game, &random, &random, &Context::new()).unwrap();
    assert_near(figures.never_ends(), 1.0, 1e-12);
    assert_eq!(figures.means(), None);
}

#[test]
fn the_second_throw_of_a_turn_has_a_win_chance_of_its_own() {
    let game: Puluc = game("pieces=2 throw_mode=two");
    let solution = solve(&game).unwrap();
    let mut state = thrown(&game, "0x2 | 0 6", "2");
    let enter = move_from(&state, 0);
    game.play(&mut state, enter);
    assert_eq!((state.seat(), state.phase()), (Seat::First, Phase::Throw));

    let with_one_throw_left = solution.win_chance_in(&state, Seat::First).unwrap();
    assert_near(with_one_throw_left, mean_over_throws(&solution, &state), 1e-6);
    let with_two = solution.win_chance(state.seen_by(Seat::First)).unwrap();
    assert!((with_two - with_one_throw_left).abs() > 0.01);

    let of_other_rules = solve(&crate::testing::game::<Puluc>("pieces=2")).unwrap();
    assert!(of_other_rules.win_chance_in(&state, Seat::First).is_err());
}

#[test]
fn a_state_of_a_larger_variant_is_refused() {
    let solution = solve(&game::<Puluc>("pieces=1")).unwrap();
    assert!(solution.ranked_moves(&thrown(&Puluc::default(), "0x5 | 0x5", "2")).is_err());
}

#[test]
fn work_that_nobody_asked_for_has_a_lower_limit() {
    let context = Context::new().with_memory(u64::MAX);
    let fits = |rules: &str, purpose| check_size(&game::<Puluc>(rules), purpose, &context).is_ok();
    assert!(fits("", Purpose::BestPlayIfQuick));
    assert!(!fits("", Purpose::PairIfQuick));
    assert!(fits("track=14", Purpose::BestPlay));
    assert!(!fits("track=14", Purpose::BestPlayIfQuick));
    assert!(!fits("track=14", Purpose::PairBesideRun));
    assert!(!fits("track=50 pieces=15", Purpose::BestPlay));
}

#[test]
#[cfg(feature = "system")]
fn a_cached_table_need_only_fit_in_memory_while_it_is_sound() {
    let game: Puluc = game("pieces=3");
    let folder = tempfile::tempdir().unwrap();
    let roomy = Context::new().with_cache(folder.path(), u64::MAX);
    let tight = roomy.clone().with_memory(500_000);
    assert!(matches!(solve_with(&game, &tight), Err(Error::TooLarge { .. })));

    let solved = solve_with(&game, &roomy).unwrap();
    let loaded = solve_with(&game, &tight).unwrap();
    assert_eq!(loaded.win_chance(game.start()).unwrap(), solved.win_chance(game.start()).unwrap());

    let table = std::fs::read_dir(folder.path()).unwrap().next().unwrap().unwrap().path();
    std::fs::write(table, "damaged").unwrap();
    assert!(matches!(solve_with(&game, &tight), Err(Error::TooLarge { .. })));
}

#[test]
fn a_cancelled_solve_stops() {
    let context = Context::new();
    context.cancel();
    assert!(matches!(solve_with(&Puluc::default(), &context), Err(Error::Interrupted)));
}
