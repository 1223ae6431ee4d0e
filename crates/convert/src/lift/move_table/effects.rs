//! Translates what a source move does into the effects that a definition has.

use std::collections::BTreeMap;

use zrf_definition::{Cell, Definition, Effect, MoveKind, ORDINARY, Owner};
use zrf_engine::ground::{Atom, Usage};
use zrf_rules::{
    MoveType, PieceType, Rules, Square,
    interpreter::{Effect as SourceEffect, Piece},
};

use super::{MoveEffect, Mover, effects_that_move};
use crate::{
    MoveProblem,
    correspondence::{Correspondence, PieceState},
    lift::source_moves::SourceMove,
};

/// Translates one source move, as made by one piece.
pub(super) struct EffectTranslator<'t> {
    pub rules: &'t Rules,
    pub usage: &'t Usage,
    pub correspondence: &'t Correspondence,
    pub definition: &'t Definition,
    pub source_move: &'t SourceMove<'t>,
    /// The moving piece in the source, with its attributes, and the same piece in the definition.
    pub piece: Piece,
    pub mover: Mover,
}

/// Why a move has no translation.
pub(super) struct Untranslatable {
    pub problem: MoveProblem,
    /// A square for each of whose contents by itself there may be one.
    pub depends_on: Option<Square>,
}

impl From<MoveProblem> for Untranslatable {
    fn from(problem: MoveProblem) -> Self {
        Self { problem, depends_on: None }
    }
}

/// Where the pieces go.
struct Displacements {
    /// `None` if the moving piece stays.
    landing: Option<Square>,
    /// The origin and target of each other piece that moves, such as the rook in a castling or a row that is pushed.
    others: Vec<(Square, Square)>,
    /// The origin and target of another piece that is copied. A definition creates the copy.
    copied_piece: Option<(Square, Square)>,
}

