//! The numbers that people put before their lines, as in `12. 3 from 2` or `12) Ana: 3`.

use crate::error::{Error, Result};

/// A line's own number, if it has one, and the rest.
pub fn split(line: &str) -> (Option<usize>, &str) {
    let (digits, after) = line.split_at(line.chars().take_while(char::is_ascii_digit).count());
    let after_a_stop = after.strip_prefix('.').filter(|rest| rest.is_empty() || rest.starts_with(char::is_whitespace));
    match (digits.parse(), after_a_stop.or(after.strip_prefix(')'))) {
        (Ok(number), Some(rest)) => (Some(number), rest.trim_start()),
        _ => (None, line),
    }
}

/// Notices a lost line, which would give each later throw to the wrong player.
///
/// People number throws, turns or rounds, so a number may stay the same. It never rises by more than one a line.
#[derive(Default)]
pub struct LineNumbers {
    highest_next: Option<usize>,
}

impl LineNumbers {
    pub fn are_in_use(&self) -> bool {
        self.highest_next.is_some()
    }

    /// Takes the number of the next line that has a throw.
    pub fn follow(&mut self, written: Option<usize>) -> Result<()> {
        if let Some((written, missing)) = written.zip(self.highest_next)
            && written > missing
        {
            return Err(Error::invalid(
                format!("this is number {written}, but number {missing} has no throw"),
                "write that throw, even if nothing could move, or correct the numbers",
            ));
        }
        self.highest_next = written.or(self.highest_next).map(|number| number.saturating_add(1));
        Ok(())
    }
}
