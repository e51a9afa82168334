//! Upright bars for counts and classes. Each series has a strip of its own, and all strips have one scale.

use itertools::Itertools;

use super::axes::{Axes, LINE_HEIGHT, name_y_axis};
use super::canvas::Canvas;
use super::datum::{data_of, footnotes_on_shapes, xs};
use super::geometry::Area;
use super::scale::Scale;
use super::text_style::TextStyle;
use super::{Body, Datum, Gauge, Heights, Ink, Numbers, Series};
use crate::order::Order;
use crate::stats::Unit;
use crate::tables::Field;
use crate::text::capital;

/// The height that the strips share, unless each would get less than its own least.
const PLOTS_HEIGHT: f64 = 260.0;
const STRIP_HEIGHT: f64 = 95.0;
const MIN_STRIP_HEIGHT: f64 = 75.0;
/// The room that is kept above the tallest bar, for its value.
const HEADROOM: f64 = 16.0;
/// The share of its place that a bar fills.
const BAR_SHARE: f64 = 0.82;

pub struct UprightBars {
    /// What the x axis stands for.
    pub across: String,
    /// What 0, 1, 2, ... on the x axis are called, if they are not numbers.
    pub names: Vec<String>,
    /// The distance between bars, in units of x.
    pub spacing: f64,
    pub gauge: Gauge,
    pub series: Vec<Series>,
    /// For a distribution, each series' median. It is marked in place of the bars' values.
    pub medians: Vec<Option<f64>>,
}

impl Body for UprightBars {
    fn heights(&self, width: f64) -> Heights {
        let strips = self.series.len() as f64;
        let around_plots = 2.0 * LINE_HEIGHT + strips * (self.title_height(width) + LINE_HEIGHT);
        Heights {
            preferred: around_plots + PLOTS_HEIGHT.max(strips * STRIP_HEIGHT),
            min: around_plots + strips * MIN_STRIP_HEIGHT,
        }
    }

    fn draw(&self, canvas: &Canvas<'_>, area: Area) {
        name_y_axis(canvas, area, &self.gauge);
        let title_height = self.title_height(area.width());
        let strip_height = (area.height() - 2.0 * LINE_HEIGHT) / self.series.len() as f64;
        let xs = xs(&self.series);
        let edges = xs.iter().flat_map(|x| [x - self.spacing / 2.0, x + self.spacing / 2.0]);
        let x_scale = Scale::around(edges, Unit::Plain, 0.005).with_whole_ticks();

        for (place, series) in self.series.iter().enumerate() {
            let top = area.top + LINE_HEIGHT + place as f64 * strip_height;
            let title = TextStyle::STRONG.wrap(&series.label, area.width());
            canvas.paragraph(&title, [area.left, top + title_height / 2.0], TextStyle::STRONG.in_ink(series.ink));
            let plot = Area { top: top + title_height, bottom: top + strip_height - LINE_HEIGHT, ..area };
            let y_scale = self.gauge.scale(&data_of(&self.series)).with_headroom(HEADROOM / (plot.height() - HEADROOM));
            let axes = Axes::with_grid(canvas, plot, x_scale, y_scale, &self.gauge);
            self.draw_x_axis(canvas, &axes, &xs);
            if place + 1 == self.series.len() {
                axes.name_x_axis(canvas, &self.across);
            }

            self.draw_bars(canvas, series, &axes);
            if series.known_points().next().is_none() {
                canvas.text_on_paper("No figures", axes.area.centre(), TextStyle::MUTED.centred());
            } else if let Some(&Some(median)) = self.medians.get(place) {
                mark_median(canvas, median, &axes);
            } else {
                self.write_values(canvas, series, &axes);
            }
        }
    }

    fn describe(&self) -> String {
        let tallest = |series: &Series| {
            let (x, datum) = series.known_points().highest(|(_, datum)| datum.estimate.value)?;
            Some(format!("{} {} at {}", series.label, self.gauge.write_datum(datum), self.name_of(x)).trim().to_owned())
        };
        let tallest = self.series.iter().filter_map(tallest).join("; ");
        format!("Bars of the {}, by {}. The tallest: {tallest}.", self.gauge.label, self.across)
    }

