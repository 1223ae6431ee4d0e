//! Checks that the moves on the board do not depend on the prison, and finds what they add to it.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use zrf_engine::ground::{Atom, Colours, Diagrams, GroundMove, NodeId, Origin, Path};
use zrf_rules::{
    PieceType, Square,
    interpreter::{Effect, Piece, Position},
    program::Continuation,
};

use super::{
    Prison,
    capacity::{self, Lineages, PrisonCube},
    paths_to_moves,
};

/// What a move does on the board.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct BoardMove {
    pub legs: SmallVec<[(Square, Square); 2]>,
    /// Empty if the promotion falls on a prisoner.
    pub promotions: Box<[PieceType]>,
    pub continuation: Option<Continuation>,
    /// Where the leg starts that takes a piece to the prison.
    pub prison_leg: Option<Square>,
}

impl BoardMove {
    /// `None` if the legs do more to the prison than to bring one piece there, after the mover has gone somewhere.
    pub fn of(prison: &Prison, origin: Origin, GroundMove { legs, add }: &GroundMove) -> Option<Self> {
        let (to_prison, on_board): (SmallVec<[_; 2]>, SmallVec<[_; 2]>) =
            legs.iter().copied().partition(|&(_, to)| prison.has(to));
        let is_led_by_mover =
            legs.first().is_some_and(|&(from, to)| from == origin.start && to != from && !prison.has(to));
        let prison_leg = match to_prison[..] {
            [] => None,
            [(from, _)] if is_led_by_mover && on_board.iter().all(|&(other, _)| other != from) => Some(from),
            _ => return None,
        };
        if add.is_copy || legs.iter().any(|&(from, _)| prison.has(from)) {
            return None;
        }
        let promotes_prisoner = legs.last().is_some_and(|&(_, to)| prison.has(to));
        let promotions = if promotes_prisoner { Box::default() } else { add.promotions.clone() };
        Some(Self { legs: on_board, promotions, continuation: add.continuation, prison_leg })
    }

    /// The square of a piece that goes to the prison though nothing lands on it, as in a capture en passant.
    pub fn captured_in_passing(&self) -> Option<Square> {
        self.prison_leg.filter(|&square| self.legs.iter().all(|&(from, to)| to != square || from == to))
    }
}

/// All that the moves which have been checked do with their victims.
pub(super) struct Captures<'c> {
    pub prison: &'c Prison<'c>,
    /// For each type that can be captured, its type as a prisoner. `None` if it leaves the game.
    prisoner_types: BTreeMap<PieceType, Option<PieceType>>,
    /// Each prisoner, with the square that it can come to.
    pub prisoners: BTreeSet<(Square, Piece)>,
    pub lineages: Lineages,
    /// Squares of the prison that bar some move when all are full, with each type that the move can capture, and
    /// `None` if it can capture nothing.
    blockages: FxHashSet<(Vec<Square>, BTreeSet<Option<PieceType>>)>,
    /// The squares of which some move asks whether they are attacked or defended.
    attack_tests: BTreeSet<Square>,
    captured_in_passing: BTreeSet<Square>,
    captures_royal_in_passing: bool,
}

impl<'c> Captures<'c> {
    pub fn new(prison: &'c Prison<'c>) -> Self {
        Self {
            prison,
            prisoner_types: BTreeMap::new(),
            prisoners: Position::start(prison.rules)
                .pieces()
                .filter(|&(square, _)| prison.has(square))
                .collect(),
            lineages: Lineages::new(prison.rules),
            blockages: FxHashSet::default(),
            attack_tests: BTreeSet::new(),
            captured_in_passing: BTreeSet::new(),
            captures_royal_in_passing: false,
        }
    }

    pub fn prisoner_type(&self, victim: PieceType) -> Option<PieceType> {
        self.prisoner_types.get(&victim).copied().flatten()
    }

    pub fn can_take(&self, victim: PieceType) -> bool {
        self.prisoner_types.contains_key(&victim)
    }

