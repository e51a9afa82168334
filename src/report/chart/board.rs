//! A position as a picture: a straight track between two cities, or a board of points folded in two.

use std::iter::repeat_n;

use itertools::Itertools;

use super::canvas::Canvas;
use super::geometry::{Area, Point};
use super::text_style::TextStyle;
use super::{Body, Heights, Ink};
use crate::games::{Pile, Seat};
use crate::report::Diagram;

/// The room for a line of the key, or for a row of space numbers.
const LINE_HEIGHT: f64 = 22.0;
/// The room to the left of a seat's text in the key, for a sample of its pieces.
const KEY_INDENT: f64 = 24.0;
/// The ink of the bar that marks where a move ended.
const MOVE_INK: Ink = Ink::Series(1);
const MOVE_BAR_THICKNESS: f64 = 4.0;

/// On a straight track: how much taller a space is than a piece.
const SPACE_PADDING: f64 = 16.0;
/// On a straight track: how far each piece of a stack stands above the last, in radii.
const STACK_STEP: f64 = 1.1;
/// On a straight track: the picture has room for this many steps of a stack. A taller one is pressed together.
const MAX_STACK_STEPS: u8 = 6;
/// On a straight track: how far below it the first seat's numbers stand, and the second's below those.
const NUMBERS_OFFSET: f64 = 12.0;
const NUMBERS_SPACING: f64 = 16.0;
/// On a straight track: a narrower city is labelled "0", because its name would not fit.
const MIN_WIDTH_FOR_NAME: f64 = 26.0;

/// On a folded board: a point with more pieces shows this many, with the true number on the last.
const MAX_PIECES_SHOWN: u8 = 5;

impl Body for Diagram {
    fn heights(&self, width: f64) -> Heights {
        // The room is for the tallest pile, not the present one, so that the diagrams of one game line up.
        let radius = self.piece_radius(width);
        let board_height = if self.board.folded {
            // Two piles face each other, and each piece is two radii tall.
            4.0 * radius * f64::from(MAX_PIECES_SHOWN) + 30.0
        } else {
            let steps = f64::from(self.board.pieces.min(MAX_STACK_STEPS));
            radius * (2.0 + STACK_STEP * steps) + SPACE_PADDING
        };
        Heights::fixed(board_height + 2.0 * LINE_HEIGHT + self.key_height(width))
    }

    fn draw(&self, canvas: &Canvas<'_>, area: Area) {
        let mut top = area.top - 6.0;
        for seat in Seat::BOTH {
            let lines = self.key_lines(seat, area.width());
            let height = lines.len() as f64 * LINE_HEIGHT;
            draw_piece(canvas, [area.left + 8.0, top + LINE_HEIGHT / 2.0], 7.0, seat);
            canvas.paragraph(&lines, [area.left + KEY_INDENT, top + height / 2.0], TextStyle::LABEL);
            top += height;
        }

        // The board is not stretched to fill a taller chart.
        let bottom = area.bottom.min(area.top + self.heights(area.width()).preferred);
        let board_area = Area { top: top + 6.0, bottom, ..area };
        if self.board.folded {
            self.draw_folded(canvas, board_area);
        } else {
            self.draw_straight(canvas, board_area);
        }
    }

    fn describe(&self) -> String {
        let occupied = self.spaces().filter(|&space| self.occupant(space).is_some());
        let piles = occupied.map(|space| format!("{} on {space}", self.symbol(space))).join(", ");
        format!("A board. X has {}, O has {}. {piles}", self.off_track(Seat::First), self.off_track(Seat::Second))
    }

    fn notes(&self) -> Vec<String> {
        let numbering = if self.board.folded {
            "Each point has the solid side's number, then the ringed side's."
        } else {
            "The upper numbers are the solid side's, the lower the ringed side's. A stack belongs to its top piece."
        };
        let mut notes = vec![numbering.to_owned()];
        if !self.board.safe.is_empty() {
            notes.push("A cross marks a safe space.".to_owned());
        }
        if !self.fresh.is_empty() {
            notes.push("A bar marks where a move ended.".to_owned());
        }
        notes
    }
}

