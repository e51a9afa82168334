//! What a numeric option does over its whole range.

use itertools::Itertools;

use super::unlike_turns;
use super::wording::{all, other_options, sources_of_error};
use crate::experiment::Experiment;
use crate::games::Seat;
use crate::stats::{Estimate, Unit};
use crate::study::{Family, Figure, Results, Shape, Trend};
use crate::text::{self, capital, with_noun};

/// How a figure is written, given its unit and its noun.
pub type Writer = fn(Estimate, Unit, &str) -> String;

/// One trend with its intervals, and then the courses of those under the sweep's other rules.
pub fn describe_trend(results: &Results, family: &Family, trend: &Trend) -> String {
    let (shape, _) = describe_shape(results, family, trend, Estimate::text);
    [format!("{shape}.")].into_iter().chain(describe_trends_across_sweep(&results.experiment, family, trend)).join(" ")
}

/// A sentence without its full stop, and the values of the figure that it gives.
pub fn describe_shape(results: &Results, family: &Family, trend: &Trend, write: Writer) -> (String, Vec<Estimate>) {
    let experiment = &results.experiment;
    let figure = family.figure;
    let label = |place| experiment.label(family.axis, place);
    let mut given = Vec::new();
    let mut tell = |value: Estimate, place: usize| {
        given.push(value);
        format!("{} with {}", write(value, figure.unit, figure.noun_of_value()), label(place))
    };

    if let Some([furthest, even_from]) = trend.fading().filter(|_| figure == Figure::FIRST_WIN_RATE) {
        let seat = if trend.figures[furthest].value > 0.5 { Seat::First } else { Seat::Second };
        let wins_at = |place: usize| {
            let rate = trend.figures[place];
            tell(if seat == Seat::First { rate } else { rate.times(-1.0).plus(1.0) }, place)
        };
        let sentence = format!(
            "The {seat} player's edge fades: that player wins {}, but from {} to {} the rate cannot be told from a half",
            text::list([0, furthest].into_iter().dedup().map(wins_at)),
            label(even_from),
            label(trend.last_place()),
        );
        return (sentence, given);
    }

    let mut at = |place: usize| tell(trend.figures[place], place);
    let (first, last) = (0, trend.last_place());
    let pace = describe_pace(experiment, family, trend).unwrap_or_default();
    let course = match trend.shape() {
        Shape::Level => {
            let errors = sources_of_error(trend.figures[0]);
            format!("shows no trend beyond {errors}: it is {} and {}", at(first), at(last))
        }
        Shape::Rises => format!("rises from {} to {}{pace}", at(first), at(last)),
        Shape::Falls => format!("falls from {} to {}{pace}", at(first), at(last)),
        Shape::Peaks(peak) => format!("rises from {} to {}, and then falls to {}", at(first), at(peak), at(last)),
        Shape::Dips(dip) => format!("falls from {} to {}, and then rises to {}", at(first), at(dip), at(last)),
        Shape::Uneven => {
            let [lowest, highest] = trend.extremes().map(at);
            format!("changes with the {}, between {lowest} and {highest}", experiment.title(family.axis))
        }
    };
    let ends = [first, last].map(|place| experiment.moved(trend.first_cell, family.axis, place));
    (format!("{} {course}{}", capital(figure.title), unlike_turns::caveat(results, figure, ends)), given)
}

/// ", by about 7.1 turns for each extra space", if the option counts something and the change is steady.
fn describe_pace(experiment: &Experiment, family: &Family, trend: &Trend) -> Option<String> {
    let thing = experiment.spec(family.axis)?.thing_counted()?;
    let slope = trend.steady_slope()?;
    let unit = family.figure.unit.of_difference();
    // The steps differ a little, so more than two significant digits would claim too much.
    let for_two_digits = unit.decimals_for_two_digits(slope.value);
    let size = unit.write(slope.value.abs(), slope.decimals(unit).min(for_two_digits));
    Some(format!(", by about {} for each extra {thing}", with_noun(&size, family.figure.noun_after_title())))
}

/// How many trends with the same policies take each course, if there are several.
fn describe_trends_across_sweep(experiment: &Experiment, family: &Family, described: &Trend) -> Option<String> {
    const WORDS: [&str; 4] = ["rises", "falls", "changes unevenly", "stays level as far as can be told"];
    let has_same_policies =
        |trend: &&Trend| experiment.pair_in(trend.first_cell) == experiment.pair_in(described.first_cell);
    let counts = family.trends.iter().filter(has_same_policies).counts_by(|trend| match trend.shape() {
        Shape::Rises => WORDS[0],
        Shape::Falls => WORDS[1],
        Shape::Peaks(_) | Shape::Dips(_) | Shape::Uneven => WORDS[2],
        Shape::Level => WORDS[3],
    });
    let settings = experiment.cell_count() / experiment.pair_count() / experiment.len(family.axis);
    if settings < 2 {
        return None;
    }
    let in_so_many = |count| match count {
        1 => "one".to_owned(),
        _ if count == settings => "each".to_owned(),
        _ => text::grouped(count as u64),
    };
    let mut parts =
        WORDS.iter().filter_map(|words| Some(format!("{words} in {}", in_so_many(*counts.get(words)?)))).collect_vec();
    let untested = settings - counts.values().sum::<usize>();
    if untested > 0 {
        parts.push(format!("cannot be measured in {}", in_so_many(untested)));
    }
    let others = other_options(experiment, family.axis);
    Some(format!("Across {} settings of {others}, {} {}.", all(settings), family.figure.title, text::list(parts)))
}

#[cfg(test)]
mod tests {
    use rayon::prelude::*;

    use crate::findings::findings;
    use crate::testing::results;

    fn all_said(settings: &str) -> String {
        findings(&results(settings)).into_iter().flat_map(|finding| finding.sentences).collect::<Vec<_>>().join("\n")
    }

    #[test]
    fn a_fading_edge_and_a_steady_rise_are_told_over_the_whole_range() {
        let said = all_said("track = '7..25:2'\npolicies = 'careful'\ngames = 100000");
        assert!(said.contains("The first player's edge fades: that player wins 51."), "{said}");
        assert!(!said.contains("for each extra space"), "the steps are smaller on short tracks: {said}");
        let said = all_said("track = '13..25:2'\npolicies = 'careful'\ngames = 10000");
        assert!(
            said.contains("The mean length of a game rises from") && said.contains("for each extra space"),
            "{said}"
        );
    }

    #[test]
    fn an_option_that_changes_nothing_is_seldom_given_a_trend() {
        // No limit on the stacks in play can bind a player who has one piece.
        let sweep = "pieces = 1\nin_play = '1..8'\npolicies = 'random'\ngames = 200";
        let texts: Vec<String> =
            (1..=1000).into_par_iter().map(|seed| all_said(&format!("{sweep}\nseed = {seed}"))).collect();
        for figure in ["win rate", "length of a game"] {
            let alarms = texts.iter().filter(|text| !text.contains(&format!("{figure} shows no trend"))).count();
            assert!((8..=40).contains(&alarms), "the {figure} has a trend for {alarms} of 1,000 seeds");
        }
    }
}
