//! Bringing a folder of format 1 up to date. Nothing else knows of that format.
//!
//! It had no checksums, moved a finished run away while it was being extended, and could solve some variants wrongly.

use std::io::Write;
use std::path::Path;

use super::manifest::{FORMAT, StoredRun, UNREPEATABLE_BEST_PLAY};
use super::{EXPERIMENT, GAMES, MANIFEST, TALLIES, games, tallies};
use crate::context::Context;
use crate::engine::Contest;
use crate::error::Result;
use crate::files;
use crate::games::{Game, with_game};
use crate::policy::Player;
use crate::run::keeping::{Checksum, Safeguard, Written};
use crate::solve::has_very_rare_throw;
use crate::study::Results;
use crate::tables::{self, Format};

/// Where the files of a finished run waited.
const PREVIOUS: &str = "unfinished/previous";

/// The run of a folder's `run.json`, if there is one. This touches nothing.
pub fn read_run(path: &Path) -> Result<Option<StoredRun>> {
    let Some(mut run) = StoredRun::read(&path.join(MANIFEST))? else { return Ok(None) };
    if run.manifest.format == 1 && run.experiment.players().any(|name| name.needs_solution()) {
        for variant in run.experiment.variants() {
            if with_game!(&variant, |game| has_very_long_games(&game))? {
                run.manifest.searchers = Some(UNREPEATABLE_BEST_PLAY);
            }
        }
    }
    Ok(Some(run))
}

/// Only in such a variant could a table of format 1 be wrong, or have a wide error bound.
fn has_very_long_games<G: Game>(game: &G) -> Result<bool> {
    const TRIAL_GAMES: u64 = 100;
    const MAX_TURNS: u32 = 5000;
    let careful = Player::new(game, "careful")?;
    let mut contest = Contest::between(game, [careful.clone(), careful], Default::default());
    contest.max_turns = MAX_TURNS;
    Ok(has_very_rare_throw(game.throws()) || contest.play_here(TRIAL_GAMES, &Context::new())?.unfinished() > 0)
}

/// Rewrites a locked folder of format 1. It can be broken off at any point and done again.
pub fn migrate(path: &Path, context: &Context) -> Result<()> {
    // Damage is reported when the run is opened.
    let Some(run) = read_run(path).ok().flatten().filter(|run| run.manifest.format == 1) else { return Ok(()) };
    let mut manifest = run.manifest.clone();
    manifest.format = FORMAT;
    if manifest.finished {
        manifest.checksums = checksums(path, &run, context)?;
    } else {
        bring_back_previous(path, context)?;
        manifest.files.extend([TALLIES, GAMES].into_iter().filter(|name| path.join(name).exists()).map(str::to_owned));
    }
    manifest.write(&path.join(MANIFEST))
}

/// The checksums that a finished run's files have if nobody has changed them, found by making the files again.
/// Whatever cannot be made again has none, and so counts as the user's.
fn checksums(path: &Path, run: &StoredRun, context: &Context) -> Result<Written> {
    let mut written = Written::new();
    written.insert(EXPERIMENT.to_owned(), Checksum::of_bytes(run.manifest.experiment.as_bytes()));
    let Ok(played) = tallies::read_finished(path, run) else { return Ok(written) };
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

/// Puts the earlier run's tallies and games where a run under way looks for them, and keeps its other files aside.
fn bring_back_previous(path: &Path, context: &Context) -> Result<()> {
    let previous = path.join(PREVIOUS);
    let none_known = Written::new();
    let mut safeguard = Safeguard::new(path, &none_known, context);
    for file in files::paths_under(&previous) {
        if [TALLIES, GAMES].contains(&file.as_str()) && !files::is_there(&path.join(&file)) {
            files::move_file(&previous.join(&file), &path.join(&file))?;
        } else {
            safeguard.take_out(&format!("{PREVIOUS}/{file}"), None)?;
        }
    }
    files::remove_folder_if_empty(&previous.join(crate::report::CHARTS));
    files::remove_folder_if_empty(&previous);
    Ok(())
}
