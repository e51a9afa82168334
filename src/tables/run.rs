//! The CSV files of a run.

use super::{Columns, Field, Sheet};
use crate::engine::{Measure, Tally};
use crate::experiment::{Cell, CellNumber};
use crate::games::{Seat, with_game};
use crate::policy::EvaluatorKind;
use crate::stats::{Estimate, Ratio};
use crate::study::{Comparison, Family, Matchup, Odds, OddsRow, Results};

pub const SUMMARY: &str = "summary.csv";

/// One of a run's CSV files.
pub struct RunTable {
    pub file: &'static str,
    pub is_wanted: fn(&Results) -> bool,
    pub make: fn(&Results) -> Sheet<'_>,
}

/// Every table that a run may have, but `games.csv`, which is written while the games are played.
pub const ALL: &[RunTable] = &[
    RunTable { file: SUMMARY, is_wanted: |_| true, make: summary },
    RunTable { file: "lengths.csv", is_wanted: |_| true, make: lengths },
    RunTable { file: "throws.csv", is_wanted: |_| true, make: throws },
    RunTable { file: "matchups.csv", is_wanted: |_| true, make: matchups },
    RunTable { file: "comparisons.csv", is_wanted: |_| true, make: comparisons },
    RunTable { file: "detail.csv", is_wanted: |results| results.experiment.extras.detail, make: detail },
    RunTable { file: "drama.csv", is_wanted: |results| results.experiment.extras.drama, make: drama },
];

/// A cell with its tally.
struct PlayedCell<'a> {
    cell: Cell,
    tally: &'a Tally,
}

fn played_cells(results: &Results) -> impl Iterator<Item = PlayedCell<'_>> {
    results.experiment.cells().zip(&results.tallies).map(|(cell, tally)| PlayedCell { cell, tally })
}

fn cell_columns(results: &Results) -> Columns<'_, PlayedCell<'_>> {
    Columns::new().cell(&results.experiment, |row| &row.cell)
}

/// A table with any number of rows for each cell.
fn by_cell<'a, Row: 'a>(
    results: &'a Results,
    columns: Columns<'a, Row>,
    rows: impl Fn(&Cell, &'a Tally) -> Vec<Row> + 'a,
) -> Sheet<'a> {
    let groups = played_cells(results).map(move |played| {
        let rows = rows(&played.cell, played.tally);
        (played, rows)
    });
    cell_columns(results).grouped_sheet(columns, groups)
}

pub fn summary(results: &Results) -> Sheet<'_> {
    let experiment = &results.experiment;
    let value = |estimate: Option<Estimate>| estimate.map(|estimate| estimate.value);
    let exact = experiment.extras.exact;
    let exact_rate = |row: &PlayedCell<'_>| results.exact_first_win_rate(row.cell.number.index());
    let exact_turns = |row: &PlayedCell<'_>| results.exact_turns_mean(row.cell.number.index());
    cell_columns(results)
        .column("seed", |_| experiment.seed.0)
        .column("max_turns", |_| experiment.max_turns)
        .column("games", |row| row.tally.games())
        .column("first_wins", |row| row.tally.wins(Seat::First))
        .column("second_wins", |row| row.tally.wins(Seat::Second))
        .column("unfinished", |row| row.tally.unfinished())
        .with_interval("first_win_rate", |row| row.tally.win_rate(Seat::First))
        .with_interval("turns_mean", |row| row.tally.turns_mean())
        .column("turns_sd", |row| row.tally.lengths.moments().deviation())
        .column("turns_min", |row| row.tally.lengths.percentile(0))
        .column("turns_median", |row| row.tally.lengths.percentile(50))
        .column("turns_p90", |row| row.tally.lengths.percentile(90))
        .column("turns_p99", |row| row.tally.lengths.percentile(99))
        .column("turns_max", |row| row.tally.lengths.percentile(100))
        .column("throws_mean", move |row| value(row.tally.throws.mean()))
        .column("moves_mean", move |row| value(row.tally.moves_mean()))
        .column("captures_mean", move |row| value(row.tally.captures_mean()))
        .column_if(exact, "first_win_rate_exact", move |row| exact_rate(row).exact)
        .column_if(exact, "first_win_rate_z", move |row| exact_rate(row).z)
        .column_if(exact, "turns_mean_exact", move |row| exact_turns(row).exact)
        .column_if(exact, "turns_mean_z", move |row| exact_turns(row).z)
        .sheet(played_cells(results))
}

fn lengths(results: &Results) -> Sheet<'_> {
    let columns =
        Columns::<(u32, u64)>::new().column("turns", |&(turns, _)| turns).column("games", |&(_, games)| games);
    by_cell(results, columns, |_, tally| tally.lengths().collect())
}

