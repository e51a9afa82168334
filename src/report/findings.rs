//! The main results of a run, in sentences. Each holds for named rules and policies; none pools cells.

use itertools::Itertools;

use crate::games::Seat;
use crate::stats::{Estimate, Unit};
use crate::study::{Comparison, Family, Figure, Results};
use crate::text;
use crate::text::{capital, counted};

/// The most pairs of policies, and the most pairs of values of one option, that get sentences.
const MAX_PAIRS: usize = 3;
const MAX_STEPS: usize = 3;

/// Some sentences, and the rules and policies that they hold for.
#[derive(Clone, Debug)]
pub struct Finding {
    pub topic: String,
    pub conditions: String,
    pub sentences: Vec<String>,
    /// Whether it belongs in a short summary.
    pub main: bool,
}

pub fn findings(results: &Results) -> Vec<Finding> {
    let experiment = &results.experiment;
    let cells =
        experiment.featured_pairs(MAX_PAIRS).into_iter().map(|pair| experiment.reference() + pair).collect_vec();
    let mut findings = cells.iter().map(|&index| baseline(results, index)).collect_vec();
    findings.extend(skill(results));
    for axis in experiment.swept() {
        let families = results.families_along(axis).collect_vec();
        let mut steps = Family::steps(experiment, axis);
        if experiment.is_numeric(axis) {
            steps = vec![steps[experiment.place(experiment.reference(), axis).min(steps.len() - 1)]];
        }
        for (&step, &index) in steps.iter().take(MAX_STEPS).cartesian_product(&cells) {
            findings.push(Finding {
                topic: capital(experiment.title(axis)),
                conditions: experiment.conditions(index, &[axis]),
                sentences: families.iter().map(|family| change(results, family, index, step)).collect(),
                main: cells.last() == Some(&index),
            });
        }
    }
    findings
}

fn baseline(results: &Results, index: usize) -> Finding {
    let tally = &results.tallies[index];
    let wins = tally.win_rate(Seat::First).map(|rate| {
        let [low, high] = rate.ends();
        let doubt = if tally.unfinished() == 0 && (low..=high).contains(&0.5) {
            ", which is too near a half to tell from chance"
        } else {
            ""
        };
        format!("The first player wins {} of {}{doubt}.", rate.text(Unit::Percent, ""), counted(tally.games(), "game"))
    });
    let length = tally.turns_mean().map(|mean| {
        let game = if tally.unfinished() > 0 { "finished game" } else { "game" };
        format!("A {game} lasts {} on average, both players counted.", mean.text(Unit::Plain, "turns"))
    });
    let unfinished = (tally.unfinished() > 0).then(|| {
        format!(
            "Unfinished after {}: {}.",
            counted(results.experiment.max_turns, "turn"),
            counted(tally.unfinished(), "game")
        )
    });
    let sentences = [wins, length, unfinished].into_iter().flatten().collect();
    Finding {
        topic: "The game".to_owned(),
        conditions: results.experiment.conditions(index, &[]),
        sentences,
        main: true,
    }
}

/// The most lopsided matchups.
fn skill(results: &Results) -> Option<Finding> {
    let experiment = &results.experiment;
    let (reference, pairs) = (experiment.reference(), experiment.pair_count());
    let matchups = (reference..reference + pairs).filter_map(|index| results.matchup(index));
    let strongest = matchups.sorted_by(|a, b| b.win_rate.value.total_cmp(&a.win_rate.value));
    let distinct = strongest.unique_by(|matchup| {
        experiment.cell(matchup.index).policies.iter().map(ToString::to_string).sorted().collect_vec()
    });
    let sentences = distinct.take(MAX_PAIRS).map(|matchup| {
        let [policy, opponent] = experiment.cell(matchup.index).policies;
        let [low, high] = matchup.win_rate.ends();
        let aside = match matchup.unfinished {
            0 if (low..=high).contains(&0.5) => ", which is too near a half to tell from chance".to_owned(),
            0 => String::new(),
            games => format!(", with {} unfinished", counted(games, "game")),
        };
        let everywhere =
            (matchup.index % pairs..results.tallies.len()).step_by(pairs).filter_map(|index| results.matchup(index));
        let (rates, unfinished): (Vec<Estimate>, Vec<u64>) =
            everywhere.map(|matchup| (matchup.win_rate, matchup.unfinished)).unzip();
        let caveat = if unfinished.iter().any(|&games| games > 0) { ", some with unfinished games" } else { "" };
        let across = range(&rates, Unit::Percent)
            .map(|range| format!(" Across all {} variants it runs {range}{caveat}.", rates.len()));
        let rate = matchup.win_rate.text(Unit::Percent, "");
        format!(
            "Over both seatings, {policy} wins {rate} of its games against {opponent}{aside}.{}",
            across.unwrap_or_default()
        )
    });
    let (sentences, conditions) = (sentences.collect_vec(), experiment.rules(reference, &[]));
    (!sentences.is_empty()).then(|| Finding { topic: "Skill".to_owned(), conditions, sentences, main: true })
}

