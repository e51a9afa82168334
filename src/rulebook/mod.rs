//! The rules of one variant, for someone who has never played. Dark is the first player, and Light the second.

mod buffa;
mod puluc;

use itertools::Itertools;

use crate::games::{Game, GameKind, Numbering, Pile, Seat, Space, Spec, Start, State, Value, Variant};
use crate::tabletop::SIDES;
use crate::text::{self, counted};

const WHO_STARTS: &str = "Dark starts, and you take turns.";

/// A few sentences under a heading.
#[derive(Debug)]
pub struct Paragraph {
    pub heading: &'static str,
    pub text: String,
}

impl Paragraph {
    /// Empty sentences are left out.
    fn new(heading: &'static str, sentences: &[&str]) -> Self {
        let sentences: Vec<&str> = sentences.iter().copied().filter(|sentence| !sentence.is_empty()).collect();
        Self { heading, text: sentences.join(" ") }
    }
}

/// A value of an option in the words of the rules, where its usual name would need explaining.
pub fn plain_label(spec: &Spec, value: &Value) -> String {
    let plain = match (spec.name, spec.write(value).as_str()) {
        ("rule", "8-forward") => "a piece that captures marches on to the enemy city",
        ("rule", "8.1-home") => "a piece that captures takes its prisoner home",
        ("rule", "8.1-instant") => "captures score at once",
        ("max_move", "on") => "no part of a throw may be wasted",
        ("max_move", "off") => "part of a throw may be wasted",
        ("max_move", "optional") => "a turn may stop early",
        ("counting", "alike") => "a throw counts the sticks up or those down, whichever are more",
        ("counting", "faces") => "the marked sides count",
        ("rescue", "instant") => "freed prisoners go straight home",
        ("rescue", "escort") => "freed prisoners travel with their rescuer",
        ("lap", "home") => "pieces return to their city from the end of the road",
        ("lap", "wrap") => "pieces go round and round the road",
        ("lap", "bounce") => "pieces turn round at the end of the road",
        ("finish", "scored") => "scoring every enemy wins",
        ("finish", "captive") => "capturing every enemy wins",
        _ => return spec.label(value),
    };
    plain.to_owned()
}

/// The settings that set a variant apart, each with the place of its option.
pub fn notable_settings(variant: &Variant) -> impl Iterator<Item = (usize, (&'static Spec, &Value))> {
    variant.settings().enumerate().filter(|&(option, _)| variant.is_notable(option) && !variant.is_replaced(option))
}

/// Those settings, as in "9 spaces, 5 pieces, captures score at once".
pub fn in_plain_words(variant: &Variant) -> String {
    notable_settings(variant).map(|(_, (spec, value))| plain_label(spec, value)).join(", ")
}

/// Whose game it is.
pub fn origin(kind: GameKind) -> &'static str {
    match kind {
        GameKind::Puluc => "A game of the Maya peoples.",
        GameKind::Buffa => "A game from King Alfonso X's Book of Games, of 1283.",
    }
}

/// Where a built-in set of rules comes from, if its name does not say.
pub fn origin_of_preset(name: &str) -> Option<&'static str> {
    match name {
        "sapper" => Some("those that Karl Sapper recorded in 1906, as others report them"),
        "bannerlord" => Some("those of the video game Mount & Blade II, as others report them"),
        _ => None,
    }
}

pub fn of(variant: &Variant, numbering: Numbering) -> Vec<Paragraph> {
    let paragraphs = match variant.kind() {
        GameKind::Puluc => puluc::rules(&variant.game(), numbering),
        GameKind::Buffa => buffa::rules(&variant.game(), numbering),
    };
    paragraphs.into_iter().filter(|paragraph| !paragraph.text.is_empty()).collect()
}

/// How to play a series so that each starts as often as the other, which every published win rate supposes.
pub fn on_playing_again(variant: &Variant) -> Paragraph {
    let text = match variant.handicap().giver() {
        Some(giver) => {
            format!("The stronger player takes {}. Keep your colours, and take turns to start.", SIDES[giver as usize])
        }
        None => "Swap colours after each game.".to_owned(),
    };
    Paragraph { heading: "Play again", text }
}

