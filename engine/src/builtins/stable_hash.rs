//! The hash function of term_hash/2, which is the same on every platform.
//!
//! Programs see its values, and the inferences of distinct/1 and library(nb_set) depend on them. They are those of
//! rustc-hash 2.1 on a 64-bit machine. That crate gives others where a `usize` has 32 bits, as in a browser.

use std::hash::Hasher;

const MULTIPLIER: u64 = 0xf135_7aea_2e62_a9c5;
const PI: [u64; 3] = [0x243f_6a88_85a3_08d3, 0x1319_8a2e_0370_7344, 0xa409_3822_299f_31d0];

#[derive(Default)]
pub struct StableHasher(u64);

impl Hasher for StableHasher {
    fn write(&mut self, bytes: &[u8]) {
        let length = bytes.len();
        let word = |at: usize, size| bytes[at..][..size].iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
        let blocks = (0..length.saturating_sub(16)).step_by(16);
        let (a, b) = blocks.fold((PI[0], PI[1]), |(a, b), at| (b, mix(a ^ word(at, 8), PI[2] ^ word(at + 8, 8))));
        // The last two words may overlap each other, or the last block.
        let (first, last) = match length {
            0 => (0, 0),
            1..4 => (word(0, 1), word(length - 1, 1) << 8 | word(length / 2, 1)),
            4..8 => (word(0, 4), word(length - 4, 4)),
            _ => (word(length.saturating_sub(16), 8), word(length - 8, 8)),
        };
        self.write_u64(mix(a ^ first, b ^ last) ^ length as u64);
    }

    fn write_u8(&mut self, value: u8) {
        self.write_u64(value.into());
    }

    fn write_usize(&mut self, value: usize) {
        self.write_u64(value as u64);
    }

    fn write_u64(&mut self, value: u64) {
        self.0 = self.0.wrapping_add(value).wrapping_mul(MULTIPLIER);
    }

    fn finish(&self) -> u64 {
        self.0.rotate_left(26)
    }
}

/// Both halves of a product.
fn mix(x: u64, y: u64) -> u64 {
    let product = u128::from(x) * u128::from(y);
    product as u64 ^ (product >> 64) as u64
}
