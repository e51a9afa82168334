//! The networks that come with the program. `puluc calibrate` makes them.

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
static PULUC: [[Shipped; 6]; 3] = [shipped!("8-forward"), shipped!("8.1-home"), shipped!("8.1-instant")];

static BANNERLORD: Shipped = Shipped { bytes: include_bytes!("weights/bannerlord.bin"), network: OnceLock::new() };
static BUFFA: Shipped = Shipped { bytes: include_bytes!("weights/buffa.bin"), network: OnceLock::new() };

impl Shipped {
    fn get(&self) -> Arc<StoredExpert> {
        let read = || Arc::new(file::decode(&mut &self.bytes[..]).expect("a shipped file is whole").remove(0));
        self.network.get_or_init(read).clone()
    }
}

pub fn puluc(scope: Scope) -> Arc<StoredExpert> {
    let (rule, boards): (Rule, Boards) = (scope.rule, scope.boards);
    PULUC[rule as usize][boards as usize].get()
}

pub fn bannerlord() -> Arc<StoredExpert> {
    BANNERLORD.get()
}

/// The expert of the book's board.
pub fn buffa() -> Arc<StoredExpert> {
    BUFFA.get()
}
