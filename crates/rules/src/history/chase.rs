//! Xiangqi's rule against perpetual chase, after the Asian Xiangqi Federation's rules: which pieces a move threatens.

use std::collections::BTreeSet;

use zrf_base::diagnostic::Result;

use crate::{
    Id, PieceType, Player, Rules, Square, Table, Zone,
    interpreter::{Interpreter, Piece, Position},
};

/// Which pieces can chase, and which can be chased. A royal piece is neither.
#[derive(Clone, PartialEq)]
pub struct ChaseRule {
    /// The class of each type that can chase. An attack on a higher class is a threat even if the piece is defended.
    pub classes: Table<PieceType, Option<u32>>,
    /// Where a player's pieces of the types without a class cannot be chased.
    pub home: Zone,
}

impl ChaseRule {
    /// The class of the types that are neither higher nor lower than any other.
    pub const UNRANKED: u32 = 0;

    /// One bit for each player who has threatened one and the same piece with every move of a line of play.
    ///
    /// `line` has the position before the first of those moves, and then the position after each.
    pub fn chasers(&self, rules: &Rules, line: &[&Position]) -> Result<u64> {
        let mut chasers = 0;
        for side in rules.sides() {
            // Where the pieces stand that have been threatened every time so far.
            let mut chased: Option<BTreeSet<Square>> = None;
            for pair in line.windows(2) {
                let (before, after) = (pair[0], pair[1]);
                if after.last_mover == Some(side) {
                    let threatened = Threats { rule: self, rules, before, after, side }.all()?;
                    chased = Some(chased.map_or(threatened.clone(), |earlier| &earlier & &threatened));
                } else if let (Some(chased), Some(from)) = (&mut chased, after.last_from)
                    && chased.remove(&from)
                {
                    chased.extend(after.last_to);
                }
                if chased.as_ref().is_some_and(BTreeSet::is_empty) {
                    break;
                }
            }
            chasers |= u64::from(chased.is_some_and(|chased| !chased.is_empty())) << side.index();
        }
        Ok(chasers)
    }
}

/// One move, and the threats that it makes.
struct Threats<'t> {
    rule: &'t ChaseRule,
    rules: &'t Rules,
    before: &'t Position,
    after: &'t Position,
    /// Who has made it.
    side: Player,
}

