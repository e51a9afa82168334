//! Everything that can go wrong, each with its cause and what to do about it.
//!
//! A message names a setting in backticks, as in `` `pieces` `` or `` `rescue = escort` ``. The command shows those as flags.

use std::io;
use std::path::{Path, PathBuf};

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a request was refused or a job failed. The message gives the cause, then the fix.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A name that is none of those accepted.
    #[error("unknown {what} '{given}'{within}\n  {}", suggest(.given, .known))]
    #[non_exhaustive]
    Unknown {
        /// The kind of name, such as "policy word".
        what: String,
        /// The name as typed.
        given: String,
        /// Where it stood, or nothing.
        within: String,
        /// The names that are accepted.
        known: Vec<String>,
    },
    /// A value that cannot be read, or that makes no sense where it stands.
    #[error("{cause}\n  {fix}")]
    #[non_exhaustive]
    Invalid {
        /// What is wrong.
        cause: String,
        /// What to do instead.
        fix: String,
    },
    /// A job that is larger than a stated limit.
    #[error("{cause}\n  {fix}")]
    #[non_exhaustive]
    TooLarge {
        /// The size and the limit.
        cause: String,
        /// What to try instead.
        fix: String,
    },
    /// Another error, found on a line of a user's file.
    #[error("{}, line {line}: {error}", .path.display())]
    #[non_exhaustive]
    InFile {
        /// The file.
        path: PathBuf,
        /// The line, counted from 1.
        line: usize,
        /// What is wrong there.
        error: Box<Error>,
    },
    /// A stored file that is no longer what this program wrote.
    #[error("{} is damaged: {cause}\n  restore it from a copy, or play the run again with `force`", .path.display())]
    #[non_exhaustive]
    Damaged {
        /// The file.
        path: PathBuf,
        /// How the damage shows.
        cause: String,
    },
    /// The system failed while work was under way.
    #[error("could not write {}: {error}\n  make room or fix the permissions, then give the same command again", .path.display())]
    #[non_exhaustive]
    Io {
        /// The file being written.
        path: PathBuf,
        /// What the system said.
        error: io::Error,
    },
    /// The user asked the program to stop.
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    pub(crate) fn invalid(cause: impl Into<String>, fix: impl Into<String>) -> Self {
        Self::Invalid { cause: cause.into(), fix: fix.into() }
    }

    pub(crate) fn too_large(cause: impl Into<String>, fix: impl Into<String>) -> Self {
        Self::TooLarge { cause: cause.into(), fix: fix.into() }
    }

    pub(crate) fn unknown<K: ToString>(what: &str, given: &str, known: impl IntoIterator<Item = K>) -> Self {
        Self::Unknown {
            what: what.to_owned(),
            given: given.to_owned(),
            within: String::new(),
            known: known.into_iter().map(|name| name.to_string()).collect(),
        }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn damaged(path: &Path, cause: impl ToString) -> Self {
        Self::Damaged { path: path.to_owned(), cause: cause.to_string() }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn unreadable(path: &Path, error: &io::Error) -> Self {
        Self::invalid(format!("could not read {}: {error}", path.display()), "check the name and the permissions")
    }

    pub(crate) fn no_threads(error: rayon::ThreadPoolBuildError) -> Self {
        Self::invalid(format!("could not start the threads: {error}"), "try fewer `threads`")
    }

    /// For `map_err`, on a failed write to `path`.
    #[cfg(feature = "cli")]
    pub(crate) fn writing<E: Into<io::Error>>(path: &Path) -> impl FnOnce(E) -> Self {
        move |error| Self::Io { path: path.to_owned(), error: error.into() }
    }

    /// Names the longer text in which an unknown name stood.
    pub(crate) fn within(mut self, text: &str) -> Self {
        if let Self::Unknown { given, within, .. } = &mut self
            && given != text
        {
            *within = format!(" in '{text}'");
        }
        self
    }

    /// Adds to the names that an unknown one might have been.
    pub(crate) fn or_one_of<K: ToString>(mut self, more: impl IntoIterator<Item = K>) -> Self {
        if let Self::Unknown { known, .. } = &mut self {
            known.extend(more.into_iter().map(|name| name.to_string()));
        }
        self
    }

    pub(crate) fn at(self, path: &Path, line: usize) -> Self {
        Self::InFile { path: path.to_owned(), line, error: Box::new(self) }
    }

    /// The first line of the message: what is wrong, without the fix.
    pub(crate) fn cause(&self) -> String {
        self.to_string().lines().next().unwrap_or_default().to_owned()
    }

    /// Adds to the fix of a job that is too large, for a caller that knows another way.
    #[cfg(feature = "cli")]
    pub(crate) fn or_else_try(mut self, other_way: &str) -> Self {
        if let Self::TooLarge { fix, .. } = &mut self {
            *fix += &format!("; {other_way}");
        }
        self
    }
}

fn suggest(given: &str, known: &[String]) -> String {
    let given: String = given.to_lowercase().chars().take(40).collect();
    let nearest = known
        .iter()
        .map(|name| (strsim::jaro_winkler(&given, name), name))
        .filter(|(likeness, _)| *likeness > 0.8)
        .max_by(|a, b| a.0.total_cmp(&b.0));
    let guess = nearest.map_or_else(String::new, |(_, name)| format!("did you mean '{name}'? "));
    format!("{guess}The choices are: {}", known.join(", "))
}
