//! Writes the moves of a piece: as XBetza where that expresses them exactly, and otherwise as legs.

use super::{Writer, flag, name, unless_default};
use crate::{
    Contents, Effect, Heading, Leg, Motion, ORDINARY, Owner, Path, Piece, Place, Probe, Range, Shape, Start,
    Test, Vector, Zone,
    betza::{Dialect, spell},
    formats::native::{
        ANYWHERE, BEHIND, FIRST, HERE, LegRole, SIMPLE_EFFECTS, default_target,
        model::{self, LegStart, MoveEntry, Optional, Symmetry},
        value::{Bounded, List, Located, Map, ScalarOrTable},
    },
    group_by_modifiers, with_gating,
};

impl Writer<'_> {
    /// A piece that has only the keys `moves`, `drops` and `gating`.
    pub(super) fn moves(&mut self, piece: &Piece) -> model::Piece {
        let mut paths = piece.paths.clone();
        let plain_drop = paths.iter().position(is_plain_drop).map(|index| paths.remove(index));
        let waiting_zone = remove_gating(&mut paths);
        model::Piece {
            moves: self.move_entries(&paths, &piece.en_passant).non_empty(),
            drops: plain_drop.map(|path| self.zone_or_anywhere(path.landing_zone())),
            gating: waiting_zone.map(|zone| self.zone(&zone)),
            ..Default::default()
        }
    }

    /// One string for all the XBetza that needs no further key, and then a table for each other move.
    fn move_entries(&mut self, paths: &[Path], en_passant: &[Vector]) -> List<MoveEntry> {
        let board = &self.definition.board;
        let (mut plain, mut tables) = (spell(&[], board, Dialect::Whole), Vec::new());
        for (modifiers, group) in group_by_modifiers(paths) {
            let xbetza = spell(&group, board, Dialect::Whole);
            if !xbetza.terms.is_empty() {
                let mut table = self.modifiers(&modifiers);
                table.zone = modifiers.landing_zone().map(|zone| self.zone(zone));
                if table == model::Move::default() {
                    plain.terms.splice(..0, xbetza.terms.iter().cloned());
                } else if table == (model::Move { first: Some(true), ..Default::default() }) {
                    plain.terms.extend(xbetza.terms.iter().map(|term| format!("i{term}")));
                } else {
                    tables.push(model::Move { betza: Some(xbetza.text().into()), ..table });
                }
            }
            tables.extend(self.leg_tables(xbetza.rest, &group));
        }
        plain.add_en_passant_on(en_passant, board);

        let plain = (!plain.terms.is_empty()).then(|| ScalarOrTable::Scalar(plain.text()));
        if tables.is_empty() {
            List::compact(Vec::from_iter(plain))
        } else {
            List::new(plain.into_iter().chain(tables.into_iter().map(ScalarOrTable::Table)).collect())
        }
    }

    fn leg_tables(&mut self, remaining: Vec<&Path>, group: &[&Path]) -> Vec<model::Move> {
        // Paths that differ only in the direction of their one line are one path with a choice.
        let mut merged = Vec::new();
        for (shown, legs, symmetry) in self.shortest_legs(remaining, group, false) {
            let has_betza = legs.iter().any(|leg| leg.betza.is_some());
            let heading = sole_heading(&shown).filter(|_| !has_betza);
            let differs_in_heading = |(other, _, other_symmetry, headings): &&mut (Path, _, _, Vec<_>)| {
                *other_symmetry == symmetry
                    && headings.first().is_some_and(|&first| heading_for(&shown, first) == *other)
            };
            match heading.and_then(|_| merged.iter_mut().find(differs_in_heading)) {
                Some((.., headings)) => headings.extend(heading),
                None => merged.push((shown, legs, symmetry, Vec::from_iter(heading))),
            }
        }
        let mut tables = Vec::new();
        for (shown, mut legs, symmetry, headings) in merged {
            if headings.len() > 1 {
                let mut all = self.leg_list(&shown, false);
                let leg = &mut all[0];
                let choice = List::new(headings.into_iter().map(|heading| self.direction(heading)).collect());
                *(if leg.step.is_some() { &mut leg.step } else { &mut leg.slide }) = choice.non_empty();
                legs = List::compact(all);
            }
            let stay = flag(shown.landing.is_none());
            tables.push(model::Move { legs: Some(legs.into()), symmetry, stay, ..self.modifiers(&shown) });
        }
        tables
    }

    /// The legs of each representative. First legs that go in all directions, and are otherwise alike, share a `betza`.
    pub(super) fn shortest_legs(
        &mut self,
        remaining: Vec<&Path>,
        group: &[&Path],
        is_route: bool,
    ) -> Vec<(Path, List<model::Leg>, Option<Symmetry>)> {
        let mut merged: Vec<(Path, Option<Symmetry>, String)> = Vec::new();
        for (shown, symmetry) in self.representatives(remaining, group) {
            let Some(atom) = self.atom_of(&shown).filter(|_| symmetry == Some(Symmetry::Full)) else {
                merged.push((shown, symmetry, String::new()));
                continue;
            };
            let shown = heading_for(&shown, Vector::NORTH.into());
            match merged.iter_mut().find(|(other, _, betza)| *other == shown && !betza.is_empty()) {
                Some((.., betza)) => betza.push(atom),
                None => merged.push((shown, None, atom.into())),
            }
        }
        let with_legs = |(shown, symmetry, betza): (Path, _, String)| {
            if betza.is_empty() {
                let legs = self.legs(&shown, is_route);
                return (shown, legs, symmetry);
            }
            let compounds = [("WF", "K"), ("FW", "K"), ("RB", "Q"), ("BR", "Q")];
            let betza = compounds.iter().fold(betza, |text, (atoms, compound)| text.replace(atoms, compound));
            let mut legs = self.leg_list(&shown, is_route);
            (legs[0].betza, legs[0].step, legs[0].slide) = (Some(betza.into()), None, None);
            (shown, List::compact(legs), None)
        };
        merged.into_iter().map(with_legs).collect()
    }

    /// The Betza letter of a path's first leg, if nothing else in the path has a direction.
    fn atom_of(&self, path: &Path) -> Option<char> {
        let leg = path.legs.first()?;
        let has_direction =
            |probe: &Probe| !matches!(probe.place, Place::Extra(_) | Place::Offset(Heading::ZERO));
        let has_other_directions = sole_heading(path).is_none() || path.all_probes().any(has_direction);
        let board = &self.definition.board;
        let is_flat = board.shape == Shape::Square && board.levels == 1;
        let (step, range) = leg.line().filter(|_| !has_other_directions && is_flat)?;
        match (step.shape(), range == Range::ONCE) {
            ((0, 1), true) => Some('W'),
            ((1, 1), true) => Some('F'),
            ((1, 2), true) => Some('N'),
            ((0, 1), false) => Some('R'),
            ((1, 1), false) => Some('B'),
            _ => None,
        }
    }

    /// Covers `remaining` with few paths, by giving each the largest symmetry that stays within `group`.
    fn representatives(&self, mut remaining: Vec<&Path>, group: &[&Path]) -> Vec<(Path, Option<Symmetry>)> {
        let mut chosen = Vec::new();
        while let Some(&first) = remaining.first() {
            let images_under =
                |symmetry: Symmetry| first.images(&self.definition.board.symmetries(symmetry.into()));
            let stays_in_group =
                |&symmetry: &Symmetry| images_under(symmetry).iter().all(|image| group.contains(&image));
            let symmetry = [Symmetry::Full, Symmetry::LeftRight]
                .into_iter()
                .find(stays_in_group)
                .unwrap_or(Symmetry::None);
            let images = images_under(symmetry);
            remaining.retain(|&path| path != first && !images.contains(path));
            // The image that heads north, and then east, is the easiest to read.
            let directions = |path: &&Path| -> Vec<_> {
                path.legs.iter().filter_map(Leg::heading).map(|line| line.0).collect()
            };
            let shown = images.iter().max_by_key(directions).unwrap_or(first);
            chosen.push((shown.clone(), (images.len() > 1).then_some(symmetry)));
        }
        chosen
    }

    /// All the keys of a move but those for its shape and the zone of its landing.
    fn modifiers(&mut self, path: &Path) -> model::Move {
        model::Move {
            side: path.side.map(|seat| self.player(seat)),
            from: path.from.as_ref().map(|zone| self.zone(zone)),
            first: path.is_first,
            roll: List::compact(path.roll.totals.iter().map(|&total| Bounded(total.into())).collect())
                .non_empty(),
            steps: path.roll.sets_steps.then(|| model::Steps::Roll.into()),
            conditions: self.conditions(&path.probes),
            unless: self.exclusions(&path.exclusions),
            requires: path.requires.as_ref().map(|condition| self.condition(condition).into()),
            once: path.once.map(|mark| name(&self.definition.marks[mark].name).into()),
            effects: self.side_effects(&path.side_effects),
            becomes: path.becomes.as_ref().and_then(|choices| self.piece_list(choices).non_empty()),
            keeps_unmoved: flag(path.keeps_unmoved),
            copy: flag(path.leaves_copy),
            drop: flag(path.is_drop),
            kind: unless_default(&*path.kind, ORDINARY).map(|kind| name(kind).into()),
            then: path.then.as_deref().map(|kind| name(kind).into()),
            ..Default::default()
        }
    }

    pub(super) fn legs(&mut self, path: &Path, is_route: bool) -> List<model::Leg> {
        List::new(self.leg_list(path, is_route))
    }

    fn leg_list(&mut self, path: &Path, is_route: bool) -> Vec<model::Leg> {
        let table = |(index, leg)| {
            let role = role_of(path, index, is_route);
            model::Leg { land: flag(role == LegRole::Landing && !path.lands_last()), ..self.leg(leg, role) }
        };
        path.legs.iter().enumerate().map(table).collect()
    }

    fn leg(&mut self, leg: &Leg, role: LegRole) -> model::Leg {
        let mut table = model::Leg {
            onto: unless_default(leg.test, default_target(leg, role)).map(|test| self.test(test).into()),
            conditions: self.conditions(&leg.probes),
            unless: self.exclusions(&leg.exclusions),
            elsewhere: flag(leg.ends_elsewhere),
            effects: self.effects(&leg.effects),
            ..Default::default()
        };
        let direction = |heading| List::compact(vec![self.direction(heading)]).non_empty();
        match leg.motion {
            Motion::Jump => {
                return model::Leg { jump: Some(self.zone_or_anywhere(leg.zone.as_ref())), ..table };
            }
            Motion::Nearest => table.nearest = Some(self.zone_or_anywhere(leg.zone.as_ref())),
            Motion::Stay => {}
            Motion::Line(heading, Range::ONCE) => table.step = direction(heading),
            Motion::Line(heading, range) => {
                table.slide = direction(heading);
                table.min = (range.min > 1).then_some(Bounded(range.min.into()));
                table.max = (!range.is_unbounded()).then_some(Bounded(range.max.into()));
                table.over = unless_default(leg.over, Test::EMPTY).map(|test| self.test(test).into());
                table.along = self.effects(&leg.along);
            }
        }
        table.zone = leg.zone.as_ref().filter(|_| leg.motion != Motion::Nearest).map(|zone| self.zone(zone));
        let start = match leg.start {
            // A leg that neither moves nor names its start can only be the first of a side effect.
            Start::Previous if leg.motion == Motion::Stay && role == LegRole::InSideEffect => {
                Some(LegStart::Landing)
            }
            Start::Previous => None,
            Start::Origin => Some(LegStart::Origin),
            Start::Landing => Some(LegStart::Landing),
            Start::LastFrom => Some(LegStart::LastFrom),
            Start::LastTo => Some(LegStart::LastTo),
            Start::Victim => Some(LegStart::Victim),
        };
        model::Leg { start: start.map(Into::into), ..table }
    }

    fn zone_or_anywhere(&mut self, zone: Option<&Zone>) -> Located<model::Zone> {
        zone.map_or_else(|| ScalarOrTable::Scalar(ANYWHERE.into()).into(), |zone| self.zone(zone))
    }

    fn effects(&self, effects: &[Effect]) -> Optional<List<model::Effect>> {
        List::compact(effects.iter().map(|&effect| self.effect(effect)).collect()).non_empty()
    }

    fn effect(&self, effect: Effect) -> model::Effect {
        let name = |piece: usize| &self.definition.pieces[piece].name;
        let owner_name = |owner| match owner {
            Owner::Mover => "friend",
            Owner::Enemy => "enemy",
            Owner::Neutral => "neutral",
            Owner::Player(seat) => &self.definition.players[seat],
        };
        model::Effect(match effect {
            Effect::Change(piece) => format!("change {}", name(piece)),
            Effect::Create { piece, owner: Owner::Mover } => format!("create {}", name(piece)),
            Effect::Create { piece, owner } => format!("create {} {}", owner_name(owner), name(piece)),
            Effect::Give(owner) => format!("give {}", owner_name(owner)),
            Effect::Mark(mark, true) => format!("mark {}", self.definition.marks[mark].name),
            Effect::Mark(mark, false) => format!("unmark {}", self.definition.marks[mark].name),
            _ => {
                SIMPLE_EFFECTS.iter().filter(|(_, simple)| *simple == effect).map(|(word, _)| *word).collect()
            }
        })
    }

    pub(super) fn test(&self, test: Test) -> String {
        test.text(
            &self.definition.piece_names(),
            &self.definition.mark_names(),
            &self.definition.attack_kinds,
        )
    }

    pub(super) fn conditions(&self, probes: &[Probe]) -> Option<Map<String>> {
        let board = &self.definition.board;
        let entry = |probe: &Probe| {
            let place = match probe.place {
                Place::Offset(Heading::ZERO) => HERE.into(),
                Place::Offset(offset) => board.heading_name(offset),
                Place::Extra(cell) => board.name(cell),
                Place::First(heading) => format!("{FIRST}{}", board.heading_name(heading)),
                Place::Behind(heading) => format!("{BEHIND}{}", board.heading_name(heading)),
            };
            (place, self.test(probe.test))
        };
        (!probes.is_empty()).then(|| probes.iter().map(entry).collect())
    }

    pub(super) fn exclusions(&self, groups: &[Vec<Probe>]) -> Optional<List<Map<String>>> {
        List::compact(groups.iter().filter_map(|group| self.conditions(group)).collect()).non_empty()
    }
}

