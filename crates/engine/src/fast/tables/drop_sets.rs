//! Set-wise drops: all the drops of a type of piece as one bitboard, where they only need an empty square.
//!
//! A drop may also need some other squares to be free of its owner's pieces of that type, as a pawn's file in shogi.
//! And it may need one neighbour to have some colour, as the square below in Four in a Row.

use std::ops::Range;

use zrf_rules::{Id, Rules, Square, interpreter::Piece};

use super::routes::{arrivals, promotes};
use crate::{
    fast::{
        Try,
        bitboard::{Bitboard, WIDEST, WideBitboard},
        blocks::{BlockCache, Runnable, Selector, Slot},
        board::{Board, Mailbox},
        moves::{Arrival, ArrivalEffects, DropTemplate, MoveTemplates},
        piece_index, piece_index_count,
    },
    ground::{Atom, Class, Colours, Diagrams, Node, NodeId},
};

/// The time that it takes to recognise the drops on one square, beyond their unrolling.
const SQUARE_COST: usize = 300;
/// A test of a square is tried with each owner and type, so with more of those the drops are left as general ones.
const MOST_PIECE_INDICES: usize = 512;

/// Squares on which one block allows a drop under the same condition.
struct DropRegion<const N: usize> {
    block: Runnable,
    targets: Bitboard<N>,
    /// None of these may hold a piece of the same owner and type.
    blockers: Bitboard<N>,
    neighbour: Option<Neighbour>,
}

/// A square at some difference of indices from the target, and the colours that it may have.
#[derive(Clone, Copy, PartialEq)]
struct Neighbour {
    offset: i32,
    colours: Colours,
}

/// The drops of one owner and type that have one arrival.
struct DropSet<const N: usize> {
    arrival: ArrivalEffects,
    regions: Vec<DropRegion<N>>,
}

/// The selected drops of a set that ask only for empty targets, some of which need one neighbour to be occupied.
#[derive(Clone, Copy)]
pub struct PlainDrops<const N: usize> {
    free: Bitboard<N>,
    supported: Bitboard<N>,
    support_offset: i32,
}

impl<const N: usize> PlainDrops<N> {
    #[inline(always)]
    pub fn targets(&self, empty: Bitboard<N>) -> Bitboard<N> {
        (self.free | self.supported & !empty.shifted_back(self.support_offset)) & empty
    }
}

#[derive(Clone)]
enum Status {
    /// Its uses are being counted.
    Cold(Slot),
    /// Some drop is not simple.
    General,
    /// The indices of its sets, which are also those of its templates.
    Simple(Range<usize>),
}

pub struct DropSets<const N: usize> {
    /// For each piece index.
    status: Vec<Status>,
    sets: Vec<DropSet<N>>,
}

impl<const N: usize> DropSets<N> {
    pub fn new(rules: &Rules) -> Self {
        let status = if N == 0 { Status::General } else { Status::Cold(Slot::UNUSED) };
        Self { status: vec![status; piece_index_count(rules)], sets: Vec::new() }
    }

    /// The sets that hold all the drops of a piece. They are built when it is hot. `None` if its blocks must be run.
    #[inline(always)]
    pub fn find(
        &mut self,
        mailbox: &mut Mailbox,
        cache: &mut BlockCache,
        templates: &mut MoveTemplates,
        piece: Piece,
    ) -> Try<Option<Range<usize>>> {
        let index = piece_index(&mailbox.rules, piece.owner, piece.kind);
        if let Status::Cold(uses) = &mut self.status[index]
            && uses.count_use(cache)
        {
            self.status[index] = self.build(mailbox, cache, templates, piece)?;
        }
        Ok(match &self.status[index] {
            Status::Simple(sets) => Some(sets.clone()),
            Status::Cold(_) | Status::General => None,
        })
    }

