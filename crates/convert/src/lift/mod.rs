//! Lifting: guesses a declarative [`Definition`] from rules that are programs, as a decompiler does.
//!
//! **Everything here is a guess.** Nothing depends on its being right: [`verify`](crate::verify) proves the result
//! against the source, and a wrong guess can only cause a refusal. Lifting looks at what the ground rules do, never at
//! how the ZRF is written or at what anything is called.
//!
//! [`Lifter::new`] does the steps that are the same for every guess:
//!
//! 1. [`analysis`] finds the live moves, and the squares that play depends on. The rest is scaffolding.
//! 2. [`grid`] lays those squares on a rectangle.
//! 3. [`turns`] reads the seats, the turn order and the kinds of move.
//! 4. [`source_moves`] lists each move from each square with its condition. [`deferred_captures`] replaces the jumps of
//!    draughts, which have too many conditions, with plain ones.
//!
//! [`Lifter::lift`] does the rest, once for each choice of [`Heuristics`]:
//!
//! 5. [`pieces`] merges the types and attributes that are one piece.
//! 6. [`goals`] translates the end conditions.
//! 7. [`move_table`] translates the moves into a table for each piece, in the vocabulary of a definition.
//! 8. [`special_moves`] recognises forced captures, castling, promotion and en passant in the tables.
//! 9. [`paths`] covers what is left of each table with a few general paths, by greedy set cover.
//!
//! A rule that a definition cannot express is reported as [`Unsupported`]. Where possible lifting goes on without it,
//! and the result is the nearest game.

mod analysis;
mod condition;
mod deferred_captures;
mod goals;
mod grid;
mod move_table;
mod names;
mod paths;
mod pieces;
mod source_moves;
mod special_moves;
mod turns;

use std::{collections::BTreeSet, sync::Arc};

use zrf_base::Budget;
use zrf_definition::{Definition, MAX_PIECES, Piece};
use zrf_engine::ground::{GroundRules, Usage};
use zrf_rules::{Rules, interpreter::Position};

use self::{
    deferred_captures::MarkingJumps,
    grid::LayoutError,
    move_table::TableBuilder,
    names::NameAllocator,
    pieces::PieceGrouper,
    source_moves::{MoveLister, SourceMove},
    turns::TurnOrder,
};
use crate::{
    Feature, MoveProblem, Unsupported,
    correspondence::{Correspondence, PieceState},
};

/// A definition that is meant to be the same game as some source rules.
#[derive(Clone)]
pub(crate) struct Lifted {
    pub definition: Definition,
    /// From the source to the definition.
    pub correspondence: Correspondence,
    /// The rules of the source that the definition is known to lack.
    pub unsupported: Vec<Unsupported>,
    /// Whether the source was built from this very definition.
    pub is_source: bool,
}

impl Lifted {
    /// Rules that were built from a definition need no lifting.
    pub fn from_own_definition(rules: &Rules, definition: &Definition) -> Self {
        Self {
            definition: definition.clone(),
            correspondence: Correspondence::of_built_rules(rules, definition),
            unsupported: Vec::new(),
            is_source: true,
        }
    }
}

/// Why there is not even a nearest game.
pub(crate) enum LiftError {
    Unsupported(Unsupported),
    OutOfTime,
}

struct OutOfTime;

impl From<OutOfTime> for LiftError {
    fn from(_: OutOfTime) -> Self {
        Self::OutOfTime
    }
}

impl From<Unsupported> for LiftError {
    fn from(unsupported: Unsupported) -> Self {
        Self::Unsupported(unsupported)
    }
}

impl From<Feature> for LiftError {
    fn from(feature: Feature) -> Self {
        Self::Unsupported(feature.into())
    }
}

impl From<LayoutError> for LiftError {
    fn from(error: LayoutError) -> Self {
        match error {
            LayoutError::NotRectangular => Feature::BoardShape.into(),
            LayoutError::TooManyExtraSquares => Feature::ExtraSquares.into(),
        }
    }
}

/// The assumptions that lifting cannot check by itself. If the proof rejects one choice, the next is tried.
#[derive(Clone, Copy)]
pub(crate) struct Heuristics {
    /// A capture that depends on the last move is the standard en passant.
    standard_en_passant: bool,
    /// Piece types that move alike are one piece.
    merge_piece_types: bool,
    /// A capturing jump has to land where its chain can go on, if it can anywhere.
    chain_must_go_on: bool,
}

