//! The general networks that come with the program. `puluc calibrate networks` makes them.

use std::sync::{Arc, OnceLock};

use super::file::{self, StoredExpert};
use super::general::{Boards, Scope};
use crate::games::puluc::Rule;

/// A file with one network, which is read when it is first wanted.
struct Shipped {
    bytes: &'static [u8],
    network: OnceLock<Arc<StoredExpert>>,
}

macro_rules! shipped {
    ($rule:literal) => {
        shipped!($rule: "standard", "tiny", "short", "medium-with-few-pieces", "long-with-few-pieces", "long-with-many-pieces")
    };
    ($rule:literal: $($boards:literal),*) => {
        [$(Shipped { bytes: include_bytes!(concat!("weights/", $rule, "_", $boards, ".bin")), network: OnceLock::new() }),*]
    };
}

/// In the order of [`Rule`], and then of [`Boards`].
static NETWORKS: [[Shipped; 6]; 3] = [shipped!("8-forward"), shipped!("8.1-home"), shipped!("8.1-instant")];

pub fn network(scope: Scope) -> Arc<StoredExpert> {
    let (rule, boards): (Rule, Boards) = (scope.rule, scope.boards);
    let Shipped { bytes, network } = &NETWORKS[rule as usize][boards as usize];
    let read = || Arc::new(file::decode(&mut &bytes[..]).expect("a shipped file is whole").remove(0));
    network.get_or_init(read).clone()
}
