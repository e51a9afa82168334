//! Charts that look inside cells: the lengths of their games, their throws, and the measures of `--detail` and
//! `--drama`.

use itertools::Itertools;

use super::facet::Facet;
use super::layout::{Gallery, Points};
use super::odds::{self, Counted};
use crate::engine::{Measure, Tally, measures};
use crate::games::buffa::{Buffa, MaxMove};
use crate::games::{Game, GameKind, Variant, with_game};
use crate::report::Chart;
use crate::report::chart::{Datum, Gauge, Ink, Mark, Panel, Plot, Rows, Series};
use crate::stats::{Estimate, Unit};
use crate::study::{Figure, Odds};

const MAX_PANELS: usize = 6;
const MIN_BINS: u32 = 8;
const MAX_BINS: u32 = 70;
/// The axis of lengths ends at this percentile, so that a few very long games do not squeeze the rest.
const LAST_PERCENTILE: u64 = 99;

impl Gallery<'_> {
    /// A panel for each pair of policies, unless colour already tells them apart.
    fn panels_by_pair(&self) -> Facet {
        if self.colours_show_policies() { Facet::none() } else { self.pairs(MAX_PANELS) }
    }

    /// How the lengths of games are distributed.
    pub fn lengths(&self) -> Chart {
        let by_pair = self.panels_by_pair();
        let shown = by_pair.times(&self.colours);
        let cells = shown.cells(self.experiment, self.reference);
        let tallies = cells.iter().map(|cell| &self.results.tallies[cell.index]).collect_vec();
        let longest = tallies.iter().filter_map(|tally| tally.lengths.percentile(LAST_PERCENTILE)).max().unwrap_or(1);
        let bins = Bins::up_to(longest, self.experiment.games);

        let plot = Plot {
            across: Figure::TURNS.label.to_owned(),
            names: &[],
            gauge: Gauge::from_zero(&format!("share of games, in bins of {} turns", bins.width), Unit::Percent),
            panels: self
                .panels(&by_pair, &self.colours, Mark::Curve, |index| bins.shares(&self.results.tallies[index])),
        };
        let mut chart = self.chart("lengths", "how long games last", &shown.axes, plot);
        chart.footer += " Up to 1% of games are longer than the axis.";
        if tallies.iter().any(|tally| tally.unfinished() > 0) {
            chart.footer += " Some games went unfinished, and are left out.";
        }
        chart
    }

    /// Both players' throws in the reference cell, beside their exact odds.
    pub fn throws(&self) -> Chart {
        let [mut faces, second_players_faces] = self.results.tallies[self.reference].faces;
        faces += &second_players_faces;
        let variant = self.experiment.cell(self.reference).variant;
        let odds = with_game!(&variant, |game| Odds::of_faces(&game, &faces));
        self.chart("throws", &odds::headline(&odds), &[], odds::bars(&variant, odds, Counted::Simulated))
    }

    /// One measure of `--detail`.
    pub fn detail(&self, measure: &'static Measure) -> Chart {
        let mut chart = self.measure("detail", measure);
        let may_stop_early = |variant: Variant| {
            variant.kind() == GameKind::Buffa && variant.game::<Buffa>().options().max_move == MaxMove::Optional
        };
        if measure.name == measures::MAX_MOVE_CHANGES.name && self.experiment.variants().any(may_stop_early) {
            chart.footer +=
                " With optional moves the freedom to stop counts as a change, and makes up most of the figure.";
        }
        chart
    }

    /// One measure of `--drama`.
    pub fn drama(&self, measure: &'static Measure) -> Chart {
        self.naming_the_judge(self.measure("drama", measure))
    }

    /// A measure as rows if it is a single figure, and otherwise as a plot of its classes.
    fn measure(&self, prefix: &str, measure: &'static Measure) -> Chart {
        let by_pair = self.panels_by_pair();
        let varied = [by_pair.axes.as_slice(), &self.colours.axes].concat();
        let name = format!("{prefix}-{}", measure.name);
        let gauge = Gauge::from_zero(&measure.label(), measure.unit());

        let has_classes = !measure.by.is_empty();
        if !has_classes {
            let datum_of_cell = |index| self.datum(index, self.results.tallies[index].detail.estimate(measure));
            let rows = self.rows(&by_pair, &self.colours, datum_of_cell);
            return self.chart(&name, measure.title, &varied, Rows { gauge, rows });
        }

        // Numbered classes lie on a scale, so a line may join them. Named classes do not.
        let mark = if measure.class_names.is_empty() { Mark::Line } else { Mark::Dot };
        let mut panels = self.panels(&by_pair, &self.colours, mark, |index| self.points_by_class(index, measure));
        for panel in &mut panels {
            add_bars_behind_lone_dots(panel);
        }
        let plot = Plot { across: measure.by.to_owned(), names: measure.class_names, gauge, panels };
        self.chart(&name, measure.title, &varied, plot)
    }

    fn points_by_class(&self, index: usize, measure: &Measure) -> Points {
        let classes = self.results.tallies[index].detail.classes(measure);
        classes.map(|(class, sums)| (f64::from(class), self.datum(index, measure.estimate(sums)))).collect()
    }
}

/// If a panel's only series is one of dots, draws a pale bar up to each dot.
fn add_bars_behind_lone_dots(panel: &mut Panel) {
    if let [only] = panel.series.as_slice()
        && only.mark == Mark::Dot
    {
        let bars = Series { label: String::new(), ink: Ink::Pale, mark: Mark::Bar, points: only.points.clone() };
        panel.series.insert(0, bars);
    }
}

/// Equal ranges of game length. The first holds the games of 1 to `width` turns.
struct Bins {
    width: u32,
    count: u32,
}

impl Bins {
    /// Bins that reach `longest` turns. The fewer the games, the fewer the bins, so that each holds enough of them.
    fn up_to(longest: u32, games: u64) -> Self {
        let wanted_count = ((games as f64).sqrt() as u32 / 2).clamp(MIN_BINS, MAX_BINS);
        // The two seats win on alternate turns, so an odd width would make the curve zigzag.
        let width = longest.div_ceil(wanted_count).next_multiple_of(2);
        Self { width, count: longest.div_ceil(width) }
    }

    /// The middle of each bin, with the share of the finished games that fall in it.
    fn shares(&self, tally: &Tally) -> Points {
        let mut games_by_bin = vec![0; self.count as usize];
        for (turns, games) in tally.lengths.iter() {
            let bin = turns.saturating_sub(1) / self.width;
            if bin < self.count {
                games_by_bin[bin as usize] += games;
            }
        }
        let mut points = Vec::new();
        for (bin, games) in (0..self.count).zip(games_by_bin) {
            let middle = f64::from(bin * self.width) + f64::from(self.width + 1) / 2.0;
            points.push((middle, Estimate::share(games, tally.finished()).map(Datum::from)));
        }
        points
    }
}
