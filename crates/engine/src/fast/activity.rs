//! How freely each piece moves and what threatens it, as far as the tables of simple moves tell.

use multiversion::multiversion;
use zrf_rules::{Id, Player, Rules, Square};

use super::{
    Danger, PieceActivity,
    bitboard::Bitboard,
    blocks::Selector,
    board::{Board, Mailbox},
    tables::{MoveTables, Targets},
};

/// The squares on which some pieces could capture.
#[derive(Clone, Copy)]
struct AttackMap<const N: usize> {
    by_any: Bitboard<N>,
    by_light: Bitboard<N>,
    /// The squares that royal pieces stand on or attack.
    royal_zone: Bitboard<N>,
}

impl<const N: usize> AttackMap<N> {
    const EMPTY: Self =
        Self { by_any: Bitboard::EMPTY, by_light: Bitboard::EMPTY, royal_zone: Bitboard::EMPTY };

    #[inline(always)]
    fn union(self, other: &Self) -> Self {
        Self {
            by_any: self.by_any | other.by_any,
            by_light: self.by_light | other.by_light,
            royal_zone: self.royal_zone | other.royal_zone,
        }
    }
}

/// The attack maps of the position that was last analysed, and what is remembered of those before it.
pub struct ActivityAnalyser<const N: usize> {
    /// For each owner, its attacks and the end of its pieces in the list.
    owners: Vec<(AttackMap<N>, usize)>,
    /// For each piece in the list, where it can go and where it could capture.
    reach: Vec<(Bitboard<N>, Bitboard<N>)>,
    /// For each ply, what the opponents of the player to move attacked when a position there was last analysed.
    attacked_by_ply: Vec<Bitboard<N>>,
}

impl<const N: usize> ActivityAnalyser<N> {
    pub fn new(players: usize) -> Self {
        Self { owners: vec![(AttackMap::EMPTY, 0); players], reach: Vec::new(), attacked_by_ply: Vec::new() }
    }

    /// Replaces the contents of `pieces`. `ply` is the number of steps made since the position was loaded.
    pub fn analyse(
        &mut self,
        board: &Board<N>,
        tables: &MoveTables<N>,
        is_light: &[bool],
        ply: usize,
        pieces: &mut Vec<PieceActivity>,
    ) {
        pieces.clear();
        if const { N == 0 } {
            return list_pieces(&board.mailbox, pieces);
        }
        analyse_bitboards(self, board, tables, is_light, pieces);
        if self.attacked_by_ply.len() <= ply {
            self.attacked_by_ply.resize(ply + 1, Bitboard::EMPTY);
        }
        self.attacked_by_ply[ply] =
            self.attacks_against(&board.mailbox.rules, board.mailbox.turn().owner).by_any;
    }

    /// The squares that were attacked when a position at this ply was last analysed.
    pub fn attacked_at(&self, ply: usize) -> Bitboard<N> {
        self.attacked_by_ply.get(ply).copied().unwrap_or(Bitboard::EMPTY)
    }

    #[inline(always)]
    fn attacks_against(&self, rules: &Rules, owner: Player) -> AttackMap<N> {
        let allies = rules.roles[owner].allies;
        let others = self.owners.iter().enumerate().filter(|&(other, _)| allies >> other & 1 == 0);
        others.fold(AttackMap::EMPTY, |all, (_, (attacks, _))| all.union(attacks))
    }

    /// Lists one owner's pieces with their reach, and records what they attack.
    #[inline(always)]
    fn add_pieces_of(
        &mut self,
        owner: Player,
        board: &Board<N>,
        tables: &MoveTables<N>,
        is_light: &[bool],
        pieces: &mut Vec<PieceActivity>,
    ) {
        let (view, empty, mut attacks) = (board.view(owner), board.empty(), AttackMap::EMPTY);
        let enemies = !(empty | board.friends_of(owner));
        for square in board.owned_by(owner) {
            let (code, mut reach, mut is_known) = (board.mailbox.squares[square], Targets::NONE, false);
            for selector in Selector::sequence(&board.mailbox.rules, None) {
                let Some(entry) = tables.find(code, selector, square) else { continue };
                let (targets, entry) = (tables.unblocked_targets(entry, empty), &tables.entries[entry]);
                reach.add(targets, Bitboard::ALL);
                is_known |=
                    !entry.may_have_general_move(&view) && !(targets.quiet | targets.captures).is_empty();
            }
            let info = &board.mailbox.pieces[code];
            attacks.by_any |= reach.captures;
            if is_light[info.piece_index as usize] {
                attacks.by_light |= reach.captures;
            } else if info.is_royal {
                attacks.royal_zone |= reach.captures | Bitboard::of(square);
            }
            self.reach.push((reach.open(empty, enemies), reach.captures));
            pieces
                .push(PieceActivity { mobility: is_known.then_some(0), ..unknown(info.piece_index, square) });
        }
        self.owners[owner.index()] = (attacks, pieces.len());
    }
}

/// It is compiled a second time for processors that count and find bits in one instruction.
#[multiversion(targets("x86_64+bmi1+bmi2+lzcnt+popcnt"))]
fn analyse_bitboards<const N: usize>(
    analyser: &mut ActivityAnalyser<N>,
    board: &Board<N>,
    tables: &MoveTables<N>,
    is_light: &[bool],
    pieces: &mut Vec<PieceActivity>,
) {
    analyser.reach.clear();
    for owner in board.mailbox.rules.roles.ids() {
        analyser.add_pieces_of(owner, board, tables, is_light, pieces);
    }
    let mut first = 0;
    for (owner, &(own, end)) in analyser.owners.iter().enumerate() {
        let hostile = analyser.attacks_against(&board.mailbox.rules, Player::from_index(owner));
        for (piece, &(moves, captures)) in pieces[first..end].iter_mut().zip(&analyser.reach[first..end]) {
            piece.mobility = piece.mobility.map(|_| (moves & !hostile.by_light).len() as u16);
            piece.pressure = (captures & hostile.royal_zone).len() as u16;
            if hostile.by_any.contains(piece.square) {
                if hostile.by_light.contains(piece.square) && !is_light[piece.piece_index as usize] {
                    piece.danger = Danger::AttackedByLighter;
                } else if !own.by_any.contains(piece.square) {
                    piece.danger = Danger::Hanging;
                }
            }
        }
        first = end;
    }
}

/// Without bitboards there are no simple moves, so nothing is known but where the pieces stand.
fn list_pieces(mailbox: &Mailbox, pieces: &mut Vec<PieceActivity>) {
    let occupied = mailbox.squares.ids().filter(|&square| mailbox.piece_at(square).is_some());
    pieces.extend(occupied.map(|square| unknown(mailbox.info_at(square).piece_index, square)));
}

#[inline]
fn unknown(piece_index: u32, square: Square) -> PieceActivity {
    PieceActivity { piece_index, square, mobility: None, pressure: 0, danger: Danger::None }
}
