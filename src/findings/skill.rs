//! What a run says about skill. Only a player fitted to a variant can show how much that variant rewards it.

use itertools::Itertools;

use super::statements::{Finding, MAX_PAIRS};
use super::wording::{all, describe_range, doubt_about_edge};
use crate::experiment::Experiment;
use crate::stats::{Estimate, Unit};
use crate::study::{Matchup, Results};
use crate::text::counted;

/// The most lopsided matchups in the reference variant: those that show skill, and then the others.
pub fn about_matchups(results: &Results) -> Vec<Finding> {
    let experiment = &results.experiment;
    let distinct = results.distinct_matchups(experiment.reference_cells()).into_iter();
    let (of_skill, others): (Vec<_>, Vec<_>) =
        distinct.partition(|matchup| experiment.cell(matchup.index).shows_skill());

    // A handicap is told in each sentence, with the policy that gives it.
    let conditions = experiment.rules(experiment.reference(), &[experiment.handicap_axis()]);
    let mut findings = Vec::new();
    for (topic, matchups) in [("Skill", of_skill), ("The players", others)] {
        if !matchups.is_empty() {
            findings.push(Finding {
                topic: topic.to_owned(),
                conditions: conditions.clone(),
                sentences: matchups.into_iter().take(MAX_PAIRS).map(|each| describe_matchup(results, each)).collect(),
            });
        }
    }
    findings
}

/// What a run that compares rules cannot show, if it has no pair of players that is fair to all rules.
pub fn caveat_about_habits(experiment: &Experiment) -> Option<&'static str> {
    let has_fair_pair = experiment.reference_cells().any(|index| experiment.cell(index).is_fair_to_any_rules());
    let varies_rules = experiment.swept().into_iter().any(|axis| axis != experiment.handicap_axis());
    (varies_rules && !has_fair_pair).then_some(
        "These policies suit some rules better than others, so good players may find other effects; \
         --policies random,expert shows theirs.",
    )
}

/// "expert against random, taking turns to go first".
pub fn players(experiment: &Experiment, index: usize) -> String {
    let [policy, opponent] = experiment.cell(index).policies;
    format!("{policy} against {opponent}, taking turns to go first")
}

/// "expert wins 95% of its games against random", with any handicap. The `rate` is already written.
pub fn tell_wins(experiment: &Experiment, matchup: Matchup, rate: &str, games: &str) -> String {
    let [policy, opponent] = experiment.cell(matchup.index).policies;
    let handicap = experiment.handicap_in(matchup.index).in_words([&policy, &opponent]);
    let when = handicap.map(|handicap| format!(" when {handicap}")).unwrap_or_default();
    format!("{policy} wins {rate} of its {games} against {opponent}{when}")
}

/// How one policy fares against another, in one variant and then across the sweep.
fn describe_matchup(results: &Results, matchup: Matchup) -> String {
    let experiment = &results.experiment;
    let wins = |rate: Estimate, games| tell_wins(experiment, matchup, &rate.text(Unit::Percent, ""), games);
    let here = match (matchup.unfinished, matchup.share_of_finished) {
        (0, _) => {
            format!(
                "Taking turns to go first, {}{}.",
                wins(matchup.win_rate, "games"),
                doubt_about_edge(matchup.win_rate)
            )
        }
        (unfinished, Some(share)) => {
            let unfinished = counted(unfinished, "game");
            format!("Taking turns to go first, {}, with {unfinished} unfinished.", wins(share, "finished games"))
        }
        (_, None) => format!("Too few games finished to give a figure for {}.", players(experiment, matchup.index)),
    };
    // A fixed policy suits some variants better than others, so its range would pass for one of skill.
    let elsewhere =
        describe_matchup_across_sweep(results, matchup).filter(|_| experiment.cell(matchup.index).shows_skill());
    [here].into_iter().chain(elsewhere).join(" ")
}

/// The range of the same policies' matchups, if they met in several variants from the usual start.
fn describe_matchup_across_sweep(results: &Results, matchup: Matchup) -> Option<String> {
    let experiment = &results.experiment;
    let pair = experiment.pair_in(matchup.index);
    let cells_of_pair = (pair..results.tallies.len()).step_by(experiment.pair_count());
    let level_cells = cells_of_pair.filter(|&index| !experiment.cell(index).variant.has_opening());
    let matchups = level_cells.filter_map(|index| results.matchup(index)).collect_vec();

    let rates =
        matchups.iter().filter(|each| each.unfinished == 0).map(|each| (each.win_rate, each.index)).collect_vec();
    let range = describe_range(&rates, Unit::Percent, "", |&index| experiment.labels(index, &experiment.swept()))?;
    let which = if rates.len() < matchups.len() { " whose games finish" } else { "" };
    Some(format!("Across {} variants{which} it {range}.", all(rates.len())))
}
