//! Finds keys that are valid, but can have no effect in the game that the rest of the definition describes.

use zrf_base::diagnostic::{Error, Span};

use super::Reader;
use crate::{Condition, Pass, Quantity, Verdict, formats::native::model::Document};

impl Reader<'_> {
    pub(super) fn warnings(&self, document: &Document) -> Vec<Error> {
        let causes = [self.unused_piece_keys(document), self.unused_game_keys(document), self.unused_goals()];
        let warning = |(span, cause)| Error::invalid("this has no effect").at(&span, cause);
        causes.into_iter().flatten().map(warning).collect()
    }

    fn unused_piece_keys(&self, document: &Document) -> Vec<(Span, &'static str)> {
        let (definition, mut unused) = (&self.definition, Vec::new());
        for ((name, table), piece) in document.pieces.0.iter().zip(&definition.pieces) {
            if let Some(limits) = &table.drop_limits
                && !piece.paths.iter().any(|path| path.is_drop)
            {
                unused.push((self.span(limits), "the piece has no `drops`"));
            }
            if piece.is_shared && !definition.has_neutral_pieces() {
                unused.push((self.span(name), "only a neutral piece is `shared`, and the game has none"));
            }
        }
        unused
    }

    fn unused_game_keys(&self, document: &Document) -> Vec<(Span, &'static str)> {
        let definition = &self.definition;
        let paths: Vec<_> =
            (0..definition.pieces.len()).flat_map(|piece| definition.all_paths(piece)).collect();
        let mut unused = Vec::new();
        if let Some(score) = definition.score.as_ref().and_then(|score| score.span.clone())
            && !self.verdicts().any(|verdict| verdict == Verdict::Score)
        {
            unused.push((score, "no goal or ending has the result `score`"));
        }
        if let Some(chains) = &document.chains
            && (definition.chains.must_be_longest || definition.chains.may_stop)
            && paths.iter().all(|path| path.then.is_none())
        {
            unused.push((self.span(chains), "no move has `then`"));
        }
        if let Some(hands) = &document.hands
            && (hands.mobile == Some(true) || hands.must_drop.as_deref() == Some(&true))
            && !paths.iter().any(|path| path.is_drop)
        {
            unused.push((self.span(hands), "no piece has `drops`"));
        }
        unused
    }

    fn unused_goals(&self) -> Vec<(Span, &'static str)> {
        let counts_passes = |condition: &Condition| matches!(condition, Condition::Compare(test) if test.left.only_quantity() == Some(&Quantity::Passes));
        let goals = self.definition.goals.iter().filter(|_| self.definition.turns.pass == Pass::Never);
        let on_passes = goals.filter(|goal| goal.condition.contains(&counts_passes));
        on_passes
            .filter_map(|goal| Some((goal.span.clone()?, "`pass` under `[turns]` allows no pass")))
            .collect()
    }

    /// The result of each way in which the game can end.
    fn verdicts(&self) -> impl Iterator<Item = Verdict> {
        let definition = &self.definition;
        let repetition = &definition.repetition;
        let goals = definition.goals.iter().map(|goal| goal.verdict);
        goals
            .chain([definition.checkmate, definition.stalemate, repetition.verdict])
            .chain(repetition.perpetual_check)
            .chain(definition.move_limit.as_ref().map(|limit| limit.verdict))
    }
}
