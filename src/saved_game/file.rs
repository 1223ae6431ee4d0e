//! Parses the lines of a `.zsg` file.

use zrf_base::{
    diagnostic::{Error, Errors, Origin, Result, Span},
    source::{Charset, Location},
};

use super::{adjudication::END_PREFIX, start::START_PREFIX};

pub(super) const SIGNATURE: &str = "Zillions Save Game File";
/// Starts the comment that tells apart variants with the same title.
pub(super) const VARIANT_NUMBER_PREFIX: &str = "; variant #";
/// Starts the comment that gives the rules' fingerprint.
pub(super) const FINGERPRINT_PREFIX: &str = "; zrf rules:";
/// Follows the fingerprint of a built-in sample, which a later version may have edited.
pub(super) const SAMPLE_MARKER: &str = "sample";

/// A saved game as written, before its rules are known.
pub struct SavedGame {
    pub(super) location: Location,
    /// The file as it was read.
    pub bytes: Vec<u8>,
    pub(super) charset: Charset,
    pub(super) rules_file: Option<Span>,
    /// The fingerprint of the rules that it was played under. Zillions writes none.
    pub fingerprint: Option<String>,
    pub(super) is_of_sample: bool,
    pub(super) variant: Option<Span>,
    pub(super) variant_number: Option<usize>,
    /// An `H` for each player who was a person, and a `C` for each other.
    pub seats: String,
    pub(super) lines: Vec<Line>,
}

pub(super) enum Line {
    /// The text after the number.
    Step(Span),
    /// The text between the parentheses.
    Edit(Span),
    /// The text after [`START_PREFIX`].
    Start(Span),
    /// The text after [`END_PREFIX`].
    End(Span),
}

impl Line {
    pub fn text(&self) -> &Span {
        let (Self::Step(text) | Self::Edit(text) | Self::Start(text) | Self::End(text)) = self;
        text
    }
}

impl SavedGame {
    /// Reads the lines of a save. Its moves are not yet checked.
    pub fn read(location: Location) -> Result<Self> {
        if location.is_folder() {
            let saves = location.files_below(&["zsg"]);
            let hint = saves.first().map(|save| format!("name one that is in it, such as {save}"));
            return Err(Error::usage(format!("{location} is not a saved game")).advice(hint));
        }
        let bytes = location.read()?;
        let charset = Charset::detect(&bytes);
        Self::parse(location, bytes, charset)
    }

    /// The title of the variant.
    pub fn title(&self) -> &str {
        self.variant.as_ref().map_or("", Span::text)
    }

    /// The whole file, decoded.
    pub fn text(&self) -> String {
        self.charset.decode(&self.bytes).unwrap_or_default()
    }

    /// The same save, whose rules may take their includes and pictures from `assets`.
    pub fn with_assets(self, assets: Option<&Location>) -> Self {
        Self { location: self.location.with_assets(assets), ..self }
    }

    /// How many steps it records.
    pub fn steps(&self) -> usize {
        self.lines.iter().filter(|line| matches!(line, Line::Step(_))).count()
    }

    /// The save decoded in the rule file's code page, if that differs from the one guessed. A save has too little text
    /// for a reliable guess.
    pub(super) fn in_code_page(&self, charset: Charset) -> Option<Self> {
        let is_better = self.charset.is_code_page() && charset.is_code_page() && charset != self.charset;
        if is_better { Self::parse(self.location.clone(), self.bytes.clone(), charset).ok() } else { None }
    }

    pub(super) fn parse(location: Location, bytes: Vec<u8>, charset: Charset) -> Result<Self> {
        let text = charset
            .decode(&bytes)
            .filter(|text| text.split_whitespace().take(4).eq(SIGNATURE.split(' ')))
            .ok_or_else(|| {
                Error::invalid(format!("{location} is not a saved game"))
                    .advice(format!("one starts with `{SIGNATURE}`"))
            })?;
        let origin = Origin::file(location.to_string(), text);
        let whole = origin.text();
        let span = |part: &str| {
            let start = part.as_ptr().addr() - whole.as_ptr().addr();
            Span::new(&origin, start..start + part.len())
        };

        let mut lines = whole.lines().map(str::trim).filter(|line| !line.is_empty());
        let seats = lines.next().and_then(|first| first.rsplit(' ').next()).unwrap_or_default().to_owned();
        let mut saved = Self {
            location,
            bytes,
            charset,
            rules_file: None,
            fingerprint: None,
            is_of_sample: false,
            variant: None,
            variant_number: None,
            seats,
            lines: Vec::new(),
        };
        let mut errors = Errors::default();
        for line in lines {
            if let Some(file) = line.strip_prefix("RulesFile=") {
                saved.rules_file = Some(span(file.trim()));
            } else if let Some(title) = line.strip_prefix("VariantName=") {
                saved.variant = Some(span(title));
            } else if let Some(number) = line.strip_prefix(VARIANT_NUMBER_PREFIX) {
                saved.variant_number = number.parse().ok();
            } else if let Some(words) = line.strip_prefix(FINGERPRINT_PREFIX) {
                saved.fingerprint = words.split_whitespace().next().map(String::from);
                saved.is_of_sample = words.ends_with(SAMPLE_MARKER);
            } else if let Some(fact) = line.strip_prefix(START_PREFIX) {
                saved.lines.push(Line::Start(span(fact.trim())));
            } else if let Some(end) = line.strip_prefix(END_PREFIX) {
                saved.lines.push(Line::End(span(end.trim())));
            } else if let Some(edit) =
                without_comment(line).strip_prefix('(').and_then(|rest| rest.strip_suffix(')'))
            {
                saved.lines.push(Line::Edit(span(edit.trim())));
            } else if let Some(step) = strip_move_number(without_comment(line)) {
                saved.lines.push(Line::Step(span(step)));
            } else if !line.starts_with(';') {
                errors.push(
                    Error::invalid("this line of the saved game cannot be read").at(&span(line), "").hint(
                        "a move is written `1. Pawn e2 - e4`, and an edit `(White Pawn e4)` or `(x e4)`",
                    ),
                );
                if errors.is_full() {
                    break;
                }
            }
        }
        errors.finish().map(|()| saved)
    }
}

/// No name can hold a `;`.
fn without_comment(line: &str) -> &str {
    line.split_once(';').map_or(line, |(before, _)| before.trim_end())
}

fn strip_move_number(line: &str) -> Option<&str> {
    let (number, step) = line.split_once('.')?;
    let is_number = !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit());
    Some(step.trim_start()).filter(|step| is_number && !step.is_empty())
}
