//! Which moves could leave a royal piece attacked. Only those are played and tested.
//!
//! An enemy that does not strike now can strike after a move only if the move changes a square that
//! its test has read. For a line of fire that gives pins and evasions, with no test at all.

use zrf_rules::{
    PieceType, Player, Square, Turn,
    interpreter::{Effect, Piece},
};

use super::{
    Engine, Set, Try,
    attack::{Attack, Blocks},
    pieces::Code,
    steps::{General, Step},
    threats::Aim,
};

pub(super) struct Safety<const N: usize> {
    /// The player whose royal pieces must be safe, if the player has any royal types.
    pub ward: Option<Player>,
    /// Whether nothing is known, so that every move must be tested.
    is_unknown: bool,
    is_in_check: bool,
    /// Where a simple move must end to meet every check along a line.
    evasions: Set<N>,
    /// The squares that an attack other than a line has read.
    pub suspects: Set<N>,
    /// The squares from which a simple move needs more than a look at `suspects`.
    pub delicate: Set<N>,
    /// The royal pieces and the lines of fire to them.
    pub watched: Set<N>,
}

impl<const N: usize> Engine<'_, N> {
    #[inline(always)]
    pub(super) fn safety(&mut self, turn: Turn) -> Try<Safety<N>> {
        let ward = Some(turn.player).filter(|&player| !self.rules.roles[player].royal.is_empty());
        let (suspects, delicate, watched) = (Set::EMPTY, Set::EMPTY, self.board.state.royals);
        let mut safety = Safety {
            ward,
            is_unknown: false,
            is_in_check: false,
            evasions: Set::ALL,
            suspects,
            delicate,
            watched,
        };
        if ward.is_none() {
            return Ok(safety);
        }
        self.pins.clear();
        (self.scratch.reads, self.scratch.reads_everything) = (Set::EMPTY, false);
        self.scratch.notes_reads = true;
        safety.is_unknown = N == 0 || turn.owner != turn.player;
        for royal in self.board.state.royals & self.board.owned(turn.player) {
            safety.is_unknown = safety.is_unknown || self.survey(&mut safety, royal, turn.player)?;
        }
        self.scratch.notes_reads = false;
        safety.is_unknown |= self.scratch.reads_everything;
        safety.suspects = self.scratch.reads;
        safety.delicate |= if safety.is_unknown || safety.is_in_check { Set::ALL } else { safety.suspects };
        Ok(safety)
    }

    /// Notes the lines of fire to a royal piece, and tells whether it is struck in any other way.
    #[inline(always)]
    fn survey(&mut self, safety: &mut Safety<N>, royal: Square, player: Player) -> Try<bool> {
        let mut attackers = self.suspects(royal, self.opponents(player));
        while let Some(start) = attackers.next(&self.board) {
            let code = self.board.cells[start];
            let aim = self.aim(code, start, royal)?;
            if let Aim::Threat(threat) = aim {
                for &(line, _) in &self.tables.threats[threat].lines {
                    let (mut blockers, remedies) = (line & !self.board.empty(), line | Set::of(start));
                    safety.watched |= line;
                    match blockers.next() {
                        None => (safety.is_in_check, safety.evasions) = (true, safety.evasions & remedies),
                        Some(pinned) if blockers.is_empty() => {
                            safety.delicate |= Set::of(pinned);
                            self.pins.push((pinned, remedies));
                        }
                        Some(_) => {}
                    }
                }
            }
            let attack = Attack { target: royal, blocks: Blocks::All, is_attack_test: false };
            if self.strikes_otherwise(aim, code, start, attack)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The targets of simple moves that leave no royal piece attacked.
    #[inline(always)]
    pub(super) fn safe_targets(
        &mut self,
        safety: &Safety<N>,
        from: Square,
        mover: usize,
        mut targets: Set<N>,
    ) -> Try<Set<N>> {
        let Some(player) = safety.ward else { return Ok(targets) };
        let mut doubtful = targets;
        if !safety.is_unknown && !self.tables.movers[mover].is_royal {
            let pins = self.pins.iter().filter(|&&(pinned, _)| pinned == from);
            targets = pins.fold(targets & safety.evasions, |targets, &(_, remedies)| targets & remedies);
            doubtful = if safety.suspects.contains(from) { targets } else { targets & safety.suspects };
        }
        let is_lone_royal = self.board.state.royals & self.board.owned(player) == Set::of(from)
            && self.pieces[self.tables.movers[mover].arrives_as].is_royal;
        for to in doubtful {
            let known = if is_lone_royal { self.is_on_line_of_fire(from, to, player)? } else { None };
            let step = Step::Simple { from, to, mover: mover as u32 };
            targets.toggle_if(to, known.map_or_else(|| self.leaves_check(step, player), Ok)?);
        }
        Ok(targets)
    }

    /// Whether a piece that steps to `to` could be taken there, if lines of fire alone can tell.
    #[inline(never)]
    fn is_on_line_of_fire(&mut self, from: Square, to: Square, player: Player) -> Try<Option<bool>> {
        let blockers = !(self.board.empty() | Set::of(from));
        let mut verdict = Some(false);
        for start in self.suspects(to, self.opponents(player)).set & !Set::of(to) {
            match self.aim(self.board.cells[start], start, to)? {
                Aim::Never => {}
                Aim::Threat(threat) => {
                    let threat = &self.tables.threats[threat];
                    if threat.lines.iter().any(|&(line, _)| !line.meets(blockers)) {
                        return Ok(Some(true));
                    }
                    verdict = verdict.filter(|_| threat.others.is_empty());
                }
                Aim::Attacker(_) | Aim::Cold => verdict = None,
            }
        }
        Ok(verdict)
    }

    #[inline]
    pub(super) fn is_safe(&mut self, safety: &Safety<N>, index: usize) -> Try<bool> {
        let Some(player) = safety.ward else { return Ok(true) };
        let is_plainly_safe = !safety.is_unknown
            && !safety.is_in_check
            && self.is_harmless(&self.steps.general[index], player, safety.watched | safety.suspects);
        Ok(is_plainly_safe || !self.leaves_check(Step::General(index as u32), player)?)
    }

    #[inline(never)]
    pub(super) fn leaves_check(&mut self, step: Step, player: Player) -> Try<bool> {
        let undo = self.board.here();
        self.move_pieces(step)?;
        let is_in_check = self.is_in_check(player)?;
        self.board.go_back(&self.pieces, undo);
        Ok(is_in_check)
    }

    /// Whether a move keeps off the `sensitive` squares, and makes no new attacker and no new royal piece.
    #[inline]
    fn is_harmless(&self, step: &General, player: Player, sensitive: Set<N>) -> bool {
        let (rules, legs, effects) = (self.rules, self.steps.legs_of(step), self.steps.effects_of(step));
        let is_royal = |kind: PieceType| rules.roles[player].royal.contains(&kind);
        let is_inert = |kind: PieceType| rules.pieces[kind].moves.is_empty() && !is_royal(kind);
        let is_own = |code: Code| {
            self.pieces[code].piece.is_some_and(|piece| piece.owner == player && !self.pieces[code].is_royal)
        };
        let are_legs_harmless = legs.iter().all(|leg| {
            is_own(leg.piece)
                && !sensitive.contains(leg.to)
                && !leg.from.is_some_and(|from| sensitive.contains(from))
        });
        let is_effect_harmless = |(square, effect): (Square, Effect)| {
            let is_landed_on = legs.iter().any(|leg| leg.to == square);
            let standing = self.pieces[self.board.cells[square]].piece;
            let stays_own = is_landed_on || standing.is_none_or(|piece| piece.owner == player);
            // A piece that changes sides could be made anything by a further effect.
            let is_alone =
                || !is_landed_on && effects.iter().filter(|(other, _)| *other == square).count() == 1;
            !sensitive.contains(square)
                && match effect {
                    Effect::Capture => true,
                    Effect::Create(owner, kind) if owner == player => !is_royal(kind),
                    Effect::Create(_, kind) => is_inert(kind) && is_alone(),
                    Effect::ChangeType(kind) => stays_own && !is_royal(kind) || is_inert(kind),
                    Effect::SetAttribute(..) => {
                        stays_own || standing.is_some_and(|Piece { kind, .. }| is_inert(kind))
                    }
                    Effect::Flip | Effect::ChangeOwner(_) => {
                        standing.is_none_or(|piece| is_inert(piece.kind)) && is_alone()
                    }
                }
        };
        are_legs_harmless
            && effects.iter().copied().chain(self.steps.promotion_of(step)).all(is_effect_harmless)
    }
}
