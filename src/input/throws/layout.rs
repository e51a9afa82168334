//! The layouts that a file of throws may have.

use itertools::Itertools;

use super::column::Column;
use super::grid;
use super::parts::GridParts;

/// In place of a column of counts, this says that each row is one throw.
pub const NO_COUNTS: &str = "none";

#[derive(Clone, Debug)]
pub enum ThrowLayout<'a> {
    /// A row for each throw, with the times that it came up.
    Table { throws: &'a Column, counts: &'a Column },
    /// A row of the possible throws above a row of their counts.
    TableAcross(Vec<&'a Column>),
    /// One throw in each row.
    List(&'a Column),
    /// One throw in each cell.
    Grid(Vec<&'a Column>),
    /// One throw in each row, with a column for the face of each stick.
    EachStick(Vec<&'a Column>),
}

impl<'a> ThrowLayout<'a> {
    /// The columns that it takes its counts from.
    pub fn columns(&self) -> Vec<&'a Column> {
        match self {
            Self::Table { throws, counts } => vec![throws, counts],
            Self::List(throws) => vec![throws],
            Self::TableAcross(columns) | Self::Grid(columns) | Self::EachStick(columns) => columns.clone(),
        }
    }

    /// The columns that it passes over.
    pub fn other_columns<'p>(&self, parts: &'p GridParts) -> Vec<&'p Column> {
        let used = self.columns().iter().map(|column| column.index).sorted().collect_vec();
        parts.columns.iter().filter(|column| used.binary_search(&column.index).is_err()).collect()
    }

    pub fn describe(&self) -> String {
        let names = grid::first_few(self.columns());
        match self {
            Self::Table { throws, counts } => format!("throws in column {throws} with their counts in column {counts}"),
            Self::TableAcross(_) => "a row of throws above a row of their counts".to_owned(),
            Self::List(_) => format!("one throw a row in column {names}"),
            Self::Grid(_) => format!("one throw a cell in columns {names}"),
            Self::EachStick(_) => format!("one throw a row, with a stick in each of columns {names} (1 is face up)"),
        }
    }

    /// What makes this layout the only one.
    pub fn how_to_choose(&self) -> String {
        match self {
            Self::Table { throws, counts } => {
                format!("--column {} --count-column {}", throws.letters(), counts.letters())
            }
            Self::List(throws) => format!("--column {} --count-column {NO_COUNTS}", throws.letters()),
            Self::Grid(_) => "--column for each column".to_owned(),
            Self::TableAcross(_) => "--counts".to_owned(),
            Self::EachStick(_) => "the header 'stick 1,stick 2' and so on".to_owned(),
        }
    }
}
