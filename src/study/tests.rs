//! The statistics, against exact values over many seeds.

use rayon::prelude::*;

use super::{Exact, Family, Figure, Results};
use crate::chance::Seed;
use crate::engine::{Fixture, MAX_TURNS, Shard, Tables};
use crate::experiment::Experiment;
use crate::games::Seat;
use crate::games::puluc::Puluc;
use crate::report::findings;
use crate::solve::Solver;
use crate::stats::Estimate;

const SEEDS: u64 = 1000;

fn played(text: &str, seed: u64) -> Results {
    let (experiment, solver) =
        (Experiment { seed: Seed(seed), ..Experiment::from_toml(text).unwrap() }, Solver::default());
    let tally = |cell| {
        let fixture = Fixture::<Puluc>::of(&cell, experiment.seed, &mut Tables::new(&solver)).unwrap();
        fixture.tally(0..experiment.games, MAX_TURNS, experiment.extras.detail).unwrap()
    };
    Results { tallies: experiment.cells().map(tally).collect(), ..Results::blank(experiment.clone(), Shard::WHOLE) }
}

fn over_seeds(text: &str) -> Vec<Results> {
    (1..=SEEDS).into_par_iter().map(|seed| played(text, seed)).collect()
}

fn exact(results: &Results, index: usize) -> Exact {
    let solver = Solver::default();
    Exact::of(
        &Fixture::<Puluc>::of(&results.experiment.cell(index), Seed(1), &mut Tables::new(&solver)).unwrap(),
        &solver,
    )
    .unwrap()
}

fn assert_covers(name: &str, runs: &[Results], truth: f64, estimate: impl Fn(&Results) -> Option<Estimate>) {
    let covers = |run: &&Results| {
        estimate(run).and_then(|estimate| estimate.interval).is_some_and(|[low, high]| (low..=high).contains(&truth))
    };
    let covered = runs.iter().filter(covers).count();
    assert!(
        (930..=970).contains(&covered),
        "the interval of {name} covers its exact value for {covered} of {SEEDS} seeds"
    );
}

#[test]
fn intervals_cover_exact_values_95_times_in_100() {
    let runs = over_seeds("track = 6\npieces = 2\nrule = [8, 8.1]\ngames = 1000");
    let [mirror, weak_first, strong_first, other_rule] = [0, 1, 2, 4].map(|index| exact(&runs[0], index));
    let turns = |exact: Exact| exact.means.unwrap()[0];
    let difference =
        |run: &Results, figure| Family::of(run, run.experiment.swept()[0], figure).comparisons[0].difference;
    assert_covers("a win rate", &runs, mirror.wins[0], |run| run.tallies[0].win_rate(Seat::First));
    assert_covers("a mean length", &runs, turns(mirror), |run| run.tallies[0].turns_mean());
    assert_covers("a matchup", &runs, strong_first.wins[0].midpoint(weak_first.wins[1]), |run| {
        Some(run.matchup(2)?.win_rate)
    });
    assert_covers("a difference of rates", &runs, other_rule.wins[0] - mirror.wins[0], |run| {
        difference(run, Figure::FIRST_WIN_RATE)
    });
    assert_covers("a difference of means", &runs, turns(other_rule) - turns(mirror), |run| {
        difference(run, Figure::TURNS)
    });
}

#[test]
fn variants_that_play_alike_are_seldom_called_different() {
    let runs = over_seeds("pieces = 1\nrescue = ['instant', 'escort']\npolicies = 'random'\ngames = 500");
    for verbs in [["raises", "lowers"], ["lengthens", "shortens"]] {
        let says_so = |run: &&Results| {
            findings(run)
                .iter()
                .flat_map(|finding| &finding.sentences)
                .any(|text| verbs.iter().any(|verb| text.contains(verb)))
        };
        let alarms = runs.iter().filter(says_so).count();
        assert!((20..=70).contains(&alarms), "{verbs:?} is said for {alarms} of {SEEDS} seeds");
    }
}

#[test]
fn a_finding_names_its_conditions_and_any_change_of_sign() {
    let results = played("track = [9, 25]\nmax_move = ['off', 'on']\npolicies = 'careful'\ngames = 20000", 1);
    let finding = findings(&results).pop().unwrap();
    assert_eq!(finding.conditions, "Puluc, 9 spaces, 5 pieces, rule 8; careful on both sides");
    assert!(
        finding.sentences[1].contains("lengthens the game by")
            && finding.sentences[1].ends_with("1 up and 1 down, so its sign changes.")
    );
}
