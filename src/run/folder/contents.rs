//! What a folder holds, and whether a run may be written there.

use std::path::Path;

use super::manifest::StoredRun;
use super::{
    EXPERIMENT, EXPERTS, Folder, GAMES, LOCK, MANIFEST, NEXT_MANIFEST, TALLIES, UNFINISHED, experts, journal,
    migration, publishing, tallies,
};
use crate::context::Context;
use crate::engine::{Played, Shard};
use crate::error::{Error, Result};
use crate::experiment::Experiment;
use crate::files;
use crate::report::REPORT;
use crate::run::Plan;
use crate::study::Results;
use crate::tables;

/// What systems and file managers leave in folders unasked, in lower case.
const LITTER: &[&str] = &[
    ".ds_store",
    ".localized",
    "icon\r",
    ".fseventsd",
    ".spotlight-v100",
    ".temporaryitems",
    ".trashes",
    "thumbs.db",
    "ehthumbs.db",
    "desktop.ini",
    "$recycle.bin",
    "system volume information",
    ".directory",
    "lost+found",
];
/// How other such names start: macOS's files of attributes on foreign disks, and Linux's bins.
const LITTER_PREFIXES: &[&str] = &["._", ".trash-"];

/// The runs in a folder. Where there are two, the unfinished one is to take the other's place.
#[derive(Default)]
pub struct Contents {
    pub(super) finished: Option<StoredRun>,
    pub(super) unfinished: Option<StoredRun>,
    /// Whether `run.json` is there and cannot be read.
    pub(super) is_damaged: bool,
}

impl Contents {
    fn read(path: &Path) -> Result<Self> {
        if let Some(successor) = publishing::run_being_published(path)? {
            return Ok(Self { finished: Some(successor), ..Self::default() });
        }
        Ok(match migration::read_run(path)? {
            Some(run) if run.manifest.finished => {
                Self { finished: Some(run), unfinished: StoredRun::read(&path.join(NEXT_MANIFEST))?, is_damaged: false }
            }
            unfinished => Self { unfinished, ..Self::default() },
        })
    }

    /// What the folder holds, unless the run may not be written there. It touches nothing.
    pub fn admitting(path: &Path, plan: Plan<'_>, force: bool) -> Result<Self> {
        let contents = match Self::read(path) {
            // The lock shows that the folder was a run's, whatever has become of its manifests.
            Err(Error::Damaged { .. }) if force && path.join(LOCK).exists() => {
                let finished = StoredRun::read(&path.join(MANIFEST)).ok().flatten().filter(|run| run.manifest.finished);
                return Ok(Self { is_damaged: finished.is_none(), finished, unfinished: None });
            }
            contents => contents?,
        };
        let mut runs = contents.finished.iter().chain(&contents.unfinished);
        match runs.clone().next() {
            None => check_other_files(path, force)?,
            Some(_) if force || runs.any(|run| run.is(plan)) => {}
            Some(run) => {
                let cause = format!("{} holds a different run: {}", path.display(), run.command());
                return Err(Error::invalid(cause, "choose another --out, or replace that run with --force"));
            }
        }
        Ok(contents)
    }

    pub fn holds_any_run(&self) -> bool {
        self.finished.is_some() || self.unfinished.is_some()
    }

    /// Fails if a run with a strategy would take the place of a finished one, which another function may have played.
    pub fn check_holds_no_strategy(&self, path: &Path, experiment: &Experiment) -> Result<()> {
        let Some(strategy) = experiment.strategies().next().filter(|_| self.finished.is_some()) else { return Ok(()) };
        let cause = format!(
            "{} holds a finished run, and nothing shows whether '{}' is still the function that played it",
            path.display(),
            strategy.name
        );
        Err(Error::invalid(cause, "open it with puluc.load, choose another --out, or replace it with --force"))
    }

    /// What the folder has of a run, as far as a look without the lock can tell. It serves only for planning.
    pub fn preview(&self, path: &Path, plan: Plan<'_>) -> Played {
        let mut played = Played::nothing(plan.experiment.clone(), plan.shard);
        let finished = self.finished.iter().map(|run| (run, vec![path.join(TALLIES)]));
        let unfinished = self.unfinished.iter().map(|run| (run, journal::tally_files(path)));
        for (run, files) in finished.chain(unfinished).filter(|(run, _)| run.is(plan)) {
            played.experiment.extras = played.experiment.extras.union(run.experiment.extras);
            if run.experiment.extras.covers(plan.experiment.extras.of_play()) {
                for file in files {
                    // Damage is reported when the run is opened.
                    let _ = tallies::read_into(&mut played, &file);
                }
            }
        }
        played
    }

