//! The numbers that people put before their lines, as in `12. 3 from 2` or `12) Ana: 3`.

use crate::error::{Error, Result};
use crate::input::refusal::quoted;
use crate::input::starts_with_digit;

/// Keeps a line's number from passing for a throw, and notices a lost line, which would give each later throw to the
/// wrong player.
///
/// People number throws, turns or rounds, so a number may stay the same. It never rises by more than one a line.
#[derive(Default)]
pub struct LineNumbers {
    /// The highest number that the last throw can have, once any line has had one.
    last: Option<usize>,
    /// The first number that stood alone. A sheet may be numbered ahead of the game, but no throw may follow.
    left_blank: Option<usize>,
    /// Whether the throws follow their numbers without a space, as in `1.2`.
    are_tight: bool,
}

impl LineNumbers {
    /// By itself `1.2` is a throw of 1 from space 2. It is a number and a throw where all such lines count up from 1.
    pub fn for_lines(lines: &[&str]) -> Self {
        let numbered: Vec<&str> = lines.iter().map(|line| line.trim()).filter(|line| starts_with_digit(line)).collect();
        let is_tight = |(due, line): (usize, &str)| {
            line.strip_prefix(&format!("{due}."))
                .is_some_and(|rest| rest.starts_with(|first| matches!(first, '1'..='9')))
        };
        Self { are_tight: numbered.len() > 1 && (1..).zip(numbered).all(is_tight), ..Self::default() }
    }

    /// After a line that could not be read, any number may come next.
    pub fn lose_count(&mut self) {
        self.last = self.last.map(|_| usize::MAX);
        self.left_blank = None;
    }

    /// A line's own number, if it has one, and the rest. There is no rest if the number stands alone.
    pub fn split<'l>(&mut self, line: &'l str) -> Result<(Option<usize>, &'l str)> {
        let words = ["turn ", "move ", "round "];
        let is_called = |word: &str| line.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
        let called = words
            .into_iter()
            .find(|word| is_called(word))
            .and_then(|word| line[word.len()..].split_once([':', '.', ')']));
        if let Some((Ok(number), rest)) = called.map(|(number, rest)| (number.trim().parse(), rest.trim_start()))
            && (self.last.is_some() || rest.contains(char::is_numeric))
        {
            return Ok((Some(number), rest));
        }
        let (digits, after) = line.split_at(line.chars().take_while(char::is_ascii_digit).count());
        let Ok(number) = digits.parse() else { return Ok((None, line)) };
        let after_a_stop = after.strip_prefix('.').filter(|rest| self.are_tight || !rest.starts_with(char::is_numeric));
        let rest = after_a_stop
            .or(after.strip_prefix(')'))
            .map(|rest| if rest.trim_start().starts_with('#') { "" } else { rest.trim_start() });
        let are_in_use = self.last.is_some();
        let is_unclear = match rest {
            Some(rest) => rest.is_empty() && !are_in_use,
            None => are_in_use && (after.starts_with('.') || after == ":"),
        };
        if is_unclear {
            return Err(Error::invalid(
                format!("the {number} in {} could be a throw or the number of a line", quoted(line)),
                "write a throw without a mark after it, like '3', or after the line's number and a space, like '1. 3'",
            ));
        }
        if rest == Some("") {
            self.left_blank.get_or_insert(number);
        }
        Ok(rest.map_or((None, line), |rest| (Some(number), rest)))
    }

    /// Takes the number of the next line that has a throw.
    pub fn follow(&mut self, written: Option<usize>) -> Result<()> {
        let refuse =
            |cause| Err(Error::invalid(cause, "write every throw, even if nothing could move, or correct the numbers"));
        if let Some(blank) = self.left_blank {
            return refuse(format!("the game goes on, but number {blank} has no throw"));
        }
        let highest = self.last.map(|last| last.saturating_add(1));
        if let Some((written, highest)) = written.zip(highest)
            && written > highest
        {
            return refuse(format!("this line has number {written}, where {highest} would come next"));
        }
        self.last = written.or(highest);
        Ok(())
    }
}
