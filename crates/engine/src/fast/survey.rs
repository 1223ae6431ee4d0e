//! How freely each piece moves and what threatens it, as far as the tables of simple moves tell.

use multiversion::multiversion;
use zrf_rules::{Id, Player, Rules, Square};

use super::{
    Engine, Explore, Set,
    board::Board,
    pieces::Pieces,
    tables::{Selector, Tables},
};

/// A piece on the board.
#[derive(Clone, Copy)]
pub struct Placed {
    pub tally: u32,
    pub square: Square,
    /// Its moves to squares that no light enemy guards, unless it has moves that are not simple.
    pub mobility: Option<u16>,
    /// The squares around enemy royal pieces that it attacks.
    pub pressure: u16,
    pub peril: Peril,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Peril {
    None,
    /// It is attacked, and no friend guards it.
    Hanging,
    /// A light piece attacks it, and it is not one itself.
    Outpriced,
}

/// The squares on which some pieces could capture.
#[derive(Clone, Copy)]
struct Guards<const N: usize> {
    all: Set<N>,
    light: Set<N>,
    royal: Set<N>,
}

impl<const N: usize> Guards<N> {
    const NONE: Self = Self { all: Set::EMPTY, light: Set::EMPTY, royal: Set::EMPTY };

    #[inline(always)]
    fn and(self, other: &Self) -> Self {
        Self { all: self.all | other.all, light: self.light | other.light, royal: self.royal | other.royal }
    }
}

pub(super) struct Watch<const N: usize> {
    /// For each owner, its guards and the end of its pieces in the list.
    owners: Vec<(Guards<N>, usize)>,
    /// For each piece, where it can go and where it could capture.
    reach: Vec<(Set<N>, Set<N>)>,
    /// For each depth of the trail, what the opponents of the player to move guarded when it was last surveyed.
    guarded: Vec<Set<N>>,
}

impl<const N: usize> Watch<N> {
    pub fn new(rules: &Rules) -> Self {
        Self { owners: vec![(Guards::NONE, 0); rules.roles.len()], reach: Vec::new(), guarded: Vec::new() }
    }

    #[inline(always)]
    fn against(&self, owner: usize) -> Guards<N> {
        let others = self.owners.iter().enumerate().filter(|&(other, _)| other != owner);
        others.fold(Guards::NONE, |all, (_, (guards, _))| all.and(guards))
    }
}

impl<const N: usize> Engine<'_, N> {
    pub(super) fn look_over(&mut self, is_light: &[bool], placed: &mut Vec<Placed>) {
        placed.clear();
        if N == 0 {
            let contents = self.board.cells.iter().map(|(square, &code)| (square, &self.pieces[code]));
            let pieces = contents.filter(|(_, content)| content.piece.is_some());
            return placed.extend(pieces.map(|(square, content)| unseen(content.tally, square)));
        }
        let ranks = self.tables.selectors(None);
        look_over((&self.tables, &self.board, &self.pieces), ranks.end, is_light, &mut self.watch, placed);
        let (depth, guarded) = (self.trail.depth(), self.watch.against(self.turn().owner.index()).all);
        if self.watch.guarded.len() <= depth {
            self.watch.guarded.resize(depth + 1, Set::EMPTY);
        }
        self.watch.guarded[depth] = guarded;
    }

    #[inline(always)]
    pub(super) fn is_guarded(&self, square: Square) -> bool {
        self.watch.guarded.get(self.trail.depth()).is_some_and(|guarded| guarded.contains(square))
    }
}

fn unseen(tally: u32, square: Square) -> Placed {
    Placed { tally, square, mobility: None, pressure: 0, peril: Peril::None }
}

#[multiversion(targets("x86_64+bmi1+bmi2+lzcnt+popcnt"))]
fn look_over<const N: usize>(
    engine: (&Tables<N>, &Board<N>, &Pieces),
    ranks: usize,
    is_light: &[bool],
    watch: &mut Watch<N>,
    placed: &mut Vec<Placed>,
) {
    let (tables, board, pieces) = engine;
    watch.reach.clear();
    for index in 0..watch.owners.len() {
        let owner = Player::from_index(index);
        let (view, empty, mut guards) = (board.view(owner), board.empty(), Guards::NONE);
        let enemies = !(empty | board.owned(owner));
        for square in board.owned(owner) {
            let (code, mut quiet, mut captures) = (board.cells[square], Set::EMPTY, Set::EMPTY);
            let mut is_known = false;
            for rank in 0..ranks {
                let Some(entry) = tables.entry(code, Selector(rank), square) else { continue };
                let mover = &tables.movers[entry];
                let reach = mover.simple.reach(empty);
                (quiet, captures) = (quiet | reach.0, captures | reach.1);
                let is_partial = mover.has_general && mover.gate.is_open(&view);
                is_known |= !is_partial && !(reach.0 | reach.1).is_empty();
            }
            let content = &pieces[code];
            guards.all |= captures;
            if is_light[content.tally as usize] {
                guards.light |= captures;
            } else if content.is_royal {
                guards.royal |= captures | Set::of(square);
            }
            watch.reach.push((quiet & empty | captures & enemies, captures));
            placed.push(Placed { mobility: is_known.then_some(0), ..unseen(content.tally, square) });
        }
        watch.owners[index] = (guards, placed.len());
    }
    let mut first = 0;
    for (owner, &(own, end)) in watch.owners.iter().enumerate() {
        let hostile = watch.against(owner);
        for (piece, &(moves, captures)) in placed[first..end].iter_mut().zip(&watch.reach[first..end]) {
            piece.mobility = piece.mobility.map(|_| (moves & !hostile.light).len() as u16);
            piece.pressure = (captures & hostile.royal).len() as u16;
            if hostile.all.contains(piece.square) {
                if hostile.light.contains(piece.square) && !is_light[piece.tally as usize] {
                    piece.peril = Peril::Outpriced;
                } else if !own.all.contains(piece.square) {
                    piece.peril = Peril::Hanging;
                }
            }
        }
        first = end;
    }
}
