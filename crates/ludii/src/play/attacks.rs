//! Check, and the tests for attack and defence.
//!
//! Ludii's own `is Threatened` sees only where a move lands, and runs the whole rule of play. These ask for the targets
//! of the attacker's moves, where a capture by an effect has a move of its own.

use zrf_rules::{MoveType, PieceType, Player};

use super::selection::{Declared, Filter};
use crate::{
    Writer,
    equipment::View,
    moves::{BlockForm, Occupant, Origin, Purpose},
    text::expression::{FALSE, TRUE, can_move, either, exists, not, together, when},
};

impl Writer<'_> {
    /// Moves to the sites that an owner's pieces attack. With a filter, only some blocks count.
    pub(super) fn attacks_of(
        &self,
        view: View,
        owner: Player,
        purpose: Purpose,
        filter: Option<Filter>,
    ) -> String {
        let attacking = |form: &BlockForm| self.may_attack(form) && filter.is_none_or(|filter| filter(form));
        let is_declared = |form: &&BlockForm| form.owner == owner && self.is_declared_attack(form);
        let declared: Vec<_> = self.forms.iter().filter(is_declared).collect();
        if declared.is_empty() || !self.rules.is_side(owner) || !declared.into_iter().all(attacking) {
            return self.written_moves(view, owner, &attacking, purpose, TRUE);
        }
        self.runs_declared_attacks.set(self.declared() == Declared::Attacks);
        let others = self.written_moves(
            view,
            owner,
            &|form| attacking(form) && !self.is_declared_attack(form),
            purpose,
            TRUE,
        );
        either([self.declared_moves(view, owner), others])
    }

    fn opponents(&self, player: Player) -> impl Iterator<Item = Player> {
        self.rules.roles.ids().filter(move |&owner| {
            !self.rules.are_allies(player, owner) && self.rules.roles[owner].pieces_move
        })
    }

    /// Whether a player's pieces of these types are attacked.
    pub fn is_in_check(&self, view: View, player: Player, kinds: &[PieceType]) -> String {
        let rules = self.rules;
        let is_listed = |form: &BlockForm| rules.priority_rank(form.move_type) < rules.priorities.len();
        // A move of a type without a priority gives no check while its player has one of a type with a priority.
        let checks_by = |owner| {
            let unlisted = if rules.priorities.is_empty() {
                String::new()
            } else {
                self.written_moves(
                    view,
                    owner,
                    &|form| !is_listed(form) && self.may_attack(form),
                    Purpose::Check,
                    TRUE,
                )
            };
            let has_listed_move = if unlisted.is_empty() {
                FALSE.into()
            } else {
                can_move(&self.written_moves(view, owner, &is_listed, Purpose::Play, TRUE))
            };
            match &*has_listed_move {
                FALSE => self.attacks_of(view, owner, Purpose::Check, None),
                _ => either([
                    self.attacks_of(view, owner, Purpose::Check, Some(&is_listed)),
                    when(&not(&has_listed_move), &unlisted),
                ]),
            }
        };
        let attacks = either(self.opponents(player).map(checks_by));
        let royals = self.pieces.matching(|owner, kind| owner == player && kinds.contains(&kind));
        let body = if attacks.is_empty() {
            FALSE.into()
        } else {
            exists(&format!("(sites To {attacks})"), &self.holds(view, "(site)", &royals))
        };
        self.define(
            &format!("{}InCheck", self.seats.role(view, player)),
            "Whether a move could capture one of this player's royal pieces.",
            &body,
            &[],
        )
    }

    /// Moves to the sites that some opponent of a player attacks.
    pub fn threats_to(&self, view: View, player: Player) -> String {
        either(self.opponents(player).map(|owner| self.attacks_of(view, owner, Purpose::AttackTest, None)))
    }

    pub fn is_attacked(
        &self,
        view: View,
        kind: PieceType,
        site: &str,
        move_type: Option<MoveType>,
    ) -> String {
        let test =
            self.attack_test(view, self.opponents(view.player).collect(), (view.player, kind), move_type);
        let comment = "Whether an opponent could capture a piece of the mover's on a site. If none is there, one is put there for the test.";
        self.define("IsAttacked", comment, &test, &[site])
    }

    pub fn is_defended(
        &self,
        view: View,
        kind: PieceType,
        site: &str,
        move_type: Option<MoveType>,
    ) -> String {
        let Some(opponent) = self.rules.first_opponent(view.player) else { return FALSE.into() };
        let allies = self.rules.roles.ids().filter(|&owner| self.rules.are_allies(view.player, owner));
        let test = self.attack_test(view, allies.collect(), (opponent, kind), move_type);
        let comment = "Whether the mover could capture an opponent's piece on a site. If none is there, one is put there for the test.";
        self.define("IsDefended", comment, &test, &[site])
    }

    /// The body of a define about the site `#1`.
    fn attack_test(
        &self,
        view: View,
        attackers: Vec<Player>,
        (owner, kind): (Player, PieceType),
        move_type: Option<MoveType>,
    ) -> String {
        let has_type = |form: &BlockForm| form.has_move_type(move_type);
        let attacks = either(
            attackers
                .iter()
                .map(|&attacker| self.attacks_of(view, attacker, Purpose::AttackTest, Some(&has_type))),
        );
        let Some(stand_in) = self.pieces.id(owner, kind).filter(|_| !attacks.is_empty()) else {
            return FALSE.into();
        };
        let is_own_side = owner == view.player;
        let victims =
            self.pieces.matching(|other, _| self.rules.are_allies(view.player, other) == is_own_side);
        let replace =
            together(["(remove #1)".into(), self.put(view, "#1", &Occupant::new(Origin::New(stand_in)))]);
        let prepare = when(&not(&self.holds(view, "#1", &victims)), &replace);
        can_move(&format!("(do {prepare} next:(if (is In #1 (sites To {attacks})) (pass)))"))
    }
}
