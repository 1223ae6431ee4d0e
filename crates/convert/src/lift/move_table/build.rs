//! Builds the move tables, and translates the conditions of source moves.

use std::{cell::RefCell, collections::BTreeMap};

use rustc_hash::FxHashMap;
use zrf_definition::{Cell, Contents, Definition, Fact, ORDINARY, PieceId, PieceSet, Seat, Test, Trigger};
use zrf_engine::ground::{Atom, Class, Colours, Usage};
use zrf_rules::{Rules, Square, interpreter::Piece};

use super::{Domains, MoveEffect, MoveTable, Mover, effects::EffectTranslator};
use crate::{
    Unsupported,
    correspondence::{Correspondence, PieceState},
    lift::{
        condition::Condition,
        side_effects::SideEffectRule,
        source_moves::{ContentTest, SourceMove, SourceMoves},
    },
};

pub(in crate::lift) struct TableBuilder<'b> {
    rules: &'b Rules,
    usage: &'b Usage,
    correspondence: &'b Correspondence,
    /// Each source piece that can stand on the board, with the states of the definition that it stands for.
    states: BTreeMap<Piece, PieceSet>,
    /// A cache of [`members_of`](Self::members_of).
    members: RefCell<FxHashMap<(Class, Seat), Contents>>,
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
        Self { rules, usage, correspondence, states, members: RefCell::default() }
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
                self.add(source_move, piece, &|effect| effect, definition, &mut tables, unsupported);
            }
        }
        tables
    }

    /// For each piece, what follows its landing on each square. Its movers are those landings.
    pub fn side_effect_tables(
        &self,
        listed: &SourceMoves,
        move_tables: &[MoveTable],
        definition: &Definition,
        unsupported: &mut Vec<Unsupported>,
    ) -> Vec<(MoveTable, SideEffectRule)> {
        let mut tables = vec![MoveTable::default(); definition.pieces.len()];
        let mut rules = vec![SideEffectRule { on: Trigger::Capture, is_required: false }; tables.len()];
        for (&(piece, ..), side_effect) in &listed.side_effects {
            let states = self.correspondence.pieces_of_types(&[piece.kind]).into_iter();
            let pieces = states.filter_map(|id| {
                let state = PieceState { piece: id, is_unmoved: false };
                Some((
                    id,
                    self.correspondence.source_piece(
                        self.rules,
                        self.correspondence.seat(piece.owner)?,
                        state,
                    )?,
                ))
            });
            for (id, piece) in pieces {
                let stays = |effect: MoveEffect| MoveEffect { kind: ORDINARY.into(), ..effect };
                for case in &side_effect.cases {
                    self.add(case, piece, &stays, definition, &mut tables, unsupported);
                }
                rules[id].is_required |= side_effect.is_required;
                if !side_effect.needs_capture {
                    rules[id].on = Trigger::Any;
                }
            }
        }
        for (table, of_moves) in tables.iter_mut().zip(move_tables) {
            table.moves.retain(|effect, _| !effect.leg_effects.is_empty());
            let landing = |MoveEffect { mover, landing, .. }: &MoveEffect| Mover {
                origin: landing.or(mover.origin),
                is_unmoved: false,
                ..*mover
            };
            table.movers.extend(of_moves.moves.keys().filter(|effect| effect.has_side_effects).map(landing));
        }
        tables.into_iter().zip(rules).collect()
    }

    /// Adds a move, as one piece makes it, to the table of that piece.
    fn add(
        &self,
        source_move: &SourceMove,
        piece: Piece,
        adjust: &dyn Fn(MoveEffect) -> MoveEffect,
        definition: &Definition,
        tables: &mut [MoveTable],
        unsupported: &mut Vec<Unsupported>,
    ) {
        let Self { rules, usage, correspondence, .. } = *self;
        let origin = if source_move.is_drop { None } else { correspondence.cells[source_move.start] };
        let Some((id, mover)) = self.mover(piece, origin) else { return };
        let Some(condition) = self.condition(source_move, mover) else { return };
        let span = &source_move.block.span;
        tables[id].movers.insert(mover);
        match (EffectTranslator { rules, usage, correspondence, definition, source_move, piece, mover })
            .effects()
        {
            Ok(effects) => {
                for effect in effects {
                    tables[id].insert(adjust(effect), condition.clone(), span);
                }
            }
            Err(problem) if source_move.is_satisfiable(usage, rules) => {
                unsupported.push(problem.in_move_of(&definition.pieces[id].name, span));
            }
            // It can never be played, so nothing is lost.
            Err(_) => {}
        }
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
    fn condition(&self, source_move: &SourceMove, mover: Mover) -> Option<Condition> {
        let branch = &source_move.branch;
        let of_contents =
            branch.squares.iter().map(|(square, test)| (*square, self.contents(test, mover.seat).into()));
        let of_facts = branch.facts.iter().filter_map(|&(atom, answer)| fact_test(atom, answer));
        let on_board = |(square, test): (Square, Test)| Some((self.correspondence.cells[square]?, test));
        let mut condition =
            Condition::for_move(mover.origin, of_contents.chain(of_facts).filter_map(on_board))?;
        condition.drop_implied_last_move_tests();
        Some(condition)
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

fn fact_test(atom: Atom, answer: bool) -> Option<(Square, Test)> {
    let (square, fact) = match atom {
        Atom::Holds(..) => return None,
        Atom::LastFrom(square) => (square, Fact::Left),
        Atom::LastTo(square) => (square, Fact::Entered),
        Atom::Attacked(square, _) => (square, Fact::Attacked),
        Atom::Defended(square, _) => (square, Fact::Defended),
    };
    Some((square, Test::ANY.with(fact, answer)))
}

fn contents_of(colours: Colours) -> Contents {
    let if_included = |colour, contents| if colours.includes(colour) { contents } else { Contents::NONE };
    if_included(Colours::EMPTY, Contents::EMPTY)
        | if_included(Colours::FRIEND, Contents::FRIEND)
        | if_included(Colours::ENEMY, Contents::ENEMY)
}
