//! Attributes a mismatch to a rule and to the source lines behind it, with the reference interpreter.
//!
//! It only shapes the report: the verdict is the same whichever rule is named.

use zrf_base::diagnostic::Span;
use zrf_engine::game::Game;
use zrf_rules::{
    Cycle, PieceType, Predicate, Rules,
    interpreter::{GoalContext, Interpreter, Move, Piece, Position},
    program::Block,
};

use super::{
    Mismatch,
    lockstep::{Lockstep, PositionPair},
};
use crate::{Rule, SIDES, Side, Topic, proof::BlockComparer};

/// If a piece has more blocks than this without a counterpart, citing them would point to nothing in particular.
const MAX_UNMATCHED_BLOCKS: usize = 3;

/// A piece of source that has a part in a counterexample.
pub struct Citation {
    /// Whose source it is.
    pub side: Side,
    /// The move block, end condition or other rule.
    pub span: Span,
    /// What it does there.
    pub role: Role,
}

/// The part that a move block or end condition has in a counterexample.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It generates the step that only its side has.
    MakesMove,
    /// It generates the other side's step between the same squares.
    MakesOtherMove,
    /// It is a block of the same piece on the side that lacks the step, and the first side has no such block.
    HasNoCounterpart,
    /// It generates the step on the side that lacks it, but there the step is not legal.
    MakesIllegalMove,
    /// It generates a move of higher priority, which rules the step out.
    HasPriority,
    /// It could capture a royal piece after the step, which rules the step out.
    GivesCheck,
    /// It is a rule that forbids the step by what that leads to.
    Forbids,
    /// It is the rule that lets a player move again.
    GivesExtraTurn,
    /// It is the end condition that decides the game.
    EndsGame,
    /// It generated the step with this index, after which a piece's hidden state differs between the sides.
    SetsHiddenState(usize),
}

/// A block, with the piece type that it belongs to.
#[derive(Clone, Copy)]
struct PieceBlock<'r> {
    kind: PieceType,
    block: &'r Block,
}

/// A step that a block generates. It need not be legal.
struct GeneratedStep<'r> {
    source: PieceBlock<'r>,
    step: Move,
}

/// The rule behind a mismatch. It skips the slow work that only adds citations.
pub(super) fn responsible_rule(lockstep: &Lockstep, pair: &PositionPair, mismatch: &Mismatch) -> Rule {
    let cycles = mismatch.is_repeated().map(|is_repeated| is_repeated.then(Cycle::default));
    Attribution::new(lockstep, pair, false).explain(mismatch, cycles).0
}

/// The rule behind a mismatch, and all the source that has a part in it.
pub(super) fn rule_and_citations(
    lockstep: &Lockstep,
    games: &[Game; 2],
    mismatch: &Mismatch,
) -> (Rule, Vec<Citation>) {
    let pair = games.each_ref().map(|game| game.position().clone());
    Attribution::new(lockstep, &pair, true).explain(mismatch, games.each_ref().map(Game::cycle))
}

/// The source of the block that generates a step.
pub(super) fn span_of_step(rules: &Rules, position: &Position, step: &Move) -> Option<Span> {
    source_of(&generate(rules, position), step).map(|source| source.block.span.clone())
}

struct Attribution<'a> {
    lockstep: &'a Lockstep,
    pair: &'a PositionPair,
    /// Comparing blocks as programs takes long in a large file.
    cites_unmatched_blocks: bool,
    /// The most specific rule so far. Each later one is nearer the cause.
    rule: Option<Rule>,
    citations: Vec<Citation>,
}

impl<'a> Attribution<'a> {
    fn new(lockstep: &'a Lockstep, pair: &'a PositionPair, cites_unmatched_blocks: bool) -> Self {
        Self { lockstep, pair, cites_unmatched_blocks, rule: None, citations: Vec::new() }
    }

    fn explain(mut self, mismatch: &Mismatch, cycles: [Option<Cycle>; 2]) -> (Rule, Vec<Citation>) {
        let fallback = match mismatch {
            Mismatch::Board => Topic::Setup,
            Mismatch::Chances => Topic::Chances,
            Mismatch::Turn => {
                self.explain_extra_turn();
                self.explain_chain();
                Topic::TurnOrder
            }
            Mismatch::Repetition([a, b]) if a != b => {
                // The end condition is cited, but it is the timing that differs.
                self.explain_result(cycles);
                self.rule = Some(Rule::of_repetition(self.lockstep.rules()));
                Topic::Repetition
            }
            Mismatch::Result | Mismatch::Repetition(_) => {
                self.explain_result(cycles);
                Topic::Goal(Side::A)
            }
            Mismatch::Move { side, step, instead } => {
                self.explain_step(*side, step, instead.as_ref());
                // A step that no block generates is a pass.
                Topic::Option(if self.pair[*side].chain.is_some() { "pass partial" } else { "pass turn" })
            }
        };
        (self.rule.unwrap_or(fallback.into()), self.citations)
    }

