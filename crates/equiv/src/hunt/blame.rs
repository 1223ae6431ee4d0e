//! Traces a gap to the lines of source behind it, with the reference interpreter.

use zrf_base::diagnostic::Span;
use zrf_rules::{
    PieceType, Rules,
    interpreter::{Interpreter, Move, Piece, Position, Situation},
    program::Block,
};

use super::{Gap, Lockstep, lockstep::Pair};
use crate::{Rule, SIDES, Side, Topic, proof::Speller};

/// With more blocks than this that the other side lacks, none of them is to blame in particular.
const MOST_UNLIKE: usize = 3;

pub struct Citation {
    pub side: Side,
    pub span: Span,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Makes,
    MakesInstead,
    /// A block of the same piece that the side with the move does not have.
    IsUnlike,
    /// It makes the move too, but the move is not legal.
    MakesInVain,
    Outranks,
    GivesCheck,
    Ends,
    /// Its move with this number, from 0, left a piece with other hidden state than on the other side.
    Prepares(usize),
}

/// A block, and the type that it belongs to.
type Maker<'r> = (PieceType, &'r Block);

fn generated<'r>(rules: &'r Rules, position: &Position) -> Vec<(Maker<'r>, Move)> {
    let owner_of = |block: &Block| {
        rules.pieces.ids().find(|&kind| rules.pieces[kind].blocks().any(|own| std::ptr::eq(own, block)))
    };
    let mut found: Vec<(Maker, Move)> = Vec::new();
    for (block, step) in Interpreter::new(rules).generate(position).unwrap_or_default() {
        let known =
            found.last().filter(|((_, last), _)| std::ptr::eq(*last, block)).map(|&((kind, _), _)| kind);
        found.extend(known.or_else(|| owner_of(block)).map(|kind| ((kind, block), step)));
    }
    found.sort_by_key(|((_, block), _)| rules.rank(block.move_type));
    found
}

#[derive(Default)]
struct Case {
    rule: Option<Rule>,
    citations: Vec<Citation>,
    /// Whether to compare the blocks as programs too, which takes long in a large file.
    is_thorough: bool,
}

impl Case {
    fn cite(&mut self, side: Side, (_, block): Maker, role: Role) {
        self.citations.push(Citation { side, span: block.span.clone(), role });
    }

    fn accuse(&mut self, side: Side, maker: Maker, role: Role) {
        self.rule = Some(Rule::at(Topic::Moves(side, maker.0), &maker.1.span));
        self.cite(side, maker, role);
    }
}

impl Lockstep {
    pub(super) fn rule_behind(&self, pair: &Pair, gap: &Gap) -> Rule {
        self.hear(Case::default(), pair, gap).0
    }

    pub(super) fn blame(&self, pair: &Pair, gap: &Gap) -> (Rule, Vec<Citation>) {
        self.hear(Case { is_thorough: true, ..Case::default() }, pair, gap)
    }

    fn hear(&self, mut case: Case, pair: &Pair, gap: &Gap) -> (Rule, Vec<Citation>) {
        let topic = match gap {
            Gap::Board => Topic::Setup,
            Gap::Chances => Topic::Chances,
            Gap::Turn => {
                let in_chain = SIDES
                    .into_iter()
                    .filter(|&side| pair[side].chain.is_some() && pair[side.other()].chain.is_none());
                for (side, (maker, _)) in in_chain.filter_map(|side| {
                    Some((side, generated(self.rules()[side], &pair[side]).into_iter().next()?))
                }) {
                    case.accuse(side, maker, Role::Makes);
                }
                Topic::TurnOrder
            }
            Gap::Repetition(sides @ [a, b]) if a != b => {
                self.blame_result(&mut case, pair, *sides);
                case.rule = None;
                Topic::Repetition
            }
            Gap::Result | Gap::Repetition(_) => {
                self.blame_result(&mut case, pair, gap.is_repeated());
                Topic::Goal(Side::A)
            }
            Gap::Move { side, step, instead } => {
                self.blame_move(&mut case, pair, *side, step, instead.as_ref());
                Topic::Option(if pair[*side].chain.is_some() { "pass partial" } else { "pass turn" })
            }
        };
        (case.rule.unwrap_or(topic.into()), case.citations)
    }

    /// The blocks that made a step of the line.
    pub(super) fn cite_step(&self, pair: &Pair, steps: &[Move; 2], number: usize) -> Vec<Citation> {
        let cite = |side: Side| {
            let mut made = generated(self.rules()[side], &pair[side]).into_iter();
            let ((_, block), _) = made.find(|(_, own)| own.record() == steps[side].record())?;
            Some(Citation { side, span: block.span.clone(), role: Role::Prepares(number) })
        };
        SIDES.into_iter().filter_map(cite).collect()
    }

