//! `puluc merge`.

use std::path::PathBuf;

use clap::Args;

use super::flags::{Printing, Solving, Styling};
use super::output::Output;
use crate::engine::Runner;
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
pub struct Merge {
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

impl Merge {
    pub fn execute(self, out: &mut Output) -> Result<()> {
        let (look, runner) = (self.styling.look()?, Runner { solver: self.solving.start()?, ..Runner::default() });
        let job = Job { out: self.out, force: self.force, look: (!self.no_charts).then_some(&look), runner: &runner };
        let results = job.merge(&self.shards)?;
        super::run::print_results(&[(results, job.out)], self.printing.format, &runner.solver.progress, out)
    }
}
