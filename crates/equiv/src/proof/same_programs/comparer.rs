//! Translates blocks into [programs](super::program) in terms that both sides share, and sorts them into classes.
//!
//! Each name gives way to its *denotation*: a number for what it means under the matching. A direction is the map that
//! it makes of the shared squares, and a zone is its set of them. A block that could touch anything unmatched has no
//! translation, and so is never paired.

use std::{collections::BTreeSet, mem::discriminant};

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;
use zrf_engine::{
    bytecode::{Code, Op, Place},
    ground::Colours,
};
use zrf_rules::{
    Id, MoveType, PieceRules, PieceType, Player, Region, Rules, Square, Step, Zone,
    interpreter::{Effect, Piece},
    program::{Block, Test},
};

use super::program::{self, Answers, Branch, Instruction, Label, Variable};
use crate::{
    SIDES, Side,
    hash::hash,
    matching::{Group, Matching},
    operand::{Operand, all_operands, operands},
    proof::{conditions::predicates::PredicateClasses, product::priorities::is_unlisted},
};

/// Bisimilar blocks, on each side. One side may have none.
pub type BlockClass<'r> = [Vec<&'r Block>; 2];

/// What a name means on both sides. Two of the same sort are equal just if they mean the same.
pub(super) type Denotation = u64;

/// Stands for no square, no player or no move type.
const NONE: Denotation = 0;

/// Any other answer to a test of what stands on a neighbouring square is one of the [`Colours`], in the lower bits.
const OFF_BOARD: Answers = 8;
/// The answers to all other tests.
const YES: Answers = 1;
const NO: Answers = 2;

/// What two blocks must have in common, besides their code.
#[derive(PartialEq, Eq, Hash)]
struct Signature {
    /// The squares on which a drop block starts. `None` for a `moves` block.
    drop_starts: Option<Denotation>,
    /// Its move type, if any rule selects moves by that type.
    selected_as: Option<Group<MoveType>>,
    is_unlisted: bool,
    /// The matched attributes of a new piece, which a drop or an attack test makes.
    initial_attributes: u64,
    /// The operations among its actions. This only saves comparing programs that obviously differ.
    actions: BTreeSet<u32>,
}

pub struct BlockComparer<'a> {
    pub(super) rules: [&'a Rules; 2],
    pub(super) matching: &'a Matching,
    predicates: PredicateClasses,
    selected_types: [FxHashSet<MoveType>; 2],
    /// The denotation of a list is its index here.
    lists: IndexSet<Vec<Denotation>, FxBuildHasher>,
    /// Caches. A direction is known by the address of its table, which stays borrowed for as long as this lives.
    directions: FxHashMap<(Side, Step), Option<Denotation>>,
    zones: FxHashMap<(Side, Player, Zone), Denotation>,
}

impl<'a> BlockComparer<'a> {
    pub fn new(rules: [&'a Rules; 2], matching: &'a Matching) -> Self {
        Self {
            rules,
            matching,
            predicates: PredicateClasses::default(),
            selected_types: rules.map(selected_move_types),
            lists: IndexSet::default(),
            directions: FxHashMap::default(),
            zones: FxHashMap::default(),
        }
    }

    /// Without these, a block that tests a predicate is in no class.
    pub(in crate::proof) fn with_predicates(self, predicates: PredicateClasses) -> Self {
        Self { predicates, ..self }
    }

    /// Sorts the blocks of a piece of A and one of B into classes of bisimilar blocks. A block that touches what is
    /// not matched is in none.
    pub fn equivalence_classes(&mut self, owners: [Player; 2], kinds: [PieceType; 2]) -> Vec<BlockClass<'a>> {
        // Each class is kept with the program of its first block.
        let mut classes = IndexMap::<Signature, Vec<(Vec<Instruction>, BlockClass)>>::new();
        for side in SIDES {
            let (rules, owner) = (self.rules[side], owners[side]);
            let piece = &rules.pieces[kinds[side]];
            let mut blocks: Vec<_> = piece.moves.iter().map(|block| (block, None)).collect();
            for drop in &piece.drops {
                blocks.push((&drop.block, Some(self.square_set(side, drop.starts(&rules.board, owner)))));
            }
            for (block, drop_starts) in blocks {
                let Some(program) = self.translate(side, owner, block) else { continue };
                let signature = Signature {
                    drop_starts,
                    actions: program::actions(&program),
                    ..self.signature_without_code(side, kinds[side], block)
                };
                let candidates = classes.entry(signature).or_default();
                match candidates.iter_mut().find(|(first, _)| program::are_bisimilar([first, &program])) {
                    Some((_, class)) => class[side].push(block),
                    None => candidates.push((program, side.ordered(vec![block], Vec::new()))),
                }
            }
        }
        classes.into_values().flatten().map(|(_, class)| class).collect()
    }

