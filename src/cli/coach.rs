//! `puluc coach`.

use std::sync::Arc;

use clap::Args;

use super::flags::{Printing, Seeding, Solving};
use super::output::Output;
use super::rule_flags::RuleFlags;
use crate::error::{Error, Result};
use crate::games::{Game, with_game};
use crate::policy::{Chain, Player, PolicyName, UserChains};
use crate::stats::Unit;
use crate::study::{Coach, Lesson};
use crate::tables::{Field, Format, Sheet, starred};
use crate::text;
use crate::text::counted;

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
    /// The opponent's policy
    #[arg(long, value_name = "POLICY", default_value = "optimal")]
    against: String,
    /// Games for each chain and seat in the first round of the search; the winners are measured on 243 times
    /// as many [default: 1000 for Puluc, 100 for Buffa, 2 against a searcher]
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

impl CoachCommand {
    pub fn execute(&self, out: &mut Output) -> Result<()> {
        with_game!(&self.rules.variant()?, |game| self.coach(&game, out))
    }

    fn coach<G: Game>(&self, game: &G, out: &mut Output) -> Result<()> {
        let (variant, seed, solver) = (game.variant(), self.seeding.seed()?, self.solving.start()?);
        let words = text::count("words", &self.words, 1..=Chain::<G>::MAX_WORDS as u64)? as usize;
        let name = PolicyName::parse(variant.kind(), &self.against, &UserChains::new())?;
        let usual = if name.searches() { 2 } else { variant.kind().about().default_games / 1000 };
        let games = self.games.as_ref().map_or(Ok(usual), |text| text::count("games", text, 1..=1_000_000_000))?;
        variant.why_endless().iter().for_each(|reason| solver.progress.warn(&format!("games may never end: {reason}")));
        let opponent = Player::prepare(&name, || solver.solve(game).map(Arc::new)).map_err(|error| match error {
            Error::TooLarge { cause, .. } => Error::too_large(
                cause,
                "coach against another policy, such as --against careful, or try fewer --pieces",
            ),
            other => other,
        })?;
        let lessons = Coach { game, opponent, solver: &solver, games, seed }.lessons(words)?;
        if self.printing.format != Format::Table {
            return out.sheet(sheet(&lessons, &name), self.printing.format);
        }
        out.line(format!("{variant}; win rates against {name}, over both seatings"))?;
        for lesson in &lessons {
            let [first, second] = lesson.seats.map(|rate| rate.rounded(Unit::Percent));
            let endless = (lesson.unfinished > 0.0)
                .then(|| format!("; {} of games do not end", Unit::Percent.write(lesson.unfinished, 3)));
            let rate = format!(
                "{}; {first} going first, {second} going second{}",
                lesson.win_rate().text(Unit::Percent, ""),
                endless.unwrap_or_default()
            );
            out.line(format!("\n{}: {}\n  wins {rate}", counted(lesson.words, "word"), lesson.chain))?;
            out.paragraph("  ", &lesson.advice)?;
        }
        let measured = lessons[0].games.map_or("exact".to_owned(), |games| {
            format!("from {} a seat that the search did not use", counted(games, "game"))
        });
        out.line("").and_then(|()| {
            out.paragraph("", &format!("The rates are {measured}. The search is not exhaustive beyond two words."))
        })
    }
}

fn sheet<'a>(lessons: &'a [Lesson], against: &'a PolicyName) -> Sheet<'a> {
    let rows = lessons.iter().map(move |lesson| {
        let lead = vec![(lesson.words as u64).into(), Field::text(&lesson.chain), Field::text(against)];
        let rates = [lesson.win_rate(), lesson.seats[0], lesson.seats[1]].map(|rate| starred(Some(rate))).concat();
        [lead, rates, vec![lesson.unfinished.into(), lesson.games.into(), Field::text(&lesson.advice)]].concat()
    });
    Sheet::new(
        [
            "words",
            "chain",
            "against",
            "win_rate*",
            "as_first*",
            "as_second*",
            "unfinished_share",
            "games_a_seat",
            "advice",
        ],
        rows,
    )
}
