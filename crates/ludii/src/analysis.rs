//! All that is worked out before any text: the equipment, and the unrolled form of each block.

use std::{cell::RefCell, collections::BTreeSet, rc::Rc, sync::Arc};

use zrf_base::{Budget, diagnostic::Result};
use zrf_definition::{DIE_SQUARE, Definition, Dice, OpenPath, PathCode, formats::Loss};
use zrf_engine::ground::{Fuel, GroundRules, Occupancy, Scope};
use zrf_rules::{BlockId, PieceType, Player, Rules, Square, interpreter::Position};

use crate::{
    Source,
    board::Board,
    collisions::Collisions,
    equipment::{Pieces, Seats},
    moves::{BlockForm, Consequences, sown_types},
    play::{OpeningDraw, tests_attacks, tests_attacks_in},
    unroll::{Run, Sites, Unrolled, Unroller},
    without_ignored,
    writer::limit,
};

/// Ludii takes about a minute to build a board of twice this size.
const MAX_SITES: usize = 2_000;
const MAX_PLAYERS: usize = 16;
/// Ludii has a random number for each site and each combination of attributes.
const MAX_ATTRIBUTES: usize = 12;
/// The work for unrolling all blocks. It lasts a few seconds.
const UNROLL_FUEL: usize = 60_000_000;

pub struct Analysis<'s> {
    /// The rules whose blocks are written. They lack the side effects that are `consequences`.
    pub rules: Arc<Rules>,
    pub board: Board,
    pub seats: Seats,
    pub pieces: Pieces,
    pub sites: RefCell<Sites>,
    pub forms: Vec<BlockForm>,
    pub consequences: Option<Consequences<'s>>,
    pub opening_draw: Option<OpeningDraw>,
    /// The dice, if Ludii's own stand for them, and the player who rolls them.
    pub dice: Option<(&'s Dice, Player)>,
    pub die_square: Option<Square>,
    pub collisions: Collisions,
    /// The paths of a definition that slide or jump, and the rules to which their code refers.
    open_paths: Option<(Rules, Vec<OpenPath>)>,
}

impl<'s> Analysis<'s> {
    pub fn new(source: Source<'s>, budget: Budget) -> Result<Result<Self, Loss>> {
        let whole = source.rules;
        if whole.options.selection_screen {
            return Ok(Err(limit("a menu of other games", "it has no moves".into())));
        }
        let Some(seats) = Seats::new(whole).filter(|seats| seats.sides.len() <= MAX_PLAYERS) else {
            return Ok(Err(limit("the players", format!("Ludii has from 1 to {MAX_PLAYERS}"))));
        };
        if whole.board.live_squares().count() > MAX_SITES || whole.board.live_squares().next().is_none() {
            return Ok(Err(limit(
                "the board",
                format!("it must have from 1 to {MAX_SITES} squares, for Ludii to build it in time"),
            )));
        }
        // With dice, Ludii adds a pass wherever a `do` has no move. Tests for attack and programs both rely on that.
        let dice = source
            .definition
            .and_then(|definition| definition.dice.as_ref())
            .filter(|_| !tests_attacks(whole));
        let with_dice = dice
            .and_then(|dice| Self::with_equipment(source, Seats::new(whole)?, Some(dice), budget).transpose())
            .transpose()?;
        let analysis =
            match with_dice.filter(|analysis| analysis.forms.iter().all(|form| form.unrolled.is_some())) {
                Some(analysis) => Some(analysis),
                None => Self::with_equipment(source, seats, None, budget)?,
            };
        Ok(analysis.ok_or_else(|| {
            limit("the attributes", format!("a piece's state in Ludii has room for {MAX_ATTRIBUTES}"))
        }))
    }

