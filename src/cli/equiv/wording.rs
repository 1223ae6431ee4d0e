//! The sentences that the text and the JSON share.

use std::collections::BTreeSet;

use zrf::{
    Move, Outcome,
    internals::engine::game::Game,
    internals::{
        engine::game::Event,
        equiv::{
            Attempt, Cause, Difference, Example, FailedObligation, Gap, Halt, Method, Obstacle, Proof, Role,
            Rule, SIDES, Side, Topic,
        },
    },
    ir::Rules,
    ir::{Ignored, RuleKind},
    wording::{counted, grouped},
};

/// Squares of a position that are told one by one.
const TOLD_SQUARES: usize = 8;

const CAVEAT: &str = "One side keeps hidden state that the other does not, or keeps it in another way. So a third \
    repetition, which is a draw on both sides, may fall at a different moment. That cannot change who can force a win.";

pub(in crate::cli) fn caveat(has_hidden_state: bool, ignored: Ignored) -> Option<&'static str> {
    (has_hidden_state && !ignored.has(RuleKind::Repetition)).then_some(CAVEAT)
}

pub(super) fn proof(proof: &Proof) -> String {
    match proof {
        Proof::Walk { positions } => {
            format!("all {} pairs of positions that can be reached agree", grouped(positions))
        }
        Proof::Rules(attempt) => {
            format!("{}, and so do the setup, turn order, priorities, options and goals", agreed(attempt))
        }
    }
}

pub(super) fn agreed(attempt: &Attempt) -> String {
    let moves = format!("{} of ground moves", counted(attempt.paired_moves, "pair"));
    let blocks = format!("{} of blocks", counted(attempt.paired_blocks, "pair"));
    match (attempt.method, attempt.paired_moves) {
        (Method::Reach | Method::ReachByType | Method::Marks, _) => {
            format!("{moves} agree over all that can stand on each square")
        }
        (Method::Bisimulation, 0) => format!("{blocks} agree as programs"),
        (Method::Bisimulation, _) => format!("{blocks} agree as programs, {moves} agree on any board"),
    }
}

pub(super) fn halt(halt: Halt) -> &'static str {
    match halt {
        Halt::Time => "the proof ran out of time",
        Halt::Memory => "the proof grew too large",
    }
}

pub(super) fn obstacle(obstacle: Obstacle) -> &'static str {
    match obstacle {
        Obstacle::OtherSteps => {
            "Some steps or chances differ, but the other side may come to the same by other steps."
        }
        Obstacle::LargeBoard => "The board has too many squares to be compared in this time.",
        Obstacle::UntriedMatchings => {
            "The games differ under each matching that was tried, but there are others. --map can name the right one."
        }
    }
}

pub(in crate::cli) fn rule(rules: [&Rules; 2], rule: &Rule) -> String {
    let piece = |side: Side, kind| &rules[side].names.pieces[kind];
    match rule.topic {
        Topic::Setup => "the setup".into(),
        Topic::TurnOrder => "the turn order".into(),
        Topic::Chances => "the chances of a random player".into(),
        Topic::Option(name) => format!("the option \"{name}\""),
        Topic::Store(side, owner, kind) => {
            format!("the store of {} {} in {side:?}", &rules[side].names.players[owner], piece(side, kind))
        }
        Topic::Moves(side, kind) => format!("a move of {} in {side:?}", piece(side, kind)),
        Topic::Royalty(side, kind) => {
            format!("that {} may not be left attacked in {side:?}", piece(side, kind))
        }
        Topic::Goal(side) => format!("a goal of {side:?}"),
        Topic::Repetition => "the moment at which a repetition falls".into(),
        Topic::MoveLimit(side) => {
            let limit = rules[side].unplayed.move_limit.as_ref();
            format!(
                "the draw after {} moves without progress in {side:?}",
                limit.map_or(0, |limit| limit.moves)
            )
        }
    }
}

pub(in crate::cli) fn cause(rules: [&Rules; 2], doubt: &FailedObligation) -> String {
    match (doubt.cause, &doubt.example) {
        (Cause::Differs, None) => "it is not the same, but that may never show in play".into(),
        (Cause::Differs, Some(found)) => {
            format!(
                "it differs in a position that may not be reachable{}",
                example(rules[doubt.rule.topic.side()], found)
            )
        }
        (Cause::TooLarge, _) => {
            "the block is too large to unroll, and the other side has no such program".into()
        }
        (Cause::TooHard, _) => "the solver gave up on it".into(),
        (Cause::HiddenState, _) => {
            "a repetition wins or loses, and one side tells positions apart that the other \
            does not; `--ignore repetition` leaves it out"
                .into()
        }
        (Cause::NotModelled, _) if doubt.rule.topic == Topic::Repetition => {
            "a repetition wins or loses, and the way \
            in which Fairy-Stockfish counts it is not modelled; `--ignore repetition` leaves it out"
                .into()
        }
        (Cause::NotModelled, _) => {
            "move limits are not modelled, and the other side does not have the same; \
            `--ignore move-limit` leaves them out"
                .into()
        }
    }
}

