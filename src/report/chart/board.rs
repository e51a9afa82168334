//! A position as a picture: a straight track between two cities, or a board of points folded in two.

use itertools::Itertools;

use super::canvas::{Area, Canvas, Point, Type};
use super::{Body, Ink};
use crate::games::{Pile, Seat, Space};
use crate::report::Diagram;

const LINE: f64 = 22.0;
/// A pile with more pieces shows this many, and its number.
const MOST_SHOWN: u8 = 5;
const SMALL: Type = Type { size: 11.0, ..Type::MUTED };

/// The first seat's pieces are solid and the second's are rings, so they differ without colour.
fn piece(canvas: &Canvas<'_>, at: Point, radius: f64, seat: Seat) {
    canvas.disc(at, radius + 1.0, Ink::Paper);
    canvas.disc(at, radius, Ink::Text);
    if seat == Seat::Second {
        canvas.disc(at, radius - (radius / 6.0).max(1.25), Ink::Paper);
    }
}

fn numbered(canvas: &Canvas<'_>, at: Point, radius: f64, seat: Seat, number: u8) {
    piece(canvas, at, radius, seat);
    let ink = if seat == Seat::First { Ink::Paper } else { Ink::Text };
    canvas.text(&number.to_string(), at, Type { ink, size: (radius * 1.1).min(14.0), ..Type::STRONG.centred() });
}

/// The pieces of a stack from the bottom: prisoners, escorted friends, and the captor on top.
fn layers(seat: Seat, pile: Pile) -> Vec<Seat> {
    std::iter::repeat_n(seat.other(), pile.prisoners.into())
        .chain(std::iter::repeat_n(seat, (pile.escorted + pile.count).into()))
        .collect()
}

impl Diagram {
    fn spaces(&self) -> impl Iterator<Item = Space> + use<> {
        (1..=self.board.track).map(Space)
    }

    /// The width of a space and the radius of a piece.
    fn sizes(&self, width: f64) -> [f64; 2] {
        let columns = if self.board.folded { self.board.track.div_ceil(2) } else { self.board.track + 2 };
        let space = width / f64::from(columns);
        [space, (space * 0.4).min(if self.board.folded { 13.0 } else { 18.0 })]
    }

    fn draw_straight(&self, canvas: &Canvas<'_>, area: Area) {
        let ([width, radius], floor) = (self.sizes(area.width()), area.bottom - 2.0 * LINE);
        let cell = |place: u8| {
            let left = area.left + f64::from(place) * width;
            Area { left: left + 1.0, right: left + width - 1.0, top: floor - 2.0 * radius - 16.0, bottom: floor }
        };
        let small = Type { size: SMALL.size.min(width * 0.68), ..SMALL.centred() };
        for (seat, place) in Seat::BOTH.into_iter().zip([0, self.board.track + 1]) {
            canvas.fill(cell(place), Ink::Pale);
            if self.waiting(seat) > 0 {
                numbered(canvas, cell(place).centre(), radius, seat, self.waiting(seat));
            }
            let y = floor + 12.0 + 16.0 * f64::from(seat as u8);
            canvas.text(if width > 26.0 { self.board.home } else { "0" }, [cell(place).centre()[0], y], small);
        }
        for space in self.spaces() {
            let [x, y] = cell(space.0).centre();
            canvas.fill(cell(space.0), Ink::Grid);
            if self.fresh.contains(&space) {
                canvas.fill(Area { top: floor - 4.0, ..cell(space.0) }, Ink::Series(1));
            }
            canvas.text(&space.to_string(), [x, floor + 12.0], small);
            canvas.text(&self.board.opposite(space).to_string(), [x, floor + 28.0], small);
            let stack = self.on(space).map(|(seat, pile)| layers(seat, pile)).unwrap_or_default();
            let rise = ((y - radius - area.top) / (stack.len().max(2) - 1) as f64).min(1.1 * radius);
            stack
                .iter()
                .enumerate()
                .for_each(|(level, &seat)| piece(canvas, [x, y - level as f64 * rise], radius, seat));
        }
    }

