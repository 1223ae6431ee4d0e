//! Which moves of a rule set are live, and on which squares any move or goal depends.
//!
//! A move is *live* if [`Occupancy`] does not rule it out. The squares that nothing depends on are scaffolding, which
//! comparison and conversion may ignore.

use std::collections::{BTreeMap, BTreeSet};

use zrf_rules::{
    BlockId, Goal, MoveType, Pattern, PieceType, Player, Rules, Square, Table, Verdict, interpreter::Piece,
};

use super::{Atom, Class, Diagrams, Fuel, GroundRules, Node, NodeId, Occupancy, Origin, Scope, as_movers};

/// The parts of a rule set that can matter in a game from the setup.
pub struct Usage {
    /// What can stand where.
    pub occupancy: Occupancy,
    /// The squares on which some move or goal depends.
    pub needed: Table<Square, bool>,
    /// The [priority ranks](Rules::priority_rank) that have a live move.
    pub ranks: BTreeSet<usize>,
    /// The live moves.
    pub live_moves: BTreeSet<LiveMove>,
    /// Where the live moves of each type put a piece down.
    pub targets: BTreeMap<Option<MoveType>, BTreeSet<Square>>,
    /// The types that can be on the board.
    pub kinds: BTreeSet<PieceType>,
    /// The blocks that have a live move, each with the owner for whom it has.
    pub live_blocks: BTreeSet<(BlockId, Player)>,
}

/// The primary leg of a live move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct LiveMove {
    /// The owner of the piece whose block adds the move.
    pub owner: Player,
    /// That piece's type.
    pub kind: PieceType,
    /// Where the leg starts. `None` in a drop.
    pub from: Option<Square>,
    /// Where it ends.
    pub to: Square,
}

impl Usage {
    /// Runs the analysis. It fails at a limit, with the block that it was working on if there was one.
    pub fn analyse(ground: &mut GroundRules, scope: Scope) -> Result<Self, Option<BlockId>> {
        let rules = &*ground.rules().clone();
        let mut usage = Self::new(rules, Occupancy::analyse(ground, scope)?);
        let mut live_roots = BTreeSet::new();
        for origin in possible_origins(rules, Some(&usage.occupancy)) {
            if (scope.omits)(rules.block(origin.block)) {
                continue;
            }
            if scope.time.is_spent() {
                return Err(Some(origin.block));
            }
            let root = usage.unroll(ground, origin, scope).ok_or(origin.block)?;
            for step in ground.diagrams().common_paths(root).into_keys() {
                let legs = &ground.diagrams().ground_move(step).legs;
                let primary = legs.iter().find(|(from, to)| origin.is_drop || from != to).or(legs.first());
                usage.record_live_move(rules, origin, *primary.ok_or(origin.block)?);
                live_roots.insert(root);
            }
        }
        while usage.propagate_needs(ground.diagrams_mut(), &live_roots) {
            if scope.time.is_spent() {
                return Err(None);
            }
        }
        usage.release_constant_squares(rules);
        Ok(usage)
    }

    /// Each block, with each piece and square for which it can run. One that is not live may still attack the piece
    /// that `attacked?` imagines.
    pub fn possible_origins(&self, rules: &Rules) -> Vec<Origin> {
        possible_origins(rules, Some(&self.occupancy))
    }

    /// Each live block, with each piece and square for which it can run.
    pub fn live_origins(&self, rules: &Rules) -> Vec<Origin> {
        let mut origins = possible_origins(rules, Some(&self.occupancy));
        origins.retain(|origin| self.live_blocks.contains(&(origin.block, origin.piece.owner)));
        origins
    }

    /// No move is live yet, and only the squares that a goal may read are needed.
    fn new(rules: &Rules, occupancy: Occupancy) -> Self {
        let squares = || rules.names.squares.ids();
        let pieces = |square| occupancy.contents(square).flatten();
        // Counters, restrictions, scores and hands can depend on any square. Rules that have them need no scaffolding.
        let needs_all = !rules.extensions().is_empty();
        let is_read = |square| needs_all || pieces(square).any(|piece| is_in_goal(rules, piece));
        Self {
            needed: squares().map(is_read).collect(),
            kinds: squares().flat_map(pieces).map(|piece| piece.kind).collect(),
            ranks: BTreeSet::new(),
            live_moves: BTreeSet::new(),
            targets: BTreeMap::new(),
            live_blocks: BTreeSet::new(),
            occupancy,
        }
    }

    fn unroll(
        &self,
        ground: &mut GroundRules,
        origin @ Origin { block, piece, start, .. }: Origin,
        scope: Scope,
    ) -> Option<NodeId> {
        let rules = &*ground.rules().clone();
        let known = |square, class: Class| {
            let own = origin.answer(square, class, rules);
            own.or_else(|| (scope.assumes)(square, class))
                .or_else(|| self.occupancy.answer(square, class, piece.owner, rules))
        };
        ground.unroll(block, piece.owner, start, &known, &mut Fuel(scope.block_fuel))
    }

