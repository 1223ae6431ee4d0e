//! The options that end a game.

use super::{MOST_FILES, read::Reader};
use crate::{
    diagnostic::Result,
    variant::{Aim, Cells, Goal, PieceId, SEATS, Seat, Verdict, Zone},
};

impl Reader<'_> {
    pub fn endings(&mut self) -> Result<()> {
        if self.number("nMoveRule")? > 0 {
            return Err(self
                .refuse("nMoveRule", "with a value other than 0")
                .hint("neither ZRF nor a native definition can count moves"));
        }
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
        let counts_all = types.is_some_and(|setting| setting.value.text.contains('*'));
        let of = if counts_all { Vec::new() } else { self.pieces(types, &[]) };
        let Some(verdict) = self.choice("extinctionValue", &values, None)? else { return Ok(Vec::new()) };
        if !counts_all && types.is_some_and(|setting| setting.slots.len() > of.len()) {
            return Err(self.refuse("extinctionPieceTypes", "with a piece that was removed"));
        }
        if !counts_all && of.is_empty() {
            return Ok(Vec::new());
        }
        if !super::is_extinction_alike(&self.definition, &of, count) {
            return Err(
                self.refuse("extinctionPieceTypes", "with pieces in hand, or with too few at the start,")
            );
        }
        Ok(vec![self.goal("extinctionValue", verdict, Aim::Left(count), of)])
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
