//! `zrf::session`, driven directly. Time is a counter that advances each time it is read.

use std::{cell::Cell, num::NonZeroUsize, time::Duration};

use zrf::{
    Budget, Game,
    ir::Player,
    search::{Computer, Method},
    session::{Clock, MoveAttempt, NextActor, Seat, Session, TimeControl, Viewer},
};

use crate::support::{Playing, Toy};

/// One square in any direction, without capturing.
const ROVER: &str =
    "(n (verify empty?) add) (e (verify empty?) add) (s (verify empty?) add) (w (verify empty?) add)";

fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

/// Runs `work` with a clock that advances by a millisecond at each reading, and returns the number of readings.
fn counting(work: impl FnOnce(Budget)) -> u64 {
    let readings = Cell::new(0);
    let clock = || ms(readings.replace(readings.get() + 1));
    work(Budget::with_clock(&clock, Duration::MAX));
    readings.get()
}

/// Each side has a choice of two moves, and White wins on a3.
fn race() -> Toy {
    let toy = Toy::new("White A a1, Black A c1").moves("A", "(n add) (e add)");
    toy.with("(win-condition (White) (absolute-config A (a3)))")
}

/// White's A runs to d4 in one move of six steps. The kings keep the game going afterwards.
fn chain() -> Toy {
    let toy = Toy::new("White A a1, White K d1, Black K a4").moves("A", "(n add-partial) (e add-partial)");
    toy.moves("K", ROVER)
}

fn dice() -> Toy {
    let toy = Toy::new("White A a1, ?Dice B c3").moves("A", ROVER).moves("B", ROVER);
    toy.with("(players White ?Dice) (turn-order ?Dice White)")
}

fn start(toy: &Toy) -> Session {
    Session::new(toy.start(), 1).unwrap()
}

fn player(session: &Session, name: &str) -> Player {
    session.rules().names.players.get(name).unwrap()
}

fn viewer(session: &Session, name: &str) -> Viewer {
    Viewer::Player(player(session, name))
}

fn seat(session: &mut Session, name: &str, seat: Seat) {
    let player = player(session, name);
    session.set_seat(player, seat).unwrap();
}

#[track_caller]
fn play(session: &mut Session, moves: &str) {
    for typed in moves.split(' ') {
        let mover = Viewer::Player(session.view(Viewer::Spectator).to_move());
        let [step] = &session.view(mover).moves_matching(typed)[..] else {
            panic!("`{typed}` is not one move")
        };
        session.play(step.clone()).unwrap();
    }
}

/// How many entries of the move list are played, and how many there are.
fn progress(session: &Session) -> (usize, usize) {
    let view = session.view(Viewer::Spectator);
    (view.played().len(), view.move_list().len())
}

fn texts(session: &Session) -> Vec<String> {
    session.view(Viewer::Spectator).move_list().iter().map(|entry| entry.text.clone()).collect()
}

#[test]
fn the_next_actor_follows_from_the_seat_and_the_choice() {
    let mut session = start(&race());
    for (given, actor) in [
        (Seat::Computer, NextActor::Computer),
        (Seat::Random, NextActor::Random),
        (Seat::Human, NextActor::Human),
    ] {
        seat(&mut session, "White", given);
        assert_eq!(session.next_actor(), actor);
    }
    play(&mut session, "a1a2 c1c2 a2a3");
    assert_eq!(session.next_actor(), NextActor::Nobody);
    assert!(session.play_random().is_err() && session.play_computer(Budget::UNLIMITED).is_err());
}

#[test]
fn a_humans_only_pass_and_the_computers_only_move_are_forced() {
    let toy = Toy::new("White B a1, Black A d1").moves("A", "(n add)").option("pass turn", "forced");
    let mut session = start(&toy);
    assert_eq!(session.next_actor(), NextActor::Forced);
    session.play_random().unwrap();
    assert!(session.view(Viewer::Spectator).played()[0].is_invisible);
    assert_eq!(session.next_actor(), NextActor::Human);
    seat(&mut session, "Black", Seat::Computer);
    assert_eq!(session.next_actor(), NextActor::Forced);
}

#[test]
fn a_chance_player_moves_at_random_and_has_no_seat_to_give() {
    let mut session = start(&dice());
    let dice = player(&session, "?Dice");
    assert!(session.set_seat(dice, Seat::Human).is_err());
    assert_eq!((session.seat(dice), session.next_actor()), (Seat::Random, NextActor::Random));
}

#[test]
fn the_seed_decides_the_random_moves() {
    let game = |seed| {
        let mut session = Session::new(dice().start(), seed).unwrap();
        (0..6).for_each(|_| session.play_random().unwrap());
        texts(&session)
    };
    assert_eq!(game(1), game(1));
    assert_ne!(game(1), game(2));
}