    fn record_live_move(&mut self, rules: &Rules, origin: Origin, (from, to): (Square, Square)) {
        let (Piece { owner, kind, .. }, move_type) = (origin.piece, rules.block(origin.block).move_type);
        self.live_moves.insert(LiveMove { owner, kind, from: (!origin.is_drop).then_some(from), to });
        self.targets.entry(move_type).or_default().insert(to);
        self.ranks.insert(rules.priority_rank(move_type));
        self.live_blocks.insert((origin.block, owner));
        self.needed[to] = true;
        if !origin.is_drop {
            self.needed[from] = true;
            self.needed[origin.start] = true;
        }
    }

    /// Adds the squares that decide what happens on needed ones, and tells whether there were any.
    fn propagate_needs(&mut self, diagrams: &mut Diagrams, roots: &BTreeSet<NodeId>) -> bool {
        let before = self.needed.clone();
        for &root in roots {
            let root = diagrams.without_effects(root, |square| !before[square]);
            for id in diagrams.reachable(root) {
                match diagrams[id] {
                    Node::Test { atom: Atom::Holds(square, _), .. } => self.needed[square] = true,
                    Node::Add { step, .. } => {
                        let arriving = diagrams.ground_move(step).legs.iter().filter(|&&(_, to)| before[to]);
                        arriving.for_each(|&(from, _)| self.needed[from] = true);
                    }
                    _ => {}
                }
            }
        }
        self.needed != before
    }

    /// A square that never changes is not needed, unless a move is known by it or a royal piece stands on it.
    fn release_constant_squares(&mut self, rules: &Rules) {
        let move_ends: BTreeSet<_> =
            self.live_moves.iter().flat_map(|live| [live.from, Some(live.to)]).flatten().collect();
        let is_royal = |piece: Piece| rules.roles[piece.owner].royal.contains(&piece.kind);
        for square in rules.names.squares.ids() {
            let is_constant = self.occupancy.contents(square).count() == 1;
            let holds_royal = self.occupancy.contents(square).flatten().any(is_royal);
            if is_constant && !holds_royal && !move_ends.contains(&square) {
                self.needed[square] = false;
            }
        }
    }
}

/// Each block with each piece and square for which it can run. Attributes are left at their initial values.
///
/// Without an occupancy, any piece may be anywhere.
pub fn possible_origins(rules: &Rules, occupancy: Option<&Occupancy>) -> Vec<Origin> {
    let mut origins = Vec::new();
    for owner in rules.roles.ids().filter(|&owner| rules.roles[owner].pieces_move) {
        for start in rules.board.live_squares() {
            let pieces: Vec<_> = match occupancy {
                Some(occupancy) => occupancy.contents(start).flatten().collect(),
                None => rules.pieces.ids().map(|kind| Piece::new(rules, owner, kind)).collect(),
            };
            let movers = pieces.into_iter().flat_map(|piece| as_movers(rules, piece));
            let own = movers.filter(|piece| piece.owner == owner);
            for kind in own.map(|piece| piece.kind).collect::<BTreeSet<_>>() {
                let piece = Piece::new(rules, owner, kind);
                for block in &rules.pieces[kind].moves {
                    origins.push(Origin { block: block.id, piece, start, is_drop: false });
                }
            }
        }
        for kind in rules
            .pieces
            .ids()
            .filter(|&kind| occupancy.is_none_or(|known| known.may_be_in_store(owner, kind)))
        {
            let piece = Piece::new(rules, owner, kind);
            for drop in &rules.pieces[kind].drops {
                for start in drop.starts(&rules.board, owner) {
                    origins.push(Origin { block: drop.block.id, piece, start, is_drop: true });
                }
            }
        }
    }
    origins
}

/// Whether any end condition names or counts such a piece.
fn is_in_goal(rules: &Rules, piece: Piece) -> bool {
    let is_counted = |kind: &Option<PieceType>| kind.is_none_or(|kind| kind == piece.kind);
    rules.end_conditions.iter().any(|condition| {
        let mut is_named = condition.verdict == Verdict::Count && rules.is_side(piece.owner);
        condition.goal.for_each_leaf(&mut |leaf| {
            is_named |= match leaf {
                Goal::Checkmated(kinds) | Goal::Captured(kinds) => kinds.contains(&piece.kind),
                Goal::PiecesRemaining(_, kind) => {
                    is_counted(kind) && condition.players.contains(&piece.owner)
                }
                Goal::TotalPieceCount(_, kind) => is_counted(kind),
                Goal::AbsoluteConfig(occupants, _) => occupants.iter().any(|item| item.piece == piece.kind),
                Goal::RelativeConfig(items) => items
                    .iter()
                    .any(|item| matches!(item, Pattern::Occupant(item) if item.piece == piece.kind)),
                _ => false,
            }
        });
        is_named
    })
}
