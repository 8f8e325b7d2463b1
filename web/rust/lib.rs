//! Hornlet's top level as WebAssembly. `src/engine/host.ts` runs it, and `src/engine/wire.ts` has the messages.

#![deny(unsafe_code)]

mod editor;
mod frontend;
#[expect(unsafe_code)]
mod host;
mod page;
mod request;
mod workspace;

pub use host::serve;
