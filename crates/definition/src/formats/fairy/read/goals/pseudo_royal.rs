//! Reads pseudo-royal pieces: those that may not be left attacked while they are the last of their type.

use std::collections::BTreeMap;

use zrf_base::diagnostic::Result;

use super::{
    super::{enclosing_drops::NEIGHBOURS, values::as_constant},
    Reader, only_if,
};
use crate::{
    Attack, Captures, Castling, Cells, Check, Condition, Contents, CountedPlace, Fact, Heading, MoveTest,
    PieceCount, PieceId, PieceSet, Quantity, Relation, SEATS, Seat, Sum, Whose,
};

const KEY: &str = "extinctionPseudoRoyal";

/// The pieces of one of the `extinctionPieceTypes`.
#[derive(Clone, Copy)]
struct Candidates {
    pieces: PieceSet,
    /// They are royal while a side has at most so many. `None` if it can never have more.
    limit: Option<i32>,
}

struct PseudoRoyals {
    types: Vec<Candidates>,
    /// A piece cannot be captured next to an enemy's royal piece, which would explode.
    has_blasts: bool,
    /// Whether a side's own move can remove its pieces.
    can_lose_own: bool,
    /// The types that give check. One that would be petrified does not, if it may be royal itself.
    attackers: PieceSet,
}

