//! Rejects combinations of keys that are each valid alone, but that together have no meaning.

use zrf_base::diagnostic::{Error, Result, Span};

use super::{Reader, look_up};
use crate::{
    Board, CAPTURE, ChainPromotion, Contents, Definition, Effect, Leg, Motion, ORDINARY, Path, Promotion,
    SideEffect, Start, Test, Trigger, Turn, formats::native::model::Document,
};

/// The error is a message for the move as a whole.
pub(super) fn check_path(path: &Path) -> Result<(), &'static str> {
    check_legs(path)?;
    let moves_others = path.moves_other_pieces();
    if moves_others && path.leaves_copy {
        return Err("a move cannot both lift a piece and leave a copy");
    }
    if path.once.is_some() && (path.leaves_copy || path.is_drop) {
        return Err("`once` cannot go with `copy` or `drop`");
    }
    if path.legs.iter().any(|leg| leg.start == Start::Victim) {
        return Err("only a side effect can start a leg from the victim");
    }
    if let Some(nearest) = path.legs.iter().position(|leg| leg.motion == Motion::Nearest)
        && (nearest + 1 < path.legs.len()
            || moves_others
            || path.legs[..nearest].iter().any(Leg::has_effects))
    {
        return Err("`nearest` must be the last leg and the only one with effects, and cannot `lift`");
    }
    let starts_too_early = |(index, leg): (usize, &Leg)| {
        leg.start == Start::Landing && path.landing.is_none_or(|landing| index <= landing)
    };
    if path.legs.iter().enumerate().any(starts_too_early) {
        return Err("a leg can start from the landing only after the piece has landed");
    }
    let lands_by_first_jump = path.landing == Some(0) && path.legs[0].motion == Motion::Jump;
    let needs_origin = moves_others
        || path.leaves_copy
        || path.from.is_some()
        || path.is_first.is_some()
        || !path.probes.is_empty()
        || !path.exclusions.is_empty();
    if path.is_drop && (!lands_by_first_jump || needs_origin) {
        return Err(
            "a drop lands with its first leg, which is a `jump`, and has no `from`, `first`, `if`, `unless`, `copy`, `lift` or `push`",
        );
    }
    Ok(())
}

/// The error is a message for the side effect as a whole.
pub(super) fn check_route(route: &Path, board: &Board) -> Result<(), &'static str> {
    check_legs(route)?;
    for (index, leg) in route.legs.iter().enumerate() {
        if matches!(leg.start, Start::LastFrom | Start::LastTo)
            || leg.motion == Motion::Nearest
            || leg.ends_elsewhere
        {
            return Err("a side effect has no `nearest`, `elsewhere`, `last-from` or `last-to`");
        }
        if leg.start == Start::Victim
            && (leg.motion != Motion::Stay || leg.effects.iter().any(|&effect| effect != Effect::Lift))
        {
            return Err("the leg for the victim does not move, and its only effect is `lift`");
        }
        let is_from_landing = leg.start == Start::Landing || leg.start == Start::Previous && index == 0;
        if is_from_landing && leg.motion == Motion::Stay && leg.effects.contains(&Effect::Lift) {
            return Err("a side effect cannot lift the piece that has landed");
        }
    }
    let has_one_end = |leg: &Leg| match leg.motion {
        Motion::Stay => true,
        Motion::Line(_, range) => range.min == range.max || !leg.over.meets(&leg.test),
        Motion::Jump | Motion::Nearest => {
            leg.zone.as_ref().is_some_and(|zone| board.seats().all(|seat| zone[seat].len() <= 1))
        }
    };
    if route.moves_other_pieces() && !route.legs.iter().all(has_one_end) {
        return Err(
            "a side effect offers no choice, so where it lifts or pushes, each leg must have one possible end",
        );
    }
    Ok(())
}

/// Whether a piece that is pushed may land on one that stays, and so capture it.
fn may_push_onto_piece(path: &Path) -> bool {
    let is_clear =
        |test: Test, effects: &[Effect]| test.contents == Contents::EMPTY || effects.contains(&Effect::Push);
    let direction = |leg: &Leg| leg.heading().map(|(heading, _)| heading);
    let makes_room = |leg: &Leg, next: &Leg| {
        next.start == Start::Previous
            && direction(next) == direction(leg)
            && is_clear(next.over, &next.along)
            && is_clear(next.test, &next.effects)
    };
    path.legs.iter().enumerate().any(|(index, leg)| {
        let has_room = path.legs.get(index + 1).is_some_and(|next| makes_room(leg, next));
        leg.effects.contains(&Effect::Push) && !has_room
            || leg.along.contains(&Effect::Push) && !is_clear(leg.test, &leg.effects)
    })
}

