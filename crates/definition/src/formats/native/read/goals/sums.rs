//! Parses sums and comparisons, such as `Pawn + 3 Knight in centre > enemy Pawn`.
//!
//! ```text
//! comparison = sum relation sum
//! sum        = ["-"] term {("+" | "-") term}
//! term       = number | [number ["*"]] ["square-of"] [owner] quantity
//! quantity   = counter | word | "empty" ["in" zone] | pieces
//! pieces     = ["attacked" | "captured"] types ["attacked" "by" types | "attacking" types] ["in" (zone | "hand")]
//! types      = type {"or" type}
//! type       = ["moved" | "unmoved"] (name | "piece" ["except" {name}])
//! ```

use zrf_base::diagnostic::{Error, Result, Span, grouped};

use super::{
    super::{Reader, unknown},
    words::Words,
};
use crate::{
    Attack, Comparison, CountedPlace, PieceCount, PieceId, PieceSet, Quantity, Relation, Sum, Whose,
    formats::native::{model::MAX_COUNT, words::*},
};

/// The words that may follow a term.
const OPERATORS: [&str; 8] = ["+", "-", "<", "<=", "=", "!=", ">=", ">"];

impl Reader<'_> {
    /// `knows_move` tells whether the rule is tested right after a move, and so may ask for its squares.
    pub(super) fn comparison(&self, text: &str, span: &Span, knows_move: bool) -> Result<Comparison> {
        let mut words = Words::new(text, span);
        let left = self.sum_in_words(&mut words, knows_move)?;
        let Some((_, relation)) = Relation::SIGNS.into_iter().find(|(sign, _)| words.take(sign).is_some())
        else {
            let help = "write `King = 0` or `Pawn + 3 Knight >= enemy Pawn`, with spaces around `+` and `-`";
            return Err(words.expected("one of + - < <= = != >= >").hint(help));
        };
        let right = self.sum_in_words(&mut words, knows_move)?;
        match words.peek() {
            None => Ok(Comparison { left, relation, right }),
            Some(_) => Err(words.expected("`+` or `-`").hint("several comparisons go in a list")),
        }
    }

    pub(super) fn sum(&self, text: &str, span: &Span, knows_move: bool) -> Result<Sum> {
        let mut words = Words::new(text, span);
        let sum = self.sum_in_words(&mut words, knows_move)?;
        if words.peek().is_none() { Ok(sum) } else { Err(words.expected("`+` or `-`")) }
    }

    fn sum_in_words(&self, words: &mut Words, knows_move: bool) -> Result<Sum> {
        let (mut sum, mut is_negative) = (Sum::default(), words.take("-").is_some());
        loop {
            let first = words.peek();
            let term = self.term(words)?;
            let asks_move =
                term.quantities().any(|quantity| matches!(quantity, Quantity::Origin | Quantity::Landing));
            if let Some(word) = first.filter(|_| asks_move && !knows_move) {
                let error = Error::invalid("the squares of a move are known only right after it");
                return Err(error
                    .at(&words.span_of(word), "")
                    .hint("keep the square in a counter, and test that"));
            }
            sum = if is_negative { sum - term } else { sum + term };
            is_negative = words.take("-").is_some();
            if !is_negative && words.take("+").is_none() {
                return Ok(sum);
            }
        }
    }

    fn term(&self, words: &mut Words) -> Result<Sum> {
        let Some(weight) = number(words)? else { return Ok(self.quantity(words)?.into()) };
        if words.take("*").is_none() && words.peek().is_none_or(|word| OPERATORS.contains(&word)) {
            return Ok(weight.into());
        }
        Ok(Sum::from(self.quantity(words)?) * weight)
    }

    fn quantity(&self, words: &mut Words) -> Result<Quantity> {
        let Some(word) = self.take_keyword(words, SQUARE_OF) else { return self.plain_quantity(words) };
        match self.plain_quantity(words)? {
            Quantity::Pieces(count) if matches!(count.place, CountedPlace::Board | CountedPlace::Zone(_)) => {
                Ok(Quantity::Square(count))
            }
            _ => Err(Error::invalid("only a piece on the board has a square").at(&words.span_of(word), "")),
        }
    }

    fn plain_quantity(&self, words: &mut Words) -> Result<Quantity> {
        let owner = Whose::WORDS.into_iter().find(|(word, _)| self.take_keyword(words, word).is_some());
        let whose = owner.map_or(Whose::Own, |(_, whose)| whose);
        if let Some(id) =
            self.definition.counters.iter().position(|counter| words.take(&counter.name).is_some())
        {
            return Ok(Quantity::Counter(id, whose));
        }
        let mut known = vec![(TERRITORY, Quantity::Territory(whose)), (CHECKS, Quantity::Checks(whose))];
        if owner.is_none() {
            known.extend(COMMON_QUANTITIES);
            if words.take(EMPTY).is_some() {
                let zone = words.take(IN).map(|word| self.zone_in_words(words, word, &OPERATORS));
                return Ok(Quantity::Empty(zone.transpose()?));
            }
        }
        match known.into_iter().find(|(word, _)| self.take_keyword(words, word).is_some()) {
            Some((_, quantity)) => Ok(quantity),
            None => self.piece_count(words, whose).map(Quantity::Pieces),
        }
    }

    fn piece_count(&self, words: &mut Words, whose: Whose) -> Result<PieceCount> {
        let first = words.peek().unwrap_or_default();
        let is_attacked = self.take_keyword(words, ATTACKED).is_some();
        let is_captured = !is_attacked && self.take_keyword(words, CAPTURED).is_some();
        let mut count = PieceCount::of(whose, self.types(words)?);
        if is_attacked {
            count = count.attacked();
        } else if words.take(ATTACKED).is_some() {
            let attackers = words.take(BY).map(|_| self.types(words)).transpose()?;
            count = count.with(Attack::AttackedBy(attackers.unwrap_or(PieceSet::ALL)));
        } else if words.take(ATTACKING).is_some() {
            count = count.with(Attack::Attacking(self.types(words)?));
        }
        if is_captured {
            count.place = CountedPlace::Captured;
        } else if let Some(word) = words.take(IN) {
            count.place = match words.take(HAND) {
                Some(_) => CountedPlace::Hand,
                None => CountedPlace::Zone(self.zone_in_words(words, word, &OPERATORS)?),
            };
        }

        let has_state = |set: PieceSet| (0..self.definition.pieces.len()).any(|piece| set.tells_apart(piece));
        let is_off_board = matches!(count.place, CountedPlace::Hand | CountedPlace::Captured);
        let fault = match count.attack {
            Some(Attack::AttackedBy(others) | Attack::Attacking(others)) if has_state(others) => {
                "only the piece that is counted can be `moved` or `unmoved`"
            }
            attack if is_off_board && (attack.is_some() || has_state(count.pieces)) => {
                "a piece that is off the board is neither moved, unmoved, attacked nor attacking"
            }
            _ => return Ok(count),
        };
        Err(Error::invalid(fault).at(&words.span_of(first), ""))
    }

    fn types(&self, words: &mut Words) -> Result<PieceSet> {
        let mut types = PieceSet::NONE;
        loop {
            let states = [(MOVED, PieceSet::MOVED), (UNMOVED, PieceSet::UNMOVED)];
            let state = states.into_iter().find(|(word, _)| words.take(word).is_some());
            types = types | self.one_type(words)? & state.map_or(PieceSet::ALL, |(_, state)| state);
            if words.take(OR).is_none() {
                return Ok(types);
            }
        }
    }

    fn one_type(&self, words: &mut Words) -> Result<PieceSet> {
        if words.take(PIECE).is_none() {
            return self.piece_in_words(words).map(PieceSet::of);
        }
        let mut types = PieceSet::ALL;
        let mut has_more = words.take(EXCEPT).is_some();
        while has_more {
            types = types & !PieceSet::of(self.piece_in_words(words)?);
            has_more = words.peek().is_some_and(|word| self.definition.piece_names().contains(&word));
        }
        Ok(types)
    }

    fn piece_in_words(&self, words: &mut Words) -> Result<PieceId> {
        let mut names = self.definition.piece_names();
        if let Some(piece) = names.iter().position(|name| words.take(name).is_some()) {
            return Ok(piece);
        }
        match words.peek().filter(|word| !OPERATORS.contains(word)) {
            Some(word) => {
                names.extend(self.definition.counters.iter().map(|counter| counter.name.as_str()));
                names.extend([PIECE, EMPTY, TERRITORY, CHECKS]);
                Err(unknown("piece or counter", word, &words.span_of(word), &names))
            }
            None => Err(words.expected("a piece, a counter or a number").hint("`piece` stands for any type")),
        }
    }

    /// Reads a word of the language, unless a piece has that name.
    fn take_keyword<'t>(&self, words: &mut Words<'t>, word: &str) -> Option<&'t str> {
        if self.definition.pieces.iter().any(|piece| piece.name == word) { None } else { words.take(word) }
    }
}

/// Reads a whole number, if one comes next.
fn number(words: &mut Words) -> Result<Option<i32>> {
    let is_number = |word: &&str| {
        let digits = word.strip_prefix('-').unwrap_or(word);
        !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    let Some(word) = words.peek().filter(is_number) else { return Ok(None) };
    words.next();
    match word.parse::<i32>() {
        Ok(number) if number.unsigned_abs() <= MAX_COUNT => Ok(Some(number)),
        _ => {
            let message = format!("a number may be at most {}", grouped(MAX_COUNT));
            Err(Error::invalid(message).at(&words.span_of(word), ""))
        }
    }
}
