//! The exact odds of each throw as a bar, with what was counted as a dot.

use itertools::Itertools;

use super::axes::{Axes, LINE_HEIGHT, name_y_axis};
use super::canvas::Canvas;
use super::geometry::Area;
use super::scale::Scale;
use super::text_style::TextStyle;
use super::{Body, Datum, Gauge, Heights, Ink, Numbers, Thrown};
use crate::chance::Fraction;
use crate::stats::Unit;
use crate::study::{Odds, OddsRow};
use crate::text::capital;

const PLOT_HEIGHT: f64 = 230.0;
const MIN_PLOT_HEIGHT: f64 = 120.0;
/// The share of its place that a bar fills.
const BAR_SHARE: f64 = 0.72;
/// Odds with a larger denominator are easier to read in percent.
const MAX_DENOMINATOR: u128 = 999;

pub struct OddsBars {
    pub gauge: Gauge,
    pub odds: Odds,
    pub thrown: Thrown,
    /// What the dots are called, such as "simulated".
    pub source: String,
}

/// "3/8", or "34.6%" if the fraction is unwieldy.
pub fn write_odds(odds: Fraction) -> String {
    if odds.denominator <= MAX_DENOMINATOR { odds.to_string() } else { Unit::Percent.write_figure(odds.to_f64(), 1) }
}

impl Body for OddsBars {
    fn heights(&self, _width: f64) -> Heights {
        let around_plot = 1.5 * LINE_HEIGHT + self.height_under_plot();
        Heights { preferred: around_plot + PLOT_HEIGHT, min: around_plot + MIN_PLOT_HEIGHT }
    }

    fn draw(&self, canvas: &Canvas<'_>, area: Area) {
        name_y_axis(canvas, area, &self.gauge);
        self.draw_key(canvas, area);
        let plot = Area { top: area.top + 1.5 * LINE_HEIGHT, bottom: area.bottom - self.height_under_plot(), ..area };
        // The places are counted, and not the values, since some values may never be thrown.
        let places = Scale::around([-0.5, self.odds.rows.len() as f64 - 0.5], Unit::Plain, 0.0);
        let y_scale = self.gauge.scale(&[self.counted(), self.exact()].concat()).with_headroom(0.1);
        let axes = Axes::with_grid(canvas, plot, places, y_scale, &self.gauge);

        let place_width = axes.x(1.0) - axes.x(0.0);
        let fractions = self.odds.rows.iter().map(|row| write_odds(row.odds));
        let style = TextStyle::STRONG.of_size(17.0).centred().shrunk_to_fit(fractions, place_width - 5.0);
        for (place, row) in self.odds.rows.iter().enumerate() {
            let column = Area::around([axes.x(place as f64), plot.centre_y()], place_width, plot.height());
            self.draw_bar(canvas, row, column, &axes, style);
            canvas.text(&row.value.to_string(), [column.centre_x(), plot.bottom + 15.0], TextStyle::STRONG.centred());
            self.thrown.draw(canvas, row.value, Area { top: plot.bottom + 1.3 * LINE_HEIGHT, ..column });
        }
        canvas.reference_line(axes.across(0.0));
        let name = capital(self.odds.subject.noun());
        canvas.text(&name, [axes.area.centre_x(), area.bottom - 6.0], TextStyle::MUTED.centred());
    }

    fn describe(&self) -> String {
        let odds = self.odds.rows.iter().map(|row| format!("{}: {}", row.value, write_odds(row.odds))).join("; ");
        format!("Bars of the exact odds of each {}. {odds}.", self.odds.subject.noun())
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = Vec::from_iter(self.gauge.note_on_intervals("The lines through the dots", &self.counted()));
        if let Thrown::Sticks(_) = self.thrown {
            notes.push("A dark stick has landed face up.".to_owned());
        }
        notes
    }

    fn numbers(&self) -> Option<Numbers> {
        let rows = &self.odds.rows;
        let numbers =
            Numbers::new(&self.gauge).key(self.odds.subject.noun(), rows.iter().map(|row| u32::from(row.value)));
        let counted = rows.iter().map(|row| row.share().map(Datum::from));
        Some(numbers.series("Exact odds", self.exact()).series(&capital(&self.source), counted))
    }
}

impl OddsBars {
    fn exact(&self) -> Vec<Datum> {
        self.odds.rows.iter().map(|row| Datum::exact(row.odds.to_f64())).collect()
    }

    fn counted(&self) -> Vec<Datum> {
        self.odds.rows.iter().filter_map(OddsRow::share).map(Datum::from).collect()
    }

    fn height_under_plot(&self) -> f64 {
        2.1 * LINE_HEIGHT + self.odds.rows.iter().map(|row| self.thrown.height(row.value)).fold(0.0, f64::max)
    }

    /// Draws the key at the top right of the area.
    fn draw_key(&self, canvas: &Canvas<'_>, area: Area) {
        let style = TextStyle::LABEL.flush_right();
        let y = area.top + 4.0;
        let source = capital(&self.source);
        canvas.text(&source, [area.right, y], style);
        let dot_x = area.right - style.width(&source) - 10.0;
        canvas.disc([dot_x, y], 4.0, Ink::Text);
        canvas.text("Exact odds", [dot_x - 22.0, y], style);
        canvas.fill(Area::around([dot_x - 34.0 - style.width("Exact odds"), y], 12.0, 12.0), Ink::Wood);
    }

    fn draw_bar(&self, canvas: &Canvas<'_>, row: &OddsRow, column: Area, axes: &Axes, style: TextStyle) {
        let x = column.centre_x();
        let half_width = BAR_SHARE * column.width() / 2.0;
        let mut top = axes.y(row.odds.to_f64());
        canvas.fill(Area { left: x - half_width, right: x + half_width, top, ..column }, Ink::Wood);
        if let Some(share) = row.share() {
            let [low, high] = self.gauge.ends(share.into()).map(|end| axes.y(end));
            canvas.line(&[[x, low], [x, high]], Ink::Text, 1.5);
            canvas.disc([x, axes.y(share.value)], 4.0, Ink::Text);
            top = top.min(high);
        }
        canvas.text_on_paper(&write_odds(row.odds), [x, top - 8.0 - style.size / 2.0], style);
    }
}
