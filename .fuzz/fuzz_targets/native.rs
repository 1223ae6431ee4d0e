#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| zrf_fuzz::run("game.toml", text));

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| zrf_fuzz::mutate(
    data, size, most, seed
));
