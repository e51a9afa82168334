//! What a run will play, and how much room it will take.

use std::fmt;
use std::path::Path;

use itertools::Itertools;

use super::estimate::TimeEstimate;
use super::folder;
use crate::engine::Shard;
use crate::error::{Error, Result};
use crate::experiment::{Axis, Experiment};
use crate::games::{GameKind, Seat};
use crate::policy::expert::expert_key;
use crate::tables::answers::PlannedRun;
use crate::text::{self, counted, grouped};

// Rough sizes in bytes, from typical runs.
const A_CELL: f64 = 3000.0;
const A_COMPARISON: f64 = 200.0;
const A_LENGTH: f64 = 95.0;
const DETAIL_OF_A_CELL: f64 = 12_000.0;
const DRAMA_OF_A_CELL: f64 = 4000.0;
const A_PULUC_EXPERT: f64 = 100_000.0;
const A_BUFFA_EXPERT: f64 = 730_000.0;
/// Beyond the digits of its cell and number.
const A_GAME: f64 = 17.0;
const TYPICAL_LENGTHS: u64 = 300;
/// An axis with more values is shown by its ends.
const MAX_LISTED: usize = 8;

/// The run that is wanted: an experiment, and the share of its games that is played here.
#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub experiment: &'a Experiment,
    pub shard: Shard,
}

impl Plan<'_> {
    fn games(&self) -> u64 {
        self.shard.share(self.experiment.games) * self.experiment.cell_count() as u64
    }

    /// About how many bytes the tables take.
    pub fn size(&self) -> f64 {
        let Experiment { games, extras, max_turns, .. } = *self.experiment;
        let cells = self.experiment.cell_count() as f64;
        let lengths = self.shard.share(games).min(max_turns.into()).min(TYPICAL_LENGTHS) as f64;
        let comparisons = 2.0 * self.experiment.swept().len() as f64;
        let mut size = cells * (A_CELL + A_LENGTH * lengths + A_COMPARISON * comparisons);
        if extras.detail {
            size += cells * DETAIL_OF_A_CELL;
        }
        if extras.drama {
            size += cells * DRAMA_OF_A_CELL;
        }
        let experts = self.experiment.variants_needing_experts().iter().map(expert_key).unique().count();
        size += experts as f64 * if self.experiment.kind == GameKind::Buffa { A_BUFFA_EXPERT } else { A_PULUC_EXPERT };
        if extras.per_game {
            let digits = cells.log10().floor() + 1.0 + (games as f64).log10().ceil();
            size += self.games() as f64 * (A_GAME + digits);
        }
        size
    }

    /// The plan as a row of a table.
    pub fn row(&self, folder: &Path, time: TimeEstimate) -> PlannedRun {
        PlannedRun {
            cells: self.experiment.cell_count() as u64,
            games_a_cell: self.experiment.games,
            total_games: self.games(),
            bytes: self.size() as u64,
            folder: folder.display().to_string(),
            seconds: time.total().ceil() as u64,
        }
    }

    /// Fails if the tables will not fit on the disk that holds `out`, beside any finished run that they replace.
    pub fn check_room(&self, out: &Path) -> Result<()> {
        let Some(free) = free_space(out) else { return Ok(()) };
        let needed = self.size() - folder::bytes_saved(out) as f64;
        if needed <= free {
            return Ok(());
        }
        let cause = format!(
            "the output needs about {}, and the disk of {} has {} free",
            text::bytes(needed),
            out.display(),
            text::bytes(free)
        );
        let advice =
            if self.experiment.extras.per_game { "drop --per-game, play fewer --games" } else { "sweep fewer cells" };
        Err(Error::too_large(cause, format!("{advice}, make room, or choose an --out on another disk")))
    }
}

/// The bytes that are free on the disk of a folder, which need not exist yet.
fn free_space(folder: &Path) -> Option<f64> {
    let disk = std::path::absolute(folder).ok()?.ancestors().find_map(|folder| fs4::statvfs(folder).ok())?;
    // A file system of no size is not a disk, and trying to write there gives the better error.
    (disk.total_space() > 0).then(|| disk.available_space() as f64)
}

impl fmt::Display for Plan<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let experiment = self.experiment;
        let cells = counted(experiment.cell_count(), "cell");
        let games = counted(experiment.games, "game");
        let shard = if self.shard == Shard::WHOLE { String::new() } else { format!(" shard {} plays", self.shard) };
        writeln!(f, "{cells} of {games}, seed {}:{shard} {} in all.", experiment.seed, grouped(self.games()))?;
        write!(f, "  rules: {}", experiment.rules(0, &experiment.swept()))?;
        for axis in experiment.swept().into_iter().chain(Seat::BOTH.map(Axis::Policy)) {
            let values = experiment.values(axis).collect_vec();
            let values = match &values[..] {
                [first, second, .., last] if values.len() > MAX_LISTED => {
                    format!("{first}, {second}, ..., {last} ({} values)", values.len())
                }
                _ => values.join(", "),
            };
            write!(f, "\n  {}: {values}", experiment.name(axis))?;
        }
        Ok(())
    }
}
