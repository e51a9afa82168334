//! The key to a plot's series, above the plot.

use super::canvas::Canvas;
use super::geometry::{Area, Point};
use super::text_style::TextStyle;
use super::{Mark, Series};

/// The width of the picture that shows how a series is drawn.
const SAMPLE_WIDTH: f64 = 36.0;
/// The space between a sample and its label.
const LABEL_GAP: f64 = 8.0;
const COLUMN_GAP: f64 = 20.0;
const ROW_GAP: f64 = 2.0;
/// The space between the legend and the plot.
const BOTTOM_MARGIN: f64 = 10.0;

/// One entry for each series, laid out in columns of equal width.
pub struct Legend<'a> {
    entries: Vec<&'a Series>,
    columns: usize,
    column_width: f64,
    label_width: f64,
    row_height: f64,
}

impl<'a> Legend<'a> {
    pub fn new(entries: Vec<&'a Series>, width: f64) -> Self {
        let labels = || entries.iter().map(|series| &series.label);
        let column_width = (SAMPLE_WIDTH + LABEL_GAP + TextStyle::LABEL.max_width(labels())).min(width);
        let label_width = column_width - SAMPLE_WIDTH - LABEL_GAP;
        let row_height = TextStyle::LABEL.max_height(labels(), label_width) + ROW_GAP;

        // As few rows as possible, filled evenly: six entries make 3 + 3, not 5 + 1.
        let max_columns = ((width + COLUMN_GAP) / (column_width + COLUMN_GAP)) as usize;
        let rows = entries.len().div_ceil(max_columns.max(1));
        let columns = entries.len().div_ceil(rows.max(1)).max(1);
        Self { entries, columns, column_width, label_width, row_height }
    }

    pub fn height(&self) -> f64 {
        if self.entries.is_empty() {
            return 0.0;
        }
        let rows = self.entries.len().div_ceil(self.columns);
        rows as f64 * self.row_height + BOTTOM_MARGIN
    }

    /// Draws the legend at the top of the area.
    pub fn draw(&self, canvas: &Canvas<'_>, area: Area) {
        for (index, series) in self.entries.iter().enumerate() {
            let column = index % self.columns;
            let row = index / self.columns;
            let left = area.left + column as f64 * (self.column_width + COLUMN_GAP);
            let y = area.top + (row as f64 + 0.5) * self.row_height - 4.0;
            draw_sample(canvas, series, [left, y]);
            let lines = TextStyle::LABEL.wrap(&series.label, self.label_width);
            canvas.paragraph(&lines, [left + SAMPLE_WIDTH + LABEL_GAP, y], TextStyle::LABEL);
        }
    }
}

fn draw_sample(canvas: &Canvas<'_>, series: &Series, [left, y]: Point) {
    let right = left + SAMPLE_WIDTH;
    let line = || canvas.series_line(&[[left, y], [right, y]], series.ink, 2.0);
    let marker = || canvas.marker([left + SAMPLE_WIDTH / 2.0, y], 4.0, series.ink);
    match series.mark {
        Mark::Line => {
            line();
            marker();
        }
        Mark::Curve => line(),
        Mark::Dot => marker(),
        Mark::Bar => {
            let bar = Area { left: left + 8.0, right: right - 8.0, top: y - 6.0, bottom: y + 6.0 };
            canvas.fill(bar, series.ink);
        }
    }
}
