//! The request to stop, which every long loop polls.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::error::{Error, Result};

/// A flag that is raised once and stays raised.
#[derive(Debug, Default)]
pub struct Cancel {
    requested: AtomicBool,
    parent: Option<Arc<Self>>,
}

impl Cancel {
    /// A flag for part of the work. It is raised with `parent`, and raising it leaves `parent` alone.
    pub fn within(parent: &Arc<Self>) -> Self {
        Self { requested: AtomicBool::new(false), parent: Some(parent.clone()) }
    }

    pub fn request(&self) {
        self.requested.store(true, Relaxed);
    }

    #[inline]
    pub fn is_requested(&self) -> bool {
        std::iter::successors(Some(self), |flag| flag.parent.as_deref()).any(|flag| flag.requested.load(Relaxed))
    }

    /// Fails if a stop has been requested.
    #[inline]
    pub fn check(&self) -> Result<()> {
        if self.is_requested() { Err(Error::Interrupted) } else { Ok(()) }
    }
}
