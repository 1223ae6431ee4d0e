//! Lowers the legs and effects of a move to Ludii's actions, and writes the move round them.
//!
//! Ludii applies the effects of a move before its piece goes, so a piece that arrives changed is changed on its origin.

use std::collections::BTreeMap;

use zrf_rules::interpreter::Effect;

use super::{
    effects::{Occupant, Origin},
    scope::Scope,
};
use crate::{
    equipment::{PieceId, View},
    text::expression::{FALSE, and, call, followed_by, list, together, when},
    unroll::{Change, Leg, Site, UnrolledMove},
};

/// How Ludii carries out a move.
#[derive(Clone, PartialEq)]
pub enum Mechanism {
    /// Its own action takes the piece from one site to the other.
    Travel { captures_on_landing: bool },
    /// Its own action adds this piece from an unlimited supply.
    Add(String),
    /// The player selects a site, and then this one if it is not the target. All else is an effect.
    Select(Option<String>),
}

#[derive(Clone, PartialEq)]
pub struct Actions {
    pub mechanism: Mechanism,
    /// What the stores must hold.
    pub requirement: String,
    before: String,
    after: String,
    /// The pieces that it may promote to.
    choices: Vec<String>,
}

/// What the changes of one site make of the piece there.
struct Outcome {
    captured: Vec<Occupant>,
    result: Option<Occupant>,
}

/// The square that a player points to after the origin: where the piece lands, or else the one that it acts on.
pub fn target(step: &UnrolledMove) -> Site {
    let acted_on = step
        .changes
        .iter()
        .find(|change| change.site != step.primary.to && change.condition.as_constant().is_some());
    acted_on.filter(|_| step.legs.is_empty()).map_or(step.primary.to, |change| change.site)
}

impl Actions {
    pub fn names(&self, site: &str) -> bool {
        self.before.contains(site)
    }

    /// The `apply` of a ludeme's `to`. `may_capture` tells whether the target can be occupied.
    pub fn effects(&self, scope: &Scope, may_capture: bool) -> String {
        let captures = may_capture && self.mechanism == Mechanism::Travel { captures_on_landing: true };
        together([
            if captures { scope.writer.capture(scope.view, "(to)") } else { String::new() },
            self.before.clone(),
        ])
    }

    /// The move from one site to another, for a mechanism that selects them.
    pub fn selection(&self, from: &str, target: &str) -> String {
        let to = if let Mechanism::Select(Some(other)) = &self.mechanism { other } else { target };
        let select = format!("(move Select {} {})", argument("from", from), argument("to", to));
        if self.before.is_empty() { select } else { format!("(append (and {select} {}))", self.before) }
    }

    /// The move from one site to another.
    pub fn between(&self, scope: &Scope, from: &str, to: &str, may_capture: bool) -> String {
        match &self.mechanism {
            Mechanism::Travel { .. } => {
                let effects = self.effects(scope, may_capture);
                let to = if effects.is_empty() {
                    argument("to", to)
                } else {
                    format!("(to {to} (apply {effects}))")
                };
                format!("(move {} {to})", argument("from", from))
            }
            Mechanism::Add(piece) => format!("(move Add {piece} (to {to}))"),
            Mechanism::Select(_) => self.selection(from, to),
        }
    }

    /// Adds the consequences and the choice of promotion to the moves.
    pub fn completed(&self, moves: &str) -> String {
        let moves = when(&self.requirement, &followed_by(moves, &self.after));
        if self.choices.is_empty() {
            moves
        } else {
            format!("(forEach Value (array {}) {moves})", list(&self.choices))
        }
    }
}

/// `(from X)` or `(to X)`, which is just `(from)` or `(to)` for the site of that name.
pub fn argument(name: &str, site: &str) -> String {
    call(name, &[if site == format!("({name})") { "" } else { site }])
}

struct Lowering<'l, 's, 'r> {
    scope: &'l Scope<'s, 'r>,
    step: &'l UnrolledMove,
    /// How many pieces leave each store, besides the one of the primary leg.
    taken: BTreeMap<PieceId, usize>,
    requirements: Vec<String>,
}

