//! Saves a run's progress in its `unfinished` folder: a finished cell once, the active one again and again.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{BufWriter, Read, Write};
use std::mem::take;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use super::games::GameRow;
use super::{NEXT_MANIFEST, UNFINISHED, experts, tallies};
use crate::engine::{Played, Tally};
use crate::error::{Error, Result};
use crate::experiment::CellNumber;
use crate::files;

/// The longest that played games wait to be saved.
const PERIOD: Duration = Duration::from_secs(2);
/// The label of the one file of tallies that is written again and again. The others have numbers.
const ACTIVE: &str = "active";

/// One kind of the journal's files, which are named like `tallies-3.jsonl`.
struct Kind {
    prefix: &'static str,
    extension: &'static str,
    /// How the content starts, unless the file was cut off before that.
    opening: &'static str,
}

const TALLIES: Kind = Kind { prefix: "tallies-", extension: ".jsonl", opening: "{\"format\":" };
const GAMES: Kind = Kind { prefix: "games-", extension: ".csv", opening: GameRow::HEADER };

impl Kind {
    fn path(&self, folder: &Path, label: impl std::fmt::Display) -> PathBuf {
        folder.join(format!("{}{label}{}", self.prefix, self.extension))
    }

    fn label_of<'a>(&self, name: &'a str) -> Option<&'a str> {
        name.strip_prefix(self.prefix)?.strip_suffix(self.extension)
    }

    /// The journal's files of this kind in a run's folder. A user's file is not one, even with a like name.
    fn files(&self, run: &Path) -> Vec<PathBuf> {
        let folder = run.join(UNFINISHED);
        let has_own_name =
            |name: &String| self.label_of(name).is_some_and(|label| label == ACTIVE || label.parse::<u32>().is_ok());
        let paths = files::names_in(&folder).into_iter().filter(has_own_name).map(|name| folder.join(name));
        paths.filter(|path| self.has_own_opening(path)).collect()
    }

    fn has_own_opening(&self, path: &Path) -> bool {
        let mut start = Vec::new();
        let read = File::open(path).and_then(|file| file.take(self.opening.len() as u64).read_to_end(&mut start));
        read.is_ok() && self.opening.as_bytes().starts_with(&start)
    }
}

pub fn tally_files(run: &Path) -> Vec<PathBuf> {
    TALLIES.files(run)
}

pub fn game_files(run: &Path) -> Vec<PathBuf> {
    GAMES.files(run)
}

/// Removes what has been saved of the run under way, and nothing else.
pub fn clear(run: &Path) -> Result<()> {
    // In this order, what a kill leaves is still sound: no tally counts a game that is gone.
    for file in tally_files(run).into_iter().chain(game_files(run)).chain([run.join(NEXT_MANIFEST)]) {
        files::remove_file(&file)?;
    }
    let [experts, checksum] = experts::own_files(run);
    files::remove_file(&checksum)?;
    if experts::is_own(&experts) {
        files::remove_file(&experts)?;
    }
    files::remove_folder_if_empty(&run.join(UNFINISHED));
    Ok(())
}

/// When the run under way last saved a tally, if it ever did.
pub fn last_saved(run: &Path) -> Option<SystemTime> {
    tally_files(run).into_iter().filter_map(|path| fs::metadata(path).ok()?.modified().ok()).max()
}

pub struct Journal {
    folder: PathBuf,
    /// The finished cells that are not saved yet.
    unsaved: BTreeSet<usize>,
    /// The cell being played, if it has moved on since it was saved.
    active: Option<usize>,
    /// The number of the next file of finished cells.
    next_number: u64,
    last_saved: Instant,
    /// This sitting's part of `games.csv`, if the run keeps its games.
    games: Option<GamesPart>,
}

struct GamesPart {
    path: PathBuf,
    out: BufWriter<File>,
}

impl GamesPart {
    fn create(path: PathBuf) -> Result<Self> {
        let mut out = File::create_new(&path).map(BufWriter::new).map_err(Error::writing(&path))?;
        writeln!(out, "{}", GameRow::HEADER).map_err(Error::writing(&path))?;
        Ok(Self { path, out })
    }
}

impl Journal {
    /// Starts to save the progress of a run, whose folder must be open.
    pub fn new(run: &Path, played: &Played) -> Result<Self> {
        let folder = run.join(UNFINISHED);
        let number_of = |name: &String| TALLIES.label_of(name).or(GAMES.label_of(name))?.parse::<u32>().ok();
        let next_number =
            files::names_in(&folder).iter().filter_map(number_of).max().map_or(1, |last| u64::from(last) + 1);
        let keeps_games = played.experiment.extras.per_game;
        let games = if keeps_games { Some(GamesPart::create(GAMES.path(&folder, next_number))?) } else { None };
        Ok(Self { folder, unsaved: BTreeSet::new(), active: None, next_number, last_saved: Instant::now(), games })
    }

    /// Adds a batch to the cell at `index`.
    pub fn add(&mut self, played: &mut Played, index: usize, mut tally: Tally) -> Result<()> {
        let outcomes = take(&mut tally.outcomes);
        if let Some(GamesPart { path, out }) = &mut self.games {
            for (number, outcome) in outcomes {
                let row = GameRow { cell: CellNumber::at(index), number, outcome };
                writeln!(out, "{row}").map_err(Error::writing(path))?;
            }
        }
        played.tallies[index] += &tally;
        if played.tallies[index].games() == played.goal() {
            self.unsaved.insert(index);
            self.active = None;
        } else {
            self.active = Some(index);
        }
        Ok(())
    }

    /// Notes that a finished cell has gained its exact figures.
    pub fn amend(&mut self, index: usize) {
        self.unsaved.insert(index);
    }

    pub fn save_if_due(&mut self, played: &Played) -> Result<()> {
        if self.last_saved.elapsed() < PERIOD { Ok(()) } else { self.save(played) }
    }

    pub fn save(&mut self, played: &Played) -> Result<()> {
        // The games reach the disk first, so no saved tally counts one that is not there.
        if let Some(GamesPart { path, out }) = &mut self.games {
            out.flush().and_then(|()| files::sync(out.get_ref())).map_err(Error::writing(path))?;
        }
        if !self.unsaved.is_empty() {
            tallies::write(&TALLIES.path(&self.folder, self.next_number), played, take(&mut self.unsaved))?;
            self.next_number += 1;
        }
        if let Some(index) = self.active.take() {
            match tallies::write(&TALLIES.path(&self.folder, ACTIVE), played, [index]) {
                // The last save is still sound, and the next will have these games too.
                Err(Error::Io { error, .. }) if files::is_held(&error) => self.active = Some(index),
                written => written?,
            }
        }
        self.last_saved = Instant::now();
        Ok(())
    }
}
