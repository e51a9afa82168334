//! Real throws of the sticks, from a list of counts or a file.

mod layout;
mod rows;

use std::path::Path;

use self::layout::Layout;
use self::rows::{Row, Rows};
use crate::chance::{Faces, Sticks};
use crate::error::{Error, Result};
use crate::text;

const MAX_BYTES: u64 = 5_000_000;
const MAX_TIMES: u64 = 1_000_000_000_000;

/// Real throws of a set of sticks.
#[derive(Clone, Debug)]
pub struct Observed {
    pub sticks: Sticks,
    pub faces: Faces,
    /// Whatever was passed over, or read in a way that the user should know of.
    pub notes: Vec<String>,
}

impl Observed {
    /// From one count for each possible throw, in rising order.
    pub fn from_counts(sticks: Sticks, list: &str) -> Result<Self> {
        let (throws, counts): (_, Vec<&str>) = (possible(sticks), list.split(',').collect());
        if counts.len() != throws.len() {
            let cause = format!(
                "--counts has {}, but these sticks have {} throws",
                text::counted(counts.len(), "number"),
                throws.len()
            );
            return Err(Error::invalid(
                cause,
                format!("give a count for each of the throws {}, without thousands separators", text::list(throws)),
            ));
        }
        let mut faces = Faces::default();
        for (throw, count) in throws.into_iter().zip(counts) {
            faces.add(throw, text::count("a count", count, 0..=MAX_TIMES)?);
        }
        Self { sticks, faces, notes: Vec::new() }.unless_empty("--counts")
    }

    pub fn from_file(sticks: Sticks, path: &Path) -> Result<Self> {
        Self::parse(sticks, &text::read_file(path, MAX_BYTES)?, path)
    }

    fn parse(sticks: Sticks, text: &str, path: &Path) -> Result<Self> {
        let rows = Rows::split(text, path)?;
        let mut observed = Self { sticks, faces: Faces::default(), notes: rows.notes.clone() };
        let layout = Layout::of(&rows, sticks, path)?;
        observed.notes.extend(layout.note(&rows));
        let (mut lines, mut sum) = ([None; 10], 0);
        for row in &rows.data {
            let (throw, times) = layout.read(row, sticks).map_err(|error| error.at(path, row.line))?;
            let earlier = lines[usize::from(throw)].replace(row.line);
            if let Some(earlier) = earlier.filter(|_| layout.count.is_some()) {
                let cause = format!("the throw {throw} already has a count on line {earlier}");
                return Err(
                    Error::invalid(cause, "give each throw one row, or put one throw on each line").at(path, row.line)
                );
            }
            if throw == 0 && earlier.is_none() {
                observed.notes.push(format!(
                    "A throw of 0 (line {}) is read as no stick up, which counts {}.",
                    row.line,
                    sticks.value(0)
                ));
            }
            observed.faces.add(if throw == 0 { sticks.value(0) } else { throw }, times);
            sum += u64::from(throw) * times;
        }
        if let Some(row) = &rows.total {
            observed.check_total(row, layout, sum).map_err(|error| error.at(path, row.line))?;
        }
        observed.unless_empty(&path.display().to_string())
    }

    /// A total must be the number of throws or, under a list of throws, their sum.
    fn check_total(&mut self, row: &Row, layout: Layout, sum: u64) -> Result<()> {
        let throws = self.total();
        let agrees = |total| total == throws || (layout.count.is_none() && total == sum);
        let totals: Vec<u64> = row.fields.iter().filter_map(|field| rows::whole(field)).collect();
        if totals.is_empty() || totals.into_iter().any(agrees) {
            self.notes.push(format!("Line {} is read as a total.", row.line));
            return Ok(());
        }
        let cause = format!(
            "the total in '{}' is not the {} above it",
            row.fields.join(" ").trim(),
            text::counted(throws, "throw")
        );
        Err(Error::invalid(cause, "correct the counts or the total"))
    }

    fn unless_empty(self, source: &str) -> Result<Self> {
        let fix = "give one throw a line, or a throw and its count on each line";
        if self.total() > 0 { Ok(self) } else { Err(Error::invalid(format!("{source} holds no throws"), fix)) }
    }

    fn total(&self) -> u64 {
        possible(self.sticks).into_iter().map(|throw| self.faces.times(throw)).sum()
    }
}

fn possible(sticks: Sticks) -> Vec<u8> {
    (1..=sticks.value(0)).filter(|&throw| (0..=sticks.count).any(|up| sticks.value(up) == throw)).collect()
}

#[cfg(test)]
mod tests;
