//! Writes the strings within conditions: sums, comparisons and descriptions of moves.

use super::super::Writer;
use crate::{
    Attack, Comparison, Condition, CountedPlace, MoveTest, PieceCount, PieceId, PieceSet, Quantity, Sum,
    Whose,
    formats::native::{value::List, words::*},
};

impl Writer<'_> {
    pub(super) fn comparison(&mut self, Comparison { left, relation, right }: &Comparison) -> String {
        format!("{} {} {}", self.sum(left), relation.sign(), self.sum(right))
    }

    pub(super) fn sum(&mut self, sum: &Sum) -> String {
        let mut terms = Vec::new();
        for (weight, quantity) in &sum.terms {
            let factor = if weight.unsigned_abs() == 1 {
                String::new()
            } else {
                format!("{} ", weight.unsigned_abs())
            };
            terms.extend(self.quantity(quantity).map(|text| (*weight < 0, factor + &text)));
        }
        if sum.constant != 0 || terms.is_empty() {
            terms.push((sum.constant < 0, sum.constant.unsigned_abs().to_string()));
        }
        let signed = terms
            .iter()
            .map(|(is_negative, text)| format!("{} {text}", if *is_negative { '-' } else { '+' }));
        let text = signed.collect::<Vec<_>>().join(" ");
        text.strip_prefix("+ ").unwrap_or(&text).into()
    }

    /// `None` if it counts pieces of no type, and so is 0.
    fn quantity(&mut self, quantity: &Quantity) -> Option<String> {
        Some(match quantity {
            Quantity::Pieces(count) => self.piece_count(count)?,
            Quantity::Square(count) => format!("{SQUARE_OF} {}", self.piece_count(count)?),
            Quantity::Empty(None) => EMPTY.into(),
            Quantity::Empty(Some(zone)) => format!("{EMPTY} {IN} {}", self.zone_text(zone)),
            Quantity::Territory(whose) => with_owner(*whose, TERRITORY),
            Quantity::Counter(id, whose) => with_owner(*whose, &self.definition.counters[*id].name),
            Quantity::Checks(whose) => with_owner(*whose, CHECKS),
            Quantity::Passes | Quantity::Clock | Quantity::Origin | Quantity::Landing => {
                COMMON_QUANTITIES.into_iter().find(|(_, common)| common == quantity)?.0.into()
            }
        })
    }

    fn piece_count(&mut self, count: &PieceCount) -> Option<String> {
        let types = self.types(count.pieces)?;
        let pieces = match count.attack {
            None => types,
            Some(Attack::AttackedBy(PieceSet::ALL)) => format!("{ATTACKED} {types}"),
            Some(Attack::AttackedBy(attackers)) => {
                format!("{types} {ATTACKED} {BY} {}", self.types(attackers)?)
            }
            Some(Attack::Attacking(targets)) => format!("{types} {ATTACKING} {}", self.types(targets)?),
        };
        let placed = match &count.place {
            CountedPlace::Board => pieces,
            CountedPlace::Zone(zone) => format!("{pieces} {IN} {}", self.zone_text(zone)),
            CountedPlace::Hand => format!("{pieces} {IN} {HAND}"),
            CountedPlace::Captured => format!("{CAPTURED} {pieces}"),
        };
        Some(with_owner(count.whose, &placed))
    }

    /// `None` if the set has none of the game's types.
    fn types(&self, pieces: PieceSet) -> Option<String> {
        let count = self.definition.pieces.len();
        let member = |(piece, is_unmoved): (PieceId, Option<bool>)| {
            let name = &self.definition.pieces[piece].name;
            is_unmoved.map_or(name.clone(), |is_unmoved| {
                format!("{} {name}", if is_unmoved { UNMOVED } else { MOVED })
            })
        };
        let members: Vec<_> = pieces.members(count).map(member).collect();
        match pieces.exceptions(count) {
            Some(lacking) if lacking.is_empty() => Some(PIECE.into()),
            Some(lacking) if members.len() > 2 => {
                Some(format!("{PIECE} {EXCEPT} {}", self.names_of(&lacking, " ")))
            }
            _ => (!members.is_empty()).then(|| members.join(&format!(" {OR} "))),
        }
    }

    pub(super) fn names_of(&self, pieces: &[PieceId], separator: &str) -> String {
        pieces.iter().map(|&piece| &*self.definition.pieces[piece].name).collect::<Vec<_>>().join(separator)
    }

    /// How many of the first parts of a conjunction one text can describe. A zone or direction runs on to the next
    /// preposition, and types that follow each other are alternatives.
    pub(super) fn move_text_length(&self, parts: &[Condition]) -> usize {
        let has_preposition =
            |test: &MoveTest| matches!(test, MoveTest::From(_) | MoveTest::To(_) | MoveTest::Along(_));
        let can_follow = |pair: &&[Condition]| match pair {
            [Condition::Moved(MoveTest::By(_)), Condition::Moved(MoveTest::By(_))] => false,
            [Condition::Moved(first), Condition::Moved(second)] => {
                has_preposition(second) || !has_preposition(first)
            }
            _ => false,
        };
        usize::from(matches!(parts, [Condition::Moved(_), ..]))
            + parts.windows(2).take_while(can_follow).count()
    }

    /// Whether it has alternatives, of which one text can describe each.
    pub(super) fn is_list_of_moves(&self, condition: &Condition) -> bool {
        let is_one_text =
            |parts: &[Condition]| !parts.is_empty() && self.move_text_length(parts) == parts.len();
        *condition != Condition::NEVER && alternatives(condition).all(is_one_text)
    }

    /// The condition must be a [list of moves](Self::is_list_of_moves).
    pub(super) fn move_texts(&mut self, condition: &Condition) -> List<String> {
        let text = |parts: &[Condition]| {
            let words = parts.iter().filter_map(|part| match part {
                Condition::Moved(test) => Some(self.move_words(test)),
                _ => None,
            });
            words.collect::<Vec<_>>().join(" ")
        };
        List::compact(alternatives(condition).map(text).collect())
    }

    fn move_words(&mut self, test: &MoveTest) -> String {
        match test {
            MoveTest::By(pieces) => self.names_of(pieces, &format!(" {OR} ")),
            MoveTest::From(zone) => format!("{FROM} {}", self.zone_text(zone)),
            MoveTest::To(zone) => format!("{TO} {}", self.zone_text(zone)),
            MoveTest::Along(headings) => headings
                .iter()
                .fold(ALONG.into(), |text, &heading| format!("{text} {}", self.direction(heading).0)),
            sort => MOVE_SORTS.into_iter().filter(|(_, own)| own == sort).map(|(word, _)| word).collect(),
        }
    }
}

/// The side's own goes without saying, unless the text would then start like a number.
fn with_owner(whose: Whose, text: &str) -> String {
    if whose == Whose::Own && text.starts_with(|c: char| !c.is_ascii_digit() && c != '-') {
        text.into()
    } else {
        format!("{} {text}", whose.word())
    }
}

/// Each alternative of a disjunction as the parts of a conjunction.
fn alternatives(condition: &Condition) -> impl Iterator<Item = &[Condition]> {
    let all = if let Condition::Or(all) = condition { all } else { std::slice::from_ref(condition) };
    all.iter().map(|one| if let Condition::And(parts) = one { parts } else { std::slice::from_ref(one) })
}
