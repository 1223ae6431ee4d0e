//! Changes that mostly leave a text readable, so that the fuzzer gets beyond the parser.

use std::ops::Range;

use fastrand::Rng;

const NUMBERS: [&str; 12] = ["0", "1", "2", "-1", "3", "12", "26", "27", "255", "256", "65536", "4294967295"];

/// Has a target use [`mutate`].
#[macro_export]
macro_rules! use_mutator {
    () => {
        libfuzzer_sys::fuzz_mutator! {
            |data: &mut [u8], size: usize, most: usize, seed: u32| { $crate::mutate(data, size, most, seed) }
        }
    };
}

/// Half of the time it replaces, removes or repeats a word, a line or a list. Otherwise libFuzzer has its way.
pub fn mutate(data: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    let mut dice = Rng::with_seed(seed.into());
    match changed(&data[..size], &mut dice).filter(|text| text.len() <= most.min(data.len()) && dice.bool()) {
        Some(text) => {
            data[..text.len()].copy_from_slice(&text);
            text.len()
        }
        None => libfuzzer_sys::fuzzer_mutate(data, size, most),
    }
}

fn changed(text: &[u8], dice: &mut Rng) -> Option<Vec<u8>> {
    let parts = match dice.u8(..4) {
        0 => runs(text, |byte| byte != b'\n'),
        1 => lists(text),
        _ => runs(text, |byte| byte.is_ascii_alphanumeric() || b"-?$".contains(&byte)),
    };
    let (old, other) = (dice.choice(&parts)?.clone(), &text[dice.choice(&parts)?.clone()]);
    let new = match dice.u8(..6) {
        _ if text.get(old.start)?.is_ascii_digit() && dice.bool() => dice.choice(NUMBERS)?.into(),
        0 => Vec::new(),
        1 => [&text[old.clone()], text.get(old.end..=old.end).unwrap_or(b" "), other].concat(),
        _ => other.into(),
    };
    Some([&text[..old.start], &new, &text[old.end..]].concat())
}

fn runs(text: &[u8], is_inside: impl Fn(u8) -> bool) -> Vec<Range<usize>> {
    let runs = text.split(|&byte| !is_inside(byte)).filter(|run| !run.is_empty());
    let start = |run: &[u8]| run.as_ptr().addr() - text.as_ptr().addr();
    runs.map(|run| start(run)..start(run) + run.len()).collect()
}

fn lists(text: &[u8]) -> Vec<Range<usize>> {
    let (mut open, mut lists) = (Vec::new(), Vec::new());
    for (at, byte) in text.iter().enumerate() {
        match byte {
            b'(' | b'[' | b'{' => open.push(at),
            b')' | b']' | b'}' => lists.extend(open.pop().map(|start| start..at + 1)),
            _ => {}
        }
    }
    lists
}
