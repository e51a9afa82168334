//! `puluc run`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::flags::{Printing, Solving, Styling};
use super::output::Output;
use super::rule_flags::{PolicyFlags, RuleFlags, warn_of_odd_rules};
use crate::engine::{Engine, Runner, Shard};
use crate::error::Result;
use crate::experiment::{Experiment, Settings};
use crate::progress::Progress;
use crate::report::{findings, readable};
use crate::run::{Job, Plan, usual_folder};
use crate::study::Results;
use crate::tables::{Field, Format, Sheet};
use crate::text::grouped;
use crate::{tables, text};

/// A larger run prints a digest.
const MAX_ROWS: usize = 40;

const EXAMPLES: &str = "\
A rule option takes a value, a list (3,5,7) or a range (5..25, 0.4..0.6:0.05), and every combination is played.

Examples:
  puluc run --track 5..25 --rule 8,8.1 --max-move off,on --games 100k
  puluc run --game buffa --max-move on,off,optional --games 10k
  puluc run --pieces 3 --policies random,careful,optimal --games 100k --exact
  puluc run --preset modern,sapper --detail --games 20k --out sapper";

/// Play a sweep of rules and policies, and write CSV files, charts and a report
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Run {
    /// An experiment file. A flag beats the file
    #[arg(value_name = "EXPERIMENT.toml")]
    file: Option<PathBuf>,
    /// Games a cell, such as 500k or 1e6 [default: 1M for Puluc, 100k for Buffa, 1k with a searcher]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    games: Option<String>,
    /// The number that decides every throw [default: 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<String>,
    /// A game still going after this many turns is unfinished [default: 100000]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max_turns: Option<String>,
    /// The folder for the results. The same run resumes there [default: results/run-...]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace the run that the folder holds
    #[arg(long)]
    force: bool,
    /// Write no charts and no report
    #[arg(long)]
    no_charts: bool,
    /// Also write games.csv, with a row for each game
    #[arg(long)]
    per_game: bool,
    /// Also measure what the games feel like: choices, comebacks, captures
    #[arg(long)]
    detail: bool,
    /// Put exact figures beside the simulated ones, where a variant is small enough
    #[arg(long)]
    exact: bool,
    /// Play only the Kth of N shares of every cell, for 'puluc merge'
    #[arg(long, value_name = "K/N")]
    shard: Option<String>,
    /// Show the cells, games and output size, and play nothing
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
    styling: Styling,
    #[command(flatten)]
    solving: Solving,
}

impl Run {
    fn experiments(&self) -> Result<Vec<Experiment>> {
        let file = self.file.as_deref().map(Settings::from_file).transpose()?;
        let mut settings = self.policies.over(self.rules.over(file.unwrap_or_default()));
        for (key, text) in [("games", &self.games), ("seed", &self.seed), ("max_turns", &self.max_turns)] {
            text.iter().for_each(|text| settings.set(key, text));
        }
        for (key, _) in [("detail", self.detail), ("per_game", self.per_game), ("exact", self.exact)]
            .into_iter()
            .filter(|(_, on)| *on)
        {
            settings.set(key, true);
        }
        settings.resolve()
    }

    pub fn execute(&self, out: &mut Output) -> Result<()> {
        let (experiments, look, format) = (self.experiments()?, self.styling.look()?, self.printing.format);
        let shard = self.shard.as_deref().map(Shard::parse).transpose()?.unwrap_or_default();
        let runner =
            Runner { threads: self.solving.machine.threads()?, engine: self.engine, solver: self.solving.start()? };
        let progress = &runner.solver.progress;
        let job = |experiment: &Experiment| {
            let mut out = self.out.clone().unwrap_or_else(|| usual_folder(&experiments[0], shard));
            out.extend((experiments.len() > 1).then(|| format!("seed-{}-games-{}", experiment.seed, experiment.games)));
            Job { out, force: self.force, look: (!self.no_charts).then_some(&look), runner: &runner }
        };
        experiments.iter().try_for_each(|experiment| job(experiment).check(experiment, shard))?;
        warn_of_odd_rules(&experiments[0], progress);
        if self.dry_run {
            return print_plans(
                experiments.iter().map(|experiment| (Plan { experiment, shard }, job(experiment).out)).collect(),
                format,
                out,
            );
        }
        let mut runs = Vec::new();
        for experiment in &experiments {
            progress.note(&format!("Playing {}", Plan { experiment, shard }));
            runs.push((job(experiment).run(experiment, shard)?, job(experiment).out));
        }
        print_results(&runs, format, progress, out)
    }
}

