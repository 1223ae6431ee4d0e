//! Builds [`Rules`] from a [`Definition`].
//!
//! Each path becomes one or more move blocks, all with the span of the move that the user wrote.
//!
//! Saved games record square names and the numbers of attributes and move types, and replay must find the same
//! moves. So this module numbers things exactly as the ZRF front end does for the printed form of the same rules,
//! and that numbering must never change.

mod attributes;
mod block;
mod board;
mod chance;
mod code;
mod condition;
mod deferred_capture;
mod directions;
mod effects;
mod finish;
mod flags;
mod goals;
mod hands;
mod layout;
mod look;
mod nearest;
mod path_code;
mod plan;
mod side_effects;
mod stacks;
mod turns;
mod waypoint;

use std::{collections::BTreeMap, ops::Range};

use zrf_base::{
    diagnostic::{Error, Origin, Result, Span, grouped},
    limits,
};
use zrf_rules::{
    Attribute, BlockId, Id, MoveType, Names, Options, Passing, PieceAppearance, PieceRules, PieceType,
    Placement, Player, Presentation, Role, Rules, Table, Text, Vocabulary,
    program::{Block, DropBlock},
};

pub use self::attributes::PROMOTED;
pub(crate) use self::attributes::is_reserved_mark;
pub use self::chance::{ChancePiece, DIE_SQUARE};
pub use self::path_code::{Ends, LegCode, OpenPath, PathCode};
use self::{
    block::{BlockBody, BlockBuilder},
    board::BoardBuilder,
    flags::{Flags, MAX_PROMOTIONS_BY_ORIGIN},
    turns::TurnOrder,
};
use crate::{
    Captures, Crossing, Definition, MAX_ATTACK_KINDS, MoveKind, ORDINARY, Pass, Path, PieceId, Seat,
    SideEffect,
};

/// The attribute that a piece has until it first moves. Only the types whose rules ask about it have it.
pub const UNMOVED: &str = "unmoved?";
/// The attribute of a piece that has been jumped, and stays on the board until the chain ends.
const JUMPED: &str = "jumped?";

impl Definition {
    /// Builds the rules that this definition describes. Players and piece types keep their indices.
    ///
    /// It fails only if the rules would exceed one of the size limits.
    pub fn to_rules(&self) -> Result<Rules> {
        Ok(self.build(false)?.0)
    }

    /// The rules, and the [paths](OpenPath) that slide or jump. The rules may have more zones than
    /// [otherwise](Self::to_rules), and are else the same.
    pub fn to_rules_with_open_paths(&self) -> Result<(Rules, Vec<OpenPath>)> {
        self.build(true)
    }

    fn build(&self, wants_open_paths: bool) -> Result<(Rules, Vec<OpenPath>)> {
        let definition = self.with_chance_pieces()?;
        let (mut rules, open_paths) = RulesBuilder::new(&definition, wants_open_paths)?.build()?;
        look::add_look(&definition, &mut rules);
        Ok((rules, open_paths))
    }
}

struct RulesBuilder<'d> {
    definition: &'d Definition,
    /// Stands in for the span of a rule that has none of its own.
    default_span: Span,
    board: BoardBuilder<'d>,
    attributes: Names<Attribute>,
    /// The index of the attribute for the first mark. Those of the others follow it.
    first_mark: usize,
    move_types: Names<MoveType>,
    /// Those of the definition's kinds of attack.
    attack_types: [Option<MoveType>; MAX_ATTACK_KINDS],
    /// For each piece type, whether it has the attribute [`UNMOVED`].
    tracks_unmoved: Vec<bool>,
    /// Whether any rule selects moves by their kind. If none does, blocks get no move type.
    uses_move_kinds: bool,
    blocks_left: usize,
    /// Instructions, conditions and parts of goals that may still be built.
    nodes_left: usize,
    goals: goals::GoalParts,
    /// Each path with its piece and the indices of its blocks, if [open paths](OpenPath) are wanted.
    built_paths: Option<Vec<(PieceId, Path, Range<u32>)>>,
}

