#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| hornlet_fuzz::writer(data));
