//! The one chart that a user describes to `puluc report`.

use itertools::Itertools;

use super::facet::Facet;
use super::layout::Gallery;
use crate::error::{Error, Result};
use crate::experiment::{Axis, Experiment};
use crate::report::Chart;
use crate::report::chart::Ink;
use crate::study::{Figure, Results};

/// The most values that the axis of `--series` may have.
const MAX_SERIES_VALUES: usize = 50;

/// The one chart that `--x`, `--y` and `--series` describe.
pub fn on_request(results: &Results, x: &str, figure: Figure, series: Option<&str>) -> Result<Chart> {
    let experiment = &results.experiment;
    let x = experiment.axis_named(x)?;
    let series = series.map(|name| experiment.axis_named(name)).transpose()?;
    check_varied(experiment, x)?;
    if let Some(series) = series {
        check_varied(experiment, series)?;
    }
    check_recorded(experiment, figure)?;

    let gallery = Gallery::new(results);
    let Some(series) = series else { return Ok(gallery.along(x, figure)) };
    check_series(experiment, x, series)?;

    let by_series = Facet::of(experiment, series);
    let can_be_coloured_lines = experiment.is_numeric(x) && by_series.combination_count() <= Ink::MAX_SERIES;
    let mut chart = if can_be_coloured_lines {
        // Only the policies get panels. Any other swept option keeps its value in the reference cell.
        let without_panels = [vec![x, series], experiment.swept()].concat();
        gallery.split_along(x, figure, &gallery.choose_panels(&without_panels), &by_series.coloured())
    } else {
        gallery.split_along(x, figure, &by_series, &Facet::none())
    };
    chart.name += &format!("-and-{}", experiment.name(series).replace('_', "-"));
    Ok(chart)
}

fn check_varied(experiment: &Experiment, axis: Axis) -> Result<()> {
    if experiment.len(axis) > 1 {
        return Ok(());
    }
    let varied = experiment.axes().filter(|&other| experiment.len(other) > 1);
    let varied_names = varied.map(|other| experiment.name(other)).join(", ");
    let fix = if varied_names.is_empty() {
        "this run has one cell; sweep an option with 'puluc run'".to_owned()
    } else {
        format!("it varies {varied_names}")
    };
    Err(Error::invalid(format!("the run does not vary {}", experiment.name(axis)), fix))
}

fn check_recorded(experiment: &Experiment, figure: Figure) -> Result<()> {
    let flag = if Figure::TENSION.contains(&figure) && !experiment.extras.detail {
        "--detail"
    } else if Figure::DRAMA.contains(&figure) && !experiment.extras.drama {
        "--drama"
    } else {
        return Ok(());
    };
    let cause = format!("the run has no {}", figure.name);
    Err(Error::invalid(cause, format!("give its 'puluc run' command again with {flag}")))
}

fn check_series(experiment: &Experiment, x: Axis, series: Axis) -> Result<()> {
    if series == x || experiment.len(series) > MAX_SERIES_VALUES {
        let fix = format!("choose for --series another column than --x, with at most {MAX_SERIES_VALUES} values");
        return Err(Error::invalid(format!("{} cannot be the series", experiment.name(series)), fix));
    }
    Ok(())
}
