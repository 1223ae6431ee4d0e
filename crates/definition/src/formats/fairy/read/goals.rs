//! Reads the options that end a game.

use zrf_base::diagnostic::Result;

use super::Reader;
use crate::{
    Compared, Condition, Goal, MoveLimit, Objective, PieceId, SEATS, Seat, Spans, Verdict, Zone,
    formats::{
        FenPosition,
        fairy::{
            CONNECT_KEYS, MAX_FILES, built_in::PAWN, has_board_moves, is_extinction_exact,
            repetition_horizon, settings::WILDCARD,
        },
    },
};

const EXTINCTION_VALUES: [(&str, Option<Verdict>); 4] = [
    ("win", Some(Verdict::Win)),
    ("loss", Some(Verdict::Loss)),
    ("draw", Some(Verdict::Draw)),
    ("none", None),
];

impl Reader<'_> {
    pub(super) fn read_endings(&mut self, start: &FenPosition) -> Result<()> {
        self.definition.checkmate = self.choice("checkmateValue", &Verdict::WORDS, Verdict::Loss)?;
        self.definition.stalemate = self.choice("stalemateValue", &Verdict::WORDS, Verdict::Draw)?;
        // The program's value is for the side to move, and not for the side that has repeated the position.
        self.definition.repetition.verdict =
            self.choice("nFoldValue", &Verdict::WORDS, Verdict::Draw)?.reversed();
        self.definition.spans = Spans {
            header: Some(self.name.span.clone()),
            checkmate: self.own_span("checkmateValue"),
            stalemate: self.own_span("stalemateValue"),
            repetition: self.own_span("nFoldValue"),
        };

        self.definition.goals = [self.extinction_goals()?, self.flag_goals()?].concat();
        self.definition.goals.extend(self.connection_goal()?);
        if self.definition.goals.iter().any(|goal| goal.holds_by_placement_at_start(&self.definition)) {
            return Err(self.not_modelled("startFen", "with a goal that is met already"));
        }
        self.read_unmodelled_endings(start)
    }

    fn read_unmodelled_endings(&mut self, start: &FenPosition) -> Result<()> {
        let (moves, clock) = (self.number("nMoveRule")?, start.halfmove_clock);
        let pawns = SEATS.map(|seat| self.pieces(self.settings.for_side("nMoveRuleTypes", seat), Some(PAWN)));
        // A drop resets the clock, so a game of nothing but drops reaches the limit only if it starts there.
        let is_reachable = moves > 0 && (has_board_moves(&self.definition) || clock / 2 >= moves);
        let reset = self.definition.progress_with_pawns(&|seat| pawns[seat].clone());
        self.definition.repetition.compares = Compared::Castling;
        self.definition.repetition.since = repetition_horizon(&self.definition, &pawns.concat(), &reset);
        let span = self.span_or_name("nMoveRule");
        self.definition.move_limit = is_reachable.then(|| MoveLimit {
            moves,
            clock,
            reset,
            unless: None,
            verdict: Verdict::Draw,
            span,
        });
        Ok(())
    }

    /// A goal for both sides, with the span of an option.
    fn goal(&self, key: &str, verdict: Verdict, objective: Objective, of: Vec<PieceId>) -> Goal {
        let span = self.settings.for_any_side(key).map(|setting| setting.key.span.clone());
        Goal { verdict, side: None, condition: Condition::Meets(objective, of), span }
    }

    fn extinction_goals(&self) -> Result<Vec<Goal>> {
        let count = self.number("extinctionPieceCount")?;
        let verdict = self.choice("extinctionValue", &EXTINCTION_VALUES, None)?;
        let (Some(verdict), Some(types)) = (verdict, self.settings.get("extinctionPieceTypes")) else {
            return Ok(Vec::new());
        };
        if types.type_names.iter().any(|name| name != WILDCARD && self.piece_of_type(name).is_none()) {
            return Err(self.not_modelled("extinctionPieceTypes", "with a piece that was removed"));
        }
        // The goal for single types comes before that for all pieces. Only it can hold for the side that has just
        // moved, which the program tests first.
        let single_types = Some(self.pieces(Some(types), None)).filter(|pieces| !pieces.is_empty());
        let all_pieces = types.has_wildcard().then(Vec::new);
        let mut goals = Vec::new();
        for pieces in single_types.into_iter().chain(all_pieces) {
            if !is_extinction_exact(&self.definition, &pieces, count) {
                return Err(self.not_modelled(
                    "extinctionPieceTypes",
                    "with pieces in hand, or with too few at the start,",
                ));
            }
            goals.push(self.goal("extinctionValue", verdict, Objective::Left(count), pieces));
        }
        Ok(goals)
    }

    fn flag_goals(&self) -> Result<Vec<Goal>> {
        let zone = self.zone("flagRegion", Zone::default())?;
        if zone == Zone::default() {
            return Ok(Vec::new());
        }
        // `None` stands for any piece.
        let flag_piece = |seat| match self.settings.for_side("flagPiece", seat) {
            Some(setting) if setting.value.text == WILDCARD => Ok(None),
            _ => self.single_piece("flagPiece", seat, None),
        };
        let goal = |side, piece: Option<PieceId>| Goal {
            side,
            ..self.goal("flagRegion", Verdict::Win, Objective::Reach(zone.clone()), Vec::from_iter(piece))
        };
        let (white, black) = (flag_piece(Seat::South)?, flag_piece(Seat::North)?);
        Ok(if white == black {
            vec![goal(None, white)]
        } else {
            vec![goal(Some(Seat::South), white), goal(Some(Seat::North), black)]
        })
    }

    fn connection_goal(&self) -> Result<Option<Goal>> {
        // Every row that is longer than the board is equally impossible.
        let length = self.number("connectN")?.min(MAX_FILES as u32 + 1) as usize;
        let mut along = Vec::new();
        for (direction, key) in Objective::ALL_LINES.into_iter().zip(CONNECT_KEYS) {
            if self.flag(key, true)? {
                along.push(direction);
            }
        }
        let verdict = self.choice("connectValue", &Verdict::WORDS, Verdict::Win)?;
        if length == 0 || along.is_empty() {
            Ok(None)
        } else if length == 1 || self.definition.pieces.len() > 1 {
            Err(self.not_modelled("connectN", "with several types of piece, or a row of one,"))
        } else {
            Ok(Some(self.goal("connectN", verdict, Objective::Line { length, along }, Vec::new())))
        }
    }
}
