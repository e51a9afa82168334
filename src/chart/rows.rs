//! Named values, one to a row. They are bars if the gauge starts at zero, and otherwise dots.

use itertools::Itertools;

use super::canvas::Canvas;
use super::datum::footnotes;
use super::geometry::Area;
use super::scale::{Scale, Tick};
use super::text_style::TextStyle;
use super::{Body, Datum, Gauge, Heights, Ink, Numbers};
use crate::text::capital;

/// How much taller a row is than its text.
const ROW_PADDING: f64 = 14.0;
/// Rows grow to fill a taller chart, but no more than this many times.
const MAX_STRETCH: f64 = 2.5;
const BAR_HEIGHT: f64 = 22.0;
const BAND_HEIGHT: f64 = 13.0;
const BAND_OPACITY: f64 = 0.22;
const DOT_RADIUS: f64 = 5.0;
/// The space between the labels and the plot, and between a bar and its value.
const LABEL_GAP: f64 = 18.0;
const VALUE_GAP: f64 = 8.0;
/// The room under the rows, for the numbers and the label of the axis.
const AXIS_HEIGHT: f64 = 44.0;
/// The most of the width that the labels may take.
const MAX_LABEL_SHARE: f64 = 0.36;
const MIN_TICK_SPACING: f64 = 56.0;
/// The alt text names no more rows than this.
const MAX_ROWS_DESCRIBED: usize = 12;

pub struct Row {
    /// The heading that it stands under. An empty one is not drawn.
    pub group: String,
    pub label: String,
    /// A few words in small print under the label, such as "standard game".
    pub remark: Option<&'static str>,
    pub ink: Ink,
    pub datum: Option<Datum>,
}

pub struct Rows {
    pub gauge: Gauge,
    pub rows: Vec<Row>,
}

impl Body for Rows {
    fn heights(&self, width: f64) -> Heights {
        let entries_height: f64 = self.entries(width).iter().map(RowOrHeading::height).sum();
        Heights::fixed(entries_height + AXIS_HEIGHT)
    }

    fn draw(&self, canvas: &Canvas<'_>, area: Area) {
        let axis = self.axis(area);
        let needed = self.heights(area.width()).preferred - AXIS_HEIGHT;
        let stretch = ((area.height() - AXIS_HEIGHT) / needed).min(MAX_STRETCH);
        let mut top = area.top + (area.height() - AXIS_HEIGHT - stretch * needed) / 2.0;
        for entry in self.entries(area.width()) {
            let strip = Area { top, bottom: top + entry.height() * stretch, ..area };
            entry.write(canvas, strip);
            if let Some(row) = entry.row {
                self.draw_row(canvas, row, strip, &axis, stretch);
            }
            top = strip.bottom;
        }
        self.draw_axis(canvas, &axis, Area { top, ..area });
    }

    fn describe(&self) -> String {
        let describe_row = |row: &Row| {
            let name = [&row.group, &row.label].into_iter().filter(|part| !part.is_empty()).join(", ");
            format!("{name}: {}", self.value_text(row))
        };
        let rows = self.rows.iter().take(MAX_ROWS_DESCRIBED).map(describe_row).join("; ");
        let rest = if self.rows.len() > MAX_ROWS_DESCRIBED { "; and more" } else { "" };
        format!("{}. {rows}{rest}.", capital(&self.gauge.label))
    }

    fn notes(&self) -> Vec<String> {
        let shapes = if self.gauge.from_zero { "Whiskers" } else { "Bands" };
        self.gauge.note_on_intervals(shapes, &self.data()).into_iter().chain(footnotes(&self.data())).collect()
    }

    fn numbers(&self) -> Option<Numbers> {
        let mut numbers = Numbers::new(&self.gauge).key("Label", self.rows.iter().map(|row| row.label.as_str()));
        if self.rows.iter().any(|row| !row.group.is_empty()) {
            numbers = numbers.key("Group", self.rows.iter().map(|row| row.group.as_str()));
        }
        Some(numbers.series("", self.rows.iter().map(|row| row.datum)))
    }
}

