//! What each column of the data is called, and what it holds.

use std::fmt;

use itertools::Itertools;

use super::cell::{CellKind, GridCell};
use super::grid::{self, Grid, GridRow, quoted};
use super::words::Heading;
use crate::chance::Sticks;
use crate::input::refusal::Refusal;

/// What the cells of a column have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnContent {
    /// Numbers that rise by one from row to row.
    Consecutive,
    /// Dates and times, or `1.`, `2.` and so on.
    Serials,
    Shares,
    Words,
    /// Anything that may be throws or counts.
    Values,
}

#[derive(Clone, Debug)]
pub struct Column {
    /// Its place in the file, from 0.
    pub index: usize,
    pub name: String,
    pub heading: Heading,
    pub content: ColumnContent,
}

impl Column {
    /// The columns that hold any data, or that are headed as throws or counts.
    pub fn all(grid: &Grid, header: Option<&GridRow>, data: &[GridRow]) -> Vec<Self> {
        let mut columns = Vec::new();
        for &index in &grid.columns {
            let name = header.map_or("", |header| &header.cell(index).text).to_owned();
            let heading = Heading::of(&name);
            let cells = data.iter().map(|row| row.cell(index)).collect_vec();
            let is_missed = matches!(heading, Heading::Throw | Heading::Count) && !grid.split_at_spaces;
            if is_missed && name.split(' ').count() == 1 || cells.iter().any(|cell| !cell.is_blank()) {
                columns.push(Self { index, name, heading, content: content_of(&cells) });
            }
        }

        let has_throws = columns.iter().any(|column| column.heading == Heading::Throw);
        for column in columns.iter_mut().filter(|column| column.heading == Heading::ThrowNumber) {
            column.heading = if has_throws { Heading::Serial } else { Heading::Throw };
        }
        columns
    }

    /// The column that the user means by a heading, a letter or a number from 1.
    pub fn find<'a>(columns: &'a [Self], wanted: &str, line: usize) -> Result<&'a Self, Refusal> {
        let wanted = wanted.trim();
        let mut found =
            columns.iter().filter(|column| column.name.to_lowercase() == wanted.to_lowercase()).collect_vec();
        if found.is_empty() {
            let is_there = |column: &&Self| {
                column.letters().eq_ignore_ascii_case(wanted) || wanted.parse() == Ok(column.index + 1)
            };
            found.extend(columns.iter().find(is_there));
        }
        let cause = match found[..] {
            [only] => return Ok(only),
            [] => format!("there is no column {} with data in it", quoted(wanted)),
            _ => format!("several columns are headed {}", quoted(wanted)),
        };
        let fix = format!("give the heading, letter or number of one; the columns are {}", grid::first_few(columns));
        Err(Refusal::new(line, cause, fix))
    }

    /// Its name in a spreadsheet: A to Z, then AA.
    pub fn letters(&self) -> String {
        let mut letters = String::new();
        let mut rest = self.index + 1;
        while rest > 0 {
            letters.insert(0, char::from(b'A' + ((rest - 1) % 26) as u8));
            rest = (rest - 1) / 26;
        }
        letters
    }

    pub fn cells<'a>(&self, rows: &'a [GridRow]) -> impl Iterator<Item = &'a GridCell> + use<'a> {
        let index = self.index;
        rows.iter().map(move |row| row.cell(index))
    }

    /// Whether its heading or its cells show that it only tells the rows apart.
    pub fn labels_rows(&self) -> bool {
        matches!(self.heading, Heading::Serial | Heading::Label) || self.content == ColumnContent::Serials
    }

    /// Whether its cells could all be throws, and no heading says that they are counts.
    pub fn may_be_more_throws(&self, rows: &[GridRow], sticks: Sticks) -> bool {
        !matches!(self.heading, Heading::Count | Heading::MaybeCount)
            && self.cells(rows).all(|cell| cell.throw(sticks).is_some())
    }

    pub fn may_hold_values(&self) -> bool {
        matches!(self.content, ColumnContent::Values | ColumnContent::Consecutive) && !self.labels_rows()
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.letters())?;
        if !self.name.is_empty() {
            write!(f, " ({})", quoted(&self.name))?;
        }
        Ok(())
    }
}

fn content_of(cells: &[&GridCell]) -> ColumnContent {
    let all_are = |test: fn(&GridCell) -> bool| cells.iter().all(|cell| cell.is_blank() || test(cell));
    let follows =
        |(a, b): (&&GridCell, &&GridCell)| a.number().zip(b.number()).is_some_and(|(a, b)| a.checked_add(1) == Some(b));
    let starts_with_digit = |cell: &&&GridCell| cell.text.starts_with(|first: char| first.is_ascii_digit());
    if cells.iter().all(|cell| cell.is_blank()) {
        ColumnContent::Values
    } else if cells[0].number().is_some() && cells.len() > 1 && cells.iter().tuple_windows().all(follows) {
        ColumnContent::Consecutive
    } else if all_are(|cell| cell.kind == CellKind::Ordinal) || all_are(|cell| cell.kind == CellKind::DateOrTime) {
        ColumnContent::Serials
    } else if all_are(|cell| cell.kind == CellKind::Share) {
        ColumnContent::Shares
    } else if all_are(|cell| matches!(cell.kind, CellKind::Words | CellKind::DateOrTime | CellKind::Spelled(_)))
        && cells.iter().any(|cell| cell.kind == CellKind::Words)
        // A column of "26 times", "37 times" holds counts.
        && 2 * cells.iter().filter(starts_with_digit).count() <= cells.len()
    {
        ColumnContent::Words
    } else {
        ColumnContent::Values
    }
}
