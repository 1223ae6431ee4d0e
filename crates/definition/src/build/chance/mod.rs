//! Builds dice and shuffles as ZRF has them: as the moves of random players.

mod dice;
mod shuffle;

use std::borrow::Cow;

use zrf_base::diagnostic::{Error, Result, Span};
use zrf_rules::{
    BlockId, Id, PieceRules, PieceType, Placement, Player,
    program::{Add, Block, Instruction},
};

use super::{RulesBuilder, code::Code};
use crate::{Definition, MAX_PIECES, Piece, PieceId};

/// The random players. The `?` is what makes them so.
const DICE_PLAYER: &str = "?Dice";
const SHUFFLE_PLAYER: &str = "?Setup";
/// The extra square on which the dice lie.
pub const DIE_SQUARE: &str = "die";
/// The hidden square of the piece that shuffles.
pub(super) const SHUFFLE_SQUARE: &str = "shuffler";
/// The name of the type that shows a total is this and the number.
const FACE_PREFIX: &str = "Roll-";
const SHUFFLE_PIECE: &str = "Shuffle";

/// A type of piece that stands for chance, and that the author did not write.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ChancePiece {
    /// The dice, showing this total.
    Face(u8),
    /// The dummy whose moves shuffle the array.
    Shuffler,
}

impl ChancePiece {
    fn name(self) -> String {
        match self {
            Self::Face(total) => format!("{FACE_PREFIX}{total}"),
            Self::Shuffler => SHUFFLE_PIECE.into(),
        }
    }
}

impl Definition {
    /// The types that are added after the definition's own.
    fn chance_pieces(&self) -> Vec<ChancePiece> {
        let totals = self.dice.iter().flat_map(|dice| dice.weights().into_keys());
        totals.map(ChancePiece::Face).chain(self.shuffle.as_ref().map(|_| ChancePiece::Shuffler)).collect()
    }

    /// The extra squares that are added after the definition's own, that of the dice first.
    fn chance_squares(&self) -> impl Iterator<Item = &'static str> {
        [self.dice.as_ref().map(|_| DIE_SQUARE), self.shuffle.as_ref().map(|_| SHUFFLE_SQUARE)]
            .into_iter()
            .flatten()
    }

    /// The definition with the squares and the pieces that chance needs. A path that depends on the dice becomes one
    /// for each total, which looks at that square.
    pub(super) fn with_chance_pieces(&self) -> Result<Cow<'_, Self>> {
        let added = self.chance_pieces();
        if added.is_empty() {
            return Ok(Cow::Borrowed(self));
        }
        self.check_room_for(&added)?;
        let mut extended = self.clone();
        let die = self.board.extra_cell(self.board.extra.len());
        extended.board.extra.extend(self.chance_squares().map(String::from));
        for piece in &mut extended.pieces {
            piece.paths =
                piece.paths.iter().flat_map(|path| self.paths_by_total(path, &added, die)).collect();
        }
        let piece =
            |&chance: &ChancePiece| Piece { name: chance.name(), chance: Some(chance), ..Piece::default() };
        extended.pieces.extend(added.iter().map(piece));
        Ok(Cow::Owned(extended))
    }

    fn check_room_for(&self, added: &[ChancePiece]) -> Result<()> {
        let taken =
            added.iter().map(|piece| piece.name()).find(|name| self.piece_names().contains(&name.as_str()));
        let error = if let Some(name) = taken {
            Error::invalid(format!("the name `{name}` is needed for a piece that stands for chance"))
                .hint("give your piece another name")
        } else if let Some(name) = self.chance_squares().find(|name| self.board.named(name).is_some()) {
            Error::invalid(format!("the name `{name}` is needed for a square on which chance is played"))
                .hint("give your point another name")
        } else if self.pieces.len() + added.len() > MAX_PIECES {
            Error::limit(format!("there may be {MAX_PIECES} types of piece"))
                .hint("each total of the dice counts as one, and so does a shuffle")
        } else {
            return Ok(());
        };
        let spans =
            [self.dice.as_ref().map(|dice| &dice.span), self.shuffle.as_ref().map(|shuffle| &shuffle.span)];
        Err(match spans.into_iter().flatten().flatten().next() {
            Some(span) => error.at(span, ""),
            None => error,
        })
    }

    /// The names of the random players, who come after all the others.
    pub(super) fn random_players(&self) -> impl Iterator<Item = &'static str> {
        [self.dice.as_ref().map(|_| DICE_PLAYER), self.shuffle.as_ref().map(|_| SHUFFLE_PLAYER)]
            .into_iter()
            .flatten()
    }

    fn random_player(&self, name: &str) -> Option<Player> {
        let number = self.random_players().position(|own| own == name)?;
        Some(Player::from_index(self.players.len() + usize::from(self.has_neutral_player()) + number))
    }

    fn piece_for(&self, chance: ChancePiece) -> Option<PieceType> {
        self.pieces.iter().position(|piece| piece.chance == Some(chance)).map(PieceType::from_index)
    }
}

impl RulesBuilder<'_> {
    /// What the random players have at the start. Until their first roll the dice show the lowest total.
    pub(super) fn chance_setup(&self) -> Vec<Placement> {
        let definition = self.definition;
        let dice = || {
            let lowest = *definition.dice.as_ref()?.weights().keys().next()?;
            Some(Placement {
                owner: definition.random_player(DICE_PLAYER)?,
                piece: definition.piece_for(ChancePiece::Face(lowest))?,
                squares: vec![self.board.square(definition.board.named(DIE_SQUARE)?)],
                in_store: 0,
            })
        };
        let shuffler = || {
            Some(Placement {
                owner: definition.random_player(SHUFFLE_PLAYER)?,
                piece: definition.piece_for(ChancePiece::Shuffler)?,
                squares: vec![self.board.square(definition.board.named(SHUFFLE_SQUARE)?)],
                in_store: 0,
            })
        };
        dice().into_iter().chain(shuffler()).collect()
    }

    /// Gives a piece that stands for chance its blocks.
    pub(super) fn add_chance_blocks(&mut self, id: PieceId, rules: &mut PieceRules) -> Result<()> {
        let definition = self.definition;
        match (definition.pieces[id].chance, &definition.dice, &definition.shuffle) {
            (Some(ChancePiece::Face(_)), Some(dice), _) => {
                let span = self.span_or_default(dice.span.as_ref());
                let code = self.roll(dice, &span);
                rules.moves.push(self.chance_block(id, 0, code, &span)?);
            }
            (Some(ChancePiece::Shuffler), _, Some(shuffle)) => {
                rules.moves = self.shuffle_blocks(id, shuffle)?
            }
            _ => {}
        }
        Ok(())
    }

    fn chance_block(&mut self, piece: PieceId, index: usize, code: Code, span: &Span) -> Result<Block> {
        let instructions = code.size().instructions;
        self.charge_nodes(instructions, span)?;
        Ok(Block {
            id: BlockId { piece: PieceType::from_index(piece), index: index as u32 },
            span: span.clone(),
            move_type: None,
            body: code.into_body(),
            places: vec![span.clone(); instructions].into(),
        })
    }
}

/// Adds the move to the cursor.
fn add(becomes: Option<PieceType>, span: &Span) -> Instruction {
    let promotions = becomes.into_iter().collect();
    Instruction::Add(Box::new(Add {
        span: span.clone(),
        promotions,
        is_copy: false,
        continuation: None,
        intrinsic: None,
    }))
}