    /// Fails if the folder holds this run with measures that the plan lacks.
    pub fn check_keeps_extras(&self, path: &Path, plan: Plan<'_>) -> Result<()> {
        for run in self.finished.iter().chain(&self.unfinished).filter(|run| run.is(plan)) {
            if !plan.experiment.extras.covers(run.experiment.extras.of_play()) {
                let cause = format!(
                    "{} holds this run with --detail, --drama or --per-game, which the shards lack",
                    path.display()
                );
                return Err(Error::invalid(cause, "choose another --out, or replace that run with --force"));
            }
        }
        Ok(())
    }
}

/// The names that a run may write at the top of its folder.
pub(super) fn usual_names() -> impl Iterator<Item = &'static str> {
    tables::run::ALL.iter().map(|table| table.file).chain([TALLIES, EXPERTS, GAMES, EXPERIMENT, REPORT])
}

/// A folder that holds no run must be empty or, with `force`, hold nothing with the name of one of a run's files.
fn check_other_files(path: &Path, force: bool) -> Result<()> {
    let names: Vec<String> = files::names_in(path).into_iter().filter(|name| !counts_as_nothing(name)).collect();
    if !force && let Some(name) = names.first() {
        let cause = format!("{} holds other files, such as {name}", path.display());
        return Err(Error::invalid(cause, "choose a new or empty folder with --out"));
    }
    if let Some(name) = usual_names().chain([UNFINISHED]).find(|usual| names.iter().any(|name| name == usual)) {
        let cause = format!("{} holds no run, but holds {name}, a name that a run needs", path.display());
        return Err(Error::invalid(cause, "move it away, or choose another --out"));
    }
    Ok(())
}

fn counts_as_nothing(name: &str) -> bool {
    let name = name.to_lowercase();
    name.starts_with(".puluc-")
        || LITTER.contains(&name.as_str())
        || LITTER_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
}

/// Whether the folder is that of a run, finished or not.
pub fn holds_a_run(path: &Path) -> bool {
    path.join(MANIFEST).exists() && (path.join(LOCK).exists() || StoredRun::read(&path.join(MANIFEST)).is_ok())
}

/// Whether a file is one that a run has written, in its own folder or in that of its charts.
pub fn owns(file: &Path) -> bool {
    let Ok(file) = std::path::absolute(file) else { return false };
    let is_listed_in = |folder: &Path| {
        let run = StoredRun::read(&folder.join(MANIFEST)).ok().flatten();
        run.is_some_and(|run| run.manifest.files.iter().any(|listed| files::is_same(&folder.join(listed), &file)))
    };
    file.ancestors().skip(1).take(2).any(is_listed_in)
}

/// The finished run in a folder, whether or not a successor is under way.
pub fn read_finished(path: &Path, context: &Context) -> Result<Played> {
    tallies::read_finished(path, &finished_run(path, context)?)
}

/// The same, for a run whose games this version must be able to repeat.
pub fn read_to_play_again(path: &Path, context: &Context) -> Result<Played> {
    let run = finished_run(path, context)?;
    let mut played = Played { searchers: run.manifest.searchers(path)?, ..tallies::read_finished(path, &run)? };
    experts::read_finished(&mut played, path, &run.manifest, context)?;
    Ok(played)
}

/// The results of the run in a folder, unless that is only a shard.
pub fn whole_results(played: Played, folder: &Path) -> Result<Results> {
    if played.shard != Shard::WHOLE {
        let cause = format!("{} holds only shard {} of a run", folder.display(), played.shard);
        return Err(Error::invalid(cause, "join the shards with 'puluc merge', which draws the charts"));
    }
    Ok(Results::of(played))
}

pub(super) fn finished_run(path: &Path, context: &Context) -> Result<StoredRun> {
    if publishing::run_being_published(path)?.is_some() {
        // Taking the lock puts the rest of the files in place.
        Folder::lock(path, context)?;
    }
    match migration::read_run(path)? {
        Some(run) if run.manifest.finished => Ok(run),
        Some(_) => Err(Error::invalid(
            format!("the run in {} is unfinished", path.display()),
            "give its 'puluc run' command again to finish it",
        )),
        None => Err(Error::invalid(format!("{} holds no run", path.display()), "name a folder that 'puluc run' wrote")),
    }
}
