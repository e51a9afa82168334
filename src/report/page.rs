//! `report.html`: one page that needs no other file.

use base64::prelude::{BASE64_STANDARD, Engine};
use itertools::Itertools;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::findings::findings;
use super::{CHARTS, Chart, Look, readable};
use crate::experiment::{Axis, Experiment};
use crate::study::Results;
use crate::tables::Sheet;
use crate::text;
use crate::text::counted;

/// Longer tables are left to the CSV files.
const MAX_ROWS: usize = 60;
const MAX_CELLS: usize = 200;

/// The page, from each chart with its SVG.
pub fn render<'a>(results: &Results, look: &Look, charts: impl Iterator<Item = (&'a Chart, &'a str)>) -> String {
    let experiment = &results.experiment;
    let title = look.title.clone().unwrap_or_else(|| usual_title(experiment));
    let sections = [
        ("findings", "Findings", findings_of(results)),
        ("charts", "Charts", html! { @for (chart, svg) in charts { (figure(chart, svg)) } }),
        ("tables", "Tables", tables(results)),
        ("rules", "Rules and policies", rules(experiment)),
        ("repeat", "Repeating this run", repeating(experiment)),
    ];
    let page = html! {
        (DOCTYPE)
        html lang="en" class=(format!("{:?}", look.theme).to_lowercase()) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                // An empty icon keeps browsers from asking for one.
                link rel="icon" href="data:,";
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { (title) }
                p {
                    "This run played " (counted(experiment.games, "game")) " in each of " (counted(experiment.cell_count(), "cell"))
                    ", a cell being one set of rules with a policy for each player. Ranges in brackets are 95% intervals."
                }
                @if let Some(warning) = super::summary::unfinished_warning(results) { p.warning { (warning) } }
                nav { @for (id, heading, _) in &sections { a href={ "#" (id) } { (heading) } " " } }
                main { @for (id, heading, body) in &sections { section id=(id) { h2 { (heading) } (body) } } }
            }
        }
    };
    page.into_string()
}

fn usual_title(experiment: &Experiment) -> String {
    match text::list(experiment.swept().into_iter().map(|axis| experiment.title(axis))) {
        swept if swept.is_empty() => experiment.rules(0, &[]),
        swept => format!("{} by {swept}", experiment.kind.about().title),
    }
}

fn findings_of(results: &Results) -> Markup {
    html! {
        @for topic in findings(results).chunk_by(|a, b| a.topic == b.topic) {
            h3 { (topic[0].topic) }
            @for finding in topic {
                p.aside { (finding.conditions) }
                ul { @for sentence in &finding.sentences { li { (sentence) } } }
            }
        }
    }
}

fn figure(chart: &Chart, svg: &str) -> Markup {
    html! {
        figure {
            img alt=(chart.alt_text()) src={ "data:image/svg+xml;base64," (BASE64_STANDARD.encode(svg)) };
            figcaption { (CHARTS) "/" (chart.name) ".svg and .png" }
        }
    }
}

fn tables(results: &Results) -> Markup {
    html! {
        @if results.tallies.len() > MAX_CELLS {
            (table("The lowest and highest cells", "summary.csv", readable::digest(results), MAX_ROWS))
        }
        (table("Cells", "summary.csv", readable::cells(results), if results.tallies.len() > MAX_CELLS { 20 } else { MAX_CELLS }))
        (table("Policies against each other", "matchups.csv", readable::matchups(results), MAX_ROWS))
        (table(&format!("One step from {}", results.experiment.rules(results.experiment.reference(), &[])), "comparisons.csv", readable::comparisons(results), MAX_ROWS))
    }
}

fn table(heading: &str, file: &str, sheet: Sheet<'_>, most: usize) -> Markup {
    let (columns, rows) = (sheet.columns.clone(), sheet.rows().take(most + 1).collect_vec());
    html! {
        @if !rows.is_empty() {
            h3 { (heading) }
            p.aside { @if rows.len() > most { "These are the first " (most) " rows. " } "All the figures are in " (file) "." }
            div.table tabindex="0" role="region" aria-label=(heading) {
                table {
                    thead { tr { @for column in &columns { th scope="col" { (column) } } } }
                    tbody { @for row in rows.iter().take(most) { tr { @for field in row { td { (field) } } } } }
                }
            }
        }
    }
}

fn rules(experiment: &Experiment) -> Markup {
    let about = experiment.kind.about();
    let settings = experiment.kind.specs().iter().enumerate().map(|(option, spec)| {
        let of_presets = experiment.presets.iter().map(|preset| preset.variant.get(option)).unique().collect_vec();
        let values = if experiment.options[option].is_empty() { &of_presets } else { &experiment.options[option] };
        match values[..] {
            [only] => html! { (spec.meaning(only)) },
            _ if spec.is_numeric() => html! { (text::capital(spec.help)) ": " (text::list(values.iter().map(|&value| spec.write(value)))) "." },
            _ => html! { "The " (spec.title) " varies." ul { @for &value in values { li { code { (spec.write(value)) } ": " (spec.meaning(value)) } } } },
        }
    });
    html! {
        h3 { (about.title) }
        ul { @for rule in about.rules { li { (rule) } } @for setting in settings { li { (setting) } } }
        @if experiment.len(Axis::Preset) > 1 {
            h3 { "Rule sets" }
            ul { @for place in 0..experiment.len(Axis::Preset) {
                li { code { (experiment.presets[place].name) } ": " (experiment.rules(experiment.moved(0, Axis::Preset, place), &experiment.swept()[1..])) "." }
            } }
        }
        h3 { "Policies" }
        ul { @for name in experiment.players().take(MAX_ROWS) { li { code { (name) } ": " (name.explanation(experiment.kind)) } } }
        p.aside {
            "A turn is one player's go, whether or not anything moves. A game's length counts the turns of both players. \
             A difference is called real only if it passes a 5% test after Holm's adjustment for all comparisons of that option and figure."
        }
    }
}

fn repeating(experiment: &Experiment) -> Markup {
    html! {
        p { "This command gives the same figures on any machine:" }
        pre { code { (experiment.command()) } }
        p { "The same run as a file, experiment.toml:" }
        pre { code { (experiment.to_toml()) } }
    }
}
