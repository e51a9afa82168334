//! Values against a number, in one panel or several.

use itertools::Itertools;

use super::canvas::{Area, Canvas, Type};
use super::scale::Scale;
use super::{Body, Datum, Gauge, Ink, Mark, Series, UNFINISHED_NOTE, legend};
use crate::stats::Unit;

const GAP: f64 = 22.0;
const LINE: f64 = 22.0;

pub struct Panel {
    pub title: String,
    pub series: Vec<Series>,
}

pub struct Plot {
    /// What runs along the bottom.
    pub across: String,
    /// What 0, 1, 2, ... along the bottom are called, if they are not numbers.
    pub names: &'static [&'static str],
    pub gauge: Gauge,
    pub panels: Vec<Panel>,
}

impl Panel {
    fn data(&self) -> impl Iterator<Item = Datum> {
        self.series.iter().flat_map(|series| series.points.iter().filter_map(|&(_, datum)| datum))
    }
}

impl Plot {
    fn series(&self) -> impl Iterator<Item = &Series> {
        self.panels.iter().flat_map(|panel| &panel.series)
    }

    fn keys(&self) -> Vec<&Series> {
        self.series().filter(|series| !series.label.is_empty()).unique_by(|series| &series.label).collect()
    }

    /// The columns and rows of panels, the width of one, and the height of the tallest title.
    fn grid(&self, width: f64) -> (usize, usize, f64, f64) {
        let columns = match self.panels.len() {
            count @ (0..=2) => count.max(1),
            4 => 2,
            _ => 3,
        };
        let each = (width + GAP) / columns as f64 - GAP;
        let lines = self.panels.iter().map(|panel| Type::STRONG.wrap(&panel.title, each).len()).max().unwrap_or(0);
        (columns, self.panels.len().div_ceil(columns), each, lines as f64 * Type::STRONG.line_height())
    }

    /// The one scale of all panels, unless it would flatten some of them.
    fn shared_scale(&self) -> Option<Scale> {
        let all = Scale::of(&self.gauge, self.panels.iter().flat_map(Panel::data));
        let fills = |scale: Scale| scale.high - scale.low >= (all.high - all.low) / 4.0;
        self.panels
            .iter()
            .filter(|panel| panel.data().next().is_some())
            .all(|panel| fills(Scale::of(&self.gauge, panel.data())))
            .then_some(all)
    }

    fn bottom_scale(&self) -> Scale {
        let places = self.series().flat_map(|series| series.points.iter().map(|&(x, _)| x));
        let spaced = self.series().any(|series| matches!(series.mark, Mark::Bar | Mark::Dot));
        let scale = Scale::around(places, Unit::Plain, if spaced { 0.0 } else { 0.03 });
        if spaced { scale.widened(0.6) } else { scale }
    }

    fn draw_panel(&self, canvas: &Canvas<'_>, panel: &Panel, area: Area, up: Scale) {
        let ticks = up.ticks(area.height() / 36.0);
        let area =
            Area { left: area.left + Type::MUTED.widest(ticks.iter().map(|(_, text)| text)).max(34.0) + 8.0, ..area };
        let (across, y) = (self.bottom_scale(), |value| up.place(value, [area.bottom, area.top]));
        let rule = |value, ink, width| canvas.line(&[[area.left, y(value)], [area.right, y(value)]], ink, width, None);
        for (value, text) in ticks {
            rule(value, Ink::Grid, 1.0);
            canvas.text(&text, [area.left - 8.0, y(value)], Type::MUTED.flush_right());
        }
        self.gauge.marks.iter().for_each(|&mark| rule(mark, Ink::Muted, 1.25));
        canvas.line(&[[area.left, area.bottom], [area.right, area.bottom]], Ink::Pale, 1.0, None);
        let room = Type::MUTED.widest(across.ticks(10.0).iter().map(|(_, text)| text)) + 16.0;
        for (value, text) in across.ticks((area.width() / room).min(18.0)) {
            let x = across.place(value, [area.left, area.right]);
            canvas.line(&[[x, area.bottom], [x, area.bottom + 4.0]], Ink::Pale, 1.0, None);
            canvas.text(
                self.names.get(value as usize).unwrap_or(&text.as_str()),
                [x, area.bottom + 14.0],
                Type::MUTED.centred(),
            );
        }
        let dots = panel.series.iter().positions(|series| series.mark == Mark::Dot).collect_vec();
        for (place, series) in panel.series.iter().enumerate() {
            // Dots at one place stand side by side.
            let aside = dots
                .iter()
                .position(|&dot| dot == place)
                .map_or(0.0, |rank| (rank as f64 + 0.5) / dots.len() as f64 - 0.5);
            series.draw(canvas, |x, value| [across.place(x + 0.6 * aside, [area.left, area.right]), y(value)]);
        }
        if panel.data().next().is_none() {
            canvas.text("no finished games", area.centre(), Type::MUTED.centred());
        }
    }
}

