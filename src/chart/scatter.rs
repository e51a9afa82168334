//! Things placed by two figures, around the region in which they are wanted.

use itertools::Itertools;

use super::axes::{Axes, LINE_HEIGHT, name_y_axis};
use super::canvas::Canvas;
use super::geometry::{Area, Point};
use super::key::{KeyList, name_in_row};
use super::scale::Scale;
use super::text_style::TextStyle;
use super::{Body, Datum, Gauge, Heights, Ink, Numbers};
use crate::order::Order;
use crate::stats::Unit;

const PLOT_HEIGHT: f64 = 310.0;
const MIN_PLOT_HEIGHT: f64 = 170.0;
/// The room above the plot, for the key and the name of the y axis, and under it.
const HEADING_HEIGHT: f64 = 2.0 * LINE_HEIGHT;
const X_AXIS_HEIGHT: f64 = 2.4 * LINE_HEIGHT;
const PADDING: f64 = 0.06;
const REGION_OPACITY: f64 = 0.13;
const RADIUS: f64 = 4.5;

/// How a dot is drawn, from the most striking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
pub enum DotStanding {
    #[strum(to_string = "Meets every wish")]
    Wanted,
    #[strum(to_string = "Unsure")]
    InDoubt,
    #[strum(to_string = "Misses a wish")]
    Unwanted,
    #[strum(to_string = "Dropped early")]
    Rough,
}

pub struct Dot {
    pub label: String,
    /// Across, and up.
    pub data: [Datum; 2],
    pub standing: DotStanding,
}

pub struct Scatter {
    /// Across, and up.
    pub gauges: [Gauge; 2],
    /// On each axis, the ends of the region. They may be infinite.
    pub region: [[f64; 2]; 2],
    pub dots: Vec<Dot>,
    /// So many of the first dots get a letter, and a line under the plot.
    pub lettered: usize,
}

impl Body for Scatter {
    fn heights(&self, width: f64) -> Heights {
        let around_plot = HEADING_HEIGHT + X_AXIS_HEIGHT + self.list().height(width);
        Heights { preferred: around_plot + PLOT_HEIGHT, min: around_plot + MIN_PLOT_HEIGHT }
    }

    fn draw(&self, canvas: &Canvas<'_>, area: Area) {
        self.draw_key(canvas, area);
        name_y_axis(canvas, Area { top: area.top + LINE_HEIGHT + 4.0, ..area }, &self.gauges[1]);
        let list_top = area.bottom - self.list().height(area.width());
        let plot =
            Area { top: area.top + HEADING_HEIGHT, right: area.right - 12.0, bottom: list_top - X_AXIS_HEIGHT, ..area };
        let axes = Axes::with_grid(canvas, plot, self.scale(0), self.scale(1), &self.gauges[1]);
        axes.draw_x_axis(canvas, &[]);
        axes.name_x_axis(canvas, &self.gauges[0].label);
        self.draw_region(canvas, &axes);

        let place = |dot: &Dot| axes.at(dot.data[0].estimate.value, dot.data[1].estimate.value);
        for dot in self.dots.iter().in_order_of(|dot| dot.standing).into_iter().rev() {
            if dot.standing != DotStanding::Rough {
                let [x, y] = dot.data.map(|datum| datum.estimate);
                canvas.line(&x.ends().map(|end| axes.at(end, y.value)), Ink::Muted, 0.75);
                canvas.line(&y.ends().map(|end| axes.at(x.value, end)), Ink::Muted, 0.75);
                canvas.reserve(Area::around(place(dot), 2.5 * RADIUS, 2.5 * RADIUS));
            }
            draw_dot(canvas, place(dot), dot.standing);
        }
        for (letter, dot) in ('A'..).zip(&self.dots[..self.lettered]) {
            canvas.disc(place(dot), RADIUS + 2.5, Ink::Text);
            canvas.disc(place(dot), RADIUS + 1.0, Ink::Paper);
            draw_dot(canvas, place(dot), dot.standing);
            draw_letter(canvas, &letter.to_string(), place(dot), axes.area);
        }
        self.list().draw(canvas, Area { top: list_top, ..area }, |_, _| {});
    }

    fn describe(&self) -> String {
        let [across, up] = &self.gauges;
        let first = self.list().texts.join(". ");
        format!("A dot for each of {} variants, by {} and {}. {first}.", self.dots.len(), across.label, up.label)
    }

