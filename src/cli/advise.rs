//! `puluc advise`.

use std::path::PathBuf;

use clap::Args;

use super::flags::{Printing, Seeding, Solving, Styling};
use super::output::Output;
use super::rule_flags::RuleFlags;
use crate::context::Context;
use crate::error::Result;
use crate::games::{Game, with_game};
use crate::policy::Evaluators;

use crate::run::{Answer, OutputFolder};
use crate::study::Question;
use crate::tables::{self, Format};

const EXAMPLES: &str = "\
'puluc moves --help' explains how to write a position.

Examples:
  puluc advise \"0 2 | 0 6+1\" --pieces 3 --throw 2
  puluc advise \"0x3 | 0x3\" --pieces 3 --out opening
  puluc advise --game buffa --throw 6-5-4
  puluc advise \"2 4 | 0 6\" --game buffa --track 12 --pieces 2 --dice 2 --throw 3,5 --playouts 200";

/// Show every legal move in a position, with its win chance and what it gives away
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct AdviseCommand {
    /// The position at the start of a turn [default: where play begins]
    #[arg(allow_hyphen_values = true)]
    position: Option<String>,
    /// The throw: a number, or in Buffa one for each die, such as 6-5-4 [default: every throw]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    throw: Option<String>,
    /// Have the expert play each move out this many times, instead of solving [default: only if the variant is too
    /// large]
    #[arg(long, value_name = "N")]
    playouts: Option<String>,
    /// Write advice.csv and a diagram of the position to this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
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

impl AdviseCommand {
    pub fn execute(&self, context: Context, out: &mut Output) -> Result<()> {
        let variant = self.rules.variant_beside(self.position.as_deref(), &context)?;
        with_game!(&variant, |game| self.advise(&game, context, out))
    }

    fn advise<G: Game>(&self, game: &G, context: Context, out: &mut Output) -> Result<()> {
        let [position, throw, playouts] = [&self.position, &self.throw, &self.playouts].map(Option::as_deref);
        let question = Question::read(game, position, throw, playouts, self.seeding.seed()?)?;
        let look = self.styling.look()?;
        let context = &self.solving.start(context)?;
        let folder = self.out.as_deref().map(OutputFolder::prepare).transpose()?;

        let counsel = question.answer(game, &mut Evaluators::new(context), context)?;

        if let Some(warning) = counsel.unfinished_warning() {
            context.warn(&warning);
        }
        if let Some(folder) = folder {
            folder.write(Answer::Advice, &counsel.documents(&look, context)?, context)?;
            context.note(&format!("The table and the diagram are in {}.", folder.path.display()));
        }
        if self.printing.format == Format::Table {
            return out.print(counsel.printout());
        }
        context.note(&counsel.method());
        out.sheet(tables::answers::advice(&counsel), self.printing.format)
    }
}
