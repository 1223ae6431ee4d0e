//! Spells a block in terms that both sides share. A name gives way to what it means on the shared squares.

use std::{collections::BTreeSet, mem::discriminant};

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;
use zrf_engine::ground::{Colours, Op, Place, flat_code};
use zrf_rules::{
    Id, MoveType, PieceType, Player, Region, Rules, Square, Zone,
    interpreter::{Effect, Piece},
    program::{Block, Test},
};

use super::{
    frame::is_last_resort,
    program::{Instruction, Meaning, is_same_program},
};
use crate::{
    SIDES, Side,
    hash::hash,
    matching::Matching,
    tokens::{Links, Token, tokens},
};

/// The answer to a test of colour that is none of the three.
const OFF_BOARD: u8 = 8;
/// The answers to any other test.
const YES: u8 = 1;
const NO: u8 = 2;

pub(crate) struct Speller<'a> {
    rules: [&'a Rules; 2],
    matching: &'a Matching,
    asked_for: [FxHashSet<MoveType>; 2],
    /// Lists of numbers, each of which a spelling holds as its own number.
    lists: IndexSet<Vec<u64>, FxBuildHasher>,
    routes: FxHashMap<(Side, *const Links), Option<u64>>,
    zones: FxHashMap<(Side, Player, Zone), u64>,
}

/// The move types that a turn, a chain or an attack test picks out. Others count only by their priority.
fn asked_for(rules: &Rules) -> FxHashSet<MoveType> {
    let blocks = rules.pieces.values().flat_map(|piece| piece.blocks());
    let ops = blocks.flat_map(|block| flat_code(rules, block, rules.turns[0].owner));
    let named = ops.flat_map(tokens).filter_map(|token| match token {
        Token::GoesOn(only) | Token::Attacked(only) | Token::Defended(only) => only,
        _ => None,
    });
    named.chain(rules.turns.iter().filter_map(|turn| turn.move_type)).collect()
}

