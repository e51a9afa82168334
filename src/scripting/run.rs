//! A run, in memory.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::Request;
use crate::chart::Look;
use crate::context::Context;
use crate::document::terminal;
use crate::engine::{Engine, Played, Shard, Tally};
use crate::error::{Error, Result};
use crate::experiment::{Experiment, warnings, writing};
use crate::findings::{Lead, findings};
use crate::gallery::Gallery;
use crate::policy::Experts;
use crate::report;
use crate::run::{GAMES, GameRow, Job, OldLook, Plan, read_finished, whole_results};
use crate::solve::Exact;
use crate::study::Results;
use crate::tables;

/// The results of an experiment.
pub struct Run {
    pub(super) results: Results,
    games: Games,
}

/// Where the table of `per_game` is.
#[derive(Clone, Serialize, Deserialize)]
enum Games {
    NotKept,
    InMemory(String),
    /// With the time of its last change, by which another run's file in its place is noticed.
    InFile(PathBuf, Option<SystemTime>),
}

fn last_change(file: &Path) -> Option<SystemTime> {
    file.metadata().and_then(|metadata| metadata.modified()).ok()
}

/// What a run is made again from, in another process.
#[derive(Serialize, Deserialize)]
struct Packed {
    experiment: String,
    tallies: Vec<Tally>,
    exact: Vec<Option<Exact>>,
    games: Games,
}

impl Run {
    /// Plays the games that the command would. With a folder `out`, it also writes the command's files.
    ///
    /// # Errors
    ///
    /// As the command, or if a strategy fails.
    pub fn play(request: &Request, out: Option<PathBuf>, force: bool, context: &Context) -> Result<Self> {
        let experiment = request.experiment()?;
        let plan = Plan { experiment: &experiment, shard: Shard::WHOLE };
        let look = Look::default();
        let experts = Experts::default();
        let job = out.map(|out| Job { out, force, look: Some(&look), engine: Engine::Auto, experts, context });
        match &job {
            Some(job) => drop(job.check(plan)?),
            None => warnings::check_names(&experiment)?,
        }
        warnings::warn_about(&experiment, context);
        let run = match job {
            Some(job) => Self::of_folder(job.run(plan, OldLook::Keep)?, &job.out),
            None => Self::of_played(experiment.play_in_memory(context)?),
        };
        for warning in [warnings::about_seatings(&experiment), report::run::unfinished_warning(&run.results)] {
            warning.inspect(|warning| context.warn(warning));
        }
        Ok(run)
    }

    /// The finished run in a folder.
    ///
    /// # Errors
    ///
    /// If there is none, or it is damaged or only a shard.
    pub fn load(folder: &Path, context: &Context) -> Result<Self> {
        Ok(Self::of_folder(whole_results(read_finished(folder, context)?, folder)?, folder))
    }

    fn of_folder(results: Results, folder: &Path) -> Self {
        let file = std::path::absolute(folder.join(GAMES)).ok().filter(|_| results.experiment.extras.per_game);
        Self { results, games: file.map_or(Games::NotKept, |file| Games::InFile(file.clone(), last_change(&file))) }
    }

    fn of_played(mut played: Played) -> Self {
        let mut csv = format!("{}\n", GameRow::HEADER);
        for (cell, tally) in played.experiment.cells().zip(&mut played.tallies) {
            for (number, outcome) in std::mem::take(&mut tally.outcomes) {
                _ = writeln!(csv, "{}", GameRow { cell: cell.number, number, outcome });
            }
        }
        let games = if played.experiment.extras.per_game { Games::InMemory(csv) } else { Games::NotKept };
        Self { results: Results::of(played), games }
    }

    /// The CSV file with this name before its dot.
    ///
    /// # Errors
    ///
    /// If the run did not measure that.
    pub fn table(&self, name: &str) -> Result<Vec<u8>> {
        let file = format!("{name}.csv");
        let table = tables::run::ALL.iter().find(|table| table.file == file && (table.is_wanted)(&self.results));
        match (table, &self.games) {
            (Some(table), _) => Ok((table.make)(&self.results).into_csv()),
            (None, Games::InMemory(csv)) if file == GAMES => Ok(csv.clone().into_bytes()),
            (None, Games::InFile(path, changed)) if file == GAMES => {
                if last_change(path) != *changed {
                    let cause = format!("{} has changed since this run was played or loaded", path.display());
                    return Err(Error::invalid(cause, "load the folder again, for the run that it holds now"));
                }
                std::fs::read(path).map_err(|error| Error::unreadable(path, &error))
            }
            (None, _) => {
                let key = if file == GAMES { "per_game" } else { name };
                Err(Error::invalid(format!("this run has no table of {name}"), format!("play it with {key}=True")))
            }
        }
    }

    /// The headlines, and the sentence on the conditions under which they hold.
    pub fn lead(&self) -> (Vec<String>, String) {
        let lead = Lead::of(&self.results);
        (lead.headlines.iter().map(|headline| headline.sentence.clone()).collect(), lead.conditions_with_rules())
    }

    /// Every finding, as its topic, its conditions and its sentence.
    pub fn findings(&self) -> Vec<[String; 3]> {
        let mut rows = Vec::new();
        for finding in findings(&self.results) {
            let row = |sentence| [finding.topic.clone(), finding.conditions.clone(), sentence];
            rows.extend(finding.sentences.iter().cloned().map(row));
        }
        rows
    }

    /// What the command prints.
    pub fn printout(&self) -> String {
        const COLUMNS: usize = 100;
        let mut text = Vec::new();
        terminal::write(report::run::summary(&self.results), COLUMNS, &mut text)
            .expect("writing to memory cannot fail");
        String::from_utf8_lossy(&text).trim_matches('\n').to_owned()
    }

    /// The names of the charts that suit the run.
    pub fn chart_names(&self) -> Vec<String> {
        Gallery::new(&self.results).usual_charts().into_iter().map(|chart| chart.name).collect()
    }

    /// The run as text for [`Run::unpack`]. It is no stored format: only the same release need read it.
    pub fn pack(&self) -> String {
        let Results { experiment, tallies, exact, .. } = &self.results;
        let (experiment, games) = (writing::to_toml(experiment), self.games.clone());
        let packed = Packed { experiment, tallies: tallies.clone(), exact: exact.clone(), games };
        serde_json::to_string(&packed).expect("a run can be written as JSON")
    }

    /// The run that was packed.
    ///
    /// # Errors
    ///
    /// If another release packed it in another way.
    pub fn unpack(text: &str) -> Result<Self> {
        let refusal =
            |error| Error::invalid(format!("this is no pickled run: {error}"), "keep a run in a folder, with `out`");
        let Packed { experiment, tallies, exact, games } = serde_json::from_str(text).map_err(refusal)?;
        let played = Played { tallies, exact, ..Played::nothing(Experiment::from_toml(&experiment)?, Shard::WHOLE) };
        Ok(Self { results: Results::of(played), games })
    }
}
