//! The few sentences that a run's answer begins with.

use itertools::Itertools;

use super::effects::effects;
use super::handicap::about_handicaps;
use super::skill::{caveat_about_habits, tell_wins};
use super::statements::{Headline, HeadlineSubject};
use super::unfinished;
use super::wording::{doubt_about_edge, may_be_a_half, plainly, sources_of_error};
use crate::experiment::{Axis, Experiment};
use crate::games::Seat;
use crate::order::Order;
use crate::stats::{LEVEL, Unit, may_all_be};
use crate::study::{Family, Figure, Matchup, Results, Trend};
use crate::text::{counted, with_noun};

const MAX_HEADLINES: usize = 5;
/// That fewer games than this show no effect is no news.
pub const MIN_GAMES_TO_FIND_NOTHING: u64 = 1000;

pub struct Lead {
    /// Unfinished games and any fair handicap come first, and then the largest effects.
    pub headlines: Vec<Headline>,
    /// A sentence on the rules, policies and games behind them.
    pub conditions: String,
    /// What the numbers of the scoring rules mean, if the run compares some.
    rules: String,
}

impl Lead {
    pub fn of(results: &Results) -> Self {
        let experiment = &results.experiment;
        let index = experiment.main_cell();
        let headline =
            |sentence: Option<String>, subject| Some(Headline { sentence: sentence?, subject, values: Vec::new() });
        let matchup = best_matchup(results);
        let is_about_skill = matchup.is_some_and(|matchup| experiment.cell(matchup.index).shows_skill());
        let effects = effects(results, index);
        // An effect on skill gives the matchup's figures already.
        let is_told = effects.iter().any(|effect| effect.is_effect_on(Figure::SKILL));
        let sentence = matchup.filter(|_| !is_told).map(|matchup| describe_matchup(experiment, matchup));
        let mut about_matchup = headline(sentence, HeadlineSubject::Matchup);

        // These two have their places whatever the effects. The rest fill any room that is left.
        let assured = [
            headline(about_idle_options(results), HeadlineSubject::NoEffect),
            about_matchup.take_if(|_| is_about_skill),
        ];
        // Whoever sweeps the handicap is asking which one is fair.
        let fair_handicap = about_handicaps(results).and_then(|finding| finding.sentences.into_iter().next());
        let mut headlines = Vec::from_iter(headline(unfinished::headline(results), HeadlineSubject::Unfinished));
        headlines.extend(headline(fair_handicap, HeadlineSubject::FairHandicap));
        headlines.extend(effects);
        headlines.truncate(MAX_HEADLINES - assured.iter().flatten().count());
        headlines.extend(assured.into_iter().flatten());
        headlines.extend(about_matchup);
        let the_game = about_the_game(results, index, &headlines);
        headlines.extend(headline(the_game, HeadlineSubject::TheGame));
        headlines.truncate(MAX_HEADLINES);

        let conditions = format!(
            "Unless stated otherwise, these figures are for {}. Each pair of players played {}{}{}.{}{}",
            experiment.conditions(index, &[]),
            counted(experiment.games, "game"),
            if has_both_orders_of_play(experiment) { " in each order of play" } else { "" },
            if experiment.swept().is_empty() { "" } else { " under each set of rules" },
            experiment.drama_judge().map(|judge| format!(" {}", judge.explanation())).unwrap_or_default(),
            caveat_about_habits(experiment).map(|caveat| format!(" {caveat}")).unwrap_or_default()
        );
        Self { headlines, conditions, rules: scoring_rules(experiment) }
    }

    /// For a reader who has no report to explain the rules.
    pub fn conditions_with_rules(&self) -> String {
        format!("{}{}", self.conditions, self.rules)
    }
}

fn has_both_orders_of_play(experiment: &Experiment) -> bool {
    (0..experiment.pair_count()).any(|pair| experiment.with_policies_swapped(pair).is_some_and(|other| other != pair))
}

/// The number of a scoring rule says nothing by itself, so a run that compares some explains them.
fn scoring_rules(experiment: &Experiment) -> String {
    let Some(option) = experiment.kind.option("rule").filter(|&option| experiment.len(Axis::Option(option)) > 1) else {
        return String::new();
    };
    let spec = &experiment.kind.specs()[option];
    experiment.values_played(option).into_iter().map(|value| format!(" {}", spec.meaning(value))).collect()
}

