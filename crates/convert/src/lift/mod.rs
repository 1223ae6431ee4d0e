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
//! and the result is the nearest game. [`templates`] has guesses for some games that cannot be analysed at all.

mod analysis;
mod board;
mod condition;
mod deferred_captures;
mod goals;
mod hands;
mod move_table;
mod names;
mod paths;
mod pieces;
mod players;
mod promotion;
mod side_effects;
mod source_moves;
mod special_moves;
mod templates;
mod turns;

use std::{collections::BTreeSet, sync::Arc};

use zrf_base::Budget;
use zrf_definition::{Definition, LinkId, MAX_PIECES, Piece, Zone};
use zrf_engine::ground::{GroundRules, Usage};
use zrf_rules::{BlockId, Player, Region, Rules, interpreter::Position};

pub(crate) use self::{analysis::Analysis, templates::with_surrounded_groups};
use self::{
    board::LineIndex,
    deferred_captures::MarkingJumps,
    goals::GoalTranslator,
    move_table::{Domains, TableBuilder},
    names::NameAllocator,
    pieces::PieceGrouper,
    players::Players,
    source_moves::{MoveLister, SourceMove, SourceMoves},
    turns::TurnOrder,
};
use crate::{
    Feature, MoveProblem, SlowMove, Unsupported,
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
    OutOfTime(OutOfTime),
}

/// With the move that was being worked on, if there was one.
pub(crate) struct OutOfTime(pub Option<SlowMove>);

impl OutOfTime {
    fn in_block(rules: &Rules, block: BlockId) -> Self {
        Self(Some(SlowMove {
            piece: rules.names.pieces[block.piece].into(),
            span: rules.block(block).span.clone(),
        }))
    }
}

impl From<OutOfTime> for LiftError {
    fn from(cause: OutOfTime) -> Self {
        Self::OutOfTime(cause)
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

/// The assumptions that lifting cannot check by itself. If the proof rejects one choice, the next is tried.
#[derive(Clone, Copy)]
pub(crate) struct Heuristics {
    /// A capture that depends on the last move is the standard en passant.
    standard_en_passant: bool,
    /// Piece types that move alike are one piece.
    merge_piece_types: bool,
    /// A capturing jump has to land where its chain can go on, if it can anywhere.
    chain_must_go_on: bool,
    /// Effects that are independent of each other are side effects.
    factor_side_effects: bool,
    /// A drop that asks about attacks is one that may not give mate.
    bans_drop_mate: bool,
}

/// A definition that lacks only its goals.
pub(crate) struct LiftedMoves {
    lifted: Lifted,
    domains: Domains,
}

/// The source's moves, as they are listed with or without side effects.
struct Listing<'r> {
    may_factor: bool,
    listed: SourceMoves<'r>,
    /// The skeleton, with what listing has found out.
    lifted: Lifted,
}

/// The part of lifting that does not depend on the [`Heuristics`].
pub(crate) struct Lifter<'r> {
    rules: &'r Arc<Rules>,
    usage: Usage,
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
        Analysis { rules, players, usage, omitted }: Analysis<'r>,
        budget: Budget,
    ) -> Result<Self, LiftError> {
        let mut names = NameAllocator::default();
        let (skeleton, links) = skeleton(rules, &usage, &players, &mut names, omitted)?;
        let lines = LineIndex::new(&skeleton.definition.board, links);
        let listing = list_moves(rules, &usage, skeleton.clone(), true, budget)?;
        Ok(Self { rules, usage, skeleton, names, lines, listing })
    }

    /// The places in the source's `move-priorities` that have a live move.
    pub fn live_priorities(&self) -> &BTreeSet<usize> {
        &self.usage.ranks
    }

    /// The choices that are worth trying, the one that gives the shortest definition first. Never empty.
    pub fn heuristics(&self) -> Vec<Heuristics> {
        let usual = Heuristics {
            standard_en_passant: true,
            merge_piece_types: true,
            chain_must_go_on: false,
            factor_side_effects: true,
            bans_drop_mate: false,
        };
        let mut choices = if self.listing.lifted.definition.chains.removes_at_end {
            vec![usual, Heuristics { chain_must_go_on: true, ..usual }]
        } else if self.rules.reads_last_move() {
            let literal = Heuristics { standard_en_passant: false, ..usual };
            vec![usual, literal, Heuristics { merge_piece_types: false, ..literal }]
        } else {
            vec![usual, Heuristics { merge_piece_types: false, ..usual }]
        };
        if !self.listing.listed.side_effects.is_empty() {
            choices.push(Heuristics { factor_side_effects: false, ..usual });
        }
        let has_royals = self.rules.roles.values().any(|role| !role.royal.is_empty());
        let asks_about_attacks = |each: &SourceMove| each.is_drop && !each.branch.facts.is_empty();
        if has_royals
            && self.rules.repetition.compares_stores
            && self.listing.listed.moves.iter().any(asks_about_attacks)
        {
            choices.insert(0, Heuristics { bans_drop_mate: true, ..usual });
        }
        choices
    }

    pub fn lift_moves(&mut self, heuristics: Heuristics, budget: Budget) -> Result<LiftedMoves, LiftError> {
        let may_factor = heuristics.factor_side_effects;
        if self.listing.may_factor != may_factor {
            self.listing = list_moves(self.rules, &self.usage, self.skeleton.clone(), may_factor, budget)?;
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
        let (moves, board) = (&listing.listed.moves, &definition.board);
        let groups =
            PieceGrouper { rules, usage, moves, board, correspondence }.groups(heuristics.merge_piece_types);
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
        for (id, (table, (side_effect_table, rule))) in tables.iter_mut().zip(side_effect_tables).enumerate()
        {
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
            let (moves, routes) = (
                paths::infer_paths(context, id, table)?,
                paths::infer_paths(context, id, &side_effect_table)?,
            );
            let piece = &mut definition.pieces[id];
            piece.paths = moves.paths;
            let uncovered = moves.uncovered.into_iter().chain(routes.uncovered);
            unsupported.extend(uncovered.map(|span| MoveProblem::Irregular.in_move_of(&piece.name, &span)));
            side_effects::attach(definition, id, side_effects::side_effect(routes.paths, rule));
        }
        side_effects::omit_complete_piece_lists(definition);
        Ok(domains)
    }
}