impl Rows {
    pub fn new(gauge: Gauge, rows: Vec<Row>) -> Self {
        let data = rows.iter().filter_map(|row| row.datum).collect_vec();
        Self { gauge: gauge.fitted_to(&data), rows }
    }

    fn data(&self) -> Vec<Datum> {
        self.rows.iter().filter_map(|row| row.datum).collect()
    }

    /// Whether its bar goes to the left, or its dot lies left of the line at a mark. Its value is then on that side.
    fn is_fall(&self, datum: Datum) -> bool {
        let base = if self.gauge.from_zero { Some(&0.0) } else { self.gauge.marks.first() };
        base.is_some_and(|&base| datum.estimate.value < base)
    }

    fn value_text(&self, row: &Row) -> String {
        row.datum.map_or("no figure".to_owned(), |datum| self.gauge.write_datum(datum))
    }

    fn label_width(&self, width: f64) -> f64 {
        let labels = TextStyle::LABEL.max_width(self.rows.iter().map(|row| &row.label));
        let remarks = TextStyle::FOOTER.max_width(self.rows.iter().filter_map(|row| row.remark));
        labels.min(MAX_LABEL_SHARE * width).max(remarks)
    }

    /// The headings and rows, from the top.
    fn entries(&self, width: f64) -> Vec<RowOrHeading<'_>> {
        let label_width = self.label_width(width);
        let mut entries = Vec::new();
        for group in self.rows.chunk_by(|a, b| a.group == b.group) {
            let heading = &group[0].group;
            if !heading.is_empty() {
                entries.push(RowOrHeading { lines: TextStyle::STRONG.wrap(heading, width), row: None });
            }
            for row in group {
                entries.push(RowOrHeading { lines: TextStyle::LABEL.wrap(&row.label, label_width), row: Some(row) });
            }
        }
        entries
    }

    /// The axis takes the width that the labels and the written values leave.
    fn axis(&self, area: Area) -> ValueAxis {
        let value_width = TextStyle::STRONG.max_width(self.rows.iter().map(|row| self.value_text(row)));
        let has_falls = self.data().iter().any(|&datum| self.is_fall(datum));
        let room_for_falls = if has_falls { value_width + VALUE_GAP } else { 0.0 };
        let left = area.left + self.label_width(area.width()) + LABEL_GAP + room_for_falls;
        let right = area.right - value_width - VALUE_GAP;
        let scale = self.gauge.scale(&self.data());

        // A trial set of ticks shows how wide the labels are, and so how many fit.
        let tick_spacing = (Tick::max_label_width(&scale.ticks(8.0)) + 24.0).max(MIN_TICK_SPACING);
        let ticks = scale.ticks((right - left) / tick_spacing);
        ValueAxis { scale, left, right, ticks }
    }

    /// Draws all of a row but its label. Each row has its own part of the grid, so that no line crosses a heading.
    fn draw_row(&self, canvas: &Canvas<'_>, row: &Row, strip: Area, axis: &ValueAxis, stretch: f64) {
        let vertical_at = |value| [[axis.x(value), strip.top], [axis.x(value), strip.bottom]];
        for tick in &axis.ticks {
            canvas.grid_line(vertical_at(tick.value));
        }
        for &mark in &self.gauge.marks {
            canvas.reference_line(vertical_at(mark));
        }

        let y = strip.centre_y();
        let value = self.value_text(row);
        let Some(datum) = row.datum else {
            canvas.text_on_paper(&value, [axis.left + VALUE_GAP, y], TextStyle::MUTED);
            return;
        };
        let x = axis.x(datum.estimate.value);
        let [low, high] = self.gauge.ends(datum).map(|end| axis.x(end));
        let from_to =
            |start: f64, end: f64, height| Area::around([start.midpoint(end), y], (end - start).abs(), height);
        let right_end = if self.gauge.from_zero {
            let bar = from_to(axis.x(0.0), x, BAR_HEIGHT * stretch);
            canvas.fill(bar, row.ink);
            for &mark in self.gauge.marks.iter().filter(|&&mark| mark > 0.0 && mark < datum.estimate.value) {
                canvas.line(&[[axis.x(mark), bar.top], [axis.x(mark), bar.bottom]], Ink::Paper, 1.25);
            }
            if self.gauge.has_visible_interval(datum, axis.scale) {
                canvas.whisker([[low, y], [high, y]]);
            }
            high.max(bar.right)
        } else {
            canvas.polygon(&from_to(low, high, BAND_HEIGHT).rounded(3.0), row.ink, BAND_OPACITY);
            canvas.disc([x, y], DOT_RADIUS, row.ink);
            high.max(x + DOT_RADIUS)
        };
        if self.is_fall(datum) {
            canvas.text_on_paper(&value, [low.min(x - DOT_RADIUS) - VALUE_GAP, y], TextStyle::STRONG.flush_right());
        } else {
            canvas.text_on_paper(&value, [right_end + VALUE_GAP, y], TextStyle::STRONG);
        }
    }

    /// Draws the ticks' numbers and the gauge's label in the area under the rows.
    fn draw_axis(&self, canvas: &Canvas<'_>, axis: &ValueAxis, area: Area) {
        let style = TextStyle::MUTED.centred();
        for tick in &axis.ticks {
            canvas.text(&self.gauge.with_sign(tick.label.clone()), [axis.x(tick.value), area.top + 13.0], style);
        }
        // The label is centred under the axis, unless it would then run off the edge.
        let label = capital(&self.gauge.label);
        let style = style.shrunk_to_fit([&label], area.width());
        let x = axis.left.midpoint(axis.right).min(area.right - style.width(&label) / 2.0);
        canvas.text(&label, [x, area.top + AXIS_HEIGHT - 8.0], style);
    }
}

