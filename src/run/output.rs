//! The `--out` folder or file of a command other than `run` and `merge`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::keeping::{Checksum, Safeguard, Written, stays_inside};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::files;
use crate::report::{CHARTS, FileContent};

/// The hidden file that tells what the program has written in the folder.
const RECORD: &str = ".puluc-files.json";
/// The version of that file.
const FORMAT: u32 = 1;

/// What a command writes. Each kind replaces the last answer of its own kind, and leaves the others alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Answer {
    Advice,
    Claims,
    Design,
    Odds,
    Replay,
    Report,
    /// A chart or a page whose file the user has named. These add up: one does not replace another.
    Named,
}

#[derive(Default, Serialize, Deserialize)]
struct Record {
    format: u32,
    answers: BTreeMap<String, Written>,
}

impl Record {
    /// A record that cannot be read counts as empty. Then no file is known to be the program's, and none is destroyed.
    fn read(folder: &Path) -> Self {
        let record = fs::read(folder.join(RECORD)).ok().and_then(|bytes| serde_json::from_slice::<Self>(&bytes).ok());
        let is_sound = |record: &Self| {
            record.format <= FORMAT && record.answers.values().flat_map(Written::keys).all(|path| stays_inside(path))
        };
        record.filter(is_sound).unwrap_or_default()
    }
}

/// The folder that is used unless the user names one. Six digits of a hash of the question keep answers apart.
pub fn folder_in_results(name: &str, hash: u64) -> PathBuf {
    let six_digits = hash >> 40;
    Path::new("results").join(format!("{name}-{six_digits:06x}"))
}

/// A folder that has been found writable.
pub struct OutputFolder {
    pub path: PathBuf,
}

impl OutputFolder {
    /// Makes the folder, and fails now if nothing could be written there later.
    pub fn prepare(path: &Path) -> Result<Self> {
        files::make_folder(path)?;
        Ok(Self { path: path.to_owned() })
    }

    /// The same for a command that writes files only if it is given a folder.
    pub fn prepare_if_given(path: Option<&Path>) -> Result<Option<Self>> {
        path.map(Self::prepare).transpose()
    }

    /// Writes an answer, and takes out what is left of the last, so that nobody takes that for part of this one.
    pub fn write(&self, answer: Answer, documents: &[FileContent], context: &Context) -> Result<()> {
        let mut record = Record::read(&self.path);
        let old = record.answers.remove(&answer.to_string()).unwrap_or_default();
        let mut new: Written =
            documents.iter().map(|document| (document.path.clone(), Checksum::of_bytes(&document.content))).collect();
        let mut safeguard = Safeguard::new(&self.path, &old, context);
        if answer == Answer::Named {
            new = old.clone().into_iter().chain(new).collect();
        }
        for path in old.keys().filter(|&path| !new.contains_key(path)) {
            safeguard.take_out(path, None)?;
        }
        for document in documents {
            safeguard.make_way(&document.path, new.get(&document.path))?;
            files::write_file(&self.path.join(&document.path), |out| out.write_all(&document.content))?;
        }
        if old.keys().any(|path| path.starts_with(CHARTS)) {
            files::remove_folder_if_empty(&self.path.join(CHARTS));
        }
        record.format = FORMAT;
        record.answers.insert(answer.to_string(), new);
        files::write_file(&self.path.join(RECORD), |out| writeln!(out, "{}", serde_json::to_string_pretty(&record)?))
    }
}

/// The `--out` file of a command that writes one picture or page.
pub struct OutputFile {
    pub folder: OutputFolder,
    pub name: String,
    /// In lower case, with its dot.
    pub extension: &'static str,
}

impl OutputFile {
    /// Fails now unless a file with one of these extensions could be written there later.
    pub fn prepare(file: &Path, extensions: &[&'static str]) -> Result<Self> {
        let name = file.file_name().and_then(|name| name.to_str()).unwrap_or_default().to_owned();
        let is_typed = |known: &&str| file.extension().is_some_and(|typed| typed.eq_ignore_ascii_case(&known[1..]));
        let Some(extension) = extensions.iter().copied().find(is_typed).filter(|_| !name.is_empty()) else {
            let fix = format!("end it in {}", extensions.join(" or "));
            return Err(Error::invalid(format!("{} is not the right kind of file", file.display()), fix));
        };
        if file.is_dir() {
            return Err(Error::invalid(format!("{} is a folder", file.display()), "give --out the name of a file"));
        }
        check_not_of_a_run(file)?;
        let folder = file.parent().filter(|folder| folder != &Path::new("")).unwrap_or(Path::new("."));
        Ok(Self { folder: OutputFolder::prepare(folder)?, name, extension })
    }

    pub fn write(&self, content: impl Into<Vec<u8>>, context: &Context) -> Result<()> {
        self.folder.write(Answer::Named, &[FileContent::new(&self.name, content)], context)
    }
}

pub fn check_not_of_a_run(file: &Path) -> Result<()> {
    if super::owns(file) {
        let cause = format!("that would replace {}, which belongs to a run", file.display());
        return Err(Error::invalid(cause, "choose another name or folder with --out"));
    }
    Ok(())
}