    /// Whether two `moves` blocks have all in common that they must, besides their code.
    pub(super) fn are_selected_alike(&self, kinds: [PieceType; 2], blocks: [&Block; 2]) -> bool {
        let [a, b] = SIDES.map(|side| self.signature_without_code(side, kinds[side], blocks[side]));
        a == b
    }

    fn signature_without_code(&self, side: Side, kind: PieceType, block: &Block) -> Signature {
        let rules = self.rules[side];
        let selected_as = block.move_type.filter(|own| self.selected_types[side].contains(own));
        Signature {
            drop_starts: None,
            selected_as: selected_as.map(|own| self.matching.move_types.of(side, own)),
            is_unlisted: is_unlisted(rules, block.move_type),
            initial_attributes: self.matching.shared_attributes(side, rules.pieces[kind].attributes),
            actions: BTreeSet::new(),
        }
    }

    fn translate(&mut self, side: Side, owner: Player, block: &Block) -> Option<Vec<Instruction>> {
        let code = Code::compile(self.rules[side], block, owner);
        code.ops().iter().map(|&op| self.instruction(side, owner, &code, op)).collect()
    }

    fn instruction(&mut self, side: Side, owner: Player, code: &Code, op: Op) -> Option<Instruction> {
        let label = self.label(side, owner, code, op)?;
        let yes_or_no = |jumps_if: bool, target| {
            let jumps_on = if jumps_if { YES } else { NO };
            Instruction::Branch(Branch {
                test: label,
                reads_cursor: false,
                answers: YES | NO,
                jumps_on,
                target,
            })
        };
        Some(match op {
            Op::End => Instruction::End,
            Op::Stub(_) => return None,
            Op::Jump(target) => Instruction::Jump(target),
            Op::BranchOnFlag { when, target, .. } => yes_or_no(when, target),
            // `empty?`, `friend?`, `enemy?` and `on-board?` are one test with several answers.
            Op::Branch { test, place, when, target } => match Colours::of(test) {
                None => yes_or_no(when, target),
                Some(passing) => {
                    let off_board = if matches!(place, Place::Step(_)) { OFF_BOARD } else { 0 };
                    let answers = Colours::ANY.bits() | off_board;
                    let jumps_on = if when { passing.bits() } else { answers & !passing.bits() };
                    let reads_cursor = matches!(place, Place::Cursor);
                    Instruction::Branch(Branch { test: label, reads_cursor, answers, jumps_on, target })
                }
            },
            _ => Instruction::Action { label, moves_cursor: matches!(op, Op::Move(_) | Op::Go(_)) },
        })
    }

    fn label(&mut self, side: Side, owner: Player, code: &Code, op: Op) -> Option<Label> {
        let mut parts = SmallVec::<[Denotation; 8]>::new();
        for operand in operands(code, op) {
            parts.extend([hash(discriminant(&operand)), self.denotation(side, owner, operand)?]);
        }
        let operation = match self.lists.get_index_of(&parts[..]) {
            Some(index) => index as u32,
            None => self.list(parts.to_vec()) as u32,
        };
        let variable = match op {
            Op::SetFlag(flag, _) | Op::BranchOnFlag { flag, .. } => Some(Variable::Flag(flag)),
            Op::SetPositionFlag(flag, ..) | Op::Branch { test: Test::PositionFlag(flag), .. } => {
                Some(Variable::PositionFlag(flag))
            }
            _ => None,
        };
        Some(Label { operation, variable })
    }

