//! Computes the invariant by abstract interpretation: from the setup, until no pair of moves leads out of it.
//!
//! This establishes *initiation* and *consecution*. A content is left out only if the solver shows that no transfer
//! can produce it, and the last round asks that of the final invariant and the final set of pairs. In doubt a content
//! is added, which can make another obligation fail, but cannot make a wrong one hold.
//!
//! The turns of the opening are played once, so they are followed one by one. The invariant only grows, and after each
//! it holds of all the states so far. So the moves of such a turn need be paired only for the pieces that can be there
//! by then, and their obligations are settled before later play widens the invariant.

use rustc_hash::FxHashMap;
use zrf_engine::ground::GroundRules;
use zrf_rules::{
    Id,
    interpreter::{Piece, Position},
};

use super::{
    MovePair, Mover, MoverId, PairId, ProductSystem, pairing,
    transfer::{Image, Transfer},
    turns::TurnContext,
};
use crate::{
    SIDES, Side, Topic,
    matching::ProductSquare,
    proof::{
        FailFast, StopReason,
        lemmas::{
            last_move::{LastMove, LemmaSolver},
            transient,
        },
        limits::Limits,
        moves::{
            EventKind,
            generator::{MoveGenerator, block_runs},
        },
        obligations::Obligations,
        symbolic::{Bit, Content, ContentId, Input, Predicate, SymbolicPiece, SymbolicState, sat::Effort},
    },
};

/// Tracked attributes can combine in exponentially many ways. Past this, a method that does not track them is better.
const MAX_DOMAIN_SIZE: usize = 2_048;

/// A transfer with a larger condition is taken to be possible, which is always sound.
const MAX_TRANSFER_GATES: usize = 600;
/// Under fail-fast, one mover in this many has its obligations tried at once.
const PROBE_INTERVAL: usize = 16;

pub struct Fixpoint<'p, 'a> {
    state: &'p mut SymbolicState<'a>,
    system: &'p mut ProductSystem,
    obligations: &'p mut Obligations,
    limits: Limits<'p>,
    generator: MoveGenerator<'p>,
    solver: LemmaSolver,
    /// For each mover whose moves have been generated: in how many of the contexts they have been paired.
    contexts_done: Vec<usize>,
    /// The transfers, by index, that may add more once the invariant has grown.
    worklist: Vec<usize>,
    /// During a turn of the opening, what it adds. The turn itself must not see that.
    deferred: Option<Vec<(ProductSquare, Content)>>,
}

impl<'p, 'a> Fixpoint<'p, 'a> {
    pub fn new(
        state: &'p mut SymbolicState<'a>,
        system: &'p mut ProductSystem,
        ground: &'p mut [GroundRules; 2],
        obligations: &'p mut Obligations,
        limits: Limits<'p>,
    ) -> Self {
        Self {
            generator: MoveGenerator::new(ground),
            solver: LemmaSolver::default(),
            contexts_done: Vec::new(),
            worklist: Vec::new(),
            deferred: None,
            state,
            system,
            obligations,
            limits,
        }
    }

    pub fn run(mut self, opening: &[TurnContext]) -> Result<(), StopReason> {
        if self.system.paired_blocks.is_some() {
            self.allow_every_piece()?;
        }
        self.allow_setup()?;
        for phase in opening.chunk_by(|one, other| one.phase == other.phase) {
            let mut movers_done = FxHashMap::default();
            for (index, &turn) in phase.iter().enumerate() {
                self.follow_turn(turn, index + 1 == phase.len(), &mut movers_done)?;
            }
            self.worklist.clear();
            self.obligations.discharge(self.state, self.system, self.limits)?;
        }
        loop {
            self.process_movers()?;
            let size = self.state.invariant.size();
            self.apply_worklist()?;
            if self.state.invariant.size() == size && self.are_all_moves_paired() {
                break;
            }
        }
        self.system.attack_tests.extend(self.generator.finish(self.state, self.obligations));
        Ok(())
    }

    fn apply_worklist(&mut self) -> Result<(), StopReason> {
        for transfer in std::mem::take(&mut self.worklist) {
            self.apply_transfer(transfer)?;
        }
        for (side, piece) in self.system.reserves.recyclable_pieces(self.state) {
            self.allow_in_reserve(side, piece);
        }
        Ok(())
    }

