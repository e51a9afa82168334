//! Buffa's board from above. The first half of the points runs right along the bottom, and the second back along the top.

use std::collections::HashMap;

use super::draw_counter;
use crate::chart::canvas::Canvas;
use crate::chart::geometry::{Area, Point, between, curve};
use crate::chart::text_style::TextStyle;
use crate::chart::{Diagram, Ink};
use crate::games::{Pile, Seat, Space};

/// The room for a row of numbers.
const NUMBERS_HEIGHT: f64 = 18.0;
const FRAME_WIDTH: f64 = 6.0;
/// The tray for the two hands, and the bar between the quadrants, in widths of a point.
const TRAY_WIDTH: f64 = 1.4;
const BAR_WIDTH: f64 = 0.4;
const MAX_RADIUS: f64 = 15.0;
/// A point with more pieces shows this many, with the true number on the last.
const MAX_PIECES_SHOWN: u8 = 5;
/// The height of the field, in radii of a piece: two full points, and a gap between them.
const FIELD_HEIGHT: f64 = 22.0;
/// Narrower points are numbered in threes.
const MIN_WIDTH_FOR_NUMBER: f64 = 17.0;

pub fn height(diagram: &Diagram, width: f64) -> f64 {
    let table = PointsBoard { diagram, frame: Area { left: 0.0, top: 0.0, right: width, bottom: 0.0 } };
    FIELD_HEIGHT * table.radius() + 2.0 * (FRAME_WIDTH + NUMBERS_HEIGHT)
}

pub fn draw(diagram: &Diagram, canvas: &Canvas<'_>, area: Area) {
    let frame = Area { top: area.top + NUMBERS_HEIGHT, bottom: area.bottom - NUMBERS_HEIGHT, ..area };
    let table = PointsBoard { diagram, frame };
    table.draw_frame(canvas);
    for space in diagram.spaces() {
        table.draw_point(canvas, space);
    }
    for space in diagram.spaces_and_homes() {
        table.draw_pile(canvas, space);
    }
    table.draw_arrows(canvas);
}

/// Where things lie. Points are in the first seat's numbers, with the hands before the first and after the last.
struct PointsBoard<'a> {
    diagram: &'a Diagram,
    frame: Area,
}

