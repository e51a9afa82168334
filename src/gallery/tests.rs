//! The charts of many runs: that they can be read, and that their headlines are true.

use itertools::Itertools;
use rayon::prelude::*;

use super::{Gallery, Wishes};
use crate::chart::{Chart, Look, Size};
use crate::study::Results;
use crate::testing::results;

const SWEEPS: [&str; 16] = [
    "policies = 'random'\ngames = 1",
    "policies = 'careful'\ngames = 2000\ndetail = true",
    "track = [5, 9, 13]\npieces = [3, 5]\nrule = [8, 8.1]\nmax_move = ['off', 'on']\ngames = 200",
    "track = '5..25'\nrule = [8, 8.1, '8.1-instant']\npolicies = 'careful'\ngames = 200",
    "track = '2..40'\npieces = '1..7'\npolicies = 'random'\ngames = 20",
    "policies = ['random', 'careful', 'hunter', 'runner', 'careful@0.3']\ngames = 200\ndetail = true",
    "policies = ['random', 'capture+score+not-exposed+flee+not-two-away+front', 'rescue+capture+score+back']\n\
     rule = [8, 8.1]\ngames = 100",
    "first = ['careful', 'hunter']\nsecond = ['random', 'runner', 'careful']\ntrack = [7, 9]\ngames = 100",
    "preset = ['modern', 'sapper']\ngames = 200\ndetail = true",
    "throw_with = ['sticks', 'd4', 'd6', 'd12', 'odds:26:37:24:7:6']\ntrack = [7, 9]\ngames = 100",
    "sticks = '2..8'\nface_up = [0.4, 0.5, 0.6]\npolicies = 'random'\ngames = 100",
    "handicap = '-4..4'\npolicies = ['careful', 'random']\ngames = 200",
    "track = '5..15'\nrule = [8, 8.1]\nmax_turns = 40\ngames = 100\ndetail = true",
    "start = ['usual', '0x3 2 | 0x4 6+1']\nsafe = ['none', 'centre']\ngames = 100",
    "game = 'buffa'\nmax_move = ['on', 'off', 'optional']\ngames = 30\ndetail = true",
    "pieces = 1\ntrack = [3, 5]\nrule = [8, 8.1]\npolicies = ['random', 'optimal']\ngames = 200\ndrama = true",
];

fn wished(results: &Results, name: &str, filters: &[&str], labels: &[&str]) -> Chart {
    let [filters, labels] = [filters, labels].map(|texts| texts.iter().map(|&text| text.to_owned()).collect_vec());
    let wishes = Wishes { filters: &filters, labels: &labels, shows_intervals: true };
    Gallery::as_wished(results, &wishes).unwrap().named(name, Default::default(), &crate::Context::new()).unwrap()
}

fn chart(results: &Results, name: &str) -> Chart {
    wished(results, name, &[], &[])
}

fn csv(chart: &Chart) -> String {
    String::from_utf8(chart.csv().unwrap()).unwrap()
}

#[test]
fn no_text_overlaps_or_leaves_the_picture() {
    let sizes = [None, Some(Size { width: 1600, height: 700 }), Some(Size { width: 800, height: 1000 })];
    SWEEPS.par_iter().for_each(|sweep| {
        let results = results(sweep);
        for (chart, size) in Gallery::new(&results).usual_charts().iter().cartesian_product(sizes) {
            chart.assert_legible(&Look { size, ..Look::default() }, sweep);
        }
    });
}

/// The numbers with a decimal point in a text, each with how many decimals it has.
fn decimal_numbers(text: &str) -> Vec<(f64, i32)> {
    let words = text.split(' ').map(|word| word.trim_end_matches([',', '%', ':']).replace(',', ""));
    words.filter_map(|word| Some((word.parse().ok()?, word.split_once('.')?.1.len() as i32))).collect()
}