/// The board, the players and the turns. Also the links that moves may follow.
fn skeleton(
    rules: &Rules,
    usage: &Usage,
    players: &Players,
    names: &mut NameAllocator,
    mut unsupported: Vec<Unsupported>,
) -> Result<(Lifted, Vec<LinkId>), Feature> {
    let (mut board, cells) = board::lay_out(rules, usage)?;
    let seats = board::seat_players(rules, players, &mut board, &cells);
    let links = board::add_directions(rules, usage, &seats, &mut board, &cells);
    let mut definition = Definition::new(rules.title().into(), board);
    let description = rules.presentation.description.as_ref();
    definition.description = description.map(|text| text.displayed()).filter(|text| !text.is_empty());
    definition.players = seats.iter().map(|&player| names.allocate(&rules.names.players[player])).collect();
    for zone in rules.names.zones.ids() {
        let cells_of = |&player: &Player| {
            rules.board.squares_in(Region::Zone(zone), player).filter_map(|square| cells[square]).collect()
        };
        definition
            .zone_names
            .push((rules.names.zones[zone].into(), seats.iter().map(cells_of).collect::<Zone>()));
    }

    let turn_order = TurnOrder::new(rules, usage, &seats);
    let move_kinds = turn_order.move_kinds(names);
    turn_order.write_to(&mut definition, &move_kinds);
    unsupported.extend(turn_order.unsupported_feature().map(Unsupported::from));

    let on_board = cells.ids().filter(|&square| cells[square].is_some());
    let owners =
        on_board.flat_map(|square| usage.occupancy.contents(square).flatten()).map(|piece| piece.owner);
    let neutrals: BTreeSet<_> = owners.filter(|owner| !seats.contains(owner)).collect();
    unsupported.extend((neutrals.len() > 1).then(|| Feature::SeveralNeutralPlayers.into()));
    let correspondence = Correspondence {
        seats,
        neutral: neutrals.first().copied(),
        cells,
        move_kinds,
        piece_states: Default::default(),
        tested_attributes: 0,
        moving_types: usage.live_moves.iter().map(|trip| (trip.owner, trip.kind)).collect(),
    };
    Ok((Lifted { definition, correspondence, unsupported, is_source: false }, links))
}

/// Lists the source's moves. If its captures are deferred to the end of a chain, the definition is told so.
fn list_moves<'r>(
    rules: &'r Arc<Rules>,
    usage: &Usage,
    mut lifted: Lifted,
    may_factor: bool,
    budget: Budget,
) -> Result<Listing<'r>, OutOfTime> {
    let Lifted { definition, correspondence, unsupported, .. } = &mut lifted;
    let lister = MoveLister::new(rules, GroundRules::new(rules.clone()), usage, correspondence, may_factor);
    let mut listed = lister.list(budget, unsupported)?;
    if let Some(mark) = rules.chain_marker() {
        let jumps = listed.moves.extract_if(.., |source_move| source_move.block.may_set(mark)).collect();
        let marking = MarkingJumps { jumps, correspondence };
        listed.moves.extend(marking.as_plain_captures(rules, &definition.board));
        definition.chains.removes_at_end = !marking.jumps.is_empty();
        definition.chains.crowning = marking.promotion_in_chain();
    }
    Ok(Listing { may_factor, listed, lifted })
}
