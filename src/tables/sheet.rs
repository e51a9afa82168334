//! Tables of results, written as CSV, as JSON or for the terminal.

use std::fmt;
use std::io::{self, Write};

use comfy_table::{CellAlignment, Table, presets};
use itertools::Itertools;

/// A real number that is nearer to zero than this is written as 0.
const MIN_NONZERO: f64 = 1e-300;
/// A real number that is nearer to zero than this is written with an exponent, such as `1.5e-20`.
const MIN_WITHOUT_EXPONENT: f64 = 1e-6;

/// How a command prints its table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// For reading
    #[default]
    Table,
    /// A header and data only
    Csv,
    /// An array with an object for each row
    Json,
}

/// One value in a table.
#[derive(Clone, Debug, PartialEq)]
pub enum Field {
    /// A value that does not exist.
    Empty,
    Whole(u64),
    Real(f64),
    Text(String),
}

impl Field {
    fn for_csv(&self) -> String {
        match self {
            // A spreadsheet takes such text for a formula, unless a space comes first.
            Self::Text(text) if text.starts_with(['=', '+', '-', '@']) => format!(" {text}"),
            _ => self.to_string(),
        }
    }

    fn for_json(&self) -> String {
        match self {
            Self::Empty => "null".to_owned(),
            Self::Text(text) => serde_json::Value::from(text.as_str()).to_string(),
            _ => self.to_string(),
        }
    }
}

impl From<String> for Field {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Field {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<u64> for Field {
    fn from(number: u64) -> Self {
        Self::Whole(number)
    }
}

impl From<u32> for Field {
    fn from(number: u32) -> Self {
        Self::Whole(number.into())
    }
}

impl From<f64> for Field {
    fn from(number: f64) -> Self {
        if number.is_finite() { Self::Real(number) } else { Self::Empty }
    }
}

impl<T: Into<Self>> From<Option<T>> for Field {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => Ok(()),
            Self::Whole(number) => number.fmt(f),
            Self::Text(text) => f.write_str(text),
            Self::Real(number) => write_real(*number, f),
        }
    }
}

/// Rounds to nine significant digits. Systems' logarithms may differ in their last bits, and this hides those bits so
/// that every machine writes the same file.
fn write_real(number: f64, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let rounded: f64 = format!("{number:.8e}").parse().unwrap_or(number);
    if rounded.abs() < MIN_NONZERO {
        f.write_str("0")
    } else if rounded.abs() < MIN_WITHOUT_EXPONENT {
        write!(f, "{rounded:e}")
    } else {
        fmt::Display::fmt(&rounded, f)
    }
}

/// Rows that begin alike. The fields that they share are formatted once, which matters in a long table.
pub struct RowGroup {
    /// The first fields of every row.
    pub shared: Vec<Field>,
    /// The other fields of each row.
    pub rests: Vec<Vec<Field>>,
}

/// A table whose rows are made as they are written, so its size costs no memory.
pub struct Sheet<'a> {
    pub columns: Vec<String>,
    pub(super) groups: Box<dyn Iterator<Item = RowGroup> + 'a>,
}

impl<'a> Sheet<'a> {
    /// This table, and then the rows of another with the same columns.
    pub fn followed_by(self, other: Self) -> Self {
        Self { columns: self.columns, groups: Box::new(self.groups.chain(other.groups)) }
    }

    pub fn rows(self) -> impl Iterator<Item = Vec<Field>> + 'a {
        let rows_of = |RowGroup { shared, rests }| rests.into_iter().map(move |rest| [shared.clone(), rest].concat());
        self.groups.flat_map(rows_of)
    }

    /// The table as the bytes of a CSV file.
    pub fn into_csv(self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write_csv(&mut bytes).expect("writing to memory cannot fail");
        bytes
    }

    pub fn write(self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Table => write_for_reading(self.columns.clone(), self.rows().collect(), out),
            Format::Csv => self.write_csv(out).map_err(into_io_error),
            Format::Json => self.write_json(out),
        }
    }

    fn write_csv(self, out: &mut dyn Write) -> csv::Result<()> {
        let mut writer = csv::Writer::from_writer(out);
        writer.write_record(self.columns.iter().map(|name| Field::from(name.as_str()).for_csv()))?;
        for RowGroup { shared, rests } in self.groups {
            let mut record: csv::ByteRecord = shared.iter().map(Field::for_csv).collect();
            for rest in rests {
                record.truncate(shared.len());
                record.extend(rest.iter().map(Field::for_csv));
                writer.write_byte_record(&record)?;
            }
        }
        Ok(writer.flush()?)
    }

    fn write_json(self, out: &mut dyn Write) -> io::Result<()> {
        let columns = self.columns.clone();
        write!(out, "[")?;
        for (number, row) in self.rows().enumerate() {
            let comma = if number > 0 { "," } else { "" };
            let mut members = columns.iter().zip(row).map(|(name, field)| format!("\"{name}\": {}", field.for_json()));
            write!(out, "{comma}\n  {{{}}}", members.join(", "))?;
        }
        writeln!(out, "\n]")
    }
}

/// A table for the terminal, with its columns aligned.
pub fn write_for_reading(columns: Vec<String>, rows: Vec<Vec<Field>>, out: &mut dyn Write) -> io::Result<()> {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(columns);
    let rows: Vec<Vec<String>> = rows.into_iter().map(|row| row.iter().map(Field::to_string).collect()).collect();
    for (place, column) in table.column_iter_mut().enumerate() {
        if rows.iter().all(|row| looks_like_a_number(&row[place])) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    writeln!(out, "{}", table.add_rows(rows).trim_fmt())
}

/// Unwraps an error of the output itself, so that the caller can still recognise its kind, such as a closed pipe.
fn into_io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}

/// Empty text passes too, so a gap does not keep a column of numbers from being aligned to the right.
fn looks_like_a_number(text: &str) -> bool {
    text.chars().all(|character| character.is_ascii_digit() || ",.%-+".contains(character))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_field_is_a_formula_or_not_a_number() {
        let row = vec!["- | 7+1".into(), f64::NAN.into(), (-0.0).into(), (1.0 / 3.0).into(), 1.5e-20.into()];
        let mut csv = Vec::new();
        let columns = ["a", "b", "c", "d", "e"].map(str::to_owned).to_vec();
        let group = RowGroup { shared: row, rests: vec![Vec::new()] };
        Sheet { columns, groups: Box::new([group].into_iter()) }.write(Format::Csv, &mut csv).unwrap();
        assert_eq!(String::from_utf8(csv).unwrap(), "a,b,c,d,e\n - | 7+1,,0,0.333333333,1.5e-20\n");
    }
}
