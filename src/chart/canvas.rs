//! Shapes and text in points, drawn by plotters.

use std::cell::RefCell;
use std::collections::BTreeSet;

use itertools::Itertools;
use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::{Circle, Color, DrawingArea, IntoDrawingArea, PathElement, Polygon, SVGBackend, ShapeStyle};
use plotters::style::text_anchor::{Pos, VPos};

use super::geometry::{Area, Extent, Point, UNITS_PER_POINT, between, distance};
use super::text_style::{NO_BREAK_SPACE, TextStyle};
use super::typeface::font_faces;
use super::{Ink, Theme};

pub struct Canvas<'a> {
    area: DrawingArea<SVGBackend<'a>, Shift>,
    pub theme: Theme,
    /// The characters written so far, by weight.
    characters: RefCell<[BTreeSet<char>; 2]>,
    /// Where no more text may go.
    taken: RefCell<Vec<Area>>,
    written: RefCell<Vec<Written>>,
    /// The user's words for the text that is yet to be written, each after those that it replaces.
    pub replacements: Vec<(String, String)>,
    size: Extent,
}

/// One line of text that has been drawn.
pub struct Written {
    /// Before any replacement.
    pub text: String,
    pub bounds: Area,
    pub size: f64,
}

/// A text with the user's words for any whole words or phrases that they replace, whatever their case.
pub fn replaced(text: &str, replacements: &[(String, String)]) -> String {
    let (mut done, mut rest) = (String::new(), text);
    while let Some(letter) = rest.chars().next() {
        let follows_letter = text[..text.len() - rest.len()].ends_with(char::is_alphanumeric);
        let begins_here = |(old, _): &&(String, String)| {
            rest.split_at_checked(old.len()).is_some_and(|(start, after)| {
                start.to_lowercase() == old.to_lowercase() && !after.starts_with(char::is_alphanumeric)
            })
        };
        let found = replacements.iter().filter(|(old, _)| !follows_letter && !old.is_empty()).filter(begins_here);
        let (length, new) = found
            .max_by_key(|(old, _)| old.len())
            .map_or((letter.len_utf8(), None), |(old, new)| (old.len(), Some(new)));
        done += new.map_or(&rest[..length], String::as_str);
        rest = &rest[length..];
    }
    done
}