#[test]
fn sessions_that_share_their_dice_roll_alike_whatever_their_own_seeds() {
    let game = |own_seed, dice_seed| {
        let mut session = Session::new(dice().start(), own_seed).unwrap();
        session.share_dice(dice_seed);
        for _ in 0..6 {
            if session.next_actor() == NextActor::Random {
                session.play_random().unwrap();
            } else {
                let first = session.game().legal_moves()[0].clone();
                session.play(first).unwrap();
            }
        }
        texts(&session)
    };
    assert!((2..8).all(|own_seed| game(own_seed, 7) == game(1, 7)));
    assert!((8..14).any(|dice_seed| game(1, dice_seed) != game(1, 7)));
}

#[test]
fn undo_and_redo_go_from_one_human_choice_to_the_next() {
    let mut session = start(&race());
    seat(&mut session, "Black", Seat::Random);
    play(&mut session, "a1b1 c1c2 b1b2 c2c3");
    assert!(session.undo().unwrap());
    assert_eq!(progress(&session), (2, 4));
    assert!(session.undo().unwrap() && !session.undo().unwrap());
    assert_eq!(progress(&session), (0, 4));
    session.redo().unwrap();
    assert_eq!(progress(&session), (2, 4));
    assert_eq!(session.game().pieces(), "White A b1, Black A c2");
    assert_eq!(session.whole_game().unwrap().pieces(), "White A b2, Black A c3");
}

#[test]
fn only_a_different_move_discards_what_was_undone() {
    let mut session = start(&race());
    play(&mut session, "a1b1 c1c2 b1b2");
    session.go_to(0).unwrap();
    play(&mut session, "a1b1");
    assert_eq!(progress(&session), (1, 3));
    play(&mut session, "c1d1");
    assert_eq!(texts(&session), ["A a1 - b1", "A c1 - d1"]);
}

#[test]
fn an_illegal_step_changes_nothing() {
    let mut session = start(&race());
    let first = session.game().find_move("A a1 - a2").unwrap();
    play(&mut session, "a1b1 c1c2");
    session.go_to(1).unwrap();
    assert!(session.play(first).is_err());
    assert_eq!(progress(&session), (1, 2));
}

#[test]
fn a_game_brings_its_history_and_an_edit_is_part_of_it() {
    let mut session = Session::new(race().after(&["A a1 - b1", "A c1 - c2"]), 1).unwrap();
    let c2 = session.rules().names.squares.get("c2").unwrap();
    session.edit(vec![(c2, None)]).unwrap();
    let view = session.view(Viewer::Spectator);
    let numbers: Vec<_> = view.played().iter().map(|entry| (entry.number, entry.player.is_some())).collect();
    assert_eq!(numbers, [(1, true), (1, true), (2, false)]);
    assert!(view.last_step().is_none());
    session.undo().unwrap();
    assert_eq!(session.view(Viewer::Spectator).last_step().unwrap().text(), "A c1 - c2");
}

#[test]
fn seats_follow_the_players_names_into_another_game() {
    let mut session = start(&race());
    seat(&mut session, "Black", Seat::Computer);
    play(&mut session, "a1a2");
    session.replace_game(race().with("(players Black White)").start()).unwrap();
    let seats = ["White", "Black"].map(|name| session.seat(player(&session, name)));
    assert_eq!((seats, progress(&session)), ([Seat::Human, Seat::Computer], (0, 0)));
}

#[test]
fn only_the_player_to_move_sees_the_legal_moves_and_the_hint() {
    let mut session = start(&race());
    play(&mut session, "a1a2 c1c2");
    counting(|budget| _ = session.think(budget, &mut |_| {}).unwrap());
    let white = session.view(viewer(&session, "White"));
    assert_eq!(white.describe(&white.legal_moves()[white.hint().unwrap()]).text(), "A a2 - a3");

    let square = |name| session.rules().names.squares.get(name).unwrap();
    let attempt = MoveAttempt::Move { from: square("a2"), to: square("a4") };
    assert!(!white.explain(attempt).unwrap().is_empty());
    for other in [viewer(&session, "Black"), Viewer::Spectator] {
        let view = session.view(other);
        assert!(view.legal_moves().is_empty() && view.hint().is_none());
        assert!(view.moves_matching("a2a3").is_empty() && view.explain(attempt).is_err());
        assert!(view.position() == white.position() && view.move_list() == white.move_list());
    }
    session.undo().unwrap();
    session.redo().unwrap();
    assert_eq!(session.view(viewer(&session, "White")).hint(), None);
}

