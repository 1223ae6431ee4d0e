//! Inheritance: merges a variant with its game.

use std::sync::Arc;

use indexmap::IndexMap;
use zrf_base::diagnostic::{Error, Result};

use crate::ast::{Block, Board, EndCondition, Game, Name, Piece, Placement, Text, TurnOrder};

/// The sections in force for a variant: its own, and its game's where it has none.
pub struct Sections<'a> {
    /// The game and then the variant, or a game alone.
    pub layers: Vec<&'a Game>,
    pub players: &'a [Name],
    pub turn_order: &'a TurnOrder,
    pub board: &'a Board,
    pub priorities: &'a [Name],
    pub setup: &'a [Placement],
    /// Each name once, in the place of its first definition.
    pub pieces: Vec<&'a Piece>,
    pub end_conditions: &'a [EndCondition],
    pub engine: Option<&'a Text>,
}

impl<'a> Sections<'a> {
    /// Merges the result of [`ZrfVariant::layers`](crate::ZrfVariant::layers), which is never empty.
    pub fn new(layers: &'a [Arc<Game>]) -> Result<Self> {
        let layers: Vec<_> = layers.iter().map(Arc::as_ref).collect();
        let own = layers[layers.len() - 1];
        let missing = |section: &str| {
            Error::invalid(format!("the game has no `({section} …)`")).at(&own.span, "every game needs one")
        };
        let pieces = layers.iter().flat_map(|layer| &layer.pieces).map(|piece| (piece.name.as_str(), piece));
        Ok(Self {
            players: topmost(&layers, |game| game.players.as_deref()).ok_or_else(|| missing("players"))?,
            turn_order: topmost(&layers, |game| game.turn_order.as_ref())
                .ok_or_else(|| missing("turn-order"))?,
            board: topmost(&layers, |game| game.board.as_ref()).ok_or_else(|| missing("board"))?,
            priorities: topmost(&layers, |game| game.move_priorities.as_deref()).unwrap_or_default(),
            setup: topmost(&layers, |game| game.setup.as_deref()).unwrap_or_default(),
            pieces: pieces.collect::<IndexMap<_, _>>().into_values().collect(),
            end_conditions: topmost(&layers, |game| {
                Some(&game.end_conditions[..]).filter(|all| !all.is_empty())
            })
            .unwrap_or_default(),
            engine: topmost(&layers, |game| game.engine.as_ref()),
            layers,
        })
    }

    /// The move blocks and drop blocks of every piece.
    pub fn blocks(&self) -> impl Iterator<Item = &'a Block> {
        self.pieces.iter().flat_map(|piece| piece.moves.iter().chain(&piece.drops))
    }

    /// The text of an optional section, such as the description.
    pub fn text(&self, section: impl Fn(&'a Game) -> &'a Option<Text>) -> Option<Text> {
        topmost(&self.layers, |game| section(game).as_ref()).cloned()
    }
}

/// A section from the last layer that has it.
fn topmost<'a, T>(layers: &[&'a Game], section: impl Fn(&'a Game) -> Option<T>) -> Option<T> {
    layers.iter().rev().find_map(|game| section(game))
}
