//! The one chart that a user asks for.

use itertools::Itertools;

use super::catalogue::ChartKind;
use super::layout::Gallery;
use super::view::View;
use crate::chart::{Captions, Chart};
use crate::context::Context;
use crate::engine::Measure;
use crate::error::{Error, Result};
use crate::experiment::{Axis, Experiment};
use crate::study::{Figure, Results};

/// The most values that the axis of `--series` may have.
const MAX_SERIES_VALUES: usize = 50;

/// How a user wants a run's charts changed.
pub struct Wishes<'a> {
    /// Each like `rule=8,8.1`.
    pub filters: &'a [String],
    /// Each like `8.1=Captors go home`.
    pub labels: &'a [String],
    pub shows_intervals: bool,
}

impl<'a> Gallery<'a> {
    pub fn as_wished(results: &'a Results, wishes: &Wishes<'_>) -> Result<Self> {
        let mut view = View::of_whole(results);
        for filter in wishes.filters {
            view.narrow(filter)?;
        }
        let mut gallery = Self::of_view(view);
        gallery.shows_intervals = wishes.shows_intervals;
        for label in wishes.labels {
            gallery.labels.add(&results.experiment, label)?;
        }
        Ok(gallery)
    }

    /// The charts that suit a run with these cells.
    pub fn usual_charts(&self) -> Vec<Chart> {
        self.catalogue().into_iter().map(|kind| self.chart(kind)).collect()
    }

    /// How to name any other chart.
    pub fn other_names(&self) -> String {
        let as_in_names = |name: &str| name.replace('_', "-");
        let measures = self.figures().into_iter().map(|figure| as_in_names(self.name_of(figure))).join(", ");
        let options = self.varied_axes().into_iter().map(|axis| as_in_names(self.experiment().name(axis))).join(", ");
        if options.is_empty() {
            return format!("Any of these measures can be charted by its name too: {measures}.");
        }
        format!(
            "Other charts are named MEASURE, MEASURE-by-OPTION, MEASURE-by-OPTION-and-OPTION or \
             difference-in-MEASURE-by-OPTION. The measures are {measures}. The options are {options}."
        )
    }

    /// The chart with a name, in the user's words.
    pub fn named(&self, name: &str, captions: Captions, context: &Context) -> Result<Chart> {
        let wanted = usual_spelling(name);
        let Some(kind) = self.kind_named(&wanted) else { return Err(self.refusal(name, &wanted)) };
        let mut chart = self.chart(kind);
        self.labels.finish(&mut chart)?.iter().for_each(|warning| context.warn(warning));
        chart.with_captions(captions)
    }

    fn kind_named(&self, name: &str) -> Option<ChartKind> {
        self.all_kinds().into_iter().find(|&kind| usual_spelling(&self.name(kind)) == name)
    }

    /// Every figure that these cells have.
    fn figures(&self) -> Vec<Figure> {
        let figures = Figure::all().filter(|figure| figure.is_recorded_in(self.experiment()));
        let of_extras = self.catalogue().into_iter().filter_map(|kind| match kind {
            ChartKind::Detail(measure) | ChartKind::Drama(measure) if measure.by.is_empty() => {
                Some(Figure::of_measure(measure))
            }
            _ => None,
        });
        let win_rate = (!self.view.pairs_with_matchups().is_empty()).then_some(Figure::SKILL);
        figures.chain(win_rate).chain(of_extras).unique_by(|figure| figure.name).collect()
    }

    fn varied_axes(&self) -> Vec<Axis> {
        self.experiment().axes().filter(|&axis| self.experiment().len(axis) > 1).collect()
    }

    /// Every chart that can be asked for, with the usual ones first. Some come twice.
    fn all_kinds(&self) -> Vec<ChartKind> {
        let mut kinds = self.catalogue();
        for figure in self.figures() {
            kinds.push(ChartKind::ByPair(figure));
            let mut axes = self.varied_axes();
            if figure == Figure::SKILL {
                kinds.push(ChartKind::Matchups);
                axes.retain(|&axis| self.has_win_rates_along(axis));
            }
            for &axis in &axes {
                kinds.extend([ChartKind::Along(figure, axis), ChartKind::Differences(figure, axis)]);
                let others = axes.iter().filter(|&&other| check_series(self.experiment(), axis, other).is_ok());
                kinds.extend(others.map(|&other| ChartKind::AlongAndBy(figure, axis, other)));
            }
        }
        kinds
    }

