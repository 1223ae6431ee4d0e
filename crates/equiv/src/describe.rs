//! Puts rules, counterexamples and failed obligations into words.
//!
//! The phrases begin in lower case and have no full stop, so that they fit into the caller's sentences. `side_names`
//! is what to call the two rule sets, such as [`Side::NAMES`].

use std::collections::BTreeSet;

use zrf_base::diagnostic::counted;
use zrf_engine::game::{Event, Game};
use zrf_engine::notation::display_text;
use zrf_rules::{
    RepetitionRule, RuleKind, Rules,
    interpreter::{Effect, Move, Outcome, Piece},
};

use crate::{Cause, Counterexample, Example, FailedObligation, Mismatch, Rule, SIDES, Side, Topic};

/// Squares of a position that are described one by one.
const MAX_DESCRIBED_SQUARES: usize = 8;

/// A step of a counterexample, as a move list shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NumberedStep {
    /// The move number, which the steps of one round share.
    pub number: usize,
    /// The step in Zillions' notation.
    pub notation: String,
    /// The same without the codes that set attributes, for a person to read.
    pub plain: String,
}

impl Rule {
    /// A noun phrase, such as "a move of Knight in A".
    pub fn describe(&self, rules: [&Rules; 2], side_names: [&str; 2]) -> String {
        let own_rules = rules[self.topic.side()];
        let (names, side) = (&own_rules.names, side_names[self.topic.side()]);
        match self.topic {
            Topic::Setup => "the setup".into(),
            Topic::TurnOrder => "the turn order".into(),
            Topic::Chances => "the chances of a random player".into(),
            Topic::Option(name) => format!("the option \"{name}\""),
            Topic::Store(_, owner, kind) => {
                format!("the store of {} {} in {side}", &names.players[owner], &names.pieces[kind])
            }
            Topic::Moves(_, kind) => format!("a move of {} in {side}", &names.pieces[kind]),
            Topic::Royalty(_, kind) => {
                format!("that {} may not be left attacked in {side}", &names.pieces[kind])
            }
            Topic::Goal(_) => format!("a goal of {side}"),
            Topic::Repetition => "the moment at which a repetition falls".into(),
            Topic::MoveLimit(_) => format!("the move limit of {side}"),
            Topic::Teams => "the teams".into(),
            Topic::Restriction(_) => format!("a rule of {side} that forbids moves"),
            Topic::ExtraTurn(_) => format!("the extra turn of {side}"),
        }
    }
}

impl FailedObligation {
    /// A clause that says why the rule was not proved the same.
    pub fn describe_cause(&self, rules: [&Rules; 2]) -> String {
        let text = match (self.cause, &self.example) {
            (Cause::Differs, Some(example)) => {
                let conditions = example_conditions(rules[self.rule.topic.side()], example).join(", ");
                let detail = if conditions.is_empty() { conditions } else { format!(" ({conditions})") };
                return format!("it differs in a position that may not be reachable{detail}");
            }
            (Cause::Differs, None) => "it is not the same, but that may never show in play",
            (Cause::TooLarge, _) => {
                "the block is too large to unroll, and the other side has no such program"
            }
            (Cause::TooHard, _) => "the solver gave up on it",
            (Cause::HiddenState, _) => {
                "a repetition can decide the game, and one side tells positions apart that the other does not"
            }
        };
        text.into()
    }

    /// The kind of rule that, if it were ignored, would remove this obligation.
    pub fn ignorable_as(&self) -> Option<RuleKind> {
        self.rule.topic.ignorable_as()
    }
}

/// What must hold in the position, such as "a3 White Pawn" and "b4 empty".
fn example_conditions(rules: &Rules, example: &Example) -> Vec<String> {
    let squares = &rules.names.squares;
    let mut conditions = Vec::new();
    for (square, contents) in example.squares.iter().take(MAX_DESCRIBED_SQUARES) {
        conditions.push(format!("{} {}", &squares[*square], describe_contents(rules, contents)));
    }
    if example.squares.len() > MAX_DESCRIBED_SQUARES {
        conditions.push("…".into());
    }
    match example.last_move {
        Some((Some(from), to)) => conditions.push(format!("and then {} - {}", &squares[from], &squares[to])),
        Some((None, to)) => conditions.push(format!("and then a drop on {}", &squares[to])),
        None => {}
    }
    conditions
}

/// Sums up what may stand on a square, such as "empty or any Pawn".
fn describe_contents(rules: &Rules, contents: &BTreeSet<Option<Piece>>) -> String {
    let mut alternatives = Vec::new();
    if contents.contains(&None) {
        alternatives.push("empty".to_owned());
    }
    let pieces = || contents.iter().flatten();
    if let Some(first) = pieces().next() {
        let has_one_owner = pieces().all(|piece| piece.owner == first.owner);
        let has_one_type = pieces().all(|piece| piece.kind == first.kind);
        let owner = if has_one_owner { &rules.names.players[first.owner] } else { "any" };
        let kind = if has_one_type { &rules.names.pieces[first.kind] } else { "piece" };
        alternatives.push(format!("{owner} {kind}"));
    }
    alternatives.join(" or ")
}

