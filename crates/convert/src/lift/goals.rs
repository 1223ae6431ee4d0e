//! The goals of the source, as far as they can hold.

use zrf_definition::{
    Aim, Cells, Definition, Goal, PieceId, SEATS, Seat, Vector, Verdict, Zone, formats::Loss,
};
use zrf_rules as rules;
use zrf_rules::{Occupant, Owner, Pattern, PieceType, Region, Rules, interpreter::Position};
use zrf_syntax::ast;

use crate::bridge::Bridge;

const UNFIT: &str =
    "a definition has only mate, stalemate, counts, captures, zones and lines, and each by itself";

pub(super) fn lift(rules: &Rules, bridge: &Bridge, definition: &mut Definition, losses: &mut Vec<Loss>) {
    let mut settled = Vec::new();
    for condition in &rules.end_conditions {
        let mut lack =
            |why: &str| losses.push(Loss::new("a goal", why, "it is left out", Some(condition.span.clone())));
        let verdict = match condition.verdict {
            ast::Verdict::Win => Verdict::Win,
            ast::Verdict::Loss => Verdict::Loss,
            ast::Verdict::Draw => Verdict::Draw,
            ast::Verdict::Count => {
                lack("a definition does not decide by a count of pieces");
                continue;
            }
        };
        for (leaf, seat) in
            choices(&condition.goal).into_iter().flat_map(|leaf| SEATS.map(|seat| (leaf, seat)))
        {
            if !condition.players.contains(&bridge.seats[seat]) {
                continue;
            }
            let shared = match leaf {
                rules::Goal::Stalemated => &mut definition.stalemate,
                rules::Goal::Repetition => &mut definition.repetition,
                rules::Goal::Checkmated(kinds) => {
                    pieces(bridge, kinds)
                        .into_iter()
                        .for_each(|piece| definition.pieces[piece].is_royal = true);
                    &mut definition.checkmate
                }
                _ => {
                    match (Reader { rules, bridge, definition, seat }).aim(leaf) {
                        Ok(Some((aim, of))) => add(
                            &mut definition.goals,
                            Goal { verdict, side: Some(seat), aim, of, span: Some(condition.span.clone()) },
                        ),
                        Ok(None) => {}
                        Err(why) => lack(why),
                    }
                    continue;
                }
            };
            // Of two conditions on one event, the first counts.
            if !settled.contains(&std::mem::discriminant(leaf)) {
                settled.push(std::mem::discriminant(leaf));
                *shared = verdict;
            }
        }
    }
    for goal in std::mem::take(&mut definition.goals) {
        add_for_both(&mut definition.goals, goal);
    }
    let count = definition.pieces.len();
    let is_general = |goal: &&mut Goal| {
        goal.of.len() == count && matches!(goal.aim, Aim::Reach(_) | Aim::Fill(_) | Aim::Line { .. })
    };
    definition.goals.iter_mut().filter(is_general).for_each(|goal| goal.of.clear());
}

fn choices(goal: &rules::Goal) -> Vec<&rules::Goal> {
    match goal {
        rules::Goal::Or(goals) => goals.iter().flat_map(choices).collect(),
        rules::Goal::And(goals) if goals.len() == 1 => choices(&goals[0]),
        _ => vec![goal],
    }
}

fn pieces(bridge: &Bridge, kinds: &[PieceType]) -> Vec<PieceId> {
    let mut pieces: Vec<_> =
        bridge.men.iter().filter(|((kind, _), _)| kinds.contains(kind)).map(|(_, man)| man.piece).collect();
    pieces.sort_unstable();
    pieces.dedup();
    pieces
}

/// Joins it to the last goal of its side, if one says both.
fn add(goals: &mut Vec<Goal>, new: Goal) {
    let Some(last) =
        goals.iter_mut().rfind(|goal| goal.side == new.side).filter(|goal| goal.verdict == new.verdict)
    else {
        return goals.push(new);
    };
    match (&mut last.aim, &new.aim) {
        (Aim::Reach(zone), Aim::Reach(more)) if last.of == new.of => {
            SEATS.into_iter().for_each(|seat| zone[seat].extend(&more[seat]))
        }
        (Aim::Line { length, along }, Aim::Line { length: own, along: more })
            if last.of == new.of && length == own =>
        {
            along.extend(more.iter().filter(|way| !along.contains(way)).collect::<Vec<_>>());
            along.sort_by_key(|way| Aim::ALL_LINES.iter().position(|own| own == way));
        }
        (aim, other)
            if aim == other && !matches!(aim, Aim::Fill(_)) && !last.of.is_empty() && !new.of.is_empty() =>
        {
            last.of.extend(new.of);
            last.of.sort_unstable();
            last.of.dedup();
        }
        _ => goals.push(new),
    }
}