/// Where the pieces stand as play begins, if that is not as usual.
fn unusual_start<G: Game>(game: &G, numbering: Numbering) -> Option<String> {
    let state = State::from(game.start());
    let board = game.board();
    let tell_pile = |seat: Seat, pile: Pile| {
        let place = if pile.space == Space::HOME {
            format!("in its {}", board.home)
        } else {
            format!("on {}", numbering.convert(board, seat, pile.space))
        };
        let under = [(pile.prisoners, "prisoner"), (pile.escorted, "rescued friend")];
        let load =
            text::list(under.into_iter().filter(|&(count, _)| count > 0).map(|(count, noun)| counted(count, noun)));
        let load = if load.is_empty() { load } else { format!(" (on top of {load})") };
        let turned = if pile.turned { " (turned round)" } else { "" };
        format!("{} {place}{load}{turned}", counted(pile.count, "piece"))
    };
    let tell_side = |seat: Seat| {
        let piles = text::list(state.piles(seat).map(|pile| tell_pile(seat, pile)));
        format!("{} has {}", SIDES[seat as usize], if piles.is_empty() { "nothing to move" } else { &piles })
    };
    let reason = match game.handicap().in_words(SIDES) {
        Some(handicap) => format!("As a handicap, {handicap}"),
        None if *game.start_setting() != Start::USUAL => "The game begins part way through".to_owned(),
        None => return None,
    };
    let [dark, light] = Seat::BOTH.map(tell_side);
    let are_some_gone = Seat::BOTH.iter().any(|&seat| game.score(&state, seat) > 0);
    let rest =
        if are_some_gone { format!(" The other pieces count as {} already.", board.gone) } else { String::new() };
    Some(format!("{reason}: {dark}, and {light}.{rest}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::values_of;

    fn text_of(variant: &Variant) -> String {
        of(variant, Numbering::Own).iter().map(|paragraph| &paragraph.text).join(" ")
    }

    #[test]
    fn every_value_of_every_option_reads_differently() {
        for kind in GameKind::ALL {
            for (option, spec) in kind.specs().iter().enumerate() {
                let with_value = |value| {
                    let mut variant = kind.defaults();
                    variant.set(option, value);
                    text_of(&variant)
                };
                // A limit of five stacks or more cannot bind five pieces, so it is not told.
                let values =
                    values_of(kind, spec).into_iter().take(if spec.name == "in_play" { 5 } else { usize::MAX });
                assert!(values.map(with_value).all_unique(), "{}", spec.name);
            }
        }
    }

    #[test]
    fn with_fixed_numbers_both_sides_count_from_darks_end() {
        let variant = GameKind::Puluc.defaults().with("start", "0x4 2 | 0x4 3").unwrap();
        assert!(of(&variant, Numbering::Fixed)[0].text.contains("Light has 4 pieces in its city and 1 piece on 7"));
        assert!(text_of(&variant).contains("Light has 4 pieces in its city and 1 piece on 3"));
    }

    #[test]
    fn the_maximum_move_gives_way_to_an_exact_arrival_and_to_wrapping() {
        let told = |name, value| {
            text_of(&GameKind::Puluc.defaults().with("max_move", "on").unwrap().with(name, value).unwrap())
        };
        assert!(told("arrival", "any").contains("unless that move wins"));
        assert!(!told("arrival", "exact").contains("unless that move wins"));
        assert!(told("lap", "wrap").contains("A stack may reach a city"));
    }

    #[test]
    fn a_handicap_takes_pieces_from_its_giver_in_puluc_and_from_the_other_side_in_buffa() {
        let told = |kind: GameKind| text_of(&kind.defaults().with("handicap", "2").unwrap());
        assert!(told(GameKind::Puluc).contains("Dark gives 2 pieces: Dark has 3 pieces in its city, and Light has 5"));
        assert!(told(GameKind::Buffa).contains("Dark has 15 pieces in its hand, and Light has 13"));
    }
}
