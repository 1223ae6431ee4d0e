//! The formats that a [`Definition`] is read from and written in.
//!
//! A reader rejects whatever it cannot model exactly. A writer never fails for lack of a feature: it writes the
//! nearest game that the format can hold, if there is one, and reports each difference as a [`Loss`].

mod diagram;
mod fairy;
mod features;
pub mod fen;
mod legalize;
mod letters;
mod loss;
pub mod ludii;
mod move_groups;
mod move_sets;
mod native;
mod notation;
mod position;
mod sjaak;
pub mod xbetza;
mod zrf;

use std::sync::Arc;

use zrf_base::diagnostic::{Error, Origin, Result};

pub use self::{
    letters::Letters,
    loss::{Loss, LostRule, Reason},
    notation::{DoubleStep, HandNotation, Notation, WALL_COUNTER},
    position::{FenPosition, castling_rights},
    zrf::ZrfPrinter,
};
use crate::Definition;

/// pychess accepts no longer name for a variant.
const MAX_VARIANT_NAME_LENGTH: usize = 32;

/// A file format that describes a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    /// The native definition, in TOML.
    Native,
    /// A section of Fairy-Stockfish's `variants.ini`.
    FairyStockfish,
    /// A variant for Sjaak II's `variants.txt`. It can only be written.
    Sjaak,
    /// The Interactive Diagram of chessvariants.com. It can only be written.
    Diagram,
    /// ZRF, generated from a definition.
    Zrf,
    /// The language of the Ludii general game system. It can only be written, from rules rather than from a definition.
    Ludii,
}

/// A definition as nearly as a format can express it.
pub struct Written {
    /// Empty unless it [has a game](Self::has_game).
    pub text: String,
    /// The game that the text is meant to describe. It has the pieces of the original, in the same order.
    pub definition: Definition,
    /// How that game differs from the original.
    pub losses: Vec<Loss>,
    /// Present if some options were chosen by what the rules resemble. The text may then differ in ways that `losses` does
    /// not list, until it has been read back and proved.
    pub doubt: Option<Loss>,
}

impl Written {
    /// Whether the format can hold any game that is near the original.
    pub fn has_game(&self) -> bool {
        !self.losses.iter().any(Loss::leaves_no_game)
    }

    fn nothing(definition: &Definition, losses: Vec<Loss>) -> Self {
        Self { text: String::new(), definition: definition.clone(), losses, doubt: None }
    }
}

