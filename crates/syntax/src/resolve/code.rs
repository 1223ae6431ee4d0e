//! Resolves move code.

use zrf_base::{
    diagnostic::{Error, Span},
    limits,
};
use zrf_rules::{
    BlockId, Flag, MoveType, Names, PieceType,
    program::{Add, Block, Branches, Condition, Continuation, DropBlock, Instruction, Loop, Place, Test},
};

use super::{Resolver, intern_within, lookup::NameKind, resolve_all};
use crate::ast::{self, AddKind};

impl Resolver<'_> {
    pub(super) fn move_block(&mut self, block: &ast::Block, id: BlockId) -> Block {
        self.block(block, &block.body, id)
    }

    pub(super) fn drop_block(&mut self, block: &ast::Block, id: BlockId) -> DropBlock {
        let region = match block.body.first().map(|first| &first.instruction) {
            Some(ast::Instruction::Step(ast::Place::Named(name))) => self.known_region(name),
            _ => None,
        };
        DropBlock { region, block: self.block(block, &block.body[usize::from(region.is_some())..], id) }
    }

    fn block(&mut self, block: &ast::Block, body: &[ast::Statement], id: BlockId) -> Block {
        let move_type = block.move_type.as_ref().map(|name| self.move_type(name));
        let mut scope = BlockScope {
            resolver: self,
            piece: id.piece,
            flags: Names::default(),
            position_flags: Names::default(),
        };
        let places = ast::Statement::within(body).map(|statement| statement.span.clone()).collect();
        Block { id, span: block.span.clone(), move_type, body: scope.statements(body), places }
    }

    /// A move type needs no declaration.
    fn move_type(&mut self, name: &ast::Name) -> MoveType {
        self.names.move_types.intern(name.as_str())
    }
}

/// Resolves one block, to which its flags are local.
struct BlockScope<'r, 'f> {
    resolver: &'r mut Resolver<'f>,
    piece: PieceType,
    flags: Names<Flag>,
    position_flags: Names<Flag>,
}

impl BlockScope<'_, '_> {
    /// An invalid statement is left out. Its error stops the rules from being used.
    fn statements(&mut self, statements: &[ast::Statement]) -> Box<[Instruction]> {
        statements.iter().filter_map(|statement| self.statement(statement)).collect()
    }

    fn statement(&mut self, statement: &ast::Statement) -> Option<Instruction> {
        Some(match &statement.instruction {
            ast::Instruction::Step(place) => {
                Instruction::MoveCursor(self.resolver.place_expecting(NameKind::Instruction, place)?)
            }
            ast::Instruction::Go(landmark) => Instruction::Go(*landmark),
            ast::Instruction::Verify(condition) => Instruction::Verify(self.condition(condition)?),
            ast::Instruction::If(condition, then, otherwise) => {
                let (condition, then, otherwise) =
                    (self.condition(condition), self.statements(then), self.statements(otherwise));
                Instruction::If(Box::new(Branches { condition: condition?, then, otherwise }))
            }
            ast::Instruction::While(condition, body) => {
                let (condition, body) = (self.condition(condition), self.statements(body));
                Instruction::While(Box::new(Loop {
                    span: statement.span.clone(),
                    condition: condition?,
                    body,
                }))
            }
            ast::Instruction::Mark(place) => Instruction::Mark(self.resolver.place(place.as_ref())?),
            ast::Instruction::From => Instruction::From,
            ast::Instruction::To => Instruction::To,
            ast::Instruction::Cascade => Instruction::Cascade,
            ast::Instruction::Capture(place) => Instruction::Capture(self.resolver.place(place.as_ref())?),
            ast::Instruction::Flip(place) => Instruction::Flip(self.resolver.place(place.as_ref())?),
            ast::Instruction::ChangeOwner(place) => {
                Instruction::ChangeOwner(self.resolver.place(place.as_ref())?)
            }
            ast::Instruction::ChangeType(piece, place) => Instruction::ChangeType(
                self.resolver.piece_type(piece)?,
                self.resolver.place(place.as_deref())?,
            ),
            ast::Instruction::Create(words) => self.create(words)?,
            ast::Instruction::SetAttribute(name, value) => Instruction::SetAttribute(
                self.resolver.names.attributes.get(name.as_str())?,
                self.condition(value)?,
            ),
            ast::Instruction::SetFlag(name, value) => {
                Instruction::SetFlag(self.flag(name)?, self.condition(value)?)
            }
            ast::Instruction::SetPositionFlag(name, value, place) => Instruction::SetPositionFlag(
                self.position_flags.intern(name.as_str()),
                self.condition(value)?,
                self.resolver.place(place.as_deref())?,
            ),
            ast::Instruction::Add(kind, names) => {
                Instruction::Add(Box::new(self.add(*kind, names, &statement.span)?))
            }
        })
    }

