//! Builds a definition from the settings of each section.

mod castling;
mod goals;
mod moves;
mod promotion;
mod values;

use std::sync::Arc;

use zrf_base::{
    diagnostic::{Error, Origin, Result, did_you_mean, grouped, shortened},
    limits,
};

use super::{
    MAX_FILES, MAX_RANKS,
    built_in::{self, CUSTOM_PIECE, KING},
    capitalised,
    ini::{self, Section, Token},
    settings::{PieceDeclaration, Settings},
};
use crate::{
    Board, Definition, Piece, SEATS,
    formats::{Entry, FenPosition, Letters},
};

/// How many possible parents the help for an unknown one lists.
const MAX_LISTED_PARENTS: usize = 40;

/// A section with all that it inherits.
struct Variant<'s> {
    name: &'s Token,
    settings: Result<Settings>,
    /// As in [`Entry::content`]: the built-in ancestor's name, and then the options of each section from there down.
    content: String,
}

pub(in crate::formats) fn read(origin: &Arc<Origin>) -> Result<Vec<Entry>> {
    let sections = ini::sections(origin)?;
    if sections.is_empty() || sections.len() > limits::VARIANTS {
        let message = format!("{} must have from 1 to {} variants", origin.name(), grouped(limits::VARIANTS));
        return Err(Error::invalid(message)
            .hint("a variant of Fairy-Stockfish starts with a line such as `[name:chess]`"));
    }
    let mut defaults = Settings::default();
    built_in::defaults()?.iter().try_for_each(|section| defaults.apply(section))?;

    let built_in_sections = built_in::variants()?;
    let mut variants = Vec::new();
    for section in &built_in_sections {
        let settings = inherit(section, &variants, &defaults);
        variants.push(Variant {
            name: &section.name,
            settings,
            content: format!("[{}]\n", section.name.text),
        });
    }
    for section in &sections {
        let settings =
            check_name(&section.name, &variants).and_then(|()| inherit(section, &variants, &defaults));
        let parent = section.parent.as_ref().and_then(|name| find(name, &variants));
        let mut content = parent.map(|parent| parent.content.clone()).unwrap_or_default();
        content.extend(
            section.assignments.iter().map(|line| format!("{}={}\n", line.key.text, line.value.text)),
        );
        variants.push(Variant { name: &section.name, settings, content });
    }

    let entry = |Variant { name, settings, content }| Entry {
        title: name.text.clone(),
        definition: settings.and_then(|settings| Reader::definition(name, &settings)),
        content,
    };
    Ok(variants.into_iter().skip(built_in_sections.len()).map(entry).collect())
}

fn find<'v, 's>(name: &Token, variants: &'v [Variant<'s>]) -> Option<&'v Variant<'s>> {
    variants.iter().find(|variant| variant.name.text == name.text)
}

fn inherit(section: &Section, earlier: &[Variant], defaults: &Settings) -> Result<Settings> {
    let mut settings = match &section.parent {
        Some(name) => find(name, earlier).ok_or_else(|| unknown_parent(name, earlier))?.settings.clone()?,
        None => defaults.clone(),
    };
    settings.apply(section)?;
    Ok(settings)
}

fn check_name(name: &Token, earlier: &[Variant]) -> Result<()> {
    let holder = if built_in::is_variant_name(&name.text) {
        "a built-in variant"
    } else if find(name, earlier).is_some() {
        "an earlier section"
    } else {
        return Ok(());
    };
    let message =
        format!("Fairy-Stockfish ignores this section, since {holder} is called `{}`", shortened(&name.text));
    Err(name.error(message).hint("give it another name"))
}

fn unknown_parent(parent: &Token, earlier: &[Variant]) -> Error {
    let known = || earlier.iter().map(|variant| variant.name.text.as_str());
    let help = did_you_mean(&parent.text, known()).unwrap_or_else(|| {
        let listed: Vec<_> = known().take(MAX_LISTED_PARENTS).collect();
        format!("a parent must come earlier in the file, or be one of {}", listed.join(", "))
    });
    parent.error(format!("the parent `{}` is not modelled", shortened(&parent.text))).advice(help)
}

/// The definition of one variant so far. Its pieces are in the order of the settings' declarations.
struct Reader<'s> {
    name: &'s Token,
    settings: &'s Settings,
    definition: Definition,
}

impl<'s> Reader<'s> {
    fn definition(name: &'s Token, settings: &'s Settings) -> Result<Definition> {
        settings.check_modelled()?;
        let mut reader =
            Self { name, settings, definition: Definition::new(name.text.clone(), Board::new(1, 1)) };
        let last_file = reader.file_or_rank("maxFile", MAX_FILES)?.unwrap_or(0);
        let last_rank = reader.file_or_rank("maxRank", MAX_RANKS)?.unwrap_or(0);
        reader.definition.board = Board::new(last_file as usize + 1, last_rank as usize + 1);
        if settings.pieces.is_empty() {
            return Err(name
                .error("the variant has no pieces")
                .hint("give it some, or a parent, as in `[name:chess]`"));
        }
        reader.definition.pieces = settings.pieces.iter().map(piece_without_moves).collect();

        let start = reader.read_start()?;
        (0..settings.pieces.len()).try_for_each(|id| reader.read_moves(id))?;
        reader.read_en_passant()?;
        reader.read_pawn_promotions()?;
        reader.read_piece_promotions()?;
        reader.check_en_passant()?;
        reader.read_castlings(&start)?;
        reader.read_drops()?;
        reader.read_endings()?;
        reader.read_unmodelled_endings(&start)?;
        Ok(reader.definition)
    }

    fn read_start(&mut self) -> Result<FenPosition> {
        let value = self.settings.get("startFen").map_or(self.name, |setting| &setting.value);
        let start = FenPosition::parse(&value.text, &self.definition.board, &Letters::new(&self.definition));
        let start = start.map_err(|cause| {
            value.error(format!("the `startFen` of `{}` cannot be read: {cause}", shortened(&self.name.text)))
        })?;
        let definition = &mut self.definition;
        definition.board.holes = start.holes.clone();
        definition.setup =
            start.pieces.iter().map(|(&cell, &(seat, piece))| (cell, (Some(seat), piece))).collect();
        for (&(seat, piece), &count) in &start.hands {
            definition.pieces[piece].in_hand[seat] = count;
        }
        definition.turns.first = start.side_to_move;

        if let Some(king) = self.piece_of_type(KING)
            && SEATS.iter().any(|&seat| self.definition.starts(Some(seat), king).len() > 1)
        {
            return Err(self.not_modelled("startFen", "with two kings of one side"));
        }
        if !start.en_passant.is_empty() {
            return Err(self.not_modelled("startFen", "with a square to capture en passant on"));
        }
        Ok(start)
    }
}

fn piece_without_moves(declaration: &PieceDeclaration) -> Piece {
    let PieceDeclaration { key, letter, .. } = declaration;
    let type_name = declaration.type_name();
    Piece {
        name: if type_name.starts_with(CUSTOM_PIECE) {
            format!("Piece-{letter}")
        } else {
            capitalised(type_name)
        },
        letter: Some(*letter),
        is_royal: type_name == KING,
        span: Some(key.span.clone()),
        ..Piece::default()
    }
}
