//! Counting the throws in one layout, and checking them against the total.

use itertools::Itertools;

use super::cell::{self, CellKind, GridCell};
use super::column::Column;
use super::grid::{self, GridRow, quoted};
use super::layout::ThrowLayout;
use super::parts::GridParts;
use super::{MAX_TIMES, possible};
use crate::chance::{Faces, Sticks};
use crate::input::refusal::Refusal;
use crate::text;

pub struct Reading<'a> {
    pub layout: ThrowLayout<'a>,
    sticks: Sticks,
    pub faces: Faces,
    pub throws: u64,
    /// How often each stick lay face up, if each has a column.
    pub times_up: Vec<u64>,
    /// The sum of the throws as they are written.
    sum: u64,
    /// The first line of each throw as it is written, from 0 up.
    first_lines: [Option<usize>; 10],
    pub notes: Vec<String>,
}

impl<'a> Reading<'a> {
    pub fn of(layout: ThrowLayout<'a>, parts: &GridParts, sticks: Sticks) -> Result<Self, Refusal> {
        let mut reading = Self {
            layout: layout.clone(),
            sticks,
            faces: Faces::default(),
            throws: 0,
            times_up: Vec::new(),
            sum: 0,
            first_lines: [None; 10],
            notes: Vec::new(),
        };
        let (rows, total) = match parts.data.split_last() {
            Some((last, rest)) if parts.total.is_none() && is_bare_total(last, rest, &layout, parts, sticks) => {
                (rest, Some(last))
            }
            _ => (parts.data, parts.total),
        };
        match &layout {
            ThrowLayout::Table { throws, counts } => reading.read_table(rows, throws, counts)?,
            ThrowLayout::TableAcross(columns) => reading.read_across(rows, columns)?,
            ThrowLayout::List(_) | ThrowLayout::Grid(_) => reading.read_single_throws(rows, &layout.columns())?,
            ThrowLayout::EachStick(columns) => reading.read_sticks(rows, columns)?,
        }
        reading.note_columns(parts);
        if let Some(total) = total {
            reading.check_total(total, rows)?;
        }
        Ok(reading)
    }

    fn read_table(&mut self, rows: &[GridRow], throws: &Column, counts: &Column) -> Result<(), Refusal> {
        let is_tally = counts.cells(rows).any(|cell| matches!(cell.kind, CellKind::Marks(_)));
        if is_tally {
            self.notes.push("Each tally mark is read as one throw, and a row without marks as none.".to_owned());
        }
        for row in rows {
            let throw = self.new_throw(row, row.cell(throws.index))?;
            let count = row.cell(counts.index);
            let times = if is_tally && count.is_blank() { 0 } else { count_in(row, count)? };
            self.add(throw, times, row);
        }
        Ok(())
    }

    fn read_across(&mut self, rows: &[GridRow], columns: &[&Column]) -> Result<(), Refusal> {
        for (throws, counts) in rows.iter().tuples() {
            for column in columns {
                let throw = self.new_throw(throws, throws.cell(column.index))?;
                self.add(throw, count_in(counts, counts.cell(column.index))?, throws);
            }
        }
        Ok(())
    }

    /// A grid may have gaps, but each row of a list must have its throw.
    fn read_single_throws(&mut self, rows: &[GridRow], columns: &[&Column]) -> Result<(), Refusal> {
        for (row, column) in rows.iter().cartesian_product(columns) {
            let cell = row.cell(column.index);
            if columns.len() == 1 || !cell.is_blank() {
                self.add(self.throw_in(row, cell)?, 1, row);
            }
        }
        Ok(())
    }

    fn read_sticks(&mut self, rows: &[GridRow], columns: &[&Column]) -> Result<(), Refusal> {
        if columns.len() != usize::from(self.sticks.count) {
            let found = text::counted(columns.len(), "stick");
            let cause = format!("the columns give the faces of {found}, but a throw has {}", self.sticks.count);
            return Err(rows[0].refuse(cause, "give each stick a column, and their number with --sticks"));
        }
        self.times_up = vec![0; columns.len()];
        for row in rows {
            let mut up = 0;
            for (column, times_up) in columns.iter().zip(&mut self.times_up) {
                let cell = row.cell(column.index);
                let Some(is_up) = cell.face_up() else {
                    let cause = format!("{} in column {column} is not the face of a stick", quoted(&cell.text));
                    return Err(row.refuse(cause, "write 1 or 'up' for face up, and 0 or 'down' for face down"));
                };
                up += u8::from(is_up);
                *times_up += u64::from(is_up);
            }
            self.add(self.sticks.value(up), 1, row);
        }
        Ok(())
    }

