//! Builds dice and shuffles as ZRF has them: as the moves of random players.
//!
//! The dice are one piece on an extra square, with a type for each total, and a roll changes its type. A shuffle is one
//! move for each allowed array. It belongs to a dummy piece on a hidden square, and carries each
//! piece to its new place, so that none is captured or counts as moved.

use std::borrow::Cow;

use zrf_base::diagnostic::{Error, Result, Span, grouped};
use zrf_rules::{
    BlockId, Id, PieceRules, PieceType, Placement, Player, Turn,
    program::{self, Add, Block, Condition, Instruction},
};

use super::{RulesBuilder, code::Code, limit_error};
use crate::{
    Cell, Contents, Definition, Dice, MAX_PIECES, Path, Piece, PieceId, PieceSet, Place, Probe, Roll, Seat,
    Shuffle, chance::Array,
};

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

    fn paths_by_total(&self, path: &Path, added: &[ChancePiece], die: Cell) -> Vec<Path> {
        if path.roll == Roll::default() {
            return vec![path.clone()];
        }
        let showing = |(index, &piece): (usize, &ChancePiece)| {
            let ChancePiece::Face(total) = piece else { return None };
            let mut path = path.with_total(total)?;
            let test = Contents::piece(PieceSet::of(self.pieces.len() + index)).into();
            // A drop has no origin from which to look, but it has a first leg.
            let probes = if path.is_drop { &mut path.legs[0].probes } else { &mut path.probes };
            probes.push(Probe { place: Place::Extra(die), test });
            Some(path)
        };
        added.iter().enumerate().filter_map(showing).collect()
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

    /// For each shuffling move, the players whose pieces it arranges.
    fn shuffled_groups(&self) -> Vec<Vec<Seat>> {
        match &self.shuffle {
            Some(shuffle) if shuffle.is_independent => self.seats().map(|seat| vec![seat]).collect(),
            Some(_) => vec![self.seats().collect()],
            None => Vec::new(),
        }
    }
}

impl RulesBuilder<'_> {
    /// The turn in which the dice are rolled, if there are any.
    pub(super) fn roll_turn(&self) -> Option<Turn> {
        let player = self.definition.random_player(DICE_PLAYER)?;
        Some(Turn { player, owner: player, move_type: None })
    }

    /// The turns in which the array is shuffled.
    pub(super) fn shuffle_turns(&mut self) -> Vec<Turn> {
        let Some(player) = self.definition.random_player(SHUFFLE_PLAYER) else { return Vec::new() };
        let groups = self.definition.shuffled_groups();
        let turn =
            |group: &Vec<Seat>| Turn { player, owner: player, move_type: Some(self.shuffle_type(group)) };
        groups.iter().map(turn).collect()
    }

    /// The `?` keeps it apart from every kind of move that a definition can name.
    fn shuffle_type(&mut self, group: &[Seat]) -> zrf_rules::MoveType {
        self.move_types.intern(&format!("shuffle-{}?", group[0].index() + 1))
    }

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

    /// A random player chooses evenly among distinct moves, so a total gets a move for each way to roll it. They are
    /// told apart by attributes that nothing reads.
    fn roll(&mut self, dice: &Dice, span: &Span) -> Code {
        let weights = dice.weights();
        let common_factor =
            weights.values().fold(0, |divisor, &weight| greatest_common_divisor(divisor, weight));
        let most_ways = weights.values().max().map_or(1, |weight| weight / common_factor);
        let bits = most_ways.next_power_of_two().ilog2();
        let attributes: Vec<_> =
            (1..=bits).map(|bit| self.attributes.intern(&format!("way-{bit}?"))).collect();
        let mut code = Code::new();
        for (total, weight) in weights {
            for way in 0..weight / common_factor {
                for (bit, &attribute) in attributes.iter().enumerate() {
                    code = code
                        .push(Instruction::SetAttribute(attribute, Condition::Constant(way >> bit & 1 == 1)));
                }
                code = code.push(add(self.definition.piece_for(ChancePiece::Face(total)), span));
            }
        }
        code
    }

    fn shuffle_blocks(&mut self, id: PieceId, shuffle: &Shuffle) -> Result<Vec<Block>> {
        let span = self.span_or_default(shuffle.span.as_ref());
        let arrays = shuffle.arrays(self.definition).ok_or_else(|| {
            limit_error(format!("a shuffle may have {} arrays", grouped(Shuffle::MAX_ARRAYS)), &span)
        })?;
        let mut blocks = Vec::new();
        let groups = self.definition.shuffled_groups();
        for group in &groups {
            let move_type = Some(self.shuffle_type(group));
            for array in &arrays {
                // The dummy leaves with its last move, or it would go on attacking the squares that it shuffles.
                let exit = if Some(group) == groups.last() { Code::new().capture() } else { Code::new() };
                let code = exit.append(self.rearrange(shuffle, array, group)).push(add(None, &span));
                blocks.push(Block { move_type, ..self.chance_block(id, blocks.len(), code, &span)? });
            }
        }
        Ok(blocks)
    }

    /// After the dummy's own leg, one for each piece of some players that does not yet stand where the array has it.
    fn rearrange(&self, shuffle: &Shuffle, array: &Array, seats: &[Seat]) -> Code {
        let place = |cell| program::Place::Square(self.board.square(cell));
        let journeys = seats.iter().flat_map(|&seat| shuffle.journeys(array, self.definition, seat));
        let mut code = Code::new();
        for (from, to) in journeys {
            code = code.push(Instruction::Cascade).step(place(from)).push(Instruction::From).step(place(to));
        }
        code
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

fn greatest_common_divisor(one: u32, other: u32) -> u32 {
    if other == 0 { one } else { greatest_common_divisor(other, one % other) }
}
