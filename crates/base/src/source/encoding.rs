//! Text encodings.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::diagnostic::printable;

/// The encoding of a text file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Charset(pub &'static Encoding);

impl Charset {
    pub const UTF_8: Self = Self(UTF_8);

    /// What the byte order mark says, or else `chardetng`'s guess.
    pub fn detect(bytes: &[u8]) -> Self {
        let guess = || {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, true);
            detector.guess(None, Utf8Detection::Allow)
        };
        Self(Encoding::for_bom(bytes).map_or_else(guess, |(encoding, _)| encoding))
    }

    /// Whether this is a legacy encoding, which detection can only guess.
    pub fn is_code_page(self) -> bool {
        self.0.output_encoding() != UTF_8
    }

    /// The text, made [`tidy`], or `None` if the bytes are not text at all.
    pub fn decode(self, bytes: &[u8]) -> Option<String> {
        let (text, _) = self.0.decode_with_bom_removal(bytes);
        let content = without_end_mark(&text);
        (!content.contains('\0')).then(|| tidy(content))
    }

    /// The text in this code page if it fits and cannot be taken for UTF-8, else in UTF-8.
    pub fn encode(self, text: &str) -> Vec<u8> {
        match self.0.encode(text) {
            (bytes, _, false) if str::from_utf8(&bytes).is_err() => bytes.into(),
            _ => text.into(),
        }
    }
}

/// A text file just as it is, so that an edited text can be stored in the same way.
pub struct Verbatim {
    encoding: &'static Encoding,
    /// The byte order mark, if there is one.
    before: String,
    pub text: String,
    /// DOS's end mark, and what pads it.
    after: String,
}

impl Verbatim {
    /// `None` if the bytes are no text, or would not come back from it.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let Charset(encoding) = Charset::detect(bytes);
        let (whole, _) = encoding.decode_without_bom_handling(bytes);
        let (content, after) = whole.split_at(without_end_mark(&whole).len());
        let text = content.strip_prefix('\u{FEFF}').unwrap_or(content);
        let before = &content[..content.len() - text.len()];
        let file = Self { encoding, before: before.into(), text: text.into(), after: after.into() };
        (!text.contains('\0') && file.bytes_with(text) == bytes).then_some(file)
    }

    pub fn bytes_with(&self, text: &str) -> Vec<u8> {
        let whole = [&self.before, text, &self.after].concat();
        match self.encoding {
            encoding if encoding == UTF_16LE => whole.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            encoding if encoding == UTF_16BE => whole.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            encoding => encoding.encode(&whole).0.into(),
        }
    }
}

/// DOS ended a file with 0x1A, and some programs padded it.
pub fn without_end_mark(text: &str) -> &str {
    let content = text.trim_end_matches(|c: char| c == '\x1A' || c == '\0' || c.is_whitespace()).len();
    &text[..text[content..].find(['\x1A', '\0']).map_or(text.len(), |mark| content + mark)]
}

/// Ends every line with `\n`, and replaces the control characters that a terminal would act on.
pub fn tidy(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    // A byte order mark is left inside a file when two files are joined.
    printable(&text.replace(['\x0B', '\x0C', '\u{FEFF}'], " ")).into()
}
