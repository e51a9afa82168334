//! Which handicap makes two unequal players most even.

use itertools::Itertools;

use super::statements::{Finding, MAX_PAIRS};
use crate::games::{Seat, Value};
use crate::order::Order;
use crate::stats::{Difference, Estimate, LEVEL, Unit};
use crate::study::{Figure, Results};
use crate::text;

/// How a pair's first-named policy does under one handicap.
#[derive(Clone, Copy)]
struct Trial {
    /// The cell in which that policy goes first.
    index: usize,
    win_rate: Estimate,
}

impl Trial {
    /// The same interval, around how far the rate is from a half.
    fn unevenness(self) -> Estimate {
        let lead = self.win_rate.plus(-0.5);
        lead.times(lead.value.signum())
    }
}

/// One pair of policies under each handicap of the run.
struct Ladder {
    /// From the most even to the least. Those with unfinished games are left out.
    trials: Vec<Trial>,
    is_over_both_seatings: bool,
}

/// A sentence for each of the first few pairs of different policies, if the run sweeps the handicap.
pub fn about_handicaps(results: &Results) -> Option<Finding> {
    let experiment = &results.experiment;
    let axis = experiment.handicap_axis();
    if experiment.len(axis) < 2 {
        return None;
    }
    let mut sentences = Vec::new();
    // As in the charts, pairs that show skill come first, and among those the most lopsided.
    let gap = |index| {
        let rate =
            results.matchup(index).map(|matchup| matchup.win_rate).or(results.tallies[index].win_rate(Seat::First));
        rate.map_or(0.0, |rate| (rate.value - 0.5).abs())
    };
    let by_gap = experiment.reference_cells().highest_first(|&index| gap(index));
    for index in by_gap.in_order_of(|&index| !experiment.cell(index).is_fair_to_any_rules()) {
        let [first, second] = experiment.cell(index).policies;
        let swapped = experiment.with_policies_swapped(index);
        let is_told_already = swapped.is_some_and(|swapped| swapped < index);
        if first.spelling() == second.spelling() || is_told_already {
            continue;
        }
        // Over both seatings the two orders say the same. In one, it is the stronger who must give the handicap.
        let ladders = [Some(index), swapped].into_iter().flatten().filter_map(|index| Ladder::of(results, index));
        let most_even = ladders.min_by(|a, b| a.sort_key(results).total_cmp(&b.sort_key(results)));
        sentences.extend(most_even.map(|ladder| ladder.describe(results)));
    }
    sentences.truncate(MAX_PAIRS);
    let conditions = experiment.rules(experiment.reference(), &[axis]);
    (!sentences.is_empty()).then(|| Finding { topic: "A fair handicap".to_owned(), conditions, sentences })
}

impl Ladder {
    /// That of the pair in the cell at `index`, unless every handicap had unfinished games.
    fn of(results: &Results, index: usize) -> Option<Self> {
        let experiment = &results.experiment;
        let axis = experiment.handicap_axis();
        let cells = (0..experiment.len(axis)).map(|place| experiment.moved(index, axis, place)).collect_vec();
        let is_over_both_seatings = cells.iter().all(|&index| results.matchup(index).is_some());
        let figure = if is_over_both_seatings { Figure::SKILL } else { Figure::FIRST_WIN_RATE };
        let trial = |index| Some(Trial { index, win_rate: results.estimate(index, figure)? });
        let finished = cells.into_iter().filter(|&index| results.unfinished(index, figure) == 0);
        let trials = finished.filter_map(trial).lowest_first(|trial| trial.unevenness().value);
        (!trials.is_empty()).then_some(Self { trials, is_over_both_seatings })
    }

    /// Of a pair's two orders, the one with the lower key is told.
    fn sort_key(&self, results: &Results) -> f64 {
        let best = self.trials[0];
        if self.is_over_both_seatings {
            // The policy that gives the handicap is named first.
            -f64::from(results.experiment.handicap_in(best.index).0)
        } else {
            best.unevenness().value
        }
    }

