//! Why a game has ended, in words.

use zrf_base::diagnostic::Span;
use zrf_engine::game::{Adjudication, Game};
use zrf_rules::{
    EndCondition, Goal, Occupant, Owner, Pattern, PieceType, Player, Region, Verdict,
    interpreter::{GoalContext, Interpreter},
    with_spaces,
};

use crate::goal_text::{goal_text, is_checkmate};

/// Squares, and parts of a goal, that a sentence spells out.
const SPELT_ITEMS: usize = 3;

/// A sentence, if the game is over.
pub(crate) fn end_reason(game: &Game) -> Option<String> {
    let (rules, position) = (&**game.rules(), game.position());
    let name = |player| rules.presentation.player_label(&rules.names, player);
    game.outcome()?;
    match game.adjudication() {
        Some(Adjudication::Resignation(player)) => return Some(format!("{} has resigned.", name(player))),
        Some(Adjudication::TimeForfeit(player)) => {
            return Some(format!("{} has run out of time.", name(player)));
        }
        Some(Adjudication::AgreedDraw) => return Some("The players have agreed to a draw.".into()),
        None => {}
    }
    let interpreter = Interpreter::new(rules);
    let has_no_move = interpreter.legal_moves(position).ok()?.is_empty();
    let context = GoalContext::of(rules, position, has_no_move, game.cycle());
    let ending = FinalPosition { game, interpreter, context };

    let Some((condition, player)) = ending.deciding_condition() else {
        let goal = if game.is_repeated() { Goal::Repetition } else { Goal::Stalemated };
        return ending
            .in_plain_words(&goal, game.to_move())
            .map(|clause| format!("{}.", capitalised(&clause)));
    };
    let sentence = ending.sentence(ending.part_that_holds(&condition.goal, player), player, &condition.span);
    Some(if condition.verdict == Verdict::Count {
        format!("{sentence} The highest score wins.")
    } else {
        sentence
    })
}

struct FinalPosition<'g> {
    game: &'g Game,
    interpreter: Interpreter<'g>,
    context: GoalContext,
}

impl<'g> FinalPosition<'g> {
    fn holds(&self, goal: &Goal, player: Player) -> bool {
        self.interpreter.is_met(goal, player, self.game.position(), self.context).unwrap_or(false)
    }

    /// With the player for whom it holds. `None` if the game ends by a default rule.
    fn deciding_condition(&self) -> Option<(&'g EndCondition, Player)> {
        let (rules, mut deciding) = (self.game.rules(), None);
        let decided = self.context.decide(rules, |id, player| {
            let condition = rules.end_condition(id);
            deciding = self.holds(&condition.goal, player).then_some((condition, player));
            Ok::<_, ()>(deciding.is_some())
        });
        decided.ok().and(deciding)
    }

