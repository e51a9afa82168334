//! The review of a game that people played.

use crate::chart::{Chart, Choice, Choices, Diagram, Look};
use crate::commentary::{self, Commentary, MEANING_OF_POINTS};
use crate::document::{Block, Document, Drawn, Grid, Picture, html};
use crate::gallery;
use crate::games::{Game, Numbering, Play, Seat, paths};
use crate::order::Order;
use crate::report::introduction;
use crate::review::{Review, ReviewedThrow};
use crate::stats::{Estimate, Unit};
use crate::tables::{Columns, Sheet};
use crate::text::{capital, counted};

/// The most mistakes that are told in the terminal, and that get a diagram on the page.
const MAX_TOLD: usize = 3;
const MAX_DIAGRAMS: usize = 30;

const MEANING_OF_MOVES: &str = "A move such as “3 to 6” takes a piece from place 3 on the board to place 6.";

pub struct ReviewReport<'a, G: Game> {
    pub review: &'a Review<G>,
    /// By seat, as in the middle of a sentence.
    pub names: &'a [String; 2],
    /// Whether the record gave each of those names.
    pub are_named: [bool; 2],
    pub title: Option<&'a str>,
}

impl<G: Game> ReviewReport<'_, G> {
    pub fn printout(&self) -> Document {
        let verdict = self.verdict();
        let mut out = Document::default();
        out.line(self.title.map_or(self.conditions(), |title| format!("{title}\n{}", self.conditions())));
        out.blank_line();
        out.add(Block::List(verdict.sentences()));
        let mistakes = self.review.costly_mistakes().into_iter().take(MAX_TOLD).map(|mistake| verdict.mistake(mistake));
        if mistakes.len() > 0 {
            out.blocks.extend([Block::Section("The costliest mistakes:"), Block::List(mistakes.collect())]);
        }
        out.blank_line();
        out.table(self.table());
        out.add(Block::Aside(format!("{MEANING_OF_POINTS} {}", self.method())));
        out
    }

    /// It needs no other file.
    pub fn page(&self, look: &Look) -> String {
        let review = self.review;
        let chart_look = Look { title: None, ..look.clone() };
        let picture = |chart: Chart| Block::Picture(Picture::of(&chart, Drawn::of(&chart, &chart_look), &chart_look));
        let footer = "A turn's swing is the luck of the throw and the choice of move together.";
        let curve = gallery::of_swings(
            "win-chance",
            &review.turns,
            &review.chances,
            Some(self.names),
            &self.conditions(),
            footer,
        );
        let mistakes = review.costly_mistakes();
        let threshold = commentary::points(Review::<G>::COSTLY);
        let mut count = format!("{} gave away {threshold} or more.", capital(&counted(mistakes.len(), "play")));
        if mistakes.len() > MAX_DIAGRAMS {
            count += &format!(" The costliest {MAX_DIAGRAMS} are shown.");
        }
        let verdict = self.verdict();
        let told = |mistake: &ReviewedThrow<G>, opening: &str| {
            [
                Block::Paragraph { lead: "", text: format!("{opening}{}", verdict.mistake(mistake)) },
                picture(self.diagram(mistake)),
            ]
        };
        let game = introduction::the_variant(&review.game.variant());
        let mut blocks = vec![
            Block::Aside(format!("{game} {MEANING_OF_MOVES} {MEANING_OF_POINTS}")),
            Block::Headlines(verdict.sentences()),
        ];
        blocks.extend(mistakes.iter().take(1).flat_map(|mistake| told(mistake, "The costliest mistake. ")));
        blocks.extend([picture(curve), Block::Aside(format!("{count} {}. {}", self.conditions(), self.method()))]);
        if mistakes.len() > 1 {
            let others = mistakes.iter().take(MAX_DIAGRAMS).skip(1).in_order_of(|mistake| mistake.turn).into_iter();
            blocks.push(Block::FoldedSection("The other costly mistakes"));
            blocks.extend(others.flat_map(|mistake| told(mistake, "")));
        }
        blocks.extend([
            Block::FoldedSection("Throw by throw"),
            Block::Table(Grid::of("Throw by throw", self.table(), usize::MAX)),
        ]);
        let usual_title = format!("A game of {}", review.game.variant().kind().about().title);
        html::write(self.title.unwrap_or(&usual_title), look.theme, &Document { blocks })
    }

    fn verdict(&self) -> Commentary<'_, G> {
        Commentary { review: self.review, names: self.names }
    }

    fn conditions(&self) -> String {
        let [first, second] = self.names;
        let players = match self.are_named {
            [true, _] => format!("; {first} goes first against {second}"),
            [false, true] => format!("; {second} goes second"),
            [false, false] => String::new(),
        };
        format!("{}{players}", self.review.game.variant())
    }

    fn numbering(&self) -> &'static str {
        match self.review.numbering {
            Numbering::Own => "Each move is in its mover's own numbers.",
            Numbering::Fixed => "Both players' moves are told here in the first player's numbers.",
        }
    }

    fn method(&self) -> String {
        format!(
            "{} In the table, luck and mistakes are counted for the player who throws. {}",
            self.verdict().method(),
            self.numbering()
        )
    }

    fn table(&self) -> Sheet<'_> {
        let review = self.review;
        let is_mistake = |row: &ReviewedThrow<G>| row.gives_away > 0.0;
        let signed =
            |number: String| if number.starts_with('-') || number == "0.0" { number } else { format!("+{number}") };
        Columns::<&ReviewedThrow<G>>::new()
            .column("turn", |row| row.turn as u64)
            .column("player", |row| {
                self.names[row.seat as usize].replace(&format!("the {} player", row.seat), row.seat.name())
            })
            .column("throw", |row| row.throw.to_string())
            .column("move", |row| review.describe(row, &row.play))
            .column("luck", move |row| signed(Unit::Points.write(row.luck, 1)))
            .column("gives away", move |row| is_mistake(row).then(|| Unit::Points.write(row.gives_away, 1)))
            .column("better was", move |row| is_mistake(row).then(|| review.describe(row, &row.best_play)))
            .column(&format!("{} wins", self.names[0]), |row| Unit::Percent.write_computed(row.first_win_chance(), 1))
            .sheet(&review.throws)
    }

    /// The play that was made, beside the better one.
    fn diagram(&self, mistake: &ReviewedThrow<G>) -> Chart {
        let review = self.review;
        let choice = |heading: &str, play: &Play, chance: f64| Choice {
            paths: paths(&review.game, &mistake.state, play),
            win_chance: Estimate::exact(chance),
            label: Unit::Percent.write_computed(chance, 1),
            description: format!("{heading}: {}", review.describe(mistake, play)),
            is_best: *play == mistake.best_play,
        };
        let choices = vec![
            choice("Played", &mistake.play, mistake.chance),
            choice("Better", &mistake.best_play, mistake.chance + mistake.gives_away),
        ];
        let mut diagram = Diagram::new(&review.game, &mistake.state, self.names.clone());
        diagram.numbered_for = if review.numbering == Numbering::Own { mistake.seat } else { Seat::First };
        let name = &self.names[mistake.seat as usize];
        let title = format!("Turn {}: {name} gave away {}", mistake.turn, commentary::points(mistake.gives_away));
        let subtitle = format!("The throw was {}. Percentages are the chance that {name} wins.", mistake.throw);
        let body = Choices { diagram, choices, are_apart: true };
        Chart::new(&format!("turn-{}", mistake.turn), title, subtitle, self.numbering().to_owned(), body)
    }
}
