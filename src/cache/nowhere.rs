//! The cache of a build without files: it holds nothing.

use std::io::{self, Read, Write};

use super::Entry;
use crate::context::Context;

impl Entry {
    pub fn exists(&self, _: &Context) -> bool {
        false
    }

    pub fn load<T>(&self, _: &Context, _: impl FnOnce(&mut dyn Read) -> io::Result<T>) -> Option<T> {
        None
    }

    pub fn store(&self, _size: u64, _: &Context, _: impl FnOnce(&mut dyn Write) -> io::Result<()>) {}
}
