//! The parts of a grid from top to bottom: titles, header, data and total.

use super::cell::{CellKind, GridCell};
use super::column::Column;
use super::grid::{self, Grid, GridRow, quoted};
use super::words::{self, Heading};
use crate::chance::Sticks;
use crate::input::refusal::Refusal;

pub struct GridParts<'a> {
    /// Every row above the data, with the header.
    top: &'a [GridRow],
    header: Option<&'a GridRow>,
    /// The titles that no header sets apart from the data. A layout must make sure that they are not data.
    pub loose_titles: Vec<&'a GridRow>,
    /// Never empty.
    pub data: &'a [GridRow],
    /// A last row that is labelled as a total.
    pub total: Option<&'a GridRow>,
    /// The columns that hold anything in `data`.
    pub columns: Vec<Column>,
}

impl<'a> GridParts<'a> {
    /// `None` if there is no data.
    pub fn of(grid: &'a Grid, sticks: Sticks) -> Result<Option<Self>, Refusal> {
        let (top, rest) = grid.rows.split_at(start_of_data(grid, sticks));
        let (data, total) = split_total(rest)?;
        if data.is_empty() {
            return Ok(None);
        }

        let header = header_of(top, data, grid);
        let heads_all = |row: &&GridRow| {
            names_data(row)
                && data[0].cells.iter().all(|(column, cell)| !row.cell(*column).is_blank() || !cell.is_value())
        };
        let last_title_set_apart = header.filter(heads_all).map_or(0, |row| row.line);
        let is_header_of_several = |row: &GridRow| header.is_some_and(|header| header.line == row.line) && is_wide(row);
        let loose_titles = top.iter().filter(|row| row.line >= last_title_set_apart && !is_header_of_several(row));
        let loose_titles = loose_titles.collect();
        Ok(Some(Self { top, header, loose_titles, data, total, columns: Column::all(grid, header, data) }))
    }

    pub fn has_header(&self) -> bool {
        self.header.is_some()
    }

    pub fn notes(&self) -> Vec<String> {
        let titles = self.top.iter().filter(|row| self.header.is_none_or(|header| header.line != row.line));
        let mut notes = Vec::new();
        match titles.collect::<Vec<_>>()[..] {
            [] => {}
            [row] => notes.push(format!("Line {} ({}) is read as a title.", row.line, quoted(&row.text))),
            ref rows => {
                let lines = rows.iter().map(|row| format!("{} ({})", row.line, quoted(&row.text)));
                notes.push(format!("Lines {} are read as titles.", grid::first_few(lines)));
            }
        }
        if let Some(row) = self.header {
            notes.push(format!("Line {} ({}) is read as the header.", row.line, quoted(&row.text)));
        }
        notes
    }
}

fn is_wide(row: &GridRow) -> bool {
    row.cells.len() > 1
}

/// Whether the row is words alone, and one of them names throws, counts or sticks.
fn names_data(row: &GridRow) -> bool {
    !row.has_values() && row.filled().any(|cell| Heading::of(&cell.text).names_data())
}

/// How many rows stand above the data.
fn start_of_data(grid: &Grid, sticks: Sticks) -> usize {
    let rows = &grid.rows;
    // A header sets apart the rows above it, even those with numbers, such as "Sticks,4".
    let may_precede_header = |row: &&GridRow| {
        let first = row.filled().next();
        !row.has_values() || first.is_some_and(|first| first.kind == CellKind::Words) || is_phrase(row, grid, sticks)
    };
    let above_data = rows.iter().take_while(may_precede_header).count();
    let first_with_values = rows.iter().position(GridRow::has_values).unwrap_or(rows.len());
    let header = rows[..first_with_values].iter().rposition(|row| names_data(row) && is_wide(row));
    let header = header.or_else(|| first_header(&rows[..above_data], grid));
    let below_header = header.map_or(0, |header| header + 1);
    let has_wide_header = header.is_some_and(|header| is_wide(&rows[header])) && !grid.split_at_spaces;

    let numeric = numeric_columns(grid);
    let is_title = |row: &&GridRow| {
        let starts_with_date = row.filled().next().is_some_and(|first| first.kind == CellKind::DateOrTime);
        let gives_units = row.filled().all(|cell| cell.kind == CellKind::Words && cell.text.starts_with(['(', '[']));
        if is_wide(row) && !gives_units && (has_wide_header || starts_with_date) {
            false
        } else if row.has_values() {
            numeric.iter().any(|&column| row.cell(column).kind == CellKind::Words) && !is_total(row)
        } else {
            row.filled().all(|cell| cell.kind != CellKind::Share)
        }
    };
    below_header + rows[below_header..].iter().take_while(is_title).count()
}

