//! Measures the time and memory of the command, and the throw-time that serves as its yardstick.

use std::hint::black_box;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// One throw-time, in seconds: draw a word, count four of its bits, add to a histogram.
pub fn throw_time() -> f64 {
    const THROWS: u32 = 50_000_000;
    let mut quickest = f64::INFINITY;
    for _ in 0..3 {
        let mut generator = Xoshiro256PlusPlus::seed_from_u64(black_box(1));
        let mut histogram = [0u64; 5];
        let start = Instant::now();
        for _ in 0..THROWS {
            histogram[(generator.next_u64() & 0b1111).count_ones() as usize] += 1;
        }
        black_box(histogram);
        quickest = quickest.min(start.elapsed().as_secs_f64());
    }
    quickest / f64::from(THROWS)
}

/// How much more of the yardstick two threads get through than one: what the machine itself allows.
pub fn two_thread_ceiling() -> f64 {
    let rate_of_two_threads = || {
        std::thread::scope(|scope| {
            let other = scope.spawn(throw_time);
            1.0 / throw_time() + 1.0 / other.join().expect("the yardstick does not panic")
        })
    };
    let mut best_of_one: f64 = 0.0;
    let mut best_of_two: f64 = 0.0;
    for _ in 0..5 {
        best_of_one = best_of_one.max(1.0 / throw_time());
        best_of_two = best_of_two.max(rate_of_two_threads());
    }
    best_of_two / best_of_one
}

/// What one use of the command cost.
pub struct Cost {
    pub seconds: f64,
    /// Its peak resident memory, where the system tells.
    pub megabytes: Option<f64>,
    /// The yardstick, if it was measured just before.
    throw_time: Option<f64>,
    output: String,
}

impl Cost {
    /// Runs the command with these words, in an empty folder. Tables are cached in `cache`, or not at all.
    /// An underscore stands for a space within a word.
    pub fn of(words: &str, cache: Option<&Path>) -> Self {
        let throw_time = Some(throw_time());
        Self { throw_time, ..Self::without_yardstick(words, cache) }
    }

    /// The same without the yardstick, which takes time of its own.
    pub fn without_yardstick(words: &str, cache: Option<&Path>) -> Self {
        let folder = tempfile::tempdir().expect("a temporary folder");
        let printed = folder.path().join("printed.csv");
        let mut command = Command::new(env!("CARGO_BIN_EXE_puluc"));
        command.args(words.split(' ').map(|word| word.replace('_', " ")));
        command.arg("--quiet").current_dir(&folder);
        // A card is a page, and no table.
        if !words.starts_with("card") {
            command.args(["--format", "csv"]);
        }
        command.env("PULUC_CACHE", cache.unwrap_or(folder.path())).stdin(Stdio::null());
        let start = Instant::now();
        let mut child =
            command.stdout(std::fs::File::create(&printed).expect("a file")).spawn().expect("the command starts");
        let mut megabytes = None;
        let status = loop {
            if let Some(status) = child.try_wait().expect("the command can be watched") {
                break status;
            }
            megabytes = peak_megabytes(child.id()).or(megabytes);
            std::thread::sleep(Duration::from_millis(5));
        };
        assert!(status.success(), "puluc {words} failed");
        Self {
            seconds: start.elapsed().as_secs_f64(),
            megabytes,
            throw_time: None,
            output: std::fs::read_to_string(printed).expect("its output"),
        }
    }

    /// The quickest run of each command, since other work on the machine can only add time. The commands
    /// and the yardstick take turns, so that a slow spell falls on all alike.
    pub fn quickest<const N: usize>(commands: [impl AsRef<str>; N], cache: Option<&Path>) -> [Self; N] {
        Self::quickest_of(5, || commands.each_ref().map(|words| Self::of(words.as_ref(), cache)))
    }

    /// The same over so many rounds of any runs.
    pub fn quickest_of<const N: usize>(rounds: u32, round: impl Fn() -> [Self; N]) -> [Self; N] {
        let mut best = round();
        for _ in 1..rounds {
            for (best, cost) in best.iter_mut().zip(round()) {
                let throw_time = cost.throw_time.zip(best.throw_time).map(|(new, old)| new.min(old));
                if cost.seconds < best.seconds {
                    *best = cost;
                }
                best.throw_time = throw_time;
            }
        }
        best
    }

    /// A column of the first row that the command printed.
    pub fn printed(&self, column: &str) -> f64 {
        let mut lines = self.output.lines();
        let header = lines.next().expect("a header");
        let first_row = lines.next().expect("a row");
        let place = header.split(',').position(|name| name == column).expect("the column is in the header");
        let field = first_row.split(',').nth(place).expect("the column is in the row");
        field.parse().expect("the column holds a number")
    }

    pub fn throw_times(&self) -> f64 {
        self.seconds / self.throw_time.expect("the yardstick was measured")
    }

    pub fn seconds_a_throw(&self) -> f64 {
        self.seconds / (self.printed("games") * self.printed("throws_mean"))
    }

    pub fn memory(&self) -> String {
        match self.megabytes {
            Some(megabytes) => format!("{megabytes:.0} MB"),
            None => "unknown".to_owned(),
        }
    }
}

fn peak_megabytes(process: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kibibytes: f64 = peak.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes * 1024.0 / 1e6)
}
