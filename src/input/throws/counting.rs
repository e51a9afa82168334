//! Counting the throws in a layout, and checking them against any summary.

use itertools::Itertools;

use super::cell::{self, Cell, Kind};
use super::layout::Layout;
use super::sheet::Row;
use super::table::{Column, MAKE_IT_A_REMARK, Table};
use super::{MAX_TIMES, Observed, words};
use crate::chance::MAX_SIDES;
use crate::error::{Error, Result};
use crate::input::refusal::{Faults, quoted};
use crate::text;

struct Counter<'t> {
    table: &'t Table<'t>,
    observed: Observed,
    throws: u64,
    /// Of the throws as they are written.
    sum: u64,
    /// The first line of each throw as it is written, from 0 up.
    first_lines: [Option<usize>; MAX_SIDES as usize + 1],
}

pub fn count(table: &Table, layout: &Layout) -> Result<Observed> {
    let mut counter =
        Counter { table, observed: Observed::default(), throws: 0, sum: 0, first_lines: Default::default() };
    let mut faults = Faults::default();
    let mut note_fault = |outcome: Result<()>| outcome.unwrap_or_else(|fault| faults.add(fault));
    let bare_total =
        table.rows().next_back().filter(|&last| table.row_count() > 1 && is_bare_total(last, table, layout));
    let rows = table.rows().take(table.row_count() - usize::from(bare_total.is_some()));
    match layout {
        Layout::Counts { throws, counts } => {
            let is_tally = table.cells(counts).any(|cell| cell.kind == Kind::Marks);
            if is_tally {
                let note = "Each tally mark is read as one throw, and a row without marks as none.";
                counter.observed.notes.push(note.to_owned());
            }
            for row in rows {
                let count = Some(row.cell(counts.index)).filter(|count| !is_tally || count.kind != Kind::Blank);
                let throw = row.cell(throws.index);
                let is_new = counter.check_is_new(row, throw);
                note_fault(is_new.and_then(|()| counter.add_count(row, throw, count.unwrap_or(Cell::new("0")))));
            }
            note_fault(check_counts(table, counts, counter.first_lines.iter().flatten().count()));
        }
        Layout::CountsAcross(columns) => {
            for (counts, column) in rows.skip(1).cartesian_product(columns) {
                let throw = table.first_row().cell(column.index);
                note_fault(counter.add_count(counts, throw, counts.cell(column.index)));
            }
        }
        Layout::Throws(columns) => rows.for_each(|row| note_fault(counter.add_throws(row, columns))),
        Layout::EachStick(columns) => {
            if table.thrower.sticks.is_none_or(|sticks| usize::from(sticks.count) != columns.len()) {
                let sticks = text::counted(columns.len(), "stick");
                let cause = format!("the columns give the faces of {sticks}, which is not what is thrown");
                return Err(table.refuse(cause, "give each stick a column, and their number with --sticks"));
            }
            rows.for_each(|row| note_fault(counter.add_faces(row, columns)));
        }
    }
    faults.check()?;
    for row in bare_total.into_iter().chain(table.summaries()) {
        counter.check_summary(row, layout)?;
    }
    Ok(counter.observed)
}

