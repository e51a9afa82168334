//! Speed and memory of the real command, start-up and files included. Costs are in throw-times.
//!
//! `cargo bench` runs every part but `large` and the bare `yardstick`; `cargo bench -- play solve` runs those named.

mod measure;
mod variants;

use std::path::Path;

use measure::{Cost, throw_time, two_thread_ceiling};

struct Part {
    name: &'static str,
    run: fn(),
    /// Whether it runs when no part is named.
    by_default: bool,
}

const PARTS: [Part; 12] = [
    Part { name: "yardstick", run: || (), by_default: false },
    Part { name: "play", run: play, by_default: true },
    Part { name: "variants", run: variants::options, by_default: true },
    Part { name: "detail", run: variants::detail, by_default: true },
    Part { name: "threads", run: threads, by_default: true },
    Part { name: "solve", run: solve, by_default: true },
    Part { name: "expert", run: expert, by_default: true },
    Part { name: "first", run: first_commands, by_default: true },
    Part { name: "design", run: design, by_default: true },
    Part { name: "memory", run: memory, by_default: true },
    Part { name: "scaling", run: scaling, by_default: true },
    Part { name: "large", run: large, by_default: false },
];

/// 588 variants.
const SWEEP: &str = "--track 5..25 --pieces 1..7 --rule 8,8.1 --max-move off,on";

fn main() {
    let words: Vec<String> = std::env::args().skip(1).collect();
    // `cargo test --all-targets` starts benchmarks too, without this flag.
    if !words.iter().any(|word| word == "--bench") {
        return;
    }
    let named: Vec<&str> = words.iter().map(String::as_str).filter(|word| !word.starts_with('-')).collect();
    #[cfg(target_arch = "x86_64")]
    println!("AVX-512: {}; AVX2: {}", is_x86_feature_detected!("avx512vl"), is_x86_feature_detected!("avx2"));
    for part in PARTS {
        let is_wanted = if named.is_empty() { part.by_default } else { named.contains(&part.name) };
        if is_wanted {
            println!("\n== {}: one throw-time is {:.2} ns", part.name, throw_time() * 1e9);
            (part.run)();
        }
    }
}

fn cost_of_a_turn(label: &str, flags: &str, cache: Option<&Path>) {
    let [cost] = Cost::quickest([&format!("run --no-charts --threads 1 {flags}")], cache);
    let turns = cost.printed("games") * cost.printed("turns_mean");
    println!(
        "{label:<28} {:>6.2} throw-times a turn, {:>6.1} million turns a second",
        cost.throw_times() / turns,
        turns / cost.seconds / 1e6
    );
}

fn play() {
    for (engine, games) in [("auto", "10M"), ("avx2", "5M"), ("scalar", "500k")] {
        for policy in ["random", "careful"] {
            cost_of_a_turn(
                &format!("Puluc, {policy}, {engine}"),
                &format!("--policies {policy} --engine {engine} --games {games}"),
                None,
            );
        }
    }
    for policy in ["random", "careful"] {
        cost_of_a_turn(&format!("Buffa, {policy}"), &format!("--game buffa --policies {policy} --games 50k"), None);
    }
}

fn threads() {
    println!("two threads, the yardstick   {:>6.2} times one", two_thread_ceiling());
    speed_up_of_two_threads("one cell", "--policies random --games 30M");
    speed_up_of_two_threads("2,352 cells", &format!("{SWEEP} --policies random,careful --games 10k"));
}

fn speed_up_of_two_threads(label: &str, flags: &str) {
    let commands = [1, 2].map(|threads| format!("run --no-charts {flags} --threads {threads}"));
    let [one, two] = Cost::quickest(commands, None);
    println!("two threads, {label:<15} {:>6.2} times one", one.seconds / two.seconds);
}

fn solve() {
    let [one, two] = Cost::quickest([1, 2].map(|threads| format!("solve --table-only --threads {threads}")), None);
    println!(
        "standard game, one thread    {:.2e} throw-times, {:.1} s, {}",
        one.throw_times(),
        one.seconds,
        one.memory()
    );
    println!("two threads                  {:.2} times one, {}", one.seconds / two.seconds, two.memory());
    let cache = tempfile::tempdir().expect("a temporary folder");
    Cost::of("solve --table-only", Some(cache.path()));
    cost_of_a_turn("Puluc, optimal", "--policies optimal --games 300k", Some(cache.path()));
}

