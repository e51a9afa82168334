//! How good the expert is at full size. These take long, so `scripts/check-expert.sh` runs them and `cargo test`
//! does not. Each prints its figures.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::support::{Desk, Row, find_row, rows};

/// A variant is drawn again if its exact figures would need more memory than this.
const MEMORY: &str = "--memory 300MB";
const RANDOM_PULUC_VARIANTS: usize = 16;
const RANDOM_BUFFA_VARIANTS: usize = 4;

/// The expert's exact figures beside those of best play.
struct BesideBestPlay {
    /// Over both seatings, with an endless game as half a win.
    win_rate: f64,
    /// Of a game between experts to one between perfect players, unless those may never end. It is infinite if only
    /// the experts' may not.
    length_ratio: Option<f64>,
}

/// There are no figures for a variant that is refused as too large.
fn beside_best_play(desk: &Desk, flags: &str) -> Option<BesideBestPlay> {
    let output = desk.command(&format!("solve {flags} --policies expert,optimal --format csv")).output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    if output.status.code() == Some(2)
        && ["limit is", "last too long", "last so long"].iter().any(|cause| stderr.contains(cause))
    {
        return None;
    }
    assert!(output.status.success(), "{flags}: {stderr}");
    let cells = rows(&String::from_utf8(output.stdout).unwrap());
    let cell = |first, second| find_row(&cells, &[("first_policy", first), ("second_policy", second)]);
    let first_gets = |cell: Row| cell.number("first_win_rate") + cell.number("never_ends") / 2.0;
    let turns = |policy| cell(policy, policy).text("turns_mean").parse::<f64>().ok();

    let win_rate = first_gets(cell("expert", "optimal")).midpoint(1.0 - first_gets(cell("optimal", "expert")));
    let length_ratio = turns("optimal").map(|best| turns("expert").unwrap_or(f64::INFINITY) / best);
    println!("{:.2}%, {length_ratio:.3?} times {:.1?} turns: {flags}", 100.0 * win_rate, turns("optimal"));
    Some(BesideBestPlay { win_rate, length_ratio })
}

impl BesideBestPlay {
    fn is_within(&self, least_win_rate: f64, most_length_gap: f64) -> bool {
        self.win_rate >= least_win_rate && self.length_ratio.is_none_or(|ratio| (ratio - 1.0).abs() <= most_length_gap)
    }
}

#[test]
#[ignore = "it takes minutes"]
fn in_the_standard_game_it_wins_49_and_a_half_percent_against_best_play() {
    for flags in ["--rule 8", "--rule 8.1"] {
        assert!(beside_best_play(&Desk::new(), flags).unwrap().is_within(0.495, 0.01), "{flags}");
    }
}

#[test]
#[ignore = "it takes minutes"]
fn in_buffa_with_three_pieces_it_wins_49_percent_against_best_play() {
    assert!(beside_best_play(&Desk::new(), "--game buffa --track 12 --pieces 3").unwrap().is_within(0.49, 0.05));
}

#[test]
#[ignore = "it takes minutes"]
fn with_three_pieces_that_bounce_it_wins_49_percent_against_best_play() {
    for rules in ["--preset bannerlord", "--lap bounce", "--lap bounce --rule 8.1"] {
        let flags = format!("{rules} --pieces 3");
        assert!(beside_best_play(&Desk::new(), &flags).unwrap().is_within(0.49, 0.03), "{flags}");
    }
}

#[test]
#[ignore = "it takes minutes"]
fn under_each_house_rule_it_wins_48_percent_against_best_play() {
    let desk = Desk::new();
    let rules = [
        "--safe centre",
        "--safe ends",
        "--again highest",
        "--again capture",
        "--arrival exact",
        "--in-play 2",
        "--throw-with d6",
        "--handicap 2",
        "--rule 8.1 --safe centre --again capture --arrival exact --in-play 3 --throw-with d4",
    ];
    let falls_short =
        |flags: &&str| !beside_best_play(&desk, &format!("--pieces 4 {flags}")).unwrap().is_within(0.48, 0.10);
    let misses: Vec<&str> = rules.into_iter().filter(falls_short).collect();
    assert!(misses.is_empty(), "{misses:#?}");
}

struct Draw(Xoshiro256PlusPlus);

