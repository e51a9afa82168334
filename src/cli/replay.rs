//! `puluc replay`.

use std::path::PathBuf;

use clap::Args;

use super::flags::{Printing, Solving, Styling};
use super::output::Output;
use crate::context::Context;
use crate::engine::Played;
use crate::error::Result;
use crate::games::{Game, with_game_type};
use crate::report::answers::replay as answer;
use crate::run::{Answer, OutputFolder, read_to_play_again};
use crate::study::{Pick, Replay};
use crate::tables;
use crate::text;

const EXAMPLES: &str = "\
Examples:
  puluc run --pieces 2 --games 10k --out small
  puluc replay small --cell 4 --number 17
  puluc replay small --cell 4 --number shortest --out shortest";

/// Show one game of a run, turn by turn
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct ReplayCommand {
    /// The folder of a finished run
    #[arg(value_name = "DIR")]
    run: PathBuf,
    /// The cell, as numbered in summary.csv
    #[arg(long, value_name = "C", default_value = "1", allow_negative_numbers = true)]
    cell: String,
    /// The game: its number from 1, or longest, shortest or median
    #[arg(long, value_name = "N", default_value = "1", allow_negative_numbers = true)]
    number: String,
    /// Write turns.csv, board diagrams and the win-chance curve to this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    styling: Styling,
    #[command(flatten)]
    solving: Solving,
}

impl ReplayCommand {
    pub fn execute(&self, context: Context, out: &mut Output) -> Result<()> {
        let context = &self.solving.start(context)?;
        let played = read_to_play_again(&self.run, context)?;
        with_game_type!(played.experiment.kind, |G| self.replay::<G>(&played, context, out))
    }

    fn replay<G: Game>(&self, played: &Played, context: &Context, out: &mut Output) -> Result<()> {
        let index = text::count("cell", &self.cell, 1..=played.tallies.len() as u64)? as usize - 1;
        let pick = Pick::parse(&self.number)?;
        let look = self.styling.look()?;
        let folder = self.out.as_deref().map(OutputFolder::prepare).transpose()?;

        let mut evaluators = played.evaluators::<G>(context);
        let mut replay = Replay::of(played, index, pick, &mut evaluators, context)?;
        if let Some(folder) = &folder {
            replay.add_win_chances(&mut evaluators)?;
            folder.write(Answer::Replay, &answer::documents(&replay, &look, context)?, context)?;
            let spacing = match answer::turns_a_diagram(&replay) {
                1 => String::new(),
                turns => format!(", one for every {turns} turns,"),
            };
            context.note(&format!("The diagrams{spacing} are in {}.", folder.path.display()));
        }

        out.answer(self.printing.format, || answer::printout(&replay), tables::answers::turns(&replay))
    }
}
