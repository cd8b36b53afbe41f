#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| drop(gridwright_formats::PlaysFile::parse(text)));