    /// Checks the diagram of a piece on the board.
    pub fn check(&mut self, diagrams: &mut Diagrams, origin: Origin, root: NodeId) -> Option<()> {
        let prison = self.prison;
        let mut cases = FxHashMap::<_, (Vec<PrisonCube>, BTreeSet<_>)>::default();
        for (id, path) in paths_to_moves(diagrams, root)? {
            let step = diagrams.ground_move(id);
            let board_move = BoardMove::of(prison, origin, step).filter(|_| !prison.has_other_test(&path))?;
            let victims = self.check_victim(origin, step, &board_move, &path)?;

            let mut on_board = path;
            let of_prison = on_board.colours.extract_if(.., |&mut (square, _)| prison.has(square));
            let as_emptiness = |(square, colours)| {
                [Colours::EMPTY, Colours::EMPTY.others()]
                    .contains(&colours)
                    .then_some((square, colours == Colours::EMPTY))
            };
            let cube = of_prison.map(as_emptiness).collect::<Option<_>>()?;
            on_board.effects.retain(|&(square, _)| !prison.has(square));
            self.note_board_path(origin, &board_move, &on_board)?;
            let (cubes, all_victims) = cases.entry((board_move, on_board)).or_default();
            cubes.push(cube);
            all_victims.extend(victims);
        }
        for (cubes, victims) in cases.into_values() {
            for full in capacity::blockages(&cubes)? {
                // The move must be barred by a lack of room, and by nothing else.
                let has_room = |cube: &PrisonCube| {
                    cube.iter().any(|&(square, is_empty)| is_empty && !full.contains(&square))
                };
                if cubes.iter().any(has_room) || full.is_empty() {
                    return None;
                }
                self.blockages.insert((full, victims.clone()));
            }
        }
        Some(())
    }

    /// Records the tests of attacks and the changes of type. It fails if the move makes a piece out of nothing.
    pub fn note_board_path(&mut self, origin: Origin, step: &BoardMove, path: &Path) -> Option<()> {
        for &(atom, _) in &path.others {
            if let Atom::Attacked(square, _) | Atom::Defended(square, _) = atom {
                self.attack_tests.insert(square);
            }
        }
        let promoted = step
            .legs
            .last()
            .into_iter()
            .flat_map(|&(_, to)| step.promotions.iter().map(move |&kind| (to, Effect::ChangeType(kind))));
        for (square, effect) in path.effects.iter().copied().chain(promoted) {
            match effect {
                Effect::Create(..) => return None,
                Effect::ChangeType(kind) if step.legs[..] == [(origin.start, square)] => {
                    self.lineages.join(origin.piece.kind, kind);
                }
                Effect::ChangeType(_) => self.lineages.join_all(),
                _ => {}
            }
        }
        Some(())
    }

    /// Records what becomes of each piece that a move can capture. Gives the type of each, or `None` for no piece.
    fn check_victim(
        &mut self,
        origin: Origin,
        step: &GroundMove,
        board_move: &BoardMove,
        path: &Path,
    ) -> Option<Vec<Option<PieceType>>> {
        let (prison, mover) = (self.prison, origin.piece);
        let cell = self.prison_square(step, path)?;
        self.captured_in_passing.extend(board_move.captured_in_passing());
        // Such a path is taken only for the piece that `attacked?` imagines, and its move is never made.
        if path
            .colours
            .iter()
            .any(|&(square, _)| !prison.has(square) && prison.contents_on(path, square, mover).is_empty())
        {
            return Some(Vec::new());
        }
        let square = self.victim_square(origin, board_move, path)?;
        let victims = square.map_or(vec![None], |square| prison.contents_on(path, square, mover));
        let promotions = if board_move.promotions.is_empty() { &step.add.promotions[..] } else { &[] };
        // Without a victim the last leg would be left out, and the promotion would fall on the mover.
        if promotions.len() > 1
            || !promotions.is_empty() && (square != board_move.prison_leg || victims.contains(&None))
        {
            return None;
        }
        for &victim in &victims {
            let arrived = victim.filter(|_| square == board_move.prison_leg);
            let prisoner = cell.and_then(|cell| self.after_effects(cell, arrived, path, promotions));
            let Some(victim) = victim else {
                prisoner.is_none().then_some(())?;
                continue;
            };
            let held_as = prisoner.map(|piece| piece.kind);
            if *self.prisoner_types.entry(victim.kind).or_insert(held_as) != held_as
                || arrived.is_some() && prisoner.is_none()
            {
                return None;
            }
            if let Some((cell, prisoner)) = cell.zip(prisoner) {
                let rules = prison.rules;
                let new_owner = if victim.owner == mover.owner {
                    rules.first_opponent(mover.owner)?
                } else {
                    mover.owner
                };
                (prisoner.owner == new_owner).then_some(())?;
                self.lineages.join(victim.kind, prisoner.kind);
                self.prisoners.insert((cell, prisoner));
            }
            self.captures_royal_in_passing |= board_move.captured_in_passing().is_some()
                && prison.rules.roles[victim.owner].royal.contains(&victim.kind);
        }
        Some(victims.into_iter().map(|victim| Some(victim?.kind)).collect())
    }

