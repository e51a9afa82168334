//! What each command says, as a document, and the files that go with it. It never plays, and never touches a file.

pub mod answers;
mod introduction;
mod readable;
pub mod run;
mod side_by_side;

use itertools::Itertools;

use crate::chart::{Chart, Look};
use crate::context::Context;
use crate::document::{Drawn, Picture, html, markdown};
use crate::error::{Error, Result};
use crate::study::Results;
use crate::{findings, gallery};

/// The folder for charts, within that of a run.
pub const CHARTS: &str = "charts";
pub const REPORT: &str = "report.html";
pub const MARKDOWN_REPORT: &str = "report.md";

/// The content of a file, and its path within the folder that it will be written to.
pub struct FileContent {
    pub path: String,
    pub content: Vec<u8>,
}

impl FileContent {
    pub fn new(path: &str, content: impl Into<Vec<u8>>) -> Self {
        Self { path: path.to_owned(), content: content.into() }
    }

    /// The same document in the folder for charts.
    pub fn among_charts(self) -> Self {
        Self { path: format!("{CHARTS}/{}", self.path), ..self }
    }
}

/// A run's charts and its report, in both forms.
pub fn of_run(results: &Results, look: &Look, context: &Context) -> Result<Vec<FileContent>> {
    let lead = findings::Lead::of(results);
    let gallery::RunCharts { charts, leading } = gallery::of_run(results, &lead);
    let drawn = draw_each(&charts, look, context)?;
    let mut files: Vec<_> = drawn.iter().flat_map(files_of).map(FileContent::among_charts).collect();
    let picture = |(chart, drawn)| Picture::of(chart, drawn, look);
    let report = run::report(results, &lead, charts.iter().zip(drawn).map(picture).collect(), leading);
    let title = look.title.clone().unwrap_or_else(|| run::title(&results.experiment));
    files.push(FileContent::new(REPORT, html::write(&title, look.theme, &report)));
    files.push(FileContent::new(MARKDOWN_REPORT, markdown::write(&title, &report, CHARTS)));
    Ok(files)
}

/// Each chart as an SVG file and a PNG file, with its numbers as a CSV file.
pub fn draw(charts: &[Chart], look: &Look, context: &Context) -> Result<Vec<FileContent>> {
    Ok(draw_each(charts, look, context)?.iter().flat_map(files_of).collect())
}

fn files_of(drawn: &Drawn) -> impl Iterator<Item = FileContent> {
    drawn.forms().map(|(extension, content)| FileContent::new(&format!("{}.{extension}", drawn.name), content))
}

fn draw_each(charts: &[Chart], look: &Look, context: &Context) -> Result<Vec<Drawn>> {
    let draw_one = |chart: &Chart| {
        let drawn = Drawn::of(chart, look);
        match chart.png(&drawn.svg, look) {
            Err(refusal @ Error::Invalid { .. }) => {
                Ok((drawn, Some(format!("{}, so a chart with them is written only as SVG", refusal.cause()))))
            }
            png => Ok((Drawn { png: Some(png?), ..drawn }, None)),
        }
    };
    let (drawn, refusals): (Vec<_>, Vec<_>) = context.map_on_threads(charts, draw_one)?.into_iter().unzip();
    for warning in charts.iter().map(|chart| chart.warning(look)).chain(refusals).flatten().unique() {
        context.warn(&warning);
    }
    Ok(drawn)
}
