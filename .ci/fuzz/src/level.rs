#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| riser::fuzz::level_file(bytes));
