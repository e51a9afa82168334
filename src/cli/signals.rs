//! Ctrl-C and SIGTERM. Only the command handles them: a library leaves signals alone.

use std::time::Duration;

use crate::context::Context;

/// How long work has to stop by itself. All saving is safe against the process ending at any moment.
const GRACE: Duration = Duration::from_millis(1500);

/// Makes a signal cancel the context. If the process is still there a moment later, `give_up` is called to end it.
pub fn cancel_on_signal(context: Context, give_up: impl Fn() + Send + 'static) {
    // Without a handler the signal ends the process, and a run survives that too.
    let _ = ctrlc::set_handler(move || {
        context.cancel();
        std::thread::sleep(GRACE);
        give_up();
    });
}

/// The command that this process was started with, but for `--force`, which would throw its work away.
pub fn command_to_go_on() -> String {
    let words = std::env::args_os().map(|word| word.to_string_lossy().into_owned());
    let words: Vec<String> = words.filter(|word| word != "--force").collect();
    shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
}