    fn blame_result(&self, case: &mut Case, pair: &Pair, is_repeated: [bool; 2]) {
        let moves = SIDES
            .map(|side| Interpreter::new(self.rules()[side]).legal_moves(&pair[side]).unwrap_or_default());
        for side in [Side::B, Side::A] {
            let rules = self.rules()[side];
            let situation = Situation::of(rules, &pair[side], moves[side].is_empty(), is_repeated[side]);
            if let Ok(Some(condition)) = Interpreter::new(rules).decisive(&pair[side], situation) {
                case.rule = Some(Rule::at(Topic::Goal(side), &condition.span));
                case.citations.insert(0, Citation { side, span: condition.span.clone(), role: Role::Ends });
            }
        }
        // Where only one side has a move, that is the cause and the result only follows.
        for side in SIDES.into_iter().filter(|side| moves[side.other()].is_empty()) {
            moves[side].first().into_iter().for_each(|step| self.blame_move(case, pair, side, step, None));
        }
    }

    fn blame_move(&self, case: &mut Case, pair: &Pair, side: Side, step: &Move, instead: Option<&Move>) {
        let (other, made) = (side.other(), SIDES.map(|side| generated(self.rules()[side], &pair[side])));
        let maker_of = |side: Side, step: &Move| {
            made[side].iter().find(|(_, own)| own.record() == step.record()).map(|found| found.0)
        };
        let Some(maker) = maker_of(side, step) else { return };
        case.accuse(side, maker, Role::Makes);

        let (rules, label) = (self.rules()[other], self.label(side, &pair[side], step));
        if let Some((twin, same)) =
            made[other].iter().find(|(_, own)| self.label(other, &pair[other], own) == label)
        {
            case.cite(other, *twin, Role::MakesInVain);
            let first = made[other][0].0;
            if rules.rank(first.1.move_type) < rules.rank(twin.1.move_type) {
                case.accuse(other, first, Role::Outranks);
            } else if let Some(attacker) = checker(rules, &pair[other], same) {
                case.accuse(other, attacker, Role::GivesCheck);
            }
        } else if let Some(rival) = instead.and_then(|instead| maker_of(other, instead)) {
            case.cite(other, rival, Role::MakesInstead);
        } else if case.is_thorough {
            self.unlike(pair, side, maker, step)
                .into_iter()
                .for_each(|unlike| case.cite(other, unlike, Role::IsUnlike));
        }
    }

    /// The blocks of the other side's piece that are not the same program as any of this side's.
    fn unlike(&self, pair: &Pair, side: Side, (kind, _): Maker, step: &Move) -> Vec<Maker<'_>> {
        let (other, matching) = (side.other(), &self.matching);
        let owners = SIDES.map(|side| self.rules()[side].turns[pair[side].turn].owner);
        let start = step.key_leg().and_then(|leg| matching.squares.counterpart(side, leg.from?));
        let standing = start.and_then(|start| pair[other].squares[start]).map(|piece: Piece| piece.kind);
        let standing = standing.filter(|&own| matching.pieces.are_matched(side.ordered(kind, own)));
        let Some(twin) = standing.or(matching.pieces.counterpart(side, kind)) else { return Vec::new() };

        let programs = Speller::new(self.rules(), matching).same_programs(owners, side.ordered(kind, twin));
        let unlike = programs
            .into_iter()
            .filter(|blocks| blocks[side].is_empty())
            .flat_map(|mut blocks| std::mem::take(&mut blocks[other]));
        let mut unlike: Vec<_> = unlike.map(|block| (twin, block)).collect();
        unlike.dedup_by(|one, other| one.1.span.starts_with(&other.1.span));
        if unlike.len() > MOST_UNLIKE { Vec::new() } else { unlike }
    }
}

/// A block that could take a royal piece after this step.
fn checker<'r>(rules: &'r Rules, position: &Position, step: &Move) -> Option<Maker<'r>> {
    Interpreter::new(rules).leaves_check(position, step).ok()?.then_some(())?;
    let (player, after) = (rules.turns[position.turn].player, position.moved(rules, step)?);
    let is_royal = |piece: Piece| piece.owner == player && rules.roles[player].royal.contains(&piece.kind);
    let royals: Vec<_> =
        after.pieces().filter(|&(_, piece)| is_royal(piece)).map(|(square, _)| square).collect();
    (0..rules.turns.len()).filter(|&turn| rules.turns[turn].owner != player).find_map(|turn| {
        let mut moves = generated(rules, &Position { turn, chain: None, ..after.clone() }).into_iter();
        moves.find(|(_, step)| royals.iter().any(|&royal| step.strikes(royal))).map(|(maker, _)| maker)
    })
}