impl<'s, 'r> Scope<'s, 'r> {
    /// The move has at most one promotion, unless its piece is certain to have one owner.
    pub fn actions(&self, step: &UnrolledMove) -> Actions {
        let mut lowering = Lowering { scope: self, step, taken: BTreeMap::new(), requirements: Vec::new() };
        let mut ends = Vec::new();
        for site in step.legs.iter().flat_map(|leg| leg.from.into_iter().chain([leg.to])) {
            if ends.iter().all(|(known, _)| *known != site) {
                ends.push((
                    site,
                    lowering.outcome(site, step.changes.iter().find(|change| change.site == site)),
                ));
            }
        }
        let bystanders = lowering.bystanders(&ends);
        let (mechanism, before, after) = match lowering.as_travel(&ends, &bystanders) {
            Some(lowered) => lowered,
            None => lowering.as_selection(&ends, &bystanders),
        };
        let after =
            together([after, self.writer.go_on(step.continuation), self.writer.note_sort(self.kind, step)]);
        Actions {
            mechanism,
            requirement: and(lowering.requirements.clone()),
            before,
            after,
            choices: lowering.choices(),
        }
    }

    /// The site that a player picks the piece up from.
    pub fn origin(&self, step: &UnrolledMove, target: &str) -> String {
        match step.primary.from {
            Some(from) => self.site(from),
            None => self.writer.drop_origin(self.view, self.kind).unwrap_or_else(|| target.into()),
        }
    }
}

