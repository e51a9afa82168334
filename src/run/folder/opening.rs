//! Opening a folder for a run: starting, resuming, extending or replacing what it holds.

use std::fs;
use std::path::Path;

use super::journal::{PREVIOUS, game_files, tally_files};
use super::manifest::{MANIFEST, Manifest};
use super::tallies::Header;
use super::writer::{EXPERIMENT, LOCK, is_scratch, move_file};
use super::{Folder, GAMES, REPORT, TALLIES, UNFINISHED, games, names_in, remove, tallies};
use crate::context::Context;
use crate::engine::Played;
use crate::engine::{Shard, Tally};
use crate::error::{Error, Result};
use crate::experiment::{Experiment, Extras};
use crate::tables::run as tables;
use crate::text::grouped;

/// What a folder holds, as far as a run is concerned.
enum Holding {
    /// This very run, finished or not.
    Same(Manifest, Box<Experiment>),
    /// Nothing to keep, but these files to remove.
    NothingToKeep(Vec<String>),
}

fn own_names() -> impl Iterator<Item = &'static str> {
    tables::ALL.iter().map(|table| table.file).chain([TALLIES, GAMES, EXPERIMENT, REPORT])
}

impl Folder {
    /// Fails, touching nothing, if the run may not be written to this folder.
    pub fn check(path: &Path, experiment: &Experiment, shard: Shard, force: bool) -> Result<()> {
        holding(path, experiment, shard, force).map(drop)
    }

    /// Fails if the folder holds a run with measures that the tallies of `experiment` lack.
    pub fn check_extras(path: &Path, experiment: &Experiment, force: bool) -> Result<()> {
        let Holding::Same(_, stored) = holding(path, experiment, Shard::WHOLE, force)? else { return Ok(()) };
        let (had, has) = (stored.extras, experiment.extras);
        if had.detail && !has.detail || had.per_game && !has.per_game {
            let cause = format!("{} holds this run with --detail or --per-game, which the shards lack", path.display());
            return Err(Error::invalid(cause, "choose another --out, or replace that run with --force"));
        }
        Ok(())
    }

    /// The locked folder, and what it has of the run so far. The run keeps any extras that it had before.
    pub fn open(
        path: &Path,
        experiment: &Experiment,
        shard: Shard,
        force: bool,
        context: &Context,
    ) -> Result<(Self, Played)> {
        Self::check(path, experiment, shard, force)?;
        let mut folder = Self::lock(path)?;
        let results = match holding(path, experiment, shard, force)? {
            Holding::Same(manifest, stored) => {
                folder.manifest = manifest;
                folder.resume(experiment, *stored, context)?
            }
            Holding::NothingToKeep(files) => {
                // The manifest goes last, so that a kill leaves it to name what is left.
                files.iter().try_for_each(|file| remove(&path.join(file)))?;
                let _only_if_empty = fs::remove_dir(path.join("charts"));
                let results = Played::nothing(experiment.clone(), shard);
                folder.begin(&results)?;
                results
            }
        };
        Ok((folder, results))
    }

    fn resume(&mut self, wanted: &Experiment, stored: Experiment, context: &Context) -> Result<Played> {
        self.manifest.check_searchers(&self.path)?;
        let (finished, mut had) = (self.manifest.finished, stored.extras);
        let mut results = if finished { Self::read(&self.path, true)? } else { self.saved(stored)? };
        let most = results.tallies.iter().map(Tally::games).max().unwrap_or(0);
        if most > results.shard.share(wanted.games) || (finished && wanted.games < results.experiment.games) {
            let asked = grouped(results.experiment.games);
            let cause = format!(
                "{} already holds more than {} games a cell, from a run of {asked}",
                self.path.display(),
                grouped(wanted.games)
            );
            return Err(Error::invalid(
                cause,
                "ask for at least as many --games, choose another --out, or start again with --force",
            ));
        }
        // If the user has deleted games.csv, the run no longer counts as keeping its games.
        had.per_game &= !finished || self.has(GAMES);
        let asked = wanted.extras;
        let extras = Extras {
            detail: had.detail || asked.detail,
            per_game: had.per_game || asked.per_game,
            exact: had.exact || asked.exact,
        };
        if finished && (extras, had, wanted.games) == (had, results.experiment.extras, results.experiment.games) {
            return Ok(results);
        }
        let starts_over = (extras.detail, extras.per_game) != (had.detail, had.per_game);
        if extras.per_game && !starts_over {
            games::join(&game_files(&self.path), &results, context, |_| Ok(()))?;
        }
        self.manifest.finished = false;
        self.manifest.write(&self.path)?;
        self.put_aside()?;
        if starts_over {
            tally_files(&self.path).iter().chain(&game_files(&self.path)).try_for_each(|file| remove(file))?;
            results.tallies.fill(Tally::default());
        }
        results.experiment = Experiment { extras, ..wanted.clone() };
        self.begin(&results).map(|()| results)
    }

