//! Parses the text that describes a move, such as `drop Pawn` or `capture from camp to centre`.

use zrf_base::diagnostic::{Error, Result};

use super::{
    super::{Reader, unknown},
    words::Words,
};
use crate::{
    Condition, MoveTest,
    formats::native::{
        value::{List, Located},
        words::{ALONG, FROM, MOVE_SORTS, OR, TO},
    },
};

const PREPOSITIONS: [&str; 3] = [FROM, TO, ALONG];

impl Reader<'_> {
    /// A move must fit one of the texts.
    pub(super) fn move_tests(&self, texts: &List<String>) -> Result<Condition> {
        Ok(Condition::any(texts.iter().map(|text| self.move_test(text)).collect::<Result<Vec<_>>>()?))
    }

    /// A move must fit every word, but for types of piece, which are alternatives.
    fn move_test(&self, text: &Located<String>) -> Result<Condition> {
        let span = self.span(text);
        let (mut words, mut tests) = (Words::new(text, &span), Vec::new());
        let names = self.definition.piece_names();
        while let Some(word) = words.next() {
            let piece = names.iter().position(|&name| name == word);
            let sort = MOVE_SORTS.into_iter().find(|&(own, _)| own == word);
            match (word, piece, sort, tests.last_mut()) {
                (_, Some(piece), _, Some(MoveTest::By(pieces))) => pieces.push(piece),
                (_, Some(piece), ..) => tests.push(MoveTest::By(vec![piece])),
                (OR, _, _, Some(MoveTest::By(_)))
                    if words.peek().is_some_and(|next| names.contains(&next)) => {}
                (OR, ..) => {
                    let error =
                        Error::invalid("here `or` can join only types of piece").at(&words.span_of(word), "");
                    return Err(error.hint("list the alternatives, as in `[\"capture\", \"drop\"]`"));
                }
                (_, _, Some((_, test)), _) => tests.push(test),
                (FROM, ..) => {
                    tests.push(MoveTest::From(self.zone_in_words(&mut words, word, &PREPOSITIONS)?))
                }
                (TO, ..) => tests.push(MoveTest::To(self.zone_in_words(&mut words, word, &PREPOSITIONS)?)),
                (ALONG, ..) => tests.push(self.along(&mut words, word)?),
                _ => {
                    let known = [&MOVE_SORTS.map(|(word, _)| word)[..], &PREPOSITIONS, &names].concat();
                    return Err(unknown("piece or sort of move", word, &words.span_of(word), &known));
                }
            }
        }
        if tests.is_empty() {
            return Err(self
                .error(text, "it must describe a move")
                .hint("as in `drop Pawn`, `capture to d4` or `any`"));
        }
        Ok(Condition::all(tests.into_iter().map(Condition::Moved)))
    }

    fn along(&self, words: &mut Words, preposition: &str) -> Result<MoveTest> {
        let board = &self.definition.board;
        let directions = words.until(&PREPOSITIONS, preposition, "a direction")?;
        let heading = |word| {
            board.parse_heading(word).ok_or_else(|| {
                unknown("direction", word, &words.span_of(word), &[]).advice(board.describe_headings())
            })
        };
        directions.into_iter().map(heading).collect::<Result<_>>().map(MoveTest::Along)
    }
}