    /// `None` if there are too many attributes.
    fn with_equipment(
        source: Source<'s>,
        seats: Seats,
        dice: Option<&'s Dice>,
        budget: Budget,
    ) -> Result<Option<Self>> {
        let whole = source.rules;
        let die_square = dice.and_then(|_| whole.names.squares.get(DIE_SQUARE));
        let dice =
            dice.zip(die_square.and_then(|square| Some(Position::start(whole).squares[square]?.owner)));
        let board = Board::new(whole, die_square, !sown_types(whole).is_empty());
        let scope = Scope { fuel: Fuel::ANALYSIS.0 / 4, time: budget, ..Scope::USUAL };
        let mut ground = GroundRules::new(whole.clone());
        let occupancy = Occupancy::analyse(&mut ground, scope).ok();
        let is_face = |kind| dice.is_some() && whole.presentation.piece_look(kind).roll.is_some();
        let pieces = Pieces::new(whole, &seats, occupancy.as_ref(), sown_types(whole), is_face);
        if pieces.attributes.len() > MAX_ATTRIBUTES {
            return Ok(None);
        }
        let collisions = Collisions::of(&mut ground, occupancy.as_ref(), &pieces);
        let consequences =
            source.definition.and_then(|definition| Consequences::of(definition, whole, &board));
        let remainder = consequences.as_ref().map(Consequences::remainder);
        let rules = match &remainder {
            Some(remainder) => Arc::new(without_ignored(&remainder.to_rules()?, source.ignored)),
            None => whole.clone(),
        };
        let open_paths =
            remainder.as_ref().or(source.definition).map(Definition::to_rules_with_open_paths).transpose()?;
        let opening_draw = OpeningDraw::of(whole);
        let sites = RefCell::new(Sites::new(board.size()));
        let mut analysis = Self {
            rules,
            board,
            seats,
            pieces,
            sites,
            forms: Vec::new(),
            consequences,
            opening_draw,
            dice,
            die_square,
            collisions,
            open_paths,
        };
        analysis.forms = analysis.unroll_all(occupancy.as_ref(), source.definition.is_some());
        Ok(Some(analysis))
    }

    fn unroll_all(&self, occupancy: Option<&Occupancy>, is_from_definition: bool) -> Vec<BlockForm> {
        let (rules, board, pieces) = (&*self.rules, &self.board, &self.pieces);
        let (mut fuel, mut sites) = (UNROLL_FUEL, self.sites.borrow_mut());
        let mut unroller =
            Unroller { rules, board, pieces, sites: &mut sites, die: self.die_square, fuel: &mut fuel };
        let draws = |player| self.opening_draw.as_ref().is_some_and(|draw| draw.player == player);
        let mut forms = Vec::new();
        for owner in rules.roles.ids().filter(|&player| rules.roles[player].pieces_move && !draws(player)) {
            for (kind, piece) in rules
                .pieces
                .iter()
                .filter(|(kind, _)| !sown_types(rules).iter().skip(1).any(|sown| sown == kind))
            {
                let is_movers = |other| other == owner || piece.is_shared && rules.is_side(owner);
                let may_stand_on = |&site: &usize| {
                    let square = board.squares[site];
                    // A designer may set up a definition's pieces anywhere on its board.
                    let is_anywhere = is_from_definition
                        && site < board.main_size
                        && !rules.presentation.is_generated(kind);
                    let is_found = |occupancy: &Occupancy| {
                        occupancy
                            .contents(square)
                            .flatten()
                            .any(|other| other.kind == kind && is_movers(other.owner))
                    };
                    rules.board.is_live(square) && (is_anywhere || occupancy.is_none_or(is_found))
                };
                let on_board = board.set_of((0..board.size()).filter(may_stand_on));
                let exists = !pieces.matching(|other, own| own == kind && is_movers(other)).is_none();
                let moves =
                    piece.moves.iter().filter(|_| exists).map(|block| (block, false, on_board.clone()));
                let is_stored = pieces.id(owner, kind).is_some()
                    && occupancy.is_none_or(|occupancy| occupancy.may_be_in_store(owner, kind));
                let starts = |drop: &zrf_rules::program::DropBlock| {
                    board.set_of(drop.starts(&rules.board, owner).filter_map(|square| board.sites[square]))
                };
                let drops =
                    piece.drops.iter().filter(|_| is_stored).map(|drop| (&drop.block, true, starts(drop)));
                for (block, is_drop, starts) in moves.chain(drops).filter(|(.., starts)| !starts.is_clear()) {
                    let has_looped = self.open_path(block.id).is_some_and(|path| path.slides);
                    let run =
                        Run { block, owner, is_drop, starts: &starts, has_looped, is_attack_test: false };
                    forms.push(form_of(run, tests_attacks_in(rules, block), |run| unroller.unroll(run)));
                }
            }
        }
        forms.retain(|form| !form.has_only(|_| false) || form.tests_attacks);
        forms
    }

    fn open_path(&self, block: BlockId) -> Option<&OpenPath> {
        let mut paths = self.open_paths.iter().flat_map(|(_, paths)| paths);
        paths.find(|path| path.piece == block.piece && path.blocks.contains(&block.index))
    }

