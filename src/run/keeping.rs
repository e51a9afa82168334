//! Telling the program's own files from a user's, and keeping the user's out of harm's way.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use crate::context::Context;
use crate::error::Result;
use crate::{files, text};

/// A note names at most so many files.
pub const MAX_NAMED: usize = 6;

/// The XXH3 hash of a file's content, in hexadecimal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checksum(String);

impl Checksum {
    /// Of whatever `fill` writes.
    pub fn of_written(fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<Self> {
        let mut hash = Xxh3::new();
        fill(&mut hash)?;
        Ok(Self(format!("{:016x}", hash.digest())))
    }

    pub fn of_bytes(bytes: &[u8]) -> Self {
        Self::of_written(|out| out.write_all(bytes)).expect("hashing cannot fail")
    }

    /// Of a plain file that can be read. The program writes no links, so a link has none.
    pub fn of_file(path: &Path) -> Option<Self> {
        if !fs::symlink_metadata(path).ok()?.is_file() {
            return None;
        }
        Self::of_written(|out| io::copy(&mut File::open(path)?, out).map(drop)).ok()
    }
}

/// Files as the program wrote them, by their paths within a folder.
pub type Written = BTreeMap<String, Checksum>;

/// Whether a stored path stays inside its folder.
pub fn stays_inside(path: &str) -> bool {
    !path.is_empty() && Path::new(path).components().all(|part| matches!(part, Component::Normal(_)))
}

/// Clears the way for new files in a folder. What it may not destroy goes into a new subfolder, `kept-1` or the next
/// number that is free, and the user is told when the safeguard is dropped.
pub struct Safeguard<'a> {
    folder: &'a Path,
    /// What may be destroyed, as long as it is unchanged.
    written: &'a Written,
    shelter: PathBuf,
    kept: Vec<String>,
    context: &'a Context,
}

impl<'a> Safeguard<'a> {
    pub fn new(folder: &'a Path, written: &'a Written, context: &'a Context) -> Self {
        let mut candidates = (1..).map(|number: u64| folder.join(format!("kept-{number}")));
        let shelter = candidates.find(|path| !files::is_there(path)).expect("the numbers do not run out");
        Self { folder, written, shelter, kept: Vec::new(), context }
    }

    /// Makes it safe to put a file with the checksum `new` in place of the one at `path`.
    pub fn make_way(&mut self, path: &str, new: Option<&Checksum>) -> Result<()> {
        if self.is_expendable(path, new) {
            return Ok(());
        }
        // With a second name the file stays where it is until it is replaced. That matters for an experiment file,
        // which the same command will want to read if this one is killed.
        let file = self.folder.join(path);
        if !files::try_link(&file, &self.shelter.join(path)) {
            files::move_file(&file, &self.shelter.join(path))?;
        }
        self.kept.push(path.to_owned());
        Ok(())
    }

    /// Takes a file out of the folder. Any with the checksum `new` is about to be written again.
    pub fn take_out(&mut self, path: &str, new: Option<&Checksum>) -> Result<()> {
        let file = self.folder.join(path);
        if self.is_expendable(path, new) {
            return files::remove_file(&file);
        }
        files::move_file(&file, &self.shelter.join(path))?;
        self.kept.push(path.to_owned());
        Ok(())
    }

    /// Whether nothing would be lost with the file at `path`.
    fn is_expendable(&self, path: &str, new: Option<&Checksum>) -> bool {
        let file = self.folder.join(path);
        if !files::is_there(&file) {
            return true;
        }
        Checksum::of_file(&file).is_some_and(|found| self.written.get(path) == Some(&found) || new == Some(&found))
    }
}

impl Drop for Safeguard<'_> {
    fn drop(&mut self) {
        if self.kept.is_empty() {
            return;
        }
        let (verb, pronoun) = if self.kept.len() == 1 { ("is", "it") } else { ("are", "they") };
        self.context.warn(&format!(
            "{} {verb} kept in {}, since {pronoun} may hold work of yours and would have been replaced",
            text::first_few(&self.kept, MAX_NAMED),
            self.shelter.display()
        ));
    }
}
