//! Writes decision diagrams back as move blocks, which name every square and leave the prison out.

use std::collections::BTreeMap;

use zrf_base::limits;
use zrf_engine::ground::{Atom, Class, Diagrams, GroundMove, Node, NodeId, Origin};
use zrf_rules::{
    BlockId, Flag, Id, Placement, Player, Region, Rules, Square, Zone, ZoneEntry,
    interpreter::{Effect, Position},
    program::{Add, Block, Branches, Condition, DropBlock, Instruction, Place, Test},
};

use super::{Prison, captures::BoardMove};

const STOP: Instruction = Instruction::Verify(Condition::Constant(false));

/// For each block of the source, its code for each owner and square.
type CodeByBlock = BTreeMap<BlockId, BTreeMap<(Player, Square), Vec<Instruction>>>;

pub(super) struct Programs<'p> {
    prison: &'p Prison<'p>,
    /// A square of the prison, on which the drops are run. A program cannot ask who runs it, so each player also gets a
    /// zone that holds this square for that player alone.
    spare_square: Square,
    moves: CodeByBlock,
    drops: CodeByBlock,
}

impl<'p> Programs<'p> {
    pub fn new(prison: &'p Prison<'p>) -> Option<Self> {
        let spare_square = prison.each_square().find(|&square| prison.rules.board.is_live(square))?;
        Some(Self { prison, spare_square, moves: BTreeMap::new(), drops: BTreeMap::new() })
    }

    /// Adds the moves of a piece on the board, from its diagram for an empty prison.
    pub fn add_moves(&mut self, diagrams: &mut Diagrams, origin: Origin, root: NodeId) -> Option<()> {
        let root = diagrams.without_effects(root, |square| self.prison.has(square));
        let code =
            code_of(self.prison.rules, diagrams, root, &|step| BoardMove::of(self.prison, origin, step))?;
        if root != NodeId::END {
            self.moves.entry(origin.block).or_default().insert((origin.piece.owner, origin.start), code);
        }
        Some(())
    }

    /// Adds the moves of a prisoner.
    pub fn add_drops(&mut self, diagrams: &Diagrams, origin: Origin, root: NodeId) -> Option<()> {
        let as_drop = |GroundMove { legs, add }: &GroundMove| {
            let legs = legs.iter().map(|&(_, to)| (to, to)).collect();
            Some(BoardMove {
                legs,
                promotions: add.promotions.clone(),
                continuation: add.continuation,
                prison_leg: None,
            })
        };
        let code = code_of(self.prison.rules, diagrams, root, &as_drop)?;
        self.drops.entry(origin.block).or_default().insert((origin.piece.owner, self.spare_square), code);
        Some(())
    }

    /// The source's rules with these blocks in place of its own, and with its first prisoners in hand.
    pub fn into_rules(self) -> Rules {
        let (source, spare_square) = (self.prison.rules, self.spare_square);
        let mut rules = source.clone();
        rules.options.discard_cascades = true;
        for placement in &mut rules.setup {
            placement.squares.retain(|&square| !self.prison.has(square));
        }
        for (_, piece) in Position::start(source).pieces().filter(|&(square, _)| self.prison.has(square)) {
            rules.setup.push(Placement {
                owner: piece.owner,
                piece: piece.kind,
                squares: Vec::new(),
                in_store: 1,
            });
        }
        for player in source.roles.ids() {
            rules.names.zones.push(&source.names.players[player]);
            rules
                .board
                .zones
                .push(vec![ZoneEntry { players: 1 << player.index(), squares: vec![spare_square] }]);
        }
        for piece in rules.pieces.values_mut() {
            (piece.moves, piece.drops) = Default::default();
        }
        for (is_drop, code_by_block) in [(false, self.moves), (true, self.drops)] {
            for (id, code) in code_by_block {
                let dispatch = |((owner, square), mut then): ((Player, Square), Vec<_>)| {
                    let zone = Zone::from_index(source.names.zones.len() + owner.index());
                    let is_run = [
                        (Test::Position(square), Place::Cursor),
                        (Test::InZone(zone), Place::Square(spare_square)),
                    ];
                    // The cursor has moved, so no later case may be tried.
                    then.push(STOP);
                    branch(
                        Condition::And(is_run.map(|(test, place)| Condition::Test(test, place)).into()),
                        then,
                        Vec::new(),
                    )
                };
                let (original, piece) = (source.block(id), &mut rules.pieces[id.piece]);
                let block = Block {
                    id: BlockId { index: piece.blocks().count() as u32, ..id },
                    span: original.span.clone(),
                    move_type: original.move_type,
                    body: code.into_iter().map(dispatch).collect(),
                    places: Box::default(),
                };
                if is_drop {
                    piece.drops.push(DropBlock { region: Some(Region::Square(spare_square)), block });
                } else {
                    piece.moves.push(block);
                }
            }
        }
        rules
    }
}

/// What a move of a diagram does on the board. `None` for one that no path leads to.
type Restatement<'r> = &'r dyn Fn(&GroundMove) -> Option<BoardMove>;

