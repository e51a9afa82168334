//! Exact figures.

use crate::document::Document;
use crate::experiment::Experiment;
use crate::report::readable::{swept_and_seats, with_axes, with_decimals};
use crate::solve::Means;
use crate::stats::Unit;
use crate::study::{Depth, SolvedCell};
use crate::tables::Columns;
use crate::text::grouped;

const MAX_DECIMALS: usize = 6;
/// From here on, three decimals would be more digits than a mean is known to.
const HUGE_MEAN: f64 = 1e8;

pub fn printout<'a>(experiment: &'a Experiment, depth: Depth, cells: &'a [SolvedCell]) -> Document {
    let with_means = depth == Depth::WithMeans;
    let may_be_endless = cells.iter().any(|cell| cell.never_ends.is_some_and(|chance| chance > 0.0));
    let mean = |cell: &SolvedCell, of: fn(Means) -> f64| match cell.means.map(of) {
        Some(mean) if mean >= HUGE_MEAN => format!("{mean:.6e}"),
        mean => with_decimals(mean, Unit::Plain, 3),
    };
    let table = with_axes(Columns::<&SolvedCell>::new(), experiment, swept_and_seats(experiment), |row| {
        row.cell.number.index()
    })
    .column("positions", |row| grouped(row.positions))
    .column("first player wins", |row| win_chance(row))
    .column_if(with_means || may_be_endless, "never ends", |row| {
        with_decimals(row.never_ends, Unit::Plain, MAX_DECIMALS)
    })
    .column_if(with_means, "turns", move |row| mean(row, |means| means.turns))
    .column_if(with_means, "moves", move |row| mean(row, |means| means.moves))
    .column_if(with_means, "captures", move |row| mean(row, |means| means.captures));
    let mut out = Document::default();
    out.line(experiment.rules(0, &experiment.swept()));
    out.blank_line();
    out.table(table.sheet(cells));
    if let Some(bound) = cells.iter().filter_map(|cell| cell.error_bound).reduce(f64::max) {
        out.blank_line();
        out.paragraph(format!(
            "Every win chance under best play lies between two proved bounds, which are within {bound:.1e} of it."
        ));
    }
    out
}

/// A win chance gets no more digits than its bound supports.
fn win_chance(cell: &SolvedCell) -> String {
    let supported = |bound: f64| (-bound.log10() as usize).clamp(1, MAX_DECIMALS);
    let decimals = cell.error_bound.map_or(MAX_DECIMALS, supported);
    format!("{:.decimals$}", cell.first_win_rate)
}
