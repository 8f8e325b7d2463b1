//! The border with JavaScript. A message is a line of JSON, and then any bytes that go with it.

use std::time::Duration;

use serde_json::{Value, json};

use crate::request::Request;

mod import {
    // SAFETY: these are the signatures of the functions in host.ts, which touch only the bytes that they are given.
    #[cfg_attr(target_family = "wasm", link(wasm_import_module = "host"))]
    unsafe extern "C" {
        pub fn send(start: *const u8, length: usize);
        /// Gives the length of the next request, or 0 if none comes in time. Asyncify suspends the whole stack here.
        pub safe fn wait(milliseconds: f64) -> usize;
        pub fn receive(start: *mut u8, length: usize);
        pub safe fn elapsed() -> f64;
        pub safe fn unix_time() -> f64;
        pub safe fn seed() -> u64;
    }
}

pub use import::seed;

/// Answers requests for ever.
#[cfg_attr(target_family = "wasm", unsafe(no_mangle))]
pub extern "C" fn serve() {
    std::panic::set_hook(Box::new(|panic| {
        send(&json!({ "kind": "trap", "reason": format!("internal error: {panic}") }), &[]);
    }));
    crate::frontend::run();
}

pub fn send(message: &Value, bytes: &[u8]) {
    let whole = [message.to_string().as_bytes(), b"\n", bytes].concat();
    // SAFETY: the bytes are those of a live vector.
    unsafe { import::send(whole.as_ptr(), whole.len()) }
}

/// The next request and its bytes, if one comes within a time. Even with none to spare, those on their way arrive.
pub fn receive(time: Option<Duration>) -> Option<(Request, Vec<u8>)> {
    let mut whole = vec![0; import::wait(time.map_or(f64::INFINITY, |time| time.as_secs_f64() * 1e3))];
    if whole.is_empty() {
        return None;
    }
    // SAFETY: the bytes are those of a live vector, and may have any values.
    unsafe { import::receive(whole.as_mut_ptr(), whole.len()) }
    let bytes = whole.split_off(whole.iter().position(|&byte| byte == b'\n')? + 1);
    Some((serde_json::from_slice(&whole).expect("a request is one of wire.ts"), bytes))
}

/// The browser's clock.
pub struct Clock;

impl hornlet::Clock for Clock {
    fn elapsed(&self) -> Duration {
        Duration::from_secs_f64(import::elapsed() / 1e3)
    }

    /// Only a check sleeps by this clock, and it has nothing else to do.
    fn sleep(&self, time: Duration) {
        let end = self.elapsed() + time;
        while self.elapsed() < end {}
    }

    fn unix_time(&self) -> Duration {
        Duration::from_secs_f64(import::unix_time().max(0.0) / 1e3)
    }
}
