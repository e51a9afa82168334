//! The experts that a run has used. The folder keeps them, so that a later trainer does not change its games.

use std::path::{Path, PathBuf};

use super::manifest::Manifest;
use super::{EXPERTS, Folder, UNFINISHED};
use crate::context::Context;
use crate::engine::Played;
use crate::error::{Error, Result};
use crate::files;
use crate::policy::Experts;
use crate::run::Plan;
use crate::run::keeping::Checksum;

/// Where the checksum of the experts of a run under way is kept, in case they are lost.
const CHECKSUM: &str = "experts.checksum";

impl Folder<'_> {
    /// Gives the run under way its experts, and saves them. Games that go on from earlier ones get the same experts.
    pub fn provide_experts(&self, played: &mut Played, force: bool) -> Result<()> {
        let [own_file, checksum_file] = own_files(&self.path);
        let has_games = played.tallies.iter().any(|tally| tally.games() > 0);
        // Until a run that extends a finished one has saved its own copy, that one's file serves.
        let extends_top_file = has_games && self.builds_on_top_files && !checksum_file.exists() && !own_file.exists();
        // The same games may be played again, for more measures.
        let repeats_top_file = !has_games
            && !force
            && self.manifest.files.contains(EXPERTS)
            && self.holds_finished(Plan { experiment: &played.experiment, shard: played.shard });
        if extends_top_file || repeats_top_file {
            read_finished(played, &self.path, &self.manifest, self.context)?;
        } else if has_games {
            let checksum = std::fs::read(&checksum_file).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
            read_or_make_again(played, &own_file, checksum.as_ref(), self.context)?;
        }
        played.add_experts(self.context)?;
        if !played.experts.is_empty() {
            let checksum = Checksum::of_bytes(&played.experts.encode());
            files::write_file(&checksum_file, |out| Ok(serde_json::to_writer(out, &checksum)?))?;
        }
        write(&own_file, played)
    }

    /// Stages the finished run's experts if their file is missing or damaged. Where that cannot be done, it warns.
    pub fn restore_experts(&self, played: &mut Played) -> Result<()> {
        if !self.manifest.files.contains(EXPERTS) || is_own(&self.path.join(EXPERTS)) {
            return Ok(());
        }
        match read_finished(played, &self.path, &self.manifest, self.context) {
            Err(error @ Error::Damaged { .. }) => {
                self.context.warn(&format!("{}, so the run can be neither replayed nor extended", error.cause()));
                Ok(())
            }
            outcome => outcome.and_then(|()| write(&self.staged(EXPERTS), played)),
        }
    }
}

/// The experts of a run under way, and their checksum.
pub fn own_files(run: &Path) -> [PathBuf; 2] {
    [EXPERTS, CHECKSUM].map(|name| run.join(UNFINISHED).join(name))
}

/// Writes the run's experts, if it has any.
pub fn write(path: &Path, played: &Played) -> Result<()> {
    if played.experts.is_empty() {
        return Ok(());
    }
    files::write_bytes(path, &played.experts.encode())
}

/// Gives a finished run the experts that played it.
pub fn read_finished(played: &mut Played, run: &Path, manifest: &Manifest, context: &Context) -> Result<()> {
    read_or_make_again(played, &run.join(EXPERTS), manifest.checksums.get(EXPERTS), context)
}

/// Where the file cannot be read, today's experts serve if the `checksum` shows that they are the very same.
fn read_or_make_again(played: &mut Played, path: &Path, checksum: Option<&Checksum>, context: &Context) -> Result<()> {
    let Err(damage) = read_into(played, path) else { return Ok(()) };
    let Some(checksum) = checksum else { return Err(damage) };
    played.experts = Experts::default();
    played.add_experts(context)?;
    if Checksum::of_bytes(&played.experts.encode()) != *checksum {
        return Err(damage);
    }
    context.note(&format!("{} is missing or damaged, so the same experts were made again.", path.display()));
    Ok(())
}

/// Reads every expert that the run needs.
fn read_into(played: &mut Played, path: &Path) -> Result<()> {
    let needed = played.experiment.variants_needing_experts();
    if needed.is_empty() {
        return Ok(());
    }
    let Some(mut file) = files::open_if_there(path)? else {
        return Err(Error::damaged(path, "it is missing, and the run's games cannot be played without its experts"));
    };
    played.experts.read(&mut file).map_err(|error| Error::damaged(path, error))?;
    match needed.iter().find(|variant| !played.experts.has(variant)) {
        Some(variant) => Err(Error::damaged(path, format!("it lacks the expert of {variant}"))),
        None => Ok(()),
    }
}

/// Whether the file is one of experts, and not a user's with the same name.
pub fn is_own(path: &Path) -> bool {
    std::fs::File::open(path).and_then(|mut file| Experts::default().read(&mut file)).is_ok()
}
