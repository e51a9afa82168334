//! The sentence at the head of a chart. It claims an effect only where a test supports one.

use itertools::Itertools;

use super::facet::{Facet, SEATS};
use super::layout::Topic;
use crate::chart::Gauge;
use crate::experiment::{Axis, Experiment};
use crate::findings::MIN_GAMES_TO_FIND_NOTHING;
use crate::games::Seat;
use crate::order::Order;
use crate::stats::{Difference, Estimate, LEVEL, may_all_be, p_of_all_equal};
use crate::study::{Comparison, Family, Figure, Shape, Trend};
use crate::text;

/// The level of the tests that the findings do not make too. A run has dozens, which should not add up to a false alarm.
pub const STRICT_LEVEL: f64 = LEVEL / 100.0;

pub struct Title {
    /// It starts in lower case, and has no full stop.
    pub text: String,
    /// The cells whose values it gives.
    pub quoted: Vec<usize>,
    /// Whether the effect that it tells has the other sign elsewhere in the run.
    pub is_reversed_elsewhere: bool,
}

impl Title {
    pub fn plain(text: String) -> Self {
        Self { text, quoted: Vec::new(), is_reversed_elsewhere: false }
    }
}

/// The tests of a topic along one axis.
pub struct AxisTests<'a> {
    pub topic: &'a Topic<'a>,
    pub experiment: &'a Experiment,
    pub axis: Axis,
    pub family: Family,
}

impl Topic<'_> {
    /// The estimate in a cell, unless unfinished games would bias it.
    pub fn sound_estimate(&self, index: usize) -> Option<Estimate> {
        self.datum(index).filter(|datum| !datum.flagged).map(|datum| datum.estimate)
    }

    /// A figure that the findings compare is held to their level, so that a chart and its report agree.
    pub fn tests_along(&self, axis: Axis) -> AxisTests<'_> {
        let experiment = self.experiment();
        let estimates = (0..experiment.cell_count()).map(|index| self.sound_estimate(index)).collect_vec();
        let results = self.view.results;
        let is_in_findings = results.families_along(axis).any(|family| family.figure == self.figure);
        let level = if is_in_findings { results.level } else { STRICT_LEVEL };
        let family = Family::of(experiment, &estimates, axis, self.figure, level);
        AxisTests { topic: self, experiment, axis, family }
    }

    /// The cells of a split, with that of the base first.
    pub fn base_first(&self, split: &Facet) -> Vec<usize> {
        self.cells(split).in_order_of(|&index| index != self.base)
    }

    /// The headline, with the line or group that it holds for if the chart has several.
    pub fn qualified(&self, headline: Title, index: usize, split: &Facet) -> Title {
        // A sentence about a matchup names its players already.
        if split.len() == 1 || (split.axes == SEATS && self.figure == Figure::SKILL) {
            return headline;
        }
        Title { text: format!("{}, {}", self.phrase(index, &split.axes), headline.text), ..headline }
    }

    /// The first effect that is found in a cell of the split. One away from the base must not pass for the main result.
    pub fn first_effect(&self, split: &Facet, effect_at: &dyn Fn(usize) -> Option<Title>) -> Option<Title> {
        let (index, effect) = self.base_first(split).into_iter().find_map(|index| Some((index, effect_at(index)?)))?;
        let mut headline = self.qualified(effect, index, split);
        if index != self.base {
            headline.text += &format!("; {} no effect is clear", self.phrase(self.base, &split.axes));
        }
        Some(headline)
    }

    /// The value in one cell, and no more.
    pub fn headline_on_value(&self, index: usize, gauge: &Gauge) -> Title {
        let Some(estimate) = self.sound_estimate(index) else { return self.without_figure(index) };
        let value = gauge.write(estimate.value);
        let is_about_going_first = self.figure == Figure::FIRST_WIN_RATE && self.has_equal_players(index);
        let text = if is_about_going_first && may_all_be(&[estimate], 0.5, LEVEL) {
            format!("going first gives no clear edge: {}", self.sentence(index, &value))
        } else if self.counts_freedom_to_stop(index) {
            format!("optional moves widen the choice after {value} of throws, mostly by the freedom to stop")
        } else {
            self.sentence(index, &value)
        };
        Title { quoted: vec![index], ..Title::plain(text) }
    }

    pub fn without_figure(&self, index: usize) -> Title {
        let title = self.title(index);
        Title::plain(if self.view.tally(index).unfinished() > 0 || self.datum(index).is_some() {
            format!("some games went unfinished, which leaves {title} in doubt")
        } else {
            format!("these games give no figure for {title}")
        })
    }

    /// The range over a table of cells. `cause` is what its rows and columns vary.
    pub fn headline_on_range(&self, cells: &[usize], cause: &str, gauge: &Gauge) -> Title {
        if let Some(&lacking) = cells.iter().find(|&&index| self.sound_estimate(index).is_none()) {
            return self.without_figure(lacking);
        }
        let estimates = cells.iter().filter_map(|&index| self.sound_estimate(index)).collect_vec();
        let title = self.title(self.base);
        let places = estimates.iter().position_minmax_by(|a, b| a.value.total_cmp(&b.value));
        let (lowest, highest) = places.into_option().unwrap_or_default();
        let [low, high] = write_apart(gauge, [lowest, highest].map(|place| estimates[place].value));
        // The extremes are the widest of all the pairs of cells.
        let pairs = (cells.len() * (cells.len() - 1) / 2) as f64;
        let p = Difference::between(estimates[lowest], estimates[highest]).p.filter(|_| cells.len() > 1);
        match p.map(|p| p * pairs) {
            Some(p) if p < STRICT_LEVEL => {
                let text = format!("{}, depending on {cause}", self.sentence(self.base, &format!("{low} to {high}")));
                Title { quoted: vec![cells[lowest], cells[highest]], ..Title::plain(text) }
            }
            // Many small differences can add up to an effect, although no two cells differ clearly.
            Some(_) if p_of_all_equal(&estimates) < STRICT_LEVEL => {
                Title::plain(format!("{title} depends on {cause}, though no two figures differ clearly"))
            }
            Some(p) => self.without_effect(cause, &title, p < LEVEL),
            None => Title::plain(format!("{title}, by {cause}")),
        }
    }

    /// What to say where no effect passes its test. There `is_a_hint` if one would have passed the usual test.
    pub fn without_effect(&self, cause: &str, title: &str, is_a_hint: bool) -> Title {
        Title::plain(if is_a_hint || self.experiment().games < MIN_GAMES_TO_FIND_NOTHING {
            format!("these games do not settle whether {title} depends on {cause}")
        } else {
            format!("no clear effect of {cause} on {title}")
        })
    }
}