impl<'d> RulesBuilder<'d> {
    fn new(definition: &'d Definition, wants_open_paths: bool) -> Result<Self> {
        let Definition { title, pieces, turns, chains, spans, .. } = definition;
        let default_span = spans.header.clone().unwrap_or_else(|| {
            Span::new(&Origin::file("the definition".into(), title.clone()), 0..title.len())
        });
        let tracks_unmoved = definition.tracks_unmoved();
        let mut attributes = Names::default();
        if chains.removes_at_end {
            attributes.intern(JUMPED);
        }
        if tracks_unmoved.contains(&true) {
            attributes.intern(UNMOVED);
        }
        let first_mark = attributes::declare_marks(definition, &mut attributes);
        let has_chains = pieces.iter().flat_map(|piece| &piece.paths).any(|path| path.then.is_some())
            || definition.kinds.values().any(|rules| rules.then.is_some());
        let mut move_types = Names::default();
        let attack_types =
            std::array::from_fn(|index| Some(move_types.intern(definition.attack_kinds.get(index)?)));
        Ok(Self {
            definition,
            board: BoardBuilder::new(definition).map_err(|error| error.at(&default_span, "in this game"))?,
            default_span,
            attributes,
            first_mark,
            move_types,
            attack_types,
            tracks_unmoved,
            uses_move_kinds: has_chains
                || !definition.attack_kinds.is_empty()
                || turns.has_forced_moves()
                || turns.listed().any(|turn| turn.kind.is_some()),
            blocks_left: limits::DEFINITION_BLOCKS,
            nodes_left: limits::EXPANDED_ITEMS,
            goals: Default::default(),
            built_paths: wants_open_paths.then(Vec::new),
        })
    }

    fn build(mut self) -> Result<(Rules, Vec<OpenPath>)> {
        let definition = self.definition;
        // Move types are numbered as they are first met: kinds of attack, priorities, then turns, then pieces from the last.
        let priorities = self.priorities();
        let TurnOrder { turns, repeat_from } = self.turn_order();
        let teams = self.teams();
        let mut pieces = Vec::new();
        for piece in (0..definition.pieces.len()).rev() {
            pieces.push(self.piece(piece)?);
        }
        let end_conditions = self.end_conditions()?;
        let extra_turn = self.extra_turn()?;
        let group_rules = self.group_rules()?;
        let built_paths = self.built_paths.take().into_iter().flatten();
        let open_paths =
            built_paths.filter_map(|(piece, path, blocks)| self.open_path(piece, &path, blocks)).collect();

        let (players, setup, presentation) = (self.player_names(), self.setup(), self.presentation());
        let mut names = Vocabulary {
            players,
            attributes: self.attributes,
            move_types: self.move_types,
            ..Default::default()
        };
        for piece in &definition.pieces {
            names.pieces.push(&piece.name);
        }
        let board = self.board.finish(&mut names);
        let mut rules = Rules {
            title: definition.title.clone(),
            roles: Role::table(names.players.len(), &turns, &teams, &end_conditions),
            extra_turn,
            teams,
            counters: Table::default(),
            updates: Vec::new(),
            restrictions: Vec::new(),
            predicates: Table::default(),
            repetition: zrf_rules::RepetitionRule::default(),
            score: None,
            check: None,
            goal_squares: board.goal_squares(&end_conditions),
            names,
            board,
            pieces: pieces.into_iter().rev().collect(),
            turns,
            repeat_from,
            priorities,
            setup,
            end_conditions,
            options: options(definition),
            plug_in: None,
            presentation,
        };
        self.goals.add_to(&mut rules);
        Ok((group_rules.add_to(rules)?, open_paths))
    }

    /// The span to report for a rule. One that is inherited from another file, such as a built-in parent variant,
    /// is reported at the header of the user's own definition.
    fn span_or_default(&self, span: Option<&Span>) -> Span {
        let header = self.definition.spans.header.as_ref();
        let is_users_own = |span: &&Span| header.is_none_or(|header| header.file_name() == span.file_name());
        span.filter(is_users_own).unwrap_or(&self.default_span).clone()
    }