    /// Has the paths of these pieces written leg by leg, as far as they can be. It tells whether there were any.
    pub fn follow_legs_of(&mut self, kinds: &BTreeSet<PieceType>) -> bool {
        let Self { board, pieces, die_square: die, open_paths: Some((rules, _)), .. } = &*self else {
            return false;
        };
        let (mut fuel, mut sites) = (UNROLL_FUEL, self.sites.borrow_mut());
        let mut unroller = Unroller { rules, board, pieces, sites: &mut sites, die: *die, fuel: &mut fuel };
        let path_of = |form: &BlockForm| {
            let path = self.open_path(form.block).filter(|path| is_better_by_legs(path));
            path.filter(|_| kinds.contains(&form.kind()) && !rules.is_random(form.owner))
        };
        let key = |form: &BlockForm| (form.owner, path_of(form).map(std::ptr::from_ref));
        let mut forms = Vec::new();
        for group in self.forms.chunk_by(|one, other| key(one) == key(other)) {
            match path_of(&group[0]).and_then(|path| by_legs(&mut unroller, group, &path.codes)) {
                Some(form) => forms.push(form),
                None => forms.extend(group.iter().cloned()),
            }
        }
        let changed: BTreeSet<_> = forms.iter().filter(|form| form.is_by_legs).map(BlockForm::kind).collect();
        // The other blocks of those pieces may now be light enough.
        for form in
            forms.iter_mut().filter(|form| changed.contains(&form.kind()) && form.before_demotion.is_some())
        {
            (form.unrolled_in_test, form.unrolled) =
                (form.before_demotion.clone(), form.before_demotion.take());
        }
        self.forms = forms;
        !changed.is_empty()
    }

    /// Has the blocks written as programs that would be longer unrolled. It tells whether there were any.
    pub fn demote_heavier_than(&mut self, limit: usize) -> bool {
        let length = |form: &BlockForm| self.rules.block(form.block).instructions().count();
        let keys: Vec<_> =
            self.forms.iter().map(|form| (form.owner, form.kind(), form.move_type, length(form))).collect();
        let mut has_changed = false;
        for (form, key @ &(.., length)) in self.forms.iter_mut().zip(&keys).filter(|_| self.dice.is_none()) {
            // An instruction takes about as much text as two tests, and blocks of one length are likely to share a loop.
            let alike = keys.iter().filter(|&other| other == key).count();
            let is_plain = self.rules.block(form.block).intrinsics().next().is_none()
                && !self.rules.is_random(form.owner);
            // In an attack test a program would run in full, where most such blocks unroll to nothing.
            if is_plain
                && !form.tests_attacks
                && !form.is_by_legs
                && form.weight() * alike > limit.max(2 * length)
            {
                (form.before_demotion, form.unrolled_in_test, has_changed) =
                    (form.unrolled.take(), None, true);
            }
        }
        has_changed
    }
}

fn form_of(run: Run, tests_attacks: bool, mut unroll: impl FnMut(Run) -> Option<Unrolled>) -> BlockForm {
    let unrolled = unroll(run).map(Rc::new);
    let unrolled_in_test = if tests_attacks && !run.is_drop {
        unroll(Run { is_attack_test: true, ..run }).map(Rc::new)
    } else {
        unrolled.clone()
    };
    BlockForm {
        block: run.block.id,
        move_type: run.block.move_type,
        owner: run.owner,
        is_drop: run.is_drop,
        starts: run.starts.clone(),
        unrolled,
        unrolled_in_test,
        before_demotion: None,
        tests_attacks,
        is_by_legs: false,
    }
}

/// A single plain slide is better as Ludii's own `Slide`.
fn is_better_by_legs(path: &OpenPath) -> bool {
    path.codes.first().is_some_and(|code| !matches!(&code.legs[..], [leg] if leg.is_plain_slide))
}

/// One form for the blocks of a path, as one player runs them.
fn by_legs(unroller: &mut Unroller, forms: &[BlockForm], codes: &[PathCode]) -> Option<BlockForm> {
    let BlockForm { block, owner, is_drop, ref starts, .. } = forms[0];
    let block = unroller.rules.block(block);
    let run = Run { block, owner, is_drop, starts, has_looped: false, is_attack_test: false };
    let form =
        form_of(run, forms.iter().any(|form| form.tests_attacks), |run| unroller.unroll_by_legs(run, codes));
    (form.unrolled.is_some() && form.unrolled_in_test.is_some())
        .then_some(BlockForm { is_by_legs: true, ..form })
}
