//! Real throws of the sticks, from a list of counts or a file.
//!
//! `lines` or `workbook` makes a `grid` of classified cells, and `parts` sets its titles, header and total apart.
//! `choosing` then tries every `layout` that the headings allow. A layout falls if `reading` meets a cell that it
//! cannot count, or `doubts` finds something that it leaves unexplained. The file is accepted only if one set of counts
//! is left.

mod cell;
mod choosing;
mod column;
mod counts;
mod doubts;
mod grid;
mod layout;
mod lines;
mod parts;
mod reading;
mod words;
mod workbook;

use std::path::Path;

pub use self::counts::counts_of_die;
use self::grid::Grid;
use self::parts::GridParts;
use super::refusal::Refusal;
use crate::chance::{Faces, Sticks};
use crate::error::{Error, Result};
use crate::text;

const MAX_TEXT_BYTES: u64 = 5_000_000;
const MAX_TIMES: u64 = 1_000_000_000_000;

/// What the user says about a file that could be read in several ways.
#[derive(Clone, Debug, Default)]
pub struct ReadingFlags {
    pub sheet: Option<String>,
    /// The columns that hold throws, each by heading, letter or number.
    pub columns: Vec<String>,
    /// The column that holds their counts, or `none`.
    pub count_column: Option<String>,
}

/// Real throws of a set of sticks.
#[derive(Clone, Debug)]
pub struct Observed {
    pub sticks: Sticks,
    pub faces: Faces,
    /// How often each stick lay face up, if the record tells the sticks apart. Otherwise it is empty.
    pub times_up: Vec<u64>,
    /// Whether the counts came without their throws, and were taken to be in rising order.
    pub order_is_assumed: bool,
    /// Whatever was passed over, or read in a way that the user should know of.
    pub notes: Vec<String>,
}

impl Observed {
    pub fn from_file(sticks: Sticks, path: &Path, choices: &ReadingFlags) -> Result<Self> {
        if workbook::is_workbook(path) {
            return Self::from_grid(sticks, &workbook::read(path, choices.sheet.as_deref())?, path, choices);
        }
        let text = text::read_file(path, MAX_TEXT_BYTES)?;
        if choices.sheet.is_some() {
            let cause = format!("{} is a text file, and has no sheets", path.display());
            return Err(Error::invalid(cause, "leave out --sheet"));
        }
        Self::from_text(sticks, &text, path, choices)
    }

    fn from_text(sticks: Sticks, text: &str, path: &Path, choices: &ReadingFlags) -> Result<Self> {
        let grid = lines::split(text).map_err(|refusal| refusal.in_file(path))?;
        Self::from_grid(sticks, &grid, path, choices)
    }

    fn from_grid(sticks: Sticks, grid: &Grid, path: &Path, choices: &ReadingFlags) -> Result<Self> {
        let in_file = |refusal: Refusal| refusal.in_file(path);
        let no_throws = || {
            let fix = "give one throw a line, or a throw and its count on each line";
            Error::invalid(format!("{} holds no throws", path.display()), fix)
        };
        let parts = GridParts::of(grid, sticks).map_err(in_file)?.ok_or_else(no_throws)?;
        let reading = choosing::only_reading(&parts, sticks, choices).map_err(in_file)?;
        if reading.throws == 0 {
            return Err(no_throws());
        }
        let notes = [grid.notes.clone(), parts.notes(), reading.notes].concat();
        Ok(Self { sticks, faces: reading.faces, times_up: reading.times_up, order_is_assumed: false, notes })
    }
}

/// The throws that the sticks can make, in rising order.
fn possible(sticks: Sticks) -> Vec<u8> {
    (1..=sticks.value(0)).filter(|&throw| (0..=sticks.count).any(|up| sticks.value(up) == throw)).collect()
}

#[cfg(test)]
mod tests;
