//! Writes decision diagrams back as move blocks, which name every square and leave the prison out.

use std::collections::BTreeMap;

use zrf_engine::ground::{Atom, Class, Diagrams, MoveId, Node, NodeId, Origin};
use zrf_rules::{
    BlockId, Id, Placement, Player, Rules, Square, Zone, ZoneEntry,
    interpreter::{Effect, Position},
    program::{Add, Block, Branches, Condition, DropBlock, Instruction, Place, Test},
};

use super::{Prison, captures::BoardMove, moves_of};

/// A diagram shares nodes and a program cannot, so it may be much larger. This is for one move.
const MAX_NODES: usize = 2_000;

/// For each block of the source, its code for each owner and square.
type CodeByBlock = BTreeMap<BlockId, BTreeMap<(Player, Square), Vec<Instruction>>>;

pub(super) struct Programs<'p> {
    prison: &'p Prison<'p>,
    /// A program cannot ask who runs it. So each player gets a zone that holds this square for that player alone.
    zone_square: Square,
    moves: CodeByBlock,
    /// A drop is run on the square where it lands.
    drops: CodeByBlock,
}

impl<'p> Programs<'p> {
    pub fn new(prison: &'p Prison<'p>) -> Option<Self> {
        Some(Self {
            prison,
            zone_square: prison.each_square().next()?,
            moves: BTreeMap::new(),
            drops: BTreeMap::new(),
        })
    }

    /// Adds the moves of a piece on the board, from its diagram for an empty prison.
    pub fn add_moves(&mut self, diagrams: &mut Diagrams, origin: Origin, root: NodeId) -> Option<()> {
        let root = diagrams.without_effects(root, |square| self.prison.has(square));
        for id in moves_of(diagrams, root) {
            // A move that no path leads to has not been checked, and may be of any shape.
            let Some(step) = BoardMove::of(self.prison, origin, diagrams.ground_move(id)) else { continue };
            let code = code_of_move(diagrams, root, id, &step)?;
            self.moves
                .entry(origin.block)
                .or_default()
                .entry((origin.piece.owner, origin.start))
                .or_default()
                .extend(code);
        }
        Some(())
    }

    /// Adds the moves of a prisoner.
    pub fn add_drops(&mut self, diagrams: &mut Diagrams, origin: Origin, root: NodeId) -> Option<()> {
        for id in moves_of(diagrams, root) {
            let source = diagrams.ground_move(id);
            let (_, to) = *source.legs.first()?;
            let (promotions, continuation) = (source.add.promotions.clone(), source.add.continuation);
            let step = BoardMove {
                legs: [(to, to)].into_iter().collect(),
                promotions,
                continuation,
                prison_leg: None,
            };
            let code = code_of_move(diagrams, root, id, &step)?;
            self.drops
                .entry(origin.block)
                .or_default()
                .entry((origin.piece.owner, to))
                .or_default()
                .extend(code);
        }
        Some(())
    }

    /// The source's rules with these blocks in place of its own, and with its first prisoners in hand.
    pub fn into_rules(self) -> Rules {
        let (source, zone_square) = (self.prison.rules, self.zone_square);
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
                .push(vec![ZoneEntry { players: 1 << player.index(), squares: vec![zone_square] }]);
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
                        (Test::InZone(zone), Place::Square(zone_square)),
                    ];
                    // The cursor has moved, so no later case may be tried.
                    then.push(Instruction::Verify(Condition::Constant(false)));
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
                    piece.drops.push(DropBlock { region: None, block });
                } else {
                    piece.moves.push(block);
                }
            }
        }
        rules
    }
}

/// Code that adds one move of a diagram just when the diagram does.
fn code_of_move(
    diagrams: &mut Diagrams,
    root: NodeId,
    wanted: MoveId,
    step: &BoardMove,
) -> Option<Vec<Instruction>> {
    let root = diagrams.restrict_to_move(root, wanted);
    MoveWriter { diagrams, wanted, step, nodes_left: MAX_NODES }.code(root, Vec::new())
}

struct MoveWriter<'w> {
    diagrams: &'w Diagrams,
    wanted: MoveId,
    step: &'w BoardMove,
    nodes_left: usize,
}

impl MoveWriter<'_> {
    /// `queued` has the effects on the way to this node.
    fn code(&mut self, id: NodeId, mut queued: Vec<(Square, Effect)>) -> Option<Vec<Instruction>> {
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        Some(match self.diagrams[id] {
            Node::End | Node::Hit => Vec::new(),
            Node::Test { atom, yes, no } => {
                vec![branch(condition(atom), self.code(yes, queued.clone())?, self.code(no, queued)?)]
            }
            Node::Queue { square, effect, next } => {
                queued.push((square, effect));
                self.code(next, queued)?
            }
            Node::Add { step, next } => {
                let mut code = if step == self.wanted { self.addition(queued) } else { Vec::new() };
                code.extend(self.code(next, Vec::new())?);
                code
            }
        })
    }

    fn addition(&self, effects: Vec<(Square, Effect)>) -> Vec<Instruction> {
        let go_to = |square| Instruction::MoveCursor(Place::Square(square));
        let in_passing = self.step.captured_in_passing().map(|square| (square, Effect::Capture));
        let mut code = Vec::new();
        for (square, effect) in effects.into_iter().chain(in_passing) {
            code.extend([go_to(square), instruction(effect)]);
        }
        for (index, &(from, to)) in self.step.legs.iter().enumerate() {
            code.extend((index > 0).then_some(Instruction::Cascade));
            code.extend([go_to(from), Instruction::From, go_to(to)]);
        }
        let original = Add::clone(&self.diagrams.ground_move(self.wanted).add);
        code.push(Instruction::Add(Add { promotions: self.step.promotions.clone(), ..original }.into()));
        code
    }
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

/// The instruction that has an effect on the cursor's square.
fn instruction(effect: Effect) -> Instruction {
    match effect {
        Effect::Create(owner, kind) => Instruction::Create(Some(owner), kind, Place::Cursor),
        Effect::ChangeType(kind) => Instruction::ChangeType(kind, Place::Cursor),
        Effect::ChangeOwner(_) => Instruction::ChangeOwner(Place::Cursor),
        Effect::Flip => Instruction::Flip(Place::Cursor),
        Effect::SetAttribute(attribute, value) => {
            Instruction::SetAttribute(attribute, Condition::Constant(value))
        }
        Effect::Capture => Instruction::Capture(Place::Cursor),
    }
}
