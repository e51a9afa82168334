//! Named values, one to a row, each with its interval and its digits.

use itertools::Itertools;

use super::canvas::{Area, Canvas, Type};
use super::scale::Scale;
use super::{Body, Datum, Gauge, Ink, UNFINISHED_NOTE};

const PADDING: f64 = 10.0;
/// The room for the ticks and the label under the rows.
const AXIS: f64 = 44.0;

pub struct Row {
    /// The heading that it stands under, or nothing.
    pub group: String,
    pub label: String,
    pub ink: Ink,
    pub datum: Option<Datum>,
}

pub struct Rows {
    pub gauge: Gauge,
    pub rows: Vec<Row>,
}

impl Rows {
    fn digits(&self, row: &Row) -> String {
        row.datum.map_or("no figure".to_owned(), |datum| datum.estimate.text(self.gauge.unit, "") + datum.star())
    }

    fn label_width(&self, width: f64) -> f64 {
        Type::LABEL.widest(self.rows.iter().map(|row| &row.label)).min(0.38 * width)
    }

    /// Each heading and row from the top: its lines, and the row unless it is a heading.
    fn entries(&self, width: f64) -> Vec<(Vec<String>, Option<&Row>)> {
        let (mut entries, label_width) = (Vec::new(), self.label_width(width));
        for group in self.rows.chunk_by(|a, b| a.group == b.group) {
            entries.extend((!group[0].group.is_empty()).then(|| (Type::STRONG.wrap(&group[0].group, width), None)));
            entries.extend(group.iter().map(|row| (Type::LABEL.wrap(&row.label, label_width), Some(row))));
        }
        entries
    }
}

fn depth(lines: &[String]) -> f64 {
    lines.len().max(1) as f64 * Type::LABEL.line_height() + PADDING
}

impl Body for Rows {
    fn heights(&self, width: f64) -> [f64; 2] {
        [self.entries(width).iter().map(|(lines, _)| depth(lines)).sum::<f64>() + AXIS; 2]
    }

    fn draw(&self, canvas: &Canvas<'_>, area: Area) {
        let digits = Type::LABEL.widest(self.rows.iter().map(|row| self.digits(row)));
        let span = [area.left + self.label_width(area.width()) + 20.0, area.right - digits - 20.0];
        let scale = Scale::of(&self.gauge, self.rows.iter().filter_map(|row| row.datum));
        let ticks = scale.ticks(
            (span[1] - span[0]) / (Type::MUTED.widest(scale.ticks(8.0).iter().map(|(_, text)| text)) + 20.0).max(50.0),
        );
        let stretch = (area.height() - AXIS) / (self.heights(area.width())[0] - AXIS);
        let mut top = area.top;
        for (lines, row) in self.entries(area.width()) {
            let bottom = top + depth(&lines) * stretch;
            let y = top.midpoint(bottom);
            canvas.paragraph(&lines, [area.left, y], if row.is_some() { Type::LABEL } else { Type::STRONG });
            if let Some(row) = row {
                let rule = |value, ink, width| {
                    canvas.line(&[top, bottom].map(|y| [scale.place(value, span), y]), ink, width, None)
                };
                ticks.iter().for_each(|&(value, _)| rule(value, Ink::Grid, 1.0));
                self.gauge.marks.iter().for_each(|&mark| rule(mark, Ink::Muted, 1.25));
                canvas.line(&span.map(|x| [x, y]), Ink::Grid, 1.0, None);
                canvas.text(&self.digits(row), [area.right, y], Type::LABEL.flush_right());
                if let Some(Datum { estimate, .. }) = row.datum {
                    estimate
                        .interval
                        .into_iter()
                        .for_each(|ends| canvas.interval(ends.map(|end| [scale.place(end, span), y]), false, row.ink));
                    canvas.marker([scale.place(estimate.value, span), y], 4.5, row.ink);
                }
            }
            top = bottom;
        }
        ticks.iter().for_each(|(value, text)| {
            canvas.text(text, [scale.place(*value, span), top + 13.0], Type::MUTED.centred())
        });
        let half = Type::MUTED.width(&self.gauge.label) / 2.0;
        canvas.text(
            &self.gauge.label,
            [span[0].midpoint(span[1]).max(area.left + half), area.bottom - 8.0],
            Type::MUTED.centred(),
        );
    }

    fn describe(&self) -> String {
        let name = |row: &Row| [&row.group, &row.label].into_iter().filter(|part| !part.is_empty()).join(", ");
        let rows = self.rows.iter().take(12).map(|row| format!("{}: {}", name(row), self.digits(row))).join("; ");
        format!(
            "{}. {rows}{}.",
            crate::text::capital(&self.gauge.label),
            if self.rows.len() > 12 { "; and more" } else { "" }
        )
    }

    fn notes(&self) -> Vec<String> {
        let data = || self.rows.iter().filter_map(|row| row.datum);
        let intervals =
            data().any(|datum| datum.estimate.interval.is_some()).then_some("Whiskers and brackets are 95% intervals.");
        intervals
            .into_iter()
            .chain(data().any(|datum| datum.flagged).then_some(UNFINISHED_NOTE))
            .map(str::to_owned)
            .collect()
    }
}