    fn throw_in(&self, row: &GridRow, cell: &GridCell) -> Result<u8, Refusal> {
        cell.throw(self.sticks).ok_or_else(|| {
            let throws = text::list(possible(self.sticks));
            let fix = format!(
                "these sticks throw {throws} (see --sticks and --counting); a title or remark can start with #"
            );
            row.refuse(format!("{} cannot be a throw", quoted(&cell.text)), fix)
        })
    }

    /// A throw that the table has not listed yet.
    fn new_throw(&self, row: &GridRow, cell: &GridCell) -> Result<u8, Refusal> {
        let throw = self.throw_in(row, cell)?;
        let Some(earlier) = self.first_lines[usize::from(throw)] else { return Ok(throw) };
        let cause = format!("the throw {throw} already has a count on line {earlier}");
        Err(row.refuse(cause, "give each throw one row; if these are single throws, name their columns with --column"))
    }

    fn add(&mut self, written: u8, times: u64, row: &GridRow) {
        let throw = if written == 0 { self.sticks.value(0) } else { written };
        let first_line = &mut self.first_lines[usize::from(written)];
        if written == 0 && first_line.is_none() {
            self.notes.push(format!("A throw of 0 (line {}) is read as no stick up, which counts {throw}.", row.line));
        }
        first_line.get_or_insert(row.line);
        self.faces.add(throw, times);
        self.throws += times;
        self.sum += u64::from(written) * times;
    }

    fn note_columns(&mut self, parts: &GridParts) {
        if parts.columns.len() == 1 {
            return;
        }
        let mut note = format!("The data is read as {}.", self.layout.describe());
        match &self.layout.other_columns(parts)[..] {
            [] => {}
            [only] => note += &format!(" Column {only} is not counted."),
            others => note += &format!(" Columns {} are not counted.", grid::first_few(others)),
        }
        self.notes.insert(0, note);
    }

    /// A total must be the number of throws. Under single throws it may also be their sum, or the sum of each column.
    fn check_total(&mut self, total: &GridRow, rows: &[GridRow]) -> Result<(), Refusal> {
        let numbers = total.filled().filter_map(number_in_total).collect_vec();
        let column_sum = |column: &&Column| -> u64 {
            column.cells(rows).filter_map(|cell| cell.number().or(cell.face_up().map(u64::from))).sum()
        };
        let agrees = match &self.layout {
            ThrowLayout::Table { counts, .. } => match total.cell(counts.index).number() {
                Some(number) => number == self.throws,
                None => numbers.contains(&self.throws),
            },
            ThrowLayout::TableAcross(_) => numbers.contains(&self.throws),
            layout => {
                let column_sums = layout.columns().iter().map(column_sum).collect_vec();
                numbers.contains(&self.throws) || numbers.contains(&self.sum) || numbers.starts_with(&column_sums)
            }
        };
        if numbers.is_empty() {
            self.notes.push(format!("Line {} is read as a total, but has no number to check.", total.line));
        } else if agrees {
            self.notes.push(format!("Line {} is read as a total, and agrees with the rows above it.", total.line));
        } else {
            let throws = text::counted(self.throws, "throw");
            let cause = format!("the total in {} is not the {throws} above it", quoted(&total.text));
            return Err(total.refuse(cause, "correct the counts or the total"));
        }
        Ok(())
    }
}

/// Whether the last row is a total without a label: it lacks the throw of a table, or the serial number of a list.
fn is_bare_total(last: &GridRow, rest: &[GridRow], layout: &ThrowLayout, parts: &GridParts, sticks: Sticks) -> bool {
    let first = &parts.columns[0];
    !rest.is_empty()
        && match layout {
            ThrowLayout::Table { throws, counts } => {
                last.cell(throws.index).is_blank() && last.cell(counts.index).number().is_some()
            }
            ThrowLayout::List(throws) => {
                let cell = last.cell(throws.index);
                last.cell(first.index).is_blank() && cell.number().is_some() && cell.throw(sticks).is_none()
            }
            _ => false,
        }
}

fn count_in(row: &GridRow, cell: &GridCell) -> Result<u64, Refusal> {
    let fix = match cell.kind {
        CellKind::Number(times) | CellKind::Marks(times) if times <= MAX_TIMES => return Ok(times),
        CellKind::Mistake if cell::is_marks(&cell.text) => {
            "put five tally marks in every group but the last, as in ||||/ ||"
        }
        _ => "give the times that the throw came up: a whole number from 0 to 10^12",
    };
    Err(row.refuse(format!("{} is not a count", quoted(&cell.text)), fix))
}

/// The number in a cell such as `100`, `Total: 100` or `total 100 throws`.
fn number_in_total(cell: &GridCell) -> Option<u64> {
    if cell.kind == CellKind::Words {
        cell::whole(cell.text.trim_matches(|each: char| !each.is_ascii_digit()))
    } else {
        cell.number()
    }
}
