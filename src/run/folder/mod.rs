//! The run folder: its manifest, tallies and CSV files.

mod games;
mod journal;
mod manifest;
mod opening;
mod shards;
mod tallies;
mod writer;

use std::fs;
use std::path::Path;

use itertools::Itertools;
use xxhash_rust::xxh3::Xxh3;

pub use journal::Journal;
pub use shards::Shards;
pub use writer::Folder;

use self::games::GameRow;
use super::files::{names_in, open_if_there, remove, unwritable, write_file};
use crate::engine::Shard;
use crate::experiment::Experiment;
use crate::report::REPORT;

const TALLIES: &str = "tallies.jsonl";
const GAMES: &str = "games.csv";
/// What a run has done so far. It is there exactly while the run is not finished.
const UNFINISHED: &str = "unfinished";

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

/// The bytes of tables that a run has written to its folder so far.
pub fn bytes_written(run: &Path) -> u64 {
    let files = [run.to_owned(), run.join(UNFINISHED)].into_iter().flat_map(fs::read_dir).flatten();
    files.filter_map(|file| Some(file.ok()?.metadata().ok()?.len())).sum()
}
