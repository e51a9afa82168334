//! `puluc advise`.

use std::path::PathBuf;

use clap::Args;

use super::flags::{Printing, Seeding, Solving, Styling};
use super::output::Output;
use super::rule_flags::RuleFlags;
use crate::error::Result;
use crate::games::{Game, with_game};
use crate::report::{Diagram, gallery};
use crate::run::folder;
use crate::stats::{Estimate, Unit};
use crate::study::{Advice, Adviser, Basis};
use crate::tables::{Field, Format, Sheet, starred};
use crate::text;

const EXAMPLES: &str = "\
'puluc moves --help' explains how to write a position.

Examples:
  puluc advise \"0 2 | 0 6+1\" --pieces 3 --throw 2
  puluc advise \"0x3 | 0x3\" --pieces 3 --out opening
  puluc advise \"0x15 | 0x15\" --game buffa --throw 3,3,5 --playouts 2000";

/// Show every legal move in a position, with its win chance and what it gives away
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Advise {
    /// The position at the start of a turn
    #[arg(allow_hyphen_values = true)]
    position: String,
    /// The throw: a number, or in Buffa one for each die [default: every throw]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    throw: Option<String>,
    /// Play each move out this many times instead of solving [default: only if the variant is too large]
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

impl Advise {
    pub fn execute(&self, out: &mut Output) -> Result<()> {
        with_game!(&self.rules.variant()?, |game| self.advise(&game, out))
    }

    fn advise<G: Game>(&self, game: &G, out: &mut Output) -> Result<()> {
        let (position, look, solver) = (game.position(&self.position)?, self.styling.look()?, self.solving.start()?);
        let throws = match &self.throw {
            Some(text) => vec![game.throw(text)?],
            None => game.throws().iter().map(|&(throw, _)| throw).collect(),
        };
        let playouts =
            self.playouts.as_ref().map(|text| text::count("playouts", text, 1..=1_000_000_000)).transpose()?;
        let adviser = Adviser { solver: &solver, playouts, seed: self.seeding.seed()? };
        self.out.as_deref().map_or(Ok(()), folder::make_folder)?;
        let (advice, basis) = adviser.advise(game, position, &throws)?;
        let diagram = Diagram::new(game, &position.into(), ["the mover", "the enemy"].map(str::to_owned));
        if let Some(folder) = &self.out {
            let title = self
                .throw
                .as_ref()
                .map_or("The mover is to throw".to_owned(), |_| format!("The mover has thrown {}", throws[0]));
            let chart = gallery::of_position(
                "position".to_owned(),
                [title, game.variant().to_string(), format!("Position: {position}.")],
                diagram.clone(),
            );
            crate::report::write_chart(&chart, &look, folder)?;
            folder::write_file(&folder.join("advice.csv"), |file| sheet(&advice, &basis).write(Format::Csv, file))?;
            solver.progress.note(&format!("The table and the diagram are in {}.", folder.display()));
        }
        if self.printing.format != Format::Table {
            solver.progress.note(&basis.to_string());
            return out.sheet(sheet(&advice, &basis), self.printing.format);
        }
        out.line(format!("{}\n\n{diagram}\n", game.variant()))?;
        out.sheet(readable(&advice), Format::Table)?;
        out.line("").and_then(|()| out.paragraph("", &basis.to_string()))
    }
}

fn sheet<'a>(advice: &'a [Advice], basis: &Basis) -> Sheet<'a> {
    let (method, playouts) = match *basis {
        Basis::Solved { .. } => ("solved", None),
        Basis::Playouts { each, .. } => ("playouts", Some(each)),
    };
    let rows = advice.iter().map(move |each| {
        let lead = vec![Field::text(each.throw), Field::text(&each.play), Field::text(&each.position)];
        let loss = each.gives_away.unwrap_or(Estimate::exact(0.0));
        [lead, starred(Some(each.win_chance)), starred(Some(loss)), vec![Field::text(method), playouts.into()]].concat()
    });
    Sheet::new(["throw", "move", "position", "win_chance*", "gives_away*", "method", "playouts"], rows)
}

fn readable(advice: &[Advice]) -> Sheet<'_> {
    let rows = advice.iter().map(|each| {
        let loss = each.gives_away.map_or("best".to_owned(), |loss| loss.text(Unit::Points, "points"));
        vec![
            each.throw.to_string(),
            each.play.clone(),
            each.position.clone(),
            each.win_chance.text(Unit::Percent, ""),
            loss,
        ]
    });
    Sheet::worded(["throw", "move", "leads to", "win chance", "gives away"], rows)
}
