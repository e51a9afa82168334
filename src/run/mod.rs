//! Carries out an experiment: play, save, analyse, draw.

pub mod folder;
mod plan;

use std::path::{Path, PathBuf};

use itertools::Itertools;

pub use plan::Plan;

use crate::engine::{Runner, Shard, Tally};
use crate::error::{Error, Result};
use crate::experiment::Experiment;
use crate::games::{Game, with_game};
use crate::report;
use crate::report::Look;
use crate::run::folder::{Folder, Journal, REPORT, Shards};
use crate::study::{Examiner, Results};
use crate::text::{counted, grouped};

/// Where a run goes and how it is played. None of this changes a figure.
pub struct Job<'a> {
    pub out: PathBuf,
    pub force: bool,
    /// How the charts and the report look, if they are wanted.
    pub look: Option<&'a Look>,
    pub runner: &'a Runner,
}

impl Job<'_> {
    /// Fails, before anything is written, if the run cannot be carried out.
    pub fn check(&self, experiment: &Experiment, shard: Shard) -> Result<()> {
        self.runner.check(experiment)?;
        Folder::check(&self.out, experiment, shard, self.force)?;
        Plan { experiment, shard }.check_room(&self.out)
    }

    /// Plays what the folder lacks of the run, and writes the results.
    pub fn run(&self, experiment: &Experiment, shard: Shard) -> Result<Results> {
        let (mut folder, mut results) = Folder::open(&self.out, experiment, shard, self.force)?;
        if folder.is_finished() {
            self.note("The folder holds this run already, so nothing is played.");
        } else {
            let mut journal = folder.journal(&results)?;
            let outcome =
                self.play(&mut results, &mut journal).and_then(|()| self.add_exact(&mut results, Some(&mut journal)));
            // After a failed write the games on disk may lag behind the tallies, which must then not be saved.
            if !matches!(outcome, Err(Error::Io { .. })) {
                journal.save(&results)?;
            }
            outcome?;
        }
        self.finish(&mut folder, &results, &[]).map(|()| results)
    }

    /// Joins finished shards into the run that one machine would have played.
    pub fn merge(&self, folders: &[PathBuf]) -> Result<Results> {
        if let Some(folder) = folders.iter().find(|folder| folder::is_same(folder, &self.out)) {
            return Err(Error::invalid(
                format!("{} is both a shard and the --out folder", folder.display()),
                "choose another --out",
            ));
        }
        let Shards { mut results, game_files } = Shards::read(folders)?;
        Plan { experiment: &results.experiment, shard: Shard::WHOLE }.check_room(&self.out)?;
        Folder::check_extras(&self.out, &results.experiment, self.force)?;
        let (mut folder, stored) = Folder::open(&self.out, &results.experiment, Shard::WHOLE, self.force)?;
        (results.experiment, results.exact) = (stored.experiment, stored.exact);
        if !folder.is_finished() {
            self.add_exact(&mut results, None)?;
        }
        self.finish(&mut folder, &results, &game_files).map(|()| results)
    }

    fn note(&self, text: &str) {
        self.runner.solver.progress.note(text);
    }

    fn play(&self, results: &mut Results, journal: &mut Journal) -> Result<()> {
        let played = results.tallies.iter().map(Tally::games).collect_vec();
        if let saved @ 1.. = played.iter().sum::<u64>() {
            self.note(&format!("Going on from the {} saved in the folder.", counted(saved, "game")));
        }
        self.runner.play(&results.experiment.clone(), results.shard, &played, |delivery| match delivery {
            Some(delivery) => journal.add(results, delivery),
            None => journal.save_if_due(results),
        })
    }

    /// Under `--exact`, works out each cell that is small enough. Shards leave this to the merge.
    fn add_exact(&self, results: &mut Results, journal: Option<&mut Journal>) -> Result<()> {
        if !results.experiment.extras.exact || results.shard != Shard::WHOLE {
            return Ok(());
        }
        let reasons = with_game!(&results.experiment.kind.defaults(), |game| self.examine(&game, results, journal))?;
        if let Some(first) = reasons.first() {
            let (cells, first) = (grouped(reasons.len() as u64), first.lines().next().unwrap_or_default());
            let note = format!(
                "the exact figures are left empty in {cells} of {}. In the first, {first}.",
                counted(results.exact.len(), "cell")
            );
            self.runner.solver.progress.warn(&note);
        }
        Ok(())
    }

    /// Returns why each cell that is left without exact figures has none.
    fn examine<G: Game>(
        &self,
        game: &G,
        results: &mut Results,
        mut journal: Option<&mut Journal>,
    ) -> Result<Vec<String>> {
        let (mut examiner, mut reasons) = (Examiner::new(game, &self.runner.solver), Vec::new());
        let lacking = results.exact.iter().positions(Option::is_none).collect_vec();
        let bar = self.runner.solver.progress.bar(lacking.len() as u64, "Exact figures");
        for index in bar.wrap_iter(lacking.into_iter()) {
            journal.iter_mut().try_for_each(|journal| journal.save_if_due(results))?;
            match examiner.within_limit(&results.experiment.cell(index)) {
                Ok(exact) => {
                    results.exact[index] = Some(exact);
                    journal.iter_mut().for_each(|journal| journal.amend(index));
                }
                Err(reason @ (Error::TooLarge { .. } | Error::Invalid { .. })) => reasons.push(reason.to_string()),
                Err(error) => return Err(error),
            }
        }
        Ok(reasons)
    }

    fn finish(&self, folder: &mut Folder, results: &Results, game_files: &[PathBuf]) -> Result<()> {
        let _bar = self.runner.solver.progress.spinner("Writing the results");
        folder.stage_tables(results, game_files)?;
        if let Some(look) = self.look.filter(|_| results.shard == Shard::WHOLE && !folder.has(REPORT)) {
            report::write_all(results, look, &folder.stage()?)?;
        }
        folder.publish()
    }
}

/// The folder that a run gets unless the user names one: `results/run-track-rule-3fa9c2`.
pub fn usual_folder(experiment: &Experiment, shard: Shard) -> PathBuf {
    let swept: String = experiment.swept().into_iter().map(|axis| format!("{}-", experiment.name(axis))).collect();
    Path::new("results").join(format!("run-{swept}{:06x}", experiment.identity(shard) >> 40))
}
