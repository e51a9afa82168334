//! How text looks, and how much room it takes.

use itertools::Itertools;
use plotters::style::text_anchor::HPos;
use plotters::style::{FontDesc, FontFamily};

use super::Ink;
use super::geometry::{Area, Point, UNITS_PER_POINT};
use super::typeface::{self, Weight};

/// Plotters divides a font's size by this when it writes an SVG.
const WRITING_SIZE_PER_EM: f64 = 1.24;

/// The distance between lines, as a multiple of the font size.
const LINE_SPACING: f64 = 1.32;
/// How far a line may overrun, so that rounding does not wrap text in a space that was measured to fit it.
const WRAP_TOLERANCE: f64 = 0.5;
/// A number after one of these nouns names a thing, as in "rule 8.1", and counts nothing.
const NUMBERED_THINGS: [&str; 1] = ["rule"];
pub const NO_BREAK_SPACE: char = '\u{a0}';

#[derive(Clone, Copy)]
pub struct TextStyle {
    /// The font size, in points.
    pub size: f64,
    pub weight: Weight,
    pub ink: Ink,
    /// Whether the text starts at, is centred on or ends at the place where it is drawn.
    pub anchor: HPos,
}

impl TextStyle {
    pub const LABEL: Self = Self { size: 14.0, weight: Weight::Regular, ink: Ink::Text, anchor: HPos::Left };
    pub const STRONG: Self = Self { weight: Weight::Bold, ..Self::LABEL };
    /// For axes, and whatever else should not draw the eye.
    pub const MUTED: Self = Self { size: 13.0, ink: Ink::Muted, ..Self::LABEL };
    pub const TITLE: Self = Self { size: 20.0, ..Self::STRONG };
    pub const NARROW_TITLE: Self = Self { size: 16.0, ..Self::STRONG };
    /// For the user's title of the whole report, which stands above each chart's own.
    pub const REPORT_TITLE: Self = Self { weight: Weight::Bold, ..Self::MUTED };
    pub const SUBTITLE: Self = Self { size: 14.5, ..Self::MUTED };
    pub const FOOTER: Self = Self { size: 12.0, ..Self::MUTED };

    pub fn in_ink(self, ink: Ink) -> Self {
        Self { ink, ..self }
    }

    pub fn of_size(self, size: f64) -> Self {
        Self { size, ..self }
    }

    /// The style, made smaller if need be until the widest of the texts fits.
    pub fn shrunk_to_fit<T: AsRef<str>>(self, texts: impl IntoIterator<Item = T>, width: f64) -> Self {
        self.of_size(self.size * (width / self.max_width(texts)).min(1.0))
    }

    /// The room that a line of text takes when it is written at a point.
    pub fn bounds(self, text: &str, [x, y]: Point) -> Area {
        let width = self.width(text);
        let centre_x = match self.anchor {
            HPos::Left => x + width / 2.0,
            HPos::Center => x,
            HPos::Right => x - width / 2.0,
        };
        Area::around([centre_x, y], width, self.size)
    }

    pub fn centred(self) -> Self {
        Self { anchor: HPos::Center, ..self }
    }

    pub fn flush_right(self) -> Self {
        Self { anchor: HPos::Right, ..self }
    }

    pub fn line_height(self) -> f64 {
        self.size * LINE_SPACING
    }

    /// The room that the text needs in any program, even one that ignores the font within an SVG.
    pub fn width(self, text: &str) -> f64 {
        // A letter that the typeface lacks is measured as half an em, and in another may take a whole one.
        let more_for_lacking =
            if text.is_ascii() { 0.0 } else { typeface::lacking(text).count() as f64 * self.size / 2.0 };
        // In measuring, plotters takes a font's size for its full height.
        let width = self.font(typeface::HEIGHT).box_size(text).map_or(0, |(width, _height)| width);
        f64::from(width) / UNITS_PER_POINT * self.weight.widest_stand_in() + more_for_lacking
    }

    /// The width of the widest of the texts, or 0 if there are none.
    pub fn max_width<T: AsRef<str>>(self, texts: impl IntoIterator<Item = T>) -> f64 {
        texts.into_iter().map(|text| self.width(text.as_ref())).fold(0.0, f64::max)
    }

    /// The height of the tallest of the texts when each is wrapped to `width`, or 0 if there are none.
    pub fn max_height<T: AsRef<str>>(self, texts: impl IntoIterator<Item = T>, width: f64) -> f64 {
        let line_counts = texts.into_iter().map(|text| self.wrap(text.as_ref(), width).len());
        line_counts.max().unwrap_or(0) as f64 * self.line_height()
    }

    /// Breaks text into lines that fit the width. A thing stays with the number that names it.
    pub fn wrap(self, text: &str, width: f64) -> Vec<String> {
        crate::text::wrap(&with_names_tied(text), |line| self.width(line) <= width + WRAP_TOLERANCE)
    }

    /// The same, but where the last line would be very short the others give it some of their words. A count
    /// stays with its noun.
    pub fn wrap_evenly(self, text: &str, width: f64) -> Vec<String> {
        const MIN_SHARE_OF_LAST_LINE: f64 = 0.3;
        let lines = self.wrap(text, width);
        let is_even = |narrower: &Vec<String>| {
            narrower.len() == lines.len()
                && narrower.join(" ") == lines.join(" ")
                && !narrower.iter().dropping_back(1).any(|line| ends_in_a_count(line))
                && narrower.last().is_some_and(|last| self.width(last) >= MIN_SHARE_OF_LAST_LINE * width)
        };
        let narrower = (0..6).map(|step| self.wrap(text, width * (1.0 - 0.06 * f64::from(step)))).find(is_even);
        narrower.unwrap_or(lines)
    }

    /// The font to give plotters so that the SVG shows text of this style's size.
    pub fn font_for_writing(self) -> FontDesc<'static> {
        self.font(WRITING_SIZE_PER_EM)
    }

    fn font(self, size_per_em: f64) -> FontDesc<'static> {
        let size = self.size * UNITS_PER_POINT * size_per_em;
        FontDesc::new(FontFamily::Name(typeface::FAMILY), size, self.weight.for_plotters())
    }
}

/// The text with a no-break space between each thing and the number that names it.
fn with_names_tied(text: &str) -> String {
    let words = text.split_ascii_whitespace().collect_vec();
    let mut tied = words.first().copied().unwrap_or_default().to_owned();
    for (before, word) in words.iter().tuple_windows() {
        let is_a_name = word.starts_with(char::is_numeric)
            && NUMBERED_THINGS.iter().any(|thing| before.to_lowercase().ends_with(thing));
        tied.push(if is_a_name { NO_BREAK_SPACE } else { ' ' });
        tied += word;
    }
    tied
}

fn ends_in_a_count(line: &str) -> bool {
    line.rsplit_once(' ').is_some_and(|(_, last)| last.parse::<f64>().is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_breaks_before_a_count_but_not_within_a_name() {
        let wrapped = |text| TextStyle::LABEL.wrap(text, TextStyle::LABEL.width("under rule"));
        assert_eq!(wrapped("under rule 8.1"), ["under", "rule\u{a0}8.1"]);
        assert_eq!(wrapped("with Rule 9"), ["with", "Rule\u{a0}9"]);
        assert_eq!(wrapped("lasts for 81.5"), ["lasts for", "81.5"]);
    }
}
