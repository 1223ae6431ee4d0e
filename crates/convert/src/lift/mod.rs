//! Lifting: guesses a declarative [`Definition`] from rules that are programs, as a decompiler does.
//!
//! **Everything here is a guess.** Nothing depends on its being right: [`verify`](crate::verify) proves the result
//! against the source, and a wrong guess can only cause a refusal. Lifting looks at what the ground rules do, never at
//! how the ZRF is written or at what anything is called.
//!
//! [`Analysis::new`] and [`Lifter::new`] do the steps that are the same for every guess:
//!
//! 1. [`analysis`] finds the live moves, and the squares that play depends on. The rest is scaffolding.
//! 2. [`players`] and [`board`] give each player a seat and each of those squares a cell.
//! 3. [`turns`] reads the turn order and the kinds of move.
//!
//! [`Lifter::lift_moves`] goes on, once for each choice of [`Heuristics`]:
//!
//! 4. [`source_moves`] lists each move from each square with its condition, and factors out side effects.
//!    [`deferred_captures`] replaces the jumps of draughts, which have too many conditions, with plain ones.
//! 5. [`pieces`] merges the types and attributes that are one piece.
//! 6. [`move_table`] translates the moves into a table for each piece, in the vocabulary of a definition.
//! 7. [`special_moves`] recognises forced captures, castling and en passant in the tables, [`promotion`] the
//!    promotions, and [`hands`] the limits on drops.
//! 8. [`paths`] covers what is left of each table with a few general paths, by greedy set cover. [`side_effects`] gets
//!    its routes in the same way.
//!
//! [`Lifter::lift_goals`] completes the definition with its [`goals`].
//!
//! A rule that a definition cannot express is reported as [`Unsupported`]. Where possible lifting goes on without it,
//! and the result is the nearest game. [`sampled`] has proposals for some games that cannot be analysed.

mod analysis;
mod board;
mod condition;
mod deferred_captures;
mod error;
mod goals;
mod hands;
mod heuristics;
mod move_table;
mod names;
mod paths;
mod pieces;
mod players;
mod promotion;
mod sampled;
mod side_effects;
mod skeleton;
mod source_moves;
mod special_moves;
mod turns;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use zrf_base::Budget;
use zrf_definition::{Definition, MAX_PIECES, Piece};
use zrf_engine::ground::{GroundRules, Usage};
use zrf_rules::{Attribute, Rules, interpreter::Position};

pub(crate) use self::{
    analysis::Analysis,
    error::{LiftError, OutOfTime},
    sampled::proposals,
};
use self::{
    board::LineIndex,
    deferred_captures::MarkingJumps,
    goals::GoalTranslator,
    heuristics::{Heuristics, USUAL_LISTING},
    move_table::{Domains, SideEffectTable, TableBuilder},
    names::NameAllocator,
    pieces::PieceGrouper,
    skeleton::skeleton,
    source_moves::{ListingGuesses, MoveLister, SourceMoves},
};
use crate::{
    Feature, MoveProblem, Unsupported,
    correspondence::{Correspondence, PieceState},
    weak_test::Abstraction,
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
    /// Set if the definition leaves out steps of the source, so that only a weak test can compare them.
    pub abstraction: Option<Abstraction>,
}

impl Lifted {
    fn new(definition: Definition, correspondence: Correspondence) -> Self {
        Self { definition, correspondence, unsupported: Vec::new(), is_source: false, abstraction: None }
    }

    /// Rules that were built from a definition need no lifting.
    pub fn from_own_definition(rules: &Rules, definition: &Definition) -> Self {
        let correspondence = Correspondence::of_built_rules(rules, definition);
        Self { is_source: true, ..Self::new(definition.clone(), correspondence) }
    }
}

/// A definition that lacks only its goals.
pub(crate) struct LiftedMoves {
    lifted: Lifted,
    domains: Domains,
}

/// The source's moves, as they are listed under some guesses.
struct Listing<'r> {
    guesses: ListingGuesses,
    listed: SourceMoves<'r>,
    /// The skeleton, with what listing has found out.
    lifted: Lifted,
}

/// The part of lifting that does not depend on the [`Heuristics`].
pub(crate) struct Lifter<'r> {
    rules: &'r Arc<Rules>,
    usage: Usage,
    victim_mark: Option<Attribute>,
    /// It has a board, players and turns, but no pieces or goals yet.
    skeleton: Lifted,
    names: NameAllocator,
    /// The lines that moves may follow.
    lines: LineIndex,
    /// The latest one.
    listing: Listing<'r>,
}

