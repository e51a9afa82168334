//! The run folder.
//!
//! | Path | Holds |
//! |---|---|
//! | `run.json` | The manifest: which run this is, whether it is finished, and a checksum of each file written. |
//! | `tallies.jsonl`, `experts.bin`, tables, charts | The finished run. |
//! | `unfinished/` | What has been played of a run that is under way. |
//! | `unfinished/next-run.json` | That run's manifest, if it is to succeed a finished one. |
//! | `.puluc-stage/` | New files, until all of them are complete. |
//!
//! A finished run is not touched while its successor is played. Only when every new file is in the stage do they
//! take the place of the old, and that step is finished by the next process if this one is killed.

mod contents;
mod experts;
mod games;
mod journal;
mod manifest;
mod migration;
mod opening;
mod publishing;
mod shards;
mod tallies;

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use xxhash_rust::xxh3::Xxh3;

pub use contents::{Contents, holds_a_run, owns, read_finished, read_to_play_again, whole_results};
pub use games::GameRow;
pub use journal::Journal;
pub use opening::Opened;
pub use publishing::{Addition, add_to_run};
pub use shards::add_up_shards;

use self::manifest::Manifest;
use crate::context::Context;
use crate::engine::Shard;
use crate::error::{Error, Result};
use crate::experiment::Experiment;
use crate::files;

const MANIFEST: &str = "run.json";
const TALLIES: &str = "tallies.jsonl";
pub const GAMES: &str = "games.csv";
const EXPERTS: &str = "experts.bin";
const EXPERIMENT: &str = "experiment.toml";
const UNFINISHED: &str = "unfinished";
const NEXT_MANIFEST: &str = "unfinished/next-run.json";
const LOCK: &str = ".puluc-lock";
const STAGE: &str = ".puluc-stage";

/// A run's folder, locked for writing.
pub struct Folder<'a> {
    path: PathBuf,
    /// What `run.json` holds.
    manifest: Manifest,
    /// Whether the run under way goes on from the tallies and games at the top of the folder.
    builds_on_top_files: bool,
    context: &'a Context,
    /// The system frees it when the process ends, however that happens.
    lock: File,
}

impl<'a> Folder<'a> {
    /// Takes the lock, and finishes or clears whatever a killed process left half done.
    fn lock(path: &Path, context: &'a Context) -> Result<Self> {
        let create_lock = || fs::create_dir_all(path).and_then(|()| File::create(path.join(LOCK)));
        let lock = create_lock().map_err(|error| files::unwritable(path, &error))?;
        check_locked(lock.try_lock(), path, context)?;
        publishing::recover(path, context)?;
        migration::migrate(path, context)?;
        Ok(Self { path: path.to_owned(), manifest: Manifest::default(), builds_on_top_files: false, context, lock })
    }

    /// Whether there is a file of this name, or a link.
    pub fn has(&self, name: &str) -> bool {
        files::is_there(&self.path.join(name))
    }
}

impl Drop for Folder<'_> {
    fn drop(&mut self) {
        // Closing the file is not enough while a process that another thread is starting has a copy of it.
        let _ = self.lock.unlock();
    }
}

fn check_locked(attempt: Result<(), TryLockError>, path: &Path, context: &Context) -> Result<()> {
    match attempt {
        Ok(()) => Ok(()),
        Err(TryLockError::WouldBlock) => {
            let cause = format!("another puluc is writing to {}", path.display());
            Err(Error::invalid(cause, "wait for it, or choose another --out"))
        }
        // Some network file systems have no locks, which is no reason to refuse a run.
        Err(TryLockError::Error(error)) => {
            context.warn(&format!(
                "the file system of {} has no locks ({error}), so see to it that only one puluc writes there at a time",
                path.display()
            ));
            Ok(())
        }
    }
}

/// What makes two runs the same, however many games they have: a hash of the cells, the seed, the limit of turns and
/// the shard. Stored tallies and the names of default folders hold it, so its text is frozen.
pub fn identity(experiment: &Experiment, shard: Shard) -> u64 {
    let mut hash = Xxh3::new();
    hash.update(format!("{};{};{shard}", experiment.seed, experiment.max_turns).as_bytes());
    for cell in experiment.first_cell_of_each_variant() {
        hash.update(format!("\n{};{}", cell.preset, cell.variant.key()).as_bytes());
    }
    for seat in &experiment.policies {
        let names = seat.iter().map(|name| format!("{name}={}", name.spelling())).join(",");
        hash.update(format!("\n{names}").as_bytes());
    }
    hash.digest()
}

/// The bytes that a run under way has written to its folder so far.
pub fn bytes_saved(run: &Path) -> u64 {
    let saved = journal::tally_files(run).into_iter().chain(journal::game_files(run));
    saved.filter_map(|file| Some(file.metadata().ok()?.len())).sum()
}

#[cfg(test)]
mod tests {
    use std::io::ErrorKind;

    use super::*;
    use crate::testing::listening;

    #[test]
    fn a_folder_is_free_again_even_if_a_copy_of_its_lock_is_open() {
        let path = tempfile::tempdir().unwrap();
        let context = Context::new();
        let folder = Folder::lock(path.path(), &context).unwrap();
        let _copy = folder.lock.try_clone().unwrap();
        drop(folder);
        assert!(Folder::lock(path.path(), &context).is_ok());
    }

    #[test]
    fn a_file_system_without_locks_gets_a_warning_and_is_used() {
        let (context, heard) = listening();
        check_locked(Err(TryLockError::Error(ErrorKind::Unsupported.into())), Path::new("share"), &context).unwrap();
        assert!(heard().contains("the file system of share has no locks"), "{}", heard());
    }
}
