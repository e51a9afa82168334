//! `puluc run`.

use std::path::{Path, PathBuf};

use clap::Args;
use itertools::Itertools;

use super::calibrate::read_experts;
use super::flags::{Printing, Solving, Styling};
use super::output::Output;
use super::rule_flags::{PolicyFlags, RuleFlags};
use super::sampling::Sampling;
use crate::chart::Look;
use crate::context::Context;
use crate::engine::{Engine, Played, Shard};
use crate::error::Result;
use crate::experiment::warnings::warn_about;
use crate::experiment::{Extras, Settings, warnings};
use crate::report::{self, REPORT};
use crate::run::{Job, OldLook, Plan, TimeEstimate, usual_folder};
use crate::study::Results;
use crate::tables::{self, Format, Sheet};
use crate::text;

const MAX_FILE_BYTES: u64 = 1_000_000;

const EXAMPLES: &str = "\
A rule option takes a value, a list (3,5,7) or a range (5..25, 0.4..0.6:0.05), and every combination is played.

Examples:
  puluc run --rule 8,8.1 --policies random,expert --drama
  puluc run --track 5..25 --rule 8,8.1 --max-move off,on
  puluc run --game buffa --max-move on,off,optional --games 10k
  puluc run --pieces 3 --policies random,careful,optimal --games 100k --exact
  puluc run --preset modern,sapper --detail --games 20k --out sapper";

/// Play a sweep of rules and policies, and write CSV files, charts and a report
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct RunCommand {
    /// An experiment file. A flag beats the file
    #[arg(value_name = "EXPERIMENT.toml")]
    file: Option<PathBuf>,
    #[command(flatten)]
    sampling: Sampling,
    /// A game still going after this many turns is unfinished [default: 100000]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max_turns: Option<String>,
    /// The folder for the results. The same run resumes there [default: results/run-...]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace the run that the folder holds
    #[arg(long)]
    force: bool,
    /// Play with the experts in this file, where it has them. It is for the study, which compares experts
    #[arg(long, value_name = "FILE", hide = true, requires_all = ["out", "force"])]
    experts: Option<PathBuf>,
    /// Write no charts and no report
    #[arg(long)]
    no_charts: bool,
    /// Also write games.csv, with a row for each game
    #[arg(long)]
    per_game: bool,
    /// Also measure what the games feel like: choices, comebacks, captures
    #[arg(long)]
    detail: bool,
    /// Also measure how the win chance moves: swings, changes of favourite, luck and mistakes
    #[arg(long)]
    drama: bool,
    /// Put exact figures beside the simulated ones, where a variant is small enough
    #[arg(long)]
    exact: bool,
    /// Play only the Kth of N shares of every cell, for 'puluc merge'
    #[arg(long, value_name = "K/N")]
    shard: Option<String>,
    /// Show the cells, games, output size and likely time, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// Which code plays the games. All give the same results
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    engine: Engine,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    policies: PolicyFlags,
    #[command(flatten)]
    styling: Option<Styling>,
    #[command(flatten)]
    solving: Solving,
}

impl RunCommand {
    pub fn execute(&self, context: Context, out: &mut Output) -> Result<()> {
        let experiments = self.settings()?.resolve()?;
        let (look, old_look) = match &self.styling {
            Some(styling) => (styling.look()?, OldLook::Replace),
            None => (Look::default(), OldLook::Keep),
        };
        let shard = self.shard.as_deref().map(Shard::parse).transpose()?.unwrap_or_default();
        let context = &self.solving.start(context)?;
        let experts = self.experts.as_deref().map(read_experts).transpose()?.unwrap_or_default();
        let plans: Vec<Plan<'_>> = experiments.iter().map(|experiment| Plan { experiment, shard }).collect();
        let job = |plan| Job {
            out: self.folder_of(plan, &plans),
            force: self.force,
            look: (!self.no_charts).then_some(&look),
            engine: self.engine,
            experts: experts.clone(),
            context,
        };
        let previews: Vec<Played> = plans.iter().map(|&plan| job(plan).check(plan)).try_collect()?;
        warn_about(&experiments[0], context);
        if let Some(warning) = warnings::about_seatings(&experiments[0]) {
            context.warn(&warning);
        }

        if self.dry_run {
            let times = TimeEstimate::of_each(&previews, self.engine, context)?;
            return self.print_plans(&plans, &times, out);
        }
        if !self.solving.machine.quiet
            && let Some(time) = TimeEstimate::if_long(&previews, self.engine, context)?
        {
            context.note(&format!("This will take {time}. Ctrl-C stops it, and the same command goes on from there."));
        }
        drop(previews);
        let mut runs = Vec::new();
        for &plan in &plans {
            context.note(&format!("Playing {plan}"));
            let job = job(plan);
            runs.push(FinishedRun { results: job.run(plan, old_look)?, folder: job.out });
        }
        print_runs(&runs, self.printing.format, context, out)
    }