impl Reader<'_> {
    pub(super) fn has_pseudo_royals(&self) -> bool {
        matches!(self.flag(KEY, false), Ok(true))
            && self.extinction_types().iter().any(|&pieces| pieces != PieceSet::NONE)
    }

    pub(super) fn read_pseudo_royals(&mut self) -> Result<()> {
        let Some(royals) = self.pseudo_royals()? else { return Ok(()) };
        let has_duple_check = self.flag("dupleCheck", false)?;
        if royals.has_blasts && (has_duple_check || self.number("extinctionPieceCount")? > 0) {
            return Err(self.not_modelled("blastOnCapture", "with several pseudo-royal pieces of one type"));
        }
        if royals.has_blasts && self.petrifies()? {
            let error = self.not_modelled(KEY, "with a blast that leaves a wall behind");
            return Err(
                error.hint("Fairy-Stockfish judges such a capture as if the new wall did not block a check")
            );
        }
        let mut checks = Vec::new();
        for &own in &royals.types {
            if own.limit.is_none() && !royals.can_lose_own {
                self.members(own.pieces)
                    .into_iter()
                    .for_each(|id| self.definition.pieces[id].is_royal = true);
            } else {
                checks.push(royals.is_in_check(own, royals.attackers));
                self.forbid_evasion_by_new_piece(&royals, own);
            }
            if royals.can_lose_own {
                self.forbid(
                    KEY,
                    Condition::exists(captured(Whose::Own, own)).and(royals.were_royal(Whose::Own, own)),
                );
            }
        }
        if has_duple_check {
            checks.push(royals.is_in_duple_check(royals.attackers));
        }
        if !checks.is_empty() {
            self.definition.check =
                Some(Check { condition: Condition::any(checks), span: Some(self.span_or_name(KEY)) });
        }
        self.restrict_castlings(&royals);
        Ok(())
    }

    /// A side that has no move is mated even by the pieces that otherwise give no check.
    pub(super) fn read_mate_by_petrifying_pieces(&mut self) -> Result<()> {
        if let Some(royals) = self.pseudo_royals()?.filter(|royals| royals.attackers != PieceSet::ALL) {
            let is_attacked =
                Condition::any(royals.types.iter().map(|&own| royals.is_in_check(own, PieceSet::ALL)));
            self.add_goal(KEY, self.definition.checkmate, Condition::NoMove.and(is_attacked));
        }
        Ok(())
    }

    fn pseudo_royals(&self) -> Result<Option<PseudoRoyals>> {
        if !self.flag(KEY, false)? {
            return Ok(None);
        }
        let limit = as_constant(self.number("extinctionPieceCount")?).saturating_add(1);
        let present = self.extinction_types().into_iter().filter(|&pieces| pieces != PieceSet::NONE);
        let types: Vec<_> = present
            .map(|pieces| Candidates { pieces, limit: self.may_exceed(pieces, limit).then_some(limit) })
            .collect();
        let listed = PieceSet::any_of(self.listed_pieces("extinctionPieceTypes"));
        let has_blasts = self.flag("blastOnCapture", false)?;
        Ok(Some(PseudoRoyals {
            types,
            has_blasts,
            can_lose_own: has_blasts || self.petrifies()?,
            attackers: !(PieceSet::any_of(self.listed_pieces("petrifyOnCaptureTypes")) & listed),
        }))
    }

    fn members(&self, pieces: PieceSet) -> Vec<PieceId> {
        pieces.members(self.forms.len()).map(|(id, _)| id).collect()
    }

    /// Whether a side may ever have more than `limit` of these pieces on the board.
    fn may_exceed(&self, pieces: PieceSet, limit: i32) -> bool {
        let (definition, members) = (&self.definition, self.members(pieces));
        let at_start = |seat| {
            let count = |&id: &PieceId| {
                definition.starts(Some(seat), id).len() + definition.pieces[id].in_hand[seat] as usize
            };
            members.iter().map(count).sum::<usize>()
        };
        let can_be_gained = definition.hands.captures != Captures::Leave
            || self.settings.get("flipEnclosedPieces").is_some()
            || !self.promoting_to(pieces).is_empty();
        let most = if can_be_gained {
            definition.board.cells().count()
        } else {
            SEATS.map(at_start).into_iter().max().unwrap_or(0)
        };
        most > limit as usize
    }

    /// The other types that can become one of these.
    fn promoting_to(&self, pieces: PieceSet) -> Vec<PieceId> {
        let can_become = |&id: &PieceId| {
            let piece = &self.definition.pieces[id];
            let by_rule = piece.promotions.iter().flat_map(|rule| &rule.choices);
            let by_move = piece.paths.iter().flat_map(|path| path.becomes.iter().flatten());
            PieceSet::any_of(by_rule.chain(by_move).copied()).meets(pieces)
        };
        self.members(!pieces).into_iter().filter(can_become).collect()
    }

    /// Of the ways to get one more piece of the type, only a pawn's promotion ends the royalty of the others at once.
    /// A piece that is dropped is itself royal for that move.
    fn forbid_evasion_by_new_piece(&mut self, royals: &PseudoRoyals, own: Candidates) {
        let Some(limit) = own.limit.filter(|_| own.pieces != PieceSet::ALL) else { return };
        let pieces = PieceCount::of(Whose::Own, own.pieces);
        let attacked = pieces.clone().with(Attack::AttackedBy(royals.attackers));
        let leaves_other_attacked = Condition::all([
            Condition::compare(pieces, Relation::Equal, limit.saturating_add(1)),
            Condition::exists(attacked.clone()),
            Condition::compare(attacked.clone(), Relation::Greater, 1).or(Condition::compare(
                Quantity::Square(attacked),
                Relation::Unequal,
                Quantity::Landing,
            )),
        ]);

        let mut new_pieces = Vec::new();
        let is_by_piece_promotion =
            |&id: &PieceId| self.promoted(id).is_some_and(|to| own.pieces.meets(PieceSet::of(to)));
        let promoting: Vec<_> =
            self.promoting_to(own.pieces).into_iter().filter(is_by_piece_promotion).collect();
        if !promoting.is_empty() {
            new_pieces
                .push(Condition::all([MoveTest::Promotion, MoveTest::By(promoting)].map(Condition::Moved)));
        }
        for id in self.members(own.pieces) {
            let mut drops =
                self.definition.pieces[id].paths.iter_mut().filter(|path| path.is_drop).peekable();
            if drops.peek().is_some() {
                new_pieces
                    .push(Condition::all([MoveTest::Drop, MoveTest::By(vec![id])].map(Condition::Moved)));
            }
            drops.for_each(|drop| drop.legs[0].test = drop.legs[0].test.with(Fact::Attacked, false));
        }
        if !new_pieces.is_empty() {
            self.forbid(KEY, Condition::any(new_pieces).and(leaves_other_attacked));
        }
    }

    /// While the piece that castles is royal, it may not start on or cross an attacked square.
    fn restrict_castlings(&mut self, royals: &PseudoRoyals) {
        for id in 0..self.forms.len() {
            let Some(&own) = royals.types.iter().find(|own| own.pieces.meets(PieceSet::of(id))) else {
                continue;
            };
            let castlings = std::mem::take(&mut self.definition.pieces[id].castlings);
            let restricted =
                castlings.iter().flat_map(|castling| self.restricted(castling, royals, own)).collect();
            self.definition.pieces[id].castlings = restricted;
        }
    }

    /// The castling with all its squares to be safe, and then with fewer for each case in which some need not be.
    fn restricted(&self, castling: &Castling, royals: &PseudoRoyals, own: Candidates) -> Vec<Castling> {
        let board = &self.definition.board;
        let safe = castling.usual(board, true).safe;
        let with = |safe: Cells, requires: Option<Condition>| Castling { safe, requires, ..castling.clone() };
        let mut castlings = vec![with(safe.clone(), None)];
        if own.limit.is_some() {
            castlings.push(with(Cells::new(), Some(are_royal(Whose::Own, own).negated())));
        }
        // For each set of squares that are still in danger, where an enemy's royal piece shelters just the others.
        let mut shelters: BTreeMap<Cells, Cells> = BTreeMap::new();
        for cell in board.grid().filter(|cell| royals.has_blasts && !safe.contains(cell)) {
            let sheltered: Cells = NEIGHBOURS.into_iter().filter_map(|step| board.step(cell, step)).collect();
            if !safe.is_disjoint(&sheltered) {
                shelters.entry(&safe - &sheltered).or_default().insert(cell);
            }
        }
        for (in_danger, cells) in shelters {
            // A zone for both sides lets their castlings be written as one.
            let zone = board.zone(if castling.seat == Seat::South { cells } else { board.mirrored(&cells) });
            let is_sheltered = Condition::any(royals.types.iter().map(|&enemy| {
                let there = PieceCount::of(Whose::Enemy, enemy.pieces).at(CountedPlace::Zone(zone.clone()));
                Condition::exists(there).and(are_royal(Whose::Enemy, enemy))
            }));
            castlings.push(with(in_danger, Some(is_sheltered)));
        }
        castlings
    }
}

