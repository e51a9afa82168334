//! The flags that several commands share.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;

use crate::chance::Seed;
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::report::{Look, Size, Theme};
use crate::solve::{Cache, Solver};
use crate::tables::Format;
use crate::text;

const MAX_THREADS: u64 = 1024;

#[derive(Args)]
pub struct Printing {
    /// How to print the table
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub format: Format,
}

#[derive(Args)]
pub struct Seeding {
    /// The number that decides every throw
    #[arg(long, value_name = "N", default_value = "1", allow_negative_numbers = true)]
    seed: String,
}

impl Seeding {
    pub fn seed(&self) -> Result<Seed> {
        text::count("seed", &self.seed, 0..=crate::experiment::MAX_SEED).map(Seed)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Machine")]
pub struct Machine {
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    threads: Option<String>,
    /// Print no progress or notes, only results and warnings
    #[arg(long, short)]
    quiet: bool,
}

impl Machine {
    pub fn threads(&self) -> Result<Option<NonZeroUsize>> {
        let threads = self.threads.as_ref().map(|text| text::count("threads", text, 1..=MAX_THREADS)).transpose()?;
        Ok(threads.and_then(|threads| NonZeroUsize::new(threads as usize)))
    }

    /// Starts the threads.
    pub fn start(&self) -> Result<Progress> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads()?.map_or(0, NonZeroUsize::get));
        pool.build_global().map_err(Error::no_threads)?;
        Ok(Progress::on_terminal(self.quiet))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Machine")]
pub struct Solving {
    #[command(flatten)]
    pub machine: Machine,
    /// The most memory for a solve, such as 500MB or 4GB [default: half of what the process may use]
    #[arg(long, value_name = "SIZE")]
    memory: Option<String>,
    /// Where solved tables are kept [default: the user's cache folder]
    #[arg(long, value_name = "DIR", env = "PULUC_CACHE", hide_env_values = true)]
    cache: Option<std::ffi::OsString>,
    /// The most that the kept tables may take; 0 keeps none
    #[arg(long, value_name = "SIZE", default_value = "2GB")]
    cache_limit: String,
}

impl Solving {
    /// Starts the threads.
    pub fn start(&self) -> Result<Solver> {
        let memory = self.memory.as_ref().map(|text| text::size("memory", text)).transpose()?;
        let limit = text::size("cache-limit", &self.cache_limit)?;
        let folder =
            self.cache.clone().filter(|folder| !folder.is_empty()).map(PathBuf::from).or_else(Cache::usual_folder);
        Ok(Solver { memory, cache: folder.map(|folder| Cache { folder, limit }), progress: self.machine.start()? })
    }
}

#[derive(Args)]
#[command(next_help_heading = "Charts")]
pub struct Styling {
    /// A heading of your own, for the report and every chart
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// The size of a chart in pixels, such as 1600x900 [default: 1600 wide, and as high as it needs]
    #[arg(long, value_name = "WxH")]
    size: Option<String>,
    /// The colours
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    theme: Theme,
}

impl Styling {
    pub fn look(&self) -> Result<Look> {
        let title = self.title.as_deref().map(Look::check_title).transpose()?;
        Ok(Look { title, size: self.size.as_deref().map(Size::parse).transpose()?, theme: self.theme })
    }
}
