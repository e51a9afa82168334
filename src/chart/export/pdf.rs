//! A chart as a PDF of one page. A chart has only lines and shapes of plain colours, and its text becomes shapes too.

use std::collections::BTreeSet;
use std::io;

use pdf_writer::types::LineJoinStyle;
use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, TextStr};
use resvg::tiny_skia::{PathSegment, Point, Transform};
use resvg::usvg::{Group, Node, Paint, Path};

/// An SVG's pixel is a 96th of an inch, and a PDF's unit a 72nd.
const POINTS_A_PIXEL: f32 = 0.75;
const COMPRESSION_LEVEL: u8 = 6;

pub fn pdf(svg: &str, title: &str, description: &str) -> io::Result<Vec<u8>> {
    let tree = super::parse(svg)?;
    let [width, height] = [tree.size().width(), tree.size().height()].map(|side| side * POINTS_A_PIXEL);
    let mut painter = Painter { content: Content::new(), opacities: BTreeSet::new() };
    painter.content.set_line_join(LineJoinStyle::RoundJoin);
    // A PDF counts upward from the bottom.
    painter.paint_group(tree.root(), Transform::from_row(POINTS_A_PIXEL, 0.0, 0.0, -POINTS_A_PIXEL, 0.0, height));

    let [catalogue, pages, page_id, drawing, information] = [1, 2, 3, 4, 5].map(Ref::new);
    let mut pdf = Pdf::new();
    pdf.catalog(catalogue).pages(pages);
    pdf.pages(pages).kids([page_id]).count(1);
    let mut page = pdf.page(page_id);
    page.parent(pages).media_box(Rect::new(0.0, 0.0, width, height)).contents(drawing);
    let mut resources = page.resources();
    let mut states = resources.ext_g_states();
    for &opacity in &painter.opacities {
        let mut state =
            states.insert(Name(name_of(opacity).as_bytes())).start::<pdf_writer::writers::ExtGraphicsState>();
        state.non_stroking_alpha(f32::from(opacity) / 255.0);
    }
    states.finish();
    resources.finish();
    page.finish();
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(&painter.content.finish(), COMPRESSION_LEVEL);
    pdf.stream(drawing, &packed).filter(pdf_writer::Filter::FlateDecode);
    pdf.document_info(information).title(TextStr(title)).subject(TextStr(description));
    Ok(pdf.finish())
}

fn name_of(opacity: u8) -> String {
    format!("opacity{opacity}")
}

struct Painter {
    content: Content,
    /// Those of the fills so far. Each is declared once for the page.
    opacities: BTreeSet<u8>,
}

impl Painter {
    fn paint_group(&mut self, group: &Group, outer: Transform) {
        let transform = outer.pre_concat(group.transform());
        let opacity = group.opacity().get();
        for node in group.children() {
            match node {
                Node::Group(inner) => self.paint_group(inner, transform),
                Node::Text(text) => self.paint_group(text.flattened(), transform),
                Node::Path(path) => self.paint_path(path, transform, opacity),
                Node::Image(_) => {}
            }
        }
    }

    fn paint_path(&mut self, path: &Path, Transform { sx, ky, kx, sy, tx, ty }: Transform, opacity: f32) {
        let colour = |paint: &Paint| match paint {
            Paint::Color(colour) => [colour.red, colour.green, colour.blue].map(|part| f32::from(part) / 255.0),
            _ => [0.0; 3],
        };
        self.content.save_state().transform([sx, ky, kx, sy, tx, ty]);
        if let Some(fill) = path.fill() {
            let [red, green, blue] = colour(fill.paint());
            let opacity = (255.0 * opacity * fill.opacity().get()).round() as u8;
            self.opacities.insert(opacity);
            self.content.set_fill_rgb(red, green, blue).set_parameters(Name(name_of(opacity).as_bytes()));
            self.trace(path);
            self.content.fill_nonzero();
        }
        if let Some(stroke) = path.stroke() {
            let [red, green, blue] = colour(stroke.paint());
            self.content.set_stroke_rgb(red, green, blue).set_line_width(stroke.width().get());
            self.trace(path);
            self.content.stroke();
        }
        self.content.restore_state();
    }

    fn trace(&mut self, path: &Path) {
        let mut last = Point::zero();
        for segment in path.data().segments() {
            match segment {
                PathSegment::MoveTo(to) => self.content.move_to(to.x, to.y),
                PathSegment::LineTo(to) => self.content.line_to(to.x, to.y),
                PathSegment::CubicTo(a, b, to) => self.content.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y),
                // The same curve as a cubic one has its two control points two thirds of the way to this one.
                PathSegment::QuadTo(control, to) => {
                    let [a, b] =
                        [last, to].map(|end| [(end.x + 2.0 * control.x) / 3.0, (end.y + 2.0 * control.y) / 3.0]);
                    self.content.cubic_to(a[0], a[1], b[0], b[1], to.x, to.y)
                }
                PathSegment::Close => self.content.close_path(),
            };
            if let PathSegment::MoveTo(to)
            | PathSegment::LineTo(to)
            | PathSegment::QuadTo(_, to)
            | PathSegment::CubicTo(_, _, to) = segment
            {
                last = to;
            }
        }
    }
}