fn example(rules: &Rules, example: &Example) -> String {
    let names = &rules.names;
    let told = example.squares.iter().take(TOLD_SQUARES).map(|(square, contents)| {
        let owners: BTreeSet<_> = contents.iter().flatten().map(|piece| piece.owner).collect();
        let kinds: BTreeSet<_> = contents.iter().flatten().map(|piece| piece.kind).collect();
        let owner = owners.first().filter(|_| owners.len() == 1).map(|&owner| &names.players[owner]);
        let kind = kinds.first().filter(|_| kinds.len() == 1).map_or("piece", |&kind| &names.pieces[kind]);
        let piece = (!kinds.is_empty())
            .then(|| owner.map_or(format!("any {kind}"), |owner| format!("{owner} {kind}")));
        let options: Vec<_> =
            contents.contains(&None).then(|| "empty".into()).into_iter().chain(piece).collect();
        format!("{} {}", &names.squares[*square], options.join(" or "))
    });
    let more = (example.squares.len() > TOLD_SQUARES).then(|| "…".into());
    let last_move = example.last_move.map(|(from, to)| match from {
        Some(from) => format!("and then {} - {}", &names.squares[from], &names.squares[to]),
        None => format!("and then a drop on {}", &names.squares[to]),
    });
    let parts: Vec<_> = told.chain(more).chain(last_move).collect();
    if parts.is_empty() { String::new() } else { format!(" ({})", parts.join(", ")) }
}

pub(super) fn role(role: Role) -> String {
    let words = match role {
        Role::Prepares(number) => {
            return format!("made step {}, after which a piece's hidden state differs", number + 1);
        }
        Role::Makes => "makes the move",
        Role::MakesInstead => "makes the other move",
        Role::IsUnlike => "is this side's own block for that piece",
        Role::MakesInVain => "makes it too, but it is not legal",
        Role::Outranks => "makes a move of higher priority",
        Role::GivesCheck => "would give check",
        Role::Ends => "ends the game",
    };
    words.into()
}

pub(super) fn result(game: &Game) -> String {
    game.outcome().map_or("ongoing".into(), ToString::to_string)
}

/// What only one side has.
pub(in crate::cli) fn gap(difference: &Difference) -> String {
    let games = &difference.games;
    let text = |side: Side, step: &Move| games[side].notation(step);
    let each = |say: &dyn Fn(&Game) -> String| format!("in A, {}; in B, {}", say(&games[0]), say(&games[1]));
    let state = |game: &Game| match (game.outcome(), game.position().chain) {
        (Some(Outcome::Draw), _) => "it is a draw".into(),
        (Some(outcome), _) => outcome.to_string(),
        (None, Some(_)) => format!("{} goes on with the same piece", game.player_to_move()),
        (None, None) => format!("{} is to move", game.player_to_move()),
    };
    match &difference.gap {
        Gap::Move { side, step, instead: None } => format!("only {side:?} has `{}`", text(*side, step)),
        Gap::Move { side, step, instead: Some(other) } => {
            let (own, others) = (text(*side, step), text(side.other(), other));
            format!(
                "{side:?} has `{own}`, where {:?} has `{others}`: then {}",
                side.other(),
                boards(difference)
            )
        }
        Gap::Turn | Gap::Result => each(&state),
        Gap::Repetition([true, true]) => format!("on the third repetition, {}", each(&state)),
        Gap::Repetition([is_a, _]) => {
            let side = if *is_a { Side::A } else { Side::B };
            format!("only {side:?} counts a third repetition: {}", each(&state))
        }
        Gap::Chances => {
            let count = |game: &Game| {
                format!("{} picks from {}", game.player_to_move(), counted(game.legal_moves().len(), "move"))
            };
            format!("the chances differ: {}", each(&count))
        }
        Gap::Board => boards(difference),
    }
}

fn boards(Difference { games, squares, .. }: &Difference) -> String {
    let told = squares.iter().take(TOLD_SQUARES).map(|squares| {
        let [a, b] = SIDES.map(|side| {
            let (names, (square, piece)) = (&games[side].rules().names, squares[side]);
            let piece =
                piece.map(|piece| format!("{} {}", &names.players[piece.owner], &names.pieces[piece.kind]));
            (&names.squares[square], piece.unwrap_or("nothing".into()))
        });
        let other = if a.0 == b.0 { String::new() } else { format!(" on {}", b.0) };
        format!("{} has {} in A and {}{other} in B", a.0, a.1, b.1)
    });
    let more = squares.len().checked_sub(TOLD_SQUARES + 1).map(|more| format!("and {} more", more + 1));
    told.chain(more).collect::<Vec<_>>().join("; ")
}

/// The steps of a game, each with its move number.
pub(in crate::cli) fn steps(game: &Game) -> Vec<(usize, String)> {
    let steps = game.numbered_history().filter_map(|(number, _, event)| match event {
        Event::Step(step) => Some((number, game.notation(step))),
        Event::Edits(_) => None,
    });
    steps.collect()
}