    /// Allows all that one turn of the opening can lead to. `movers_done` tells for each context of its phase how many
    /// movers have been paired in it.
    fn follow_turn(
        &mut self,
        turn: TurnContext,
        ends_phase: bool,
        movers_done: &mut FxHashMap<TurnContext, usize>,
    ) -> Result<(), StopReason> {
        let mut contexts = vec![turn];
        while !contexts.is_empty() {
            let before = (self.state.invariant.size(), self.system.contexts.len());
            let is_first_step = contexts == [turn];
            for context in contexts {
                let (done, count) = (movers_done.entry(context).or_default(), self.system.movers.len());
                let first_transfer = self.system.transfers.len();
                for mover in (std::mem::replace(done, count)..count).map(MoverId::from_index) {
                    self.generate_moves_once(mover)?;
                    self.pair(mover, context)?;
                }
                self.worklist.extend(first_transfer..self.system.transfers.len());
            }
            let may_go_on = |context: &TurnContext| context.is_chain && context.phase == turn.phase;
            if ends_phase && !self.system.contexts.iter().any(|context| may_go_on(&context)) {
                self.obligations.discharge(self.state, self.system, self.limits)?;
            }
            self.deferred = Some(Vec::new());
            self.apply_worklist()?;
            for (place, content) in self.deferred.take().unwrap_or_default() {
                self.allow(place, content)?;
            }
            // A chain may have any number of further steps.
            let has_grown = before != (self.state.invariant.size(), self.system.contexts.len());
            contexts = self
                .system
                .contexts
                .iter()
                .filter(may_go_on)
                .filter(|_| is_first_step || has_grown)
                .collect();
        }
        Ok(())
    }

    fn check_limits(&self) -> Result<(), StopReason> {
        self.limits.check(self.state, self.obligations)
    }

    fn are_all_moves_paired(&self) -> bool {
        self.contexts_done.len() == self.system.movers.len()
            && self.contexts_done.iter().all(|&done| done == self.system.contexts.len())
    }

    /// Blocks that are paired as programs have no transfers, so they may put any matched piece on any shared place.
    fn allow_every_piece(&mut self) -> Result<(), StopReason> {
        let (matching, contents) = (self.state.matching, self.state.every_matched_content()?);
        for place in matching.squares.all().filter(|&place| matching.squares.is_shared(place)) {
            self.check_limits()?;
            for &content in &contents {
                self.allow(place, content)?;
            }
        }
        // They may also capture any of them.
        for side in SIDES {
            for content in &contents {
                self.system.reserves.note_capture(
                    self.state.rules,
                    side,
                    SymbolicPiece::Constant(content[side]),
                );
            }
        }
        Ok(())
    }

    fn allow_setup(&mut self) -> Result<(), StopReason> {
        let (rules, squares) = (self.state.rules, &self.state.matching.squares);
        let starts = rules.map(Position::start);
        for place in squares.all() {
            let content = SIDES.map(|side| starts[side].squares[squares.member(place, side)?]);
            if !squares.is_shared(place) || self.state.may_share_place(content) {
                self.allow(place, content)?;
            } else {
                self.obligations.fail_as_different(Topic::Setup);
                self.allow_either_setup(place, content)?;
            }
        }
        for side in SIDES {
            for &(owner, kind) in starts[side].stores.keys() {
                self.allow_in_reserve(side, Piece::new(rules[side], owner, kind));
            }
        }
        Ok(())
    }

    /// The proof has failed on this place. To find the other rules that differ, it goes on as if the sides agreed.
    fn allow_either_setup(&mut self, place: ProductSquare, content: Content) -> Result<(), StopReason> {
        let matching = self.state.matching;
        self.allow(place, [None, None])?;
        for side in SIDES {
            if let Some(piece) = content[side]
                && let Some(owner) = matching.players.counterpart(side, piece.owner)
                && let Some(kind) = matching.pieces.counterpart(side, piece.kind)
            {
                let counterpart = Piece::new(self.state.rules[side.other()], owner, kind);
                self.allow(place, side.ordered(Some(piece), Some(counterpart)))?;
            }
        }
        Ok(())
    }

    fn allow(&mut self, place: ProductSquare, content: Content) -> Result<(), StopReason> {
        if let Some(id) = self.state.invariant.insert(place, content) {
            self.add_movers(Some((place, id)), self.state.invariant.content(place, id));
        }
        let invariant = &self.state.invariant;
        if invariant.tracks_attributes() && invariant.domain_size(place) > MAX_DOMAIN_SIZE {
            return Err(StopReason::OutOfMemory);
        }
        Ok(())
    }

    fn allow_in_reserve(&mut self, side: Side, piece: Piece) {
        if let Some(content) = self.system.reserves.insert(self.state, side, piece, self.obligations) {
            self.add_movers(None, content);
        }
    }

    /// Adds a content of a place, or of the reserve, for each player who may move it and has a block to run.
    fn add_movers(&mut self, on_board: Option<(ProductSquare, ContentId)>, content: Content) {
        let (place, state) = (on_board.map(|(place, _)| place), &mut *self.state);
        let Some(own) = state.owner_of(&content).filter(|_| !transient::is_flagged(state, &content)) else {
            return;
        };
        let is_shared =
            |side: Side, piece: &Piece| place.is_some() && state.rules[side].pieces[piece.kind].is_shared;
        let mut movers = vec![(own, content)];
        if SIDES.into_iter().any(|side| content[side].is_some_and(|piece| is_shared(side, &piece))) {
            let players = &state.matching.players;
            movers.extend(players.all().filter(|&other| other != own).map(|other| {
                let runner = |side: Side| {
                    let piece = content[side].filter(|piece| is_shared(side, piece))?;
                    Some(Piece { owner: players.member(other, side)?, ..piece })
                };
                (other, SIDES.map(runner))
            }));
        }
        for (owner, runners) in movers {
            if block_runs(state, self.system.paired_blocks.as_ref(), place, runners).is_empty() {
                continue;
            }
            let is_present = on_board
                .map_or(Bit::TRUE, |(place, id)| state.circuit.input(Input::Holds(place, Predicate::Is(id))));
            self.system.movers.push(Mover {
                place,
                content,
                owner,
                runners,
                is_present,
                moves: Default::default(),
            });
        }
    }

