//! Charts, board diagrams and the HTML page. It reads results and never plays.

mod chart;
mod diagram;
mod findings;
pub mod gallery;
mod look;
mod page;
pub mod readable;

use std::path::Path;

use rayon::prelude::*;

pub use chart::{Chart, Theme};
pub use diagram::{Diagram, LETTERS};
pub use findings::findings;
pub use look::{Look, Size};

use crate::error::{Error, Result};
use crate::run::folder::{REPORT, write_file};
use crate::study::Results;

/// The folder for charts, within that of a run.
pub const CHARTS: &str = "charts";

/// Writes a run's charts and its report into `folder`.
pub fn write_all(results: &Results, look: &Look, folder: &Path) -> Result<()> {
    let charts = gallery::of_run(results);
    let pictures = write_charts(&charts, look, &folder.join(CHARTS))?;
    let page = page::render(results, look, charts.iter().zip(pictures));
    write_file(&folder.join(REPORT), |out| out.write_all(page.as_bytes()))
}

/// Writes each chart as SVG and PNG, and returns the SVGs.
pub fn write_charts(charts: &[Chart], look: &Look, folder: &Path) -> Result<Vec<String>> {
    charts.par_iter().map(|chart| write_chart(chart, look, folder)).collect()
}

/// Writes a chart as SVG and PNG, and returns the SVG.
pub fn write_chart(chart: &Chart, look: &Look, folder: &Path) -> Result<String> {
    crate::interrupt::check()?;
    let svg = chart.svg(look);
    let path = |extension: &str| folder.join(format!("{}.{extension}", chart.name));
    std::fs::create_dir_all(folder).map_err(Error::writing(folder))?;
    write_file(&path("svg"), |out| out.write_all(svg.as_bytes()))?;
    write_file(&path("png"), |out| out.write_all(&chart.png(&svg, look)?))?;
    Ok(svg)
}
