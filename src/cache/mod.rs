//! Files that save work: each can be made again, so trouble with the cache is reported and never fatal.

#[cfg_attr(not(feature = "system"), path = "nowhere.rs")]
mod folder;

use xxhash_rust::xxh3::xxh3_64;

/// What a file in the cache holds.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "system"), expect(dead_code))]
pub struct Kind {
    /// What messages call it.
    noun: &'static str,
    extension: &'static str,
    /// How a damaged one is replaced.
    remedy: &'static str,
}

impl Kind {
    pub const TABLE: Self = Self { noun: "table", extension: ".puluc-table", remedy: "solving" };
    pub const EXPERT: Self = Self { noun: "expert", extension: ".puluc-expert", remedy: "training" };
    #[cfg(feature = "system")]
    const ALL: [Self; 2] = [Self::TABLE, Self::EXPERT];
}

/// One file's place in the cache, whether or not it is there.
#[cfg_attr(not(feature = "system"), expect(dead_code))]
pub struct Entry {
    kind: Kind,
    name: String,
}

impl Entry {
    /// The entry whose name starts with `prefix`, and is told from the others by a hash of `key`.
    pub fn new(kind: Kind, prefix: &str, key: &str) -> Self {
        Self { kind, name: format!("{prefix}-{:016x}{}", xxh3_64(key.as_bytes()), kind.extension) }
    }
}