/// A heading or a row, with its text broken into lines.
struct RowOrHeading<'a> {
    lines: Vec<String>,
    /// `None` for a heading.
    row: Option<&'a Row>,
}

impl RowOrHeading<'_> {
    fn remark(&self) -> Option<&'static str> {
        self.row?.remark
    }

    fn text_height(&self) -> f64 {
        let remark_height = if self.remark().is_some() { TextStyle::FOOTER.line_height() } else { 0.0 };
        self.lines.len().max(1) as f64 * TextStyle::LABEL.line_height() + remark_height
    }

    /// A remark takes up most of the padding, so that its row is hardly taller than the others.
    fn height(&self) -> f64 {
        self.text_height() + if self.remark().is_some() { 2.0 } else { ROW_PADDING }
    }

    fn write(&self, canvas: &Canvas<'_>, strip: Area) {
        let lines_height = self.lines.len() as f64 * TextStyle::LABEL.line_height();
        if self.row.is_none() {
            // A heading stands close to the rows that it heads.
            canvas.paragraph(&self.lines, [strip.left, strip.bottom - 3.0 - lines_height / 2.0], TextStyle::STRONG);
            return;
        }
        let top = strip.centre_y() - self.text_height() / 2.0;
        canvas.paragraph(&self.lines, [strip.left, top + lines_height / 2.0], TextStyle::LABEL);
        if let Some(remark) = self.remark() {
            canvas.text(remark, [strip.left, top + lines_height + TextStyle::FOOTER.size / 2.0], TextStyle::FOOTER);
        }
    }
}

/// The horizontal axis that all rows share.
struct ValueAxis {
    scale: Scale,
    left: f64,
    right: f64,
    ticks: Vec<Tick>,
}

impl ValueAxis {
    fn x(&self, value: f64) -> f64 {
        self.scale.place(value, self.left, self.right)
    }
}
