//! An empty board from above, large enough to play on. Sizes here are in millimetres.

use itertools::Itertools;

use super::draw_counter;
use crate::chart::canvas::Canvas;
use crate::chart::geometry::{Area, Extent, Point};
use crate::chart::picture::POINTS_PER_MM as MM;
use crate::chart::text_style::TextStyle;
use crate::chart::{Ink, Picture};
use crate::games::{Board, Seat, Space};
use crate::tabletop::SIDES;

/// What A4 and Letter both leave within their margins, lying on their sides.
const WIDTH: f64 = 256.0;
/// The same, less a heading.
const MAX_HEIGHT: f64 = 172.0;

/// A space then has room for a coin or a draughts piece.
const MAX_SPACES_A_ROW: usize = 11;
const MAX_SPACE_WIDTH: f64 = 38.0;
const MAX_ROW_HEIGHT: f64 = 44.0;
const ROW_GAP: f64 = 7.0;
const GAP: f64 = 2.0;

const MAX_POINTS_A_SHEET: usize = 12;
const FRAME: f64 = 8.0;
const BAR: f64 = 5.0;

/// The sheets of a board. Several are laid side by side.
pub fn boards_to_play_on(board: Board) -> Vec<Picture> {
    if !board.folded {
        return vec![WindingRoad::new(board).picture()];
    }
    let columns = (0..board.track.div_ceil(2)).collect_vec();
    let columns_a_sheet = columns.len().div_ceil(columns.len().div_ceil(MAX_POINTS_A_SHEET));
    columns.chunks(columns_a_sheet).map(|columns| SheetOfPoints { board, columns, columns_a_sheet }.picture()).collect()
}

/// Puluc's road. A long one winds to and fro down the sheet.
struct WindingRoad {
    board: Board,
    columns: usize,
    rows: usize,
}

impl WindingRoad {
    fn new(board: Board) -> Self {
        let places = usize::from(board.track) + 2;
        let rows = places.div_ceil(MAX_SPACES_A_ROW);
        Self { board, columns: places.div_ceil(rows), rows }
    }

    fn row_height(&self) -> f64 {
        ((MAX_HEIGHT + ROW_GAP) / self.rows as f64 - ROW_GAP).min(MAX_ROW_HEIGHT)
    }

    fn space_width(&self) -> f64 {
        (WIDTH / self.columns as f64).min(MAX_SPACE_WIDTH)
    }

    /// The tile of a space or a city, in points. The cities come before the first space and after the last.
    fn tile(&self, Space(place): Space) -> Area {
        let row = usize::from(place) / self.columns;
        let along = usize::from(place) % self.columns;
        let column = if row.is_multiple_of(2) { along } else { self.columns - 1 - along };
        let x = (column as f64 + 0.5) * self.space_width();
        let y = row as f64 * (self.row_height() + ROW_GAP) + self.row_height() / 2.0;
        Area::around([x * MM, y * MM], (self.space_width() - GAP) * MM, (self.row_height() - 1.0) * MM)
    }

    fn picture(&self) -> Picture {
        let height = self.rows as f64 * (self.row_height() + ROW_GAP) - ROW_GAP;
        let size = Extent { width: self.columns as f64 * self.space_width() * MM, height: height * MM };
        let last = self.board.opposite(Space::HOME);
        Picture::new(size, &format!("A road of {} spaces between two cities", self.board.track), |canvas, _| {
            let middles = (0..=last.0).map(|place| self.tile(Space(place)).centre()).collect_vec();
            canvas.line(&middles, Ink::Wood, 13.0 * MM);
            for space in (1..=self.board.track).map(Space) {
                self.draw_space(canvas, space);
            }
            draw_city(canvas, self.tile(Space::HOME), Seat::First);
            draw_city(canvas, self.tile(last), Seat::Second);
            for (from, to) in middles.iter().tuple_windows() {
                draw_kernel(canvas, [from[0].midpoint(to[0]), from[1].midpoint(to[1])]);
            }
        })
    }

    fn draw_space(&self, canvas: &Canvas<'_>, space: Space) {
        let tile = self.tile(space);
        canvas.outlined(&tile.rounded(2.5 * MM), Ink::PaleWood, Ink::DarkWood);
        draw_number(canvas, [tile.centre_x(), tile.top + 3.8 * MM], space, Seat::First);
        draw_number(canvas, [tile.centre_x(), tile.bottom - 3.8 * MM], self.board.opposite(space), Seat::Second);
        if self.board.safe.contains(space) {
            canvas.outline(&tile.inset(0.7 * MM).rounded(2.0 * MM), Ink::Accent, 0.8 * MM);
            canvas.text("safe", tile.centre(), TextStyle::STRONG.in_ink(Ink::Accent).centred());
        }
    }
}

/// A side's number for a space, on one of its counters.
fn draw_number(canvas: &Canvas<'_>, at: Point, space: Space, seat: Seat) {
    draw_counter(canvas, at, 2.8 * MM, seat);
    canvas.text(&space.to_string(), at, TextStyle::STRONG.of_size(8.5).in_ink(Ink::OnPiece(seat)).centred());
}

