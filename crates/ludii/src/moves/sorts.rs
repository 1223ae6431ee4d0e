//! Whether a move is a castling, a promotion or a capture en passant, as far as its unrolled form tells.

use std::collections::BTreeSet;

use zrf_rules::{MoveTest, PieceType, interpreter::Effect};

use super::BlockForm;
use crate::{
    Writer,
    text::expression::together,
    unroll::{Change, Site, UnrolledMove},
};

pub fn is_about_sort(test: &MoveTest) -> bool {
    matches!(test, MoveTest::Castling | MoveTest::Promotion | MoveTest::EnPassant)
}

impl Writer<'_> {
    /// Notes each such test that the move passes, and that a rule makes.
    pub(super) fn note_sort(&self, kind: PieceType, step: &UnrolledMove) -> String {
        together(self.needs.facts.iter().filter(|test| is_about_sort(test)).map(|test| {
            match self.is_of_sort(kind, step, test) {
                Some(true) => self.note_fact(test),
                Some(false) => String::new(),
                None => {
                    self.refuse_move(
                        kind,
                        "a rule asks what sort of move it is, and that depends on the position",
                    );
                    String::new()
                }
            }
        }))
    }

    /// Whether every move of a block is known to be of a sort, or every one is known not to be.
    pub fn is_all_of_sort(&self, form: &BlockForm, test: &MoveTest, wanted: bool) -> bool {
        let unrolled = form.unrolled.as_ref().or(form.before_demotion.as_ref());
        unrolled.is_some_and(|unrolled| {
            unrolled.moves.iter().all(|step| self.is_of_sort(form.kind(), step, test) == Some(wanted))
        })
    }

    /// `None` if it depends on the position.
    pub fn is_of_sort(&self, kind: PieceType, step: &UnrolledMove, test: &MoveTest) -> Option<bool> {
        let sites = self.sites.borrow();
        let contents = |site| step.path.contents(site, &sites);
        let is_left =
            |site| step.primary.from == Some(site) || step.legs.iter().any(|leg| leg.from == Some(site));
        match test {
            MoveTest::Castling if !step.has_two_legs => Some(false),
            MoveTest::Castling => {
                let origins = step.legs.iter().filter_map(|leg| leg.from).chain([Site::START]);
                let owners: BTreeSet<_> = origins
                    .flat_map(|site| {
                        contents(site).pieces().map(|id| self.pieces[id].owner).collect::<Vec<_>>()
                    })
                    .collect();
                (owners.len() == 1).then_some(true)
            }
            MoveTest::EnPassant => {
                let is_certain = |site| {
                    Some(contents(site))
                        .filter(|contents| contents.may_be_empty() != contents.may_be_occupied())
                };
                let targets = step.legs.iter().map(|leg| leg.to).filter(|&site| !is_left(site));
                let on_landing: Vec<_> =
                    targets.map(|site| Some(is_certain(site)?.may_be_occupied())).collect();
                let removes = |change: &&Change| {
                    change.effects.contains(&Effect::Capture)
                        && !is_left(change.site)
                        && contents(change.site).may_be_occupied()
                };
                let by_effect: Vec<_> = step.changes.iter().filter(removes).collect();
                if by_effect.is_empty() || on_landing.contains(&Some(true)) {
                    return Some(false);
                }
                let always_removes = |change: &&Change| {
                    change.condition.as_constant().is_some() && is_certain(change.site).is_some()
                };
                (!on_landing.contains(&None) && by_effect.iter().any(always_removes)).then_some(true)
            }
            _ => {
                let on_target = step
                    .changes
                    .iter()
                    .filter(|change| change.site == step.primary.to)
                    .flat_map(|change| &change.effects);
                let mut changed = on_target.filter_map(|effect| {
                    if let Effect::ChangeType(new) | Effect::Create(_, new) = effect {
                        Some(*new)
                    } else {
                        None
                    }
                });
                let chosen = step
                    .promotion
                    .as_ref()
                    .filter(|(site, _)| *site == step.primary.to)
                    .map(|(_, kinds)| kinds.to_vec());
                let results = chosen.unwrap_or_else(|| vec![changed.next_back().unwrap_or(kind)]);
                let answers: BTreeSet<_> =
                    results.iter().map(|&result| result != kind && step.primary.from.is_some()).collect();
                answers.first().copied().filter(|_| answers.len() == 1)
            }
        }
    }
}
