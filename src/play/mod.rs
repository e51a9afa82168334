//! A game between people: its record, and the verdict on it.

pub(crate) mod record;
pub(crate) mod verdict;