    /// The first half of the points runs right along the bottom, and the second back along the top.
    fn draw_folded(&self, canvas: &Canvas<'_>, area: Area) {
        let ([width, radius], half) = (self.sizes(area.width()), self.board.track.div_ceil(2));
        for space in self.spaces() {
            let (column, edge, inward) = if space.0 <= half {
                (space.0 - 1, area.bottom - LINE, -1.0)
            } else {
                (2 * half - space.0, area.top + LINE, 1.0)
            };
            let x = area.left + (f64::from(column) + 0.5) * width;
            let tip = [x, edge + inward * (area.height() / 2.0 - LINE - 6.0)];
            canvas.polygon(
                [[x - width / 2.0 + 1.0, edge], tip, [x + width / 2.0 - 1.0, edge]],
                [Ink::Grid, Ink::Pale][usize::from(space.0 % 2)],
                1.0,
            );
            if self.fresh.contains(&space) {
                canvas.line(&[[x - width / 2.0 + 1.0, edge], [x + width / 2.0 - 1.0, edge]], Ink::Series(1), 4.0, None);
            }
            let numbers = format!("{space}/{}", self.board.opposite(space));
            canvas.text(
                &numbers,
                [x, edge - inward * 12.0],
                Type { size: SMALL.size.min(width * 0.3), ..SMALL.centred() },
            );
            let Some((seat, Pile { count, .. })) = self.on(space) else { continue };
            for level in 0..count.min(MOST_SHOWN) {
                let at = [x, edge + inward * (3.0 + radius * f64::from(2 * level + 1))];
                if count > MOST_SHOWN && level + 1 == MOST_SHOWN {
                    numbered(canvas, at, radius, seat, count)
                } else {
                    piece(canvas, at, radius, seat)
                }
            }
        }
    }

    fn key(&self, seat: Seat, width: f64) -> Vec<String> {
        let way = if self.board.folded { ["anticlockwise", "clockwise"] } else { ["to the right", "to the left"] }
            [seat as usize];
        Type::LABEL.wrap(&format!("{}, moving {way}: {}", self.names[seat as usize], self.standing(seat)), width - 24.0)
    }

    fn keys_height(&self, width: f64) -> f64 {
        Seat::BOTH.map(|seat| self.key(seat, width).len() as f64 * LINE).iter().sum()
    }
}

impl Body for Diagram {
    fn heights(&self, width: f64) -> [f64; 2] {
        let [_, radius] = self.sizes(width);
        // Every diagram of one game has the same height, so that a series of them lines up.
        let board = if self.board.folded {
            4.0 * radius * f64::from(MOST_SHOWN) + 30.0
        } else {
            radius * (2.0 + 1.1 * f64::from(self.board.pieces.min(6))) + 16.0
        };
        [board + 2.0 * LINE + self.keys_height(width); 2]
    }

    fn draw(&self, canvas: &Canvas<'_>, area: Area) {
        let mut top = area.top - 6.0;
        for seat in Seat::BOTH {
            let lines = self.key(seat, area.width());
            piece(canvas, [area.left + 8.0, top + LINE / 2.0], 7.0, seat);
            canvas.paragraph(&lines, [area.left + 24.0, top + lines.len() as f64 * LINE / 2.0], Type::LABEL);
            top += lines.len() as f64 * LINE;
        }
        let board = Area { top: top + 6.0, bottom: area.bottom.min(area.top + self.heights(area.width())[0]), ..area };
        if self.board.folded { self.draw_folded(canvas, board) } else { self.draw_straight(canvas, board) }
    }

    fn describe(&self) -> String {
        let piles = self
            .spaces()
            .filter(|&space| self.on(space).is_some())
            .map(|space| format!("{} on {space}", self.symbol(space)))
            .join(", ");
        format!("A board. X has {}, O has {}. {piles}", self.standing(Seat::First), self.standing(Seat::Second))
    }

    fn notes(&self) -> Vec<String> {
        let numbers = if self.board.folded {
            "Each point has the solid side's number, then the ringed side's."
        } else {
            "The upper numbers are the solid side's, the lower the ringed side's. A stack belongs to its top piece."
        };
        std::iter::once(numbers)
            .chain((!self.fresh.is_empty()).then_some("A bar marks where a move ended."))
            .map(str::to_owned)
            .collect()
    }
}
