//! The parts of a sheet from top to bottom: titles, header, data and summaries; and the columns of the data.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use itertools::Itertools;

use super::Thrower;
use super::cell::{Cell, Kind};
use super::sheet::{Row, Sheet};
use super::words::{self, Heading};
use crate::error::{Error, Result};
use crate::input::refusal::{first_few, quoted};

pub const MAKE_IT_A_REMARK: &str = "start every line that is not a throw with #, and write a throw as a plain number";

pub struct Table<'a> {
    pub thrower: &'a Thrower,
    pub sheet: &'a Sheet,
    /// The rows above the data, other than the header.
    pub titles: Vec<Row<'a>>,
    pub header: Option<Row<'a>>,
    /// The places of its rows. There is at least one.
    data: Range<usize>,
    /// Those with any cell in the data, or headed as throws or counts.
    pub columns: Vec<Column<'a>>,
}

pub struct Column<'a> {
    /// From 0.
    pub index: usize,
    pub name: &'a str,
    pub heading: Heading,
    /// Whether any of its cells could be data.
    pub has_data: bool,
}

impl<'a> Table<'a> {
    /// `None` if there is no data.
    pub fn of(sheet: &'a Sheet, thrower: &'a Thrower) -> Result<Option<Self>> {
        let all = 0..sheet.row_count();
        let start = start_of_data(sheet, thrower);
        let end = all.end - sheet.rows(start..all.end).rev().take_while(|&row| is_summary(row)).count();
        if start == end {
            return Ok(None);
        }
        let mut has_data = BTreeMap::<usize, bool>::new();
        for (index, cell) in sheet.rows(start..end).flat_map(Row::cells) {
            *has_data.entry(index).or_default() |= cell.may_be_data();
        }
        let header_place = header_among(sheet, 0..start, &has_data);
        let header = header_place.map(|place| sheet.row(place));
        let titles = (0..start).filter(|&place| Some(place) != header_place).map(|place| sheet.row(place)).collect();
        for (index, cell) in header.into_iter().flat_map(Row::cells) {
            if matches!(Heading::of(cell.text), Heading::Throw | Heading::Count) && !cell.text.contains(' ') {
                has_data.insert(index, true);
            }
        }
        let column = |(index, has_data)| {
            let name = header.map_or("", |header| header.cell(index).text);
            Column { index, name, heading: Heading::of(name), has_data }
        };
        let mut columns = has_data.into_iter().map(column).collect_vec();
        let has_throws = columns.iter().any(|column| column.heading == Heading::Throw);
        for column in columns.iter_mut().filter(|column| column.heading == Heading::ThrowNumber) {
            column.heading = if has_throws { Heading::Serial } else { Heading::Throw };
        }
        let table = Self { thrower, sheet, titles, header, data: start..end, columns };
        table.check_titles()?;
        Ok(Some(table))
    }

    pub fn rows(&self) -> impl DoubleEndedIterator<Item = Row<'a>> + Clone + use<'a> {
        self.sheet.rows(self.data.clone())
    }

    pub fn row_count(&self) -> usize {
        self.data.len()
    }

    pub fn first_row(&self) -> Row<'a> {
        self.sheet.row(self.data.start)
    }

    /// A refusal of the data as a whole, which names its first line.
    pub fn refuse(&self, cause: impl Into<String>, fix: impl Into<String>) -> Error {
        self.sheet.refuse(self.first_row().line, cause, fix)
    }

    pub fn summaries(&self) -> impl Iterator<Item = Row<'a>> {
        self.sheet.rows(self.data.end..self.sheet.row_count())
    }

    /// The filled cells of a column.
    pub fn cells(&self, column: &Column) -> impl Iterator<Item = Cell<'a>> + Clone + use<'a> {
        let index = column.index;
        self.rows().map(move |row| row.cell(index)).filter(|cell| cell.kind != Kind::Blank)
    }

    /// Words under a header are set apart from the data by it. Any other title must hold nothing like a throw.
    fn check_titles(&self) -> Result<()> {
        let header = self.header.filter(|&header| names_data(header));
        let is_set_apart = |row: Row| header.is_some_and(|header| row.line < header.line) && !row.has_data();
        let lone_header = self.header.filter(|header| header.len() == 1);
        let may_be_data = |&row: &Row| !is_set_apart(row) && words::may_hold_throw(&row.text(), self.thrower.highest());
        let doubtful = self.titles.iter().copied().chain(lone_header).find(may_be_data);
        doubtful.map_or(Ok(()), |row| Err(row.refuse("could be a title or a row of data", MAKE_IT_A_REMARK)))
    }

    pub fn notes(&self) -> Vec<String> {
        let named = |row: &Row| format!("{} ({})", row.line, quoted(&row.text()));
        let of_titles = match self.titles.len() {
            0 => None,
            1 => Some(format!("Line {} is read as a title.", first_few(self.titles.iter().map(named)))),
            _ => Some(format!("Lines {} are read as titles.", first_few(self.titles.iter().map(named)))),
        };
        let of_header = self.header.map(|row| format!("Line {} is read as the header.", named(&row)));
        of_titles.into_iter().chain(of_header).collect()
    }
}