fn draw_kernel(canvas: &Canvas<'_>, at: Point) {
    canvas.outlined(&Area::around(at, 3.2 * MM, 5.0 * MM).rounded(1.6 * MM), Ink::Maize, Ink::DarkWood);
}

/// A stepped pyramid, under the name of its side.
fn draw_city(canvas: &Canvas<'_>, tile: Area, seat: Seat) {
    const STEPS: u8 = 4;
    canvas.outlined(&tile.rounded(2.5 * MM), Ink::Wood, Ink::DarkWood);
    let step_height = tile.height() / 11.0;
    for step in (0..STEPS).map(f64::from) {
        let centre = [tile.centre_x(), tile.bottom - (step + 1.2) * step_height];
        let block = Area::around(centre, tile.width() * (0.82 - 0.17 * step), step_height);
        canvas.outlined(&block.rounded(0.5), Ink::Piece(seat), Ink::DarkWood);
    }
    let lines = [SIDES[seat as usize], "city"].map(str::to_owned);
    let at = [tile.centre_x(), tile.top + 0.25 * tile.height()];
    canvas.paragraph(&lines, at, TextStyle::STRONG.of_size(12.0).centred());
}

/// Some columns of Buffa's board. The first half of the points runs right along the bottom, and the second back along
/// the top.
struct SheetOfPoints<'a> {
    board: Board,
    columns: &'a [u8],
    columns_a_sheet: usize,
}

impl SheetOfPoints<'_> {
    /// The column that has the bar on its left, if one sheet holds four equal quadrants.
    fn column_after_bar(&self) -> Option<u8> {
        let track = self.board.track;
        (track.is_multiple_of(4) && self.columns.len() == usize::from(track / 2)).then_some(track / 4)
    }

    fn point_width(&self) -> f64 {
        let bar = if self.column_after_bar().is_some() { BAR } else { 0.0 };
        ((WIDTH - 2.0 * GAP - bar) / self.columns_a_sheet as f64).min(MAX_SPACE_WIDTH)
    }

    /// In points.
    fn middle_of(&self, column: u8) -> f64 {
        let bar = if self.column_after_bar().is_some_and(|after| column >= after) { BAR } else { 0.0 };
        (GAP + (f64::from(column - self.columns[0]) + 0.5) * self.point_width() + bar) * MM
    }

    fn picture(&self) -> Picture {
        let last_column = self.columns[self.columns.len() - 1];
        let width = self.middle_of(last_column) + (self.point_width() / 2.0 + GAP) * MM;
        let alt_text = format!("Two rows of points, from a board of {}", self.board.track);
        Picture::new(Extent { width, height: MAX_HEIGHT * MM }, &alt_text, |canvas, area| {
            canvas.outlined(&area.inset(0.5).rounded(2.0 * MM), Ink::Wood, Ink::DarkWood);
            let field = Area { top: area.top + FRAME * MM, bottom: area.bottom - FRAME * MM, ..area.inset(GAP * MM) };
            canvas.fill(field, Ink::Paper);
            if let Some(column) = self.column_after_bar() {
                let right = self.middle_of(column) - self.point_width() / 2.0 * MM;
                canvas.fill(Area { left: right - BAR * MM, right, ..field }, Ink::Wood);
            }
            let all_columns = self.board.track.div_ceil(2);
            for &column in self.columns {
                self.draw_point(canvas, Space(column + 1), column, [field.bottom, field.top]);
                let above = Space(2 * all_columns - column);
                if above.0 <= self.board.track {
                    self.draw_point(canvas, above, column, [field.top, field.bottom]);
                }
            }
            if self.columns[0] == 0 {
                draw_directions(canvas, field);
            }
        })
    }

    /// It stands on one edge of the field, and points at the other.
    fn draw_point(&self, canvas: &Canvas<'_>, space: Space, column: u8, [base, far_edge]: [f64; 2]) {
        let x = self.middle_of(column);
        let half_width = self.point_width() / 2.0 * MM - 1.0;
        let tip = [x, base + 0.43 * (far_edge - base)];
        let ink = if space.0.is_multiple_of(2) { Ink::PaleWood } else { Ink::Wood };
        canvas.outlined(&[[x - half_width, base], tip, [x + half_width, base]], ink, Ink::DarkWood);
        let y = base + (base - far_edge).signum() * FRAME / 2.0 * MM;
        draw_number(canvas, [x - 3.4 * MM, y], space, Seat::First);
        draw_number(canvas, [x + 3.4 * MM, y], self.board.opposite(space), Seat::Second);
    }
}

/// Says between the rows where each side comes in.
fn draw_directions(canvas: &Canvas<'_>, field: Area) {
    let style = TextStyle::LABEL.of_size(10.0);
    for (seat, offset, row) in [(Seat::Second, -4.0, "above"), (Seat::First, 4.0, "below")] {
        let text = format!("{} enters {row}, going right", SIDES[seat as usize]);
        let [x, y] = [field.left + 3.0 * MM, field.centre_y() + offset * MM];
        canvas.text(&text, [x, y], style);
        let end = x + style.width(&text);
        canvas.arrow(&[[end + 2.0 * MM, y], [end + 6.0 * MM, y], [end + 14.0 * MM, y]], Ink::Text, 1.25);
    }
}
