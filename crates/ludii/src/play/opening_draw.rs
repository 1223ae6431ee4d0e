//! A random first turn with many outcomes, such as the shuffle of Chess960, as a table of the positions that it leads to.

use zrf_rules::{
    Player, Rules, Square,
    interpreter::{Interpreter, Position},
};

use super::{LAST_FROM, LAST_TO};
use crate::{
    Writer,
    equipment::View,
    text::expression::{boolean, list, set_var, together, when},
};

/// With fewer outcomes, its moves are short enough as they are.
const MIN_OUTCOMES: usize = 30;

pub struct OpeningDraw {
    /// Who draws. That player's pieces never move again.
    pub player: Player,
    start: Position,
    outcomes: Vec<Position>,
}

impl OpeningDraw {
    pub fn of(rules: &Rules) -> Option<Self> {
        let (first, later) = rules.turns.split_first()?;
        let player = first.owner;
        if !rules.is_random(first.player)
            || rules.repeat_from == 0
            || later.iter().any(|turn| turn.owner == player)
        {
            return None;
        }
        let start = Position::start(rules);
        let steps =
            Interpreter::new(rules).legal_moves(&start).ok().filter(|steps| steps.len() >= MIN_OUTCOMES)?;
        let outcomes = steps
            .iter()
            .map(|step| Interpreter::new(rules).play(&start, step).ok())
            .collect::<Option<Vec<_>>>()?;
        let can_attack = |position: &Position| {
            position
                .pieces()
                .any(|(_, piece)| piece.owner == player && !rules.pieces[piece.kind].moves.is_empty())
        };
        let only_rearranges =
            |after: &Position| after.chain.is_none() && after.stores == start.stores && !can_attack(after);
        let asks_what_was_captured = super::all_goals(rules)
            .any(|goal| goal.has_part(&|part| matches!(part, zrf_rules::Goal::Captured(_))));
        let captures_own = |after: &Position| after.taken.iter().all(|piece| piece.owner == player);
        outcomes
            .iter()
            .all(|after| only_rearranges(after) && (!asks_what_was_captured || captures_own(after)))
            .then_some(Self { player, start, outcomes })
    }
}

/// The one of some texts that `(value)` selects. Each distinct text is written once.
fn by_outcome(texts: Vec<String>) -> String {
    let mut distinct: Vec<&String> = Vec::new();
    let mut index_of = |text| {
        distinct.extend((!distinct.contains(&text)).then_some(text));
        distinct.iter().take_while(|&&known| known != text).count()
    };
    let indices: Vec<_> = texts.iter().map(&mut index_of).collect();
    match distinct[..] {
        [only] => only.clone(),
        _ => format!(
            "(arrayValue (array {}) index:(arrayValue (array {}) index:(value)))",
            list(distinct),
            list(indices)
        ),
    }
}

impl Writer<'_> {
    pub(super) fn opening_move(&self, OpeningDraw { player, start, outcomes }: &OpeningDraw) -> String {
        let column =
            |text_of: &dyn Fn(&Position) -> String| by_outcome(outcomes.iter().map(text_of).collect());
        let mut actions = vec!["(move Pass)".to_owned()];
        for (site, &square) in self.board.squares.iter().enumerate() {
            if outcomes.iter().all(|after| after.squares[square] == start.squares[square]) {
                continue;
            }
            let id = |after: &Position| {
                after.squares[square].and_then(|piece| self.pieces.id(piece.owner, piece.kind))
            };
            let what = column(&|after| {
                id(after).map_or("-1".into(), |id| self.pieces.text(View::absolute(*player), id))
            });
            let state = column(&|after| {
                self.pieces.state(after.squares[square].map_or(0, |piece| piece.attributes)).to_string()
            });
            let state = if state == "0" { String::new() } else { format!(" state:{state}") };
            // Ludii adds nothing for the piece -1.
            let add = when(&boolean(what != "-1"), &format!("(add (piece {what}{state}) (to {site}))"));
            actions.extend([format!("(remove {site})"), add]);
        }
        if self.needs.last_move {
            let site = |square: Option<Square>| {
                square
                    .and_then(|square| self.board.sites[square])
                    .map_or("-1".into(), |site| site.to_string())
            };
            actions.extend([
                set_var(LAST_FROM, column(&|after| site(after.last_from))),
                set_var(LAST_TO, column(&|after| site(after.last_to))),
            ]);
        }
        let body = format!(
            "(forEach Value (array {{(value Random (range 0 {}))}}) (append {}))",
            outcomes.len() - 1,
            together(actions)
        );
        self.define("DrawSetup", "Sets up one of the starting positions, at random.", &body, &[])
    }
}
