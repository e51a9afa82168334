//! `puluc moves`.

use clap::Args;
use itertools::Itertools;

use super::flags::Printing;
use super::output::Output;
use super::rule_flags::RuleFlags;
use crate::error::Result;
use crate::games::{Game, Seat, State, describe_play, plays, with_game};
use crate::tables::{Format, Sheet};

const EXAMPLES: &str = "\
A position is the mover's side, '|' and the enemy's, each in its own space numbers. 0x3 is three pieces in the city or
the hand, 7 a piece on space 7, 7+2 one that holds two prisoners, and - an empty side.

Examples:
  puluc moves \"0x3 2 | 0x4 6+1\" --throw 2
  puluc moves \"10 24x14 | 9x2 14x2\" --game buffa --throw 1,2,6";

/// List every position that a throw can lead to, still seen by the mover
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Moves {
    /// The position at the start of a turn
    #[arg(allow_hyphen_values = true)]
    position: String,
    /// The throw: a number, or in Buffa one for each die, such as 1,2,6
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    throw: String,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Moves {
    pub fn execute(&self, out: &mut Output) -> Result<()> {
        let rows = with_game!(&self.rules.variant()?, |game| self.rows(&game))?;
        match self.printing.format {
            Format::Table => rows.iter().try_for_each(|row| out.line(&row[0])),
            format => out.sheet(Sheet::worded(["position", "move"], rows.into_iter()), format),
        }
    }

    fn rows<G: Game>(&self, game: &G) -> Result<Vec<Vec<String>>> {
        let mut state = State::from(game.position(&self.position)?);
        game.receive(&mut state, game.throw(&self.throw)?);
        Ok(plays(game, &state)
            .iter()
            .map(|(play, end)| vec![end.seen_by(Seat::First).to_string(), describe_play(game, &state, play)])
            .collect_vec())
    }
}
