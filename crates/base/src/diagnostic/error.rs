use std::fmt::{self, Display};

use miette::{Diagnostic, LabeledSpan, Severity, SourceCode};

use super::{Span, excerpt::Excerpts, printable, shortened};

/// Macro calls shown for one error. A longer chain is shown by its two ends.
const SHOWN_CALLS: usize = 6;

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file could not be found, read, unpacked or written.
    Io,
    /// The caller asked for something that is not there, such as an unknown variant.
    Usage,
    /// A rule file or saved game is faulty.
    Invalid,
    /// The input goes beyond one of the documented limits.
    Limit,
    /// The game's rules live in a Windows plug-in, not in the rule file.
    PlugIn,
    /// A move is not legal.
    IllegalMove,
}

/// An error or warning, with its place, its cause and any others found in the same run.
///
/// [`Display`] gives the one-line message. It is a [`miette::Diagnostic`], so miette can show
/// the source, the macro calls that led there, and advice.
#[derive(Clone)]
pub struct Error(Box<Details>);

#[derive(Clone)]
struct Details {
    kind: ErrorKind,
    severity: Severity,
    code: Option<&'static str>,
    message: String,
    excerpts: Excerpts,
    help: Option<String>,
    others: Vec<Error>,
}

impl Error {
    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The place of the fault, if it has one.
    pub fn span(&self) -> Option<&Span> {
        self.0.excerpts.primary()
    }

    /// This error, and then the others that were found in the same run.
    pub fn iter(&self) -> impl Iterator<Item = &Error> {
        std::iter::once(self).chain(&self.0.others)
    }

    pub fn new(kind: ErrorKind, message: impl AsRef<str>) -> Self {
        Self(Box::new(Details {
            kind,
            severity: Severity::Error,
            code: None,
            message: printable(message.as_ref()).into(),
            excerpts: Excerpts::default(),
            help: None,
            others: Vec::new(),
        }))
    }

    pub fn invalid(message: impl AsRef<str>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    pub fn limit(message: impl AsRef<str>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    pub fn usage(message: impl AsRef<str>) -> Self {
        Self::new(ErrorKind::Usage, message)
    }

    pub fn io(message: impl AsRef<str>) -> Self {
        Self::new(ErrorKind::Io, message)
    }

    /// Points at the fault, and at each macro call that led to it.
    pub fn at(mut self, span: &Span, label: impl Into<String>) -> Self {
        self.0.excerpts.push(span, label.into());
        let calls: Vec<_> = span.macro_calls().collect();
        for (index, call) in calls.iter().enumerate() {
            if index < SHOWN_CALLS / 2 || index + SHOWN_CALLS / 2 >= calls.len() {
                let name = shortened(call.name());
                let label = match calls.len() {
                    1 => format!("in this call of `{name}`"),
                    total => format!("in this call of `{name}` ({} of {total})", total - index),
                };
                self.0.excerpts.push(call.span(), label);
            }
        }
        self
    }

    /// Points at a further place that helps to explain the fault.
    pub fn also_at(mut self, span: &Span, label: impl Into<String>) -> Self {
        self.0.excerpts.push(span, label.into());
        self
    }

    pub fn advice(mut self, help: impl Into<Option<String>>) -> Self {
        self.0.help = help.into().map(|help| printable(&help).into());
        self
    }

    pub fn hint(self, help: &str) -> Self {
        self.advice(help.to_owned())
    }

    pub fn of_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    pub fn into_warning(mut self) -> Self {
        self.0.severity = Severity::Warning;
        self.0.others = self.0.others.into_iter().map(Self::into_warning).collect();
        self
    }

    pub fn with_code(mut self, code: &'static str) -> Self {
        self.0.code = Some(code);
        self
    }

    /// Each place with what is said of it. The first is the fault itself.
    pub fn places(&self) -> &[(Span, String)] {
        &self.0.excerpts.labels
    }

    /// Whether both say the same of the same text, as a faulty macro does at each of its calls.
    pub fn repeats(&self, other: &Self) -> bool {
        self.0.message == other.0.message
            && match (self.span(), other.span()) {
                (Some(mine), Some(theirs)) => mine.starts_with(theirs),
                (mine, theirs) => mine.is_none() && theirs.is_none(),
            }
    }

    pub fn followed_by(mut self, others: impl IntoIterator<Item = Self>) -> Self {
        self.0.others.extend(others);
        self
    }

    /// Changes this error and each of its companions.
    pub fn map_each(mut self, change: impl Fn(Self) -> Self) -> Self {
        let others = std::mem::take(&mut self.0.others);
        change(self).followed_by(others.into_iter().map(&change))
    }

    /// This error and its companions, each on its own.
    pub fn split(mut self) -> impl Iterator<Item = Self> {
        let others = std::mem::take(&mut self.0.others);
        std::iter::once(self).chain(others)
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

/// Readable, because this is what `?` in `main` and `unwrap` in a test show.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(span) = self.span() {
            write!(f, "{span}: ")?;
        }
        write!(f, "{self}")?;
        self.0.others.iter().try_for_each(|other| write!(f, "\n{other:?}"))
    }
}

impl std::error::Error for Error {}

impl Diagnostic for Error {
    fn code<'a>(&'a self) -> Option<Box<dyn Display + 'a>> {
        Some(Box::new(self.0.code?))
    }

    fn severity(&self) -> Option<Severity> {
        Some(self.0.severity)
    }

    fn help<'a>(&'a self) -> Option<Box<dyn Display + 'a>> {
        Some(Box::new(self.0.help.as_ref()?))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.0.excerpts)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.0.excerpts.labels()))
    }

    fn related<'a>(&'a self) -> Option<Box<dyn Iterator<Item = &'a dyn Diagnostic> + 'a>> {
        Some(Box::new(self.0.others.iter().map(|other| other as &dyn Diagnostic)))
    }
}
