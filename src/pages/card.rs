//! A page to print for one variant: a board to play on, the rules, the odds and the rules of thumb.

use maud::{Markup, html};

use crate::chance::Faces;
use crate::chart::{Picture, Thrown, boards_to_play_on, font_faces};
use crate::document::html::Page;
use crate::games::{Numbering, Rules, Variant, with_game};
use crate::policy::{Method, PolicyName};
use crate::stats::Unit;
use crate::study::{Lesson, Odds, OddsRow, Subject};
use crate::text::counted;
use crate::{gallery, rulebook};

/// A board of one row leaves room for the text under it. A taller one gets a sheet of its own.
const MAX_MM_OF_BOARD_ABOVE_TEXT: f64 = 50.0;
/// So do rules with more characters than this, and odds with more rows.
const MAX_RULES_UNDER_BOARD: usize = 1500;
const MAX_ODDS_UNDER_BOARD: usize = 7;
/// A longer rule of thumb is printed only if it wins so much more than the last.
const MIN_GAIN: f64 = 0.01;
const THROW_SCALE: f64 = 0.62;

pub struct Card<'a> {
    pub variant: &'a Variant,
    pub title: Option<&'a str>,
    /// For a game that starts level, from no words up.
    pub lessons: &'a [Lesson],
    pub against: &'a PolicyName,
}

impl Card<'_> {
    /// It needs no other file, and carries its typeface so that it fills the same sheets everywhere.
    pub fn page(&self) -> String {
        let body = self.body();
        let style_sheet = font_faces(&format!("{}&<>\"", body.0)) + include_str!("card.css");
        Page { title: self.heading(), class: None, style_sheet: &style_sheet, body }.into_string()
    }

    fn heading(&self) -> &str {
        self.title.unwrap_or(self.variant.kind().about().title)
    }

    fn body(&self) -> Markup {
        let boards = boards_to_play_on(with_game!(self.variant, |game| game.board()));
        let mut rules = rulebook::of(self.variant, Numbering::Own);
        rules.push(rulebook::on_playing_again(self.variant));
        let odds = with_game!(self.variant, |game| Odds::of_faces(&game, &Faces::default()));
        let is_short = rules.iter().map(|paragraph| paragraph.text.len()).sum::<usize>() <= MAX_RULES_UNDER_BOARD
            && odds.rows.len() <= MAX_ODDS_UNDER_BOARD;
        let fits_one_sheet = is_short && boards[0].height_in_mm() <= MAX_MM_OF_BOARD_ABOVE_TEXT;
        let text = html! {
            div.text {
                section.rules {
                    h2 { "How to play" }
                    div { @for paragraph in &rules { p { b { (paragraph.heading) ". " } (paragraph.text) } } }
                }
                (self.odds(&odds))
                (self.rules_of_thumb())
            }
        };
        html! {
            p.hint { "Print this lengthwise on A4 or Letter, at 100%." }
            @for (number, board) in (1..).zip(&boards) {
                article {
                    @if boards.len() > 1 {
                        (self.header(&format!("Part {number} of {}: lay the parts side by side.", boards.len())))
                    } @else {
                        (self.header("Coins will do for pieces."))
                    }
                    div.board { (board.image(1.0)) }
                    @if fits_one_sheet { (text) }
                }
            }
            @if !fits_one_sheet { article.roomy[is_short] { (self.header("")) (text) } }
        }
    }

    fn header(&self, remark: &str) -> Markup {
        let name = self.title.map(|_| format!("{}, ", self.variant.kind().about().title)).unwrap_or_default();
        html! { header { h1 { (self.heading()) } p { (name) (rulebook::in_plain_words(self.variant)) ". " (remark) } } }
    }

    fn odds(&self, odds: &Odds) -> Markup {
        let thrown = gallery::thrown(self.variant, odds.subject);
        let has_sticks = matches!(thrown, Thrown::Sticks(_));
        html! {
            section.odds {
                h2 { @if odds.subject == Subject::Dice { "Odds of a die" } @else { "Odds of a throw" } }
                table {
                    @for row in &odds.rows {
                        tr {
                            th scope="row" { (row.value) }
                            td { @if let Some(picture) = Picture::of_throw(thrown, row.value) { (picture.image(THROW_SCALE)) } }
                            td { (chance(row)) }
                        }
                    }
                }
                @if with_game!(self.variant, |game| game.throws_per_cast()) > 1 { p.small { "A move adds two such throws." } }
                @if has_sticks { p.small { "A dark stick shows its mark." } }
            }
        }
    }

    fn rules_of_thumb(&self) -> Markup {
        let opponent = match self.against.method {
            Method::Optimal if self.against.to_string() == "optimal" => "a perfect player".to_owned(),
            _ => format!("the computer's {} player", self.against.in_words()),
        };
        let source = match self.lessons[0].games {
            Some(games) => {
                // Printing whole percentages can add half a point.
                let widths = self.lessons.iter().map(|lesson| lesson.win_rate().ends()).map(|[low, high]| high - low);
                let margin = (50.0 * widths.fold(0.0, f64::max) + 0.5).ceil() as u32;
                let sample = counted(2 * games, "simulated game");
                format!("Each is from {sample}, give or take {}.", counted(margin, "point"))
            }
            None => "The figures are exact, but rounded.".to_owned(),
        };
        let level = if self.variant.has_opening() { " from the usual start" } else { "" };
        html! {
            section.thumbs {
                h2 { "Rules of thumb" }
                p.small { "How often each wins against " (opponent) (level) ", taking turns to go first." }
                table {
                    @for lesson in self.lessons_worth_learning() {
                        tr {
                            th scope="row" { (Unit::Percent.write_figure(lesson.win_rate().value, 0)) }
                            td { @if lesson.words == 0 { "Move at random." } @else { (lesson.advice) } }
                        }
                    }
                }
                p.small {
                    (source)
                    @if self.lessons.iter().any(|lesson| lesson.unfinished > 0.005) { " Some games never end, and count as not won." }
                }
            }
        }
    }

    fn lessons_worth_learning(&self) -> Vec<&Lesson> {
        let adds_little = |kept: &Lesson, next: &Lesson| next.win_rate().value < kept.win_rate().value + MIN_GAIN;
        let mut lessons = Vec::from_iter(self.lessons);
        lessons.dedup_by(|next, kept| adds_little(kept, next));
        lessons
    }
}

/// "3 in 8", or a percentage if the fraction is unwieldy.
fn chance(row: &OddsRow) -> String {
    const MAX_DENOMINATOR: u128 = 256;
    if row.odds.denominator <= MAX_DENOMINATOR {
        format!("{} in {}", row.odds.numerator, row.odds.denominator)
    } else {
        Unit::Percent.write_figure(row.odds.to_f64(), 1)
    }
}
