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

use crate::error::Result;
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
    charts.par_iter().map(|chart| chart.write(look, folder)).collect()
}
