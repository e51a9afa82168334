//! Puluc in plain words.

use super::{Paragraph, WHO_STARTS, unusual_start};
use crate::chance::Sticks;
use crate::games::puluc::{
    Again, Arrival, Counting, Finish, Lap, MaxMove, Puluc, PulucOptions, Rescue, Rule, Safe, ThrowMode, ThrowWith,
};
use crate::games::{Notation, Numbering, Pieces, Track};
use crate::stats::Unit;
use crate::text::counted;

pub fn rules(game: &Puluc, numbering: Numbering) -> Vec<Paragraph> {
    // No option may be left out of the rules. The sticks and the opening are read from the game.
    let PulucOptions {
        track: Track(track),
        pieces: Pieces(pieces),
        rule,
        max_move,
        rescue,
        lap,
        finish,
        throw_mode,
        sticks: _,
        counting: _,
        face_up: _,
        safe,
        again,
        arrival,
        in_play,
        throw_with,
        handicap: _,
        start: _,
    } = game.options;

    let set_up = format!(
        "Two players, Dark and Light, each have {}. A road of {} joins their cities.",
        counted(pieces, "piece"),
        counted(track, "space")
    );
    let start = unusual_start(game, numbering).unwrap_or_else(|| "Put your pieces in your own city.".to_owned());
    let limit = if in_play.0 < pieces {
        let most = counted(in_play.0, "piece");
        format!("With {most} on the road you may not bring out another. A stack counts as one, and only for its owner.")
    } else {
        String::new()
    };
    let has_stacks = rule != Rule::Instant;
    vec![
        Paragraph::new("Set up", &[&set_up, &start, WHO_STARTS]),
        Paragraph::new("Throw", &[&throwing(throw_with, game.sticks()), turn(throw_mode), &extra_throw(again, game)]),
        Paragraph::new(
            "Move",
            &[
                "Move one piece that many spaces toward the enemy city. One that leaves your city counts the nearest \
                 space as 1. You may jump over anything, but not land on your own piece or stack.",
                obligation(max_move),
                end_of_road(lap),
                &limit,
            ],
        ),
        Paragraph::new("Capture", &[capturing(rule), safe_spaces(safe)]),
        Paragraph::new("Score", &[scoring(rule), if has_stacks { arriving(arrival, max_move) } else { "" }]),
        Paragraph::new("Rescue", &[if has_stacks { rescuing(rescue) } else { "" }]),
        Paragraph::new("No waste", &[&wasting(max_move, lap, arrival)]),
        Paragraph::new("Win", &[winning(finish)]),
    ]
}

fn throwing(throw_with: ThrowWith, sticks: Sticks) -> String {
    match throw_with {
        ThrowWith::Sticks => {}
        ThrowWith::Die(_) => return format!("Throw {}.", throw_with.label()),
        ThrowWith::Odds(weights) => {
            return format!("Throw something that gives 1, 2 and so on in the proportions {weights}.");
        }
    }
    let count = match sticks.counting {
        Counting::Faces => "Count the marked sides that show",
        Counting::Alike => "Count the marked sides or the plain ones, whichever are more",
    };
    let bias = if sticks.face_up == Sticks::STANDARD.face_up {
        String::new()
    } else {
        format!(" These sticks show their mark {} of the time.", Unit::Percent.write(sticks.face_up.to_f64(), 1))
    };
    format!(
        "Throw {} sticks, each marked on one side. {count}; if no mark shows, you have thrown {}.{bias}",
        sticks.count,
        sticks.value(0)
    )
}

fn turn(throw_mode: ThrowMode) -> &'static str {
    match throw_mode {
        ThrowMode::One => "",
        ThrowMode::Two => "A turn has two throws: throw and move, then throw and move again.",
        ThrowMode::Summed => "Throw twice, and add the two for one move.",
    }
}

fn extra_throw(again: Again, game: &Puluc) -> String {
    match again {
        Again::Never => String::new(),
        Again::Highest => {
            format!("If you get {}, the most possible, go again, even if you cannot play it.", game.highest_throw().0)
        }
        Again::Capture => "If you capture, go again.".to_owned(),
    }
}

fn obligation(max_move: MaxMove) -> &'static str {
    match max_move {
        MaxMove::Off => "You must move if you can; if you cannot, pass.",
        MaxMove::On => {
            "You must play the whole throw if you can, and otherwise the largest smaller number that you can. Pass only \
             if there is none."
        }
    }
}

fn end_of_road(lap: Lap) -> &'static str {
    match lap {
        Lap::Home => {
            "A piece without prisoners that goes past the last space returns to your city, and can set out again."
        }
        Lap::Wrap => "A piece without prisoners that goes past the last space carries on from your first.",
        Lap::Bounce => {
            "A piece without prisoners that would pass the last space turns round there, and moves the rest of the throw \
             back, even onto the space that it left. Turn it over to show that it now walks to your city, and turn it \
             back when it gets there or captures."
        }
    }
}

fn capturing(rule: Rule) -> &'static str {
    match rule {
        Rule::Forward | Rule::Home => {
            "Land exactly on an enemy piece to take it prisoner. Put yours on top: the stack is now yours, and moves as \
             one piece."
        }
        Rule::Instant => "Land exactly on an enemy piece to capture it.",
    }
}

fn safe_spaces(safe: Safe) -> &'static str {
    match safe {
        Safe::None => "",
        Safe::Centre => "You may not land on an enemy who stands in the middle of the road, where it is marked safe.",
        Safe::Ends => "You may not land on an enemy who stands on the first or the last space, which are marked safe.",
    }
}

fn scoring(rule: Rule) -> &'static str {
    match rule {
        Rule::Forward => {
            "A stack goes on to the enemy city. When it gets there you score its prisoners, who leave the game, and your \
             piece returns to your city."
        }
        Rule::Home => {
            "A stack turns round, and moves back toward your own city. When it gets there you score its prisoners, who \
             leave the game, and your piece can set out again."
        }
        Rule::Instant => "You score a captured piece at once. It leaves the game, and your piece returns to your city.",
    }
}

fn arriving(arrival: Arrival, max_move: MaxMove) -> &'static str {
    match arrival {
        Arrival::Any if max_move == MaxMove::On => "",
        Arrival::Any => "You need no exact throw.",
        Arrival::Exact => "You need the exact throw: a stack may not go beyond the city.",
    }
}

fn rescuing(rescue: Rescue) -> &'static str {
    match rescue {
        Rescue::Instant => {
            "Any piece or stack can capture a stack. The enemy on top joins your prisoners, and your own pieces under it go \
             straight back to your city."
        }
        Rescue::Escort => {
            "Any piece or stack can capture a stack. Every enemy in it joins your prisoners. Your pieces in it ride along, \
             and get back to your city when the stack scores."
        }
    }
}

fn wasting(max_move: MaxMove, lap: Lap, arrival: Arrival) -> String {
    if max_move == MaxMove::Off {
        return String::new();
    }
    let mover = if lap == Lap::Wrap { "stack" } else { "piece or stack" };
    let exception = if arrival == Arrival::Any { ", unless that move wins the game" } else { "" };
    format!("A {mover} may reach a city, but not go beyond it{exception}.")
}

fn winning(finish: Finish) -> &'static str {
    match finish {
        Finish::Scored => "Score every enemy piece.",
        Finish::Captive => "Leave the enemy nothing to move: every piece scored, or a prisoner.",
    }
}
