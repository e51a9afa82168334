//! `report.md`: the report's words and charts, to paste into a blog.

use itertools::Itertools;

use super::CHARTS;
use super::page::title;
use super::summary::unfinished_warning;
use crate::chart::{Chart, Look};
use crate::experiment::writing;
use crate::findings::{Lead, findings};
use crate::gallery::RunCharts;
use crate::study::Results;

/// The signs that some dialect of Markdown reads as markup within a line.
const MARKUP: &str = "\\`*_[]>#|~${}";

pub fn render(results: &Results, look: &Look, lead: &Lead, run_charts: &RunCharts) -> String {
    let experiment = &results.experiment;
    let (leading, other_charts) = run_charts.charts.split_at(run_charts.leading);

    let mut blocks = vec![
        format!("# {}", as_text(&title(experiment, look))),
        list(lead.headlines.iter().map(|headline| &headline.sentence)),
        as_text(&lead.conditions),
    ];
    blocks.extend(unfinished_warning(results).map(|warning| format!("> {}", as_text(&warning))));
    blocks.extend(leading.iter().map(image));

    blocks.push("## All findings".to_owned());
    blocks.push(
        "Ranges in brackets are 95% intervals. A cell is one set of rules with a policy for each player.".to_owned(),
    );
    for same_topic in findings(results).chunk_by(|a, b| a.topic == b.topic) {
        blocks.push(format!("### {}", as_text(&same_topic[0].topic)));
        for finding in same_topic {
            blocks.push(format!("{}:", as_text(&finding.conditions)));
            blocks.push(list(&finding.sentences));
        }
    }

    blocks.push("## More charts".to_owned());
    blocks.extend(other_charts.iter().map(image));
    blocks.push("## Repeating this run".to_owned());
    blocks.push(writing::command(experiment).lines().map(|line| format!("    {line}")).join("\n"));
    blocks.join("\n\n") + "\n"
}

fn list<'a>(sentences: impl IntoIterator<Item = &'a String>) -> String {
    sentences.into_iter().map(|sentence| format!("- {}", as_text(sentence))).join("\n")
}

fn image(chart: &Chart) -> String {
    format!("![{}]({CHARTS}/{}.png)", as_text(&chart.alt_text()), chart.name)
}

/// Text on one line, with nothing in it that would be read as markup.
fn as_text(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            // Not every dialect takes a backslash before these two.
            '<' => escaped.push_str("&lt;"),
            '&' => escaped.push_str("&amp;"),
            '\n' | '\r' => escaped.push(' '),
            sign if MARKUP.contains(sign) => escaped.extend(['\\', sign]),
            other => escaped.push(other),
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_users_text_stays_text() {
        assert_eq!(as_text("<b>my_own</b>\n*[a](b)* & co"), r"&lt;b\>my\_own&lt;/b\> \*\[a\](b)\* &amp; co");
    }
}