/// The direction of a path's first leg, if no other leg has one, nor a side effect that would turn with it.
fn sole_heading(path: &Path) -> Option<Heading> {
    let (first, others) = path.legs.split_first()?;
    let is_sole = path.side_effects.is_empty() && others.iter().all(|leg| leg.heading().is_none());
    first.heading().filter(|_| is_sole).map(|(heading, _)| heading)
}

/// The path with another direction for its first leg.
fn heading_for(path: &Path, wanted: Heading) -> Path {
    let mut turned = path.clone();
    if let Motion::Line(heading, _) = &mut turned.legs[0].motion {
        *heading = wanted;
    }
    turned
}

fn role_of(path: &Path, leg: usize, is_route: bool) -> LegRole {
    if is_route { LegRole::InSideEffect } else { LegRole::in_move(leg, path.landing, path.is_drop) }
}

/// Whether it is exactly what `drops` stands for.
fn is_plain_drop(path: &Path) -> bool {
    let leg = Leg { zone: path.landing_zone().cloned(), ..Leg::new(Motion::Jump, Contents::EMPTY) };
    *path == Path { is_drop: true, ..Path::new(vec![leg]) }
}

/// If `gating` with some zone would add exactly some of the paths, removes those and returns the zone.
fn remove_gating(paths: &mut Vec<Path>) -> Option<Zone> {
    let lifting_legs = paths.iter().filter_map(|path| Some(&path.legs[path.leg_with(Effect::Lift)?]));
    let waiting_zone =
        lifting_legs.filter(|leg| leg.motion == Motion::Jump).find_map(|leg| leg.zone.clone())?;
    let implied: Vec<_> = paths.iter().filter_map(|path| with_gating(path, &waiting_zone)).collect();
    if implied.is_empty() || !implied.iter().all(|path| paths.contains(path)) {
        return None;
    }
    paths.retain(|path| !implied.contains(path));
    Some(waiting_zone)
}