/// The first row that names data, unless the rows above it are so like those below that they may be data too.
fn first_header(rows: &[GridRow], grid: &Grid) -> Option<usize> {
    let header = rows.iter().position(names_data)?;
    let &(named, _) = rows[header].cells.iter().find(|(_, cell)| Heading::of(&cell.text).names_data())?;
    let has_data_above = rows[..header].iter().any(|row| row.cell(named).is_value() && named > grid.columns[0]);
    let is_lone_title = !is_wide(&rows[header]) && rows[..header].iter().any(|row| is_wide(row) && row.has_values());
    let continues_log = rows.len() > header + 1 && (has_data_above || is_lone_title);
    (!continues_log).then_some(header)
}

/// Whether it is a title such as "100 throws of my sticks", which spaces have cut into a number and words.
fn is_phrase(row: &GridRow, grid: &Grid, sticks: Sticks) -> bool {
    grid.split_at_spaces && row.cell(1).kind == CellKind::Words && !words::may_hold_throw(&row.text, sticks.value(0))
}

/// The columns that hold a value in at least half of the rows that hold any.
fn numeric_columns(grid: &Grid) -> Vec<usize> {
    let rows: Vec<&GridRow> = grid.rows.iter().filter(|row| row.has_values()).collect();
    let values_in = |column: usize| rows.iter().filter(|row| row.cell(column).is_value()).count();
    grid.columns.iter().copied().filter(|&column| 2 * values_in(column) >= rows.len()).collect()
}

/// The row whose cells head the columns of the data, if one lines up with them.
fn header_of<'a>(top: &'a [GridRow], data: &[GridRow], grid: &Grid) -> Option<&'a GridRow> {
    let last_column = data.iter().map(GridRow::last_column).max()?;
    let row = top.iter().rfind(|row| names_data(row) && is_wide(row)).or(top.last())?;
    let lines_up = if grid.split_at_spaces {
        row.last_column() == last_column
    } else {
        let is_one_heading = row.text.split_whitespace().count() == 1 && names_data(row);
        row.last_column() > grid.columns[0] || last_column == grid.columns[0] || is_one_heading
    };
    (lines_up && !row.has_values()).then_some(row)
}

fn is_total(row: &GridRow) -> bool {
    let is_label = |cell: &GridCell| cell.kind == CellKind::Words && words::labels_total(&cell.text);
    // "all four up", cut at its spaces, begins like the label "all".
    let starts_with_label = row.filled().next().is_some_and(is_label) && words::labels_total(&row.text);
    starts_with_label || row.filled().any(|cell| cell.text.eq_ignore_ascii_case("total"))
}

fn split_total(rows: &[GridRow]) -> Result<(&[GridRow], Option<&GridRow>), Refusal> {
    let Some(place) = rows.iter().position(is_total) else { return Ok((rows, None)) };
    let total = &rows[place];
    if let Some(next) = rows.get(place + 1) {
        let cause = format!("{} comes after the total on line {}", quoted(&next.text), total.line);
        return Err(next.refuse(cause, "keep one table in a file; start a remark with #"));
    }
    Ok((&rows[..place], Some(total)))
}
