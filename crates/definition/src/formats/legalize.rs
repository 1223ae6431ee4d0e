//! Reduces a definition to what another program supports, and records each change as a [`Loss`].
//!
//! [`Legalizer::new`] removes what none of the programs has. Each writer then reports what its own program lacks.

use zrf_base::diagnostic::Span;
use zrf_rules::RuleKind;

use super::{
    Letters, Loss, LostRule, Written,
    features::{Feature, unwritable_feature_of, unwritable_features},
    loss::{LEFT_OUT, NO_NEAREST_GAME, PROGRAM_DECIDES},
    move_groups::MoveGroups,
};
use crate::{
    Board, Castling, Cell, Cells, Chains, Condition, Definition, Goal, ORDINARY, Objective, Pass, Path,
    PieceId, SEATS, Vector, Verdict, Zone, betza,
};

/// The reason for losing the [unsupported](MoveGroups::unsupported) paths of a piece.
pub(super) const NO_SUCH_CONDITION: &str = "cannot tie a move to this side, zone or state";
/// The rule of capture en passant, as a [`LostRule`] names it.
pub(super) const EN_PASSANT: &str = "the capture en passant";

/// A program that a definition is written for.
pub(super) struct Target {
    /// The subject of each reason for a loss.
    pub program: &'static str,
    pub max_files: i32,
    pub max_ranks: i32,
    /// If that is fewer than the files and ranks allow.
    pub max_squares: Option<i32>,
}

pub(super) struct Legalizer {
    /// What is left of the definition.
    pub definition: Definition,
    pub letters: Letters,
    program: &'static str,
    losses: Vec<Loss>,
}

/// The reductions that all programs need.
impl Legalizer {
    /// It fails, with those losses alone, if the program has no game that is near the definition.
    pub fn new(original: &Definition, target: &Target) -> Result<Self, Vec<Loss>> {
        let mut features = unwritable_features(original);
        let as_loss = |Feature { rule, fallback, span }| {
            let (program, is_limit_of_zrf) = (target.program, fallback != NO_NEAREST_GAME);
            let reason = if is_limit_of_zrf {
                format!("zrf cannot yet write it for {program}")
            } else {
                format!("{program} has no such rule")
            };
            Loss { is_limit_of_zrf, ..Loss::of_rule(rule, reason, fallback).at(span) }
        };
        let obstacles: Vec<_> =
            features.extract_if(.., |feature| feature.fallback == NO_NEAREST_GAME).map(as_loss).collect();
        if !obstacles.is_empty() {
            return Err(obstacles);
        }
        let mut legalizer = Self {
            definition: original.clone(),
            letters: Letters::new(original),
            program: target.program,
            losses: Vec::new(),
        };
        features.into_iter().for_each(|feature| legalizer.record(as_loss(feature)));
        for piece in &mut legalizer.definition.pieces {
            piece.paths.retain(|path| unwritable_feature_of(path).is_none());
            piece.castlings.retain(Castling::is_plain);
        }
        legalizer.crop_board(target);
        legalizer.simplify_turns(original);
        legalizer.remove_neutral_pieces(original);
        if !legalizer.letters.is_complete() {
            legalizer.lose_letters();
        }
        legalizer.check_en_passant(original);

        for goal in original.goals.iter().filter(|goal| goal.holds_by_placement_at_start(original)) {
            let reason = "judges otherwise a goal that holds at the start";
            legalizer.lose("a goal that is met already", reason, PROGRAM_DECIDES, goal.span.clone());
        }
        Ok(legalizer)
    }

    /// Removes the extra squares, and shrinks a board that is too large.
    fn crop_board(&mut self, target: &Target) {
        let old = self.definition.board.clone();
        let width = old.width().min(target.max_files);
        let height = old.height().min(target.max_ranks).min(target.max_squares.unwrap_or(i32::MAX) / width);
        if (width, height) != (old.width(), old.height()) {
            let squares =
                target.max_squares.map(|squares| format!(", and {squares} squares")).unwrap_or_default();
            self.lose(
                LostRule::of("the board", format_args!("{} by {}", old.width(), old.height())),
                &format!("has at most {} files and {} ranks{squares}", target.max_files, target.max_ranks),
                "files are cut from its edges, and ranks from its middle",
                None,
            );
        }
        if !old.extra.is_empty() {
            let fallback = "they are left out, with what stands on them";
            self.lose("the squares beside the board", "has only the board", fallback, None);
        }

        let cropped = Board::new(width as usize, height as usize);
        let new_cell = |cell: Cell| {
            let place = old.coordinates(cell)?;
            let north = if place.north < height / 2 {
                place.north
            } else {
                Some(place.north - (old.height() - height)).filter(|&north| north >= height / 2)?
            };
            cropped.cell_or_hole_at(Vector::new(place.east - (old.width() - width) / 2, north))
        };
        renumber_cells(&mut self.definition, &new_cell);
        self.definition.board =
            Board { holes: old.holes.iter().copied().filter_map(new_cell).collect(), ..cropped.clone() };
    }

