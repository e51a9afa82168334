//! Small pictures of what is thrown.

use itertools::Itertools;

use super::Ink;
use super::canvas::Canvas;
use super::geometry::{Area, Point};
use crate::chance::Sticks;
use crate::games::Seat;

const STICK_LENGTH: f64 = 26.0;
const MAX_STICK_SPACING: f64 = 11.0;
/// The most of their room that the sticks fill.
const SHARE_OF_WIDTH: f64 = 0.85;
/// The space under each way for the sticks to fall.
const ROW_GAP: f64 = 5.0;
const DIE_SIZE: f64 = 26.0;

/// What gives the values of a table of odds.
#[derive(Clone, Copy, Debug)]
pub enum Thrown {
    Sticks(Sticks),
    SixSidedDie,
    /// Something that has no picture, such as the sum of several dice.
    Other,
}

impl Thrown {
    /// The room for the picture of a value.
    pub(super) fn height(self, value: u8) -> f64 {
        match self {
            Self::Sticks(sticks) => counts_face_up(sticks, value).count() as f64 * (STICK_LENGTH + ROW_GAP),
            Self::SixSidedDie => DIE_SIZE + ROW_GAP,
            Self::Other => 0.0,
        }
    }

    /// The room for a picture at its full size.
    pub(super) fn width(self) -> f64 {
        match self {
            Self::Sticks(sticks) => f64::from(sticks.count) * MAX_STICK_SPACING / SHARE_OF_WIDTH,
            Self::SixSidedDie | Self::Other => DIE_SIZE + ROW_GAP,
        }
    }

    /// What a picture of a value shows.
    pub(super) fn describe(self, value: u8) -> String {
        match self {
            Self::Sticks(sticks) => {
                format!("{} of {} sticks face up", counts_face_up(sticks, value).join(" or "), sticks.count)
            }
            Self::SixSidedDie | Self::Other => format!("A die that shows {value}"),
        }
    }

    /// Draws a value at the top of the area.
    pub(super) fn draw(self, canvas: &Canvas<'_>, value: u8, area: Area) {
        match self {
            Self::Sticks(sticks) => {
                for (row, face_up) in counts_face_up(sticks, value).enumerate() {
                    let top = area.top + row as f64 * (STICK_LENGTH + ROW_GAP);
                    draw_sticks(canvas, sticks.count, face_up, Area { top, bottom: top + STICK_LENGTH, ..area });
                }
            }
            Self::SixSidedDie => draw_die(canvas, value, [area.centre_x(), area.top + DIE_SIZE / 2.0]),
            Self::Other => {}
        }
    }
}

/// The numbers of sticks face up that give a value.
fn counts_face_up(sticks: Sticks, value: u8) -> impl Iterator<Item = u8> {
    (0..=sticks.count).rev().filter(move |&face_up| sticks.value(face_up) == value)
}

/// A stick that is face up is dark.
fn draw_sticks(canvas: &Canvas<'_>, count: u8, face_up: u8, area: Area) {
    let spacing = (SHARE_OF_WIDTH * area.width() / f64::from(count)).min(MAX_STICK_SPACING);
    for stick in 0..count {
        let x = area.centre_x() + (f64::from(stick) - f64::from(count - 1) / 2.0) * spacing;
        let outline = Area::around([x, area.centre_y()], 0.65 * spacing, area.height()).rounded(3.0);
        let like = if stick < face_up { Seat::First } else { Seat::Second };
        canvas.outlined(&outline, Ink::Piece(like), Ink::DarkWood);
    }
}

fn draw_die(canvas: &Canvas<'_>, value: u8, [x, y]: Point) {
    /// Each pair of opposite pips, with the least value that has it.
    const PAIRS: [(u8, Point); 3] = [(2, [1.0, -1.0]), (4, [1.0, 1.0]), (6, [1.0, 0.0])];
    const PIP_RADIUS: f64 = 2.3;
    const PIP_SPACING: f64 = 0.26 * DIE_SIZE;
    let pip_ink = Ink::OnPiece(Seat::Second);
    canvas.outlined(&Area::around([x, y], DIE_SIZE, DIE_SIZE).rounded(5.0), Ink::Piece(Seat::Second), pip_ink);
    if !value.is_multiple_of(2) {
        canvas.disc([x, y], PIP_RADIUS, pip_ink);
    }
    for (_, [dx, dy]) in PAIRS.into_iter().filter(|&(least, _)| value >= least) {
        for side in [-PIP_SPACING, PIP_SPACING] {
            canvas.disc([x + side * dx, y + side * dy], PIP_RADIUS, pip_ink);
        }
    }
}