    /// The squares of a set's selected drops. `alike` is the piece index of the dropped piece.
    #[inline(always)]
    pub fn targets(&self, set: usize, board: &Board<N>, alike: usize, selector: Selector) -> Bitboard<N> {
        let mut targets = Bitboard::EMPTY;
        for region in &self.sets[set].regions {
            if !region.blockers.intersects(board.by_piece_index[alike])
                && selector.selects(&board.mailbox.rules, region.block)
            {
                targets |= match region.neighbour {
                    None => region.targets,
                    Some(Neighbour { offset, colours }) => {
                        let view = board.view(board.mailbox.turn().owner);
                        region.targets & view.with_colours(colours).shifted_back(offset)
                    }
                };
            }
        }
        targets & board.empty()
    }

    /// A quicker form of [`Self::targets`], if the set has one.
    pub fn as_plain(&self, set: usize, rules: &Rules, selector: Selector) -> Option<PlainDrops<N>> {
        let mut plain = PlainDrops { free: Bitboard::EMPTY, supported: Bitboard::EMPTY, support_offset: 0 };
        for region in self.sets[set].regions.iter().filter(|region| selector.selects(rules, region.block)) {
            match region.neighbour {
                _ if !region.blockers.is_empty() => return None,
                None => plain.free |= region.targets,
                Some(Neighbour { offset, colours })
                    if colours == Colours::EMPTY.others() && plain.supported.is_empty() =>
                {
                    (plain.supported, plain.support_offset) = (region.targets, offset);
                }
                Some(_) => return None,
            }
        }
        Some(plain)
    }

    #[cold]
    fn build(
        &mut self,
        mailbox: &mut Mailbox,
        cache: &mut BlockCache,
        templates: &mut MoveTemplates,
        piece: Piece,
    ) -> Try<Status> {
        let Some(sets) = sets_of(&mailbox.rules, cache, piece) else { return Ok(Status::General) };
        let (first, dropped) = (self.sets.len(), mailbox.intern(piece)?);
        for DropSet { arrival, regions } in sets {
            templates
                .drops
                .push(DropTemplate { dropped, arrival: Arrival::new(mailbox, piece, arrival.clone())? });
            let resized = |DropRegion { block, targets, blockers, neighbour }: DropRegion<WIDEST>| {
                DropRegion { block, targets: targets.resized(), blockers: blockers.resized(), neighbour }
            };
            self.sets.push(DropSet { arrival, regions: regions.into_iter().map(resized).collect() });
        }
        Ok(Status::Simple(first..self.sets.len()))
    }
}

/// `None` unless every drop of the piece is simple.
fn sets_of(rules: &Rules, cache: &mut BlockCache, piece: Piece) -> Option<Vec<DropSet<WIDEST>>> {
    let mut sets: Vec<DropSet<WIDEST>> = Vec::new();
    for source in &rules.pieces[piece.kind].drops {
        let block = cache.compile(source.block.id, piece.owner);
        for start in source.starts(&rules.board, piece.owner) {
            let root = cache.unroll_drop(source.block.id, piece.owner, start)?;
            cache.budget.spend(SQUARE_COST);
            let drop = SimpleDrop::of(rules, cache.diagrams(), root, piece, start)?;
            for arrival in drop.arrivals {
                if rules.options.recycle_promotions && promotes(&arrival) {
                    return None;
                }
                let index = sets.iter().position(|set| set.arrival == arrival).unwrap_or_else(|| {
                    sets.push(DropSet { arrival, regions: Vec::new() });
                    sets.len() - 1
                });
                sets[index].insert(DropRegion {
                    block,
                    targets: Bitboard::of(start),
                    blockers: drop.blockers,
                    neighbour: drop.neighbour,
                });
            }
        }
    }
    Some(sets)
}

impl DropSet<WIDEST> {
    fn insert(&mut self, new: DropRegion<WIDEST>) {
        let key = |region: &DropRegion<WIDEST>| (region.block.move_type, region.blockers, region.neighbour);
        match self.regions.iter_mut().find(|region| key(region) == key(&new)) {
            Some(region) => region.targets |= new.targets,
            None => self.regions.push(new),
        }
    }
}

