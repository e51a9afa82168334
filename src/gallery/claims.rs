//! The chart of a claim.

use itertools::Itertools;

use crate::chart::{Chart, Datum, Gauge, Ink, Row, Rows};
use crate::commentary::claims::{ASIDE, words};
use crate::games::Variant;
use crate::study::{Claim, Evidence};
use crate::text::capital;

/// A row for each piece of evidence, with a line at each of the claim's thresholds.
pub fn of_claim(number: usize, claim: &Claim, variant: &Variant, footer: &str) -> Chart {
    let test = words(claim.kind);
    let (plotted, asides): (Vec<&Evidence>, Vec<&Evidence>) =
        claim.evidence.iter().partition(|evidence| !evidence.is_aside);

    // Labels that come again in every group are told apart by colour.
    let labels = plotted.iter().map(|evidence| &evidence.label).unique().collect_vec();
    let ink = |evidence: &Evidence| match labels.iter().position(|&label| *label == evidence.label) {
        Some(place) if labels.len() == 2 && plotted.len() > 2 => Ink::Series(place),
        _ => Ink::Plain,
    };
    // Without its aside, the one group that is left says better than the claim what the axis measures.
    let only_group = plotted.first().map(|evidence| &evidence.group).filter(|_| !asides.is_empty());
    let rows = plotted.iter().map(|evidence| Row {
        group: if only_group.is_some() { String::new() } else { capital(&evidence.group) },
        label: capital(&evidence.label),
        remark: None,
        ink: ink(evidence),
        datum: evidence.estimate.map(Datum::from),
    });
    let gauge = Gauge {
        marks: test.marks.to_vec(),
        from_zero: test.marks.is_empty(),
        ..Gauge::from_zero(only_group.map_or(test.label, String::as_str), test.unit)
    };

    let is_overridden = |option: usize| test.overrides.contains(&variant.kind().specs()[option].name);
    let rules = variant.describe(|option| variant.is_notable(option) && !is_overridden(option));
    let tell = |evidence: &&Evidence| Some(ASIDE.replace("{}", &evidence.estimate?.text(test.unit, "")));
    let notes = asides.iter().filter_map(tell).chain([test.threshold, footer].map(str::to_owned));
    let title = format!("“{}” Verdict: {}", test.statement, claim.verdict);
    let (subtitle, footer) = (format!("{rules}. {}", test.measure), notes.collect_vec().join(" "));
    Chart::new(&format!("claim-{number}"), title, subtitle, footer, Rows::new(gauge, rows.collect()))
}
