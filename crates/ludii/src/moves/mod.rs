//! The moves of the pieces.
//!
//! Each block is [unrolled](crate::unroll), and its moves are written in the first of three ways that can hold them:
//!
//! 1. as Ludii's own [ludemes], such as `Slide`;
//! 2. [directly](direct), each under its conditions, and within [loops] if a definition's path slides;
//! 3. if the block cannot be unrolled or would be too long, as a [program] with loops and variables.

mod actions;
mod direct;
mod duplicates;
mod effects;
mod fitting;
mod loops;
mod ludemes;
mod patterns;
mod program;
mod program_conditions;
mod program_moves;
mod rerolling;
mod scope;
mod side_effects;
mod sorts;
mod sowing;
mod surround;
mod walks;

use std::{cell::Cell, rc::Rc};

use fixedbitset::FixedBitSet;
use zrf_rules::{BlockId, MoveType, PieceType, Player, interpreter::Effect, intrinsic::Intrinsic};

pub use self::{
    effects::{Occupant, Origin},
    scope::Scope,
    side_effects::Consequences,
    sowing::sown_types,
};
use crate::{
    Technique, Writer,
    equipment::{Store, View},
    text::expression::{either, when},
    translation::MAX_IDIOMATIC_LENGTH,
    unroll::{Anchor, Change, Domains, Formula, Leg, Site, Unrolled, UnrolledMove, Variable},
};

/// A block as one player runs it.
#[derive(Clone)]
pub struct BlockForm {
    pub block: BlockId,
    pub move_type: Option<MoveType>,
    pub owner: Player,
    pub is_drop: bool,
    /// The sites that it can start on.
    pub starts: FixedBitSet,
    /// `None` if it is written as a program.
    pub unrolled: Option<Rc<Unrolled>>,
    /// The same within an attack test.
    pub unrolled_in_test: Option<Rc<Unrolled>>,
    /// What it unrolls to, if it is written as a program only because that is shorter.
    pub before_demotion: Option<Rc<Unrolled>>,
    /// Whether it asks if a square is attacked or defended.
    pub tests_attacks: bool,
    /// Whether it stands for all the blocks of a definition's path, and has its moves from the path's code.
    pub is_by_legs: bool,
}

impl BlockForm {
    pub fn kind(&self) -> PieceType {
        self.block.piece
    }

    /// Whether it runs when moves are restricted to `wanted`.
    pub fn has_move_type(&self, wanted: Option<MoveType>) -> bool {
        wanted.is_none() || self.move_type == wanted
    }

    /// Whether it is unrolled, and each of its moves passes a test.
    pub fn has_only(&self, is_wanted: impl Fn(&UnrolledMove) -> bool) -> bool {
        self.unrolled.as_ref().is_some_and(|unrolled| unrolled.moves.iter().all(is_wanted))
    }

    /// About how many tests and actions its moves take to write one by one.
    pub fn weight(&self) -> usize {
        let moves = self.unrolled.as_ref().map_or(&[][..], |unrolled| &unrolled.moves);
        let of_move = |(index, step): (usize, &UnrolledMove)| {
            let shared =
                index.checked_sub(1).map_or(0, |previous| moves[previous].path.common_length(&step.path));
            let tests = step.path.conjuncts[shared..]
                .iter()
                .chain(step.changes.iter().map(|change| &change.condition));
            tests.map(Formula::size).sum::<usize>() + step.changes.len() + 2 * step.legs.len() + 1
        };
        moves.iter().enumerate().map(of_move).sum()
    }
}

/// What moves are generated for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Purpose {
    Play,
    /// To find the sites that they attack. Each move then leads to such a site, and is never made.
    Check,
    /// The same for `attacked?` and `defended?`, within which further such tests are false.
    AttackTest,
}

