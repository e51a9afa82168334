//! What each move is worth.

use crate::chance::Throw;
use crate::context::Context;
use crate::error::Result;
use crate::games::{Game, Position};
use crate::report::{self, Chart, Diagram, Document, Look, Printout};
use crate::stats::Unit;
use crate::study::{Advice, Basis};
use crate::tables::{self, Columns};
use crate::text::counted;

pub struct AdviceReport<'a, G: Game> {
    pub game: &'a G,
    pub position: Position<G>,
    /// If the advice is for only one.
    pub throw: Option<Throw>,
    pub advice: &'a [Advice],
    pub basis: &'a Basis,
}

impl<G: Game> AdviceReport<'_, G> {
    fn diagram(&self) -> Diagram {
        Diagram::new(self.game, &self.position.into(), ["the mover", "the enemy"].map(str::to_owned))
    }

    /// Where the chances come from, in words.
    pub fn method(&self) -> String {
        match *self.basis {
            Basis::Solved { error_bound } => {
                format!("The chances are the mover's under best play by both sides, to within {error_bound:.1e}.")
            }
            Basis::Playouts { each, too_large } => format!(
                "{}The chances are estimates with 95% intervals, from {} a move with careful on both sides.",
                if too_large { "This variant is too large to solve. " } else { "" },
                counted(each, "playout"),
            ),
        }
    }

    pub fn printout(&self) -> Printout<'_> {
        let table = Columns::<&Advice>::new()
            .column("throw", |row| row.throw.to_string())
            .column("move", |row| row.play.clone())
            .column("leads to", |row| row.position.clone())
            .column("win chance", |row| row.win_chance.text(Unit::Percent, ""))
            .column("gives away", |row| {
                row.gives_away.map_or("best".to_owned(), |loss| loss.text(Unit::Points, "points"))
            });
        let mut out = Printout::default();
        out.line(format!("{}\n\n{}\n", self.game.variant(), self.diagram()));
        out.table(table.sheet(self.advice));
        out.blank_line();
        out.paragraph(self.method());
        out
    }

    pub fn documents(&self, look: &Look, context: &Context) -> Result<Vec<Document>> {
        let chart = Chart {
            name: "position".to_owned(),
            title: match self.throw {
                Some(throw) => format!("The mover has thrown {throw}"),
                None => "The mover is to throw".to_owned(),
            },
            subtitle: self.game.variant().to_string(),
            footer: format!("Position: {}.", self.position),
            body: Box::new(self.diagram()),
        };
        let mut documents = report::draw(&[chart], look, context)?;
        documents.push(Document::new("advice.csv", tables::answers::advice(self.advice, self.basis).into_csv()));
        Ok(documents)
    }
}