impl EffectTranslator<'_> {
    /// One effect for each choice of promotion.
    pub fn effects(&self) -> Result<Vec<MoveEffect>, Untranslatable> {
        if self.tests_unlisted_kind_of_attack() {
            return Err(MoveProblem::AttackByMoveType.into());
        }
        let displacements = &self.displacements()?;
        match &self.source_move.promotions[..] {
            [] => Ok(vec![self.effect(displacements, None)?]),
            choices => choices.iter().map(|&choice| self.effect(displacements, Some(choice))).collect(),
        }
    }

    fn tests_unlisted_kind_of_attack(&self) -> bool {
        self.source_move.branch.with_exclusions().flat_map(|branch| &branch.facts).any(
            |&(atom, _)| match atom {
                Atom::Attacked(_, only @ Some(_)) | Atom::Defended(_, only @ Some(_)) => {
                    self.kind_of(only).is_none_or(|kind| !self.definition.attack_kinds.contains(&kind))
                }
                _ => false,
            },
        )
    }

    fn kind_of(&self, move_type: Option<MoveType>) -> Option<MoveKind> {
        self.correspondence.move_kinds.get(&move_type).cloned()
    }

    fn cell(&self, square: Square) -> Result<Cell, MoveProblem> {
        self.correspondence.cells[square].ok_or(MoveProblem::HiddenSquare)
    }

    fn displacements(&self) -> Result<Displacements, MoveProblem> {
        let SourceMove { start, is_drop, is_copy, ref legs, .. } = *self.source_move;
        let is_on_board = |square: Square| self.correspondence.cells[square].is_some();
        let matters = |&(from, to): &(Square, Square)| {
            (is_on_board(from) || is_on_board(to)) && (is_drop || from != to)
        };
        let mut others: Vec<_> = legs.iter().copied().filter(matters).collect();
        let own_leg = others.iter().position(|&(from, _)| is_drop || from == start);
        let landing = own_leg.map(|index| others.remove(index).1);
        // A move in which nothing goes anywhere is still told from others by the square where it is picked up.
        if landing.is_none() && others.is_empty() {
            others.extend(legs.first().filter(|&&(from, _)| from != start));
        }
        match others[..] {
            [leg] if is_copy && !is_drop && legs.last() == Some(&leg) => {
                Ok(Displacements { landing, others: Vec::new(), copied_piece: Some(leg) })
            }
            [_, ..] if is_drop || is_copy => Err(MoveProblem::TooManyPiecesMoved),
            [_, _, ..]
                if !others
                    .iter()
                    .all(|&(from, to)| self.rules.board.neighbours(from).any(|next| next == to)) =>
            {
                Err(MoveProblem::TooManyPiecesMoved)
            }
            _ => Ok(Displacements { landing, others, copied_piece: None }),
        }
    }

    fn effect(
        &self,
        displacements: &Displacements,
        promotion: Option<PieceType>,
    ) -> Result<MoveEffect, Untranslatable> {
        let (source_move, mover) = (self.source_move, self.mover);
        let final_square = displacements.landing.unwrap_or(source_move.start);
        let mut changes = self.changes_by_square(final_square, promotion);

        let own_changes = changes.remove(&final_square).unwrap_or_default();
        let is_captured = own_changes.contains(&SourceEffect::Capture);
        let after = if is_captured { self.piece } else { self.apply(&own_changes, self.piece) };
        let state_after = self.correspondence.piece_state(after).ok_or(MoveProblem::UnknownPiece)?;

        let mut leg_effects = Vec::new();
        if after.owner != self.piece.owner {
            leg_effects.push((self.cell(final_square)?, self.change_of_owner(after)?));
        }
        if is_captured {
            leg_effects.push((self.cell(final_square)?, Effect::Capture));
        }
        let mut pushes = Vec::new();
        for &(from, to) in &displacements.others {
            pushes.push((self.cell(from)?, self.cell(to)?));
        }
        leg_effects.extend(effects_that_move(&mut pushes));
        if let Some((from, to)) = displacements.copied_piece {
            leg_effects.push((
                self.cell(to)?,
                self.creation_of_copy(from, &changes.remove(&to).unwrap_or_default())?,
            ));
        }
        for (square, changes) in changes {
            let Some(cell) = self.correspondence.cells[square] else { continue };
            let source = self.source_of(square, displacements);
            let effects = (self.net_effects(&changes, &self.possible_contents(source)))
                .map_err(|problem| Untranslatable { problem, depends_on: source })?;
            leg_effects.extend(effects.into_iter().map(|effect| (cell, effect)));
        }
        leg_effects.sort();

        Ok(MoveEffect {
            mover,
            landing: displacements.landing.map(|square| self.cell(square)).transpose()?,
            leg_effects: leg_effects.into(),
            pushes,
            side_effects: source_move.side_effects,
            becomes: state_after.piece,
            keeps_unmoved: mover.is_unmoved && state_after.is_unmoved,
            leaves_copy: source_move.is_copy
                && displacements.landing.is_some()
                && !source_move.is_drop
                && displacements.copied_piece.is_none(),
            kind: self.kind_of(source_move.block.move_type).unwrap_or(ORDINARY.into()),
            then: source_move.continuation.and_then(|next| match next.move_type {
                None => Some(ORDINARY.into()),
                move_type => self.kind_of(move_type),
            }),
        })
    }

    /// It fails unless the copy, after its `changes`, is the same piece whatever stands on `from`.
    fn creation_of_copy(&self, from: Square, changes: &[SourceEffect]) -> Result<Effect, MoveProblem> {
        let originals = self
            .usage
            .occupancy
            .contents(from)
            .filter(|&content| self.source_move.allows(from, content, self.rules));
        let mut creations = originals.flatten().map(|original| {
            let copy = self.apply(changes, original);
            Some(Effect::Create {
                piece: self.correspondence.piece_state(copy)?.piece,
                owner: self.owner_of(copy)?,
            })
        });
        let first = creations.next().flatten();
        first.filter(|_| creations.all(|other| other == first)).ok_or(MoveProblem::TooManyPiecesMoved)
    }

    /// The changes to each square, in order. A promotion applies to the last piece that moves.
    fn changes_by_square(
        &self,
        final_square: Square,
        promotion: Option<PieceType>,
    ) -> BTreeMap<Square, Vec<SourceEffect>> {
        let mut changes = BTreeMap::<_, Vec<_>>::new();
        for &(square, effect) in &self.source_move.effects {
            changes.entry(square).or_default().push(effect);
        }
        if let Some(kind) = promotion {
            let square = self.source_move.legs.last().map_or(final_square, |&(_, to)| to);
            changes.entry(square).or_default().push(SourceEffect::ChangeType(kind));
        }
        changes
    }

    /// Where the piece stood that is on a square once the pieces have moved. `None` if the square has been left empty.
    fn source_of(&self, square: Square, Displacements { others, .. }: &Displacements) -> Option<Square> {
        let SourceMove { start, is_drop, is_copy, .. } = *self.source_move;
        let is_left =
            others.iter().any(|&(from, _)| from == square) || square == start && !is_drop && !is_copy;
        let arriving = others.iter().find(|&&(_, to)| to == square);
        arriving.map(|&(from, _)| from).or((!is_left).then_some(square))
    }

    /// What may stand on a square before the move.
    fn possible_contents(&self, square: Option<Square>) -> Vec<Option<Piece>> {
        let Some(square) = square else { return vec![None] };
        let contents = self.usage.occupancy.contents(square);
        contents.filter(|&content| self.source_move.allows(square, content, self.rules)).collect()
    }

    fn apply(&self, changes: &[SourceEffect], piece: Piece) -> Piece {
        changes.iter().fold(piece, |piece, &change| match change {
            SourceEffect::Create(owner, kind) => Piece::new(self.rules, owner, kind),
            _ => piece.changed(change, self.rules.roles.len()),
        })
    }

    /// What a sequence of changes amounts to, on a square that may hold any of these contents.
    fn net_effects(
        &self,
        changes: &[SourceEffect],
        contents: &[Option<Piece>],
    ) -> Result<Vec<Effect>, MoveProblem> {
        let pieces: Vec<_> = contents.iter().copied().flatten().collect();
        if changes.contains(&SourceEffect::Capture) {
            return Ok(if pieces.is_empty() { Vec::new() } else { vec![Effect::Capture] });
        }
        if let Some(created) = self.created_piece(changes, contents) {
            let state = self.correspondence.piece_state(created).ok_or(MoveProblem::UnknownPiece)?;
            let owner = self.owner_of(created).ok_or(MoveProblem::CreatesForeignPiece)?;
            return Ok(vec![Effect::Create { piece: state.piece, owner }]);
        }
        self.changes_in_place(changes, &pieces)
    }

    /// `None` if a definition cannot name the owner of a piece.
    fn owner_of(&self, piece: Piece) -> Option<Owner> {
        let (definition, mover) = (self.definition, self.mover.seat);
        let has_enemy = |seat| definition.opponents(seat).next().is_some();
        let is_contest = definition.sides().any(|side| side == mover) && definition.seats().all(has_enemy);
        match self.correspondence.seat(piece.owner) {
            None => (self.correspondence.neutral == Some(piece.owner)).then_some(Owner::Neutral),
            Some(seat) if seat == mover => Some(Owner::Mover),
            seat if is_contest && definition.opponents(mover).next() == seat => Some(Owner::Enemy),
            Some(seat) => Some(Owner::Player(seat)),
        }
    }

    /// The effect that gives a piece the owner of this one.
    fn change_of_owner(&self, after: Piece) -> Result<Effect, MoveProblem> {
        match self.owner_of(after).ok_or(MoveProblem::GivesPieceAway)? {
            Owner::Mover => Ok(Effect::Convert),
            owner => Ok(Effect::Give(owner)),
        }
    }

    /// The piece that the changes create. Creating one where its like is sure to stand only changes that one's state.
    fn created_piece(&self, changes: &[SourceEffect], contents: &[Option<Piece>]) -> Option<Piece> {
        let created = changes.iter().find_map(|&change| match change {
            SourceEffect::Create(owner, kind) => {
                Some(self.apply(changes, Piece::new(self.rules, owner, kind)))
            }
            _ => None,
        })?;
        let identity = |piece: Piece| Some((piece.owner, self.correspondence.piece_state(piece)?.piece));
        let is_there_already = contents.iter().all(|content| content.and_then(identity) == identity(created));
        if is_there_already { None } else { Some(created) }
    }

    /// The changes of type, owner and state that apply to whichever of these pieces stands on the square.
    fn changes_in_place(
        &self,
        changes: &[SourceEffect],
        pieces: &[Piece],
    ) -> Result<Vec<Effect>, MoveProblem> {
        let after = |piece: Piece| self.apply(changes, piece);
        let state = |piece: Piece| self.correspondence.piece_state(piece);
        let transitions: Vec<_> =
            pieces.iter().filter_map(|&piece| state(piece).zip(state(after(piece)))).collect();
        let mut effects = Vec::new();

        if let Some((_, changed)) = transitions.iter().find(|(old, new)| old.piece != new.piece) {
            if transitions.iter().any(|(_, new)| new.piece != changed.piece) {
                return Err(MoveProblem::ChangesAnyPiece);
            }
            effects.push(Effect::Change(changed.piece));
        }
        if let Some(&given) = pieces.iter().find(|&&piece| after(piece).owner != piece.owner) {
            if pieces.iter().any(|&piece| after(piece).owner != after(given).owner) {
                return Err(MoveProblem::GivesPieceAway);
            }
            effects.push(self.change_of_owner(after(given))?);
        }
        let counts_as_moved = |(old, new): &(PieceState, PieceState)| {
            old.is_unmoved && !new.is_unmoved
                || old.piece != new.piece && self.correspondence.tracks_unmoved(new.piece)
        };
        if transitions.iter().any(counts_as_moved) {
            effects.push(Effect::Disturb);
        }
        Ok(effects)
    }
}