    /// Each of the owner, type and place may be left out. Where a word fits two, the earlier wins.
    fn create(&mut self, words: &[ast::Place]) -> Option<Instruction> {
        let resolver = &mut *self.resolver;
        let bare = |word: &ast::Place| matches!(word, ast::Place::Named(_));
        let owner =
            |word: &ast::Place| resolver.names.players.get(word.name().as_str()).filter(|_| bare(word));
        let piece =
            |word: &ast::Place| resolver.names.pieces.get(word.name().as_str()).filter(|_| bare(word));
        let reading = |[has_owner, has_piece, has_place]: [bool; 3]| {
            let mut words = words.iter();
            let create = Instruction::Create(
                if has_owner { Some(owner(words.next()?)?) } else { None },
                if has_piece { piece(words.next()?)? } else { self.piece },
                if has_place { resolver.known_place(words.next()?)? } else { Place::Cursor },
            );
            words.next().is_none().then_some(create)
        };
        // Every choice of which of the three are given, with the earlier ones given first.
        let create = (0..8).rev().find_map(|bits| reading([bits & 4 != 0, bits & 2 != 0, bits & 1 != 0]));
        if create.is_some() {
            return create;
        }
        let is_known =
            |word| owner(word).is_some() || piece(word).is_some() || resolver.known_place(word).is_some();
        match words.iter().find(|word| !is_known(word)) {
            Some(word) => resolver.unknown(NameKind::CreateArgument, word.name()),
            None => {
                let error = Error::invalid("`create` takes a player, a piece and a place, in that order");
                resolver.errors.keep(Err(error.at(words.last()?.name().span(), "out of order")))
            }
        }
    }

    fn add(&mut self, kind: AddKind, mut names: &[ast::Name], span: &Span) -> Option<Add> {
        let resolver = &mut *self.resolver;
        resolver.makes_moves = true;
        let continuation = matches!(kind, AddKind::Partial | AddKind::CopyPartial).then(|| {
            let is_move_type =
                names.last().is_some_and(|last| resolver.names.pieces.get(last.as_str()).is_none());
            let move_type = if is_move_type { names.split_off_last() } else { None };
            Continuation { move_type: move_type.map(|name| resolver.move_type(name)) }
        });
        let promotions = resolve_all(names, |name| resolver.piece_type(name))?.into();
        Some(Add {
            intrinsic: None,
            span: span.clone(),
            promotions,
            is_copy: matches!(kind, AddKind::Copy | AddKind::CopyPartial),
            continuation,
        })
    }

    fn flag(&mut self, name: &ast::Name) -> Option<Flag> {
        let flag =
            intern_within(&mut self.flags, name.as_str(), name.span(), limits::FLAGS, "flags in one block");
        self.resolver.errors.keep(flag)
    }

    fn condition(&mut self, condition: &ast::Condition) -> Option<Condition> {
        Some(match condition {
            ast::Condition::Constant(value) => Condition::Constant(*value),
            ast::Condition::Not(inner) => Condition::Not(Box::new(self.condition(inner)?)),
            ast::Condition::And(operands) => {
                Condition::And(resolve_all(operands, |operand| self.condition(operand))?.into())
            }
            ast::Condition::Or(operands) => {
                Condition::Or(resolve_all(operands, |operand| self.condition(operand))?.into())
            }
            ast::Condition::Flag(name) => Condition::Flag(self.flag(name)?),
            ast::Condition::Test(test, place) => self.test(test, place.as_ref())?,
        })
    }

    fn test(&mut self, test: &ast::Test, mut place: Option<&ast::Place>) -> Option<Condition> {
        let resolver = &mut *self.resolver;
        let mut is_negated = false;
        let test = match test {
            ast::Test::Empty => Test::Empty,
            ast::Test::Friend => Test::Friend,
            ast::Test::Enemy => Test::Enemy,
            ast::Test::Neutral => Test::Neutral,
            ast::Test::OnBoard => Test::OnBoard,
            ast::Test::Marked => Test::Marked,
            ast::Test::LastFrom => Test::LastFrom,
            ast::Test::LastTo => Test::LastTo,
            ast::Test::GoalPosition => Test::GoalPosition,
            ast::Test::AdjacentToEnemy => Test::AdjacentToEnemy,
            ast::Test::Piece(name) => Test::Piece(resolver.piece_type(name)?),
            ast::Test::InZone(name) => Test::InZone(resolver.zone(name)?),
            ast::Test::Position(name) => Test::Position(resolver.square(name)?),
            ast::Test::PositionFlag(name) => Test::PositionFlag(self.position_flags.intern(name.as_str())),
            ast::Test::Attacked(name) | ast::Test::Defended(name) => {
                // A lone name that is no place is a move type.
                let is_move_type = |word: &mut &ast::Place| {
                    name.is_none()
                        && matches!(word, ast::Place::Named(_))
                        && resolver.known_place(word).is_none()
                };
                let name = name.as_ref().or(place.take_if(is_move_type).map(ast::Place::name));
                let move_type = name.map(|name| resolver.move_type(name));
                if matches!(test, ast::Test::Attacked(_)) {
                    Test::Attacked(move_type)
                } else {
                    Test::Defended(move_type)
                }
            }
            ast::Test::Attribute(name) => {
                let attributes = &resolver.names.attributes;
                let plain = attributes.get(name.as_str());
                is_negated = plain.is_none();
                let known = plain.or_else(|| attributes.get(name.as_str().strip_prefix("not-")?));
                Test::Attribute(known.or_else(|| resolver.unknown(NameKind::Condition, name))?)
            }
        };
        let condition = Condition::Test(test, resolver.place(place)?);
        Some(if is_negated { Condition::Not(Box::new(condition)) } else { condition })
    }
}
