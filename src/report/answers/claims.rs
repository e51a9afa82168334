//! The claims, their evidence and their verdicts.

use itertools::Itertools;

use crate::chance::Seed;
use crate::chart::Look;
use crate::commentary::claims::words;
use crate::context::Context;
use crate::document::Document;
use crate::error::Result;
use crate::games::Variant;
use crate::report::{self, FileContent};
use crate::study::{Claim, Evidence};
use crate::text::counted;
use crate::{gallery, tables};

pub struct ClaimsReport<'a> {
    pub variant: &'a Variant,
    pub games: u64,
    pub seed: Seed,
    pub claims: &'a [Claim],
}

impl ClaimsReport<'_> {
    fn sample(&self) -> String {
        format!(
            "{} for each simulated figure and order of play, from random seed {}.",
            counted(self.games, "game"),
            self.seed
        )
    }

    pub fn printout(&self) -> Document {
        let mut out = Document::default();
        out.line(format!("{}. {}", self.variant, self.sample()));
        for (number, Claim { kind, evidence, verdict }) in (1..).zip(self.claims) {
            let test = words(*kind);
            out.line(format!("\n{number}. {}\n   Verdict: {verdict}.", test.statement));
            out.item("   Measure: ", test.measure);
            out.item("   Threshold: ", test.threshold);
            let in_words = |evidence: &Evidence| match evidence.estimate {
                Some(figure) => format!("{} {}", evidence.label, figure.text(test.unit, "")),
                None => format!("{} (no figure)", evidence.label),
            };
            for group in evidence.chunk_by(|a, b| a.group == b.group) {
                out.item("   - ", format!("{}: {}", group[0].group, group.iter().map(in_words).join("; ")));
            }
        }
        out
    }

    /// The table, and with a `look` a chart of each claim.
    pub fn documents(&self, look: Option<&Look>, context: &Context) -> Result<Vec<FileContent>> {
        let mut documents = vec![FileContent::new("claims.csv", tables::answers::claims(self.claims).into_csv())];
        if let Some(look) = look {
            let chart = |(number, claim)| gallery::of_claim(number, claim, self.variant, &self.sample());
            let charts = (1..).zip(self.claims).map(chart).collect_vec();
            documents.extend(report::draw(&charts, look, context)?.into_iter().map(FileContent::among_charts));
        }
        Ok(documents)
    }
}
