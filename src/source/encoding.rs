use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1251, WINDOWS_1252};

use crate::diagnostic::printable;

/// Lines that the detector reads. It is slow, and more would not change its mind.
const SAMPLE_LINES: usize = 200;
const SAMPLE_LINE_BYTES: usize = 1_000;

/// The encoding of a text file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Charset(&'static Encoding);

impl Charset {
    pub const UTF_8: Self = Self(UTF_8);

    pub fn detect(bytes: &[u8]) -> Self {
        Self(match (Encoding::for_bom(bytes), bytes) {
            (Some((encoding, _)), _) => encoding,
            (None, [1..=127, 0, 1..=127, 0, ..]) => UTF_16LE,
            (None, [0, 1..=127, 0, 1..=127, ..]) => UTF_16BE,
            _ if str::from_utf8(bytes).is_ok() => UTF_8,
            _ if is_cyrillic(bytes) => WINDOWS_1251,
            _ => WINDOWS_1252,
        })
    }

    /// Whether this is a Windows code page, which detection can only guess.
    pub fn is_code_page(self) -> bool {
        self.0.is_single_byte()
    }

    /// The text, made [`tidy`], or `None` if the bytes are not text at all.
    pub fn decode(self, bytes: &[u8]) -> Option<String> {
        let (text, _) = self.0.decode_with_bom_removal(bytes);
        // DOS ended a file with 0x1A, and some programs padded it.
        let end_marks = |c: char| c == '\x1A' || c == '\0' || c.is_whitespace();
        let content = text.trim_end_matches(end_marks).len();
        let end = text[content..].find(['\x1A', '\0']).map_or(text.len(), |mark| content + mark);
        (!text[..end].contains('\0')).then(|| tidy(&text[..end]))
    }

    /// The text in this code page if it fits, else in UTF-8.
    pub fn encode(self, text: &str) -> Vec<u8> {
        match self.0.encode(text) {
            (bytes, _, false) => bytes.into(),
            (_, _, true) => text.into(),
        }
    }
}

/// Ends every line with `\n`, and disarms control characters once for all later output.
pub(crate) fn tidy(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    // A byte order mark is left inside a file when two files are joined.
    printable(&text.replace(['\x0B', '\x0C', '\u{FEFF}'], " ")).into()
}

fn is_cyrillic(bytes: &[u8]) -> bool {
    // A lone accented letter is too little to go on, and Russian has whole words of high bytes.
    if !bytes.windows(3).any(|run| run.iter().all(|&byte| byte >= 0xC0)) {
        return false;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let lines = bytes.split_inclusive(|&byte| byte == b'\n' || byte == b'\r');
    for line in lines.filter(|line| !line.is_ascii()).take(SAMPLE_LINES) {
        detector.feed(&line[..line.len().min(SAMPLE_LINE_BYTES)], false);
    }
    detector.feed(b"", true);
    let guess = detector.guess(None, Utf8Detection::Deny);
    ["windows-1251", "KOI8-U", "IBM866", "ISO-8859-5"].contains(&guess.name())
}
