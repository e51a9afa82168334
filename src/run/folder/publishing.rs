//! Putting new files in a run's folder, all or none.
//!
//! They are written to the stage first. Then a list of what is to be done is written there, and from that moment the
//! change counts as made: if the process is killed, the next one to lock the folder works through the list again.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::manifest::{self, FORMAT, Manifest, StoredRun};
use super::{
    EXPERIMENT, EXPERTS, Folder, GAMES, MANIFEST, STAGE, TALLIES, UNFINISHED, contents, experts, games, journal,
    tallies,
};
use crate::chart::Look;
use crate::context::Context;
use crate::engine::Played;
use crate::error::{Error, Result};
use crate::experiment::writing;
use crate::order::Order;
use crate::report::{CHARTS, FileContent, REPORT};
use crate::run::Plan;
use crate::run::keeping::{Checksum, MAX_NAMED, Safeguard, Written, stays_inside};
use crate::study::Results;
use crate::tables::Format;
use crate::tables::run::{self as tables, SUMMARY};
use crate::{files, text};

/// Within the stage: the new files, and the list of what to do with them.
const NEW_FILES: &str = "files";
const CHANGE: &str = "change.json";

/// What staged files add to a finished run.
#[derive(Clone, Copy)]
pub enum Addition<'a> {
    /// Files of the run that had been deleted.
    Restored,
    /// All of its charts and its report.
    Drawn(&'a Look),
    /// A chart that a user asked for by name.
    Requested,
}

/// Everything needed to finish a change of the folder.
#[derive(Serialize, Deserialize)]
struct Change {
    format: u32,
    /// The folder's manifest afterwards.
    manifest: Manifest,
    /// The old files that may be destroyed, as long as they are unchanged.
    expendable: Written,
    /// The old files that the new run does not have.
    obsolete: Vec<String>,
    /// Whether the run under way takes the folder over.
    is_new_run: bool,
}

