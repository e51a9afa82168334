//! Files of tallies: a header, a line of JSON for each cell, and a checksum of all that.

use std::io::{BufRead, BufReader, Seek};
use std::path::Path;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::manifest::FORMAT;
use crate::engine::Tally;
use crate::error::{Error, Result};
use crate::experiment::CellNumber;
use crate::study::{Exact, Results};

#[derive(Serialize, Deserialize)]
struct Record<T> {
    cell: CellNumber,
    tally: T,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    exact: Option<Exact>,
}

/// The first line of every file of one run's tallies.
pub struct Header(String);

impl Header {
    pub fn of(results: &Results) -> Self {
        let (run, detail) = (results.experiment.identity(results.shard), results.experiment.extras.detail);
        Self(format!("{{\"format\":{FORMAT},\"run\":\"{run:016x}\",\"detail\":{detail}}}"))
    }
}

fn last_line(checksum: &Xxh3) -> String {
    format!("{{\"checksum\":\"{:016x}\"}}", checksum.digest())
}

pub fn write(path: &Path, header: &Header, results: &Results, cells: impl IntoIterator<Item = usize>) -> Result<()> {
    let record =
        |index| Record { cell: CellNumber::at(index), tally: &results.tallies[index], exact: results.exact[index] };
    super::write_file(path, |out| {
        let mut checksum = Xxh3::new();
        for line in std::iter::once(Ok(header.0.clone()))
            .chain(cells.into_iter().map(|index| serde_json::to_string(&record(index))))
        {
            let line = line?;
            checksum.update(line.as_bytes());
            writeln!(out, "{line}")?;
        }
        writeln!(out, "{}", last_line(&checksum))
    })
}

/// Takes each tally of a file that has come further than the one in `results`. A missing file has none.
pub fn read_into(results: &mut Results, header: &Header, path: &Path) -> Result<()> {
    let Some(file) = super::open_if_there(path)? else { return Ok(()) };
    let mut file = BufReader::new(file);
    // Nothing is parsed until the whole file has proved sound.
    let (mut checksum, mut last, mut lines) = (Xxh3::new(), String::new(), 0);
    for line in (&mut file).lines() {
        checksum.update(std::mem::replace(&mut last, line.map_err(|error| Error::damaged(path, error))?).as_bytes());
        lines += 1;
    }
    if lines < 2 || last != last_line(&checksum) {
        return Err(Error::damaged(path, "it was cut short or altered, for its checksum does not match"));
    }
    file.rewind().map_err(|error| Error::unreadable(path, &error))?;
    let mut lines = file.lines().take(lines - 1).map(|line| line.map_err(|error| Error::unreadable(path, &error)));
    if lines.next().transpose()?.as_ref() != Some(&header.0) {
        return Err(Error::damaged(path, "it holds the tallies of another run than the one in run.json"));
    }
    for line in lines {
        let Record::<Tally> { cell, tally, exact } =
            serde_json::from_str(&line?).map_err(|error| Error::damaged(path, error))?;
        let known = results
            .tallies
            .get_mut(cell.index())
            .ok_or_else(|| Error::damaged(path, format!("the run has no cell {cell}")))?;
        if tally.games() > known.games() {
            *known = tally;
        }
        results.exact[cell.index()] = exact.or(results.exact[cell.index()]);
    }
    Ok(())
}
