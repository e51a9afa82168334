//! The odds of the throws, beside simulated or real ones.

use itertools::Itertools;

use crate::chance::{Seed, Sticks};
use crate::context::Context;
use crate::error::Result;
use crate::games::Variant;
use crate::report::{self, Document, Look, Printout, gallery};
use crate::stats::Unit;
use crate::study::{Agreement, Odds, OddsRow, SticksTest};
use crate::tables::{self, Columns, Sheet};
use crate::text::{counted, grouped};

pub const TABLE: &str = "odds.csv";

/// Tables of throws, and what there is to say about them.
pub struct OddsReport {
    /// The game and its sticks or dice.
    rules: String,
    pub tables: Vec<Odds>,
    /// "simulated" or "observed".
    source: &'static str,
    pub sentences: Vec<String>,
    /// How many throws there were, for the foot of a chart.
    sample: String,
}

impl OddsReport {
    pub fn of_simulation(variant: &Variant, tables: Vec<Odds>, trials: u64, seed: Seed) -> Self {
        Self {
            rules: rules_of_chance(variant),
            sentences: tables.iter().map(verdict_on_simulation).collect(),
            tables,
            source: "simulated",
            sample: format!("{}, seed {seed}.", counted(trials, "throw")),
        }
    }

    pub fn of_real_throws(variant: &Variant, test: SticksTest) -> Result<Self> {
        let mut sentences = vec![
            verdict_on_sticks(&test),
            format!(
                "The fitted face_up, each stick's chance to land face up, is {}.",
                test.face_up.text(Unit::Plain, "")
            ),
        ];
        if test.no_chance_fits {
            sentences.push(
                "No single chance explains these throws: the sticks may differ from each other, or fall together."
                    .to_owned(),
            );
        }
        let other_flags = variant.clone().with("face_up", "0.5")?.flags();
        sentences
            .push(format!("To play with such sticks: puluc run{other_flags} --face-up {}", test.nearest_setting()));
        Ok(Self {
            rules: rules_of_chance(variant),
            sample: format!("{}.", counted(test.odds.total(), "real throw")),
            tables: vec![test.odds],
            source: "observed",
            sentences,
        })
    }

    pub fn printout(&self) -> Printout<'_> {
        let mut out = Printout::default();
        out.line(&self.rules);
        out.blank_line();
        for odds in &self.tables {
            out.table(self.readable(odds));
            out.blank_line();
        }
        for sentence in &self.sentences {
            out.paragraph(sentence);
        }
        out
    }

    fn readable<'a>(&self, odds: &'a Odds) -> Sheet<'a> {
        Columns::<&OddsRow>::new()
            .column(odds.subject.noun(), |row| row.value.to_string())
            .column("exact odds", |row| row.odds.to_string())
            .column("expected", |row| Unit::Percent.write(row.odds.to_f64(), 3))
            .column("times", |row| grouped(row.times))
            .column(&format!("{} share (95%)", self.source), |row| {
                row.share().map(|share| share.text(Unit::Percent, ""))
            })
            .column("z", |row| row.z().map(|z| Unit::Plain.write(z, 2)))
            .sheet(&odds.rows)
    }

    pub fn documents(&self, look: &Look, context: &Context) -> Result<Vec<Document>> {
        let chart = |odds: &Odds| {
            let footer = format!("{} Test of fit: {}.", self.sample, odds.fit());
            gallery::of_odds(odds, self.source, self.rules.clone(), footer)
        };
        let mut documents = report::draw(&self.tables.iter().map(chart).collect_vec(), look, context)?;
        documents.push(Document::new(TABLE, tables::answers::odds(&self.tables).into_csv()));
        Ok(documents)
    }
}

fn rules_of_chance(variant: &Variant) -> String {
    variant.describe(|option| variant.kind().specs()[option].changes_odds)
}

fn verdict_on_simulation(odds: &Odds) -> String {
    let fit = odds.fit();
    let thrown = format!("The {} simulated {}", grouped(odds.total()), odds.subject.plural());
    if fit.rejects() {
        format!(
            "{thrown} do not fit the exact odds ({fit}); true odds fail this test for one seed in 20, so try another."
        )
    } else {
        format!("{thrown} agree with the exact odds ({fit}).")
    }
}

fn verdict_on_sticks(test: &SticksTest) -> String {
    let fit = test.fit;
    let throws = counted(test.odds.total(), "throw");
    let tested = test.sticks.face_up;
    let sticks =
        if tested == Sticks::STANDARD.face_up { "fair sticks".to_owned() } else { format!("sticks at {tested}") };
    match test.agreement {
        Agreement::Rejected => format!("These {throws} do not fit {sticks} ({fit})."),
        Agreement::Doubtful => format!(
            "These {throws} pass the test against {sticks} ({fit}), but the fitted chance leaves {tested} out: \
             throw more to settle it."
        ),
        Agreement::TooFewThrows => {
            format!("With {throws} there are too few to tell: they fit {sticks} ({fit}), but quite uneven ones too.")
        }
        Agreement::Agrees => format!("These {throws} agree with {sticks} ({fit})."),
    }
}
