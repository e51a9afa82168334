//! Progress bars and notes. Both go to standard error, so that standard output holds only results.

use std::io::Write;
use std::time::Duration;

use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};

/// Where long work reports. The default says nothing.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    bars: Option<MultiProgress>,
    warnings: bool,
}

impl Progress {
    /// Reports on standard error. If `quiet`, only warnings get through.
    pub fn on_terminal(quiet: bool) -> Self {
        Self { bars: (!quiet).then(MultiProgress::new), warnings: true }
    }

    /// A bar that clears itself when dropped. It is drawn only on a terminal.
    pub fn bar(&self, length: u64, label: impl Into<String>) -> ProgressBar {
        self.start(length, label.into(), "{spinner} {prefix} {wide_bar} {percent:>3}% {elapsed}, {eta} left")
    }

    /// The same for work of unknown length.
    pub fn spinner(&self, label: &str) -> ProgressBar {
        self.start(0, label.to_owned(), "{spinner} {prefix} {elapsed}")
    }

    fn start(&self, length: u64, label: String, template: &str) -> ProgressBar {
        let Some(bars) = &self.bars else { return ProgressBar::hidden() };
        let style = ProgressStyle::with_template(template);
        let bar = ProgressBar::new(length).with_prefix(label).with_finish(ProgressFinish::AndClear);
        let bar = bars.add(bar.with_style(style.expect("the template is sound")));
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(200));
        }
        bar
    }

    pub fn note(&self, text: &str) {
        if self.bars.is_some() {
            self.print(text);
        }
    }

    /// A note on how input was read, which even a quiet command must not keep to itself.
    pub fn warn_gently(&self, text: &str) {
        if self.warnings {
            self.print(&format!("note: {text}"));
        }
    }

    pub fn warn(&self, text: &str) {
        if self.warnings {
            self.print(&format!("warning: {text}"));
        }
    }

    fn print(&self, text: &str) {
        // With standard error closed there is nobody to tell.
        let print = || drop(writeln!(std::io::stderr(), "{text}"));
        self.bars.as_ref().map_or_else(print, |bars| bars.suspend(print));
    }
}
