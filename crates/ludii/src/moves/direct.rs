//! Writes moves one by one, under their conditions. It serves for every move that fits none of Ludii's own patterns.

use super::{actions::target, scope::Scope};
use crate::{
    text::expression::{choose, either, when},
    unroll::{Formula, Site, UnrolledMove},
};

/// Some text, under the conjunction of these formulas.
pub type Guarded<'g> = (&'g [Formula], String);

impl Scope<'_, '_> {
    /// Tests the formulas that neighbouring items share only once. `combine` joins what lies side by side.
    pub fn nested(&self, items: &[Guarded], combine: fn(Vec<String>) -> String) -> String {
        self.nested_from(0, items, combine)
    }

    fn nested_from(&self, depth: usize, items: &[Guarded], combine: fn(Vec<String>) -> String) -> String {
        let mut groups = items
            .chunk_by(|one, other| one.0.len() > depth && one.0.get(depth) == other.0.get(depth))
            .peekable();
        let mut texts = Vec::new();
        while let Some(group) = groups.next() {
            let (first, text) = &group[0];
            if let Some(binding) = first.get(depth).and_then(Formula::as_binding) {
                texts.push(self.for_each(binding, |scope| scope.nested_from(depth + 1, group, combine)));
                continue;
            }
            let is_shared = |&index: &usize| {
                first[index].as_binding().is_none()
                    && group.iter().all(|(conjuncts, _)| conjuncts.get(index) == first.get(index))
            };
            let shared = &first[depth..(depth..first.len()).take_while(is_shared).count() + depth];
            if shared.is_empty() {
                texts.push(text.clone());
                continue;
            }
            let condition = Formula::all(shared.iter().cloned());
            let then = self.assuming(&condition).nested_from(depth + shared.len(), group, combine);
            let opposite = condition.negated();
            texts.push(match groups.next_if(|next| next[0].0.get(depth) == Some(&opposite)) {
                Some(next) => choose(
                    &self.formula(&condition),
                    &then,
                    &self.assuming(&opposite).nested_from(depth + 1, next, combine),
                ),
                None => when(&self.formula(&condition), &then),
            });
        }
        combine(texts)
    }

    pub fn direct(&self, moves: &[&UnrolledMove]) -> String {
        let guarded: Vec<_> =
            moves.iter().map(|step| (&step.path.conjuncts[..], self.one_move(step))).collect();
        self.nested(&guarded, either)
    }

    fn one_move(&self, step: &UnrolledMove) -> String {
        let mut scope = step.path.bindings().fold(self.clone(), |scope, binding| scope.within(binding));
        scope.domains = step.path.domains.clone();
        let to = scope.site(target(step));
        let from = scope.origin(step, &to);
        let may_capture = step.path.contents(step.primary.to, &self.writer.sites.borrow()).may_be_occupied();
        let actions = scope.actions(step);
        // Within its effects Ludii sets `(from)` to the origin of the move, so the start needs another name there.
        if step.primary.from.is_some_and(|from| from != Site::START)
            && self.names.contains(&(Site::START, "(from)"))
        {
            let renamed = Scope { names: vec![(Site::START, "(site)")], ..self.clone() };
            return format!("(forEach Site (sites {{(from)}}) {})", renamed.one_move(step));
        }
        actions.completed(&actions.between(&scope, &from, &to, may_capture))
    }
}