impl Body for Plot {
    fn heights(&self, width: f64) -> [f64; 2] {
        let (columns, rows, _, title) = self.grid(width);
        let usual = [0.0, 330.0, 230.0, 190.0][columns];
        [usual, 130.0]
            .map(|panel| legend::height(&self.keys(), width) + 2.0 * LINE + rows as f64 * (panel + title + GAP / 2.0))
    }

    fn draw(&self, canvas: &Canvas<'_>, area: Area) {
        legend::draw(canvas, &self.keys(), area);
        let top = area.top + legend::height(&self.keys(), area.width());
        canvas.text(&format!("↑ {}", self.gauge.label), [area.left, top + 6.0], Type::MUTED);
        canvas.text(&self.across, [area.centre()[0], area.bottom - 6.0], Type::MUTED.centred());
        let ((columns, rows, width, title), shared) = (self.grid(area.width()), self.shared_scale());
        let height = (area.bottom - top - 2.0 * LINE + GAP / 2.0) / rows as f64;
        for (place, panel) in self.panels.iter().enumerate() {
            let (left, top) =
                (area.left + (place % columns) as f64 * (width + GAP), top + LINE + (place / columns) as f64 * height);
            canvas.paragraph(&Type::STRONG.wrap(&panel.title, width), [left, top + title / 2.0], Type::STRONG);
            let frame =
                Area { left, right: left + width, top: top + title + 8.0, bottom: top + height - LINE - GAP / 2.0 };
            self.draw_panel(canvas, panel, frame, shared.unwrap_or_else(|| Scale::of(&self.gauge, panel.data())));
        }
    }

    fn describe(&self) -> String {
        let values = self.panels.iter().flat_map(Panel::data).map(|datum| datum.estimate);
        let range = values.minmax_by(|a, b| a.value.total_cmp(&b.value)).into_option();
        let range = range.map(|(least, most)| {
            format!(", from {} to {}", least.rounded(self.gauge.unit), most.rounded(self.gauge.unit))
        });
        format!("A plot of {} against {}{}.", self.gauge.label, self.across, range.unwrap_or_default())
    }

    fn notes(&self) -> Vec<String> {
        let has_intervals = |bands: bool| {
            let mut series = self.series().filter(|series| (series.mark == Mark::Curve) == bands);
            series.any(|series| {
                series.points.iter().any(|(_, datum)| datum.is_some_and(|datum| datum.estimate.interval.is_some()))
            })
        };
        let notes = [
            (has_intervals(false), "Whiskers are 95% intervals; a short one is hidden by its marker."),
            (has_intervals(true), "Bands are 95% intervals."),
            (self.shared_scale().is_none(), "Each panel has its own scale."),
            (self.panels.iter().flat_map(Panel::data).any(|datum| datum.flagged), UNFINISHED_NOTE),
        ];
        notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note.to_owned()).collect()
    }
}
