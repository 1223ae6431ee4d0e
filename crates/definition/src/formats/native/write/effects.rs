//! Writes side effects, marks, promotions, and the rules that all moves of a kind share.

use super::{Writer, flag, name, unless_default};
use crate::{
    Crossing, Path, Piece, Promotion, SideEffect, Trigger,
    formats::native::{
        model::{self, Optional},
        value::{Bounded, List, Map, ScalarOrTable},
    },
};

impl Writer<'_> {
    pub(super) fn marks(&self) -> Option<Map<List<model::Name>>> {
        let marks = &self.definition.marks;
        let entries = marks.iter().map(|mark| (mark.name.clone(), self.piece_list(&mark.starts_on)));
        (!marks.is_empty()).then(|| entries.collect())
    }

    pub(super) fn kinds(&self) -> Option<Map<model::Kind>> {
        let kinds = &self.definition.kinds;
        let entries = kinds.iter().map(|(kind, rules)| {
            let table = model::Kind {
                conditions: self.conditions(&rules.probes),
                unless: self.exclusions(&rules.exclusions),
                then: rules.then.as_deref().map(|kind| name(kind).into()),
            };
            (kind.to_string(), table)
        });
        (!kinds.is_empty()).then(|| entries.collect())
    }

    pub(super) fn attacks(&self) -> Option<model::Attacks> {
        self.definition.attacks_only_by_landing.then_some(model::Attacks::Landing)
    }

    pub(super) fn side_effects(&mut self, effects: &[SideEffect]) -> Optional<List<model::SideEffect>> {
        let matters = |effect: &&SideEffect| effect.is_required || effect.effects().next().is_some();
        List::new(effects.iter().filter(matters).map(|effect| self.side_effect(effect)).collect()).non_empty()
    }

    fn side_effect(&mut self, effect: &SideEffect) -> model::SideEffect {
        let table = model::SideEffect {
            on: unless_default(effect.on, Trigger::Any).map(Into::into),
            by: self.piece_list(&effect.by).non_empty(),
            kind: effect.kind.as_deref().map(|kind| name(kind).into()),
            zone: effect.zone.as_ref().map(|zone| self.zone(zone)),
            required: flag(effect.is_required),
            ..Default::default()
        };
        let all: Vec<&Path> = effect.routes.iter().collect();
        let mut routes = Vec::new();
        for (shown, legs, symmetry) in self.shortest_legs(all.clone(), &all, true) {
            let side = shown.side.map(|seat| self.player(seat));
            routes.push(model::Route { legs: legs.into(), symmetry, side });
        }
        match <[_; 1]>::try_from(routes) {
            Ok([model::Route { legs, symmetry, side: None }]) => {
                model::SideEffect { legs: Some(legs), symmetry, ..table }
            }
            Ok(only) => model::SideEffect { routes: Some(List::new(only.into()).into()), ..table },
            Err(routes) => model::SideEffect { routes: Some(List::new(routes).into()), ..table },
        }
    }

    pub(super) fn promotions(&mut self, piece: &Piece) -> Optional<List<model::Promotion>> {
        let is_dropped = piece.paths.iter().any(|path| path.is_drop);
        List::compact(piece.promotions.iter().map(|rule| self.promotion(rule, is_dropped)).collect())
            .non_empty()
    }

    fn promotion(&mut self, rule: &Promotion, is_dropped: bool) -> model::Promotion {
        let on = if rule.on == Trigger::Any && !is_dropped { Trigger::Move } else { rule.on };
        let pieces = &self.definition.pieces;
        let limits = rule.limits.iter().filter(|(piece, _)| rule.choices.contains(piece));
        let limits: Map<_> =
            limits.map(|&(piece, limit)| (pieces[piece].name.clone(), Bounded(limit))).collect();
        model::Promotion {
            zone: Some(self.zone(&rule.zone)),
            when: unless_default(rule.crossing, Crossing::Ends).map(Into::into),
            on: unless_default(on, Trigger::Move).map(Into::into),
            to: self.piece_list(&rule.choices).into(),
            optional: None,
            forced: None,
            limit: (!limits.0.is_empty()).then(|| ScalarOrTable::Table(limits).into()),
        }
    }
}
