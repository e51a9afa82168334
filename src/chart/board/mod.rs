//! A position as a picture: Puluc's road between two cities, or Buffa's board of points.

mod choices;
mod full_size;
mod points;
mod road;

use itertools::Itertools;

pub use self::choices::{Choice, Choices};
pub use self::full_size::boards_to_play_on;
use super::canvas::Canvas;
use super::geometry::{Area, Point};
use super::key::KeyList;
use super::text_style::TextStyle;
use super::{Arrow, Body, Diagram, Heights, Ink, Numbers};
use crate::games::Seat;

/// The space under each seat's text in the key.
const KEY_GAP: f64 = 4.0;

impl Body for Diagram {
    fn heights(&self, width: f64) -> Heights {
        Heights::fixed(self.key_height(width) + self.board_height(width))
    }

    fn draw(&self, canvas: &Canvas<'_>, area: Area) {
        self.draw_key(canvas, area);
        self.draw_board(canvas, [area.left, area.top + self.key_height(area.width())], area.width());
    }

    fn describe(&self) -> String {
        let occupied = self.spaces().filter(|&space| self.occupant(space).is_some());
        let piles = occupied.map(|space| format!("{} on {space}", self.symbol(space))).join(", ");
        format!("A board. X has {}, O has {}. {piles}", self.off_track(Seat::First), self.off_track(Seat::Second))
    }

    fn notes(&self) -> Vec<String> {
        let numbering = match self.numbered_for {
            _ if !self.board.folded => {
                "Each side counts the spaces from its own city. A stack belongs to its top piece."
            }
            Seat::First => "The points are numbered as the dark side counts them.",
            Seat::Second => "The points are numbered as the light side counts them.",
        };
        let turned =
            self.has_turned_piece().then_some("A piece with an arrow on it has turned round, and is walking home.");
        [numbering].into_iter().chain(turned).map(str::to_owned).collect()
    }

    fn numbers(&self) -> Option<Numbers> {
        None
    }
}

impl Diagram {
    /// The board is not stretched to fill a taller chart.
    fn board_height(&self, width: f64) -> f64 {
        if self.board.folded { points::height(self, width) } else { road::height(self, width) }
    }

    fn draw_board(&self, canvas: &Canvas<'_>, [left, top]: Point, width: f64) {
        let area = Area { left, top, right: left + width, bottom: top + self.board_height(width) };
        if self.board.folded { points::draw(self, canvas, area) } else { road::draw(self, canvas, area) }
    }

    /// A seat's text in the key above the board: its name, its direction and its pieces off the track.
    fn text_in_key(&self, seat: Seat) -> String {
        let direction = match seat {
            Seat::First if self.board.folded => "anticlockwise",
            Seat::Second if self.board.folded => "clockwise",
            Seat::First => "to the right",
            Seat::Second => "to the left",
        };
        let turning = if self.board.captors_turn_back { ", and back with prisoners" } else { "" };
        let text = format!("{}, moving {direction}{turning}: {}", self.names[seat as usize], self.off_track(seat));
        crate::text::capital(&text)
    }

    fn key(&self) -> KeyList {
        KeyList { texts: Seat::BOTH.map(|seat| self.text_in_key(seat)).to_vec(), indent: 24.0, gap: KEY_GAP }
    }

    fn key_height(&self, width: f64) -> f64 {
        self.key().height(width) + 2.0 * KEY_GAP
    }

    fn draw_key(&self, canvas: &Canvas<'_>, area: Area) {
        self.key().draw(canvas, area, |place, y| draw_counter(canvas, [area.left + 8.0, y], 7.0, Seat::BOTH[place]));
    }
}

/// A round piece, seen from above.
pub(super) fn draw_counter(canvas: &Canvas<'_>, centre: Point, radius: f64, seat: Seat) {
    canvas.disc(centre, radius, Ink::OnPiece(seat));
    canvas.disc(centre, radius - 1.0, Ink::Piece(seat));
}

impl Arrow {
    fn ink(&self) -> Ink {
        if self.is_faint { Ink::Muted } else { Ink::Accent }
    }

    fn draw(&self, canvas: &Canvas<'_>, points: &[Point]) {
        canvas.arrow(points, self.ink(), if self.is_faint { 1.5 } else { 3.0 });
    }

    fn label_style(&self) -> TextStyle {
        if self.is_faint { TextStyle::LABEL } else { TextStyle::STRONG }.in_ink(self.ink()).centred()
    }
}
