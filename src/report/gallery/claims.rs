//! The chart of a claim.

use crate::report::Chart;
use crate::report::chart::{Datum, Gauge, Ink, Row, Rows};
use crate::study::Claim;
use crate::text::capital;

/// A row for each piece of evidence, with a line at each of the claim's thresholds.
pub fn of_claim(number: usize, claim: &Claim, rules: &str, footer: &str) -> Chart {
    let test = claim.test;
    let rows = claim.evidence.iter().map(|evidence| Row {
        group: capital(&evidence.group),
        label: capital(&evidence.label),
        remark: None,
        ink: Ink::Plain,
        datum: evidence.estimate.map(Datum::from),
    });
    let gauge = Gauge {
        marks: test.marks.to_vec(),
        from_zero: test.marks.is_empty(),
        ..Gauge::from_zero(test.label, test.unit)
    };
    Chart {
        name: format!("claim-{number}"),
        title: format!("“{}” Verdict: {}", test.statement, claim.verdict),
        subtitle: format!("{rules}. {}", test.measure),
        footer: format!("{} {footer}", test.threshold),
        credit: None,
        body: Box::new(Rows::new(gauge, rows.collect())),
    }
}