    fn describe(&self, results: &Results) -> String {
        let experiment = &results.experiment;
        let best = self.trials[0];
        let [policy, opponent] = experiment.cell(best.index).policies;
        let handicap_of = |trial: &Trial| match experiment.handicap_in(trial.index).in_words([&policy, &opponent]) {
            Some(handicap) => format!("when {handicap}"),
            None => "without a handicap".to_owned(),
        };
        let seating = if self.is_over_both_seatings {
            "Taking turns to go first".to_owned()
        } else {
            format!("With {policy} going first")
        };
        let mut text = format!(
            "{seating}, {policy} and {opponent} are most even {}: {policy} then wins {}.",
            handicap_of(&best),
            best.win_rate.text(Unit::Percent, "")
        );

        let rivals = self.trials[1..].iter().filter(|other| !self.is_less_even(other)).collect_vec();
        if !rivals.is_empty() {
            let rivals = rivals
                .iter()
                .map(|rival| format!("{} ({})", handicap_of(rival), rival.win_rate.rounded(Unit::Percent)));
            text += &format!(" As far as this run can tell, they may be as even {}.", text::list(rivals));
        }
        let there = if self.is_over_both_seatings { "" } else { " in that order of play" };
        if self.trials.iter().all(|trial| trial.win_rate.ends_with_margin()[0] > 0.5) {
            text += &format!(" Every handicap tried leaves {policy} ahead{there}.");
        } else if self.trials.iter().all(|trial| trial.win_rate.ends_with_margin()[1] < 0.5) {
            text += &format!(" Every handicap tried leaves {opponent} ahead{there}.");
        }
        let played = experiment.values_played(experiment.kind.handicap_option());
        let best_size = i32::from(experiment.handicap_in(best.index).0);
        if best_size != 0 && !played.contains(&&Value::Number(best_size - best_size.signum())) {
            text += " The next smaller handicap was not played, and may be fairer.";
        }
        if self.trials.len() < experiment.len(experiment.handicap_axis()) {
            text += " Handicaps with unfinished games are left out.";
        }
        text
    }

    /// Whether a trial is further from even than the best, by more than chance.
    fn is_less_even(&self, trial: &Trial) -> bool {
        Difference::between(self.trials[0].unevenness(), trial.unevenness()).p.is_some_and(|p| p < LEVEL)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::results;

    fn answer(settings: &str) -> String {
        about_handicaps(&results(&format!("games = 20000\n{settings}"))).unwrap().sentences.join(" ")
    }

    #[test]
    fn the_stronger_policy_gives_the_handicap_in_both_seats() {
        let answer = answer("handicap = '-4..4'\npolicies = ['random', 'careful']");
        let expected = "Taking turns to go first, careful and random are most even when careful gives 2 pieces";
        assert!(answer.starts_with(expected), "{answer}");
    }

    #[test]
    fn handicaps_of_one_sign_are_judged_in_one_seating_and_say_so() {
        let answer = answer("handicap = '0..1'\npolicies = ['random', 'careful']");
        assert!(answer.starts_with("With careful going first, careful and random are most even when"), "{answer}");
        assert!(answer.ends_with("Every handicap tried leaves careful ahead in that order of play."), "{answer}");
    }

    #[test]
    fn a_handicap_that_overshoots_is_not_passed_off_as_fair() {
        let answer = answer("handicap = [-4, 4]\npolicies = ['hunter', 'careful']");
        assert!(answer.ends_with("The next smaller handicap was not played, and may be fairer."), "{answer}");
    }

    #[test]
    fn a_few_games_do_not_single_out_a_handicap() {
        let results = results("games = 5\nhandicap = '-4..4'\npolicies = ['random', 'careful']");
        assert!(about_handicaps(&results).unwrap().sentences[0].contains("may be as even"));
    }
}
