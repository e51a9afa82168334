//! `puluc replay`.

use std::path::{Path, PathBuf};

use clap::Args;
use itertools::Itertools;

use super::flags::{Printing, Solving, Styling};
use super::output::Output;
use crate::chance::GameNumber;
use crate::engine::{Fixture, Outcome, Tables};
use crate::error::Result;
use crate::experiment::Cell;
use crate::games::{Game, Seat, State, with_game};
use crate::report::{Diagram, LETTERS, Look, gallery, write_charts};
use crate::run::folder;
use crate::run::folder::Folder;
use crate::solve::Solver;
use crate::study::{Exact, Pick, Results, Turn};
use crate::tables::{Field, Format, Sheet};
use crate::text;
use crate::text::counted;

/// A longer game gets diagrams of evenly spaced turns.
const MAX_DIAGRAMS: usize = 200;

const EXAMPLES: &str = "\
Examples:
  puluc run --pieces 2 --games 10k --out small
  puluc replay small --cell 4 --number 17
  puluc replay small --cell 4 --number shortest --out shortest";

/// Show one game of a run, turn by turn
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Replay {
    /// The folder of a finished run
    #[arg(value_name = "DIR")]
    run: PathBuf,
    /// The cell, as numbered in summary.csv
    #[arg(long, value_name = "C", default_value = "1", allow_negative_numbers = true)]
    cell: String,
    /// The game: its number from 1, or longest, shortest or median
    #[arg(long, value_name = "N", default_value = "1", allow_negative_numbers = true)]
    number: String,
    /// Write turns.csv, board diagrams and, where the variant can be solved, the win-chance curve to this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    styling: Styling,
    #[command(flatten)]
    solving: Solving,
}

/// A game that has been played again.
struct Story<G: Game> {
    game: G,
    cell: Cell,
    /// "Game 17 of cell 4, seed 1".
    name: String,
    turns: Vec<Turn<G>>,
    outcome: Outcome,
    /// The first player's chance before turn 1 and after each, if they were worked out.
    chances: Option<Vec<f64>>,
}

impl Replay {
    pub fn execute(&self, out: &mut Output) -> Result<()> {
        let results = Folder::read(&self.run, true)?;
        let index = text::count("cell", &self.cell, 1..=results.tallies.len() as u64)? as usize - 1;
        with_game!(&results.experiment.cell(index).variant, |game| self.replay(game, &results, index, out))
    }

    fn replay<G: Game>(&self, game: G, results: &Results, index: usize, out: &mut Output) -> Result<()> {
        let (pick, look, solver) = (Pick::parse(&self.number)?, self.styling.look()?, self.solving.start()?);
        self.out.as_deref().map_or(Ok(()), folder::make_folder)?;
        let (experiment, cell, mut tables) =
            (&results.experiment, results.experiment.cell(index), Tables::new(&solver));
        let fixture = Fixture::of(&cell, experiment.seed, &mut tables)?;
        let GameNumber(number) = pick.find(results, index, &fixture, &solver.progress)?;
        let (transcript, outcome) = fixture.replay(GameNumber(number), experiment.max_turns)?;
        let (name, turns) =
            (format!("Game {number} of cell {}, seed {}", cell.number, experiment.seed), Turn::all(&game, &transcript));
        let mut story = Story { game, cell, name, turns, outcome, chances: None };
        if let Some(folder) = &self.out {
            story.draw(&mut tables, &solver, &look, folder)?;
        }
        if self.printing.format == Format::Table {
            story.print(out)
        } else {
            out.sheet(story.sheet(), self.printing.format)
        }
    }
}

impl<G: Game> Story<G> {
    fn states(&self) -> impl Iterator<Item = State<G>> {
        std::iter::once(self.game.start().into()).chain(self.turns.iter().map(|turn| turn.after))
    }

    fn diagram(&self, state: &State<G>) -> Diagram {
        Diagram::new(&self.game, state, Seat::BOTH.map(|seat| format!("{seat}, {}", self.cell.policy(seat))))
    }

    fn ending(&self) -> String {
        let Outcome { winner, turns, moves, captures, .. } = self.outcome;
        let result = winner.map_or("The game is unfinished".to_owned(), |seat| format!("The {seat} player wins"));
        format!(
            "{result} after {}, {} and {}.",
            counted(turns, "turn"),
            counted(moves, "move"),
            counted(captures, "capture")
        )
    }

    fn print(&self, out: &mut Output) -> Result<()> {
        out.line(format!("{}: {}\nEach move is in its mover's own numbers.", self.name, self.cell))?;
        for (number, turn) in (1..).zip(&self.turns) {
            out.line(format!(
                "\nTurn {number}: {} {}\n{}",
                LETTERS[turn.seat as usize],
                turn.words(),
                self.diagram(&turn.after)
            ))?;
        }
        out.line(format!("\n{}", self.ending()))
    }

    fn sheet(&self) -> Sheet<'_> {
        let rows = (1u64..).zip(&self.turns).map(|(number, turn)| {
            let (throws, plays): (Vec<_>, Vec<_>) = turn.throws.iter().cloned().unzip();
            let texts = [
                turn.seat.to_string(),
                throws.iter().join(" then "),
                plays.iter().join("; then "),
                turn.after.seen_by(Seat::First).to_string(),
            ];
            let chance = self.chances.as_ref().map(|chances| chances[number as usize]);
            std::iter::once(number.into()).chain(texts.map(Field::Text)).chain([chance.into()]).collect()
        });
        Sheet::new(["turn", "seat", "throw", "move", "position", "first_win_chance"], rows)
    }

    fn draw(&mut self, tables: &mut Tables<G>, solver: &Solver, look: &Look, folder: &Path) -> Result<()> {
        if solver
            .check(&self.game)
            .is_ok_and(|slots| slots <= Exact::MAX_POSITIONS as f64 || solver.has_cached(&self.game))
        {
            let solution = tables.get(&self.game)?;
            self.chances = Some(self.states().map(|state| solution.worth(&state, Seat::First)).collect());
        } else {
            solver.progress.note("There is no win-chance curve, since this variant is large and 'puluc solve' has no table of it in the cache.");
        }
        let (subtitle, step) = (self.cell.to_string(), self.turns.len().div_ceil(MAX_DIAGRAMS));
        let shown = (1..)
            .zip(&self.turns)
            .filter(|&(number, _): &(usize, _)| number.is_multiple_of(step) || number == self.turns.len());
        let mut charts = shown
            .map(|(number, turn)| {
                let (mut diagram, digits) = (self.diagram(&turn.after), self.turns.len().to_string().len().max(3));
                diagram.fresh.clone_from(&turn.landings);
                let captions = [
                    format!("Turn {number}: {} {}", turn.seat, turn.words()),
                    subtitle.clone(),
                    format!("{}.", self.name),
                ];
                gallery::of_position(format!("turn-{number:0digits$}"), captions, diagram)
            })
            .collect_vec();
        let footer = format!("{}. {}", self.name, self.ending());
        charts.extend(
            self.chances
                .as_ref()
                .map(|chances| gallery::of_win_chances("win-chance".to_owned(), chances, subtitle, footer)),
        );
        folder::clear_numbered(folder, "turn-", "turns.csv")?;
        write_charts(&charts, look, folder)?;
        folder::write_file(&folder.join("turns.csv"), |file| self.sheet().write(Format::Csv, file))?;
        let spacing = if step > 1 { format!(", one for every {step} turns,") } else { String::new() };
        solver.progress.note(&format!("The diagrams{spacing} are in {}.", folder.display()));
        Ok(())
    }
}
