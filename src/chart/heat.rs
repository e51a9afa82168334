//! A heat map: a table of values, shaded by size.

use itertools::Itertools;

use super::canvas::Canvas;
use super::datum::footnotes;
use super::geometry::Area;
use super::shading::{KEY_HEIGHT, Shading};
use super::text_style::TextStyle;
use super::{Body, Datum, Gauge, Heights, Ink, Numbers};
use crate::tables::Field;
use crate::text::capital;

/// The room for the line that says what the rows and the columns stand for.
const TITLES_HEIGHT: f64 = 24.0;
/// The space between the row labels and the cells.
const LABEL_GAP: f64 = 10.0;
/// The most of the width that the row labels may take.
const MAX_LABEL_SHARE: f64 = 0.27;
/// The height that the rows share, as far as the limits on one row allow.
const GRID_HEIGHT: f64 = 300.0;
const MIN_ROW_HEIGHT: f64 = 22.0;
const MAX_ROW_HEIGHT: f64 = 46.0;
/// Values that would have to be smaller are not written.
const MIN_VALUE_SIZE: f64 = 10.0;
const MAX_COLUMN_LABEL_LINES: usize = 3;
const COLUMN_LABEL: TextStyle = TextStyle { ink: Ink::Text, ..TextStyle::MUTED };

pub struct Heat {
    pub gauge: Gauge,
    /// What the rows stand for, and what the columns stand for.
    pub titles: [String; 2],
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    /// Row by row.
    pub cells: Vec<Option<Datum>>,
    /// The place among the cells of the standard game.
    pub standard: Option<usize>,
}

/// The labels and the sizes of a table's parts, at one width.
struct HeatLayout {
    rows: Vec<Vec<String>>,
    columns: Vec<Vec<String>>,
    /// What the columns' numbers stand for, if they have numbers for names and the rows do not show that.
    key: Vec<String>,
    row_label_width: f64,
    column_width: f64,
}

impl HeatLayout {
    fn new(rows: &[String], columns: &[String], width: f64) -> Self {
        let row_label_width = TextStyle::LABEL.max_width(rows).min(MAX_LABEL_SHARE * width);
        let column_width = (width - row_label_width - LABEL_GAP) / columns.len() as f64;
        Self {
            rows: rows.iter().map(|label| TextStyle::LABEL.wrap(label, row_label_width)).collect(),
            columns: columns.iter().map(|label| COLUMN_LABEL.wrap(label, column_width - 4.0)).collect(),
            key: Vec::new(),
            row_label_width,
            column_width,
        }
    }

    fn height_above_grid(&self) -> f64 {
        KEY_HEIGHT + TITLES_HEIGHT + most_lines(&self.columns) * COLUMN_LABEL.line_height() + 4.0
    }

    fn height_under_grid(&self) -> f64 {
        self.key.len() as f64 * TextStyle::MUTED.line_height() + if self.key.is_empty() { 0.0 } else { 8.0 }
    }
}

impl Body for Heat {
    fn heights(&self, width: f64) -> Heights {
        let layout = self.layout(width);
        let row_count = self.rows.len() as f64;
        let min_row_height = (most_lines(&layout.rows) * TextStyle::LABEL.line_height() + 3.0).max(MIN_ROW_HEIGHT);
        let row_height = (GRID_HEIGHT / row_count).min(MAX_ROW_HEIGHT).max(min_row_height);
        let around_grid = layout.height_above_grid() + layout.height_under_grid();
        Heights { preferred: around_grid + row_count * row_height, min: around_grid + row_count * min_row_height }
    }

    fn draw(&self, canvas: &Canvas<'_>, area: Area) {
        let layout = self.layout(area.width());
        let grid = Area {
            left: area.left + layout.row_label_width + LABEL_GAP,
            top: area.top + layout.height_above_grid(),
            bottom: area.bottom - layout.height_under_grid(),
            ..area
        };
        self.shading().draw_key(canvas, area, &self.gauge);
        self.draw_labels(canvas, area, grid, &layout);
        self.draw_cells(canvas, grid);
    }

    fn describe(&self) -> String {
        let [row_title, column_title] = &self.titles;
        let values = self.data().into_iter().map(|datum| datum.estimate.value);
        let (low, high) = values.minmax().into_option().unwrap_or_default();
        let [low, high] = [low, high].map(|value| self.gauge.write(value));
        format!("A shaded table of {} by {row_title} and {column_title}, from {low} to {high}.", self.gauge.label)
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if self.standard.is_some() {
            notes.push("The standard game is framed.".to_owned());
        }
        notes.extend(self.gauge.note_on_margin(&self.data()));
        if self.data().into_iter().any(|datum| self.shading().takes_for_noise(datum)) {
            notes.push("Among so many rates, some lie a little off 50% by chance. Any that could have done so is shaded as 50%.".to_owned());
        }
        notes.extend(footnotes(&self.data()));
        notes
    }

