//! Goals in words.

use std::cmp::Ordering;

use zrf_base::diagnostic::counted;
use zrf_rules::{
    Connection, CounterPurpose, Goal, MoveTest, Occupant, Owner, Pattern, PieceType, Player, Region, Rules,
    Step, Sum, Term, Update, Whose, Zone,
};

/// Items of a list that are spelt out. Connection games list thousands.
const SPELT_ITEMS: usize = 8;
/// Levels of `and` and `or` that are spelt out.
const SPELT_LEVELS: usize = 2;
/// A zone of more squares than this is given by its first and last.
const SPELT_SQUARES: usize = 4;

/// A goal as a phrase about `player`, such as `King checkmated` or `at least 25 of Seed on x1`.
pub fn goal_text(rules: &Rules, goal: &Goal, player: Player) -> String {
    Writer { rules, player }.goal(goal, 0)
}

/// A sum as a phrase about `player`, such as `Stone + territory`.
pub fn sum_text(rules: &Rules, sum: &Sum, scale: u32, player: Player) -> String {
    Writer { rules, player }.sum(sum, scale)
}

fn is_check(rules: &Rules, goal: &Goal) -> bool {
    rules.check.as_ref().is_some_and(|check| check.goal == *goal)
}

/// Nothing else compares a count with the length of a repetition, which it may ask for too.
fn is_perpetual_check(goal: &Goal) -> bool {
    let reads_cycle =
        |goal: &Goal| matches!(goal, Goal::Compare(..)) && goal.has_term(&|term| *term == Term::CycleLength);
    match goal {
        Goal::And(goals) => goals.iter().any(reads_cycle),
        _ => reads_cycle(goal),
    }
}

fn is_stuck(conjuncts: &[Goal]) -> bool {
    *conjuncts == [Goal::ToMove, Goal::Not(Box::new(Goal::CanMove(Box::new(Goal::ALWAYS))))]
}

/// The goal, if these are one goal for the player and the same for an opponent.
fn for_self_and_opponent(goals: &[Goal]) -> Option<&Goal> {
    match goals {
        [own, Goal::Opponent(other)] if *own == **other => Some(own),
        _ => None,
    }
}

