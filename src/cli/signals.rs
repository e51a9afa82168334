//! Ctrl-C and SIGTERM. Only the command handles them: a library leaves signals alone.

use std::ffi::OsString;
use std::time::Duration;

use itertools::Itertools;

use crate::context::Context;

/// How long work has to stop by itself. All saving is safe against the process ending at any moment.
const GRACE: Duration = Duration::from_millis(1500);

/// Makes a signal cancel the context. If the process is still there a moment later, `give_up` is called to end it.
pub fn cancel_on_signal(context: Context, give_up: impl Fn() + Send + 'static) {
    #[cfg(unix)]
    let ignores_hangup = hangup::is_ignored();
    // Without a handler the signal ends the process, and a run survives that too.
    let _ = ctrlc::set_handler(move || {
        context.cancel();
        std::thread::sleep(GRACE);
        give_up();
    });
    // The handler has taken SIGHUP too. Under `nohup` the process is meant to outlive its terminal.
    #[cfg(unix)]
    if ignores_hangup {
        hangup::ignore();
    }
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "neither the standard library nor ctrlc can tell or set how a signal is handled")]
mod hangup {
    pub fn is_ignored() -> bool {
        // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
        unsafe {
            let mut current: libc::sigaction = std::mem::zeroed();
            libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut current) == 0 && current.sa_sigaction == libc::SIG_IGN
        }
    }

    pub fn ignore() {
        // SAFETY: ignoring a signal runs no code when it comes.
        unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    }
}

/// The same command but for `--force`, which would throw its work away.
pub fn command_to_go_on(words: &[OsString]) -> String {
    let words = words.iter().map(|word| word.to_string_lossy().into_owned());
    let quote = if cfg!(windows) { quote_for_windows } else { quote_for_unix };
    words.filter(|word| word != "--force").map(|word| quote(&word)).join(" ")
}

fn quote_for_unix(word: &str) -> String {
    shlex::try_quote(word).map_or_else(|_| word.to_owned(), String::from)
}

/// cmd.exe keeps single quotes as part of the word. Both it and PowerShell take double ones off.
fn quote_for_windows(word: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_+.:/\\".contains(letter);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.to_owned();
    }
    // A quote inside is written twice, and so is each backslash that comes right before a quote.
    let with_last_backslashes_doubled = |part: &str| {
        let backslashes = part.len() - part.trim_end_matches('\\').len();
        format!("{part}{}", "\\".repeat(backslashes))
    };
    format!("\"{}\"", word.split('"').map(with_last_backslashes_doubled).join("\"\""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_for_windows_get_double_quotes_where_they_need_any() {
        assert_eq!(quote_for_windows(r"C:\tools\puluc.exe"), r"C:\tools\puluc.exe");
        assert_eq!(quote_for_windows("8,8.1"), r#""8,8.1""#);
        assert_eq!(quote_for_windows("Sapper's & ours"), r#""Sapper's & ours""#);
        assert_eq!(quote_for_windows(r"my runs\"), r#""my runs\\""#);
        assert_eq!(quote_for_windows(r#"a "b""#), r#""a ""b""""#);
    }
}