impl Lowering<'_, '_, '_> {
    fn dropped(&self) -> Option<PieceId> {
        self.scope.writer.pieces.id(self.scope.view.player, self.scope.kind)
    }

    fn standing_on(&self, scope: &Scope, site: Site, change: Option<&Change>) -> Occupant {
        let sites = scope.writer.sites.borrow();
        let path = change.and_then(|change| self.step.path.assuming(&change.condition, &sites));
        Occupant::new(Origin::Site(
            scope.site(site),
            path.as_ref().unwrap_or(&self.step.path).contents(site, &sites),
        ))
    }

    fn is_vacated(&self, site: Site) -> bool {
        self.step.legs.iter().any(|leg| leg.from == Some(site) && !leg.is_copy)
    }

    fn arrival(&self, site: Site) -> Option<&Leg> {
        self.step.legs.iter().rev().find(|leg| leg.to == site)
    }

    fn choices(&self) -> Vec<String> {
        let (pieces, view) = (&self.scope.writer.pieces, self.scope.view);
        let kinds = self.step.promotion.iter().flat_map(|(_, kinds)| kinds).filter(|_| self.has_choice());
        kinds.filter_map(|&kind| pieces.id(view.player, kind)).map(|id| pieces.text(view, id)).collect()
    }

    fn has_choice(&self) -> bool {
        self.step.promotion.as_ref().is_some_and(|(_, kinds)| kinds.len() > 1)
    }

    fn outcome(&mut self, site: Site, change: Option<&Change>) -> Outcome {
        let writer = self.scope.writer;
        let scope = change.map_or(self.scope.clone(), |change| self.scope.assuming(&change.condition));
        let mut result = match self.arrival(site) {
            Some(Leg { from: Some(from), .. }) => Some(self.standing_on(&scope, *from, None)),
            Some(Leg { from: None, .. }) => self.dropped().map(Origin::New).map(Occupant::new),
            None => (!self.is_vacated(site)).then(|| self.standing_on(&scope, site, change)),
        };
        let promotion = self.step.promotion.as_ref().filter(|(promoted, _)| *promoted == site);
        let only_promotion =
            promotion.filter(|_| !self.has_choice()).map(|(_, kinds)| Effect::ChangeType(kinds[0]));
        let effects = change.iter().flat_map(|change| &change.effects).copied();
        let mut captured = Vec::new();
        for effect in effects.clone().chain(only_promotion).filter(|&effect| effect != Effect::Capture) {
            if let Effect::Create(owner, kind) = effect {
                let created = writer.pieces.id(owner, kind);
                captured.extend(std::mem::replace(&mut result, created.map(Origin::New).map(Occupant::new)));
                self.take(created.filter(|_| writer.rules.options.creates_from_store), change);
            } else if let Some(occupant) = &mut result {
                let before = writer.results(occupant);
                occupant.changes.push(effect);
                if writer.rules.options.recycle_promotions && matches!(effect, Effect::ChangeType(_)) {
                    self.recycle(occupant, &Vec::from_iter(before), change);
                }
            }
        }
        if let Some(occupant) = result.as_mut().filter(|_| promotion.is_some()) {
            occupant.is_chosen = self.has_choice();
        }
        if effects.clone().any(|effect| effect == Effect::Capture) {
            captured.extend(result.take());
        }
        Outcome { captured, result }
    }

    fn take(&mut self, piece: Option<PieceId>, change: Option<&Change>) {
        let Some(piece) = piece else { return };
        if change.is_some_and(|change| change.condition.as_constant().is_none()) {
            self.scope
                .writer
                .refuse_move(self.scope.kind, "it takes a piece from a store only in some positions");
        }
        *self.taken.entry(piece).or_default() += 1;
    }

    /// A change of type needs a piece of the new type from the store.
    fn recycle(&mut self, changed: &Occupant, before: &[PieceId], change: Option<&Change>) {
        let writer = self.scope.writer;
        let may_be_absent = matches!(&changed.origin, Origin::Site(_, contents) if contents.may_be_empty());
        match (before, writer.results(changed).first()) {
            ([], _) => {}
            ([only], Some(after)) if only == after => {}
            ([_], None) if !may_be_absent => self.requirements.push(FALSE.into()),
            ([_], Some(&after)) if !may_be_absent && !self.taken.contains_key(&after) => {
                self.requirements.push(writer.has_in_store(self.scope.view, after));
                self.take(Some(after), change);
            }
            _ => writer.refuse_move(
                self.scope.kind,
                "it recycles the promotion of a piece whose type is not known beforehand",
            ),
        }
    }

    /// The actions on the sites that no leg starts or ends on.
    fn bystanders(&mut self, ends: &[(Site, Outcome)]) -> String {
        let (writer, view, step) = (self.scope.writer, self.scope.view, self.step);
        let promoted = step
            .promotion
            .iter()
            .map(|(site, _)| *site)
            .filter(|&site| step.changes.iter().all(|change| change.site != site));
        let changes = step
            .changes
            .iter()
            .map(|change| (change.site, Some(change)))
            .chain(promoted.map(|site| (site, None)));
        let mut guarded = Vec::new();
        for (site, change) in changes.filter(|(site, _)| ends.iter().all(|(end, _)| end != site)) {
            let condition = change.map_or(&[][..], |change| change.condition.conjuncts());
            let text =
                change.map_or(self.scope.clone(), |change| self.scope.assuming(&change.condition)).site(site);
            let Outcome { captured, result } = self.outcome(site, change);
            let is_plain_capture =
                |victim: &Occupant| !victim.is_changed() && matches!(victim.origin, Origin::Site(..));
            let removal = captured.iter().map(|victim| match &victim.origin {
                Origin::Site(_, contents) if !contents.may_be_occupied() => String::new(),
                _ if is_plain_capture(victim) && result.is_none() && Some(site) != step.primary.from => {
                    writer.capture(view, &text)
                }
                Origin::Site(..) => {
                    together([writer.record_capture(view, victim), format!("(remove {text})")])
                }
                Origin::New(_) => writer.record_capture(view, victim),
            });
            let replacement = result.iter().map(|occupant| match occupant.origin {
                Origin::Site(..) => writer.update(view, &text, occupant),
                Origin::New(_) => writer.put(view, &text, occupant),
            });
            guarded.push((condition, together(removal.chain(replacement))));
        }
        self.scope.nested(&guarded, together)
    }

    fn capture_by_landing(&self, site: Site) -> String {
        let may_be_occupied =
            self.step.path.contents(site, &self.scope.writer.sites.borrow()).may_be_occupied();
        if may_be_occupied && !self.is_vacated(site) {
            self.scope.writer.capture(self.scope.view, &self.scope.site(site))
        } else {
            String::new()
        }
    }

    fn store_actions(&self) -> String {
        together(
            self.taken
                .iter()
                .map(|(&id, &count)| self.scope.writer.take_from_store(self.scope.view, id, count)),
        )
    }

    fn capture_records(&self, ends: &[(Site, Outcome)]) -> String {
        let victims = ends.iter().flat_map(|(_, outcome)| &outcome.captured);
        together(victims.map(|victim| self.scope.writer.record_capture(self.scope.view, victim)))
    }

    /// The view for a consequence, which is worked out once the player who chose the move is the mover again.
    fn later_view(&self) -> View {
        let view = self.scope.view;
        View { is_relative: view.is_relative && self.scope.writer.needs.moves_only_own_pieces, ..view }
    }

    /// The move with its primary leg left to Ludii, if its legs can be made one after another.
    fn as_travel(&self, ends: &[(Site, Outcome)], bystanders: &str) -> Option<(Mechanism, String, String)> {
        let (&Scope { writer, view, .. }, primary) = (self.scope, self.step.primary);
        let Some(origin) = primary.from else { return self.as_drop(ends, bystanders) };
        let mut before = vec![self.store_actions(), self.capture_records(ends), bystanders.into()];
        let mut pending = self.step.legs.get(1..)?.to_vec();
        let mut after = String::new();
        let mut journeys = Vec::new();
        // Each piece goes once the one on its target has left, and the primary one goes last.
        while !pending.is_empty() {
            let is_free =
                |leg: &Leg| leg.to != origin && pending.iter().all(|other| other.from != Some(leg.to));
            let leg = pending.remove(pending.iter().position(is_free)?);
            let [from, to] = [leg.from?, leg.to].map(|site| self.scope.site(site));
            journeys.push(self.capture_by_landing(leg.to));
            match &ends.iter().find(|(site, _)| *site == leg.to)?.1.result {
                // Ludii gives `(from)` its new meaning before it reads the target.
                Some(occupant @ Occupant { origin: Origin::Site(..), .. }) if !to.contains("(from)") => {
                    journeys.extend([
                        writer.update(view, &from, occupant),
                        format!("(fromTo (from {from}) (to {to}))"),
                    ]);
                }
                result => journeys.extend(
                    std::iter::once(format!("(remove {from})"))
                        .chain(result.iter().map(|piece| writer.put(view, &to, piece))),
                ),
            }
        }
        for (site, outcome) in ends {
            let count = |is_end: fn(&Leg, Site) -> bool| {
                self.step.legs.iter().filter(|leg| is_end(leg, *site)).count()
            };
            if count(|leg, site| leg.to == site) > 1 || count(|leg, site| leg.from == Some(site)) > 1 {
                return None;
            }
            match (self.arrival(*site), &outcome.result) {
                (Some(leg), _) if leg.is_copy => return None,
                (Some(leg), _) if *leg != primary => {}
                (Some(leg), result) => {
                    let from = self.scope.site(leg.from?);
                    before.push(match result {
                        Some(occupant @ Occupant { origin: Origin::Site(..), .. }) => {
                            writer.update(view, &from, occupant)
                        }
                        _ => together(
                            std::iter::once(format!("(remove {from})"))
                                .chain(result.iter().map(|new| writer.put(view, &from, new))),
                        ),
                    });
                }
                (None, Some(new)) if *site == origin && !new.is_chosen => {
                    after = writer.put(self.later_view(), "(last From)", new)
                }
                (None, Some(_)) => return None,
                (None, None) => {}
            }
        }
        let mechanism = Mechanism::Travel { captures_on_landing: !self.is_vacated(primary.to) };
        Some((mechanism, together(before.into_iter().chain(journeys)), after))
    }

    fn as_drop(&self, ends: &[(Site, Outcome)], bystanders: &str) -> Option<(Mechanism, String, String)> {
        let Scope { writer, view, kind, .. } = *self.scope;
        let [(site, Outcome { captured, result: Some(piece) })] = ends else { return None };
        if self.step.legs.len() > 1 || !captured.is_empty() || !self.taken.is_empty() || piece.is_chosen {
            return None;
        }
        if writer.drop_origin(view, kind).is_none() {
            let has_effects = !bystanders.is_empty() || !self.capture_by_landing(*site).is_empty();
            return (!has_effects)
                .then(|| (Mechanism::Add(writer.piece_argument(view, piece)), String::new(), String::new()));
        }
        let state = writer.state(piece);
        let after = if state == "0" { String::new() } else { format!("(set State at:(last To) {state})") };
        let is_unchanged = writer.results(piece).first().copied() == self.dropped();
        is_unchanged.then(|| (Mechanism::Travel { captures_on_landing: true }, bystanders.into(), after))
    }

    /// Lifts every piece that moves, and puts down what stands there afterwards.
    fn as_selection(&mut self, ends: &[(Site, Outcome)], bystanders: &str) -> (Mechanism, String, String) {
        let (&Scope { writer, view, .. }, step) = (self.scope, self.step);
        for _ in step.legs.iter().filter(|leg| leg.from.is_none()) {
            self.take(self.dropped(), None);
        }
        let mut actions = vec![self.store_actions(), self.capture_records(ends), bystanders.into()];
        for (site, outcome) in ends {
            let text = self.scope.site(*site);
            let is_kept = self.arrival(*site).is_none() && !self.is_vacated(*site);
            match &outcome.result {
                Some(occupant) if is_kept && outcome.captured.is_empty() => {
                    actions.push(writer.update(view, &text, occupant))
                }
                result => {
                    let is_landed_on = self.arrival(*site).is_some() && !self.is_vacated(*site);
                    actions.push(if is_landed_on {
                        self.capture_by_landing(*site)
                    } else {
                        format!("(remove {text})")
                    });
                    actions.extend(result.iter().map(|occupant| writer.put(view, &text, occupant)));
                }
            }
        }
        let may_point = step.continuation.is_none() && !writer.needs.reads_targets();
        let selected =
            (target(step) != step.primary.to && !may_point).then(|| self.scope.site(step.primary.to));
        (Mechanism::Select(selected), together(actions), String::new())
    }
}
