//! Reads the move limit and the rules of repetition.

use zrf_base::diagnostic::{Result, Span};

use super::{super::values::as_constant, Reader};
use crate::{
    Chase, Compared, Condition, MoveLimit, MoveTest, PieceId, Quantity, Relation, Repetition, SEATS, Seat,
    Sum, Update, Verdict, Whose,
    formats::{
        FenPosition,
        fairy::{
            built_in::{FERS, KING, PAWN, ROOK, SOLDIER},
            has_board_moves, repetition_horizon,
        },
    },
};

const REPETITION_KEYS: [&str; 5] =
    ["nFoldValue", "nFoldRule", "perpetualCheckIllegal", "chasingRule", "nFoldValueAbsolute"];
const CHASING_RULES: [(&str, bool); 2] = [("none", false), ("axf", true)];
/// The classes of pieces for a chase, from the most valuable.
const CHASE_RANKING: [&[&str]; 3] = [&[ROOK], &["horse", "cannon"], &["elephant", FERS]];
/// Under the AXF rules, only so many checks by one side count towards the move limit.
const COUNTED_CHECKS: i32 = 10;

impl Reader<'_> {
    pub(super) fn repetition_span(&self) -> Option<Span> {
        REPETITION_KEYS.into_iter().find_map(|key| self.own_span(key))
    }

    pub(super) fn read_history(&mut self, start: &FenPosition, tie: Verdict) -> Result<()> {
        let pawns = SEATS.map(|seat| self.pieces(self.settings.for_side("nMoveRuleTypes", seat), Some(PAWN)));
        let reset = self.progress(&pawns)?;
        self.read_move_limit(start, &reset, tie)?;
        self.definition.repetition = Repetition {
            since: repetition_horizon(&self.definition, &pawns.concat(), &reset),
            ..self.repetition(tie)?
        };
        if self.definition.repetition.times > 0 && self.flag("moveRepetitionIllegal", false)? {
            self.read_move_repetition(&reset)?;
        }
        Ok(())
    }

    /// Where pieces demote, only a pawn's promotion is progress.
    fn progress(&self, pawns: &[Vec<PieceId>; 2]) -> Result<Condition> {
        let progress = self.definition.progress_with_pawns(&|seat| pawns[seat].clone());
        let (Condition::Or(sorts), true) = (&progress, self.flag("pieceDemotion", false)?) else {
            return Ok(progress);
        };
        let promotion = Condition::Moved(MoveTest::Promotion);
        let by_pawn = Condition::by_seat(SEATS.map(|seat| match self.promotion_pawns(seat) {
            pawns if pawns.is_empty() => Condition::NEVER,
            pawns => Condition::Moved(MoveTest::By(pawns)),
        }));
        Ok(Condition::any(
            sorts.iter().map(|sort| {
                if *sort == promotion { sort.clone().and(by_pawn.clone()) } else { sort.clone() }
            }),
        ))
    }

    fn read_move_limit(&mut self, start: &FenPosition, reset: &Condition, verdict: Verdict) -> Result<()> {
        // While a counting rule runs, the FEN has its count in place of the clock.
        let clock =
            if start.counting_limit.is_some_and(|limit| limit > 0) { 0 } else { start.halfmove_clock };
        let moves = self.number("nMoveRule")?;
        // A drop resets the clock, so a game of nothing but drops reaches the limit only if it starts there.
        if moves == 0 || !has_board_moves(&self.definition) && clock / 2 < moves {
            return Ok(());
        }
        let discounts_checks = self.has_chasing_rule()? && self.piece_of_type(KING).is_some();
        let unless =
            discounts_checks.then(|| self.extension_by_checks(reset, as_constant(moves).saturating_mul(2)));
        let span = self.span_or_name("nMoveRule");
        self.definition.move_limit =
            Some(MoveLimit { moves, clock, reset: reset.clone(), unless, verdict, span });
        Ok(())
    }

    /// Whether the clock is still short of `plies` without a side's checks beyond those that count. A check by the move
    /// that has reset the clock is included only while its player is to move.
    fn extension_by_checks(&mut self, reset: &Condition, plies: i32) -> Condition {
        let checks = self.add_memory("chasingRule", "checks-on-the-clock");
        let first_check = self.add_memory("chasingRule", "check-with-the-reset");
        let clear = Update { whose: Whose::All, ..Update::set(reset.clone(), 0) };
        let gives_check = self.gives_check();
        let counters = &mut self.definition.counters;
        counters[checks].updates = vec![Update::add(gives_check.clone(), checks, 1), clear.clone()];
        counters[first_check].updates = vec![clear, Update::set(reset.clone().and(gives_check), 1)];

        let own = Sum::from(Quantity::Counter(checks, Whose::Own));
        let enemy =
            Sum::from(Quantity::Counter(checks, Whose::Enemy)) + Quantity::Counter(first_check, Whose::Enemy);
        Condition::any([own, enemy].map(|checks| {
            Condition::compare(
                Sum::from(Quantity::Clock) - (checks - COUNTED_CHECKS) * 2,
                Relation::Less,
                plies,
            )
        }))
    }

    fn repetition(&self, tie: Verdict) -> Result<Repetition> {
        let value = self.choice("nFoldValue", &Verdict::WORDS, Verdict::Draw)?;
        let is_absolute = value != Verdict::Draw && self.flag("nFoldValueAbsolute", false)?;
        let forbids_checks =
            self.flag("perpetualCheckIllegal", false)? && self.has_king_for("perpetualCheckIllegal")?;
        Ok(Repetition {
            // The program cannot find a position repeated before it has come about twice.
            times: match self.number("nFoldRule")? {
                1 => 2,
                times => times,
            },
            // The value is for White if it is absolute, and otherwise for the side that is to move.
            verdict: match value {
                Verdict::Draw => tie,
                _ if is_absolute => value,
                _ => value.reversed(),
            },
            side: is_absolute.then_some(Seat::South),
            perpetual_check: forbids_checks.then_some(Verdict::Loss),
            perpetual_chase: self.has_chasing_rule()?.then(|| self.chase()).transpose()?,
            compares: Compared::Castling,
            since: None,
        })
    }

    fn has_chasing_rule(&self) -> Result<bool> {
        self.choice("chasingRule", &CHASING_RULES, false)
    }

    /// What kings and soldiers do is no chase, and a soldier cannot be chased until it has crossed the river.
    fn chase(&self) -> Result<Chase> {
        if !self.has_king_for("chasingRule")? {
            return Err(self.not_modelled("chasingRule", "without a king"));
        }
        let class =
            |names: &[&str]| names.iter().flat_map(|name| self.pieces_of_type(name)).collect::<Vec<_>>();
        let ranking: Vec<_> =
            CHASE_RANKING.into_iter().map(class).filter(|class| !class.is_empty()).collect();
        let is_listed = [ranking.concat(), class(&[KING, SOLDIER])].concat();
        let river = self.file_or_rank("soldierPromotionRank")?.unwrap_or(0);
        Ok(Chase {
            verdict: Verdict::Loss,
            ranking,
            unranked: (0..self.forms.len()).filter(|id| !is_listed.contains(id)).collect(),
            home: self.ranks(0..=river - 1),
        })
    }
}
