//! Charts of what a change of rule does.

use itertools::Itertools;

use super::facet::Facet;
use super::headlines::{AxisTests, Title};
use super::layout::{MAX_LINES, MAX_ROWS, Topic};
use crate::chart::{Body, Chart, Datum, Gauge, Ink, Row, Rows, Series, data_of};
use crate::experiment::Axis;
use crate::stats::Unit;
use crate::study::{Comparison, Figure, Trend};
use crate::text::with_noun;

/// A headline gives a difference's interval too, if that is wider than this share of it.
const MAX_WIDTH_OF_PLAIN_FIGURE: f64 = 0.5;

impl Topic<'_> {
    /// How the figure changes with each step along an axis.
    pub fn differences(&self, axis: Axis) -> Chart {
        let experiment = self.experiment();
        let tests = self.tests_along(axis);
        let other_numeric =
            experiment.swept().into_iter().filter(|&other| other != axis && experiment.is_numeric(other));
        match other_numeric.max_by_key(|&other| experiment.len(other)) {
            _ if experiment.is_numeric(axis) && tests.step_count() > MAX_ROWS => tests.along_own_axis(),
            Some(across) if !experiment.is_numeric(axis) => tests.across(across),
            _ => tests.as_rows(),
        }
    }
}

impl AxisTests<'_> {
    fn as_rows(&self) -> Chart {
        let topic = self.topic;
        let steps = self.step_count().min(MAX_ROWS);
        let groups = if steps == 1 { topic.split(&[self.axis], MAX_ROWS) } else { topic.groups(self.axis, steps) };
        let mut rows = Vec::new();
        for index in topic.cells(&groups) {
            for step in 0..steps {
                let comparison = self.at(index, step);
                let (mut group, mut label) =
                    (topic.heading(index, &groups.axes), topic.labels.capital(&self.step_label(comparison)));
                // A lone step is named in the subtitle, so its rows take the names of their groups.
                if steps == 1 && !group.is_empty() {
                    label = std::mem::take(&mut group);
                }
                let ink = topic.ink_of_bar(index, &groups.axes);
                rows.push(Row { group, label, remark: None, ink, datum: datum(comparison) });
            }
        }
        let rows = Rows::new(self.gauge(), rows);
        let of_group = |index| (0..steps).map(|step| self.at(index, step)).collect();
        let headline = self.headline_on_changes(&groups, &rows.gauge, &of_group, None);
        self.captioned(headline, &groups, steps, rows)
    }

    /// Each step's difference, placed at the value that the step leads to.
    fn along_own_axis(&self) -> Chart {
        let topic = self.topic;
        let split = topic.split(&[self.axis], MAX_LINES);
        let of_line = |index| self.family.all_at(self.experiment, index);
        let line = |index| self.line(index, &split, self.axis, &of_line(index));
        let series = topic.cells(&split).into_iter().map(line).collect_vec();
        let mut lines = topic.lines(self.axis, self.gauge().fitted_to(&data_of(&series)), series);
        lines.across += ", each against the value before it";
        lines.standard = None;
        let headline = self.headline_on_changes(&split, &lines.gauge, &of_line, None);
        self.captioned(headline, &split, self.step_count(), lines)
    }

    /// The differences at each value of another axis, which is numeric. Several steps get a line each.
    fn across(&self, across: Axis) -> Chart {
        let topic = self.topic;
        let steps = self.step_count().min(MAX_LINES);
        let split = if steps == 1 { topic.split(&[self.axis, across], MAX_LINES) } else { Facet::none() };
        let values = Facet::of(self.experiment, across);
        let of_line = |index, step| {
            values.cells(self.experiment, index).into_iter().map(|cell| self.at(cell, step)).collect_vec()
        };
        let mut series = Vec::new();
        for (index, step) in topic.cells(&split).into_iter().cartesian_product(0..steps) {
            let line = self.line(index, &split, across, &of_line(index, step));
            let label = topic.labels.capital(&self.step_label(self.at(index, step)));
            series.push(if steps == 1 { line } else { Series { label, ink: Ink::Tone(step), ..line } });
        }
        let lines = topic.lines(across, self.gauge().fitted_to(&data_of(&series)), series);
        let of_cell = |index| (0..steps).flat_map(|step| of_line(index, step)).collect();
        let headline = self.headline_on_changes(&split, &lines.gauge, &of_cell, Some(across));
        self.captioned(headline, &split.times(&values), steps, lines)
    }

    fn line(&self, index: usize, split: &Facet, across: Axis, comparisons: &[&Comparison]) -> Series {
        let x = |comparison: &Comparison| self.experiment.number(across, self.experiment.place(comparison.to, across));
        let points = comparisons.iter().map(|comparison| (x(comparison), datum(comparison))).collect();
        let quoted = self.largest_clear(comparisons).map(|(_, largest)| x(largest)).into_iter().collect();
        Series { quoted, ..self.topic.line(index, split, points) }
    }

    /// It tells the first cell of the split that has a clear difference among the comparisons that are shown for it.
    fn headline_on_changes<'c>(
        &self,
        split: &Facet,
        gauge: &Gauge,
        shown_for: &dyn Fn(usize) -> Vec<&'c Comparison>,
        across: Option<Axis>,
    ) -> Title {
        if let Some(headline) = self.topic.first_effect(split, &|index| self.effect(&shown_for(index), gauge, across)) {
            return headline;
        }
        let has_trend = |&index: &usize| self.trend_at(index).is_some_and(Trend::is_real);
        if self.topic.cells(split).iter().any(has_trend) {
            let (axis, title) = (self.experiment.title(self.axis), self.topic.title(self.topic.base));
            return Title::plain(format!("the {axis} changes {title}, but no single step is large enough to show it"));
        }
        self.without_effect(split, shown_for)
    }

    /// The largest clear difference, or the range of its step's differences if all are clear and go one way.
    fn effect(&self, shown: &[&Comparison], gauge: &Gauge, across: Option<Axis>) -> Option<Title> {
        let family = &self.family;
        let clear = |comparison: &Comparison| Some(comparison.real()?.value);
        let (difference, largest) = self.largest_clear(shown)?;
        let change = difference.value;
        let write = |change: f64| gauge.unit.write(change.abs(), gauge.decimals);

        let of_its_step = shown.iter().filter(|other| family.are_of_one_change(self.experiment, largest, other));
        let alike: Option<Vec<f64>> =
            of_its_step.map(|other| clear(other).filter(|other| other * change > 0.0)).collect();
        let range = alike.and_then(|changes| changes.into_iter().map(f64::abs).minmax().into_option());
        let (size, place) = match (range, across) {
            (Some((least, most)), _) => ([least, most].map(write).iter().dedup().join(" to "), String::new()),
            (None, Some(across)) => (write(change), format!(", at {}", self.topic.value(largest.to, across))),
            (None, None) => (write(change), String::new()),
        };
        let [with_from, with_to] = [largest.from, largest.to].map(|index| self.topic.phrase(index, &[self.axis]));
        let size = with_noun(&size, self.topic.figure.noun_after_title());
        let statement = if self.topic.figure == Figure::TURNS {
            format!("games are {size} {}", if change > 0.0 { "longer" } else { "shorter" })
        } else {
            format!("{} is {size} {}", self.topic.title(largest.to), if change > 0.0 { "higher" } else { "lower" })
        };
        let cause = if self.experiment.is_numeric(self.axis) && range.is_some() && shown.len() > 1 {
            self.each_step()
        } else {
            format!("{with_to} than {with_from}{place}")
        };
        let doubt = match difference.ends() {
            [low, high] if high - low > MAX_WIDTH_OF_PLAIN_FIGURE * change.abs() && !size.contains(" to ") => {
                let [least, most] = if change > 0.0 { [low, high] } else { [high, low] }.map(write);
                format!(" (95% interval: {least} to {most})")
            }
            _ => String::new(),
        };
        Some(Title {
            is_reversed_elsewhere: !family.reversals(self.experiment, largest, false).is_empty(),
            ..Title::plain(format!("{statement}{doubt} {cause}"))
        })
    }

    /// "with each extra space" or "with every 4 more spaces", if the values played are evenly spaced.
    fn each_step(&self) -> String {
        let numbers = (0..=self.step_count()).map(|place| self.experiment.number(self.axis, place));
        let gap = numbers.tuple_windows().map(|(from, to)| to - from).all_equal_value().ok();
        match (self.experiment.spec(self.axis).and_then(|spec| spec.thing_counted()), gap) {
            (Some(thing), Some(1.0)) => format!("with each extra {thing}"),
            (Some(thing), Some(gap)) => format!("with every {gap} more {thing}s"),
            _ => format!("with each step up in {}", self.experiment.title(self.axis)),
        }
    }

    fn captioned(&self, headline: Title, others: &Facet, steps_shown: usize, body: impl Body + 'static) -> Chart {
        let topic = self.topic;
        let subject = if self.step_count() == 1 {
            format!("the change in {}, from {}", topic.subject(), self.step_label(self.at(topic.base, 0)))
        } else {
            format!("the change in {}", topic.subject_along(self.axis, others))
        };
        let mut chart =
            topic.captioned(headline, &subject, &others.times(&Facet::of(self.experiment, self.axis)), body);
        let misses_zero_by_chance = |comparison: &Comparison| {
            let [low, high] = comparison.difference.map_or([0.0; 2], |difference| difference.ends());
            low * high > 0.0 && comparison.real().is_none()
        };
        let shown = topic.cells(others).into_iter().cartesian_product(0..steps_shown);
        if shown.into_iter().any(|(index, step)| misses_zero_by_chance(self.at(index, step))) {
            chart.footer += if self.experiment.needs_experts() {
                " An interval may miss zero by chance, or by the experts' own faults."
            } else {
                " Among the run's many comparisons, an interval may miss zero by chance."
            };
        }
        if steps_shown < self.step_count() {
            chart.footer += &format!(" Only {steps_shown} of the {} comparisons are shown.", self.step_count());
        }
        chart
    }

    fn step_count(&self) -> usize {
        self.family.steps.len()
    }

    /// The comparison over one step, with every other axis as in the cell at `index`.
    fn at(&self, index: usize, step: usize) -> &Comparison {
        self.family.at(self.experiment, index, step)
    }

    fn step_label(&self, comparison: &Comparison) -> String {
        let [from, to] = [comparison.from, comparison.to].map(|index| self.topic.value(index, self.axis));
        // "5 to 9 spaces" needs its noun only once.
        let counts_things = self.experiment.spec(self.axis).is_some_and(|spec| spec.thing_counted().is_some());
        let from = if counts_things && !self.topic.labels.is_the_users(&from) {
            self.experiment.value_in(comparison.from, self.axis)
        } else {
            from
        };
        self.topic.labels.rename(format!("{from} to {to}"))
    }

    fn gauge(&self) -> Gauge {
        let gauge = self.topic.gauge();
        let noun = if gauge.unit == Unit::Plain { &gauge.label } else { "percentage points" };
        Gauge { shows_intervals: gauge.shows_intervals, ..Gauge::of_changes(&format!("change, in {noun}"), gauge.unit) }
    }
}

fn datum(comparison: &Comparison) -> Option<Datum> {
    comparison.difference.map(Datum::from)
}