impl Diagram {
    /// A seat's text in the key above the board: its name, its direction and its pieces off the track.
    fn key_lines(&self, seat: Seat, width: f64) -> Vec<String> {
        let direction = match seat {
            Seat::First if self.board.folded => "anticlockwise",
            Seat::Second if self.board.folded => "clockwise",
            Seat::First => "to the right",
            Seat::Second => "to the left",
        };
        let turning = if self.board.captors_turn_back { ", and back with prisoners" } else { "" };
        let text = format!("{}, moving {direction}{turning}: {}", self.names[seat as usize], self.off_track(seat));
        TextStyle::LABEL.wrap(&text, width - KEY_INDENT)
    }

    fn key_height(&self, width: f64) -> f64 {
        Seat::BOTH.into_iter().map(|seat| self.key_lines(seat, width).len() as f64 * LINE_HEIGHT).sum()
    }

    /// The width of one space, on a board of this width.
    fn space_width(&self, width: f64) -> f64 {
        // A straight track has a city at each end.
        let columns = if self.board.folded { self.board.track.div_ceil(2) } else { self.board.track + 2 };
        width / f64::from(columns)
    }

    /// The radius of a piece, on a board of this width.
    fn piece_radius(&self, width: f64) -> f64 {
        let max_radius = if self.board.folded { 13.0 } else { 18.0 };
        (self.space_width(width) * 0.4).min(max_radius)
    }

    /// The track as a row of boxes between the two cities, with each seat's numbers below.
    fn draw_straight(&self, canvas: &Canvas<'_>, area: Area) {
        let space_width = self.space_width(area.width());
        let radius = self.piece_radius(area.width());
        let bottom = area.bottom - 2.0 * LINE_HEIGHT;
        let top = bottom - 2.0 * radius - SPACE_PADDING;
        let box_in_column = |column: u8| {
            let left = area.left + f64::from(column) * space_width;
            Area { left: left + 1.0, right: left + space_width - 1.0, top, bottom }
        };
        let style = number_style(space_width * 0.68);

        for (seat, column) in [(Seat::First, 0), (Seat::Second, self.board.track + 1)] {
            let city = box_in_column(column);
            canvas.fill(city, Ink::Pale);
            if self.waiting(seat) > 0 {
                draw_numbered_piece(canvas, city.centre(), radius, seat, self.waiting(seat));
            }
            let label = if space_width > MIN_WIDTH_FOR_NAME { self.board.home } else { "0" };
            let y = bottom + NUMBERS_OFFSET + NUMBERS_SPACING * f64::from(seat as u8);
            canvas.text(label, [city.centre_x(), y], style);
        }

        let first_numbers_y = bottom + NUMBERS_OFFSET;
        let second_numbers_y = bottom + (NUMBERS_OFFSET + NUMBERS_SPACING);
        for space in self.spaces() {
            let space_box = box_in_column(space.0);
            canvas.fill(space_box, Ink::Grid);
            if self.board.safe.contains(space) {
                let Area { left, right, top, bottom } = space_box;
                canvas.line(&[[left, top], [right, bottom]], Ink::Muted, 1.0);
                canvas.line(&[[left, bottom], [right, top]], Ink::Muted, 1.0);
            }
            if self.fresh.contains(&space) {
                canvas.fill(Area { top: bottom - MOVE_BAR_THICKNESS, ..space_box }, MOVE_INK);
            }
            let x = space_box.centre_x();
            canvas.text(&space.to_string(), [x, first_numbers_y], style);
            canvas.text(&self.board.opposite(space).to_string(), [x, second_numbers_y], style);
            if let Some((seat, pile)) = self.occupant(space) {
                draw_stack(canvas, &stack_from_bottom(seat, pile), space_box.centre(), radius, area.top);
            }
        }
    }

