//! The statistics, against exact values over many seeds.

use rayon::prelude::*;

use super::{Family, Figure, Margins, Results};
use crate::experiment::Experiment;
use crate::games::Seat;
use crate::solve::Exact;
use crate::stats::{Estimate, LEVEL};
use crate::testing::results;

const SEEDS: u64 = 1000;
const SWEEP: &str = "track = 6\npieces = 2\nrule = [8, 8.1]";

/// The places of some of the sweep's cells.
const BOTH_RANDOM: usize = 0;
const RANDOM_FIRST: usize = 1;
const CAREFUL_FIRST: usize = 2;
const BOTH_RANDOM_UNDER_8_1: usize = 4;

fn assert_covers(name: &str, runs: &[Results], truth: f64, estimate: impl Fn(&Results) -> Option<Estimate>) {
    let covers = |run: &&Results| {
        let [low, high] = estimate(run).unwrap().interval.unwrap();
        (low..=high).contains(&truth)
    };
    let covered = runs.iter().filter(covers).count();
    assert!(
        (930..=970).contains(&covered),
        "the interval of {name} covers its exact value for {covered} of {SEEDS} seeds"
    );
}

/// From rule 8 to rule 8.1, between random players.
fn difference(run: &Results, figure: Figure) -> Option<Estimate> {
    let family = run.families.iter().find(|family| family.figure == figure)?;
    family.comparisons.iter().find(|comparison| comparison.from == BOTH_RANDOM)?.difference
}

#[test]
fn intervals_cover_exact_values_95_times_in_100() {
    let runs: Vec<Results> =
        (1..=SEEDS).into_par_iter().map(|seed| results(&format!("{SWEEP}\ngames = 1000\nseed = {seed}"))).collect();
    let exact: Vec<Exact> = results(&format!("{SWEEP}\ngames = 1\nexact = true")).exact.into_iter().flatten().collect();
    let first_wins = |cell: usize| exact[cell].win_chance(Seat::First);
    let turns = |cell: usize| exact[cell].means().unwrap().turns;

    assert_covers("a win rate", &runs, first_wins(BOTH_RANDOM), |run| run.tallies[BOTH_RANDOM].win_rate(Seat::First));
    assert_covers("a mean length", &runs, turns(BOTH_RANDOM), |run| run.tallies[BOTH_RANDOM].turns_mean());
    let careful_wins = first_wins(CAREFUL_FIRST).midpoint(exact[RANDOM_FIRST].win_chance(Seat::Second));
    assert_covers("a matchup", &runs, careful_wins, |run| Some(run.matchup(CAREFUL_FIRST)?.win_rate));
    let of_rates = first_wins(BOTH_RANDOM_UNDER_8_1) - first_wins(BOTH_RANDOM);
    assert_covers("a difference of rates", &runs, of_rates, |run| difference(run, Figure::FIRST_WIN_RATE));
    let of_means = turns(BOTH_RANDOM_UNDER_8_1) - turns(BOTH_RANDOM);
    assert_covers("a difference of means", &runs, of_means, |run| difference(run, Figure::TURNS));
}

#[test]
fn a_difference_within_the_experts_margins_is_not_real_however_many_games_show_it() {
    let experiment = Experiment::from_toml("track = [12, 13]\npieces = 3\npolicies = 'expert'").unwrap();
    let margins = Margins::of_cells(&experiment);

    let rate = |cell: usize, rate| margins[cell].applied(Figure::FIRST_WIN_RATE, Estimate::wilson(rate, 1e12));
    let is_real = |gap: f64| {
        let estimates = [Some(rate(0, 0.5)), Some(rate(1, 0.5 + gap))];
        Family::of(&experiment, &estimates, experiment.swept()[0], Figure::FIRST_WIN_RATE, LEVEL).has_effect()
    };
    let margin = rate(0, 0.5).margin + rate(1, 0.5).margin;
    assert!(margin > 0.0);
    assert_eq!([is_real(0.95 * margin), is_real(1.05 * margin)], [false, true]);
}