    /// The file's settings, with the flags laid over them.
    fn settings(&self) -> Result<Settings> {
        let of_file = settings_of_file(self.file.as_deref())?;
        let mut settings = self.sampling.over(self.policies.over(self.rules.over(of_file)))?;
        if let Some(max_turns) = &self.max_turns {
            settings.set("max_turns", max_turns);
        }
        let extras = Extras { detail: self.detail, drama: self.drama, per_game: self.per_game, exact: self.exact };
        for (key, _) in extras.by_key().into_iter().filter(|&(_, is_on)| is_on) {
            settings.set(key, true);
        }
        Ok(settings)
    }

    /// Where there are several seeds or numbers of games, each run has a subfolder.
    fn folder_of(&self, plan: Plan<'_>, all: &[Plan<'_>]) -> PathBuf {
        let folder = self.out.clone().unwrap_or_else(|| usual_folder(all[0]));
        let subfolder = format!("seed-{}-games-{}", plan.experiment.seed, plan.experiment.games);
        if all.len() == 1 { folder } else { folder.join(subfolder) }
    }

    fn print_plans(&self, plans: &[Plan<'_>], times: &[TimeEstimate], out: &mut Output) -> Result<()> {
        if self.printing.format != Format::Table {
            let rows = plans.iter().zip(times).map(|(&plan, &time)| plan.row(&self.folder_of(plan, plans), time));
            return out.sheet(tables::answers::planned_runs(rows.collect()), self.printing.format);
        }
        for (&plan, time) in plans.iter().zip(times) {
            let folder = self.folder_of(plan, plans);
            out.line(plan)?;
            out.line(format!("Its tables would take about {} in {}.", text::bytes(plan.size()), folder.display()))?;
            out.line(format!("On this machine it would take {time}."))?;
        }
        Ok(())
    }
}

/// What an experiment file says, if there is one.
pub fn settings_of_file(file: Option<&Path>) -> Result<Settings> {
    match file {
        Some(path) => Settings::parse(&text::read_file(path, MAX_FILE_BYTES)?, path),
        None => Ok(Settings::default()),
    }
}

pub struct FinishedRun {
    pub results: Results,
    pub folder: PathBuf,
}

pub fn print_runs(runs: &[FinishedRun], format: Format, context: &Context, out: &mut Output) -> Result<()> {
    if format == Format::Table {
        for run in runs {
            out.print(report::run::summary(&run.results))?;
        }
    } else if let Some(sheet) = runs.iter().map(|run| tables::run::summary(&run.results)).reduce(Sheet::followed_by) {
        out.sheet(sheet, format)?;
    }
    out.flush()?;
    for run in runs {
        if let Some(warning) = report::run::unfinished_warning(&run.results) {
            context.warn(&warning);
        }
        context.note(&format!(
            "\nThe results are in {}.{}",
            run.folder.display(),
            what_next(&run.results, &run.folder)
        ));
    }
    Ok(())
}

fn what_next(results: &Results, folder: &Path) -> String {
    let report = folder.join(REPORT);
    if results.shard != Shard::WHOLE {
        " Join the shards with 'puluc merge'.".to_owned()
    } else if report.exists() {
        format!(" Open {} first.", report.display())
    } else {
        String::new()
    }
}