/// The part of lifting that does not depend on the [`Heuristics`].
pub(crate) struct Lifter<'r> {
    rules: &'r Rules,
    ground: GroundRules,
    usage: Usage,
    moves: Vec<SourceMove<'r>>,
    /// It has a board, players and turns, but no pieces or goals yet.
    skeleton: Lifted,
    names: NameAllocator,
}

impl<'r> Lifter<'r> {
    /// With `may_omit`, blocks that are too large to analyse are left out, and do not end the lifting.
    pub fn new(rules: &'r Arc<Rules>, may_omit: bool, budget: Budget) -> Result<Self, LiftError> {
        turns::check_players(rules)?;
        let mut unsupported = Vec::new();
        let mut ground = GroundRules::new(rules.clone());
        let usage = if grid::is_too_large(rules) {
            // It may fit without its scaffolding, but on so large a board a full analysis would take too long.
            analysis::analyse_quickly(&mut ground, budget).ok_or(Feature::BoardShape)?
        } else {
            analysis::analyse(&mut ground, may_omit, budget, &mut unsupported)?
        };
        let mut names = NameAllocator::default();
        let mut skeleton = skeleton(rules, &usage, &mut names, unsupported)?;
        // Ground rules number their moves as they meet them, and that order shows in the text. So it must not depend
        // on what the analysis has unrolled.
        let mut ground = GroundRules::new(rules.clone());
        let moves = list_moves(rules, &mut ground, &usage, &mut skeleton, budget)?;
        Ok(Self { rules, ground, usage, moves, skeleton, names })
    }

    /// The places in the source's `move-priorities` that have a live move.
    pub fn live_priorities(&self) -> &BTreeSet<usize> {
        &self.usage.ranks
    }

    /// The choices that are worth trying, the one that gives the shortest definition first. Never empty.
    pub fn heuristics(&self) -> Vec<Heuristics> {
        let usual =
            Heuristics { standard_en_passant: true, merge_piece_types: true, chain_must_go_on: false };
        if self.skeleton.definition.chains.removes_at_end {
            vec![usual, Heuristics { chain_must_go_on: true, ..usual }]
        } else if self.rules.reads_last_move() {
            let literal = Heuristics { standard_en_passant: false, ..usual };
            vec![usual, literal, Heuristics { merge_piece_types: false, ..literal }]
        } else {
            vec![usual, Heuristics { merge_piece_types: false, ..usual }]
        }
    }

    pub fn lift(&self, heuristics: Heuristics, budget: Budget) -> Result<Lifted, LiftError> {
        let mut lifted = self.skeleton.clone();
        self.lift_pieces(&mut lifted, heuristics)?;
        self.lift_setup(&mut lifted);
        goals::lift_goals(
            &self.ground,
            &lifted.correspondence,
            &mut lifted.definition,
            &mut lifted.unsupported,
        );
        self.lift_moves(&mut lifted, heuristics, budget)?;
        paths::simplify_definition(&mut lifted.definition);
        lifted.unsupported = Unsupported::deduplicated(lifted.unsupported);
        Ok(lifted)
    }

    /// Adds the pieces, with only their names so far.
    fn lift_pieces(&self, lifted: &mut Lifted, heuristics: Heuristics) -> Result<(), Feature> {
        let (Self { rules, usage, moves, .. }, Lifted { definition, correspondence, .. }) = (self, lifted);
        correspondence.tested_attributes = pieces::tested_attributes(moves);
        let grouper = PieceGrouper { rules, usage, moves, board: &definition.board, correspondence };
        let groups = grouper.groups(heuristics.merge_piece_types);
        if !(1..=MAX_PIECES).contains(&groups.len()) {
            return Err(Feature::PieceCount(groups.len()));
        }
        let mut names = self.names.clone();
        for (piece, group) in groups.into_iter().enumerate() {
            let name = names.allocate(&rules.names.pieces[group.main_type()]);
            definition.pieces.push(Piece { name, ..Piece::default() });
            for (states, is_unmoved) in [(group.moved, false), (group.unmoved, true)] {
                let entries = states.into_iter().map(|state| (state, PieceState { piece, is_unmoved }));
                correspondence.piece_states.extend(entries);
            }
        }
        Ok(())
    }

