//! `report.html`: one page that needs no other file.

use itertools::Itertools;
use maud::{Markup, html};

use super::side_by_side::SideBySide;
use super::summary::unfinished_warning;
use super::{CHARTS, readable};
use crate::chart::{Chart, Look, Theme};
use crate::document::html::{Page, address_of_svg};
use crate::experiment::{Axis, Experiment, writing};
use crate::findings::{Lead, findings};
use crate::gallery::RunCharts;
use crate::games::{Spec, Value};
use crate::study::Results;
use crate::tables::{Field, Sheet};
use crate::text::{self, counted};

/// Longer tables are left to the CSV files.
const MAX_ROWS: usize = 60;
/// A run with more cells than this gets a digest of them, and only the first few in full.
const MAX_CELLS: usize = 200;
const CELLS_AFTER_DIGEST: usize = 20;
const MAX_POLICIES: usize = 60;

struct Section {
    /// The anchor that links to it.
    id: &'static str,
    heading: &'static str,
    body: Markup,
}

/// The page, from the charts and their SVGs.
pub fn render(results: &Results, look: &Look, lead: &Lead, run_charts: &RunCharts, svgs: &[&str]) -> String {
    let with_svgs = || run_charts.charts.iter().zip(svgs.iter().copied());
    let experiment = &results.experiment;
    let title = title(experiment, look);
    let sections = [
        Section { id: "findings", heading: "All findings", body: findings_by_topic(results) },
        Section { id: "charts", heading: "More charts", body: embedded_charts(with_svgs().skip(run_charts.leading)) },
        Section { id: "tables", heading: "Tables", body: tables(results) },
        Section { id: "rules", heading: "Rules and policies", body: rules_and_policies(experiment) },
        Section { id: "repeat", heading: "Repeating this run", body: how_to_repeat(experiment) },
    ];
    let body = html! {
        ul.lead {
            @for headline in &lead.headlines { li { (headline.sentence) } }
        }
        p.aside { (lead.conditions) }
        @if let Some(warning) = unfinished_warning(results) {
            p.warning { (warning) }
        }
        (embedded_charts(with_svgs().take(run_charts.leading)))
        p {
            "This run played " (counted(experiment.games, "game"))
            @if experiment.cell_count() == 1 { " in " } @else { " in each of " }
            (counted(experiment.cell_count(), "cell"))
            ", a cell being one set of rules with a policy for each player. "
            "Ranges in brackets are 95% intervals."
        }
        nav {
            @for section in &sections {
                a href={ "#" (section.id) } { (section.heading) } " "
            }
        }
        main {
            @for section in &sections {
                section id=(section.id) {
                    h2 { (section.heading) }
                    (section.body)
                }
            }
        }
    };
    document(&title, look.theme, &body)
}

/// A whole page in the report's style.
pub fn document(title: &str, theme: Theme, body: &Markup) -> String {
    let theme_class = format!("{theme:?}").to_lowercase();
    let body = html! { h1 { (title) } (body) };
    Page { title, class: Some(&theme_class), style_sheet: include_str!("page.css"), body }.into_string()
}

/// The user's title. Without one, the game and what the run varies, or the rules themselves if it varies none.
pub fn title(experiment: &Experiment, look: &Look) -> String {
    if let Some(title) = &look.title {
        return title.clone();
    }
    let swept = experiment.swept();
    if swept.is_empty() {
        return experiment.rules(0, &[]);
    }
    let titles = swept.into_iter().map(|axis| experiment.title(axis));
    format!("{} by {}", experiment.kind.about().title, text::list(titles))
}

fn findings_by_topic(results: &Results) -> Markup {
    html! {
        @for same_topic in findings(results).chunk_by(|a, b| a.topic == b.topic) {
            h3 { (same_topic[0].topic) }
            @for finding in same_topic {
                p.aside { (finding.conditions) }
                ul {
                    @for sentence in &finding.sentences { li { (sentence) } }
                }
            }
        }
    }
}

fn embedded_charts<'a>(charts: impl Iterator<Item = (&'a Chart, &'a str)>) -> Markup {
    html! {
        @for (chart, svg) in charts {
            figure {
                (image(chart, svg))
                figcaption { (CHARTS) "/" (chart.name) ".svg, .png and .csv" }
            }
        }
    }
}

pub fn image(chart: &Chart, svg: &str) -> Markup {
    html! { img alt=(chart.alt_text()) src=(address_of_svg(svg)); }
}

