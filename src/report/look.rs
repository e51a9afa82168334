//! The choices that a user has over how charts and the report look.

use std::ops::RangeInclusive;

use super::Theme;
use crate::error::{Error, Result};

const PIXELS: RangeInclusive<u32> = 200..=8000;
const MOST_LETTERS: usize = 200;

#[derive(Clone, Debug, Default)]
pub struct Look {
    /// The report's heading, and a line above the title of every chart.
    pub title: Option<String>,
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
    pub fn parse(text: &str) -> Result<Self> {
        let side = |text: &str| text.trim().parse().ok().filter(|pixels| PIXELS.contains(pixels));
        let size = text
            .split_once(['x', 'X', '×'])
            .and_then(|(width, height)| Some(Self { width: side(width)?, height: side(height)? }));
        let fix = format!("write it like 1600x900, each side from {} to {} pixels", PIXELS.start(), PIXELS.end());
        size.ok_or_else(|| Error::invalid(format!("'{text}' is not a size"), fix))
    }
}

impl Look {
    /// Fails unless the text can stand in a heading, in SVG too.
    pub fn check_title(title: &str) -> Result<String> {
        let unprintable = |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
        if title.trim().is_empty() || title.contains(unprintable) || title.chars().count() > MOST_LETTERS {
            let fix = format!("give one line of 1 to {MOST_LETTERS} characters");
            return Err(Error::invalid("the title is blank, too long or holds a control character", fix));
        }
        Ok(title.to_owned())
    }
}