    /// Removes opening turns, priorities, chains and passing, and with them all kinds of move.
    fn simplify_turns(&mut self, original: &Definition) {
        let turns = &original.turns;
        let paths = || original.pieces.iter().flat_map(|piece| &piece.paths);
        let span_of = |path: Option<&Path>| path?.source.0.clone();
        if !turns.opening.is_empty() {
            let span = span_of(paths().find(|path| &*path.kind != ORDINARY));
            self.losses.push(Loss::of_opening(self.program, span));
        } else if let Some(highest) = turns.priority.first() {
            let span = span_of(paths().find(|path| path.kind == *highest));
            self.lose("move priorities", "has no priorities but forced captures", LEFT_OUT, span);
        }
        if let Some(path) = paths().find(|path| path.then.is_some()) {
            self.lose(
                "chains",
                "has one move in each turn",
                "each step is a whole move",
                path.source.0.clone(),
            );
        }
        if turns.pass != Pass::Never {
            self.losses.push(Loss::of_passing(self.program));
        }

        let is_opening_move = |path: &Path| {
            &*path.kind != ORDINARY && turns.opening.iter().any(|turn| turn.kind.as_ref() == Some(&path.kind))
        };
        let reduced = &mut self.definition;
        for piece in &mut reduced.pieces {
            piece.paths.retain(|path| !is_opening_move(path));
            piece.paths.iter_mut().for_each(|path| (path.kind, path.then) = (ORDINARY.into(), None));
        }
        reduced.turns.opening.clear();
        reduced.turns.priority.clear();
        reduced.turns.pass = Pass::Never;
        reduced.chains = Chains { crowning: original.chains.crowning, ..Chains::default() };
    }

    fn remove_neutral_pieces(&mut self, original: &Definition) {
        if let Some(&(_, piece)) = original.setup.values().find(|(owner, _)| owner.is_none()) {
            let span = original.pieces[piece].span.clone();
            self.lose("a neutral piece", "has only the two sides' pieces", LEFT_OUT, span);
        }
        self.definition.setup.retain(|_, (owner, _)| owner.is_some());
    }

    fn check_en_passant(&mut self, original: &Definition) {
        for (id, piece) in
            original.pieces.iter().enumerate().filter(|(_, piece)| !piece.en_passant.is_empty())
        {
            if MoveGroups::new(&piece.paths).confinement.is_some() || original.promotes_en_passant(id) {
                let reason = "has no capture en passant that promotes, or for a piece that is confined";
                self.lose_rule_of_piece(EN_PASSANT, id, reason, PROGRAM_DECIDES);
            }
        }
    }
}

/// The reductions that a writer asks for.
impl Legalizer {
    /// Returns the royal piece, if each side has at most one of it throughout the game. Any others become ordinary,
    /// unless they are `exempt`.
    pub fn keep_one_royal(&mut self, exempt: &[PieceId]) -> Option<PieceId> {
        let definition = &self.definition;
        let is_unique = |&id: &PieceId| {
            let piece = &definition.pieces[id];
            let mut promotions = definition.pieces.iter().flat_map(|piece| &piece.promotions);
            SEATS.iter().all(|&seat| definition.starts(Some(seat), id).len() <= 1)
                && !promotions.any(|rule| rule.choices.contains(&id))
                && piece.promotions.is_empty()
                && !piece.starts_in_hand()
        };
        let royals: Vec<_> = (0..definition.pieces.len())
            .filter(|&id| definition.pieces[id].is_royal && !exempt.contains(&id))
            .collect();
        let king = royals.iter().copied().find(is_unique);
        for id in royals.into_iter().filter(|&id| Some(id) != king) {
            let reason = "has one royal piece for each side, which stays what it is";
            self.lose_rule_of_piece("the royalty", id, reason, "it is an ordinary piece");
            self.definition.pieces[id].is_royal = false;
        }
        king
    }