    /// The furthest that each cell of an unfinished run has come.
    fn saved(&self, stored: Experiment) -> Result<Played> {
        let mut results = Played::nothing(stored, self.manifest.shard);
        let header = Header::of(&results);
        tally_files(&self.path).iter().try_for_each(|file| tallies::read_into(&mut results, &header, file))?;
        Ok(results)
    }

    /// Moves finished results out of sight, the summary first, so that nobody takes them for the new ones.
    fn put_aside(&self) -> Result<()> {
        let previous = self.path.join(UNFINISHED).join(PREVIOUS);
        for file in std::iter::once(tables::SUMMARY).chain(self.manifest.files.iter().map(String::as_str)) {
            if self.has(file) {
                move_file(&self.path.join(file), &previous.join(file))?;
            }
        }
        let _only_if_empty = fs::remove_dir(self.path.join("charts"));
        Ok(())
    }

    fn begin(&mut self, results: &Played) -> Result<()> {
        self.manifest = Manifest::new(&results.experiment, results.shard);
        self.manifest.write(&self.path)?;
        let unfinished = self.path.join(UNFINISHED);
        fs::create_dir_all(&unfinished).map_err(Error::writing(&unfinished))
    }
}

fn holding(path: &Path, experiment: &Experiment, shard: Shard, force: bool) -> Result<Holding> {
    let refuse = |what: String, fix: &str| Err(Error::invalid(format!("{} {what}", path.display()), fix));
    let names: Vec<String> = names_in(path).into_iter().filter(|name| !is_scratch(name)).collect();
    let (holding, written) = match Manifest::read(path) {
        Ok(None) if names.is_empty() || force => (Holding::NothingToKeep(Vec::new()), Vec::new()),
        Ok(None) => {
            return refuse(
                format!("holds other files, such as {}", names[0]),
                "choose a new or empty folder with --out",
            );
        }
        Ok(Some((manifest, stored))) => {
            let written = Vec::from_iter(manifest.files.iter().cloned().chain([UNFINISHED.to_owned()]));
            match (force, super::identity(&stored, manifest.shard) == super::identity(experiment, shard)) {
                (true, _) => (Holding::NothingToKeep(written.clone()), written),
                (false, true) => (Holding::Same(manifest, Box::new(stored)), written),
                (false, false) => {
                    let shard = if manifest.shard == Shard::WHOLE {
                        String::new()
                    } else {
                        format!(" --shard {}", manifest.shard)
                    };
                    return refuse(
                        format!("holds a different run: {}{shard}", stored.command()),
                        "choose another --out, or replace that run with --force",
                    );
                }
            }
        }
        // The list of files is lost, but the lock shows that the usual names are this program's.
        Err(Error::Damaged { .. }) if force && path.join(LOCK).exists() => {
            let usual = Vec::from_iter(own_names().chain([UNFINISHED, MANIFEST]).map(str::to_owned));
            (Holding::NothingToKeep(usual.clone()), usual)
        }
        Err(error) => return Err(error),
    };
    match own_names()
        .chain([UNFINISHED])
        .find(|&own| names.iter().any(|name| name == own) && !written.iter().any(|file| file == own))
    {
        Some(name) => {
            refuse(format!("holds a {name} that this program did not write"), "move it away, or choose another --out")
        }
        None => Ok(holding),
    }
}
