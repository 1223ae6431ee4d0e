#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| zrf_fuzz::run("variants.ini", text));

zrf_fuzz::use_mutator!();
