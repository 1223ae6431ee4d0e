use std::sync::Arc;

use indexmap::IndexMap;
use zrf_base::diagnostic::{Error, Result};

use super::ast::{Block, Board, EndCondition, Game, Name, Piece, Placement, Text, TurnOrder};

/// A variant's sections laid over those of its game.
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
    /// From [`ZrfVariant::layers`](super::ZrfVariant::layers), which are never none.
    pub fn new(layers: &'a [Arc<Game>]) -> Result<Self> {
        let layers: Vec<_> = layers.iter().map(Arc::as_ref).collect();
        let own = layers[layers.len() - 1];
        let lacks = |section: &str| {
            Error::invalid(format!("the game has no `({section} …)`")).at(&own.span, "every game needs one")
        };
        let pieces = layers.iter().flat_map(|layer| &layer.pieces).map(|piece| (piece.name.as_str(), piece));
        Ok(Self {
            players: topmost(&layers, |game| game.players.as_deref()).ok_or_else(|| lacks("players"))?,
            turn_order: topmost(&layers, |game| game.turn_order.as_ref())
                .ok_or_else(|| lacks("turn-order"))?,
            board: topmost(&layers, |game| game.board.as_ref()).ok_or_else(|| lacks("board"))?,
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

    pub fn blocks(&self) -> impl Iterator<Item = &'a Block> {
        self.pieces.iter().flat_map(|piece| piece.moves.iter().chain(&piece.drops))
    }

    pub fn text(&self, section: impl Fn(&'a Game) -> &'a Option<Text>) -> Option<Text> {
        topmost(&self.layers, |game| section(game).as_ref()).cloned()
    }
}

fn topmost<'a, T>(layers: &[&'a Game], section: impl Fn(&'a Game) -> Option<T>) -> Option<T> {
    layers.iter().rev().find_map(|game| section(game))
}
