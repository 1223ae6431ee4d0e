//! Builds a definition from the settings of each section.

mod castling;
mod drops;
mod en_passant;
mod enclosing_drops;
mod forms;
mod gating;
mod goals;
mod moves;
mod promotion;
mod side_effects;
mod sittuyin;
mod start;
mod turns;
mod values;
mod wall_or_move;
mod walls;

use std::sync::Arc;

use zrf_base::{
    diagnostic::{Error, Origin, Result, grouped},
    limits,
};

use self::forms::Form;
use super::{
    inheritance::{self, Variant},
    ini::{self, Token},
    settings::Settings,
};
use crate::{Board, Definition, PieceId, formats::Entry};

pub(in crate::formats) fn read(origin: &Arc<Origin>) -> Result<Vec<Entry>> {
    let sections = ini::sections(origin)?;
    if sections.is_empty() || sections.len() > limits::VARIANTS {
        let message = format!("{} must have from 1 to {} variants", origin.name(), grouped(limits::VARIANTS));
        return Err(Error::invalid(message)
            .hint("a variant of Fairy-Stockfish starts with a line such as `[name:chess]`"));
    }
    let entry = |Variant { name, settings, content }| Entry {
        definition: settings.and_then(|settings| Reader::definition(&name, &settings)),
        title: name.text,
        content,
    };
    Ok(inheritance::resolve(&sections)?.into_iter().map(entry).collect())
}

/// The definition of one variant so far.
struct Reader<'s> {
    name: &'s Token,
    settings: &'s Settings,
    definition: Definition,
    /// What each piece of the definition is to the program. The wall, which comes last, has no entry.
    forms: Vec<Form>,
    /// The neutral piece that stands for a wall or the duck. Without it, the walls of the start are holes.
    wall: Option<PieceId>,
}

impl<'s> Reader<'s> {
    fn definition(name: &'s Token, settings: &'s Settings) -> Result<Definition> {
        let mut definition = Definition::new(name.text.clone(), Board::new(1, 1));
        definition.warnings = settings.check_keys()?;
        let mut reader = Self { name, settings, definition, forms: Vec::new(), wall: None };
        if reader.flag("twoBoards", false)? {
            return Err(reader
                .not_modelled("twoBoards", "for a game whose hands are filled from a second board")
                .hint("`twoBoards = false` plays one board alone"));
        }
        reader.read_board()?;
        reader.declare_pieces()?;
        let start = reader.read_start()?;

        reader.read_moves()?;
        reader.read_promotions()?;
        reader.read_en_passant()?;
        reader.read_castlings(&start)?;
        reader.read_hands()?;
        reader.read_gating(&start)?;
        reader.read_side_effects()?;
        reader.read_walling()?;
        reader.read_passes()?;
        reader.read_endings(&start)?;
        reader.end_on_full_start();
        reader.read_clock_of_walls();
        reader.read_forced_moves()?;
        Ok(reader.definition)
    }
}
