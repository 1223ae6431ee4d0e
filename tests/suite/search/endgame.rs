//! Endgame tables, against published figures and against a plain solver on the reference interpreter.

use std::{collections::HashMap, sync::Arc};

use zrf::{
    Game, Result, RuleFile, Rules,
    ir::{
        self, PieceType,
        interpreter::{Interpreter, Piece, Position},
    },
    search::endgame::{Resources, Summary, Tablebase},
};

use crate::support::sample;

const ONE_THREAD: Resources = Resources { memory: 1 << 30, on_each_thread: &|job| job(), report: &|_| {} };
const KING: &str = "[pieces.King]\nroyal = true\nstart = 'a1'\nmoves = 'K'\n";

fn native(body: &str) -> Arc<ir::Rules> {
    let file = RuleFile::from_text("game.toml", &format!("format = 2\ntitle = 'Test'\n{body}")).unwrap();
    Rules::load(file.default_variant()).unwrap().ir().clone()
}

fn kinds(rules: &ir::Rules, names: &str) -> Vec<PieceType> {
    names.split_whitespace().map(|name| rules.names.pieces.get(name).unwrap()).collect()
}

fn solve(rules: &Arc<ir::Rules>, first: &str, second: &str) -> Result<Summary> {
    Tablebase::new(rules.clone(), None)?.solve([&kinds(rules, first), &kinds(rules, second)], ONE_THREAD)
}

/// The wins, draws and losses, and the whole moves of both sides in the longest win.
type Figures = ([u64; 3], Option<usize>);

/// Each whole move from a position, as the position that it leads to.
fn successors(interpreter: &Interpreter, position: &Position) -> Vec<Position> {
    let steps = interpreter.status(position, None).unwrap().moves;
    let after = steps.iter().map(|step| interpreter.play(position, step).unwrap());
    after
        .flat_map(|next| if next.chain.is_some() { successors(interpreter, &next) } else { vec![next] })
        .collect()
}

/// Solves the whole graph of positions by going over it again and again. No two of the pieces are alike.
fn plainly(rules: &ir::Rules, first: &str, second: &str) -> Figures {
    let (interpreter, sides) = (Interpreter::new(rules), rules.sides().collect::<Vec<_>>());
    let mut empty = Position::start(rules);
    empty.squares.values_mut().for_each(|content| *content = None);
    empty.last_mover = Some(sides[1]);
    let mut positions = vec![empty];
    for (&side, names) in sides.iter().zip([first, second]) {
        for kind in kinds(rules, names) {
            let with_piece = |position: &Position| {
                let is_free = |&square: &_| position.squares[square].is_none();
                let placed = |square| {
                    let mut placed = position.clone();
                    placed.squares[square] = Some(Piece::new(rules, side, kind));
                    placed
                };
                rules.board.live_squares().filter(is_free).map(placed).collect::<Vec<_>>()
            };
            positions = positions.iter().flat_map(with_piece).collect();
        }
    }
    positions.retain(|position| {
        !interpreter.is_in_check(position, sides[1], &rules.roles[sides[1]].royal).unwrap()
    });
    let roots = positions.len();
    let mut ids: HashMap<_, _> = positions.iter().cloned().zip(0..).collect();
    let (mut edges, mut results) = (Vec::<Vec<usize>>::new(), Vec::new());
    while let Some(position) = positions.get(edges.len()).cloned() {
        let outcome = interpreter.status(&position, None).unwrap().outcome;
        results.push(outcome.map(|outcome| (outcome.sign_for(rules, sides[0]), 0)));
        let id_of = |next: Position| {
            let next = Position { last_from: None, last_to: None, taken: Vec::new(), ..next };
            *ids.entry(next).or_insert_with_key(|next| {
                positions.push(next.clone());
                positions.len() - 1
            })
        };
        edges.push(successors(&interpreter, &position).into_iter().map(id_of).collect());
    }
    for distance in 1.. {
        let known = results.clone();
        for id in (0..known.len()).filter(|&id| known[id].is_none()) {
            let sign = if rules.turns[positions[id].turn].player == sides[0] { 1 } else { -1 };
            let signs = || edges[id].iter().map(|&next| known[next].map(|(sign, _)| sign));
            if signs().any(|next| next == Some(sign)) {
                results[id] = Some((sign, distance));
            } else if signs().all(|next| next == Some(-sign)) {
                results[id] = Some((-sign, distance));
            }
        }
        if results == known {
            break;
        }
    }
    let with_sign = |sign| {
        results[..roots].iter().map(|result| result.unwrap_or((0, 0))).filter(move |result| result.0 == sign)
    };
    ([1, 0, -1].map(|sign| with_sign(sign).count() as u64), with_sign(1).map(|(_, distance)| distance).max())
}