impl Canvas<'_> {
    /// An SVG of what `paint` draws, and the lines of text in it. It measures `size` in points, and viewers show it at
    /// `display_size` in pixels.
    pub fn svg(
        size: Extent,
        display_size: Extent,
        theme: Theme,
        alt_text: &str,
        paint: &dyn Fn(&mut Canvas<'_>),
    ) -> (String, Vec<Written>) {
        let width = to_units(size.width);
        let height = to_units(size.height);
        let mut drawing = String::new();
        // Plotters finishes the text when the canvas is dropped, at the end of this block.
        let (font_faces, written) = {
            let backend = SVGBackend::with_string(&mut drawing, (width as u32, height as u32));
            let mut canvas = Canvas {
                area: backend.into_drawing_area(),
                theme,
                characters: RefCell::default(),
                taken: RefCell::default(),
                written: RefCell::default(),
                replacements: Vec::new(),
                size,
            };
            // The background overlaps the edges, so that scaling leaves no transparent fringe.
            let background = Area { left: -1.0, top: -1.0, right: size.width + 1.0, bottom: size.height + 1.0 };
            canvas.fill(background, Ink::Paper);
            paint(&mut canvas);
            (font_faces(canvas.characters.take()), canvas.written.take())
        };

        // Plotters' opening tag is replaced by one that scales the drawing, followed by the alt text and the fonts.
        let shapes = drawing.split_once('>').map_or("", |(_opening_tag, rest)| rest);
        let title = maud::html! { title { (alt_text) } }.into_string();
        let sizes = format!(
            r#"width="{}" height="{}" viewBox="0 0 {width} {height}""#,
            display_size.width, display_size.height
        );
        let opening_tag =
            format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {sizes} role="img" stroke-linejoin="round">"#);
        (format!("{opening_tag}{title}<style>{font_faces}</style>{shapes}"), written)
    }

    /// One line of text, with the middle of its height at `at`.
    pub fn text(&self, line: &str, mut at: Point, mut style: TextStyle) {
        const EDGE: f64 = 6.0;
        // Within a finished line a no-break space is a plain one, which is how a user types it.
        let usual_text = &line.replace(NO_BREAK_SPACE, " ");
        let text = &replaced(usual_text, &self.replacements);
        if text != usual_text {
            // The layout was made for other words, so these may have to shrink or move to stay in the picture.
            style = style.shrunk_to_fit([text], self.size.width - 2.0 * EDGE);
            let Area { left, right, .. } = style.bounds(text, at);
            at[0] += (EDGE - left).max(0.0) + (self.size.width - EDGE - right).min(0.0);
        }
        let bounds = style.bounds(text, at);
        self.written.borrow_mut().push(Written { text: usual_text.to_owned(), bounds, size: style.size });
        self.characters.borrow_mut()[style.weight as usize].extend(text.chars());
        self.reserve(bounds);
        let colour = self.theme.colour(style.ink);
        let font = style.font_for_writing().color(&colour).pos(Pos::new(style.anchor, VPos::Center));
        expect_drawn(self.area.draw_text(text, &font, to_coordinates(at)));
    }

    /// Text on a patch of the background, which hides any line behind it.
    pub fn text_on_paper(&self, text: &str, at: Point, style: TextStyle) {
        self.polygon(&style.bounds(text, at).inset(-2.0).rounded(4.0), Ink::Paper, 1.0);
        self.text(text, at, style);
    }

    /// Writes text at the first of the places where it stays `within` an area and covers nothing, if there is one.
    pub fn text_where_free(&self, text: &str, places: &[Point], style: TextStyle, within: Area) {
        if let Some(&at) = places.iter().find(|&&at| self.has_room(style.bounds(text, at), within)) {
            self.text_on_paper(text, at, style);
        }
    }

    /// Whether an area lies `within` another, clear of all text and of all that is reserved.
    pub fn has_room(&self, area: Area, within: Area) -> bool {
        within.contains(area) && !self.taken.borrow().iter().any(|taken| taken.overlaps(area.inset(-2.0)))
    }

    pub fn reserve(&self, area: Area) {
        self.taken.borrow_mut().push(area);
    }

    pub fn reserve_line(&self, points: &[Point]) {
        const SPACING: f64 = 3.0;
        for (&from, &to) in points.iter().tuple_windows() {
            let steps = (distance(from, to) / SPACING).ceil() as u32;
            for step in 0..steps {
                self.reserve(Area::around(between(from, to, f64::from(step) / f64::from(steps)), 2.0, 2.0));
            }
        }
    }

    /// Lines of text, with the middle of their joint height at the given point.
    pub fn paragraph(&self, lines: &[String], [x, y]: Point, style: TextStyle) {
        for (index, line) in lines.iter().enumerate() {
            let lines_below_middle = index as f64 - (lines.len() - 1) as f64 / 2.0;
            self.text(line, [x, y + lines_below_middle * style.line_height()], style);
        }
    }

    /// A solid line through the points.
    pub fn line(&self, points: &[Point], ink: Ink, width: f64) {
        expect_drawn(self.area.draw(&PathElement::new(to_path(points), self.stroke(ink, width))));
    }

    /// A line through the points, with the dashes that go with the ink.
    pub fn series_line(&self, points: &[Point], ink: Ink, width: f64) {
        if let Some(dashes) = ink.dashes() {
            let stroke = self.stroke(ink, width);
            let line = DashedPathElement::new(to_path(points), to_units(dashes.length), to_units(dashes.gap), stroke);
            expect_drawn(self.area.draw(&line));
        } else {
            self.line(points, ink, width);
        }
    }

    /// A line at a round value of an axis.
    pub fn grid_line(&self, ends: [Point; 2]) {
        self.line(&ends, Ink::Grid, 1.0);
    }

    /// A stronger line, at one of a gauge's marks.
    pub fn reference_line(&self, ends: [Point; 2]) {
        self.line(&ends, Ink::Muted, 1.25);
    }

    /// A thin line with pale edges, which shows on a bar of any colour and beside it.
    pub fn line_over_bar(&self, ends: [Point; 2]) {
        self.line(&ends, Ink::Paper, 3.0);
        self.line(&ends, Ink::Text, 1.25);
    }

    /// The same with a short cap across each end, for an interval.
    pub fn whisker(&self, ends: [Point; 2]) {
        const HALF_CAP: f64 = 3.0;
        let is_level = ends[0][1] == ends[1][1];
        let [across, down] = if is_level { [0.0, HALF_CAP] } else { [HALF_CAP, 0.0] };
        let [one_cap, other_cap] = ends.map(|[x, y]| [[x - across, y - down], [x + across, y + down]]);
        for (ink, width) in [(Ink::Paper, 2.75), (Ink::Text, 1.25)] {
            for stroke in [ends, one_cap, other_cap] {
                self.line(&stroke, ink, width);
            }
        }
    }

    pub fn polygon(&self, corners: &[Point], ink: Ink, opacity: f64) {
        let fill = self.theme.colour(ink).mix(opacity).filled();
        expect_drawn(self.area.draw(&Polygon::new(to_path(corners), fill)));
    }

    /// A filled shape with a line around it.
    pub fn outlined(&self, corners: &[Point], fill: Ink, edge: Ink) {
        self.polygon(corners, fill, 1.0);
        self.outline(corners, edge, 1.0);
    }

    pub fn outline(&self, corners: &[Point], ink: Ink, width: f64) {
        // Going on to the second corner again closes the join at the first.
        self.line(&[corners, &corners[..2]].concat(), ink, width);
    }

    /// A line through the points, with a head at the last.
    pub fn arrow(&self, points: &[Point], ink: Ink, width: f64) {
        let head_length = 4.5 + 2.2 * width;
        let Some(&tip) = points.last() else { return };
        let Some(last_of_shaft) = points.iter().rposition(|&point| distance(point, tip) >= head_length) else { return };
        let base = between(tip, points[last_of_shaft], head_length / distance(tip, points[last_of_shaft]));
        let [across_x, across_y] = [0.5 * (tip[1] - base[1]), 0.5 * (base[0] - tip[0])];
        let head = [tip, [base[0] + across_x, base[1] + across_y], [base[0] - across_x, base[1] - across_y]];
        let shaft = [&points[..=last_of_shaft], &[between(base, tip, 0.2)]].concat();
        // A pale edge sets it off from whatever it crosses.
        self.line(&shaft, Ink::Paper, width + 2.0);
        self.outline(&head, Ink::Paper, 2.0);
        self.line(&shaft, ink, width);
        self.polygon(&head, ink, 1.0);
    }

    pub fn fill(&self, Area { left, top, right, bottom }: Area, ink: Ink) {
        self.polygon(&[[left, top], [right, top], [right, bottom], [left, bottom]], ink, 1.0);
    }

    pub fn disc(&self, centre: Point, radius: f64, ink: Ink) {
        let radius = (radius * UNITS_PER_POINT) as i32;
        let fill = self.theme.colour(ink).filled();
        expect_drawn(self.area.draw(&Circle::new(to_coordinates(centre), radius, fill)));
    }

    /// A marker in the shape that goes with the ink.
    pub fn marker(&self, [x, y]: Point, radius: f64, ink: Ink) {
        if let Some(shape) = ink.marker_corners() {
            let corners: Vec<Point> = shape.iter().map(|[dx, dy]| [x + dx * radius, y + dy * radius]).collect();
            self.polygon(&corners, ink, 1.0);
        } else {
            self.disc([x, y], radius, ink);
        }
    }

    fn stroke(&self, ink: Ink, width: f64) -> ShapeStyle {
        self.theme.colour(ink).stroke_width((width * UNITS_PER_POINT) as u32)
    }
}

/// A length in points, in plotters' units.
fn to_units(length: f64) -> i32 {
    (length * UNITS_PER_POINT).round() as i32
}

fn to_coordinates([x, y]: Point) -> (i32, i32) {
    (to_units(x), to_units(y))
}

fn to_path(points: &[Point]) -> Vec<(i32, i32)> {
    points.iter().copied().map(to_coordinates).collect()
}

fn expect_drawn<E: std::fmt::Debug>(result: Result<(), E>) {
    result.expect("drawing to a string cannot fail");
}
