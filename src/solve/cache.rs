//! Solved tables on disk.
//!
//! A file is one line of JSON, the payoffs as little-endian 32-bit numbers, and an XXH3 checksum of both.

use std::io::{self, BufRead, BufReader, Read, Write};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::solution::SolvedTable;
use crate::cache::{Entry, Kind};
use crate::context::Context;
use crate::games::Variant;

/// The layout of a file, with the numbering of its slots.
const FORMAT: u32 = 1;
/// The payoffs that are read or written at a time.
const CHUNK: usize = 1 << 16;

#[derive(Serialize, Deserialize)]
struct Header {
    format: u32,
    variant: String,
    slots: usize,
    positions: u64,
    error_bound: f64,
}

/// Room for the header and the checksum.
const OVERHEAD: u64 = 512;

fn entry(variant: &Variant) -> Entry {
    Entry::new(Kind::TABLE, &format!("{}-v{FORMAT}", variant.kind()), &variant.key())
}

/// Whether there is a file for the variant. It may yet prove damaged.
pub fn holds(variant: &Variant, context: &Context) -> bool {
    entry(&variant.without_opening()).exists(context)
}

pub fn load(variant: &Variant, slots: usize, context: &Context) -> Option<SolvedTable> {
    entry(variant).load(context, |file| read(file, variant, slots))
}

pub fn store(variant: &Variant, table: &SolvedTable, context: &Context) {
    let size = size_of_val(table.payoffs.as_slice()) as u64 + OVERHEAD;
    entry(variant).store(size, context, |file| write(file, variant, table));
}

fn write(file: &mut dyn Write, variant: &Variant, table: &SolvedTable) -> io::Result<()> {
    let header = Header {
        format: FORMAT,
        variant: variant.key(),
        slots: table.payoffs.len(),
        positions: table.positions,
        error_bound: table.error_bound,
    };
    let mut checksum = Xxh3::new();
    let mut write_summed = |bytes: &[u8]| {
        checksum.update(bytes);
        file.write_all(bytes)
    };
    write_summed((serde_json::to_string(&header)? + "\n").as_bytes())?;
    for chunk in table.payoffs.chunks(CHUNK) {
        let bytes: Vec<u8> = chunk.iter().flat_map(|payoff| payoff.to_le_bytes()).collect();
        write_summed(&bytes)?;
    }
    file.write_all(&checksum.digest().to_le_bytes())
}

fn read(file: impl Read, variant: &Variant, slots: usize) -> io::Result<SolvedTable> {
    const MAX_HEADER_BYTES: u64 = 4096;
    let mut file = BufReader::new(file);
    let mut checksum = Xxh3::new();
    let mut bytes = Vec::new();

    file.by_ref().take(MAX_HEADER_BYTES).read_until(b'\n', &mut bytes)?;
    checksum.update(&bytes);
    let header: Header = serde_json::from_slice(&bytes).map_err(|_| io::Error::other("its header cannot be read"))?;
    if header.format != FORMAT || header.variant != variant.key() || header.slots != slots {
        return Err(io::Error::other("its header is that of another table"));
    }

    let mut payoffs = Vec::with_capacity(slots);
    while payoffs.len() < slots {
        bytes.resize(size_of::<i32>() * CHUNK.min(slots - payoffs.len()), 0);
        file.read_exact(&mut bytes).map_err(|_| io::Error::other("it is cut short"))?;
        checksum.update(&bytes);
        let (words, _) = bytes.as_chunks();
        payoffs.extend(words.iter().copied().map(i32::from_le_bytes));
    }

    // One byte more than the checksum is asked for, to notice anything after it.
    let expected = checksum.digest().to_le_bytes();
    bytes.clear();
    file.take(expected.len() as u64 + 1).read_to_end(&mut bytes)?;
    if bytes != expected {
        return Err(io::Error::other("its checksum does not match"));
    }
    Ok(SolvedTable { payoffs, error_bound: header.error_bound, positions: header.positions })
}
