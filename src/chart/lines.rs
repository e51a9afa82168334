//! A few lines over a numeric axis, each named at its end.

use itertools::Itertools;

use super::axes::{Axes, LINE_HEIGHT, name_y_axis};
use super::canvas::Canvas;
use super::datum::{data_of, footnotes_on_shapes, xs};
use super::geometry::{Area, Point};
use super::scale::Scale;
use super::text_style::TextStyle;
use super::{Body, Datum, Gauge, Heights, Ink, Numbers, Series};
use crate::order::Order;
use crate::stats::Unit;
use crate::tables::Field;

const PLOT_HEIGHT: f64 = 290.0;
const MIN_PLOT_HEIGHT: f64 = 150.0;
/// The room above the plot, and under it.
const HEADING_HEIGHT: f64 = 1.7 * LINE_HEIGHT;
const X_AXIS_HEIGHT: f64 = 2.0 * LINE_HEIGHT;
/// The space at each end of the x axis, as a share of its range.
const X_PADDING: f64 = 0.025;

const LINE_WIDTH: f64 = 2.5;
const BAND_OPACITY: f64 = 0.16;
const MARKER_RADIUS: f64 = 3.5;
/// A longer line has markers only where its points need them.
const MAX_POINTS_WITH_MARKERS: usize = 12;

/// The most of the width that the end labels may take.
const MAX_END_LABEL_SHARE: f64 = 0.27;
/// The space between the plot and the end labels, and between one of those and the next.
const END_LABEL_GAP: f64 = 10.0;
const END_LABEL_SPACING: f64 = 5.0;

pub struct Lines {
    /// What the x axis stands for.
    pub across: String,
    pub gauge: Gauge,
    pub series: Vec<Series>,
    /// The x of the standard game, and what is written there.
    pub standard: Option<(f64, String)>,
}

impl Body for Lines {
    fn heights(&self, width: f64) -> Heights {
        let for_labels: f64 = self.series.iter().map(|series| self.end_label_height(series, width)).sum();
        let total = |plot_height: f64| HEADING_HEIGHT + plot_height.max(for_labels) + X_AXIS_HEIGHT;
        Heights { preferred: total(PLOT_HEIGHT), min: total(MIN_PLOT_HEIGHT) }
    }

    fn draw(&self, canvas: &Canvas<'_>, area: Area) {
        name_y_axis(canvas, area, &self.gauge);
        let label_width =
            TextStyle::STRONG.max_width(self.series.iter().flat_map(|series| self.end_label(series, area.width())));
        let plot = Area {
            top: area.top + HEADING_HEIGHT,
            right: area.right - label_width - END_LABEL_GAP,
            bottom: area.bottom - X_AXIS_HEIGHT,
            ..area
        };
        let xs = xs(&self.series);
        let x_scale = Scale::around(xs.iter().copied(), Unit::Plain, X_PADDING);
        let axes = Axes::with_grid(canvas, plot, x_scale, self.gauge.scale(&data_of(&self.series)), &self.gauge);
        axes.draw_x_axis(canvas, &xs);
        axes.name_x_axis(canvas, &self.across);
        if data_of(&self.series).is_empty() {
            canvas.text_on_paper("No game finished", axes.area.centre(), TextStyle::MUTED.centred());
        } else {
            self.mark_standard_game(canvas, &axes);
        }

        for series in &self.series {
            self.draw_band(canvas, series, &axes);
        }
        for series in &self.series {
            draw_line(canvas, series, &axes);
        }
        self.draw_end_labels(canvas, &axes, area.width());
        for series in &self.series {
            self.write_quoted_values(canvas, series, &axes);
        }
    }

    fn describe(&self) -> String {
        let describe_line = |series: &Series| {
            let ends = [series.known_points().next()?, series.known_points().next_back()?];
            let [first, last] = ends.map(|(x, datum)| format!("{} at {x}", self.gauge.write_datum(datum)));
            Some(format!("{} from {first} to {last}", series.label))
        };
        let lines = self.series.iter().filter_map(describe_line).map(|text| text.trim().to_owned()).join("; ");
        format!("Lines of {} against {}: {lines}.", self.gauge.label, self.across)
    }

    fn notes(&self) -> Vec<String> {
        let data = data_of(&self.series);
        self.gauge.note_on_intervals("Bands", &data).into_iter().chain(footnotes_on_shapes("points", &data)).collect()
    }

    fn numbers(&self) -> Option<Numbers> {
        Some(Numbers::of_series(&self.across, Field::from, &self.series, &self.gauge))
    }
}

impl Lines {
    /// A line's name and its last value, as lines of text.
    fn end_label(&self, series: &Series, width: f64) -> Vec<String> {
        let mut lines = TextStyle::STRONG.wrap(&series.label, MAX_END_LABEL_SHARE * width);
        lines.extend(last_datum(series).map(|datum| self.gauge.write_datum(datum)));
        lines
    }

    fn end_label_height(&self, series: &Series, width: f64) -> f64 {
        self.end_label(series, width).len() as f64 * TextStyle::LABEL.line_height() + END_LABEL_SPACING
    }

    fn mark_standard_game(&self, canvas: &Canvas<'_>, axes: &Axes) {
        let Some((x, text)) = &self.standard else { return };
        let Area { left, right, top, bottom } = axes.area;
        let style = TextStyle::FOOTER.centred();
        let half_width = style.width(text) / 2.0;
        canvas.line(&[[axes.x(*x), top - 2.0], [axes.x(*x), bottom]], Ink::Pale, 1.25);
        canvas.text(text, [axes.x(*x).min(right - half_width).max(left + half_width), top - 11.0], style);
    }

