//! Builds the move tables, and translates the conditions of source moves.

use std::{
    cell::{self, RefCell},
    collections::BTreeMap,
};

use rustc_hash::FxHashMap;
use zrf_definition::{Cell, Contents, Definition, Fact, ORDINARY, PieceId, PieceSet, Seat, Test, Trigger};
use zrf_engine::ground::{Atom, Class, Colours, Usage};
use zrf_rules::{Rules, Square, interpreter::Piece};

use super::{
    Domains, MoveEffect, MoveTable, Mover,
    effects::{EffectTranslator, Untranslatable},
};
use crate::{
    Unsupported,
    correspondence::{Correspondence, PieceState},
    lift::{
        condition::Condition,
        side_effects::SideEffectRule,
        source_moves::{Branch, ContentTest, SideEffectGroup, SourceMove, SourceMoves},
    },
};

/// What follows when a piece lands by a move with one group of side effects.
pub(in crate::lift) struct SideEffectTable {
    /// Its movers are the landings.
    pub table: MoveTable,
    pub rule: SideEffectRule,
}

impl SideEffectTable {
    fn empty_for_each_group(of_moves: &MoveTable) -> BTreeMap<SideEffectGroup, Self> {
        let mut tables = BTreeMap::new();
        for MoveEffect { mover, landing, side_effects, .. } in of_moves.moves.keys() {
            let Some(group) = *side_effects else { continue };
            let empty = || Self {
                table: MoveTable { is_of_side_effects: true, ..MoveTable::default() },
                rule: SideEffectRule { on: Trigger::Capture, is_required: false },
            };
            let landed = Mover { origin: landing.or(mover.origin), is_unmoved: false, ..*mover };
            tables.entry(group).or_insert_with(empty).table.movers.insert(landed);
        }
        tables
    }
}

/// The cases multiply where a move changes several squares.
const MAX_SPLITS: usize = 20_000;

pub(in crate::lift) struct TableBuilder<'b> {
    rules: &'b Rules,
    usage: &'b Usage,
    correspondence: &'b Correspondence,
    /// Each source piece that can stand on the board, with the states of the definition that it stands for.
    states: BTreeMap<Piece, PieceSet>,
    /// A cache of [`members_of`](Self::members_of).
    members: RefCell<FxHashMap<(Class, Seat), Contents>>,
    /// How often a move has been [split into cases](Self::cases_by_contents).
    splits: cell::Cell<usize>,
}

impl<'b> TableBuilder<'b> {
    pub fn new(rules: &'b Rules, usage: &'b Usage, correspondence: &'b Correspondence) -> Self {
        let mut states = BTreeMap::new();
        for piece in
            correspondence.squares().flat_map(|(square, _)| usage.occupancy.contents(square).flatten())
        {
            let Some(state) = correspondence.piece_state(piece) else { continue };
            states.entry(piece).or_insert_with(|| {
                if correspondence.tracks_unmoved(state.piece) {
                    PieceSet::state(state.piece, state.is_unmoved)
                } else {
                    PieceSet::of(state.piece)
                }
            });
        }
        Self { rules, usage, correspondence, states, members: RefCell::default(), splits: cell::Cell::new(0) }
    }

    pub fn domains(&self, definition: &Definition) -> Domains {
        let of_seat = |seat| {
            let mut domains = vec![Contents::NONE; definition.board.cell_count()];
            for (square, cell) in self.correspondence.squares() {
                let contents =
                    self.usage.occupancy.contents(square).map(|content| self.seen_by(seat, content));
                domains[usize::from(cell.0)] = contents.fold(Contents::NONE, |all, one| all | one);
            }
            domains
        };
        Domains(definition.seats().map(of_seat).collect())
    }

    fn seen_by(&self, seat: Seat, content: Option<Piece>) -> Contents {
        let Some(piece) = content else { return Contents::EMPTY };
        let states = self.states.get(&piece).copied().unwrap_or(PieceSet::ALL);
        if piece.owner == self.correspondence.seats[seat] {
            Contents::friend(states)
        } else {
            Contents::enemy(states)
        }
    }

