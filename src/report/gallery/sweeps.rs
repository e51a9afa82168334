//! Charts of a figure against what the run varies.

use itertools::Itertools;

use super::layout::{Facet, Gallery, SEATS, gauge};
use crate::error::{Error, Result};
use crate::experiment::Axis;
use crate::report::Chart;
use crate::report::chart::{Gauge, Heat, Ink, Mark, Panel, Plot, Rows, Series};
use crate::study::{Figure, Results};

const MAX_ROWS: usize = 25;
/// The most panels or groups that a user may ask for.
const MAX_ASKED: usize = 50;

/// The one chart that `--x`, `--y` and `--series` describe.
pub fn on_request(results: &Results, x: &str, figure: Figure, series: Option<&str>) -> Result<Chart> {
    let (gallery, experiment) = (Gallery::new(results), &results.experiment);
    let (x, series) = (experiment.axis_named(x)?, series.map(|name| experiment.axis_named(name)).transpose()?);
    if let Some(fixed) = std::iter::once(x).chain(series).find(|&axis| experiment.len(axis) == 1) {
        let varied =
            experiment.axes().filter(|&axis| experiment.len(axis) > 1).map(|axis| experiment.name(axis)).join(", ");
        let fix = if varied.is_empty() {
            "this run has one cell; sweep an option with 'puluc run'".to_owned()
        } else {
            format!("it varies {varied}")
        };
        return Err(Error::invalid(format!("the run does not vary {}", experiment.name(fixed)), fix));
    }
    if Figure::TENSION.contains(&figure) && !experiment.extras.detail {
        return Err(Error::invalid(
            format!("the run has no {}", figure.name),
            "give its 'puluc run' command again with --detail",
        ));
    }
    let Some(series) = series else { return Ok(gallery.along(x, figure)) };
    if series == x || experiment.len(series) > MAX_ASKED {
        let fix = format!("choose for --series another column than --x, with at most {MAX_ASKED} values");
        return Err(Error::invalid(format!("{} cannot be the series", experiment.name(series)), fix));
    }
    let split = Facet::of(experiment, series);
    let mut chart = if split.values.len() > Ink::MAX_SERIES || !experiment.is_numeric(x) {
        gallery.split_along(x, figure, [&split, &Facet::none()])
    } else {
        // Only the policies get panels: any other swept option is held.
        let taken = [vec![x, series], experiment.swept()].concat();
        gallery.split_along(x, figure, [&gallery.panels(&taken), &split.coloured()])
    };
    chart.name += &format!("-and-{}", experiment.name(series).replace('_', "-"));
    Ok(chart)
}

