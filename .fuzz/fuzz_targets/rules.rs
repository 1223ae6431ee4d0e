#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| zrf_fuzz::run("game.zrf", text));

zrf_fuzz::use_mutator!();
