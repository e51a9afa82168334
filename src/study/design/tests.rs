use itertools::Itertools;
use proptest::prelude::*;

use super::*;
use crate::context::Context;
use crate::games::Seat;
use crate::testing::{is_refusal, results, seeded};

fn brief(space: &str, wishes: &[&str]) -> Result<Brief> {
    let wishes = wishes.iter().map(|&wish| wish.to_owned()).collect_vec();
    Brief::new(Experiment::from_toml(space).unwrap(), &wishes, Pace { seconds: 6.0 })
}

fn search(space: &str, wishes: &[&str]) -> Vec<Candidate> {
    brief(space, wishes).unwrap().search(&Context::new()).unwrap()
}

/// Holds a search against a sweep of the whole space, whose other seed makes it independent.
fn assert_agrees_with_a_full_sweep(space: &str, turns: [f64; 2], first: [f64; 2]) -> Vec<Candidate> {
    let wishes = [format!("turns={}..{}", turns[0], turns[1]), format!("first={}..{}", first[0], first[1])];
    let brief = brief(space, &wishes.each_ref().map(String::as_str)).unwrap();
    let candidates = brief.search(&Context::new()).unwrap();

    let sweep = results(&format!("{space}\nseed = 2"));
    let mut clear_verdicts = Vec::new();
    for (cell, tally) in sweep.experiment.cells().zip(&sweep.tallies) {
        let figures =
            [(tally.turns_mean().unwrap(), turns), (tally.win_rate(Seat::First).unwrap().times(100.0), first)];
        // Three times the interval leaves room for the chance of both the sweep and the search.
        let wide = figures.map(|(figure, range)| (figure.widened(3.0).ends(), range));
        let expected = if wide.iter().all(|([least, most], [low, high])| low <= least && most <= high) {
            Meets::Yes
        } else if wide.iter().any(|([least, most], [low, high])| most < low || least > high) {
            Meets::No
        } else {
            continue;
        };
        let candidate = candidates.iter().find(|candidate| candidate.cell.variant == cell.variant).unwrap();
        assert_eq!(candidate.meets(&brief.wishes), expected, "{cell}");
        clear_verdicts.push(expected);
    }
    assert!(clear_verdicts.iter().filter(|&&meets| meets == Meets::Yes).count() >= 2, "{clear_verdicts:?}");
    assert!(clear_verdicts.contains(&Meets::No));
    candidates
}

#[test]
fn between_chains_it_recommends_what_a_full_sweep_would() {
    let space = "track = '2..15'\npieces = '1..6'\nrule = [8, 8.1]\npolicies = 'careful'\ngames = 20000";
    let candidates = assert_agrees_with_a_full_sweep(space, [35.0, 50.0], [47.0, 53.0]);
    let finalists = candidates.iter().filter(|candidate| candidate.stage == Stage::Final).count();
    assert!(3 * finalists < candidates.len(), "{finalists} finalists");
}

#[test]
fn between_experts_it_recommends_what_a_full_sweep_would() {
    let space = "track = '3..7'\npieces = '1..3'\nrule = [8, 8.1]\npolicies = 'casual'\ngames = 10000";
    assert_agrees_with_a_full_sweep(space, [15.0, 21.0], [45.0, 55.0]);
}

#[test]
fn between_best_players_it_recommends_what_a_full_sweep_would() {
    let space = "track = '3..8'\npieces = '1..2'\narrival = 'exact'\npolicies = 'optimal'\ngames = 5000";
    assert_agrees_with_a_full_sweep(space, [12.0, 20.0], [40.0, 60.0]);
}

