//! The coach's rules of thumb.

use crate::document::Document;
use crate::games::Variant;
use crate::policy::PolicyName;
use crate::stats::Unit;
use crate::study::Lesson;
use crate::text::counted;

pub fn printout(variant: &Variant, against: &PolicyName, lessons: &[Lesson]) -> Document {
    let mut out = Document::default();
    let (rules, handicap) = match variant.handicap().in_words(["the coached player".to_owned(), against.to_string()]) {
        Some(handicap) => (variant.without_opening(), format!(", in each of which {handicap}")),
        None => (variant.clone(), String::new()),
    };
    out.line(format!("{rules}; win rates against {against}, over both seatings{handicap}"));
    for lesson in lessons {
        let mut rates = format!(
            "  wins {}; {} going first, {} going second",
            lesson.win_rate().text(Unit::Percent, ""),
            lesson.as_first.rounded(Unit::Percent),
            lesson.as_second.rounded(Unit::Percent),
        );
        if lesson.unfinished > 0.0 {
            rates += &format!("; {} of games do not end", Unit::Percent.write_figure(lesson.unfinished, 3));
        }
        out.blank_line();
        out.line(format!("{}: {}", counted(lesson.words, "word"), lesson.chain));
        out.line(rates);
        out.item("  ", &lesson.advice);
    }
    let source = match lessons[0].games {
        Some(games) => format!("from {} a seat that the search did not use", counted(games, "game")),
        None => "exact".to_owned(),
    };
    out.blank_line();
    out.paragraph(format!("The rates are {source}. The search is not exhaustive beyond two words."));
    out
}
