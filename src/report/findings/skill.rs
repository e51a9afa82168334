//! What a run says about skill. Only a player fitted to a variant can show how much that variant rewards it.

use itertools::Itertools;

use super::{Finding, MAX_PAIRS, MAY_BE_A_HALF, all, describe_range, may_be_a_half};
use crate::experiment::Experiment;
use crate::policy::PolicyName;
use crate::stats::Unit;
use crate::study::{Matchup, Results};
use crate::text::counted;

/// The most lopsided matchups in the reference variant: those that show skill, and then the others.
pub fn about_matchups(results: &Results) -> Vec<Finding> {
    let experiment = &results.experiment;
    let distinct = results.distinct_matchups().into_iter();
    let (of_skill, others): (Vec<_>, Vec<_>) =
        distinct.partition(|matchup| experiment.cell(matchup.index).shows_skill());

    // A handicap is told in each sentence, with the policy that gives it.
    let conditions = experiment.rules(experiment.reference(), &[experiment.handicap_axis()]);
    let mut findings = Vec::new();
    for (topic, matchups) in [("Skill", of_skill), ("Policies", others)] {
        if !matchups.is_empty() {
            findings.push(Finding {
                topic: topic.to_owned(),
                conditions: conditions.clone(),
                sentences: matchups.into_iter().take(MAX_PAIRS).map(|each| describe_matchup(results, each)).collect(),
                main: true,
            });
        }
    }
    findings
}

/// What a run that compares rules cannot show with its players. If no pair is fair to all rules, it names the command
/// that would.
pub fn caveat_about_players(experiment: &Experiment) -> Option<String> {
    if experiment.swept().is_empty() {
        return None;
    }
    if experiment.reference_cells().any(|index| experiment.cell(index).is_fair_to_any_rules()) {
        let caveat = "Each variant has its own expert, whose faults the intervals do not cover, so a small difference \
                      may come from the experts and not from the rules. 'puluc train' shows how good they are.";
        return experiment.players().any(PolicyName::needs_expert).then(|| caveat.to_owned());
    }
    let place = if experiment.has_own_presets() { ", from within the run's folder" } else { "" };
    Some(format!(
        "A fixed policy suits some rules better than others, so this run cannot show which rules reward skill or how \
         they play between good players; this would{place}: {}",
        experiment.command_with_expert()
    ))
}

/// "expert wins 95% of its games against random", with any handicap. The `rate` is already written.
pub fn tell_wins(experiment: &Experiment, matchup: Matchup, rate: &str) -> String {
    let [policy, opponent] = experiment.cell(matchup.index).policies;
    let handicap = experiment.handicap_in(matchup.index).in_words([&policy, &opponent]);
    let when = handicap.map(|handicap| format!(" when {handicap}")).unwrap_or_default();
    format!("{policy} wins {rate} of its games against {opponent}{when}")
}

/// How one policy fares against another, in one variant and then across the sweep.
fn describe_matchup(results: &Results, matchup: Matchup) -> String {
    let rate = matchup.win_rate.text(Unit::Percent, "");
    let caveat = if matchup.unfinished > 0 {
        format!(", with {} unfinished", counted(matchup.unfinished, "game"))
    } else if may_be_a_half(matchup.win_rate) {
        MAY_BE_A_HALF.to_owned()
    } else {
        String::new()
    };
    let here = format!("Over both seatings, {}{caveat}.", tell_wins(&results.experiment, matchup, &rate));
    // A fixed policy suits some variants better than others, so its range would pass for one of skill.
    match describe_matchup_across_sweep(results, matchup)
        .filter(|_| results.experiment.cell(matchup.index).shows_skill())
    {
        Some(elsewhere) => format!("{here} {elsewhere}"),
        None => here,
    }
}

/// The range of the same policies' matchups, if they met in several variants from the usual start.
fn describe_matchup_across_sweep(results: &Results, matchup: Matchup) -> Option<String> {
    let experiment = &results.experiment;
    let pair = experiment.pair_in(matchup.index);
    let cells_of_pair = (pair..results.tallies.len()).step_by(experiment.pair_count());
    let level_cells = cells_of_pair.filter(|&index| !experiment.cell(index).variant.has_opening());
    let matchups = level_cells.filter_map(|index| results.matchup(index)).collect_vec();

    let rates = matchups.iter().map(|matchup| (matchup.win_rate, matchup.index)).collect_vec();
    let range = describe_range(&rates, Unit::Percent, "", |&index| experiment.labels(index, &experiment.swept()))?;
    let any_unfinished = matchups.iter().any(|matchup| matchup.unfinished > 0);
    let caveat = if any_unfinished { ", some with unfinished games" } else { "" };
    Some(format!("Across {} variants it {range}{caveat}.", all(rates.len())))
}
