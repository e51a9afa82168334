//! A run and its charts.

use std::path::PathBuf;

use puluc::scripting::{self, Captions, ChartRequest, DrawnChart};
use pyo3::prelude::*;

use crate::errors::exception;
use crate::request::Settings;
use crate::work::{Monitor, Work};

#[pyclass(frozen, module = "puluc._native")]
pub struct Run(scripting::Run);

/// The package's `Wishes`.
#[derive(FromPyObject)]
struct Wishes {
    name: Option<String>,
    filters: Vec<String>,
    labels: Vec<String>,
    title: Option<String>,
    subtitle: Option<String>,
    note: Option<String>,
    alt: Option<String>,
    credit: Option<String>,
    theme: String,
    size: Option<String>,
    intervals: bool,
}

#[pymethods]
impl Run {
    #[staticmethod]
    fn play(settings: Settings, out: Option<PathBuf>, force: bool, monitor: Monitor<'_>) -> PyResult<Self> {
        let work = Work::new();
        let request = settings.request(&work)?;
        work.finish(&monitor, |context| scripting::Run::play(&request, out, force, context)).map(Self)
    }

    #[staticmethod]
    fn load(folder: PathBuf, monitor: Monitor<'_>) -> PyResult<Self> {
        Work::new().finish(&monitor, |context| scripting::Run::load(&folder, context)).map(Self)
    }

    #[staticmethod]
    fn unpack(text: &str) -> PyResult<Self> {
        scripting::Run::unpack(text).map(Self).map_err(exception)
    }

    fn pack(&self) -> String {
        self.0.pack()
    }

    fn table(&self, py: Python<'_>, name: &str) -> PyResult<Vec<u8>> {
        py.detach(|| self.0.table(name)).map_err(exception)
    }

    fn lead(&self) -> (Vec<String>, String) {
        self.0.lead()
    }

    fn findings(&self) -> Vec<[String; 3]> {
        self.0.findings()
    }

    fn printout(&self) -> String {
        self.0.printout()
    }

    fn chart_names(&self) -> Vec<String> {
        self.0.chart_names()
    }

    fn chart(&self, wishes: Wishes, monitor: Monitor<'_>) -> PyResult<Chart> {
        let Wishes { name, filters, labels, title, subtitle, note, alt, credit, theme, size, intervals } = wishes;
        let captions = Captions { title, subtitle, note, alt, credit };
        let request = ChartRequest { name, filters, labels, captions, theme, size, shows_intervals: intervals };
        Work::new().finish(&monitor, |context| DrawnChart::of(&self.0, &request, context)).map(Chart)
    }
}

#[pyclass(frozen, module = "puluc._native")]
pub struct Chart(DrawnChart);

#[pymethods]
impl Chart {
    fn heading(&self) -> (&str, &str) {
        self.0.heading()
    }

    fn svg(&self) -> String {
        self.0.svg()
    }

    fn png(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        py.detach(|| self.0.png()).map_err(exception)
    }

    fn numbers(&self) -> Vec<u8> {
        self.0.numbers()
    }

    fn save(&self, file: PathBuf, outlines: bool, monitor: Monitor<'_>) -> PyResult<()> {
        Work::new().finish(&monitor, |context| self.0.save(&file, outlines, context))
    }
}
