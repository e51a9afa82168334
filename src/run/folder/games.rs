//! `games.csv`, which is joined from parts: one for each sitting of a run, or for each shard.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::chance::GameNumber;
use crate::context::Context;
use crate::engine::Played;
use crate::engine::Tally;
use crate::error::{Error, Result};
use crate::experiment::CellNumber;
use crate::games::Outcome;
use crate::games::Seat;

/// One game, as a line of the file. No field can need quotes.
#[derive(Clone, Copy, Debug)]
pub struct GameRow {
    pub cell: CellNumber,
    pub number: GameNumber,
    pub outcome: Outcome,
}

impl GameRow {
    pub const HEADER: &'static str = "cell,number,winner,turns,moves,captures";

    fn parse(line: &str) -> Option<Self> {
        let (cell, number, winner, turns, moves, captures) = line.split(',').collect_tuple()?;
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

struct Part<'a> {
    path: &'a Path,
    reader: BufReader<File>,
    line: String,
    row: Option<GameRow>,
}

impl Part<'_> {
    /// Moves to the next row. A last line without its end was cut off by a crash, and is no row.
    fn advance(&mut self) -> Result<Option<(CellNumber, GameNumber)>> {
        loop {
            self.line.clear();
            self.reader.read_line(&mut self.line).map_err(|error| Error::damaged(self.path, error))?;
            let Some(line) = self.line.strip_suffix('\n') else { return Ok(None) };
            if line != GameRow::HEADER {
                let row = GameRow::parse(line)
                    .ok_or_else(|| Error::damaged(self.path, format!("{line:.60} is not a game")))?;
                self.row = Some(row);
                return Ok(Some((row.cell, row.number)));
            }
        }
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
    let (mut parts, mut heads) = (Vec::new(), BinaryHeap::new());
    for path in paths {
        let file = File::open(path).map_err(|error| Error::unreadable(path, &error))?;
        let mut part = Part { path, reader: BufReader::new(file), line: String::new(), row: None };
        heads.extend(part.advance()?.map(|key| Reverse((key, parts.len()))));
        parts.push(part);
    }
    let damaged =
        |cause: String| Error::damaged(paths.iter().exactly_one().map_or(Path::new(super::GAMES), |only| only), cause);
    for (cell, tally) in played.tallies.iter().enumerate().map(|(index, tally)| (CellNumber::at(index), tally)) {
        let mut sums = [0; 5];
        for number in (0..tally.games()).map(|place| played.shard.game(place)) {
            let mut found = None;
            while let Some(&Reverse((key, place))) = heads.peek().filter(|head| head.0.0 <= (cell, number)) {
                found = parts[place].row.filter(|_| key == (cell, number));
                heads.pop();
                heads.extend(parts[place].advance()?.map(|key| Reverse((key, place))));
            }
            let row = found.ok_or_else(|| damaged(format!("game {} of cell {cell} is missing", number.0)))?;
            if let Outcome { winner: Some(winner), turns, moves, captures, .. } = row.outcome {
                let own = [u32::from(winner == Seat::First), 1, turns, moves, captures];
                sums = std::array::from_fn(|kind| sums[kind] + u128::from(own[kind]));
            }
            context.check_cancelled()?;
            take(row)?;
        }
        if sums != sums_of(tally) {
            return Err(damaged(format!("the games of cell {cell} do not add up to its tally")));
        }
    }
    Ok(())
}

fn sums_of(tally: &Tally) -> [u128; 5] {
    [
        tally.wins(Seat::First).into(),
        tally.finished().into(),
        tally.lengths.moments().sum,
        tally.moves.sum,
        tally.captures.sum,
    ]
}
