//! `puluc claims`.

use std::path::PathBuf;

use clap::Args;
use xxhash_rust::xxh3::xxh3_64;

use super::flags::{Printing, Seeding, Solving, Styling};
use super::output::Output;
use super::rule_flags::RuleFlags;
use crate::chance::Seed;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::experiment::MAX_GAMES;
use crate::games::{GameKind, Variant};
use crate::report::answers::claims::ClaimsReport;
use crate::run::{Answer, OutputFolder, folder_in_results};
use crate::study::Claims;
use crate::tables;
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
    pub fn execute(&self, context: Context, out: &mut Output) -> Result<()> {
        let variant = self.rules.variant()?;
        let seed = self.seeding.seed()?;
        let look = self.styling.look()?;
        if variant.kind() != GameKind::Puluc {
            return Err(Error::invalid("the claims are about Puluc", "leave out --game"));
        }
        if variant.has_opening() {
            let cause = "the claims are about whole games between sides that start level";
            return Err(Error::invalid(cause, "leave out --handicap and --start; 'puluc run' takes them"));
        }
        let games = text::count("games", &self.games, 1..=MAX_GAMES)?;
        let context = &self.solving.start(context)?;
        let folder = OutputFolder::prepare(&self.out.clone().unwrap_or_else(|| usual_folder(&variant, seed, games)))?;

        let claims = Claims::test(&variant, games, seed, context)?;

        let report = ClaimsReport { variant: &variant, games, seed, claims: &claims };
        folder.write(Answer::Claims, &report.documents((!self.no_charts).then_some(&look), context)?, context)?;
        out.answer(self.printing.format, || report.printout(), tables::answers::claims(&claims))?;
        out.flush()?;
        context.note(&format!("\nThe results are in {}.", folder.path.display()));
        Ok(())
    }
}

fn usual_folder(variant: &Variant, seed: Seed, games: u64) -> PathBuf {
    folder_in_results("claims", xxh3_64(format!("{};{seed};{games}", variant.key()).as_bytes()))
}