/// The options for which every test could be made, and none found anything.
fn about_idle_options(results: &Results) -> Option<String> {
    let finds_nothing = |family: &Family| {
        family.comparisons.iter().all(|comparison| comparison.p_holm.is_some() && !comparison.is_a_hint())
            && !family.trends.iter().any(Trend::is_a_hint)
    };
    let experiment = &results.experiment;
    let idle = experiment.swept().into_iter().filter(|&axis| results.families_along(axis).all(finds_nothing));
    let titles = idle.map(|axis| format!("the {}", experiment.title(axis))).collect_vec();
    let games = counted(experiment.games, "game");
    let errors = sources_of_error(results.estimate(experiment.main_cell(), Figure::TURNS)?);
    (!titles.is_empty()).then(|| match titles.join(" or ") {
        options if experiment.games < MIN_GAMES_TO_FIND_NOTHING => {
            format!("It takes more than {games} each to tell what {options} does.")
        }
        options => format!("With {games} each, no effect of {options} can be told from {errors}."),
    })
}

/// The most lopsided matchup of the reference variant, if it is beyond chance and all its games finished.
fn best_matchup(results: &Results) -> Option<Matchup> {
    let experiment = &results.experiment;
    let matchups = experiment.reference_cells().filter_map(|index| results.matchup(index)).collect_vec();
    let level = LEVEL / matchups.len() as f64;
    let best = matchups.iter().highest(|matchup| matchup.win_rate.value)?;
    let is_in_doubt = may_be_a_half(best.win_rate) || may_all_be(&[best.win_rate], 0.5, level);
    (best.unfinished == 0 && !is_in_doubt).then_some(*best)
}

fn describe_matchup(experiment: &Experiment, matchup: Matchup) -> String {
    let rate = plainly(matchup.win_rate, Unit::Percent, "");
    format!("Taking turns to go first, {}.", tell_wins(experiment, matchup, &rate, "games"))
}

/// How long a game lasts and who wins it, unless the `earlier` headlines give both figures and neither needs a caveat.
fn about_the_game(results: &Results, index: usize, earlier: &[Headline]) -> Option<String> {
    let tally = &results.tallies[index];
    let rate = results.estimate(index, Figure::FIRST_WIN_RATE).filter(|_| tally.unfinished() == 0)?;
    // Lengths keep one unit throughout.
    let is_in_throws = earlier.iter().any(|headline| headline.is_effect_on(Figure::THROWS));
    let of_length = if is_in_throws { Figure::THROWS } else { Figure::TURNS };
    let (length, wins) = (plainly(of_length.in_tally(tally)?, Unit::Plain, ""), plainly(rate, Unit::Percent, ""));
    let is_told = |figure, value| earlier.iter().any(|each| each.is_effect_on(figure) && each.values.contains(value));
    if is_told(of_length, &length) && is_told(Figure::FIRST_WIN_RATE, &wins) && !may_be_a_half(rate) {
        return None;
    }
    let experiment = &results.experiment;
    let mut named = experiment.swept();
    if !experiment.cell(index).policies.iter().all_equal() {
        named.extend(Seat::BOTH.map(Axis::Policy));
    }
    let opening =
        if named.is_empty() { "A".to_owned() } else { format!("With {}, a", experiment.labels(index, &named)) };
    Some(format!(
        "{opening} game lasts {} on average, both players counted, and the first player wins {wins} of games{}.",
        with_noun(&length, of_length.noun),
        doubt_about_edge(rate)
    ))
}

#[cfg(test)]
mod tests {
    use rayon::prelude::*;

    use super::*;
    use crate::testing::results;

    const GOES_THE_OTHER_WAY: &str = "under some other rules of this run it goes the other way";

    fn sentences(settings: &str) -> Vec<String> {
        Lead::of(&results(settings)).headlines.into_iter().map(|headline| headline.sentence).collect()
    }

