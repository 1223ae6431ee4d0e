//! The state of one attempt to write a game, and the outline of the text.

use std::{
    cell::{Cell, OnceCell, RefCell},
    collections::{BTreeMap, BTreeSet},
};

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;
use zrf_base::diagnostic::{Span, grouped};
use zrf_definition::{Dice, formats::Loss};
use zrf_rules::{
    BlockId, Id, Ignored, PieceType, Player, RuleKind, Rules, Step, Table, Verdict, Zone,
    interpreter::{Effect, Position},
    program::Instruction,
};

use crate::{
    Encoding, Source, Technique, Translation, Written,
    analysis::Analysis,
    board::{Board, Tiling},
    collisions::Collisions,
    equipment::{Hands, Pieces, Seats, View},
    moves::{BlockForm, Consequences, Purpose, sown_types},
    play::{Declared, Needs, OpeningDraw},
    regions::zone_names,
    text::{
        declarations::{Declarations, MAX_LENGTH},
        expression::{joined, list},
        names::quoted_title,
    },
    translation::MAX_IDIOMATIC_LENGTH,
    unroll::{Sites, UnrolledMove},
};

/// The blocks, the view and the purpose of a text of moves.
type MovesKey = (Vec<BlockId>, View, Purpose);

pub struct Writer<'r> {
    pub source: Source<'r>,
    pub rules: &'r Rules,
    pub board: &'r Board,
    pub seats: &'r Seats,
    pub pieces: &'r Pieces,
    pub sites: &'r RefCell<Sites>,
    pub forms: &'r [BlockForm],
    pub consequences: Option<&'r Consequences<'r>>,
    pub opening_draw: Option<&'r OpeningDraw>,
    pub dice: Option<&'r Dice>,
    pub dice_player: Option<Player>,
    pub sown: &'r [PieceType],
    pub hands: Hands,
    pub needs: Needs,
    pub zones: Table<Zone, Table<Player, FixedBitSet>>,
    pub zone_names: Table<Zone, String>,
    /// For two sides who sit opposite each other: whether each faces north.
    pub facing: Option<[bool; 2]>,
    /// Whether every move puts a piece on an empty site, and none is ever removed.
    pub only_adds_pieces: bool,
    /// Whether, besides, it is one piece of the mover's, and no other piece changes.
    pub only_places_pieces: bool,
    /// Whether a step that goes nowhere is noted as no last move.
    pub forgets_stays: bool,

    pub declarations: RefCell<Declarations>,
    pub move_texts: RefCell<FxHashMap<MovesKey, Vec<String>>>,
    pub declared: OnceCell<Declared>,
    /// The lookup in the table of all links, which is slow to write.
    pub linked_site: OnceCell<String>,
    /// Whether any text runs the attacks that the pieces are declared with.
    pub runs_declared_attacks: Cell<bool>,
    /// Whether an end rule asks who made the last move, in a game in which Ludii's mover does not tell.
    pub reads_last_mover: Cell<bool>,
    techniques: RefCell<BTreeMap<PieceType, Technique>>,
    losses: RefCell<Vec<Loss>>,
}

/// A limit that Ludii has.
pub fn limit(rule: &str, reason: String) -> Loss {
    Loss::without_nearest_game(rule, None, reason, false)
}

pub fn too_long() -> Loss {
    limit("the game", format!("it would take more than {} characters", grouped(MAX_LENGTH)))
}

