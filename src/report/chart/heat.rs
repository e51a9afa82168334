//! A heat map: a table of values, shaded by size.

use itertools::Itertools;

use super::canvas::Canvas;
use super::geometry::Area;
use super::text_style::TextStyle;
use super::{Body, Datum, Gauge, Heights, Theme, footnotes};
use crate::stats::{Estimate, Unit};

/// The room for each of the two lines above the column labels: the gauge's label, then the titles.
const LINE_HEIGHT: f64 = 22.0;
/// The space between the row labels and the cells.
const LABEL_GAP: f64 = 10.0;
/// The most of the width that the row labels may take.
const MAX_LABEL_SHARE: f64 = 0.25;

/// In a larger table, the cells have no room for their margins of error.
const MAX_COLUMNS_WITH_MARGINS: usize = 8;
const MAX_ROWS_WITH_MARGINS: usize = 10;

/// The strongest shade lies at least this many margins of error from the mark, so that mere noise stays pale.
const MIN_MARGINS_TO_FULL_SHADE: f64 = 3.0;
/// Keeps a table of equal values from dividing by zero.
const MIN_SHADED_RANGE: f64 = 1e-9;

pub struct Heat {
    pub gauge: Gauge,
    /// What the rows stand for, and what the columns stand for.
    pub titles: [String; 2],
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    /// Row by row.
    pub cells: Vec<Option<Datum>>,
}

/// The sizes of a table's parts, at one width.
struct Layout {
    row_label_width: f64,
    column_width: f64,
    column_label_width: f64,
    column_label_height: f64,
    /// Rows grow beyond this to fill a taller chart.
    min_row_height: f64,
}

impl Body for Heat {
    fn heights(&self, width: f64) -> Heights {
        let layout = self.layout(width);
        Heights::fixed(2.0 * LINE_HEIGHT + layout.column_label_height + layout.min_row_height * self.rows.len() as f64)
    }

    fn draw(&self, canvas: &Canvas<'_>, area: Area) {
        let layout = self.layout(area.width());
        let grid = Area {
            left: area.left + layout.row_label_width + LABEL_GAP,
            top: area.top + 2.0 * LINE_HEIGHT + layout.column_label_height,
            ..area
        };
        self.draw_titles(canvas, area);
        self.draw_labels(canvas, grid, &layout);
        self.draw_cells(canvas, grid, layout.column_width);
    }

    fn describe(&self) -> String {
        let [row_title, column_title] = &self.titles;
        let [low, high] = self.value_range().map(|value| self.gauge.unit.write(value, 1));
        format!("A shaded table of {} by {row_title} and {column_title}, from {low} to {high}.", self.gauge.label)
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        let has_intervals = self.data().any(Datum::has_interval);
        if has_intervals && self.shows_margins() {
            notes.push("± covers the 95% interval.".to_owned());
        } else if has_intervals {
            let margin = self.write_margin(self.max_margin(), 1);
            let unit = if self.gauge.unit == Unit::Plain { "" } else { " points" };
            notes.push(format!("Every 95% interval is within {margin}{unit}."));
        }
        notes.extend(footnotes(self.data()));
        notes
    }
}

impl Heat {
    fn data(&self) -> impl Iterator<Item = Datum> {
        self.cells.iter().flatten().copied()
    }

    /// The lowest and the highest value, or zeros if there are none.
    fn value_range(&self) -> [f64; 2] {
        let values = self.data().map(|datum| datum.estimate.value);
        let (low, high) = values.minmax().into_option().unwrap_or_default();
        [low, high]
    }

    fn max_margin(&self) -> f64 {
        self.data().map(|datum| margin_of_error(datum.estimate)).fold(0.0, f64::max)
    }

    /// Whether each cell has room for its own margin of error, under its value.
    fn shows_margins(&self) -> bool {
        self.columns.len() <= MAX_COLUMNS_WITH_MARGINS && self.rows.len() <= MAX_ROWS_WITH_MARGINS
    }

    fn layout(&self, width: f64) -> Layout {
        let row_label_width = TextStyle::LABEL.max_width(&self.rows).min(MAX_LABEL_SHARE * width);
        let column_width = (width - row_label_width - LABEL_GAP) / self.columns.len() as f64;
        let column_label_width = column_width - 4.0;
        let column_label_height = label_height(&self.columns, column_label_width) + 6.0;
        let row_label_height = label_height(&self.rows, row_label_width) + 4.0;
        let cell_height = if self.shows_margins() { 42.0 } else { 22.0 };
        let min_row_height = row_label_height.max(cell_height);
        Layout { row_label_width, column_width, column_label_width, column_label_height, min_row_height }
    }

    fn row_height(&self, grid: Area) -> f64 {
        grid.height() / self.rows.len() as f64
    }

