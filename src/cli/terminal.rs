//! Progress bars, notes and warnings. All go to standard error, so that standard output holds only results.

use std::collections::HashMap;
use std::io::{self, Write};
use std::sync::Mutex;
use std::time::Duration;

use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};

use crate::context::{TaskId, Update};
use crate::experiment::Settings;

const BAR: &str = "{spinner} {prefix} {wide_bar} {percent:>3}% {elapsed}, {eta} left";
const SPINNER: &str = "{spinner} {prefix} {elapsed}";

/// Shows what long work reports.
pub struct Terminal {
    /// Whether only warnings get through.
    quiet: bool,
    screen: MultiProgress,
    bars: Mutex<HashMap<TaskId, ProgressBar>>,
}

impl Terminal {
    pub fn new(quiet: bool) -> Self {
        Self { quiet, screen: MultiProgress::new(), bars: Mutex::default() }
    }

    pub fn show(&self, update: Update<'_>) {
        match update {
            Update::Warning(text) => self.print(&format!("warning: {text}")),
            _ if self.quiet => {}
            Update::Note(text) => self.print(text),
            Update::Progress { task, label, done, total } => {
                let mut bars = self.bars.lock().expect("drawing a bar does not panic");
                bars.entry(task).or_insert_with(|| self.new_bar(label, total)).set_position(done);
            }
            Update::Ended(task) => drop(self.bars.lock().expect("drawing a bar does not panic").remove(&task)),
        }
    }

    /// A bar that clears itself when it is dropped. It is drawn only on a terminal.
    fn new_bar(&self, label: &str, total: u64) -> ProgressBar {
        let style = ProgressStyle::with_template(if total > 0 { BAR } else { SPINNER }).expect("the template is sound");
        let bar = ProgressBar::new(total).with_prefix(label.to_owned()).with_finish(ProgressFinish::AndClear);
        let bar = self.screen.add(bar.with_style(style));
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(200));
        }
        bar
    }

    fn print(&self, text: &str) {
        self.screen.suspend(|| tell(text));
    }
}

/// Prints a line on standard error, with the library's settings shown as flags.
pub fn tell(text: &str) {
    // With standard error closed there is nobody to tell.
    let _ = writeln!(io::stderr(), "{}", with_flags(text));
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
    fn settings_become_flags_and_other_backticks_stay() {
        assert_eq!(
            with_flags("try a lower `max_turns` or `rescue = escort`"),
            "try a lower --max-turns or --rescue escort"
        );
        assert_eq!(with_flags("in '0`', expected `]` (see `track`)"), "in '0`', expected `]` (see --track)");
    }
}
