//! The main results of a run, in sentences. Each holds for named rules and policies.

mod effects;
mod handicap;
mod lead;
mod skill;
mod statements;
mod steps;
mod trends;
mod unfinished;
pub mod unlike_turns;
mod wording;

pub use self::lead::{Lead, MIN_GAMES_TO_FIND_NOTHING};
use self::statements::MAX_PAIRS;
pub use self::statements::{Finding, HeadlineSubject};
use self::steps::describe_steps;
use self::trends::describe_trend;
use self::unlike_turns::families_to_tell;
use self::wording::doubt_about_edge;
use crate::order::Order;
use crate::policy::EvaluatorKind;
use crate::stats::Unit;
use crate::study::{Figure, Results};
use crate::text::{capital, counted};

/// The game itself, then skill, then what each swept axis changes.
pub fn findings(results: &Results) -> Vec<Finding> {
    let experiment = &results.experiment;
    let featured_cells = experiment.featured_pairs(MAX_PAIRS).into_iter().map(|pair| experiment.reference() + pair);
    let featured_cells = featured_cells.in_order_of(|&index| index != experiment.main_cell());

    let mut findings = Vec::from_iter(featured_cells.iter().map(|&index| about_the_game(results, index)));
    if let Some(judge) = experiment.drama_judge() {
        findings.extend(featured_cells.iter().filter_map(|&index| about_drama(results, index, judge)));
    }
    findings.extend(handicap::about_handicaps(results));
    findings.extend(skill::about_matchups(results));
    for axis in experiment.swept() {
        let (of_skill, families): (Vec<_>, Vec<_>) =
            families_to_tell(results, axis).partition(|family| family.figure == Figure::SKILL);
        let of_cells = featured_cells.iter().map(|&index| (index, &families));
        for (index, families) in of_cells.chain(results.matchup_of_skill().map(|matchup| (matchup.index, &of_skill))) {
            let mut sentences = Vec::new();
            for family in families {
                match family.trend_at(experiment, index) {
                    Some(trend) => sentences.push(describe_trend(results, family, trend)),
                    None => sentences.extend(describe_steps(results, family, index)),
                }
            }
            let conditions = match families.first() {
                Some(family) if family.figure == Figure::SKILL => {
                    format!("{}; {}", experiment.rules(index, &[axis]), skill::players(experiment, index))
                }
                Some(_) => experiment.conditions(index, &[axis]),
                None => continue,
            };
            findings.push(Finding { topic: capital(experiment.title(axis)), conditions, sentences });
        }
    }
    findings
}

/// Who wins in one cell, and how long its games last.
fn about_the_game(results: &Results, index: usize) -> Finding {
    let tally = &results.tallies[index];
    let all_finished = tally.unfinished() == 0;
    let mut sentences = Vec::new();
    if !all_finished {
        sentences.push(format!("{}.", unfinished::tell_count(results, index)));
    }
    if let Some(rate) = results.estimate(index, Figure::FIRST_WIN_RATE) {
        let doubt = if all_finished { doubt_about_edge(rate) } else { String::new() };
        let games = counted(tally.finished(), if all_finished { "game" } else { "finished game" });
        sentences.push(format!("The first player wins {} of {games}{doubt}.", rate.text(Unit::Percent, "")));
    }
    if let Some(mean) = tally.turns_mean() {
        let game = if all_finished { "game" } else { "finished game" };
        let turns = mean.text(Unit::Plain, "turns");
        sentences.push(format!("A {game} lasts {turns} on average, both players counted."));
    }
    let conditions = results.experiment.conditions(index, &[]);
    Finding { topic: "The game".to_owned(), conditions, sentences }
}

/// How the win chance moves in one cell's games, unless none finished.
fn about_drama(results: &Results, index: usize, judge: EvaluatorKind) -> Option<Finding> {
    let [lowest, changes, decided, swing] = Figure::DRAMA;
    let text = |figure: Figure, noun| Some(figure.in_tally(&results.tallies[index])?.text(figure.unit, noun));
    let sentences = vec![
        format!("On average the winner's chance falls as low as {}.", text(lowest, "")?),
        format!("The favourite changes {} a game.", text(changes, "times")?),
        format!("A game's largest swing in one turn averages {}.", text(swing, "percentage points")?),
        format!("{} of all turns are played once the game is all but decided.", text(decided, "")?),
        judge.explanation().to_owned(),
    ];
    let conditions = results.experiment.conditions(index, &[]);
    Some(Finding { topic: "Drama".to_owned(), conditions, sentences })
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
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
            assert!((8..=40).contains(&alarms), "{verbs:?} is said for {alarms} of 1,000 seeds");
        }
    }

    #[test]
    fn a_finding_names_its_conditions_the_ends_of_its_range_and_any_change_of_sign() {
        let results = results("track = [9, 25]\nmax_move = ['off', 'on']\npolicies = 'careful'\ngames = 100000");
        let finding = findings(&results).into_iter().find(|finding| finding.topic == "Maximum-move rule").unwrap();
        assert_eq!(finding.conditions, "Puluc, 9 spaces, 5 pieces, rule 8; careful on both sides");
        let on_length = finding.sentences.iter().find(|sentence| sentence.contains("lengthens the game by")).unwrap();
        let [low_end, high_end] = ["(25 spaces) to ", "turns (9 spaces): "];
        assert!(on_length.contains(low_end) && on_length.contains(high_end), "{on_length}");
        assert!(on_length.ends_with("1 up and 1 down, so its sign changes."), "{on_length}");
    }
}
