// SHIM: the whole file. /tmp/team/engine-unshim.py deletes it, and renames the uses.
use std::{ops::Range, sync::Arc};

use zrf_base::diagnostic::{Result, Span};
use zrf_rules::{interpreter::*, program::Block, *};

use crate::{fast::*, game::*, ground::*, notation::*};

pub mod fast {
    pub use crate::fast::{
        Danger as Peril, FastEngine as Fast, MoveSummary as Summary, PieceActivity as Placed,
        hash_u64 as scrambled, piece_index as tally, piece_index_count as tallies,
    };
}
#[allow(non_upper_case_globals)]
impl Danger {
    pub const Outpriced: Self = Self::AttackedByLighter;
}
impl dyn FastEngine + '_ {
    pub fn key(&self) -> Option<u64> {
        self.repetition_key()
    }
    pub fn listed(&self, index: usize) -> Move {
        self.move_at(index)
    }
    pub fn branch(&mut self) -> Try<Range<usize>> {
        self.generate()
    }
    pub fn enter(&mut self, step: Option<usize>) -> Try<()> {
        self.make(step)
    }
    pub fn leave(&mut self) {
        self.unmake()
    }
    pub fn identity(&mut self, is_whole: bool) -> u64 {
        self.hash(is_whole)
    }
    pub fn is_checked(&mut self) -> Try<bool> {
        self.is_in_check()
    }
    pub fn survey(&mut self, is_light: &[bool], pieces: &mut Vec<PieceActivity>) {
        self.piece_activity(is_light, pieces)
    }
    pub fn probe(&mut self, piece: Piece, square: Square) -> Try<Vec<Move>> {
        self.moves_from(piece, square)
    }
}
impl EnginePool {
    pub fn judge(&self, position: &Position, is_repeated: bool) -> Result<PositionStatus> {
        self.status(position, is_repeated)
    }
    pub fn judge_in_any_order(&self, position: &Position, is_repeated: bool) -> Result<PositionStatus> {
        self.status_unsorted(position, is_repeated)
    }
}
impl Symbols {
    pub fn namesake(&self, kind: PieceType) -> PieceType {
        self.representative(kind)
    }
}
impl Diagrams {
    pub fn below(&self, root: NodeId) -> Vec<NodeId> {
        self.reachable(root)
    }
    pub fn step(&self, step: MoveId) -> GroundMove<'static> {
        self.ground_move(step).clone()
    }
    pub fn only_step(&mut self, root: NodeId, wanted: MoveId) -> NodeId {
        self.restrict_to_move(root, wanted)
    }
}

// From here on, the users must change by hand.
impl Occupancy {
    pub fn of<'r>(rules: &'r Rules, scope: Scope) -> Result<Self, &'r Span> {
        Self::analyse(&mut GroundRules::new(Arc::new(rules.clone())), scope)
            .map_err(|id| &rules.block(id).span)
    }
}
impl Usage {
    pub fn of<'r>(rules: &'r Rules, scope: Scope) -> Result<Self, Option<&'r Span>> {
        let mut usage = Self::analyse(&mut GroundRules::new(Arc::new(rules.clone())), scope)
            .map_err(|id| id.map(|id| &rules.block(id).span))?;
        usage.blocks = usage
            .live_blocks
            .iter()
            .map(|&(id, owner)| (std::ptr::from_ref(rules.block(id)), owner))
            .collect();
        Ok(usage)
    }
    pub fn runs<'r>(&self, rules: &'r Rules) -> impl Iterator<Item = (&'r Block, Piece, Square, bool)> {
        self.live_origins(rules).into_iter().map(|o| (rules.block(o.block), o.piece, o.start, o.is_drop))
    }
}
pub mod ground {
    use super::*;
    use crate::bytecode as new;
    pub use crate::bytecode::Address;
    use zrf_rules::program::{Add, Instruction, Test};