    fn charge_nodes(&mut self, nodes: usize, span: &Span) -> Result<()> {
        self.nodes_left = self.nodes_left.checked_sub(nodes).ok_or_else(|| {
            let limit = grouped(limits::EXPANDED_ITEMS);
            limit_error(format!("the rules expand to more than {limit} instructions and tests"), span)
        })?;
        Ok(())
    }

    fn setup(&self) -> Vec<Placement> {
        let definition = self.definition;
        let mut setup = Vec::new();
        for owner in definition.seats().map(Some).chain([None]) {
            for (id, piece) in definition.pieces.iter().enumerate() {
                let cells = definition.starts(owner, id);
                let in_store = owner.map_or(0, |seat| piece.in_hand[seat]);
                if !cells.is_empty() || in_store > 0 {
                    setup.push(Placement {
                        owner: owner.map_or(definition.neutral_player(), player),
                        piece: PieceType::from_index(id),
                        squares: cells.into_iter().map(|cell| self.board.square(cell)).collect(),
                        in_store,
                    });
                }
            }
        }
        setup.extend(self.chance_setup());
        setup
    }

    fn piece(&mut self, id: PieceId) -> Result<PieceRules> {
        let piece = &self.definition.pieces[id];
        // Promotion rules become nested conditionals, and all that walks a block recurses into those.
        if piece.promotions.len() > limits::NESTING {
            let message = format!("a piece has more than {} promotion rules", limits::NESTING);
            return Err(limit_error(message, &self.span_or_default(piece.span.as_ref())));
        }
        if piece.promotions.iter().filter(|rule| rule.crossing != Crossing::Ends).count()
            > MAX_PROMOTIONS_BY_ORIGIN
        {
            let message =
                format!("a piece has more than {MAX_PROMOTIONS_BY_ORIGIN} promotion rules with `when`");
            return Err(limit_error(message, &self.span_or_default(piece.span.as_ref())));
        }
        let mut paths = self.finite_paths(id)?;
        paths.sort_by_key(block_order);

        let unmoved = self.attributes.get(UNMOVED).filter(|_| self.tracks_unmoved[id]);
        let attributes = unmoved.map_or(0, |attribute| 1 << attribute.index()) | self.initial_marks(id);
        let mut rules = PieceRules {
            attributes,
            captured_as: self.hand_rules(id),
            is_shared: piece.is_shared,
            ..PieceRules::default()
        };
        for path in paths {
            let first = next_index(&rules);
            self.add_blocks(id, &path, &mut rules)?;
            if let Some(built) = &mut self.built_paths {
                built.push((id, path, first..next_index(&rules)));
            }
        }
        self.add_chance_blocks(id, &mut rules)?;
        Ok(rules)
    }

    /// The paths of a piece, with every slide that could go round in a ring limited to one lap.
    fn finite_paths(&self, id: PieceId) -> Result<Vec<Path>> {
        let board = &self.definition.board;
        let paths: Vec<_> =
            self.definition.all_paths(id).iter().flat_map(|path| path.within_one_lap(board)).collect();
        let is_endless = |path: &&Path| {
            let mut slides = path.legs.iter().filter_map(|leg| leg.heading());
            slides.any(|(heading, range)| range.is_unbounded() && board.is_cyclic(heading))
        };
        let Some(endless) = paths.iter().find(is_endless) else { return Ok(paths) };
        let message = format!("this slide can go round a ring of more than {} squares", u8::MAX);
        Err(limit_error(message, &self.span_or_default(endless.source.0.as_ref()))
            .hint("give it a greatest length"))
    }