impl AxisTests<'_> {
    /// The headline of a chart that shows some `values` of the axis, for each cell of a split.
    pub fn headline(&self, values: &Facet, split: &Facet, gauge: &Gauge) -> Title {
        let effect = self.topic.first_effect(split, &|index| match self.trend_at(index) {
            Some(trend) => self.of_trend(trend, gauge),
            None => self.of_largest_step(&self.comparisons(index, values), gauge),
        });
        effect.unwrap_or_else(|| self.without_effect(split, &|index| self.comparisons(index, values)))
    }

    /// The headline for a chart in which none of the comparisons that are shown for each cell of a split is clear.
    pub fn without_effect<'c>(&self, split: &Facet, shown_for: &dyn Fn(usize) -> Vec<&'c Comparison>) -> Title {
        let topic = self.topic;
        let comparisons = topic.base_first(split).into_iter().flat_map(shown_for).collect_vec();
        let mut cells = comparisons.iter().flat_map(|comparison| [comparison.from, comparison.to]);
        if let Some(index) = cells.find(|&index| topic.sound_estimate(index).is_none()) {
            return topic.without_figure(index);
        }
        if comparisons.iter().any(|comparison| comparison.p_holm.is_none()) {
            // Nothing could be tested, as with medians or a single game.
            return Title::plain(topic.subject_along(self.axis, split));
        }
        let is_a_hint = |comparison: &&Comparison| {
            // A reader who sees two intervals apart would not believe that nothing was found.
            let ends = |index| topic.sound_estimate(index).map(Estimate::ends).unwrap_or_default();
            let ([low, high], [other_low, other_high]) = (ends(comparison.from), ends(comparison.to));
            let look_apart = high < other_low || other_high < low;
            look_apart || comparison.is_a_hint() || self.trend_at(comparison.from).is_some_and(Trend::is_a_hint)
        };
        let cause = format!("the {}", self.experiment.title(self.axis));
        let title = if split.axes == SEATS && topic.figure == Figure::SKILL {
            "who wins".to_owned()
        } else {
            topic.title(topic.base)
        };
        topic.without_effect(&cause, &title, comparisons.iter().any(is_a_hint))
    }

    pub fn trend_at(&self, index: usize) -> Option<&Trend> {
        self.family.trend_at(self.experiment, index)
    }

    /// Those among some values of the axis, with every other axis as in the cell at `index`.
    fn comparisons(&self, index: usize, values: &Facet) -> Vec<&Comparison> {
        let all = self.family.all_at(self.experiment, index).into_iter();
        let is_shown = |cell| values.position_of(self.experiment, cell).is_some();
        all.filter(|comparison| is_shown(comparison.from) && is_shown(comparison.to)).collect()
    }

    /// The largest clear difference, with its comparison.
    pub fn largest_clear<'c>(&self, comparisons: &[&'c Comparison]) -> Option<(Estimate, &'c Comparison)> {
        self.family.largest_real(self.experiment, self.topic.base, comparisons)
    }

    fn of_largest_step(&self, comparisons: &[&Comparison], gauge: &Gauge) -> Option<Title> {
        let Self { topic, axis, .. } = *self;
        let (_, comparison) = self.largest_clear(comparisons)?;
        let [from, to] = write_apart(gauge, [comparison.from_estimate?, comparison.to_estimate?]);
        let [with_from, with_to] = [comparison.from, comparison.to].map(|index| topic.phrase(index, &[axis]));
        // A sentence about a matchup has said "against" already.
        let link = if topic.figure == Figure::SKILL { "and" } else { "against" };
        Some(Title {
            text: format!("{} {with_to}, {link} {from} {with_from}", topic.sentence(comparison.to, &to)),
            quoted: vec![comparison.from, comparison.to],
            is_reversed_elsewhere: !self.family.reversals(self.experiment, comparison, false).is_empty(),
        })
    }

    fn of_trend(&self, trend: &Trend, gauge: &Gauge) -> Option<Title> {
        if !trend.is_real() {
            return None;
        }
        let Self { topic, experiment, axis, .. } = *self;
        let cell = |place| experiment.moved(trend.first_cell, axis, place);
        let with = |place| topic.phrase(cell(place), &[axis]);
        let with_noun = |value: &str| text::with_noun(value, topic.figure.noun_of_value());
        let value = |place: usize| gauge.write(trend.figures[place].value);
        let range = |from: usize, to: usize| {
            let [start, end] = write_apart(gauge, [from, to].map(|place| trend.figures[place].value));
            format!("from {} {} to {end} {}", with_noun(&start), with(from), with(to))
        };
        let at = |place| format!("{} {}", with_noun(&value(place)), with(place));
        let title = topic.title(trend.first_cell);
        let last = trend.last_place();

        let is_about_going_first = topic.figure == Figure::FIRST_WIN_RATE && topic.has_equal_players(cell(0));
        let (text, quoted) = match (trend.fading().filter(|_| is_about_going_first), trend.shape()) {
            (Some([furthest, even_from]), _) => {
                let seat = if trend.figures[furthest].value > 0.5 { Seat::First } else { Seat::Second };
                let wins = if seat == Seat::First { "from" } else { "as the first player goes from" };
                let even = topic.value(cell(even_from), axis);
                let start = at(furthest);
                (format!("the {seat} player's edge fades {wins} {start} to about half from {even} on"), vec![furthest])
            }
            (_, Shape::Rises) => (format!("{title} rises {}", range(0, last)), vec![0, last]),
            (_, Shape::Falls) => (format!("{title} falls {}", range(0, last)), vec![0, last]),
            (_, Shape::Peaks(place)) => (format!("{title} rises to {}, and then falls", at(place)), vec![place]),
            (_, Shape::Dips(place)) => (format!("{title} falls to {}, and then rises", at(place)), vec![place]),
            (_, Shape::Uneven | Shape::Level) => {
                let [lowest, highest] = trend.extremes();
                (format!("{title} varies unevenly, {}", range(lowest, highest)), vec![lowest, highest])
            }
        };
        let is_reversed_elsewhere = !self.family.reversals_of_trend(experiment, trend).is_empty();
        Some(Title { text, quoted: quoted.into_iter().map(cell).collect(), is_reversed_elsewhere })
    }
}

/// Two values as the chart writes them, or with more decimals if they would look equal.
fn write_apart(gauge: &Gauge, values: [f64; 2]) -> [String; 2] {
    const MAX_EXTRA_DECIMALS: usize = 3;
    let with_more = |extra: usize| values.map(|value| gauge.unit.write_figure(value, gauge.decimals + extra));
    (0..=MAX_EXTRA_DECIMALS).map(with_more).find(|[one, other]| one != other).unwrap_or_else(|| with_more(0))
}