pub(crate) fn is_checkmate(rules: &Rules, goal: &Goal) -> bool {
    match goal {
        Goal::And(goals) => matches!(&goals[..], [Goal::Stalemated, check] if is_check(rules, check)),
        _ => matches!(goal, Goal::Checkmated(_)),
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Writer<'r> {
    pub rules: &'r Rules,
    /// Zones are given as this player sees them.
    pub player: Player,
}

impl<'r> Writer<'r> {
    fn goal(self, goal: &Goal, level: usize) -> String {
        let names = &self.rules.names;
        let amount = |count: u32, kind: Option<PieceType>| match kind {
            Some(kind) => format!("{count} of {}", &names.pieces[kind]),
            None => counted(count as usize, "piece"),
        };
        let nested = |goals: &[Goal], word: &str| match (goals, level) {
            ([only], _) if only.is_extended() => self.goal(only, level),
            (_, 0) => joined(goals, word, |goal| self.goal(goal, 1)),
            (_, SPELT_LEVELS..) => "(…)".into(),
            _ => format!("({})", joined(goals, word, |goal| self.goal(goal, level + 1))),
        };
        match goal {
            _ if is_check(self.rules, goal) => "in check".into(),
            Goal::And(_) if is_checkmate(self.rules, goal) => "checkmated".into(),
            Goal::Stalemated => "stalemated".into(),
            _ if is_perpetual_check(goal) => "perpetual check".into(),
            Goal::And(goals) if is_stuck(goals) => "without a move".into(),
            Goal::And(goals) if let Some(own) = for_self_and_opponent(goals) => {
                format!("{} by both sides", self.goal(own, level.max(1)))
            }
            Goal::Or(goals) if let Some(own) = for_self_and_opponent(goals) => {
                format!("{} by either side", self.goal(own, level.max(1)))
            }
            Goal::Repetition => "repetition".into(),
            Goal::Checkmated(kinds) => format!("{} checkmated", self.pieces(kinds)),
            Goal::Captured(kinds) => format!("{} captured", self.pieces(kinds)),
            Goal::PiecesRemaining(count, kind) => format!("{} left", amount(*count, *kind)),
            Goal::TotalPieceCount(count, kind) => format!("{} in all", amount(*count, *kind)),
            Goal::AbsoluteConfig(occupants, regions) => self.absolute_config(occupants, regions),
            Goal::RelativeConfig(patterns) => self.relative_config(patterns),
            Goal::Compare(sum, ordering) => match self.remembered_move(sum, *ordering) {
                Some(test) => format!("after {}", self.goal(test, level.max(1))),
                None => self.comparison(sum, *ordering),
            },
            Goal::Connected(connection) => self.connection(connection),
            Goal::Moved(test) => self.move_test(test),
            Goal::CanMove(goal) if **goal == Goal::ALWAYS => "able to move".into(),
            Goal::CanMove(goal) => format!("able to make {}", self.goal(goal, level.max(1))),
            Goal::ToMove => "to move".into(),
            Goal::Is(player) => format!("being {}", &names.players[*player]),
            Goal::Chasing => "perpetual chase".into(),
            Goal::Opponent(goal) => {
                let player = self.rules.first_opponent(self.player).unwrap_or(self.player);
                format!("for an opponent, {}", Self { player, ..self }.goal(goal, level.max(1)))
            }
            Goal::And(goals) if goals.is_empty() => "always".into(),
            Goal::And(goals) => nested(goals, ", and "),
            Goal::Or(goals) => nested(goals, ", or "),
            Goal::Not(goal) => format!("not {}", self.goal(goal, level.max(1))),
        }
    }

    /// If a comparison asks whether a generated flag is set: the test of the last move that sets it.
    fn remembered_move(self, sum: &Sum, ordering: Ordering) -> Option<&'r Goal> {
        let [(1, Term::Counter(Whose::Own, flag))] = sum.terms[..] else { return None };
        let asks_if_set = matches!((ordering, sum.constant), (Ordering::Greater, 0) | (Ordering::Equal, -1));
        let is_generated = self.rules.counters[flag].purpose == CounterPurpose::Internal;
        let sets_flag = |update: &&Update| update.counter == flag && update.value == Sum::default().plus(1);
        let update = self.rules.updates.iter().find(sets_flag).filter(|_| asks_if_set && is_generated)?;
        // Any other goal might read the flag itself.
        matches!(update.when, Goal::Moved(_)).then_some(&update.when)
    }

    fn pieces(self, kinds: &[PieceType]) -> String {
        joined(kinds, " or ", |&kind| self.rules.names.pieces[kind].into())
    }

    /// By its squares, since a definition's zones get generated names.
    pub fn zone(self, zone: Zone) -> String {
        let squares = self.rules.board.squares_in(Region::Zone(zone), self.player);
        let mut names: Vec<_> = squares.map(|square| &self.rules.names.squares[square]).collect();
        names.sort_by_key(|name| {
            let (file, rank) = name.split_at(name.find(|c: char| c.is_ascii_digit()).unwrap_or(name.len()));
            (file.len(), file, rank.len(), rank)
        });
        match names[..] {
            [] => "no square".into(),
            [first, .., last] if names.len() > SPELT_SQUARES => format!("{first}…{last}"),
            _ => names.join(" "),
        }
    }

    fn absolute_config(self, occupants: &[Occupant], regions: &[Region]) -> String {
        let names = &self.rules.names;
        let region = |region: &Region| match *region {
            Region::Square(square) => names.squares[square].into(),
            Region::Zone(zone) if self.rules.presentation.look.is_some() => self.zone(zone),
            Region::Zone(zone) => format!("zone {}", &names.zones[zone]),
        };
        format!("{} on {}", joined(occupants, " or ", |&o| self.occupant(o)), joined(regions, " ", region))
    }

    fn relative_config(self, patterns: &[Pattern]) -> String {
        joined(patterns, " ", |pattern| match *pattern {
            Pattern::Occupant(occupant) => self.occupant(occupant),
            Pattern::Step(step) => format!("-{}-", self.step(step)),
        })
    }

    fn step(self, step: Step) -> String {
        let directions = &self.rules.names.directions;
        match step {
            Step::Along(direction) => directions[direction].into(),
            Step::Against(direction) => format!("opposite {}", &directions[direction]),
        }
    }

    fn occupant(self, occupant: Occupant) -> String {
        let owner = match occupant.owner {
            Owner::Own => "",
            Owner::Opponent => "opponent's ",
            Owner::Any => "anyone's ",
        };
        let negation = if occupant.is_negated { "no " } else { "" };
        format!("{negation}{owner}{}", &self.rules.names.pieces[occupant.piece])
    }

    fn connection(self, Connection { pieces, zones, .. }: &Connection) -> String {
        let pieces = self.filter(pieces);
        if zones.is_empty() {
            return format!("every {pieces} in one group");
        }
        format!("a chain of {pieces} joins {}", joined(zones, " and ", |&zone| self.zone(zone)))
    }

    fn move_test(self, test: &MoveTest) -> String {
        match test {
            MoveTest::Pass => "a pass".into(),
            MoveTest::Drop => "a drop".into(),
            MoveTest::Capture => "a capture".into(),
            MoveTest::EnPassant => "a capture en passant".into(),
            MoveTest::Promotion => "a promotion".into(),
            MoveTest::Castling => "castling".into(),
            MoveTest::Piece(kinds) => format!("a move of {}", self.pieces(kinds)),
            MoveTest::From(zone) => format!("a move from {}", self.zone(*zone)),
            MoveTest::To(zone) => format!("a move to {}", self.zone(*zone)),
            MoveTest::Along(steps) => {
                format!("a move along {}", joined(steps, " or ", |&step| self.step(step)))
            }
        }
    }
}

pub(crate) fn joined<T>(items: &[T], separator: &str, spell: impl Fn(&T) -> String) -> String {
    let more = (items.len() > SPELT_ITEMS).then(|| format!("{} more", items.len() - SPELT_ITEMS));
    items.iter().take(SPELT_ITEMS).map(spell).chain(more).collect::<Vec<_>>().join(separator)
}
