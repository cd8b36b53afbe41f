#![no_main]

libfuzzer_sys::fuzz_target!(|bytes| gridwright_fuzz::read(
    bytes,
    gridwright_formats::Format::Fumen
));
