//! A run's folder, locked for writing.
//!
//! Played are written to a hidden folder and moved into place only when all are there, so a folder
//! with a `summary.csv` is a finished one.

use std::fs::{self, File, TryLockError};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use rayon::prelude::*;

use super::manifest::{MANIFEST, Manifest};
use super::tallies::Header;
use super::{GAMES, GameRow, Journal, TALLIES, UNFINISHED, games, journal, names_in, remove, tallies, write_file};
use crate::context::Context;
use crate::engine::Played;
use crate::error::{Error, Result};
use crate::study::Results;
use crate::tables::Format;
use crate::tables::run::{self as tables, RunTable};

pub(super) const LOCK: &str = ".puluc-lock";
pub(super) const STAGE: &str = ".puluc-stage";
pub(super) const EXPERIMENT: &str = "experiment.toml";

pub struct Folder {
    pub(super) path: PathBuf,
    pub(super) manifest: Manifest,
    /// The system frees it when the process ends, however that happens.
    _lock: File,
}

impl Folder {
    /// Takes the lock, and clears what a killed process may have left half written.
    pub(super) fn lock(path: &Path) -> Result<Self> {
        let lock = fs::create_dir_all(path)
            .and_then(|()| File::create(path.join(LOCK)))
            .map_err(|error| super::unwritable(path, &error))?;
        // Some network file systems have no locks, which is no reason to refuse a run.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(Error::invalid(
                format!("another puluc is writing to {}", path.display()),
                "wait for it, or choose another --out",
            ));
        }
        names_in(path)
            .iter()
            .filter(|name| *name != LOCK && is_scratch(name))
            .try_for_each(|name| remove(&path.join(name)))?;
        Ok(Self { path: path.to_owned(), manifest: Manifest::default(), _lock: lock })
    }

    /// The results of a finished run. With `to_play`, it must be one whose games this version would repeat.
    pub fn read(path: &Path, to_play: bool) -> Result<Played> {
        let no_run =
            || Error::invalid(format!("{} holds no run", path.display()), "name a folder that 'puluc run' wrote");
        let (manifest, experiment) = Manifest::read(path)?.ok_or_else(no_run)?;
        if !manifest.finished {
            return Err(Error::invalid(
                format!("the run in {} is unfinished", path.display()),
                "give its 'puluc run' command again to finish it",
            ));
        }
        if to_play {
            manifest.check_searchers(path)?;
        }
        let (mut results, file) = (Played::nothing(experiment, manifest.shard), path.join(TALLIES));
        let header = Header::of(&results);
        tallies::read_into(&mut results, &header, &file)?;
        if !file.exists() || results.tallies.iter().any(|tally| tally.games() != results.goal()) {
            return Err(Error::damaged(&file, "it is missing, or does not hold the games that run.json names"));
        }
        Ok(results)
    }

    /// A finished run's folder, to add charts to.
    pub fn reopen(path: &Path) -> Result<Self> {
        let folder = Self::lock(path)?;
        Ok(Self { manifest: Manifest::read(path)?.map(|(manifest, _)| manifest).unwrap_or_default(), ..folder })
    }

    pub fn is_finished(&self) -> bool {
        self.manifest.finished
    }

    pub fn has(&self, name: &str) -> bool {
        self.path.join(name).exists()
    }

    pub fn journal(&self, results: &Played) -> Result<Journal> {
        Journal::new(&self.path, results)
    }

    /// Where files wait for [`Folder::publish`].
    pub fn stage(&self) -> Result<PathBuf> {
        let stage = self.path.join(STAGE);
        fs::create_dir_all(&stage).map_err(Error::writing(&stage)).map(|()| stage)
    }

    /// Stages the tallies, the experiment and the games, where the folder lacks them. `shards` are other folders'
    /// files of games.
    pub fn stage_records(&self, played: &Played, shards: &[PathBuf], context: &Context) -> Result<()> {
        let stage = self.stage()?;
        if !self.has(TALLIES) {
            tallies::write(&stage.join(TALLIES), &Header::of(played), played, 0..played.tallies.len())?;
        }
        if !self.has(EXPERIMENT) {
            write_file(&stage.join(EXPERIMENT), |out| out.write_all(played.experiment.to_toml().as_bytes()))?;
        }
        if played.experiment.extras.per_game && !self.has(GAMES) {
            self.stage_games(played, shards, &stage.join(GAMES), context)?;
        }
        Ok(())
    }

    /// Stages each table that the folder lacks.
    pub fn stage_tables(&self, results: &Results, context: &Context) -> Result<()> {
        let stage = self.stage()?;
        let is_lacking = |table: &&RunTable| (table.is_wanted)(results) && !self.has(table.file);
        tables::ALL.par_iter().filter(is_lacking).try_for_each(|table| {
            context.check_cancelled()?;
            write_file(&stage.join(table.file), |out| (table.make)(results).write(Format::Csv, out))
        })
    }

    fn stage_games(&self, results: &Played, shards: &[PathBuf], path: &Path, context: &Context) -> Result<()> {
        let parts = if shards.is_empty() { journal::game_files(&self.path) } else { shards.to_vec() };
        // A run that was never broken off has one part, which is the file.
        if shards.is_empty() && parts.len() == 1 && fs::hard_link(&parts[0], path).is_ok() {
            return Ok(());
        }
        let mut out = File::create(path).map(BufWriter::new).map_err(Error::writing(path))?;
        writeln!(out, "{}", GameRow::HEADER).map_err(Error::writing(path))?;
        games::join(&parts, results, context, |row| writeln!(out, "{row}").map_err(Error::writing(path)))?;
        out.flush().and_then(|()| out.get_ref().sync_data()).map_err(Error::writing(path))
    }

    /// Moves the staged files into place, and marks the run as finished.
    pub fn publish(&mut self) -> Result<()> {
        let stage = self.stage()?;
        let within = |name: String| match names_in(&stage.join(&name)) {
            inner if inner.is_empty() => vec![name],
            inner => inner.iter().map(|inner| format!("{name}/{inner}")).collect(),
        };
        let files =
            names_in(&stage).into_iter().flat_map(within).sorted_by_key(|name| name == tables::SUMMARY).collect_vec();
        self.manifest.files.extend(files.iter().cloned());
        self.manifest.write(&self.path)?;
        files.iter().try_for_each(|file| move_file(&stage.join(file), &self.path.join(file)))?;
        self.manifest.finished = true;
        self.manifest.write(&self.path)?;
        remove(&stage).and_then(|()| remove(&self.path.join(UNFINISHED)))
    }
}

/// Whether a name is one of this program's passing files.
pub(super) fn is_scratch(name: &str) -> bool {
    name.starts_with(".puluc-") || name.starts_with(&format!(".{MANIFEST}"))
}

pub(super) fn move_file(from: &Path, to: &Path) -> Result<()> {
    to.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::rename(from, to)).map_err(Error::writing(to))
}
