//! What the Python package calls, in plain types. It is no part of the library's promise.
//!
//! Tables come as the bytes of their CSV files, so that they have the very columns and figures of the command's.

mod chart;
mod game;
mod request;
mod run;
mod turn;

pub use self::chart::{ChartRequest, DrawnChart};
pub use self::game::{AnyGame, Scored};
pub use self::request::Request;
pub use self::run::Run;
pub use self::turn::{LegalMove, Step, Turn, View};
pub use crate::chart::Captions;
use crate::context::{Context, MAX_THREADS, USUAL_CACHE_LIMIT};
use crate::error::Result;
pub use crate::policy::strategy::{Candidates, Column, Entries, Feature, Function, Moment, Whose};
use crate::text;

/// The context that the command would have with these flags. Its threads are its own, so that none is left behind in a
/// process that may fork.
///
/// # Errors
///
/// If a value cannot be read.
pub fn context(threads: Option<&str>, memory: Option<&str>) -> Result<Context> {
    let threads = threads.map_or(Ok(0), |threads| text::count("threads", threads, 1..=MAX_THREADS))?;
    let limit = text::size("cache-limit", USUAL_CACHE_LIMIT)?;
    let context = Context::new().with_cache_or_usual(std::env::var_os("PULUC_CACHE"), limit);
    let context = context.with_threads(threads as usize)?;
    Ok(match memory {
        Some(memory) => context.with_memory(text::size("memory", memory)?),
        None => context,
    })
}

/// A message of the library, with the flags that it names spelt as Python's arguments.
pub fn for_python(message: &str) -> String {
    const ARGUMENTS: [(&str, &str); 8] = [
        (" --force", " force=True"),
        (" --out", " `out`"),
        ("give its 'puluc run' command again to", "play it again with the same settings to"),
        (" --where", " `where`"),
        (" --label", " `labels`"),
        ("larger --max-turns", "larger `max_turns`"),
        ("'puluc chart DIR'", "Run.charts"),
        ("give its 'puluc run' command again with --", "play the run again with "),
    ];
    // A flag begins a word, so a folder such as `my--output` keeps its name.
    let spelt = ARGUMENTS.iter().fold(format!(" {message}"), |text, (flag, argument)| text.replace(flag, argument));
    spelt[1..].to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flags_become_arguments_and_a_folder_keeps_its_name() {
        assert_eq!(for_python("--where fits nothing in my--output"), "`where` fits nothing in my--output");
        assert_eq!(for_python("choose another --out, or use --force"), "choose another `out`, or use force=True");
    }
}
