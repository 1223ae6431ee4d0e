//! Rejects combinations of keys that are each valid alone, but that together have no meaning.

use zrf_base::diagnostic::{Error, Result, Span};

use super::{Reader, look_up};
use crate::{
    CAPTURE, ChainPromotion, Definition, Effect, Leg, Motion, ORDINARY, Path, Start,
    formats::native::model::Document,
};

/// The error is a message for the move as a whole.
pub(super) fn check_path(path: &Path) -> Result<(), &'static str> {
    let count = |effect| path.legs.iter().filter(|leg| leg.effects.contains(&effect)).count();
    let lifts = count(Effect::Lift);
    if lifts > 1 || lifts != count(Effect::Put) {
        return Err("a move may `lift` one piece, and must then `put` it down once");
    }
    if lifts > 0 && path.leaves_copy {
        return Err("a move cannot both lift a piece and leave a copy");
    }
    let starts_too_early = |(index, leg): (usize, &Leg)| {
        leg.start == Start::Landing && path.landing.is_none_or(|landing| index <= landing)
    };
    if path.legs.iter().enumerate().any(starts_too_early) {
        return Err("a leg can start from the landing only after the piece has landed");
    }
    let lands_by_first_jump = path.landing == Some(0) && path.legs[0].motion == Motion::Jump;
    let needs_origin = lifts > 0
        || path.leaves_copy
        || path.from.is_some()
        || path.is_first.is_some()
        || !path.probes.is_empty();
    if path.is_drop && (!lands_by_first_jump || needs_origin) {
        return Err(
            "a drop lands with its first leg, which is a `jump`, and has no `from`, `first`, `if`, `copy` or `lift`",
        );
    }
    Ok(())
}

impl Reader<'_> {
    /// Each kind that is referred to must be the kind of some move, and no piece may have the name of a kind.
    pub(super) fn check_move_kinds(&self, document: &Document) -> Result<()> {
        let Definition { pieces, turns, .. } = &self.definition;
        let paths = || pieces.iter().flat_map(|piece| &piece.paths);
        let mut kinds: Vec<&str> = paths().map(|path| &*path.kind).collect();
        kinds.push(ORDINARY);
        kinds.extend(turns.must_capture.then_some(CAPTURE));
        kinds.sort_unstable();
        kinds.dedup();

        if let Some(table) = &document.turns {
            for kind in turns.priority.iter().chain(turns.listed().filter_map(|turn| turn.kind.as_ref())) {
                look_up("move of the kind", kind, &self.span(table), &kinds)?;
            }
        }
        for path in paths() {
            if let Some(kind) = &path.then {
                look_up("move of the kind", kind, &self.span_of_path(path, document), &kinds)?;
            }
        }
        match document.pieces.0.iter().find(|(name, _)| kinds.contains(&name.as_str())) {
            Some((name, _)) => {
                Err(self.error(name, format!("`{}` names both a piece and a kind of move", **name)))
            }
            None => Ok(()),
        }
    }

    /// Removing captured pieces at the end of a chain is supported only for games like draughts.
    pub(super) fn check_chains(&self, document: &Document) -> Result<()> {
        let Some(table) = &document.chains else { return Ok(()) };
        let Definition { pieces, chains, .. } = &self.definition;
        let reject = |message: &str| Err(self.error(table, message));
        if !chains.removes_at_end {
            if chains.must_land_to_go_on || chains.crowning == ChainPromotion::AtEnd {
                return reject("`must-go-on` and `promotion = \"at-end\"` need `remove = \"at-end\"`");
            }
            return Ok(());
        }
        if chains.may_stop || pieces.iter().any(|piece| piece.is_royal) {
            return reject("`remove = \"at-end\"` cannot go with `may-stop`, or with a royal piece");
        }
        let has_choice = pieces.iter().flat_map(|piece| &piece.promotions).any(|rule| rule.choices.len() > 1);
        if chains.crowning == ChainPromotion::GoesOn && has_choice {
            return reject(
                "a chain that removes at its end can go on after a promotion only if there is no choice of piece",
            );
        }

        let paths: Vec<_> = (0..pieces.len()).flat_map(|piece| self.definition.all_paths(piece)).collect();
        for path in &paths {
            let is_in_chain =
                path.then.is_some() || paths.iter().any(|other| other.then.as_ref() == Some(&path.kind));
            if is_in_chain && (path.as_jump().is_none() || path.then.is_none()) {
                let message =
                    "with `remove = \"at-end\"`, each move of a chain must be a plain jump with `then`";
                let help =
                    "it steps or slides up to an enemy, captures it, and steps or slides on in the same line";
                return Err(Error::invalid(message).at(&self.span_of_path(path, document), "").hint(help));
            }
        }
        Ok(())
    }

    fn span_of_path(&self, path: &Path, document: &Document) -> Span {
        path.source.0.clone().unwrap_or_else(|| self.span(&document.pieces))
    }
}
