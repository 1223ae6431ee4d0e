//! Each showcase sample against its direct generator: the same next positions, and the same result.
//!
//! `ZRF_POSITIONS=100000 cargo test --release agreement -- --nocapture` makes a long run, and counts the rare rules.

use std::collections::BTreeMap;

use fastrand::Rng;
use zrf::{Game, RuleFile};
use zrf_sample_oracles::{
    Board, Gladiatrix, IChess, KungFu, Position, Rules, Side, Successor, Wuxia, can_be_answered,
};

use super::{game_on, random_boards::random_board, tracked_board::TrackedBoard};
use crate::support::{Playing, sample};

const WHOLE_GAME_STEPS: usize = 600;
const STEPS_FROM_A_RANDOM_POSITION: usize = 16;

#[test]
fn kung_fu() {
    compare(&KungFu, 1_000);
}

#[test]
fn gladiatrix() {
    compare(&Gladiatrix { has_kwaggas: false }, 1_000);
}

#[test]
fn gladiatrix_with_kwaggas() {
    compare(&Gladiatrix { has_kwaggas: true }, 1_000);
}

#[test]
fn i_chess() {
    compare(&IChess, 1_000);
}

#[test]
fn wuxia() {
    compare(&Wuxia, 2_000);
}

/// The board, and whether a Hero is waiting to answer.
type View = (Board, bool);

struct Comparison<'r> {
    rules: &'r dyn Rules,
    blank: TrackedBoard,
    random: Rng,
    positions: usize,
    /// How often each rare rule was played, and each kind of ending reached.
    played: BTreeMap<String, usize>,
}

fn compare(rules: &dyn Rules, quick_positions: usize) {
    let wanted = std::env::var("ZRF_POSITIONS").map_or(quick_positions, |count| count.parse().unwrap());
    let (file, title) = rules.sample();
    let blank = TrackedBoard::new(&sample(file), title);
    let mut run =
        Comparison { rules, blank, random: Rng::with_seed(1), positions: 0, played: BTreeMap::new() };

    let start =
        Game::new(zrf::Rules::load(RuleFile::open(sample(file)).unwrap().variant(title).unwrap()).unwrap())
            .unwrap();
    while run.positions < wanted / 3 {
        run.play(start.clone(), rules.start(), WHOLE_GAME_STEPS);
    }
    while run.positions < wanted || !run.unseen().is_empty() && run.positions < 10 * wanted {
        let board = random_board(rules, &mut run.random);
        if !rules.is_in_check(&board, Side::Black) {
            run.play(game_on(rules, &board), Position::new(board), STEPS_FROM_A_RANDOM_POSITION);
        }
    }

    println!("{title}: {} positions, {:#?}", run.positions, run.played);
    assert_eq!(run.unseen(), [""; 0], "these rules were never played");
}

impl Comparison<'_> {
    fn play(&mut self, mut game: Game, mut position: Position, steps: usize) {
        let mut tracked_board = self.blank.set_up_from(&game);
        let mut occurrences = BTreeMap::new();
        let mut history = Vec::new();
        for _ in 0..steps {
            self.positions += 1;
            tracked_board.assert_matches(&game);
            assert_eq!(sample_view(&tracked_board), view(&position), "after {history:?}");
            let expected = self.rules.legal(&position);
            let occurrence =
                occurrences.entry((view(&position), position.side, position.preliminaries)).or_insert(0);
            *occurrence += 1;

            let (result, ending) = match self.rules.winner(&position) {
                Some(winner) if expected.is_empty() => (format!("{winner:?} wins"), "end by a win"),
                _ if expected.is_empty() => ("draw".into(), "end by stalemate"),
                _ if *occurrence == 3 => ("draw".into(), "end by repetition"),
                _ => ("ongoing".into(), ""),
            };
            assert_eq!(game.result(), result, "in {position:?} after {history:?}");
            if !ending.is_empty() {
                return self.count(ending);
            }

            assert_eq!(game.player_to_move(), format!("{:?}", position.side));
            let mut actual: Vec<_> = game
                .list()
                .into_iter()
                .map(|text| (sample_view(&tracked_board.after(&text)), text))
                .collect();
            actual.sort();
            let mut views: Vec<_> = expected.iter().map(|next| view(&next.position)).collect();
            views.sort();
            if !actual.iter().map(|(view, _)| view).eq(&views) {
                let extra: Vec<_> =
                    actual.iter().filter(|(view, _)| !views.contains(view)).map(|(_, text)| text).collect();
                panic!(
                    "{} moves for {}, with {extra:?} wrong, in {position:?} after {history:?}",
                    actual.len(),
                    views.len()
                );
            }

            let next = self.choose(expected);
            next.rules.iter().for_each(|rule| self.count(rule));
            position = next.position;
            let (_, text) = actual.swap_remove(views.binary_search(&view(&position)).unwrap());
            (game, tracked_board) = (game.after(&[&text]), tracked_board.after(&text));
            history.push(text);
            // Wuxia's captor must now take the answer's token away, which is no part of the rules.
            if tracked_board.off_grid.contains_key("answer") && game.outcome().is_none() {
                assert_eq!(game.list(), ["x answer"]);
                (game, tracked_board) = (game.after(&["x answer"]), tracked_board.after("x answer"));
            }
        }
    }

    fn unseen(&self) -> Vec<String> {
        let rules = self.rules.rare_rules().into_iter().chain(["end by a win".into()]);
        rules.filter(|rule| !self.played.contains_key(rule)).collect()
    }

    fn count(&mut self, rule: &str) {
        *self.played.entry(rule.into()).or_default() += 1;
    }

    /// Any move, or the one with the rarest rule, or one that lets the opponent play a rare rule.
    fn choose(&mut self, mut moves: Vec<Successor>) -> Successor {
        self.random.shuffle(&mut moves);
        let rarity = |next: &Successor| {
            next.rules
                .iter()
                .map(|rule| self.played.get(rule).copied().unwrap_or(0))
                .min()
                .unwrap_or(usize::MAX)
        };
        let rarity_with_replies = |next: &Successor| {
            // Testing every reply for check would cost most of the run, so only the rarest legal one is looked for.
            let mut replies = self.rules.moves(&next.position);
            replies.sort_by_cached_key(rarity);
            let is_legal =
                |reply: &&Successor| !self.rules.is_in_check(&reply.position.board, next.position.side);
            let after = replies
                .iter()
                .find(is_legal)
                .map_or(self.played.get("end by a win").copied().unwrap_or(0), rarity);
            after.min(rarity(next))
        };
        match self.random.u8(..8) {
            0 => moves.into_iter().min_by_key(rarity_with_replies),
            1..=3 => moves.into_iter().min_by_key(rarity),
            _ => moves.pop(),
        }
        .unwrap()
    }
}

fn view(position: &Position) -> View {
    (position.board.clone(), position.capture.as_ref().is_some_and(can_be_answered))
}

/// Reads Wuxia's clocks and fallen squares. The other samples have nothing beside the board.
fn sample_view(tracked_board: &TrackedBoard) -> View {
    let mut board = tracked_board.board.clone();
    for piece in board.values_mut() {
        if piece.kind == "Secret-Hero" {
            piece.kind = "Pawn";
        }
        let token = tracked_board
            .off_grid
            .iter()
            .find(|(square, token)| square.starts_with("clock") && token.side != piece.side);
        piece.frozen_turns *= token.map_or(0, |(_, token)| if token.kind == "Fading-Strike" { 1 } else { 2 });
    }
    (board, tracked_board.off_grid.keys().any(|square| square.starts_with("fallen")))
}
