//! A whole chart: its size, and the heading and footer around its body.

use itertools::Itertools;

use super::canvas::{Canvas, Written, replaced};
use super::geometry::{Area, Extent};
use super::text_style::TextStyle;
use super::{Body, Heights, Ink, Look, export};
use crate::error::{Error, Result};

const USUAL_WIDTH: f64 = 720.0;
/// In a wider layout, text is less than half its usual size.
const MAX_LEGIBLE_WIDTH: f64 = 2.0 * USUAL_WIDTH;
/// A phone shows the first at about its own size. A chart that cannot be read so narrow takes the next.
const NARROW_WIDTHS: [f64; 4] = [336.0, 440.0, 560.0, USUAL_WIDTH];
const SIDE_MARGIN: f64 = 22.0;
const NARROW_SIDE_MARGIN: f64 = 6.0;
/// The space above and below the heading, and above and below the footer.
const CAPTION_MARGIN: f64 = 16.0;
/// The space between the title and the subtitle.
const TITLE_GAP: f64 = 4.0;
/// The widths in pixels, unless the user gives a size.
const SVG_WIDTH: f64 = 800.0;
const PNG_WIDTH: f64 = 1600.0;
const PIXELS_AN_INCH: f64 = 96.0;
/// What lets Excel know that a file is in UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub struct Chart {
    /// The name of its files, without the extension.
    pub name: String,
    pub title: String,
    pub subtitle: String,
    pub footer: String,
    pub body: Box<dyn Body>,
    /// What a user has put in place of the chart's own lines.
    captions: Captions,
    /// The user's words within the body, each after those that it replaces.
    replacements: Vec<(String, String)>,
}

/// The lines that a user gives a chart. Each that is there takes the place of the computed one.
#[derive(Clone, Debug, Default)]
pub struct Captions {
    /// The headline.
    pub title: Option<String>,
    /// The line that gives the measure and the conditions.
    pub subtitle: Option<String>,
    /// The whole footer.
    pub note: Option<String>,
    /// The description for readers who cannot see the picture.
    pub alt: Option<String>,
    /// A last line that says who made the chart.
    pub credit: Option<String>,
}

/// A chart as it is laid out for a small screen.
pub struct Narrow {
    pub svg: String,
    /// If a phone is too narrow for it, the pixels that it needs for its text to be read.
    pub least_pixels: Option<u32>,
}

impl Chart {
    pub fn new(name: &str, title: String, subtitle: String, footer: String, body: impl Body + 'static) -> Self {
        let (name, body) = (name.to_owned(), Box::new(body));
        Self { name, title, subtitle, footer, body, captions: Captions::default(), replacements: Vec::new() }
    }

    pub fn alt_text(&self) -> String {
        self.captions.alt.clone().unwrap_or_else(|| {
            let body = replaced(&self.body.describe(), &self.replacements);
            format!("{}. {}. {body}", self.title, self.subtitle)
        })
    }

    pub fn with_captions(self, captions: Captions) -> Result<Self> {
        let Captions { title, subtitle, note, alt, credit } = captions.clone();
        for (what, line) in
            [("title", &title), ("subtitle", &subtitle), ("note", &note), ("alt", &alt), ("credit", &credit)]
        {
            Look::checked_line(what, line.as_deref())?;
        }
        Ok(Self { title: title.unwrap_or(self.title), subtitle: subtitle.unwrap_or(self.subtitle), captions, ..self })
    }

    /// Has the body say other words. It fails for any that it does not have.
    pub fn replace_words(&mut self, replacements: Vec<(String, String)>) -> Result<()> {
        let look = Look::default();
        let size = self.size_in_points(&look);
        let (_, written) = self.draw(&look, size, size);
        let captions = self.heading_lines(&look, size.width).len() + self.footer_lines(size.width).len();
        let texts =
            written.into_iter().skip(captions).map(|line| line.text).filter(|text| text.contains(char::is_alphabetic));
        let texts = texts.unique().collect_vec();
        for (old, _) in &replacements {
            let leaving_it_out = [(old.clone(), String::new())];
            if texts.iter().all(|text| replaced(text, &leaving_it_out) == *text) {
                return Err(Error::unknown("label", old, &texts));
            }
        }
        self.replacements = replacements;
        Ok(())
    }

