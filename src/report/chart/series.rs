//! One set of points in a plot.

use itertools::Itertools;

use super::canvas::Canvas;
use super::geometry::{Area, Point};
use super::text_style::TextStyle;
use super::{Datum, Ink};

/// In units of x.
const BAR_HALF_WIDTH: f64 = 0.36;
const BAND_OPACITY: f64 = 0.2;
const MIN_MARKER_RADIUS: f64 = 2.0;

/// How a series is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// Markers with whiskers, joined by a line.
    Line,
    /// A line without markers, in a band that shows its intervals.
    Curve,
    /// Markers with whiskers.
    Dot,
    /// Bars that rise from zero.
    Bar,
}

pub struct Series {
    /// Its name in the legend. With an empty one it is left out of the legend.
    pub label: String,
    pub ink: Ink,
    pub mark: Mark,
    /// Each x with its datum, in rising order of x. A missing datum breaks the line.
    pub points: Vec<(f64, Option<Datum>)>,
}

impl Series {
    pub(super) fn xs(&self) -> impl Iterator<Item = f64> {
        self.points.iter().map(|&(x, _)| x)
    }

    pub(super) fn data(&self) -> impl Iterator<Item = Datum> {
        self.points.iter().filter_map(|&(_, datum)| datum)
    }

    pub(super) fn has_intervals(&self) -> bool {
        self.data().any(Datum::has_interval)
    }

    /// Draws the series. `place` gives the point on the canvas for an x and a value.
    pub(super) fn draw(&self, canvas: &Canvas<'_>, place: impl Fn(f64, f64) -> Point) {
        let marker_radius = self.marker_radius(&place);
        for segment in self.segments() {
            if self.mark == Mark::Curve {
                self.draw_band(canvas, &segment, &place);
            }
            self.draw_line(canvas, &segment, &place);

            for &(x, datum) in &segment {
                let estimate = datum.estimate;
                let point = place(x, estimate.value);
                match self.mark {
                    Mark::Bar => {
                        let [left, top] = place(x - BAR_HALF_WIDTH, estimate.value);
                        let [right, bottom] = place(x + BAR_HALF_WIDTH, 0.0);
                        canvas.fill(Area { left, top, right, bottom }, self.ink);
                    }
                    // A curve has a marker only at a lone point, which would otherwise not show at all.
                    Mark::Curve if segment.len() > 1 => {}
                    Mark::Curve | Mark::Line | Mark::Dot => {
                        if let Some([low, high]) = estimate.interval {
                            canvas.vertical_whisker([place(x, low), place(x, high)], self.ink);
                        }
                        canvas.marker(point, marker_radius, self.ink);
                    }
                }
                if !datum.footnote_mark().is_empty() {
                    let [x, y] = point;
                    let style = TextStyle { ink: self.ink, ..TextStyle::STRONG };
                    canvas.text(datum.footnote_mark(), [x + 4.0, y - 4.0], style);
                }
            }
        }
    }

    /// The unbroken runs of points that have a datum.
    fn segments(&self) -> impl Iterator<Item = Vec<(f64, Datum)>> {
        let runs = self.points.split(|(_, datum)| datum.is_none()).filter(|run| !run.is_empty());
        runs.map(|run| run.iter().filter_map(|&(x, datum)| Some((x, datum?))).collect())
    }

    /// Markers shrink when the points are close together.
    fn marker_radius(&self, place: impl Fn(f64, f64) -> Point) -> f64 {
        let canvas_xs = self.xs().map(|x| place(x, 0.0)).map(|[canvas_x, _]| canvas_x);
        let min_gap = canvas_xs.tuple_windows().map(|(left, right)| right - left).fold(f64::INFINITY, f64::min);
        let max_radius = if self.mark == Mark::Dot { 4.5 } else { 3.5 };
        (min_gap / 5.0).clamp(MIN_MARKER_RADIUS, max_radius)
    }

    /// The band's outline runs out along the low ends of the intervals, and back along the high ends.
    fn draw_band(&self, canvas: &Canvas<'_>, segment: &[(f64, Datum)], place: impl Fn(f64, f64) -> Point) {
        let mut outline = Vec::new();
        for &(x, datum) in segment {
            let [low, _] = datum.estimate.ends();
            outline.push(place(x, low));
        }
        for &(x, datum) in segment.iter().rev() {
            let [_, high] = datum.estimate.ends();
            outline.push(place(x, high));
        }
        canvas.polygon(&outline, self.ink, BAND_OPACITY);
    }

    /// Joins a segment's points, if the mark has a line.
    fn draw_line(&self, canvas: &Canvas<'_>, segment: &[(f64, Datum)], place: impl Fn(f64, f64) -> Point) {
        let width = match self.mark {
            Mark::Line => 1.5,
            Mark::Curve => 2.0,
            Mark::Dot | Mark::Bar => return,
        };
        if segment.len() > 1 {
            let path = segment.iter().map(|&(x, datum)| place(x, datum.estimate.value)).collect_vec();
            canvas.series_line(&path, self.ink, width);
        }
    }
}