    #[test]
    fn a_run_without_a_real_effect_seldom_gets_a_headline_that_claims_one() {
        // With one piece a side there is nobody to rescue, and no limit on stacks can bind.
        let sweep = "pieces = 1\nrescue = ['instant', 'escort']\nin_play = '1..3'\npolicies = 'random'\ngames = 200";
        let claims_an_effect = |seed: &u64| {
            let lead = Lead::of(&results(&format!("{sweep}\nseed = {seed}")));
            lead.headlines.iter().any(|headline| matches!(headline.subject, HeadlineSubject::Effect(..)))
        };
        let alarms = (1..=1000u64).into_par_iter().filter(claims_an_effect).count();
        assert!(alarms <= 50, "{alarms} of 1,000 seeds claim an effect");
    }

    #[test]
    fn the_largest_effect_comes_first_with_the_figures_of_its_cells() {
        let results = results("rule = [8, 8.1]\npolicies = 'careful'\ngames = 20000");
        let [from, to] = [0, 1].map(|index| results.tallies[index].turns_mean().unwrap().value);
        let first = &Lead::of(&results).headlines[0].sentence;
        assert!(first.starts_with("Going from rule 8 to rule 8.1 lengthens the average game"), "{first}");
        assert!(first.ends_with(&format!("from {from:.1} to {to:.1} turns.")), "{first}");
    }

    #[test]
    fn a_number_of_spaces_is_not_taken_for_the_length_of_the_game() {
        let results = results("policies = 'random'\ntrack = 3\npieces = 1\ngames = 20000");
        let [length, wins] = [(Figure::TURNS, Unit::Plain), (Figure::FIRST_WIN_RATE, Unit::Percent)]
            .map(|(figure, unit)| plainly(results.estimate(0, figure).unwrap(), unit, ""));
        let effect = |figure, value: &str| Headline {
            sentence: format!("With {length} spaces it is {value}."),
            subject: HeadlineSubject::Effect(Axis::Option(0), figure),
            values: vec![value.to_owned()],
        };
        let after =
            |told| about_the_game(&results, 0, &[effect(Figure::TURNS, told), effect(Figure::FIRST_WIN_RATE, &wins)]);
        assert_eq!(after(&length), None);
        assert!(after("999").is_some_and(|sentence| sentence.contains(&length)));
    }

    #[test]
    fn an_effect_names_the_other_rules_under_which_it_was_measured() {
        let said = sentences("track = [5, 9]\nrule = [8, 8.1]\npolicies = 'careful'\ngames = 2000");
        assert!(said[0].starts_with("With rule 8, going from 5 spaces to 9 spaces lengthens"), "{said:?}");
    }

    #[test]
    fn half_the_turns_do_not_pass_for_half_the_game() {
        let said = sentences("preset = ['modern', 'sapper']\npieces = 2\npolicies = 'careful'\ngames = 500");
        assert!(!said.iter().any(|sentence| sentence.contains("shortens")), "{said:?}");
        let said = sentences("throw_mode = ['one', 'summed']\npieces = 2\npolicies = 'careful'\ngames = 500");
        assert!(said[0].contains("lengthens the average game") && said[0].ends_with(" throws."), "{said:?}");
        assert!(!said.iter().any(|sentence| sentence.contains("turns on average")), "{said:?}");
        let said =
            sentences("again = 'highest'\nface_up = '0.1..0.5:0.2'\npieces = 2\npolicies = 'careful'\ngames = 5000");
        assert!(said.iter().any(|sentence| sentence.contains("number of throws")), "{said:?}");
        assert!(!said.iter().any(|sentence| sentence.contains("length of a game")), "{said:?}");
    }

    #[test]
    fn an_effect_that_changes_sign_in_the_run_says_so() {
        let said = sentences("track = [9, 25]\nmax_move = ['off', 'on']\npolicies = 'careful'\ngames = 100000");
        assert!(
            said.iter().any(|sentence| sentence.contains("max") && sentence.contains(GOES_THE_OTHER_WAY)),
            "{said:?}"
        );
    }

    #[test]
    fn a_change_of_sign_that_only_other_players_show_is_put_down_to_them() {
        let said =
            sentences("track = 5\nrule = [8, 8.1]\nmax_move = 'on'\npolicies = ['random', 'careful']\ngames = 50000");
        assert!(said[0].ends_with("though with random on both sides it goes the other way."), "{said:?}");
        let said =
            sentences("rule = [8, 8.1]\nmax_move = ['off', 'on']\npolicies = ['random', 'careful']\ngames = 100000");
        assert!(said[0].contains("with random on both sides and some other rules it goes"), "{said:?}");
    }

