//! What a game's rules ask about, and so what Ludii has to keep track of.

use zrf_rules::{
    Goal, MoveTest, Rules, Sum, Term,
    intrinsic::Intrinsic,
    program::{Block, Continuation, Test},
};

use crate::{
    board::for_each_test,
    equipment::{Contents, Pieces},
    moves::BlockForm,
};

pub struct Needs {
    pub last_move: bool,
    pub captured_pieces: bool,
    /// The tests of the move that has just been made.
    pub facts: Vec<MoveTest>,
    /// The distinct ways in which a chain goes on.
    pub continuations: Vec<Continuation>,
    /// The pieces of which it is ever asked whether they are attacked.
    pub attack_targets: Contents,
    /// Whether every side moves only its own pieces.
    pub moves_only_own_pieces: bool,
}

impl Needs {
    pub fn new(rules: &Rules, pieces: &Pieces, forms: &[BlockForm]) -> Self {
        let (mut facts, mut continuations) = (Vec::new(), Vec::new());
        let after_move = rules
            .updates
            .iter()
            .map(|update| &update.when)
            .chain(rules.restrictions.iter().chain(&rules.extra_turn).map(|rule| &rule.goal));
        for goal in after_move {
            for_each_fact(goal, &mut |test| facts.extend((!facts.contains(test)).then(|| test.clone())));
        }
        for move_type in rules.blocks().flat_map(Block::continuations) {
            continuations.extend(
                Some(Continuation { move_type }).filter(|continuation| !continuations.contains(continuation)),
            );
        }
        let mut attack_targets = pieces.matching(|owner, kind| rules.roles[owner].royal.contains(&kind));
        for form in forms.iter().filter(|form| form.tests_attacks) {
            attack_targets = &attack_targets
                | form.unrolled.as_ref().map_or(&pieces.occupied(), |unrolled| &unrolled.attack_targets);
        }
        if has_term(rules, &is_about_attack) || rules.repetition.chase.is_some() {
            attack_targets = pieces.occupied();
        }
        let has_ko = |intrinsic: &Intrinsic| matches!(intrinsic, Intrinsic::Surround(rule) if rule.has_ko);
        Self {
            last_move: rules.reads_last_move(),
            captured_pieces: rules.repetition.chase.is_some()
                || all_goals(rules).any(|goal| goal.has_part(&|part| matches!(part, Goal::Captured(_))))
                || has_term(rules, &|term| matches!(term, Term::Captured(_)))
                || rules.blocks().flat_map(Block::intrinsics).any(has_ko),
            facts,
            continuations,
            attack_targets: &attack_targets & &pieces.occupied(),
            moves_only_own_pieces: rules
                .turns
                .iter()
                .all(|turn| turn.player == turn.owner || !rules.is_side(turn.owner)),
        }
    }

    /// Whether any rule depends on the site that Ludii takes for a move's target.
    pub fn reads_targets(&self) -> bool {
        self.last_move
            || !self.attack_targets.is_none()
            || self.facts.iter().any(|test| matches!(test, MoveTest::To(_)))
    }
}

fn for_each_fact(goal: &Goal, visit: &mut dyn FnMut(&MoveTest)) {
    goal.for_each_leaf(&mut |leaf| match leaf {
        Goal::Moved(test) => visit(test),
        Goal::Opponent(inner) => for_each_fact(inner, visit),
        _ => {}
    });
}

pub fn all_goals(rules: &Rules) -> impl Iterator<Item = &Goal> {
    let predicates = rules
        .restrictions
        .iter()
        .chain(&rules.extra_turn)
        .chain(rules.predicates.values())
        .map(|rule| &rule.goal);
    let conditions = rules.end_conditions.iter().map(|condition| &condition.goal);
    conditions
        .chain(predicates)
        .chain(rules.updates.iter().map(|update| &update.when))
        .chain(&rules.repetition.rights)
}

pub fn has_term(rules: &Rules, is_wanted: &dyn Fn(&Term) -> bool) -> bool {
    let has = |sum: &Sum| sum.terms.iter().any(|(_, term)| is_wanted(term));
    all_goals(rules).any(|goal| goal.has_term(is_wanted))
        || rules.updates.iter().any(|update| has(&update.value))
        || rules.score.iter().any(|score| has(&score.sum))
}

fn is_about_attack(term: &Term) -> bool {
    matches!(term, Term::OnBoard(filter) if filter.attack.is_some())
}

/// Whether a block asks about attacks, by itself or through a predicate.
pub fn tests_attacks_in(rules: &Rules, block: &Block) -> bool {
    let mut is_found = false;
    for instruction in block.instructions() {
        for_each_test(instruction, &mut |test, _| {
            is_found |= match test {
                Test::Attacked(_) | Test::Defended(_) => true,
                Test::Predicate(id) => rules.predicates[id].goal.has_term(&is_about_attack),
                _ => false,
            }
        });
    }
    is_found
}

/// Whether any rule asks about attacks.
pub fn tests_attacks(rules: &Rules) -> bool {
    rules.roles.values().any(|role| !role.royal.is_empty())
        || has_term(rules, &is_about_attack)
        || rules.blocks().any(|block| tests_attacks_in(rules, block))
}
