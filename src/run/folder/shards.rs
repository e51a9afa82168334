//! Adding up the shards of one run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::{Folder, GAMES};
use crate::engine::Played;
use crate::engine::Shard;
use crate::error::{Error, Result};
use crate::text;

/// Every shard of a run, checked and added.
pub struct Shards {
    pub played: Played,
    /// Each shard's `games.csv`, under `--per-game`.
    pub game_files: Vec<PathBuf>,
}

impl Shards {
    pub fn read(folders: &[PathBuf]) -> Result<Self> {
        let (first, others) =
            folders.split_first().ok_or_else(|| Error::invalid("there is no shard to merge", "name their folders"))?;
        let mut played = Folder::read(first, true)?;
        let mut seen: BTreeMap<u64, &Path> = BTreeMap::from([(played.shard.number, first.as_path())]);
        for folder in others {
            let shard = Folder::read(folder, true)?;
            if let Some(difference) = difference(&played, &shard) {
                let cause =
                    format!("{} is not a shard of the same run as {}: {difference}", folder.display(), first.display());
                return Err(Error::invalid(
                    cause,
                    "give every shard the same command, apart from K in --shard K/N and --out",
                ));
            }
            if let Some(twin) = seen.insert(shard.shard.number, folder) {
                let cause =
                    format!("shard {} is given twice: {} and {}", shard.shard, twin.display(), folder.display());
                return Err(Error::invalid(cause, "name each shard once"));
            }
            played.tallies.iter_mut().zip(&shard.tallies).for_each(|(sum, tally)| *sum += tally);
            played.experiment.extras.exact |= shard.experiment.extras.exact;
        }
        let of = played.shard.of;
        let missing =
            (1..=of).filter(|number| !seen.contains_key(number)).map(|number| Shard { number, of }).collect_vec();
        if !missing.is_empty() {
            let more = (missing.len() > 20).then(|| format!("{} more", missing.len() - 20));
            let names = text::list(missing.iter().take(20).map(Shard::to_string).chain(more));
            let cause = if missing.len() == 1 {
                format!("shard {names} is missing")
            } else {
                format!("shards {names} are missing")
            };
            return Err(Error::invalid(cause, "play each with 'puluc run --shard K/N', and name its folder too"));
        }
        played.shard = Shard::WHOLE;
        let game_files =
            folders.iter().filter(|_| played.experiment.extras.per_game).map(|folder| folder.join(GAMES)).collect_vec();
        match game_files.iter().find(|file| !file.exists()) {
            Some(file) => Err(Error::invalid(
                format!("{} is missing", file.display()),
                "give that shard's command again, with --per-game",
            )),
            None => Ok(Self { played, game_files }),
        }
    }
}

fn difference(one: &Played, other: &Played) -> Option<&'static str> {
    let (a, b) = (&one.experiment, &other.experiment);
    match () {
        () if one.shard.of != other.shard.of => Some("the number of shards differs"),
        () if a.seed != b.seed => Some("the seed differs"),
        () if a.games != b.games => Some("the number of games differs"),
        () if super::identity(a, Shard::WHOLE) != super::identity(b, Shard::WHOLE) => {
            Some("the rules, the policies or max_turns differ")
        }
        () if (a.extras.detail, a.extras.per_game) != (b.extras.detail, b.extras.per_game) => {
            Some("--detail or --per-game differs")
        }
        () => None,
    }
}
