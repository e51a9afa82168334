//! What users may call their own policies and presets.

use crate::error::{Error, Result};

const MAX_LETTERS: usize = 40;
const MONTHS: &str = "january february march april may june july august september october november december";

/// A user's name goes into CSV files, where it must stay text.
pub fn check_name(name: &str, is_taken: bool) -> Result<()> {
    let fault = if is_taken {
        "is taken already"
    } else if !is_plain(name) {
        "must start with a letter, and have up to 40 letters, digits, spaces, hyphens or apostrophes"
    } else if looks_like_a_date(name) || ["true", "false"].contains(&name) {
        "would not stay text in a spreadsheet"
    } else {
        return Ok(());
    };
    Err(Error::invalid(format!("the name '{name}' {fault}"), "choose another name"))
}

fn is_plain(name: &str) -> bool {
    name.starts_with(char::is_alphabetic)
        && name.chars().all(|letter| letter.is_alphanumeric() || "-_' ’".contains(letter))
        && name.chars().count() <= MAX_LETTERS
}

/// A spreadsheet turns `mar-1` and `sept2` into dates.
fn looks_like_a_date(name: &str) -> bool {
    let letters = name.trim_end_matches(|last: char| !last.is_alphabetic());
    letters != name && letters.len() >= 3 && MONTHS.split(' ').any(|month| month.starts_with(letters))
}