    fn cite(&mut self, side: Side, source: PieceBlock, role: Role) {
        self.citations.push(Citation { side, span: source.block.span.clone(), role });
    }

    fn cite_as_cause(&mut self, side: Side, source: PieceBlock, role: Role) {
        self.rule = Some(Rule::at(Topic::Moves(side, source.kind), &source.block.span));
        self.cite(side, source, role);
    }

    fn generated(&self, side: Side) -> Vec<GeneratedStep<'a>> {
        generate(self.lockstep.rules()[side], &self.pair[side])
    }

    fn cite_predicate(&mut self, topic: Topic, predicate: &Predicate, role: Role) {
        self.rule = Some(Rule::at(topic, &predicate.span));
        self.citations.push(Citation { side: topic.side(), span: predicate.span.clone(), role });
    }

    /// If the same player moves again on only one side, that side may have given an extra turn.
    fn explain_extra_turn(&mut self) {
        let rules = self.lockstep.rules();
        let moves_again = SIDES.map(|side| {
            let (rules, position) = (rules[side], &self.pair[side]);
            let mut coming = rules.turns[position.turn..].iter().map(|turn| turn.player);
            position.chain.is_none() && position.last_mover == coming.find(|&player| rules.is_side(player))
        });
        for side in SIDES {
            if let Some(extra_turn) = &rules[side].extra_turn
                && moves_again[side]
                && !moves_again[side.other()]
            {
                self.cite_predicate(Topic::ExtraTurn(side), extra_turn, Role::GivesExtraTurn);
            }
        }
    }

    /// Cites the restriction that forbids a step, and returns whether there is one.
    fn explain_restriction(&mut self, side: Side, step: &Move) -> bool {
        let broken = Interpreter::new(self.lockstep.rules()[side]).broken_restriction(&self.pair[side], step);
        let Ok(Some(restriction)) = broken else { return false };
        self.cite_predicate(Topic::Restriction(side), restriction, Role::Forbids);
        true
    }

    /// If only one side is within a chain, the cause is the block that continues it.
    fn explain_chain(&mut self) {
        for side in SIDES {
            if self.pair[side].chain.is_some()
                && self.pair[side.other()].chain.is_none()
                && let Some(continuation) = self.generated(side).first()
            {
                self.cite_as_cause(side, continuation.source, Role::MakesMove);
            }
        }
    }

    fn explain_result(&mut self, cycles: [Option<Cycle>; 2]) {
        let (rules, pair) = (self.lockstep.rules(), self.pair);
        let moves =
            SIDES.map(|side| Interpreter::new(rules[side]).legal_moves(&pair[side]).unwrap_or_default());
        // A comes last, so that its end condition is the rule if both have one.
        for side in [Side::B, Side::A] {
            let situation = GoalContext::of(rules[side], &pair[side], moves[side].is_empty(), cycles[side]);
            if let Ok(Some(condition)) =
                Interpreter::new(rules[side]).deciding_condition(&pair[side], situation)
            {
                self.rule = Some(Rule::of_end_condition(rules[side], side, condition));
                self.citations
                    .insert(0, Citation { side, span: condition.span.clone(), role: Role::EndsGame });
            }
        }
        // Where only one side has a move, that is the cause, and the result only follows from it.
        for side in SIDES {
            if let Some(step) = moves[side].first()
                && moves[side.other()].is_empty()
            {
                self.explain_step(side, step, None);
            }
        }
        self.explain_extra_turn();
    }

    /// Cites the block that generates a step of one side, and then why the other side lacks the step.
    fn explain_step(&mut self, side: Side, step: &Move, instead: Option<&Move>) {
        if step.is_pass() {
            self.explain_restriction(side.other(), step);
        }
        let Some(source) = source_of(&self.generated(side), step) else { return };
        self.cite_as_cause(side, source, Role::MakesMove);

        let other = side.other();
        let (others, label) = (self.generated(other), self.lockstep.label(side, &self.pair[side], step));
        let same =
            others.iter().find(|own| self.lockstep.label(other, &self.pair[other], &own.step) == label);
        if let Some(same) = same {
            self.explain_illegal(other, same, others[0].source);
        } else if let Some(other_source) = instead.and_then(|instead| source_of(&others, instead)) {
            self.cite(other, other_source, Role::MakesOtherMove);
        } else if self.cites_unmatched_blocks {
            for unmatched in self.unmatched_blocks(side, source.kind, step) {
                self.cite(other, unmatched, Role::HasNoCounterpart);
            }
        }
    }

    /// Why a step that is generated is not legal. `first` generates a step of the highest priority there is.
    fn explain_illegal(&mut self, side: Side, illegal: &GeneratedStep, first: PieceBlock) {
        let rules = self.lockstep.rules()[side];
        self.cite(side, illegal.source, Role::MakesIllegalMove);
        if self.explain_restriction(side, &illegal.step) {
            return;
        }
        if rules.priority_rank(first.block.move_type) < rules.priority_rank(illegal.source.block.move_type) {
            self.cite_as_cause(side, first, Role::HasPriority);
        } else if let Some(attacker) = checking_block(rules, &self.pair[side], &illegal.step) {
            self.cite_as_cause(side, attacker, Role::GivesCheck);
        }
    }

    /// The blocks of the moved piece on the other side that are not the same program as any on this side.
    fn unmatched_blocks(&self, side: Side, kind: PieceType, step: &Move) -> Vec<PieceBlock<'a>> {
        let Some(other_kind) = self.counterpart_of_mover(side, kind, step) else { return Vec::new() };
        let (rules, other) = (self.lockstep.rules(), side.other());
        let owners = SIDES.map(|side| rules[side].turns[self.pair[side].turn].owner);
        let mut comparer = BlockComparer::new(rules, &self.lockstep.matching);
        let mut unmatched = Vec::new();
        for class in comparer.equivalence_classes(owners, side.ordered(kind, other_kind)) {
            if class[side].is_empty() {
                unmatched.extend(class[other].iter().map(|&block| PieceBlock { kind: other_kind, block }));
            }
        }
        // The calls of one macro are one rule.
        unmatched.dedup_by(|one, other| one.block.span.starts_with(&other.block.span));
        if unmatched.len() > MAX_UNMATCHED_BLOCKS { Vec::new() } else { unmatched }
    }

    /// Of the other side's types that match the moved piece, the one that stands where the step begins, or else the first.
    fn counterpart_of_mover(&self, side: Side, kind: PieceType, step: &Move) -> Option<PieceType> {
        let matching = &self.lockstep.matching;
        let origin = step.primary_leg().and_then(|leg| matching.squares.counterpart(side, leg.from?));
        match origin.and_then(|origin| self.pair[side.other()].squares[origin]) {
            Some(piece) if matching.pieces.are_matched(side.ordered(kind, piece.kind)) => Some(piece.kind),
            _ => matching.pieces.counterpart(side, kind),
        }
    }
}

