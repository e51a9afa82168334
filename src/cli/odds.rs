//! `puluc odds`.

use std::path::PathBuf;

use clap::{ArgGroup, Args};

use super::flags::{Machine, Printing, Seeding, Styling};
use super::output::Output;
use super::rule_flags::RuleFlags;
use super::terminal;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::experiment::MAX_GAMES;
use crate::files;
use crate::games::{Variant, with_game};
use crate::input::{Hidden, Observed, ReadingFlags, Thrower};
use crate::report::answers::odds::{OddsReport, TABLE};
use crate::run::{Answer, OutputFolder};
use crate::study::{Odds, SticksTest};
use crate::tables::{self, Format};
use crate::text;

const EXAMPLES: &str = "\
Examples:
  puluc odds
  puluc odds --sticks 5 --face-up 0.6 --trials 1M --out odds
  puluc odds --game buffa --trials 1M
  puluc odds --throw-with d6 --counts 14,19,17,15,21,14
  puluc odds --counts 26,37,24,7,6
  puluc odds --counts 0=4,1=31,2=54,3=50,4=11";

/// Show the exact odds of the throws beside simulated ones, or test real throws
#[derive(Args)]
#[command(after_help = EXAMPLES, group(ArgGroup::new("source").conflicts_with_all(["trials", "counts"])))]
pub struct OddsCommand {
    /// Throws to simulate
    #[arg(long, value_name = "N", default_value = "10M", allow_negative_numbers = true)]
    trials: String,
    /// A text file or a workbook (.xlsx, .ods) of real throws, or of their counts
    #[arg(group = "source")]
    file: Option<PathBuf>,
    /// The same as FILE
    #[arg(long, value_name = "FILE", group = "source")]
    observed: Option<PathBuf>,
    /// The column of that file that holds the throws, by heading, letter or number; repeat it for several, or give all
    #[arg(long, value_name = "COLUMN", requires = "source", conflicts_with_all = ["trials", "counts"])]
    column: Vec<String>,
    /// The column that holds the count of each throw in --column, or none
    #[arg(long, value_name = "COLUMN", requires = "column", conflicts_with_all = ["trials", "counts"])]
    count_column: Option<String>,
    /// The sheet to read, if the workbook has data on several
    #[arg(long, value_name = "NAME", requires = "source", conflicts_with_all = ["trials", "counts"])]
    sheet: Option<String>,
    /// Whether the hidden rows and columns of a workbook count
    #[arg(long, value_enum, ignore_case = true, requires = "source", conflicts_with_all = ["trials", "counts"])]
    hidden: Option<Hidden>,
    /// How often each throw came up: from the lowest, as in 26,37,24,7,6, or labelled, as in 0=6,1=26,2=37,3=24,4=7
    #[arg(long, value_name = "LIST", conflicts_with = "trials", allow_hyphen_values = true)]
    counts: Option<String>,
    /// Write odds.csv and a chart to this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    seeding: Seeding,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    rules: RuleFlags<false>,
    #[command(flatten)]
    styling: Styling,
    #[command(flatten)]
    machine: Machine,
}

impl OddsCommand {
    pub fn execute(&self, context: Context, out: &mut Output) -> Result<()> {
        let variant = self.rules.variant()?;
        let look = self.styling.look()?;
        let context = &self.machine.start(context)?;
        let real = self.test_real_throws(&variant, context)?;
        let trials = text::count("trials", &self.trials, 1..=MAX_GAMES)?;
        let seed = self.seeding.seed()?;
        let folder = self.prepare_folder()?;

        let report = match real {
            Some(report) => report,
            None => {
                let tables = with_game!(&variant, |game| Odds::simulate(&game, trials, seed, context))?;
                OddsReport::of_simulation(&variant, tables, trials, seed)
            }
        };

        if let Some(folder) = folder {
            folder.write(Answer::Odds, &report.documents(&look, context)?, context)?;
            context.note(&format!("The table and the chart are in {}.", folder.path.display()));
        }
        if self.printing.format == Format::Table {
            return out.print(report.printout());
        }
        for sentence in &report.sentences {
            context.note(sentence);
        }
        out.sheet(tables::answers::odds(&report.tables), self.printing.format)
    }

    fn file(&self) -> Option<&PathBuf> {
        self.file.as_ref().or(self.observed.as_ref())
    }

    fn test_real_throws(&self, variant: &Variant, context: &Context) -> Result<Option<OddsReport>> {
        let thrower = Thrower::of(variant);
        let observed = match (self.file(), &self.counts) {
            (Some(path), _) => {
                let flags = ReadingFlags {
                    sheet: self.sheet.clone(),
                    columns: self.column.clone(),
                    count_column: self.count_column.clone(),
                    hidden: self.hidden,
                };
                Observed::from_file(&thrower, path, &flags)?
            }
            (None, Some(list)) => Observed::from_counts(&thrower, list)?,
            (None, None) => return Ok(None),
        };
        // How the file was read bears on the answer, so even a quiet command says it.
        for note in &observed.notes {
            terminal::tell(&format!("note: {note}"));
        }
        let report = match thrower.sticks {
            Some(sticks) => OddsReport::of_real_throws(variant, SticksTest::of(sticks, &observed), context),
            None => OddsReport::of_real_die(
                variant,
                with_game!(variant, |game| Odds::of_faces(&game, &observed.faces)),
                context,
            ),
        };
        report.map(Some)
    }

    fn prepare_folder(&self) -> Result<Option<OutputFolder>> {
        let Some(folder) = &self.out else { return Ok(None) };
        if self.file().is_some_and(|file| files::is_same(file, &folder.join(TABLE))) {
            let cause = format!("the {TABLE} in --out would replace the file of throws");
            return Err(Error::invalid(cause, "choose another --out"));
        }
        OutputFolder::prepare(folder).map(Some)
    }
}
