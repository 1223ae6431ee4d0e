//! Goals that no game can meet.

use zrf_base::diagnostic::{Error, shortened};
use zrf_rules::{Goal, Occupant, Passing, Pattern, PieceType, Player, Region, Rules, Square};

use super::{
    Code,
    candidates::{Candidates, Site},
    reachability::Reachability,
};

/// Patterns are not checked if the squares times the items of the goals exceed this.
const MAX_WORK: usize = 100_000;

pub(super) fn check(rules: &Rules, reachability: &Reachability, candidates: &mut Candidates) {
    let mut items = 0;
    rules.goal_leaves().iter().for_each(|(condition, leaf)| items += condition.players.len() * size(leaf));
    let is_small = items.saturating_mul(rules.board.size()) <= MAX_WORK;
    for condition in &rules.end_conditions {
        let why_impossible = |&player: &Player| {
            GoalChecker { rules, reachability, player, is_small }.why_impossible(&condition.goal)
        };
        let causes: Option<Vec<_>> = condition.players.iter().map(why_impossible).collect();
        // A goal may be for one side's pieces, but a zone that one side lacks has been forgotten.
        let unzoned =
            || condition.players.iter().find_map(|&player| lacking_zone(rules, &condition.goal, player));
        let cause = causes.and_then(|all| all.into_iter().next()).or_else(unzoned);
        candidates.record(Code::ImpossibleGoal, Site::call(&condition.span), cause.is_some(), || {
            Error::invalid("a goal can never hold").at(&condition.span, cause.unwrap_or_default())
        });
    }
}

fn lacking_zone(rules: &Rules, goal: &Goal, player: Player) -> Option<String> {
    let Goal::AbsoluteConfig(_, regions) = goal else { return None };
    regions.iter().find_map(|&region| match region {
        Region::Zone(zone) if rules.board.squares_in(region, player).next().is_none() => Some(format!(
            "the zone `{}` has no square for {}",
            shortened(&rules.names.zones[zone]),
            shortened(&rules.names.players[player])
        )),
        _ => None,
    })
}

fn size(leaf: &Goal) -> usize {
    match leaf {
        Goal::AbsoluteConfig(occupants, _) => occupants.len(),
        Goal::RelativeConfig(patterns) => patterns.len(),
        _ => 0,
    }
}

struct GoalChecker<'a> {
    rules: &'a Rules,
    reachability: &'a Reachability<'a>,
    player: Player,
    is_small: bool,
}

impl GoalChecker<'_> {
    /// Why the goal can never hold for this player, if that is certain.
    fn why_impossible(&self, goal: &Goal) -> Option<String> {
        let Self { rules, player, .. } = *self;
        let (board, names) = (&rules.board, &rules.names);
        match goal {
            Goal::Stalemated => (rules.options.pass_turn == Passing::Always
                && rules.roles[player].royal.is_empty())
            .then(|| "a player who may pass is never stalemated".into()),
            Goal::Checkmated(kinds) | Goal::Captured(kinds) => {
                self.absent(kinds).or_else(|| self.unowned(kinds))
            }
            Goal::PiecesRemaining(0, _) | Goal::TotalPieceCount(0, _) | Goal::Repetition | Goal::Not(_) => {
                None
            }
            Goal::PiecesRemaining(count, _)
                if self.reachability.max_pieces(player).is_some_and(|most| most < *count as usize) =>
            {
                Some(format!("{} never has so many pieces", shortened(&names.players[player])))
            }
            Goal::PiecesRemaining(count, kind) | Goal::TotalPieceCount(count, kind) => {
                let counts_stores =
                    rules.options.include_off_pieces && matches!(goal, Goal::PiecesRemaining(..));
                let is_too_many = *count as usize > board.size() && !counts_stores;
                self.absent(kind.as_slice())
                    .or(is_too_many.then(|| format!("the board has no room for {count} pieces")))
            }
            Goal::AbsoluteConfig(..) | Goal::RelativeConfig(_) if !self.is_small => None,
            Goal::AbsoluteConfig(occupants, regions) => lacking_zone(rules, goal, player).or_else(|| {
                regions.iter().find_map(|&region| {
                    let name = match region {
                        Region::Square(square) => shortened(&names.squares[square]),
                        Region::Zone(zone) => shortened(&names.zones[zone]),
                    };
                    let may_be_held = (board.squares_in(region, player))
                        .any(|square| occupants.iter().any(|&one| self.may_fit(one, square)));
                    (!may_be_held).then(|| format!("what it asks for can never be on `{name}`"))
                })
            }),
            Goal::RelativeConfig(patterns) => {
                (!board.live_squares().any(|start| self.may_match(patterns, start)))
                    .then(|| "this pattern can form nowhere on the board".into())
            }
            Goal::Compare(..)
            | Goal::Connected(_)
            | Goal::Moved(_)
            | Goal::CanMove(_)
            | Goal::ToMove
            | Goal::Is(_)
            | Goal::Chasing
            | Goal::Opponent(_) => None,
            Goal::And(goals) => goals.iter().find_map(|goal| self.why_impossible(goal)),
            Goal::Or(goals) => goals
                .iter()
                .map(|goal| self.why_impossible(goal))
                .collect::<Option<Vec<_>>>()?
                .into_iter()
                .next(),
        }
    }

    fn absent(&self, kinds: &[PieceType]) -> Option<String> {
        let first = kinds.first().filter(|_| !kinds.iter().any(|&kind| self.reachability.has(kind)))?;
        Some(format!("no `{}` is ever in the game", shortened(&self.rules.names.pieces[*first])))
    }

    fn unowned(&self, kinds: &[PieceType]) -> Option<String> {
        let first = kinds
            .first()
            .filter(|_| !kinds.iter().any(|&kind| self.reachability.may_own(self.player, kind)))?;
        let names = &self.rules.names;
        Some(format!(
            "{} never has a `{}`",
            shortened(&names.players[self.player]),
            shortened(&names.pieces[*first])
        ))
    }

    fn may_fit(&self, occupant: Occupant, square: Square) -> bool {
        self.reachability.may_hold(square, |content| occupant.matches(content, self.player))
    }

    fn may_match(&self, patterns: &[Pattern], start: Square) -> bool {
        let end = patterns.iter().try_fold(start, |square, pattern| match *pattern {
            Pattern::Occupant(occupant) => self.may_fit(occupant, square).then_some(square),
            Pattern::Step(step) => self.rules.board.step(square, step, self.player),
        });
        end.is_some()
    }
}
