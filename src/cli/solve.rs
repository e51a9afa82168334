//! `puluc solve`.

use clap::Args;

use super::flags::{Printing, Solving};
use super::output::Output;
use super::rule_flags::{PolicyFlags, RuleFlags, warn_of_odd_rules};
use crate::error::Result;
use crate::experiment::{Experiment, Settings};
use crate::games::{Game, with_game};
use crate::solve::Solver;
use crate::stats::Unit;
use crate::study::{Examiner, Solved};
use crate::tables::{Field, Format, Sheet, cell_columns, cell_fields};
use crate::text::grouped;

const EXAMPLES: &str = "\
With no policy given, both sides play optimal. Rule options take lists and ranges, as in 'puluc run'.

Examples:
  puluc solve --pieces 1..3 --rule 8,8.1
  puluc solve --pieces 3 --first careful --second random
  puluc solve --game buffa --pieces 1 --table-only";

/// Work out exact win chances and game lengths, under best play or for any pair of chains
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Solve {
    /// Give only the win chance, and skip the means
    #[arg(long)]
    table_only: bool,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    policies: PolicyFlags,
    #[command(flatten)]
    solving: Solving,
}

impl Solve {
    pub fn execute(&self, out: &mut Output) -> Result<()> {
        let mut settings = self.policies.over(self.rules.over(Settings::default()));
        if !["policies", "first", "second"].iter().any(|key| settings.has(key)) {
            settings.set("policies", "optimal");
        }
        let (experiment, solver) = (settings.resolve_one()?, self.solving.start()?);
        let rows = with_game!(&experiment.kind.defaults(), |game| self.solve(&game, &experiment, &solver))?;
        if self.printing.format != Format::Table {
            return out.sheet(sheet(&experiment, &rows), self.printing.format);
        }
        out.line(format!("{}\n", experiment.rules(0, &experiment.swept())))?;
        out.sheet(self.readable(&experiment, &rows), Format::Table)?;
        if let Some(bound) = rows.iter().filter_map(|row| row.error_bound).reduce(f64::max) {
            out.line("")?;
            out.paragraph("", &format!("Every win chance under best play lies between two proved bounds, which are within {bound:.1e} of it."))?;
        }
        Ok(())
    }

    fn solve<G: Game>(&self, game: &G, experiment: &Experiment, solver: &Solver) -> Result<Vec<Solved>> {
        let mut examiner = Examiner::new(game, solver);
        // The largest variants come last.
        (0..experiment.cell_count())
            .rev()
            .try_for_each(|index| examiner.check(&experiment.cell(index), self.table_only))?;
        warn_of_odd_rules(experiment, &solver.progress);
        let bar = (experiment.cell_count() > 1).then(|| solver.progress.bar(experiment.cell_count() as u64, "Cells"));
        experiment
            .cells()
            .map(|cell| examiner.solve(&cell, self.table_only).inspect(|_| bar.iter().for_each(|bar| bar.inc(1))))
            .collect()
    }

    fn readable<'a>(&self, experiment: &'a Experiment, rows: &'a [Solved]) -> Sheet<'a> {
        let (swept, endless) =
            (experiment.swept(), rows.iter().any(|row| row.never_ends.is_some_and(|chance| chance > 0.0)));
        let means = if self.table_only { 0 } else { 3 };
        let names = swept.iter().map(|&axis| experiment.name(axis)).chain([
            "first",
            "second",
            "positions",
            "first player wins",
        ]);
        let columns: Vec<&str> = names
            .chain((endless || means > 0).then_some("never ends"))
            .chain(["turns", "moves", "captures"].into_iter().take(means))
            .collect();
        let rows = rows.iter().zip(experiment.cells()).enumerate().map(move |(index, (solved, cell))| {
            // A win chance gets no more digits than its bound supports.
            let decimals = solved.error_bound.map_or(6, |bound| (-bound.log10()).clamp(1.0, 6.0) as usize);
            let mut row: Vec<String> =
                swept.iter().map(|&axis| experiment.value(axis, experiment.place(index, axis))).collect();
            row.extend(
                cell.policies
                    .iter()
                    .map(ToString::to_string)
                    .chain([grouped(solved.positions), format!("{:.decimals$}", solved.first_win_rate)]),
            );
            let figure =
                |value: Option<f64>, decimals| value.map_or("-".to_owned(), |value| Unit::Plain.write(value, decimals));
            row.extend((endless || means > 0).then(|| figure(solved.never_ends, 6)));
            row.extend((0..means).map(|kind| figure(solved.means.map(|means| means[kind]), 3)));
            row
        });
        Sheet::worded(columns, rows)
    }
}

fn sheet<'a>(experiment: &'a Experiment, rows: &'a [Solved]) -> Sheet<'a> {
    let rows = rows.iter().zip(experiment.cells()).map(|(solved, cell)| {
        let mut row =
            [cell_fields(&cell), vec![solved.positions.into(), solved.first_win_rate.into(), solved.never_ends.into()]]
                .concat();
        row.extend(
            (0..3).map(|kind| solved.means.map(|means| means[kind])).chain([solved.error_bound]).map(Field::from),
        );
        row
    });
    Sheet::new(
        cell_columns(
            experiment.kind,
            "positions first_win_rate never_ends turns_mean moves_mean captures_mean error_bound",
        ),
        rows,
    )
}