impl Gallery<'_> {
    /// For a run that varies only the policies.
    pub fn by_pair(&self, figure: Figure) -> Chart {
        let pairs = if self.colours.axes == SEATS { self.colours.clone() } else { self.pairs(MAX_ROWS) };
        let rows = self.rows([&Facet::none(), &pairs], |index| self.figure(index, figure));
        self.chart(figure.name, figure.title, &[&pairs.axes], Rows { gauge: gauge(figure), rows })
    }

    pub fn along(&self, axis: Axis, figure: Figure) -> Chart {
        // Going first shows only between equals; unequal pairs would flatten it, and have a chart of their own.
        let featured = Facet::pairs(self.experiment, self.experiment.featured_pairs(Ink::MAX_SERIES));
        let is_shown = |places: &Vec<usize>| {
            figure != Figure::FIRST_WIN_RATE || featured.values.iter().any(|value| value.1 == *places)
        };
        let mut series = if self.experiment.is_numeric(axis) { self.colours.clone() } else { Facet::none() };
        let mut panels = self.panels(&[&[axis], &series.axes[..]].concat());
        for facet in [&mut series, &mut panels].into_iter().filter(|facet| facet.axes.starts_with(&SEATS)) {
            facet.values.retain(|(_, places)| is_shown(&places[..2].to_vec()));
        }
        self.split_along(axis, figure, [&panels, &series])
    }

    fn split_along(&self, axis: Axis, figure: Figure, [panels, series]: [&Facet; 2]) -> Chart {
        let experiment = self.experiment;
        let (name, title) = (
            format!("{}-by-{}", figure.name, experiment.name(axis)),
            format!("{}, by {}", figure.title, experiment.title(axis)),
        );
        let (free, datum) = ([&[axis], &panels.axes[..], &series.axes], |index| self.figure(index, figure));
        if let Some(spec) = experiment.spec(axis).filter(|spec| spec.is_numeric()) {
            let panels = self.plot([panels, series], Mark::Line, |index| self.points(index, axis, datum));
            return self.chart(
                &name,
                &title,
                &free,
                Plot { across: spec.help.to_owned(), names: &[], gauge: gauge(figure), panels },
            );
        }
        let values = if self.colours.axes == [axis] { self.colours.clone() } else { Facet::of(experiment, axis) };
        self.chart(&name, &title, &free, Rows { gauge: gauge(figure), rows: self.rows([panels, &values], datum) })
    }

    /// How the stronger policies fare against the weaker along a numeric axis.
    pub fn skill_along(&self, axis: Axis) -> Option<Chart> {
        let (experiment, spec) = (self.experiment, self.experiment.spec(axis).filter(|spec| spec.is_numeric())?);
        let cells = (0..experiment.pair_count()).map(|pair| experiment.reference() + pair);
        let matchups =
            cells.filter_map(|index| self.results.matchup(index)).filter(|matchup| matchup.win_rate.value >= 0.5);
        let colours = if self.colours.axes == SEATS { Facet::none() } else { self.colours.clone() };
        let datum = |index| self.matchup(index);
        let panel = |index: usize| {
            let series = colours.cells(experiment, index).into_iter();
            let series = series.map(|(ink, label, index)| Series {
                label,
                ink,
                mark: Mark::Line,
                points: self.points(index, axis, datum),
            });
            Panel { title: experiment.cell(index).policies.iter().join(" against "), series: series.collect() }
        };
        let panels = matchups.take(6).map(|matchup| panel(matchup.index)).collect_vec();
        let gauge = Gauge { label: "games won, over both seatings".to_owned(), ..gauge(Figure::FIRST_WIN_RATE) };
        let (name, title) =
            (format!("skill-by-{}", spec.name), format!("how often the stronger policy wins, by {}", spec.title));
        let free = [&[axis], &SEATS[..], &colours.axes];
        (!panels.is_empty())
            .then(|| self.chart(&name, &title, &free, Plot { across: spec.help.to_owned(), names: &[], gauge, panels }))
    }

    /// A heat map for each featured pair, if the run varies both track and pieces.
    pub fn track_by_pieces(&self, figure: Figure) -> Vec<Chart> {
        let experiment = self.experiment;
        let swept = |name| experiment.axis_named(name).ok().filter(|&axis| experiment.len(axis) > 1);
        let Some(axes) = swept("track").zip(swept("pieces")).map(<[Axis; 2]>::from) else { return Vec::new() };
        let map = |(number, pair): (usize, usize)| {
            let index = experiment.reference() + pair;
            let cells = Facet::of(experiment, axes[0]).times(&Facet::of(experiment, axes[1])).cells(experiment, index);
            let [rows, columns] =
                axes.map(|axis| (0..experiment.len(axis)).map(|place| experiment.value(axis, place)).collect());
            let titles = axes.map(|axis| experiment.spec(axis).map_or("", |spec| spec.help).to_owned());
            let heat = Heat {
                gauge: gauge(figure),
                titles,
                rows,
                columns,
                cells: cells.iter().map(|cell| self.figure(cell.2, figure)).collect(),
            };
            let name = format!("{}-heat-map-{}", figure.name, number + 1);
            self.chart_at(index, &name, &format!("{}, by track length and piece count", figure.title), &[&axes], heat)
        };
        experiment.featured_pairs(2).into_iter().enumerate().map(map).collect()
    }
}
