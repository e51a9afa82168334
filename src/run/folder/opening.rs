//! Opening a folder for a run: starting, resuming, extending or replacing what it holds.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::contents::{Contents, usual_names};
use super::manifest::{Manifest, StoredRun};
use super::{Folder, GAMES, MANIFEST, NEXT_MANIFEST, TALLIES, UNFINISHED, games, journal, tallies};
use crate::context::Context;
use crate::engine::{Played, Tally};
use crate::error::{Error, Result};
use crate::experiment::{Experiment, Extras, writing};
use crate::files;
use crate::report::CHARTS;
use crate::run::Plan;
use crate::run::keeping::{Safeguard, Written};
use crate::text::grouped;

/// A successor that was stopped sooner than this is taken for a slip, and is dropped when the finished run is asked
/// for again. One that played for longer is work worth keeping.
const FALSE_START: Duration = Duration::from_secs(60);

/// A locked folder, and what it has of the run that was asked for.
pub struct Opened<'a> {
    pub folder: Folder<'a>,
    /// With any extras that the run had before.
    pub played: Played,
    pub is_finished: bool,
}

impl<'a> Folder<'a> {
    pub fn open(path: &Path, plan: Plan<'_>, force: bool, context: &'a Context) -> Result<Opened<'a>> {
        // The first look keeps the lock file out of a folder that is refused. Only the second can be relied on.
        Contents::admitting(path, plan, force)?;
        let mut folder = Self::lock(path, context)?;
        let Contents { finished, unfinished, is_damaged } = Contents::admitting(path, plan, force)?;
        if let Some(run) = finished.as_ref().or(unfinished.as_ref()) {
            folder.manifest = run.manifest.clone();
        }
        if is_damaged {
            folder.keep_aside_usual_files()?;
        }
        let (played, is_finished) = match (finished, unfinished) {
            (Some(finished), successor) if !force => folder.open_beside(&finished, successor.as_ref(), plan)?,
            (None, Some(run)) if !force => (folder.resume(&run, plan.experiment)?, false),
            _ => (folder.begin(Played::nothing(plan.experiment.clone(), plan.shard))?, false),
        };
        Ok(Opened { folder, played, is_finished })
    }

    /// Chooses between a finished run and its successor, of which at least one is the run that is wanted.
    /// Returns what has been played, and whether that is all.
    fn open_beside(
        &mut self,
        finished: &StoredRun,
        successor: Option<&StoredRun>,
        plan: Plan<'_>,
    ) -> Result<(Played, bool)> {
        let wanted = plan.experiment;
        let resumable = successor.filter(|successor| successor.is(plan));
        let played = match (self.read_if_same(finished, plan), resumable) {
            (Ok(Some(played)), _) => played,
            (Ok(None) | Err(_), Some(successor)) => return Ok((self.resume(successor, wanted)?, false)),
            (Err(error), None) => return Err(error),
            (Ok(None), None) => unreachable!("the folder was admitted for one of its runs"),
        };

        let stored = finished.experiment.extras;
        // If the user has deleted games.csv, the run no longer counts as keeping its games.
        let had = Extras { per_game: stored.per_game && self.has(GAMES), ..stored };
        let extras = had.union(wanted.extras);
        let is_false_start = successor.is_some_and(|successor| self.is_false_start(successor));
        if wanted.games == finished.experiment.games && extras == stored && had == stored {
            if let Some(successor) = successor {
                self.pass_over(successor, is_false_start)?;
            }
            return Ok((played, true));
        }

        if let Some(successor) = resumable {
            let is_asked_for = successor.experiment.games == wanted.games && extras.covers(successor.experiment.extras);
            if is_asked_for || !is_false_start {
                return Ok((self.resume(successor, wanted)?, false));
            }
        } else if let Some(successor) = successor.filter(|_| !is_false_start) {
            return Err(Error::invalid(
                format!("{} also holds an unfinished run: {}", self.path.display(), successor.command()),
                format!("finish that first, or give it up by deleting {}", self.path.join(UNFINISHED).display()),
            ));
        }
        if wanted.games < finished.experiment.games {
            return Err(self.holds_more_games(&finished.experiment, wanted, "start again with --force"));
        }
        self.builds_on_top_files = true;
        let game_files = [self.path.join(GAMES)];
        let played = self.go_on_from(played, had, wanted, &game_files)?;
        Ok((self.begin(played)?, false))
    }

    fn read_if_same(&self, finished: &StoredRun, plan: Plan<'_>) -> Result<Option<Played>> {
        if !finished.is(plan) {
            return Ok(None);
        }
        let searchers = finished.manifest.searchers(&self.path)?;
        Ok(Some(Played { searchers, ..tallies::read_finished(&self.path, finished)? }))
    }

    fn is_false_start(&self, successor: &StoredRun) -> bool {
        let Some(last_saved) = journal::last_saved(&self.path) else { return true };
        let begun = successor.manifest.begun.unwrap_or(0);
        seconds_since_1970(last_saved).abs_diff(begun) < FALSE_START.as_secs()
    }

    /// Deals with a successor when the finished run is asked for.
    fn pass_over(&self, successor: &StoredRun, is_false_start: bool) -> Result<()> {
        if is_false_start {
            return self.drop_run_under_way();
        }
        let command = successor.command();
        self.context.note(&format!(
            "The folder also holds an unfinished run. To give it up, delete {}. Its command is: {command}",
            self.path.join(UNFINISHED).display()
        ));
        Ok(())
    }

    /// Removes what has been saved of the run under way, with a note if it was to succeed a finished one.
    fn drop_run_under_way(&self) -> Result<()> {
        if let Ok(Some(successor)) = StoredRun::read(&self.path.join(NEXT_MANIFEST)) {
            let when = if self.is_false_start(&successor) { " in its first minute" } else { "" };
            self.context.note(&format!("Dropping a run that was broken off here{when}: {}", successor.command()));
        }
        journal::clear(&self.path)
    }

    /// Goes on with the run that is under way.
    fn resume(&mut self, run: &StoredRun, wanted: &Experiment) -> Result<Played> {
        let searchers = run.manifest.searchers(&self.path)?;
        // Under an unfinished `run.json`, any tallies at the top of the folder are that run's own.
        self.builds_on_top_files = run.manifest.extends || !self.manifest.finished;
        let mut played = Played { searchers, ..Played::nothing(run.experiment.clone(), run.manifest.shard) };
        for file in self.sources(TALLIES, journal::tally_files(&self.path)) {
            tallies::read_into(&mut played, &file)?;
        }
        if played.tallies.iter().map(Tally::games).max() > Some(played.shard.share(wanted.games)) {
            let way_out = if self.manifest.finished {
                format!("give that run up by deleting {}", self.path.join(UNFINISHED).display())
            } else {
                "start again with --force".to_owned()
            };
            return Err(self.holds_more_games(&run.experiment, wanted, &way_out));
        }
        let had = run.experiment.extras;
        let played = self.go_on_from(played, had, wanted, &self.game_files())?;
        if needs_playing_again(had, played.experiment.extras) {
            return self.begin(played);
        }
        if writing::to_toml(&played.experiment) != run.manifest.experiment {
            self.record_under_way(&played, run.manifest.extends, run.manifest.begun)?;
        }
        files::make_folder(&self.path.join(UNFINISHED))?;
        Ok(played)
    }

    /// What the wanted run can use of the games already `played`, which were played with the extras `had`.
    fn go_on_from(
        &mut self,
        mut played: Played,
        had: Extras,
        wanted: &Experiment,
        game_files: &[PathBuf],
    ) -> Result<Played> {
        let extras = had.union(wanted.extras);
        if needs_playing_again(had, extras) {
            played.tallies.fill(Tally::default());
            self.builds_on_top_files = false;
        } else if extras.per_game {
            // Damage is better found now than after the new games.
            games::join(game_files, &played, self.context, |_| Ok(()))?;
        }
        played.experiment = Experiment { extras, ..wanted.clone() };
        Ok(played)
    }

    /// Starts a run, in place of any other that is under way. A finished run stays as it is.
    fn begin(&mut self, played: Played) -> Result<Played> {
        if !self.manifest.finished {
            // An unfinished folder may still have finished files, on which the new run must not build.
            let none_known = Written::new();
            let mut safeguard = Safeguard::new(&self.path, &none_known, self.context);
            for file in std::mem::take(&mut self.manifest.files) {
                safeguard.take_out(&file, None)?;
            }
        }
        self.drop_run_under_way()?;
        self.record_under_way(&played, self.builds_on_top_files, Some(seconds_since_1970(SystemTime::now())))?;
        Ok(played)
    }

    fn record_under_way(&mut self, played: &Played, extends: bool, begun: Option<u64>) -> Result<()> {
        let mut manifest = Manifest::new(&played.experiment, played.shard, played.searchers);
        if self.manifest.finished {
            manifest.extends = extends;
            manifest.begun = begun;
            return manifest.write(&self.path.join(NEXT_MANIFEST));
        }
        manifest.files = std::mem::take(&mut self.manifest.files);
        self.manifest = manifest;
        self.manifest.write(&self.path.join(MANIFEST))?;
        files::make_folder(&self.path.join(UNFINISHED))
    }

    /// With the manifest unreadable, nothing shows which of these files are still as the program wrote them.
    fn keep_aside_usual_files(&self) -> Result<()> {
        let none_known = Written::new();
        let mut safeguard = Safeguard::new(&self.path, &none_known, self.context);
        // The manifest goes last: without it, the others would be taken for a stranger's files.
        for name in usual_names().chain([CHARTS]) {
            safeguard.take_out(name, None)?;
        }
        self.drop_run_under_way()?;
        safeguard.make_way(MANIFEST, None)
    }

    fn holds_more_games(&self, stored: &Experiment, wanted: &Experiment, way_out: &str) -> Error {
        let cause = format!(
            "{} already holds more than {} games a cell, from a run of {}",
            self.path.display(),
            grouped(wanted.games),
            grouped(stored.games)
        );
        Error::invalid(cause, format!("ask for at least as many `games`, choose another --out, or {way_out}"))
    }

    /// The files that hold the games of the run under way.
    pub(super) fn game_files(&self) -> Vec<PathBuf> {
        self.sources(GAMES, journal::game_files(&self.path))
    }

    /// The files with this name that the run under way builds on, and then its own `parts`.
    fn sources(&self, name: &str, parts: Vec<PathBuf>) -> Vec<PathBuf> {
        let earlier = Some(self.path.join(name)).filter(|path| self.builds_on_top_files && path.exists());
        earlier.into_iter().chain(parts).collect()
    }
}

fn seconds_since_1970(time: SystemTime) -> u64 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs()
}

fn needs_playing_again(had: Extras, wanted: Extras) -> bool {
    had.of_play() != wanted.of_play()
}