    /// One table for each piece of the definition. A move that cannot be translated is left out and reported.
    pub fn tables(
        &self,
        moves: &[SourceMove],
        definition: &Definition,
        unsupported: &mut Vec<Unsupported>,
    ) -> Vec<MoveTable> {
        let mut tables = vec![MoveTable::default(); definition.pieces.len()];
        for (square, cell) in self.correspondence.squares() {
            let pieces = self.usage.occupancy.contents(square).flatten();
            for (id, mover) in pieces.filter_map(|piece| self.mover(piece, Some(cell))) {
                tables[id].movers.insert(mover);
            }
        }
        for source_move in moves {
            for piece in self.pieces_that_make(source_move) {
                if let Some(state) = self.correspondence.piece_state(piece) {
                    self.add(source_move, piece, definition, &mut tables[state.piece], unsupported);
                }
            }
        }
        tables
    }

    /// For each piece and group, what follows a landing on each square.
    pub fn side_effect_tables(
        &self,
        listed: &SourceMoves,
        move_tables: &[MoveTable],
        definition: &Definition,
        unsupported: &mut Vec<Unsupported>,
    ) -> Vec<BTreeMap<SideEffectGroup, SideEffectTable>> {
        let mut tables: Vec<_> = move_tables.iter().map(SideEffectTable::empty_for_each_group).collect();
        for (&(group, piece, ..), side_effect) in &listed.side_effects {
            for id in self.correspondence.pieces_of_types(&[piece.kind]) {
                let state = PieceState { piece: id, is_unmoved: false };
                let seat = self.correspondence.seat(piece.owner);
                let piece = seat.and_then(|seat| self.correspondence.source_piece(self.rules, seat, state));
                let Some((piece, SideEffectTable { table, rule })) = piece.zip(tables[id].get_mut(&group))
                else {
                    continue;
                };
                for case in &side_effect.cases {
                    self.add(case, piece, definition, table, unsupported);
                }
                rule.is_required |= side_effect.is_required;
                if !side_effect.needs_capture {
                    rule.on = Trigger::Any;
                }
            }
        }
        for SideEffectTable { table, .. } in tables.iter_mut().flat_map(BTreeMap::values_mut) {
            table.moves.retain(|effect, _| !effect.leg_effects.is_empty());
            table.map_effects(|effect| MoveEffect { kind: ORDINARY.into(), ..effect });
        }
        tables
    }

    /// Adds a move, as one piece makes it, to the table of that piece.
    fn add(
        &self,
        source_move: &SourceMove,
        piece: Piece,
        definition: &Definition,
        table: &mut MoveTable,
        unsupported: &mut Vec<Unsupported>,
    ) {
        let Self { rules, usage, correspondence, .. } = *self;
        let origin = if source_move.is_drop { None } else { correspondence.cells[source_move.start] };
        let Some((id, mover)) = self.mover(piece, origin) else { return };
        let Some(condition) = self.condition(&source_move.branch, mover, definition) else { return };
        let span = &source_move.block.span;
        table.movers.insert(mover);
        match (EffectTranslator { rules, usage, correspondence, definition, source_move, piece, mover })
            .effects()
        {
            Ok(effects) => {
                effects.into_iter().for_each(|effect| table.insert(effect, condition.clone(), span))
            }
            Err(Untranslatable { problem, depends_on }) if source_move.is_satisfiable(usage, rules) => {
                let cases = depends_on.map(|square| self.cases_by_contents(source_move, square));
                match cases.filter(|cases| cases.len() > 1 && self.has_splits_left()) {
                    Some(cases) => {
                        cases.iter().for_each(|case| self.add(case, piece, definition, table, unsupported))
                    }
                    None => unsupported.push(problem.in_move_of(&definition.pieces[id].name, span)),
                }
            }
            // It can never be played, so nothing is lost.
            Err(_) => {}
        }
    }

