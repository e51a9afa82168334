//! A manifest: which run a folder holds, whether it is finished, and which files the program wrote for it.

use std::collections::BTreeSet;
use std::io::Read;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::chart::{Look, Size, Theme};
use crate::engine::Shard;
use crate::error::{Error, Result};
use crate::experiment::{Experiment, writing};
use crate::files;
use crate::policy::Searchers;
use crate::report::{CHARTS, MARKDOWN_REPORT, REPORT};
use crate::run::Plan;
use crate::run::keeping::{Written, stays_inside};

/// The version of the run folder. Earlier ones lack only the fields that have a default, and what `migration.rs` adds.
pub const FORMAT: u32 = 4;
/// As a version of the searchers: best play by a table that cannot be made again.
pub const UNREPEATABLE_BEST_PLAY: u32 = 0;
/// No manifest comes near this size.
const MAX_BYTES: u64 = 40_000_000;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Manifest {
    pub format: u32,
    pub finished: bool,
    pub shard: Shard,
    /// The version of the searchers, if any of them or best play took part.
    pub searchers: Option<u32>,
    /// As an experiment file.
    pub experiment: String,
    /// Of a run under way: whether it goes on from the finished run in the same folder.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub extends: bool,
    /// Of a successor: when it was begun, in seconds since 1970.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub begun: Option<u64>,
    /// How the charts and the report were drawn, if they were.
    #[serde(default)]
    pub look: Option<String>,
    pub files: BTreeSet<String>,
    /// Those of the files that a user asked for by name, which no run would draw again.
    #[serde(default)]
    pub requested: BTreeSet<String>,
    #[serde(default)]
    pub checksums: Written,
}

/// A manifest, with its experiment read.
pub struct StoredRun {
    pub manifest: Manifest,
    pub experiment: Experiment,
}

impl Manifest {
    /// That of a run which is not finished and has written nothing.
    pub fn new(experiment: &Experiment, shard: Shard, searchers: Searchers) -> Self {
        let searchers = experiment.players().any(|name| !name.is_chain()).then_some(searchers as u32);
        Self { format: FORMAT, shard, searchers, experiment: writing::to_toml(experiment), ..Self::default() }
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        files::write_json(path, self)
    }

    /// Checks a manifest that was read from `path`, and reads its experiment.
    pub fn into_run(self, path: &Path) -> Result<StoredRun> {
        if !self.shard.is_sound() || !self.files.iter().all(|file| stays_inside(file)) {
            return Err(Error::damaged(path, "it names an impossible shard or file"));
        }
        let experiment = Experiment::from_toml(&self.experiment).map_err(|error| Error::damaged(path, error))?;
        Ok(StoredRun { manifest: self, experiment })
    }

    /// The run's report and charts, apart from those that were asked for by name.
    pub fn pictures(&self) -> impl Iterator<Item = &String> {
        self.files
            .difference(&self.requested)
            .filter(|file| [REPORT, MARKDOWN_REPORT].contains(&file.as_str()) || file.starts_with(CHARTS))
    }

    /// The look whose [`Look::key`] is stored.
    pub fn read_look(&self) -> Option<Look> {
        let (theme, rest) = self.look.as_ref()?.strip_prefix("theme=")?.split_once(";size=")?;
        let (size, title) = rest.split_once(";title=")?;
        let theme = Theme::named(theme).ok()?;
        Some(Look { title: Look::check_line("title", title).ok(), size: Size::parse(size).ok(), theme })
    }

    /// The searchers that played the run's games, if this release has them.
    pub fn searchers(&self, folder: &Path) -> Result<Searchers> {
        let Some(version) = self.searchers else { return Ok(Searchers::default()) };
        Searchers::from_repr(version).ok_or_else(|| {
            let cause = match version {
                UNREPEATABLE_BEST_PLAY => "by an optimal whose table may have been solved wrongly".to_owned(),
                _ => format!("by version {version} of the searchers, which this release lacks"),
            };
            let fix = "use the release that played it, or play it again with --force";
            Error::invalid(format!("{} was played {cause}", folder.display()), fix)
        })
    }
}

impl StoredRun {
    /// The run of the manifest at `path`, if there is such a file.
    pub fn read(path: &Path) -> Result<Option<Self>> {
        read_json::<Manifest>(path)?.map(|manifest| manifest.into_run(path)).transpose()
    }

    /// Whether it is this run, with any number of games and any extras.
    pub fn is(&self, plan: Plan<'_>) -> bool {
        super::identity(&self.experiment, self.manifest.shard) == super::identity(plan.experiment, plan.shard)
    }

    /// The command that plays it.
    pub fn command(&self) -> String {
        match self.manifest.shard {
            Shard::WHOLE => writing::command(&self.experiment),
            shard => format!("{} --shard {shard}", writing::command(&self.experiment)),
        }
    }
}

/// Reads a file whose key `format` is the version of the run folder, if there is such a file.
pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<Option<T>> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }
    let Some(file) = files::open_if_there(path)? else { return Ok(None) };
    let mut bytes = Vec::new();
    file.take(MAX_BYTES).read_to_end(&mut bytes).map_err(|error| Error::unreadable(path, &error))?;
    let Version { format } = serde_json::from_slice(&bytes).map_err(|error| Error::damaged(path, error))?;
    if format > FORMAT {
        return Err(too_new(path, format, FORMAT));
    }
    serde_json::from_slice(&bytes).map(Some).map_err(|error| Error::damaged(path, error))
}

/// The error for something that a later release wrote.
pub fn too_new(path: &Path, format: u32, newest_known: u32) -> Error {
    let cause = format!("{} is in format {format}, and this version reads up to {newest_known}", path.display());
    Error::invalid(cause, "install a newer puluc")
}
