//! Solved tables on disk.
//!
//! A file is one line of JSON, the payoffs as 32-bit numbers, and an XXH3 checksum of both. The payoffs and the checksum
//! are in the machine's byte order, so a machine with the other order finds the file damaged.

use std::io::{self, BufRead, BufReader, Read, Write};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::solution::SolvedTable;
use crate::cache::{Entry, Kind};
use crate::context::Context;
use crate::games::Variant;

/// The layout of a file and the numbering of its slots. Raise it too if the tables that are kept prove unsound.
const FORMAT: u32 = 2;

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
    let line = serde_json::to_string(&header)? + "\n";
    file.write_all(line.as_bytes())?;
    file.write_all(bytemuck::cast_slice(&table.payoffs))?;
    file.write_all(&checksum(line.as_bytes(), &table.payoffs))
}

fn read(file: impl Read, variant: &Variant, slots: usize) -> io::Result<SolvedTable> {
    const MAX_HEADER_BYTES: u64 = 4096;
    let mut file = BufReader::new(file);
    let mut line = Vec::new();
    file.by_ref().take(MAX_HEADER_BYTES).read_until(b'\n', &mut line)?;
    let header: Header = serde_json::from_slice(&line).map_err(|_| io::Error::other("its header cannot be read"))?;
    if header.format != FORMAT || header.variant != variant.key() || header.slots != slots {
        return Err(io::Error::other("its header is that of another table"));
    }

    let mut payoffs = vec![0; slots];
    file.read_exact(bytemuck::cast_slice_mut(&mut payoffs)).map_err(|_| io::Error::other("it is cut short"))?;

    // One byte more than the checksum is asked for, to notice anything after it.
    let expected = checksum(&line, &payoffs);
    let mut rest = Vec::new();
    file.take(expected.len() as u64 + 1).read_to_end(&mut rest)?;
    if rest != expected {
        return Err(io::Error::other("its checksum does not match"));
    }
    Ok(SolvedTable { payoffs, error_bound: header.error_bound, positions: header.positions })
}

fn checksum(header: &[u8], payoffs: &[i32]) -> [u8; 8] {
    xxh3_64_with_seed(bytemuck::cast_slice(payoffs), xxh3_64(header)).to_ne_bytes()
}
