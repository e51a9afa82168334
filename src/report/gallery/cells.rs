//! Charts that look inside cells, and across the policies of one variant.

use itertools::Itertools;

use super::answers::odds_plot;
use super::layout::{Facet, Gallery, SEATS, gauge};
use crate::engine::{Measure, MeasureKind};
use crate::games::with_game;
use crate::report::Chart;
use crate::report::chart::{Datum, Gauge, Heat, Ink, Mark, Plot, Rows, Series};
use crate::stats::{Estimate, Unit};
use crate::study::{Figure, Odds};

const MAX_POLICIES: usize = 12;
const MAX_BINS: u32 = 70;

impl Gallery<'_> {
    /// Panels for the policies unless colour shows them, and the colours.
    fn inside(&self) -> [Facet; 2] {
        [if self.colours.axes == SEATS { Facet::none() } else { self.pairs(6) }, self.colours.clone()]
    }

    pub fn lengths(&self) -> Chart {
        let ([panels, series], experiment) = (self.inside(), self.experiment);
        let shown = panels.times(&series).cells(experiment, self.reference);
        let tallies = || shown.iter().map(|cell| &self.results.tallies[cell.2]);
        let longest = tallies().filter_map(|tally| tally.lengths.percentile(99)).max().unwrap_or(1);
        // Few games get few bins. A bin spans an even number of turns, since the two seats win on alternate ones.
        let bins = ((experiment.games as f64).sqrt() as u32 / 2).clamp(8, MAX_BINS);
        let width = longest.div_ceil(2 * bins) * 2;
        let points = |index: usize| {
            let tally = &self.results.tallies[index];
            let counts = tally
                .lengths
                .iter()
                .map(|(turns, games)| (turns.saturating_sub(1) / width, games))
                .into_grouping_map()
                .sum();
            let share =
                |bin| Estimate::share(counts.get(&bin).copied().unwrap_or(0), tally.finished()).map(Datum::from);
            (0..longest.div_ceil(width))
                .map(|bin| (f64::from(bin * width) + f64::from(width + 1) / 2.0, share(bin)))
                .collect()
        };
        let gauge = Gauge {
            label: format!("share of games, in bins of {width} turns"),
            unit: Unit::Percent,
            marks: Vec::new(),
            from_zero: true,
        };
        let plot = Plot {
            across: Figure::TURNS.label.to_owned(),
            names: &[],
            gauge,
            panels: self.plot([&panels, &series], Mark::Curve, points),
        };
        let mut chart = self.chart("lengths", "how long games last", &[&panels.axes, &series.axes], plot);
        chart.footer += " Up to 1% of games are longer than the axis.";
        chart.footer.extend(
            tallies().any(|tally| tally.unfinished() > 0).then_some(" Some games went unfinished, and are left out."),
        );
        chart
    }

    pub fn throws(&self) -> Chart {
        let [mut faces, second] = self.results.tallies[self.reference].faces;
        faces += &second;
        let odds = with_game!(&self.experiment.cell(self.reference).variant, |game| Odds::of_faces(&game, &faces));
        let title = format!("{} in play against their exact odds", self.experiment.kind.about().faces);
        self.chart("throws", &title, &[], odds_plot(&odds, "in play"))
    }

    fn policy_table(&self, titles: [&str; 2], gauge: Gauge, datum: impl Fn(usize) -> Option<Datum>) -> Heat {
        let [first, second] = SEATS.map(|seat| {
            let mut facet = Facet::of(self.experiment, seat);
            facet.values.truncate(MAX_POLICIES);
            facet
        });
        let [rows, columns] = [&first, &second]
            .map(|facet| (0..facet.values.len()).map(|place| self.experiment.value(facet.axes[0], place)).collect());
        let cells =
            first.times(&second).cells(self.experiment, self.reference).into_iter().map(|cell| datum(cell.2)).collect();
        Heat { gauge, titles: titles.map(str::to_owned), rows, columns, cells }
    }

    pub fn cross_table(&self) -> Option<Chart> {
        let figure = Figure::FIRST_WIN_RATE;
        let table =
            self.policy_table(["first player", "second player"], gauge(figure), |index| self.figure(index, figure));
        (table.cells.len() > 1)
            .then(|| self.chart("policies", "the first player's win rate for each pair of policies", &[&SEATS], table))
    }

    /// The matchups over both seatings, if there is more than one.
    pub fn ladder(&self) -> Option<Chart> {
        let gauge =
            Gauge { label: "games won by the policy, over both seatings".to_owned(), ..gauge(Figure::FIRST_WIN_RATE) };
        let datum = |index| self.matchup(index);
        let table = self.policy_table(["policy", "opponent"], gauge, datum);
        (table.cells.iter().flatten().count() > 2)
            .then(|| self.chart("matchups", "how often each policy beats each other", &[&SEATS], table))
    }

    pub fn detail(&self, measure: &'static Measure) -> Chart {
        let [panels, series] = self.inside();
        let label = match measure.kind {
            MeasureKind::Share(things) => format!("share of {things}"),
            MeasureKind::PerGame => format!("{} a game", measure.title.to_lowercase()),
        };
        let gauge = Gauge { label, unit: measure.unit(), marks: Vec::new(), from_zero: true };
        let (name, free) = (format!("detail-{}", measure.name), [&panels.axes[..], &series.axes]);
        let detail = |index: usize| &self.results.tallies[index].detail;
        if measure.by.is_empty() {
            let rows = self.rows([&panels, &series], |index| self.datum(index, detail(index).estimate(measure)));
            return self.chart(&name, measure.title, &free, Rows { gauge, rows });
        }
        let points = |index| {
            detail(index)
                .classes(measure)
                .map(|(class, sums)| (class.into(), self.datum(index, measure.estimate(sums))))
                .collect()
        };
        let mut panels =
            self.plot([&panels, &series], if measure.class_names.is_empty() { Mark::Line } else { Mark::Dot }, points);
        for panel in panels.iter_mut().filter(|panel| panel.series.len() == 1 && panel.series[0].mark == Mark::Dot) {
            let bars = Series {
                label: String::new(),
                ink: Ink::Pale,
                mark: Mark::Bar,
                points: panel.series[0].points.clone(),
            };
            panel.series.insert(0, bars);
        }
        self.chart(
            &name,
            measure.title,
            &free,
            Plot { across: measure.by.to_owned(), names: measure.class_names, gauge, panels },
        )
    }
}
