//! Tables of results, written as CSV, as JSON or for the terminal.

use std::fmt;
use std::io::{self, Write};

use comfy_table::{CellAlignment, Table, presets};
use strum::{EnumMessage, VariantArray};

/// How a command prints its table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumMessage, VariantArray)]
#[strum(serialize_all = "lowercase")]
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
    /// Nine significant digits hide the last bits, in which systems' logarithms may differ.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => Ok(()),
            Self::Whole(number) => number.fmt(f),
            Self::Text(text) => f.write_str(text),
            Self::Real(number) => match format!("{number:.8e}").parse::<f64>().unwrap_or(*number) {
                rounded if rounded.abs() < 1e-300 => f.write_str("0"),
                rounded if rounded.abs() < 1e-6 => write!(f, "{rounded:e}"),
                rounded => rounded.fmt(f),
            },
        }
    }
}

/// Rows that begin alike. The fields that they share are formatted once, which matters in a long table.
pub struct Group {
    pub shared: Vec<Field>,
    /// The other fields of each row.
    pub rests: Vec<Vec<Field>>,
}

/// A table whose rows are made as they are written, so its size costs no memory.
pub struct Sheet<'a> {
    pub columns: Vec<String>,
    groups: Box<dyn Iterator<Item = Group> + 'a>,
}

impl<'a> Sheet<'a> {
    pub(super) fn grouped(columns: Vec<String>, groups: impl Iterator<Item = Group> + 'a) -> Self {
        Self { columns, groups: Box::new(groups) }
    }

    pub(super) fn new(
        columns: impl IntoIterator<Item: Into<String>>,
        rows: impl Iterator<Item = Vec<Field>> + 'a,
    ) -> Self {
        let groups = rows.map(|row| Group { shared: row, rests: vec![Vec::new()] });
        Self::grouped(columns.into_iter().map(Into::into).collect(), groups)
    }

    /// This table, and then the rows of another with the same columns.
    pub fn followed_by(self, other: Self) -> Self {
        Self { columns: self.columns, groups: Box::new(self.groups.chain(other.groups)) }
    }

    pub fn rows(self) -> impl Iterator<Item = Vec<Field>> + 'a {
        self.groups
            .flat_map(|Group { shared, rests }| rests.into_iter().map(move |rest| [shared.clone(), rest].concat()))
    }

    /// The table as the bytes of a CSV file.
    pub fn into_csv(self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write_csv(&mut bytes).expect("writing to memory cannot fail");
        bytes
    }

    pub fn write(self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Table => self.write_table(out),
            Format::Csv => self.write_csv(out).map_err(|error| match error.into_kind() {
                csv::ErrorKind::Io(error) => error,
                other => io::Error::other(format!("{other:?}")),
            }),
            Format::Json => self.write_json(out),
        }
    }

    fn write_csv(self, out: &mut dyn Write) -> csv::Result<()> {
        let mut writer = csv::Writer::from_writer(out);
        writer.write_record(&self.columns)?;
        for Group { shared, rests } in self.groups {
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
        for (place, row) in self.rows().enumerate() {
            let pairs: Vec<String> =
                columns.iter().zip(row).map(|(name, field)| format!("\"{name}\": {}", field.for_json())).collect();
            write!(out, "{}\n  {{{}}}", if place > 0 { "," } else { "" }, pairs.join(", "))?;
        }
        writeln!(out, "\n]")
    }

    fn write_table(self, out: &mut dyn Write) -> io::Result<()> {
        let mut table = Table::new();
        table.load_style(presets::NOTHING).set_header(&self.columns);
        let rows: Vec<Vec<String>> = self.rows().map(|row| row.iter().map(Field::to_string).collect()).collect();
        for (place, column) in table.column_iter_mut().enumerate() {
            let is_number = |text: &str| text.chars().all(|each| each.is_ascii_digit() || ",.%-+".contains(each));
            if rows.iter().all(|row| is_number(&row[place])) {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        writeln!(out, "{}", table.add_rows(rows).trim_fmt())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_field_is_a_formula_or_not_a_number() {
        let row = vec!["- | 7+1".into(), f64::NAN.into(), (-0.0).into(), (1.0 / 3.0).into(), 1.5e-20.into()];
        let mut csv = Vec::new();
        Sheet::new(["a", "b", "c", "d", "e"], [row].into_iter()).write(Format::Csv, &mut csv).unwrap();
        assert_eq!(String::from_utf8(csv).unwrap(), "a,b,c,d,e\n - | 7+1,,0,0.333333333,1.5e-20\n");
    }
}
