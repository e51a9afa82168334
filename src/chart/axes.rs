//! The two axes of a plot.

use itertools::Itertools;

use super::canvas::Canvas;
use super::geometry::{Area, Point};
use super::scale::{Scale, Tick};
use super::text_style::TextStyle;
use super::{Gauge, Ink};
use crate::text::capital;

/// The room for the label of an axis, or for the numbers under a plot.
pub const LINE_HEIGHT: f64 = 22.0;
const MIN_Y_TICK_SPACING: f64 = 40.0;
/// The space between the numbers of the y axis and the plot.
const Y_LABEL_GAP: f64 = 8.0;
/// The least space between two numbers of the x axis.
const X_LABEL_GAP: f64 = 6.0;
const MAX_ROUND_X_TICKS: f64 = 12.0;

/// Where values fall on the canvas.
pub struct Axes {
    /// The plot itself, without its numbers.
    pub area: Area,
    pub x_scale: Scale,
    pub y_scale: Scale,
}

impl Axes {
    /// Draws the y axis and its grid. The area includes the numbers of that axis, but not those of the x axis.
    pub fn with_grid(canvas: &Canvas<'_>, area: Area, x_scale: Scale, y_scale: Scale, gauge: &Gauge) -> Self {
        let ticks = y_scale.ticks(area.height() / MIN_Y_TICK_SPACING);
        let labels = ticks.iter().map(|tick| gauge.with_sign(tick.label.clone())).collect_vec();
        let left = area.left + TextStyle::MUTED.max_width(&labels) + Y_LABEL_GAP;
        let axes = Self { area: Area { left, ..area }, x_scale, y_scale };
        for (tick, label) in ticks.iter().zip(&labels) {
            canvas.grid_line(axes.across(tick.value));
            canvas.text(label, [left - Y_LABEL_GAP, axes.y(tick.value)], TextStyle::MUTED.flush_right());
        }
        for &mark in &gauge.marks {
            canvas.reference_line(axes.across(mark));
        }
        axes
    }

    pub fn x(&self, value: f64) -> f64 {
        self.x_scale.place(value, self.area.left, self.area.right)
    }

    pub fn y(&self, value: f64) -> f64 {
        self.y_scale.place(value, self.area.bottom, self.area.top)
    }

    pub fn at(&self, x: f64, value: f64) -> Point {
        [self.x(x), self.y(value)]
    }

    /// The ends of a level line at a value.
    pub fn across(&self, value: f64) -> [Point; 2] {
        [[self.area.left, self.y(value)], [self.area.right, self.y(value)]]
    }

    /// Draws the x axis. It is numbered at the `wanted` values if there are any and they fit, or else at round ones.
    pub fn draw_x_axis(&self, canvas: &Canvas<'_>, wanted: &[f64]) {
        let Area { left, right, bottom, .. } = self.area;
        canvas.line(&[[left, bottom], [right, bottom]], Ink::Pale, 1.0);
        for tick in self.x_ticks(wanted) {
            let x = self.x(tick.value);
            canvas.line(&[[x, bottom], [x, bottom + 4.0]], Ink::Pale, 1.0);
            canvas.text(&tick.label.replace('-', "−"), [x, bottom + 14.0], TextStyle::MUTED.centred());
        }
    }

    fn x_ticks(&self, wanted: &[f64]) -> Vec<Tick> {
        let ticks = wanted.iter().map(|&value| Tick { value, label: value.to_string() }).collect_vec();
        let spacing = Tick::max_label_width(&ticks) + X_LABEL_GAP;
        let have_room = wanted.iter().tuple_windows().all(|(&left, &right)| self.x(right) - self.x(left) >= spacing);
        if have_room && !wanted.is_empty() {
            return ticks;
        }
        // A trial set of ticks shows how wide the labels are, and so how many fit.
        let spacing = Tick::max_label_width(&self.x_scale.ticks(10.0)) + 3.0 * X_LABEL_GAP;
        self.x_scale.ticks((self.area.width() / spacing).min(MAX_ROUND_X_TICKS))
    }

    /// Writes what the x axis stands for, under its numbers.
    pub fn name_x_axis(&self, canvas: &Canvas<'_>, name: &str) {
        let at = [self.area.centre_x(), self.area.bottom + 1.7 * LINE_HEIGHT];
        canvas.text(&capital(name), at, TextStyle::MUTED.centred().shrunk_to_fit([name], self.area.width()));
    }
}

/// Writes what the y axis stands for, at the top of the area.
pub fn name_y_axis(canvas: &Canvas<'_>, area: Area, gauge: &Gauge) {
    canvas.text(&capital(&gauge.label), [area.left, area.top + 4.0], TextStyle::MUTED);
}