#[track_caller]
fn assert_solved_alike(body: &str, first: &str, second: &str) {
    let rules = native(body);
    let Summary { wins, draws, losses, longest_win } = solve(&rules, first, second).unwrap();
    let line = longest_win.unwrap();
    let (interpreter, mut position, mut moves) = (Interpreter::new(&rules), line.start, 0);
    for step in &line.steps {
        position = interpreter.play(&position, step).unwrap();
        moves += usize::from(position.chain.is_none());
    }
    assert_eq!(([wins, draws, losses], Some(moves)), plainly(&rules, first, second));
    assert!(moves > 2, "{moves} moves show nothing");
}

#[test]
fn the_endings_of_chess_have_their_published_figures() {
    let game = Game::open(sample("chess.zrf")).unwrap();
    let figures = |first| {
        let Summary { wins, draws, losses, longest_win } = solve(game.rules().ir(), first, "King").unwrap();
        (wins, draws, losses, longest_win.map(|line| line.moves))
    };
    assert_eq!(figures("King Queen"), (144_508, 0, 0, Some(10)));
    assert_eq!(figures("King Rook"), (175_168, 0, 0, Some(16)));
    assert_eq!(figures("King Pawn"), (124_960, 38_368, 0, Some(28)));
    assert_eq!(figures("King Knight"), (0, 205_496, 0, None));
}

#[test]
fn captures_lead_to_smaller_tables() {
    let pieces = "[pieces.Rook]\nstart = 'b1'\nmoves = 'R'\n[pieces.Wazir]\nstart = 'c1'\nmoves = 'W'\n";
    assert_solved_alike(&format!("[board]\nfiles = 3\nranks = 4\n{KING}{pieces}"), "King Rook", "King Wazir");
}

#[test]
fn a_move_to_one_side_leaves_no_symmetry() {
    let piece = "[pieces.Hook]\nstart = 'b1'\nmoves = 'WlRfF'\n";
    assert_solved_alike(&format!("[board]\nfiles = 4\nranks = 4\n{KING}{piece}"), "King Hook", "King");
}

#[test]
fn tables_that_lead_to_each_other_by_drops_are_solved_together() {
    let piece = "[pieces.Rook]\nstart = 'c1'\nmoves = 'R'\ndrops = 'anywhere'\n";
    let body = format!("[board]\nfiles = 3\nranks = 4\n[hands]\ncaptures = 'captor'\n{KING}{piece}");
    assert_solved_alike(&body, "King Rook", "King");
}

#[test]
fn a_chain_of_captures_is_one_move() {
    let jump = "{ legs = [{ step = 'n', do = 'capture' }, { step = 'n', onto = 'empty' }], symmetry = 'full', kind = 'jump', then = 'jump' }";
    let piece = |name, start| format!("[pieces.{name}]\nstart = '{start}'\nmoves = ['mW', {jump}]\n");
    let body = format!(
        "stalemate = 'loss'\n[board]\nfiles = 3\nranks = 5\n{}{}",
        piece("Man", "a1"),
        piece("Twin", "b1")
    );
    assert_solved_alike(&body, "Man Twin", "Man");
}

#[test]
fn an_ending_with_en_passant_is_refused() {
    let game = Game::open(sample("chess.zrf")).unwrap();
    let error = solve(game.rules().ir(), "King Pawn", "King Pawn").err().unwrap();
    assert!(error.to_string().contains("depends on the one before it") && error.span().is_some(), "{error}");
}

#[test]
fn a_pawn_that_has_not_moved_counts_and_the_piece_that_shuffles_does_not() {
    let game = Game::open(sample("native/chess960.toml")).unwrap();
    let Summary { wins, draws, .. } = solve(game.rules().ir(), "King Pawn", "King").unwrap();
    assert_eq!((wins, draws), (124_960, 38_368));
}

#[test]
fn a_general_stays_in_its_palace() {
    let game = Game::open(sample("native/xiangqi.toml")).unwrap();
    let Summary { wins, draws, losses, .. } = solve(game.rules().ir(), "General", "General").unwrap();
    assert_eq!((wins, draws, losses), (0, 9 * 6, 0));
}
