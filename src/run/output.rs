//! The `--out` folder of a command other than `run` and `merge`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::keeping::{Checksum, Keeper, Written, stays_inside};
use crate::context::Context;
use crate::error::Result;
use crate::files;
use crate::report::answers::replay;
use crate::report::{CHARTS, Document};

/// The hidden file that tells what the program has written in the folder.
const RECORD: &str = ".puluc-files.json";
/// The version of that file.
const FORMAT: u32 = 1;

/// What a command writes. Each kind replaces the last answer of its own kind, and leaves the others alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Advice,
    Claims,
    Design,
    Odds,
    Replay,
    Report,
    /// A chart that was asked for by name. These add up: one does not replace another.
    Chart,
}

impl Answer {
    /// Its key in the record.
    fn key(self) -> &'static str {
        match self {
            Self::Advice => "advice",
            Self::Claims => "claims",
            Self::Design => "design",
            Self::Odds => "odds",
            Self::Replay => "replay",
            Self::Report => "report",
            Self::Chart => "chart",
        }
    }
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
    pub fn write(&self, answer: Answer, documents: &[Document], context: &Context) -> Result<()> {
        let mut record = Record::read(&self.path);
        let old = record.answers.remove(answer.key()).unwrap_or_default();
        let mut new: Written =
            documents.iter().map(|document| (document.path.clone(), Checksum::of_bytes(&document.content))).collect();
        let mut keeper = Keeper::new(&self.path, &old, context);
        if answer == Answer::Chart {
            new = old.clone().into_iter().chain(new).collect();
        }
        for path in old.keys().cloned().chain(self.unrecorded_pictures(answer)) {
            if !new.contains_key(&path) {
                keeper.take_out(&path, None)?;
            }
        }
        for document in documents {
            keeper.make_way(&document.path, new.get(&document.path))?;
            files::write_file(&self.path.join(&document.path), |out| out.write_all(&document.content))?;
        }
        if old.keys().any(|path| path.starts_with(CHARTS)) {
            files::remove_folder_if_empty(&self.path.join(CHARTS));
        }
        record.format = FORMAT;
        record.answers.insert(answer.key().to_owned(), new);
        files::write_file(&self.path.join(RECORD), |out| writeln!(out, "{}", serde_json::to_string_pretty(&record)?))
    }

    /// The pictures of an earlier replay that the record may not know, as when the first release wrote them.
    fn unrecorded_pictures(&self, answer: Answer) -> Vec<String> {
        if answer != Answer::Replay || !self.path.join(replay::TABLE).exists() {
            return Vec::new();
        }
        files::names_in(&self.path).into_iter().filter(|name| replay::is_picture(name)).collect()
    }
}
