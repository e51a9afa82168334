//! `run.json`: which run a folder holds, whether it is finished, and which files this program wrote there.

use std::collections::BTreeSet;
use std::io::Read;
use std::path::{Component, Path};

use serde::{Deserialize, Serialize};

use crate::engine::Shard;
use crate::error::{Error, Result};
use crate::experiment::Experiment;
use crate::policy::SEARCHERS_VERSION;

pub const MANIFEST: &str = "run.json";
/// The version of the run folder.
const FORMAT: u32 = 1;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Manifest {
    format: u32,
    pub finished: bool,
    pub shard: Shard,
    /// The version of the searchers, if any of them or best play took part.
    searchers: Option<u32>,
    /// As an experiment file.
    experiment: String,
    pub files: BTreeSet<String>,
}

#[derive(Deserialize)]
struct Version {
    format: u32,
}

impl Manifest {
    /// That of a run which is not finished and has written nothing.
    pub fn new(experiment: &Experiment, shard: Shard) -> Self {
        let searchers = experiment.players().any(|name| !name.is_chain()).then_some(SEARCHERS_VERSION);
        Self { format: FORMAT, shard, searchers, experiment: experiment.to_toml(), ..Self::default() }
    }

    /// The manifest of a folder with its experiment, unless the folder has none.
    pub fn read(folder: &Path) -> Result<Option<(Self, Experiment)>> {
        let (path, mut bytes) = (folder.join(MANIFEST), Vec::new());
        let Some(file) = super::open_if_there(&path)? else { return Ok(None) };
        file.take(20_000_000).read_to_end(&mut bytes).map_err(|error| Error::unreadable(&path, &error))?;
        let Version { format } = serde_json::from_slice(&bytes).map_err(|error| Error::damaged(&path, error))?;
        if format > FORMAT {
            return Err(too_new(folder, format, FORMAT));
        }
        let manifest: Self = serde_json::from_slice(&bytes).map_err(|error| Error::damaged(&path, error))?;
        let inside = |file: &String| {
            !file.is_empty() && Path::new(file).components().all(|part| matches!(part, Component::Normal(_)))
        };
        if !manifest.shard.is_sound() || !manifest.files.iter().all(inside) {
            return Err(Error::damaged(&path, "it names an impossible shard or file"));
        }
        let experiment = Experiment::from_toml(&manifest.experiment).map_err(|error| Error::damaged(&path, error))?;
        Ok(Some((manifest, experiment)))
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        super::write_file(&folder.join(MANIFEST), |out| writeln!(out, "{}", serde_json::to_string_pretty(self)?))
    }

    /// Fails unless this version would play the run's games as they were played.
    pub fn check_searchers(&self, folder: &Path) -> Result<()> {
        self.searchers.filter(|&version| version != SEARCHERS_VERSION).map_or(Ok(()), |version| {
            let cause = format!(
                "{} was played by version {version} of the searchers, and this is version {SEARCHERS_VERSION}",
                folder.display()
            );
            Err(Error::invalid(cause, "use the release that played it, or play it again with --force"))
        })
    }
}

/// The error for something that a later release wrote.
pub fn too_new(path: &Path, format: u32, newest_known: u32) -> Error {
    let cause = format!("{} is in format {format}, and this version reads up to {newest_known}", path.display());
    Error::invalid(cause, "install a newer puluc")
}
