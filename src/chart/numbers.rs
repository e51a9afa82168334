//! A chart's plotted numbers as a table, in the shape that a spreadsheet or Datawrapper draws from.

use itertools::Itertools;

use super::datum::xs;
use super::{Datum, Gauge, Series};
use crate::stats::Unit;
use crate::tables::{Columns, Field, Sheet};
use crate::text::capital;

/// A row for each place along a chart, and a column for each of its series.
pub struct Numbers {
    /// The columns that say what each row is, with their headings.
    keys: Vec<(String, Vec<Field>)>,
    /// Each with its name. One without a name is called after the gauge.
    series: Vec<(String, Vec<Option<Datum>>)>,
    gauge: Gauge,
}

impl Numbers {
    pub fn new(gauge: &Gauge) -> Self {
        Self { keys: Vec::new(), series: Vec::new(), gauge: gauge.clone() }
    }

    pub fn key(mut self, heading: &str, fields: impl IntoIterator<Item: Into<Field>>) -> Self {
        self.keys.push((capital(heading), fields.into_iter().map(Into::into).collect()));
        self
    }

    pub fn series(mut self, name: &str, data: impl IntoIterator<Item: Into<Option<Datum>>>) -> Self {
        self.series.push((name.to_owned(), data.into_iter().map(Into::into).collect()));
        self
    }

    /// A row for each x that some series has. `key` gives what stands for an x.
    pub fn of_series(across: &str, key: impl Fn(f64) -> Field, all: &[Series], gauge: &Gauge) -> Self {
        let xs = xs(all);
        let mut numbers = Self::new(gauge).key(across, xs.iter().copied().map(key));
        for series in all {
            let datum_at = |x: &f64| series.known_points().find(|(own, _)| own == x).map(|(_, datum)| datum);
            numbers = numbers.series(&series.label, xs.iter().map(datum_at));
        }
        numbers
    }

    /// The values come before all the intervals, so that a block of columns can be charted as it stands.
    pub fn sheet(&self) -> Sheet<'_> {
        let in_unit = |value: f64| value * self.gauge.unit.scale();
        let mut columns = Columns::<usize>::new();
        for (heading, fields) in &self.keys {
            columns = columns.column(heading, |&row| fields[row].clone());
        }
        for (name, data) in &self.series {
            columns =
                columns.column(&self.heading(name), move |&row| data[row].map(|datum| in_unit(datum.estimate.value)));
        }
        let has_intervals = |data: &[Option<Datum>]| data.iter().flatten().any(|datum| datum.has_interval());
        for (name, data) in self.series.iter().filter(|(_, data)| has_intervals(data)) {
            for (end, word) in ["low", "high"].into_iter().enumerate() {
                let heading = format!("{}, 95% {word}", self.heading(name));
                columns = columns.column(&heading, move |&row| Some(in_unit(data[row]?.estimate.interval?[end])));
            }
        }
        let rows = 0..self.keys[0].1.len();
        let has_notes = rows.clone().any(|row| !self.note(row).is_empty());
        columns.column_if(has_notes, "Note", |&row| self.note(row)).sheet(rows)
    }

    fn heading(&self, name: &str) -> String {
        let name = if name.is_empty() { capital(&self.gauge.label) } else { name.to_owned() };
        if self.gauge.unit == Unit::Percent { format!("{name} (%)") } else { name }
    }

    /// The footnotes of a row's values.
    fn note(&self, row: usize) -> String {
        let note_on = |(name, data): &(String, Vec<Option<Datum>>)| {
            let doubts = data[row].filter(|datum| datum.is_in_doubt())?.doubts().join(" ");
            Some(if name.is_empty() { doubts } else { format!("{name}: {doubts}") })
        };
        self.series.iter().filter_map(note_on).join(" ")
    }
}
