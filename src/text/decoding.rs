//! A user's text file, however it was saved.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use crate::error::{Error, Result};

/// Reads a file of at most `limit` bytes as text with `\n` line ends.
pub fn read_file(path: &Path, limit: u64) -> Result<String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|error| Error::unreadable(path, &error))?;
    if bytes.len() as u64 > limit {
        let cause = format!("{} is larger than the limit of {}", path.display(), super::bytes(limit as f64));
        return Err(Error::too_large(cause, "check that it is the file you meant"));
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes, true);
    let (text, _, is_malformed) = detector.guess(None, Utf8Detection::Allow).decode(&bytes);
    if is_malformed || text.contains('\0') {
        let cause = format!("{} is not a text file", path.display());
        return Err(Error::invalid(cause, "save it as plain text or CSV, in UTF-8"));
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}
