//! `puluc report`.

use std::path::PathBuf;

use clap::Args;

use super::flags::{Machine, Styling};
use super::output::Output;
use crate::context::Context;
use crate::engine::Shard;
use crate::error::{Error, Result};
use crate::report::{self, Document, Look, REPORT, gallery};
use crate::run::{Folder, files};
use crate::study::{Figure, Results};

const EXAMPLES: &str = "\
Examples:
  puluc run --track 7..11 --rule 8,8.1 --games 10k --out sweep
  puluc report sweep --theme print --title \"Puluc in numbers\"
  puluc report sweep --x track --y turns_mean --series rule --size 1600x900";

/// Redraw a run's charts and report without playing, or draw one chart of your choice
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct ReportCommand {
    /// The folder of a finished run
    #[arg(value_name = "DIR")]
    run: PathBuf,
    /// Draw just one chart, with this option or policy along the bottom
    #[arg(long, value_name = "COLUMN")]
    x: Option<String>,
    /// The figure of that chart, such as turns_mean or captures_mean [default: first_win_rate]
    #[arg(long, value_name = "COLUMN", requires = "x")]
    y: Option<String>,
    /// The option or policy that gets a line for each value
    #[arg(long, value_name = "COLUMN", requires = "x")]
    series: Option<String>,
    /// Write to this folder, and leave the run's own as it is
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    styling: Styling,
    #[command(flatten)]
    machine: Machine,
}

impl ReportCommand {
    pub fn execute(&self, context: Context, out: &mut Output) -> Result<()> {
        let look = self.styling.look()?;
        let context = &self.machine.start(context)?;
        let played = Folder::read(&self.run, false)?;
        if played.shard != Shard::WHOLE {
            let cause = format!("{} holds only shard {} of a run", self.run.display(), played.shard);
            return Err(Error::invalid(cause, "join the shards with 'puluc merge', which draws the charts"));
        }

        let results = Results::of(played);
        let documents = match &self.x {
            Some(x) => self.one_chart(&results, x, look, context)?,
            None => report::of_run(&results, &look, context)?,
        };
        if let Some(folder) = &self.out {
            files::make_folder(folder)?;
            files::write_documents(folder, &documents)?;
        } else {
            let mut folder = Folder::reopen(&self.run)?;
            files::write_documents(&folder.stage()?, &documents)?;
            folder.publish()?;
        }

        let folder = self.out.as_ref().unwrap_or(&self.run);
        for document in documents.iter().filter(|document| self.x.is_some() || document.path == REPORT) {
            out.line(folder.join(&document.path).display())?;
        }
        Ok(())
    }

    fn one_chart(&self, results: &Results, x: &str, mut look: Look, context: &Context) -> Result<Vec<Document>> {
        let figure = self.y.as_deref().map_or(Ok(Figure::FIRST_WIN_RATE), Figure::named)?;
        let mut chart = gallery::on_request(results, x, figure, self.series.as_deref())?;
        if let Some(title) = look.title.take() {
            chart.title = title;
        }
        Ok(report::draw(&[chart], &look, context)?.into_iter().map(Document::among_charts).collect())
    }
}
