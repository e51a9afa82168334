//! Folders in format 1, which has no checksums and moved a finished run away while it was being extended.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::Path;

use super::manifest::{Manifest, StoredRun};
use super::{EXPERIMENT, GAMES, TALLIES, contents, games};
use crate::context::Context;
use crate::error::Result;
use crate::files;
use crate::report;
use crate::run::keeping::{Checksum, Safeguard, Written};
use crate::study::Results;
use crate::tables::{self, Format};

/// Where the files of a finished run waited while it was being extended.
pub const PREVIOUS: &str = "unfinished/previous";

/// The checksums that a finished run's files have if nobody has changed them, found by making the files again.
/// Whatever cannot be made again has none, and so counts as the user's. That includes the charts and the report.
pub fn checksums(path: &Path, run: &StoredRun, context: &Context) -> Result<Written> {
    let mut written = Written::new();
    written.insert(EXPERIMENT.to_owned(), Checksum::of_bytes(run.manifest.experiment.as_bytes()));
    let Ok(played) = contents::read_tallies(path, run) else { return Ok(written) };
    // The tallies carry a checksum of their own, which reading them has just checked.
    written.extend(Checksum::of_file(&path.join(TALLIES)).map(|checksum| (TALLIES.to_owned(), checksum)));
    let write_games = |out: &mut dyn Write| {
        games::write_joined(&[path.join(GAMES)], &played, context, out).map_err(std::io::Error::other)
    };
    written.extend(Checksum::of_written(write_games).ok().map(|checksum| (GAMES.to_owned(), checksum)));

    let results = Results::of(played);
    for table in tables::run::ALL {
        let checksum = Checksum::of_written(|out| (table.make)(&results).write(Format::Csv, out));
        written.extend(checksum.ok().map(|checksum| (table.file.to_owned(), checksum)));
    }
    written.retain(|file, _| run.manifest.files.contains(file));
    context.check_cancelled()?;
    Ok(written)
}

/// The charts and the report, if the first release drew them. Every later one records their look.
pub fn pictures(manifest: &Manifest) -> BTreeSet<String> {
    manifest.pictures().filter(|_| manifest.look.is_none()).cloned().collect()
}

/// The files of an earlier run that wait under [`PREVIOUS`].
pub fn previous_files(path: &Path) -> Vec<String> {
    files::paths_under(&path.join(PREVIOUS)).into_iter().map(|file| format!("{PREVIOUS}/{file}")).collect()
}

pub fn remove_previous_if_empty(path: &Path) {
    if path.join(PREVIOUS).exists() {
        files::remove_folder_if_empty(&path.join(PREVIOUS).join(report::CHARTS));
        files::remove_folder_if_empty(&path.join(PREVIOUS));
    }
}

/// Keeps aside the finished files that an unfinished folder may still have, so that a new run does not build on them.
pub fn keep_aside_leftovers(path: &Path, manifest: &Manifest, context: &Context) -> Result<()> {
    let none_known = Written::new();
    let mut safeguard = Safeguard::new(path, &none_known, context);
    for file in manifest.files.iter().chain(&previous_files(path)) {
        safeguard.take_out(file, None)?;
    }
    remove_previous_if_empty(path);
    Ok(())
}