fn print_plans(plans: Vec<(Plan<'_>, PathBuf)>, format: Format, out: &mut Output) -> Result<()> {
    if format == Format::Table {
        let words = |(plan, folder): &(Plan<'_>, PathBuf)| {
            format!("{plan}\nIts tables would take about {} in {}.", text::bytes(plan.size()), folder.display())
        };
        return plans.iter().try_for_each(|plan| out.line(words(plan)));
    }
    let row = |(plan, folder): (Plan<'_>, PathBuf)| {
        let numbers = [plan.experiment.cell_count() as u64, plan.experiment.games, plan.games(), plan.size() as u64];
        numbers.map(Field::from).into_iter().chain([Field::text(folder.display())]).collect()
    };
    out.sheet(Sheet::new(["cells", "games", "total_games", "bytes", "out"], plans.into_iter().map(row)), format)
}

/// Prints finished runs, each with its folder.
pub fn print_results(runs: &[(Results, PathBuf)], format: Format, progress: &Progress, out: &mut Output) -> Result<()> {
    if format == Format::Table {
        runs.iter().try_for_each(|(results, _)| print_summary(results, out))?;
    } else if let Some(sheet) = runs.iter().map(|(results, _)| tables::summary(results)).reduce(Sheet::followed_by) {
        out.sheet(sheet, format)?;
    }
    out.flush()?;
    for (results, folder) in runs {
        results.unfinished_warning().iter().for_each(|warning| progress.warn(warning));
        progress.note(&whereabouts(results, folder));
    }
    Ok(())
}

fn print_summary(results: &Results, out: &mut Output) -> Result<()> {
    let experiment = &results.experiment;
    if results.shard != Shard::WHOLE {
        return out.line(format!(
            "Shard {} is finished, with {} games of each cell.",
            results.shard,
            grouped(results.goal())
        ));
    }
    out.line(format!(
        "\n{}; {} a cell, seed {}\n",
        experiment.rules(0, &experiment.swept()),
        text::counted(experiment.games, "game"),
        experiment.seed
    ))?;
    if results.tallies.len() <= MAX_ROWS || experiment.swept().is_empty() && results.tallies.len() <= 100 {
        out.sheet(readable::cells(results), Format::Table)?;
    } else {
        out.sheet(readable::digest(results), Format::Table)?;
        out.line(format!(
            "\n These are the extremes of {} cells. summary.csv has them all.",
            grouped(results.tallies.len() as u64)
        ))?;
    }
    for finding in findings(results).iter().filter(|finding| finding.main) {
        out.line("")?;
        out.paragraph("", &format!("{} ({})", finding.topic, finding.conditions))?;
        finding.sentences.iter().try_for_each(|sentence| out.paragraph("  - ", sentence))?;
    }
    Ok(())
}

fn whereabouts(results: &Results, folder: &Path) -> String {
    let report = folder.join(crate::run::folder::REPORT);
    let next = match () {
        () if results.shard != Shard::WHOLE => " Join the shards with 'puluc merge'.".to_owned(),
        () if report.exists() => format!(" Open {} first.", report.display()),
        () => String::new(),
    };
    format!("\nThe results are in {}.{next}", folder.display())
}
