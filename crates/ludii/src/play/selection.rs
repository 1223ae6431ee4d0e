//! Gathers the moves of some blocks for one owner, and decides which of them are declared with their pieces.
//!
//! `(forEach Piece)` runs the moves that each piece is declared with, and is the only way in which Ludii's language can
//! use an expression twice without compiling it twice. No such move may itself run `(forEach Piece)`.

use std::rc::Rc;

use indexmap::IndexMap;
use zrf_rules::{MoveType, PieceType, Player};

use crate::{
    Writer,
    equipment::{PieceId, View},
    moves::{BlockForm, Purpose},
    text::{
        expression::{call, either, followed_by, joined, list, when},
        names::camel_case,
    },
    unroll::Unrolled,
};

/// What the pieces are declared with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Declared {
    /// Their moves, less those that test for attack. This is how games are usually written.
    Moves,
    /// Only their attacks, since the moves are chosen by type, or attack other sites than they lead to.
    Attacks,
}

pub type Filter<'f> = &'f dyn Fn(&BlockForm) -> bool;

impl<'r> Writer<'r> {
    pub fn declared(&self) -> Declared {
        *self.declared.get_or_init(|| {
            let rules = self.rules;
            let selects_by_type = !rules.priorities.is_empty()
                || rules.turns.iter().any(|turn| turn.move_type.is_some())
                || !self.needs.continuations.is_empty();
            let has_shared_piece = rules.pieces.values().any(|piece| piece.is_shared);
            let is_plain = |form: &BlockForm| {
                form.is_drop || !rules.is_side(form.owner) || self.attacks_just_its_targets(form)
            };
            if !selects_by_type && !has_shared_piece && self.forms.iter().all(is_plain) {
                Declared::Moves
            } else {
                Declared::Attacks
            }
        })
    }

    /// Whether the sites that a block's moves lead to in Ludii are just those that they attack, as far as anyone asks.
    fn attacks_just_its_targets(&self, form: &BlockForm) -> bool {
        let victims = &self.needs.attack_targets
            & &self.pieces.matching(|owner, _| !self.rules.are_allies(form.owner, owner));
        if victims.is_none() || form.tests_attacks {
            return victims.is_none() || !self.may_attack(form);
        }
        form.has_only(|step| {
            let may_meet_victim = step.path.contents(step.primary.to, &self.sites.borrow()).meets(&victims);
            let attacked = self.as_attacks(form.owner, step).into_iter().map(|attack| attack.primary.to);
            step.intrinsic.is_none() && attacked.eq(may_meet_victim.then_some(step.primary.to))
        })
    }

    pub fn may_attack(&self, form: &BlockForm) -> bool {
        let never_attacks = |unrolled: &Option<Rc<Unrolled>>| {
            unrolled.as_ref().is_some_and(|unrolled| {
                unrolled.moves.iter().all(|step| self.as_attacks(form.owner, step).is_empty())
            })
        };
        let is_own = self.pieces.id(form.owner, form.kind()).is_some();
        let is_harmless = never_attacks(&form.before_demotion)
            || never_attacks(&form.unrolled) && never_attacks(&form.unrolled_in_test);
        is_own && !form.is_drop && !self.needs.attack_targets.is_none() && !is_harmless
    }

    /// Whether a block is among the attacks that its piece is declared with. Those are the same for every purpose.
    pub(super) fn is_declared_attack(&self, form: &BlockForm) -> bool {
        let priorities = &self.rules.priorities;
        let always_checks =
            priorities.is_empty() || self.rules.priority_rank(form.move_type) < priorities.len();
        self.may_attack(form) && !form.tests_attacks && always_checks
    }

    /// The moves that a piece is declared with, for these owners.
    pub fn generator(&self, ids: &[PieceId]) -> String {
        let Some(&first) = ids.first() else { return String::new() };
        let (kind, owners) =
            (self.pieces[first].kind, ids.iter().map(|&id| self.pieces[id].owner).collect::<Vec<_>>());
        match self.declared() {
            Declared::Moves => {
                self.shared_text(kind, false, &owners, &|form| !form.tests_attacks, Purpose::Play)
            }
            Declared::Attacks if self.runs_declared_attacks.get() => self.shared_text(
                kind,
                false,
                &owners,
                &|form| self.is_declared_attack(form),
                Purpose::AttackTest,
            ),
            Declared::Attacks => String::new(),
        }
    }

    fn forms_of(&self, owner: Player, kind: PieceType, is_drop: bool, filter: Filter) -> Vec<&BlockForm> {
        self.forms
            .iter()
            .filter(|form| (form.owner, form.kind(), form.is_drop) == (owner, kind, is_drop) && filter(form))
            .collect()
    }

