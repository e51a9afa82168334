//! The `--out` folder or file of a command other than `run` and `merge`.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::folder::owns;
use super::keeping::{Checksum, Safeguard, Written, stays_inside};
use crate::chart::{Chart, Look};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::files;
use crate::report::{CHARTS, FileContent};

/// The hidden file that tells what the program has written in the folder.
const RECORD: &str = ".puluc-files.json";
/// Commands that write to one folder at once take turns by this file.
const LOCK: &str = ".puluc-files.lock";
/// Ends the name of an answer whose files were being written, and may or may not be there.
const UNDER_WAY: &str = ", under way";
/// The version of the record.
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
        let mut record = record.filter(is_sound).unwrap_or_default();
        for (name, files) in record.answers.extract_if(.., |name, _| name.ends_with(UNDER_WAY)).collect::<Vec<_>>() {
            let is_there = |(path, checksum): &(String, Checksum)| {
                Checksum::of_file(&folder.join(path)).as_ref() == Some(checksum)
            };
            let answer = record.answers.entry(name.trim_end_matches(UNDER_WAY).to_owned()).or_default();
            answer.extend(files.into_iter().filter(is_there));
        }
        record
    }

    fn write(&mut self, folder: &Path) -> Result<()> {
        self.format = FORMAT;
        files::write_json(&folder.join(RECORD), self)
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

    /// Writes an answer, and takes out what is left of the last, so that nobody takes that for part of this one.
    pub fn write(&self, answer: Answer, documents: &[FileContent], context: &Context) -> Result<()> {
        let _lock = self.lock()?;
        self.write_locked(answer, documents, context)
    }

    /// It is freed when the file is closed. Some network file systems have no locks, which is no reason to refuse.
    fn lock(&self) -> Result<File> {
        let lock = File::create(self.path.join(LOCK)).map_err(|error| files::unwritable(&self.path, &error))?;
        _ = lock.lock();
        Ok(lock)
    }

    fn write_locked(&self, answer: Answer, documents: &[FileContent], context: &Context) -> Result<()> {
        let mut record = Record::read(&self.path);
        let mut new: Written =
            documents.iter().map(|document| (document.path.clone(), Checksum::of_bytes(&document.content))).collect();
        // The files are on record before they are written, so that a full disk or a kill leaves none that is unknown.
        let under_way = format!("{answer}{UNDER_WAY}");
        record.answers.insert(under_way.clone(), new.clone());
        record.write(&self.path)?;
        record.answers.remove(&under_way);

        let old = record.answers.remove(&answer.to_string()).unwrap_or_default();
        let mut safeguard = Safeguard::new(&self.path, &old, context);
        if answer == Answer::Named {
            new = old.clone().into_iter().chain(new).collect();
        }
        for path in old.keys().filter(|&path| !new.contains_key(path)) {
            safeguard.take_out(path, None)?;
        }
        for document in documents {
            safeguard.make_way(&document.path, new.get(&document.path))?;
            files::write_bytes(&self.path.join(&document.path), &document.content)?;
        }
        if old.keys().any(|path| path.starts_with(CHARTS)) {
            files::remove_folder_if_empty(&self.path.join(CHARTS));
        }
        record.answers.insert(answer.to_string(), new);
        record.write(&self.path)
    }
}

/// The `--out` file of a command that writes one picture or page.
pub struct OutputFile {
    folder: OutputFolder,
    name: String,
    /// In lower case, with its dot.
    extension: &'static str,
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
        if owns(file) {
            let cause = format!("that would replace {}, which belongs to a run", file.display());
            return Err(Error::invalid(cause, "choose another name or folder with --out"));
        }
        Ok(Self { folder: OutputFolder::prepare(files::folder_of(file))?, name, extension })
    }

    pub fn write(&self, content: impl Into<Vec<u8>>, context: &Context) -> Result<()> {
        self.folder.write(Answer::Named, &[FileContent::new(&self.name, content)], context)
    }

    /// Writes a picture, and its numbers beside it under a name that takes nothing away. Returns that name.
    fn write_with_numbers(&self, picture: Vec<u8>, numbers: Vec<u8>, context: &Context) -> Result<String> {
        let _lock = self.folder.lock()?;
        let name = self.name_for_numbers(&Checksum::of_bytes(&numbers));
        let documents = [FileContent::new(&self.name, picture), FileContent::new(&name, numbers)];
        self.folder.write_locked(Answer::Named, &documents, context).map(|()| name)
    }

    /// For `a.png` it is `a.csv`, unless that is a user's file or has the numbers of another picture, such as `a.svg`.
    /// Then it is `a.png.csv`, and after that `a.png.2.csv` and so on.
    fn name_for_numbers(&self, numbers: &Checksum) -> String {
        let folder = &self.folder.path;
        let written = Record::read(folder).answers.remove(&Answer::Named.to_string()).unwrap_or_default();
        let is_there = |name: &str| files::is_there(&folder.join(name));
        let checksum = |name: &str| Checksum::of_file(&folder.join(name));
        let is_own = |name: &str| checksum(name).is_some_and(|found| written.get(name) == Some(&found));

        let stem = &self.name[..self.name.len() - self.extension.len()];
        let (short, long) = (format!("{stem}.csv"), format!("{}.csv", self.name));
        let shares_short = |other: &String| {
            let is_like = other.rsplit_once('.').is_some_and(|(other_stem, _)| other_stem == stem);
            is_like && ![&self.name, &short].contains(&other) && is_there(other) && !is_own(&format!("{other}.csv"))
        };
        let is_free =
            is_own(&short) && (checksum(&short).as_ref() == Some(numbers) || !written.keys().any(shares_short));
        if !is_own(&long) && (is_free || !is_there(&short)) {
            return short;
        }
        let mut names = std::iter::once(long).chain((2..).map(|number: u64| format!("{}.{number}.csv", self.name)));
        names.find(|name| is_own(name) || !is_there(name)).expect("the numbers do not run out")
    }
}

/// Writes a chart's picture and its numbers, and returns their paths.
pub fn write_chart(
    chart: &Chart,
    file: &Path,
    has_outlines: bool,
    look: &Look,
    context: &Context,
) -> Result<Vec<PathBuf>> {
    let output = OutputFile::prepare(file, &[".png", ".svg", ".pdf"])?;
    let svg = chart.svg(look);
    let picture = match output.extension {
        ".png" => chart.png(&svg, look)?,
        ".pdf" => chart.pdf(&svg)?,
        _ if has_outlines => chart.outlined(&svg)?,
        _ => svg.into_bytes(),
    };
    let numbers = output.write_with_numbers(picture, chart.csv().unwrap_or_default(), context)?;
    Ok(vec![file.to_owned(), file.with_file_name(numbers)])
}