impl<'r> Lifter<'r> {
    pub fn new(
        Analysis { rules, players, usage, victim_mark, omitted }: Analysis<'r>,
        budget: Budget,
    ) -> Result<Self, LiftError> {
        let mut names = NameAllocator::default();
        // If no game is left without the omitted blocks, they are the cause.
        let first_omitted = omitted.first().cloned();
        let (skeleton, links) = skeleton(rules, &usage, &players, &mut names, omitted)
            .map_err(|feature| first_omitted.unwrap_or(feature.into()))?;
        let lines = LineIndex::new(&skeleton.definition.board, links);
        let listing = list_moves(rules, &usage, victim_mark, skeleton.clone(), USUAL_LISTING, budget)?;
        Ok(Self { rules, usage, victim_mark, skeleton, names, lines, listing })
    }

    /// The places in the source's `move-priorities` that have a live move.
    pub fn live_priorities(&self) -> &BTreeSet<usize> {
        &self.usage.ranks
    }

    /// The choices that are worth trying, the one that gives the shortest definition first. Never empty.
    pub fn heuristics(&self) -> Vec<Heuristics> {
        let removes_at_end = self.listing.lifted.definition.chains.removes_at_end;
        Heuristics::worth_trying(self.rules, &self.listing.listed, removes_at_end)
    }

    pub fn lift_moves(&mut self, heuristics: Heuristics, budget: Budget) -> Result<LiftedMoves, LiftError> {
        if self.listing.guesses != heuristics.listing {
            let skeleton = self.skeleton.clone();
            self.listing =
                list_moves(self.rules, &self.usage, self.victim_mark, skeleton, heuristics.listing, budget)?;
        }
        let mut lifted = self.listing.lifted.clone();
        self.lift_pieces(&mut lifted, heuristics)?;
        self.lift_setup(&mut lifted);
        hands::lift_captures_to_hand(self.rules, &lifted.correspondence, &mut lifted.definition);
        let domains = self.lift_paths(&mut lifted, heuristics, budget)?;
        paths::simplify_definition(&mut lifted.definition);
        Ok(LiftedMoves { lifted, domains })
    }

    /// With `may_reorder`, goals are merged even where that changes which of two decides.
    pub fn lift_goals(
        &self,
        LiftedMoves { lifted: without_goals, domains }: &LiftedMoves,
        may_reorder: bool,
    ) -> Lifted {
        let (mut lifted, board) = (without_goals.clone(), &without_goals.definition.board);
        let translator = GoalTranslator {
            rules: self.rules,
            usage: &self.usage,
            correspondence: &without_goals.correspondence,
            board,
            lines: &LineIndex::new(board, (0..board.links.len()).collect()),
            domains,
            piece_count: lifted.definition.pieces.len(),
        };
        goals::lift_goals(&translator, may_reorder, &mut lifted.definition, &mut lifted.unsupported);
        board::remove_unused_links(&mut lifted.definition);
        if self.rules.presentation.has_secrets() {
            lifted.unsupported.push(Feature::SecretPiece.into());
        }
        lifted.unsupported = Unsupported::deduplicated(lifted.unsupported);
        lifted
    }

