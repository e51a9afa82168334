//! Adding up the shards of one run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::{GAMES, identity, read_to_play_again};
use crate::context::Context;
use crate::engine::{Played, Shard};
use crate::error::{Error, Result};
use crate::text;

/// An error names at most so many missing shards.
const MAX_NAMED: usize = 20;

/// Every shard of a run, checked and added.
pub fn add_up_shards(folders: &[PathBuf], context: &Context) -> Result<Played> {
    let Some((first, others)) = folders.split_first() else {
        return Err(Error::invalid("there is no shard to merge", "name their folders"));
    };
    let mut played = read_to_play_again(first, context)?;
    let mut seen: BTreeMap<u64, &Path> = BTreeMap::from([(played.shard.number, first.as_path())]);
    for folder in others {
        let other = read_to_play_again(folder, context)?;
        if let Some(difference) = difference(&played, &other) {
            return Err(Error::invalid(
                format!("{} is not a shard of the same run as {}: {difference}", folder.display(), first.display()),
                "give every shard the same command, apart from K in --shard K/N and --out",
            ));
        }
        if let Some(players) = players_that_differ(&played, &other) {
            return Err(Error::invalid(
                format!("{} and {} were played with different {players}", folder.display(), first.display()),
                "play every shard with the same release of puluc",
            ));
        }
        if let Some(twin) = seen.insert(other.shard.number, folder) {
            let cause = format!("shard {} is given twice: {} and {}", other.shard, twin.display(), folder.display());
            return Err(Error::invalid(cause, "name each shard once"));
        }
        for (sum, tally) in played.tallies.iter_mut().zip(&other.tallies) {
            *sum += tally;
        }
        played.experiment.extras.exact |= other.experiment.extras.exact;
    }
    check_none_missing(played.shard.of, &seen)?;
    played.shard = Shard::WHOLE;

    if played.experiment.extras.per_game
        && let Some(file) = folders.iter().map(|folder| folder.join(GAMES)).find(|file| !file.exists())
    {
        let fix = "give that shard's command again, with --per-game";
        return Err(Error::invalid(format!("{} is missing", file.display()), fix));
    }
    Ok(played)
}

fn check_none_missing(of: u64, seen: &BTreeMap<u64, &Path>) -> Result<()> {
    let missing = (1..=of).filter(|number| !seen.contains_key(number)).map(|number| Shard { number, of }).collect_vec();
    let cause = match &missing[..] {
        [] => return Ok(()),
        [only] => format!("shard {only} is missing"),
        several => format!("shards {} are missing", text::first_few(several, MAX_NAMED)),
    };
    Err(Error::invalid(cause, "play each with 'puluc run --shard K/N', and name its folder too"))
}

/// What keeps two shards from being of one run, if anything does.
fn difference(one: &Played, other: &Played) -> Option<&'static str> {
    let [a, b] = [&one.experiment, &other.experiment];
    if one.shard.of != other.shard.of {
        Some("the number of shards differs")
    } else if a.seed != b.seed {
        Some("the seed differs")
    } else if a.games != b.games {
        Some("the number of games differs")
    } else if identity(a, Shard::WHOLE) != identity(b, Shard::WHOLE) {
        Some("the rules, the policies or max_turns differ")
    } else if a.extras.of_play() != b.extras.of_play() {
        Some("--detail, --drama or --per-game differs")
    } else {
        None
    }
}

/// The players of two shards that are not the same, if any are not.
fn players_that_differ(one: &Played, other: &Played) -> Option<&'static str> {
    if one.experts != other.experts {
        return Some("experts");
    }
    let has_best_play = one.experiment.players().any(|name| name.needs_solution());
    (has_best_play && one.searchers != other.searchers).then_some("versions of optimal")
}
