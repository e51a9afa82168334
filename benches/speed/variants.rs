//! What a variant and `--detail` cost, against the plain standard game.

use crate::measure::Cost;

/// Ordinary values of every option, with enough games for about a fifth of a second.
const VARIANTS: [(&str, &str); 34] = [
    ("--track 5", "2M"),
    ("--track 14", "1M"),
    ("--track 25", "400k"),
    ("--track 30", "300k"),
    ("--track 50", "100k"),
    ("--pieces 1", "4M"),
    ("--pieces 10", "1M"),
    ("--pieces 15", "600k"),
    ("--rule 8.1", "1M"),
    ("--rule 8.1-instant", "2M"),
    ("--max-move on", "1M"),
    ("--rescue escort", "1M"),
    ("--lap wrap", "1M"),
    ("--lap bounce", "1M"),
    ("--finish captive", "2M"),
    ("--throw-mode two", "1M"),
    ("--throw-mode summed", "1M"),
    ("--sticks 3", "1M"),
    ("--sticks 8", "1M"),
    ("--counting alike", "1M"),
    ("--face-up 0.6", "1M"),
    ("--face-up 0.537", "1M"),
    ("--safe centre", "1M"),
    ("--again highest", "1M"),
    ("--again capture", "1M"),
    ("--arrival exact", "1M"),
    ("--in-play 2", "1M"),
    ("--throw-with d6", "1M"),
    ("--throw-with d12", "1M"),
    ("--throw-with odds:31:29:23:11:7", "1M"),
    ("--handicap 1", "2M"),
    ("--start 0x3_2_|_0x4_6+1", "2M"),
    ("--preset sapper", "1M"),
    ("--preset bannerlord", "1M"),
];

/// Two runs on one thread, taking turns.
fn side_by_side(flags: [String; 2]) -> [Cost; 2] {
    let commands = flags.map(|flags| format!("run --no-charts --threads 1 {flags}"));
    Cost::quickest_of(5, || commands.each_ref().map(|words| Cost::without_yardstick(words, None)))
}

pub fn options() {
    for (rules, games) in VARIANTS {
        let times = ["auto", "avx2"].map(|engine| {
            let flags = ["--games 2M".to_owned(), format!("{rules} --games {games}")];
            let [standard, variant] =
                side_by_side(flags.map(|flags| format!("--policies careful --engine {engine} {flags}")));
            variant.seconds_a_throw() / standard.seconds_a_throw()
        });
        println!("{rules:<32} {:.1} times the standard game a throw, {:.1} with AVX2", times[0], times[1]);
    }
}

pub fn detail() {
    for (label, game) in [
        ("Puluc", "--games 2M"),
        ("Puluc, AVX2", "--games 2M --engine avx2"),
        ("Puluc, 25 spaces", "--games 300k --track 25"),
        ("Puluc, 50 spaces", "--games 100k --track 50"),
        ("Buffa", "--game buffa --games 50k"),
    ] {
        for policy in ["random", "careful"] {
            let plain = format!("{game} --policies {policy}");
            let [detailed, plain] = side_by_side([format!("{plain} --detail"), plain]);
            println!("{:<28} {:.1} times a plain run", format!("{label}, {policy}"), detailed.seconds / plain.seconds);
        }
    }
}