impl<'r> Writer<'r> {
    pub fn new(source: Source<'r>, analysis: &'r Analysis<'r>) -> Self {
        let Analysis { rules, board, seats, pieces, sites, forms, consequences, .. } = analysis;
        let every_move = |is_wanted: &dyn Fn(&UnrolledMove) -> bool| {
            forms.iter().all(|form| form.is_drop && form.has_only(is_wanted))
        };
        let only_adds = |step: &UnrolledMove| {
            let keeps_piece = |effect: &Effect| !matches!(effect, Effect::Capture | Effect::Create(..));
            step.intrinsic.is_none()
                && step.legs.iter().all(|leg| !step.path.contents(leg.to, &sites.borrow()).may_be_occupied())
                && step.changes.iter().flat_map(|change| &change.effects).all(keeps_piece)
        };
        let only_adds_pieces = every_move(&only_adds)
            && consequences.as_ref().is_none_or(|consequences| !consequences.may_capture());
        let has_one_leg = every_move(&|step| step.legs.len() == 1);
        let only_places_pieces = only_adds_pieces
            && has_one_leg
            && every_move(&|step| step.changes.is_empty())
            && consequences.is_none()
            && seats.alternates
            && rules.turns.iter().all(|turn| turn.player == turn.owner);
        let free_sites = (board.size() - Position::start(rules).pieces().count().min(board.size())) as u32;
        let takes_turns =
            seats.alternates && rules.options.pass_turn == zrf_rules::Passing::Never && only_places_pieces;
        let most_drops = (only_adds_pieces && has_one_leg)
            .then(|| if takes_turns { free_sites.div_ceil(2) } else { free_sites });
        Self {
            source,
            rules,
            board,
            seats,
            pieces,
            sites,
            forms,
            consequences: consequences.as_ref(),
            opening_draw: analysis.opening_draw.as_ref(),
            dice: analysis.dice.map(|(dice, _)| dice),
            dice_player: analysis.dice.map(|(_, player)| player),
            sown: sown_types(rules),
            hands: Hands::new(rules, pieces, most_drops),
            needs: Needs::new(rules, pieces, forms),
            zones: board.zones(rules),
            zone_names: zone_names(rules, source.definition),
            facing: facing(rules, board, seats),
            only_adds_pieces,
            only_places_pieces,
            forgets_stays: matches!(analysis.collisions, Collisions::AmongUnseenStays),
            declarations: RefCell::default(),
            move_texts: RefCell::default(),
            declared: OnceCell::new(),
            linked_site: OnceCell::new(),
            runs_declared_attacks: Cell::new(false),
            reads_last_mover: Cell::new(false),
            techniques: RefCell::default(),
            losses: RefCell::default(),
        }
    }

    /// The game with its expanded length. `None` if it is too long.
    pub fn write(&self) -> Result<Option<(usize, Written)>, Vec<Loss>> {
        // The end rules come first, since they decide whether a move has to note who made it.
        let (end, play) = (self.end(), self.play());
        let start = [self.placements(), self.hide_secrets_at_start(), self.record_first_position()].concat();
        let start = if start.is_empty() { String::new() } else { format!("(start {})", list(start)) };
        // The pieces come last, since the rules above decide which moves they are declared with.
        let (equipment, metadata) = (self.equipment(), self.metadata());
        if !self.losses.borrow().is_empty() {
            return Err(self.losses.take());
        }
        let rules = joined([self.meta_rules(), &start, &format!("(play {play})"), &end]);
        let (title, players) = (quoted_title(self.source.original.title()), self.players());
        let game = |declared: &str| {
            format!(
                "(game {title} {players} (equipment {{{}}}) (rules {}))",
                joined([&equipment, declared]),
                rules
            )
        };
        let document = self.declarations.borrow().document(game, &metadata);
        Ok(document.map(|document| {
            (document.length, Written { text: document.text, translation: self.translation(&end) })
        }))
    }

    fn translation(&self, end_rules: &str) -> Translation {
        let mut techniques = BTreeMap::new();
        for (&kind, &technique) in self.techniques.borrow().iter() {
            let kind = self.rules.presentation.pieces[kind].stack.map_or(kind, |(single, _)| single);
            let known = techniques.entry(self.rules.names.pieces[kind].into()).or_insert(technique);
            *known = technique.max(*known);
        }
        Translation {
            techniques,
            encoding: Encoding::new(self),
            enumerates_goals: end_rules.len() > MAX_IDIOMATIC_LENGTH,
            hashes_positions: self.occurrences().is_some(),
        }
    }

    pub fn define(&self, name: &str, comment: &'static str, body: &str, arguments: &[&str]) -> String {
        self.declarations.borrow_mut().define(name, comment, body, arguments)
    }