    #[test]
    fn unequal_players_do_not_pass_for_a_change_of_sign() {
        let said = sentences("rule = [8, 8.1]\npolicies = ['random', 'careful']\ngames = 50000");
        assert!(said[1].contains("lowers the first player's win rate") && !said[1].contains("though"), "{said:?}");
    }

    #[test]
    fn a_dip_that_is_reversed_in_the_run_says_so() {
        let said = sentences("sticks = '2..8'\ntrack = [2, 9]\npolicies = 'careful'\ngames = 3000");
        let about_sticks = said.iter().find(|sentence| sentence.contains("turns with 2 sticks")).unwrap();
        assert!(about_sticks.contains(GOES_THE_OTHER_WAY), "{about_sticks}");
    }

    #[test]
    fn the_order_of_the_policies_does_not_choose_the_headlines() {
        let [one, other] = ["'careful', 'hunter', 'random'", "'random', 'hunter', 'careful'"]
            .map(|policies| sentences(&format!("policies = [{policies}]\ngames = 500")));
        assert_eq!(one, other);
    }

    #[test]
    fn a_sweep_of_handicaps_leads_with_the_fair_one() {
        let said = sentences("handicap = '-3..3'\npolicies = ['hunter', 'careful', 'random']\ngames = 2000");
        assert!(said[0].contains("careful and random are most even when careful gives 2 pieces"), "{said:?}");
    }

    #[test]
    fn scoring_rules_are_explained_if_they_are_compared() {
        let explains = |rules| {
            Lead::of(&results(&format!("rule = {rules}\ngames = 1"))).conditions_with_rules().contains("captor")
        };
        assert_eq!(["[8, 8.1]", "8.1"].map(explains), [true, false]);
    }

    #[test]
    fn many_effects_still_make_five_sentences() {
        assert_eq!(
            sentences("track = '5..9:2'\npieces = [2, 5]\nrule = [8, 8.1]\ndetail = true\ngames = 2000").len(),
            5
        );
    }

    #[test]
    fn unfinished_games_give_no_figure_to_quote() {
        let said = sentences("rule = [8, 8.1]\nmax_turns = 5\ngames = 300");
        let expected = "With rule 8, 300 of 300 games went unfinished after 5 turns, as did some in 1 other variant.";
        assert!(said.len() == 1 && said[0].starts_with(expected), "{said:?}");
    }

    #[test]
    fn a_variant_whose_games_do_not_finish_leads() {
        let said = sentences(
            "track = 7\npieces = 2\nthrow_mode = 'summed'\narrival = ['any', 'exact']\nmax_turns = 500\ngames = 200",
        );
        assert!(said[0].contains("exact") && said[0].contains("went unfinished"), "{said:?}");
    }

    #[test]
    fn the_largest_effect_leads_wherever_its_value_is_listed() {
        let dice = "['sticks', 'd4', 'd6', 'd8', 'd10', 'd12']";
        let said =
            sentences(&format!("track = 7\npieces = 3\nthrow_with = {dice}\npolicies = 'careful'\ngames = 2000"));
        assert!(said[0].contains("12") && said[0].contains("lengthens"), "{said:?}");
    }

    #[test]
    fn rule_8_1_is_said_to_reward_skill() {
        let said = sentences("rule = [8, 8.1]\npolicies = ['random', 'expert']\ngames = 30000");
        assert!(said.iter().any(|sentence| sentence.contains("raises the stronger player's win rate")), "{said:?}");
    }

    #[test]
    fn no_headline_only_repeats_the_figures_of_others() {
        let tells_the_game = |rules| {
            let lead = Lead::of(&results(&format!("rule = {rules}\npolicies = 'careful'\ngames = 100000")));
            lead.headlines.iter().any(|headline| headline.subject == HeadlineSubject::TheGame)
        };
        assert_eq!(["[8, 8.1]", "8"].map(tells_the_game), [false, true]);
    }

    #[test]
    fn the_games_of_a_pair_are_counted_for_each_order_of_play() {
        let says_so =
            |seats| Lead::of(&results(&format!("{seats}\ngames = 9"))).conditions.contains("9 games in each order");
        let seats =
            ["policies = ['random', 'careful']", "policies = 'careful'", "first = 'random'\nsecond = 'careful'"];
        assert_eq!(seats.map(says_so), [true, false, false]);
    }
}
