//! A finished run as the terminal shows it.

use super::findings::{Lead, caveat_about_players, findings};
use super::{Printout, readable};
use crate::engine::{Shard, Tally};
use crate::study::Results;
use crate::text::{counted, grouped};

/// A sweep of more cells is shown by its extremes.
const MAX_CELLS_OF_SWEEP: usize = 40;
/// The same for a run that varies only the policies, which has no extremes over rules to show.
const MAX_CELLS_OF_ONE_VARIANT: usize = 100;

pub fn printout(results: &Results) -> Printout<'_> {
    let experiment = &results.experiment;
    let mut out = Printout::default();
    if results.shard != Shard::WHOLE {
        let games = counted(results.shard.share(experiment.games), "game");
        out.line(format!("Shard {} is finished, with {games} of each cell.", results.shard));
        return out;
    }
    let lead = Lead::of(results);
    out.blank_line();
    for headline in lead.headlines {
        out.item("  * ", headline.sentence);
    }
    out.item("    ", lead.conditions);

    let swept = experiment.swept();
    out.blank_line();
    out.line(format!(
        "{}; {} a cell, seed {}",
        experiment.rules(0, &swept),
        counted(experiment.games, "game"),
        experiment.seed
    ));
    out.blank_line();
    let cells = results.tallies.len();
    if cells <= if swept.is_empty() { MAX_CELLS_OF_ONE_VARIANT } else { MAX_CELLS_OF_SWEEP } {
        out.table(readable::cells(results));
    } else {
        out.table(readable::digest(results));
        out.blank_line();
        out.line(format!(" These are the extremes of {} cells. summary.csv has them all.", grouped(cells as u64)));
    }
    for finding in findings(results).into_iter().filter(|finding| finding.main) {
        out.blank_line();
        out.paragraph(format!("{} ({})", finding.topic, finding.conditions));
        for sentence in finding.sentences {
            out.item("  - ", sentence);
        }
    }
    if let Some(caveat) = caveat_about_players(experiment) {
        out.blank_line();
        out.line(caveat);
    }
    out
}

/// The warning that some games reached the limit of turns, if any did.
pub fn unfinished_warning(results: &Results) -> Option<String> {
    let by_cell: Vec<u64> = results.tallies.iter().map(Tally::unfinished).filter(|&games| games > 0).collect();
    if by_cell.is_empty() {
        return None;
    }
    Some(format!(
        "{} in {} reached the limit of {} unfinished. Such games are won by neither side and are left out of \
         the lengths, and their cells are not compared. A larger --max-turns helps if they do end in time{}.",
        counted(by_cell.iter().sum::<u64>(), "game"),
        counted(by_cell.len(), "cell"),
        results.experiment.limit_on_games(),
        if results.experiment.uses_option_named("again") { ", and it was not the throws that ran out" } else { "" },
    ))
}
