//! How good each expert is.

use crate::document::Document;
use crate::experiment::Experiment;
use crate::report::readable::{with_axes, with_interval};
use crate::stats::Unit;
use crate::study::{DEEPER, ROLLOUTS_A_HALF, Strength, TURNS_A_ROLLOUT};
use crate::tables::Columns;
use crate::text::{counted, grouped};

pub fn printout<'a>(experiment: &'a Experiment, strengths: &'a [Strength]) -> Document {
    let swept = experiment.swept();
    let any_solved = strengths.iter().any(|row| row.against_optimal.is_some());
    let any_unfinished = strengths.iter().any(|row| row.unfinished > 0);
    let table = with_axes(Columns::<&Strength>::new(), experiment, swept.clone(), |row| row.cell.number.index())
        .column_if(any_solved, "against optimal", |row| with_interval(row.against_optimal, Unit::Percent))
        .column("against careful", |row| with_interval(row.against_careful, Unit::Percent))
        .column(&format!("against {DEEPER}"), |row| with_interval(row.against_deeper, Unit::Percent))
        .column("points lost a decision", |row| with_interval(row.loss_a_decision, Unit::Points))
        .column_if(any_unfinished, "unfinished", |row| grouped(row.unfinished));

    let mut out = Document::default();
    out.line(format!("{}; the expert's win rates over both seatings", experiment.rules(0, &swept)));
    out.blank_line();
    out.table(table.sheet(strengths));
    out.blank_line();
    out.paragraph(format!(
        "Each rate is from {} a seat, seed {}, with the luck of the throws taken out. Brackets hold 95% intervals.{}",
        counted(experiment.games, "game"),
        experiment.seed,
        if any_unfinished { " An unfinished game counts as half a win." } else { "" }
    ));
    if strengths.iter().any(|row| row.cell.variant.has_opening()) {
        out.paragraph("The expert plays each side of a handicap or a start, so that equal players would win 50%.");
    }
    if any_solved {
        out.paragraph(
            "A perfect player would win 50% against optimal, and lose no point of win chance by the solver's figures.",
        );
    }
    if strengths.iter().any(|row| row.against_optimal.is_none()) {
        out.paragraph(format!(
            "Where a variant is too large to solve quickly, the loss is against rollouts: the expert's best few plays \
             are each played on for {TURNS_A_ROLLOUT} turns, {} times. They and {DEEPER} share the expert's judgement, \
             so best play would find more faults.",
            2 * ROLLOUTS_A_HALF
        ));
    }
    out
}
