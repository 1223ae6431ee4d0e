//! Xiangqi's rule against perpetual chase. It follows [`ChaseRule`] test by test.
//!
//! Once a position has been repeated, the moves of the cycle and the one before them are taken back one by one, on a
//! copy of the board. Other positions are tried with `do`, and the sites in question are held in variables.

use zrf_rules::{ChaseRule, Passing, PieceType, Player};

use super::CAPTURED_NOW;
use crate::{
    Writer,
    equipment::View,
    moves::{BlockForm, Purpose},
    text::expression::{
        FALSE, and, can_move, choose, either, exists, followed_by, in_order, item_of, length_of, not, or,
        plus, remember, set_var, together, var, when,
    },
};

/// The ends of every move of the game, and the piece that it has captured or else 0.
const ORIGINS: &str = "moveOrigins";
const TARGETS: &str = "moveTargets";
const CAPTURES: &str = "moveCaptures";
/// The index of the move that is being looked at.
const MOVE: &str = "chaseMove";
/// The site of the piece that may be chased, or -1 once it is known not to be.
const VICTIM: &str = "victim";
const ATTACKER: &str = "attacker";
const DEFENDER: &str = "defender";

/// Whether a condition holds once some effects have been applied.
fn after(effects: &str, condition: &str) -> String {
    can_move(&format!("(do {effects} next:(if {condition} (pass)))"))
}

/// Whether a condition holds for some site of a region, which it finds in a variable.
fn for_some(variable: &str, region: &str, condition: &str) -> String {
    exists(region, &after(&set_var(variable, "(site)"), condition))
}

fn capturing(from: &str, to: &str) -> String {
    format!("(and (remove {to}) (fromTo (from {from}) (to {to})))")
}

fn adding(what: &str, site: &str) -> String {
    format!("(add (piece {what}) (to {site}))")
}

fn of_move(record: &str) -> String {
    item_of(record, &var(MOVE))
}

fn taking_back() -> String {
    let [origin, target, captured] = [ORIGINS, TARGETS, CAPTURES].map(of_move);
    together([
        format!("(fromTo (from {target}) (to {origin}))"),
        when(&format!("(> {captured} 0)"), &adding(&captured, &target)),
    ])
}

/// Puts the attacker and the victim back where they stand after the move.
fn restoring() -> String {
    let sites = [ATTACKER, VICTIM];
    let additions = sites.map(|name| adding(&var(&format!("{name}Piece")), &var(name)));
    together(sites.map(|name| format!("(remove {})", var(name))).into_iter().chain(additions))
}

impl Writer<'_> {
    pub(super) fn record_for_chase(&self) -> String {
        let captured = format!("(if (> {} 0) {} 0)", length_of(CAPTURED_NOW), item_of(CAPTURED_NOW, "0"));
        let records =
            [remember(ORIGINS, "(last From)"), remember(TARGETS, "(last To)"), remember(CAPTURES, captured)];
        together(records.into_iter().filter(|_| self.rules.repetition.chase.is_some()))
    }

    /// Whether a player has threatened one and the same piece with every move of the cycle.
    pub(super) fn is_chasing(&self, side: Player) -> String {
        let rules = self.rules;
        let (Some(rule), Some(opponent), true) =
            (&rules.repetition.chase, rules.first_opponent(side), rules.is_side(side))
        else {
            return FALSE.into();
        };
        let only_travels = |form: &BlockForm| {
            !form.is_drop
                && form.has_only(|step| {
                    step.legs.len() == 1
                        && !step.primary.is_copy
                        && step.changes.is_empty()
                        && step.promotion.is_none()
                })
        };
        let is_plain =
            self.seats.alternates && rules.options.pass_turn == Passing::Never && self.consequences.is_none();
        if !is_plain
            || !self.needs.continuations.is_empty()
            || !self.pieces.attributes.is_empty()
            || !self.forms.iter().all(only_travels)
        {
            self.refuse_repetition("the rule against perpetual chase, among moves with further effects");
            return FALSE.into();
        }
        let chase = Chase { writer: self, rule, side, opponent };
        let (index, victim, moves) = (var(MOVE), var(VICTIM), length_of(TARGETS));
        let follow = when(&format!("(= {victim} {})", of_move(TARGETS)), &set_var(VICTIM, of_move(ORIGINS)));
        let is_own_move = chase.holds(&of_move(TARGETS), |owner, _| owner == side);
        let pass = in_order([
            choose(&is_own_move, &when(&not(&chase.is_threatened()), &set_var(VICTIM, -1)), &follow),
            taking_back(),
            set_var(MOVE, plus(&index, -1)),
        ]);
        let goes_on =
            format!("(and (>= {victim} 0) (>= {index} (max 0 (- {moves} (+ {} 1)))))", self.cycle_length());
        let replay = in_order([set_var(MOVE, plus(&moves, -1)), format!("(while {goes_on} {pass})")]);
        let is_chased = after(&followed_by(&set_var(VICTIM, "(site)"), &replay), &format!("(>= {victim} 0)"));
        let body =
            and([self.is_repeated(), exists(&chase.sites_with(|owner, _| owner == opponent), &is_chased)]);
        let comment = "Whether this player has threatened one piece with every move of the repeated cycle.";
        self.define(&format!("{}IsChasing", self.seats.fixed_role(side)), comment, &body, &[])
    }
}

