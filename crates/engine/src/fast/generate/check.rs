//! Which pseudo-legal moves could leave a royal piece attacked. Only those need to be made and tested.
//!
//! An enemy that does not attack now can attack after a move only if the move changes a square that its test has read.
//! For an attack along a line, that gives pins and check evasions with no test at all.

use zrf_rules::{
    PieceType, Player, Square,
    interpreter::{Effect, Piece},
};

use crate::fast::{
    Try,
    attacks::{AttackDetector, AttackLine, AttackQuery, Lookup},
    bitboard::{Bitboard, WideBitboard},
    blocks::BlockRunner,
    board::{Mailbox, PieceCode},
    moves::{GeneralMove, MoveStack},
};

/// A piece that alone blocks a line of attack on a royal piece.
#[derive(Clone, Copy)]
pub struct Pin<const N: usize> {
    pub square: Square,
    /// The line and its attacker: where the piece may go.
    pub allowed: Bitboard<N>,
}

/// What the attacks on the royal pieces of the player to move imply for that player's moves.
pub struct CheckInfo<const N: usize> {
    /// The player to move, if that player has any royal types. Otherwise every move is legal.
    pub player: Option<Player>,
    /// Whether nothing is known, so that every move must be tested.
    pub must_test_all: bool,
    pub is_in_check: bool,
    /// Where a simple move must end to block or capture every line that gives check.
    pub evasions: Bitboard<N>,
    /// The squares that an attack other than a line has read, and those on which a move could give a hopper its
    /// screen. A move from or to one must be tested.
    pub read_squares: Bitboard<N>,
    /// The squares whose pieces cannot be generated in bulk.
    pub constrained: Bitboard<N>,
    /// The royal pieces, and the lines of attack on them, blocked or not.
    pub royals_and_lines: Bitboard<N>,
}

impl<const N: usize> CheckInfo<N> {
    /// Looks at every attack on the royal pieces, and fills `pins`.
    #[inline(always)]
    pub fn new(
        attacks: &mut AttackDetector<N>,
        runner: &mut BlockRunner,
        pins: &mut Vec<Pin<N>>,
    ) -> Try<Self> {
        let turn = attacks.board.mailbox.turn();
        let mut info = Self {
            player: None,
            // When a player moves another's pieces, the movers themselves may attack.
            must_test_all: N == 0 || turn.owner != turn.player,
            is_in_check: false,
            evasions: Bitboard::ALL,
            read_squares: Bitboard::EMPTY,
            constrained: Bitboard::EMPTY,
            royals_and_lines: attacks.board.royals,
        };
        if attacks.board.mailbox.rules.roles[turn.player].royal.is_empty() {
            return Ok(info);
        }
        info.player = Some(turn.player);
        pins.clear();
        runner.reads.start_recording();
        for royal in attacks.board.royals & attacks.board.owned_by(turn.player) {
            info.must_test_all =
                info.must_test_all || info.add_attacks_on(attacks, runner, pins, royal, turn.player)?;
        }
        runner.reads.is_recording = false;
        info.must_test_all |= runner.reads.is_unbounded;
        info.read_squares |= runner.reads.squares.resized();
        info.constrained |=
            if info.must_test_all || info.is_in_check { Bitboard::ALL } else { info.read_squares };
        Ok(info)
    }

    /// The squares on which a change could matter to check.
    #[inline(always)]
    pub fn sensitive_squares(&self) -> Bitboard<N> {
        self.royals_and_lines | self.read_squares
    }

