//! The ways to play in a position, each drawn as arrows with its win chance.

use itertools::Itertools;

use crate::chart::canvas::Canvas;
use crate::chart::geometry::Area;
use crate::chart::key::KeyList;
use crate::chart::text_style::TextStyle;
use crate::chart::{Arrow, Body, Datum, Diagram, Gauge, Heights, Ink, Numbers};
use crate::games::Path;
use crate::stats::Estimate;

/// The space around an entry of the list, and between boards.
const GAP: f64 = 8.0;
const COLUMN_GAP: f64 = 20.0;

pub struct Choice {
    pub paths: Vec<Path>,
    pub win_chance: Estimate,
    /// Its win chance as it is written.
    pub label: String,
    /// The play in words, and how it compares.
    pub description: String,
    pub is_best: bool,
}

pub struct Choices {
    pub diagram: Diagram,
    pub choices: Vec<Choice>,
    /// Whether each gets a board of its own, because its arrows could not be told from those of another.
    pub are_apart: bool,
}

impl Choice {
    fn arrows(&self, label: &str) -> impl Iterator<Item = Arrow> {
        self.paths.iter().map(move |&path| Arrow { path, label: label.to_owned(), is_faint: !self.is_best })
    }

    fn label_style(&self) -> TextStyle {
        if self.is_best { TextStyle::STRONG.in_ink(Ink::Accent) } else { TextStyle::LABEL }
    }
}

impl Body for Choices {
    fn heights(&self, width: f64) -> Heights {
        if !self.are_apart {
            let board = self.on_one_board().heights(width).preferred;
            return Heights::fixed(board + GAP + self.list(&self.choices).height(width));
        }
        let rows = self.choices.len().div_ceil(self.columns(width));
        Heights::fixed(self.diagram.key_height(width) + rows as f64 * self.panel_height(width))
    }

    fn draw(&self, canvas: &Canvas<'_>, area: Area) {
        if self.are_apart {
            self.draw_a_board_for_each(canvas, area);
            return;
        }
        let board = self.on_one_board();
        board.draw(canvas, area);
        let top = area.top + board.heights(area.width()).preferred + GAP;
        self.draw_list(canvas, &self.choices, Area { top, ..area });
    }

    fn describe(&self) -> String {
        let choices = self.choices.iter().map(|choice| format!("{}, {}", choice.label, choice.description)).join(". ");
        format!("{}. {choices}.", self.diagram.describe())
    }

    fn notes(&self) -> Vec<String> {
        self.diagram.notes()
    }

    fn numbers(&self) -> Option<Numbers> {
        let plays = self.choices.iter().map(|choice| choice.description.as_str());
        let chances = self.choices.iter().map(|choice| Datum::from(choice.win_chance));
        Some(Numbers::new(&Gauge::win_rate("win chance")).key("Play", plays).series("", chances))
    }
}

impl Choices {
    fn on_one_board(&self) -> Diagram {
        self.diagram.with_arrows(self.choices.iter().flat_map(|choice| choice.arrows(&choice.label)))
    }

    /// The descriptions of some of the choices.
    fn list(&self, listed: &[Choice]) -> KeyList {
        let indent = TextStyle::STRONG.max_width(self.choices.iter().map(|choice| &choice.label)) + 1.5 * GAP;
        KeyList { texts: listed.iter().map(|choice| choice.description.clone()).collect(), indent, gap: GAP }
    }

    /// Draws each choice's label and description under a rule, from the top of the area.
    fn draw_list(&self, canvas: &Canvas<'_>, listed: &[Choice], area: Area) {
        self.list(listed).draw(canvas, Area { top: area.top + GAP / 2.0, ..area }, |place, y| {
            let top = y - (GAP + TextStyle::LABEL.line_height()) / 2.0;
            canvas.grid_line([[area.left, top], [area.right, top]]);
            canvas.text(&listed[place].label, [area.left, y], listed[place].label_style());
        });
    }

    fn columns(&self, width: f64) -> usize {
        /// With less for each space, its number and its pieces are hard to make out.
        const MIN_WIDTH_A_SPACE: f64 = 30.0;
        let board = self.diagram.board;
        let spaces_across = if board.folded { board.track.div_ceil(2) } else { board.track };
        // Four plays one under another would make too tall a picture.
        let has_room = width / 2.0 >= MIN_WIDTH_A_SPACE * f64::from(spaces_across.max(8))
            || (board.folded && self.choices.len() > 2);
        if has_room { self.choices.len().clamp(1, 2) } else { 1 }
    }

    fn panel_width(&self, width: f64) -> f64 {
        (width + COLUMN_GAP) / self.columns(width) as f64 - COLUMN_GAP
    }

    fn heading_height(&self, width: f64) -> f64 {
        self.choices.chunks(1).map(|alone| self.list(alone).height(self.panel_width(width))).fold(0.0, f64::max)
    }

    fn panel_height(&self, width: f64) -> f64 {
        self.heading_height(width) + self.diagram.board_height(self.panel_width(width)) + GAP
    }

    fn draw_a_board_for_each(&self, canvas: &Canvas<'_>, area: Area) {
        let width = area.width();
        self.diagram.draw_key(canvas, area);
        for (place, choice) in self.choices.iter().enumerate() {
            let column = place % self.columns(width);
            let row = place / self.columns(width);
            let left = area.left + column as f64 * (self.panel_width(width) + COLUMN_GAP);
            let top = area.top + self.diagram.key_height(width) + row as f64 * self.panel_height(width);
            let panel = Area { left, top, right: left + self.panel_width(width), ..area };
            self.draw_list(canvas, std::slice::from_ref(choice), panel);
            let board = self.diagram.with_arrows(choice.arrows(""));
            board.draw_board(canvas, [left, top + self.heading_height(width)], self.panel_width(width));
        }
    }
}
