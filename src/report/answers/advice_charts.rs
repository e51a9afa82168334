//! Advice in pictures: each move as an arrow, with its win chance.

use itertools::Itertools;

use super::advice::rough_chance;
use crate::chart::{Body, Chart, Choice, Choices};
use crate::games::Game;
use crate::stats::Unit;
use crate::study::{Advice, Basis, Counsel, Source, Standing};
use crate::text::{capital, counted};

const NAME: &str = "position";
/// The most plays in a picture, where they share a board and where each has its own.
const MAX_ON_ONE_BOARD: usize = 8;
const MAX_BOARDS: usize = 4;

impl<G: Game> Counsel<G> {
    /// For one throw, its plays. For every throw, the best play of each and then a chart for each, unless they are many.
    pub(super) fn charts(&self) -> Vec<Chart> {
        if self.throw.is_some() {
            return vec![self.of_throw(NAME, &self.advice)];
        }
        let by_throw = self.advice.chunk_by(|a, b| a.throw == b.throw).collect_vec();
        if self.game.board().folded || by_throw.len() > MAX_ON_ONE_BOARD {
            let title = "The mover is to throw".to_owned();
            return vec![self.chart(NAME, title, String::new(), self.diagram())];
        }
        let best = by_throw.iter().map(|plays| &plays[0]).collect_vec();
        let mut charts = vec![self.of_best_plays(&best)];
        charts.extend(by_throw.iter().map(|plays| self.of_throw(&format!("{NAME}-throw-{}", plays[0].throw), plays)));
        charts
    }

    fn of_best_plays(&self, best: &[&Advice]) -> Chart {
        let decimals = decimals(best.iter().copied());
        let (worst_throw, best_throw) = best
            .iter()
            .minmax_by(|a, b| a.win_chance.value.total_cmp(&b.win_chance.value))
            .into_option()
            .expect("there is a throw");
        let [low, high] = [worst_throw, best_throw].map(|row| chance(row, decimals));
        let title = if low == high {
            format!("Whatever the throw, its best move leaves the mover a win chance of {high}")
        } else {
            format!("The best move leaves the mover a win chance of {low} to {high}, depending on the throw")
        };
        let choice = |row: &&Advice| Choice {
            description: format!("A throw of {}: {}", row.throw, row.play),
            ..self.choice(row, decimals)
        };
        let choices = Choices { diagram: self.diagram(), choices: best.iter().map(choice).collect(), are_apart: true };
        self.chart(NAME, title, self.source(), choices)
    }

    fn of_throw(&self, name: &str, plays: &[Advice]) -> Chart {
        let room = if self.game.board().folded { MAX_BOARDS } else { MAX_ON_ONE_BOARD };
        let shown = &plays[..plays.len().min(room)];
        let decimals = decimals(shown.iter());
        let choices = shown.iter().map(|row| self.choice(row, decimals)).collect();
        let mut footer = self.source();
        if shown.len() < plays.len() {
            footer +=
                &format!(" Only the best {room} of the {} plays are shown; advice.csv has them all.", plays.len());
        }
        // In Buffa a play is several moves.
        let choices = Choices { diagram: self.diagram(), choices, are_apart: self.game.board().folded };
        self.chart(name, self.headline(plays), footer, choices)
    }

    fn headline(&self, plays: &[Advice]) -> String {
        let Advice { throw, play, standing, .. } = &plays[0];
        let tied = plays.iter().filter(|row| row.rank == 1).count();
        match standing {
            Standing::Wins => format!("A throw of {throw} wins the game"),
            _ if plays[0].paths.is_empty() && plays.len() == 1 => {
                format!("With a throw of {throw} the mover must pass")
            }
            _ if plays.len() == 1 => format!("A throw of {throw} leaves no choice: {play}"),
            Standing::Best => format!("With a throw of {throw}, the best play is {play}"),
            _ if plays[0].source == Source::Solver => format!("{tied} ways to play {throw} are equally good"),
            _ => format!("The best {tied} ways to play {throw} are too close to tell apart"),
        }
    }

    fn choice(&self, row: &Advice, decimals: usize) -> Choice {
        let verdict = match (row.standing, row.gives_away) {
            (Standing::Wins, _) => "wins the game".to_owned(),
            (Standing::Worse, Some(_)) => format!("gives away {}", self.gives_away(row)),
            _ => self.gives_away(row),
        };
        Choice {
            paths: row.paths.clone(),
            win_chance: row.win_chance,
            label: chance(row, decimals),
            description: format!("{} — {verdict}", capital(&row.play)),
            is_best: row.rank == 1,
        }
    }

    /// Where the chances come from, in fewer words than the table has.
    fn source(&self) -> String {
        match self.basis {
            Basis::Solved { .. } => {
                "Percentages are the mover's exact chance to win, with best play from there on.".to_owned()
            }
            Basis::Judged => "Percentages are the mover's chance to win, as the expert judges it.".to_owned(),
            Basis::Playouts { each, .. } => format!(
                "Percentages are the mover's chance to win, estimated from {} a move between experts; advice.csv has \
                 their 95% intervals. {}",
                counted(each, "playout"),
                self.unfinished_warning().unwrap_or_default()
            ),
        }
    }

    fn chart(&self, name: &str, title: String, footer: String, body: impl Body + 'static) -> Chart {
        let footer = format!("{footer} Position: {}.", self.position);
        Chart::new(name, title, self.game.variant().to_string(), footer, body)
    }
}

/// The decimals that all of these chances support.
fn decimals<'a>(rows: impl Iterator<Item = &'a Advice>) -> usize {
    rows.map(|row| row.win_chance.decimals(Unit::Percent)).min().unwrap_or(0)
}

fn chance(row: &Advice, decimals: usize) -> String {
    if row.source == Source::Expert && row.standing != Standing::Wins {
        rough_chance(row.win_chance.value)
    } else {
        Unit::Percent.write_computed(row.win_chance.value, decimals)
    }
}