/// Every step that the blocks generate in a position, those of the highest priority first.
fn generate<'r>(rules: &'r Rules, position: &Position) -> Vec<GeneratedStep<'r>> {
    let mut generated = Vec::<GeneratedStep>::new();
    for (block, step) in Interpreter::new(rules).generate(position).unwrap_or_default() {
        // The steps of one block come together, which saves most look-ups.
        let kind = match generated.last() {
            Some(last) if last.source.block.id == block.id => Some(last.source.kind),
            _ => rules.pieces.ids().find(|&kind| rules.pieces[kind].blocks().any(|own| own.id == block.id)),
        };
        generated.extend(kind.map(|kind| GeneratedStep { source: PieceBlock { kind, block }, step }));
    }
    generated.sort_by_key(|own| rules.priority_rank(own.source.block.move_type));
    generated
}

fn source_of<'r>(generated: &[GeneratedStep<'r>], step: &Move) -> Option<PieceBlock<'r>> {
    generated.iter().find(|own| own.step.record() == step.record()).map(|own| own.source)
}

/// A block that could capture a royal piece after this step.
fn checking_block<'r>(rules: &'r Rules, position: &Position, step: &Move) -> Option<PieceBlock<'r>> {
    if !Interpreter::new(rules).leaves_check(position, step).ok()? {
        return None;
    }
    let (player, after) = (rules.turns[position.turn].player, position.moved(rules, step)?);
    let is_royal = |piece: Piece| piece.owner == player && rules.roles[player].royal.contains(&piece.kind);
    let royals: Vec<_> =
        after.pieces().filter(|&(_, piece)| is_royal(piece)).map(|(square, _)| square).collect();
    (0..rules.turns.len()).filter(|&turn| rules.turns[turn].owner != player).find_map(|turn| {
        let replies = generate(rules, &Position { turn, chain: None, ..after.clone() });
        let attack =
            replies.into_iter().find(|reply| royals.iter().any(|&royal| reply.step.attacks(royal)))?;
        Some(attack.source)
    })
}