/// The tests on the position after one of a player's moves.
struct Chase<'c, 'r> {
    writer: &'c Writer<'r>,
    rule: &'c ChaseRule,
    side: Player,
    opponent: Player,
}

impl Chase<'_, '_> {
    fn holds(&self, site: &str, is_wanted: impl Fn(Player, PieceType) -> bool) -> String {
        self.writer.holds(View::absolute(self.side), site, &self.writer.pieces.matching(is_wanted))
    }

    fn sites_with(&self, is_wanted: impl Fn(Player, PieceType) -> bool) -> String {
        format!("(forEach (sites Board) if:{})", self.holds("(site)", is_wanted))
    }

    fn is_royal_type(&self, owner: Player, kind: PieceType) -> bool {
        self.writer.rules.roles[owner].royal.contains(&kind)
    }

    fn is_royal(&self, site: &str) -> String {
        self.holds(site, |owner, kind| self.is_royal_type(owner, kind))
    }

    fn attackers(&self, site: &str) -> String {
        let moves =
            either(self.writer.seats.sides.iter().map(|&owner| {
                self.writer.attacks_of(View::absolute(owner), owner, Purpose::AttackTest, None)
            }));
        let body = format!("(sites From (do {moves} ifAfterwards:(= (last To) #1)))");
        self.writer.define(
            "AttackersOf",
            "The sites of the pieces that could capture on a site.",
            &body,
            &[site],
        )
    }

    fn attacks(&self, from: &str, to: &str) -> String {
        format!("(is In {from} {})", self.attackers(to))
    }

    /// Whether taking away the piece on a site would let another attack a royal piece of the opponent's, or else of the side's.
    fn shields(&self, site: &str, owner: Player) -> String {
        let (royal, checker) = (var("royal"), var("checker"));
        let is_new = after(&adding(&var("shieldPiece"), "#1"), &not(&self.attacks(&checker, &royal)));
        let royals = self.sites_with(|other, kind| other == owner && self.is_royal_type(other, kind));
        let is_uncovered = for_some("royal", &royals, &for_some("checker", &self.attackers(&royal), &is_new));
        let body = and([
            "(is Occupied #1)".into(),
            after(&together([set_var("shieldPiece", "(what at:#1)"), "(remove #1)".into()]), &is_uncovered),
        ]);
        let name = format!("Shields{}", self.writer.seats.fixed_role(owner));
        self.writer.define(
            &name,
            "Whether the piece on a site keeps an attack off this player's royal piece.",
            &body,
            &[site],
        )
    }

    fn has_become_a_screen(&self, site: &str) -> String {
        let shields = self.shields(site, self.opponent);
        and([shields.clone(), not(&after(&taking_back(), &shields))])
    }