fn expert() {
    let shipped = [
        ("standard", "--rule 8", "1M"),
        ("rule 8.1", "--rule 8.1", "1M"),
        ("25 spaces, 7 pieces", "--track 25 --pieces 7", "30k"),
    ];
    for (label, rules, games) in shipped {
        cost_of_a_turn(&format!("expert, {label}"), &format!("{rules} --policies expert --games {games}"), None);
    }
    let trained = [
        ("exact arrival", "--arrival exact"),
        ("the same, 25 and 7", "--arrival exact --track 25 --pieces 7"),
        ("Buffa on 20 points", "--game buffa --track 20"),
    ];
    let cache = tempfile::tempdir().expect("a temporary folder");
    for (label, rules) in trained {
        // Training is long enough for the host's noise to even out, so it is timed only once.
        let cost =
            Cost::of(&format!("run --no-charts --threads 1 {rules} --policies expert --games 1"), Some(cache.path()));
        println!("{:<28} {:.2e} throw-times, {:.1} s", format!("training, {label}"), cost.throw_times(), cost.seconds);
    }
    cost_of_a_turn("expert, Buffa", "--game buffa --policies expert --games 2k", None);
}

/// The commands that a newcomer gives first, as they are: with charts, on all threads and with an empty cache.
fn first_commands() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let card = |rules| format!("card {rules} --out {}", folder.path().join("card.html").display());
    let runs =
        ["--rule 8,8.1", "--track 5..25 --rule 8,8.1 --max-move off,on", "--game buffa --max-move on,off,optional"];
    let runs = runs.map(|flags| format!("run {flags}"));
    for command in
        runs.into_iter().chain(["--rule 8", "--track 10 --handicap 1", "--track 25 --pieces 7 --rule 8.1"].map(card))
    {
        let cost = Cost::of(&command, None);
        let shown = command.split(" --out").next().unwrap_or_default();
        println!("{shown:<50} {:.2e} throw-times, {:.1} s, {}", cost.throw_times(), cost.seconds, cost.memory());
    }
}

/// Searches beside the sweep that measures every variant as well as they do their finalists. Each begins with an
/// empty cache, and is long enough to be timed only once.
fn design() {
    const SPACE: &str = "--track 5..15 --pieces 3..6 --rule 8,8.1 --games 100k --no-charts";
    let sweep = Cost::of(&format!("run {SPACE} --policies casual"), None);
    println!("the sweep of 88 variants     {:.0} s", sweep.seconds);
    for minutes in ["4.5..5.5", "9..11", "13.5..16.5"] {
        let search = Cost::of(&format!("design {SPACE} --want minutes={minutes} --want first=48..52"), None);
        let ratio = sweep.seconds / search.seconds;
        println!("{:<28} {ratio:.1} times cheaper, {:.0} s", format!("minutes={minutes}"), search.seconds);
    }
}

fn memory() {
    for flags in ["--games 1M", "--games 1e9", "--games 1M --per-game", "--games 10M --per-game"] {
        println!("{flags:<28} {}", Cost::of(&format!("run --policies careful {flags}"), None).memory());
    }
}

fn scaling() {
    cost_of_ten_times("games", "--policies careful --games 10M", "--policies careful --games 100M");
    cost_of_ten_times("cells", &sweep_of_noisy_policies(1), &sweep_of_noisy_policies(10));
}

/// The flags that play the sweep with `count` different first players of about the same speed.
fn sweep_of_noisy_policies(count: u32) -> String {
    let policies: Vec<String> = (1..=count).map(|level| format!("careful@0.{level:03}")).collect();
    format!("{SWEEP} --games 5k --second careful --first {}", policies.join(","))
}

fn cost_of_ten_times(what: &str, small_flags: &str, large_flags: &str) {
    let commands = [small_flags, large_flags].map(|flags| format!("run --no-charts {flags}"));
    let [small, large] = Cost::quickest(commands, None);
    println!(
        "ten times the {what:<14} {:.1} times as long; {} and then {}",
        large.seconds / small.seconds,
        small.memory(),
        large.memory()
    );
}

fn large() {
    let cost = Cost::of("solve --table-only --track 14 --cache-limit 0", None);
    let positions = cost.printed("positions");
    let rate = cost.printed("first_win_rate");
    println!(
        "14 spaces, five pieces       {positions} positions, first wins {rate:.6}, {:.0} s, {}",
        cost.seconds,
        cost.memory()
    );
}
