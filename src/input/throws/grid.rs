//! The cells of a text file or a sheet, before anything is known of their meaning.

use std::collections::BTreeSet;

use super::cell::{BLANK, GridCell};
use crate::input::refusal::Refusal;
use crate::text;

/// The most rows times columns that are read.
pub const MAX_CELLS: usize = 5_000_000;
const MAX_QUOTED_CHARS: usize = 60;

#[derive(Clone, Debug)]
pub struct GridRow {
    /// From 1.
    pub line: usize,
    /// The row as the user wrote it.
    pub text: String,
    /// The cells that are not blank, from left to right, each after its column from 0.
    pub cells: Vec<(usize, GridCell)>,
}

impl GridRow {
    pub fn cell(&self, column: usize) -> &GridCell {
        let found = self.cells.binary_search_by_key(&column, |&(column, _)| column);
        found.map_or(&BLANK, |place| &self.cells[place].1)
    }

    pub fn filled(&self) -> impl Iterator<Item = &GridCell> {
        self.cells.iter().map(|(_, cell)| cell)
    }

    pub fn last_column(&self) -> usize {
        self.cells.last().map_or(0, |&(column, _)| column)
    }

    /// Whether it holds a number, something meant as one, or the faces of sticks.
    pub fn has_values(&self) -> bool {
        self.filled().any(GridCell::is_value) || self.filled().filter_map(GridCell::face_up).count() >= 2
    }

    pub fn refuse(&self, cause: impl Into<String>, fix: impl Into<String>) -> Refusal {
        Refusal::new(self.line, cause, fix)
    }
}

#[derive(Debug, Default)]
pub struct Grid {
    /// None of them is blank.
    pub rows: Vec<GridRow>,
    /// The columns in which any row has a cell, from left to right.
    pub columns: Vec<usize>,
    /// Whether spaces separate the fields, so that a heading of two words falls into two cells.
    pub split_at_spaces: bool,
    pub notes: Vec<String>,
}

impl Grid {
    /// `remarks` are the lines on which a remark was left out.
    pub fn new(mut rows: Vec<GridRow>, remarks: &[usize]) -> Result<Self, Refusal> {
        rows.retain(|row| !row.cells.is_empty());
        let columns: BTreeSet<usize> = rows.iter().flat_map(|row| &row.cells).map(|&(column, _)| column).collect();
        if let Some(first_too_many) = rows.get(MAX_CELLS / columns.len().max(1)) {
            let cause = format!("the table has more than {} cells", text::grouped(MAX_CELLS as u64));
            return Err(first_too_many.refuse(cause, "keep only the throws, or count them and give --counts"));
        }
        let notes = match remarks {
            [] => Vec::new(),
            [line] => vec![format!("The remark after # on line {line} is passed over.")],
            lines => vec![format!("The remarks after # on lines {} are passed over.", first_few(lines))],
        };
        Ok(Self { rows, columns: Vec::from_iter(columns), split_at_spaces: false, notes })
    }
}

/// A user's text in quotes, cut short if it is long.
pub fn quoted(text: &str) -> String {
    let start: String = text.chars().take(MAX_QUOTED_CHARS).collect();
    let more = if start.len() < text.len() { "..." } else { "" };
    format!("'{}{more}'", start.replace(char::is_control, " "))
}

/// The first few of many things: "1, 2, 3, 4, 5 and 20 more".
pub fn first_few<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    const SHOWN: usize = 5;
    let mut items = items.into_iter();
    let mut shown: Vec<String> = items.by_ref().take(SHOWN).map(|item| item.to_string()).collect();
    let more = items.count();
    if more > 0 {
        shown.push(format!("{} more", text::grouped(more as u64)));
    }
    text::list(shown)
}
