//! For tests: whether the text of a finished SVG can be read.

use itertools::Itertools;
use plotters::style::text_anchor::HPos;
use resvg::usvg::roxmltree::{Document, Node};

use super::geometry::{Area, UNITS_PER_POINT};
use super::text_style::TextStyle;
use super::{Chart, Look};

/// Two lines of text may share this much of their boxes, since letters do not fill them.
const SLACK: f64 = 0.5;

impl Chart {
    /// Fails if two texts overlap, or one leaves the picture.
    #[track_caller]
    pub fn assert_legible(&self, look: &Look, source: &str) {
        let svg = self.svg(look);
        let document = Document::parse(&svg).unwrap();
        let view_box = document.root_element().attribute("viewBox").unwrap();
        let (left, top, right, bottom) = view_box.split(' ').map(in_points).collect_tuple().unwrap();
        let picture = Area { left, top, right, bottom };

        let texts = document.descendants().filter(|node| node.has_tag_name("text")).map(placed_text).collect_vec();
        let chart = format!("{} of {source} at {:?}", self.name, look.size);
        for (place, (text, area)) in texts.iter().enumerate() {
            assert!(picture.contains(*area), "in {chart}, {text:?} leaves the picture");
            for (other, other_area) in &texts[..place] {
                assert!(!area.overlaps(*other_area), "in {chart}, {text:?} overlaps {other:?}");
            }
        }
    }
}

fn placed_text<'a>(node: Node<'a, '_>) -> (&'a str, Area) {
    let number = |name| in_points(node.attribute(name).unwrap());
    let anchor = match node.attribute("text-anchor") {
        Some("middle") => HPos::Center,
        Some("end") => HPos::Right,
        _ => HPos::Left,
    };
    let style = if node.attribute("font-weight") == Some("bold") { TextStyle::STRONG } else { TextStyle::LABEL };
    let text = node.text().unwrap_or_default().trim();
    let bounds = TextStyle { size: number("font-size"), anchor, ..style }.bounds(text, [number("x"), number("y")]);
    (text, bounds.inset(SLACK))
}

fn in_points(units: &str) -> f64 {
    units.parse::<f64>().unwrap() / UNITS_PER_POINT
}
