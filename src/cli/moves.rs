//! `puluc moves`.

use clap::Args;

use super::flags::Printing;
use super::output::Output;
use super::rule_flags::RuleFlags;
use crate::context::Context;
use crate::error::Result;
use crate::games::{Game, Seat, State, plays, with_game};
use crate::tables::{self, Format};

const EXAMPLES: &str = "\
A position is the mover's side, '|' and the enemy's, each in its own space numbers. 0x3 is three pieces in the city or
the hand, 7 a piece on space 7, 7+2 one that holds two prisoners, 7+2e1 one that escorts a friend as well, 7r one
that has turned round, and - an empty side.

Examples:
  puluc moves \"0x3 2 | 0x4 6+1\" --throw 2
  puluc moves \"10 24x14 | 9x2 14x2\" --game buffa --throw 1,2,6";

/// List every position that a throw can lead to, still seen by the mover
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct MovesCommand {
    /// The position at the start of a turn [default: where play begins]
    #[arg(allow_hyphen_values = true)]
    position: Option<String>,
    /// The throw: a number, or in Buffa one for each die, such as 6-2-1
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    throw: String,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    rules: RuleFlags,
}

impl MovesCommand {
    pub fn execute(&self, context: &Context, out: &mut Output) -> Result<()> {
        let variant = self.rules.variant_beside(self.position.as_deref(), context)?;
        with_game!(&variant, |game| self.list(&game, out))
    }

    fn list<G: Game>(&self, game: &G, out: &mut Output) -> Result<()> {
        let position = self.position.as_ref().map_or(Ok(game.start()), |text| game.position(text))?;
        let mut state = State::from(position);
        game.receive(&mut state, game.throw(&self.throw)?);
        if self.printing.format != Format::Table {
            return out.sheet(tables::answers::moves(game, state), self.printing.format);
        }
        for (_, end) in plays(game, &state) {
            out.line(end.seen_by(Seat::First))?;
        }
        Ok(())
    }
}
