//! What a run says about games that do not finish.

use itertools::Itertools;

use crate::study::Results;
use crate::text::{counted, grouped};

/// "300 of 500 games went unfinished after 5 turns".
pub fn tell_count(results: &Results, index: usize) -> String {
    let tally = &results.tallies[index];
    let limit = results.experiment.limit_on_games();
    format!("{} of {} went unfinished after {limit}", grouped(tally.unfinished()), counted(tally.games(), "game"))
}

/// The headline on the cell with the most unfinished games, if any has some. The main pair of policies comes first.
pub fn headline(results: &Results) -> Option<String> {
    let experiment = &results.experiment;
    let main_pair = experiment.pair_in(experiment.main_cell());
    let cells = results.tallies.iter().positions(|tally| tally.unfinished() > 0).collect_vec();
    let is_of_main_pair = |index: usize| experiment.pair_in(index) == main_pair;
    let &worst =
        cells.iter().rev().max_by_key(|&&index| (is_of_main_pair(index), results.tallies[index].unfinished()))?;

    let rules = Some(experiment.labels(worst, &experiment.swept())).filter(|rules| !rules.is_empty());
    let players = (!is_of_main_pair(worst)).then(|| experiment.cell(worst).pairing());
    let place = rules.into_iter().chain(players).join(" and ");
    let opening = if place.is_empty() { String::new() } else { format!("With {place}, ") };
    let elsewhere = match cells.iter().map(|index| index / experiment.pair_count()).dedup().count() - 1 {
        0 => String::new(),
        others => format!(", as did some in {}", counted(others, "other variant")),
    };
    Some(format!("{opening}{}{elsewhere}. Nobody wins or loses such a game.", tell_count(results, worst)))
}
