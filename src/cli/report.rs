//! `puluc report`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::flags::{Machine, Styling};
use super::output::Output;
use crate::engine::Shard;
use crate::error::{Error, Result};
use crate::report;
use crate::report::{CHARTS, gallery};
use crate::run::folder;
use crate::run::folder::{Folder, REPORT};
use crate::study::Figure;

const EXAMPLES: &str = "\
Examples:
  puluc run --track 7..11 --rule 8,8.1 --games 10k --out sweep
  puluc report sweep --theme print --title \"Puluc in numbers\"
  puluc report sweep --x track --y turns_mean --series rule --size 1600x900";

/// Redraw a run's charts and report without playing, or draw one chart of your choice
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Report {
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

impl Report {
    pub fn execute(&self, out: &mut Output) -> Result<()> {
        let (mut look, _) = (self.styling.look()?, self.machine.start()?);
        let results = Folder::read(&self.run, false)?;
        if results.shard != Shard::WHOLE {
            let cause = format!("{} holds only shard {} of a run", self.run.display(), results.shard);
            return Err(Error::invalid(cause, "join the shards with 'puluc merge', which draws the charts"));
        }
        let figure = self.y.as_deref().map_or(Ok(Figure::FIRST_WIN_RATE), Figure::named)?;
        let mut chart =
            self.x.as_ref().map(|x| gallery::on_request(&results, x, figure, self.series.as_deref())).transpose()?;
        if let Some(chart) = &mut chart {
            chart.title = look.title.take().unwrap_or(chart.title.clone());
        }
        let draw = |folder: &Path| match &chart {
            Some(chart) => report::write_chart(chart, &look, &folder.join(CHARTS)).map(drop),
            None => report::write_all(&results, &look, folder),
        };
        if let Some(folder) = &self.out {
            folder::make_folder(folder).and_then(|()| draw(folder))?;
        } else {
            let mut folder = Folder::reopen(&self.run)?;
            draw(&folder.stage()?).and_then(|()| folder.publish())?;
        }
        let files = chart.map_or(vec![REPORT.to_owned()], |chart| {
            ["svg", "png"].map(|kind| format!("{CHARTS}/{}.{kind}", chart.name)).to_vec()
        });
        files.iter().try_for_each(|file| out.line(self.out.as_ref().unwrap_or(&self.run).join(file).display()))
    }
}