    pub fn svg(&self, look: &Look) -> String {
        let size = self.size_in_points(look);
        self.draw(look, size, requested_pixels(look).unwrap_or(size.with_width(SVG_WIDTH))).0
    }

    /// At the least width at which no text is too small, covers another or leaves the picture.
    pub fn narrow(&self, look: &Look) -> Narrow {
        const MIN_PIXELS_OF_TEXT: f64 = 11.0;
        let at_width = |width: f64| {
            let size = Extent { width, height: self.heights_at(width, look).preferred };
            let (svg, written) = self.draw(look, size, size);
            let picture = Area { left: 0.0, top: 0.0, right: size.width, bottom: size.height };
            let smallest = written.iter().map(|line| line.size).fold(f64::INFINITY, f64::min);
            // Letters do not fill their boxes.
            let bounds = written.iter().map(|line| line.bounds.inset(0.5));
            let is_legible = smallest >= TextStyle::FOOTER.size
                && bounds.clone().all(|line| picture.contains(line))
                && bounds.array_combinations().all(|[one, other]: [Area; 2]| !one.overlaps(other));
            let least_pixels =
                (width > NARROW_WIDTHS[0]).then(|| (width * MIN_PIXELS_OF_TEXT / smallest).ceil() as u32);
            (is_legible || width == USUAL_WIDTH).then_some(Narrow { svg, least_pixels })
        };
        NARROW_WIDTHS.into_iter().find_map(at_width).expect("the usual width is always taken")
    }

    fn draw(&self, look: &Look, size: Extent, display_size: Extent) -> (String, Vec<Written>) {
        let margin = side_margin(size.width);
        let heading = self.heading_lines(look, size.width);
        let footer = self.footer_lines(size.width);
        let footer_top = size.height - CAPTION_MARGIN - total_height(&footer);
        let body_area = Area {
            left: margin,
            right: size.width - margin,
            top: CAPTION_MARGIN + total_height(&heading) + CAPTION_MARGIN,
            bottom: footer_top - CAPTION_MARGIN,
        };
        Canvas::svg(size, display_size, look.theme, &self.alt_text(), &|canvas| {
            draw_lines(canvas, &heading, [margin, CAPTION_MARGIN]);
            draw_lines(canvas, &footer, [margin, footer_top]);
            canvas.replacements.clone_from(&self.replacements);
            self.body.draw(canvas, body_area);
        })
    }

    /// What will look wrong, through the user's own size.
    pub fn warning(&self, look: &Look) -> Option<String> {
        let is_flat = look.size.is_some_and(|size| size.width >= 2 * size.height);
        (is_flat && self.size_in_points(look).width > MAX_LEGIBLE_WIDTH)
            .then(|| "so flat a size makes the text very small; give a greater height".to_owned())
    }

    /// The plotted numbers as a CSV file, if there are any.
    pub fn csv(&self) -> Option<Vec<u8>> {
        let csv = self.body.numbers()?.sheet().into_csv();
        Some(if csv.is_ascii() { csv } else { [BYTE_ORDER_MARK.as_bytes(), &csv].concat() })
    }

    /// The PNG of this chart's [`Chart::svg`]. It prints as wide as the SVG does at its usual size.
    pub fn png(&self, svg: &str, look: &Look) -> Result<Vec<u8>> {
        let pixels = requested_pixels(look).unwrap_or_else(|| self.size_in_points(look).with_width(PNG_WIDTH));
        self.export(svg, |text| export::png(svg, pixels, SVG_WIDTH / PIXELS_AN_INCH, look.theme, text))
    }

    pub fn pdf(&self, svg: &str) -> Result<Vec<u8>> {
        self.export(svg, |text| export::pdf(svg, &self.title, text))
    }

