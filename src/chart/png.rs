//! From SVG to PNG.

use std::io;
use std::sync::LazyLock;

use resvg::{tiny_skia, usvg};
use strum::VariantArray;

use super::geometry::Extent;
use super::typeface::Weight;

/// Only the embedded fonts are loaded, so that a PNG is the same on every machine.
static FONTS: LazyLock<usvg::FontdbResolver> = LazyLock::new(|| {
    let mut fonts = usvg::fontdb::Database::new();
    for weight in Weight::VARIANTS {
        fonts.load_font_data(weight.file().to_vec());
    }
    usvg::FontdbResolver::new(move || fonts)
});

/// The bytes of a PNG file in which the SVG is stretched to this many pixels.
pub fn from_svg(svg: &str, pixels: Extent) -> io::Result<Vec<u8>> {
    let resolvers = usvg::Resolvers { font: &*FONTS, ..Default::default() };
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers).map_err(io::Error::other)?;
    let Some(mut image) = tiny_skia::Pixmap::new(pixels.width as u32, pixels.height as u32) else {
        return Err(io::Error::other("the chart has no size"));
    };
    let x_scale = pixels.width as f32 / tree.size().width();
    let y_scale = pixels.height as f32 / tree.size().height();
    resvg::render(&tree, tiny_skia::Transform::from_scale(x_scale, y_scale), &mut image.as_mut());
    image.encode_png().map_err(io::Error::other)
}
