//! From an .xlsx or .ods workbook to the grid of one sheet.

use std::collections::BTreeMap;
use std::error::Error as StdError;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use calamine::{Data, Ods, Reader, Xlsx};
use itertools::Itertools;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::cell::{self, CellKind, GridCell};
use super::grid::{self, Grid, GridRow, MAX_CELLS, quoted};
use crate::error::{Error, Result};
use crate::input::refusal::Refusal;
use crate::text;

const MAX_UNPACKED_BYTES: u64 = 100_000_000;
const ODS_CONTENT: &str = "content.xml";

/// The cause of any failure to load a workbook.
type Failure = Box<dyn StdError>;

struct Worksheet {
    name: String,
    /// By row and column, both from 0. None is blank.
    cells: BTreeMap<(usize, usize), GridCell>,
}

/// Whether the file begins as a zip archive, which both kinds of workbook are. A pipe is left unread.
pub fn is_workbook(path: &Path) -> bool {
    let mut start = [0; 4];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == *b"PK\x03\x04"
}

/// The sheet that is `wanted`, or else the only one with data.
pub fn read(path: &Path, wanted: Option<&str>) -> Result<Grid> {
    let sheets = load(path).map_err(|failure| {
        let cause = format!("{} cannot be read as a workbook: {failure}", path.display());
        Error::invalid(cause, "copy the throws to a new .xlsx or .ods workbook, or save them as CSV")
    })?;
    let names = sheets.iter().map(|sheet| sheet.name.clone()).collect_vec();
    let in_use = sheets.iter().filter(|sheet| !sheet.cells.is_empty()).map(|sheet| sheet.name.clone()).collect_vec();

    let mut candidates = Vec::new();
    for sheet in sheets {
        if wanted.is_some_and(|wanted| wanted.to_lowercase() != sheet.name.to_lowercase()) {
            continue;
        }
        let grid = grid_of(sheet.cells).map_err(|refusal| refusal.in_file(path))?;
        if wanted.is_some() || grid.rows.iter().any(GridRow::has_values) {
            candidates.push((sheet.name, grid));
        }
    }
    if candidates.len() > 1 {
        let names = grid::first_few(candidates.iter().map(|(name, _)| quoted(name)));
        let cause = format!("{} has data on several sheets: {names}", path.display());
        return Err(Error::invalid(cause, "choose one with --sheet, or put all the throws on one"));
    }
    let Some((name, mut grid)) = candidates.pop() else {
        return wanted.map_or_else(|| Ok(Grid::default()), |wanted| Err(Error::unknown("sheet", wanted, names)));
    };

    let others = grid::first_few(in_use.iter().filter(|other| **other != name).map(|other| quoted(other)));
    let and_not = if others.is_empty() { "" } else { ", and not " };
    grid.notes.insert(0, format!("The sheet {} is read{and_not}{others}.", quoted(&name)));
    Ok(grid)
}

fn grid_of(cells: BTreeMap<(usize, usize), GridCell>) -> Result<Grid, Refusal> {
    let mut rows = Vec::new();
    let mut remarks = Vec::new();
    for (line, cells) in &cells.into_iter().chunk_by(|&((row, _), _)| row + 1) {
        let cells = cells.map(|((_, column), cell)| (column, cell)).collect_vec();
        let is_remark = |text: &str| text.starts_with("# ") && !cell::is_spreadsheet_error(text);
        if matches!(&cells[..], [(_, only)] if is_remark(&only.text)) {
            remarks.push(line);
        } else {
            rows.push(GridRow { line, text: cells.iter().map(|(_, cell)| &cell.text).join(", "), cells });
        }
    }
    Grid::new(rows, &remarks)
}

fn load(path: &Path) -> Result<Vec<Worksheet>, Failure> {
    let open = || File::open(path).map(BufReader::new);
    let mut archive = ZipArchive::new(open()?)?;
    let mut unpacked = 0;
    for index in 0..archive.len() {
        unpacked += io::copy(&mut archive.by_index(index)?.take(MAX_UNPACKED_BYTES + 1), &mut io::sink())?;
        if unpacked > MAX_UNPACKED_BYTES {
            return Err(format!("it unpacks to more than {}", text::bytes(MAX_UNPACKED_BYTES as f64)).into());
        }
    }
    match archive.by_name(ODS_CONTENT) {
        Ok(content) => {
            check_span_of_ods(content)?;
            load_ods(Ods::new(open()?)?)
        }
        Err(_) => load_xlsx(Xlsx::new(open()?)?),
    }
}