#[test]
fn a_shared_screen_never_shows_the_computers_view() {
    let mut session = start(&race());
    play(&mut session, "a1a2");
    assert_eq!(session.hot_seat(), viewer(&session, "Black"));
    seat(&mut session, "Black", Seat::Computer);
    assert_eq!(session.hot_seat(), viewer(&session, "White"));
    seat(&mut session, "White", Seat::Computer);
    assert_eq!(session.hot_seat(), Viewer::Spectator);
}

#[test]
fn each_step_of_a_chain_gets_half_of_what_is_left() {
    let mut session = start(&chain());
    session.set_time_control(TimeControl::PerMove(ms(640)));
    let mut times = Vec::new();
    for step in ["a1a2", "a2b2", "b2b3", "b3c3", "c3c4", "c4d4", "a4a3"] {
        times.push(session.begin_search().time());
        play(&mut session, step);
    }
    // The last is Black's move, which cannot be a chain.
    assert_eq!(times, [320, 160, 80, 40, 20, 10, 640].map(ms));
}

#[test]
fn the_computer_plays_a_whole_chain_within_the_time_of_one_move() {
    const MOVE_TIME: u64 = 400;
    let mut session = start(&chain());
    // This method never finishes early, so it uses all the time that it is given.
    let computer = Computer::new(session.rules().ir().clone(), Method::Mcts, 1);
    session.set_computer(computer);
    session.set_time_control(TimeControl::PerMove(ms(MOVE_TIME)));
    play(&mut session, "a1a2");
    seat(&mut session, "White", Seat::Computer);
    let readings = counting(|budget| {
        while session.next_actor() != NextActor::Human {
            session.play_computer(budget).unwrap();
        }
    });
    assert_eq!(progress(&session), (6, 6));
    assert!((MOVE_TIME / 4..MOVE_TIME).contains(&readings), "{readings}");
}

#[test]
fn a_search_of_an_earlier_position_is_rejected() {
    let mut session = start(&race());
    let mut search = session.begin_search();
    counting(|budget| search.run(budget, &mut |_| {}));
    play(&mut session, "a1b1");
    assert!(session.finish_search(search).is_err());
}

#[test]
fn a_cancelled_budget_still_gives_a_legal_move() {
    let mut session = Session::new(Game::open(crate::support::sample("chess.zrf")).unwrap(), 1).unwrap();
    session.play_computer(Budget::UNLIMITED.cancelled_by(&|| true)).unwrap();
    assert_eq!(progress(&session), (1, 1));
}

fn periods(moves: usize, base: u64, increment: u64) -> TimeControl {
    TimeControl::Periods { moves: NonZeroUsize::new(moves), base: ms(base), increment: ms(increment) }
}

#[test]
fn a_clock_is_charged_for_each_step_and_credited_for_each_whole_move() {
    let mut session = start(&chain());
    session.set_time_control(periods(2, 1_000, 50));
    let white = player(&session, "White");
    let remaining = |session: &Session| session.view(Viewer::Spectator).clock(white).remaining;
    session.charge_time(ms(300));
    play(&mut session, "a1a2 a2b2 b2b3 b3c3 c3c4");
    assert_eq!(remaining(&session), ms(700));
    play(&mut session, "c4d4 a4a3");
    assert_eq!(remaining(&session), ms(750));
    play(&mut session, "d1d2");
    assert_eq!(remaining(&session), ms(1_800));
}

#[test]
fn the_computer_is_charged_for_its_move_and_a_human_is_not_for_a_hint() {
    let remaining_after_thinking = |given| {
        let mut session = start(&race());
        session.set_time_control(periods(0, 1_000, 0));
        seat(&mut session, "White", given);
        counting(|budget| _ = session.think(budget, &mut |_| {}).unwrap());
        session.view(Viewer::Spectator).clock(player(&session, "White")).remaining
    };
    assert!(remaining_after_thinking(Seat::Computer) < ms(1_000));
    assert_eq!(remaining_after_thinking(Seat::Human), ms(1_000));
}

#[test]
fn the_remaining_time_is_shared_among_the_moves_of_a_period() {
    let move_time =
        |control, remaining, moves_made| Clock { control, remaining: ms(remaining), moves_made }.move_time();
    assert_eq!(move_time(periods(40, 41_000, 0), 41_000, 0), ms(1_242));
    assert_eq!(move_time(periods(40, 60_000, 0), 1_000, 39), ms(392));
    // An increment that is still to come cannot be spent.
    assert_eq!(move_time(periods(0, 120_000, 12_000), 1_000, 70), ms(392));
    assert_eq!(move_time(periods(0, 120_000, 12_000), 0, 70), ms(1));
}
