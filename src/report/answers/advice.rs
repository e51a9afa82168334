//! What each move is worth.

use crate::chart::{Diagram, Look};
use crate::context::Context;
use crate::document::Document;
use crate::error::Result;
use crate::games::Game;
use crate::report::{self, FileContent};
use crate::stats::{Estimate, Unit};
use crate::study::{Advice, Basis, Counsel, MAX_PLAYED_OUT, MAX_PLAYOUT_TURNS, Source, Standing};
use crate::tables::{self, Columns};
use crate::text::counted;

/// A solved loss below this would be written as 0.00 points, and look like none.
const MIN_WRITTEN_LOSS: f64 = 0.000_05;

impl<G: Game> Counsel<G> {
    pub(super) fn diagram(&self) -> Diagram {
        Diagram::new(&self.game, &self.position.into(), ["the mover", "the enemy"].map(str::to_owned))
    }

    /// Where the chances come from, in words.
    pub fn method(&self) -> String {
        match self.basis {
            Basis::Solved { error_bound } => {
                format!("The chances are the mover's under best play by both sides, to within {error_bound:.1e}.")
            }
            Basis::Judged => "The chances are the expert's judgement. --playouts has it play them out.".to_owned(),
            Basis::Playouts { each, too_large, .. } => {
                let mut text = format!(
                    "{}The chances are estimates with 95% intervals, from {} a move with the expert on both sides and \
                     the luck of each throw taken out. Moves that they cannot tell apart are tied.",
                    if too_large { "This variant is too large to solve. " } else { "" },
                    counted(each, "playout"),
                );
                if self.advice.iter().any(|row| row.source == Source::Expert) {
                    text += &format!(
                        " Only the {MAX_PLAYED_OUT} that the expert likes best were played out; the figures of the rest \
                         are its judgement."
                    );
                }
                text
            }
        }
    }

    /// The warning that some playouts did not end, if any did not.
    pub fn unfinished_warning(&self) -> Option<String> {
        let Basis::Playouts { unfinished, .. } = self.basis else { return None };
        (unfinished > 0.0).then(|| {
            format!(
                "{} of the playouts were unfinished after {}. Each counts as half a win, so the chances may be \
                 wrong by more than their intervals show.",
                Unit::Percent.write_figure(unfinished, 2),
                counted(MAX_PLAYOUT_TURNS, "turn"),
            )
        })
    }

    pub(super) fn gives_away(&self, row: &Advice) -> String {
        let is_solved = row.source == Source::Solver;
        match row.standing {
            Standing::Wins => "nothing: wins the game".to_owned(),
            Standing::EqualToWin if is_solved => "equal, but does not win yet".to_owned(),
            Standing::EqualToWin => "equal in the playouts, but does not win yet".to_owned(),
            Standing::Forced => "forced".to_owned(),
            Standing::Best => "best".to_owned(),
            Standing::EqualBest if is_solved => "equal best".to_owned(),
            Standing::EqualBest => "tied for best".to_owned(),
            Standing::Worse if row.source == Source::Expert => {
                format!(
                    "about {} points, not played out",
                    Unit::Points.write(row.gives_away.map_or(0.0, |loss| loss.value), 0)
                )
            }
            Standing::Worse => row.gives_away.map(describe_loss).unwrap_or_default(),
        }
    }

    pub fn printout(&self) -> Document {
        let table = Columns::<&Advice>::new()
            .column("throw", |row| row.throw.to_string())
            .column("move", |row| format!("{}{}", row.play, if row.throws_again { ", then throws again" } else { "" }))
            .column("leads to", |row| row.position.clone())
            .column("win chance", |row| win_chance(row))
            .column("gives away", |row| self.gives_away(row));
        let mut out = Document::default();
        out.line(format!("{}\n\n{}\n", self.game.variant(), self.diagram()));
        out.paragraph(match self.basis {
            Basis::Solved { .. } => {
                format!(
                    "Before the throw, the mover's win chance is {}.",
                    Estimate::exact(self.own_chance).text(Unit::Percent, "")
                )
            }
            _ => format!(
                "Before the throw, the expert puts the mover's win chance at {}.",
                rough_chance(self.own_chance)
            ),
        });
        out.blank_line();
        out.table(table.sheet(&self.advice));
        out.blank_line();
        out.paragraph(self.method());
        out
    }

    pub fn documents(&self, look: &Look, context: &Context) -> Result<Vec<FileContent>> {
        let mut documents = report::draw(&self.charts(), look, context)?;
        documents.push(FileContent::new("advice.csv", tables::answers::advice(self).into_csv()));
        Ok(documents)
    }
}

fn win_chance(row: &Advice) -> String {
    if row.standing == Standing::Wins {
        // A win is certain, so it is written without an interval.
        Estimate::exact(1.0).text(Unit::Percent, "")
    } else if row.source == Source::Expert {
        rough_chance(row.win_chance.value)
    } else {
        row.win_chance.text(Unit::Percent, "")
    }
}

/// A chance that the expert has only judged: "about 40%", or ">99%".
pub(super) fn rough_chance(chance: f64) -> String {
    let figure = Unit::Percent.write_figure(chance, 0);
    if figure.starts_with(['<', '>']) { figure } else { format!("about {figure}") }
}

fn describe_loss(loss: Estimate) -> String {
    let points = loss.text(Unit::Points, "points");
    match loss.interval {
        Some([low, _]) if low <= 0.0 => format!("{points}, too close to tell"),
        None if loss.value < MIN_WRITTEN_LOSS => "under 0.01 points".to_owned(),
        _ => points,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tiny_loss_does_not_read_as_none() {
        assert_eq!(describe_loss(Estimate::exact(0.000_002)), "under 0.01 points");
        assert_eq!(describe_loss(Estimate::exact(0.000_2)), "0.02 points");
    }

    #[test]
    fn a_near_certainty_does_not_read_as_a_certainty() {
        assert_eq!([0.404, 0.998].map(rough_chance), ["about 40%", ">99%"]);
        assert_eq!(Estimate::exact(0.999_98).text(Unit::Percent, ""), ">99.99%");
    }

    #[test]
    fn a_loss_that_may_be_chance_says_so() {
        let loss = Estimate::between(0.02, [-0.03, 0.07]);
        assert_eq!(describe_loss(loss), "2 points (-3 to 7), too close to tell");
    }
}
