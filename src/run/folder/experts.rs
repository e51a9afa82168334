//! The experts that a run has used. The folder keeps them, so that a later trainer does not change its games.

use std::path::Path;

use super::{EXPERTS, Folder, UNFINISHED};
use crate::engine::Played;
use crate::error::{Error, Result};
use crate::files;
use crate::policy::Experts;

impl Folder<'_> {
    /// Gives the run under way its experts, and saves them. Games that go on from earlier ones get the same experts.
    pub fn provide_experts(&self, played: &mut Played, force: bool) -> Result<()> {
        let own_file = self.path.join(UNFINISHED).join(EXPERTS);
        let has_games = played.tallies.iter().any(|tally| tally.games() > 0);
        if has_games {
            // Until a run that extends a finished one has saved its own copy, that one's file serves.
            let uses_top_file = self.builds_on_top_files && !own_file.exists();
            read_into(played, &if uses_top_file { self.path.join(EXPERTS) } else { own_file.clone() })?;
        } else if !force
            && self.manifest.files.contains(EXPERTS)
            && self.holds_finished(&played.experiment, played.shard)
        {
            // The same games are to be played again, for more measures.
            read_into(played, &self.path.join(EXPERTS))?;
        }
        played.add_experts(self.context)?;
        write(&own_file, played)
    }
}

/// Writes the run's experts, if it has any.
pub fn write(path: &Path, played: &Played) -> Result<()> {
    if played.experts.is_empty() {
        return Ok(());
    }
    files::write_file(path, |out| out.write_all(&played.experts.encode()))
}

/// Reads every expert that the run needs.
pub fn read_into(played: &mut Played, path: &Path) -> Result<()> {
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