    pub struct Grounder<'r> {
        pub diagrams: OldDiagrams,
        _rules: &'r Rules,
    }
    pub struct OldDiagrams(GroundRules);
    impl std::ops::Deref for OldDiagrams {
        type Target = Diagrams;
        fn deref(&self) -> &Diagrams {
            self.0.diagrams()
        }
    }
    impl std::ops::DerefMut for OldDiagrams {
        fn deref_mut(&mut self) -> &mut Diagrams {
            self.0.diagrams_mut()
        }
    }
    impl OldDiagrams {
        pub fn step(&self, step: MoveId) -> &'static GroundMove<'static> {
            Box::leak(Box::new(self.ground_move(step).clone()))
        }
    }
    impl<'r> Grounder<'r> {
        pub fn new(rules: &'r Rules) -> Self {
            Self { diagrams: OldDiagrams(GroundRules::new(Arc::new(rules.clone()))), _rules: rules }
        }
        pub fn unroll(
            &mut self,
            block: &'r Block,
            owner: Player,
            start: Square,
            known: Assumptions,
            fuel: &mut Fuel,
        ) -> Option<NodeId> {
            self.diagrams.0.unroll(block.id, owner, start, known, fuel)
        }
    }
    #[derive(Clone, Copy)]
    pub enum Place<'r> {
        Cursor,
        Step(&'r Table<Square, Option<Square>>),
        Square(Square),
    }
    impl Place<'_> {
        pub fn locate(self, cursor: Square) -> Option<Square> {
            match self {
                Self::Cursor => Some(cursor),
                Self::Step(targets) => targets[cursor],
                Self::Square(square) => Some(square),
            }
        }
    }
    #[derive(Clone, Copy)]
    pub enum Op<'r> {
        Move(Place<'r>),
        Go(GoTarget),
        Mark(Place<'r>),
        From,
        To,
        Cascade,
        Queue(Place<'r>, Effect),
        SetFlag(Flag, bool),
        SetPositionFlag(Flag, bool, Place<'r>),
        Add(&'r Add),
        Branch { test: Test, place: Place<'r>, when: bool, target: Address },
        BranchOnFlag { flag: Flag, when: bool, target: Address },
        Jump(Address),
        Stub(()),
        End,
    }
    pub fn flat_code<'r>(rules: &'r Rules, block: &'r Block, owner: Player) -> Vec<Op<'r>> {
        let mut adds = block
            .instructions()
            .filter_map(|one| if let Instruction::Add(add) = one { Some(&**add) } else { None });
        let old = |place| match place {
            new::Place::Cursor => Place::Cursor,
            new::Place::Step(step) => Place::Step(rules.board.links_of(step)),
            new::Place::Square(square) => Place::Square(square),
        };
        let code = new::Code::compile(rules, block, owner);
        code.ops()
            .iter()
            .map(|&op| match op {
                new::Op::Move(at) => Op::Move(old(at)),
                new::Op::Go(to) => Op::Go(to),
                new::Op::Mark(at) => Op::Mark(old(at)),
                new::Op::From => Op::From,
                new::Op::To => Op::To,
                new::Op::Cascade => Op::Cascade,
                new::Op::Queue(at, effect) => Op::Queue(old(at), effect),
                new::Op::SetFlag(flag, value) => Op::SetFlag(flag, value),
                new::Op::SetPositionFlag(flag, value, at) => Op::SetPositionFlag(flag, value, old(at)),
                new::Op::Add(_) => adds.next().map_or(Op::End, Op::Add),
                new::Op::Branch { test, place, when, target } => {
                    Op::Branch { test, place: old(place), when, target }
                }
                new::Op::BranchOnFlag { flag, when, target } => Op::BranchOnFlag { flag, when, target },
                new::Op::Jump(to) => Op::Jump(to),
                new::Op::Stub(_) => Op::Stub(()),
                new::Op::End => Op::End,
            })
            .collect()
    }
}
