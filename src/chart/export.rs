//! From SVG to the forms in which text is shapes or pixels: PNG, PDF and SVG with outlines.

use std::io;
use std::sync::{Arc, LazyLock};

use itertools::Itertools;
use pdf_writer::{Content, Name, Pdf, Rect, Ref, TextStr};
use plotters::style::RGBColor;
use resvg::usvg::fontdb::Database;
use resvg::{tiny_skia, usvg};
use strum::VariantArray;

use super::geometry::Extent;
use super::typeface::{self, Weight};
use super::{Ink, Theme};

const METRES_AN_INCH: f64 = 0.0254;

fn own_fonts() -> Database {
    let mut fonts = Database::new();
    for weight in Weight::VARIANTS {
        fonts.load_font_data(weight.file().to_vec());
    }
    fonts
}

/// With these alone, a picture is the same on every machine.
static OWN_FONTS: LazyLock<Arc<Database>> = LazyLock::new(|| Arc::new(own_fonts()));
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
    let needs_more = !svg.is_ascii() && typeface::lacking(svg).any(|letter| !letter.is_control());
    let fontdb = Arc::clone(if needs_more { &ALL_FONTS } else { &OWN_FONTS });
    usvg::Tree::from_str(svg, &usvg::Options { fontdb, ..Default::default() }).map_err(io::Error::other)
}

/// The bytes of a PNG file in which the SVG is stretched to this many pixels, and which prints so many inches wide.
pub fn png(svg: &str, pixels: Extent, inches: f64, theme: Theme, description: &str) -> io::Result<Vec<u8>> {
    let tree = parse(svg)?;
    let Some(mut image) = tiny_skia::Pixmap::new(pixels.width as u32, pixels.height as u32) else {
        return Err(io::Error::other("the chart has no size"));
    };
    // The drawing may fall short of an edge by part of a pixel.
    let RGBColor(red, green, blue) = theme.colour(Ink::Paper);
    image.fill(tiny_skia::Color::from_rgba8(red, green, blue, u8::MAX));
    let x_scale = pixels.width as f32 / tree.size().width();
    let y_scale = pixels.height as f32 / tree.size().height();
    resvg::render(&tree, tiny_skia::Transform::from_scale(x_scale, y_scale), &mut image.as_mut());

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, image.width(), image.height());
    // The paper is opaque, so the colours are the same with their opacity multiplied in as without.
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Default);
    encoder.set_adaptive_filter(png::AdaptiveFilterType::Adaptive);
    let pixels_a_metre = (pixels.width / inches / METRES_AN_INCH).round() as u32;
    let resolution = png::PixelDimensions { xppu: pixels_a_metre, yppu: pixels_a_metre, unit: png::Unit::Meter };
    encoder.set_pixel_dims(Some(resolution));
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

/// One page, on which the text is shapes.
pub fn pdf(svg: &str, title: &str, description: &str) -> io::Result<Vec<u8>> {
    /// An SVG's pixel is a 96th of an inch, and a PDF's unit a 72nd.
    const POINTS_A_PIXEL: f32 = 0.75;
    let tree = parse(&outlined(svg, description)?)?;
    let [width, height] = [tree.size().width(), tree.size().height()].map(|side| side * POINTS_A_PIXEL);
    let (drawing, drawing_id) =
        svg2pdf::to_chunk(&tree, Default::default()).map_err(|error| io::Error::other(error.to_string()))?;

    // The parts of the page are numbered after those of the drawing.
    let last = drawing.refs().map(Ref::get).max().unwrap_or(0);
    let [catalogue, pages, page, content, information] = [1, 2, 3, 4, 5].map(|number| Ref::new(last + number));
    let mut pdf = Pdf::new();
    pdf.extend(&drawing);
    pdf.catalog(catalogue).pages(pages);
    pdf.pages(pages).kids([page]).count(1);
    let (name, paper) = (Name(b"chart"), Rect::new(0.0, 0.0, width, height));
    pdf.page(page).parent(pages).media_box(paper).contents(content).resources().x_objects().pair(name, drawing_id);
    let mut steps = Content::new();
    steps.transform([width, 0.0, 0.0, height, 0.0, 0.0]).x_object(name);
    pdf.stream(content, &steps.finish());
    pdf.document_info(information).title(TextStr(title)).subject(TextStr(description));
    Ok(pdf.finish())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_png_is_opaque_where_the_drawing_does_not_reach() {
        let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>"#;
        let file = png(svg, Extent { width: 16.0, height: 16.0 }, 1.0, Theme::Light, "").unwrap();
        assert!(tiny_skia::Pixmap::decode_png(&file).unwrap().data().iter().all(|&byte| byte == u8::MAX));
    }
}
