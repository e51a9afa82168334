//! From SVG to the forms in which text is shapes or pixels: PNG, PDF and SVG with outlines.

mod pdf;

use std::io;
use std::sync::{Arc, LazyLock};

use itertools::Itertools;
use resvg::tiny_skia;
use resvg::usvg::fontdb::Database;
use resvg::usvg::{self, FontdbResolver};
use strum::VariantArray;

pub use self::pdf::pdf;
use super::geometry::Extent;
use super::typeface::{self, Weight};

const METRES_AN_INCH: f64 = 0.0254;

fn own_fonts() -> Database {
    let mut fonts = Database::new();
    for weight in Weight::VARIANTS {
        fonts.load_font_data(weight.file().to_vec());
    }
    fonts
}

/// With these alone, a picture is the same on every machine.
static OWN_FONTS: LazyLock<FontdbResolver> = LazyLock::new(|| FontdbResolver::new(own_fonts));
/// For letters that those lack.
static ALL_FONTS: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = own_fonts();
    fonts.load_system_fonts();
    Arc::new(fonts)
});

/// The letters of a text that no font on this machine has.
pub fn undrawable(text: &str) -> String {
    let is_drawable = |letter: char| {
        let has_letter = |file: &[u8], place| {
            ttf_parser::Face::parse(file, place).is_ok_and(|face| face.glyph_index(letter).is_some())
        };
        ALL_FONTS.faces().any(|face| ALL_FONTS.with_face_data(face.id, has_letter) == Some(true))
    };
    typeface::lacking(text)
        .filter(|letter| !letter.is_control())
        .unique()
        .filter(|&letter| !is_drawable(letter))
        .collect()
}

fn parse(svg: &str) -> io::Result<usvg::Tree> {
    let with_the_systems = FontdbResolver::new(|| ALL_FONTS.clone());
    let needs_more = !svg.is_ascii() && typeface::lacking(svg).any(|letter| !letter.is_control());
    let resolvers =
        usvg::Resolvers { font: if needs_more { &with_the_systems } else { &*OWN_FONTS }, ..Default::default() };
    usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers).map_err(io::Error::other)
}

/// The bytes of a PNG file in which the SVG is stretched to this many pixels, and which prints so many inches wide.
pub fn png(svg: &str, pixels: Extent, inches: f64, description: &str) -> io::Result<Vec<u8>> {
    let tree = parse(svg)?;
    let Some(mut image) = tiny_skia::Pixmap::new(pixels.width as u32, pixels.height as u32) else {
        return Err(io::Error::other("the chart has no size"));
    };
    let x_scale = pixels.width as f32 / tree.size().width();
    let y_scale = pixels.height as f32 / tree.size().height();
    resvg::render(&tree, tiny_skia::Transform::from_scale(x_scale, y_scale), &mut image.as_mut());

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, image.width(), image.height());
    // The paper is opaque, so the colours are the same with their opacity multiplied in as without.
    encoder.set_color(png::ColorType::Rgba);
    let pixels_a_metre = (pixels.width / inches / METRES_AN_INCH).round() as u32;
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: pixels_a_metre,
        yppu: pixels_a_metre,
        unit: png::Unit::Meter,
    }));
    encoder.add_itxt_chunk("Description".to_owned(), description.to_owned())?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(image.data())?;
    writer.finish()?;
    Ok(file)
}

/// The same SVG with its text turned into shapes, which need no font.
pub fn outlined(svg: &str, description: &str) -> io::Result<String> {
    let shapes = parse(svg)?.to_string(&usvg::WriteOptions { coordinates_precision: 2, ..Default::default() });
    let title = maud::html! { title { (description) } }.into_string();
    Ok(shapes.replacen('>', &format!(r#" role="img">{title}"#), 1))
}