    /// A band's outline runs out along the low ends of the intervals, and back along the high ends.
    fn draw_band(&self, canvas: &Canvas<'_>, series: &Series, axes: &Axes) {
        for stretch in stretches(series) {
            let ends = |end: usize| stretch.iter().map(move |&(x, datum)| axes.at(x, self.gauge.ends(datum)[end]));
            let outline = ends(0).chain(ends(1).rev()).collect_vec();
            if stretch.len() == 1 {
                canvas.line(&outline, series.ink, 1.0);
            } else {
                canvas.polygon(&outline, series.ink, BAND_OPACITY);
            }
        }
    }

    fn draw_end_labels(&self, canvas: &Canvas<'_>, axes: &Axes, width: f64) {
        let end_of = |series: &Series| match series.known_points().next_back() {
            Some((x, datum)) => axes.at(x, datum.estimate.value),
            None => [axes.area.right, axes.area.bottom],
        };
        let from_the_top = self.series.iter().lowest_first(|series| end_of(series)[1]);
        let wishes = from_the_top.iter().map(|series| (end_of(series)[1], self.end_label_height(series, width)));
        let middles = spread(&wishes.collect_vec(), axes.area.top, axes.area.bottom);

        let left = axes.area.right + END_LABEL_GAP;
        for (series, middle) in from_the_top.into_iter().zip(middles) {
            let [x, y] = end_of(series);
            if last_datum(series).is_some() && (middle - y).abs() > TextStyle::LABEL.size / 2.0 {
                canvas.line(&[[x + MARKER_RADIUS + 2.0, y], [left - 3.0, middle]], series.ink, 0.75);
            }
            canvas.paragraph(&self.end_label(series, width), [left, middle], TextStyle::STRONG.in_ink(series.ink));
        }
    }

    /// Writes the values that the headline quotes beside their points. The last is in the end label already.
    fn write_quoted_values(&self, canvas: &Canvas<'_>, series: &Series, axes: &Axes) {
        let style = TextStyle::STRONG.in_ink(series.ink).centred();
        for &(x, datum) in series.points.iter().dropping_back(1).filter(|(x, _)| series.quoted.contains(x)) {
            let Some(datum) = datum else { continue };
            let text = self.gauge.write_datum(datum);
            let [x, y] = axes.at(x, datum.estimate.value);
            let aside = style.width(&text) / 2.0 - MARKER_RADIUS;
            let offsets = [-17.0, 17.0, -26.0, 26.0].into_iter().cartesian_product([0.0, aside, -aside]);
            let places = offsets.map(|(down, right)| [x + right, y + down]).collect_vec();
            canvas.text_where_free(&text, &places, style, axes.area);
        }
    }
}

fn last_datum(series: &Series) -> Option<Datum> {
    series.points.last()?.1
}

/// The unbroken runs of points that have a datum.
fn stretches(series: &Series) -> impl Iterator<Item = Vec<(f64, Datum)>> {
    let runs = series.points.split(|(_, datum)| datum.is_none()).filter(|run| !run.is_empty());
    runs.map(|run| run.iter().filter_map(|&(x, datum)| Some((x, datum?))).collect())
}

fn draw_line(canvas: &Canvas<'_>, series: &Series, axes: &Axes) {
    for stretch in stretches(series) {
        let path: Vec<Point> = stretch.iter().map(|&(x, datum)| axes.at(x, datum.estimate.value)).collect();
        if path.len() > 1 {
            canvas.series_line(&path, series.ink, LINE_WIDTH);
            canvas.reserve_line(&path);
        }
        for (&(x, datum), &point) in stretch.iter().zip(&path) {
            let stands_out = datum.is_in_doubt() || series.quoted.contains(&x) || path.len() == 1;
            if stands_out || series.points.len() <= MAX_POINTS_WITH_MARKERS {
                canvas.marker(point, MARKER_RADIUS, series.ink);
            }
            if datum.is_in_doubt() {
                canvas.disc(point, MARKER_RADIUS - 1.25, Ink::Paper);
            }
        }
    }
}

/// The middles of some labels, each given by the middle that it wishes for and its height, in order from the top.
/// Labels that would overlap move apart as a block, which is centred on their wishes.
fn spread(wishes: &[(f64, f64)], top: f64, bottom: f64) -> Vec<f64> {
    let height_of = |block: &[(f64, f64)]| block.iter().map(|&(_, height)| height).sum::<f64>();
    let top_of = |block: &[(f64, f64)]| {
        let middle = block.iter().map(|&(middle, _)| middle).sum::<f64>() / block.len() as f64;
        (middle - height_of(block) / 2.0).min(bottom - height_of(block)).max(top)
    };
    let mut blocks: Vec<Vec<(f64, f64)>> = Vec::new();
    for &wish in wishes {
        let mut block = vec![wish];
        while let Some(above) = blocks.pop_if(|above| top_of(above) + height_of(above) > top_of(&block)) {
            block = [above, block].concat();
        }
        blocks.push(block);
    }
    let mut middles = Vec::new();
    for block in &blocks {
        for (place, &(_, height)) in block.iter().enumerate() {
            middles.push(top_of(block) + height_of(&block[..place]) + height / 2.0);
        }
    }
    middles
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_that_collide_move_apart_evenly_and_the_others_stay() {
        assert_eq!(spread(&[(20.0, 10.0), (60.0, 20.0), (62.0, 20.0)], 0.0, 100.0), [20.0, 51.0, 71.0]);
    }

    #[test]
    fn labels_stay_beside_the_plot() {
        assert_eq!(spread(&[(99.0, 20.0), (100.0, 20.0)], 0.0, 100.0), [70.0, 90.0]);
    }
}