/// Code that walks a diagram. `None` if that has too many nodes.
///
/// A block has no jumps. So a node that several others lead to is written once, after all of those, and is run if one
/// of them has set its position flag.
fn code_of(
    rules: &Rules,
    diagrams: &Diagrams,
    root: NodeId,
    restate: Restatement,
) -> Option<Vec<Instruction>> {
    let (nodes, mut parents) = (diagrams.reachable(root), BTreeMap::<_, usize>::new());
    for &id in &nodes {
        let successors = match diagrams[id] {
            Node::End | Node::Hit => Vec::new(),
            Node::Test { yes, no, .. } => vec![yes, no],
            Node::Queue { next, .. } | Node::Add { next, .. } => vec![next],
        };
        successors.into_iter().for_each(|next| *parents.entry(next).or_default() += 1);
    }
    let shared: Vec<_> =
        nodes.into_iter().filter(|id| *id != NodeId::END && parents.get(id) > Some(&1)).collect();
    let size = rules.board.size();
    let flag_at =
        |index: usize| (Flag::from_index(index / size), Place::Square(Square::from_index(index % size)));
    let flags = shared.iter().enumerate().map(|(index, &id)| (id, flag_at(index))).collect();
    if shared.len() > size * limits::FLAGS {
        return None;
    }
    let writer = DiagramWriter { diagrams, restate, flags };
    let mut code = writer.node(root);
    for id in shared {
        let (flag, place) = writer.flags[&id];
        let clear = Instruction::SetPositionFlag(flag, Condition::Constant(false), place);
        code.push(branch(
            Condition::Test(Test::PositionFlag(flag), place),
            [vec![clear], writer.node(id)].concat(),
            Vec::new(),
        ));
    }
    Some(code)
}

struct DiagramWriter<'w> {
    diagrams: &'w Diagrams,
    restate: Restatement<'w>,
    /// For each node that several others lead to.
    flags: BTreeMap<NodeId, (Flag, Place)>,
}

impl DiagramWriter<'_> {
    fn node(&self, id: NodeId) -> Vec<Instruction> {
        let (mut code, next) = match self.diagrams[id] {
            Node::End | Node::Hit => return vec![STOP],
            Node::Test { atom, yes, no } => {
                return vec![branch(condition(atom), self.successor(yes), self.successor(no))];
            }
            Node::Queue { square, effect, next } => (queue(square, effect).into(), next),
            Node::Add { step, next } => (self.addition(self.diagrams.ground_move(step)), next),
        };
        code.extend(self.successor(next));
        code
    }

    fn successor(&self, id: NodeId) -> Vec<Instruction> {
        match self.flags.get(&id) {
            Some(&(flag, place)) => {
                vec![Instruction::SetPositionFlag(flag, Condition::Constant(true), place)]
            }
            None => self.node(id),
        }
    }

    fn addition(&self, source: &GroundMove) -> Vec<Instruction> {
        let Some(step) = (self.restate)(source) else { return vec![STOP] };
        let mut code = Vec::from_iter(
            step.captured_in_passing().into_iter().flat_map(|square| queue(square, Effect::Capture)),
        );
        for (index, &(from, to)) in step.legs.iter().enumerate() {
            code.extend((index > 0).then_some(Instruction::Cascade));
            code.extend([go_to(from), Instruction::From, go_to(to)]);
        }
        code.push(Instruction::Add(Add { promotions: step.promotions, ..Add::clone(&source.add) }.into()));
        code
    }
}

fn go_to(square: Square) -> Instruction {
    Instruction::MoveCursor(Place::Square(square))
}

fn branch(condition: Condition, then: Vec<Instruction>, otherwise: Vec<Instruction>) -> Instruction {
    Instruction::If(Branches { condition, then: then.into(), otherwise: otherwise.into() }.into())
}

fn condition(atom: Atom) -> Condition {
    let test = match atom {
        Atom::Holds(_, Class::Empty) => Test::Empty,
        Atom::Holds(_, Class::Friend) => Test::Friend,
        Atom::Holds(_, Class::Enemy) => Test::Enemy,
        Atom::Holds(_, Class::Neutral) => Test::Neutral,
        Atom::Holds(_, Class::Type(kind)) => Test::Piece(kind),
        Atom::Holds(_, Class::Attribute(attribute)) => Test::Attribute(attribute),
        Atom::LastFrom(_) => Test::LastFrom,
        Atom::LastTo(_) => Test::LastTo,
        Atom::Attacked(_, move_type) => Test::Attacked(move_type),
        Atom::Defended(_, move_type) => Test::Defended(move_type),
    };
    Condition::Test(test, Place::Square(super::square_of(atom)))
}

fn queue(square: Square, effect: Effect) -> [Instruction; 2] {
    let at_cursor = match effect {
        Effect::Create(owner, kind) => Instruction::Create(Some(owner), kind, Place::Cursor),
        Effect::ChangeType(kind) => Instruction::ChangeType(kind, Place::Cursor),
        Effect::ChangeOwner(_) => Instruction::ChangeOwner(Place::Cursor),
        Effect::Flip => Instruction::Flip(Place::Cursor),
        Effect::SetAttribute(attribute, value) => {
            Instruction::SetAttribute(attribute, Condition::Constant(value))
        }
        Effect::Capture => Instruction::Capture(Place::Cursor),
    };
    [go_to(square), at_cursor]
}
