//! The choices that a user has over how charts and the report look.

use std::ops::RangeInclusive;

use super::Theme;
use crate::error::{Error, Result};

/// The pixels that a chart's width and height may each have.
const SIDE_LIMITS: RangeInclusive<u32> = 200..=8000;
const MAX_LINE_CHARACTERS: usize = 200;

#[derive(Clone, Debug, Default)]
pub struct Look {
    /// The report's heading, and a line above the title of every chart.
    pub title: Option<String>,
    /// The size of every chart. Without one, each is as tall as its contents need.
    pub size: Option<Size>,
    pub theme: Theme,
}

/// A chart's size in pixels.
#[derive(Clone, Copy, Debug)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

impl Size {
    /// Reads a size written as `1600x900`.
    pub fn parse(text: &str) -> Result<Self> {
        let parse_side = |text: &str| text.trim().parse().ok().filter(|pixels| SIDE_LIMITS.contains(pixels));
        if let Some((width, height)) = text.split_once(['x', 'X', '×'])
            && let Some(width) = parse_side(width)
            && let Some(height) = parse_side(height)
        {
            return Ok(Self { width, height });
        }
        let fix =
            format!("write it like 1600x900, each side from {} to {} pixels", SIDE_LIMITS.start(), SIDE_LIMITS.end());
        Err(Error::invalid(format!("'{text}' is not a size"), fix))
    }
}

impl Look {
    /// A text that differs whenever two looks do. A run folder keeps it, to know whether to draw again.
    pub fn key(&self) -> String {
        let size = self.size.map_or("usual".to_owned(), |size| format!("{}x{}", size.width, size.height));
        format!("theme={};size={size};title={}", self.theme, self.title.as_deref().unwrap_or_default())
    }

    /// Returns a user's text if it can stand in HTML and in SVG. `what` it is goes into the error.
    pub fn check_line(what: &str, text: &str) -> Result<String> {
        let is_blank = text.trim().is_empty();
        let is_too_long = text.chars().count() > MAX_LINE_CHARACTERS;
        if is_blank || is_too_long || text.contains(is_unprintable) {
            let fix = format!("give one line of 1 to {MAX_LINE_CHARACTERS} characters");
            return Err(Error::invalid(format!("the {what} is blank, too long or holds a control character"), fix));
        }
        Ok(text.to_owned())
    }

    /// The same for a text that may be left out.
    pub fn checked_line(what: &str, text: Option<&str>) -> Result<Option<String>> {
        text.map(|text| Self::check_line(what, text)).transpose()
    }
}

/// U+FFFE and U+FFFF are not control characters, but XML forbids them, so they would spoil an SVG.
fn is_unprintable(character: char) -> bool {
    character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}')
}