#[test]
fn every_figure_in_a_headline_is_among_the_plotted_numbers() {
    let mut figures = 0;
    for sweep in SWEEPS.iter().filter(|sweep| !sweep.contains("face_up")) {
        for chart in Gallery::new(&results(sweep)).usual_charts() {
            let csv = csv(&chart);
            let plotted: Vec<f64> = csv.split([',', '\n', '\r']).filter_map(|field| field.parse().ok()).collect();
            for (figure, decimals) in decimal_numbers(&chart.title.replace("ule 8.1", "")) {
                let is_it = |value: &f64| (value.abs() - figure).abs() <= 0.5001 * 10f64.powi(-decimals);
                assert!(plotted.iter().any(is_it), "{:?} of {sweep} is not in\n{csv}", chart.title);
                figures += 1;
            }
        }
    }
    assert!(figures > 40, "only {figures} figures were checked");
}

#[test]
fn a_run_without_a_real_effect_seldom_gets_a_headline_that_claims_one() {
    // With one piece a side there is nobody to rescue, no limit on stacks can bind, and no player has a choice.
    let sweep =
        "pieces = 1\nrescue = ['instant', 'escort']\nin_play = '1..3'\npolicies = ['random', 'careful']\ngames = 1000";
    let claims_an_effect = |seed: &u64| {
        let results = results(&format!("{sweep}\nseed = {seed}"));
        let charts = Gallery::new(&results).usual_charts();
        let compares = |chart: &&Chart| chart.name.contains("-by-") || chart.name == "policies";
        let denies = |title: &str| title.starts_with("No clear effect") || title.contains("do not settle");
        charts.iter().filter(compares).any(|chart| !denies(&chart.title))
    };
    let alarms = (1..=200u64).into_par_iter().filter(claims_an_effect).count();
    assert!(alarms <= 10, "{alarms} of 200 seeds claim an effect");
}

#[test]
fn a_real_effect_is_told_with_its_direction_and_both_ends() {
    let results = results("track = '5..9'\nrule = [8, 8.1]\npolicies = 'careful'\ngames = 5000");
    let mean = |rule: &str, track: &str| {
        let experiment = &results.experiment;
        let has = |index, name, value| experiment.value_in(index, experiment.axis_named(name).unwrap()) == value;
        let index = (0..experiment.cell_count()).find(|&index| has(index, "rule", rule) && has(index, "track", track));
        results.tallies[index.unwrap()].turns_mean().unwrap().value
    };
    let [short, long, home] = [mean("8-forward", "5"), mean("8-forward", "9"), mean("8.1-home", "9")];
    assert_eq!(
        chart(&results, "turns-mean-by-track").title,
        format!(
            "Under rule 8, the mean length of a game rises from {short:.1} turns with 5 spaces to {long:.1} with 9 spaces"
        )
    );
    assert_eq!(
        chart(&results, "turns-mean-by-rule").title,
        format!("The average game lasts {home:.1} turns under rule 8.1, against {long:.1} under rule 8")
    );
}

#[test]
fn unfinished_games_give_no_figure_to_a_headline() {
    let results = results("rule = [8, 8.1]\npolicies = 'random'\nmax_turns = 50\ngames = 2000");
    for name in ["turns-mean-by-rule", "difference-in-turns-mean-by-rule", "first-win-rate-by-rule"] {
        assert!(chart(&results, name).title.starts_with("Some games went unfinished"), "{name}");
    }
}

#[test]
fn a_chart_in_turns_says_if_they_hold_different_numbers_of_throws() {
    let results = results("preset = ['modern', 'sapper']\npieces = [2, 3]\npolicies = 'careful'\ngames = 500");
    let in_turns = chart(&results, "turns-mean-by-preset");
    assert!(in_turns.footer.contains("not alike: they average from 1.00 to 1.9"), "{}", in_turns.footer);
    assert!(in_turns.svg(&Look::default()).contains("two throws a turn"));
    assert!(!chart(&results, "throws-mean-by-preset").footer.contains("not alike"));
}

#[test]
fn over_both_seatings_a_handicap_is_given_by_a_player_and_not_by_a_seat() {
    let results = results("pieces = 3\nhandicap = '-2..2'\npolicies = ['careful', 'random']\ngames = 500");
    let title = chart(&results, "skill-by-handicap").title;
    assert!(title.contains("careful against random falls"), "{title}");
    assert!(title.ends_with("with careful giving 2 pieces"), "{title}");
}

