//! Adds to random rules all that ZRF cannot say, directly in the intermediate representation.

use std::{cmp::Ordering, sync::Arc};

use fastrand::Rng;
use zrf_base::diagnostic::Span;
use zrf_rules::{
    AttackRelation, Attribute, BlockId, Connection, Counter, CounterPurpose, CounterRules, Direction,
    EndCondition, GoTarget, Goal, HandRule, Id, Material, MoveTest, Passing, PieceFilter, PieceType, Player,
    Predicate, PredicateId, RepetitionRule, Role, Rules, Score, Step, Sum, Team, Term, Update, Verdict,
    Whose, Zone,
    intrinsic::{Intrinsic, Sowing, Surround},
    program::{Add, Block, Condition, DropBlock, Instruction, Place, Test},
};

const COUNTERS: usize = 2;
/// The most levels of `and`, `or` and the like in a goal.
const GOAL_DEPTH: u8 = 2;

/// Each kind of extension is added now and then, so that the fast paths are not crowded out.
pub fn extended(rules: &Rules, random: &mut Rng) -> Arc<Rules> {
    let span = rules.blocks().next().unwrap().span.clone();
    let mut extender = Extender { rules: rules.clone(), random, span };
    extender.add_counters();
    let steps: [fn(&mut Extender); 11] = [
        |this| this.add_hands(),
        |this| this.add_hands(),
        |this| this.add_updates(),
        |this| this.add_restriction(),
        |this| this.add_end_condition(),
        |this| this.add_predicate(),
        |this| this.add_intrinsic(),
        |this| this.add_team(),
        |this| this.share_piece(),
        |this| this.change_options(),
        |this| this.change_repetition(),
    ];
    for step in steps {
        if extender.one_in(3) {
            step(&mut extender);
        }
    }
    let mut rules = extender.rules;
    rules.roles = Role::table(rules.roles.len(), &rules.turns, &rules.teams, &rules.end_conditions);
    Arc::new(rules)
}

struct Extender<'r> {
    rules: Rules,
    random: &'r mut Rng,
    /// Stands for the place of everything that is added.
    span: Span,
}