/// What holds for the legs of both moves and side effects.
fn check_legs(path: &Path) -> Result<(), &'static str> {
    let count = |effect| path.legs.iter().filter(|leg| leg.effects.contains(&effect)).count();
    let lifts = count(Effect::Lift);
    if lifts > 1 || lifts != count(Effect::Put) {
        return Err("a move may `lift` one piece, and must then `put` it down once");
    }
    for leg in &path.legs {
        if leg.along.iter().any(|effect| matches!(effect, Effect::Lift | Effect::Put)) {
            return Err("`lift` and `put` happen at the end of a leg, and not `along` it");
        }
        if leg.ends_elsewhere && leg.stays_at_origin() {
            return Err("a leg that stays on the origin cannot end `elsewhere`");
        }
        if leg.effects.contains(&Effect::Push)
            && (leg.heading().is_none() || leg.effects.contains(&Effect::Lift))
        {
            return Err("`push` needs a leg with a direction, and cannot go with `lift`");
        }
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
            let of_turns = turns.listed().filter_map(|turn| turn.kind.as_ref());
            for kind in turns.priority.iter().chain(of_turns.filter(|&kind| &**kind != Turn::ANY_KIND)) {
                look_up("move of the kind", kind, &self.span(table), &kinds)?;
            }
        }
        for (kind, table) in document.kinds.iter().flat_map(|table| &table.0) {
            look_up("move of the kind", kind, &self.span(kind), &kinds)?;
            if let Some(next) = &table.then {
                look_up("move of the kind", &next.0, &self.span(next), &kinds)?;
            }
        }
        for (kind, span) in &*self.attack_kinds.borrow() {
            look_up("move of the kind", kind, span, &kinds)?;
        }
        for effect in self.definition.all_side_effects() {
            if let Some((kind, span)) = effect.kind.as_ref().zip(effect.source.0.as_ref()) {
                look_up("move of the kind", kind, span, &kinds)?;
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
        let mut promotions = pieces.iter().flat_map(|piece| &piece.promotions);
        if !self.definition.side_effects.is_empty() || !promotions.all(Promotion::is_plain) {
            return reject(
                "`remove = \"at-end\"` cannot go with side effects, or with `when`, `on` or `limit` in a promotion",
            );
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

    /// All the pieces that a drop moves come from the hand, and a copy is of the last piece that a move moves.
    pub(super) fn check_side_effects(&self, document: &Document) -> Result<()> {
        self.check_forced_captures(document)?;
        for (id, piece) in self.definition.pieces.iter().enumerate() {
            for path in piece.paths.iter().filter(|path| path.is_drop || path.leaves_copy) {
                if let Some(effect) =
                    self.definition.side_effects_of(id, path).find(|effect| effect.moves_pieces())
                {
                    let span = effect.source.0.clone().unwrap_or_else(|| self.span_of_path(path, document));
                    let message = "a drop or a copy cannot have a side effect that lifts or pushes";
                    let help = format!("keep it from those of `{}` with `on`, `by` or `kind`", piece.name);
                    return Err(Error::invalid(message).at(&span, "").advice(help));
                }
            }
        }
        Ok(())
    }

    /// The code for `give` must know who moves, and the neutral player runs the code of the first.
    pub(super) fn check_gifts(&self, document: &Document) -> Result<()> {
        let definition = &self.definition;
        let mut paths =
            definition.pieces.iter().flat_map(|piece| &piece.paths).chain(definition.side_effect_routes());
        match paths.find(|path| path.effects().any(|effect| matches!(effect, Effect::Give(_)))) {
            Some(path) if definition.has_neutral_turn() => {
                Err(Error::invalid("`give` cannot go with a turn for the neutral pieces")
                    .at(&self.span_of_path(path, document), ""))
            }
            _ => Ok(()),
        }
    }

    /// `must-capture` sorts moves by their legs, so those must tell whether a move captures.
    fn check_forced_captures(&self, document: &Document) -> Result<()> {
        if !self.definition.turns.must_capture {
            return Ok(());
        }
        let adds_captures = |effect: &&SideEffect| {
            let captures = effect.effects().any(|effect| effect == Effect::Capture);
            effect.on != Trigger::Capture && (captures || effect.routes.iter().any(may_push_onto_piece))
        };
        let may_pass_no_victim = |leg: &Leg| {
            let passes_a_piece =
                leg.heading().is_some_and(|(_, range)| range.min > 1) && !leg.over.admits_empty();
            leg.along.contains(&Effect::Capture) && !passes_a_piece
        };
        for (id, piece) in self.definition.pieces.iter().enumerate() {
            for path in piece.paths.iter().filter(|path| &*path.kind == ORDINARY) {
                let span = match self.definition.side_effects_of(id, path).find(adds_captures) {
                    Some(effect) => effect.source.0.clone(),
                    None if may_push_onto_piece(path) || path.legs.iter().any(may_pass_no_victim) => None,
                    None => continue,
                };
                let span = span.unwrap_or_else(|| self.span_of_path(path, document));
                let help = "write the moves that capture with a `kind` of their own (and a `required` side effect), and \
                            list that first in `priority`";
                let error = Error::invalid("`must-capture` cannot tell beforehand whether this captures");
                return Err(error.at(&span, "").hint(help));
            }
        }
        Ok(())
    }

    fn span_of_path(&self, path: &Path, document: &Document) -> Span {
        path.source.0.clone().unwrap_or_else(|| self.span(&document.pieces))
    }
}
