//! The ground rules of the pieces of one ending: whether they read the last move, and which symmetries they have.
//!
//! Moves that need a piece which the ending lacks are left out, so castling and en passant seldom stand in the way.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use rustc_hash::FxHashMap;
use zrf_base::bdd::{Bdd, Bdds};
use zrf_engine::ground::{Atom, Class, Colours, Fuel, GroundMove, GroundRules, Node, Path};
use zrf_rules::{
    BlockId, Goal, MoveType, PieceType, Rules, Square, Table,
    interpreter::{Effect, Piece},
    program::Block,
};

use super::material::{Material, PlayingArea};

const MAX_PATH_NODES: usize = 100_000;
/// Promotions and attributes can lead to a great many different pieces.
const MAX_PIECES: usize = 200;
const MAX_BDD_STEPS: usize = 20_000_000;

/// One way in which a piece can make a move.
struct Way {
    piece: Piece,
    start: Square,
    block: BlockId,
    step: GroundMove,
    path: Path,
}

/// The moves of the pieces of an ending, and of all that those can turn into.
pub struct PieceRules<'p> {
    rules: &'p Rules,
    area: &'p PlayingArea,
    material: &'p Material,
    /// `None` if a block is over budget, or if a move can change other pieces or bring in new ones.
    ways: Option<Vec<Way>>,
    pieces: BTreeSet<Piece>,
}

/// A piece and its square, and the type, legs, effects and promotions of a move.
type MoveKey =
    (Piece, Square, Option<MoveType>, Vec<(Square, Square)>, Vec<(Square, Effect)>, Box<[PieceType]>);

impl<'p> PieceRules<'p> {
    pub fn new(rules: &'p Arc<Rules>, area: &'p PlayingArea, material: &'p Material) -> Self {
        let mut own =
            Self { rules, area, material, ways: None, pieces: material.pieces.iter().copied().collect() };
        let fills_stores = rules.options.recycle_captures
            || rules.pieces.values().any(|piece| !piece.captured_as.is_empty());
        let has_others = material
            .scaffolding
            .iter()
            .any(|&(square, piece)| !area.ignores(square) && !rules.pieces[piece.kind].moves.is_empty());
        if fills_stores
            || has_others
            || !material.stores.is_empty()
            || rules.pieces.values().any(|piece| piece.is_shared)
        {
            return own;
        }
        // A new piece can make further moves of the others possible.
        let mut ground = GroundRules::new(rules.clone());
        while own.pieces.len() <= MAX_PIECES {
            let Some(ways) = own.unroll(&mut ground) else { break };
            let Some(results) = ways.iter().map(|way| own.results(way)).collect::<Option<Vec<_>>>() else {
                break;
            };
            let known = own.pieces.len();
            own.pieces.extend(results.into_iter().flatten());
            if own.pieces.len() == known {
                own.ways = Some(ways);
                break;
            }
        }
        own
    }