/// One game of a file that holds definitions. An error in it does not affect the others.
pub struct Entry {
    pub title: String,
    pub definition: Result<Definition>,
    /// The lines that make up this game, without comments. A saved game identifies its rules by them.
    pub content: String,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 6] =
        [Self::Native, Self::FairyStockfish, Self::Sjaak, Self::Diagram, Self::Zrf, Self::Ludii];

    /// Its name on the command line and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Native => "native",
            Self::FairyStockfish => "fairy-stockfish",
            Self::Sjaak => "sjaak",
            Self::Diagram => "diagram",
            Self::Zrf => "zrf",
            Self::Ludii => "ludii",
        }
    }

    /// The extension of its files, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Native => "toml",
            Self::FairyStockfish => "ini",
            Self::Sjaak => "txt",
            Self::Diagram => "html",
            Self::Ludii => "lud",
            Self::Zrf => "zrf",
        }
    }

    /// The format of a file of definitions, by the extension of its name. A ZRF file is not one of these.
    pub fn of_file(name: &str) -> Option<Self> {
        let (_, extension) = name.rsplit_once('.')?;
        [Self::Native, Self::FairyStockfish]
            .into_iter()
            .find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }

    /// Whether two titles become the same variant name for another program.
    pub fn is_same_name(title: &str, other: &str) -> bool {
        variant_name(title, None) == variant_name(other, None)
    }

    /// The loss that any game with opening turns, or with passes, has in this format. It needs no conversion.
    pub fn loss_of_turns(self, has_opening: bool, has_passes: bool) -> Option<Loss> {
        let program = match self {
            Self::Native | Self::Zrf | Self::Ludii => return None,
            Self::FairyStockfish => fairy::TARGET.program,
            Self::Sjaak => sjaak::TARGET.program,
            Self::Diagram => diagram::TARGET.program,
        };
        if has_opening {
            Some(Loss::of_opening(program, None))
        } else {
            (has_passes && self != Self::FairyStockfish).then(|| Loss::of_passing(program))
        }
    }

    /// For a format that cannot be read back: what is tested in place of a proof that the text means the definition.
    pub fn what_is_tested(self) -> Option<&'static str> {
        match self {
            Self::Sjaak => Some(sjaak::WHAT_IS_TESTED),
            Self::Diagram => Some(diagram::WHAT_IS_TESTED),
            Self::Ludii => Some(ludii::WHAT_IS_TESTED),
            Self::Native | Self::FairyStockfish | Self::Zrf => None,
        }
    }

    /// Writes a definition. `number` tells apart the games of one file that have the same title.
    ///
    /// This crate does not know the syntax of ZRF, so the caller supplies its printer.
    pub fn write(
        self,
        definition: &Definition,
        number: Option<usize>,
        print_zrf: ZrfPrinter,
    ) -> Result<Written> {
        Ok(match self {
            Self::Native => Written {
                text: native::write(definition)?,
                definition: definition.clone(),
                losses: Vec::new(),
                doubt: None,
            },
            Self::FairyStockfish => fairy::write(definition, number),
            Self::Sjaak => sjaak::write(definition, number),
            Self::Diagram => diagram::write(definition),
            Self::Zrf => zrf::write(definition, print_zrf)?,
            Self::Ludii => {
                return Err(Error::usage("the format `ludii` is written from rules, by `convert`"));
            }
        })
    }

    /// Reads the games of a file, of which there is at least one.
    pub fn read(self, origin: &Arc<Origin>) -> Result<Vec<Entry>> {
        match self {
            Self::Native => {
                let definition = native::read(origin)?;
                let lines: Vec<_> =
                    origin.text().lines().filter(|line| !line.trim_start().starts_with('#')).collect();
                Ok(vec![Entry {
                    title: definition.title.clone(),
                    definition: Ok(definition),
                    content: lines.join("\n"),
                }])
            }
            Self::FairyStockfish => fairy::read(origin),
            Self::Sjaak | Self::Diagram | Self::Zrf | Self::Ludii => {
                Err(Error::usage(format!("the format `{}` can only be written", self.name())))
            }
        }
    }

    /// Turns lines into a comment. No text in them can end the comment or be taken for rules.
    pub fn comment(self, lines: &[String]) -> String {
        let lines = lines.iter().flat_map(|line| line.split('\n'));
        let marker = match self {
            Self::Native | Self::FairyStockfish | Self::Sjaak => '#',
            Self::Zrf => ';',
            Self::Ludii => return lines.map(ludii::comment).collect(),
            Self::Diagram => {
                let escape = |line: &str| line.replace('<', "&lt;").replace('>', "&gt;").replace("--", "- -");
                return format!("<!--\n{}\n-->\n", lines.map(escape).collect::<Vec<_>>().join("\n"));
            }
        };
        lines.map(|line| format!("{marker} {line}").trim_end().to_owned() + "\n").collect()
    }
}

/// A title as one word of small letters, digits and hyphens. The suffix keeps it from hiding a built-in variant.
fn variant_name(title: &str, number: Option<usize>) -> String {
    let title = title.to_lowercase().replace('\'', "");
    let suffix = number.map_or("zrf".into(), |number| format!("{number}-zrf"));
    let room = MAX_VARIANT_NAME_LENGTH - suffix.len() - 1;
    let mut name = String::new();
    for word in title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()) {
        if !name.is_empty() && name.len() + word.len() > room {
            break;
        }
        name += &word[..word.len().min(room)];
        name.push('-');
    }
    name + &suffix
}
