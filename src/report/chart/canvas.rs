//! Shapes and text in points, drawn by plotters.

use std::sync::Once;

use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::{Ink, Theme};

/// Plotters rounds coordinates to whole numbers, so it draws this many times larger and the SVG scales it back.
const FINE: f64 = 4.0;
/// The first is embedded for measuring and for PNGs. The second is nearly as wide, for viewers without the first.
const FAMILY: &str = "DejaVu Sans, Verdana, sans-serif";
/// The font sizes that plotters needs for an em of 1, to measure this font and to write it.
const EM_TO_MEASURE: f64 = 1.164;
const EM_TO_WRITE: f64 = 1.24;

pub type Point = [f64; 2];

#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Area {
    pub fn width(self) -> f64 {
        self.right - self.left
    }

    pub fn height(self) -> f64 {
        self.bottom - self.top
    }

    pub fn centre(self) -> Point {
        [self.left.midpoint(self.right), self.top.midpoint(self.bottom)]
    }
}

/// How text is set. Its place is always the middle of its height.
#[derive(Clone, Copy)]
pub struct Type {
    pub size: f64,
    pub bold: bool,
    pub ink: Ink,
    pub anchor: HPos,
}

impl Type {
    pub const LABEL: Self = Self { size: 13.0, bold: false, ink: Ink::Text, anchor: HPos::Left };
    pub const STRONG: Self = Self { bold: true, ..Self::LABEL };
    pub const MUTED: Self = Self { ink: Ink::Muted, ..Self::LABEL };
    pub const TITLE: Self = Self { size: 20.0, ..Self::STRONG };
    pub const KICKER: Self = Self { size: 14.0, bold: true, ..Self::MUTED };
    pub const SUBTITLE: Self = Self { size: 14.0, ..Self::MUTED };
    pub const FOOTER: Self = Self { size: 12.0, ..Self::MUTED };

    pub fn centred(self) -> Self {
        Self { anchor: HPos::Center, ..self }
    }

    pub fn flush_right(self) -> Self {
        Self { anchor: HPos::Right, ..self }
    }

    pub fn line_height(self) -> f64 {
        self.size * 1.4
    }

    fn font(self, em: f64) -> FontDesc<'static> {
        static REGISTER: Once = Once::new();
        REGISTER.call_once(|| {
            for (style, font) in [(FontStyle::Normal, dejavu::sans::regular()), (FontStyle::Bold, dejavu::sans::bold())]
            {
                assert!(plotters::style::register_font(FAMILY, style, font).is_ok(), "the embedded font is sound");
            }
        });
        FontDesc::new(
            FontFamily::Name(FAMILY),
            self.size * FINE * em,
            if self.bold { FontStyle::Bold } else { FontStyle::Normal },
        )
    }

    pub fn width(self, text: &str) -> f64 {
        self.font(EM_TO_MEASURE).box_size(text).map_or(0.0, |(width, _)| f64::from(width) / FINE)
    }

    pub fn widest<T: AsRef<str>>(self, texts: impl IntoIterator<Item = T>) -> f64 {
        texts.into_iter().map(|text| self.width(text.as_ref())).fold(0.0, f64::max)
    }

    pub fn wrap(self, text: &str, width: f64) -> Vec<String> {
        crate::text::wrap(text, |line| self.width(line) <= width + 0.5)
    }
}

pub struct Canvas<'a> {
    area: DrawingArea<SVGBackend<'a>, Shift>,
    pub theme: Theme,
}

fn fine([x, y]: Point) -> (i32, i32) {
    ((x * FINE).round() as i32, (y * FINE).round() as i32)
}

impl Canvas<'_> {
    /// An SVG of `size` in points, which viewers show at `shown` pixels.
    pub fn svg(size: Point, shown: Point, theme: Theme, alt_text: &str, paint: impl FnOnce(&Canvas<'_>)) -> String {
        let (mut svg, (width, height)) = (String::new(), fine(size));
        {
            let canvas = Canvas {
                area: SVGBackend::with_string(&mut svg, (width as u32, height as u32)).into_drawing_area(),
                theme,
            };
            canvas.fill(Area { left: -1.0, top: -1.0, right: size[0] + 1.0, bottom: size[1] + 1.0 }, Ink::Paper);
            paint(&canvas);
        }
        let (shapes, title) =
            (svg.split_once('>').map_or("", |(_, shapes)| shapes), maud::html! { title { (alt_text) } }.0);
        let frame = format!(r#"width="{}" height="{}" viewBox="0 0 {width} {height}""#, shown[0], shown[1]);
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {frame} role="img" stroke-linejoin="round">{title}{shapes}"#)
    }

    fn drawn<E: std::fmt::Debug>(result: Result<(), E>) {
        result.expect("drawing to a string cannot fail");
    }

    pub fn text(&self, text: &str, at: Point, style: Type) {
        let style =
            style.font(EM_TO_WRITE).color(&self.theme.colour(style.ink)).pos(Pos::new(style.anchor, VPos::Center));
        Self::drawn(self.area.draw_text(text, &style, fine(at)));
    }

    /// Lines of text, with the middle of the block at `at`.
    pub fn paragraph(&self, lines: &[String], [x, y]: Point, style: Type) {
        for (place, line) in lines.iter().enumerate() {
            self.text(line, [x, y + (place as f64 - (lines.len() - 1) as f64 / 2.0) * style.line_height()], style);
        }
    }

    pub fn line(&self, points: &[Point], ink: Ink, width: f64, dashes: Option<[f64; 2]>) {
        let (points, style) = (
            points.iter().copied().map(fine).collect::<Vec<_>>(),
            self.theme.colour(ink).stroke_width((width * FINE) as u32),
        );
        Self::drawn(match dashes.map(fine) {
            Some((dash, gap)) => self.area.draw(&DashedPathElement::new(points, dash, gap, style)),
            None => self.area.draw(&PathElement::new(points, style)),
        });
    }

    pub fn polygon(&self, points: impl IntoIterator<Item = Point>, ink: Ink, opacity: f64) {
        let points: Vec<_> = points.into_iter().map(fine).collect();
        Self::drawn(self.area.draw(&Polygon::new(points, self.theme.colour(ink).mix(opacity).filled())));
    }

    pub fn fill(&self, Area { left, top, right, bottom }: Area, ink: Ink) {
        self.polygon([[left, top], [right, top], [right, bottom], [left, bottom]], ink, 1.0);
    }

    pub fn disc(&self, centre: Point, radius: f64, ink: Ink) {
        Self::drawn(self.area.draw(&Circle::new(
            fine(centre),
            (radius * FINE) as i32,
            self.theme.colour(ink).filled(),
        )));
    }

    /// The marker that goes with an ink.
    pub fn marker(&self, [x, y]: Point, radius: f64, ink: Ink) {
        match ink.corners() {
            [] => self.disc([x, y], radius, ink),
            corners => {
                self.polygon(corners.iter().map(|corner| [x + corner[0] * radius, y + corner[1] * radius]), ink, 1.0)
            }
        }
    }

    /// An upright or level interval, with a cap at each end.
    pub fn interval(&self, ends: [Point; 2], upright: bool, ink: Ink) {
        let [across, down] = if upright { [3.0, 0.0] } else { [0.0, 4.0] };
        self.line(&ends, ink, 1.25, None);
        ends.iter().for_each(|&[x, y]| self.line(&[[x - across, y - down], [x + across, y + down]], ink, 1.25, None));
    }
}
