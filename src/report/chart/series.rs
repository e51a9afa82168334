//! One set of points in a plot.

use itertools::Itertools;

use super::canvas::{Area, Canvas, Point, Type};
use super::{Datum, Ink};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// Markers with whiskers, joined up.
    Line,
    /// A line in a band.
    Curve,
    /// Markers with whiskers.
    Dot,
    Bar,
}

pub struct Series {
    /// For the legend, which leaves out a series that has none.
    pub label: String,
    pub ink: Ink,
    pub mark: Mark,
    /// In rising order. A point without a figure breaks the line.
    pub points: Vec<(f64, Option<Datum>)>,
}

impl Series {
    pub(super) fn draw(&self, canvas: &Canvas<'_>, place: impl Fn(f64, f64) -> Point) {
        let ink = self.ink;
        let spacing = self
            .points
            .iter()
            .tuple_windows()
            .map(|(a, b)| place(b.0, 0.0)[0] - place(a.0, 0.0)[0])
            .fold(f64::INFINITY, f64::min);
        for stretch in self.points.split(|(_, datum)| datum.is_none()).filter(|stretch| !stretch.is_empty()) {
            let data = || stretch.iter().filter_map(|&(x, datum)| Some((x, datum?)));
            let edge = |end: usize| data().map(|(x, datum)| place(x, datum.estimate.ends()[end])).collect_vec();
            let path = data().map(|(x, datum)| place(x, datum.estimate.value)).collect_vec();
            if self.mark == Mark::Curve {
                canvas.polygon(edge(0).into_iter().chain(edge(1).into_iter().rev()), ink, 0.2);
            }
            if matches!(self.mark, Mark::Line | Mark::Curve) && path.len() > 1 {
                canvas.line(&path, ink, if self.mark == Mark::Line { 1.5 } else { 2.0 }, ink.dashes());
            }
            for ((x, datum), &at) in data().zip(&path) {
                if self.mark == Mark::Bar {
                    let [[left, top], [right, bottom]] = [place(x - 0.36, datum.estimate.value), place(x + 0.36, 0.0)];
                    canvas.fill(Area { left, top, right, bottom }, ink);
                } else if self.mark != Mark::Curve || path.len() == 1 {
                    datum
                        .estimate
                        .interval
                        .into_iter()
                        .for_each(|ends| canvas.interval(ends.map(|end| place(x, end)), true, ink));
                    canvas.marker(at, (spacing / 5.0).clamp(2.0, if self.mark == Mark::Dot { 4.5 } else { 3.5 }), ink);
                }
                if datum.flagged {
                    canvas.text(datum.star(), [at[0] + 4.0, at[1] - 4.0], Type { ink, ..Type::STRONG });
                }
            }
        }
    }
}
