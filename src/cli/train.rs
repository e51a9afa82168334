//! `puluc train`.

use clap::Args;

use super::flags::{Printing, Seeding, Solving};
use super::output::Output;
use super::rule_flags::RuleFlags;
use crate::context::Context;
use crate::error::Result;
use crate::experiment::Settings;
use crate::experiment::warnings::warn_about;
use crate::games::GameKind;
use crate::report::answers;
use crate::study::train_and_measure;
use crate::tables;
use crate::text;

const MAX_GAMES: u64 = 1_000_000_000;

const EXAMPLES: &str = "\
Every command finds or trains the experts that it needs, so this one is never required. Rule options take lists and ranges, as in
'puluc run'. A variant always gives the same expert: the seed decides only the games that measure it.

Examples:
  puluc train --pieces 3 --rule 8,8.1
  puluc train --game buffa --track 12 --pieces 1";

/// Show how good the expert of each variant is, and train it first if none comes with the program
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct TrainCommand {
    /// Games in each seat against each opponent [default: 5000 for Puluc, 100 for Buffa]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    games: Option<String>,
    #[command(flatten)]
    seeding: Seeding,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    solving: Solving,
}

impl TrainCommand {
    pub fn execute(&self, context: Context, out: &mut Output) -> Result<()> {
        let settings =
            self.rules.over(Settings::default()).with("policies", "expert").with("seed", self.seeding.seed()?);
        let mut experiment = settings.resolve_one()?;
        experiment.games = match (&self.games, experiment.kind) {
            (Some(games), _) => text::count("games", games, 1..=MAX_GAMES)?,
            (None, GameKind::Puluc) => 5000,
            (None, GameKind::Buffa) => 100,
        };
        let context = &self.solving.start(context)?;
        warn_about(&experiment, context);

        let strengths = train_and_measure(&experiment, context)?;

        out.answer(
            self.printing.format,
            || answers::train::printout(&experiment, &strengths),
            tables::answers::strengths(&experiment, &strengths),
        )
    }
}