    pub fn outlined(&self, svg: &str) -> Result<Vec<u8>> {
        self.export(svg, |text| export::outlined(svg, text).map(String::into_bytes))
    }

    /// `make` is given the chart's description. Empty boxes are never drawn in place of letters.
    fn export(&self, svg: &str, make: impl FnOnce(&str) -> std::io::Result<Vec<u8>>) -> Result<Vec<u8>> {
        let undrawable = if svg.is_ascii() { String::new() } else { export::undrawable(svg) };
        if !undrawable.is_empty() {
            let fix = "install a font that has them, or use the SVG, whose reader supplies the font";
            return Err(Error::invalid(format!("no font on this machine has the letters '{undrawable}'"), fix));
        }
        make(&self.alt_text()).map_err(Error::writing(std::path::Path::new(&self.name)))
    }

    /// The size at which the chart is laid out. It has the shape that the user asked for, if any.
    fn size_in_points(&self, look: &Look) -> Extent {
        let heights = self.heights_at(USUAL_WIDTH, look);
        let Some(pixels) = requested_pixels(look) else {
            return Extent { width: USUAL_WIDTH, height: heights.preferred };
        };
        // A wide, low shape would leave too little height at the usual width, so the layout grows until the body fits.
        let width = USUAL_WIDTH.max(heights.min * pixels.width / pixels.height);
        Extent { width, height: width * pixels.height / pixels.width }
    }

    /// The body's heights, with the heading, the footer and their margins added.
    fn heights_at(&self, width: f64, look: &Look) -> Heights {
        let mut captions = self.heading_lines(look, width);
        captions.extend(self.footer_lines(width));
        let around_body = total_height(&captions) + 4.0 * CAPTION_MARGIN;
        let body = self.body.heights(width - 2.0 * side_margin(width));
        Heights { preferred: (around_body + body.preferred).ceil(), min: (around_body + body.min).ceil() }
    }

    fn heading_lines(&self, look: &Look, chart_width: f64) -> Vec<CaptionLine> {
        let mut lines = Vec::new();
        if let Some(report_title) = &look.title {
            lines.extend(wrap(report_title, TextStyle::REPORT_TITLE, chart_width));
        }
        let style = if chart_width < USUAL_WIDTH { TextStyle::NARROW_TITLE } else { TextStyle::TITLE };
        lines.extend(wrap(&self.title, style, chart_width));
        if let Some(last) = lines.last_mut() {
            last.gap_below = TITLE_GAP;
        }
        lines.extend(wrap(&self.subtitle, TextStyle::SUBTITLE, chart_width));
        lines
    }

    fn footer_lines(&self, chart_width: f64) -> Vec<CaptionLine> {
        let text =
            self.captions.note.clone().unwrap_or_else(|| format!("{} {}", self.footer, self.body.notes().join(" ")));
        let mut lines = wrap(&text, TextStyle::FOOTER, chart_width);
        if let Some(credit) = &self.captions.credit {
            lines.extend(wrap(credit, TextStyle::FOOTER.in_ink(Ink::Text), chart_width));
        }
        lines
    }
}

fn side_margin(chart_width: f64) -> f64 {
    if chart_width < USUAL_WIDTH { NARROW_SIDE_MARGIN } else { SIDE_MARGIN }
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
    let width = chart_width - 2.0 * side_margin(chart_width);
    let lines =
        if style.size == TextStyle::TITLE.size { style.wrap_evenly(text, width) } else { style.wrap(text, width) };
    lines.into_iter().map(|text| CaptionLine { text, style, gap_below: 0.0 }).collect()
}

fn total_height(lines: &[CaptionLine]) -> f64 {
    lines.iter().map(|line| line.style.line_height() + line.gap_below).sum()
}

fn draw_lines(canvas: &Canvas<'_>, lines: &[CaptionLine], [left, mut top]: [f64; 2]) {
    for line in lines {
        let height = line.style.line_height();
        canvas.text(&line.text, [left, top + height / 2.0], line.style);
        top += height + line.gap_below;
    }
}
