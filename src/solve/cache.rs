//! Solved tables on disk.
//!
//! A file is one line of JSON, the payoffs as little-endian 32-bit numbers, and an XXH3 checksum of both.
//! Trouble with the cache is reported and never fatal, since a table can be solved again.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::solution::SolvedTable;
use crate::context::{CacheFolder, Context};
use crate::files;
use crate::games::Variant;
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

/// Room for the header and the checksum.
const OVERHEAD: u64 = 512;
/// A temporary file this old was left by a process that was killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);

fn path_of(variant: &Variant, cache: &CacheFolder) -> PathBuf {
    let hash = xxh3_64(variant.key().as_bytes());
    cache.path.join(format!("{}-v{FORMAT}-{hash:016x}{EXTENSION}", variant.kind()))
}

/// Whether there is a file for the variant. It may yet prove damaged.
pub fn holds(variant: &Variant, context: &Context) -> bool {
    context.cache().is_some_and(|cache| path_of(variant, cache).exists())
}

pub fn load(variant: &Variant, slots: usize, context: &Context) -> Option<SolvedTable> {
    let path = path_of(variant, context.cache()?);
    let file = File::open(&path).ok()?;
    // The time marks the table as used. Windows lets only a handle for writing set it. A cache that is read-only
    // cannot keep it, and still serves.
    let _ = File::options().write(true).open(&path).and_then(|file| file.set_modified(SystemTime::now()));
    match read(file, variant, slots) {
        Ok(table) => Some(table),
        Err(error) => {
            context.warn(&format!("the cached table {} is damaged ({error}); solving again", path.display()));
            None
        }
    }
}

pub fn store(variant: &Variant, table: &SolvedTable, context: &Context) {
    let Some(cache) = context.cache() else { return };
    let size = size_of_val(table.payoffs.as_slice()) as u64 + OVERHEAD;
    let Some(room_for_others) = cache.limit.checked_sub(size) else {
        context.note(&format!("The table ({}) is larger than `cache_limit`, so it is not kept.", bytes(size as f64)));
        return;
    };
    let keep = || {
        fs::create_dir_all(&cache.path)?;
        trim(&cache.path, room_for_others)?;
        files::replace(&path_of(variant, cache), |file| write(file, variant, table))
    };
    if let Err(error) = keep() {
        let folder = cache.path.display();
        context.warn(&format!("could not keep the table in {folder}: {error}; choose another folder with `cache`"));
    }
}

/// A table in the cache. They sort from the most recently used.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct KeptTable {
    unused_for: Duration,
    size: u64,
    path: PathBuf,
}

/// Removes tables until those left fit in `room`, and any part of one that a killed process left behind.
/// A removal may fail because another process came first, which does no harm.
fn trim(folder: &Path, mut room: u64) -> io::Result<()> {
    let mut tables = Vec::new();
    for entry in fs::read_dir(folder)?.flatten() {
        let Ok(metadata) = entry.metadata() else { continue };
        let name = entry.file_name().to_string_lossy().into_owned();
        let unused_for = metadata.modified()?.elapsed().unwrap_or_default();
        // The first release named its temporary files after the table.
        let is_temporary = files::is_temporary(&name) || (name.starts_with('.') && name.contains(EXTENSION));
        if name.ends_with(EXTENSION) {
            tables.push(KeptTable { unused_for, size: metadata.len(), path: entry.path() });
        } else if is_temporary && unused_for > ABANDONED_AFTER {
            let _ = fs::remove_file(entry.path());
        }
    }
    tables.sort();
    for table in tables {
        if table.size <= room {
            room -= table.size;
        } else {
            let _ = fs::remove_file(table.path);
        }
    }
    Ok(())
}

fn write(file: &mut dyn Write, variant: &Variant, table: &SolvedTable) -> io::Result<()> {
    let header = Header {
        format: FORMAT,
        variant: variant.key(),
        slots: table.payoffs.len(),
        positions: table.positions,
        error_bound: table.error_bound,
    };
    let mut checksum = Xxh3::new();
    let mut write_summed = |bytes: &[u8]| {
        checksum.update(bytes);
        file.write_all(bytes)
    };
    write_summed((serde_json::to_string(&header)? + "\n").as_bytes())?;
    for chunk in table.payoffs.chunks(CHUNK) {
        let bytes: Vec<u8> = chunk.iter().flat_map(|payoff| payoff.to_le_bytes()).collect();
        write_summed(&bytes)?;
    }
    file.write_all(&checksum.digest().to_le_bytes())
}

fn read(file: impl Read, variant: &Variant, slots: usize) -> io::Result<SolvedTable> {
    const MAX_HEADER_BYTES: u64 = 4096;
    let mut file = BufReader::new(file);
    let mut checksum = Xxh3::new();
    let mut bytes = Vec::new();

    file.by_ref().take(MAX_HEADER_BYTES).read_until(b'\n', &mut bytes)?;
    checksum.update(&bytes);
    let header: Header = serde_json::from_slice(&bytes).map_err(|_| io::Error::other("its header cannot be read"))?;
    if header.format != FORMAT || header.variant != variant.key() || header.slots != slots {
        return Err(io::Error::other("its header is that of another table"));
    }

    let mut payoffs = Vec::with_capacity(slots);
    while payoffs.len() < slots {
        bytes.resize(size_of::<i32>() * CHUNK.min(slots - payoffs.len()), 0);
        file.read_exact(&mut bytes).map_err(|_| io::Error::other("it is cut short"))?;
        checksum.update(&bytes);
        let (words, _) = bytes.as_chunks();
        payoffs.extend(words.iter().copied().map(i32::from_le_bytes));
    }

    // One byte more than the checksum is asked for, to notice anything after it.
    let expected = checksum.digest().to_le_bytes();
    bytes.clear();
    file.take(expected.len() as u64 + 1).read_to_end(&mut bytes)?;
    if bytes != expected {
        return Err(io::Error::other("its checksum does not match"));
    }
    Ok(SolvedTable { payoffs, error_bound: header.error_bound, positions: header.positions })
}
