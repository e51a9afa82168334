//! `puluc report`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::flags::{Machine, Styling};
use super::output::Output;
use crate::chart::{Captions, Look};
use crate::context::Context;
use crate::engine::Played;
use crate::error::{Error, Result};
use crate::files;
use crate::gallery::Gallery;
use crate::report::{self, FileContent, REPORT};
use crate::run::{self, Addition, Answer, OutputFolder, whole_results};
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
        let draw = |played| self.draw(played, &look, context);
        let documents = match self.out.as_ref().filter(|folder| !files::is_same(folder, &self.run)) {
            Some(folder) => {
                let played = run::read_finished(&self.run, context)?;
                let folder = prepare_other_folder(folder)?;
                let documents = draw(played)?;
                folder.write(if self.x.is_some() { Answer::Named } else { Answer::Report }, &documents, context)?;
                documents
            }
            None => {
                let addition = if self.x.is_some() { Addition::Requested } else { Addition::Drawn(&look) };
                run::add_to_run(&self.run, addition, context, draw)?
            }
        };

        let folder = self.out.as_ref().unwrap_or(&self.run);
        for document in documents.iter().filter(|document| self.x.is_some() || document.path == REPORT) {
            out.line(folder.join(&document.path).display())?;
        }
        Ok(())
    }

    fn draw(&self, played: Played, look: &Look, context: &Context) -> Result<Vec<FileContent>> {
        let results = whole_results(played, &self.run)?;
        match &self.x {
            Some(x) => self.one_chart(&results, x, look.clone(), context),
            None => report::of_run(&results, look, context),
        }
    }

    fn one_chart(&self, results: &Results, x: &str, mut look: Look, context: &Context) -> Result<Vec<FileContent>> {
        let figure = self.y.as_deref().map_or(Ok(Figure::FIRST_WIN_RATE), Figure::named)?;
        let gallery = Gallery::new(results);
        let name = gallery.name_of_columns(x, figure, self.series.as_deref())?;
        let chart = gallery.named(&name, Captions { title: look.title.take(), ..Captions::default() }, context)?;
        Ok(report::draw(&[chart], &look, context)?.into_iter().map(FileContent::among_charts).collect())
    }
}

/// Charts in another run's folder would be taken for that run's.
fn prepare_other_folder(path: &Path) -> Result<OutputFolder> {
    if run::holds_a_run(path) {
        let cause = format!("{} holds another run, with a report of its own", path.display());
        return Err(Error::invalid(cause, "choose another --out"));
    }
    OutputFolder::prepare(path)
}
