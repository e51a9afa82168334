//! The run folder: its manifest, tallies and CSV files.

mod games;
mod journal;
mod manifest;
mod opening;
mod shards;
mod tallies;
mod writer;

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

pub use journal::Journal;
pub use shards::Shards;
pub use writer::Folder;

use self::games::GameRow;
use crate::error::{Error, Result};

const TALLIES: &str = "tallies.jsonl";
pub const GAMES: &str = "games.csv";
pub const REPORT: &str = "report.html";
/// What a run has done so far. It is there exactly while the run is not finished.
const UNFINISHED: &str = "unfinished";

/// Writes a file that appears whole or not at all.
pub fn write_file(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let write = || {
        let mut out = BufWriter::with_capacity(1 << 16, AtomicWriteFile::open(path)?);
        fill(&mut out)?;
        out.into_inner().map_err(io::IntoInnerError::into_error)?.commit()
    };
    write().map_err(Error::writing(path))
}

/// Makes a folder for output, and fails now if nothing could be written there later.
pub fn make_folder(path: &Path) -> Result<()> {
    let probe = || AtomicWriteFile::open(path.join("puluc-probe"))?.discard();
    fs::create_dir_all(path).and_then(|()| probe()).map_err(|error| unwritable(path, &error))
}

/// Removes the numbered pictures of an earlier command, if its `witness` file shows that this program wrote them.
pub fn clear_numbered(folder: &Path, prefix: &str, witness: &str) -> Result<()> {
    let is_numbered = |name: &&String| {
        let stem = name.strip_suffix(".svg").or(name.strip_suffix(".png"));
        stem.and_then(|stem| stem.strip_prefix(prefix)).is_some_and(|number| number.parse::<u32>().is_ok())
    };
    names_in(folder)
        .iter()
        .filter(is_numbered)
        .filter(|_| folder.join(witness).exists())
        .try_for_each(|name| remove(&folder.join(name)))
}

/// The bytes of tables that a run has written to its folder so far.
pub fn bytes_written(run: &Path) -> u64 {
    let files = [run.to_owned(), run.join(UNFINISHED)].into_iter().flat_map(fs::read_dir).flatten();
    files.filter_map(|file| Some(file.ok()?.metadata().ok()?.len())).sum()
}

/// Whether two paths lead to one file or folder that exists.
pub fn is_same(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

fn unwritable(path: &Path, error: &io::Error) -> Error {
    Error::invalid(format!("cannot write to the folder {}: {error}", path.display()), "choose another with --out")
}

/// Opens a file of this program's own, which may well not be there.
fn open_if_there(path: &Path) -> Result<Option<File>> {
    match File::open(path) {
        Err(error) if [io::ErrorKind::NotFound, io::ErrorKind::NotADirectory].contains(&error.kind()) => Ok(None),
        opened => opened.map(Some).map_err(|error| Error::unreadable(path, &error)),
    }
}

/// The names in a folder, in order. One that cannot be read has none.
fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<String> = entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
    names.sort();
    names
}

/// Removes a file or a folder, if it is there.
fn remove(path: &Path) -> Result<()> {
    match if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) } {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(Error::writing(path)(error)),
        _ => Ok(()),
    }
}