    /// Sets the pieces on the board and in hand. A store counts as a hand only if its pieces can be dropped.
    fn lift_setup(&self, Lifted { definition, correspondence, .. }: &mut Lifted) {
        let start = Position::start(self.rules);
        for (square, piece) in start.pieces() {
            if let Some((cell, state)) = correspondence.cells[square].zip(correspondence.piece_state(piece)) {
                definition.setup.insert(cell, (correspondence.seat(piece.owner), state.piece));
            }
        }
        for piece in self.moves.iter().filter(|drop| drop.is_drop).map(|drop| drop.piece) {
            if let Some((seat, state)) =
                correspondence.seat(piece.owner).zip(correspondence.piece_state(piece))
            {
                let stored = start.stores.get(&(piece.owner, piece.kind));
                definition.pieces[state.piece].in_hand[seat] = stored.copied().unwrap_or(0);
            }
        }
    }

    fn lift_moves(
        &self,
        lifted: &mut Lifted,
        heuristics: Heuristics,
        budget: Budget,
    ) -> Result<(), OutOfTime> {
        let Lifted { definition, correspondence, unsupported, .. } = lifted;
        let builder = TableBuilder::new(self.rules, &self.usage, correspondence);
        let domains = builder.domains(definition);
        let mut tables = builder.tables(&self.moves, definition, unsupported);

        special_moves::recognize_forced_captures(definition, &mut tables, &mut correspondence.move_kinds);
        definition.chains.must_land_to_go_on = heuristics.chain_must_go_on;
        if !definition.chains.removes_at_end {
            definition.chains.crowning = special_moves::promotion_in_chain(&tables);
        }
        for (id, table) in tables.iter_mut().enumerate() {
            definition.pieces[id].castlings =
                special_moves::extract_castlings(table, id, definition, &domains);
            let piece = &mut definition.pieces[id];
            piece.span = table.moves.values().next().map(|guard| guard.span.clone());
            piece.promotions = special_moves::infer_promotions(table, id, &definition.board);
            if heuristics.standard_en_passant {
                piece.en_passant = special_moves::extract_en_passant(table, &definition.board);
            }

            let inferred = paths::infer_paths(definition, id, table, &domains, budget)?;
            let piece = &mut definition.pieces[id];
            piece.paths = inferred.paths;
            unsupported
                .extend(inferred.uncovered.map(|span| MoveProblem::Irregular.in_move_of(&piece.name, &span)));
        }
        Ok(())
    }
}

/// The board, the players and the turns.
fn skeleton(
    rules: &Rules,
    usage: &Usage,
    names: &mut NameAllocator,
    mut unsupported: Vec<Unsupported>,
) -> Result<Lifted, LayoutError> {
    let (board, cells) = grid::lay_out(rules, usage)?;
    let seats = turns::assign_seats(rules, &board, &cells);
    let mut definition = Definition::new(rules.title().into(), board);
    let description = rules.presentation.description.as_ref();
    definition.description = description.map(|text| text.displayed()).filter(|text| !text.is_empty());
    definition.players = seats.map(|player| names.allocate(&rules.names.players[player])).into();

    let turn_order = TurnOrder::new(rules, usage, seats);
    let move_kinds = turn_order.move_kinds(names);
    turn_order.write_to(&mut definition, &move_kinds);
    unsupported.extend(turn_order.unsupported_features().into_iter().map(Unsupported::from));

    let correspondence = Correspondence {
        seats,
        cells,
        move_kinds,
        piece_states: Default::default(),
        tested_attributes: 0,
        moving_types: usage.live_moves.iter().map(|trip| (trip.owner, trip.kind)).collect(),
    };
    Ok(Lifted { definition, correspondence, unsupported, is_source: false })
}

/// Lists the source's moves. If its captures are deferred to the end of a chain, the skeleton is told so.
fn list_moves<'r>(
    rules: &'r Rules,
    ground: &mut GroundRules,
    usage: &Usage,
    Lifted { definition, correspondence, unsupported, .. }: &mut Lifted,
    budget: Budget,
) -> Result<Vec<SourceMove<'r>>, OutOfTime> {
    let mut moves = MoveLister { rules, ground, usage, correspondence }.list(budget, unsupported)?;
    if let Some(mark) = rules.chain_marker() {
        let jumps = moves.extract_if(.., |source_move| source_move.block.may_set(mark)).collect();
        let marking = MarkingJumps { jumps, correspondence };
        moves.extend(marking.as_plain_captures(rules, &definition.board));
        definition.chains.removes_at_end = !marking.jumps.is_empty();
        definition.chains.crowning = marking.promotion_in_chain();
    }
    Ok(moves)
}