    /// The first half of the points runs right along the bottom, and the second back along the top.
    fn draw_folded(&self, canvas: &Canvas<'_>, area: Area) {
        let space_width = self.space_width(area.width());
        let radius = self.piece_radius(area.width());
        let columns = self.board.track.div_ceil(2);
        let triangle_height = area.height() / 2.0 - LINE_HEIGHT - 6.0;
        let style = number_style(space_width * 0.3);

        for space in self.spaces() {
            let in_bottom_row = space.0 <= columns;
            let column = if in_bottom_row { space.0 - 1 } else { 2 * columns - space.0 };
            let x = area.left + (f64::from(column) + 0.5) * space_width;
            let base_y = if in_bottom_row { area.bottom - LINE_HEIGHT } else { area.top + LINE_HEIGHT };
            // The place at a distance from the point's base, toward the middle of the board.
            let inward = |distance: f64| [x, if in_bottom_row { base_y - distance } else { base_y + distance }];

            let base_left = [x - space_width / 2.0 + 1.0, base_y];
            let base_right = [x + space_width / 2.0 - 1.0, base_y];
            let ink = if space.0.is_multiple_of(2) { Ink::Grid } else { Ink::Pale };
            canvas.polygon(&[base_left, inward(triangle_height), base_right], ink, 1.0);
            if self.fresh.contains(&space) {
                canvas.line(&[base_left, base_right], MOVE_INK, MOVE_BAR_THICKNESS);
            }
            canvas.text(&format!("{space}/{}", self.board.opposite(space)), inward(-12.0), style);

            let Some((seat, pile)) = self.occupant(space) else { continue };
            for level in 0..pile.count.min(MAX_PIECES_SHOWN) {
                let centre = inward(3.0 + radius * f64::from(2 * level + 1));
                if pile.count > MAX_PIECES_SHOWN && level + 1 == MAX_PIECES_SHOWN {
                    draw_numbered_piece(canvas, centre, radius, seat, pile.count);
                } else {
                    draw_piece(canvas, centre, radius, seat);
                }
            }
        }
    }
}

/// The style of space numbers, which shrink to `max_size` on a crowded board.
fn number_style(max_size: f64) -> TextStyle {
    TextStyle { size: max_size.min(11.0), ..TextStyle::MUTED.centred() }
}

/// The owner of each piece in a stack: prisoners, then escorted friends, and the captor on top.
fn stack_from_bottom(seat: Seat, pile: Pile) -> Vec<Seat> {
    let prisoners = repeat_n(seat.other(), pile.prisoners.into());
    let own_pieces = repeat_n(seat, (pile.escorted + pile.count).into());
    prisoners.chain(own_pieces).collect()
}

/// Draws pieces upward from the given point, closer together if they would otherwise rise above `ceiling`.
fn draw_stack(canvas: &Canvas<'_>, owners: &[Seat], [x, y]: Point, radius: f64, ceiling: f64) {
    let headroom = y - radius - ceiling;
    let steps = owners.len().max(2) - 1;
    let step = (headroom / steps as f64).min(STACK_STEP * radius);
    for (level, &seat) in owners.iter().enumerate() {
        draw_piece(canvas, [x, y - level as f64 * step], radius, seat);
    }
}

/// The first seat's pieces are solid and the second's are rings, so they differ without colour.
fn draw_piece(canvas: &Canvas<'_>, centre: Point, radius: f64, seat: Seat) {
    // An outline in the colour of the paper keeps overlapping pieces apart.
    canvas.disc(centre, radius + 1.0, Ink::Paper);
    canvas.disc(centre, radius, Ink::Text);
    if seat == Seat::Second {
        let ring_width = (radius / 6.0).max(1.25);
        canvas.disc(centre, radius - ring_width, Ink::Paper);
    }
}

/// One piece that stands for several, with their number on it.
fn draw_numbered_piece(canvas: &Canvas<'_>, centre: Point, radius: f64, seat: Seat, number: u8) {
    draw_piece(canvas, centre, radius, seat);
    let ink = if seat == Seat::First { Ink::Paper } else { Ink::Text };
    let size = (radius * 1.1).min(14.0);
    canvas.text(&number.to_string(), centre, TextStyle { ink, size, ..TextStyle::STRONG.centred() });
}
