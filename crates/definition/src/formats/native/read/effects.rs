//! Reads side effects, marks, and the rules that all moves of a kind share.

use zrf_base::{
    diagnostic::{Error, Result, Span},
    limits,
};

use super::{Reader, check::check_route, checked_name, key, legs::too_many_paths, optional};
use crate::{
    KindRules, MAX_MARKS, Mark, Path, PieceId, SideEffect, SourceSpan, Start, Test,
    build::is_reserved_mark,
    formats::native::{
        LegRole,
        model::{self, Document, LegStart, Optional, Symmetry},
        value::{List, Located, ScalarOrTable, items},
    },
};

impl Reader<'_> {
    /// Those under `[marks]`, and those that only a `once` names. The pieces must have their names.
    pub(super) fn read_marks(&mut self, document: &Document) -> Result<()> {
        for (name, pieces) in document.marks.iter().flat_map(|table| &table.0) {
            let starts_on = if pieces.is_empty() { Vec::new() } else { self.piece_list(pieces)? };
            self.declare_mark(name, &self.span(name), starts_on)?;
        }
        let declared = self.definition.marks.len();
        for (piece, (_, table)) in document.pieces.0.iter().enumerate() {
            let own = items(&table.moves).iter().filter_map(|entry| match &**entry {
                ScalarOrTable::Scalar(_) => None,
                ScalarOrTable::Table(table) => Some(table),
            });
            let shared = self.shared_moves(document, piece)?.into_iter().map(|table| &**table);
            for name in own.chain(shared).filter_map(|table| table.once.as_ref()) {
                match self.definition.marks.iter().position(|mark| mark.name == name.0) {
                    None => self.declare_mark(&name.0, &self.span(name), vec![piece])?,
                    Some(mark)
                        if mark >= declared && !self.definition.marks[mark].starts_on.contains(&piece) =>
                    {
                        self.definition.marks[mark].starts_on.push(piece);
                    }
                    Some(_) => {}
                }
            }
        }
        Ok(())
    }

    fn declare_mark(&mut self, name: &str, span: &Span, starts_on: Vec<PieceId>) -> Result<()> {
        let name = checked_name(name, span)?;
        if Test::is_fact_word(&name)
            || is_reserved_mark(&name)
            || self.definition.piece_names().contains(&&*name)
        {
            return Err(
                Error::invalid(format!("`{name}` has another meaning, and cannot name a mark")).at(span, "")
            );
        }
        if self.definition.marks.len() == MAX_MARKS {
            return Err(
                Error::limit(format!("a game may have {MAX_MARKS} marks")).at(span, "this is one more")
            );
        }
        self.definition.marks.push(Mark { name, starts_on });
        Ok(())
    }

    /// The side effects of the pieces and of the game, the rules of kinds, and what counts as an attack.
    pub(super) fn read_shared_rules(&mut self, document: &Document) -> Result<()> {
        let mut effects = Vec::new();
        for (piece, (_, table)) in document.pieces.0.iter().enumerate() {
            let own = self.side_effects_without_by(&table.effects)?;
            effects.extend(own.into_iter().map(|effect| SideEffect { by: vec![piece], ..effect }));
        }
        effects.extend(self.side_effects(&document.effects)?);
        if effects.iter().map(|effect| effect.routes.len()).sum::<usize>() > limits::PATHS {
            return Err(too_many_paths(&self.span(&document.title)));
        }
        self.definition.side_effects = effects;

        for (name, table) in document.kinds.iter().flat_map(|table| &table.0) {
            let rules = KindRules {
                probes: self.probes(table.conditions.as_ref())?,
                exclusions: self.exclusions(&table.unless)?,
                then: optional(&table.then, |name| self.move_kind(name))?,
            };
            self.definition.kinds.insert(checked_name(name, &self.span(name))?.into(), rules);
        }
        self.definition.attacks_only_by_landing = document.attacks == Some(model::Attacks::Landing);
        Ok(())
    }

    /// Those of a piece or of a move.
    pub(super) fn side_effects_without_by(
        &self,
        tables: &Optional<List<model::SideEffect>>,
    ) -> Result<Vec<SideEffect>> {
        match items(tables).iter().find_map(|table| table.by.as_ref()) {
            Some(by) => Err(self.error(by, "only a side effect under `[[effects]]` has `by`")),
            None => self.side_effects(tables),
        }
    }

    fn side_effects(&self, tables: &Optional<List<model::SideEffect>>) -> Result<Vec<SideEffect>> {
        let (mut effects, mut routes) = (Vec::new(), 0);
        for table in items(tables) {
            let effect = self.side_effect(table)?;
            routes += effect.routes.len();
            if routes > limits::PATHS {
                return Err(too_many_paths(&self.span(table)));
            }
            effects.push(effect);
        }
        Ok(effects)
    }

    fn side_effect(&self, table: &Located<model::SideEffect>) -> Result<SideEffect> {
        let span = self.span(table);
        let effect = SideEffect {
            routes: self.routes(table, &span)?,
            on: table.on.map(Into::into).unwrap_or_default(),
            by: optional(&table.by, |names| self.piece_list(names))?.unwrap_or_default(),
            kind: optional(&table.kind, |name| self.move_kind(name))?,
            zone: optional(&table.zone, |zone| self.zone(zone))?,
            is_required: table.required == Some(true),
            source: SourceSpan(Some(span.clone())),
        };
        let error = |message| Error::invalid(message).at(&span, "");
        if !effect.is_required && effect.effects().next().is_none() {
            return Err(error("this side effect does nothing").hint("give it `do`, `along` or `required`"));
        }
        if effect.is_required && table.side.is_some() {
            return Err(
                error("`required` cannot go with `side`").hint("give it to a move that has the `side`")
            );
        }
        let mut legs = effect.routes.iter().flat_map(|route| &route.legs);
        if effect.moves_pieces() && legs.any(|leg| leg.start == Start::Origin) {
            return Err(error("a side effect that lifts or pushes cannot start a leg from the origin"));
        }
        Ok(effect)
    }

    fn routes(&self, table: &model::SideEffect, span: &Span) -> Result<Vec<Path>> {
        for short_form in [key("betza", &table.betza), key("onto", &table.onto), key("do", &table.effects)] {
            self.at_most_one_of(&[key("legs", &table.legs), key("routes", &table.routes), short_form])?;
        }
        if table.routes.is_none() {
            let only_leg = [only_leg(table).into()];
            let legs = table.legs.as_ref().map_or(&only_leg[..], |legs| legs);
            return self.route_images(legs, table.symmetry, &table.side, span);
        }
        let mut routes = Vec::new();
        for route in items(&table.routes) {
            let side = if route.side.is_some() { &route.side } else { &table.side };
            routes.extend(self.route_images(
                &route.legs,
                route.symmetry.or(table.symmetry),
                side,
                &self.span(route),
            )?);
            if routes.len() > limits::PATHS {
                return Err(too_many_paths(span));
            }
        }
        Ok(routes)
    }

    fn route_images(
        &self,
        legs: &[Located<model::Leg>],
        symmetry: Option<Symmetry>,
        side: &Optional<model::Name>,
        span: &Span,
    ) -> Result<Vec<Path>> {
        if let Some(leg) = legs.iter().find(|leg| leg.land.is_some()) {
            return Err(self.error(leg, "the piece has landed already, so a side effect has no `land`"));
        }
        let side = optional(side, |name| self.seat(name))?;
        let symmetries = self.symmetries(symmetry);
        let mut routes = Vec::new();
        for legs in self.leg_sequences(legs, &|_| LegRole::InSideEffect, span)? {
            let route = Path { side, ..Path::route(legs) };
            check_route(&route, &self.definition.board)
                .map_err(|message| Error::invalid(message).at(span, ""))?;
            // A route that is there twice would push or lift twice.
            for image in route.images(&symmetries) {
                if !routes.contains(&image) {
                    routes.push(image);
                }
            }
            if routes.len() > limits::PATHS {
                return Err(too_many_paths(span));
            }
        }
        Ok(routes)
    }
}

/// The leg that `betza`, `onto` and `do` stand for.
fn only_leg(table: &model::SideEffect) -> model::Leg {
    model::Leg {
        start: table.betza.is_none().then(|| LegStart::Landing.into()),
        betza: table.betza.clone(),
        onto: table.onto.clone(),
        effects: table.effects.clone(),
        ..Default::default()
    }
}
