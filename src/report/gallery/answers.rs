//! The charts of the commands that need no run: odds, claims, positions and single games.

use crate::report::Chart;
use crate::report::chart::{Datum, Gauge, Ink, Mark, Panel, Plot, Row, Rows, Series};
use crate::stats::{Estimate, Unit};
use crate::study::{Claim, Odds, OddsRow, Subject};

pub(super) fn odds_plot(odds: &Odds, source: &str) -> Plot {
    let series = |label: &str, ink, mark, estimate: fn(&OddsRow) -> Option<Estimate>| {
        let points = odds.rows.iter().map(|row| (row.value.into(), estimate(row).map(Datum::from)));
        Series { label: label.to_owned(), ink, mark, points: points.collect() }
    };
    let series = vec![
        series("exact odds", Ink::Pale, Mark::Bar, |row| Some(Estimate::exact(row.odds.to_f64()))),
        series(source, Ink::Plain, Mark::Dot, OddsRow::share),
    ];
    let gauge = Gauge {
        label: format!("share of {}", odds.subject.plural()),
        unit: Unit::Percent,
        marks: Vec::new(),
        from_zero: true,
    };
    Plot {
        across: odds.subject.noun().to_owned(),
        names: &[],
        gauge,
        panels: vec![Panel { title: String::new(), series }],
    }
}

/// `source` is where the counts came from: "simulated" or "observed".
pub fn of_odds(odds: &Odds, source: &str, subtitle: String, footer: String) -> Chart {
    let name = if odds.subject == Subject::Sums { "odds-sums" } else { "odds" }.to_owned();
    let title = format!("{} {} against their exact odds", crate::text::capital(source), odds.subject.plural());
    Chart { name, title, subtitle, footer, body: Box::new(odds_plot(odds, source)) }
}

pub fn of_claim(number: usize, Claim { test, evidence, verdict }: &Claim, rules: &str, footer: &str) -> Chart {
    let rows = evidence.iter().map(|each| Row {
        group: each.group.clone(),
        label: each.label.clone(),
        ink: Ink::Plain,
        datum: each.estimate.map(Datum::from),
    });
    let gauge = Gauge {
        label: test.label.to_owned(),
        unit: test.unit,
        marks: test.marks.to_vec(),
        from_zero: test.marks.is_empty(),
    };
    Chart {
        name: format!("claim-{number}"),
        title: format!("“{}” Verdict: {verdict}", test.statement),
        subtitle: format!("{rules}. {}", test.measure),
        footer: format!("{} {footer}", test.threshold),
        body: Box::new(Rows { gauge, rows: rows.collect() }),
    }
}

/// The first player's chance before turn 1 and after every turn.
pub fn of_win_chances(name: String, chances: &[f64], subtitle: String, footer: String) -> Chart {
    let points =
        chances.iter().enumerate().map(|(turn, &chance)| (turn as f64, Some(Estimate::exact(chance).into()))).collect();
    let series = vec![Series { label: String::new(), ink: Ink::Plain, mark: Mark::Curve, points }];
    let gauge = Gauge {
        label: "first player's chance to win under best play".to_owned(),
        unit: Unit::Percent,
        marks: vec![0.5],
        from_zero: true,
    };
    let plot = Plot {
        across: "turns played, both players".to_owned(),
        names: &[],
        gauge,
        panels: vec![Panel { title: String::new(), series }],
    };
    Chart { name, title: "How the game swung".to_owned(), subtitle, footer, body: Box::new(plot) }
}