impl Extender<'_> {
    fn one_in(&mut self, cases: u8) -> bool {
        self.random.u8(..cases) == 0
    }

    fn id<I: Id>(&mut self, count: usize) -> I {
        I::from_index(self.random.usize(..count))
    }

    fn kind(&mut self) -> PieceType {
        self.id(self.rules.pieces.len())
    }

    fn player(&mut self) -> Player {
        self.id(self.rules.roles.len())
    }

    fn attribute(&mut self) -> Attribute {
        self.id(self.rules.names.attributes.len())
    }

    fn zone(&mut self) -> Zone {
        self.id(self.rules.names.zones.len())
    }

    fn steps(&mut self) -> Vec<Step> {
        let directions = self.rules.names.directions.len();
        (0..self.random.usize(1..8)).map(|_| Step::Along(self.id::<Direction>(directions))).collect()
    }

    fn predicate(&mut self) -> Predicate {
        Predicate { span: self.span.clone(), goal: self.goal(GOAL_DEPTH) }
    }

    fn add_counters(&mut self) {
        for number in 0..COUNTERS {
            self.rules.names.counters.push(&format!("counter{number}"));
            let start = self.rules.roles.ids().map(|_| self.random.i32(0..6)).collect();
            let (span, is_shared) = (self.span.clone(), number == 0);
            self.rules.counters.push(CounterRules {
                span,
                is_shared,
                start,
                purpose: CounterPurpose::Declared,
            });
        }
    }

    fn add_hands(&mut self) {
        for kind in self.rules.pieces.ids() {
            let demoted = HandRule { attribute: Some(self.attribute()), piece: self.kind() };
            let rules = [demoted, HandRule { attribute: None, piece: kind }];
            self.rules.pieces[kind].captured_as = rules.into_iter().filter(|_| !self.one_in(4)).collect();
            if self.random.bool() {
                self.add_drop(kind);
            }
        }
    }

    /// A drop on an empty square, perhaps only where no such piece is next to it, and perhaps as another type.
    fn add_drop(&mut self, kind: PieceType) {
        let mut body = vec![Instruction::Verify(Condition::Test(Test::Empty, Place::Cursor))];
        for step in if self.random.bool() { self.steps() } else { Vec::new() } {
            let tests =
                [Test::Friend, Test::Piece(kind)].map(|test| Condition::Test(test, Place::Step(step)));
            body.push(Instruction::Verify(Condition::Not(Box::new(Condition::And(tests.into())))));
        }
        let promotions = (0..self.random.usize(..3)).map(|_| self.kind()).collect();
        let add =
            Add { span: self.span.clone(), promotions, is_copy: false, continuation: None, intrinsic: None };
        body.extend([Instruction::Go(GoTarget::Mark), Instruction::Add(Box::new(add))]);

        let piece = &mut self.rules.pieces[kind];
        let id = BlockId { piece: kind, index: piece.blocks().count() as u32 };
        let block =
            Block { id, span: self.span.clone(), move_type: None, body: body.into(), places: [].into() };
        piece.drops.push(DropBlock { region: None, block });
    }

    fn add_updates(&mut self) {
        for _ in 0..self.random.usize(1..4) {
            let Predicate { span, goal } = self.predicate();
            let update = Update {
                span,
                when: goal,
                counter: self.id(COUNTERS),
                whose: self.whose(),
                value: self.sum(),
            };
            self.rules.updates.push(update);
        }
        self.rules.extra_turn = self.one_in(3).then(|| self.predicate());
    }

    fn add_restriction(&mut self) {
        let mut restriction = self.predicate();
        if !self.one_in(4) {
            restriction.goal = Goal::And(vec![Goal::Moved(self.move_test()), restriction.goal]);
        }
        self.rules.restrictions.push(restriction);
    }

    fn add_end_condition(&mut self) {
        let goal = match self.random.u8(..4) {
            0 => self.connection(),
            1 => Goal::And(vec![Goal::Repetition, self.goal(GOAL_DEPTH)]),
            _ => Goal::And(vec![self.goal(GOAL_DEPTH), self.goal(GOAL_DEPTH), self.goal(GOAL_DEPTH)]),
        };
        let verdict = self.random.choice([Verdict::Win, Verdict::Loss, Verdict::Count]).unwrap();
        let players = vec![self.player()];
        self.rules.end_conditions.push(EndCondition { span: self.span.clone(), verdict, players, goal });
        self.rules.score = Some(Score { span: self.span.clone(), sum: self.sum(), scale: 1 });
    }

    fn block(&mut self) -> Option<&mut Block> {
        let kind = self.kind();
        let piece = &mut self.rules.pieces[kind];
        let blocks = piece.moves.iter_mut().chain(piece.drops.iter_mut().map(|drop| &mut drop.block));
        self.random.choice(blocks.collect::<Vec<_>>())
    }

    fn add_predicate(&mut self) {
        let (id, predicate) = (PredicateId::from_index(self.rules.predicates.len()), self.predicate());
        self.rules.predicates.push(predicate);
        if let Some(block) = self.block() {
            let mut body = block.body.to_vec();
            body.insert(
                body.len() - 1,
                Instruction::Verify(Condition::Test(Test::Predicate(id), Place::Cursor)),
            );
            block.body = body.into();
        }
    }

    fn add_intrinsic(&mut self) {
        let (steps, first, second) = (self.steps(), self.random.bool(), self.random.bool());
        let intrinsic = Arc::new(if self.one_in(3) {
            let stacks = self.rules.pieces.ids().collect();
            Intrinsic::Sow(Sowing { step: steps[0], stacks, skips_origin: first, capture: None })
        } else {
            Intrinsic::Surround(Surround { steps, allows_suicide: first, has_ko: second })
        });
        for _ in 0..4 {
            // Sowing could put back what a chain has captured, and the chain would then never end.
            if let Some([.., Instruction::Add(add)]) = self.block().map(|block| &mut block.body[..])
                && add.continuation.is_none()
            {
                add.intrinsic = Some(intrinsic.clone());
            }
        }
    }

    fn add_team(&mut self) {
        let members = vec![self.id(2), Player::from_index(2)];
        self.rules.teams.push(Team { name: "Team".into(), members });
    }

    fn share_piece(&mut self) {
        let kind = self.kind();
        self.rules.pieces[kind].is_shared = true;
    }

    fn change_options(&mut self) {
        let (options, random) = (&mut self.rules.options, &mut *self.random);
        options.forces_only_legal_moves = random.bool();
        options.attacks_only_by_landing = random.bool();
        options.creates_from_store = random.bool();
        options.stays_keep_last_move = random.bool();
        if random.bool() {
            options.pass_turn = Passing::WhenStuck;
        }
    }

    fn change_repetition(&mut self) {
        self.rules.repetition = RepetitionRule {
            chase: None,
            span: None,
            times: Some(self.random.u32(1..5)).filter(|&times| times > 1),
            compares_stores: self.random.bool(),
            ignored_attributes: self.random.u64(..4),
            rights: (0..self.random.usize(..2)).map(|_| self.goal(1)).collect(),
            counters: (0..self.random.usize(..2)).map(|_| self.id(COUNTERS)).collect(),
            horizon: self.one_in(3).then_some(Counter::from_index(0)),
        };
    }

    fn goal(&mut self, depth: u8) -> Goal {
        let leaves = 7;
        match self.random.u8(..if depth == 0 { leaves } else { leaves + 5 }) {
            0..=2 => {
                let ordering =
                    self.random.choice([Ordering::Less, Ordering::Equal, Ordering::Greater]).unwrap();
                Goal::Compare(self.sum(), ordering)
            }
            3 | 4 => Goal::Moved(self.move_test()),
            5 => self.connection(),
            6 => {
                let goals = [Goal::ToMove, Goal::Is(self.player()), Goal::Captured(vec![self.kind()])];
                self.random.choice(goals).unwrap()
            }
            7 => Goal::And(vec![self.goal(depth - 1), self.goal(depth - 1)]),
            8 => Goal::Or(vec![self.goal(depth - 1), self.goal(depth - 1)]),
            9 => Goal::Not(Box::new(self.goal(depth - 1))),
            10 => Goal::Opponent(Box::new(self.goal(depth - 1))),
            // To look ahead after every move that is tried would make the reference interpreter too slow.
            _ if depth == GOAL_DEPTH && self.one_in(4) => {
                Goal::Opponent(Box::new(Goal::CanMove(Box::new(Goal::Moved(self.move_test())))))
            }
            _ => self.goal(0),
        }
    }

    fn connection(&mut self) -> Goal {
        let zones = (0..self.random.usize(..3)).map(|_| self.zone()).collect();
        Goal::Connected(Box::new(Connection { pieces: self.filter(), steps: self.steps(), zones }))
    }

    fn move_test(&mut self) -> MoveTest {
        use MoveTest::*;
        let (piece, from, to) = (Piece(vec![self.kind()]), From(self.zone()), To(self.zone()));
        let tests =
            [Pass, Drop, Capture, EnPassant, Promotion, Castling, piece, from, to, Along(self.steps())];
        self.random.choice(tests).unwrap()
    }

    fn sum(&mut self) -> Sum {
        let terms = (0..self.random.usize(1..3)).map(|_| (self.random.i32(-1..=2), self.term())).collect();
        Sum { constant: self.random.i32(-3..=1), terms }
    }

    fn term(&mut self) -> Term {
        match self.random.u8(..10) {
            0..=2 => Term::OnBoard(self.filter()),
            3 => Term::InStore(self.material()),
            4 => Term::Captured(self.material()),
            5..=7 => Term::Counter(self.whose(), self.id(COUNTERS)),
            8 => Term::Territory(self.whose(), self.steps()),
            _ => self.random.choice([Term::CycleLength, Term::Origin, Term::Target]).unwrap(),
        }
    }

    fn filter(&mut self) -> PieceFilter {
        let attack = match self.random.u8(..10) {
            0 | 1 => Some(AttackRelation::Attacked),
            2 => Some(AttackRelation::AttackedBy(Box::new(self.material().into()))),
            3 => Some(AttackRelation::Attacks(Box::new(self.material().into()))),
            _ => None,
        };
        PieceFilter {
            material: self.material(),
            zone: self.one_in(4).then(|| self.zone()),
            attribute: self.one_in(4).then(|| (self.attribute(), self.random.bool())),
            attack,
        }
    }

    fn material(&mut self) -> Material {
        let weights = self.rules.pieces.ids().map(|_| self.random.i32(0..=1)).collect();
        Material { whose: self.whose(), weights }
    }

    fn whose(&mut self) -> Whose {
        let named = Whose::Player(self.player());
        self.random.choice([Whose::Own, Whose::Team, Whose::Opponents, Whose::Anyone, named]).unwrap()
    }
}
