//! Charts that look inside cells: the lengths of their games, their throws, and the measures that have classes.

use itertools::Itertools;

use super::facet::Facet;
use super::headlines::{STRICT_LEVEL, Title};
use super::layout::{MAX_LINES, Topic};
use super::odds::{self, Counted};
use crate::chart::{Chart, Datum, Gauge, Points, Series, UprightBars, data_of};
use crate::engine::{Measure, Tally};
use crate::games::with_game;
use crate::order::Order;
use crate::stats::{Difference, Estimate, Unit};
use crate::study::{Comparison, Figure, Odds};
use crate::text::{counted, grouped};

const MIN_BINS: u32 = 8;
const MAX_BINS: u32 = 50;
/// The axis of lengths ends at this percentile, so that a few very long games do not squeeze the rest.
const LAST_PERCENTILE: u64 = 99;

impl Topic<'_> {
    /// How the lengths of games are distributed.
    pub fn lengths(&self) -> Chart {
        let split = self.split(&[], MAX_LINES);
        let tallies = self.cells(&split).into_iter().map(|index| self.view.tally(index)).collect_vec();
        let longest = tallies.iter().filter_map(|tally| tally.lengths.percentile(LAST_PERCENTILE)).max().unwrap_or(1);
        let bins = Bins::up_to(longest, self.experiment().games);
        let columns = UprightBars {
            across: format!("{}; each bar covers {}", Figure::TURNS.label, counted(bins.width, "turn")),
            names: Vec::new(),
            spacing: bins.width.into(),
            // Neighbouring bars show how rough the shares are.
            gauge: Gauge { shows_intervals: false, ..Gauge::from_zero("share of games", Unit::Percent) },
            series: self.strips(&split, |index| bins.shares(self.view.tally(index))),
            medians: tallies.iter().map(|tally| tally.lengths.percentile(50).map(f64::from)).collect(),
        };
        let mut chart = self.captioned(self.headline_on_lengths(&split), "how long games last", &split, columns);
        if tallies.iter().any(|tally| tally.lengths.percentile(100) > Some(bins.width * bins.count)) {
            chart.footer += " Up to 1% of games are longer than the axis.";
        }
        if tallies.iter().any(|tally| tally.unfinished() > 0) {
            chart.footer += " Some games went unfinished, and are left out.";
        }
        chart
    }

    fn headline_on_lengths(&self, split: &Facet) -> Title {
        let tally = self.view.tally(self.base);
        let [Some(median), Some(long)] = [50, 90].map(|percent| tally.lengths.percentile(percent)) else {
            return Title::plain("no game finished".to_owned());
        };
        if let Some(headline) = self.headline_on_medians(split) {
            return headline;
        }
        let games = if tally.unfinished() > 0 { "the finished games" } else { "all games" };
        let text = if tally.finished() < 10 {
            "too few games finished to show how long they last".to_owned()
        } else {
            format!("half of {games} end within {}, and nine in ten within {}", counted(median, "turn"), grouped(long))
        };
        self.qualified(Title::plain(text), self.base, split)
    }

    /// The base's median against the one furthest from it, if the mean lengths clearly differ in the same direction.
    fn headline_on_medians(&self, split: &Facet) -> Option<Title> {
        let median = |index| self.view.tally(index).lengths.percentile(50);
        let own = median(self.base)?;
        let other =
            self.cells(split).into_iter().max_by_key(|&index| median(index).map(|other| other.abs_diff(own)))?;
        let others = median(other).filter(|&others| others != own)?;
        let means = Difference::between(self.sound_estimate(self.base)?, self.sound_estimate(other)?);
        // Where the findings compare the two cells, their test decides.
        let in_findings = split.axes.iter().exactly_one().ok().and_then(|&axis| {
            let is_of_both = |each: &&Comparison| [each.from, each.to] == [self.base.min(other), self.base.max(other)];
            self.tests_along(axis).family.comparisons.iter().find(is_of_both).map(|each| each.real().is_some())
        });
        let is_clear = in_findings.unwrap_or(means.p? < STRICT_LEVEL) && (means.estimate.value > 0.0) == (others > own);
        let [with_own, with_other] = [self.base, other].map(|index| self.phrase(index, &split.axes));
        let text = format!("the median game lasts {} {with_other}, against {own} {with_own}", counted(others, "turn"));
        is_clear.then(|| Title::plain(text))
    }

    /// Both players' throws in the base, beside their exact odds.
    pub fn throws(&self) -> Chart {
        let [mut faces, second_players_faces] = self.view.tally(self.base).faces;
        faces += &second_players_faces;
        let variant = self.experiment().cell(self.base).variant;
        let odds = with_game!(&variant, |game| Odds::of_faces(&game, &faces));
        let subject = format!("the {} of simulated games, beside their exact odds", odds.subject.plural());
        let headline = Title::plain(odds::headline(&odds));
        let mut bars = odds::bars(&variant, odds, Counted::Simulated);
        bars.gauge.shows_intervals = self.shows_intervals;
        self.captioned(headline, &subject, &Facet::none(), bars)
    }

    /// A measure that has classes, with a bar for each.
    pub fn classes(&self, measure: &Measure) -> Chart {
        let split = self.split(&[], MAX_LINES);
        let mut series = self.strips(&split, |index| self.points_by_class(index, measure));
        let gauge = self.gauge().fitted_to(&data_of(&series));

        let headline = match telling_class(measure, &self.points_by_class(self.base, measure)) {
            Some((class, datum)) if !datum.flagged => {
                for strip in &mut series {
                    strip.quoted = vec![class];
                }
                let sentence = measure.sentence.replace("{class}", &class.to_string());
                Title::plain(sentence.replace("{}", &gauge.write(datum.estimate.value)))
            }
            _ => self.without_figure(self.base),
        };
        let names = measure.class_names.iter().map(|&name| name.to_owned()).collect();
        let columns =
            UprightBars { across: measure.by.to_owned(), names, spacing: 1.0, gauge, series, medians: Vec::new() };
        self.captioned(self.qualified(headline, self.base, &split), measure.title, &split, columns)
    }

    fn strips(&self, split: &Facet, points_of_cell: impl Fn(usize) -> Points) -> Vec<Series> {
        let strip = |index| Series {
            ink: self.ink_of_bar(index, &split.axes),
            ..self.line(index, split, points_of_cell(index))
        };
        self.cells(split).into_iter().map(strip).collect()
    }

    fn points_by_class(&self, index: usize, measure: &Measure) -> Points {
        let tally = self.view.tally(index);
        let datum = |estimate| Datum { estimate, flagged: tally.unfinished() > 0 };
        let classes = tally.detail.classes(measure);
        classes.map(|(class, sums)| (f64::from(class), measure.estimate(sums).map(datum))).collect()
    }
}

/// The class that a headline gives: the last if they have names, and otherwise the one that is surest to be high.
fn telling_class(measure: &Measure, points: &Points) -> Option<(f64, Datum)> {
    let mut known = points.iter().filter_map(|&(class, datum)| Some((class, datum?)));
    if measure.class_names.is_empty() {
        known.highest(|(_, datum)| datum.estimate.interval.map_or(0.0, |[low, _]| low))
    } else {
        known.find(|&(class, _)| class as usize == measure.class_names.len() - 1)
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
        // The two seats win on alternate turns, so an odd width would make the bars zigzag.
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
