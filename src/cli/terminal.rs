//! Progress bars, notes and warnings. All go to standard error, so that standard output holds only results.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

use crate::context::{Context, TaskId, Update};
use crate::experiment::Settings;
use crate::text::duration;

const BAR: &str = "{spinner} {prefix} {wide_bar} {percent:>3}% {elapsed}, {left}";
const SPINNER: &str = "{spinner} {prefix} {elapsed}";
/// In a log, the first line of progress comes after so long. The gaps then double, up to the longest.
const FIRST_GAP: Duration = Duration::from_secs(10);
const LONGEST_GAP: Duration = Duration::from_secs(600);

/// Shows what long work reports: as bars on a terminal, and elsewhere as a line now and then.
pub struct Terminal {
    /// Whether only warnings get through.
    quiet: bool,
    screen: MultiProgress,
    /// The tasks under way, the outermost first. Off a terminal their bars are hidden, and still keep count.
    tasks: Mutex<Vec<(TaskId, ProgressBar)>>,
}

impl Terminal {
    /// The context, reporting to a new terminal.
    pub fn listening_to(context: Context, quiet: bool) -> Context {
        let terminal = Self::start(quiet);
        context.with_listener(move |update| terminal.show(update))
    }

    fn start(quiet: bool) -> Arc<Self> {
        let terminal = Arc::new(Self { quiet, screen: MultiProgress::new(), tasks: Mutex::default() });
        if !quiet && !io::stderr().is_terminal() {
            let terminal = terminal.clone();
            // Without this thread there are no lines of progress, which is no reason to stop.
            let _ = std::thread::Builder::new().spawn(move || {
                for gap in gaps() {
                    std::thread::sleep(gap);
                    if let Some(line) = terminal.line_of_progress() {
                        tell(&line);
                    }
                }
            });
        }
        terminal
    }

    fn tasks(&self) -> MutexGuard<'_, Vec<(TaskId, ProgressBar)>> {
        self.tasks.lock().expect("drawing a bar does not panic")
    }

    fn show(&self, update: Update<'_>) {
        match update {
            Update::Warning(text) => self.print(&format!("warning: {text}")),
            _ if self.quiet => {}
            Update::Note(text) => self.print(text),
            Update::Progress { task, label, done, total } => {
                let mut tasks = self.tasks();
                match tasks.iter().find(|(id, _)| *id == task) {
                    Some((_, bar)) => bar.set_position(done),
                    None => tasks.push((task, self.new_bar(label, total))),
                }
            }
            Update::Ended(task) => self.tasks().retain(|(id, _)| *id != task),
        }
    }

    /// A bar that clears itself when it is dropped. It is drawn only on a terminal.
    fn new_bar(&self, label: &str, total: u64) -> ProgressBar {
        let style = ProgressStyle::with_template(if total > 0 { BAR } else { SPINNER }).expect("the template is sound");
        let style = style.with_key("left", |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            let _ = out.write_str(&time_left(state.pos(), state.len().unwrap_or(0), state.elapsed()));
        });
        let bar = ProgressBar::new(total).with_prefix(label.to_owned()).with_finish(ProgressFinish::AndClear);
        let bar = self.screen.add(bar.with_style(style));
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(200));
        }
        bar
    }

    /// How far each task under way has come, if there is any.
    fn line_of_progress(&self) -> Option<String> {
        let describe = |(_, bar): &(TaskId, ProgressBar)| {
            describe_task(&bar.prefix(), bar.position(), bar.length().unwrap_or(0), bar.elapsed())
        };
        let parts: Vec<String> = self.tasks().iter().map(describe).collect();
        (!parts.is_empty()).then(|| parts.join(" "))
    }

    fn print(&self, text: &str) {
        self.screen.suspend(|| tell(text));
    }
}

fn gaps() -> impl Iterator<Item = Duration> {
    std::iter::successors(Some(FIRST_GAP), |&gap| Some(LONGEST_GAP.min(2 * gap)))
}

/// "Playing: 12% after 30 seconds, about 4 minutes left."
fn describe_task(label: &str, done: u64, total: u64, elapsed: Duration) -> String {
    let so_far = duration(elapsed.as_secs_f64());
    if total == 0 {
        return format!("{label}: {so_far} so far.");
    }
    let percent = (100.0 * done as f64 / total as f64).floor();
    format!("{label}: {percent}% after {so_far}, {}.", time_left(done, total, elapsed))
}

/// The time left at the pace so far. Until something is done there is no pace.
fn time_left(done: u64, total: u64, elapsed: Duration) -> String {
    if done == 0 {
        return "time left not yet known".to_owned();
    }
    format!("about {} left", duration(elapsed.as_secs_f64() * total.saturating_sub(done) as f64 / done as f64))
}

/// Prints a line on standard error, with the library's settings shown as flags.
pub fn tell(text: &str) {
    // A message may quote a user's file, whose control characters would be commands to the terminal.
    let line = with_flags(text).replace(|letter: char| letter.is_control() && !['\n', '\t'].contains(&letter), " ");
    // With standard error closed there is nobody to tell.
    let _ = writeln!(io::stderr(), "{line}");
}

/// Turns `` `max_turns` `` into `--max-turns`, and `` `rescue = escort` `` into `--rescue escort`.
fn with_flags(text: &str) -> String {
    let mut shown = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('`') {
        shown += before;
        match after.split_once('`').and_then(|(quoted, after)| Some((as_flag(quoted)?, after))) {
            Some((flag, after)) => {
                shown += &flag;
                rest = after;
            }
            None => {
                shown.push('`');
                rest = after;
            }
        }
    }
    shown + rest
}

fn as_flag(setting: &str) -> Option<String> {
    const OF_THE_MACHINE: [&str; 5] = ["memory", "cache", "cache_limit", "threads", "force"];
    let (name, value) = setting.split_once(" = ").unwrap_or((setting, ""));
    let is_setting = Settings::keys().chain(OF_THE_MACHINE).any(|key| key == name);
    is_setting.then(|| format!("--{} {value}", name.replace('_', "-")).trim_end().to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_time_left_is_claimed_before_anything_is_done() {
        let minute = Duration::from_secs(60);
        assert_eq!(describe_task("Playing", 0, 1000, minute), "Playing: 0% after 60 seconds, time left not yet known.");
        assert_eq!(describe_task("Playing", 1, 1441, minute), "Playing: 0% after 60 seconds, about 24 hours left.");
    }

    #[test]
    fn a_line_of_progress_names_the_tasks_under_way() {
        let terminal = Terminal::start(false);
        let listener = terminal.clone();
        let context = Context::new().with_listener(move |update| listener.show(update));
        let playing = context.task("Playing", 200);
        playing.advance(50);
        drop(context.task("Solving", 10));
        let line = terminal.line_of_progress().unwrap();
        assert!(line.starts_with("Playing: 25% after"), "{line}");
        assert!(!line.contains("Solving"), "{line}");
        drop(playing);
        assert_eq!(terminal.line_of_progress(), None);
    }

    #[test]
    fn a_day_of_work_writes_a_short_log() {
        let day = Duration::from_secs(86_400);
        assert!(gaps().take(150).sum::<Duration>() > day);
    }

    #[test]
    fn settings_become_flags_and_other_backticks_stay() {
        assert_eq!(
            with_flags("try a lower `max_turns` or `rescue = escort`"),
            "try a lower --max-turns or --rescue escort"
        );
        assert_eq!(with_flags("in '0`', expected `]` (see `track`)"), "in '0`', expected `]` (see --track)");
    }
}