    fn draw_titles(&self, canvas: &Canvas<'_>, area: Area) {
        canvas.text(&crate::text::capital(&self.gauge.label), [area.left, area.top + 6.0], TextStyle::MUTED);
        let [row_title, column_title] = &self.titles;
        let y = area.top + LINE_HEIGHT + 8.0;
        canvas.text(&format!("↓ {row_title}"), [area.left, y], TextStyle::STRONG);
        canvas.text(&format!("{column_title} →"), [area.right, y], TextStyle::STRONG.flush_right());
    }

    /// Draws the column labels above the grid of cells, and the row labels to its left.
    fn draw_labels(&self, canvas: &Canvas<'_>, grid: Area, layout: &Layout) {
        for (column, label) in self.columns.iter().enumerate() {
            let lines = TextStyle::LABEL.wrap(label, layout.column_label_width);
            let x = grid.left + (column as f64 + 0.5) * layout.column_width;
            canvas.paragraph(&lines, [x, grid.top - layout.column_label_height / 2.0], TextStyle::LABEL.centred());
        }
        for (row, label) in self.rows.iter().enumerate() {
            let lines = TextStyle::LABEL.wrap(label, layout.row_label_width);
            let y = grid.top + (row as f64 + 0.5) * self.row_height(grid);
            canvas.paragraph(&lines, [grid.left - LABEL_GAP, y], TextStyle::LABEL.flush_right());
        }
    }

    fn draw_cells(&self, canvas: &Canvas<'_>, grid: Area, column_width: f64) {
        let row_height = self.row_height(grid);
        // All values shrink alike, until the widest fits its cell.
        let widest_value = TextStyle::LABEL.max_width(self.data().map(|datum| self.value_text(datum)));
        let font_size = TextStyle::LABEL.size * ((column_width - 5.0) / widest_value).min(1.0);

        for (index, datum) in self.cells.iter().enumerate() {
            let column = index % self.columns.len();
            let row = index / self.columns.len();
            let left = grid.left + column as f64 * column_width;
            let top = grid.top + row as f64 * row_height;
            let cell = Area { left, top, right: left + column_width, bottom: top + row_height }.inset(1.0);
            match *datum {
                Some(datum) => self.draw_cell(canvas, cell, datum, font_size),
                None => canvas.text("–", cell.centre(), TextStyle::MUTED.centred()),
            }
        }
    }

    fn draw_cell(&self, canvas: &Canvas<'_>, cell: Area, datum: Datum, font_size: f64) {
        let shade = canvas.theme.shade(self.shade_level(datum.estimate.value, canvas.theme));
        canvas.fill(cell, shade.fill);

        let [x, y] = cell.centre();
        let style = TextStyle { size: font_size, ink: shade.text, ..TextStyle::LABEL.centred() };
        if self.shows_margins() && datum.has_interval() {
            let margin = self.write_margin(margin_of_error(datum.estimate), self.decimals(datum));
            canvas.text(&self.value_text(datum), [x, y - 6.5], style);
            canvas.text(&margin, [x, y + 7.5], TextStyle { size: 11.0, ..style });
        } else {
            canvas.text(&self.value_text(datum), [x, y], style);
        }
    }

    /// How strongly to shade a value: from -1 to 1 around the gauge's mark, or without one from 0 to 1.
    fn shade_level(&self, value: f64, theme: Theme) -> f64 {
        let [low, high] = self.value_range();
        // Greys cannot tell above the mark from below it, so in print they run from the lowest value to the highest.
        if theme != Theme::Print
            && let Some(mark) = self.gauge.marks.first()
        {
            let farthest = (high - mark).max(mark - low);
            let full_shade_at = farthest.max(MIN_MARGINS_TO_FULL_SHADE * self.max_margin());
            (value - mark) / full_shade_at.max(MIN_SHADED_RANGE)
        } else {
            (value - low) / (high - low).max(MIN_SHADED_RANGE)
        }
    }

    fn decimals(&self, datum: Datum) -> usize {
        let max_decimals = if self.shows_margins() { 2 } else { 1 };
        datum.estimate.decimals(self.gauge.unit).min(max_decimals)
    }

    fn value_text(&self, datum: Datum) -> String {
        self.gauge.unit.write(datum.estimate.value, self.decimals(datum)) + datum.footnote_mark()
    }

    /// "±0.4". The margin is rounded up, so that what is written still covers the interval.
    fn write_margin(&self, margin: f64, decimals: usize) -> String {
        let unit = self.gauge.unit.of_difference();
        let factor = unit.scale() * 10f64.powi(decimals as i32);
        let rounded_up = (margin * factor).ceil() / factor;
        format!("±{}", unit.write(rounded_up, decimals))
    }
}

/// The height of the tallest label when wrapped to `width`. With no labels, it is that of one line.
fn label_height(labels: &[String], width: f64) -> f64 {
    if labels.is_empty() { TextStyle::LABEL.line_height() } else { TextStyle::LABEL.max_height(labels, width) }
}

/// The distance from a value to the farther end of its interval.
fn margin_of_error(estimate: Estimate) -> f64 {
    let distances = estimate.ends().map(|end| (end - estimate.value).abs());
    distances.into_iter().fold(0.0, f64::max)
}