#[test]
fn a_finalists_figures_are_those_of_a_run_with_the_same_seed() {
    let rules = "pieces = 3\nthrow_mode = 'two'\ngames = 2000\nseed = 7\n";
    let space = format!("{rules}handicap = 1\nfirst = 'careful'\nsecond = 'random'");
    let candidate = search(&space, &["upset=1..99"]).remove(0);
    let run = results(&format!("{rules}handicap = [-1, 1]\npolicies = ['careful', 'random']"));
    let is_careful_giving =
        |index| run.experiment.handicap_in(index).0 == 1 && run.experiment.cell(index).policy(Seat::First) == "careful";
    let matchup = run.matchups().find(|matchup| is_careful_giving(matchup.index)).unwrap();
    let seatings =
        [matchup.index, run.experiment.other_seating(matchup.index).unwrap()].map(|index| &run.tallies[index]);
    let mean = |of: fn(&crate::engine::Tally) -> Option<Estimate>| {
        seatings.iter().map(|tally| of(tally).unwrap().value / 2.0).sum::<f64>()
    };

    let assert_is = |criterion, expected: f64| {
        let value = candidate.figure(criterion).unwrap().value;
        assert!((value - expected).abs() < 1e-9, "{criterion:?} is {value}, not {expected}");
    };
    assert_is(Criterion::Upset, 1.0 - matchup.win_rate.value);
    assert_is(Criterion::First, mean(|tally| tally.win_rate(Seat::First)));
    assert_is(Criterion::Turns, mean(|tally| tally.turns_mean()));
    assert_is(Criterion::Minutes, mean(|tally| tally.throws.mean()) / 10.0);
}

#[test]
fn a_long_game_is_the_90th_percentile_of_the_throws() {
    let space = "policies = 'careful'\ngames = 2000";
    let throws = results(space).tallies[0].lengths.percentile(90).unwrap();
    let long_game = search(space, &["turns=1..99"])[0].figure(Criterion::LongGame).unwrap();
    assert!((long_game.value - f64::from(throws) / 10.0).abs() < 1e-9);
}

#[test]
fn if_nothing_qualifies_the_nearest_comes_first_and_is_measured_afresh() {
    let nearest = search("track = '5..15'\npolicies = 'careful'\ngames = 5000", &["turns=500..600"]).remove(0);
    assert_eq!(nearest.cell.option("track").unwrap(), "15");
    assert_eq!(nearest.stage, Stage::Final);
}

#[test]
fn a_variant_with_unfinished_games_is_never_recommended() {
    let brief = brief("policies = 'careful'\nmax_turns = 60\ngames = 5000", &["turns=1..99"]).unwrap();
    assert_eq!(brief.search(&Context::new()).unwrap()[0].meets(&brief.wishes), Meets::No);
}

#[test]
fn a_wish_is_met_only_by_a_whole_interval() {
    let wish = Wish::parse(GameKind::Puluc, "First = 48% .. 52%").unwrap();
    let meets = |low: f64, high: f64| wish.is_met_by(Estimate::between(low.midpoint(high), [low, high]));
    assert_eq!(meets(0.49, 0.51), Meets::Yes);
    assert_eq!(meets(0.51, 0.53), Meets::Unsure);
    assert_eq!(meets(0.53, 0.55), Meets::No);
}

#[test]
fn a_wish_that_makes_no_sense_is_refused_with_its_cause() {
    for (space, wish, cause) in [
        ("", "minutes=11..9", "reversed"),
        ("", "minuets=9..11", "did you mean 'minutes'?"),
        ("", "minutes=10", "no range"),
        ("", "minutes=10..10", "only one value"),
        ("", "minutes=9,5..11", "not a number"),
        ("", "first=0.48..0.52", "in percent"),
        ("", "first=50..150", "beyond 100%"),
        ("", "upset=40..60", "equal players"),
        ("game = 'buffa'", "helpless_turns=0..2", "cannot be measured in Buffa"),
    ] {
        let error = brief(&format!("{space}\npolicies = 'careful'"), &[wish]).err().expect(wish);
        assert!(error.to_string().contains(cause), "{wish}: {error}");
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_text_is_a_usable_range_or_is_refused(text in "(turns|first|[a-z]{0,3})=?[-0-9.%e ]{0,4}(\\.\\.)?[-0-9.%e ]{0,4}") {
        match Wish::parse(GameKind::Puluc, &text) {
            Ok(wish) => {
                let [low, high] = wish.ends();
                prop_assert!(low < high);
                prop_assert!(!wish.miss(0.5).is_nan());
            }
            Err(error) => prop_assert!(is_refusal(&error)),
        }
    }
}
