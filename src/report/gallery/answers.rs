//! The charts of the commands that need no run: odds, claims, positions and single games.

use super::gauges;
use crate::policy::JudgedBy;
use crate::report::Chart;
use crate::report::chart::{Datum, Gauge, Ink, Mark, Panel, Plot, Row, Rows, Series};
use crate::stats::{Estimate, Unit};
use crate::study::{Claim, Odds, Subject, WinChances};
use crate::text::capital;

/// A bar for the exact odds of each throw, and a dot for its counted share. `source` names the dots in the legend.
pub(super) fn odds_plot(odds: &Odds, source: &str) -> Plot {
    let mut exact = Vec::new();
    let mut counted = Vec::new();
    for row in &odds.rows {
        let x = f64::from(row.value);
        exact.push((x, exact_datum(row.odds.to_f64())));
        counted.push((x, row.share().map(Datum::from)));
    }
    let series = vec![
        Series { label: "exact odds".to_owned(), ink: Ink::Pale, mark: Mark::Bar, points: exact },
        Series { label: source.to_owned(), ink: Ink::Plain, mark: Mark::Dot, points: counted },
    ];
    Plot {
        across: odds.subject.noun().to_owned(),
        names: &[],
        gauge: gauges::from_zero(&format!("share of {}", odds.subject.plural()), Unit::Percent),
        panels: vec![Panel { title: String::new(), series }],
    }
}

/// `source` is where the counts came from: "simulated" or "observed".
pub fn of_odds(odds: &Odds, source: &str, subtitle: String, footer: String) -> Chart {
    let name = if odds.subject == Subject::Sums { "odds-sums" } else { "odds" };
    let title = format!("{} {} against their exact odds", capital(source), odds.subject.plural());
    Chart { name: name.to_owned(), title, subtitle, footer, body: Box::new(odds_plot(odds, source)) }
}

/// A row for each piece of evidence, with a line at each of the claim's thresholds.
pub fn of_claim(number: usize, claim: &Claim, rules: &str, footer: &str) -> Chart {
    let test = claim.test;
    let rows = claim.evidence.iter().map(|evidence| Row {
        group: evidence.group.clone(),
        label: evidence.label.clone(),
        ink: Ink::Plain,
        datum: evidence.estimate.map(Datum::from),
    });
    let gauge = Gauge {
        label: test.label.to_owned(),
        unit: test.unit,
        marks: test.marks.to_vec(),
        from_zero: test.marks.is_empty(),
    };
    Chart {
        name: format!("claim-{number}"),
        title: format!("“{}” Verdict: {}", test.statement, claim.verdict),
        subtitle: format!("{rules}. {}", test.measure),
        footer: format!("{} {footer}", test.threshold),
        body: Box::new(Rows { gauge, rows: rows.collect() }),
    }
}

/// The first player's chance before turn 1 and after every turn.
pub fn of_win_chances(name: String, chances: &WinChances, subtitle: String, footer: String) -> Chart {
    let label = match chances.judged_by {
        JudgedBy::Solver => "first player's chance to win under best play",
        JudgedBy::Expert => "first player's chance to win, as the expert judges it",
    };
    let points = chances.by_turn.iter().enumerate().map(|(turn, &chance)| (turn as f64, exact_datum(chance))).collect();
    let series = vec![Series { label: String::new(), ink: Ink::Plain, mark: Mark::Curve, points }];
    let plot = Plot {
        across: "turns played, both players".to_owned(),
        names: &[],
        gauge: Gauge { from_zero: true, ..gauges::win_rate(label) },
        panels: vec![Panel { title: String::new(), series }],
    };
    Chart { name, title: "How the game swung".to_owned(), subtitle, footer, body: Box::new(plot) }
}

fn exact_datum(value: f64) -> Option<Datum> {
    Some(Datum::from(Estimate::exact(value)))
}
