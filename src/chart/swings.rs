//! One game's win chance from turn to turn, with its captures and turning points.

use itertools::Itertools;

use super::axes::{Axes, LINE_HEIGHT, name_y_axis};
use super::board::draw_counter;
use super::canvas::Canvas;
use super::geometry::{Area, Point};
use super::key::{KeyList, name_in_row, width_in_row};
use super::scale::Scale;
use super::text_style::TextStyle;
use super::{Body, Datum, Gauge, Heights, Ink, Numbers};
use crate::games::Seat;
use crate::stats::Unit;
use crate::text::capital;

const PLOT_HEIGHT: f64 = 270.0;
const MIN_PLOT_HEIGHT: f64 = 150.0;
/// The room above the plot: for the label of the y axis, and for the key.
const HEADING_HEIGHT: f64 = 2.4 * LINE_HEIGHT;
const BADGE_RADIUS: f64 = 9.0;
/// How far a badge stands from its point of the curve.
const BADGE_REACH: f64 = 26.0;

pub struct Swings {
    pub gauge: Gauge,
    /// The first player's, before turn 1 and after each turn.
    pub chances: Vec<f64>,
    /// Each turn with a capture, and who made it.
    pub captures: Vec<(usize, Seat)>,
    /// By seat, as in the middle of a sentence.
    pub names: [String; 2],
    /// Turns in rising order, each with what happened in it.
    pub turning_points: Vec<(usize, String)>,
}

impl Body for Swings {
    fn heights(&self, width: f64) -> Heights {
        let around_plot = HEADING_HEIGHT + self.drop_of_key(width) + self.height_under_plot(width);
        Heights { preferred: around_plot + PLOT_HEIGHT, min: around_plot + MIN_PLOT_HEIGHT }
    }

    fn draw(&self, canvas: &Canvas<'_>, area: Area) {
        self.draw_key(canvas, area);
        let area = Area { top: area.top + self.drop_of_key(area.width()), ..area };
        name_y_axis(canvas, Area { top: area.top + LINE_HEIGHT + 4.0, ..area }, &self.gauge);
        let bottom = area.bottom - self.height_under_plot(area.width());
        let plot = Area { top: area.top + HEADING_HEIGHT, right: area.right - BADGE_RADIUS, bottom, ..area };
        let turns = Scale::around([0.0, (self.chances.len() - 1) as f64], Unit::Plain, 0.0);
        let chances = Scale::around([0.0, 1.0], Unit::Percent, 0.0);
        let axes = Axes::with_grid(canvas, plot, turns, chances, &self.gauge);
        axes.draw_x_axis(canvas, &[]);
        axes.name_x_axis(canvas, "turns played, both players");

        let curve = self.chances.iter().enumerate().map(|(turn, &chance)| axes.at(turn as f64, chance)).collect_vec();
        let [start_of_level, end_of_level] = axes.across(0.5);
        canvas.polygon(&[&[start_of_level], curve.as_slice(), &[end_of_level]].concat(), Ink::Plain, 0.1);
        canvas.line(&curve, Ink::Plain, 2.0);
        for &(turn, seat) in &self.captures {
            draw_counter(canvas, curve[turn], 5.0, seat);
        }
        canvas.reserve_line(&curve);
        for (number, &(turn, _)) in (1..).zip(&self.turning_points) {
            point_out(canvas, number, curve[turn], axes.area);
        }
        let draw_mark = |place, y| draw_badge(canvas, place + 1, [area.left + BADGE_RADIUS, y]);
        self.list().draw(canvas, Area { top: bottom + 2.5 * LINE_HEIGHT, ..area }, draw_mark);
    }

    fn describe(&self) -> String {
        let turning_points = self.list().texts.join(" ");
        format!("A curve of {}, over {} turns. {turning_points}", self.gauge.label, self.chances.len() - 1)
    }

    fn notes(&self) -> Vec<String> {
        Vec::new()
    }

    fn numbers(&self) -> Option<Numbers> {
        let turns = 0..self.chances.len();
        let captor = |turn| self.captures.iter().find(|&&(own, _)| own == turn).map(|&(_, seat)| seat.name());
        let numbers = Numbers::new(&self.gauge).key("Turn", turns.clone().map(|turn| turn as u64));
        Some(numbers.key("Capture by", turns.map(captor)).series("", self.chances.iter().copied().map(Datum::exact)))
    }
}

impl Swings {
    fn list(&self) -> KeyList {
        KeyList { texts: self.turning_points.iter().map(|(_, text)| text.clone()).collect(), indent: 26.0, gap: 6.0 }
    }

    fn height_under_plot(&self, width: f64) -> f64 {
        2.3 * LINE_HEIGHT + self.list().height(width)
    }

    fn key(&self) -> impl Iterator<Item = (Seat, String)> {
        let captors = Seat::BOTH.into_iter().filter(|&seat| self.captures.iter().any(|&(_, captor)| captor == seat));
        captors.map(|seat| (seat, format!("{} captures", capital(&self.names[seat as usize]))))
    }

    /// How far the key's second name stands below its first: not at all, if the two fit in a row.
    fn drop_of_key(&self, width: f64) -> f64 {
        if self.key().map(|(_, name)| width_in_row(&name)).sum::<f64>() <= width { 0.0 } else { LINE_HEIGHT }
    }

    fn draw_key(&self, canvas: &Canvas<'_>, area: Area) {
        let drop = self.drop_of_key(area.width());
        let mut rest = area;
        for (seat, name) in self.key() {
            draw_counter(canvas, name_in_row(canvas, &name, &mut rest), 5.0, seat);
            if drop > 0.0 {
                rest = Area { top: area.top + drop, ..area };
            }
        }
    }
}

/// Ties a badge to a point of the curve, from the nearest place within the plot that is free.
fn point_out(canvas: &Canvas<'_>, number: usize, [x, y]: Point, plot: Area) {
    const DIRECTIONS: [Point; 8] =
        [[0.0, -1.0], [0.0, 1.0], [-0.7, -0.7], [0.7, 0.7], [0.7, -0.7], [-0.7, 0.7], [-1.0, 0.0], [1.0, 0.0]];
    let reaches = (1..=4).map(|times| f64::from(times) * BADGE_REACH);
    let mut places = reaches.cartesian_product(DIRECTIONS).map(|(reach, [dx, dy])| [x + reach * dx, y + reach * dy]);
    let bounds = |place| Area::around(place, 2.0 * BADGE_RADIUS, 2.0 * BADGE_RADIUS);
    if let Some(place) = places.find(|&place| canvas.has_room(bounds(place), plot)) {
        canvas.line(&[[x, y], place], Ink::Accent, 1.25);
        draw_badge(canvas, number, place);
        canvas.reserve(bounds(place));
    }
}

fn draw_badge(canvas: &Canvas<'_>, number: usize, centre: Point) {
    canvas.disc(centre, BADGE_RADIUS, Ink::Accent);
    let style = TextStyle::STRONG.of_size(12.0).in_ink(Ink::Paper).centred();
    canvas.text(&number.to_string(), [centre[0], centre[1] + 1.0], style);
}