fn is_summary(row: Row) -> bool {
    words::is_total(&row.text()) || words::is_mean(&row.text())
}

/// Whether the row is words alone, and one of them names throws, counts or sticks.
fn names_data(row: Row) -> bool {
    !has_values(row) && row.cells().any(|(_, cell)| Heading::of(cell.text).names_data())
}

/// A header may have a column called `n` or `d`, or `I`, which by itself is no face and no tally.
fn has_values(row: Row) -> bool {
    let is_letter = |cell: Cell| cell.kind == Kind::Face || (cell.kind == Kind::Marks && cell.text == "I");
    let mut values = row.cells().map(|(_, cell)| cell).filter(|cell| cell.may_be_data());
    values.next().is_some_and(|first| !is_letter(first) || values.next().is_some())
}

/// How many rows stand above the data.
fn start_of_data(sheet: &Sheet, thrower: &Thrower) -> usize {
    // Only the first rows can be titles, and only they are looked at closely.
    const MAX_TITLES: usize = 50;
    let top = sheet.rows(0..sheet.row_count().min(MAX_TITLES)).collect_vec();
    let begins_as_a_title = |row: &&Row| {
        let is_phrase = sheet.is_split_at_spaces && row.cell(1).kind == Kind::Words && row.len() > 2;
        !has_values(**row) || row.first().kind == Kind::Words || is_phrase
    };
    // A header sets apart the rows above it, even those with numbers, such as "Sticks,4".
    let above_numbers = top.iter().take_while(begins_as_a_title).count();
    let below_header = top[..above_numbers].iter().position(|&row| names_data(row)).map_or(0, |header| header + 1);

    // Below that, a title has no values, or has words where the rows further down have numbers.
    let mut with_values = top.iter().copied().filter(|&row| has_values(row) && !is_summary(row));
    let further_down = with_values.clone().rfind(|row| row.first().kind != Kind::Words).or(with_values.next_back());
    let is_title = |&&row: &&Row| {
        let stands_on_number = |(index, cell): (usize, Cell)| {
            cell.kind == Kind::Words && further_down.is_some_and(|later| later.cell(index).may_be_data())
        };
        let is_log_entry = row.len() > 1 && row.cells().any(|(_, cell)| cell.kind == Kind::Share);
        match has_values(row) {
            true => {
                row.cells().any(stands_on_number)
                    && !is_summary(row)
                    && !words::may_hold_throw(&row.text(), thrower.highest())
            }
            false => !is_log_entry && row.first().kind != Kind::Share,
        }
    };
    below_header + top[below_header..].iter().take_while(is_title).count()
}

/// The title whose cells head the columns of the data, if one lines up with them.
fn header_among(sheet: &Sheet, titles: Range<usize>, columns: &BTreeMap<usize, bool>) -> Option<usize> {
    let (&first, &last) = columns.keys().next().zip(columns.keys().next_back())?;
    let lines_up = |&place: &usize| match sheet.row(place) {
        row if has_values(row) => false,
        row if sheet.is_split_at_spaces => row.last_column() == last,
        row => row.last_column() > first || first == last || (names_data(row) && !row.text().contains(' ')),
    };
    let is_clear = |&place: &usize| names_data(sheet.row(place)) && (sheet.row(place).len() > 1 || first == last);
    titles.clone().rfind(is_clear).or(titles.last()).filter(lines_up)
}

impl Column<'_> {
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
}

impl fmt::Display for Column<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name {
            "" => write!(f, "{}", self.letters()),
            name => write!(f, "{} ({})", self.letters(), quoted(name)),
        }
    }
}
