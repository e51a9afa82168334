//! One chart of a run.

use std::path::Path;

use super::Run;
use crate::chart::{Captions, Chart, Look, Size, Theme};
use crate::context::Context;
use crate::error::Result;
use crate::findings::Lead;
use crate::gallery::{self, Gallery, Wishes};
use crate::run::write_chart;

/// The flags of `puluc chart`.
pub struct ChartRequest {
    /// Without one, it is the chart that the report leads with.
    pub name: Option<String>,
    /// Each like `rule=8,8.1`.
    pub filters: Vec<String>,
    /// Each like `8.1=Captors go home`.
    pub labels: Vec<String>,
    /// Lines in place of the computed ones.
    pub captions: Captions,
    /// The name of the colours.
    pub theme: String,
    /// Like `1600x900`.
    pub size: Option<String>,
    /// Whether the 95% intervals are drawn.
    pub shows_intervals: bool,
}

/// A chart with its look.
pub struct DrawnChart {
    chart: Chart,
    look: Look,
}

impl DrawnChart {
    /// The chart that was asked for.
    ///
    /// # Errors
    ///
    /// If the run has no such chart, or a wish cannot be met.
    pub fn of(run: &Run, request: &ChartRequest, context: &Context) -> Result<Self> {
        let ChartRequest { name, filters, labels, captions, theme, size, shows_intervals } = request;
        let theme = Theme::named(theme)?;
        let look = Look { title: None, size: size.as_deref().map(Size::parse).transpose()?, theme };

        let results = &run.results;
        let leading = || gallery::of_run(results, &Lead::of(results)).charts.into_iter().next().map(|chart| chart.name);
        let name = name.clone().or_else(leading).unwrap_or_else(|| "throws".to_owned());
        let gallery = Gallery::as_wished(results, &Wishes { filters, labels, shows_intervals: *shows_intervals })?;
        let chart = gallery.named(&name, captions.clone(), context)?;
        chart.warning(&look).inspect(|warning| context.warn(warning));
        Ok(Self { chart, look })
    }

    /// Its name and its headline.
    pub fn heading(&self) -> (&str, &str) {
        (&self.chart.name, &self.chart.title)
    }

    /// The picture.
    pub fn svg(&self) -> String {
        self.chart.svg(&self.look)
    }

    /// The picture as pixels.
    ///
    /// # Errors
    ///
    /// If no font has some of its letters.
    pub fn png(&self) -> Result<Vec<u8>> {
        self.chart.png(&self.svg(), &self.look)
    }

    /// What it plots.
    pub fn numbers(&self) -> Vec<u8> {
        self.chart.csv().unwrap_or_default()
    }

    /// Writes the picture, and its numbers beside it.
    ///
    /// # Errors
    ///
    /// If the file is of no known kind, or cannot be written.
    pub fn save(&self, file: &Path, has_outlines: bool, context: &Context) -> Result<()> {
        write_chart(&self.chart, file, has_outlines, &self.look, context).map(drop)
    }
}
