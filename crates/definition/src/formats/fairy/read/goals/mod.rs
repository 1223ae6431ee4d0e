//! Reads the options that end a game, or that make moves illegal because of check.
//!
//! The goals are added in the order in which the program tests them. The ends that it only lets a player claim, such
//! as repetition, are played as ends.

mod check;
mod connection;
mod counting;
mod extinction;
mod flags;
mod history;
mod janggi;
mod pseudo_royal;

use zrf_base::diagnostic::Result;

use super::Reader;
use crate::{
    Condition, Counter, CounterId, Goal, MAX_PLAYERS, MoveTest, Pass, PieceCount, PieceSet, Quantity,
    Relation, SEATS, Score, Seat, Spans, Sum, Verdict, Whose,
    formats::{
        FenPosition,
        fairy::built_in::{JANGGI_CANNON, PAWN, ROOK, SOLDIER, WAZIR},
    },
};

#[derive(Clone, Copy, PartialEq)]
enum MaterialCounting {
    None,
    Janggi,
    Unweighted,
    /// This side wins every game that would be drawn.
    DrawOdds(Seat),
}

const MATERIAL_COUNTINGS: [(&str, MaterialCounting); 5] = [
    ("none", MaterialCounting::None),
    ("janggi", MaterialCounting::Janggi),
    ("unweighted", MaterialCounting::Unweighted),
    ("whitedrawodds", MaterialCounting::DrawOdds(Seat::South)),
    ("blackdrawodds", MaterialCounting::DrawOdds(Seat::North)),
];

const JANGGI_POINTS: [(&str, i32); 6] =
    [(ROOK, 13), (JANGGI_CANNON, 7), ("horse", 5), ("janggiElephant", 3), (WAZIR, 3), (SOLDIER, 2)];
/// What the second player gets in Janggi, in half points.
const JANGGI_KOMI: i32 = 3;

