//! `games.csv`, which is joined from parts: one for each sitting of a run, or for each shard.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::chance::GameNumber;
use crate::context::Context;
use crate::engine::{Played, Tally};
use crate::error::{Error, Result};
use crate::experiment::CellNumber;
use crate::games::{Outcome, Seat};

/// One game, as a line of the file. No field can need quotes.
#[derive(Clone, Copy, Debug)]
pub struct GameRow {
    pub cell: CellNumber,
    pub number: GameNumber,
    pub outcome: Outcome,
}

impl GameRow {
    pub const HEADER: &'static str = "cell,number,winner,turns,moves,captures";

    /// Reads a row, also as a spreadsheet saves it again: with other separators, quotes or spaces.
    fn parse(line: &str) -> Option<Self> {
        let fields = line.split([',', ';', '\t']).map(|field| field.trim().trim_matches('"'));
        let (cell, number, winner, turns, moves, captures) = fields.collect_tuple()?;
        let winner = match winner {
            "first" => Some(Seat::First),
            "second" => Some(Seat::Second),
            "" => None,
            _ => return None,
        };
        let outcome = Outcome {
            winner,
            turns: turns.parse().ok()?,
            throws: 0,
            moves: moves.parse().ok()?,
            captures: captures.parse().ok()?,
        };
        Some(Self { cell: CellNumber(cell.parse().ok()?), number: GameNumber(number.parse().ok()?), outcome })
    }
}

impl fmt::Display for GameRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Outcome { winner, turns, moves, captures, .. } = self.outcome;
        write!(f, "{},{},{},{turns},{moves},{captures}", self.cell, self.number.0, winner.map_or("", Seat::name))
    }
}

/// Where a game stands in the order of the file.
type Key = (CellNumber, GameNumber);

/// One file of games, read a row at a time.
struct Part<'a> {
    path: &'a Path,
    reader: BufReader<File>,
    line: String,
    row: Option<GameRow>,
}

impl Part<'_> {
    /// Moves to the next row.
    fn advance(&mut self) -> Result<Option<Key>> {
        // A kill may cut off the last line of a part that is being written. In a whole file, a last line without
        // its end is just how some programs save it.
        let may_be_cut_off = !self.path.ends_with(super::GAMES);
        loop {
            self.line.clear();
            let length = self.reader.read_line(&mut self.line).map_err(|error| Error::damaged(self.path, error))?;
            if length == 0 || (may_be_cut_off && !self.line.ends_with('\n')) {
                return Ok(None);
            }
            let line = self.line.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']);
            if let Some(row) = GameRow::parse(line) {
                self.row = Some(row);
                return Ok(Some((row.cell, row.number)));
            }
            let is_header_or_blank = !line.contains(|letter: char| letter.is_ascii_digit());
            if !is_header_or_blank {
                return Err(Error::damaged(self.path, format!("{line:.60} is not a game")));
            }
        }
    }
}

/// Several files of games, each in order, read as one.
struct Parts<'a> {
    parts: Vec<Part<'a>>,
    /// The key of each part's row, with the part's place, the least first.
    heads: BinaryHeap<Reverse<(Key, usize)>>,
}

impl<'a> Parts<'a> {
    fn open(paths: &'a [PathBuf]) -> Result<Self> {
        let mut parts = Self { parts: Vec::new(), heads: BinaryHeap::new() };
        for (place, path) in paths.iter().enumerate() {
            let file = File::open(path).map_err(|error| Error::unreadable(path, &error))?;
            parts.parts.push(Part { path, reader: BufReader::new(file), line: String::new(), row: None });
            parts.advance(place)?;
        }
        Ok(parts)
    }

    fn advance(&mut self, place: usize) -> Result<()> {
        if let Some(key) = self.parts[place].advance()? {
            self.heads.push(Reverse((key, place)));
        }
        Ok(())
    }

    /// The game with this key, passing over all before it and any repeats of it.
    fn take(&mut self, wanted: Key) -> Result<Option<GameRow>> {
        let mut found = None;
        while let Some(&Reverse((key, place))) = self.heads.peek()
            && key <= wanted
        {
            if key == wanted {
                found = self.parts[place].row;
            }
            self.heads.pop();
            self.advance(place)?;
        }
        Ok(found)
    }
}

/// What the finished games of a cell add up to.
#[derive(Default, PartialEq, Eq)]
struct Sums {
    games: u64,
    first_wins: u64,
    turns: u128,
    moves: u128,
    captures: u128,
}

impl Sums {
    fn of(tally: &Tally) -> Self {
        Self {
            games: tally.finished(),
            first_wins: tally.wins(Seat::First),
            turns: tally.lengths.moments().sum,
            moves: tally.moves.sum,
            captures: tally.captures.sum,
        }
    }

    fn add(&mut self, outcome: Outcome) {
        let Some(winner) = outcome.winner else { return };
        self.games += 1;
        self.first_wins += u64::from(winner == Seat::First);
        self.turns += u128::from(outcome.turns);
        self.moves += u128::from(outcome.moves);
        self.captures += u128::from(outcome.captures);
    }
}

/// Passes on every game that the tallies count, in order and once. Parts may overlap and may run
/// ahead of the tallies, but each is in order, and what they hold must add up to the tallies.
pub fn join(
    paths: &[PathBuf],
    played: &Played,
    context: &Context,
    mut take: impl FnMut(GameRow) -> Result<()>,
) -> Result<()> {
    let blamed = match paths {
        [only] => only,
        _ => Path::new(super::GAMES),
    };
    let mut parts = Parts::open(paths)?;
    for (index, tally) in played.tallies.iter().enumerate() {
        let cell = CellNumber::at(index);
        let mut sums = Sums::default();
        for place in 0..tally.games() {
            context.check_cancelled()?;
            let number = played.shard.game(place);
            let Some(row) = parts.take((cell, number))? else {
                return Err(Error::damaged(
                    blamed,
                    format!("game {} of cell {cell} is missing or out of order", number.0),
                ));
            };
            sums.add(row.outcome);
            take(row)?;
        }
        if sums != Sums::of(tally) {
            return Err(Error::damaged(blamed, format!("the games of cell {cell} do not add up to its tally")));
        }
    }
    Ok(())
}

/// Writes what [`join`] gives, as `games.csv`.
pub fn write_joined(paths: &[PathBuf], played: &Played, context: &Context, out: &mut dyn Write) -> Result<()> {
    let path = Path::new(super::GAMES);
    writeln!(out, "{}", GameRow::HEADER).map_err(Error::writing(path))?;
    join(paths, played, context, |row| writeln!(out, "{row}").map_err(Error::writing(path)))
}