impl PseudoRoyals {
    /// Blowing up an enemy's royal piece ends the game, and so answers any check.
    fn is_in_check(&self, own: Candidates, attackers: PieceSet) -> Condition {
        let is_attacked =
            Condition::exists(PieceCount::of(Whose::Own, own.pieces).with(Attack::AttackedBy(attackers)));
        let is_spared = |&enemy: &Candidates| {
            let has_exploded = Condition::exists(captured(Whose::Enemy, enemy));
            let beside = |step| {
                vec![
                    (Heading::ZERO, Contents::friend(own.pieces)),
                    (Heading::from(step), Contents::enemy(enemy.pieces)),
                ]
            };
            let touches = Condition::Patterns(NEIGHBOURS.map(beside).into());
            has_exploded.or(touches).and(self.were_royal(Whose::Enemy, enemy))
        };
        let is_exposed = Condition::any(self.types.iter().map(is_spared)).negated();
        Condition::all([self.were_royal(Whose::Own, own), is_attacked, only_if(self.has_blasts, is_exposed)])
    }

    /// Every piece of all the types is attacked.
    fn is_in_duple_check(&self, attackers: PieceSet) -> Condition {
        let pieces =
            PieceCount::of(Whose::Own, self.types.iter().fold(PieceSet::NONE, |all, own| all | own.pieces));
        let attacked = pieces.clone().with(Attack::AttackedBy(attackers));
        Condition::exists(pieces.clone()).and(Condition::compare(attacked, Relation::Equal, pieces))
    }

    /// For the side that has just moved, the program goes by the numbers before its move.
    fn were_royal(&self, whose: Whose, candidates: Candidates) -> Condition {
        let Some(limit) = candidates.limit.filter(|_| self.can_lose_own) else {
            return are_royal(whose, candidates);
        };
        let before = Sum::from(PieceCount::of(whose, candidates.pieces)) + captured(whose, candidates);
        are_royal(whose, candidates).and(Condition::ToMove.or(Condition::compare(
            before,
            Relation::AtMost,
            limit,
        )))
    }
}

fn are_royal(whose: Whose, Candidates { pieces, limit }: Candidates) -> Condition {
    limit.map_or(Condition::ALWAYS, |limit| {
        Condition::compare(PieceCount::of(whose, pieces), Relation::AtMost, limit)
    })
}

fn captured(whose: Whose, candidates: Candidates) -> PieceCount {
    PieceCount::of(whose, candidates.pieces).at(CountedPlace::Captured)
}
