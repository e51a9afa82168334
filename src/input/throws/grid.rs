//! The cells of a text file or a sheet, before anything is known of their meaning.

use std::collections::BTreeSet;

use super::cell::{BLANK, Cell};
use super::refusal::Refusal;
use crate::text;

/// The most rows times columns that are read.
pub const MAX_CELLS: usize = 5_000_000;
const MAX_QUOTED_CHARS: usize = 60;

#[derive(Clone, Debug)]
pub struct Row {
    /// From 1.
    pub line: usize,
    /// The row as the user wrote it.
    pub text: String,
    pub cells: Vec<Cell>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &Cell {
        self.cells.get(column).unwrap_or(&BLANK)
    }

    pub fn filled(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().filter(|cell| !cell.is_blank())
    }

    /// Whether it holds a number, something meant as one, or the faces of sticks.
    pub fn has_values(&self) -> bool {
        self.filled().any(Cell::is_value) || self.filled().filter_map(Cell::face_up).count() >= 2
    }

    pub fn refuse(&self, cause: impl Into<String>, fix: impl Into<String>) -> Refusal {
        Refusal::new(self.line, cause, fix)
    }
}

#[derive(Debug, Default)]
pub struct Grid {
    /// None of them is blank.
    pub rows: Vec<Row>,
    /// The place in the file of each column, from 0. Empty columns are left out of `rows`.
    pub places: Vec<usize>,
    /// Whether spaces separate the fields, so that a heading of two words falls into two cells.
    pub split_at_spaces: bool,
    pub notes: Vec<String>,
}

/// A row whose filled cells each come with their place in the file.
pub struct SparseRow {
    pub line: usize,
    pub text: String,
    pub cells: Vec<(usize, Cell)>,
}

impl Grid {
    pub fn new(sparse_rows: Vec<SparseRow>) -> Result<Self, Refusal> {
        let used: BTreeSet<usize> = sparse_rows.iter().flat_map(|row| &row.cells).map(|(place, _)| *place).collect();
        let places = Vec::from_iter(used);
        let mut rows = Vec::new();
        for SparseRow { line, text, cells: filled } in sparse_rows {
            if filled.is_empty() {
                continue;
            }
            if (rows.len() + 1).saturating_mul(places.len()) > MAX_CELLS {
                let cause = format!("the table has more than {} cells", text::grouped(MAX_CELLS as u64));
                return Err(Refusal::new(line, cause, "keep only the throws, or count them and give --counts"));
            }
            let mut cells = Vec::with_capacity(filled.len());
            for (place, cell) in filled {
                let column = places.partition_point(|&earlier| earlier < place);
                cells.resize(cells.len().max(column + 1), BLANK.clone());
                cells[column] = cell;
            }
            rows.push(Row { line, text, cells });
        }
        Ok(Self { rows, places, ..Self::default() })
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

/// One note for all the lines that have a remark.
pub fn note_on_remarks(lines: &[usize]) -> Option<String> {
    match lines {
        [] => None,
        [line] => Some(format!("The remark after # on line {line} is passed over.")),
        _ => Some(format!("The remarks after # on lines {} are passed over.", first_few(lines))),
    }
}
