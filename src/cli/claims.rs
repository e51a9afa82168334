//! `puluc claims`.

use std::path::PathBuf;

use clap::Args;
use itertools::Itertools;

use super::flags::{Printing, Seeding, Solving, Styling};
use super::output::Output;
use super::rule_flags::RuleFlags;
use crate::error::{Error, Result};
use crate::experiment::MAX_GAMES;
use crate::games::GameKind;
use crate::report::{CHARTS, gallery, write_charts};
use crate::run::folder;
use crate::study::{Claim, Claims};
use crate::tables::{Field, Format, Sheet, starred};
use crate::text;

const EXAMPLES: &str = "\
Examples:
  puluc claims --pieces 3 --games 20k
  puluc claims --pieces 3 --face-up 0.6 --games 20k --out claims";

/// Test eight things that players say about Puluc
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct ClaimsCommand {
    /// Games behind each simulated figure
    #[arg(long, value_name = "N", default_value = "200k", allow_negative_numbers = true)]
    games: String,
    /// The folder for claims.csv and a chart of each claim [default: results/claims-...]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write no charts
    #[arg(long)]
    no_charts: bool,
    #[command(flatten)]
    seeding: Seeding,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    styling: Styling,
    #[command(flatten)]
    solving: Solving,
}

impl ClaimsCommand {
    pub fn execute(&self, out: &mut Output) -> Result<()> {
        let (variant, seed, look) = (self.rules.variant()?, self.seeding.seed()?, self.styling.look()?);
        if variant.kind() != GameKind::Puluc {
            return Err(Error::invalid("the claims are about Puluc", "leave out --game"));
        }
        let (games, solver) = (text::count("games", &self.games, 1..=MAX_GAMES)?, self.solving.start()?);
        let hash = xxhash_rust::xxh3::xxh3_64(format!("{};{seed};{games}", variant.key()).as_bytes());
        let folder = self.out.clone().unwrap_or_else(|| format!("results/claims-{:06x}", hash >> 40).into());
        folder::make_folder(&folder)?;
        let claims = Claims::test(&variant, games, seed, &solver)?;
        let sample = format!("{} for each simulated figure and seating, seed {seed}.", text::counted(games, "game"));
        folder::write_file(&folder.join("claims.csv"), |file| sheet(&claims).write(Format::Csv, file))?;
        if !self.no_charts {
            let charts = (1..)
                .zip(&claims)
                .map(|(number, claim)| gallery::of_claim(number, claim, &variant.to_string(), &sample));
            write_charts(&charts.collect_vec(), &look, &folder.join(CHARTS))?;
        }
        if self.printing.format == Format::Table {
            out.line(format!("{variant}. {sample}"))?;
            (1..).zip(&claims).try_for_each(|(number, claim)| print(number, claim, out))?;
        } else {
            out.sheet(sheet(&claims), self.printing.format)?;
        }
        out.flush().map(|()| solver.progress.note(&format!("\nThe results are in {}.", folder.display())))
    }
}

fn print(number: u32, Claim { test, evidence, verdict }: &Claim, out: &mut Output) -> Result<()> {
    out.line(format!("\n{number}. {}\n   Verdict: {verdict}.", test.statement))?;
    out.paragraph("   Measure: ", test.measure)?;
    out.paragraph("   Threshold: ", test.threshold)?;
    evidence.chunk_by(|a, b| a.group == b.group).try_for_each(|group| {
        let figures = group.iter().map(|each| {
            format!(
                "{} {}",
                each.label,
                each.estimate.map_or("(no figure)".to_owned(), |figure| figure.text(test.unit, ""))
            )
        });
        out.paragraph("   - ", &format!("{}: {}", group[0].group, figures.format("; ")))
    })
}

fn sheet(claims: &[Claim]) -> Sheet<'_> {
    let groups = (1u32..).zip(claims).map(|(number, Claim { test, evidence, verdict })| {
        let rows = evidence.iter().map(|each| {
            let wording = [test.label, test.measure, test.threshold].map(Field::text).to_vec();
            [vec![Field::text(&each.group), Field::text(&each.label)], starred(each.estimate), wording].concat()
        });
        (vec![number.into(), Field::text(test.statement), Field::text(verdict)], rows.collect())
    });
    Sheet::grouped(
        ["claim", "statement", "verdict", "group", "figure", "estimate*", "unit", "measure", "threshold"],
        groups,
    )
}
