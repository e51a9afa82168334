//! Files of tallies: a header, a line of JSON for each cell, and a checksum of all that.

use std::io::{BufRead, BufReader, Seek};
use std::path::Path;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::TALLIES;
use super::manifest::StoredRun;
use crate::engine::{Played, Tally};
use crate::error::{Error, Result};
use crate::experiment::CellNumber;
use crate::files;
use crate::solve::Exact;

#[derive(Serialize, Deserialize)]
struct Record<T> {
    cell: CellNumber,
    tally: T,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    exact: Option<Exact>,
}

/// The latest version of these files. It is apart from that of the run folder, and every earlier one is read.
const FORMAT: u32 = 2;

/// The first line of every file of one run's tallies.
#[derive(Debug, Serialize, Deserialize)]
struct Header {
    format: u32,
    /// The run's identity, in hexadecimal.
    run: String,
    detail: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    drama: bool,
}

impl Header {
    fn of(played: &Played) -> Self {
        let run = format!("{:016x}", super::identity(&played.experiment, played.shard));
        let extras = played.experiment.extras;
        Self { format: FORMAT, run, detail: extras.detail, drama: extras.drama }
    }

    /// Fails unless a file that starts with `line` holds this run's tallies, in this format or an earlier one.
    fn check(&self, line: &str, path: &Path) -> Result<()> {
        let found: Self = serde_json::from_str(line).map_err(|error| Error::damaged(path, error))?;
        if found.format > self.format {
            return Err(super::manifest::too_new(path, found.format, self.format));
        }
        if found.run != self.run || found.detail != self.detail || found.drama != self.drama {
            return Err(Error::damaged(path, "it holds the tallies of another run than the one in run.json"));
        }
        Ok(())
    }
}

fn last_line(checksum: &Xxh3) -> String {
    format!("{{\"checksum\":\"{:016x}\"}}", checksum.digest())
}

/// Writes the tallies of the cells at these places.
pub fn write(path: &Path, played: &Played, cells: impl IntoIterator<Item = usize>) -> Result<()> {
    files::write_file(path, |out| {
        let mut checksum = Xxh3::new();
        let mut write_line = |line: String| {
            checksum.update(line.as_bytes());
            writeln!(out, "{line}")
        };
        write_line(serde_json::to_string(&Header::of(played))?)?;
        for index in cells {
            let record =
                Record { cell: CellNumber::at(index), tally: &played.tallies[index], exact: played.exact[index] };
            write_line(serde_json::to_string(&record)?)?;
        }
        writeln!(out, "{}", last_line(&checksum))
    })
}

/// The tallies of the finished run in a folder.
pub fn read_finished(path: &Path, run: &StoredRun) -> Result<Played> {
    let file = path.join(TALLIES);
    let mut played = Played::nothing(run.experiment.clone(), run.manifest.shard);
    read_into(&mut played, &file)?;
    if !file.exists() || played.tallies.iter().any(|tally| tally.games() != played.goal()) {
        return Err(Error::damaged(&file, "it is missing, or does not hold the games that run.json names"));
    }
    Ok(played)
}

/// Takes each tally of a file that has come further than the one in `played`. A missing file has none.
pub fn read_into(played: &mut Played, path: &Path) -> Result<()> {
    let Some(file) = files::open_if_there(path)? else { return Ok(()) };
    let mut file = BufReader::new(file);
    // Nothing is parsed until the whole file has proved sound.
    let summed_lines = check_sum(&mut file, path)?;
    file.rewind().map_err(|error| Error::unreadable(path, &error))?;
    let mut lines = file.lines().take(summed_lines).map(|line| line.map_err(|error| Error::unreadable(path, &error)));
    Header::of(played).check(&lines.next().transpose()?.unwrap_or_default(), path)?;
    for line in lines {
        let Record::<Tally> { cell, tally, exact } =
            serde_json::from_str(&line?).map_err(|error| Error::damaged(path, error))?;
        let Some(known) = played.tallies.get_mut(cell.index()) else {
            return Err(Error::damaged(path, format!("the run has no cell {cell}")));
        };
        if tally.games() > known.games() {
            *known = tally;
        }
        if exact.is_some() {
            played.exact[cell.index()] = exact;
        }
    }
    Ok(())
}

/// Fails unless the last line is the checksum of those before it. Returns how many those are.
fn check_sum(file: impl BufRead, path: &Path) -> Result<usize> {
    let mut checksum = Xxh3::new();
    let mut latest = String::new();
    let mut lines = 0;
    for line in file.lines() {
        checksum.update(latest.as_bytes());
        latest = line.map_err(|error| Error::damaged(path, error))?;
        lines += 1;
    }
    if lines < 2 || latest != last_line(&checksum) {
        return Err(Error::damaged(path, "it was cut short or altered, for its checksum does not match"));
    }
    Ok(lines - 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Shard;
    use crate::testing::results;

    fn played() -> Played {
        let results = results("pieces = 1\ngames = 20\ndetail = true\nexact = true");
        Played { tallies: results.tallies, exact: results.exact, ..Played::nothing(results.experiment, Shard::WHOLE) }
    }

    /// Writes the tallies, gives the file another header and a checksum to match, and reads it.
    fn read_back(played: &Played, header: &Header) -> Result<Played> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("tallies.jsonl");
        write(&path, played, 0..played.tallies.len())?;

        let mut lines: Vec<String> = std::fs::read_to_string(&path).unwrap().lines().map(str::to_owned).collect();
        lines[0] = serde_json::to_string(header).unwrap();
        lines.pop();
        let mut checksum = Xxh3::new();
        checksum.update(lines.concat().as_bytes());
        lines.push(last_line(&checksum));
        std::fs::write(&path, lines.join("\n") + "\n").unwrap();

        let mut again = Played::nothing(played.experiment.clone(), played.shard);
        read_into(&mut again, &path)?;
        Ok(again)
    }

    #[test]
    fn tallies_are_still_read_once_the_format_has_risen() {
        let played = played();
        let earlier = Header { format: FORMAT - 1, ..Header::of(&played) };
        let again = read_back(&played, &earlier).unwrap();
        assert_eq!(again.tallies, played.tallies);
        assert_eq!(again.exact, played.exact);
    }

    #[test]
    fn tallies_of_a_later_format_ask_for_a_newer_release() {
        let played = played();
        let later = Header { format: FORMAT + 1, ..Header::of(&played) };
        let error = read_back(&played, &later).unwrap_err().to_string();
        assert!(error.contains("install a newer puluc"), "{error}");
    }

    #[test]
    fn tallies_of_another_run_are_never_counted() {
        let played = played();
        let other = Header { run: "0".repeat(16), ..Header::of(&played) };
        assert!(matches!(read_back(&played, &other), Err(Error::Damaged { .. })));
    }
}
