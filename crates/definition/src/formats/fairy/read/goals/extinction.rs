//! Reads the goals of losing all pieces of a type, and of castling.

use zrf_base::diagnostic::Result;

use super::{super::values::as_constant, Reader, only_if};
use crate::{
    Castling, Condition, CountedPlace, MoveTest, Objective, PieceCount, PieceId, PieceSet, Relation, SEATS,
    Seat, Sum, Verdict, Whose, Zone,
    formats::fairy::{is_extinction_exact, settings::WILDCARD},
};

const EXTINCTION_VALUES: [(&str, Option<Verdict>); 4] = [
    ("win", Some(Verdict::Win)),
    ("loss", Some(Verdict::Loss)),
    ("draw", Some(Verdict::Draw)),
    ("none", None),
];

impl Reader<'_> {
    /// The pieces of each type in `extinctionPieceTypes`. For `*` they are all the pieces, counted together.
    pub(super) fn extinction_types(&self) -> Vec<PieceSet> {
        let names =
            self.settings.get("extinctionPieceTypes").into_iter().flat_map(|setting| &setting.type_names);
        let mut types = Vec::new();
        for name in names {
            let pieces = if name == WILDCARD { PieceSet::ALL } else { self.set_of_type(name) };
            if !types.contains(&pieces) {
                types.push(pieces);
            }
        }
        types
    }

    pub(super) fn read_extinction(&mut self) -> Result<()> {
        let Some(verdict) = self.choice("extinctionValue", &EXTINCTION_VALUES, None)? else { return Ok(()) };
        // Only an explosion can take a pseudo-royal piece.
        if self.flag("extinctionPseudoRoyal", false)? && !self.flag("blastOnCapture", false)? {
            return Ok(());
        }
        let types = self.extinction_types();
        if types.contains(&PieceSet::NONE) && self.number("extinctionOpponentPieceCount")? == 0 {
            return Err(self.not_modelled("extinctionPieceTypes", "with a piece that was removed"));
        }
        let conditions = match self.exact_extinctions()? {
            Some(objectives) => objectives,
            None => {
                let present = types.into_iter().filter(|&pieces| pieces != PieceSet::NONE);
                vec![Condition::any(
                    present.map(|pieces| self.is_extinct(pieces)).collect::<Result<Vec<_>>>()?,
                )]
            }
        };
        conditions.into_iter().for_each(|condition| self.add_goal("extinctionValue", verdict, condition));
        Ok(())
    }

    /// The rule as goals of having exactly so many pieces left, which other formats have too, if that is the same.
    fn exact_extinctions(&self) -> Result<Option<Vec<Condition>>> {
        let count = self.number("extinctionPieceCount")?;
        let setting = self.settings.get("extinctionPieceTypes");
        // The goal for single types comes before that for all pieces. Only it can hold for the side that has just
        // moved, which the program tests first.
        let single_types = Some(self.pieces(setting, None)).filter(|pieces| !pieces.is_empty());
        let all_pieces = setting.is_some_and(|setting| setting.has_wildcard()).then(Vec::new);
        let lists: Vec<_> = single_types.into_iter().chain(all_pieces).collect();
        let is_exact = self.number("extinctionOpponentPieceCount")? == 0
            && !self.flag("extinctionClaim", false)?
            && lists.iter().all(|pieces| is_extinction_exact(&self.definition, pieces, count))
            && lists.concat().iter().all(|&id| self.forms[id].unpromoted.is_none())
            && (lists.len() < 2 || self.definition.side_effects.is_empty());
        let goals = lists.into_iter().map(|pieces| Condition::Meets(Objective::Left(count), pieces));
        Ok(is_exact.then(|| goals.collect()))
    }

    /// With `extinctionClaim`, the side to move is lost only if the opponent has a piece to spare.
    fn is_extinct(&self, pieces: PieceSet) -> Result<Condition> {
        let most = as_constant(self.number("extinctionPieceCount")?);
        let least = as_constant(self.number("extinctionOpponentPieceCount")?);
        let enemies = self.count_with_hand(Whose::Enemy, pieces)?;
        let has_one_to_spare = Condition::compare(enemies.clone(), Relation::Greater, least);
        Ok(Condition::all([
            Condition::compare(self.count_with_hand(Whose::Own, pieces)?, Relation::AtMost, most),
            only_if(least > 0, Condition::compare(enemies, Relation::AtLeast, least)),
            only_if(self.flag("extinctionClaim", false)?, Condition::ToMove.negated().or(has_one_to_spare)),
        ]))
    }

    fn count_with_hand(&self, whose: Whose, pieces: PieceSet) -> Result<Sum> {
        let on_board = PieceCount::of(whose, pieces);
        // With free drops, our hands hold a stock that the program does not have.
        let has_hands = self.definition.has_hands() && !self.flag("freeDrops", false)?;
        Ok(if has_hands {
            Sum::from(on_board.clone()) + on_board.at(CountedPlace::Hand)
        } else {
            on_board.into()
        })
    }

    /// To castle on one of the wings that the option lists wins, and to lose the right to all of them loses.
    pub(super) fn read_castling_wins(&mut self) -> Result<()> {
        let key = "castlingWins";
        let Some(setting) = self.settings.get(key) else { return Ok(()) };
        let letters: String = setting.value.text.chars().take_while(|&letter| letter != '-').collect();
        if !letters.chars().all(|letter| "KQkq".contains(letter) || letter.is_whitespace()) {
            return Err(setting.value.error("`castlingWins` takes the letters K, Q, k and q, or `-`"));
        }
        let wings = |seat| if seat == Seat::South { ['K', 'Q'] } else { ['k', 'q'] };
        let winning = |seat: Seat| -> Vec<(PieceId, &Castling)> {
            let pieces = self.definition.pieces.iter().enumerate();
            let all =
                pieces.flat_map(|(id, piece)| piece.castlings.iter().map(move |castling| (id, castling)));
            all.filter(|(_, own)| {
                own.seat == seat && letters.contains(wings(seat)[usize::from(own.partner < own.from)])
            })
            .collect()
        };
        let has_castled = SEATS.map(|seat| {
            let mut landings = Zone::default();
            landings[seat].extend(winning(seat).into_iter().map(|(_, castling)| castling.to));
            if landings.is_empty() {
                return Condition::NEVER;
            }
            Condition::all([MoveTest::Castling, MoveTest::To(landings)].map(Condition::Moved))
        });
        let has_lost_rights = Condition::by_seat(SEATS.map(|seat| {
            let rights = winning(seat).into_iter().map(|(king, castling)| castling.right(king));
            if letters.contains(wings(seat)) { Condition::any(rights).negated() } else { Condition::NEVER }
        }));
        self.add_goals(key, Verdict::Win, has_castled);
        self.add_goal(key, Verdict::Loss, has_lost_rights);
        Ok(())
    }
}
