//! Experts as they are kept, in the cache and in run folders.
//!
//! A file is one line of JSON that lists its experts, then the rows of each, then an XXH3 checksum of all that. A row
//! is its number and its weights, as little-endian 16-bit integers. The outputs are numbered after the inputs, and
//! rows of zeros are left out.

use std::io::{self, Read};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::learnable::Edition;
use super::network::{Network, PerUnit, UNITS};
use super::training::{EDITION, TRAINER_VERSION};

/// The layout of a file, with the meaning of its rows. Format 1 has the first edition alone, and no general network.
pub const FORMAT: u32 = 2;
const BYTES_A_ROW: usize = 2 * (1 + UNITS);

/// One expert, in a fraction of the memory that it takes in play.
#[derive(Debug, PartialEq, Eq)]
pub struct StoredExpert {
    /// The key of its variant, or of the scope of a general network.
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
    /// One that has just been trained.
    pub fn new(variant: String, network: &Network) -> Self {
        let mut rows = Vec::new();
        for (number, row) in (0u16..).zip(network.inputs.iter().chain(&network.outputs)) {
            if *row != PerUnit::default() {
                let mut bytes = number.to_le_bytes().into_iter().chain(row.0.into_iter().flat_map(i16::to_le_bytes));
                rows.push(std::array::from_fn(|_| bytes.next().unwrap_or(0)));
            }
        }
        Self { variant, trainer: TRAINER_VERSION, edition: EDITION, rows }
    }

    pub fn network(&self, input_count: usize, stage_count: usize) -> Network {
        let mut network = Network::blank(input_count, stage_count);
        for bytes in &self.rows {
            let (words, _) = bytes.as_chunks::<2>();
            let number = usize::from(u16::from_le_bytes(words[0]));
            if let Some(row) = network.inputs.iter_mut().chain(&mut network.outputs).nth(number) {
                *row = PerUnit(std::array::from_fn(|unit| i16::from_le_bytes(words[1 + unit])));
            }
        }
        network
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