impl Counter<'_> {
    fn add(&mut self, written: u8, times: u64, row: Row) {
        let throw = if written == 0 { self.table.thrower.highest() } else { written };
        if written == 0 && self.first_lines[0].is_none() {
            let note = format!("A throw of 0 (line {}) is read as no stick up, which counts {throw}.", row.line);
            self.observed.notes.push(note);
        }
        self.first_lines[usize::from(written)].get_or_insert(row.line);
        self.observed.faces.add(throw, times);
        self.throws += times;
        self.sum += u64::from(written) * times;
    }

    fn no_throw(&self, row: Row, cell: Cell) -> Error {
        let fix = match cell.text.starts_with('=') {
            true => "a formula needs its value: open the workbook in a spreadsheet, and save it again".to_owned(),
            false if cell.text.contains(' ') && cell.text.split([' ', ',']).all(|part| part.len() <= 1) => {
                "give each throw a line of its own, or put the same mark between all that stands on a line".to_owned()
            }
            false => format!(
                "{}; correct it if it is a throw, and otherwise take it out; each line of a remark begins with #",
                self.table.thrower.shows()
            ),
        };
        self.table.sheet.refuse(row.line, format!("{} cannot be a throw", quoted(cell.text)), fix)
    }

    fn check_is_new(&self, row: Row, cell: Cell) -> Result<()> {
        let Some(throw) = cell.throw(self.table.thrower) else { return Ok(()) };
        let Some(earlier) = self.first_lines[usize::from(throw)] else { return Ok(()) };
        let fix = "give each throw one row; if these are single throws, give --column with --count-column none";
        Err(self.table.sheet.refuse(row.line, format!("the throw {throw} already has a count on line {earlier}"), fix))
    }

    fn add_count(&mut self, row: Row, throw: Cell, count: Cell) -> Result<()> {
        let throw = throw.throw(self.table.thrower).ok_or_else(|| self.no_throw(row, throw))?;
        let fix = match count.kind {
            Kind::Marks => "put five tally marks in every group but the last, as in ||||/ ||",
            _ => "give the times that the throw came up: a whole number from 0 to 10^12",
        };
        let times = count.count().filter(|&times| times <= MAX_TIMES);
        let no_count = || self.table.sheet.refuse(row.line, format!("{} is not a count", quoted(count.text)), fix);
        self.add(throw, times.ok_or_else(no_count)?, row);
        Ok(())
    }

    fn add_throws(&mut self, row: Row, columns: &[&Column]) -> Result<()> {
        // A word such as "Game" or "Median" makes the number beside it something else, unless every row has one.
        let has_label = |row: Row| row.first().kind == Kind::Words && words::labels_other_number(row.first().text);
        let is_numbered = self.table.first_row().first().kind != Kind::Words && self.table.columns[0].has_data;
        let is_odd = is_numbered && row.len() > 1 && row.cell(self.table.columns[0].index).kind == Kind::Words;
        if is_odd || (has_label(row) && row.has_data() && !self.table.rows().all(has_label)) {
            return Err(row.refuse("could be a heading or a summary, and not a throw", MAKE_IT_A_REMARK));
        }
        let is_whole_row = columns.len() == self.table.columns.len();
        let is_counted =
            |&(index, _): &(usize, Cell)| is_whole_row || columns.iter().any(|column| column.index == index);
        for (_, cell) in row.cells().filter(is_counted) {
            for throw in cell.throws(self.table.thrower).ok_or_else(|| self.no_throw(row, cell))? {
                self.add(throw, 1, row);
            }
        }
        // Words in a column that is passed over may still hide a throw, where the row has none in its place.
        let has_throw = row.cells().any(|cell| is_counted(&cell));
        let is_hiding = |(_, cell): (usize, Cell)| {
            cell.kind == Kind::Words && words::may_hold_throw(cell.text, self.table.thrower.highest())
        };
        if !has_throw && row.cells().any(is_hiding) {
            return Err(row.refuse("has no throw where the other rows have theirs", MAKE_IT_A_REMARK));
        }
        Ok(())
    }

    fn add_faces(&mut self, row: Row, columns: &[&Column]) -> Result<()> {
        self.observed.times_up.resize(columns.len(), 0);
        let mut up = 0;
        for (column, times_up) in columns.iter().zip(&mut self.observed.times_up) {
            let cell = row.cell(column.index);
            let Some(is_up) = cell.face_up() else {
                let cause = format!("{} in column {column} is not the face of a stick", quoted(cell.text));
                let fix = "write 1 or 'up' for face up, and 0 or 'down' for face down";
                return Err(self.table.sheet.refuse(row.line, cause, fix));
            };
            up += u8::from(is_up);
            *times_up += u64::from(is_up);
        }
        self.add(self.table.thrower.sticks.map_or(up, |sticks| sticks.value(up)), 1, row);
        Ok(())
    }

    /// A total must be the number of throws. Under single throws it may also be their sum, or the sum of each column.
    fn check_summary(&mut self, row: Row, layout: &Layout) -> Result<()> {
        let numbers = row.cells().filter_map(|(_, cell)| number_in(cell)).collect_vec();
        let sum_of = |column: &&Column| {
            let cells = self.table.rows().filter(|above| above.line < row.line).map(|above| above.cell(column.index));
            let counts = cells.filter_map(|cell| cell.count().or(cell.face_up().map(u64::from)));
            counts.map(|count| count as f64).sum::<f64>()
        };
        let [throws, sum] = [self.throws, self.sum].map(|number| number as f64);
        let (name, agrees) = match layout {
            _ if words::is_mean(&row.text()) => {
                ("mean", numbers.iter().any(|number| (number - sum / throws).abs() <= 0.5))
            }
            Layout::Counts { counts, .. } => {
                ("total", number_in(row.cell(counts.index)).map_or(numbers.contains(&throws), |total| total == throws))
            }
            _ => (
                "total",
                numbers.contains(&throws)
                    || numbers.contains(&sum)
                    || numbers.starts_with(&layout.columns().iter().map(sum_of).collect_vec()),
            ),
        };
        if !agrees && !numbers.is_empty() {
            let cause = format!("is not the {name} of the {} above it", text::counted(self.throws, "throw"));
            return Err(row.refuse(&cause, format!("correct the throws or the {name}, or start the line with #")));
        }
        let check = if agrees { "and agrees with the rows above it" } else { "but has no number to check" };
        self.observed.notes.push(format!("Line {} is read as a {name}, {check}.", row.line));
        Ok(())
    }
}