/// The drops of one block on one square.
struct SimpleDrop {
    blockers: WideBitboard,
    neighbour: Option<Neighbour>,
    arrivals: Vec<ArrivalEffects>,
}

impl SimpleDrop {
    /// `None` unless the diagram is a run of tests that each end it or go on, and then plain drops on `start`.
    fn of(rules: &Rules, diagrams: &Diagrams, mut id: NodeId, piece: Piece, start: Square) -> Option<Self> {
        let (mut blockers, mut needs_empty) = (WideBitboard::EMPTY, false);
        let mut neighbour = None;
        while let Node::Test { atom, yes, no } = diagrams[id] {
            let Atom::Holds(square, class) = atom else { return None };
            let offset = square.index() as i32 - start.index() as i32;
            let colours = class.colours_if(no == NodeId::END);
            if class.is_colour()
                && (yes == NodeId::END || no == NodeId::END)
                && !colours.includes(Colours::EMPTY)
                && (1..u64::BITS).contains(&offset.unsigned_abs())
                && neighbour.is_none()
            {
                (neighbour, id) = (Some(Neighbour { offset, colours }), yes.max(no));
                continue;
            }
            let tests = SquareTests { rules, diagrams, first: id, square, piece };
            id = tests.exit_with(None)?;
            if square == start && (needs_empty || (class, no) == (Class::Empty, NodeId::END)) {
                needs_empty = true;
            } else if tests
                .refuse_only(id, &|other| (other.owner, other.kind) == (piece.owner, piece.kind))?
            {
                blockers.insert(square);
            } else if square == start && tests.refuse_only(id, &|_| true)? {
                needs_empty = true;
            } else {
                return None;
            }
        }
        // The target is empty anyway. With it, all the squares of a file have the same blockers.
        if !blockers.is_empty() {
            blockers.insert(start);
        }

        let (mut drop, mut effects) = (Self { blockers, neighbour, arrivals: Vec::new() }, Vec::new());
        loop {
            id = match diagrams[id] {
                Node::End => return Some(drop),
                Node::Queue { square, effect, next } => {
                    effects.push((square, effect));
                    next
                }
                Node::Add { step, next } if needs_empty => {
                    let step = diagrams.ground_move(step);
                    if !matches!(step.legs[..], [(_, to)] if to == start) {
                        return None;
                    }
                    drop.arrivals.extend(arrivals(&step.add, &std::mem::take(&mut effects), start)?);
                    next
                }
                _ => return None,
            };
        }
    }
}

/// Consecutive nodes of a drop's diagram that all test one square.
struct SquareTests<'t> {
    rules: &'t Rules,
    diagrams: &'t Diagrams,
    first: NodeId,
    square: Square,
    /// The piece that is dropped.
    piece: Piece,
}

impl SquareTests<'_> {
    /// The node that follows them if the square has this content. `None` if that depends on attributes.
    fn exit_with(&self, content: Option<Piece>) -> Option<NodeId> {
        let mut id = self.first;
        while let Node::Test { atom: Atom::Holds(square, class), yes, no } = self.diagrams[id]
            && square == self.square
        {
            if matches!(class, Class::Attribute(_)) && content.is_some() {
                return None;
            }
            id = if class.has(content, self.piece.owner, self.rules) { yes } else { no };
        }
        Some(id)
    }

    /// Whether they end the block at just the `refused` pieces, and go on to `next` at all others.
    fn refuse_only(&self, next: NodeId, refused: &dyn Fn(Piece) -> bool) -> Option<bool> {
        let rules = self.rules;
        if piece_index_count(rules) > MOST_PIECE_INDICES {
            return None;
        }
        for owner in rules.roles.ids() {
            for piece in rules.pieces.ids().map(|kind| Piece::new(rules, owner, kind)) {
                if self.exit_with(Some(piece))? != if refused(piece) { NodeId::END } else { next } {
                    return Some(false);
                }
            }
        }
        Some(true)
    }
}