#[test]
fn only_the_standard_game_is_marked_as_such() {
    for (pieces, mark) in [(5, "Standard game: 9 spaces"), (2, "Usual value: 9 spaces")] {
        let results = results(&format!("pieces = {pieces}\ntrack = '7..11'\npolicies = 'random'\ngames = 10"));
        assert!(chart(&results, "turns-mean-by-track").svg(&Look::default()).contains(mark), "{mark}");
    }
}

#[test]
fn a_chart_says_what_it_leaves_out() {
    let results = results("track = [5, 6]\nthrow_with = ['d4', 'd5', 'd6', 'd8']\npolicies = 'random'\ngames = 20");
    let footer = |name| chart(&results, name).footer;
    assert!(footer("difference-in-turns-mean-by-throw-with").contains("Only 4 of the 6 comparisons"));
    assert!(footer("lengths").contains("Not shown: other settings of track length"));
    assert!(!footer("turns-mean-by-track").contains("Not shown"));
}

#[test]
fn the_freedom_to_stop_is_not_told_as_an_effect_of_the_rule() {
    let results =
        results("game = 'buffa'\nmax_move = ['on', 'optional']\npolicies = 'random'\ngames = 50\ndetail = true");
    let chart = chart(&results, "detail-max-move-changes");
    assert!(!chart.title.contains("optional"), "{}", chart.title);
    assert!(chart.footer.contains("the freedom to stop"), "{}", chart.footer);
}

#[test]
fn a_filter_gives_the_figures_of_the_cells_that_it_keeps() {
    let whole = results("track = [5, 9]\nrule = [8, 8.1]\npolicies = 'careful'\ngames = 500");
    let part = results("track = 5\nrule = [8, 8.1]\npolicies = 'careful'\ngames = 500");
    assert_eq!(csv(&wished(&whole, "turns-mean-by-rule", &["track=5"], &[])), csv(&chart(&part, "turns-mean-by-rule")));
}

#[test]
fn a_label_renames_a_value_in_the_headline_and_the_numbers() {
    let results = results("rule = [8, 8.1]\npolicies = 'careful'\ngames = 5000");
    let chart = wished(&results, "turns-mean-by-rule", &[], &["8.1=the home rule"]);
    assert!(chart.title.contains("under the home rule"), "{}", chart.title);
    assert!(csv(&chart).contains("\nthe home rule,"), "{}", csv(&chart));
}

#[test]
fn a_label_with_a_plain_space_matches_words_that_no_line_breaks() {
    let results = results("rule = [8, '8.1-instant']\npolicies = 'careful'\ngames = 10");
    let svg = wished(&results, "turns-mean-by-rule", &[], &["rule 8.1=scoring"]).svg(&Look::default());
    assert!(svg.contains("\nInstant scoring\n"), "{svg}");
}

#[test]
fn one_bar_has_no_range() {
    let results = results("policies = 'careful'\ngames = 2000");
    let mean = results.tallies[0].turns_mean().unwrap().value;
    assert_eq!(chart(&results, "turns-mean").title, format!("The average game lasts {mean:.1} turns"));
}

#[test]
fn an_effect_that_only_other_players_show_does_not_pass_for_the_main_result() {
    // A player who always moves the foremost piece never has a second on the track.
    let results = results("in_play = [1, 15]\npolicies = ['random', 'front']\ngames = 5000");
    let title = chart(&results, "turns-mean-by-in-play").title;
    assert!(title.starts_with("Between random players"), "{title}");
    assert!(title.ends_with("; between front players no effect is clear"), "{title}");
}

#[test]
fn many_small_differences_are_not_called_unsettled() {
    let results = results("track = '5..15'\npieces = '2..6'\npolicies = 'careful'\ngames = 20000");
    let title = chart(&results, "first-win-rate-heat-map-1").title;
    assert!(title.starts_with("The first player's win rate depends on"), "{title}");
}
