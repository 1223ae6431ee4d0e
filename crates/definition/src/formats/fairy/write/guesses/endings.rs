//! Guesses the options for royal pieces other than one king, for passing, for the score and for checks.

use super::Guesses;
use crate::{
    Condition, Objective, Pass, Path, PieceCount, PieceId, PieceSet, Quantity, Relation, SEATS, Verdict,
    Whose,
};

/// The FEN has one digit for the checks of each side.
const MAX_CHECKS: u32 = 9;

impl Guesses {
    /// The program's king is one leaper. Any other royal piece has to be pseudo-royal.
    pub(super) fn guess_pseudo_royals(&mut self) {
        let rest = &self.rest;
        let mut royals: Vec<_> = (0..rest.pieces.len()).filter(|&id| rest.pieces[id].is_royal).collect();
        let is_leap = |path: &Path| path.plain_line().is_some_and(|(_, range, _)| range.max <= 1);
        let can_be_king = |&id: &PieceId| {
            let (paths, _) = rest.without_flying_general(id);
            self.most_of(id) <= 1 && rest.pieces[id].promotions.is_empty() && paths.iter().all(is_leap)
        };
        if let Some(king) = royals.iter().position(can_be_king).filter(|_| self.pseudo_royals.is_empty()) {
            royals.remove(king);
        }
        // Extinction has only one list of types.
        if royals.is_empty()
            || rest.goals.iter().any(|goal| matches!(goal.objective(), Some((Objective::Left(_), _))))
        {
            self.pseudo_royals.clear();
            return;
        }
        let most = royals.iter().map(|&id| self.most_of(id)).max().unwrap_or(1);
        self.set("extinctionValue", Verdict::Loss.word());
        self.set_pieces("extinctionPieceTypes", &royals);
        self.set("extinctionPseudoRoyal", true);
        if most > 1 {
            self.set("extinctionPieceCount", most - 1);
        }
        self.pseudo_royals = royals;
    }

    /// How many pieces of a type a side can have, by those that it starts with or that can promote to it.
    fn most_of(&self, wanted: PieceId) -> usize {
        let pieces = &self.rest.pieces;
        let can_become = |&id: &PieceId| {
            id == wanted || pieces[id].promotions.iter().any(|rule| rule.choices.contains(&wanted))
        };
        let of_seat = |seat| {
            let count = |id| self.rest.starts(Some(seat), id).len() + pieces[id].in_hand[seat] as usize;
            (0..pieces.len()).filter(can_become).map(count).sum()
        };
        SEATS.into_iter().map(of_seat).max().unwrap_or(0)
    }

    pub(super) fn guess_passing_and_score(&mut self) {
        let pass = std::mem::take(&mut self.rest.turns.pass);
        if pass != Pass::Never {
            self.set(if pass == Pass::Always { "pass" } else { "passOnStalemate" }, true);
        }
        // The program ends every game after two passes.
        let has_passed_twice = Condition::compare(Quantity::Passes, Relation::AtLeast, 2);
        let by_passes = self.rest.goals.extract_if(.., |goal| goal.condition == has_passed_twice).last();
        let has_komi = self.rest.score.as_ref().is_some_and(|score| score.komi.iter().any(|&komi| komi != 0));
        let stalemate = self.rest.stalemate;
        if has_komi || ![Some(stalemate), by_passes.map(|goal| goal.verdict)].contains(&Some(Verdict::Score))
        {
            return;
        }
        self.rest.score = None;
        if pass == Pass::Never {
            self.set("stalematePieceCount", true);
            self.rest.stalemate = Verdict::Loss;
            return;
        }
        self.set("materialCounting", "unweighted");
        if stalemate == Verdict::Score {
            self.set("adjudicateFullBoard", true);
            self.rest.stalemate = Verdict::Draw;
        }
    }

    /// Two goals for a side that cannot move, by whether it has fewer pieces than the other or more.
    pub(super) fn guess_stalemate_by_count(&mut self) {
        let count = |whose| PieceCount::of(whose, PieceSet::ALL);
        let has = |relation| {
            Condition::stalemated().and(Condition::compare(count(Whose::Own), relation, count(Whose::Enemy)))
        };
        let conditions = [Relation::Less, Relation::Greater].map(has);
        let verdicts = conditions
            .each_ref()
            .map(|wanted| Some(self.rest.goals.iter().find(|goal| goal.condition == *wanted)?.verdict));
        if let [Some(with_fewer), Some(_)] = verdicts {
            self.rest.goals.retain(|goal| !conditions.contains(&goal.condition));
            self.rest.stalemate = with_fewer;
            self.set("stalematePieceCount", true);
        }
    }

    pub(super) fn guess_rules_of_check(&mut self) {
        let gives_check = Condition::InCheck.of_opponent();
        if self.rest.illegal.extract_if(.., |rule| rule.condition == gives_check).count() > 0 {
            self.set("checking", false);
        }
        for checks in 1..=MAX_CHECKS {
            let has_given =
                Condition::compare(Quantity::Checks(Whose::Own), Relation::AtLeast, checks as i32);
            let mut goals = self.rest.goals.iter();
            if let Some(index) = goals.position(|goal| {
                goal.condition == has_given && goal.verdict == Verdict::Win && goal.side.is_none()
            }) {
                self.rest.goals.remove(index);
                self.checks_to_give = Some(checks);
                return self.set("checkCounting", true);
            }
        }
    }
}
