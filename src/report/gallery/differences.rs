//! Charts of what a change of rule does.

use super::facet::Facet;
use super::layout::{Gallery, Points, showing_at_most};
use crate::experiment::{Axis, Experiment};
use crate::report::Chart;
use crate::report::chart::{Datum, Gauge, Ink, Mark, Panel, Plot, Row, Rows, Series};
use crate::stats::Unit;
use crate::study::Family;

const MAX_PAIRS: usize = 3;
const MAX_STEPS_AS_PANELS: usize = 3;
const MAX_STEPS_AS_ROWS: usize = 10;

impl Gallery<'_> {
    /// How a figure changes with each step along an axis: as lines over a numeric axis if one suits, or else as rows.
    pub fn differences(&self, family: &Family) -> Chart {
        let differences = Differences { gallery: self, experiment: self.experiment, family };
        match differences.x_axis() {
            Some(x_axis) => differences.as_lines(x_axis),
            None => differences.as_rows(),
        }
    }
}

/// What goes into the chart of one family of comparisons.
struct Differences<'a> {
    gallery: &'a Gallery<'a>,
    experiment: &'a Experiment,
    family: &'a Family,
}

impl Differences<'_> {
    /// The family's own axis if it is numeric, and otherwise the swept numeric axis with the most values.
    fn x_axis(&self) -> Option<Axis> {
        let experiment = self.experiment;
        if experiment.is_numeric(self.family.axis) {
            // A single step would be a line of one point.
            return if self.step_count() > 1 { Some(self.family.axis) } else { None };
        }
        let numeric = experiment.swept().into_iter().filter(|&axis| experiment.is_numeric(axis));
        numeric.max_by_key(|&axis| experiment.len(axis))
    }

    fn as_rows(&self) -> Chart {
        let axis = self.family.axis;
        let other_axes = self.gallery.choose_panels(&[axis]);
        let mut rows = Vec::new();
        for step_number in (0..self.step_count()).take(MAX_STEPS_AS_ROWS) {
            let change = self.family.step_label(self.experiment, step_number);
            for cell in other_axes.cells(self.experiment, self.gallery.reference) {
                let datum = self.datum(cell.index, step_number);
                if cell.label.is_empty() {
                    rows.push(Row { group: String::new(), label: change.clone(), ink: Ink::Plain, datum });
                } else {
                    rows.push(Row { group: format!("from {change}"), label: cell.label, ink: Ink::Plain, datum });
                }
            }
        }
        let varied = [[axis].as_slice(), &other_axes.axes].concat();
        let chart = self.gallery.chart(&self.name(), &self.title(), &varied, Rows { gauge: self.gauge(), rows });
        self.with_steps_up_to(MAX_STEPS_AS_ROWS, chart)
    }

    /// A panel for each featured pair. If `x_axis` is not the family's own, each step gets such panels too.
    fn as_lines(&self, x_axis: Axis) -> Chart {
        let experiment = self.experiment;
        let axis = self.family.axis;
        let pairs = Facet::pairs(experiment, experiment.featured_pairs(MAX_PAIRS));
        let mut panels = Vec::new();
        for pair in pairs.cells(experiment, self.gallery.reference) {
            if x_axis == axis {
                panels.push(panel_of_one_line(pair.label, self.points_by_step(pair.index)));
            } else {
                for step_number in (0..self.step_count()).take(MAX_STEPS_AS_PANELS) {
                    let points = self.gallery.points_along(pair.index, x_axis, |index| self.datum(index, step_number));
                    panels.push(panel_of_one_line(self.panel_title(step_number, &pair.label), points));
                }
            }
        }

        let mut x_label = experiment.spec(x_axis).map_or("", |spec| spec.help).to_owned();
        if x_axis == axis {
            x_label += ", each against the value before it";
        }
        let varied = [[axis, x_axis].as_slice(), &pairs.axes].concat();
        let plot = Plot { across: x_label, names: &[], gauge: self.gauge(), panels };
        let chart = self.gallery.chart(&self.name(), &self.title(), &varied, plot);
        if x_axis == axis { chart } else { self.with_steps_up_to(MAX_STEPS_AS_PANELS, chart) }
    }

    fn with_steps_up_to(&self, most: usize, chart: Chart) -> Chart {
        showing_at_most(chart, most, self.step_count(), "comparisons", "comparisons.csv")
    }

    fn step_count(&self) -> usize {
        self.family.steps.len()
    }

    /// The difference over one step, with every other axis as in the cell at `index`.
    fn datum(&self, index: usize, step_number: usize) -> Option<Datum> {
        self.family.at(self.experiment, index, step_number).difference.map(Datum::from)
    }

    /// Each step's difference, placed at the value that the step leads to.
    fn points_by_step(&self, index: usize) -> Points {
        let axis = self.family.axis;
        let mut points = Vec::new();
        for (step_number, step) in self.family.steps.iter().enumerate() {
            points.push((self.experiment.number(axis, step.to), self.datum(index, step_number)));
        }
        points
    }

    fn name(&self) -> String {
        format!("difference-in-{}-by-{}", self.family.figure.name, self.experiment.name(self.family.axis))
    }

    fn title(&self) -> String {
        let figure = self.family.figure.title;
        if self.step_count() == 1 {
            format!("the change in {figure} from {}", self.family.step_label(self.experiment, 0))
        } else {
            format!("the change in {figure}, by {}", self.experiment.title(self.family.axis))
        }
    }

    fn gauge(&self) -> Gauge {
        let figure = self.family.figure;
        let noun = if figure.unit == Unit::Plain { figure.label } else { figure.noun };
        Gauge::of_changes(&format!("change, in {noun}"), figure.unit)
    }

    /// A lone step is already named in the chart's title, so its panels name only their policies.
    fn panel_title(&self, step_number: usize, policies: &str) -> String {
        if self.step_count() == 1 {
            policies.to_owned()
        } else if policies.is_empty() {
            self.family.step_label(self.experiment, step_number)
        } else {
            format!("{}; {policies}", self.family.step_label(self.experiment, step_number))
        }
    }
}

fn panel_of_one_line(title: String, points: Points) -> Panel {
    Panel { title, series: vec![Series { label: String::new(), ink: Ink::Plain, mark: Mark::Line, points }] }
}
