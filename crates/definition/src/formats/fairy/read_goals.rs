//! The options that end a game.

use zrf_base::diagnostic::Result;

use super::{
    BUILT_IN, MOST_FILES,
    read::Reader,
    settings::{STAR, Setting},
};
use crate::{
    Aim, Cells, Goal, MoveLimit, PieceId, SEATS, Seat, Unmodelled, Verdict, Zone, formats::fen::Fen,
};

impl Reader<'_> {
    pub fn endings(&mut self) -> Result<()> {
        self.definition.turns.must_capture = self.flag("mustCapture", false)?;
        if self.definition.turns.must_capture && self.slot("king").is_some() {
            return Err(self.refuse("mustCapture", "with a royal king"));
        }
        self.definition.checkmate = self.choice("checkmateValue", &Verdict::WORDS, Verdict::Loss)?;
        self.definition.stalemate = self.choice("stalemateValue", &Verdict::WORDS, Verdict::Draw)?;
        // There it is the value for the side to move.
        self.definition.repetition = self.choice("nFoldValue", &Verdict::WORDS, Verdict::Draw)?.reversed();
        self.definition.goals = [self.extinction()?, self.flags()?, self.connection()?].concat();
        if self.definition.goals.iter().any(|goal| goal.is_placed_at_start(&self.definition)) {
            return Err(self.refuse("startFen", "with a goal that is met already"));
        }
        Ok(())
    }

    pub fn unmodelled_endings(&mut self, fen: &Fen) -> Result<()> {
        let place = |key| {
            let own = self.settings.get(key).filter(|setting| setting.key.span.file_name() != BUILT_IN);
            own.map_or(self.name, |setting| &setting.key).span.clone()
        };
        let (moves, definition) = (self.number("nMoveRule")?, &self.definition);
        let pawns = SEATS.map(|seat| self.pieces(self.settings.sided("nMoveRuleTypes", seat), &["pawn"]));
        // A drop resets the clock, so a game of nothing else never comes to the limit.
        let has_moves = definition.pieces.iter().flat_map(|piece| &piece.paths).any(|path| !path.is_drop);
        let can_fall = moves > 0 && (has_moves || fen.clock / 2 >= moves);
        self.definition.unmodelled = Unmodelled {
            repetition: super::repeats_otherwise(definition, &pawns.concat()).then(|| place("nFoldValue")),
            move_limit: can_fall.then(|| MoveLimit {
                moves,
                clock: fen.clock,
                pawns,
                span: place("nMoveRule"),
            }),
        };
        Ok(())
    }

    fn goal(&self, key: &str, verdict: Verdict, aim: Aim, of: Vec<PieceId>) -> Goal {
        let setting = self.settings.get(key).or(self.settings.sided(key, Seat::South));
        Goal { verdict, side: None, aim, of, span: setting.map(|setting| setting.key.span.clone()) }
    }

    /// There it holds for so many pieces or fewer, which is the same as just so many when they go one by one.
    fn extinction(&self) -> Result<Vec<Goal>> {
        let values = [
            ("win", Some(Verdict::Win)),
            ("loss", Some(Verdict::Loss)),
            ("draw", Some(Verdict::Draw)),
            ("none", None),
        ];
        let (types, count) =
            (self.settings.get("extinctionPieceTypes"), self.number("extinctionPieceCount")?);
        let (counts_all, of) = (types.is_some_and(Setting::has_star), self.pieces(types, &[]));
        let Some(verdict) = self.choice("extinctionValue", &values, None)? else { return Ok(Vec::new()) };
        if types
            .into_iter()
            .flat_map(|setting| &setting.slots)
            .any(|slot| slot != STAR && self.slot(slot).is_none())
        {
            return Err(self.refuse("extinctionPieceTypes", "with a piece that was removed"));
        }
        // Only the goal of a type can hold for the side that has just moved, which the program tests first.
        let sets = Some(of).filter(|of| !of.is_empty()).into_iter().chain(counts_all.then(Vec::new));
        let goal = |of: Vec<PieceId>| match super::is_extinction_alike(&self.definition, &of, count) {
            true => Ok(self.goal("extinctionValue", verdict, Aim::Left(count), of)),
            false => {
                Err(self.refuse("extinctionPieceTypes", "with pieces in hand, or with too few at the start,"))
            }
        };
        sets.map(goal).collect()
    }

    fn flags(&self) -> Result<Vec<Goal>> {
        let zone = self.zone("flagRegion", |_| Cells::new())?;
        if zone == Zone::default() {
            return Ok(Vec::new());
        }
        let bearer = |seat| match self.settings.sided("flagPiece", seat) {
            Some(setting) if setting.value.text == "*" => Ok(Vec::new()),
            _ => self.one_piece("flagPiece", seat, &[]),
        };
        let of = [bearer(Seat::South)?, bearer(Seat::North)?];
        let goal = |side: Option<Seat>| Goal {
            side,
            ..self.goal(
                "flagRegion",
                Verdict::Win,
                Aim::Reach(zone.clone()),
                of[side.unwrap_or_default()].clone(),
            )
        };
        let sides = if of[0] == of[1] { vec![None] } else { SEATS.map(Some).to_vec() };
        Ok(sides.into_iter().map(goal).collect())
    }

    fn connection(&self) -> Result<Vec<Goal>> {
        let length = self.number("connectN")?.min(MOST_FILES as u32 + 1) as usize;
        let keys = ["connectVertical", "connectHorizontal", "connectDiagonal", "connectDiagonal"];
        let is_on: Vec<_> = keys.iter().map(|key| self.flag(key, true)).collect::<Result<_>>()?;
        let along: Vec<_> =
            Aim::ALL_LINES.into_iter().zip(is_on).filter(|(_, is_on)| *is_on).map(|(way, _)| way).collect();
        let verdict = self.choice("connectValue", &Verdict::WORDS, Verdict::Win)?;
        match length {
            _ if length == 0 || along.is_empty() => Ok(Vec::new()),
            _ if length == 1 || self.definition.pieces.len() > 1 => {
                Err(self.refuse("connectN", "with several types of piece, or a row of one,"))
            }
            _ => Ok(vec![self.goal("connectN", verdict, Aim::Line { length, along }, Vec::new())]),
        }
    }
}
