//! Values against a number, in one panel or several.

use itertools::Itertools;

use super::canvas::Canvas;
use super::geometry::Area;
use super::legend::Legend;
use super::scale::{Scale, Tick};
use super::text_style::TextStyle;
use super::{Body, Datum, Gauge, Heights, Ink, Mark, Series, footnotes};
use crate::stats::Unit;

const COLUMN_GAP: f64 = 22.0;
const ROW_GAP: f64 = 11.0;
/// The room for the label of an axis, or for the numbers under a panel.
const LINE_HEIGHT: f64 = 22.0;
const MIN_PANEL_HEIGHT: f64 = 130.0;

/// Panels share a y scale only if each one's values fill at least this much of it.
const MIN_SHARE_OF_SCALE: f64 = 0.25;
const MIN_Y_TICK_SPACING: f64 = 36.0;
/// The room for the numbers of the y axis. Short numbers get it too, so that panels line up.
const MIN_Y_LABEL_WIDTH: f64 = 34.0;
/// The space between those numbers and the panel.
const Y_LABEL_GAP: f64 = 8.0;
const MAX_X_TICKS: f64 = 18.0;
/// The space at each end of the x axis for lines, as a share of their range.
const LINE_PADDING: f64 = 0.03;
/// The space at each end of the x axis for bars and dots, in units of x.
const BAR_PADDING: f64 = 0.6;
/// The width over which dots at the same x are spread, in units of x.
const DOT_SPREAD: f64 = 0.6;

pub struct Panel {
    pub title: String,
    pub series: Vec<Series>,
}

pub struct Plot {
    /// The label of the x axis.
    pub across: String,
    /// What 0, 1, 2, ... on the x axis are called, if they are not numbers.
    pub names: &'static [&'static str],
    /// The y axis.
    pub gauge: Gauge,
    pub panels: Vec<Panel>,
}

/// How the panels are arranged, at one width.
struct PanelGrid {
    columns: usize,
    rows: usize,
    panel_width: f64,
    /// The height of the tallest title.
    title_height: f64,
}

impl Body for Plot {
    fn heights(&self, width: f64) -> Heights {
        let grid = self.panel_grid(width);
        let legend_and_labels = self.legend(width).height() + 2.0 * LINE_HEIGHT;
        let total = |panel_height| legend_and_labels + grid.rows as f64 * (panel_height + grid.title_height + ROW_GAP);
        let preferred_panel_height = match grid.columns {
            1 => 330.0,
            2 => 230.0,
            _ => 190.0,
        };
        Heights { preferred: total(preferred_panel_height), min: total(MIN_PANEL_HEIGHT) }
    }

    fn draw(&self, canvas: &Canvas<'_>, area: Area) {
        let legend = self.legend(area.width());
        legend.draw(canvas, area);
        let area = Area { top: area.top + legend.height(), ..area };
        canvas.text(&format!("↑ {}", self.gauge.label), [area.left, area.top + 6.0], TextStyle::MUTED);
        canvas.text(&self.across, [area.centre_x(), area.bottom - 6.0], TextStyle::MUTED.centred());

        let grid = self.panel_grid(area.width());
        let row_height = (area.height() - 2.0 * LINE_HEIGHT + ROW_GAP) / grid.rows as f64;
        let shared_y_scale = self.shared_y_scale();
        for (index, panel) in self.panels.iter().enumerate() {
            let column = index % grid.columns;
            let row = index / grid.columns;
            let left = area.left + column as f64 * (grid.panel_width + COLUMN_GAP);
            let top = area.top + LINE_HEIGHT + row as f64 * row_height;
            let title = TextStyle::STRONG.wrap(&panel.title, grid.panel_width);
            canvas.paragraph(&title, [left, top + grid.title_height / 2.0], TextStyle::STRONG);

            let panel_area = Area {
                left,
                right: left + grid.panel_width,
                top: top + grid.title_height + 8.0,
                bottom: top + row_height - LINE_HEIGHT - ROW_GAP,
            };
            let y_scale = shared_y_scale.unwrap_or_else(|| Scale::of(&self.gauge, panel.data()));
            self.draw_panel(canvas, panel, panel_area, y_scale);
        }
    }

    fn describe(&self) -> String {
        let subject = format!("A plot of {} against {}", self.gauge.label, self.across);
        let estimates = self.data().map(|datum| datum.estimate);
        let Some((lowest, highest)) = estimates.minmax_by(|a, b| a.value.total_cmp(&b.value)).into_option() else {
            return format!("{subject}.");
        };
        format!("{subject}, from {} to {}.", lowest.rounded(self.gauge.unit), highest.rounded(self.gauge.unit))
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if self.series().any(|series| series.mark != Mark::Curve && series.has_intervals()) {
            notes.push("Whiskers are 95% intervals; a short one is hidden by its marker.".to_owned());
        }
        if self.series().any(|series| series.mark == Mark::Curve && series.has_intervals()) {
            notes.push("Bands are 95% intervals.".to_owned());
        }
        if self.shared_y_scale().is_none() {
            notes.push("Each panel has its own scale.".to_owned());
        }
        notes.extend(footnotes(self.data()));
        notes
    }
}

impl Plot {
    fn series(&self) -> impl Iterator<Item = &Series> {
        self.panels.iter().flat_map(|panel| &panel.series)
    }