impl Counterexample {
    /// A clause that says what differs at the end of the game, such as "only A has `Knight b1 - c3`".
    pub fn summary(&self, side_names: [&str; 2]) -> String {
        self.summary_with(side_names, plain_notation)
    }

    /// [`summary`](Self::summary), with the steps as a move list on screen gives them.
    pub fn summary_for_players(&self, side_names: [&str; 2]) -> String {
        self.summary_with(side_names, shown_text)
    }

    fn summary_with(&self, side_names: [&str; 2], text: fn(&Game, &Move) -> String) -> String {
        let on_each_side = |describe: fn(&Game) -> String| {
            SIDES.map(|side| format!("in {}, {}", side_names[side], describe(&self.games[side]))).join("; ")
        };
        match &self.mismatch {
            Mismatch::Move { side, step, instead } => {
                let (name, own) = (side_names[*side], text(&self.games[*side], step));
                let Some(instead) = instead else { return format!("only {name} has `{own}`") };
                let (other_name, other) =
                    (side_names[side.other()], text(&self.games[side.other()], instead));
                let squares = self.describe_squares(side_names);
                format!("{name} has `{own}`, where {other_name} has `{other}`: then {squares}")
            }
            Mismatch::Turn | Mismatch::Result => on_each_side(describe_status),
            Mismatch::Repetition([true, true]) => {
                format!("on the {}, {}", repetition_of(&self.games[Side::A]), on_each_side(describe_status))
            }
            Mismatch::Repetition([is_repeated_in_a, _]) => {
                let side = if *is_repeated_in_a { Side::A } else { Side::B };
                let repetition = repetition_of(&self.games[side]);
                format!("only {} counts a {repetition}: {}", side_names[side], on_each_side(describe_status))
            }
            Mismatch::Chances => format!("the chances differ: {}", on_each_side(describe_choice)),
            Mismatch::Board => self.describe_squares(side_names),
        }
    }

    /// The steps that lead to the mismatch, in the names of one side.
    pub fn steps(&self, side: Side) -> Vec<NumberedStep> {
        let game = &self.games[side];
        let steps = game.numbered_history().filter_map(|(number, _, event)| match event {
            Event::Step(step) => Some(NumberedStep {
                number,
                notation: game.notation(step),
                plain: plain_notation(game, step),
            }),
            Event::Edits(_) => None,
        });
        steps.collect()
    }

    /// Those steps as a move list on screen gives them.
    pub fn steps_for_players(&self, side: Side) -> Vec<String> {
        let game = &self.games[side];
        let texts = game.history().filter_map(|(before, event)| match event {
            Event::Step(step) => Some(display_text(game.rules(), before, step)),
            Event::Edits(_) => None,
        });
        texts.collect()
    }

    fn describe_squares(&self, [name_a, name_b]: [&str; 2]) -> String {
        let mut clauses = Vec::new();
        for contents in self.differing_squares.iter().take(MAX_DESCRIBED_SQUARES) {
            let names = self.games.each_ref().map(|game| &game.rules().names);
            let [square_a, square_b] = SIDES.map(|side| &names[side].squares[contents[side].square]);
            let [piece_a, piece_b] = SIDES.map(|side| match contents[side].piece {
                Some(piece) => {
                    format!("{} {}", &names[side].players[piece.owner], &names[side].pieces[piece.kind])
                }
                None => "nothing".into(),
            });
            let on_square_b = if square_a == square_b { String::new() } else { format!(" on {square_b}") };
            clauses
                .push(format!("{square_a} has {piece_a} in {name_a} and {piece_b}{on_square_b} in {name_b}"));
        }
        if self.differing_squares.len() > MAX_DESCRIBED_SQUARES {
            clauses.push(format!("and {} more", self.differing_squares.len() - MAX_DESCRIBED_SQUARES));
        }
        clauses.join("; ")
    }
}

fn plain_notation(game: &Game, step: &Move) -> String {
    let mut step = step.clone();
    step.effects.retain(|(_, effect)| !matches!(effect, Effect::SetAttribute(..)));
    game.notation(&step)
}

/// What a repetition is called in this game.
fn repetition_of(game: &Game) -> &'static str {
    if game.rules().repetition.times == Some(RepetitionRule::THREEFOLD) {
        "third repetition"
    } else {
        "repetition"
    }
}

fn describe_status(game: &Game) -> String {
    match (game.outcome(), game.position().chain) {
        (Some(Outcome::Draw), _) => "it is a draw".into(),
        (Some(outcome), _) => outcome.to_string(),
        (None, Some(_)) => format!("{} goes on with the same piece", game.player_to_move()),
        (None, None) => format!("{} is to move", game.player_to_move()),
    }
}

fn describe_choice(game: &Game) -> String {
    format!("{} picks from {}", game.player_to_move(), counted(game.legal_moves().len(), "move"))
}

fn shown_text(game: &Game, step: &Move) -> String {
    display_text(game.rules(), game.position(), step)
}
