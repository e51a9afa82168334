//! `puluc calibrate`, which makes the data that is compiled into the program.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use itertools::Itertools;

use super::flags::{Seeding, Solving};
use super::output::Output;
use super::rule_flags::RuleFlags;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::files;
use crate::games::{GameKind, Variant, with_game};
use crate::policy::Experts;
use crate::policy::expert::buffa::Course;
use crate::policy::expert::{Trainer, train_shipped};
use crate::study::{measure_margins, play_match};
use crate::tables::{self, Format};

/// Make the networks and the margins that come with the program; scripts/calibrate.sh puts them in their places
#[derive(Args)]
pub struct CalibrateCommand {
    #[command(flatten)]
    solving: Solving,
    #[command(subcommand)]
    product: Product,
}

#[derive(Subcommand)]
enum Product {
    /// Train Puluc's shipped networks
    Networks {
        /// The folder for their files
        folder: PathBuf,
        /// Train only the general networks whose names contain this, such as short, or with bannerlord that preset's
        #[arg(long, value_name = "TEXT", default_value = "")]
        only: String,
    },
    /// Train an expert for Buffa's board from nothing. Ctrl-C stops it, and the same command goes on from there
    Buffa(BuffaTraining),
    /// Have the expert play those in other files, and print the results as CSV
    Match {
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// Games in each seat
        #[arg(long, value_name = "N", default_value_t = 5000)]
        games: u32,
        #[command(flatten)]
        rules: RuleFlags,
    },
    /// Measure how far the experts' faults move each figure
    Margins {
        /// The CSV file to write
        file: PathBuf,
        /// Experts of Buffa's board that were trained from other seeds
        #[arg(long, value_name = "FILE", num_args = 1.., required = true)]
        others: Vec<PathBuf>,
        /// Measure only the groups whose names contain this, such as buffa or short, and keep the rest
        #[arg(long, value_name = "TEXT", default_value = "")]
        only: String,
    },
}

#[derive(Args)]
struct BuffaTraining {
    /// The file to write
    file: PathBuf,
    /// The folder that keeps the expert after each lesson
    #[arg(long, value_name = "DIR", default_value = "target/lessons")]
    work: PathBuf,
    /// Lessons of four million positions each
    #[arg(long, value_name = "N", default_value_t = Course::USUAL_LESSONS, value_parser = clap::value_parser!(u32).range(1..))]
    lessons: u32,
    /// Learn to beat the shipped expert, by playing only against it
    #[arg(long)]
    challenger: bool,
    #[command(flatten)]
    seeding: Seeding,
}

impl CalibrateCommand {
    pub fn execute(&self, context: Context, out: &mut Output) -> Result<()> {
        let context = &self.solving.start(context)?;
        match &self.product {
            Product::Networks { folder, only } => {
                files::make_folder(folder)?;
                for (name, content) in train_shipped(only, context)? {
                    files::write_bytes(&folder.join(name), &content)?;
                }
                Ok(())
            }
            Product::Buffa(training) => training.carry_out(context),
            Product::Match { files, games, rules } => {
                let variant = rules.variant()?;
                let mut matches = Vec::new();
                for file in files {
                    let other = read_expert_of(&variant, file)?;
                    let result = with_game!(&variant, |game| play_match(&game, other, (*games).into(), context))?;
                    matches.push((file.file_stem().unwrap_or_default().display().to_string(), result));
                }
                out.sheet(tables::answers::matches(&matches), Format::Csv)
            }
            Product::Margins { file, others, only } => {
                let others: Vec<Experts> =
                    others.iter().map(|file| read_expert_of(&GameKind::Buffa.defaults(), file)).try_collect()?;
                files::write_bytes(file, measure_margins(&others, only, context)?.as_bytes())
            }
        }
    }
}

impl BuffaTraining {
    fn carry_out(&self, context: &Context) -> Result<()> {
        let seed = self.seeding.seed()?;
        let mut course = if self.challenger { Course::for_challenger(self.lessons) } else { Course::new(self.lessons) };
        let folder = self.work.join(format!("{}-seed-{seed}", course.name()));
        files::make_folder(&folder)?;
        let task = context.task("Training", u64::from(self.lessons) * Course::EXAMPLES_A_LESSON);
        let mut content = Vec::new();
        for lesson in 1..=self.lessons {
            let path = folder.join(format!("{lesson}.bin"));
            if files::is_there(&path) {
                content = fs::read(&path).map_err(|error| Error::damaged(&path, error))?;
                course.recall(&content).map_err(|error| Error::damaged(&path, error))?;
                task.advance(Course::EXAMPLES_A_LESSON);
            } else {
                let trainer = Trainer { seed, cancel: context.cancellation(), advance: &|done| task.advance(done) };
                content = course.go_on(trainer)?;
                files::write_bytes(&path, &content)?;
            }
        }
        files::write_bytes(&self.file, &content)
    }
}

fn read_expert_of(variant: &Variant, path: &Path) -> Result<Experts> {
    let experts = read_experts(path)?;
    if !experts.has(variant) {
        return Err(Error::damaged(path, format!("it lacks the expert of {variant}")));
    }
    Ok(experts)
}

pub fn read_experts(path: &Path) -> Result<Experts> {
    let mut experts = Experts::default();
    File::open(path).and_then(|mut file| experts.read(&mut file)).map_err(|error| Error::damaged(path, error))?;
    Ok(experts)
}
