//! Solved tables on disk.
//!
//! A file is one line of JSON, the payoffs as little-endian 32-bit numbers, and an XXH3 checksum of both.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use atomic_write_file::AtomicWriteFile;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::solution::Table;
use crate::games::Variant;
use crate::progress::Progress;
use crate::text::bytes;

/// The layout of a file, with the numbering of its slots.
const FORMAT: u32 = 1;
const EXTENSION: &str = ".puluc-table";
/// The payoffs that are read or written at a time.
const CHUNK: usize = 1 << 16;

#[derive(Serialize, Deserialize)]
struct Header {
    format: u32,
    variant: String,
    slots: usize,
    positions: u64,
    error_bound: f64,
}

/// A folder of tables. Trouble with it is reported and never fatal, since a table can be solved again.
#[derive(Clone, Debug)]
pub struct Cache {
    pub folder: PathBuf,
    /// In bytes. The tables that have gone longest unused make room for a new one.
    pub limit: u64,
}

impl Cache {
    /// The folder that this system keeps for the user's caches.
    pub fn usual_folder() -> Option<PathBuf> {
        directories::ProjectDirs::from("", "", "puluc").map(|folders| folders.cache_dir().to_owned())
    }

    pub(super) fn path(&self, variant: &Variant) -> PathBuf {
        self.folder.join(format!("{}-v{FORMAT}-{:016x}{EXTENSION}", variant.kind(), xxh3_64(variant.key().as_bytes())))
    }

    pub(super) fn load(&self, variant: &Variant, slots: usize, progress: &Progress) -> Option<Table> {
        let path = self.path(variant);
        let file = File::open(&path).ok()?;
        // A cache that is read-only keeps no record of use, and still serves.
        let _ = file.set_modified(SystemTime::now());
        let damaged =
            |error| progress.warn(&format!("the cached table {} is damaged ({error}); solving again", path.display()));
        read(file, variant, slots).map_err(damaged).ok()
    }

    pub(super) fn store(&self, variant: &Variant, table: &Table, progress: &Progress) {
        let size = size_of_val(table.payoffs.as_slice()) as u64 + 512;
        let Some(room) = self.limit.checked_sub(size) else {
            return progress
                .note(&format!("The table ({}) is larger than --cache-limit, so it is not kept.", bytes(size as f64)));
        };
        let stored = fs::create_dir_all(&self.folder)
            .and_then(|()| self.trim(room))
            .and_then(|()| write(&self.path(variant), variant, table));
        if let Err(error) = stored {
            progress.warn(&format!(
                "could not keep the table in {}: {error}; choose another folder with --cache",
                self.folder.display()
            ));
        }
    }

    /// Removes tables until those left fit in `room`, and any part of one that a killed process left behind.
    fn trim(&self, mut room: u64) -> io::Result<()> {
        let mut tables = Vec::new();
        for entry in fs::read_dir(&self.folder)?.flatten() {
            let (name, Ok(facts)) = (entry.file_name().to_string_lossy().into_owned(), entry.metadata()) else {
                continue;
            };
            let age = facts.modified()?.elapsed().unwrap_or_default();
            if name.ends_with(EXTENSION) {
                tables.push((age, facts.len(), entry.path()));
            } else if name.starts_with('.') && name.contains(EXTENSION) && age > Duration::from_secs(3600) {
                let _ = fs::remove_file(entry.path());
            }
        }
        tables.sort();
        for (_, size, path) in tables {
            match room.checked_sub(size) {
                Some(left) => room = left,
                // Another process may have removed it first.
                None => drop(fs::remove_file(path)),
            }
        }
        Ok(())
    }
}

fn write(path: &Path, variant: &Variant, table: &Table) -> io::Result<()> {
    let Table { ref payoffs, error_bound, positions } = *table;
    let header = Header { format: FORMAT, variant: variant.key(), slots: payoffs.len(), positions, error_bound };
    let line = (serde_json::to_string(&header)? + "\n").into_bytes();
    let (mut file, mut checksum) = (AtomicWriteFile::open(path)?, Xxh3::new());
    let chunks = payoffs.chunks(CHUNK).map(|chunk| chunk.iter().flat_map(|payoff| payoff.to_le_bytes()).collect());
    for bytes in std::iter::once(line).chain(chunks) {
        checksum.update(&bytes);
        file.write_all(&bytes)?;
    }
    file.write_all(&checksum.digest().to_le_bytes())?;
    file.commit()
}

fn read(file: impl Read, variant: &Variant, slots: usize) -> io::Result<Table> {
    let (mut file, mut checksum, mut bytes) = (BufReader::new(file), Xxh3::new(), Vec::new());
    file.by_ref().take(4096).read_until(b'\n', &mut bytes)?;
    checksum.update(&bytes);
    let header: Header = serde_json::from_slice(&bytes).map_err(|_| io::Error::other("its header cannot be read"))?;
    if (header.format, header.variant, header.slots) != (FORMAT, variant.key(), slots) {
        return Err(io::Error::other("its header is that of another table"));
    }
    let mut payoffs = Vec::with_capacity(slots);
    while payoffs.len() < slots {
        bytes.resize(4 * CHUNK.min(slots - payoffs.len()), 0);
        file.read_exact(&mut bytes).map_err(|_| io::Error::other("it is cut short"))?;
        checksum.update(&bytes);
        payoffs.extend(bytes.as_chunks().0.iter().copied().map(i32::from_le_bytes));
    }
    bytes.clear();
    file.take(9).read_to_end(&mut bytes)?;
    if bytes != checksum.digest().to_le_bytes() {
        return Err(io::Error::other("its checksum does not match"));
    }
    Ok(Table { payoffs, error_bound: header.error_bound, positions: header.positions })
}
