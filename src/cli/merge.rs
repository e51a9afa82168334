//! `puluc merge`.

use std::path::PathBuf;

use clap::Args;

use super::flags::{Printing, Solving, Styling};
use super::output::Output;
use super::run::{FinishedRun, print_runs};
use crate::context::Context;
use crate::engine::Engine;
use crate::error::Result;
use crate::run::Job;

const EXAMPLES: &str = "\
Examples:
  puluc run --games 100k --shard 1/2 --out part-1
  puluc run --games 100k --shard 2/2 --out part-2
  puluc merge part-1 part-2 --out whole";

/// Join the shards of a run into the files that one machine would have written
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct MergeCommand {
    /// The folder of every shard
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    /// The folder for the whole run
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Replace the run that the folder holds
    #[arg(long)]
    force: bool,
    /// Write no charts and no report
    #[arg(long)]
    no_charts: bool,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    styling: Styling,
    #[command(flatten)]
    solving: Solving,
}

impl MergeCommand {
    pub fn execute(self, context: Context, out: &mut Output) -> Result<()> {
        let look = self.styling.look()?;
        let context = &self.solving.start(context)?;
        let look = (!self.no_charts).then_some(&look);
        let job =
            Job { out: self.out, force: self.force, look, engine: Engine::Auto, experts: Default::default(), context };
        let results = job.merge(&self.shards)?;
        print_runs(&[FinishedRun { results, folder: job.out }], self.printing.format, context, out)
    }
}
