//! Builds the move tables, and translates the conditions of source moves.

use std::collections::BTreeMap;

use zrf_definition::{Cell, Contents, Definition, Fact, PieceId, PieceSet, SEATS, Seat, Test};
use zrf_engine::ground::{Atom, Class, Colours, Usage};
use zrf_rules::{Rules, Square, interpreter::Piece};

use super::{Domains, MoveTable, Mover, effects::EffectTranslator};
use crate::{
    Unsupported,
    correspondence::Correspondence,
    lift::{condition::Condition, source_moves::SourceMove},
};

pub(in crate::lift) struct TableBuilder<'b> {
    rules: &'b Rules,
    usage: &'b Usage,
    correspondence: &'b Correspondence,
    /// Each source piece that can stand on the board, with the states of the definition that it stands for.
    states: BTreeMap<Piece, PieceSet>,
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
        Self { rules, usage, correspondence, states }
    }

    pub fn domains(&self, definition: &Definition) -> Domains {
        let mut domains = vec![[Contents::NONE; 2]; definition.board.cell_count()];
        for (square, cell) in self.correspondence.squares() {
            for seat in SEATS {
                let contents =
                    self.usage.occupancy.contents(square).map(|content| self.seen_by(seat, content));
                domains[usize::from(cell.0)][seat] = contents.fold(Contents::NONE, |all, one| all | one);
            }
        }
        Domains(domains)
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
        let Self { rules, usage, correspondence, .. } = *self;
        for source_move in moves {
            let origin = if source_move.is_drop { None } else { correspondence.cells[source_move.start] };
            let span = &source_move.block.span;
            for piece in self.pieces_that_make(source_move) {
                let Some((id, mover)) = self.mover(piece, origin) else { continue };
                let Some(condition) = self.condition(source_move, mover) else { continue };
                tables[id].movers.insert(mover);
                match (EffectTranslator { rules, usage, correspondence, source_move, piece, mover }).effects()
                {
                    Ok(effects) => {
                        for effect in effects {
                            tables[id].insert(effect, condition.clone(), span);
                        }
                    }
                    Err(problem) if source_move.is_satisfiable(usage, rules) => {
                        unsupported.push(problem.in_move_of(&definition.pieces[id].name, span));
                    }
                    // It can never be played, so nothing is lost.
                    Err(_) => {}
                }
            }
        }
        tables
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
        let colour_tests = branch.colours.iter().map(|&(square, colours)| (square, colour_test(colours)));
        let other_tests =
            branch.others.iter().map(|&(atom, answer)| self.atom_test(atom, answer, mover.seat));
        let on_board = |(square, test): (Square, Test)| Some((self.correspondence.cells[square]?, test));
        let mut condition =
            Condition::for_move(mover.origin, colour_tests.chain(other_tests).filter_map(on_board))?;
        condition.drop_implied_last_move_tests();
        Some(condition)
    }

    fn atom_test(&self, atom: Atom, answer: bool, seat: Seat) -> (Square, Test) {
        match atom {
            Atom::Holds(square, class) => {
                let members = self.members_of(class, seat);
                (square, Test::of(if answer { members } else { Contents::ANY & !members }))
            }
            Atom::LastFrom(square) => (square, Test::ANY.with(Fact::Left, answer)),
            Atom::LastTo(square) => (square, Test::ANY.with(Fact::Entered, answer)),
            Atom::Attacked(square, _) => (square, Test::ANY.with(Fact::Attacked, answer)),
            Atom::Defended(square, _) => (square, Test::ANY.with(Fact::Defended, answer)),
        }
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

fn colour_test(colours: Colours) -> Test {
    let if_included = |colour, contents| if colours.includes(colour) { contents } else { Contents::NONE };
    Test::of(
        if_included(Colours::EMPTY, Contents::EMPTY)
            | if_included(Colours::FRIEND, Contents::FRIEND)
            | if_included(Colours::ENEMY, Contents::ENEMY),
    )
}
