//! From the lines of a file to rows of fields, with titles, header and total set apart.

use std::path::Path;

use crate::error::{Error, Result};

const TOTALS: [&str; 9] = ["total", "totals", "sum", "all", "grand", "summe", "gesamt", "suma", "totale"];
/// What may stand where a throw was meant, and so is never a header.
const SLIPS: &str = "zero one two three four five six seven eight nine none nan na n/a null inf infinity";

#[derive(Clone, Debug)]
pub struct Row {
    /// From 1.
    pub line: usize,
    pub fields: Vec<String>,
}

#[derive(Debug, Default)]
pub struct Rows {
    /// The last line of words before the data.
    pub header: Option<Row>,
    pub data: Vec<Row>,
    pub total: Option<Row>,
    pub notes: Vec<String>,
}

impl Rows {
    pub fn split(text: &str, path: &Path) -> Result<Self> {
        let (mut rows, separator) = (Self::default(), separator(text));
        let mut all = Vec::new();
        for (line, text) in (1..).zip(text.lines()) {
            let row = Row { line, fields: fields(text, separator) };
            if text.trim_start().starts_with('#')
                && !is_spreadsheet_error(&row.fields[0])
                && !(all.is_empty() && row.fields[0] == "#" && separator != ' ')
            {
                rows.notes.push(format!("Line {line} is read as a comment."));
            } else if row.fields.iter().any(|field| !field.is_empty()) {
                all.push((row, text));
            }
        }
        // A table need not start in a sheet's first column.
        let margin = all
            .iter()
            .filter(|(row, text)| !row.is_words(text, separator))
            .filter_map(|(row, _)| row.fields.iter().position(|field| !field.is_empty()))
            .min();
        for (mut row, text) in all {
            let words = row.is_words(text, separator);
            let blank = row.fields.iter().take(margin.unwrap_or(0)).take_while(|field| field.is_empty()).count();
            row.fields.drain(..blank);
            if let Some(total) = &rows.total {
                let cause = format!("'{}' comes after the total on line {}", text.trim(), total.line);
                return Err(Error::invalid(cause, "keep one table in a file; start a remark with #").at(path, row.line));
            } else if words && rows.data.is_empty() {
                rows.notes.push(format!("Line {} ('{}') is read as a title or header.", row.line, text.trim()));
                rows.header = Some(row);
            } else if row.is_total() && !rows.data.is_empty() {
                row.fields.extend(text.split([':', '=']).skip(1).map(|part| part.trim().to_owned()));
                row.fields.extend(row.fields[0].split_once(' ').map(|(_, number)| number.to_owned()));
                rows.total = Some(row);
            } else {
                rows.data.push(row);
            }
        }
        Ok(rows)
    }
}

impl Row {
    /// Whether it is a title or a header, and not a row of data with a slip in it.
    fn is_words(&self, text: &str, separator: char) -> bool {
        let filled: Vec<&String> = self.fields.iter().filter(|field| !field.is_empty()).collect();
        let words = text.split(|each: char| !each.is_alphabetic()).filter(|word| !word.is_empty()).count();
        let first = filled[0].to_lowercase();
        let labels_a_number = filled[1..].iter().any(|field| whole(field).is_some()) && words < 3;
        if SLIPS.split(' ').any(|slip| slip == first)
            || is_spreadsheet_error(filled[0])
            || (labels_a_number && first.contains(char::is_alphabetic))
        {
            return false;
        }
        // A title may begin with a number: "100 throws of my sticks".
        let is_phrase =
            (separator == ' ' || filled[0].contains(' ')) && (words >= 2 || first.len() > 1 && text.contains(' '));
        words > 0 && (is_phrase || !starts_like_a_number(&first))
    }

    fn is_total(&self) -> bool {
        let label = self.fields[0].to_lowercase();
        label.is_empty()
            || label.split(|each: char| !each.is_alphabetic()).next().is_some_and(|word| TOTALS.contains(&word))
    }
}

fn is_spreadsheet_error(field: &str) -> bool {
    field == "#N/A" || field.starts_with('#') && field.ends_with(['!', '?']) && !field.contains(char::is_lowercase)
}

fn starts_like_a_number(text: &str) -> bool {
    text.trim_start_matches(['-', '+', '.']).starts_with(|first: char| first.is_ascii_digit())
}

/// What stands between the fields, judged by the lines that hold no words.
fn separator(text: &str) -> char {
    let bare = || {
        text.lines()
            .filter(|line| line.contains(|each: char| each.is_ascii_digit()) && !line.contains(char::is_alphabetic))
    };
    let lines: Vec<&str> = if bare().next().is_some() { bare().collect() } else { text.lines().collect() };
    let plain = ['\t', ';', '|', ':'].into_iter().find(|&mark| lines.iter().any(|line| line.contains(mark)));
    // In `1 2,500` the comma groups thousands, and in `1,2 500` the space does.
    let spaced = |line: &&str| {
        line.split_once(' ')
            .is_some_and(|(before, after)| !before.contains(',') && !after.trim_start().starts_with(','))
    };
    let several = lines.iter().map(|line| line.trim()).find(|line| line.contains([' ', ',']));
    plain.unwrap_or(if several.as_ref().is_some_and(spaced) { ' ' } else { ',' })
}

fn fields(line: &str, separator: char) -> Vec<String> {
    let mut fields: Vec<String> = if separator == ' ' {
        line.split(' ').filter(|field| !field.is_empty()).map(|field| field.trim_matches('"').to_owned()).collect()
    } else if line.contains('"') {
        let mut reader =
            csv::ReaderBuilder::new().has_headers(false).delimiter(separator as u8).from_reader(line.as_bytes());
        reader
            .records()
            .flatten()
            .next()
            .iter()
            .flatten()
            .map(|field| field.trim().trim_matches('"').to_owned())
            .collect()
    } else {
        line.split(separator).map(|field| field.trim().to_owned()).collect()
    };
    while fields.pop_if(|field| field.is_empty()).is_some() {}
    fields
}

/// A whole number, written as `2500`, `2500.0`, or with any one mark between its thousands.
pub fn whole(field: &str) -> Option<u64> {
    let digits = |text: &str| !text.is_empty() && text.bytes().all(|digit| digit.is_ascii_digit());
    let bare = field
        .rsplit_once(['.', ','])
        .filter(|(_, places)| ["0", "00"].contains(places))
        .map_or(field, |(whole, _)| whole);
    let Some(mark) = bare.chars().find(|each| !each.is_ascii_digit()) else { return bare.parse().ok() };
    let (first, rest) = bare.split_once(mark)?;
    let grouped = ",. '’_\u{a0}\u{202f}\u{2009}".contains(mark)
        && digits(first)
        && first.len() <= 3
        && !first.starts_with('0')
        && rest.split(mark).all(|group| digits(group) && group.len() == 3);
    bare.replace(mark, "").parse().ok().filter(|_| grouped)
}