impl PointsBoard<'_> {
    fn columns(&self) -> u8 {
        self.diagram.board.track.div_ceil(2)
    }

    /// The columns to the left of the bar, if the points make four equal quadrants.
    fn columns_before_bar(&self) -> Option<u8> {
        let track = self.diagram.board.track;
        track.is_multiple_of(4).then_some(track / 4)
    }

    fn field(&self) -> Area {
        self.frame.inset(FRAME_WIDTH)
    }

    fn point_width(&self) -> f64 {
        let bar = if self.columns_before_bar().is_some() { BAR_WIDTH } else { 0.0 };
        self.field().width() / (f64::from(self.columns()) + TRAY_WIDTH + bar)
    }

    fn radius(&self) -> f64 {
        (0.42 * self.point_width()).min(MAX_RADIUS)
    }

    fn left_of_column(&self, column: u8) -> f64 {
        let bar = if self.columns_before_bar().is_some_and(|before| column >= before) { BAR_WIDTH } else { 0.0 };
        self.field().left + (TRAY_WIDTH + f64::from(column) + bar) * self.point_width()
    }

    /// The place at a distance from the base of a point or a hand, toward the middle of the board.
    fn inward(&self, space: Space, distance: f64) -> Point {
        let field = self.field();
        let is_in_bottom_row = space.0 <= self.columns();
        let x = if self.diagram.owner_of_home(space).is_some() {
            field.left + (TRAY_WIDTH * self.point_width() - FRAME_WIDTH) / 2.0
        } else {
            let column = if is_in_bottom_row { space.0 - 1 } else { 2 * self.columns() - space.0 };
            self.left_of_column(column) + self.point_width() / 2.0
        };
        [x, if is_in_bottom_row { field.bottom - distance } else { field.top + distance }]
    }

    /// Where the piece lies that has `level` others between it and the base.
    fn place_of_piece(&self, space: Space, level: u8) -> Point {
        self.inward(space, 1.0 + self.radius() * f64::from(2 * level.min(MAX_PIECES_SHOWN - 1) + 1))
    }

    fn draw_frame(&self, canvas: &Canvas<'_>) {
        let field = self.field();
        canvas.polygon(&self.frame.rounded(6.0), Ink::DarkWood, 1.0);
        canvas.fill(Area { right: self.left_of_column(0) - FRAME_WIDTH, ..field }, Ink::Wood);
        canvas.fill(Area { left: self.left_of_column(0), ..field }, Ink::PaleWood);
        if let Some(before) = self.columns_before_bar() {
            let right = self.left_of_column(before);
            canvas.fill(Area { left: right - BAR_WIDTH * self.point_width(), right, ..self.frame }, Ink::DarkWood);
        }
        let home = self.diagram.board.home;
        let style = TextStyle::FOOTER.centred().shrunk_to_fit([home], (TRAY_WIDTH + 0.1) * self.point_width());
        for hand in Seat::BOTH.map(|seat| self.diagram.home(seat)) {
            canvas.text(home, self.inward(hand, -FRAME_WIDTH - NUMBERS_HEIGHT / 2.0), style);
        }
    }

    fn draw_point(&self, canvas: &Canvas<'_>, space: Space) {
        let [x, base] = self.inward(space, 0.0);
        let half_width = self.point_width() / 2.0 - 0.5;
        let tip = self.inward(space, 0.44 * self.field().height());
        let ink = if space.0.is_multiple_of(2) { Ink::Wood } else { Ink::DarkWood };
        canvas.polygon(&[[x - half_width, base], tip, [x + half_width, base]], ink, 1.0);
        let number = self.diagram.as_counted_by(self.diagram.numbered_for, space).0;
        if self.point_width() >= MIN_WIDTH_FOR_NUMBER || number.is_multiple_of(3) {
            let beyond_frame = self.inward(space, -FRAME_WIDTH - NUMBERS_HEIGHT / 2.0);
            canvas.text(&number.to_string(), beyond_frame, TextStyle::FOOTER.centred());
        }
    }

    fn draw_pile(&self, canvas: &Canvas<'_>, space: Space) {
        let Some((seat, Pile { count, .. })) = self.diagram.occupant(space) else { return };
        for level in 0..count.min(MAX_PIECES_SHOWN) {
            draw_counter(canvas, self.place_of_piece(space, level), self.radius(), seat);
        }
        if count > MAX_PIECES_SHOWN {
            // The number is on the piece at the base, since arrows start and end at the other end of a pile.
            let style = TextStyle::STRONG.of_size(1.1 * self.radius()).in_ink(Ink::OnPiece(seat)).centred();
            canvas.text(&count.to_string(), self.place_of_piece(space, 0), style);
        }
    }

    /// Arrows bow toward the middle of the board. One that repeats another bows further.
    fn draw_arrows(&self, canvas: &Canvas<'_>) {
        let top_level = |space| self.diagram.occupant(space).map_or(0, |(_, pile)| pile.count.saturating_sub(1));
        let top_of = |space| self.place_of_piece(space, top_level(space));
        let mut times_drawn = HashMap::new();
        for arrow in &self.diagram.arrows {
            let [tail, head] = [arrow.path.from, arrow.path.to].map(top_of);
            let times = times_drawn.entry([arrow.path.from, arrow.path.to]).or_insert(0.0);
            *times += 1.0;
            let bowed = |share: f64| {
                let [x, y] = between(tail, head, share);
                let toward_middle = (self.field().centre_y() - y).signum();
                [x, y + toward_middle * self.radius() * (1.0 + 2.0 * *times)]
            };
            arrow.draw(canvas, &curve([tail, bowed(0.15), bowed(0.85), head]));
        }
    }
}
