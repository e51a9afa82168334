//! Noto Sans, which is built into the program so that a chart looks the same on every machine.

use std::collections::BTreeSet;
use std::sync::{LazyLock, Once};

use base64::prelude::{BASE64_STANDARD, Engine};
use font_subset::Font;
use plotters::style::FontStyle;
use strum::VariantArray;

/// The others are for programs that ignore the font within an SVG.
pub const FAMILY: &str = "Noto Sans, Open Sans, Segoe UI, Helvetica, Arial, sans-serif";

/// The distance from the font's ascent to its descent, in ems.
pub const HEIGHT: f64 = 1.362;

/// By weight.
static FONTS: LazyLock<[Font<'static>; 2]> = LazyLock::new(|| {
    [Weight::Regular, Weight::Bold].map(|weight| Font::opentype(weight.file()).expect("the embedded font is sound"))
});

/// The characters of a text that the typeface does not have.
pub fn lacking(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&letter| !FONTS[Weight::Regular as usize].contains_char(letter))
}

/// The CSS that lets a browser show some characters, given by weight, in the typeface for which they were laid out.
pub fn font_faces(characters: [BTreeSet<char>; 2]) -> String {
    Weight::VARIANTS.iter().filter_map(|&weight| weight.font_face(&characters[weight as usize])).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Weight {
    Regular,
    Bold,
}

impl Weight {
    pub fn file(self) -> &'static [u8] {
        match self {
            Self::Regular => include_bytes!("fonts/NotoSans-Regular.ttf"),
            Self::Bold => include_bytes!("fonts/NotoSans-Bold.ttf"),
        }
    }

    /// How much wider text is in DejaVu Sans, the widest typeface that programs commonly take in place of this one.
    pub fn widest_stand_in(self) -> f64 {
        match self {
            Self::Regular => 1.1,
            Self::Bold => 1.17,
        }
    }

    /// The style by which plotters knows this weight.
    pub fn for_plotters(self) -> FontStyle {
        static REGISTERED: Once = Once::new();
        REGISTERED.call_once(|| {
            for weight in Self::VARIANTS {
                let registered = plotters::style::register_font(FAMILY, weight.style(), weight.file());
                assert!(registered.is_ok(), "the embedded font is sound");
            }
        });
        self.style()
    }

    fn style(self) -> FontStyle {
        match self {
            Self::Regular => FontStyle::Normal,
            Self::Bold => FontStyle::Bold,
        }
    }

    /// A CSS rule that carries this weight's glyphs for some characters, unless it has none of them.
    fn font_face(self, characters: &BTreeSet<char>) -> Option<String> {
        let font = &FONTS[self as usize];
        let known: BTreeSet<char> = characters.iter().copied().filter(|&letter| font.contains_char(letter)).collect();
        if known.is_empty() {
            return None;
        }
        let file = BASE64_STANDARD.encode(font.subset(&known).ok()?.to_opentype());
        let weight = self.style();
        Some(format!(
            "@font-face{{font-family:'Noto Sans';font-weight:{};src:url(data:font/ttf;base64,{file})}}",
            weight.as_str()
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_font_face_carries_only_the_letters_that_the_font_has() {
        for weight in Weight::VARIANTS {
            let rule = weight.font_face(&"Qʼeqchiʼ maíz, Пулук 棋".chars().collect()).unwrap();
            assert!(rule.len() < weight.file().len() / 10, "{} bytes", rule.len());
            assert_eq!(weight.font_face(&['棋'].into()), None);
        }
    }
}
