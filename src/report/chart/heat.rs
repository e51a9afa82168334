//! A table of values, shaded by size.

use itertools::Itertools;

use super::canvas::{Area, Canvas, Type};
use super::{Body, Datum, Gauge, Theme, UNFINISHED_NOTE};
use crate::stats::Unit;

const LINE: f64 = 22.0;

pub struct Heat {
    pub gauge: Gauge,
    /// What the rows stand for, and the columns.
    pub titles: [String; 2],
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    /// Row by row.
    pub cells: Vec<Option<Datum>>,
}

impl Heat {
    fn data(&self) -> impl Iterator<Item = Datum> {
        self.cells.iter().flatten().copied()
    }

    fn range(&self) -> [f64; 2] {
        self.data().map(|datum| datum.estimate.value).minmax().into_option().unwrap_or_default().into()
    }

    /// Whether each cell has room for its own interval.
    fn is_roomy(&self) -> bool {
        self.columns.len() <= 8 && self.rows.len() <= 10
    }

    /// A cell's figure, and how far its interval reaches.
    fn digits(&self, datum: Datum) -> [String; 2] {
        let (estimate, unit) = (datum.estimate, self.gauge.unit);
        let decimals = estimate.decimals(unit).min(if self.is_roomy() { 2 } else { 1 });
        let reach = estimate
            .interval
            .map(|_| format!("±{}", unit.of_difference().write(rounded_up(reach(datum), unit, decimals), decimals)));
        [unit.write(estimate.value, decimals) + datum.star(), reach.filter(|_| self.is_roomy()).unwrap_or_default()]
    }

    /// The width of the row labels, the width of a column, the height of the column labels and that of a row.
    fn layout(&self, width: f64) -> [f64; 4] {
        let labels = Type::LABEL.widest(&self.rows).min(0.25 * width);
        let column = (width - labels - 10.0) / self.columns.len() as f64;
        let depth = |texts: &[String], width| {
            texts.iter().map(|text| Type::LABEL.wrap(text, width).len()).max().unwrap_or(1) as f64
                * Type::LABEL.line_height()
        };
        let least: f64 = if self.is_roomy() { 42.0 } else { 22.0 };
        [labels, column, depth(&self.columns, column - 4.0) + 6.0, least.max(depth(&self.rows, labels) + 4.0)]
    }

    /// From -1 to 1 around the gauge's mark, or else from 0 to 1. Grey has only one direction.
    fn level(&self, value: f64, theme: Theme) -> f64 {
        let [low, high] = self.range();
        match self.gauge.marks.first().filter(|_| theme != Theme::Print) {
            // Differences that chance could make stay pale.
            Some(mark) => {
                (value - mark)
                    / self
                        .data()
                        .map(reach)
                        .fold((high - mark).max(mark - low), |most, reach| most.max(3.0 * reach))
                        .max(1e-9)
            }
            None => (value - low) / (high - low).max(1e-9),
        }
    }
}

fn reach(datum: Datum) -> f64 {
    datum.estimate.ends().map(|end| (end - datum.estimate.value).abs()).into_iter().fold(0.0, f64::max)
}

fn rounded_up(value: f64, unit: Unit, decimals: usize) -> f64 {
    let step = unit.scale() * 10f64.powi(decimals as i32);
    (value * step).ceil() / step
}

impl Body for Heat {
    fn heights(&self, width: f64) -> [f64; 2] {
        let [_, _, heading, row] = self.layout(width);
        [2.0 * LINE + heading + row * self.rows.len() as f64; 2]
    }

    fn draw(&self, canvas: &Canvas<'_>, area: Area) {
        let [labels, column, heading, _] = self.layout(area.width());
        let grid = Area { left: area.left + labels + 10.0, top: area.top + 2.0 * LINE + heading, ..area };
        let row = grid.height() / self.rows.len() as f64;
        canvas.text(&crate::text::capital(&self.gauge.label), [area.left, area.top + 6.0], Type::MUTED);
        canvas.text(&format!("↓ {}", self.titles[0]), [area.left, area.top + LINE + 8.0], Type::STRONG);
        canvas.text(&format!("{} →", self.titles[1]), [area.right, area.top + LINE + 8.0], Type::STRONG.flush_right());
        for (place, label) in self.columns.iter().enumerate() {
            let at = [grid.left + (place as f64 + 0.5) * column, grid.top - heading / 2.0];
            canvas.paragraph(&Type::LABEL.wrap(label, column - 4.0), at, Type::LABEL.centred());
        }
        for (place, label) in self.rows.iter().enumerate() {
            canvas.paragraph(
                &Type::LABEL.wrap(label, labels),
                [grid.left - 10.0, grid.top + (place as f64 + 0.5) * row],
                Type::LABEL.flush_right(),
            );
        }
        let widest = Type::LABEL.widest(self.data().map(|datum| self.digits(datum)[0].clone()));
        let size = Type::LABEL.size * ((column - 5.0) / widest).min(1.0);
        for (place, datum) in self.cells.iter().enumerate() {
            let (left, top) = (
                grid.left + (place % self.columns.len()) as f64 * column,
                grid.top + (place / self.columns.len()) as f64 * row,
            );
            let cell = Area { left: left + 1.0, top: top + 1.0, right: left + column - 1.0, bottom: top + row - 1.0 };
            let [x, y] = cell.centre();
            let Some(datum) = *datum else {
                canvas.text("–", [x, y], Type::MUTED.centred());
                continue;
            };
            let ([fill, ink], [figure, reach]) =
                (canvas.theme.shade(self.level(datum.estimate.value, canvas.theme)), self.digits(datum));
            canvas.fill(cell, fill);
            canvas.text(
                &figure,
                [x, if reach.is_empty() { y } else { y - 6.5 }],
                Type { size, ink, ..Type::LABEL.centred() },
            );
            if !reach.is_empty() {
                canvas.text(&reach, [x, y + 7.5], Type { size: 11.0, ink, ..Type::LABEL.centred() });
            }
        }
    }

    fn describe(&self) -> String {
        let [low, high] = self.range().map(|value| self.gauge.unit.write(value, 1));
        format!(
            "A shaded table of {} by {} and {}, from {low} to {high}.",
            self.gauge.label, self.titles[0], self.titles[1]
        )
    }

    fn notes(&self) -> Vec<String> {
        let unit = self.gauge.unit.of_difference();
        let widest = unit.write(rounded_up(self.data().map(reach).fold(0.0, f64::max), unit, 1), 1);
        let interval = if self.is_roomy() {
            "± covers the 95% interval.".to_owned()
        } else {
            format!("Every 95% interval is within ±{widest}{}.", if unit == Unit::Plain { "" } else { " points" })
        };
        std::iter::once(interval)
            .chain(self.data().any(|datum| datum.flagged).then(|| UNFINISHED_NOTE.to_owned()))
            .collect()
    }
}
