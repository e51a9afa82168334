//! Texts that explain the marks of a picture, each beside a sample of its mark.

use super::canvas::Canvas;
use super::geometry::{Area, Point};
use super::text_style::TextStyle;

/// In a row, the room for a sample, and the space after its name.
const SAMPLE_WIDTH: f64 = 18.0;
const GAP: f64 = 18.0;

/// Writes a name at the top left of the area, and takes its room from the area. Returns the middle of its sample.
pub fn name_in_row(canvas: &Canvas<'_>, name: &str, area: &mut Area) -> Point {
    let [left, y] = [area.left, area.top + 4.0];
    canvas.text(name, [left + SAMPLE_WIDTH, y], TextStyle::LABEL);
    area.left += width_in_row(name);
    [left + 6.0, y]
}

pub fn width_in_row(name: &str) -> f64 {
    SAMPLE_WIDTH + TextStyle::LABEL.width(name) + GAP
}

/// Texts one under another, each broken into lines.
pub struct KeyList {
    pub texts: Vec<String>,
    /// The room to the left of a text, for its mark.
    pub indent: f64,
    /// The space under each text.
    pub gap: f64,
}

impl KeyList {
    pub fn height(&self, width: f64) -> f64 {
        self.texts.iter().map(|text| TextStyle::LABEL.max_height([text], width - self.indent) + self.gap).sum()
    }

    /// `draw_mark` is given each text's place in the list, and the y of its first line.
    pub fn draw(&self, canvas: &Canvas<'_>, area: Area, draw_mark: impl Fn(usize, f64)) {
        let line_height = TextStyle::LABEL.line_height();
        let mut top = area.top;
        for (place, text) in self.texts.iter().enumerate() {
            let lines = TextStyle::LABEL.wrap(text, area.width() - self.indent);
            let height = lines.len() as f64 * line_height;
            draw_mark(place, top + line_height / 2.0);
            canvas.paragraph(&lines, [area.left + self.indent, top + height / 2.0], TextStyle::LABEL);
            top += height + self.gap;
        }
    }
}