    /// One text for whichever of the owners is the mover: what they have in common, and then what they do not.
    fn shared_text(
        &self,
        kind: PieceType,
        is_drop: bool,
        owners: &[Player],
        filter: Filter,
        purpose: Purpose,
    ) -> String {
        let items_of =
            |view: View| self.move_items(&self.forms_of(view.player, kind, is_drop, filter), view, purpose);
        let each: Vec<_> =
            owners.iter().map(|&player| items_of(View { player, is_relative: true })).collect();
        let is_common = |item: &String| each.iter().all(|items| items.contains(item));
        let own = self
            .seats
            .by_mover(owners, |view| either(items_of(view).into_iter().filter(|item| !is_common(item))));
        let moves =
            either(each.first().into_iter().flatten().filter(|item| is_common(item)).cloned().chain([own]));
        self.seats.by_mover(owners, |view| self.finished(view, kind, is_drop, &moves, purpose))
    }

    fn finished(&self, view: View, kind: PieceType, is_drop: bool, moves: &str, purpose: Purpose) -> String {
        if purpose != Purpose::Play {
            return moves.into();
        }
        let moves = followed_by(&self.with_consequences(view, kind, is_drop, moves), &self.note_piece(kind));
        if is_drop { self.while_in_store(view, kind, &moves) } else { moves }
    }

    /// The moves of one type of piece, as a define. `is_relative` tells whether the owner is the mover where it stands.
    fn piece_text(
        &self,
        view: View,
        kind: PieceType,
        is_drop: bool,
        filter: Filter,
        purpose: Purpose,
    ) -> String {
        let forms = self.forms_of(view.player, kind, is_drop, filter);
        let Some(first) = forms.first() else { return String::new() };
        let body = if view.is_relative {
            let has_moves = |&side: &Player| !self.forms_of(side, kind, is_drop, filter).is_empty();
            self.shared_text(
                kind,
                is_drop,
                &self.seats.sides.iter().copied().filter(has_moves).collect::<Vec<_>>(),
                filter,
                purpose,
            )
        } else {
            self.finished(view, kind, is_drop, &either(self.move_items(&forms, view, purpose)), purpose)
        };
        let common_type =
            first.move_type.filter(|&move_type| forms.iter().all(|form| form.move_type == Some(move_type)));
        let sort = match (purpose, is_drop) {
            (Purpose::Play, true) => "Drops",
            (Purpose::Play, false) if self.declared() == Declared::Moves && view.is_relative => {
                "SpecialMoves"
            }
            (Purpose::Play, false) => "Moves",
            _ => "Attacks",
        };
        let name =
            [camel_case(&self.rules.names.pieces[kind]), self.type_word(common_type), sort.into()].concat();
        self.define(&name, "", &body, &[])
    }

    fn type_word(&self, move_type: Option<MoveType>) -> String {
        move_type.map_or(String::new(), |move_type| camel_case(&self.rules.names.move_types[move_type]))
    }

    /// `(forEach Piece)` for an owner, who is the mover within it.
    pub fn declared_moves(&self, view: View, owner: Player) -> String {
        call("forEach Piece", &[&self.role_argument(view, owner)])
    }

    fn role_argument(&self, view: View, owner: Player) -> String {
        Some(self.seats.role(view, owner)).filter(|role| role != "Mover").unwrap_or_default()
    }

    /// The moves on the board of some of an owner's blocks, written out. `only` is a condition on `(from)`.
    pub fn written_moves(
        &self,
        view: View,
        owner: Player,
        filter: Filter,
        purpose: Purpose,
        only: &str,
    ) -> String {
        let mut names_by_moves = IndexMap::<_, Vec<_>>::new();
        for id in self.pieces.ids().filter(|&id| self.pieces[id].count == 1) {
            let (component, is_shared) =
                (&self.pieces[id], self.rules.pieces[self.pieces[id].kind].is_shared);
            if component.owner == owner || is_shared && purpose == Purpose::Play && self.rules.is_side(owner)
            {
                // Ludii makes a piece's owner the mover, unless it is neutral.
                let is_mover = if self.rules.is_side(component.owner) {
                    component.owner == owner
                } else {
                    view.is_relative && view.player == owner
                };
                let moves = when(
                    only,
                    &self.piece_text(
                        View { player: owner, is_relative: is_mover },
                        component.kind,
                        false,
                        filter,
                        purpose,
                    ),
                );
                let role = self.role_argument(view, component.owner);
                names_by_moves.entry((moves, role)).or_default().push(format!("\"{}\"", component.name));
            }
        }
        let for_each = |((moves, role), names): ((String, String), Vec<String>)| {
            call(
                "forEach Piece",
                &[&if names.len() == 1 { joined(names) } else { list(names) }, &moves, &role],
            )
        };
        either(names_by_moves.into_iter().filter(|((moves, _), _)| !moves.is_empty()).map(for_each))
    }

    pub fn drops(&self, view: View, owner: Player, filter: Filter) -> String {
        let view = View { player: owner, is_relative: view.is_relative && view.player == owner };
        either(self.rules.pieces.ids().map(|kind| self.piece_text(view, kind, true, filter, Purpose::Play)))
    }
}
