//! Reads the options about check on a king: which checks are forbidden, which count, and which mates do not win.

use zrf_base::diagnostic::Result;

use super::{super::values::as_constant, Reader, all_pieces, counter_is};
use crate::{
    Attack, Condition, MoveTest, PieceSet, Quantity, Relation, SEATS, Update, Verdict, Whose,
    formats::{
        FenPosition,
        fairy::built_in::{KING, ROOK},
    },
};

/// The checks that are left if the start does not say.
const DEFAULT_CHECKS: u32 = 1;
const KNIGHT: &str = "knight";
/// The types whose check is a shak in Shatar.
const SHAK_TYPES: [&str; 3] = [KNIGHT, ROOK, "bers"];

impl Reader<'_> {
    /// To most options, an attack on a pseudo-royal piece is no check.
    pub(super) fn king_in_check(&self) -> Condition {
        match self.piece_of_type(KING) {
            None => Condition::NEVER,
            Some(_) if self.has_pseudo_royals() => {
                Condition::exists(self.count_of(Whose::Own, KING).attacked())
            }
            Some(_) => Condition::InCheck,
        }
    }

    pub(super) fn gives_check(&self) -> Condition {
        self.king_in_check().of_opponent()
    }

    /// Whether there is a king, for an option that a definition can apply only to every sort of check.
    pub(super) fn has_king_for(&self, key: &str) -> Result<bool> {
        match self.piece_of_type(KING) {
            Some(_) if self.has_pseudo_royals() => {
                Err(self.not_modelled(key, "with both a king and pseudo-royal pieces"))
            }
            king => Ok(king.is_some()),
        }
    }

    pub(super) fn read_forbidden_checks(&mut self) -> Result<()> {
        if self.piece_of_type(KING).is_none() {
            return Ok(());
        }
        if !self.flag("checking", true)? {
            self.forbid("checking", self.gives_check());
        } else if !self.flag("dropChecks", true)? && self.flag("pieceDrops", false)? {
            self.forbid("dropChecks", Condition::Moved(MoveTest::Drop).and(self.gives_check()));
        }
        if self.flag("makpongRule", false)? {
            self.read_makpong();
        }
        Ok(())
    }

    /// A king in check may move only to capture the one piece that gives the check.
    fn read_makpong(&mut self) {
        let checkers = all_pieces(Whose::Own).with(Attack::Attacking(self.set_of_type(KING)));
        let is_double_check = Condition::compare(checkers.clone(), Relation::Greater, 1);
        let checker = self.add_memory("makpongRule", "checking-square");
        self.definition.counters[checker].updates = vec![
            Update::set(Condition::ALWAYS, 0),
            Update::set(self.gives_check(), Quantity::Square(checkers)),
            Update::set(counter_is(checker, Relation::Unequal, 0).and(is_double_check), -1),
        ];
        let enemy_checker = Quantity::Counter(checker, Whose::Enemy);
        let flees = Condition::all([
            Condition::Moved(MoveTest::By(self.pieces_of_type(KING))),
            Condition::compare(enemy_checker.clone(), Relation::Unequal, 0),
            Condition::compare(enemy_checker, Relation::Unequal, Quantity::Landing),
        ]);
        self.forbid("makpongRule", flees);
    }

    pub(super) fn read_check_counting(&mut self, start: &FenPosition) -> Result<()> {
        if !self.flag("checkCounting", false)? || !self.has_king_for("checkCounting")? {
            return Ok(());
        }
        let checks = start.checks_left.unwrap_or([DEFAULT_CHECKS; 2]);
        if checks.contains(&0) {
            return Err(self.not_modelled("startFen", "with no checks left to give"));
        }
        let has_given = |seat| {
            Condition::compare(Quantity::Checks(Whose::Own), Relation::AtLeast, as_constant(checks[seat]))
        };
        self.add_goals("checkCounting", Verdict::Win, SEATS.map(has_given));
        Ok(())
    }

    /// The program lets a forbidden mate be played, and makes it lose.
    pub(super) fn read_mates(&mut self) -> Result<()> {
        self.read_mate_by_petrifying_pieces()?;
        if self.piece_of_type(KING).is_none() {
            return Ok(());
        }
        let is_mated = Condition::NoMove.and(self.king_in_check());
        if self.flag("shogiPawnDropMateIllegal", false)? && self.piece_of_type("shogiPawn").is_some() {
            // It looks only at whether the move has changed the material without a capture.
            let adds_piece = Condition::any([MoveTest::Drop, MoveTest::Promotion].map(Condition::Moved));
            let last_move = adds_piece.and(Condition::Moved(MoveTest::Capture).negated()).of_opponent();
            let condition =
                Condition::all([is_mated.clone(), self.is_checked_only_by("shogiPawn"), last_move]);
            self.add_goal("shogiPawnDropMateIllegal", Verdict::Win, condition);
        }
        if self.flag("shatarMateRule", false)? {
            self.read_shatar_mates(&is_mated);
        }
        Ok(())
    }

    /// A knight may not mate, and a mate draws unless the checks that have led to it include a shak.
    fn read_shatar_mates(&mut self, is_mated: &Condition) {
        let key = "shatarMateRule";
        self.add_goal(key, Verdict::Win, is_mated.clone().and(self.is_checked_only_by(KNIGHT)));

        let attackers = SHAK_TYPES.into_iter().fold(PieceSet::NONE, |all, name| all | self.set_of_type(name));
        let gives_shak =
            Condition::exists(self.count_of(Whose::Enemy, KING).with(Attack::AttackedBy(attackers)));
        let shak = self.add_memory(key, "shak");
        self.definition.counters[shak].updates = vec![
            Update::set(self.gives_check().negated(), 0),
            Update::set(self.gives_check().and(gives_shak), 1),
        ];
        let had_no_shak = Condition::compare(Quantity::Counter(shak, Whose::Enemy), Relation::Equal, 0);
        self.add_goal(key, Verdict::Draw, is_mated.clone().and(had_no_shak));
    }

    fn is_checked_only_by(&self, type_name: &str) -> Condition {
        let king = self.count_of(Whose::Own, KING);
        Condition::compare(king.with(Attack::AttackedBy(!self.set_of_type(type_name))), Relation::Equal, 0)
    }
}
