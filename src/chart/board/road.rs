//! Puluc's board from the side: a road between two cities, with maize kernels between its spaces.

use std::iter::repeat_n;

use itertools::Itertools;

use crate::chart::canvas::Canvas;
use crate::chart::geometry::{Area, curve};
use crate::chart::text_style::TextStyle;
use crate::chart::{Arrow, Diagram, Ink};
use crate::games::{Pile, Seat, Space};
use crate::order::Order;

const CITY_WIDTH: f64 = 70.0;
const CITY_STEPS: u8 = 3;
const CITY_STEP_HEIGHT: f64 = 8.0;
const ROAD_HEIGHT: f64 = 24.0;
/// The room for each seat's row of numbers.
const NUMBERS_HEIGHT: f64 = 18.0;
/// Narrower spaces are numbered in fives.
const MIN_WIDTH_FOR_NUMBER: f64 = 17.0;

const MAX_PIECE_WIDTH: f64 = 40.0;
const PIECE_HEIGHT: f64 = 10.0;
/// A stack of more pieces is pressed together.
const MAX_PIECES_AT_FULL_HEIGHT: u8 = 8;

/// The room above the stacks for each tier of arrows.
const TIER_HEIGHT: f64 = 26.0;
/// How far apart an arrow's tail and another's head stay, over one space.
const ARROW_INSET: f64 = 0.12;

pub fn height(diagram: &Diagram, width: f64) -> f64 {
    let road = Road { diagram, left: 0.0, width, ground: 0.0 };
    let tier_count = road.tiers().into_iter().max().unwrap_or(0) + 1;
    tier_count as f64 * TIER_HEIGHT + 8.0 + road.room_for_stacks() + ROAD_HEIGHT + 2.0 * NUMBERS_HEIGHT + 4.0
}

pub fn draw(diagram: &Diagram, canvas: &Canvas<'_>, area: Area) {
    let ground = area.bottom - 4.0 - 2.0 * NUMBERS_HEIGHT - ROAD_HEIGHT;
    let road = Road { diagram, left: area.left, width: area.width(), ground };
    road.draw_road(canvas);
    for seat in Seat::BOTH {
        road.draw_city(canvas, seat);
        road.draw_numbers(canvas, seat);
    }
    for space in diagram.spaces_and_homes() {
        road.draw_stack(canvas, space);
    }
    road.draw_arrows(canvas);
}

/// Where things stand. Spaces are in the first seat's numbers, with the cities before the first and after the last.
struct Road<'a> {
    diagram: &'a Diagram,
    left: f64,
    width: f64,
    /// The top of the road, on which the pieces stand.
    ground: f64,
}

