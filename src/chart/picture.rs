//! A drawing without a heading or a footer, for a page to place.

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{Markup, html};

use super::canvas::Canvas;
use super::geometry::{Area, Extent};
use super::{Theme, Thrown, typeface};

/// A picture's point is a printer's point, so that text in it has the size that its style says.
pub const POINTS_PER_MM: f64 = 72.0 / 25.4;

pub struct Picture {
    svg: String,
    alt_text: String,
    /// On paper, in points.
    size: Extent,
}

impl Picture {
    pub(super) fn new(size: Extent, alt_text: &str, paint: impl Fn(&Canvas<'_>, Area)) -> Self {
        let area = Area { left: 0.0, top: 0.0, right: size.width, bottom: size.height };
        let (svg, _) = Canvas::svg(size, size, Theme::Light, alt_text, &|canvas| paint(canvas, area));
        Self { svg, alt_text: alt_text.to_owned(), size }
    }

    /// Every way in which the sticks or the die can show a value, if they have a picture.
    pub fn of_throw(thrown: Thrown, value: u8) -> Option<Self> {
        let size = Extent { width: thrown.width(), height: thrown.height(value) };
        let draw = |canvas: &Canvas<'_>, area: Area| thrown.draw(canvas, value, Area { top: 2.0, ..area });
        (size.height > 0.0).then(|| Self::new(size, &thrown.describe(value), draw))
    }

    pub fn height_in_mm(&self) -> f64 {
        self.size.height / POINTS_PER_MM
    }

    /// An image that prints at so many times its true size.
    pub fn image(&self, scale: f64) -> Markup {
        let source = address_of_svg(&self.svg);
        html! { img alt=(self.alt_text) style=(format!("width:{:.1}pt", scale * self.size.width)) src=(source); }
    }
}

/// The CSS that gives a page the charts' typeface, for the characters of a text.
pub fn font_faces(text: &str) -> String {
    typeface::font_faces([text.chars().collect(), text.chars().collect()])
}

/// An address that holds the whole picture.
pub fn address_of_svg(svg: &str) -> String {
    format!("data:image/svg+xml;base64,{}", BASE64_STANDARD.encode(svg))
}