impl Threats<'_> {
    /// The squares of the opponents' pieces that the move newly threatens.
    fn all(&self) -> Result<BTreeSet<Square>> {
        let mut threatened = BTreeSet::new();
        for (target, _) in self.after.pieces().filter(|(_, piece)| self.is_opponents(piece)) {
            for attacker in self.attackers(self.after, target)? {
                if self.is_new_threat(attacker, target)?
                    || self.has_lost_a_defender(attacker, target)?
                    || self.threatens_by_discovered_check(attacker, target)?
                {
                    threatened.insert(target);
                }
            }
        }
        Ok(threatened)
    }

    /// A new attack that wins material, and is not an offer to exchange pieces of one type.
    fn is_new_threat(&self, attacker: Square, target: Square) -> Result<bool> {
        let (Some(own), Some(victim)) = (self.after.squares[attacker], self.after.squares[target]) else {
            return Ok(false);
        };
        let (own_class, victim_class) = (self.rule.classes[own.kind], self.rule.classes[victim.kind]);
        if own_class.is_none()
            || !self.can_be_chased(target)
            || self.attacks(self.before, self.earlier(attacker), target)?
        {
            return Ok(false);
        }
        if victim_class > own_class && own_class != Some(ChaseRule::UNRANKED) {
            return Ok(true);
        }
        if own.kind == victim.kind
            && self.attacks(self.after, target, attacker)?
            && !self.is_pinned(self.after, target)?
        {
            return Ok(false);
        }
        let captured = moved(self.after, attacker, target);
        for defender in self.attackers(&captured, target)? {
            let is_stopped = if self.is_royal(&captured, defender) {
                let recaptured = moved(&captured, defender, target);
                self.attackers(&recaptured, target)?
                    .into_iter()
                    .any(|square| self.is_royal(&recaptured, square))
            } else {
                self.is_pinned(self.after, defender)?
            };
            if !is_stopped {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The move has pinned a defender of the target.
    fn has_lost_a_defender(&self, attacker: Square, target: Square) -> Result<bool> {
        if !self.can_be_chased(target) || self.is_pinned(self.after, attacker)? {
            return Ok(false);
        }
        let mut replaced = self.after.clone();
        replaced.squares[target] = self.after.squares[attacker];
        for defender in self.attackers(&replaced, target)? {
            if self.has_become_a_screen(defender)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The attacker could now capture with a discovered check, so that only a royal piece could take it back.
    fn threatens_by_discovered_check(&self, attacker: Square, target: Square) -> Result<bool> {
        if !self.has_become_a_screen(attacker)? {
            return Ok(false);
        }
        let captured = moved(self.after, attacker, target);
        for royal in
            self.attackers(&captured, target)?.into_iter().filter(|&square| self.is_royal(&captured, square))
        {
            if self.attackers(&moved(&captured, royal, target), target)?.is_empty() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether the piece shields an opponent's royal piece from an attack, and no piece on its square did before.
    fn has_become_a_screen(&self, square: Square) -> Result<bool> {
        let is_opponents = |piece: &Piece| self.is_opponents(piece);
        Ok(self.shields(self.after, square, &is_opponents)?
            && !self.shields(self.before, square, &is_opponents)?)
    }

    fn is_pinned(&self, position: &Position, square: Square) -> Result<bool> {
        let owner = position.squares[square].map(|piece| piece.owner);
        self.shields(position, square, &|royal| Some(royal.owner) == owner)
    }

    /// Whether taking away the piece on a square would let another piece attack one of the `wanted` royal pieces.
    fn shields(&self, position: &Position, square: Square, wanted: &dyn Fn(&Piece) -> bool) -> Result<bool> {
        let mut without = position.clone();
        without.squares[square] = None;
        for (royal, _) in without.pieces().filter(|(at, piece)| wanted(piece) && self.is_royal(position, *at))
        {
            for attacker in self.attackers(&without, royal)? {
                if !self.attacks(position, attacker, royal)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn can_be_chased(&self, square: Square) -> bool {
        self.after.squares[square].is_some_and(|piece| {
            let is_at_home = self.rules.board.is_in_zone(square, self.rule.home, piece.owner);
            !self.is_royal(self.after, square) && (self.rule.classes[piece.kind].is_some() || !is_at_home)
        })
    }

    /// Where the piece on a square stood before the move.
    fn earlier(&self, square: Square) -> Square {
        self.after.last_from.filter(|_| self.after.last_to == Some(square)).unwrap_or(square)
    }

    fn is_opponents(&self, piece: &Piece) -> bool {
        !self.rules.are_allies(self.side, piece.owner)
    }

    fn is_royal(&self, position: &Position, square: Square) -> bool {
        position.squares[square]
            .is_some_and(|piece| self.rules.roles[piece.owner].royal.contains(&piece.kind))
    }

    fn attacks(&self, position: &Position, from: Square, target: Square) -> Result<bool> {
        Interpreter::new(self.rules).is_piece_attacked(position, target, Some(from))
    }

    /// The squares of the pieces that attack the piece on `target`.
    fn attackers(&self, position: &Position, target: Square) -> Result<Vec<Square>> {
        let mut attackers = Vec::new();
        for (from, _) in position.pieces() {
            if self.attacks(position, from, target)? {
                attackers.push(from);
            }
        }
        Ok(attackers)
    }
}

fn moved(position: &Position, from: Square, to: Square) -> Position {
    let mut next = position.clone();
    next.squares[to] = next.squares[from].take();
    next
}