impl<'a> Speller<'a> {
    pub fn new(rules: [&'a Rules; 2], matching: &'a Matching) -> Self {
        let asked_for = rules.map(asked_for);
        Self {
            rules,
            matching,
            asked_for,
            lists: IndexSet::default(),
            routes: Default::default(),
            zones: Default::default(),
        }
    }

    /// Sorts the blocks of a piece of A and one of B into sets that are the same program. A block that touches
    /// what is not matched is in none.
    pub fn same_programs(&mut self, owners: [Player; 2], kinds: [PieceType; 2]) -> Vec<[Vec<&'a Block>; 2]> {
        let mut sets = IndexMap::<_, Vec<(Vec<Instruction>, [Vec<&Block>; 2])>>::new();
        for side in SIDES {
            let (rules, owner, piece) =
                (self.rules[side], owners[side], &self.rules[side].pieces[kinds[side]]);
            let drops: Vec<_> = (piece.drops.iter())
                .map(|drop| (&drop.block, Some(self.set(side, drop.starts(&rules.board, owner)))))
                .collect();
            for (block, starts) in piece.moves.iter().map(|block| (block, None)).chain(drops) {
                let Some(program) = self.program(side, owner, block) else { continue };
                let asked = block.move_type.filter(|move_type| self.asked_for[side].contains(move_type));
                let heading = (
                    starts,
                    asked.map(|asked| self.matching.move_types.of(side, asked)),
                    is_last_resort(rules, block.move_type),
                    self.matching.shared_attributes(side, piece.attributes),
                    deeds(&program),
                );
                let alike = sets.entry(heading).or_default();
                match alike.iter_mut().find(|(known, _)| is_same_program([known, &program])) {
                    Some((_, blocks)) => blocks[side].push(block),
                    None => alike.push((program, side.ordered(vec![block], Vec::new()))),
                }
            }
        }
        sets.into_values().flatten().map(|(_, blocks)| blocks).collect()
    }

    fn program(&mut self, side: Side, owner: Player, block: &Block) -> Option<Vec<Instruction>> {
        flat_code(self.rules[side], block, owner)
            .into_iter()
            .map(|op| self.instruction(side, owner, op))
            .collect()
    }

    fn instruction(&mut self, side: Side, owner: Player, op: Op) -> Option<Instruction> {
        let mut words = SmallVec::<[u64; 8]>::new();
        for token in tokens(op) {
            words.extend([hash(discriminant(&token)), self.meaning(side, owner, token)?]);
        }
        let flag = match op {
            Op::SetFlag(flag, _) | Op::BranchOnFlag { flag, .. } => Some((flag, false)),
            Op::SetPositionFlag(flag, ..) | Op::Branch { test: Test::PositionFlag(flag), .. } => {
                Some((flag, true))
            }
            _ => None,
        };
        let words =
            self.lists.get_index_of(&words[..]).map_or_else(|| self.list(words.to_vec()), |at| at as u64);
        let meaning = Meaning { words: words as u32, flag };
        let ask = |answers: u8, holds: u8, is_of_cursor, when: bool, target| {
            let jumps = if when { holds } else { answers & !holds };
            Instruction::Ask { question: meaning, is_of_cursor, answers, jumps, target }
        };
        Some(match op {
            Op::End => Instruction::End,
            Op::Stub(_) => return None,
            Op::Jump(target) => Instruction::Jump(target),
            Op::BranchOnFlag { when, target, .. } => ask(YES | NO, YES, false, when, target),
            Op::Branch { test, place, when, target } => {
                let Some(holds) = Colours::of(test) else {
                    return Some(ask(YES | NO, YES, false, when, target));
                };
                let off_board = if matches!(place, Place::Step(_)) { OFF_BOARD } else { 0 };
                ask(
                    Colours::ANY.bits() | off_board,
                    holds.bits(),
                    matches!(place, Place::Cursor),
                    when,
                    target,
                )
            }
            _ => Instruction::Do { deed: meaning, moves_cursor: matches!(op, Op::Move(_) | Op::Go(_)) },
        })
    }

    fn meaning(&mut self, side: Side, owner: Player, token: Token) -> Option<u64> {
        let (rules, matching) = (self.rules[side], self.matching);
        let kind = |kind| matching.pieces.shared(side, kind).map(number);
        let seat = |player| matching.players.shared(side, player).map(number);
        let only =
            |only: Option<_>| only.map_or(Some(0), |only| matching.move_types.shared(side, only).map(number));
        Some(match token {
            Token::Word(word) => word,
            Token::Step(links) => self.route(side, links)?,
            Token::Square(square) => number(matching.squares.shared(side, square)?),
            Token::Zone(zone) => match self.zones.get(&(side, owner, zone)) {
                Some(&known) => known,
                None => {
                    let set = self.set(side, rules.board.squares_in(Region::Zone(zone), owner));
                    *self.zones.entry((side, owner, zone)).or_insert(set)
                }
            },
            Token::GoalSquares => {
                self.set(side, rules.goal_squares.ids().filter(|&id| rules.goal_squares[id]))
            }
            Token::Kind(named) => kind(named)?,
            Token::Create(whose, named) => self.list(vec![
                seat(whose)?,
                kind(named)?,
                matching.shared_attributes(side, rules.pieces[named].attributes),
            ]),
            Token::Promotions(kinds) => {
                let kinds: BTreeSet<_> = kinds.iter().map(|&named| kind(named)).collect::<Option<_>>()?;
                self.list(kinds.into_iter().collect())
            }
            Token::Attribute(attribute) => number(matching.attributes.shared(side, attribute)?),
            Token::GoesOn(named) | Token::Attacked(named) => only(named)?,
            Token::Defended(named) => {
                self.list(vec![only(named)?, rules.foe_of(owner).map_or(Some(0), seat)?])
            }
            Token::Cascade => rules.options.discard_cascades.into(),
            Token::Flip => {
                let piece = |owners: [Player; 2]| Piece::new(rules, owners[side], Id::from_index(0));
                let flipped = |owners| seat(piece(owners).changed(Effect::Flip, rules.roles.len()).owner);
                self.list(matching.players.pairs().map(flipped).collect::<Option<_>>()?)
            }
            Token::Neighbours => {
                let around = matching.squares.pairs().map(|pair| {
                    let is_shared = |next| matching.squares.shared(side, next).is_some();
                    rules
                        .board
                        .neighbours(pair[side])
                        .all(is_shared)
                        .then(|| self.set(side, rules.board.neighbours(pair[side])))
                });
                let around = around.collect::<Option<_>>()?;
                self.list(around)
            }
        })
    }

    /// `None` if it leads from a shared square to one that is not.
    fn route(&mut self, side: Side, links: &Links) -> Option<u64> {
        if let Some(&route) = self.routes.get(&(side, std::ptr::from_ref(links))) {
            return route;
        }
        let squares = &self.matching.squares;
        let place =
            |target: Option<Square>| target.map_or(Some(0), |to| squares.shared(side, to).map(number));
        let route = squares.pairs().map(|pair| place(links[pair[side]])).collect::<Option<_>>();
        let route = route.map(|route| self.list(route));
        self.routes.insert((side, links), route);
        route
    }

    /// The shared ones among some squares.
    fn set(&mut self, side: Side, squares: impl Iterator<Item = Square>) -> u64 {
        let places: BTreeSet<_> =
            squares.filter_map(|square| self.matching.squares.shared(side, square)).collect();
        self.list(places.into_iter().map(number).collect())
    }

    fn list(&mut self, numbers: Vec<u64>) -> u64 {
        self.lists.insert_full(numbers).0 as u64
    }
}

/// From 1, so that 0 can stand for none.
fn number(id: impl Id) -> u64 {
    id.index() as u64 + 1
}

/// The things that a program may do. Only programs with the same are compared.
fn deeds(program: &[Instruction]) -> BTreeSet<u32> {
    let deed = |instruction: &Instruction| match instruction {
        Instruction::Do { deed, .. } => Some(deed.words),
        _ => None,
    };
    program.iter().filter_map(deed).collect()
}
