//! What calamine does not tell about the sheets of a workbook: how far they reach, and what in them is out of sight.

use std::collections::HashMap;
use std::fs::File;
use std::io::BufReader;
use std::ops::Range;

use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::Failure;

pub type Archive = ZipArchive<BufReader<File>>;
pub const ODS_CONTENT: &str = "content.xml";

/// Rows and columns are counted from 0.
#[derive(Default)]
pub struct Survey {
    pub hidden_rows: Vec<Range<usize>>,
    pub hidden_columns: Vec<Range<usize>>,
    /// The row of a formula that has no value, in an .ods sheet.
    pub unworked_formula: Option<usize>,
    /// The cells from the first corner of an .ods sheet to the furthest that is filled.
    pub span: usize,
}

impl Survey {
    pub fn hides(&self, row: usize, column: usize) -> bool {
        let is_in = |ranges: &[Range<usize>], place: usize| {
            ranges.get(ranges.partition_point(|range| range.end <= place)).is_some_and(|range| range.contains(&place))
        };
        is_in(&self.hidden_rows, row) || is_in(&self.hidden_columns, column)
    }
}

struct Tag<'a>(BytesStart<'a>);

impl Tag<'_> {
    /// By its name without a prefix.
    fn get(&self, name: &str) -> Option<String> {
        let mut attributes = self.0.attributes().flatten();
        attributes.find(|attribute| attribute.key.local_name().as_ref() == name).map(|found| found.value.into_owned())
    }

    fn number(&self, name: &str) -> Option<usize> {
        self.get(name)?.parse().ok()
    }

    fn is_hidden(&self) -> bool {
        self.get("hidden").is_some_and(|value| value == "1" || value == "true")
            || self.get("visibility").is_some_and(|value| value != "visible")
    }
}

fn for_each_tag(archive: &mut Archive, file: &str, mut visit: impl FnMut(&str, &Tag)) -> Result<(), Failure> {
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(archive.by_name(file)?));
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer)? {
            Event::Start(tag) | Event::Empty(tag) => visit(tag.clone().local_name().as_ref(), &Tag(tag)),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

/// One for each sheet, in their order.
pub fn of_xlsx(archive: &mut Archive) -> Result<Vec<Survey>, Failure> {
    let (mut files, mut sheets) = (HashMap::new(), Vec::new());
    for_each_tag(archive, "xl/_rels/workbook.xml.rels", |_, tag| files.extend(tag.get("Id").zip(tag.get("Target"))))?;
    for_each_tag(archive, "xl/workbook.xml", |name, tag| sheets.extend(tag.get("id").filter(|_| name == "sheet")))?;
    let mut surveys = Vec::new();
    for id in sheets {
        let file = files.get(&id).ok_or("a sheet has no file")?;
        let file = file.strip_prefix('/').map_or_else(|| format!("xl/{file}"), str::to_owned);
        let mut survey = Survey::default();
        let mut line = 0;
        for_each_tag(archive, &file, |name, tag| {
            if name == "row" {
                line = tag.number("r").unwrap_or(line + 1).max(1);
                survey.hidden_rows.extend(tag.is_hidden().then_some(line - 1..line));
            } else if name == "col" && tag.is_hidden() {
                let ends = tag.number("min").zip(tag.number("max"));
                survey.hidden_columns.extend(ends.map(|(min, max)| min.saturating_sub(1)..max));
            }
        })?;
        surveys.push(survey);
    }
    Ok(surveys)
}

pub fn of_ods(archive: &mut Archive) -> Result<Vec<Survey>, Failure> {
    let mut surveys: Vec<Survey> = Vec::new();
    // How many of each have come so far: rows, cells in this row, and the columns that the sheet declares.
    let (mut rows, mut cells, mut columns, mut width): (usize, usize, usize, usize) = Default::default();
    for_each_tag(archive, ODS_CONTENT, |name, tag| {
        if name == "table" {
            surveys.push(Survey::default());
            (rows, columns, width) = Default::default();
        }
        let Some(survey) = surveys.last_mut() else { return };
        let pass = |count: &mut usize, repeats: &str| {
            let first = *count;
            *count = first.saturating_add(tag.number(repeats).unwrap_or(1));
            Some(first..*count).filter(|_| tag.is_hidden())
        };
        match name {
            "table-column" => survey.hidden_columns.extend(pass(&mut columns, "number-columns-repeated")),
            "table-row" => {
                survey.hidden_rows.extend(pass(&mut rows, "number-rows-repeated"));
                cells = 0;
            }
            "table-cell" | "covered-table-cell" => {
                pass(&mut cells, "number-columns-repeated");
                let has_value = tag.get("value-type").or(tag.get("value")).is_some();
                if has_value {
                    width = width.max(cells);
                    survey.span = width.saturating_mul(rows);
                } else if tag.get("formula").is_some() {
                    survey.unworked_formula.get_or_insert(rows.saturating_sub(1));
                }
            }
            _ => {}
        }
    })?;
    Ok(surveys)
}