impl<'r> Writer<'r> {
    /// The moves of some blocks, which are all of one owner and type, and all drops or none. They may be sorted into
    /// those that other owners share and those that they do not.
    pub fn move_items(&self, forms: &[&BlockForm], view: View, purpose: Purpose) -> Vec<String> {
        let Some(first) = forms.first() else { return Vec::new() };
        let key = (forms.iter().map(|form| form.block).collect::<Vec<_>>(), view, purpose);
        if let Some(known) = self.move_texts.borrow().get(&key) {
            return known.clone();
        }
        let (mut moves, mut programs, mut items) = (Vec::new(), Vec::new(), Vec::new());
        for &form in forms {
            let unrolled =
                if purpose == Purpose::AttackTest { &form.unrolled_in_test } else { &form.unrolled };
            match (self.rules.block(form.block).intrinsics().next(), unrolled) {
                (Some(Intrinsic::Sow(sowing)), _) => items.push(self.sowing_moves(form, sowing, view)),
                (_, None) => programs.push(form),
                (_, Some(unrolled)) if purpose == Purpose::Play => {
                    moves.extend(unrolled.moves.iter().flat_map(|step| self.by_promotion(form, step)))
                }
                (_, Some(unrolled)) => {
                    moves.extend(unrolled.moves.iter().flat_map(|step| self.as_attacks(form.owner, step)))
                }
            }
        }
        let mut starts = first.starts.clone();
        forms.iter().for_each(|form| starts.union_with(&form.starts));
        let (surrounding, plain): (Vec<_>, Vec<_>) = moves.iter().partition(|step| step.intrinsic.is_some());
        items.extend(self.unrolled_items(first, view, &starts, &plain));
        items.extend(surrounding.first().and_then(|step| step.intrinsic.as_deref()).map(|intrinsic| {
            self.with_surround(
                first,
                intrinsic,
                view,
                &either(self.unrolled_items(first, view, &starts, &surrounding)),
            )
        }));
        items.extend(self.program_items(&programs, view, purpose));
        items.retain(|item| !item.is_empty());
        self.move_texts.borrow_mut().insert(key, items.clone());
        items
    }

    fn unrolled_items(
        &self,
        form: &BlockForm,
        view: View,
        starts: &FixedBitSet,
        moves: &[&UnrolledMove],
    ) -> Vec<String> {
        let uses_indices = Cell::new(false);
        let names = vec![(Site::START, if form.is_drop { "(site)" } else { "(from)" })];
        let scope = Scope {
            writer: self,
            view,
            kind: form.kind(),
            names,
            domains: Domains::new(starts.clone()),
            uses_indices: &uses_indices,
        };
        let (looping, plain): (Vec<_>, Vec<_>) =
            moves.iter().partition(|step| step.path.bindings().next().is_some());
        let (mut items, others) = scope.ludemes(&plain);
        let domain = |step: &UnrolledMove| step.path.domains.of(Anchor::Start).clone();
        let direct = |group: &[&UnrolledMove]| {
            if !form.is_drop {
                return scope.direct(group);
            }
            let mut sites = domain(group[0]);
            group.iter().for_each(|step| sites.union_with(&domain(step)));
            let scope = Scope { domains: Domains::new(sites.clone()), ..scope.clone() };
            match scope.direct(group) {
                moves if moves.is_empty() => moves,
                moves => format!("(forEach Site {} {moves})", self.region(&sites)),
            }
        };
        // Blocks of drops may start on different sites.
        let start_alike = |one: &&UnrolledMove, other: &&UnrolledMove| {
            !form.is_drop || domain(one) == domain(other) || self.start_alike(form, starts)
        };
        items.extend(others.chunk_by(start_alike).map(direct));
        let (paths, length_of_paths) = scope.paths(&looping, direct);
        let length = items.iter().map(String::len).sum::<usize>() + length_of_paths;
        items.extend(paths);
        let is_long = |step: &&UnrolledMove| {
            step.changes.iter().map(|change| change.condition.size()).sum::<usize>() > patterns::MAX_EXTRAS
        };
        let is_enumerated =
            length > MAX_IDIOMATIC_LENGTH || form.is_drop && moves.iter().any(|step| step.is_from_loop);
        if uses_indices.get() || is_enumerated || others.iter().any(|step| step.is_from_loop || is_long(step))
        {
            self.note_technique(form.kind(), Technique::Ground);
        }
        items
    }