/// Whether the last row is a total without a label: it lacks the throw of a table, or the serial number of a list.
fn is_bare_total(last: Row, table: &Table, layout: &Layout) -> bool {
    let lacks = |column: &Column| last.cell(column.index).kind == Kind::Blank;
    match layout {
        Layout::Counts { throws, counts } => lacks(throws) && last.cell(counts.index).number().is_some(),
        Layout::Throws(columns) if columns.len() == 1 => {
            let cell = last.cell(columns[0].index);
            lacks(&table.columns[0]) && cell.number().is_some() && cell.throws(table.thrower).is_none()
        }
        _ => false,
    }
}

/// Counts may be meant otherwise than they read, and a title may be a row of the table.
fn check_counts(table: &Table, counts: &Column, throws_listed: usize) -> Result<()> {
    let texts = || table.cells(counts).map(|cell| cell.text);
    let ends_in_zeros = |text: &str| text.split_once(['.', ',']).is_some_and(|(_, rest)| rest == "000");
    let may_be_marks = |text: &str| text == "0" || text.chars().all(|digit| digit == '1');
    let narrowest = table.header.into_iter().chain(table.rows()).map(Row::last_column).min().unwrap_or(0);
    let is_cut = |row: &Row| {
        let next = row.cell(counts.index + 1);
        row.last_column() > narrowest && next.number().is_some() && next.text.len() == 3
    };
    let is_missing_row = |row: &Row| throws_listed < table.thrower.values.len() && row.cell(counts.index).may_be_data();
    let two_ways =
        |meanings: &str, fix: &str| Err(table.refuse(format!("the counts can be read in two ways, {meanings}"), fix));
    if let Some(row) = table.rows().find(is_cut) {
        Err(row
            .refuse("may have a count that a comma cut in two", "write the count as plain digits, or put it in quotes"))
    } else if let Some(row) = table.titles.iter().copied().find(is_missing_row) {
        Err(row.refuse("could be a title or a row of data", MAKE_IT_A_REMARK))
    } else if texts().next().is_some() && texts().all(ends_in_zeros) {
        two_ways("as thousands or with three decimals", "write them as plain digits")
    } else if texts().all(may_be_marks) && texts().any(|text| text.len() > 2) {
        two_ways(
            "as numbers or as tally marks typed as ones",
            "type tally marks as | or I, or give the numbers with --counts",
        )
    } else {
        Ok(())
    }
}

/// The number in a cell such as `100`, `2.4`, `Total: 100` or `total 100 throws`.
fn number_in(cell: Cell) -> Option<f64> {
    let digits = cell.text.trim_matches(|each: char| !each.is_ascii_digit());
    let is_percentage = cell.text.ends_with('%');
    let whole = cell::whole(digits).filter(|_| cell.kind != Kind::Share).map(|number| number as f64);
    whole.or_else(|| digits.replace(',', ".").parse().ok()).filter(|_| !is_percentage)
}