    /// The square of the prison that a move changes, if any. It fails unless that is one square, and an empty one.
    fn prison_square(&self, step: &GroundMove, path: &Path) -> Option<Option<Square>> {
        let changed =
            step.legs.iter().map(|&(_, to)| to).chain(path.effects.iter().map(|&(square, _)| square));
        let mut changed = changed.filter(|&square| self.prison.has(square));
        let Some(first) = changed.next() else { return Some(None) };
        (changed.all(|other| other == first) && path.colours_of(first) == Colours::EMPTY)
            .then_some(Some(first))
    }

    /// The square whose piece a move takes off the board, if any. It fails if there may be several, or if the piece may
    /// have been moved or changed before it is taken.
    fn victim_square(
        &self,
        Origin { piece: mover, start, .. }: Origin,
        step: &BoardMove,
        path: &Path,
    ) -> Option<Option<Square>> {
        let moving = || step.legs.iter().filter(|(from, to)| from != to);
        let mut squares: BTreeSet<_> = moving().map(|&(_, to)| to).collect();
        if squares.len() < moving().count() {
            return None;
        }
        squares.retain(|&square| moving().all(|&(from, _)| from != square));
        let by_effect = path
            .effects
            .iter()
            .filter(|&&(square, effect)| effect == Effect::Capture && !self.prison.has(square));
        for square in by_effect.map(|&(square, _)| square).chain(step.captured_in_passing()) {
            let is_changed =
                path.effects.iter().any(|&(other, effect)| other == square && effect != Effect::Capture);
            if is_changed || step.legs.iter().any(|&(from, to)| square == from || square == to) {
                return None;
            }
            squares.insert(square);
        }
        squares.retain(|&square| self.prison.contents_on(path, square, mover).iter().any(Option::is_some));
        // Another piece's leg may be left out, and then captures nothing.
        let is_others_target = |&square: &Square| moving().any(|&(from, to)| to == square && from != start);
        (squares.len() <= 1 && !squares.iter().any(is_others_target)).then(|| squares.first().copied())
    }

    /// What a square of the prison holds after a move.
    fn after_effects(
        &self,
        cell: Square,
        arrived: Option<Piece>,
        path: &Path,
        promotions: &[PieceType],
    ) -> Option<Piece> {
        let rules = self.prison.rules;
        let effects = path.effects.iter().filter(|&&(square, _)| square == cell).map(|&(_, effect)| effect);
        let effects = effects.chain(promotions.iter().map(|&kind| Effect::ChangeType(kind)));
        let after = effects.fold(arrived, |content, effect| match effect {
            Effect::Create(owner, kind) => Some(Piece::new(rules, owner, kind)),
            _ => content.map(|piece| piece.changed(effect, rules.roles.len())),
        });
        after.filter(|_| !path.effects.contains(&(cell, Effect::Capture)))
    }

    /// With a hand, a capture in passing is an effect, which attacks the square. A leg from it to the prison does not.
    pub fn changes_attacks(&self) -> bool {
        self.captures_royal_in_passing || !self.captured_in_passing.is_disjoint(&self.attack_tests)
    }

    /// Whether there are enough pieces to fill the squares that bar some move.
    pub fn may_overflow(&self) -> bool {
        let can_fill = |squares: &[Square], victim: Option<PieceType>| {
            let holders = self.prisoners.iter().filter(|(square, _)| squares.contains(square));
            let of_types = self.lineages.count_besides(holders.map(|(_, piece)| piece.kind), victim);
            // The piece that moves is no prisoner, and neither is its victim.
            let on_board = 1 + usize::from(victim.is_some());
            squares.len() <= of_types.min(self.lineages.total().saturating_sub(on_board))
        };
        self.blockages.iter().any(|(squares, victims)| {
            // `attacked?` imagines a victim, which is not one of the pieces.
            !self.attack_tests.is_empty() && can_fill(squares, None)
                || victims.iter().any(|&victim| can_fill(squares, victim))
        })
    }
}