    /// `None` if it involves something that is not matched.
    pub(super) fn denotation(&mut self, side: Side, owner: Player, operand: Operand) -> Option<Denotation> {
        let (rules, matching) = (self.rules[side], self.matching);
        let piece_type = |kind| matching.pieces.shared(side, kind).map(of_group);
        let player = |player| matching.players.shared(side, player).map(of_group);
        let move_type = |limit: Option<MoveType>| match limit {
            Some(move_type) => matching.move_types.shared(side, move_type).map(of_group),
            None => Some(NONE),
        };
        Some(match operand {
            Operand::Literal(word) => word,
            Operand::Step(step) => self.direction(side, step)?,
            Operand::Square(square) => of_group(matching.squares.shared(side, square)?),
            Operand::Zone(zone) => self.zone(side, owner, zone),
            Operand::GoalSquares => {
                self.square_set(side, rules.goal_squares.ids().filter(|&square| rules.goal_squares[square]))
            }
            Operand::PieceType(kind) => piece_type(kind)?,
            Operand::Create(new_owner, kind) => {
                let attributes = matching.shared_attributes(side, rules.pieces[kind].attributes);
                self.list(vec![player(new_owner)?, piece_type(kind)?, attributes])
            }
            Operand::Promotions(kinds) => {
                let kinds: BTreeSet<_> = kinds.iter().map(|&kind| piece_type(kind)).collect::<Option<_>>()?;
                self.list(kinds.into_iter().collect())
            }
            Operand::Attribute(attribute) => of_group(matching.attributes.shared(side, attribute)?),
            Operand::Continuation(limit) | Operand::Attacked(limit) => move_type(limit)?,
            Operand::Defended(limit) => {
                let victim_owner = rules.first_opponent(owner).map_or(Some(NONE), player)?;
                self.list(vec![move_type(limit)?, victim_owner])
            }
            Operand::Cascade => rules.options.discard_cascades.into(),
            // The permutation of the players that it makes.
            Operand::Flip => {
                let flipped = |owners: [Player; 2]| {
                    let piece = Piece::new(rules, owners[side], PieceType::from_index(0));
                    player(piece.changed(Effect::Flip, rules.roles.len()).owner)
                };
                self.list(matching.players.pairs().map(flipped).collect::<Option<_>>()?)
            }
            Operand::Neighbours => self.neighbourhoods(side)?,
            Operand::Predicate(id) => self.predicates.get(side, owner, id)? as Denotation,
            Operand::Intrinsic(intrinsic) => self.intrinsic(side, owner, intrinsic)?,
        })
    }

    /// `None` if it leads from a shared square to one that is not. So the cursor never leaves the shared squares.
    fn direction(&mut self, side: Side, step: Step) -> Option<Denotation> {
        let key = (side, step);
        if let Some(&cached) = self.directions.get(&key) {
            return cached;
        }
        let (links, squares) = (self.rules[side].board.links_of(step), &self.matching.squares);
        let target = |pair: [Square; 2]| match links[pair[side]] {
            Some(next) => squares.shared(side, next).map(of_group),
            None => Some(NONE),
        };
        let denotation = squares.pairs().map(target).collect::<Option<_>>().map(|targets| self.list(targets));
        self.directions.insert(key, denotation);
        denotation
    }

    fn zone(&mut self, side: Side, owner: Player, zone: Zone) -> Denotation {
        if let Some(&cached) = self.zones.get(&(side, owner, zone)) {
            return cached;
        }
        let denotation = self.square_set(side, self.rules[side].board.squares_in(Region::Zone(zone), owner));
        self.zones.insert((side, owner, zone), denotation);
        denotation
    }

    /// The neighbours of each shared square. `None` if one of them is not shared.
    fn neighbourhoods(&mut self, side: Side) -> Option<Denotation> {
        let (board, squares) = (&self.rules[side].board, &self.matching.squares);
        let mut neighbourhoods = Vec::new();
        for pair in squares.pairs() {
            if board.neighbours(pair[side]).any(|next| squares.shared(side, next).is_none()) {
                return None;
            }
            neighbourhoods.push(self.square_set(side, board.neighbours(pair[side])));
        }
        Some(self.list(neighbourhoods))
    }

    /// The shared ones among some squares.
    fn square_set(&mut self, side: Side, squares: impl Iterator<Item = Square>) -> Denotation {
        let places: BTreeSet<_> =
            squares.filter_map(|square| self.matching.squares.shared(side, square)).collect();
        self.list(places.into_iter().map(of_group).collect())
    }

    pub(super) fn list(&mut self, items: Vec<Denotation>) -> Denotation {
        self.lists.insert_full(items).0 as Denotation
    }
}

/// Never [`NONE`].
fn of_group<I: Id>(group: Group<I>) -> Denotation {
    group.index() as Denotation + 1
}

/// The move types that a turn, a chain or an attack test selects. The others count only through their priority.
fn selected_move_types(rules: &Rules) -> FxHashSet<MoveType> {
    let mut selected: FxHashSet<_> = rules.turns.iter().filter_map(|turn| turn.move_type).collect();
    for block in rules.pieces.values().flat_map(PieceRules::blocks) {
        // The move types that a block names are the same whichever player runs it.
        for operand in all_operands(&Code::compile(rules, block, rules.turns[0].owner)) {
            if let Operand::Continuation(move_type)
            | Operand::Attacked(move_type)
            | Operand::Defended(move_type) = operand
            {
                selected.extend(move_type);
            }
        }
    }
    selected
}
