//! The cache of a build without files: it holds nothing.

use super::solution::SolvedTable;
use crate::context::Context;
use crate::games::Variant;

pub fn holds(_: &Variant, _: &Context) -> bool {
    false
}

pub fn load(_: &Variant, _slots: usize, _: &Context) -> Option<SolvedTable> {
    None
}

pub fn store(_: &Variant, _: &SolvedTable, _: &Context) {}