/// What one step along an axis does to a figure, at one cell and then across the sweep.
fn change(results: &Results, family: &Family, index: usize, step: [usize; 2]) -> String {
    let (experiment, axis, figure) = (&results.experiment, family.axis, family.figure);
    let [from, to] = step.map(|place| experiment.label(axis, place));
    let comparison = family.at(experiment, index, step);
    let write = |difference: Estimate| difference.text(figure.unit.of_difference(), figure.noun);
    let effect = match (comparison.real(), comparison.difference) {
        (Some(difference), _) => {
            let verbs = if figure == Figure::TURNS { ["shortens", "lengthens"] } else { ["lowers", "raises"] };
            let object = if figure == Figure::TURNS { "the game" } else { figure.title };
            format!(
                "{} {object} by {}",
                verbs[usize::from(difference.value > 0.0)],
                write(difference.times(difference.value.signum()))
            )
        }
        (None, Some(difference)) => {
            let excludes_zero = difference.ends().iter().product::<f64>() > 0.0 && comparison.p_holm.is_some();
            let among = if excludes_zero {
                format!(" among {}", counted(family.comparisons.len(), "comparison"))
            } else {
                String::new()
            };
            format!("changes {} by {}, too little to tell from chance{among}", figure.title, write(difference))
        }
        (None, None) => {
            format!("has an effect on {} that cannot be measured, since games went unfinished", figure.title)
        }
    };
    format!("Going from {from} to {to} {effect}.{}", across(results, family, index, step).unwrap_or_default())
}

/// The range and the signs of the same change under the sweep's other rules, with the same policies.
fn across(results: &Results, family: &Family, index: usize, step: [usize; 2]) -> Option<String> {
    let (experiment, axis) = (&results.experiment, family.axis);
    let alike = |comparison: &&Comparison| {
        let same_step = [comparison.from, comparison.to].map(|cell| experiment.place(cell, axis)) == step;
        comparison.from % experiment.pair_count() == index % experiment.pair_count()
            && (same_step || experiment.is_numeric(axis))
    };
    let comparisons = family.comparisons.iter().filter(alike).collect_vec();
    let differences = comparisons.iter().filter_map(|comparison| comparison.difference).collect_vec();
    let range = range(&differences, family.figure.unit.of_difference())?;
    let real = || comparisons.iter().filter_map(|comparison| comparison.real());
    let (up, down) = (real().filter(|real| real.value > 0.0).count(), real().filter(|real| real.value < 0.0).count());
    let counts = [
        (up, "up"),
        (down, "down"),
        (differences.len() - up - down, "too small to tell"),
        (comparisons.len() - differences.len(), "with unfinished games"),
    ];
    let counts =
        text::list(counts.iter().filter(|(count, _)| *count > 0).map(|(count, kind)| format!("{count} {kind}")));
    let others = experiment.swept().into_iter().filter(|&other| other != axis).map(|other| experiment.title(other));
    let scope = match (experiment.is_numeric(axis), text::list(others)) {
        (true, others) if others.is_empty() => format!("steps in {}", experiment.title(axis)),
        (true, others) => format!("steps in {}, under every {others},", experiment.title(axis)),
        (false, others) => format!("settings of {others}"),
    };
    let sign = if up > 0 && down > 0 { ", so its sign changes" } else { "" };
    Some(format!(
        " Across all {} {scope} the change runs {range} {}: {counts}{sign}.",
        comparisons.len(),
        family.figure.noun
    ))
}

/// "from 3.1 to 8.4", if there are several figures.
fn range(figures: &[Estimate], unit: Unit) -> Option<String> {
    let (least, most) = figures.iter().minmax_by(|a, b| a.value.total_cmp(&b.value)).into_option()?;
    (figures.len() > 1).then(|| format!("from {} to {}", least.rounded(unit), most.rounded(unit)))
}

#[cfg(test)]
mod tests {
    use rayon::prelude::*;

    use super::*;
    use crate::testing::results;

    #[test]
    fn variants_that_play_alike_are_seldom_called_different() {
        let sweep = "pieces = 1\nrescue = ['instant', 'escort']\npolicies = 'random'\ngames = 500";
        let all_said_for = |seed: u64| {
            let findings = findings(&results(&format!("{sweep}\nseed = {seed}")));
            findings.iter().flat_map(|finding| &finding.sentences).join(" ")
        };
        let texts: Vec<String> = (1..=1000).into_par_iter().map(all_said_for).collect();
        for verbs in [["raises", "lowers"], ["lengthens", "shortens"]] {
            let alarms = texts.iter().filter(|text| verbs.iter().any(|verb| text.contains(verb))).count();
            assert!((20..=70).contains(&alarms), "{verbs:?} is said for {alarms} of 1,000 seeds");
        }
    }

    #[test]
    fn a_finding_names_its_conditions_and_any_change_of_sign() {
        let results = results("track = [9, 25]\nmax_move = ['off', 'on']\npolicies = 'careful'\ngames = 20000");
        let finding = findings(&results).into_iter().find(|finding| finding.topic == "Maximum-move rule").unwrap();
        assert_eq!(finding.conditions, "Puluc, 9 spaces, 5 pieces, rule 8; careful on both sides");
        let on_length = finding.sentences.iter().find(|sentence| sentence.contains("lengthens the game by")).unwrap();
        assert!(on_length.ends_with("1 up and 1 down, so its sign changes."), "{on_length}");
    }
}
