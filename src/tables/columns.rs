//! Declaring the columns of a table.

use super::sheet::RowGroup;
use super::{Field, Sheet};
use crate::experiment::{Cell, Experiment};
use crate::games::Seat;
use crate::stats::Estimate;

/// Appends one or more fields of a row.
type Filler<'a, Row> = Box<dyn Fn(&Row, &mut Vec<Field>) + 'a>;

/// The columns of a table whose rows are made from values of the type `Row`.
pub struct Columns<'a, Row> {
    names: Vec<String>,
    fillers: Vec<Filler<'a, Row>>,
}

impl<'a, Row: 'a> Columns<'a, Row> {
    pub fn new() -> Self {
        Self { names: Vec::new(), fillers: Vec::new() }
    }

    pub fn column<T: Into<Field>>(mut self, name: &str, value: impl Fn(&Row) -> T + 'a) -> Self {
        self.names.push(name.to_owned());
        self.fillers.push(Box::new(move |row, fields| fields.push(value(row).into())));
        self
    }

    /// A column that only some tables of this kind have.
    pub fn column_if<T: Into<Field>>(self, is_there: bool, name: &str, value: impl Fn(&Row) -> T + 'a) -> Self {
        if is_there { self.column(name, value) } else { self }
    }

    /// Three columns: a figure, and the ends of its interval as `NAME_low` and `NAME_high`.
    pub fn with_interval<E: Into<Option<Estimate>>>(mut self, name: &str, estimate: impl Fn(&Row) -> E + 'a) -> Self {
        self.names.extend([name.to_owned(), format!("{name}_low"), format!("{name}_high")]);
        self.fillers.push(Box::new(move |row, fields| {
            let estimate: Option<Estimate> = estimate(row).into();
            let interval = estimate.and_then(|estimate| estimate.interval);
            fields.push(estimate.map(|estimate| estimate.value).into());
            fields.push(interval.map(|[low, _]| low).into());
            fields.push(interval.map(|[_, high]| high).into());
        }));
        self
    }

    /// The variant columns: the game, the preset and the rule options.
    pub fn variant(self, experiment: &Experiment, cell: fn(&Row) -> &Cell) -> Self {
        let kind = experiment.kind;
        let mut columns =
            self.column("game", move |_| kind.to_string()).column("preset", move |row| cell(row).preset.clone());
        for (option, spec) in experiment.listed_options() {
            columns = columns.column(spec.name, move |row| {
                let value = cell(row).variant.get(option);
                if spec.is_numeric() { Field::from(spec.number(value)) } else { Field::from(spec.write(value)) }
            });
        }
        columns
    }

    /// The cell columns: its number, the variant columns and the two policies.
    pub fn cell(self, experiment: &Experiment, cell: fn(&Row) -> &Cell) -> Self {
        self.column("cell", move |row| cell(row).number.0)
            .variant(experiment, cell)
            .column("first_policy", move |row| cell(row).policy(Seat::First))
            .column("second_policy", move |row| cell(row).policy(Seat::Second))
    }

    fn fields(&self, row: &Row) -> Vec<Field> {
        let mut fields = Vec::with_capacity(self.names.len());
        for fill in &self.fillers {
            fill(row, &mut fields);
        }
        fields
    }

    /// The table with these rows.
    pub fn sheet(self, rows: impl IntoIterator<Item = Row, IntoIter: 'a>) -> Sheet<'a> {
        self.grouped_sheet(Columns::new(), rows.into_iter().map(|row| (row, vec![()])))
    }

    /// A table whose rows come in groups that share these columns, and differ in the `inner` ones that follow.
    pub fn grouped_sheet<Inner: 'a>(
        self,
        inner: Columns<'a, Inner>,
        groups: impl Iterator<Item = (Row, Vec<Inner>)> + 'a,
    ) -> Sheet<'a> {
        let names = [self.names.clone(), inner.names.clone()].concat();
        let groups = groups.map(move |(shared, rows)| RowGroup {
            shared: self.fields(&shared),
            rests: rows.iter().map(|row| inner.fields(row)).collect(),
        });
        Sheet { columns: names, groups: Box::new(groups) }
    }
}
