//! Speed and memory of the real command, start-up and files included. Costs are in throw-times.
//!
//! `cargo bench` runs every part but `large`; `cargo bench -- play solve` runs those named.

mod measure;

use measure::{Cost, throw_time};

const PARTS: [(&str, fn()); 5] =
    [("play", play), ("solve", solve), ("memory", memory), ("scaling", scaling), ("large", large)];

fn main() {
    let words: Vec<String> = std::env::args().skip(1).collect();
    // `cargo test --all-targets` starts benchmarks too, without this flag.
    if !words.iter().any(|word| word == "--bench") {
        return;
    }
    let named: Vec<&String> = words.iter().filter(|word| !word.starts_with('-')).collect();
    #[cfg(target_arch = "x86_64")]
    println!("AVX-512: {}; AVX2: {}", is_x86_feature_detected!("avx512vl"), is_x86_feature_detected!("avx2"));
    for (name, part) in PARTS {
        if named.iter().any(|word| *word == name) || named.is_empty() && name != "large" {
            println!("\n== {name}: one throw-time is {:.2} ns", throw_time() * 1e9);
            part();
        }
    }
}

fn cost_of_a_turn(label: &str, flags: &str, cache: Option<&std::path::Path>) {
    let turn = Cost::best_of_three(&format!("run --no-charts --threads 1 {flags}"), cache).seconds_a_turn();
    println!(
        "{label:<28} {:>6.2} throw-times a turn, {:>6.1} million turns a second",
        turn / throw_time(),
        1e-6 / turn
    );
}

fn play() {
    for (engine, games) in [("auto", "20M"), ("avx2", "10M"), ("scalar", "1M")] {
        for policy in ["random", "careful"] {
            cost_of_a_turn(
                &format!("Puluc, {policy}, {engine}"),
                &format!("--policies {policy} --engine {engine} --games {games}"),
                None,
            );
        }
    }
    for policy in ["random", "careful"] {
        cost_of_a_turn(&format!("Buffa, {policy}"), &format!("--game buffa --policies {policy} --games 100k"), None);
    }
    let sweeps = [
        ("one cell", "--games 40M"),
        (
            "2,940 cells",
            "--games 10k --track 5..25 --pieces 1..7 --rule 8,8.1 --max-move off,on --first random,careful,hunter,runner,back",
        ),
    ];
    for (label, flags) in sweeps {
        let policies = if flags.contains("--first") { "--second careful" } else { "--policies random" };
        let [one, two] = [1, 2].map(|threads| {
            Cost::best_of_three(&format!("run --no-charts {policies} {flags} --threads {threads}"), None)
        });
        println!("two threads, {label:<15} {:>6.2} times one", one.seconds / two.seconds);
    }
}

fn solve() {
    let [one, two] =
        [1, 2].map(|threads| Cost::best_of_three(&format!("solve --table-only --threads {threads}"), None));
    println!(
        "standard game, one thread    {:.2e} throw-times, {:.1} s, {}",
        one.seconds / throw_time(),
        one.seconds,
        one.memory()
    );
    println!("two threads                  {:.2} times one, {}", one.seconds / two.seconds, two.memory());
    let cache = tempfile::tempdir().expect("a temporary folder");
    Cost::of("solve --table-only", Some(cache.path()));
    cost_of_a_turn("Puluc, optimal", "--policies optimal --games 500k", Some(cache.path()));
}

fn memory() {
    for flags in ["--games 1M", "--games 1e9", "--games 1M --per-game", "--games 10M --per-game"] {
        println!("{flags:<28} {}", Cost::of(&format!("run --policies careful {flags}"), None).memory());
    }
}

fn scaling() {
    let sweep = "--track 5..25 --pieces 3..7 --rule 8,8.1 --games 5k --second careful --first";
    let ten_policies = (0..10).map(|noise| format!("careful@0.0{noise}1")).collect::<Vec<_>>().join(",");
    let pairs = [
        ("games", ["--policies careful --games 10M".to_owned(), "--policies careful --games 100M".to_owned()]),
        ("cells", [format!("{sweep} careful@0.001"), format!("{sweep} {ten_policies}")]),
    ];
    for (what, flags) in pairs {
        let [small, large] = flags.map(|flags| Cost::of(&format!("run --no-charts {flags}"), None));
        println!(
            "ten times the {what:<14} {:.1} times as long; {} and then {}",
            large.seconds / small.seconds,
            small.memory(),
            large.memory()
        );
    }
}

fn large() {
    let cost = Cost::of("solve --table-only --track 14 --memory 4GB --cache-limit 0", None);
    println!(
        "14 spaces, five pieces       {} positions, {:.0} s, {}",
        cost.printed("positions"),
        cost.seconds,
        cost.memory()
    );
}
