//! Infers the side effects of a piece, and gives them to its moves.
//!
//! What follows a landing is a move table too: that of a piece which stays on the landing square, and acts on others.
//! So the routes of a side effect are inferred just as paths are.

use std::collections::BTreeMap;

use zrf_definition::{
    Definition, Leg, Motion, Path, PieceId, Range, SideEffect, SourceSpan, Start, Test, Trigger,
};

use super::source_moves::SideEffectGroup;

/// What a piece's side effects have besides their routes.
#[derive(Clone, Copy)]
pub(super) struct SideEffectRule {
    pub on: Trigger,
    pub is_required: bool,
}

/// Stands in a path for a group of side effects of its piece, until those are known.
pub(super) fn placeholder(group: Option<SideEffectGroup>) -> Vec<SideEffect> {
    group.map(|group| SideEffect { by: vec![group], ..SideEffect::default() }).into_iter().collect()
}

/// The inverse of [`placeholder`].
pub(super) fn group_of(path: &Path) -> Option<SideEffectGroup> {
    path.side_effects.first()?.by.first().copied()
}

/// `inferred` are the paths of a piece that stays on the landing square.
pub(super) fn side_effect(inferred: Vec<Path>, rule: SideEffectRule) -> SideEffect {
    let source = inferred.first().map_or_else(SourceSpan::default, |path| path.source.clone());
    let routes = inferred.into_iter().map(as_route).collect();
    SideEffect { routes, on: rule.on, is_required: rule.is_required, source, ..SideEffect::default() }
}

fn as_route(path: Path) -> Path {
    let mut legs = path.legs;
    for leg in legs.iter_mut().filter(|leg| leg.start == Start::Origin) {
        leg.start = Start::Landing;
    }
    if path.from.is_some() || !path.probes.is_empty() {
        legs.insert(0, Leg { zone: path.from, probes: path.probes, ..Leg::new(Motion::Stay, Test::ANY) });
    }
    Path { side: path.side, ..Path::route(with_effects_along(legs)) }
}

/// "Any piece of a run, if the run ends so" is shorter as "the whole run".
fn with_effects_along(legs: Vec<Leg>) -> Vec<Leg> {
    let [member, end] = &legs[..] else { return legs };
    let (Some((heading, to_member)), Some((onward, to_end))) = (member.heading(), end.heading()) else {
        return legs;
    };
    let is_run = heading == onward
        && [to_member, to_end] == [Range::ANY; 2]
        && [member.over, end.over] == [member.test; 2]
        && end.start == Start::Previous
        && end.effects.is_empty()
        && member.probes.is_empty()
        && member.zone.is_none();
    if !is_run {
        return legs;
    }
    let motion = Motion::Line(heading, Range { min: 2, ..to_end });
    vec![Leg { motion, along: member.effects.clone(), ..end.clone() }]
}

/// Replaces the placeholders of a piece.
pub(super) fn attach(
    definition: &mut Definition,
    id: PieceId,
    mut groups: BTreeMap<SideEffectGroup, SideEffect>,
) {
    if groups.len() == 1
        && let Some((_, only)) = groups.pop_first()
    {
        return attach_only_group(definition, id, only);
    }
    for path in &mut definition.pieces[id].paths {
        let own = group_of(path).and_then(|group| groups.get(&group));
        path.side_effects = own.filter(|effect| !effect.routes.is_empty()).cloned().into_iter().collect();
    }
}

/// A side effect that all the moves of a piece have, or all of one kind, is stated once for the game, and for as many
/// pieces as have it.
fn attach_only_group(definition: &mut Definition, id: PieceId, mut effect: SideEffect) {
    let piece = &mut definition.pieces[id];
    let has_it = |path: &Path| !path.side_effects.is_empty();
    let Some(kind) = piece.paths.iter().find(|path| has_it(path)).map(|path| path.kind.clone()) else {
        return;
    };
    if effect.routes.is_empty() {
        return piece.paths.iter_mut().for_each(|path| path.side_effects.clear());
    }
    let is_of_all = piece.paths.iter().all(has_it);
    let is_of_kind = piece.paths.iter().all(|path| has_it(path) == (path.kind == kind));
    if !(is_of_all || is_of_kind) || !piece.castlings.is_empty() || !piece.en_passant.is_empty() {
        piece
            .paths
            .iter_mut()
            .filter(|path| has_it(path))
            .for_each(|path| path.side_effects = vec![effect.clone()]);
        return;
    }
    effect.kind = (!is_of_all).then_some(kind);
    piece.paths.iter_mut().for_each(|path| path.side_effects.clear());
    let is_same = |known: &&mut SideEffect| {
        (known.on, known.is_required, &known.kind, known.routes.len())
            == (effect.on, effect.is_required, &effect.kind, effect.routes.len())
            && known.routes.iter().all(|route| effect.routes.contains(route))
    };
    match definition.side_effects.iter_mut().find(is_same) {
        Some(known) => known.by.push(id),
        None => definition.side_effects.push(SideEffect { by: vec![id], ..effect }),
    }
}

/// A side effect of every piece that moves need not list them.
pub(super) fn omit_complete_piece_lists(definition: &mut Definition) {
    let movers = definition.pieces.iter().filter(|piece| !piece.paths.is_empty()).count();
    for effect in definition.side_effects.iter_mut().filter(|effect| effect.by.len() == movers) {
        effect.by.clear();
    }
}