    /// Adds the pieces, with only their names so far.
    fn lift_pieces(&self, lifted: &mut Lifted, heuristics: Heuristics) -> Result<(), Feature> {
        let (Self { rules, usage, listing, .. }, Lifted { definition, correspondence, .. }) = (self, lifted);
        correspondence.tested_attributes = pieces::tested_attributes(&listing.listed);
        let (SourceMoves { moves, marked_types, .. }, board) = (&listing.listed, &definition.board);
        let groups = PieceGrouper { rules, usage, moves, marked_types, board, correspondence }
            .groups(heuristics.merge_piece_types);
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

    /// Sets the pieces on the board and in hand. A store counts as a hand only if its pieces are dropped or counted.
    fn lift_setup(&self, Lifted { definition, correspondence, .. }: &mut Lifted) {
        let start = Position::start(self.rules);
        for (square, piece) in start.pieces() {
            if let Some((cell, state)) = correspondence.cells[square].zip(correspondence.piece_state(piece)) {
                definition.setup.insert(cell, (correspondence.seat(piece.owner), state.piece));
            }
        }
        let drops = self.listing.listed.moves.iter().filter(|drop| drop.is_drop);
        let dropped: BTreeSet<_> = drops.map(|drop| (drop.piece.owner, drop.piece.kind)).collect();
        for (&(owner, kind), &count) in &start.stores {
            let state =
                correspondence.piece_state(zrf_rules::interpreter::Piece::new(self.rules, owner, kind));
            if let Some((seat, state)) = correspondence.seat(owner).zip(state)
                && (self.rules.options.include_off_pieces || dropped.contains(&(owner, kind)))
            {
                definition.pieces[state.piece].in_hand[seat] = count;
            }
        }
    }

    fn lift_paths(
        &self,
        lifted: &mut Lifted,
        heuristics: Heuristics,
        budget: Budget,
    ) -> Result<Domains, OutOfTime> {
        let (Lifted { definition, correspondence, unsupported, .. }, listed) = (lifted, &self.listing.listed);
        let builder = TableBuilder::new(self.rules, &self.usage, correspondence);
        let domains = builder.domains(definition);
        let mut tables = builder.tables(&listed.moves, definition, unsupported);
        let side_effect_tables = builder.side_effect_tables(listed, &tables, definition, unsupported);
        special_moves::recognize_forced_captures(definition, &mut tables, &mut correspondence.move_kinds);
        definition.chains.must_land_to_go_on = heuristics.chain_must_go_on;
        if !definition.chains.removes_at_end {
            definition.chains.crowning = special_moves::promotion_in_chain(&tables);
        }
        for (id, (table, side_effect_tables)) in tables.iter_mut().zip(side_effect_tables).enumerate() {
            definition.pieces[id].castlings =
                special_moves::extract_castlings(table, id, definition, &domains);
            definition.pieces[id].promotions = promotion::infer(table, id, definition);
            let piece = &mut definition.pieces[id];
            piece.span = table.moves.values().next().map(|guard| guard.span.clone());
            piece.drops_per_file = hands::extract_file_limit(table, id, &definition.board, &domains);
            if heuristics.bans_drop_mate {
                definition.illegal.extend(hands::extract_ban_on_mate(table, id));
            }
            if heuristics.standard_en_passant {
                piece.en_passant = special_moves::extract_en_passant(table, &definition.board);
            }
            let context = paths::Context { definition, domains: &domains, lines: &self.lines, budget };
            let moves = paths::infer_paths(context, id, table)?;
            let (mut uncovered, mut side_effects) = (Vec::from_iter(moves.uncovered), BTreeMap::new());
            for (group, SideEffectTable { table, rule }) in side_effect_tables {
                let routes = paths::infer_paths(context, id, &table)?;
                uncovered.extend(routes.uncovered);
                side_effects.insert(group, side_effects::side_effect(routes.paths, rule));
            }
            let piece = &mut definition.pieces[id];
            piece.paths = moves.paths;
            unsupported
                .extend(uncovered.iter().map(|span| MoveProblem::Irregular.in_move_of(&piece.name, span)));
            side_effects::attach(definition, id, side_effects);
        }
        side_effects::omit_complete_piece_lists(definition);
        Ok(domains)
    }
}

/// Lists the source's moves. If its captures are deferred to the end of a chain, the definition is told so.
fn list_moves<'r>(
    rules: &'r Arc<Rules>,
    usage: &Usage,
    victim_mark: Option<Attribute>,
    mut lifted: Lifted,
    guesses: ListingGuesses,
    budget: Budget,
) -> Result<Listing<'r>, OutOfTime> {
    let Lifted { definition, correspondence, unsupported, .. } = &mut lifted;
    let lister =
        MoveLister::new(rules, GroundRules::new(rules.clone()), usage, correspondence, victim_mark, guesses);
    let mut listed = lister.list(budget, unsupported)?;
    if let Some(mark) = victim_mark {
        let jumps = listed.moves.extract_if(.., |source_move| source_move.block.may_set(mark)).collect();
        let marking = MarkingJumps { jumps, correspondence };
        listed.moves.extend(marking.as_plain_captures(
            rules,
            usage,
            &definition.board,
            guesses.keeps_jump_kinds,
        ));
        definition.chains.removes_at_end = !marking.jumps.is_empty();
        definition.chains.crowning = marking.promotion_in_chain();
    }
    Ok(Listing { guesses, listed, lifted })
}
