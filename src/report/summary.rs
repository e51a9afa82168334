//! A finished run as the terminal shows it.

use super::readable;
use super::side_by_side::SideBySide;
use crate::document::Printout;
use crate::engine::{Shard, Tally};
use crate::findings::Lead;
use crate::study::Results;
use crate::text::{counted, grouped};

/// A run that varies only the policies shows at most so many cells.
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

    out.blank_line();
    let swept = experiment.swept();
    let games = counted(experiment.games, "game");
    let heading = |conditions| format!("{conditions}; {games} a cell, seed {}; 95% intervals", experiment.seed);
    let notes = if swept.is_empty() {
        out.paragraph(heading(experiment.rules(0, &[])));
        out.blank_line();
        let cells = results.tallies.len();
        out.table(readable::cells(results, experiment.pairs_to_show(MAX_CELLS_OF_ONE_VARIANT)));
        let note = format!("These are some of the {} cells. summary.csv has them all.", grouped(cells as u64));
        Vec::from_iter((cells > MAX_CELLS_OF_ONE_VARIANT).then_some(note))
    } else {
        out.paragraph(heading(experiment.conditions(experiment.main_cell(), &swept)));
        out.blank_line();
        let table = SideBySide::of(results);
        let notes = table.notes();
        out.table(table.sheet());
        notes
    };
    for note in notes {
        out.blank_line();
        out.paragraph(note);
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
