//! Reads `[dice]`, how moves use them, and the shuffle of `[setup]`.

use zrf_base::diagnostic::{Error, Result, Span, grouped};

use super::{Reader, key, look_up, optional};
use crate::{
    Dice, Pass, PieceId, Roll, Seat, Shuffle,
    formats::native::{
        model,
        value::{Located, items},
    },
};

impl Reader<'_> {
    pub(super) fn dice(&self, table: &Located<model::Dice>) -> Result<Dice> {
        let faces: Vec<u8> = match items(&table.faces) {
            [] if table.faces.is_none() => (1..=Dice::USUAL_FACES).collect(),
            [count] => (1..=count.0 as u8).collect(),
            listed => listed.iter().map(|face| face.0 as u8).collect(),
        };
        let count = table.count.map_or(1, |count| count.0);
        let Some(&highest) = faces.iter().max() else { return Err(self.error(table, "a die needs a face")) };
        let outcomes = (faces.len() as u32).saturating_pow(count);
        if u32::from(highest) * count > Dice::MAX_TOTAL || outcomes > Dice::MAX_OUTCOMES {
            let (total, outcomes) = (Dice::MAX_TOTAL, grouped(Dice::MAX_OUTCOMES));
            let error = Error::limit(format!("dice may add up to {total}, and fall in {outcomes} ways"));
            return Err(error.at(&self.span(table), ""));
        }
        Ok(Dice { faces, count: count as u8, span: Some(self.span(table)) })
    }

    /// What `roll` and `steps` say of a move.
    pub(super) fn roll(&self, table: &model::Move) -> Result<Roll> {
        let Some(bytes) = key("roll", &table.roll).1.or(key("steps", &table.steps).1) else {
            return Ok(Roll::default());
        };
        let error = |message: &str| Error::invalid(message).at(&Span::new(self.origin, bytes.clone()), "");
        let Some(weights) = self.definition.dice.as_ref().map(Dice::weights) else {
            return Err(error("this game has no dice").hint("add a table `[dice]`"));
        };
        if table.roll.as_ref().is_some_and(|totals| totals.is_empty()) {
            return Err(error("it must have a total"));
        }
        let has_line = |leg: &Located<model::Leg>| leg.step.is_some() || leg.slide.is_some();
        if let (Some(steps), Some(legs)) = (&table.steps, &table.legs)
            && !legs.iter().any(has_line)
        {
            return Err(self.error(steps, "`steps` needs a leg that is a `step` or a `slide`"));
        }
        let mut totals = Vec::new();
        for total in items(&table.roll) {
            if !weights.contains_key(&(total.0 as u8)) {
                let possible: Vec<_> = weights.keys().map(u8::to_string).collect();
                let error = self.error(total, format!("the dice never show {}", total.0));
                return Err(error.advice(format!("the totals are: {}", possible.join(", "))));
            }
            totals.push(total.0 as u8);
        }
        Ok(Roll { totals, sets_steps: table.steps.is_some() })
    }

    pub(super) fn shuffle(&self, table: &Located<model::Setup>) -> Result<Shuffle> {
        let piece = |name: &str, span: Span| look_up("piece", name, &span, &self.definition.piece_names());
        let mut between = Vec::new();
        for (inner, outer) in table.between.iter().flat_map(|pairs| &pairs.0) {
            between.push((piece(inner, self.span(inner))?, piece(&outer.0, self.span(outer))?));
        }
        let shuffle = Shuffle {
            cells: self.cells(&table.shuffle, Seat::South)?,
            opposite_colours: optional(&table.opposite_colours, |names| self.piece_list(names))?
                .unwrap_or_default(),
            between,
            is_independent: table.independent == Some(true),
            span: Some(self.span(&table.shuffle)),
        };
        self.check_shuffle(&shuffle, &table.shuffle)?;
        Ok(shuffle)
    }

    pub(super) fn check_chance(&self, document: &model::Document) -> Result<()> {
        self.check_chance_cannot_pass(document)?;
        self.check_last_move_is_not_hidden(document)?;
        self.check_dice_have_no_royal(document)
    }

    /// Whether a piece is attacked depends on the attacker's next roll, which is not yet known.
    fn check_dice_have_no_royal(&self, document: &model::Document) -> Result<()> {
        let has_check =
            self.definition.check.is_some() || self.definition.pieces.iter().any(|piece| piece.is_royal);
        let Some(dice) = document.dice.as_ref().filter(|_| has_check) else { return Ok(()) };
        let error = self.error(dice, "dice cannot go with a royal piece, or with `check`");
        Err(error.hint(
            "let the piece be captured, with a goal such as `{ result = \"loss\", captured = \"King\" }`",
        ))
    }

    /// With dice the last move is always the roll, so a rule about the move before that would never apply.
    fn check_last_move_is_not_hidden(&self, document: &model::Document) -> Result<()> {
        let Some(dice) = &document.dice else { return Ok(()) };
        let Some(piece) = self.definition.pieces.iter().find(|piece| !piece.en_passant.is_empty()) else {
            return Ok(());
        };
        let error =
            self.error(dice, format!("dice cannot go with the capture en passant that `{}` has", piece.name));
        Err(error.hint("the roll comes between the two moves; leave the `e` out of its XBetza"))
    }

    /// The option to pass in any turn is the same for every player, so a random one would take it too.
    fn check_chance_cannot_pass(&self, document: &model::Document) -> Result<()> {
        let has_chance = document.dice.is_some() || document.setup.is_some();
        let Some(turns) =
            document.turns.as_ref().filter(|_| has_chance && self.definition.turns.pass == Pass::Always)
        else {
            return Ok(());
        };
        let error = self.error(turns, "`pass = \"always\"` cannot go with dice or a shuffle");
        Err(error
            .hint("give a piece a move that does nothing: `{ stay = true, legs = { start = \"origin\" } }`"))
    }

    fn check_shuffle(&self, shuffle: &Shuffle, squares: &Located<String>) -> Result<()> {
        let definition = &self.definition;
        if !(2..=Shuffle::MAX_CELLS).contains(&shuffle.cells.len()) {
            return Err(
                self.error(squares, format!("a shuffle needs from 2 to {} squares", Shuffle::MAX_CELLS))
            );
        }
        let army = |seat| {
            let mut array = shuffle.written_array(definition, seat)?;
            array.sort_unstable();
            Some(array)
        };
        let zone = definition.board.zone(shuffle.cells.clone());
        let are_apart = zone.union().len() == shuffle.cells.len() * definition.players.len();
        let is_fair =
            |first: &Vec<_>| are_apart && definition.seats().all(|seat| army(seat).as_ref() == Some(first));
        let Some(pieces) = army(Seat::South).filter(is_fair) else {
            let error = self
                .error(squares, "every player needs such squares of their own, with the same pieces on them");
            return Err(
                error.hint("`start` puts the pieces there in any order, and the shuffle rearranges them")
            );
        };
        let constrained = shuffle.between.iter().flat_map(|&(inner, outer)| [inner, outer]);
        let is_absent = |piece: &PieceId| !pieces.contains(&Some(*piece));
        if let Some(absent) = constrained.chain(shuffle.opposite_colours.iter().copied()).find(is_absent) {
            let name = &definition.pieces[absent].name;
            return Err(self.error(squares, format!("no `{name}` starts on these squares")));
        }
        match shuffle.arrays(definition) {
            Some(arrays) if arrays.is_empty() => {
                Err(self.error(squares, "no array meets all the constraints"))
            }
            Some(_) => Ok(()),
            None => Err(Error::limit(format!("a shuffle may have {} arrays", grouped(Shuffle::MAX_ARRAYS)))
                .at(&self.span(squares), "")
                .hint("shuffle fewer squares, or let the players place their pieces in an `opening`")),
        }
    }
}