/// Goes cell by cell, so that the empty space between cells costs nothing.
fn load_xlsx(mut workbook: Xlsx<BufReader<File>>) -> Result<Vec<Worksheet>, Failure> {
    let worksheets = workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == calamine::SheetType::WorkSheet);
    let mut sheets = Vec::new();
    for name in worksheets.map(|sheet| sheet.name.clone()).collect_vec() {
        let mut reader = workbook.worksheet_cells_reader(&name)?;
        let mut sheet = Worksheet { name: name.clone(), cells: BTreeMap::new() };
        while let Some(found) = reader.next_cell_with_formula()? {
            let (row, column) = found.pos;
            let cell = match (Data::from(found.value), found.formula) {
                // A formula that was never worked out must not pass for an empty cell.
                (Data::Empty, Some(formula)) => GridCell { text: format!("={formula}"), kind: CellKind::Mistake },
                (data, _) => cell_of(&data),
            };
            sheet.add(row as usize, column as usize, cell);
        }
        sheets.push(sheet);
    }
    Ok(sheets)
}

fn load_ods(mut workbook: Ods<BufReader<File>>) -> Result<Vec<Worksheet>, Failure> {
    let mut sheets = Vec::new();
    for name in workbook.sheet_names() {
        let range = workbook.worksheet_range(&name)?;
        let (top, left) = range.start().unwrap_or_default();
        let mut sheet = Worksheet { name, cells: BTreeMap::new() };
        for (row, column, data) in range.used_cells() {
            sheet.add(top as usize + row, left as usize + column, cell_of(data));
        }
        sheets.push(sheet);
    }
    Ok(sheets)
}

/// An .ods sheet is loaded as a full rectangle, so one stray cell in a far corner could take gigabytes.
fn check_span_of_ods(content: impl Read) -> Result<(), Failure> {
    let repeats = |tag: &BytesStart, attribute: &str| -> Result<usize, Failure> {
        let Some(found) = tag.try_get_attribute(attribute)? else { return Ok(1) };
        Ok(found.value.parse()?)
    };
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(content));
    let mut buffer = Vec::new();
    let mut earlier_sheets: usize = 0;
    let mut span: usize = 0;
    let mut width: usize = 0;
    let mut row: usize = 0;
    let mut column: usize = 0;
    loop {
        buffer.clear();
        let tag = match reader.read_event_into(&mut buffer)? {
            Event::Start(tag) | Event::Empty(tag) => tag,
            Event::Eof => return Ok(()),
            _ => continue,
        };
        match tag.name().as_ref() {
            "table:table" => {
                earlier_sheets += span;
                span = 0;
                width = 0;
                row = 0;
            }
            "table:table-row" => {
                row = row.saturating_add(repeats(&tag, "table:number-rows-repeated")?);
                column = 0;
            }
            "table:table-cell" | "table:covered-table-cell" => {
                column = column.saturating_add(repeats(&tag, "table:number-columns-repeated")?);
                let has = |attribute: &str| matches!(tag.try_get_attribute(attribute), Ok(Some(_)));
                if has("office:value-type") || has("office:value") || has("table:formula") {
                    width = width.max(column);
                    span = width.saturating_mul(row);
                }
            }
            _ => {}
        }
        if earlier_sheets.saturating_add(span) > MAX_CELLS {
            return Err(format!("its sheets span more than {} cells", text::grouped(MAX_CELLS as u64)).into());
        }
    }
}

impl Worksheet {
    fn add(&mut self, row: usize, column: usize, cell: GridCell) {
        if !cell.is_blank() {
            self.cells.insert((row, column), cell);
        }
    }
}

fn cell_of(data: &Data) -> GridCell {
    let text = data.to_string();
    match data {
        // As text, 2.125 would be read as thousands.
        Data::Float(number) if number.fract() != 0.0 => GridCell { text, kind: CellKind::Share },
        Data::DateTime(_) => GridCell { text: "a date or time".to_owned(), kind: CellKind::DateOrTime },
        Data::DateTimeIso(_) | Data::DurationIso(_) => GridCell { text, kind: CellKind::DateOrTime },
        Data::Error(_) => GridCell { text, kind: CellKind::Mistake },
        _ => GridCell::new(&text),
    }
}
