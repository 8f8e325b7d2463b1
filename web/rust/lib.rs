//! Hornlet's top level as WebAssembly. `src/engine/host.ts` runs it, and `src/engine/wire.ts` has the messages.

#![deny(unsafe_code)]

mod editor;
mod frontend;
#[expect(unsafe_code)]
mod host;
#[cfg_attr(target_family = "wasm", expect(unsafe_code))]
pub mod math;
mod page;
mod request;
mod workspace;

pub use host::serve;