    fn numbers(&self) -> Option<Numbers> {
        let [row_title, column_title] = &self.titles;
        let heading = format!("{row_title} (down) and {column_title} (across)");
        let key = |label: &String| label.parse::<f64>().map_or_else(|_| Field::from(label.as_str()), Field::from);
        let mut numbers = Numbers::new(&self.gauge).key(&heading, self.rows.iter().map(key));
        for (place, name) in self.columns.iter().enumerate() {
            numbers = numbers.series(name, self.cells.iter().copied().skip(place).step_by(self.columns.len()));
        }
        Some(numbers)
    }
}

impl Heat {
    fn data(&self) -> Vec<Datum> {
        self.cells.iter().flatten().copied().collect()
    }

    fn shading(&self) -> Shading {
        Shading::of(&self.gauge, self.cells.len())
    }

    /// Columns whose names would have to be cut are numbered instead.
    fn layout(&self, width: f64) -> HeatLayout {
        let Self { rows, columns, .. } = self;
        let named = HeatLayout::new(rows, columns, width);
        let room = named.column_width - 4.0;
        let words_fit = COLUMN_LABEL.max_width(columns.iter().flat_map(|label| label.split([' ', '+']))) <= room;
        if words_fit && most_lines(&named.columns) <= MAX_COLUMN_LABEL_LINES as f64 {
            return named;
        }
        if columns.iter().all(|label| label.parse::<f64>().is_ok()) {
            // Numbers that are too close together are thinned out.
            let step = (COLUMN_LABEL.max_width(columns) / room).ceil() as usize;
            let kept =
                |(place, label): (usize, String)| if place.is_multiple_of(step) { vec![label] } else { Vec::new() };
            return HeatLayout { columns: columns.iter().cloned().enumerate().map(kept).collect(), ..named };
        }
        let numbers = (1..=columns.len()).map(|number| number.to_string()).collect_vec();
        let numbered = numbers.iter().zip(columns).map(|(number, label)| format!("{number}. {label}")).collect_vec();
        if rows == columns {
            return HeatLayout::new(&numbered, &numbers, width);
        }
        HeatLayout { key: TextStyle::MUTED.wrap(&numbered.join("; "), width), ..HeatLayout::new(rows, &numbers, width) }
    }

    fn cell(&self, grid: Area, row: usize, column: usize) -> Area {
        let width = grid.width() / self.columns.len() as f64;
        let height = grid.height() / self.rows.len() as f64;
        Area::around([grid.left + (column as f64 + 0.5) * width, grid.top + (row as f64 + 0.5) * height], width, height)
    }

    fn draw_labels(&self, canvas: &Canvas<'_>, area: Area, grid: Area, layout: &HeatLayout) {
        let [row_title, column_title] = self.titles.each_ref().map(|title| capital(title));
        let titles_y = area.top + KEY_HEIGHT + 8.0;
        canvas.text(&format!("{row_title} ↓"), [area.left, titles_y], TextStyle::STRONG);
        canvas.text(&format!("{column_title} →"), [area.right, titles_y], TextStyle::STRONG.flush_right());

        for (column, lines) in layout.columns.iter().enumerate() {
            let y = grid.top - 4.0 - lines.len() as f64 * COLUMN_LABEL.line_height() / 2.0;
            canvas.paragraph(lines, [self.cell(grid, 0, column).centre_x(), y], COLUMN_LABEL.centred());
        }
        for (row, lines) in layout.rows.iter().enumerate() {
            canvas.paragraph(lines, [area.left, self.cell(grid, row, 0).centre_y()], TextStyle::LABEL);
        }
        canvas.paragraph(&layout.key, [area.left, grid.bottom.midpoint(area.bottom) + 4.0], TextStyle::MUTED);
    }

    fn draw_cells(&self, canvas: &Canvas<'_>, grid: Area) {
        let shading = self.shading();
        let cell_at = |place: usize| self.cell(grid, place / self.columns.len(), place % self.columns.len());
        let fitted = |write: &dyn Fn(Datum) -> String| {
            TextStyle::LABEL.centred().shrunk_to_fit(self.data().into_iter().map(write), cell_at(0).width() - 5.0)
        };
        // Where room is short the percent signs go first, since the key has them.
        let is_crowded = fitted(&|datum| self.gauge.write_datum(datum)).size < TextStyle::FOOTER.size;
        let write = |datum| self.gauge.write_datum(datum).replace('%', if is_crowded { "" } else { "%" });
        let style = fitted(&write);

        for (place, datum) in self.cells.iter().enumerate() {
            let Some(datum) = *datum else { continue };
            let shade = shading.shade(datum, canvas.theme);
            canvas.fill(cell_at(place).inset(0.75), shade.fill);
            let text = if style.size >= MIN_VALUE_SIZE { write(datum) } else { datum.footnote_mark() };
            if !text.is_empty() {
                let size = style.size.max(MIN_VALUE_SIZE);
                canvas.text(&text, cell_at(place).centre(), style.of_size(size).in_ink(shade.text));
            }
        }
        if let Some(place) = self.standard {
            canvas.outline(&cell_at(place).rounded(1.0), Ink::Paper, 3.5);
            canvas.outline(&cell_at(place).rounded(1.0), Ink::Text, 2.0);
        }
    }
}

fn most_lines(labels: &[Vec<String>]) -> f64 {
    labels.iter().map(Vec::len).max().unwrap_or(0).max(1) as f64
}
