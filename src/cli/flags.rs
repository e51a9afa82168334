//! The flags that several commands share.

use std::ffi::OsString;

use clap::Args;

use super::terminal::Terminal;
use crate::chance::Seed;
use crate::chart::{Look, Size, Theme};
use crate::context::{Context, MAX_THREADS, USUAL_CACHE_LIMIT};
use crate::error::{Error, Result};
use crate::experiment::MAX_SEED;
use crate::tables::Format;
use crate::text;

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
        text::count("seed", &self.seed, 0..=MAX_SEED).map(Seed)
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
    pub quiet: bool,
}

impl Machine {
    /// Starts the threads, and has the context report to the terminal.
    pub fn start(&self, context: Context) -> Result<Context> {
        let mut pool = rayon::ThreadPoolBuilder::new();
        if let Some(threads) = &self.threads {
            pool = pool.num_threads(text::count("threads", threads, 1..=MAX_THREADS)? as usize);
        }
        pool.build_global().map_err(Error::no_threads)?;
        Ok(Terminal::listening_to(context, self.quiet))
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
    /// Where solved tables and trained experts are kept [default: the user's cache folder]
    #[arg(long, value_name = "DIR", env = "PULUC_CACHE", hide_env_values = true)]
    cache: Option<OsString>,
    /// The most that the kept tables and experts may take; 0 keeps none
    #[arg(long, value_name = "SIZE", default_value = USUAL_CACHE_LIMIT)]
    cache_limit: String,
}

impl Solving {
    /// As [`Machine::start`], and gives the context its memory and its cache.
    pub fn start(&self, mut context: Context) -> Result<Context> {
        if let Some(memory) = &self.memory {
            context = context.with_memory(text::size("memory", memory)?);
        }
        let limit = text::size("cache-limit", &self.cache_limit)?;
        self.machine.start(context.with_cache_or_usual(self.cache.clone(), limit))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Charts")]
pub struct Styling {
    /// A heading of your own, for every chart and any report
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
        let title = Look::checked_line("title", self.title.as_deref())?;
        Ok(Look { title, size: self.size.as_deref().map(Size::parse).transpose()?, theme: self.theme })
    }
}
