//! Colours, dashes and markers.

use plotters::style::RGBColor;

/// How charts and the report are coloured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Theme {
    /// Dark on white.
    #[default]
    Light,
    /// Light on near-black.
    Dark,
    /// Black and greys only.
    Print,
}

/// What a thing is drawn in. Each theme has a colour for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Paper,
    Grid,
    Pale,
    Muted,
    Text,
    /// The one series of a chart in which colour has no meaning.
    Plain,
    /// One of up to six series.
    Series(usize),
    /// A shade of a heat map, as red, green and blue.
    Shade(u8, u8, u8),
}

impl Ink {
    pub const MOST_SERIES: usize = 6;

    /// The lengths of a line's dashes and gaps, unless it is solid.
    pub fn dashes(self) -> Option<[f64; 2]> {
        let patterns =
            [None, Some([8.0, 4.0]), Some([2.0, 3.0]), Some([14.0, 4.0]), Some([5.0, 6.0]), Some([2.0, 7.0])];
        if let Self::Series(place) = self { patterns[place % Self::MOST_SERIES] } else { None }
    }

    /// The corners of a marker of radius 1. A disc has none.
    pub fn corners(self) -> &'static [[f64; 2]] {
        match self {
            Self::Series(1) => &[[-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]],
            Self::Series(2) => &[[0.0, -1.3], [1.2, 0.9], [-1.2, 0.9]],
            Self::Series(3) => &[[0.0, -1.3], [1.3, 0.0], [0.0, 1.3], [-1.3, 0.0]],
            Self::Series(4) => &[[0.0, 1.3], [1.2, -0.9], [-1.2, -0.9]],
            Self::Series(5) => &[[-1.1, -1.1], [1.1, 1.1], [1.1, -1.1], [-1.1, 1.1]],
            _ => &[],
        }
    }
}

impl Theme {
    pub fn colour(self, ink: Ink) -> RGBColor {
        // Light, dark and print. The series follow Okabe and Ito's palette for colour-blind readers.
        let by_theme: [u32; 3] = match ink {
            Ink::Paper => [0xFFFFFF, 0x16191D, 0xFFFFFF],
            Ink::Grid => [0xE4E7EA, 0x2E343B, 0xE0E0E0],
            Ink::Pale => [0xC5CFD8, 0x4A545F, 0xC4C4C4],
            Ink::Muted => [0x565F69, 0xA9B2BC, 0x444444],
            Ink::Text => [0x1B1F24, 0xEDF0F3, 0x000000],
            Ink::Plain => [0x2F4356, 0xD5DEE7, 0x000000],
            Ink::Series(place) => [
                [0x0072B2, 0x56B4E9, 0x000000],
                [0xD55E00, 0xF08A3C, 0x777777],
                [0x009E73, 0x2FC79B, 0x000000],
                [0xCC79A7, 0xE19BC3, 0x777777],
                [0xE69F00, 0xF0E442, 0x404040],
                [0x56B4E9, 0x9A9AFF, 0x404040],
            ][place % Ink::MOST_SERIES],
            Ink::Shade(red, green, blue) => return RGBColor(red, green, blue),
        };
        let [_, red, green, blue] = by_theme[self as usize].to_be_bytes();
        RGBColor(red, green, blue)
    }

    /// The fill of a heat map's cell at `level`, from -1 to 1, and an ink that can be read on it.
    pub fn shade(self, level: f64) -> [Ink; 2] {
        let (from, to, share) = match self {
            Self::Print => ([250; 3], [70; 3], level.abs()),
            Self::Light => ([246, 246, 244], if level < 0.0 { [179, 88, 6] } else { [84, 39, 136] }, level.abs()),
            Self::Dark => ([38, 43, 49], if level < 0.0 { [253, 184, 99] } else { [190, 178, 235] }, level.abs()),
        };
        let [red, green, blue] =
            [0, 1, 2].map(|part| (f64::from(from[part]) + share * f64::from(to[part] - from[part])) as u8);
        let is_light = 0.299 * f64::from(red) + 0.587 * f64::from(green) + 0.114 * f64::from(blue) > 135.0;
        [Ink::Shade(red, green, blue), if is_light { Ink::Shade(0, 0, 0) } else { Ink::Shade(255, 255, 255) }]
    }
}