    fn can_be_chased(&self) -> String {
        let victim = var(VICTIM);
        let is_at_home = format!(
            "(is In {victim} {})",
            self.writer.zone(View::absolute(self.side), self.rule.home, self.opponent)
        );
        and([
            not(&self.is_royal(&victim)),
            or([self.holds(&victim, |_, kind| self.rule.classes[kind].is_some()), not(&is_at_home)]),
        ])
    }

    fn is_threatened(&self) -> String {
        let note_pieces = together(
            [ATTACKER, VICTIM]
                .map(|name| set_var(&format!("{name}Piece"), format!("(what at:{})", var(name)))),
        );
        let threatens =
            or([self.is_new_threat(), self.has_lost_a_defender(), self.threatens_by_discovered_check()]);
        for_some(ATTACKER, &self.attackers(&var(VICTIM)), &after(&note_pieces, &threatens))
    }

    fn is_new_threat(&self) -> String {
        let [attacker, victim, defender] = [ATTACKER, VICTIM, DEFENDER].map(var);
        let (classes, kinds) = (&self.rule.classes, || self.writer.rules.pieces.ids());
        let earlier = choose(&format!("(= {attacker} {})", of_move(TARGETS)), &of_move(ORIGINS), &attacker);
        let meets = |own, is_victim: &dyn Fn(PieceType) -> bool| {
            and([
                self.holds(&attacker, |_, kind| kind == own),
                self.holds(&victim, |_, kind| is_victim(kind)),
            ])
        };
        let ranked = kinds().filter(|&own| classes[own].is_some_and(|class| class != ChaseRule::UNRANKED));
        let wins_material = or(ranked.map(|own| meets(own, &|kind| classes[kind] > classes[own])));
        let is_same_type =
            or(kinds().filter(|&own| classes[own].is_some()).map(|own| meets(own, &|kind| kind == own)));
        let offers_exchange =
            and([is_same_type, self.attacks(&victim, &attacker), not(&self.shields(&victim, self.opponent))]);

        let faces_royal = after(
            &capturing(&defender, &victim),
            &exists(&self.attackers(&victim), &self.is_royal("(site)")),
        );
        let is_stopped = choose(
            &self.is_royal(&defender),
            &faces_royal,
            &after(&restoring(), &self.shields(&defender, self.opponent)),
        );
        let is_defended = after(
            &capturing(&attacker, &victim),
            &for_some(DEFENDER, &self.attackers(&victim), &not(&is_stopped)),
        );
        and([
            self.holds(&attacker, |_, kind| classes[kind].is_some()),
            self.can_be_chased(),
            not(&after(&taking_back(), &self.attacks(&earlier, &victim))),
            or([wins_material, and([not(&offers_exchange), not(&is_defended)])]),
        ])
    }

    fn has_lost_a_defender(&self) -> String {
        let [attacker, victim, defender] = [ATTACKER, VICTIM, DEFENDER].map(var);
        let replace =
            together([format!("(remove {victim})"), adding(&format!("(what at:{attacker})"), &victim)]);
        let is_pinned_now = after(&restoring(), &self.has_become_a_screen(&defender));
        and([
            self.can_be_chased(),
            not(&self.shields(&attacker, self.side)),
            after(&replace, &for_some(DEFENDER, &self.attackers(&victim), &is_pinned_now)),
        ])
    }

    fn threatens_by_discovered_check(&self) -> String {
        let [attacker, victim, defender] = [ATTACKER, VICTIM, DEFENDER].map(var);
        let is_safe = after(
            &capturing(&defender, &victim),
            &format!("(= 0 (count Sites in:{}))", self.attackers(&victim)),
        );
        let is_taken_back =
            for_some(DEFENDER, &self.attackers(&victim), &and([self.is_royal(&defender), is_safe]));
        and([
            self.has_become_a_screen(&attacker),
            not(&after(&capturing(&attacker, &victim), &is_taken_back)),
        ])
    }
}