impl Reader<'_> {
    pub(super) fn read_endings(&mut self, start: &FenPosition) -> Result<()> {
        self.definition.spans = Spans {
            header: Some(self.name.span.clone()),
            checkmate: self.own_span("checkmateValue"),
            stalemate: self.own_span("stalemateValue"),
            repetition: self.repetition_span(),
        };
        self.definition.checkmate = self.choice("checkmateValue", &Verdict::WORDS, Verdict::Loss)?;
        let tie = self.read_material_counting()?;
        // The program does not take the threat of an explosion for an attack.
        self.definition.attacks_only_by_landing = self.flag("blastOnCapture", false)?
            && (self.has_pseudo_royals() || self.flag("flagPieceSafe", false)?);
        self.read_pseudo_royals()?;
        self.read_forbidden_checks()?;

        self.read_extinction()?;
        self.read_flags()?;
        self.read_castling_wins()?;
        self.read_check_counting(start)?;
        self.read_connections()?;
        if self.definition.goals.iter().any(|goal| goal.holds_by_placement_at_start(&self.definition)) {
            return Err(self.not_modelled("startFen", "with a goal that is met already"));
        }
        self.read_bikjang(tie)?;
        self.read_standstills(tie)?;

        self.read_mates()?;
        self.read_stalemate(tie)?;
        self.read_history(start, tie)?;
        self.read_counting_rule(start)?;
        self.read_sittuyin_stalemate()
    }

    /// Returns the result of the ends that count material, which is a draw if none do.
    fn read_material_counting(&mut self) -> Result<Verdict> {
        let mut komi = [0; MAX_PLAYERS];
        let sum = match self.choice("materialCounting", &MATERIAL_COUNTINGS, MaterialCounting::None)? {
            MaterialCounting::None => return Ok(Verdict::Draw),
            MaterialCounting::Unweighted => return Ok(Verdict::Score),
            MaterialCounting::Janggi => {
                komi[Seat::North] = JANGGI_KOMI;
                let present =
                    JANGGI_POINTS.into_iter().filter(|(name, _)| self.piece_of_type(name).is_some());
                present.fold(Sum::default(), |sum, (name, points)| {
                    sum + Sum::from(self.count_of(Whose::Own, name)) * points
                })
            }
            MaterialCounting::DrawOdds(seat) => {
                komi[seat] = 1;
                Sum::default()
            }
        };
        self.definition.score = Some(Score { sum, komi, span: Some(self.span_or_name("materialCounting")) });
        Ok(Verdict::Score)
    }

    /// Two passes in a row, and a full board.
    fn read_standstills(&mut self, tie: Verdict) -> Result<()> {
        if self.definition.turns.pass != Pass::Never && !self.flag("wallOrMove", false)? {
            let key = if self.definition.turns.pass == Pass::Always { "pass" } else { "passOnStalemate" };
            self.add_goal(key, tie, Condition::compare(Quantity::Passes, Relation::AtLeast, 2));
        }
        if self.flag("adjudicateFullBoard", false)? {
            self.add_goal(
                "adjudicateFullBoard",
                tie,
                Condition::compare(Quantity::Empty(None), Relation::Equal, 0),
            );
        }
        Ok(())
    }

    /// With `stalematePieceCount`, the value is for the side that has fewer pieces.
    fn read_stalemate(&mut self, tie: Verdict) -> Result<()> {
        let verdict = self.choice("stalemateValue", &Verdict::WORDS, Verdict::Draw)?;
        let counts_pieces = verdict != Verdict::Draw && self.flag("stalematePieceCount", false)?;
        self.definition.stalemate = if counts_pieces || verdict == Verdict::Draw { tie } else { verdict };
        if counts_pieces {
            for (relation, verdict) in [(Relation::Less, verdict), (Relation::Greater, verdict.reversed())] {
                let compares = Condition::compare(all_pieces(Whose::Own), relation, all_pieces(Whose::Enemy));
                self.add_goal("stalematePieceCount", verdict, Condition::stalemated().and(compares));
            }
        }
        Ok(())
    }

    /// A side whose last pawn could only promote need not do so, and is stalemated.
    fn read_sittuyin_stalemate(&mut self) -> Result<()> {
        if self.flag("sittuyinPromotion", false)? && self.piece_of_type(PAWN).is_some() {
            let other_move = Condition::CanMove(Box::new(Condition::Moved(MoveTest::Promotion).negated()));
            let condition = Condition::all([
                Condition::ToMove,
                Condition::compare(all_pieces(Whose::Own), Relation::Equal, 2),
                Condition::compare(self.count_of(Whose::Own, PAWN), Relation::Equal, 1),
                self.king_in_check().negated(),
                other_move.negated(),
            ]);
            self.add_goal("sittuyinPromotion", Verdict::Draw, condition);
        }
        Ok(())
    }

    /// A goal for both sides, because of an option.
    fn add_goal(&mut self, key: &str, verdict: Verdict, condition: Condition) {
        self.add_goal_for(None, key, verdict, condition);
    }

    /// A goal for each side, or one for both if they are the same.
    fn add_goals(&mut self, key: &str, verdict: Verdict, conditions: [Condition; 2]) {
        if conditions[0] == conditions[1] {
            let [both, _] = conditions;
            return self.add_goal(key, verdict, both);
        }
        for (seat, condition) in SEATS.into_iter().zip(conditions) {
            self.add_goal_for(Some(seat), key, verdict, condition);
        }
    }

    fn add_goal_for(&mut self, side: Option<Seat>, key: &str, verdict: Verdict, condition: Condition) {
        if condition != Condition::NEVER {
            self.definition.goals.push(Goal { verdict, side, condition, span: Some(self.span_or_name(key)) });
        }
    }

    /// A counter for each side, which stands for something that the program looks up in the moves so far.
    fn add_memory(&mut self, key: &str, name: &str) -> CounterId {
        let counter = Counter::new(name, Some(self.span_or_name(key)));
        self.definition.add_counter(Counter { is_shown: false, is_compared: false, ..counter })
    }

    fn count_of(&self, whose: Whose, type_name: &str) -> PieceCount {
        PieceCount::of(whose, self.set_of_type(type_name))
    }
}

/// Walls are neutral, and so count only for [`Whose::All`].
fn all_pieces(whose: Whose) -> PieceCount {
    PieceCount::of(whose, PieceSet::ALL)
}

/// The condition if it applies, and otherwise one that always holds.
fn only_if(applies: bool, condition: Condition) -> Condition {
    if applies { condition } else { Condition::ALWAYS }
}

/// Compares the side's own value of a counter, or a shared one.
fn counter_is(counter: CounterId, relation: Relation, value: impl Into<Sum>) -> Condition {
    Condition::compare(Quantity::Counter(counter, Whose::Own), relation, value)
}
