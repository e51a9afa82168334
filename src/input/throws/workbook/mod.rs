//! From an .xlsx or .ods workbook to one of its sheets.

mod survey;

use std::error::Error as StdError;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use calamine::{Data, Ods, Reader, SheetType, Xlsx};
use itertools::Itertools;

use self::survey::{Archive, ODS_CONTENT, Survey};
use super::cell::{Cell, Kind};
use super::sheet::{Row, Sheet};
use super::{Hidden, ReadingFlags};
use crate::error::{Error, Result};
use crate::input::refusal::{first_few, quoted};
use crate::text;

const MAX_UNPACKED_BYTES: u64 = 100_000_000;
/// An .ods sheet is loaded as a full rectangle, so one stray cell in a far corner could take gigabytes.
const MAX_SPAN: usize = 5_000_000;

/// The cause of any failure to load a workbook.
type Failure = Box<dyn StdError>;

struct Worksheet {
    name: String,
    sheet: Sheet,
    survey: Survey,
    hidden: Option<Hidden>,
    /// The first reason not to read it.
    refusal: Option<Error>,
}

/// Whether the file begins as a zip archive, which both kinds of workbook are. A pipe is left unread.
pub fn is_workbook(path: &Path) -> bool {
    let mut start = [0; 4];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == *b"PK\x03\x04"
}

/// The sheet that the flags name, or else the only one with data.
pub fn read(path: &Path, flags: &ReadingFlags) -> Result<Sheet> {
    let sheets = load(path, flags.hidden).map_err(|failure| {
        let cause = format!("{} cannot be read as a workbook: {failure}", path.display());
        Error::invalid(cause, "copy the throws to a new .xlsx or .ods workbook, or save them as CSV")
    })?;
    let (mut wanted, others): (Vec<Worksheet>, Vec<Worksheet>) =
        sheets.into_iter().partition(|each| match &flags.sheet {
            Some(name) => name.to_lowercase() == each.name.to_lowercase(),
            None => each.refusal.is_some() || each.sheet.rows(0..each.sheet.row_count()).any(Row::has_data),
        });
    if wanted.len() > 1 {
        let names = first_few(wanted.iter().map(|each| quoted(&each.name)));
        let cause = format!("{} has data on several sheets: {names}", path.display());
        return Err(Error::invalid(cause, "choose one with --sheet, or put all the throws on one"));
    }
    let Some(Worksheet { name, mut sheet, refusal, .. }) = wanted.pop() else {
        let unknown = |name: &String| Err(Error::unknown("sheet", name, others.iter().map(|each| &each.name)));
        return flags.sheet.as_ref().map_or_else(|| Ok(Sheet::new(path)), unknown);
    };
    let in_use =
        others.iter().filter(|other| other.sheet.row_count() > 0).map(|other| quoted(&other.name)).collect_vec();
    let and_not = if in_use.is_empty() { String::new() } else { format!(", and not {}", first_few(in_use)) };
    sheet.note = Some(format!("The sheet {} is read{and_not}.", quoted(&name)));
    refusal.map_or(Ok(sheet), Err)
}

fn load(path: &Path, hidden: Option<Hidden>) -> Result<Vec<Worksheet>, Failure> {
    let open = || File::open(path).map(BufReader::new);
    let mut archive = Archive::new(open()?)?;
    let mut unpacked = 0;
    for index in 0..archive.len() {
        unpacked += io::copy(&mut archive.by_index(index)?.take(MAX_UNPACKED_BYTES + 1), &mut io::sink())?;
        if unpacked > MAX_UNPACKED_BYTES {
            return Err(format!("it unpacks to more than {}", text::bytes(MAX_UNPACKED_BYTES as f64)).into());
        }
    }
    let new_sheet = |name, survey| Worksheet { name, survey, hidden, sheet: Sheet::new(path), refusal: None };
    let mut sheets = Vec::new();
    if archive.index_for_name(ODS_CONTENT).is_some() {
        let surveys = survey::of_ods(&mut archive)?;
        if surveys.iter().fold(0, |span: usize, survey| span.saturating_add(survey.span)) > MAX_SPAN {
            return Err(format!("its sheets span more than {} cells", text::grouped(MAX_SPAN as u64)).into());
        }
        let mut workbook = Ods::new(open()?)?;
        for (name, survey) in workbook.sheet_names().into_iter().zip(surveys) {
            let range = workbook.worksheet_range(&name)?;
            let (top, left) = range.start().unwrap_or_default();
            let mut sheet = new_sheet(name, survey);
            if let Some(row) = sheet.survey.unworked_formula {
                let fix = "open the workbook in a spreadsheet, and save it again";
                sheet.refusal = Some(Error::invalid("a formula has no value", fix).at(path, row + 1));
            }
            for (row, column, data) in range.used_cells() {
                sheet.add(top as usize + row, left as usize + column, data);
            }
            sheets.push(sheet);
        }
        return Ok(sheets);
    }
    // Going cell by cell, the empty space between cells costs nothing.
    let mut workbook = Xlsx::new(open()?)?;
    let listed = workbook.sheets_metadata().to_vec().into_iter().zip(survey::of_xlsx(&mut archive)?);
    for (listing, survey) in listed.filter(|(listing, _)| listing.typ == SheetType::WorkSheet) {
        let mut reader = workbook.worksheet_cells_reader(&listing.name)?;
        let mut sheet = new_sheet(listing.name.clone(), survey);
        while let Some(found) = reader.next_cell_with_formula()? {
            let (row, column) = (found.pos.0 as usize, found.pos.1 as usize);
            match (Data::from(found.value), found.formula) {
                // As a mistake it is refused wherever it could be data, and nowhere else.
                (Data::Empty, Some(formula)) => {
                    sheet.add_cell(row, column, &format!("={formula}"), Some(Kind::Mistake))
                }
                (data, _) => sheet.add(row, column, &data),
            }
        }
        sheets.push(sheet);
    }
    Ok(sheets)
}

impl Worksheet {
    fn add(&mut self, row: usize, column: usize, data: &Data) {
        let kind = match data {
            // As text, 2.125 would be read as thousands.
            Data::Float(number) if number.fract() != 0.0 => Some(Kind::Share),
            Data::DateTime(_) => return self.add_cell(row, column, "a date or time", Some(Kind::DateOrTime)),
            Data::DateTimeIso(_) | Data::DurationIso(_) => Some(Kind::DateOrTime),
            Data::Error(_) => Some(Kind::Mistake),
            _ => None,
        };
        self.add_cell(row, column, &data.to_string(), kind);
    }

    /// Without a `kind`, the text decides it.
    fn add_cell(&mut self, row: usize, column: usize, text: &str, kind: Option<Kind>) {
        let cell = kind.map_or_else(|| Cell::new(text), |kind| Cell { text, kind });
        let line = row + 1;
        let is_in_remark = self.sheet.remarks.last() == Some(&(line as u32));
        match (self.survey.hides(row, column), self.hidden) {
            _ if is_in_remark => return,
            _ if text.starts_with("# ") => return self.sheet.remarks.push(line as u32),
            (true, Some(Hidden::Skip)) => return,
            (true, None) if cell.may_be_data() => {
                let cause = format!("{} is in a hidden row or column", quoted(text));
                self.refusal.get_or_insert(self.sheet.refuse(line, cause, "give --hidden count or --hidden skip"));
            }
            _ => {}
        }
        self.sheet.push(line, column, cell);
    }
}