    fn notes(&self) -> Vec<String> {
        vec!["The thin lines through the dots are 95% intervals.".to_owned()]
    }

    fn numbers(&self) -> Option<Numbers> {
        let [across, up] = &self.gauges;
        let sign = if across.unit == Unit::Percent { " (%)" } else { "" };
        let x = |dot: &Dot| dot.data[0].estimate.value * across.unit.scale();
        let numbers = Numbers::new(up)
            .key("Variant", self.dots.iter().map(|dot| dot.label.as_str()))
            .key("Standing", self.dots.iter().map(|dot| dot.standing.to_string()))
            .key(&format!("{}{sign}", across.label), self.dots.iter().map(x));
        Some(numbers.series("", self.dots.iter().map(|dot| dot.data[1])))
    }
}

impl Scatter {
    fn scale(&self, axis: usize) -> Scale {
        let ends = |dot: &Dot| {
            let estimate = dot.data[axis].estimate;
            if dot.standing == DotStanding::Rough { [estimate.value; 2] } else { estimate.ends() }
        };
        // A region with an open end needs room to show which way it is open.
        let has_one_end = self.region[axis].iter().filter(|end| end.is_finite()).count() == 1;
        let padding = if has_one_end { 3.0 * PADDING } else { PADDING };
        Scale::around(self.dots.iter().flat_map(ends).chain(self.region[axis]), self.gauges[axis].unit, padding)
    }

    fn list(&self) -> KeyList {
        let texts = ('A'..).zip(&self.dots[..self.lettered]).map(|(letter, dot)| format!("{letter}: {}", dot.label));
        KeyList { texts: texts.collect(), indent: 0.0, gap: 0.0 }
    }

    fn draw_region(&self, canvas: &Canvas<'_>, axes: &Axes) {
        let plot = axes.area;
        let [left, right] = self.region[0].map(|end| axes.x(end).clamp(plot.left, plot.right));
        let [bottom, top] = self.region[1].map(|end| axes.y(end).clamp(plot.top, plot.bottom));
        draw_wanted(canvas, Area { left, top, right, bottom });
    }

    fn draw_key(&self, canvas: &Canvas<'_>, mut area: Area) {
        draw_wanted(canvas, Area::around(name_in_row(canvas, "Wanted", &mut area), 12.0, 12.0));
        for standing in self.dots.iter().map(|dot| dot.standing).unique().in_order() {
            draw_dot(canvas, name_in_row(canvas, &standing.to_string(), &mut area), standing);
        }
    }
}

fn draw_wanted(canvas: &Canvas<'_>, area: Area) {
    canvas.polygon(&area.rounded(0.0), Ink::Accent, REGION_OPACITY);
    canvas.outline(&area.rounded(0.0), Ink::Accent, 0.75);
}

fn draw_dot(canvas: &Canvas<'_>, at: Point, standing: DotStanding) {
    match standing {
        DotStanding::Wanted => {
            canvas.disc(at, RADIUS + 0.75, Ink::Paper);
            canvas.disc(at, RADIUS, Ink::Accent);
        }
        DotStanding::InDoubt => {
            canvas.disc(at, RADIUS, Ink::Accent);
            canvas.disc(at, RADIUS - 1.5, Ink::Paper);
        }
        DotStanding::Unwanted => canvas.marker(at, RADIUS - 1.0, Ink::Tone(1)),
        DotStanding::Rough => canvas.disc(at, RADIUS - 1.5, Ink::Pale),
    }
}

/// Writes a dot's letter at the nearest free place, with a line to it if that is some way off.
fn draw_letter(canvas: &Canvas<'_>, letter: &str, [x, y]: Point, within: Area) {
    const NEAR: f64 = 16.0;
    let style = TextStyle::STRONG.centred();
    let angles = (0..12).map(|step| f64::from(step) * std::f64::consts::TAU / 12.0);
    for (distance, angle) in [NEAR, 2.0 * NEAR, 3.0 * NEAR, 4.0 * NEAR].into_iter().cartesian_product(angles) {
        let toward = |distance: f64| [x + distance * angle.cos(), y - distance * angle.sin()];
        if canvas.has_room(style.bounds(letter, toward(distance)), within) {
            canvas.line(&[toward(RADIUS + 2.5), toward(distance - 6.0)], Ink::Text, 0.75);
            canvas.text_on_paper(letter, toward(distance), style);
            return;
        }
    }
}