    /// Why there is no chart with a name, which was `typed` so and has the `usual` spelling.
    fn refusal(&self, typed: &str, usual: &str) -> Error {
        let cause = format!("the run has no chart '{typed}'");
        if Gallery::new(self.view.results).kind_named(usual).is_some() {
            let fix = "keep at least two values of what the chart compares";
            return Error::invalid(format!("--where leaves too little for the chart '{typed}'"), fix);
        }
        let experiment = self.experiment();
        let subject =
            usual.trim_start_matches("difference-in-").split("-by-").next().unwrap_or_default().replace('-', "_");
        for (flag, is_recorded, measures) in [
            ("detail", experiment.extras.detail, Measure::all(experiment.kind)),
            ("drama", experiment.extras.drama, Measure::of_drama(experiment.kind)),
        ] {
            let measure = subject.trim_start_matches(&format!("{flag}_"));
            if !is_recorded && measures.iter().any(|known| known.name == measure) {
                return Error::invalid(cause, format!("give its 'puluc run' command again with --{flag}"));
            }
        }
        if ["skill", "matchups"].contains(&subject.as_str()) && self.view.pairs_with_matchups().is_empty() {
            return Error::invalid(cause, "two policies must meet in both seatings, as with --policies random,expert");
        }
        let named_axes = usual.split_once("-by-").into_iter().flat_map(|(_, options)| options.split("-and-"));
        let mut named_axes = named_axes.filter_map(|name| experiment.axis_named(name).ok());
        if let Some(axis) = named_axes.find(|&axis| experiment.len(axis) == 1) {
            let varied = self.varied_axes().into_iter().map(|other| experiment.name(other)).join(", ");
            let fix = if varied.is_empty() {
                "this run has one cell; sweep an option with 'puluc run'".to_owned()
            } else {
                format!("it varies {varied}")
            };
            return Error::invalid(format!("the run does not vary {}", experiment.name(axis)), fix);
        }
        if ["tension", "drama"].contains(&subject.as_str()) {
            let fix = "try favourite-changes, with a run that has --drama, or comebacks, with --detail";
            return Error::invalid(cause, fix);
        }
        let names = self.all_kinds().into_iter().map(|kind| self.name(kind));
        let nearest = names.min_by_key(|name| strsim::damerau_levenshtein(name, usual)).unwrap_or_default();
        Error::invalid(cause, format!("the nearest is '{nearest}'; 'puluc chart DIR' lists them"))
    }

    /// The name of the chart that `--x`, `--y` and `--series` describe.
    pub fn name_of_columns(&self, x: &str, figure: Figure, series: Option<&str>) -> Result<String> {
        let experiment = self.experiment();
        let x = experiment.axis_named(x)?;
        let Some(series) = series else { return Ok(self.name(ChartKind::Along(figure, x))) };
        let series = experiment.axis_named(series)?;
        check_series(experiment, x, series)?;
        Ok(self.name(ChartKind::AlongAndBy(figure, x, series)))
    }
}

/// A chart's name may be typed in any case, with underscores or an extension, and with either name of a win rate.
fn usual_spelling(name: &str) -> String {
    let name = name.trim().to_lowercase().replace('_', "-");
    let name = [".png", ".svg"].iter().find_map(|extension| name.strip_suffix(extension)).unwrap_or(&name);
    match name.strip_prefix("win-rate") {
        Some(rest) => format!("skill{rest}"),
        None => name.replace("-in-win-rate", "-in-skill"),
    }
}

fn check_series(experiment: &Experiment, x: Axis, series: Axis) -> Result<()> {
    if series == x || experiment.len(series) > MAX_SERIES_VALUES {
        let fix = format!("choose for --series another column than --x, with at most {MAX_SERIES_VALUES} values");
        return Err(Error::invalid(format!("{} cannot be the series", experiment.name(series)), fix));
    }
    Ok(())
}
