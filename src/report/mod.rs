//! What each command says, as a document, and the files that go with it. It never plays, and never touches a file.

pub mod answers;
mod readable;
pub mod run;
mod side_by_side;

use itertools::Itertools;
use rayon::prelude::*;

use crate::chart::{Chart, Look};
use crate::context::Context;
use crate::document::{Picture, html, markdown};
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
    let run_charts = gallery::of_run(results, &lead);
    let drawn = draw_each(&run_charts.charts, look, context)?;
    let picture = |(chart, drawn): (&Chart, &Drawn)| Picture {
        path: Some(format!("{CHARTS}/{}", chart.name)),
        png: drawn.png.clone(),
        ..Picture::of(chart, look)
    };
    let report =
        run::report(results, &lead, run_charts.charts.iter().zip(&drawn).map(picture).collect(), run_charts.leading);
    let title = look.title.clone().unwrap_or_else(|| run::title(&results.experiment));
    let reports = [
        FileContent::new(REPORT, html::write(&title, look.theme, &report)),
        FileContent::new(MARKDOWN_REPORT, markdown::write(&title, &report)),
    ];
    let pictures = drawn.into_iter().flat_map(Drawn::into_documents).map(FileContent::among_charts);
    Ok(pictures.chain(reports).collect())
}

/// Each chart as an SVG file and a PNG file, with its numbers as a CSV file.
pub fn draw(charts: &[Chart], look: &Look, context: &Context) -> Result<Vec<FileContent>> {
    Ok(draw_each(charts, look, context)?.into_iter().flat_map(Drawn::into_documents).collect())
}

struct Drawn {
    name: String,
    svg: String,
    /// There is none if no font has some of its letters.
    png: Option<Vec<u8>>,
    csv: Option<Vec<u8>>,
}

impl Drawn {
    fn into_documents(self) -> Vec<FileContent> {
        let path = |extension: &str| format!("{}.{extension}", self.name);
        let mut documents = vec![FileContent::new(&path("svg"), self.svg)];
        documents.extend(self.png.map(|png| FileContent::new(&path("png"), png)));
        documents.extend(self.csv.map(|csv| FileContent::new(&path("csv"), csv)));
        documents
    }
}

fn draw_each(charts: &[Chart], look: &Look, context: &Context) -> Result<Vec<Drawn>> {
    for warning in charts.iter().flat_map(|chart| chart.warnings(look)).unique() {
        context.warn(&warning);
    }
    let draw_one = |chart: &Chart| {
        context.check_cancelled()?;
        let svg = chart.svg(look);
        let (png, refusal) = match chart.png(&svg, look) {
            Err(refusal @ Error::Invalid { .. }) => (None, Some(refusal.cause())),
            png => (Some(png?), None),
        };
        Ok((Drawn { name: chart.name.clone(), svg, png, csv: chart.csv() }, refusal))
    };
    let (drawn, refusals): (Vec<Drawn>, Vec<Option<String>>) =
        context.on_threads(|| charts.par_iter().map(draw_one).collect::<Result<_>>())?;
    for refusal in refusals.into_iter().flatten().unique() {
        context.warn(&format!("{refusal}, so a chart with them is written only as SVG"));
    }
    Ok(drawn)
}
