//! Buffa de Baldrac in plain words.

use super::{Paragraph, WHO_STARTS, unusual_start};
use crate::games::buffa::{BearOff, Buffa, BuffaOptions, DiceCount, MaxMove};
use crate::games::{Numbering, Pieces, Track};
use crate::text::counted;

pub fn rules(game: &Buffa, numbering: Numbering) -> Vec<Paragraph> {
    // No option may be left out of the rules. The opening is read from the game.
    let BuffaOptions {
        track: Track(track),
        pieces: Pieces(pieces),
        max_move,
        dice: DiceCount(dice),
        bear_off,
        handicap: _,
        start: _,
    } = game.options;

    let (ways, last_six, entry) = match numbering {
        Numbering::Own => (
            format!("each from its own point 1 to its own {track}"),
            format!("from {} on", track - 5),
            "on the point that a die shows".to_owned(),
        ),
        Numbering::Fixed => (
            format!("Dark from 1 to {track} and Light from {track} to 1"),
            format!("{} to {track} for Dark and 6 to 1 for Light", track - 5),
            format!("as far in as a die shows: a 1 takes Dark to 1, and Light to {track}"),
        ),
    };
    let set_up = format!(
        "There are two players, Dark and Light, with {} each. They run in opposite directions, {ways}.",
        counted(pieces, "piece")
    );
    let start =
        unusual_start(game, numbering).unwrap_or_else(|| "All the pieces start off the board, in hand.".to_owned());
    let throw = format!(
        "Throw {dice} dice. Each die moves one piece forward by its number, and doubles are worth no more. One piece may \
         take several dice in a row, if it can land after each."
    );
    let bearing_off = format!(
        "Once all your pieces are on your last six points, {last_six}, a die that takes a piece exactly one past the \
         last takes it off the board."
    );
    vec![
        Paragraph::new("Set up", &[&set_up, &start, WHO_STARTS]),
        Paragraph::new("Throw", &[&throw, using_the_dice(max_move), "If you cannot move at all, pass."]),
        Paragraph::new("Enter", &[&format!("While you have a piece in hand you can do nothing but enter, {entry}.")]),
        Paragraph::new(
            "Block",
            &[
                "You may pile any number of your pieces on a point. Two or more close it: the enemy may pass, but not land.",
            ],
        ),
        Paragraph::new("Hit", &["Land on a lone enemy piece, and it goes back to its owner's hand to start again."]),
        Paragraph::new("Bear off", &[&bearing_off, larger_dice(bear_off)]),
        Paragraph::new("Win", &["Be the first to bear off every piece."]),
    ]
}

fn using_the_dice(max_move: MaxMove) -> &'static str {
    match max_move {
        MaxMove::On => "You must use as many dice as you can, and if you cannot use all, those that add up to most.",
        MaxMove::Off => "Take the dice in any order, and go on until none that is left can be played.",
        MaxMove::Optional => "Take the dice in any order. Once you have made one move, you may stop.",
    }
}

fn larger_dice(bear_off: BearOff) -> &'static str {
    match bear_off {
        BearOff::Exact => "A larger die will not do.",
        BearOff::Over => "A die that is larger than your rearmost piece needs takes that piece off.",
    }
}