impl Folder<'_> {
    pub(super) fn staged(&self, file: &str) -> PathBuf {
        self.path.join(STAGE).join(NEW_FILES).join(file)
    }

    /// Stages the tallies, any experts and, if the run keeps them, the games. They come from the folders of
    /// `shards`, if any are given.
    pub fn stage_records(&self, played: &Played, shards: &[PathBuf]) -> Result<()> {
        tallies::write(&self.staged(TALLIES), played, 0..played.tallies.len())?;
        experts::write(&self.staged(EXPERTS), played)?;
        if !played.experiment.extras.per_game {
            return Ok(());
        }
        let parts =
            if shards.is_empty() { self.game_files() } else { shards.iter().map(|shard| shard.join(GAMES)).collect() };
        let path = self.staged(GAMES);
        // A run that was never broken off has one part, which is the file.
        if let [only] = &parts[..]
            && parts == journal::game_files(&self.path)
            && files::try_link(only, &path)
        {
            return Ok(());
        }
        let mut failure = None;
        let written = files::write_file(&path, |out| {
            games::write_joined(&parts, played, self.context, out).map_err(|error| match error {
                Error::Io { error, .. } => error,
                other => std::io::Error::other(failure.insert(other).to_string()),
            })
        });
        failure.map_or(written, Err)
    }

    /// Stages those of the tables and the experiment file whose names are `wanted`.
    pub fn stage_tables(&self, results: &Results, is_wanted: impl Fn(&str) -> bool) -> Result<()> {
        if is_wanted(EXPERIMENT) {
            files::write_bytes(&self.staged(EXPERIMENT), writing::to_toml(&results.experiment).as_bytes())?;
        }
        let wanted = tables::ALL.iter().filter(|table| (table.is_wanted)(results) && is_wanted(table.file));
        let stage = |table: &&tables::RunTable| {
            files::write_file(&self.staged(table.file), |out| (table.make)(results).write(Format::Csv, out))
        };
        self.context.map_on_threads(&Vec::from_iter(wanted), stage).map(drop)
    }

    pub fn stage_documents(&self, documents: &[FileContent]) -> Result<()> {
        let stage = |document: &FileContent| files::write_bytes(&self.staged(&document.path), &document.content);
        self.context.map_on_threads(documents, stage).map(drop)
    }

    /// Whether the finished run was given charts and a report.
    pub fn was_drawn(&self) -> bool {
        self.manifest.files.contains(REPORT)
    }

    /// The look of the finished run, if it is this run and its look is on record.
    pub fn look_of(&self, plan: Plan<'_>) -> Option<Look> {
        self.manifest.read_look().filter(|_| self.holds_finished(plan))
    }

    /// Whether the finished run is this run, with any number of games and any extras.
    pub(super) fn holds_finished(&self, plan: Plan<'_>) -> bool {
        let run = self.manifest.clone().into_run(&self.path.join(MANIFEST));
        self.manifest.finished && run.is_ok_and(|run| run.is(plan))
    }

    /// Whether the finished run's charts were drawn with this look.
    pub fn has_look(&self, look: &Look) -> bool {
        self.manifest.look == Some(look.key())
    }

    /// Whether some chart of the finished run, or its report, has been deleted.
    pub fn lacks_pictures(&self) -> bool {
        self.manifest.pictures().any(|file| !self.has(file))
    }

    /// Makes the staged files the folder's finished run, in place of any other.
    pub fn publish_run(&mut self, results: &Results, look: Option<&Look>) -> Result<()> {
        let mut manifest = Manifest::new(&results.experiment, results.shard, results.searchers);
        manifest.finished = true;
        manifest.look = look.map(Look::key);
        manifest.checksums = self.checksums_of_stage()?;
        manifest.files = manifest.checksums.keys().cloned().collect();
        let obsolete = self.manifest.files.difference(&manifest.files).cloned().collect();
        let mut expendable = self.manifest.checksums.clone();
        expendable.retain(|file, _| !self.manifest.requested.contains(file));
        self.commit(Change { format: manifest.format, manifest, expendable, obsolete, is_new_run: true })
    }

    /// Adds the staged files to the finished run, if there are any.
    pub fn publish_addition(&mut self, addition: Addition<'_>) -> Result<()> {
        let staged = self.checksums_of_stage()?;
        if staged.is_empty() {
            return Ok(());
        }
        let mut manifest = Manifest { format: FORMAT, ..self.manifest.clone() };
        let mut expendable = manifest.checksums.clone();
        if let Addition::Requested = addition {
            manifest.requested.extend(staged.keys().cloned());
        } else {
            expendable.retain(|file, _| !manifest.requested.contains(file));
            manifest.requested.retain(|file| !staged.contains_key(file));
        }
        if let Addition::Drawn(look) = addition {
            manifest.look = Some(look.key());
        }
        manifest.files.extend(staged.keys().cloned());
        manifest.checksums.extend(staged);
        self.commit(Change { format: manifest.format, manifest, expendable, obsolete: Vec::new(), is_new_run: false })
    }

    fn checksums_of_stage(&self) -> Result<Written> {
        let checksum = |file: String| match Checksum::of_file(&self.staged(&file)) {
            Some(checksum) => Ok((file, checksum)),
            None => Err(Error::writing(&self.staged(&file))(std::io::Error::other("it cannot be read back"))),
        };
        files::paths_under(&self.staged("")).into_iter().map(checksum).collect()
    }

    /// Warns of each table, and each picture if they are wanted, that is no longer as the finished run wrote it.
    pub fn warn_of_changed_files(&self, with_pictures: bool) {
        // Links are followed, since only the content matters to a reader.
        let checksum = |file: &str| Checksum::of_file(&self.path.join(file).canonicalize().ok()?);
        let has_changed = |file: &str| {
            self.has(file)
                && self.manifest.checksums.get(file).is_some_and(|written| checksum(file).as_ref() != Some(written))
        };
        let mut results: Vec<String> = tables::ALL.iter().map(|table| table.file.to_owned()).collect();
        if with_pictures {
            results.extend(self.manifest.pictures().cloned());
        }
        results.retain(|file| has_changed(file));
        let folder = self.path.display();
        if !results.is_empty() {
            let (verb, pronoun) = if results.len() == 1 { ("differs", "it") } else { ("differ", "them") };
            self.context.warn(&format!(
                "{} in {folder} {verb} from what the run wrote; to get {pronoun} back, remove {pronoun} and give the \
                 same command again",
                text::first_few(&results, MAX_NAMED)
            ));
        }
        if has_changed(GAMES) {
            self.context.warn(&format!(
                "{GAMES} in {folder} differs from what the run wrote; to get it back, remove it and give the same \
                 command again ('puluc run' needs --per-game, and plays the games again)"
            ));
        }
    }

    fn commit(&mut self, change: Change) -> Result<()> {
        // A change that stopped half way would leave neither run whole until that file was free.
        let replaced = files::paths_under(&self.staged("")).into_iter().chain(change.obsolete.iter().cloned());
        for file in replaced.chain([MANIFEST.to_owned()]) {
            files::check_replaceable(&self.path.join(file))?;
        }
        files::write_json(&self.path.join(STAGE).join(CHANGE), &change)?;
        change.carry_out(&self.path, self.context)?;
        self.manifest = change.manifest;
        clear_stage(&self.path)
    }
}

