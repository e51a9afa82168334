//! `puluc coach`.

use clap::Args;

use super::flags::{Printing, Seeding, Solving};
use super::output::Output;
use super::rule_flags::RuleFlags;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::games::{Game, with_game};
use crate::policy::{Chain, Player, PolicyName, UserNames};
use crate::report::answers;
use crate::solve::{Purpose, check_size};
use crate::study::{Coach, Lesson};
use crate::tables;
use crate::text;

const MAX_GAMES: u64 = 1_000_000_000;

const EXAMPLES: &str = "\
Examples:
  puluc coach --pieces 3 --words 2
  puluc coach --rule 8.1 --against careful --words 3
  puluc coach --game buffa --against careful --words 1 --games 50";

/// Find the short rules of thumb that do best against a policy
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct CoachCommand {
    /// The most words in a chain
    #[arg(long, value_name = "N", default_value = "4", allow_negative_numbers = true)]
    words: String,
    #[command(flatten)]
    coaching: Coaching,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    solving: Solving,
}

/// The flags of a search for rules of thumb.
#[derive(Args)]
pub struct Coaching {
    /// The opponent's policy [default: for a card, expert; for the coach, optimal unless the variant is too large to solve]
    #[arg(long, value_name = "POLICY")]
    against: Option<String>,
    /// Games for each chain and seat in the first round of the search; the winners are measured on 243 times
    /// as many [default: 1000 for Puluc, 100 for Buffa, a tenth of that against the expert, 2 against a searcher;
    /// fewer for the card of a large board]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    games: Option<String>,
    #[command(flatten)]
    seeding: Seeding,
}

impl CoachCommand {
    pub fn execute(&self, context: Context, out: &mut Output) -> Result<()> {
        let variant = self.rules.variant()?;
        let context = &self.solving.start(context)?;
        let Coached { against, lessons } =
            with_game!(&variant, |game| self.coaching.coach(&game, &self.words, Effort::Thorough, context))?;
        out.answer(
            self.printing.format,
            || answers::coach::printout(&variant, &against, &lessons),
            tables::answers::lessons(&lessons, &against),
        )
    }
}

impl Coaching {
    /// The best chain of each length up to so many `words`.
    pub fn coach<G: Game>(&self, game: &G, words: &str, effort: Effort, context: &Context) -> Result<Coached> {
        let variant = game.variant();
        let seed = self.seeding.seed()?;
        let words = text::count("words", words, 1..=Chain::<G>::MAX_WORDS as u64)? as usize;
        let is_thorough = effort == Effort::Thorough;
        let can_solve = is_thorough && check_size(game, Purpose::BestPlay, context).is_ok();
        let usual_opponent = if can_solve { "optimal" } else { "expert" };
        let opponent = self.against.as_deref().unwrap_or(usual_opponent);
        let against = PolicyName::parse(variant.kind(), opponent, &UserNames::default())?;
        let games = match &self.games {
            Some(games) => text::count("games", games, 1..=MAX_GAMES)?,
            None if against.searches() => 2,
            None if against.needs_expert() && !is_thorough => quick_games(game),
            None if against.needs_expert() => variant.kind().about().default_games / 10_000,
            None => variant.kind().about().default_games / 1000,
        };
        if let Some(reason) = variant.why_endless() {
            context.warn(&format!("games may never end: {reason}"));
        }

        let opponent = Player::new_with(game, opponent, context).map_err(|error| match error {
            Error::TooLarge { cause, .. } => {
                Error::too_large(cause, "coach against another policy, such as --against expert, or try fewer --pieces")
            }
            other => other,
        })?;
        let lessons = Coach { game, opponent, context, games, seed, prefers_exact: is_thorough }.lessons(words)?;
        Ok(Coached { against, lessons })
    }
}

/// How much time a search may take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// Some seconds: nothing is solved, and a board with longer games gets fewer of them.
    Quick,
    Thorough,
}

fn quick_games<G: Game>(game: &G) -> u64 {
    const MIN_GAMES: u64 = 5;
    let kind = game.variant().kind();
    let size = |game: &G| u64::from(game.track().0) * u64::from(game.pieces().0);
    let usual = kind.about().default_games / 10_000;
    (usual * size(&kind.defaults().game()) / size(game)).clamp(MIN_GAMES, usual)
}

/// The coach's lessons, and whom they were measured against.
pub struct Coached {
    pub against: PolicyName,
    pub lessons: Vec<Lesson>,
}
