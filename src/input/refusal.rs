//! Why a file is not accepted.

use itertools::Itertools;

use crate::error::{Error, Result};
use crate::text;

/// One message lists no more faults than this.
const MAX_FAULTS_LISTED: usize = 12;
const MAX_QUOTED_CHARS: usize = 60;

/// All that is wrong with one file, so that it can be mended from one message.
#[derive(Debug, Default)]
pub struct Faults {
    /// The earliest in the file, in the order of their lines.
    first: Vec<Error>,
    count: usize,
}

impl Faults {
    pub fn add(&mut self, fault: Error) {
        self.count += 1;
        let place = self.first.partition_point(|listed| line_of(listed) <= line_of(&fault));
        self.first.insert(place, fault);
        self.first.truncate(MAX_FAULTS_LISTED);
    }

    pub fn check(mut self) -> Result<()> {
        if self.count <= 1 {
            return self.first.pop().map_or(Ok(()), Err);
        }
        let unlisted = self.count - self.first.len();
        let last = if unlisted > 0 { format!("Those are the first; {unlisted} more follow.") } else { String::new() };
        let cause = format!("there are {}\n{}", text::counted(self.count, "fault"), self.first.iter().join("\n"));
        Err(Error::invalid(cause, last))
    }
}

/// It is 0 for a fault that has no line.
pub fn line_of(fault: &Error) -> usize {
    if let Error::InFile { line, .. } = fault { *line } else { 0 }
}

/// A user's text in quotes, cut short if it is long.
pub fn quoted(text: &str) -> String {
    let start: String = text.chars().take(MAX_QUOTED_CHARS).collect();
    let more = if start.len() < text.len() { "..." } else { "" };
    format!("'{}{more}'", start.replace(char::is_control, " "))
}

pub fn first_few<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    text::first_few(items, 5)
}