    /// Notes the lines of attack on one royal piece, and tells whether it is attacked in any other way.
    #[inline(always)]
    fn add_attacks_on(
        &mut self,
        attacks: &mut AttackDetector<N>,
        runner: &mut BlockRunner,
        pins: &mut Vec<Pin<N>>,
        royal: Square,
        player: Player,
    ) -> Try<bool> {
        let opponents = attacks.board.mailbox.opponents(player);
        for start in attacks.tables.possible_attackers(attacks.board, royal, opponents).squares {
            let lookup = attacks.tables.look_up(&attacks.board.mailbox, &mut runner.cache, start, royal)?;
            if let Lookup::Threat(threat) = lookup {
                for AttackLine { line, .. } in &attacks.tables.threats[threat].lines {
                    let mut blockers = line.between & !attacks.board.empty();
                    let allowed = line.between | Bitboard::of(start);
                    self.royals_and_lines |= line.between;
                    if line.is_hop() {
                        match blockers.len() {
                            0 => self.read_squares |= line.screens,
                            1 if blockers.intersects(line.screens) => return Ok(true),
                            1 | 2 => self.read_squares |= blockers,
                            _ => {}
                        }
                        continue;
                    }
                    match blockers.next() {
                        None => (self.is_in_check, self.evasions) = (true, self.evasions & allowed),
                        Some(square) if blockers.is_empty() => {
                            self.constrained |= Bitboard::of(square);
                            pins.push(Pin { square, allowed });
                        }
                        Some(_) => {}
                    }
                }
            }
            if attacks.attacks_otherwise(runner, lookup, start, AttackQuery::check_on(royal))? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Whether a lone royal piece that steps from `from` to `to` could be captured there, if lines alone can tell.
#[inline(never)]
pub fn is_step_into_check<const N: usize>(
    attacks: &mut AttackDetector<N>,
    runner: &mut BlockRunner,
    from: Square,
    to: Square,
    player: Player,
) -> Try<Option<bool>> {
    let (board, tables) = (&*attacks.board, &mut *attacks.tables);
    let blockers = !(board.empty() | Bitboard::of(from));
    let mut is_certain = true;
    for start in
        tables.possible_attackers(board, to, board.mailbox.opponents(player)).squares & !Bitboard::of(to)
    {
        match tables.look_up(&board.mailbox, &mut runner.cache, start, to)? {
            Lookup::Never => {}
            Lookup::Threat(threat) => {
                let threat = &tables.threats[threat];
                if threat.lines.iter().any(|attack| attack.line.is_open(blockers)) {
                    return Ok(Some(true));
                }
                is_certain &= threat.others.is_empty();
            }
            Lookup::Attacker(_) | Lookup::Cold => is_certain = false,
        }
    }
    Ok(is_certain.then_some(false))
}

/// Whether a general move keeps off the `sensitive` squares, and makes no new attacker and no new royal piece.
pub fn cannot_cause_check(
    mailbox: &Mailbox,
    moves: &MoveStack,
    step: &GeneralMove,
    player: Player,
    sensitive: &WideBitboard,
) -> bool {
    let (rules, legs, effects) = (&*mailbox.rules, moves.legs_of(step), moves.effects_of(step));
    let is_royal = |kind: PieceType| rules.roles[player].royal.contains(&kind);
    let is_inert = |kind: PieceType| rules.pieces[kind].moves.is_empty() && !is_royal(kind);
    let is_own_commoner = |code: PieceCode| {
        let info = &mailbox.pieces[code];
        info.piece.is_some_and(|piece| piece.owner == player) && !info.is_royal
    };
    let are_legs_harmless = legs.iter().all(|leg| {
        is_own_commoner(leg.piece)
            && !sensitive.contains(leg.to)
            && !leg.from.is_some_and(|from| sensitive.contains(from))
    });
    let is_effect_harmless = |(square, effect): (Square, Effect)| {
        let is_landed_on = legs.iter().any(|leg| leg.to == square);
        let standing = mailbox.piece_at(square);
        let stays_own = is_landed_on || standing.is_none_or(|piece| piece.owner == player);
        // A piece that changes sides could be made anything by a further effect.
        let is_only_effect =
            || !is_landed_on && effects.iter().filter(|(other, _)| *other == square).count() == 1;
        !sensitive.contains(square)
            && match effect {
                Effect::Capture => true,
                Effect::Create(owner, kind) if owner == player => !is_royal(kind),
                Effect::Create(_, kind) => is_inert(kind) && is_only_effect(),
                Effect::ChangeType(kind) => stays_own && !is_royal(kind) || is_inert(kind),
                Effect::SetAttribute(..) => {
                    stays_own || standing.is_some_and(|Piece { kind, .. }| is_inert(kind))
                }
                Effect::Flip | Effect::ChangeOwner(_) => {
                    standing.is_none_or(|piece| is_inert(piece.kind)) && is_only_effect()
                }
            }
    };
    are_legs_harmless && moves.all_effects_of(step).all(is_effect_harmless)
}
