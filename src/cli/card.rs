//! `puluc card`.

use std::path::PathBuf;

use clap::Args;

use super::coach::{Coached, Coaching, Effort};
use super::flags::Solving;
use super::output::Output;
use super::rule_flags::RuleFlags;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::games::with_game;
use crate::report::card::Card;
use crate::report::{Look, PAGE_EXTENSIONS};
use crate::run::OutputFile;

const EXAMPLES: &str = "\
Open the page in a browser, and print it lengthwise on A4 or Letter.

Examples:
  puluc card --out card.html
  puluc card --track 7 --pieces 3 --rule 8.1 --title \"Puluc for Year 4\" --out class.html";

/// Write a page to print: a board to play on, the rules, the odds and the rules of thumb
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct CardCommand {
    /// The page to write
    #[arg(long, value_name = "FILE.html", default_value = "card.html")]
    out: PathBuf,
    /// A heading in place of the game's name
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// The most words in a rule of thumb
    #[arg(long, value_name = "N", default_value = "3", allow_negative_numbers = true)]
    words: String,
    #[command(flatten)]
    coaching: Coaching,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    solving: Solving,
}

impl CardCommand {
    pub fn execute(&self, context: Context, out: &mut Output) -> Result<()> {
        let variant = self.rules.variant()?;
        if let Some(reason) = variant.why_endless() {
            let cause = format!("a game by these rules may never end: {reason}");
            return Err(Error::invalid(cause, "change that rule; a card is for a game that people can finish"));
        }
        let title = self.title.as_deref().map(|title| Look::check_line("title", title)).transpose()?;
        let context = &self.solving.start(context)?;
        let file = OutputFile::prepare(&self.out, &PAGE_EXTENSIONS)?;

        let level = variant.without_opening();
        let Coached { against, lessons } =
            with_game!(&level, |game| self.coaching.coach(&game, &self.words, Effort::Quick, context))?;

        let card = Card { variant: &variant, title: title.as_deref(), lessons: &lessons, against: &against };
        file.write(card.page(), context)?;
        out.line(self.out.display())
    }
}
