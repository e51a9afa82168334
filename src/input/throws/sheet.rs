//! The filled cells of a text file or a worksheet, before anything is known of their meaning.
//!
//! A cell takes eight bytes beside its text, and so does a row, so that a long list needs little memory.

use std::ops::Range;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::cell::{Cell, Kind};
use crate::error::Error;
use crate::input::refusal::{first_few, quoted};

/// As in a spreadsheet. A longer line of a text file goes on in another row.
pub const MAX_COLUMNS: usize = 1 << 14;

#[derive(Default)]
pub struct Sheet {
    path: PathBuf,
    /// That of all the cells, one after another.
    text: String,
    cells: Vec<PackedCell>,
    rows: Vec<PackedRow>,
    /// Whether spaces separate the fields, so that a heading of two words falls into two cells.
    pub is_split_at_spaces: bool,
    /// The lines on which a remark was left out.
    pub remarks: Vec<u32>,
    pub note: Option<String>,
}

struct PackedCell {
    text_start: u32,
    column: u16,
    kind: Kind,
}

struct PackedRow {
    line: u32,
    first_cell: u32,
}

impl Sheet {
    pub fn new(path: &Path) -> Self {
        Self { path: path.to_owned(), ..Self::default() }
    }

    pub fn refuse(&self, line: usize, cause: impl Into<String>, fix: impl Into<String>) -> Error {
        Error::invalid(cause, fix).at(&self.path, line)
    }

    /// Adds a cell, unless it is blank. Cells come row by row, from left to right.
    pub fn push(&mut self, line: usize, column: usize, Cell { text, kind }: Cell<'_>) {
        if kind == Kind::Blank {
            return;
        }
        let (line, column) = (line as u32, (column % MAX_COLUMNS) as u16);
        let goes_on = self.rows.last().is_some_and(|row| row.line == line)
            && self.cells.last().is_some_and(|cell| cell.column < column);
        if !goes_on {
            self.rows.push(PackedRow { line, first_cell: self.cells.len() as u32 });
        }
        self.cells.push(PackedCell { text_start: self.text.len() as u32, column, kind });
        self.text.push_str(text);
    }

    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    pub fn row(&self, place: usize) -> Row<'_> {
        let end = self.rows.get(place + 1).map_or(self.cells.len(), |next| next.first_cell as usize);
        Row { sheet: self, line: self.rows[place].line as usize, first: self.rows[place].first_cell as usize, end }
    }

    pub fn rows(&self, places: Range<usize>) -> impl DoubleEndedIterator<Item = Row<'_>> + Clone {
        places.map(|place| self.row(place))
    }

    fn cell(&self, place: usize) -> Cell<'_> {
        let end = self.cells.get(place + 1).map_or(self.text.len(), |next| next.text_start as usize);
        Cell { text: &self.text[self.cells[place].text_start as usize..end], kind: self.cells[place].kind }
    }

    pub fn notes(&self) -> Vec<String> {
        let of_remarks = match self.remarks[..] {
            [] => None,
            [line] => Some(format!("The remark after # on line {line} is passed over.")),
            _ => Some(format!("The remarks after # on lines {} are passed over.", first_few(&self.remarks))),
        };
        self.note.iter().cloned().chain(of_remarks).collect()
    }
}

/// It has at least one cell.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    sheet: &'a Sheet,
    /// From 1.
    pub line: usize,
    first: usize,
    end: usize,
}

impl<'a> Row<'a> {
    /// The filled cells from left to right, each after its column from 0.
    pub fn cells(self) -> impl DoubleEndedIterator<Item = (usize, Cell<'a>)> + Clone {
        (self.first..self.end).map(|place| (self.sheet.cells[place].column.into(), self.sheet.cell(place)))
    }

    pub fn cell(self, column: usize) -> Cell<'a> {
        let found = self.sheet.cells[self.first..self.end].binary_search_by_key(&column, |cell| cell.column.into());
        found.map_or(Cell::BLANK, |place| self.sheet.cell(self.first + place))
    }

    pub fn first(self) -> Cell<'a> {
        self.sheet.cell(self.first)
    }

    pub fn len(self) -> usize {
        self.end - self.first
    }

    pub fn last_column(self) -> usize {
        self.sheet.cells[self.end - 1].column.into()
    }

    pub fn has_data(self) -> bool {
        self.cells().any(|(_, cell)| cell.may_be_data())
    }

    pub fn text(self) -> String {
        self.cells().map(|(_, cell)| cell.text).join(if self.sheet.is_split_at_spaces { " " } else { "," })
    }

    /// A refusal whose cause begins with the row in quotes.
    pub fn refuse(self, cause: &str, fix: impl Into<String>) -> Error {
        self.sheet.refuse(self.line, format!("{} {cause}", quoted(&self.text())), fix)
    }
}