    /// The move once for each thing that a square may hold, as far as a definition can tell those apart.
    fn cases_by_contents<'r>(&self, source_move: &SourceMove<'r>, square: Square) -> Vec<SourceMove<'r>> {
        let (mover, attributes) = (source_move.piece.owner, self.correspondence.tested_attributes);
        let contents = self.usage.occupancy.contents(square);
        let mut tests = Vec::new();
        for content in contents.filter(|&content| source_move.allows(square, content, self.rules)) {
            let test = ContentTest::of(content, mover, attributes);
            if !tests.contains(&test) {
                tests.push(test);
            }
        }
        let case =
            |test| SourceMove { branch: source_move.branch.with_test(square, test), ..source_move.clone() };
        tests.into_iter().map(case).collect()
    }

    fn has_splits_left(&self) -> bool {
        self.splits.replace(self.splits.get() + 1) < MAX_SPLITS
    }

    /// `None` for a piece that the definition lacks, or that belongs to neither side.
    fn mover(&self, piece: Piece, origin: Option<Cell>) -> Option<(PieceId, Mover)> {
        let state = self.correspondence.piece_state(piece)?;
        let seat = self.correspondence.seat(piece.owner)?;
        Some((state.piece, Mover { seat, origin, is_unmoved: state.is_unmoved }))
    }

    /// The moving piece with each combination of attributes under which it can make the move.
    fn pieces_that_make(&self, source_move: &SourceMove) -> Vec<Piece> {
        if source_move.is_drop {
            return vec![source_move.piece];
        }
        let makes_it = |&piece: &Piece| {
            (piece.owner, piece.kind) == (source_move.piece.owner, source_move.piece.kind)
                && source_move.allows(source_move.start, Some(piece), self.rules)
        };
        self.usage.occupancy.contents(source_move.start).flatten().filter(makes_it).collect()
    }

    /// `None` if the move's tests contradict each other. Tests of scaffolding are dropped.
    fn condition(&self, branch: &Branch, mover: Mover, definition: &Definition) -> Option<Condition> {
        let of_contents =
            branch.squares.iter().map(|(square, test)| (*square, self.contents(test, mover.seat).into()));
        let of_facts =
            branch.facts.iter().filter_map(|&(atom, answer)| self.fact_test(atom, answer, definition));
        let on_board = |(square, test): (Square, Test)| Some((self.correspondence.cells[square]?, test));
        let mut condition =
            Condition::for_move(mover.origin, of_contents.chain(of_facts).filter_map(on_board))?;
        condition.drop_implied_last_move_tests();
        let mut exclusions =
            branch.exclusions.iter().filter_map(|excluded| self.condition(excluded, mover, definition));
        exclusions.all(|excluded| condition.exclude(excluded, &|_| Contents::ANY)).then_some(condition)
    }

    fn fact_test(&self, atom: Atom, answer: bool, definition: &Definition) -> Option<(Square, Test)> {
        let index = |move_type| {
            let kind = self.correspondence.move_kinds.get(&Some(move_type))?;
            definition.attack_kinds.iter().position(|known| known == kind)
        };
        let (square, fact) = match atom {
            Atom::Holds(..) => return None,
            Atom::LastFrom(square) => (square, Fact::Left),
            Atom::LastTo(square) => (square, Fact::Entered),
            Atom::Attacked(square, only) => {
                (square, only.and_then(index).map_or(Fact::Attacked, Fact::AttackedBy))
            }
            Atom::Defended(square, only) => {
                (square, only.and_then(index).map_or(Fact::Defended, Fact::DefendedBy))
            }
        };
        Some((square, Test::ANY.with(fact, answer)))
    }

    fn contents(&self, test: &ContentTest, seat: Seat) -> Contents {
        let cases = test.0.iter().map(|case| {
            case.classes.iter().fold(contents_of(case.colours), |passing, &(class, answer)| {
                let mut cache = self.members.borrow_mut();
                let members = *cache.entry((class, seat)).or_insert_with(|| self.members_of(class, seat));
                passing & if answer { members } else { !members }
            })
        });
        cases.fold(Contents::NONE, |all, one| all | one)
    }

    /// The pieces of a class. A piece that only one side ever has counts for the other side too, as it would in the
    /// source, so that both sides' conditions come out alike.
    fn members_of(&self, class: Class, seat: Seat) -> Contents {
        let player = self.correspondence.seats[seat];
        let (mut members, mut other_friends, mut other_enemies) =
            (PieceSet::NONE, PieceSet::NONE, PieceSet::NONE);
        for (&piece, &states) in &self.states {
            if class.has(Some(piece), player, self.rules) {
                members = members | states;
            } else if piece.owner == player {
                other_friends = other_friends | states;
            } else {
                other_enemies = other_enemies | states;
            }
        }
        Contents::friend(members & !other_friends) | Contents::enemy(members & !other_enemies)
    }
}

fn contents_of(colours: Colours) -> Contents {
    let if_included = |colour, contents| if colours.includes(colour) { contents } else { Contents::NONE };
    if_included(Colours::EMPTY, Contents::EMPTY)
        | if_included(Colours::FRIEND, Contents::FRIEND)
        | if_included(Colours::ENEMY, Contents::ENEMY)
}
