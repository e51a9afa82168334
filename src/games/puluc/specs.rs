//! The options of Puluc as users meet them: names, ranges and wording.

use crate::games::{Choice, Domain, Preset, Spec};

pub const PRESETS: &[Preset] = &[
    Preset { name: "modern", label: "the modern rules", settings: &[] },
    Preset {
        name: "sapper",
        label: "Sapper's rules",
        settings: &[
            ("rule", "8.1-home"),
            ("rescue", "escort"),
            ("lap", "wrap"),
            ("throw_mode", "two"),
            ("counting", "alike"),
        ],
    },
];

pub const SPECS: &[Spec] = &[
    Spec {
        name: "track",
        title: "track length",
        help: "spaces between the cities",
        domain: Domain::Whole { least: 1, most: 50, unit: ["space", "spaces"] },
    },
    Spec {
        name: "pieces",
        title: "piece count",
        help: "pieces a player",
        domain: Domain::Whole { least: 1, most: 15, unit: ["piece", "pieces"] },
    },
    Spec::words("rule", "scoring rule", "where a captor takes its prisoners", RULE),
    Spec::words("max_move", "maximum-move rule", "the maximum-move rule, a house rule here", MAX_MOVE),
    Spec::words("rescue", "rescue rule", "what becomes of rescued pieces", RESCUE),
    Spec::words("lap", "lap rule", "what a free piece does at the end of the track", LAP),
    Spec::words("finish", "winning rule", "when the game is won", FINISH),
    Spec::words("throw_mode", "throw mode", "how throws make up a turn", THROW_MODE),
    Spec {
        name: "sticks",
        title: "stick count",
        help: "sticks a throw",
        domain: Domain::Whole { least: 2, most: 8, unit: ["stick", "sticks"] },
    },
    Spec::words("counting", "way of counting", "how the sticks are read", COUNTING),
    Spec {
        name: "face_up",
        title: "face-up chance",
        help: "each stick's chance to land face up",
        domain: Domain::Chance { least: 10, most: 990 },
    },
];

const RULE: &[Choice] = &[
    Choice::new(
        &["8-forward", "8", "forward"],
        "rule 8",
        "Rule 8: a captor goes on to the enemy city, and scores on reaching or passing it.",
    ),
    Choice::new(
        &["8.1-home", "8.1", "home"],
        "rule 8.1",
        "Rule 8.1: a captor turns round, and scores on reaching or passing its own city.",
    ),
    Choice::new(
        &["8.1-instant", "instant"],
        "instant rule 8.1",
        "Rule 8.1 read literally: a capture scores at once, and the captor goes home.",
    ),
];

const MAX_MOVE: &[Choice] = &[
    Choice::new(&["off", "false"], "maximum move off", "A move may go beyond a city and waste part of the throw."),
    Choice::new(
        &["on", "true"],
        "maximum move on (house rule)",
        "No part of a throw may be wasted while some move could use it. This is a house rule borrowed from Buffa de Baldrac, not a historical one.",
    ),
];

const RESCUE: &[Choice] = &[
    Choice::new(&["instant"], "instant rescue", "Landing on a captor sends its prisoners straight home."),
    Choice::new(
        &["escort"],
        "escorted rescue",
        "Rescued pieces stay in the stack, go home when it scores, and are captured with it.",
    ),
];

const LAP: &[Choice] = &[
    Choice::new(&["home"], "laps via the city", "A free piece that runs off the track returns to its city."),
    Choice::new(
        &["wrap"],
        "wrapping laps",
        "A free piece never leaves the track: after the last space comes the first.",
    ),
];

const FINISH: &[Choice] = &[
    Choice::new(&["scored"], "winning by scoring", "The game goes on until the last prisoner is scored."),
    Choice::new(
        &["captive"],
        "winning by capture",
        "The game is also won as soon as the enemy has nothing left to move.",
    ),
];

const THROW_MODE: &[Choice] = &[
    Choice::new(&["one"], "one throw a turn", "A turn is one throw and one move."),
    Choice::new(&["two"], "two throws a turn", "A turn is throw, move, throw, move."),
    Choice::new(&["summed"], "two throws summed", "Two throws are added for one move."),
];

const COUNTING: &[Choice] = &[
    Choice::new(
        &["faces"],
        "counting faces",
        "The throw is the number of sticks face up; none counts one more than there are sticks.",
    ),
    Choice::new(
        &["alike"],
        "counting alike",
        "The throw is the larger of the face-up and face-down counts; none face up counts one more than there are sticks.",
    ),
];