impl Road<'_> {
    fn space_width(&self) -> f64 {
        (self.width - 2.0 * CITY_WIDTH) / f64::from(self.diagram.board.track)
    }

    /// The middle of a space or a city.
    fn x(&self, space: Space) -> f64 {
        match self.diagram.owner_of_home(space) {
            Some(Seat::First) => self.left + CITY_WIDTH / 2.0,
            Some(Seat::Second) => self.left + self.width - CITY_WIDTH / 2.0,
            None => self.left + CITY_WIDTH + (f64::from(space.0) - 0.5) * self.space_width(),
        }
    }

    /// The room is for a full city, not the present one, so that the diagrams of one game line up.
    fn room_for_stacks(&self) -> f64 {
        let pieces = self.diagram.board.pieces.min(MAX_PIECES_AT_FULL_HEIGHT);
        f64::from(CITY_STEPS) * CITY_STEP_HEIGHT + f64::from(pieces) * PIECE_HEIGHT
    }

    /// The owner of each piece on a space or in a city, from the bottom.
    fn stack(&self, space: Space) -> Vec<Seat> {
        let Some((seat, Pile { count, prisoners, escorted, .. })) = self.diagram.occupant(space) else {
            return Vec::new();
        };
        repeat_n(seat.other(), prisoners.into()).chain(repeat_n(seat, (escorted + count).into())).collect()
    }

    fn bottom_of_stack(&self, space: Space) -> f64 {
        let is_city = self.diagram.owner_of_home(space).is_some();
        self.ground - if is_city { f64::from(CITY_STEPS) * CITY_STEP_HEIGHT } else { 0.0 }
    }

    fn top_of_stack(&self, space: Space) -> f64 {
        let at_full_height = self.bottom_of_stack(space) - self.stack(space).len() as f64 * PIECE_HEIGHT;
        at_full_height.max(self.ground - self.room_for_stacks())
    }

    fn draw_road(&self, canvas: &Canvas<'_>) {
        let Self { left, width, ground, .. } = *self;
        let road = Area { left, right: left + width, top: ground, bottom: ground + ROAD_HEIGHT };
        canvas.polygon(&road.rounded(5.0), Ink::Wood, 1.0);
        let space_width = self.space_width();
        let kernel_width = (space_width / 4.0).min(9.0);
        for space in self.diagram.spaces() {
            let tile = Area::around([self.x(space), road.centre_y()], space_width, ROAD_HEIGHT - 6.0);
            let is_safe = self.diagram.board.safe.contains(space);
            canvas.fill(tile, if is_safe { Ink::Accent } else { Ink::PaleWood });
            if is_safe {
                let style = TextStyle::STRONG.in_ink(Ink::Paper).centred();
                let word = if style.width("safe") < space_width - kernel_width { "safe" } else { "s" };
                canvas.text(word, tile.centre(), style.shrunk_to_fit([word], space_width - kernel_width));
            }
        }
        for boundary in 0..=self.diagram.board.track {
            let x = left + CITY_WIDTH + f64::from(boundary) * space_width;
            let kernel = Area::around([x, road.centre_y()], kernel_width, 15.0);
            canvas.outlined(&kernel.rounded(4.5), Ink::Maize, Ink::DarkWood);
        }
    }

    /// A stepped pyramid.
    fn draw_city(&self, canvas: &Canvas<'_>, seat: Seat) {
        let city = self.diagram.home(seat);
        let x = self.x(city);
        for step in (0..CITY_STEPS).map(f64::from) {
            let centre = [x, self.ground - (step + 0.5) * CITY_STEP_HEIGHT];
            let block = Area::around(centre, CITY_WIDTH - 4.0 - 12.0 * step, CITY_STEP_HEIGHT);
            canvas.outlined(&block.rounded(1.0), Ink::Wood, Ink::DarkWood);
        }
        let stairs = Area { left: x - 6.0, right: x + 6.0, top: self.bottom_of_stack(city), bottom: self.ground };
        canvas.fill(stairs, Ink::DarkWood);
    }

    /// A seat's numbers start at its city, where a sample of its pieces shows whose they are.
    fn draw_numbers(&self, canvas: &Canvas<'_>, seat: Seat) {
        let y = self.ground + ROAD_HEIGHT + 4.0 + (f64::from(seat as u8) + 0.5) * NUMBERS_HEIGHT;
        let style = TextStyle::FOOTER.centred();
        let x = self.x(self.diagram.home(seat));
        super::draw_counter(canvas, [x - 15.0, y], 5.5, seat);
        canvas.text(self.diagram.board.home, [x + 6.0, y], style);
        for space in self.diagram.spaces() {
            let number = self.diagram.as_counted_by(seat, space).0;
            if self.space_width() >= MIN_WIDTH_FOR_NUMBER || number == 1 || number.is_multiple_of(5) {
                canvas.text(&number.to_string(), [self.x(space), y], style);
            }
        }
    }

    fn draw_stack(&self, canvas: &Canvas<'_>, space: Space) {
        let owners = self.stack(space);
        let bottom = self.bottom_of_stack(space);
        let height = (bottom - self.top_of_stack(space)) / owners.len() as f64;
        let width = (0.8 * self.space_width()).min(MAX_PIECE_WIDTH);
        for (level, &seat) in owners.iter().enumerate() {
            let piece = Area::around([self.x(space), bottom - (level as f64 + 0.5) * height], width, height - 1.0);
            canvas.outlined(&piece.rounded(4.0), Ink::Piece(seat), Ink::OnPiece(seat));
        }
        if let Some((seat, Pile { turned: true, .. })) = self.diagram.occupant(space) {
            let length = (0.3 * width).min(9.0) * if seat == Seat::First { -1.0 } else { 1.0 };
            let ([x, y], half) = ([self.x(space), bottom - height / 2.0], 0.33 * height);
            canvas.polygon(&[[x + length, y], [x - length, y - half], [x - length, y + half]], Ink::OnPiece(seat), 1.0);
        }
    }

    /// The stretch of the picture that an arrow and its label take.
    fn span(&self, arrow: &Arrow) -> [f64; 2] {
        let [from, to] = [arrow.path.from, arrow.path.to].map(|space| self.x(space));
        let half_width = ((to - from).abs() - 1.0).max(arrow.label_style().width(&arrow.label) + 8.0) / 2.0;
        [self.label_x(arrow) - half_width, self.label_x(arrow) + half_width]
    }

    fn label_x(&self, arrow: &Arrow) -> f64 {
        let margin = arrow.label_style().width(&arrow.label) / 2.0;
        let middle = self.x(arrow.path.from).midpoint(self.x(arrow.path.to));
        middle.clamp(self.left + margin, self.left + self.width - margin)
    }

    /// For each arrow, the tier that it rises to. Labelled arrows that overlap get different ones, the shorter lower.
    fn tiers(&self) -> Vec<usize> {
        let arrows = &self.diagram.arrows;
        let labelled = (0..arrows.len()).filter(|&place| !arrows[place].label.is_empty());
        let mut tiers = vec![0; arrows.len()];
        let mut placed: Vec<(usize, [f64; 2])> = Vec::new();
        for place in labelled.in_order_of(|&place| arrows[place].path.from.0.abs_diff(arrows[place].path.to.0)) {
            let [left, right] = self.span(&arrows[place]);
            while placed.iter().any(|&(tier, [start, end])| tier == tiers[place] && start < right && left < end) {
                tiers[place] += 1;
            }
            placed.push((tiers[place], [left, right]));
        }
        tiers
    }

    fn draw_arrows(&self, canvas: &Canvas<'_>) {
        let arrows = &self.diagram.arrows;
        let passed_over = |arrow: &Arrow| {
            let [from, to] = [arrow.path.from.0, arrow.path.to.0];
            (from.min(to)..=from.max(to)).map(Space)
        };
        let highest_stack =
            arrows.iter().flat_map(passed_over).map(|space| self.top_of_stack(space)).fold(self.ground, f64::min);
        let peaks = self.tiers().into_iter().map(|tier| highest_stack - (tier + 1) as f64 * TIER_HEIGHT).collect_vec();

        for (arrow, &peak) in arrows.iter().zip(&peaks).in_order_of(|(arrow, _)| !arrow.is_faint) {
            let [from, to] = [arrow.path.from, arrow.path.to];
            let inset = ARROW_INSET * self.space_width().min(MAX_PIECE_WIDTH) * if to > from { 1.0 } else { -1.0 };
            let tail = [self.x(from) + inset, self.top_of_stack(from) - 3.0];
            let head = [self.x(to) - inset, self.top_of_stack(to) - 3.0];
            // A cubic curve's middle is an eighth each of its ends, and three eighths each of its other two points.
            let control_y = (8.0 * peak - tail[1] - head[1]) / 6.0;
            arrow.draw(canvas, &curve([tail, [tail[0], control_y], [head[0], control_y], head]));
        }
        for (arrow, &peak) in arrows.iter().zip(&peaks).filter(|(arrow, _)| !arrow.label.is_empty()) {
            canvas.text_on_paper(&arrow.label, [self.label_x(arrow), peak], arrow.label_style());
        }
    }
}
