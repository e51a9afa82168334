//! Puluc in plain words.

use super::{Paragraph, unusual_start};
use crate::chance::Sticks;
use crate::games::puluc::{
    Again, Arrival, Counting, Finish, Lap, MaxMove, Puluc, PulucOptions, Rescue, Rule, Safe, ThrowMode, ThrowWith,
};
use crate::games::{Notation, Pieces, Track};
use crate::stats::Unit;
use crate::text::counted;

pub fn rules(game: &Puluc) -> Vec<Paragraph> {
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
        "There are two players, Dark and Light. Each has {} that can be stacked, such as coins. A road of {} joins their cities.",
        counted(pieces, "piece"),
        counted(track, "space")
    );
    let start = unusual_start(game).unwrap_or_else(|| "Put your pieces in your own city.".to_owned());
    let limit = if in_play.0 < pieces {
        format!(
            "With {} on the road, lone or in a stack of yours, you may not bring in another.",
            counted(in_play.0, "piece")
        )
    } else {
        String::new()
    };
    let has_stacks = rule != Rule::Instant;
    vec![
        Paragraph::new("Set up", &[&set_up, &start, "Dark goes first."]),
        Paragraph::new("Throw", &[&throwing(throw_with, game.sticks()), turn(throw_mode), extra_throw(again)]),
        Paragraph::new(
            "Move",
            &[
                "Move one piece that many spaces toward the enemy city, or bring one in from your own. You may jump over \
                 anything, but not land on your own piece or stack. You must move if you can; if you cannot, pass.",
                end_of_road(lap),
                &limit,
            ],
        ),
        Paragraph::new("Capture", &[capturing(rule), safe_spaces(safe)]),
        Paragraph::new("Score", &[scoring(rule), if has_stacks { arriving(arrival, max_move) } else { "" }]),
        Paragraph::new("Rescue", &[if has_stacks { rescuing(rescue) } else { "" }]),
        Paragraph::new("No waste", &[wasting(max_move)]),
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

fn extra_throw(again: Again) -> &'static str {
    match again {
        Again::Never => "",
        Again::Highest => "The highest throw possible earns you another, even if you cannot play it.",
        Again::Capture => "A capture earns you another throw.",
    }
}

fn end_of_road(lap: Lap) -> &'static str {
    match lap {
        Lap::Home => {
            "A piece without prisoners that goes past the last space returns to your city, and can set out again."
        }
        Lap::Wrap => "A piece without prisoners that goes past the last space carries on from your first.",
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
            "Any piece or stack can capture a stack. The enemy on top becomes a prisoner, and your pieces under it go \
             straight back to your city."
        }
        Rescue::Escort => {
            "Any piece or stack can capture a stack. Every enemy in it becomes a prisoner. Your pieces in it ride along, \
             and get back to your city when the stack scores."
        }
    }
}

fn wasting(max_move: MaxMove) -> &'static str {
    match max_move {
        MaxMove::Off => "",
        MaxMove::On => {
            "No move may go beyond a city, unless it wins. If that leaves you no move, play the largest smaller number \
             that you can."
        }
    }
}

fn winning(finish: Finish) -> &'static str {
    match finish {
        Finish::Scored => "Score every enemy piece.",
        Finish::Captive => "Leave the enemy nothing to move: every piece scored, or a prisoner.",
    }
}