    /// Brings every mover up to date, including those that this adds.
    fn process_movers(&mut self) -> Result<(), StopReason> {
        let mut index = 0;
        while index < self.system.movers.len() {
            let (mover, first_transfer) = (MoverId::from_index(index), self.system.transfers.len());
            self.generate_moves_once(mover)?;
            self.pair_in_new_contexts(mover)?;
            for transfer in first_transfer..self.system.transfers.len() {
                self.apply_transfer(transfer)?;
            }
            if self.limits.fail_fast == FailFast::Yes && index % PROBE_INTERVAL == 0 {
                self.obligations.probe_latest(self.state, self.system, self.limits)?;
            }
            index += 1;
        }
        Ok(())
    }

    /// Movers must first come here in their order.
    fn generate_moves_once(&mut self, id: MoverId) -> Result<(), StopReason> {
        if id.index() < self.contexts_done.len() {
            return Ok(());
        }
        self.contexts_done.push(0);
        let (mover, paired_blocks) = (&self.system.movers[id], self.system.paired_blocks.as_ref());
        self.system.movers[id].moves = self.state.assuming(mover.known_content(), |state| {
            self.generator.generate(state, paired_blocks, mover, self.obligations, self.limits)
        })?;
        Ok(())
    }

    fn pair_in_new_contexts(&mut self, id: MoverId) -> Result<(), StopReason> {
        while let Some(context) = self.system.contexts.get(self.contexts_done[id.index()]) {
            self.contexts_done[id.index()] += 1;
            if context.phase.is_none() {
                self.pair(id, context)?;
            }
        }
        Ok(())
    }

    fn pair(&mut self, id: MoverId, context: TurnContext) -> Result<(), StopReason> {
        let mover = &self.system.movers[id];
        if !mover.moves_in(context) {
            return Ok(());
        }
        let pairs = self.state.assuming(mover.known_content(), |state| {
            pairing::pair_moves(state, self.system, id, context, self.obligations, self.limits)
        })?;
        for pair in pairs {
            self.check_limits()?;
            self.add_pair(pair);
        }
        Ok(())
    }

    /// Records a pair with what follows from it: its transfers, its captures, and the chain that it begins.
    fn add_pair(&mut self, pair: MovePair) {
        let system = &mut *self.system;
        for side in SIDES {
            let events = &system.movers[pair.mover].moves[side][pair.moves[side]].events;
            for event in events.iter().filter(|event| event.kind != EventKind::CreatedFromReserve) {
                system.reserves.note_capture(self.state.rules, side, event.piece);
            }
        }
        if let Some(move_types) = pair.continuation {
            system.contexts.add_chain(pair.context, move_types);
        }
        let id = PairId::from_index(system.pairs.len());
        system.pairs.push(pair);
        let transfers = Transfer::all_of(self.state, system, id);
        system.transfers.extend(transfers);
    }

    /// Adds the possible images of a transfer to the invariant, and queues it again unless it can never add more.
    fn apply_transfer(&mut self, index: usize) -> Result<(), StopReason> {
        self.check_limits()?;
        let transfer = self.system.transfers[index];
        if transfer.is_identity() {
            return Ok(());
        }
        let mut may_add_more = transfer.other_origins(self.system) != [None, None];
        for image in transfer.images(self.state, self.system) {
            if self.state.invariant.id_of(transfer.place, image.content).is_some() {
                continue;
            }
            if !self.is_possible(&transfer, &image) {
                may_add_more = true;
            } else if let Some(deferred) = &mut self.deferred {
                deferred.push((transfer.place, image.content));
            } else {
                self.allow(transfer.place, image.content)?;
            }
        }
        if may_add_more {
            self.worklist.push(index);
        }
        Ok(())
    }

    /// Whether some state within the current invariant produces this image. It errs towards yes.
    fn is_possible(&mut self, transfer: &Transfer, image: &Image) -> bool {
        let circuit = &mut self.state.circuit;
        let mut formula = self.system.movers[self.system.pairs[transfer.pair].mover].is_present;
        for (origin, id) in image.origins.into_iter().flatten() {
            let has_content = circuit.input(Input::Holds(origin, Predicate::Is(id)));
            formula = circuit.and(formula, has_content);
        }
        formula = circuit.and(formula, transfer.condition);
        let effort = Effort { max_gates: MAX_TRANSFER_GATES, ..Effort::FULL };
        !self
            .solver
            .solve(self.state, self.system, formula, LastMove::ANY, effort, self.limits.budget)
            .is_unsat()
    }
}
