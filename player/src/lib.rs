//! The rules and the art of a shared page, built as WebAssembly by `.ci/player`.
//!
//! The page writes a request into the one buffer, as JSON, calls [`answer`], and reads the reply from the same
//! buffer. It only draws, and passes on keys and gestures.
#![expect(unsafe_code, reason = "a module's exports need their plain names; no code is unsafe")]

mod controls;
mod drawing;
mod genres;
mod requests;
mod sitting;

use std::cell::RefCell;

use requests::Player;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
    static PLAYER: RefCell<Player> = RefCell::default();
}

/// Gives the buffer this length, and returns its address.
#[unsafe(no_mangle)]
pub extern "C" fn buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Replaces the request in the buffer with its reply, and returns the reply's length.
#[unsafe(no_mangle)]
pub extern "C" fn answer() -> usize {
    BUFFER.with_borrow_mut(|buffer| {
        *buffer = PLAYER.with_borrow_mut(|player| player.answer(buffer));
        buffer.len()
    })
}