    /// Adds the blocks of one path to the rules of its piece.
    fn add_blocks(&mut self, piece: PieceId, path: &Path, rules: &mut PieceRules) -> Result<()> {
        let definition = self.definition;
        let span = self.span_or_default(path.source.0.as_ref().or(definition.pieces[piece].span.as_ref()));
        let mut plans = plan::plans(definition, piece, path, self.blocks_left).ok_or_else(|| {
            let limit = grouped(limits::DEFINITION_BLOCKS);
            limit_error(format!("the moves unfold into more than {limit} blocks"), &span)
        })?;
        self.blocks_left -= plans.len();

        for plan in &mut plans {
            self.add_predicates(plan, &span)?;
            let move_type = self.uses_move_kinds.then(|| self.move_types.intern(&path.kind));
            let BlockBody { drop_region, code } =
                BlockBuilder::new(self, piece, plan, &span, &mut Flags::default()).build();
            let size = code.size();
            self.charge_nodes(size.instructions + size.conditions, &span)?;
            if size.depth > limits::NESTING {
                let message = format!("this move nests more than {} conditions", limits::NESTING);
                return Err(limit_error(message, &span));
            }
            let block = Block {
                id: BlockId { piece: PieceType::from_index(piece), index: next_index(rules) },
                span: span.clone(),
                move_type,
                body: code.into_body(),
                places: vec![span.clone(); size.instructions].into(),
            };
            if path.is_drop {
                rules.drops.push(DropBlock { region: drop_region, block });
            } else {
                rules.moves.push(block);
            }
        }
        Ok(())
    }

    fn presentation(&self) -> Presentation {
        let definition = self.definition;
        let plain_look = |_| PieceAppearance {
            is_dummy: false,
            help: None,
            description: None,
            notation: None,
            open: None,
            images: BTreeMap::new(),
            stack: None,
            seen_as: None,
            twin_of: None,
        };
        let description = definition.description.as_ref();
        Presentation {
            description: description.map(|prose| Text::plain(prose, self.default_span.clone())),
            history: None,
            strategy: None,
            music: None,
            solution: None,
            sounds: BTreeMap::new(),
            board_images: Vec::new(),
            board_size: None,
            squares: self.board.looks(),
            pieces: definition.pieces.iter().map(plain_look).collect::<Table<_, _>>(),
            look: None,
            marks: Vec::new(),
            settings: settings(definition),
            translations: Default::default(),
        }
    }
}

/// The order of a piece's blocks, and so of its generated moves: moves before drops, and within each the ordinary
/// kind before the others by name.
fn block_order(path: &Path) -> (bool, bool, MoveKind) {
    (path.is_drop, &*path.kind != ORDINARY, path.kind.clone())
}

fn next_index(rules: &PieceRules) -> u32 {
    (rules.moves.len() + rules.drops.len()) as u32
}

fn options(definition: &Definition) -> Options {
    Options {
        pass_turn: match definition.turns.pass {
            Pass::Never => Passing::Never,
            Pass::WhenStuck if definition.ends_after_passes() => Passing::WhenStuck,
            Pass::WhenStuck => Passing::Forced,
            Pass::Always => Passing::Always,
        },
        pass_partial: definition.chains.may_stop,
        maximal_captures: definition.chains.must_be_longest,
        forces_only_legal_moves: definition.turns.forces_only_legal_moves
            && definition.can_force_illegal_moves(),
        recycle_captures: definition.hands.captures == Captures::ToOwner,
        creates_from_store: definition.hands.supplies_creation,
        stays_keep_last_move: definition.chains.keeps_last_move && definition.has_later_stay(),
        attacks_only_by_landing: definition.attacks_only_by_landing,
        // A slide adds several moves, and the pieces that one of them carries off are no part of the next.
        discard_cascades: definition.all_side_effects().any(SideEffect::moves_pieces),
        ..Options::default()
    }
}

/// The options that are not at their defaults, as they are listed to the user.
fn settings(definition: &Definition) -> BTreeMap<String, String> {
    let Definition { turns, chains, .. } = definition;
    let settings = [
        (turns.pass == Pass::WhenStuck, "pass turn", "forced"),
        (turns.pass == Pass::Always, "pass turn", "true"),
        (definition.all_side_effects().any(SideEffect::moves_pieces), "discard cascades", "true"),
        (chains.may_stop, "pass partial", "true"),
        (chains.must_be_longest, "maximal captures", "true"),
    ];
    let set = settings.into_iter().filter(|&(is_set, ..)| is_set);
    set.map(|(_, name, value)| (name.into(), value.into())).collect()
}

fn player(seat: Seat) -> Player {
    Player::from_index(seat.index())
}

fn limit_error(message: String, span: &Span) -> Error {
    Error::limit(message).at(span, "the limit was reached here")
}