/// Adds what `draw` makes of a finished run to the run's own folder, and returns it.
pub fn add_to_run(
    path: &Path,
    addition: Addition<'_>,
    context: &Context,
    draw: impl FnOnce(Played) -> Result<Vec<FileContent>>,
) -> Result<Vec<FileContent>> {
    contents::finished_run(path, context)?;
    let mut folder = Folder::lock(path, context)?;
    let run = contents::finished_run(path, context)?;
    let played = tallies::read_finished(path, &run)?;
    folder.manifest = run.manifest;

    let documents = draw(played)?;
    folder.stage_documents(&documents)?;
    folder.publish_addition(addition)?;
    Ok(documents)
}

impl Change {
    /// One that somebody has damaged counts as none. The run is then unfinished, and is published again.
    fn read(path: &Path) -> Result<Option<Self>> {
        match manifest::read_json::<Self>(&path.join(STAGE).join(CHANGE)) {
            Ok(change) => Ok(change.filter(|change| change.obsolete.iter().all(|file| stays_inside(file)))),
            Err(Error::Damaged { .. }) => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// Every step is skipped or harmless if it has been taken already.
    fn carry_out(&self, path: &Path, context: &Context) -> Result<()> {
        let stage = path.join(STAGE).join(NEW_FILES);
        let mut new_files = files::paths_under(&stage);
        new_files.retain(|file| self.manifest.files.contains(file));
        // While old and new files are mixed, neither the manifest nor a summary may say that the run is finished.
        let new_files = new_files.in_order_of(|file| file == SUMMARY);
        let mut safeguard = Safeguard::new(path, &self.expendable, context);
        if self.is_new_run && !new_files.is_empty() {
            Manifest { finished: false, ..self.manifest.clone() }.write(&path.join(MANIFEST))?;
            safeguard.take_out(SUMMARY, self.manifest.checksums.get(SUMMARY))?;
            for file in &self.obsolete {
                safeguard.take_out(file, None)?;
            }
        }
        for file in &new_files {
            safeguard.make_way(file, self.manifest.checksums.get(file))?;
            files::move_file(&stage.join(file), &path.join(file))?;
        }
        if self.is_new_run {
            files::remove_folder_if_empty(&path.join(CHARTS));
            journal::clear(path)?;
        }
        self.manifest.write(&path.join(MANIFEST))
    }
}

/// The run that a change, under way or broken off, leaves in the folder.
pub(super) fn run_being_published(path: &Path) -> Result<Option<StoredRun>> {
    Change::read(path)?.map(|change| change.manifest.into_run(&path.join(STAGE).join(CHANGE))).transpose()
}

/// Finishes a change that counts as made, and throws away any that does not. The folder must be locked.
pub(super) fn recover(path: &Path, context: &Context) -> Result<()> {
    if let Some(change) = Change::read(path)? {
        change.carry_out(path, context)?;
    }
    for folder in [path.to_owned(), path.join(UNFINISHED)] {
        for name in files::names_in(&folder).into_iter().filter(|name| files::is_temporary(name)) {
            files::remove_file(&folder.join(name))?;
        }
    }
    clear_stage(path)
}

fn clear_stage(path: &Path) -> Result<()> {
    let stage = path.join(STAGE);
    if !stage.exists() {
        return Ok(());
    }
    files::remove_file(&stage.join(CHANGE))?;
    files::remove_folder(&stage)
}
