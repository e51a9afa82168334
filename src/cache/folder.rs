//! The cache as a folder with a limit on its size.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::{Entry, Kind};
use crate::context::Context;
use crate::files;
use crate::order::Order;
use crate::text::bytes;

/// A temporary file this old was left by a process that was killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);

impl Entry {
    /// Whether there is a file. It may yet prove damaged.
    pub fn exists(&self, context: &Context) -> bool {
        context.cache().is_some_and(|cache| cache.path.join(&self.name).exists())
    }

    /// What `read` makes of the file, unless it is missing or damaged.
    pub fn load<T>(&self, context: &Context, read: impl FnOnce(&mut dyn Read) -> io::Result<T>) -> Option<T> {
        let path = context.cache()?.path.join(&self.name);
        let mut file = File::open(&path).ok()?;
        // The time marks the file as used. Windows lets only a handle for writing set it. A cache that is read-only
        // cannot keep it, and still serves.
        let _ = File::options().write(true).open(&path).and_then(|file| file.set_modified(SystemTime::now()));
        match read(&mut file) {
            Ok(content) => Some(content),
            Err(error) => {
                let Kind { noun, remedy, .. } = self.kind;
                context.warn(&format!("the cached {noun} {} is damaged ({error}); {remedy} again", path.display()));
                None
            }
        }
    }

    /// Makes room for `size` bytes, and has `write` fill the file.
    pub fn store(&self, size: u64, context: &Context, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) {
        let Some(cache) = context.cache() else { return };
        let noun = self.kind.noun;
        let Some(room_for_others) = cache.limit.checked_sub(size) else {
            let size = bytes(size as f64);
            context.note(&format!("The {noun} ({size}) is larger than `cache_limit`, so it is not kept."));
            return;
        };
        let keep = || {
            fs::create_dir_all(&cache.path)?;
            trim(&cache.path, room_for_others)?;
            files::replace(&cache.path.join(&self.name), write)
        };
        if let Err(error) = keep() {
            let folder = cache.path.display();
            context
                .warn(&format!("could not keep the {noun} in {folder}: {error}; choose another folder with `cache`"));
        }
    }
}

/// A file in the cache. They sort from the most recently used.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct KeptFile {
    unused_for: Duration,
    size: u64,
    path: PathBuf,
}

/// Removes files until those left fit in `room`, and any part of one that a killed process left behind.
/// A removal may fail because another process came first, which does no harm.
fn trim(folder: &Path, mut room: u64) -> io::Result<()> {
    let mut kept = Vec::new();
    for entry in fs::read_dir(folder)?.flatten() {
        let Ok(metadata) = entry.metadata() else { continue };
        let name = entry.file_name().to_string_lossy().into_owned();
        let unused_for = metadata.modified()?.elapsed().unwrap_or_default();
        if Kind::ALL.iter().any(|kind| name.ends_with(kind.extension)) {
            kept.push(KeptFile { unused_for, size: metadata.len(), path: entry.path() });
        } else if files::is_temporary(&name) && unused_for > ABANDONED_AFTER {
            let _ = fs::remove_file(entry.path());
        }
    }
    for file in kept.in_order() {
        if file.size <= room {
            room -= file.size;
        } else {
            let _ = fs::remove_file(file.path);
        }
    }
    Ok(())
}
