//! Recognises the capturing jump of draughts among paths.

use crate::{Contents, Effect, Path, Range, Test, Vector};

/// A piece goes up to an enemy, captures it by passing over it, and lands on an empty square in the same line.
#[derive(Clone, Copy)]
pub struct Jump {
    pub(crate) vector: Vector,
    /// Whether the victim may be any distance away, as for a flying king.
    pub(crate) slides_to_victim: bool,
    pub(crate) victim: Contents,
    /// Whether the piece may land any distance beyond the victim.
    pub(crate) slides_after_victim: bool,
}

impl Path {
    /// The jump that this path is, if it has no other test, effect or modifier than its kind and its continuation.
    pub fn as_jump(&self) -> Option<Jump> {
        let [to_victim, to_landing] = &self.legs[..] else { return None };
        let ((vector, approach), (onward, departure)) = (to_victim.line()?, to_landing.line()?);
        let unmodified =
            Path { kind: self.kind.clone(), then: self.then.clone(), ..Path::new(self.legs.clone()) };
        let is_plain = *self == unmodified
            && self.has_plain_legs()
            && self.all_probes().next().is_none()
            && self.legs.iter().all(|leg| leg.zone.is_none() && leg.start == to_victim.start)
            && [approach, departure].iter().all(|range| [Range::ONCE, Range::ANY].contains(range));
        let captures_enemy = to_victim.effects == [Effect::Capture]
            && Contents::ENEMY.includes(to_victim.test.contents)
            && !to_victim.test.has_facts();
        let lands_on_empty = to_landing.effects.is_empty() && to_landing.test == Test::EMPTY;
        if !(is_plain && captures_enemy && lands_on_empty && vector == onward) {
            return None;
        }
        Some(Jump {
            vector,
            slides_to_victim: approach.is_unbounded(),
            victim: to_victim.test.contents,
            slides_after_victim: departure.is_unbounded(),
        })
    }
}
