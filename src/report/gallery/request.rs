//! The one chart that a user asks for.

use itertools::Itertools;

use super::catalogue::Kind;
use super::layout::Gallery;
use super::quantity::Quantity;
use crate::error::{Error, Result};
use crate::experiment::{Axis, Experiment};
use crate::report::Chart;
use crate::study::Figure;

/// The most values that the axis of `--series` may have.
const MAX_SERIES_VALUES: usize = 50;

impl Gallery<'_> {
    /// The chart that `--x`, `--y` and `--series` describe.
    pub fn of_columns(&self, x: &str, figure: Figure, series: Option<&str>) -> Result<Chart> {
        let experiment = self.experiment();
        let x = experiment.axis_named(x)?;
        let series = series.map(|name| experiment.axis_named(name)).transpose()?;
        check_varied(experiment, x)?;
        if let Some(series) = series {
            check_varied(experiment, series)?;
        }
        check_recorded(experiment, figure)?;

        let quantity = Quantity::Figure(figure);
        let Some(series) = series else { return Ok(self.chart(Kind::Along(quantity, x))) };
        check_series(experiment, x, series)?;
        Ok(self.chart(Kind::AlongAndBy(quantity, x, series)))
    }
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