    fn notes(&self) -> Vec<String> {
        let data = data_of(&self.series);
        self.gauge.note_on_intervals("Whiskers", &data).into_iter().chain(footnotes_on_shapes("bars", &data)).collect()
    }

    fn numbers(&self) -> Option<Numbers> {
        let key = |x| if self.names.is_empty() { Field::from(x) } else { Field::from(self.name_of(x)) };
        Some(Numbers::of_series(&self.across, key, &self.series, &self.gauge))
    }
}

impl UprightBars {
    fn name_of(&self, x: f64) -> String {
        self.names.get(x as usize).cloned().unwrap_or_else(|| x.to_string())
    }

    fn title_height(&self, width: f64) -> f64 {
        TextStyle::STRONG.max_height(self.series.iter().map(|series| &series.label), width) + 14.0
    }

    fn draw_x_axis(&self, canvas: &Canvas<'_>, axes: &Axes, xs: &[f64]) {
        if self.names.is_empty() {
            axes.draw_x_axis(canvas, if self.medians.is_empty() { xs } else { &[] });
            return;
        }
        let names = xs.iter().map(|&x| capital(&self.name_of(x))).collect_vec();
        let style = TextStyle::LABEL.centred().shrunk_to_fit(&names, BAR_SHARE * (axes.x(1.0) - axes.x(0.0)));
        for (&x, name) in xs.iter().zip(&names) {
            canvas.text(name, [axes.x(x), axes.area.bottom + 12.0], style);
        }
    }

    fn draw_bars(&self, canvas: &Canvas<'_>, series: &Series, axes: &Axes) {
        let half_width = BAR_SHARE * self.spacing / 2.0;
        let scale = self.gauge.scale(&data_of(&self.series));
        for (x, datum) in series.known_points() {
            let [left, top] = axes.at(x - half_width, datum.estimate.value);
            let bar = Area { left, top, right: axes.x(x + half_width), bottom: axes.y(0.0) };
            if datum.is_in_doubt() {
                canvas.outlined(&bar.rounded(0.0), Ink::Paper, series.ink);
            } else {
                canvas.fill(bar, series.ink);
            }
            if self.gauge.has_visible_interval(datum, scale) {
                canvas.whisker(self.gauge.ends(datum).map(|end| axes.at(x, end)));
            }
            canvas.reserve(Area { top: self.top_of(datum, axes), ..bar });
        }
    }

    fn top_of(&self, datum: Datum, axes: &Axes) -> f64 {
        let [_, high] = self.gauge.ends(datum);
        axes.y(high)
    }

    /// Writes every value if all fit, and otherwise those that the headline quotes.
    fn write_values(&self, canvas: &Canvas<'_>, series: &Series, axes: &Axes) {
        let widest =
            TextStyle::MUTED.max_width(data_of(&self.series).iter().map(|&datum| self.gauge.write_datum(datum)));
        let all_fit = widest + 6.0 <= axes.x(self.spacing) - axes.x(0.0);
        for (x, datum) in series.known_points() {
            let is_quoted = series.quoted.contains(&x);
            if all_fit || is_quoted {
                let style = if is_quoted { TextStyle::STRONG } else { TextStyle::LABEL };
                let style = style.of_size(TextStyle::MUTED.size).centred();
                let places = [10.0, 20.0].map(|rise| [axes.x(x), self.top_of(datum, axes) - rise]);
                canvas.text_where_free(&self.gauge.write_datum(datum), &places, style, axes.area.inset(-6.0));
            }
        }
    }
}

fn mark_median(canvas: &Canvas<'_>, median: f64, axes: &Axes) {
    let Area { top, bottom, .. } = axes.area;
    let x = axes.x(median);
    canvas.line_over_bar([[x, top], [x, bottom]]);
    let text = format!("Median: {median}");
    let aside = TextStyle::LABEL.width(&text) / 2.0 + 7.0;
    let places = [aside, -aside].map(|shift| [x + shift, top + 7.0]);
    canvas.text_where_free(&text, &places, TextStyle::LABEL.centred(), axes.area.inset(-1.0));
}
