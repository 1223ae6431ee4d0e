//! Writes the moves of a piece: as XBetza where that expresses them exactly, and otherwise as legs.

use super::{Writer, flag, name, unless_default};
use crate::{
    Contents, Effect, Heading, Leg, Motion, ORDINARY, Path, Piece, Place, Probe, Range, Start, Vector, Zone,
    betza::{Dialect, spell},
    formats::native::{
        ANYWHERE, HERE, SIMPLE_EFFECTS, default_target,
        model::{self, LegStart, MoveEntry, Symmetry},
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

    /// Covers `remaining` with few tables, by giving each the largest symmetry that stays within `group`.
    fn leg_tables(&mut self, mut remaining: Vec<&Path>, group: &[&Path]) -> Vec<model::Move> {
        let (board, mut tables) = (&self.definition.board, Vec::new());
        while let Some(&first) = remaining.first() {
            let stays_in_group = |symmetry: &Symmetry| {
                first.images(&board.symmetries((*symmetry).into())).iter().all(|image| group.contains(&image))
            };
            let symmetry = [Symmetry::Full, Symmetry::LeftRight]
                .into_iter()
                .find(stays_in_group)
                .unwrap_or(Symmetry::None);
            let images = first.images(&board.symmetries(symmetry.into()));
            remaining.retain(|path| !images.contains(path));
            // The image that heads north, and then east, is the easiest to read.
            let directions = |path: &&Path| -> Vec<_> {
                path.legs.iter().filter_map(Leg::heading).map(|line| line.0).collect()
            };
            let shown = images.iter().max_by_key(directions).unwrap_or(first);
            let legs = (0..shown.legs.len()).map(|index| self.leg(shown, index)).collect();
            tables.push(model::Move {
                legs: Some(List::new(legs).into()),
                symmetry: (images.len() > 1).then_some(symmetry),
                stay: flag(shown.landing.is_none()),
                ..self.modifiers(shown)
            });
        }
        tables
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
            becomes: path.becomes.as_ref().and_then(|choices| self.piece_list(choices).non_empty()),
            keeps_unmoved: flag(path.keeps_unmoved),
            copy: flag(path.leaves_copy),
            drop: flag(path.is_drop),
            kind: unless_default(&*path.kind, ORDINARY).map(|kind| name(kind).into()),
            then: path.then.as_deref().map(|kind| name(kind).into()),
            ..Default::default()
        }
    }

    fn leg(&mut self, path: &Path, index: usize) -> model::Leg {
        let (leg, is_landing) = (&path.legs[index], path.landing == Some(index));
        let target = unless_default(leg.test, default_target(leg, is_landing, path.is_drop));
        let mut table = model::Leg {
            onto: target.map(|test| test.text(&self.definition.piece_names()).into()),
            conditions: self.conditions(&leg.probes),
            land: flag(is_landing && !path.lands_last() && !path.is_drop),
            effects: List::compact(leg.effects.iter().map(|&effect| self.effect(effect)).collect())
                .non_empty(),
            ..Default::default()
        };
        match leg.motion {
            Motion::Jump => {
                return model::Leg { jump: Some(self.zone_or_anywhere(leg.zone.as_ref())), ..table };
            }
            Motion::Stay => {}
            Motion::Line(vector, Range::ONCE) => table.step = Some(self.direction(vector).into()),
            Motion::Line(vector, range) => {
                table.slide = Some(self.direction(vector).into());
                table.min = (range.min > 1).then_some(Bounded(range.min.into()));
                table.max = (!range.is_unbounded()).then_some(Bounded(range.max.into()));
            }
        }
        table.zone = leg.zone.as_ref().map(|zone| self.zone(zone));
        table.start = match leg.start {
            Start::Previous => None,
            Start::Origin => Some(LegStart::Origin.into()),
            Start::Landing => Some(LegStart::Landing.into()),
        };
        table
    }

    fn zone_or_anywhere(&mut self, zone: Option<&Zone>) -> Located<model::Zone> {
        zone.map_or_else(|| ScalarOrTable::Scalar(ANYWHERE.into()).into(), |zone| self.zone(zone))
    }

    fn effect(&self, effect: Effect) -> model::Effect {
        let name = |piece: usize| &self.definition.pieces[piece].name;
        model::Effect(match effect {
            Effect::Change(piece) => format!("change {}", name(piece)),
            Effect::Create { piece, is_enemy: false } => format!("create {}", name(piece)),
            Effect::Create { piece, is_enemy: true } => format!("create enemy {}", name(piece)),
            _ => {
                SIMPLE_EFFECTS.iter().filter(|(_, simple)| *simple == effect).map(|(word, _)| *word).collect()
            }
        })
    }

    fn conditions(&self, probes: &[Probe]) -> Option<Map<String>> {
        let piece_names = self.definition.piece_names();
        let entry = |probe: &Probe| {
            let place = match probe.place {
                Place::Offset(Heading::ZERO) => HERE.into(),
                Place::Offset(offset) => self.direction(offset).0,
                Place::Extra(cell) => self.definition.board.name(cell),
            };
            (place, probe.test.text(&piece_names))
        };
        (!probes.is_empty()).then(|| probes.iter().map(entry).collect())
    }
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
