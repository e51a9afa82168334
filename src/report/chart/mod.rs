//! Charts as data, and their drawing. A chart is laid out in points, 800 to its usual width.

mod board;
mod canvas;
mod heat;
mod legend;
mod plot;
mod rows;
mod scale;
mod series;
mod theme;

use std::sync::LazyLock;

use resvg::{tiny_skia, usvg};

pub use heat::Heat;
pub use plot::{Panel, Plot};
pub use rows::{Row, Rows};
pub use series::{Mark, Series};
pub use theme::{Ink, Theme};

use self::canvas::{Area, Canvas, Type};
use super::Look;
use crate::stats::{Estimate, Unit};

const WIDTH: f64 = 800.0;
const MARGIN: f64 = 24.0;
/// The pixels of a PNG for each point, unless the user gives a size.
const PIXELS_A_POINT: f64 = 2.0;

/// An estimate, and whether games behind it went unfinished.
#[derive(Clone, Copy, Debug)]
pub struct Datum {
    pub estimate: Estimate,
    pub flagged: bool,
}

impl From<Estimate> for Datum {
    fn from(estimate: Estimate) -> Self {
        Self { estimate, flagged: false }
    }
}

impl Datum {
    fn star(self) -> &'static str {
        if self.flagged { "*" } else { "" }
    }
}

/// The axis along which values are measured.
#[derive(Clone, Debug)]
pub struct Gauge {
    pub label: String,
    pub unit: Unit,
    /// Values that get a line of their own, such as 50%.
    pub marks: Vec<f64>,
    pub from_zero: bool,
}

/// What fills a chart between its heading and its footer.
pub trait Body: Send + Sync {
    /// The height that suits it at a width, and the least that it can do with.
    fn heights(&self, width: f64) -> [f64; 2];

    fn draw(&self, canvas: &Canvas<'_>, area: Area);

    /// What it shows, for those who cannot see it.
    fn describe(&self) -> String;

    /// What the footer must add about how to read it.
    fn notes(&self) -> Vec<String>;
}

const UNFINISHED_NOTE: &str = "* Some games went unfinished: they are won by neither side, and left out of lengths.";

pub struct Chart {
    /// The stem of its files.
    pub name: String,
    pub title: String,
    pub subtitle: String,
    pub footer: String,
    pub body: Box<dyn Body>,
}

impl Chart {
    pub fn alt_text(&self) -> String {
        format!("{}. {}. {}", self.title, self.subtitle, self.body.describe())
    }

    /// The lines above the body and those below it, at a width.
    fn captions(&self, look: &Look, width: f64) -> [Vec<(String, Type)>; 2] {
        let lines =
            |text: &str, style: Type| style.wrap(text, width - 2.0 * MARGIN).into_iter().map(move |line| (line, style));
        let kicker = look.title.iter().flat_map(|title| lines(title, Type::KICKER));
        let heading = kicker.chain(lines(&self.title, Type::TITLE)).chain(lines(&self.subtitle, Type::SUBTITLE));
        [heading.collect(), lines(&format!("{} {}", self.footer, self.body.notes().join(" ")), Type::FOOTER).collect()]
    }

    /// The size in points and in pixels. A flat size gets more points to its width, so that nothing is squeezed out.
    fn sizes(&self, look: &Look) -> [[f64; 2]; 2] {
        let height = |width: f64, which: usize| {
            let captions: f64 = self.captions(look, width).iter().flatten().map(|(_, style)| style.line_height()).sum();
            (captions + 3.0 * MARGIN + self.body.heights(width - 2.0 * MARGIN)[which]).ceil()
        };
        match look.size {
            None => [1.0, PIXELS_A_POINT].map(|scale| [WIDTH * scale, height(WIDTH, 0) * scale]),
            Some(size) => {
                let [across, down] = [size.width, size.height].map(f64::from);
                let width = WIDTH.max(height(WIDTH, 1) * across / down);
                [[width, width * down / across], [across, down]]
            }
        }
    }

    pub fn svg(&self, look: &Look) -> String {
        let [[width, height], pixels] = self.sizes(look);
        let [heading, footer] = self.captions(look, width);
        let depth = |lines: &[(String, Type)]| lines.iter().map(|(_, style)| style.line_height()).sum::<f64>();
        let shown = if look.size.is_some() { pixels } else { [width, height] };
        Canvas::svg([width, height], shown, look.theme, &self.alt_text(), |canvas| {
            let (top, bottom) = (0.75 * MARGIN, height - 0.75 * MARGIN - depth(&footer));
            for (lines, mut y) in [(&heading, top), (&footer, bottom)] {
                for (line, style) in lines {
                    canvas.text(line, [MARGIN, y + style.line_height() / 2.0], *style);
                    y += style.line_height();
                }
            }
            let area = Area { left: MARGIN, right: width - MARGIN, top: top + depth(&heading), bottom };
            self.body.draw(canvas, Area { top: area.top + 0.75 * MARGIN, bottom: area.bottom - 0.75 * MARGIN, ..area });
        })
    }

    /// The PNG of this chart's [`Chart::svg`].
    pub fn png(&self, svg: &str, look: &Look) -> std::io::Result<Vec<u8>> {
        rasterise(svg, self.sizes(look)[1])
    }
}

fn rasterise(svg: &str, [width, height]: [f64; 2]) -> std::io::Result<Vec<u8>> {
    static FONTS: LazyLock<usvg::FontdbResolver> = LazyLock::new(|| {
        let mut fonts = usvg::fontdb::Database::new();
        [dejavu::sans::regular(), dejavu::sans::bold()]
            .into_iter()
            .for_each(|font| fonts.load_font_data(font.to_vec()));
        usvg::FontdbResolver::new(move || fonts)
    });
    let tree =
        usvg::Tree::from_str(svg, &usvg::Options::default(), &usvg::Resolvers { font: &*FONTS, ..Default::default() })
            .map_err(std::io::Error::other)?;
    let mut pixels = tiny_skia::Pixmap::new(width as u32, height as u32)
        .ok_or_else(|| std::io::Error::other("the chart has no size"))?;
    let scale =
        tiny_skia::Transform::from_scale(width as f32 / tree.size().width(), height as f32 / tree.size().height());
    resvg::render(&tree, scale, &mut pixels.as_mut());
    pixels.encode_png().map_err(std::io::Error::other)
}
