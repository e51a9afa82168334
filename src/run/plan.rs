//! What a run will play, and how much room it will take.

use std::fmt;
use std::path::Path;

use itertools::Itertools;

use super::folder;
use crate::engine::Shard;
use crate::error::{Error, Result};
use crate::experiment::{Axis, Experiment};
use crate::games::Seat;
use crate::tables::answers::PlannedRun;
use crate::text;
use crate::text::{counted, grouped};

// Rough sizes in bytes, from typical runs.
const A_CELL: f64 = 3000.0;
const A_COMPARISON: f64 = 200.0;
const A_LENGTH: f64 = 95.0;
const DETAIL_OF_A_CELL: f64 = 12_000.0;
/// Beyond the digits of its cell and number.
const A_GAME: f64 = 17.0;
const TYPICAL_LENGTHS: u64 = 300;

pub struct Plan<'a> {
    pub experiment: &'a Experiment,
    pub shard: Shard,
}

impl Plan<'_> {
    pub fn games(&self) -> u64 {
        self.shard.share(self.experiment.games) * self.experiment.cell_count() as u64
    }

    /// About how many bytes the tables take.
    pub fn size(&self) -> f64 {
        let Experiment { games, extras, max_turns, .. } = *self.experiment;
        let cells = self.experiment.cell_count() as f64;
        let lengths = self.shard.share(games).min(max_turns.into()).min(TYPICAL_LENGTHS) as f64;
        let comparisons = 2.0 * self.experiment.swept().len() as f64;
        let a_cell =
            A_CELL + A_LENGTH * lengths + A_COMPARISON * comparisons + DETAIL_OF_A_CELL * f64::from(extras.detail);
        let a_game = A_GAME + cells.log10().floor() + 1.0 + (games as f64).log10().ceil();
        cells * a_cell + self.games() as f64 * a_game * f64::from(extras.per_game)
    }

    /// The plan as a row of a table.
    pub fn row(&self, folder: &Path) -> PlannedRun {
        PlannedRun {
            cells: self.experiment.cell_count() as u64,
            games_a_cell: self.experiment.games,
            total_games: self.games(),
            bytes: self.size() as u64,
            folder: folder.display().to_string(),
        }
    }

    /// Fails if the tables will not fit on the disk that holds `out`.
    pub fn check_room(&self, out: &Path) -> Result<()> {
        let absolute = std::path::absolute(out).unwrap_or_default();
        // A file system of no size is not a disk, and trying to write there gives the better error.
        let disk =
            absolute.ancestors().find_map(|folder| fs4::statvfs(folder).ok()).filter(|disk| disk.total_space() > 0);
        let (free, needed) = (
            disk.map_or(f64::INFINITY, |disk| disk.available_space() as f64),
            self.size() - folder::bytes_written(out) as f64,
        );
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

impl fmt::Display for Plan<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let experiment = self.experiment;
        let (cells, games) = (counted(experiment.cell_count(), "cell"), counted(experiment.games, "game"));
        let shard = if self.shard == Shard::WHOLE { String::new() } else { format!(" shard {} plays", self.shard) };
        writeln!(f, "{cells} of {games}, seed {}:{shard} {} in all.", experiment.seed, grouped(self.games()))?;
        write!(f, "  rules: {}", experiment.rules(0, &experiment.swept()))?;
        for axis in experiment.swept().into_iter().chain(Seat::BOTH.map(Axis::Policy)) {
            let values = (0..experiment.len(axis)).map(|place| experiment.value(axis, place)).collect_vec();
            let values = match &values[..] {
                [first, second, .., last] if values.len() > 8 => {
                    format!("{first}, {second}, ..., {last} ({} values)", values.len())
                }
                _ => values.join(", "),
            };
            write!(f, "\n  {}: {values}", experiment.name(axis))?;
        }
        Ok(())
    }
}
