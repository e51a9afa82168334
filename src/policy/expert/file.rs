//! Experts as they are kept, in the cache and in run folders.
//!
//! A file is one line of JSON that lists its experts, then the rows of each, then an XXH3 checksum of all that. A row
//! is its number and its weights, as little-endian 16-bit integers. The outputs are numbered after the inputs, and
//! rows of zeros are left out. Buffa's judge follows its scout, with each of its long rows cut into several.

use std::io::{self, Read};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::learnable::Edition;
use super::network::{PerUnit, UNITS};

/// The layout of a file, with the meaning of its rows. Format 1 has the first edition alone, and no general network.
pub const FORMAT: u32 = 2;
const BYTES_A_ROW: usize = 2 * (1 + UNITS);

/// One expert, in a fraction of the memory that it takes in play.
#[derive(Debug, PartialEq, Eq)]
pub struct StoredExpert {
    /// The key of its variant, or of all the variants that share it.
    pub variant: String,
    /// The version of the trainer that made it.
    pub trainer: u32,
    pub edition: Edition,
    rows: Vec<[u8; BYTES_A_ROW]>,
}

#[derive(Serialize, Deserialize)]
struct Header {
    format: u32,
    #[serde(default)]
    experts: Vec<Listing>,
}

#[derive(Serialize, Deserialize)]
struct Listing {
    variant: String,
    trainer: u32,
    #[serde(default)]
    edition: Edition,
    rows: usize,
}

impl StoredExpert {
    pub fn new(variant: String, trainer: u32, edition: Edition, rows: impl Iterator<Item = PerUnit>) -> Self {
        let in_bytes = |(number, row): (u16, PerUnit)| {
            let mut bytes = number.to_le_bytes().into_iter().chain(row.0.into_iter().flat_map(i16::to_le_bytes));
            std::array::from_fn(|_| bytes.next().unwrap_or(0))
        };
        let rows = (0..).zip(rows).filter(|(_, row)| *row != PerUnit::default()).map(in_bytes).collect();
        Self { variant, trainer, edition, rows }
    }

    /// Its rows in their order, and then zeros without end.
    pub fn rows(&self) -> impl Iterator<Item = PerUnit> {
        let mut stored = self.rows.iter().map(|bytes| bytes.as_chunks::<2>().0).peekable();
        (0..).map(move |number: u32| match stored.next_if(|words| u32::from(u16::from_le_bytes(words[0])) == number) {
            Some(words) => PerUnit(std::array::from_fn(|unit| i16::from_le_bytes(words[1 + unit]))),
            None => PerUnit::default(),
        })
    }
}

/// The content of a file with these experts.
pub fn encode(experts: &[&StoredExpert]) -> Vec<u8> {
    let listing = |expert: &&StoredExpert| Listing {
        variant: expert.variant.clone(),
        trainer: expert.trainer,
        edition: expert.edition,
        rows: expert.rows.len(),
    };
    let header = Header { format: FORMAT, experts: experts.iter().map(listing).collect() };
    let mut bytes = serde_json::to_vec(&header).expect("a header is plain data");
    bytes.push(b'\n');
    for expert in experts {
        bytes.extend(expert.rows.as_flattened());
    }
    bytes.extend(xxh3_64(&bytes).to_le_bytes());
    bytes
}

/// The experts of a file.
pub fn decode(file: &mut dyn Read) -> io::Result<Vec<StoredExpert>> {
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    let content = match bytes.split_last_chunk() {
        Some((content, &checksum)) if u64::from_le_bytes(checksum) == xxh3_64(content) => content,
        _ => return Err(io::Error::other("it was cut short or altered, for its checksum does not match")),
    };
    let header_size = content.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    let (header, body) = content.split_at(header_size);
    let header: Header = serde_json::from_slice(header).map_err(|_| io::Error::other("its header cannot be read"))?;
    if header.format > FORMAT {
        return Err(io::Error::other(format!("it is in format {}, which needs a newer puluc", header.format)));
    }

    let (mut rows_left, _) = body.as_chunks();
    let mut experts = Vec::new();
    for Listing { variant, trainer, edition, rows } in header.experts {
        let rows =
            rows_left.split_off(..rows).ok_or_else(|| io::Error::other("it lacks rows that its header lists"))?;
        experts.push(StoredExpert { variant, trainer, edition, rows: rows.to_vec() });
    }
    Ok(experts)
}