fn throws(results: &Results) -> Sheet<'_> {
    struct ThrowRow {
        seat: Seat,
        throw: OddsRow,
        all_finished: bool,
    }
    let columns = Columns::<ThrowRow>::new()
        .column("seat", |row| row.seat.name())
        .column("throw", |row| u32::from(row.throw.value))
        .column("times", |row| row.throw.times)
        .with_interval("share", |row| row.throw.share())
        .column("expected_share", |row| row.throw.odds.to_f64())
        .column("z", |row| if row.all_finished { row.throw.z() } else { None });
    by_cell(results, columns, |cell, tally| {
        let mut rows = Vec::new();
        for seat in Seat::BOTH {
            let odds = with_game!(&cell.variant, |game| Odds::of_faces(&game, &tally.faces[seat as usize]));
            rows.extend(odds.rows.into_iter().map(|throw| ThrowRow {
                seat,
                throw,
                all_finished: tally.unfinished() == 0,
            }));
        }
        rows
    })
}

fn matchups(results: &Results) -> Sheet<'_> {
    Columns::<(Cell, Matchup)>::new()
        .variant(&results.experiment, |(cell, _)| cell)
        .column("policy", |(cell, _)| cell.policy(Seat::First))
        .column("opponent", |(cell, _)| cell.policy(Seat::Second))
        .column("games", |(_, matchup)| matchup.games)
        .with_interval("win_rate", |(_, matchup)| matchup.win_rate)
        .column("unfinished", |(_, matchup)| matchup.unfinished)
        .sheet(results.matchups().map(|matchup| (results.experiment.cell(matchup.index), matchup)))
}

fn comparisons(results: &Results) -> Sheet<'_> {
    struct ComparisonRow<'a> {
        from_cell: Cell,
        family: &'a Family,
        comparison: &'a Comparison,
    }
    let experiment = &results.experiment;
    let rows = results.families.iter().flat_map(move |family| {
        family.comparisons.iter().map(move |comparison| ComparisonRow {
            comparison,
            family,
            from_cell: experiment.cell(comparison.from),
        })
    });
    Columns::<ComparisonRow<'_>>::new()
        .cell(experiment, |row| &row.from_cell)
        .column("to_cell", |row| CellNumber::at(row.comparison.to).0)
        .column("option", |row| experiment.name(row.family.axis))
        .column("from_value", |row| experiment.value_in(row.comparison.from, row.family.axis))
        .column("to_value", |row| experiment.value_in(row.comparison.to, row.family.axis))
        .column("measure", |row| row.family.figure.name)
        .column("from_estimate", |row| row.comparison.from_estimate)
        .column("to_estimate", |row| row.comparison.to_estimate)
        .with_interval("difference", |row| row.comparison.difference)
        .column("p_holm", |row| row.comparison.p_holm)
        .column_if(experiment.needs_experts(), "margin", |row| {
            row.comparison.difference.map(|difference| difference.margin)
        })
        .sheet(rows)
}

fn detail(results: &Results) -> Sheet<'_> {
    measures(results, Measure::all(results.experiment.kind), None)
}

fn drama(results: &Results) -> Sheet<'_> {
    measures(results, Measure::of_drama(results.experiment.kind), results.experiment.drama_judge())
}

fn measures<'a>(results: &'a Results, measures: Vec<&'static Measure>, judge: Option<EvaluatorKind>) -> Sheet<'a> {
    struct MeasureRow {
        measure: &'static Measure,
        class: u8,
        sums: Ratio,
        unfinished: u64,
    }
    let columns = Columns::<MeasureRow>::new()
        .column("measure", |row| row.measure.name)
        .column("class", |row| row.measure.class_name(row.class))
        .column("count", |row| in_full(row.measure.count(&row.sums)))
        .column("out_of", |row| in_full(row.measure.out_of(&row.sums)))
        .with_interval("estimate", |row| row.measure.estimate(&row.sums))
        .column("unfinished", |row| row.unfinished)
        .column_if(judge.is_some(), "judged_by", move |_| judge.map(EvaluatorKind::name));
    by_cell(results, columns, move |_, tally| {
        let mut rows = Vec::new();
        for &measure in &measures {
            for (class, &sums) in tally.detail.classes(measure) {
                rows.push(MeasureRow { measure, class, sums, unfinished: tally.unfinished() });
            }
        }
        rows
    })
}

/// A whole number keeps every digit.
fn in_full(number: f64) -> Field {
    if number.fract() == 0.0 { Field::from(number as u64) } else { Field::from(number) }
}
