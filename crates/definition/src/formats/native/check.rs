//! What can be written down and yet has no meaning.

use zrf_base::diagnostic::{Error, Result};

use super::node::{Fields, Node, unknown};
use crate::{CAPTURE, Crowning, Definition, Effect, Motion, ORDINARY, Path, Start};

pub(super) fn path(path: &Path) -> Result<(), &'static str> {
    let count = |effect| path.legs.iter().filter(|leg| leg.effects.contains(&effect)).count();
    let lifts = count(Effect::Lift);
    let is_early = |(number, leg): (usize, &crate::Leg)| {
        leg.start == Start::Landing && path.landing.is_none_or(|landing| number <= landing)
    };
    let is_fit_drop = path.landing == Some(0)
        && path.legs[0].motion == Motion::Jump
        && (lifts == 0
            && !path.leaves_copy
            && path.from.is_none()
            && path.is_first.is_none()
            && path.probes.is_empty());
    match () {
        () if lifts > 1 || lifts != count(Effect::Put) => {
            Err("a move may `lift` one piece, and must then `put` it down once")
        }
        () if lifts > 0 && path.leaves_copy => Err("a move cannot both lift a piece and leave a copy"),
        () if path.legs.iter().enumerate().any(is_early) => {
            Err("a leg can start from the landing only after the piece has landed")
        }
        () if path.is_drop && !is_fit_drop => Err(
            "a drop lands with its first leg, which is a `jump`, and has no `from`, `first`, `if`, `copy` or `lift`",
        ),
        () => Ok(()),
    }
}

pub(super) fn whole(definition: &Definition, top: &Fields) -> Result<()> {
    let Definition { pieces, turns, chains, .. } = definition;
    let paths = || pieces.iter().flat_map(|piece| &piece.paths);
    let mut kinds: Vec<_> = paths()
        .map(|path| &*path.kind)
        .chain([ORDINARY])
        .chain(turns.must_capture.then_some(CAPTURE))
        .collect();
    kinds.sort_unstable();
    kinds.dedup();
    let place = |key| top.get(key).map_or_else(|| top.node.span(), Node::span);
    let at = |path: &Path| path.source.0.clone().unwrap_or_else(|| place("pieces"));

    let named = turns.priority.iter().chain(turns.opening.iter().filter_map(|(_, kind)| kind.as_ref()));
    let mut named = named
        .map(|kind| (kind, place("turns")))
        .chain(paths().filter_map(|path| Some((path.then.as_ref()?, at(path)))));
    if let Some((kind, span)) = named.find(|(kind, _)| !kinds.contains(&&***kind)) {
        return Err(unknown("move of the kind", kind, &span, kinds.iter().copied()));
    }
    if let Some(piece) = pieces.iter().find(|piece| kinds.contains(&&*piece.name)) {
        let error = Error::invalid(format!("`{}` names both a piece and a kind of move", piece.name));
        return Err(error.at(piece.span.as_ref().unwrap_or(&place("pieces")), ""));
    }

    let unfit = |why| Err(Error::invalid(why).at(&place("chains"), ""));
    if !chains.removes_at_end {
        let needs_it = chains.must_land_to_go_on || chains.crowning == Crowning::AtEnd;
        return if needs_it {
            unfit("`must-go-on` and `promotion = \"at-end\"` need `remove = \"at-end\"`")
        } else {
            Ok(())
        };
    }
    if chains.may_stop || pieces.iter().any(|piece| piece.is_royal) {
        return unfit("`remove = \"at-end\"` cannot go with `may-stop`, or with a royal piece");
    }
    if chains.crowning == Crowning::GoesOn
        && pieces.iter().flat_map(|piece| &piece.promotions).any(|rule| rule.choices.len() > 1)
    {
        return unfit(
            "a chain that removes at its end can go on after a promotion only if there is no choice of piece",
        );
    }
    let all: Vec<_> = (0..pieces.len()).flat_map(|piece| definition.all_paths(piece)).collect();
    let is_in_chain =
        |path: &&Path| path.then.is_some() || all.iter().any(|other| other.then.as_ref() == Some(&path.kind));
    match all.iter().filter(is_in_chain).find(|path| path.as_jump().is_none() || path.then.is_none()) {
        Some(path) => Err(Error::invalid(
            "with `remove = \"at-end\"`, each move of a chain must be a plain jump with `then`",
        )
        .at(&at(path), "")
        .hint("it steps or slides up to an enemy, captures it, and steps or slides on in the same line")),
        None => Ok(()),
    }
}
