//! The WebAssembly module of the page that `puluc play` writes. `scripts/build-web.sh` builds it.
//!
//! The page calls `buffer` for room, writes its bytes there, and calls `add_experts` or `answer`. Either puts its JSON
//! in the buffer and returns the length, with which `buffer` then gives the address.

// Exporting a name is unsafe only because it might clash with another, and this module has no others.
#![allow(unsafe_code)]

use std::cell::RefCell;

use puluc::tabletop::Host;

thread_local! {
    static HOST: RefCell<Host> = RefCell::default();
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
}

/// Makes the buffer so many bytes long, and gives its address.
#[unsafe(no_mangle)]
pub extern "C" fn buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Reads the buffer as a file of experts.
#[unsafe(no_mangle)]
pub extern "C" fn add_experts() -> usize {
    exchange(Host::add_experts)
}

/// Reads the buffer as a request.
#[unsafe(no_mangle)]
pub extern "C" fn answer() -> usize {
    exchange(Host::answer)
}

fn exchange(work: fn(&mut Host, &[u8]) -> String) -> usize {
    BUFFER.with_borrow_mut(|buffer| {
        *buffer = HOST.with_borrow_mut(|host| work(host, buffer)).into_bytes();
        buffer.len()
    })
}