    /// Whether all the drops of a piece start on the same sites.
    fn start_alike(&self, form: &BlockForm, starts: &FixedBitSet) -> bool {
        let siblings = self
            .forms
            .iter()
            .filter(|other| other.is_drop && (other.owner, other.kind()) == (form.owner, form.kind()));
        siblings.into_iter().all(|other| other.starts == *starts)
    }

    /// The move once for each of its promotions, unless one text can offer them all.
    fn by_promotion(&self, form: &BlockForm, step: &UnrolledMove) -> Vec<UnrolledMove> {
        let Some((site, kinds)) = &step.promotion else { return vec![step.clone()] };
        let travels =
            step.primary.to == *site && step.primary.from == Some(Site::START) && step.legs.len() <= 1;
        let keeps_owner = step
            .changes
            .iter()
            .flat_map(|change| &change.effects)
            .all(|effect| matches!(effect, Effect::SetAttribute(..) | Effect::Capture));
        let is_shared = self.rules.pieces[form.kind()].is_shared;
        if travels
            && keeps_owner
            && !is_shared
            && step.path.bindings().all(|binding| binding.variable != Variable::Value)
            && !self.rules.options.recycle_promotions
            && self.rules.is_side(form.owner)
        {
            return vec![step.clone()];
        }
        kinds
            .iter()
            .map(|&kind| UnrolledMove { promotion: Some((*site, [kind].into())), ..step.clone() })
            .collect()
    }

    /// A bare move to each site that a move attacks, as far as a piece may stand there whose safety is ever in question.
    pub fn as_attacks(&self, owner: Player, step: &UnrolledMove) -> Vec<UnrolledMove> {
        let sites = self.sites.borrow();
        let victims = &self.needs.attack_targets
            & &self.pieces.matching(|other, _| !self.rules.are_allies(owner, other));
        let counts = |change: &&Change| {
            !self.rules.options.attacks_only_by_landing && change.effects.contains(&Effect::Capture)
        };
        let by_effect = step
            .changes
            .iter()
            .filter(counts)
            .filter(|change| step.legs.iter().all(|leg| leg.to != change.site));
        let paths = by_effect
            .filter_map(|change| Some((change.site, step.path.assuming(&change.condition, &sites)?)));
        let attacks = step.legs.iter().map(|leg| (leg.to, step.path.clone())).chain(paths);
        let bare = |(to, path)| {
            let primary = Leg { from: Some(Site::START), to, is_copy: false };
            UnrolledMove {
                path,
                legs: vec![primary],
                primary,
                changes: Vec::new(),
                promotion: None,
                continuation: None,
                intrinsic: None,
                ..*step
            }
        };
        attacks.filter(|(site, path)| path.contents(*site, &sites).meets(&victims)).map(bare).collect()
    }

    /// The site of a hand that a piece is dropped from, unless its supply is unlimited.
    pub fn drop_origin(&self, view: View, kind: PieceType) -> Option<String> {
        let site = self.hands.site(self.seats, self.pieces, view, self.pieces.id(view.player, kind)?)?;
        Some(if self.board.is_on_vertices() { format!("Cell {site}") } else { site })
    }

    /// The drops, while the store has a piece.
    pub fn while_in_store(&self, view: View, kind: PieceType, drops: &str) -> String {
        let id = self.pieces.id(view.player, kind).filter(|&id| self.hands.store(id) != Store::Unused);
        id.map_or(String::new(), |id| when(&self.has_in_store(view, id), drops))
    }
}
