//! `puluc card`.

use std::path::PathBuf;

use clap::Args;

use super::coach::{Coached, Coaching, Effort};
use super::flags::Solving;
use super::output::Output;
use super::rule_flags::RuleFlags;
use crate::chance::Seed;
use crate::chart::Look;
use crate::context::Context;
use crate::document::PAGE_EXTENSIONS;
use crate::engine::Contest;
use crate::error::{Error, Result};
use crate::games::{Game, with_game};
use crate::pages::card::Card;
use crate::policy::Player;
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
        let title = Look::checked_line("title", self.title.as_deref())?;
        let context = &self.solving.start(context)?;
        with_game!(&variant, |game| check_that_games_end(&game, context))?;
        let file = OutputFile::prepare(&self.out, &PAGE_EXTENSIONS)?;

        let level = variant.without_opening();
        let Coached { against, lessons } =
            with_game!(&level, |game| self.coaching.coach(&game, &self.words, Effort::Quick, context))?;

        let card = Card { variant: &variant, title: title.as_deref(), lessons: &lessons, against: &against };
        file.write(card.page(), context)?;
        out.line(self.out.display())
    }
}

/// Some rules that allow an endless game hardly ever lead to one, so a few games between random players decide.
fn check_that_games_end<G: Game>(game: &G, context: &Context) -> Result<()> {
    const TRIAL_GAMES: u64 = 200;
    const MAX_TURNS: u32 = 10_000;
    let Some(reason) = game.variant().why_endless() else { return Ok(()) };
    let random = Player::new(game, "random")?;
    let mut contest = Contest::between(game, [random.clone(), random], Seed::default());
    contest.max_turns = MAX_TURNS;
    if contest.play_here(TRIAL_GAMES, context)?.unfinished() == 0 {
        return Ok(());
    }
    let cause = format!("a game by these rules may never end: {reason}");
    Err(Error::invalid(cause, "change that rule; a card is for a game that people can finish"))
}
