//! Named values, one to a row: a label, a marker with its interval, and the figure in writing.

use itertools::Itertools;

use super::canvas::Canvas;
use super::geometry::Area;
use super::scale::{Scale, Tick};
use super::text_style::TextStyle;
use super::{Body, Datum, Gauge, Heights, Ink, footnotes};

/// How much taller a row is than its text.
const ROW_PADDING: f64 = 10.0;
/// The space on each side of the markers' column.
const COLUMN_GAP: f64 = 20.0;
/// The room under the rows, for the numbers and the label of the axis.
const AXIS_HEIGHT: f64 = 44.0;
/// The most of the width that the labels may take.
const MAX_LABEL_SHARE: f64 = 0.38;
const MIN_TICK_SPACING: f64 = 50.0;
const MARKER_RADIUS: f64 = 4.5;
/// The alt text names no more rows than this.
const MAX_ROWS_DESCRIBED: usize = 12;

pub struct Row {
    /// The heading that it stands under. An empty one is not drawn.
    pub group: String,
    pub label: String,
    pub ink: Ink,
    pub datum: Option<Datum>,
}

pub struct Rows {
    pub gauge: Gauge,
    pub rows: Vec<Row>,
}

impl Body for Rows {
    fn heights(&self, width: f64) -> Heights {
        let entries_height: f64 = self.entries(width).iter().map(Entry::height).sum();
        Heights::fixed(entries_height + AXIS_HEIGHT)
    }

    fn draw(&self, canvas: &Canvas<'_>, area: Area) {
        let axis = self.axis(area);
        // The entries grow alike to fill a taller chart.
        let stretch = (area.height() - AXIS_HEIGHT) / (self.heights(area.width()).preferred - AXIS_HEIGHT);
        let mut top = area.top;
        for entry in self.entries(area.width()) {
            let strip = Area { top, bottom: top + entry.height() * stretch, ..area };
            let text_start = [strip.left, strip.centre_y()];
            if let Some(row) = entry.row {
                canvas.paragraph(&entry.lines, text_start, TextStyle::LABEL);
                self.draw_row(canvas, row, strip, &axis);
            } else {
                canvas.paragraph(&entry.lines, text_start, TextStyle::STRONG);
            }
            top = strip.bottom;
        }
        self.draw_axis_labels(canvas, &axis, Area { top, ..area });
    }

    fn describe(&self) -> String {
        let described = self.rows.iter().take(MAX_ROWS_DESCRIBED);
        let rows = described.map(|row| format!("{}: {}", row.full_name(), self.figure_text(row))).join("; ");
        let rest = if self.rows.len() > MAX_ROWS_DESCRIBED { "; and more" } else { "" };
        format!("{}. {rows}{rest}.", crate::text::capital(&self.gauge.label))
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if self.data().any(Datum::has_interval) {
            notes.push("Whiskers and brackets are 95% intervals.".to_owned());
        }
        notes.extend(footnotes(self.data()));
        notes
    }
}

impl Rows {
    fn data(&self) -> impl Iterator<Item = Datum> {
        self.rows.iter().filter_map(|row| row.datum)
    }

    /// The text at the right end of a row: its value and interval.
    fn figure_text(&self, row: &Row) -> String {
        match row.datum {
            Some(datum) => datum.estimate.text(self.gauge.unit, "") + datum.footnote_mark(),
            None => "no figure".to_owned(),
        }
    }

    fn label_width(&self, width: f64) -> f64 {
        TextStyle::LABEL.max_width(self.rows.iter().map(|row| &row.label)).min(MAX_LABEL_SHARE * width)
    }

    /// The headings and rows, from the top.
    fn entries(&self, width: f64) -> Vec<Entry<'_>> {
        let label_width = self.label_width(width);
        let mut entries = Vec::new();
        for group in self.rows.chunk_by(|a, b| a.group == b.group) {
            let heading = &group[0].group;
            if !heading.is_empty() {
                entries.push(Entry { lines: TextStyle::STRONG.wrap(heading, width), row: None });
            }
            for row in group {
                entries.push(Entry { lines: TextStyle::LABEL.wrap(&row.label, label_width), row: Some(row) });
            }
        }
        entries
    }

    /// The axis takes the width that the labels and the written figures leave.
    fn axis(&self, area: Area) -> Axis {
        let figure_width = TextStyle::LABEL.max_width(self.rows.iter().map(|row| self.figure_text(row)));
        let left = area.left + self.label_width(area.width()) + COLUMN_GAP;
        let right = area.right - figure_width - COLUMN_GAP;
        let scale = Scale::of(&self.gauge, self.data());

        // A trial set of ticks shows how wide the labels are, and so how many fit.
        let tick_spacing = (Tick::max_label_width(&scale.ticks(8.0)) + 20.0).max(MIN_TICK_SPACING);
        let ticks = scale.ticks((right - left) / tick_spacing);
        Axis { scale, left, right, ticks }
    }

    /// Draws all of a row but its label. Each row has its own part of the grid, so that no line crosses a heading.
    fn draw_row(&self, canvas: &Canvas<'_>, row: &Row, strip: Area, axis: &Axis) {
        let vertical_at = |value| [[axis.x(value), strip.top], [axis.x(value), strip.bottom]];
        for tick in &axis.ticks {
            canvas.grid_line(vertical_at(tick.value));
        }
        for &mark in &self.gauge.marks {
            canvas.reference_line(vertical_at(mark));
        }

        let y = strip.centre_y();
        canvas.grid_line([[axis.left, y], [axis.right, y]]);
        canvas.text(&self.figure_text(row), [strip.right, y], TextStyle::LABEL.flush_right());
        if let Some(Datum { estimate, .. }) = row.datum {
            if let Some([low, high]) = estimate.interval {
                canvas.horizontal_whisker([[axis.x(low), y], [axis.x(high), y]], row.ink);
            }
            canvas.marker([axis.x(estimate.value), y], MARKER_RADIUS, row.ink);
        }
    }

    /// Draws the ticks' numbers and the gauge's label in the area under the rows.
    fn draw_axis_labels(&self, canvas: &Canvas<'_>, axis: &Axis, area: Area) {
        let style = TextStyle::MUTED.centred();
        for tick in &axis.ticks {
            canvas.text(&tick.label, [axis.x(tick.value), area.top + 13.0], style);
        }
        // The label is centred under the axis, unless it would then run off the left edge.
        let min_x = area.left + style.width(&self.gauge.label) / 2.0;
        let x = axis.left.midpoint(axis.right).max(min_x);
        canvas.text(&self.gauge.label, [x, area.bottom - 8.0], style);
    }
}

impl Row {
    /// The group and the label, as far as it has them.
    fn full_name(&self) -> String {
        [&self.group, &self.label].into_iter().filter(|part| !part.is_empty()).join(", ")
    }
}

/// A heading or a row, with its text broken into lines.
struct Entry<'a> {
    lines: Vec<String>,
    /// `None` for a heading.
    row: Option<&'a Row>,
}

impl Entry<'_> {
    fn height(&self) -> f64 {
        self.lines.len().max(1) as f64 * TextStyle::LABEL.line_height() + ROW_PADDING
    }
}

/// The horizontal axis that all rows share.
struct Axis {
    scale: Scale,
    left: f64,
    right: f64,
    ticks: Vec<Tick>,
}

impl Axis {
    fn x(&self, value: f64) -> f64 {
        self.scale.place(value, self.left, self.right)
    }
}