    /// Of alternatives, the first that holds.
    fn part_that_holds(&self, goal: &'g Goal, player: Player) -> &'g Goal {
        match goal {
            Goal::Or(goals) => {
                let part = goals.iter().find(|part| self.holds(part, player));
                part.map_or(goal, |part| self.part_that_holds(part, player))
            }
            Goal::And(goals) if goals.len() == 1 => self.part_that_holds(&goals[0], player),
            _ => goal,
        }
    }

    fn sentence(&self, goal: &Goal, player: Player, place: &Span) -> String {
        let (rules, name) = (self.game.rules(), self.name(player));
        if let Some(clause) = self.in_plain_words(goal, player) {
            return format!("{}.", capitalised(&clause));
        }
        // The rest of a ZRF's goals are in terms of its scaffolding, which would tell a player nothing.
        if rules.presentation.look.is_none() {
            return format!("The condition at {} holds for {name}.", place.brief());
        }
        let text = goal_text(rules, goal, player);
        let is_same_for_all = rules.sides().all(|side| self.holds(goal, side));
        if is_same_for_all { format!("{}.", capitalised(&text)) } else { format!("{name}: {text}.") }
    }

    /// A clause about a goal that holds, if it is of a common kind and about what players see.
    fn in_plain_words(&self, goal: &Goal, player: Player) -> Option<String> {
        let (rules, name) = (self.game.rules(), self.name(player));
        Some(match goal {
            _ if is_checkmate(rules, goal) => format!("{name} is checkmated"),
            Goal::Stalemated => format!("{name} has no move"),
            Goal::Repetition => "the position has been repeated".into(),
            Goal::RelativeConfig(patterns) if let Some(occupant) = line_of(patterns) => {
                self.piece_name(occupant.piece)?;
                if occupant.owner == Owner::Any || !rules.is_side(player) {
                    return Some(format!("there are {} in a row", patterns.len().div_ceil(2)));
                }
                let owner = if occupant.owner == Owner::Opponent { self.opponent(player) } else { name };
                format!("{owner} has {} in a row", patterns.len().div_ceil(2))
            }
            _ if rules.presentation.look.is_some() => return None,
            Goal::Captured(kinds) => {
                let taken = &self.game.position().taken;
                let victim =
                    taken.iter().find(|piece| piece.owner == player && kinds.contains(&piece.kind))?;
                format!("{name}'s {} has been captured", self.piece_name(victim.kind)?)
            }
            Goal::PiecesRemaining(count, kind) => format!("{name} has {} left", self.amount(*count, *kind)?),
            Goal::TotalPieceCount(count, kind) => {
                format!("the board has {} left", self.amount(*count, *kind)?)
            }
            Goal::AbsoluteConfig(occupants, regions) => self.arrival(occupants, regions, player)?,
            Goal::Or(goals) => {
                self.in_plain_words(goals.iter().find(|part| self.holds(part, player))?, player)?
            }
            Goal::And(goals) => {
                let mut clauses: Vec<_> =
                    goals.iter().filter_map(|part| self.in_plain_words(part, player)).collect();
                clauses.dedup();
                clauses.truncate(SPELT_ITEMS);
                Some(clauses.join(", and ")).filter(|clauses| !clauses.is_empty())?
            }
            _ => return None,
        })
    }

    /// As in `White's Stone has reached e8`.
    fn arrival(&self, occupants: &[Occupant], regions: &[Region], player: Player) -> Option<String> {
        let (rules, position) = (self.game.rules(), self.game.position());
        let is_wanted = |piece| {
            occupants.iter().any(|occupant| !occupant.is_negated && occupant.matches(Some(piece), player))
        };
        let reached = |&region: &Region| {
            let mut squares = rules.board.squares_in(region, player);
            let (square, piece) = squares.find_map(|square| {
                Some((square, position.squares[square].filter(|&piece| is_wanted(piece))?))
            })?;
            (!rules.presentation.is_hidden(square)).then_some((square, piece))
        };
        let reached: Vec<_> = regions.iter().map(reached).collect::<Option<_>>()?;
        let &(_, piece) = reached.first()?;
        let (owner, kind) = (self.name(piece.owner), self.piece_name(piece.kind)?);
        let squares: Vec<_> = reached.iter().map(|&(square, _)| &rules.names.squares[square]).collect();
        Some(match squares[..] {
            [only] => format!("{owner}'s {kind} has reached {only}"),
            _ if squares.len() > SPELT_ITEMS => {
                format!("{owner} holds all {} squares of the goal", squares.len())
            }
            _ => format!("{owner} holds {}", squares.join(" and ")),
        })
    }

    fn amount(&self, count: u32, kind: Option<PieceType>) -> Option<String> {
        let number = if count == 0 { "no".into() } else { count.to_string() };
        Some(match kind {
            Some(kind) if count > 1 => format!("{number} of {}", self.piece_name(kind)?),
            Some(kind) => format!("{number} {}", self.piece_name(kind)?),
            None => format!("{number} {}", if count == 1 { "piece" } else { "pieces" }),
        })
    }

    /// `None` for a dummy.
    fn piece_name(&self, kind: PieceType) -> Option<String> {
        let (presentation, names) = (&self.game.rules().presentation, &self.game.rules().names);
        let name = presentation.translated(&names.pieces[presentation.plain_type(kind)]);
        (!presentation.is_scaffolding(kind)).then(|| with_spaces(name))
    }

    fn name(&self, player: Player) -> String {
        self.game.rules().presentation.player_label(&self.game.rules().names, player)
    }

    fn opponent(&self, player: Player) -> String {
        let mut others = self.game.rules().rivals().filter(|&other| other != player);
        others
            .next()
            .filter(|_| others.next().is_none())
            .map_or("an opponent".into(), |other| self.name(other))
    }
}

/// The occupant, if one occupant and one step alternate.
fn line_of(patterns: &[Pattern]) -> Option<Occupant> {
    let &Pattern::Occupant(occupant) = patterns.first()? else { return None };
    let alternates =
        patterns.len() > 2 && patterns.iter().zip(&patterns[2..]).all(|(one, other)| one == other);
    (alternates && !occupant.is_negated).then_some(occupant)
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
