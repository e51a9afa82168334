//! Charts of what a change of rule does.

use itertools::Itertools;

use super::layout::{Facet, Gallery};
use crate::report::Chart;
use crate::report::chart::{Datum, Gauge, Ink, Mark, Panel, Plot, Row, Rows, Series};
use crate::stats::Unit;
use crate::study::Family;

const MAX_PAIRS: usize = 3;
/// The most pairs of words, as panels and as rows.
const MAX_PANELS: usize = 3;
const MAX_ROWS: usize = 10;

impl Gallery<'_> {
    pub fn differences(&self, family: &Family) -> Chart {
        let experiment = self.experiment;
        let &Family { axis, figure, .. } = family;
        let (pairs, steps) =
            (Facet::pairs(experiment, experiment.featured_pairs(MAX_PAIRS)), Family::steps(experiment, axis));
        let datum = |index, step| family.at(experiment, index, step).difference.map(Datum::from);
        let change = |step: [usize; 2]| step.map(|place| experiment.label(axis, place)).join(" to ");
        let noun = if figure.unit == Unit::Plain { figure.label } else { figure.noun };
        let gauge = Gauge {
            label: format!("change, in {noun}"),
            unit: figure.unit.of_difference(),
            marks: vec![0.0],
            from_zero: false,
        };
        let name = format!("difference-in-{}-by-{}", figure.name, experiment.name(axis));
        let title = match steps[..] {
            [only] => format!("how {} changes from {}", figure.title, change(only)),
            _ => format!("how {} changes with the {}", figure.title, experiment.title(axis)),
        };
        let numeric = experiment
            .swept()
            .into_iter()
            .filter(|&other| experiment.is_numeric(other))
            .max_by_key(|&other| (other == axis, experiment.len(other)));
        let Some((across, spec)) = numeric
            .filter(|&across| across != axis || steps.len() > 1)
            .and_then(|across| Some((across, experiment.spec(across)?)))
        else {
            let cells = self.panels(&[axis]);
            let mut rows = Vec::new();
            for (&step, (_, label, index)) in
                steps.iter().take(MAX_ROWS).cartesian_product(cells.cells(experiment, self.reference))
            {
                let (group, label) =
                    if label.is_empty() { (label, change(step)) } else { (format!("from {}", change(step)), label) };
                rows.push(Row { group, label, ink: Ink::Plain, datum: datum(index, step) });
            }
            return self.chart(&name, &title, &[&[axis], &cells.axes], Rows { gauge, rows });
        };
        let mut panels = Vec::new();
        for (_, pairing, index) in pairs.cells(experiment, self.reference) {
            let line = |title, points| Panel {
                title,
                series: vec![Series { label: String::new(), ink: Ink::Plain, mark: Mark::Line, points }],
            };
            if across == axis {
                panels.push(line(
                    pairing,
                    steps.iter().map(|&step| (experiment.number(axis, step[1]), datum(index, step))).collect(),
                ));
                continue;
            }
            for &step in steps.iter().take(MAX_PANELS) {
                let title = (steps.len() > 1)
                    .then(|| change(step))
                    .into_iter()
                    .chain([pairing.clone()])
                    .filter(|part| !part.is_empty())
                    .join("; ");
                panels.push(line(title, self.points(index, across, |index| datum(index, step))));
            }
        }
        let label = if across == axis {
            format!("{}, each against the value before it", spec.help)
        } else {
            spec.help.to_owned()
        };
        self.chart(&name, &title, &[&[axis, across], &pairs.axes], Plot { across: label, names: &[], gauge, panels })
    }
}