fn add_for_both(goals: &mut Vec<Goal>, new: Goal) {
    let is_twin = |goal: &&mut Goal| {
        let is_alike =
            matches!((&goal.aim, &new.aim), (Aim::Reach(_), Aim::Reach(_)) | (Aim::Fill(_), Aim::Fill(_)))
                || goal.aim == new.aim;
        is_alike
            && goal.side == new.side.map(Seat::other)
            && (goal.verdict, &goal.of) == (new.verdict, &new.of)
    };
    let Some(twin) = goals.iter_mut().find(is_twin) else { return goals.push(new) };
    if let (Aim::Reach(zone) | Aim::Fill(zone), Aim::Reach(more) | Aim::Fill(more)) =
        (&mut twin.aim, &new.aim)
    {
        SEATS.into_iter().for_each(|seat| zone[seat].extend(&more[seat]));
    }
    twin.side = None;
}

struct Reader<'r> {
    rules: &'r Rules,
    bridge: &'r Bridge,
    definition: &'r Definition,
    seat: Seat,
}

impl Reader<'_> {
    /// With the pieces that count. `None` if it names none that is ever on the board.
    fn aim(&self, goal: &rules::Goal) -> Result<Option<(Aim, Vec<PieceId>)>, &'static str> {
        let (rules, bridge, player) = (self.rules, self.bridge, self.bridge.seats[self.seat]);
        let own = |occupant: &Occupant| {
            (!occupant.is_negated && occupant.owner == Owner::Own).then_some(occupant.piece).ok_or(UNFIT)
        };
        let zone = |cells: Cells| {
            let mut zone = Zone::default();
            zone[self.seat] = cells;
            zone
        };
        let (aim, kinds) = match goal {
            rules::Goal::PiecesRemaining(count, None) => {
                let start = Position::start(rules);
                let hidden = start
                    .pieces()
                    .filter(|&(square, piece)| piece.owner == player && bridge.cells[square].is_none())
                    .count();
                return Ok(count.checked_sub(hidden as u32).map(|count| (Aim::Left(count), Vec::new())));
            }
            rules::Goal::PiecesRemaining(count, Some(kind)) => (Aim::Left(*count), vec![*kind]),
            rules::Goal::Captured(kinds) => (Aim::Captured, kinds.clone()),
            rules::Goal::AbsoluteConfig(occupants, regions) => {
                let cells = regions
                    .iter()
                    .flat_map(|&region| rules.board.squares_in(region, player))
                    .filter_map(|square| bridge.cells[square])
                    .collect();
                let aim = match regions[..] {
                    [_] => Aim::Reach(zone(cells)),
                    _ if regions.iter().all(|region| matches!(region, Region::Square(_))) => {
                        Aim::Fill(zone(cells))
                    }
                    _ => return Err(UNFIT),
                };
                (aim, occupants.iter().map(own).collect::<Result<_, _>>()?)
            }
            rules::Goal::RelativeConfig(patterns) => {
                let kinds = patterns
                    .iter()
                    .step_by(2)
                    .map(|item| if let Pattern::Occupant(one) = item { own(one) } else { Err(UNFIT) });
                let kinds: Vec<_> = kinds.collect::<Result<_, _>>()?;
                let ways: Vec<_> = patterns
                    .iter()
                    .skip(1)
                    .step_by(2)
                    .map(|item| self.way(item).ok_or(UNFIT))
                    .collect::<Result<_, _>>()?;
                let is_line = kinds.len() == ways.len() + 1
                    && kinds.iter().all(|&kind| kind == kinds[0])
                    && ways.iter().all(|&way| way == ways[0]);
                (
                    Aim::Line {
                        length: kinds.len(),
                        along: vec![*ways.first().filter(|_| is_line).ok_or(UNFIT)?],
                    },
                    kinds,
                )
            }
            _ => return Err(UNFIT),
        };
        Ok(Some((aim, pieces(bridge, &kinds))).filter(|(_, of)| !of.is_empty()))
    }

    /// A line is the same from either end.
    fn way(&self, item: &Pattern) -> Option<Vector> {
        let Pattern::Step(step) = *item else { return None };
        let way = self.bridge.squares().find_map(|(square, cell)| {
            let next = self.rules.board.step(square, step, self.bridge.seats[self.seat])?;
            self.definition.board.offset(cell, self.bridge.cells[next]?)
        })?;
        Some(way.max(-way))
    }
}
