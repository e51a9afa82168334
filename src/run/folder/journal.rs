//! Saves a run's progress in its `unfinished` folder: a finished cell once, the active one again and again.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::mem::take;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::tallies::Header;
use super::{GAMES, GameRow, TALLIES, UNFINISHED, names_in, tallies};
use crate::engine::Played;
use crate::engine::Tally;
use crate::error::{Error, Result};
use crate::experiment::CellNumber;

const PERIOD: Duration = Duration::from_secs(2);
/// Where the files of a finished run wait while it is being extended.
pub const PREVIOUS: &str = "previous";

pub struct Journal {
    folder: PathBuf,
    header: Header,
    /// The finished cells that are not saved yet, and the cell being played if it has moved on.
    done: BTreeSet<usize>,
    active: Option<usize>,
    segments: usize,
    saved: Instant,
    /// This sitting's part of `games.csv`.
    part: Option<(PathBuf, BufWriter<File>)>,
}

/// The files in a run's folder that hold tallies, finished or not.
pub fn tally_files(run: &Path) -> Vec<PathBuf> {
    files(run, TALLIES, "tallies-")
}

/// The files in a run's folder that hold games, finished or not.
pub fn game_files(run: &Path) -> Vec<PathBuf> {
    files(run, GAMES, "games-")
}

fn files(run: &Path, whole: &str, prefix: &str) -> Vec<PathBuf> {
    let folder = run.join(UNFINISHED);
    let parts = names_in(&folder).into_iter().filter(|name| name.starts_with(prefix)).map(|name| folder.join(name));
    [run.join(whole), folder.join(PREVIOUS).join(whole)].into_iter().filter(|path| path.exists()).chain(parts).collect()
}

impl Journal {
    pub(super) fn new(run: &Path, played: &Played) -> Result<Self> {
        let folder = run.join(UNFINISHED);
        let number = |name: &String| name.split(['-', '.']).nth(1)?.parse::<u32>().ok();
        let segments = names_in(&folder).iter().filter_map(number).max().unwrap_or(0) as usize + 1;
        let start = |path: PathBuf| {
            let mut out = File::create(&path).map(BufWriter::new).map_err(Error::writing(&path))?;
            writeln!(out, "{}", GameRow::HEADER).map_err(Error::writing(&path))?;
            Ok::<_, Error>((path, out))
        };
        let part = played
            .experiment
            .extras
            .per_game
            .then(|| start(folder.join(format!("games-{segments}.csv"))))
            .transpose()?;
        Ok(Self {
            folder,
            header: Header::of(played),
            done: BTreeSet::new(),
            active: None,
            segments,
            saved: Instant::now(),
            part,
        })
    }

    /// Adds a batch to the played.
    pub fn add(&mut self, played: &mut Played, index: usize, mut tally: Tally) -> Result<()> {
        let outcomes = take(&mut tally.outcomes);
        if let Some((path, out)) = &mut self.part {
            let mut rows =
                outcomes.into_iter().map(|(number, outcome)| GameRow { cell: CellNumber::at(index), number, outcome });
            rows.try_for_each(|row| writeln!(out, "{row}")).map_err(Error::writing(path))?;
        }
        played.tallies[index] += &tally;
        self.active = Some(index);
        if played.tallies[index].games() == played.goal() {
            self.done.extend(self.active.take());
        }
        Ok(())
    }

    /// Notes that a finished cell has gained its exact figures.
    pub fn amend(&mut self, index: usize) {
        self.done.insert(index);
    }

    pub fn save_if_due(&mut self, played: &Played) -> Result<()> {
        if self.saved.elapsed() < PERIOD { Ok(()) } else { self.save(played) }
    }

    pub fn save(&mut self, played: &Played) -> Result<()> {
        // The games reach the disk first, so no saved tally counts one that is not there.
        if let Some((path, out)) = &mut self.part {
            out.flush().and_then(|()| out.get_ref().sync_data()).map_err(Error::writing(path))?;
        }
        if !self.done.is_empty() {
            tallies::write(
                &self.folder.join(format!("tallies-{}.jsonl", self.segments)),
                &self.header,
                played,
                take(&mut self.done),
            )?;
            self.segments += 1;
        }
        if let Some(index) = self.active.take() {
            tallies::write(&self.folder.join("tallies-active.jsonl"), &self.header, played, [index])?;
        }
        self.saved = Instant::now();
        Ok(())
    }
}