    /// Removes the castlings that are not supported, for `reason`, and those that put the partner in an unusual
    /// place. The others get the usual safe squares.
    pub fn retain_castlings(
        &mut self,
        reason: &str,
        is_supported: &dyn Fn(&Definition, PieceId, &Castling) -> bool,
    ) {
        let before = self.definition.clone();
        let starts_on = |castling: &Castling, cell, pieces: &[PieceId]| {
            before
                .setup
                .get(&cell)
                .is_some_and(|(owner, piece)| *owner == Some(castling.seat) && pieces.contains(piece))
        };
        for (id, piece) in before.pieces.iter().enumerate() {
            self.definition.pieces[id].castlings.clear();
            for castling in &piece.castlings {
                if !starts_on(castling, castling.from, &[id])
                    || !starts_on(castling, castling.partner, &castling.with)
                {
                    // Without opening turns it can never be played, so nothing is lost.
                    continue;
                }
                let usual = castling.usual(&before.board, piece.is_royal);
                let rule = LostRule::of(
                    "the castling",
                    format_args!("{} to {}", piece.name, before.board.name(castling.to)),
                );
                let span = castling.source.0.clone();
                if castling.partner_to != usual.partner_to {
                    self.lose(rule, "puts the partner just behind the king", LEFT_OUT, span);
                } else if !is_supported(&before, id, castling) {
                    self.lose(rule, reason, LEFT_OUT, span);
                } else {
                    if castling.safe != usual.safe {
                        let [theirs, ours] = [&usual.safe, &castling.safe].map(|cells| {
                            if cells.is_empty() { "no square".into() } else { before.board.text(cells) }
                        });
                        self.lose(
                            rule,
                            &format!("wants {theirs} to be safe, and the rules want {ours}"),
                            PROGRAM_DECIDES,
                            span,
                        );
                    }
                    self.definition.pieces[id]
                        .castlings
                        .push(Castling { safe: usual.safe, ..castling.clone() });
                }
            }
        }
    }

    /// Whether captures can be forced. With a king, the programs force only those that are legal, unlike ZRF.
    pub fn keep_forced_captures(&mut self, king: Option<PieceId>) -> bool {
        let must_capture = self.definition.turns.must_capture;
        let is_alike = king.is_none() || self.definition.turns.forces_only_legal_moves;
        if must_capture && !is_alike {
            self.lose("forced captures", "forces only captures that are legal", LEFT_OUT, None);
        }
        must_capture && is_alike
    }

    /// For a program in which `event` always has the verdict `fixed`.
    pub fn require_verdict(&mut self, event: &str, actual: Verdict, fixed: Verdict) {
        if let Some(loss) = self.verdict_loss(event, actual, fixed) {
            self.record(loss);
        }
    }

    pub fn require_draw_by_repetition(&mut self) {
        if let Some(loss) = self.verdict_loss("repetition", self.definition.repetition.verdict, Verdict::Draw)
        {
            self.record(loss.with_kind(RuleKind::Repetition));
        }
        if self.definition.repetition.is_unusual() {
            self.lose_repetition_rule("always draws at the third occurrence");
        }
    }

    /// For a program that has no move limit, or one of its own.
    pub fn remove_move_limit(&mut self) {
        if let Some(limit) = self.definition.move_limit.take() {
            let reason =
                format!("{} has no rule that counts {} moves in the same way", self.program, limit.moves);
            self.record(Loss::of_move_limit(&reason, Some(limit.span)));
        }
    }

    pub fn lose_letters(&mut self) {
        self.lose("so many piece types", "has a letter for each, and so 26", "some share a letter", None);
    }

    pub fn lose_repetition_rule(&mut self, reason: &str) {
        let loss = self.loss("the rule of repetition".into(), reason, PROGRAM_DECIDES);
        self.record(loss.at(self.definition.spans.repetition.clone()).with_kind(RuleKind::Repetition));
    }

    fn verdict_loss(&self, event: &str, actual: Verdict, fixed: Verdict) -> Option<Loss> {
        let rule = format!("the {} by {event}", actual.word());
        let reason = format!("always makes it a {}", fixed.word());
        (actual != fixed).then(|| self.loss(rule.as_str().into(), &reason, PROGRAM_DECIDES))
    }
}