    /// A block whose moves may depend on the last move.
    pub fn last_move_reader(&self) -> Option<&'p Block> {
        let Some(ways) = &self.ways else {
            let stored = self.material.stores.keys().map(|&(_, kind)| kind);
            let on_board =
                self.material.pieces.iter().chain(self.material.scaffolding.iter().map(|(_, piece)| piece));
            let kinds = on_board.map(|piece| piece.kind).chain(stored);
            return kinds
                .flat_map(|kind| self.rules.pieces[kind].blocks())
                .find(|block| block.reads_last_move());
        };
        let reads = |way: &&Way| {
            way.path.others.iter().any(|(atom, _)| matches!(atom, Atom::LastFrom(_) | Atom::LastTo(_)))
        };
        ways.iter().find(reads).map(|way| self.rules.block(way.block))
    }

    /// Those of some permutations of the squares that are shown to change no move and no goal.
    pub fn symmetries(&self, candidates: Vec<Table<Square, Square>>) -> Vec<Table<Square, Square>> {
        let Some(ways) = self.ways.as_ref().filter(|_| self.has_squareless_goals()) else {
            return Vec::new();
        };
        // Which of two moves that are written alike is kept depends on the order of the squares, and matters for these.
        if ways.iter().any(|way| way.step.add.is_copy || way.step.add.continuation.is_some()) {
            return Vec::new();
        }
        let mut conditions =
            Conditions { bdds: Bdds::with_limit(MAX_BDD_STEPS), variables: FxHashMap::default() };
        let Some(moves) = conditions.of_moves(self.rules, ways, &|square| square) else { return Vec::new() };
        let keeps_squares = |map: &Table<Square, Square>| {
            self.pieces
                .iter()
                .map(|&piece| self.area.squares_for(piece))
                .all(|squares| squares.iter().all(|&square| squares.contains(&map[square])))
        };
        let mut symmetries = Vec::new();
        for map in candidates.into_iter().filter(keeps_squares) {
            // To stop half way would not leave a group.
            let Some(mapped) = conditions.of_moves(self.rules, ways, &|square| map[square]) else {
                return Vec::new();
            };
            symmetries.extend((mapped == moves).then_some(map));
        }
        symmetries
    }

    fn has_squareless_goals(&self) -> bool {
        let is_squareless = |(_, goal): &(_, &Goal)| {
            use Goal::*;
            matches!(
                goal,
                Stalemated
                    | Repetition
                    | Checkmated(_)
                    | Captured(_)
                    | PiecesRemaining(..)
                    | TotalPieceCount(..)
            )
        };
        !self.rules.reads_move_facts()
            && self.rules.score.is_none()
            && self.rules.goal_leaves().iter().all(is_squareless)
    }

    fn unroll(&self, ground: &mut GroundRules) -> Option<Vec<Way>> {
        let (rules, mut ways) = (self.rules, Vec::new());
        let mut contents: Table<Square, Vec<_>> = self.area.contains.values().map(|_| vec![None]).collect();
        self.material.scaffolding.iter().for_each(|&(square, piece)| contents[square] = vec![Some(piece)]);
        for &piece in &self.pieces {
            self.area.squares_for(piece).into_iter().for_each(|square| contents[square].push(Some(piece)));
        }
        for &piece in &self.pieces {
            for (start, block) in
                self.area.squares_for(piece).into_iter().flat_map(|start| {
                    rules.pieces[piece.kind].moves.iter().map(move |block| (start, block.id))
                })
            {
                let own = [Some(piece)];
                let on = |square| if square == start { &own[..] } else { &contents[square][..] };
                // `attacked?` imagines a piece on a square, so colours are never taken as known in the playing area.
                let known = |square, class: Class| {
                    let is_open = square != start
                        && self.area.contains[square]
                        && matches!(class, Class::Empty | Class::Friend | Class::Enemy);
                    let mut answers =
                        on(square).iter().map(|&content| class.has(content, piece.owner, rules));
                    answers.next().filter(|&first| !is_open && answers.all(|answer| answer == first))
                };
                let root = ground.unroll(block, piece.owner, start, &known, &mut Fuel(Fuel::BLOCK.0))?;
                let root = ground.diagrams_mut().without_effects(root, |square| self.area.ignores(square));
                ground.diagrams().paths(root, MAX_PATH_NODES, |path, node| {
                    let Node::Add { step, .. } = node else { return None };
                    let is_possible = path.others.iter().all(|&(atom, _)| match atom {
                        Atom::Holds(square, _) => {
                            on(square).iter().any(|&content| path.allows(square, content, piece.owner, rules))
                        }
                        _ => true,
                    });
                    let step = ground.diagrams().ground_move(step);
                    ways.extend(is_possible.then(|| Way {
                        piece,
                        start,
                        block,
                        step: step.clone(),
                        path: path.clone(),
                    }));
                    Some(())
                })?;
            }
        }
        Some(ways)
    }

    /// What the piece can become. `None` if the move changes anything else, other than by moving or capturing it.
    fn results(&self, way: &Way) -> Option<Vec<Piece>> {
        let Way { piece, start, step, path, .. } = way;
        let landing = Some(&step.legs[..])
            .and_then(|legs| if let &[(from, to)] = legs { (from == *start).then_some(to) } else { None });
        let mut changed = *piece;
        for &(square, effect) in &path.effects {
            match effect {
                Effect::Capture if self.area.contains[square] => {}
                Effect::SetAttribute(..) | Effect::ChangeType(_) if Some(square) == landing => {
                    changed = changed.changed(effect, self.rules.roles.len());
                }
                _ => return None,
            }
        }
        let is_inside =
            step.legs.iter().all(|&(from, to)| self.area.contains[from] && self.area.contains[to]);
        let promoted = step.add.promotions.iter().map(|&kind| Piece { kind, ..changed });
        let results = promoted.chain(step.add.promotions.is_empty().then_some(changed));
        (is_inside && (landing.is_some() || step.add.promotions.is_empty())).then(|| results.collect())
    }
}

/// The conditions of moves as binary decision diagrams, which are equal whatever the order of the tests.
struct Conditions {
    bdds: Bdds,
    variables: FxHashMap<Atom, u32>,
}

impl Conditions {
    /// The condition of each move, with every square put through `map`.
    fn of_moves(
        &mut self,
        rules: &Rules,
        ways: &[Way],
        map: &dyn Fn(Square) -> Square,
    ) -> Option<BTreeMap<MoveKey, Bdd>> {
        let mut moves = BTreeMap::new();
        for Way { piece, start, block, step, path } in ways {
            let legs = step.legs.iter().map(|&(from, to)| (map(from), map(to))).collect();
            let mut effects: Vec<_> =
                path.effects.iter().map(|&(square, effect)| (map(square), effect)).collect();
            effects.sort_by_key(|&(square, _)| square);
            let key = (
                *piece,
                map(*start),
                rules.block(*block).move_type,
                legs,
                effects,
                step.add.promotions.clone(),
            );
            let (condition, known) = (self.of_path(path, map)?, moves.entry(key).or_insert(Bdd::FALSE));
            *known = self.bdds.or(*known, condition)?;
        }
        Some(moves)
    }

    fn of_path(&mut self, path: &Path, map: &dyn Fn(Square) -> Square) -> Option<Bdd> {
        let mut parts = Vec::new();
        for &(square, colours) in &path.colours {
            let [empty, friend] =
                [Class::Empty, Class::Friend].map(|class| self.variable(Atom::Holds(map(square), class)));
            let allows = |colour| if colours.includes(colour) { Bdd::TRUE } else { Bdd::FALSE };
            let occupied = self.bdds.if_then_else(friend, allows(Colours::FRIEND), allows(Colours::ENEMY))?;
            parts.push(self.bdds.if_then_else(empty, allows(Colours::EMPTY), occupied)?);
        }
        for &(atom, answer) in &path.others {
            let variable = self.variable(match atom {
                Atom::Holds(square, class) => Atom::Holds(map(square), class),
                Atom::LastFrom(square) => Atom::LastFrom(map(square)),
                Atom::LastTo(square) => Atom::LastTo(map(square)),
                Atom::Attacked(square, move_type) => Atom::Attacked(map(square), move_type),
                Atom::Defended(square, move_type) => Atom::Defended(map(square), move_type),
            });
            parts.push(if answer { variable } else { self.bdds.not(variable)? });
        }
        self.bdds.all(parts)
    }

    fn variable(&mut self, atom: Atom) -> Bdd {
        let next = self.variables.len() as u32;
        self.bdds.variable(*self.variables.entry(atom).or_insert(next))
    }
}