    pub fn note_technique(&self, kind: PieceType, technique: Technique) {
        let mut techniques = self.techniques.borrow_mut();
        let known = techniques.entry(kind).or_insert(technique);
        *known = technique.max(*known);
    }

    /// The types whose moves have not all been written in ludemes.
    pub fn enumerated_pieces(&self) -> BTreeSet<PieceType> {
        self.techniques.borrow().keys().copied().collect()
    }

    pub fn creates_pieces(&self) -> bool {
        let mut instructions = self.rules.blocks().flat_map(|block| block.instructions());
        instructions.any(|instruction| {
            matches!(instruction, Instruction::Create(..))
                || matches!(instruction, Instruction::Add(add) if add.is_copy)
        })
    }

    fn refuse(&self, loss: Loss) {
        let mut losses = self.losses.borrow_mut();
        if losses.iter().all(|known| known.rule != loss.rule || known.reason != loss.reason) {
            losses.push(loss);
        }
    }

    pub fn refuse_move(&self, kind: PieceType, reason: &str) {
        let span = self.rules.pieces[kind].blocks().next().map(|block| block.span.clone());
        let mut loss =
            Loss::without_nearest_game("a move", Some(&self.rules.names.pieces[kind]), reason.into(), true);
        loss.span = span;
        self.refuse(loss);
    }

    /// A rule that Ludii would play differently.
    pub fn refuse_rule(&self, rule: &str, reason: &str, span: Option<&Span>) {
        let mut loss = limit(rule, reason.into());
        loss.span = span.cloned();
        self.refuse(loss);
    }

    pub fn refuse_sole_draw(&self, span: &Span) {
        let has_draw =
            |rules: &Rules| rules.end_conditions.iter().any(|condition| condition.verdict == Verdict::Draw);
        let mut loss = limit("a draw", "Ludii has none in a game for one player".into());
        loss.span = Some(span.clone());
        self.refuse(match Ignored::ALL.kinds().find(|&kind| !has_draw(&self.rules.without(kind))) {
            Some(kind) => loss.unless_left_out(kind),
            None => loss,
        });
    }

    pub fn refuse_condition(&self, subject: &str, span: Option<&Span>) {
        let mut loss = Loss::without_nearest_game(
            &format!("a condition on {subject}"),
            None,
            "zrf has no expression for it".into(),
            true,
        );
        loss.span = span.cloned();
        self.refuse(loss);
    }

    pub fn refuse_repetition(&self, rule: &str) {
        let mut loss = Loss::without_nearest_game(rule, None, "zrf has no expression for it".into(), true);
        loss.span = self.rules.repetition.span.clone();
        self.refuse(loss.unless_left_out(RuleKind::Repetition));
    }
}

/// Two sides face each other if north for one is south for the other. The one whose pieces start further south faces north.
fn facing(rules: &Rules, board: &Board, seats: &Seats) -> Option<[bool; 2]> {
    let (&[first, second], Tiling::Squares | Tiling::Points) = (&seats.sides[..], board.tiling) else {
        return None;
    };
    // Ludii's relative directions are right only on a board that has all eight.
    let has_all = (0..board.compass.len())
        .all(|direction| (0..board.size()).any(|site| board.ray(site, direction).next().is_some()));
    let northwards = |direction, player| {
        let step = rules.board.oriented(Step::Along(direction), player);
        (0..board.size())
            .find_map(|site| board.offset(site, board.follow(rules, site, step)?))
            .map_or(0, |(_, north)| north)
    };
    let are_opposite = rules
        .names
        .directions
        .ids()
        .any(|direction| northwards(direction, first) * northwards(direction, second) < 0);
    let start = Position::start(rules);
    let rank_of = |player| {
        let ranks: Vec<_> = start
            .pieces()
            .filter(|(_, piece)| piece.owner == player)
            .filter_map(|(square, _)| Some(board.place(board.sites[square]?)?.1))
            .collect();
        ranks.iter().sum::<i32>().checked_div(ranks.len() as i32).unwrap_or(player.index() as i32)
    };
    let first_faces_north = rank_of(first) <= rank_of(second);
    (has_all && are_opposite).then_some([first_faces_north, !first_faces_north])
}