/// Recording losses. Each `reason` is a predicate, whose subject is the program.
impl Legalizer {
    /// Only the first loss of each rule is kept.
    pub fn record(&mut self, loss: Loss) {
        if self.losses.iter().all(|known| known.rule != loss.rule) {
            self.losses.push(loss);
        }
    }

    pub fn loss(&self, rule: LostRule, reason: &str, fallback: &'static str) -> Loss {
        Loss::of_rule(rule, format!("{} {reason}", self.program), fallback)
    }

    pub fn lose(
        &mut self,
        rule: impl Into<LostRule>,
        reason: &str,
        fallback: &'static str,
        span: Option<Span>,
    ) {
        self.record(self.loss(rule.into(), reason, fallback).at(span));
    }

    pub fn lose_rule_of_piece(&mut self, rule: &str, piece: PieceId, reason: &str, fallback: &'static str) {
        let piece = &self.definition.pieces[piece];
        let span = piece.span.clone().or_else(|| piece.paths.first()?.source.0.clone());
        self.lose(LostRule::of(rule, &piece.name), reason, fallback, span);
    }

    /// Does nothing if there are no paths. The reason names them in XBetza if that can express them.
    pub fn lose_paths(&mut self, piece: PieceId, paths: &[&Path], reason: &str) {
        let Some(first) = paths.first() else { return };
        let spelling = betza::spell(paths, &self.definition.board, betza::Dialect::Whole);
        let xbetza = (spelling.rest.is_empty() && !spelling.terms.is_empty()).then(|| spelling.text());
        let rule = LostRule::of(
            if first.is_drop { "a drop" } else { "a move" },
            &self.definition.pieces[piece].name,
        );
        self.record(self.loss(rule, reason, LEFT_OUT).with_moves(xbetza).at(first.source.0.clone()));
    }

    pub fn lose_goal(&mut self, goal: &Goal, reason: &str) {
        let objective = match goal.objective() {
            Some((Objective::Left(_), _)) => "having so many pieces left",
            Some((Objective::Captured, _)) => "a piece being captured",
            Some((Objective::Reach(_), _)) => "reaching a zone",
            Some((Objective::Fill(_), _)) => "filling a zone",
            Some((Objective::Line { .. }, _)) => "making a line",
            None => "a general condition",
        };
        let rule = format!("the {} by {objective}", goal.verdict.word());
        self.lose(rule.as_str(), reason, LEFT_OUT, goal.span.clone());
    }

    pub fn is_lossless(&self) -> bool {
        self.losses.is_empty()
    }

    pub fn finish(self, text: String) -> Written {
        Written { text, definition: self.definition, losses: self.losses, doubt: None }
    }
}

/// Moves everything but the board itself to new cells, and removes what has none.
fn renumber_cells(definition: &mut Definition, new_cell: &dyn Fn(Cell) -> Option<Cell>) {
    let new_cells = |cells: &Cells| cells.iter().copied().filter_map(new_cell).collect::<Cells>();
    let renumber = |zone: &mut Zone| *zone = zone.map(new_cells);
    let new_castling = |castling: &Castling| {
        Some(Castling {
            from: new_cell(castling.from)?,
            to: new_cell(castling.to)?,
            partner: new_cell(castling.partner)?,
            partner_to: new_cell(castling.partner_to)?,
            safe: new_cells(&castling.safe),
            ..castling.clone()
        })
    };
    definition.setup =
        definition.setup.iter().filter_map(|(&cell, &piece)| Some((new_cell(cell)?, piece))).collect();
    for piece in &mut definition.pieces {
        piece.promotions.iter_mut().for_each(|rule| renumber(&mut rule.zone));
        for path in &mut piece.paths {
            let leg_zones = path.legs.iter_mut().filter_map(|leg| leg.zone.as_mut());
            path.from.iter_mut().chain(leg_zones).for_each(renumber);
        }
        piece.castlings = piece.castlings.iter().filter_map(new_castling).collect();
    }
    for goal in &mut definition.goals {
        if let Condition::Meets(Objective::Reach(zone) | Objective::Fill(zone), _) = &mut goal.condition {
            renumber(zone);
        }
    }
}

/// Whether the partner stands to the east of the piece that castles.
pub(super) fn is_kingside(castling: &Castling) -> bool {
    castling.partner > castling.from
}

pub(super) fn moves_towards_partner(castling: &Castling) -> bool {
    (castling.to > castling.from) == is_kingside(castling)
}
