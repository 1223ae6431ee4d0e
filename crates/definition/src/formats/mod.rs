//! The formats that a [`Definition`] is read from and written in.

mod diagram;
mod fairy;
pub mod fen;
mod fit;
mod gaits;
mod letters;
mod loss;
mod native;
mod sjaak;
pub mod xbetza;

use std::sync::Arc;

use zrf_base::diagnostic::{Error, Origin, Result, Span};

pub use self::{letters::Letters, loss::Loss};
use crate::{Definition, Unmodelled, lower};

/// pychess takes no longer name for a variant.
const LONGEST_SLUG: usize = 32;

/// A format that `convert` writes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// Our own short definition, in TOML
    Native,
    /// A section of Fairy-Stockfish's variants.ini
    FairyStockfish,
    /// A variant for Sjaak II's variants.txt
    Sjaak,
    /// The Interactive Diagram of chessvariants.com
    Diagram,
    /// ZRF without scaffolding
    Zrf,
}

/// A definition as nearly as a format can say it.
pub struct Written {
    pub text: String,
    /// What the text means to say. It has the pieces of the definition that was given, in their order.
    pub definition: Definition,
    pub losses: Vec<Loss>,
}

/// One game of a file that holds definitions. A fault in it does not affect the others.
pub struct Entry {
    pub title: String,
    pub definition: Result<Definition>,
    /// The lines that make this game, without comments. A saved game knows its rules by them.
    pub content: String,
}

impl Entry {
    /// The ZRF that it runs as.
    pub fn lowered(&self) -> Result<String> {
        lower(self.definition.as_ref().map_err(Error::clone)?)
    }
}

impl Format {
    pub const ALL: [Self; 5] = [Self::Native, Self::FairyStockfish, Self::Sjaak, Self::Diagram, Self::Zrf];

    /// As `--to` takes it.
    pub fn name(self) -> &'static str {
        ["native", "fairy-stockfish", "sjaak", "diagram", "zrf"][self as usize]
    }

    pub fn extension(self) -> &'static str {
        ["toml", "ini", "txt", "html", "zrf"][self as usize]
    }

    /// The format of a file that holds definitions, by its name.
    pub fn of_file(name: &str) -> Option<Self> {
        let (_, extension) = name.rsplit_once('.')?;
        [Self::Native, Self::FairyStockfish]
            .into_iter()
            .find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }

    /// Whether another program would know two games by one name.
    pub fn is_same_name(title: &str, other: &str) -> bool {
        slug(title, None) == slug(other, None)
    }

    /// What it would lose of any game with such turns.
    pub fn loss_of_turns(self, has_opening: bool, has_passes: bool) -> Option<Loss> {
        let program = match self {
            Self::Native | Self::Zrf => return None,
            Self::FairyStockfish => fairy::PROGRAM,
            Self::Sjaak => sjaak::PROGRAM,
            Self::Diagram => diagram::PROGRAM,
        };
        has_opening.then(|| Loss::of_opening(program, None)).or(has_passes.then(|| Loss::of_passing(program)))
    }

    /// `number` tells apart the games of one file that have one title.
    pub fn write(self, definition: &Definition, number: Option<usize>) -> Result<Written> {
        if self == Self::FairyStockfish {
            return Ok(fairy::write(definition, number));
        }
        let Unmodelled { move_limit, repetition } = &definition.unmodelled;
        let modelled = &Definition { unmodelled: Unmodelled::default(), ..definition.clone() };
        let whole = |text| Written { text, definition: modelled.clone(), losses: Vec::new() };
        let mut written = match self {
            Self::Sjaak => sjaak::write(modelled, number),
            Self::Diagram => diagram::write(modelled),
            Self::Zrf => whole(lower(modelled)?),
            _ => whole(native::write(modelled)?),
        };
        let timing = |span: &Span| Loss::of_repetition_timing(definition.repetition, Some(span.clone()));
        written
            .losses
            .extend(repetition.iter().map(timing).chain(move_limit.iter().map(Loss::of_move_limit)));
        Ok(written)
    }

    /// For a format that we cannot read back, what stands in for a proof that its text means the definition.
    pub fn what_is_tested(self) -> Option<&'static str> {
        match self {
            Self::Sjaak => Some(sjaak::TESTED),
            Self::Diagram => Some(diagram::TESTED),
            Self::Native | Self::FairyStockfish | Self::Zrf => None,
        }
    }

    /// Never empty.
    pub fn read(self, origin: &Arc<Origin>) -> Result<Vec<Entry>> {
        match self {
            Self::Native => native::read(origin).map(|definition| {
                let lines = origin.text().lines().filter(|line| !line.trim_start().starts_with('#'));
                let content = lines.collect::<Vec<_>>().join("\n");
                vec![Entry { title: definition.title.clone(), definition: Ok(definition), content }]
            }),
            Self::FairyStockfish => fairy::read(origin),
            _ => Err(Error::usage(format!("the format `{}` can only be written", self.name()))),
        }
    }

    /// Lines as a comment, in which no text can end it or be taken for a definition.
    pub fn comment(self, lines: &[String]) -> String {
        let lines = lines.iter().flat_map(|line| line.split('\n'));
        let each = |sign: &str| {
            lines.clone().map(|line| format!("{sign} {line}").trim_end().to_owned() + "\n").collect()
        };
        match self {
            Self::Native | Self::FairyStockfish | Self::Sjaak => each("#"),
            Self::Zrf => each(";"),
            Self::Diagram => {
                let safe: Vec<_> = lines
                    .map(|line| line.replace('<', "&lt;").replace('>', "&gt;").replace("--", "- -"))
                    .collect();
                format!("<!--\n{}\n-->\n", safe.join("\n"))
            }
        }
    }
}

/// A title as a word of small letters, digits and hyphens. The suffix keeps it from hiding a program's own variant.
fn slug(title: &str, number: Option<usize>) -> String {
    let title = title.to_lowercase().replace('\'', "");
    let suffix = number.map_or("zrf".into(), |number| format!("{number}-zrf"));
    let room = LONGEST_SLUG - suffix.len() - 1;
    let mut slug = String::new();
    for word in title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()) {
        if !slug.is_empty() && slug.len() + word.len() > room {
            break;
        }
        slug += &word[..word.len().min(room)];
        slug.push('-');
    }
    slug + &suffix
}
