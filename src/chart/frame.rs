//! A whole chart: its size, and the heading and footer around its body.

use itertools::Itertools;

use super::canvas::Canvas;
use super::geometry::{Area, Extent};
use super::text_style::TextStyle;
use super::{Body, Heights, Ink, Look, png, typeface};

const USUAL_WIDTH: f64 = 720.0;
/// In a wider layout, text is less than half its usual size.
const MAX_LEGIBLE_WIDTH: f64 = 2.0 * USUAL_WIDTH;
const SIDE_MARGIN: f64 = 22.0;
/// The space above and below the heading, and above and below the footer.
const CAPTION_MARGIN: f64 = 16.0;
/// The space between the title and the subtitle.
const TITLE_GAP: f64 = 4.0;
/// The widths in pixels, unless the user gives a size.
const SVG_WIDTH: f64 = 800.0;
const PNG_WIDTH: f64 = 1600.0;

pub struct Chart {
    /// The name of its files, without the extension.
    pub name: String,
    pub title: String,
    pub subtitle: String,
    pub footer: String,
    /// Who made it, on a line of its own.
    pub credit: Option<String>,
    pub body: Box<dyn Body>,
}

impl Chart {
    pub fn new(name: &str, title: String, subtitle: String, footer: String, body: impl Body + 'static) -> Self {
        Self { name: name.to_owned(), title, subtitle, footer, credit: None, body: Box::new(body) }
    }

    pub fn alt_text(&self) -> String {
        format!("{}. {}. {}", self.title, self.subtitle, self.body.describe())
    }

    pub fn svg(&self, look: &Look) -> String {
        let size = self.size_in_points(look);
        let display_size = requested_pixels(look).unwrap_or(size.with_width(SVG_WIDTH));
        let heading = self.heading_lines(look, size.width);
        let footer = self.footer_lines(size.width);
        let footer_top = size.height - CAPTION_MARGIN - total_height(&footer);
        let body_area = Area {
            left: SIDE_MARGIN,
            right: size.width - SIDE_MARGIN,
            top: CAPTION_MARGIN + total_height(&heading) + CAPTION_MARGIN,
            bottom: footer_top - CAPTION_MARGIN,
        };
        Canvas::svg(size, display_size, look.theme, &self.alt_text(), |canvas| {
            draw_lines(canvas, &heading, CAPTION_MARGIN);
            draw_lines(canvas, &footer, footer_top);
            self.body.draw(canvas, body_area);
        })
    }

    /// What will look wrong, through the user's own words or size.
    pub fn warnings(&self, look: &Look) -> Vec<String> {
        let mut warnings = Vec::new();
        let texts = [look.title.clone(), self.credit.clone(), Some(self.alt_text()), Some(self.footer.clone())];
        let lacking: String = texts.iter().flatten().flat_map(|text| typeface::lacking(text)).unique().collect();
        if !lacking.is_empty() {
            warnings.push(format!("the typeface lacks '{lacking}', so a PNG shows empty boxes; an SVG may do better"));
        }
        if self.size_in_points(look).width > MAX_LEGIBLE_WIDTH
            && look.size.is_some_and(|size| size.width >= 2 * size.height)
        {
            warnings.push("so flat a size makes the text very small; give a greater height".to_owned());
        }
        warnings
    }

    /// The plotted numbers as a CSV file, if there are any.
    pub fn csv(&self) -> Option<Vec<u8>> {
        Some(self.body.numbers()?.sheet().into_csv())
    }

    /// The PNG of this chart's [`Chart::svg`].
    pub fn png(&self, svg: &str, look: &Look) -> std::io::Result<Vec<u8>> {
        let pixels = requested_pixels(look).unwrap_or_else(|| self.size_in_points(look).with_width(PNG_WIDTH));
        png::from_svg(svg, pixels)
    }

    /// The size at which the chart is laid out. It has the shape that the user asked for, if any.
    fn size_in_points(&self, look: &Look) -> Extent {
        let heights = self.heights_at_usual_width(look);
        let Some(pixels) = requested_pixels(look) else {
            return Extent { width: USUAL_WIDTH, height: heights.preferred };
        };
        // A wide, low shape would leave too little height at the usual width, so the layout grows until the body fits.
        let width = USUAL_WIDTH.max(heights.min * pixels.width / pixels.height);
        Extent { width, height: width * pixels.height / pixels.width }
    }

    /// The body's heights, with the heading, the footer and their margins added.
    fn heights_at_usual_width(&self, look: &Look) -> Heights {
        let mut captions = self.heading_lines(look, USUAL_WIDTH);
        captions.extend(self.footer_lines(USUAL_WIDTH));
        let around_body = total_height(&captions) + 4.0 * CAPTION_MARGIN;
        let body = self.body.heights(USUAL_WIDTH - 2.0 * SIDE_MARGIN);
        Heights { preferred: (around_body + body.preferred).ceil(), min: (around_body + body.min).ceil() }
    }

    fn heading_lines(&self, look: &Look, chart_width: f64) -> Vec<CaptionLine> {
        let mut lines = Vec::new();
        if let Some(report_title) = &look.title {
            lines.extend(wrap(report_title, TextStyle::REPORT_TITLE, chart_width));
        }
        lines.extend(wrap(&self.title, TextStyle::TITLE, chart_width));
        if let Some(last) = lines.last_mut() {
            last.gap_below = TITLE_GAP;
        }
        lines.extend(wrap(&self.subtitle, TextStyle::SUBTITLE, chart_width));
        lines
    }

    fn footer_lines(&self, chart_width: f64) -> Vec<CaptionLine> {
        let text = format!("{} {}", self.footer, self.body.notes().join(" "));
        let mut lines = wrap(&text, TextStyle::FOOTER, chart_width);
        if let Some(credit) = &self.credit {
            lines.extend(wrap(credit, TextStyle::FOOTER.in_ink(Ink::Text), chart_width));
        }
        lines
    }
}

/// The size that the user gave, if any.
fn requested_pixels(look: &Look) -> Option<Extent> {
    look.size.map(|size| Extent { width: size.width.into(), height: size.height.into() })
}

/// One line of the heading or the footer.
struct CaptionLine {
    text: String,
    style: TextStyle,
    gap_below: f64,
}

/// Breaks text into lines that fit between the margins.
fn wrap(text: &str, style: TextStyle, chart_width: f64) -> Vec<CaptionLine> {
    let width = chart_width - 2.0 * SIDE_MARGIN;
    let lines =
        if style.size == TextStyle::TITLE.size { style.wrap_evenly(text, width) } else { style.wrap(text, width) };
    lines.into_iter().map(|text| CaptionLine { text, style, gap_below: 0.0 }).collect()
}

fn total_height(lines: &[CaptionLine]) -> f64 {
    lines.iter().map(|line| line.style.line_height() + line.gap_below).sum()
}

fn draw_lines(canvas: &Canvas<'_>, lines: &[CaptionLine], mut top: f64) {
    for line in lines {
        let height = line.style.line_height();
        canvas.text(&line.text, [SIDE_MARGIN, top + height / 2.0], line.style);
        top += height + line.gap_below;
    }
}