    fn data(&self) -> impl Iterator<Item = Datum> {
        self.panels.iter().flat_map(Panel::data)
    }

    /// One legend serves all panels, so a label that several of them use appears once.
    fn legend(&self, width: f64) -> Legend<'_> {
        let labelled = self.series().filter(|series| !series.label.is_empty());
        Legend::new(labelled.unique_by(|series| &series.label).collect(), width)
    }

    fn panel_grid(&self, width: f64) -> PanelGrid {
        let columns = match self.panels.len() {
            0 | 1 => 1,
            2 | 4 => 2,
            _ => 3,
        };
        let rows = self.panels.len().div_ceil(columns);
        let panel_width = (width + COLUMN_GAP) / columns as f64 - COLUMN_GAP;
        let title_height = TextStyle::STRONG.max_height(self.panels.iter().map(|panel| &panel.title), panel_width);
        PanelGrid { columns, rows, panel_width, title_height }
    }

    /// One y scale for all panels, unless it would flatten some of them.
    fn shared_y_scale(&self) -> Option<Scale> {
        let shared = Scale::of(&self.gauge, self.data());
        let stays_readable = |panel: &Panel| {
            panel.is_empty() || Scale::of(&self.gauge, panel.data()).span() >= shared.span() * MIN_SHARE_OF_SCALE
        };
        self.panels.iter().all(stays_readable).then_some(shared)
    }

    /// The x scale, which all panels share.
    fn x_scale(&self) -> Scale {
        let xs = self.series().flat_map(Series::xs);
        if self.series().any(|series| matches!(series.mark, Mark::Bar | Mark::Dot)) {
            Scale::around(xs, Unit::Plain, 0.0).widened(BAR_PADDING)
        } else {
            Scale::around(xs, Unit::Plain, LINE_PADDING)
        }
    }

    /// Draws a panel. The area includes the numbers of its y axis, but not those of its x axis.
    fn draw_panel(&self, canvas: &Canvas<'_>, panel: &Panel, area: Area, y_scale: Scale) {
        let y_ticks = y_scale.ticks(area.height() / MIN_Y_TICK_SPACING);
        let label_width = Tick::max_label_width(&y_ticks).max(MIN_Y_LABEL_WIDTH);
        let area = Area { left: area.left + label_width + Y_LABEL_GAP, ..area };
        let axes = Axes { area, x_scale: self.x_scale(), y_scale };

        self.draw_y_axis(canvas, &axes, &y_ticks);
        self.draw_x_axis(canvas, &axes);
        for (index, series) in panel.series.iter().enumerate() {
            let shift = panel.x_shift(index);
            series.draw(canvas, |x, value| [axes.x(x + shift), axes.y(value)]);
        }
        if panel.is_empty() {
            canvas.text("no finished games", area.centre(), TextStyle::MUTED.centred());
        }
    }

    fn draw_y_axis(&self, canvas: &Canvas<'_>, axes: &Axes, ticks: &[Tick]) {
        let Area { left, right, .. } = axes.area;
        for tick in ticks {
            let y = axes.y(tick.value);
            canvas.grid_line([[left, y], [right, y]]);
            canvas.text(&tick.label, [left - Y_LABEL_GAP, y], TextStyle::MUTED.flush_right());
        }
        for &mark in &self.gauge.marks {
            let y = axes.y(mark);
            canvas.reference_line([[left, y], [right, y]]);
        }
    }

    fn draw_x_axis(&self, canvas: &Canvas<'_>, axes: &Axes) {
        let Area { left, right, bottom, .. } = axes.area;
        canvas.line(&[[left, bottom], [right, bottom]], Ink::Pale, 1.0);

        // A trial set of ticks shows how wide the labels are, and so how many fit.
        let tick_spacing = Tick::max_label_width(&axes.x_scale.ticks(10.0)) + 16.0;
        for tick in axes.x_scale.ticks((axes.area.width() / tick_spacing).min(MAX_X_TICKS)) {
            let x = axes.x(tick.value);
            let label = self.names.get(tick.value as usize).copied().unwrap_or(&tick.label);
            canvas.line(&[[x, bottom], [x, bottom + 4.0]], Ink::Pale, 1.0);
            canvas.text(label, [x, bottom + 14.0], TextStyle::MUTED.centred());
        }
    }
}

impl Panel {
    fn data(&self) -> impl Iterator<Item = Datum> {
        self.series.iter().flat_map(Series::data)
    }

    fn is_empty(&self) -> bool {
        self.data().next().is_none()
    }

    /// How far to move a series along the x axis, so that dots at the same x stand side by side.
    fn x_shift(&self, index: usize) -> f64 {
        if self.series[index].mark != Mark::Dot {
            return 0.0;
        }
        let is_dots = |series: &&Series| series.mark == Mark::Dot;
        let earlier = self.series[..index].iter().filter(is_dots).count();
        let all = self.series.iter().filter(is_dots).count();
        DOT_SPREAD * ((earlier as f64 + 0.5) / all as f64 - 0.5)
    }
}

/// Where a panel's values fall on the canvas.
struct Axes {
    area: Area,
    x_scale: Scale,
    y_scale: Scale,
}

impl Axes {
    fn x(&self, value: f64) -> f64 {
        self.x_scale.place(value, self.area.left, self.area.right)
    }

    fn y(&self, value: f64) -> f64 {
        self.y_scale.place(value, self.area.bottom, self.area.top)
    }
}
