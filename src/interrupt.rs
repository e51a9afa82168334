//! The request to stop, raised by Ctrl-C or SIGTERM and polled by every long loop.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::error::{Error, Result};

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// Turns Ctrl-C and SIGTERM into a request. Only the command calls this: a library leaves signals alone.
/// Work that has not stopped by itself after a moment is ended by `give_up`; all saving is safe against that.
pub fn listen(give_up: fn()) {
    // Without a handler the signal ends the process, and a run survives that too.
    let _ = ctrlc::set_handler(move || {
        REQUESTED.store(true, Ordering::Relaxed);
        std::thread::sleep(Duration::from_millis(1500));
        give_up();
    });
}

/// Whether to stop. Work cut short by this must be thrown away, never counted.
#[inline]
pub fn requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}

/// Fails if a stop has been requested.
pub fn check() -> Result<()> {
    if requested() { Err(Error::Interrupted) } else { Ok(()) }
}