impl Draw {
    fn from_environment() -> Self {
        let seed = std::env::var("VARIANTS_SEED").map_or(1, |seed| seed.parse().unwrap());
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    fn number(&mut self, low: u64, high: u64) -> u64 {
        low + self.0.next_u64() % (high - low + 1)
    }

    fn words(&mut self, options: &[(&str, &[&str])]) -> String {
        let mut draw = |&(flag, words): &(&str, &[&str])| {
            format!(" --{flag} {}", words[self.number(0, words.len() as u64 - 1) as usize])
        };
        options.iter().map(&mut draw).collect()
    }

    /// One piece leaves nothing to choose, so there are at least two.
    fn puluc(&mut self) -> String {
        let words = self.words(&[
            ("rule", &["8", "8.1", "8.1-instant"]),
            ("max-move", &["off", "on"]),
            ("rescue", &["instant", "escort"]),
            ("lap", &["home", "wrap"]),
            ("finish", &["scored", "captive"]),
            ("throw-mode", &["one", "two", "summed"]),
            ("counting", &["faces", "alike"]),
        ]);
        let track = self.number(1, 50);
        let pieces = self.number(2, 15);
        let sticks = self.number(2, 8);
        let face_up = self.number(1, 99);
        format!("--track {track} --pieces {pieces} --sticks {sticks} --face-up 0.{face_up:02}{words}")
    }

    fn buffa(&mut self) -> String {
        let words = self.words(&[
            ("max-move", &["on", "off", "optional"]),
            ("dice", &["2", "3"]),
            ("bear-off", &["exact", "over"]),
        ]);
        format!("--game buffa --pieces 2 --track {}{words}", self.number(12, 48))
    }
}

#[test]
#[ignore = "it takes minutes"]
fn in_nineteen_of_twenty_random_variants_it_wins_49_percent_against_best_play() {
    let desk = Desk::new();
    let mut draw = Draw::from_environment();
    let mut misses = Vec::new();
    let mut tried = 0;
    while tried < RANDOM_PULUC_VARIANTS + RANDOM_BUFFA_VARIANTS {
        let flags = if tried < RANDOM_PULUC_VARIANTS { draw.puluc() } else { draw.buffa() };
        let Some(figures) = beside_best_play(&desk, &format!("{flags} {MEMORY}")) else { continue };
        tried += 1;
        assert!(figures.is_within(0.47, 0.10), "{flags}");
        if !figures.is_within(0.49, 0.10) {
            misses.push(flags);
        }
    }
    assert!(misses.len() <= 1, "{misses:#?}");
}

/// Two values of one option, on a board that is quick to solve.
fn draw_pair(draw: &mut Draw) -> String {
    let track = draw.number(3, 16);
    let pieces = draw.number(2, if track <= 7 { 4 } else { 3 });
    let mut options = vec![("track", track.to_string()), ("pieces", pieces.to_string())];
    let choices: [(&str, &[&str]); 7] = [
        ("rule", &["8", "8.1", "8.1-instant"]),
        ("max-move", &["off", "on"]),
        ("rescue", &["instant", "escort"]),
        ("lap", &["home", "wrap"]),
        ("arrival", &["any", "exact"]),
        ("safe", &["none", "centre", "ends"]),
        ("finish", &["scored", "captive"]),
    ];
    options.push(("rule", ["8", "8.1"][draw.number(0, 1) as usize].to_owned()));
    match choices.get(draw.number(0, choices.len() as u64 + 1) as usize) {
        Some(&(flag, words)) => {
            options.retain(|&(other, _)| other != flag);
            options.push((flag, format!("{},{}", words[0], words[draw.number(1, words.len() as u64 - 1) as usize])));
        }
        None => options[0].1 = format!("{track},{}", track + 1),
    }
    options.iter().map(|(flag, value)| format!(" --{flag} {value}")).collect()
}

/// How the first player's wins, the length and skill change from the first variant to the second, under best play.
fn changes_under_best_play(desk: &Desk, flags: &str) -> [f64; 3] {
    let cells = desk.table(&format!("solve {flags} --policies optimal,random"));
    let figures = |cells: &[Row]| {
        let [best, as_first, as_second] = [0, 1, 2].map(|pair| &cells[pair]);
        let skill = as_first.number("first_win_rate").midpoint(1.0 - as_second.number("first_win_rate"));
        [best.number("first_win_rate"), best.number("turns_mean"), skill]
    };
    let [from, to] = [figures(&cells[..4]), figures(&cells[4..])];
    std::array::from_fn(|figure| to[figure] - from[figure])
}

#[test]
#[ignore = "it takes minutes"]
fn in_thirty_random_pairs_no_claimed_effect_has_the_other_sign_under_best_play() {
    const WORDS: [[&str; 2]; 3] = [
        ["raises the first player's", "lowers the first player's"],
        ["lengthens the", "shortens the"],
        ["raises the stronger player's", "lowers the stronger player's"],
    ];
    let desk = Desk::new();
    let mut draw = Draw::from_environment();
    let mut claims = 0;
    for _ in 0..30 {
        let flags = draw_pair(&mut draw);
        let said = desk.run(&format!("run {flags} --no-charts")).split_whitespace().collect::<Vec<_>>().join(" ");
        for ([up, down], change) in WORDS.into_iter().zip(changes_under_best_play(&desk, &flags)) {
            let wrong_words = if change > 0.0 { down } else { up };
            assert!(!said.contains(wrong_words), "{flags}: best play gives {change:+}, and the run says: {said}");
            claims += usize::from(said.contains(up) || said.contains(down));
        }
    }
    println!("{claims} of 90 effects were claimed, each with the sign of best play");
    assert!(claims >= 20);
}

/// Fails unless the whole interval of the expert's win rate is above `least`.
fn assert_beats(opponent: &str, flags: &str, least: f64) {
    let desk = Desk::new();
    let as_first = desk.table(&format!("run {flags} --first expert --second {opponent} --no-charts"));
    let as_second = desk.table(&format!("run {flags} --first {opponent} --second expert --no-charts"));
    for (first, second) in as_first.iter().zip(as_second) {
        let games = first.number("games") + second.number("games");
        let rate = (first.number("first_wins") + second.number("second_wins")) / games;
        let margin = 1.96 * (rate * (1.0 - rate) / games).sqrt();
        println!(
            "{:.1}% ± {:.1} against {opponent} in cell {} of {flags}",
            100.0 * rate,
            100.0 * margin,
            first.text("cell")
        );
        assert!(rate - margin >= least);
    }
}

#[test]
#[ignore = "it takes minutes"]
fn on_a_long_track_it_beats_a_search_of_three_throws() {
    assert_beats("expectimax:3", "--track 25 --pieces 5,7 --rule 8,8.1 --games 3k", 0.5);
}

#[test]
#[ignore = "it takes minutes"]
fn in_full_buffa_it_beats_the_searcher_three_times_in_four() {
    assert_beats("expectimax:1", "--game buffa --games 10k", 0.75);
}
