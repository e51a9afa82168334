//! Colours, dashes and markers.

use clap::ValueEnum;
use plotters::style::RGBColor;

use super::geometry::Point;
use crate::error::{Error, Result};
use crate::games::Seat;

/// How charts and the report are coloured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Theme {
    /// Dark on white
    #[default]
    Light,
    /// Light on near-black
    Dark,
    /// Black and greys only
    Print,
}

/// What a thing is drawn in. Each theme has a colour for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    /// The background.
    Paper,
    /// Grid lines, and the faintest fills.
    Grid,
    /// Axes, and fills that stand out a little more.
    Pale,
    /// Secondary text, and reference lines.
    Muted,
    Text,
    /// The one series of a chart in which colour has no meaning.
    Plain,
    /// One of up to [`Ink::MAX_SERIES`] series, counted from 0.
    Series(usize),
    /// One of several series whose difference has no colour in this run. They differ by their dashes and markers.
    Tone(usize),
    /// What the reader should look at first.
    Accent,
    /// A board: its ground, its markings and its frame.
    PaleWood,
    Wood,
    DarkWood,
    Maize,
    /// A seat's pieces. The first seat's are dark and the second's light, in every theme.
    Piece(Seat),
    /// The edge of those pieces, and a number on them.
    OnPiece(Seat),
    /// Red, green and blue, whatever the theme. Heat maps mix their own colours.
    Rgb(u8, u8, u8),
}

/// The pattern of a dashed line, in points.
#[derive(Clone, Copy, Debug)]
pub struct Dashes {
    pub length: f64,
    pub gap: f64,
}

/// An ink's colour in each theme, as `0xRRGGBB`.
#[derive(Clone, Copy)]
pub struct Colours {
    pub light: u32,
    pub dark: u32,
    pub print: u32,
}

/// These follow Okabe and Ito's palette for colour-blind readers, darkened on white until they can be read as text.
const SERIES_COLOURS: [Colours; Ink::MAX_SERIES] = [
    Colours { light: 0x0072B2, dark: 0x56B4E9, print: 0x222222 },
    Colours { light: 0xC85500, dark: 0xF08A3C, print: 0x707070 },
    Colours { light: 0x00805E, dark: 0x2FC79B, print: 0x484848 },
    Colours { light: 0xA64D82, dark: 0xE19BC3, print: 0x707070 },
    Colours { light: 0x946700, dark: 0xF0E442, print: 0x222222 },
    Colours { light: 0x4B4BB5, dark: 0x9A9AFF, print: 0x484848 },
];

const SERIES_DASHES: [Option<Dashes>; Ink::MAX_SERIES] = [
    None,
    Some(Dashes { length: 8.0, gap: 4.0 }),
    Some(Dashes { length: 2.0, gap: 3.0 }),
    Some(Dashes { length: 14.0, gap: 4.0 }),
    Some(Dashes { length: 5.0, gap: 6.0 }),
    Some(Dashes { length: 2.0, gap: 7.0 }),
];

/// A disc, a square, a triangle, a diamond, a triangle on its point and a bow tie.
const SERIES_MARKERS: [Option<&[Point]>; Ink::MAX_SERIES] = [
    None,
    Some(&[[-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]]),
    Some(&[[0.0, -1.3], [1.2, 0.9], [-1.2, 0.9]]),
    Some(&[[0.0, -1.3], [1.3, 0.0], [0.0, 1.3], [-1.3, 0.0]]),
    Some(&[[0.0, 1.3], [1.2, -0.9], [-1.2, -0.9]]),
    Some(&[[-1.1, -1.1], [1.1, 1.1], [1.1, -1.1], [-1.1, 1.1]]),
];

impl Ink {
    /// How many series can be told apart, each by its own colour, dashes and marker.
    pub const MAX_SERIES: usize = 6;

    /// The dashes of a line in this ink, or `None` for a solid line.
    pub fn dashes(self) -> Option<Dashes> {
        match self {
            Self::Series(index) | Self::Tone(index) => SERIES_DASHES[index % Self::MAX_SERIES],
            _ => None,
        }
    }

    /// The corners of this ink's marker at a radius of 1, or `None` for a disc.
    pub fn marker_corners(self) -> Option<&'static [Point]> {
        match self {
            Self::Series(index) | Self::Tone(index) => *SERIES_MARKERS.get(index)?,
            _ => None,
        }
    }
}

impl Theme {
    pub fn named(name: &str) -> Result<Self> {
        Self::from_str(name, true).map_err(|_| Error::unknown("theme", name, Self::value_variants()))
    }

    pub fn colour(self, ink: Ink) -> RGBColor {
        let colours = match ink {
            Ink::Paper => Colours { light: 0xFFFFFF, dark: 0x16191D, print: 0xFFFFFF },
            Ink::Grid => Colours { light: 0xE4E7EA, dark: 0x2E343B, print: 0xE0E0E0 },
            Ink::Pale => Colours { light: 0xC5CFD8, dark: 0x4A545F, print: 0xC4C4C4 },
            Ink::Muted => Colours { light: 0x565F69, dark: 0xA9B2BC, print: 0x444444 },
            Ink::Text => Colours { light: 0x1B1F24, dark: 0xEDF0F3, print: 0x000000 },
            Ink::Plain => Colours { light: 0x34495E, dark: 0xC9D4DF, print: 0x333333 },
            Ink::Series(index) => SERIES_COLOURS[index % Ink::MAX_SERIES],
            Ink::Tone(index) if index.is_multiple_of(2) => return self.colour(Ink::Plain),
            Ink::Tone(_) => Colours { light: 0x6B7A88, dark: 0x93A1AF, print: 0x666666 },
            Ink::Accent => Colours { light: 0x0B6E99, dark: 0x6CC5F0, print: 0x000000 },
            Ink::PaleWood => Colours { light: 0xF5ECDB, dark: 0x4B4034, print: 0xF3F3F3 },
            Ink::Wood => Colours { light: 0xDFC9A2, dark: 0x6E5C45, print: 0xD6D6D6 },
            Ink::DarkWood => Colours { light: 0xA9855A, dark: 0x9C8260, print: 0x9A9A9A },
            Ink::Maize => Colours { light: 0xF2BE32, dark: 0xE5B53A, print: 0xFFFFFF },
            Ink::Piece(Seat::First) => Colours { light: 0x5C2018, dark: 0x5C2018, print: 0x111111 },
            Ink::Piece(Seat::Second) => Colours { light: 0xFFFDF6, dark: 0xF8F1E0, print: 0xFFFFFF },
            Ink::OnPiece(Seat::First) => Colours { light: 0xFFFDF6, dark: 0xF0D9C0, print: 0xFFFFFF },
            Ink::OnPiece(Seat::Second) => Colours { light: 0x3A2A1E, dark: 0x2A1E15, print: 0x000000 },
            Ink::Rgb(red, green, blue) => return RGBColor(red, green, blue),
        };
        self.pick(colours)
    }

    pub(super) fn pick(self, colours: Colours) -> RGBColor {
        let hex = match self {
            Self::Light => colours.light,
            Self::Dark => colours.dark,
            Self::Print => colours.print,
        };
        let [_, red, green, blue] = hex.to_be_bytes();
        RGBColor(red, green, blue)
    }
}