fn tables(results: &Results) -> Markup {
    let experiment = &results.experiment;
    let side_by_side_heading =
        format!("Variants side by side, with {}", experiment.cell(experiment.main_cell()).pairing());
    let comparisons_heading = format!("One step from {}", experiment.rules(experiment.reference(), &[]));
    html! {
        @if !experiment.swept().is_empty() {
            @let side_by_side = SideBySide::of(results);
            @let notes = side_by_side.notes();
            (table(&side_by_side_heading, "summary.csv", side_by_side.sheet(), MAX_ROWS))
            @for note in notes { p.aside { (note) } }
        }
        @if results.tallies.len() > MAX_CELLS {
            (table("The lowest and highest cells", "summary.csv", readable::digest(results), MAX_ROWS))
            (table("Cells", "summary.csv", readable::cells(results, (0..results.tallies.len()).collect()), CELLS_AFTER_DIGEST))
        } @else {
            (table("Cells", "summary.csv", readable::cells(results, (0..results.tallies.len()).collect()), MAX_CELLS))
        }
        (table("Policies against each other", "matchups.csv", readable::matchups(results), MAX_ROWS))
        (table(&comparisons_heading, "comparisons.csv", readable::comparisons(results), MAX_ROWS))
    }
}

/// The first rows of a sheet, and the name of the `file` that has them all. A sheet without rows gives nothing.
fn table(heading: &str, file: &str, sheet: Sheet<'_>, max_rows: usize) -> Markup {
    let columns = sheet.columns.clone();
    let mut rows = sheet.rows();
    let shown_rows = rows.by_ref().take(max_rows).collect_vec();
    if shown_rows.is_empty() {
        return html! {};
    }
    let has_more_rows = shown_rows.len() == max_rows && rows.next().is_some();
    html! {
        h3 { (heading) }
        p.aside {
            @if has_more_rows { "These are the first " (max_rows) " rows. " }
            "All the figures are in " (file) "."
        }
        (grid(heading, &columns, &shown_rows))
    }
}

/// A table that scrolls sideways by itself on a narrow screen.
pub fn grid(label: &str, columns: &[String], rows: &[Vec<Field>]) -> Markup {
    html! {
        div.table tabindex="0" role="region" aria-label=(label) {
            table {
                thead {
                    tr { @for column in columns { th scope="col" { (column) } } }
                }
                tbody {
                    @for row in rows {
                        tr { @for field in row { td { (field) } } }
                    }
                }
            }
        }
    }
}

fn rules_and_policies(experiment: &Experiment) -> Markup {
    let about = experiment.kind.about();
    html! {
        h3 { (about.title) }
        ul {
            @for rule in about.rules { li { (rule) } }
            @for (option, spec) in experiment.listed_options().filter(|&(option, _)| !experiment.is_always_replaced(option)) {
                li { (explain_option(spec, &experiment.values_played(option))) }
            }
        }
        @if experiment.len(Axis::Preset) > 1 {
            (rule_sets(experiment))
        }
        h3 { "Policies" }
        ul {
            @for name in experiment.players().take(MAX_POLICIES) {
                li { code { (name) } ": " (name.explanation(experiment.kind)) }
            }
        }
        p.aside {
            "A turn is one player's go, whether or not anything moves. "
            "A game's length counts the turns of both players. "
            "A difference is called real only if it passes a 5% test after Holm's adjustment "
            "for all comparisons of that option and figure, and Bonferroni's for the number of options and figures. "
            "Where an expert plays or judges, it must also be larger than the expert's own faults could cause."
        }
    }
}

fn explain_option(spec: &Spec, values: &[&Value]) -> Markup {
    if let [only] = *values {
        html! { (spec.meaning(only)) }
    } else if spec.is_numeric() {
        let numbers = text::list(values.iter().map(|&value| spec.write(value)));
        html! { (text::capital(spec.help)) ": " (numbers) "." }
    } else {
        html! {
            "The " (spec.title) " varies."
            ul {
                @for &value in values {
                    li { code { (spec.write(value)) } ": " (spec.meaning(value)) }
                }
            }
        }
    }
}

/// Each preset with its rules, leaving out the options that the run sweeps.
fn rule_sets(experiment: &Experiment) -> Markup {
    let swept_options = experiment.swept().into_iter().filter(|&axis| axis != Axis::Preset).collect_vec();
    html! {
        h3 { "Rule sets" }
        ul {
            @for (place, preset) in experiment.presets.iter().enumerate() {
                @let first_cell = experiment.moved(0, Axis::Preset, place);
                li { code { (preset.name) } ": " (experiment.rules(first_cell, &swept_options)) "." }
            }
        }
    }
}

fn how_to_repeat(experiment: &Experiment) -> Markup {
    html! {
        p { "This command gives the same figures on any machine:" }
        pre { code { (writing::command(experiment)) } }
        p { "The same run as a file, experiment.toml:" }
        pre { code { (writing::to_toml(experiment)) } }
    }
}
