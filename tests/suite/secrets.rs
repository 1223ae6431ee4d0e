//! Hidden information: what a player is shown, and what the computer does, must not depend on the secrets of others.

use std::{
    cell::Cell,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    time::Duration,
};

use fastrand::Rng;
use zrf::{
    Budget, Game, Move,
    ir::interpreter::Position,
    session::{MoveAttempt, NextActor, Session, TimeControl, View, Viewer},
};

use crate::support::{Sandbox, Toy, sample};

const WUXIAS: [&str; 2] = ["WuxiaChess.zrf", "native/wuxia.toml"];

fn hash(position: &Position) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(position)
}

/// All that a front end can ask of a view.
fn everything_in(view: View) -> String {
    let steps = view.legal_moves().iter().map(|step| {
        let leg = step.primary_leg().filter(|leg| step.attacks(leg.to));
        let attempt = leg.and_then(|leg| Some(MoveAttempt::Move { from: leg.from?, to: leg.to }));
        let why = attempt.map(|attempt| {
            view.explain(attempt).unwrap().into_iter().map(|why| why.text).collect::<Vec<_>>()
        });
        format!("{} {:?} {why:?}", view.describe(step).text(), hash(&view.preview(step).unwrap()))
    });
    let steps: Vec<_> = steps.collect();
    format!("{:?}\n{:?}\n{:?}\n{steps:?}", hash(view.position()), view.move_list(), view.last_turn())
}

/// White against a Black who hides the Hero on this square, never uses a power, and declines to answer a capture.
struct Trial {
    session: Session,
    sides: [Viewer; 2],
    rng: Rng,
    /// What White and a spectator have been shown.
    seen: Vec<String>,
    has_lost_hero: bool,
}

impl Trial {
    fn new(file: &str, hero: &str, seed: u64) -> Self {
        let mut session = Session::new(Game::open(sample(file)).unwrap(), seed).unwrap();
        let sides =
            ["White", "Black"].map(|name| Viewer::Player(session.rules().names.players.get(name).unwrap()));
        for (side, square) in sides.into_iter().zip(["a2", hero]) {
            let step = session.view(side).moves_matching(square).remove(0);
            session.play(step).unwrap();
        }
        session.set_time_control(TimeControl::PerMove(Duration::from_millis(200)));
        Self { session, sides, rng: Rng::with_seed(seed), seen: Vec::new(), has_lost_hero: false }
    }

    /// A capture if there is one, so that the Hero's turn comes.
    fn plain_move(&mut self, side: Viewer) -> Move {
        let view = self.session.view(side);
        let mut steps: Vec<_> = view.legal_moves().iter().map(|step| view.describe(step)).collect();
        if let Some(decline) = steps.iter().find(|step| step.power().as_deref() == Some("No Answer")) {
            self.has_lost_hero = true;
            return decline.step().clone();
        }
        if steps.iter().any(|step| step.power().is_none()) {
            steps.retain(|step| step.power().is_none());
        }
        steps.sort_by_key(|step| step.step().primary_leg().map(|leg| (leg.from, leg.to)));
        self.rng.shuffle(&mut steps);
        steps.iter().find(|step| step.text().contains(" x ")).unwrap_or(&steps[0]).step().clone()
    }

    fn play(mut self, whites_moves: usize, is_white_computer: bool) -> Self {
        while self.seen.len() < 2 * whites_moves {
            let mover = Viewer::Player(self.session.game().to_move());
            let step = match self.session.next_actor() {
                NextActor::Nobody => break,
                NextActor::Human if mover == self.sides[0] => {
                    self.seen.extend(
                        [mover, Viewer::Spectator].map(|viewer| everything_in(self.session.view(viewer))),
                    );
                    if is_white_computer { self.computers_move() } else { self.plain_move(mover) }
                }
                NextActor::Human => self.plain_move(mover),
                _ => self.session.game().legal_moves()[0].clone(),
            };
            self.session.play(step).unwrap();
        }
        self
    }

    /// Time is a counter, so the search is repeatable.
    fn computers_move(&mut self) -> Move {
        let readings = Cell::new(0);
        let clock = || Duration::from_millis(readings.replace(readings.get() + 1));
        let mut result = self.session.think(Budget::with_clock(&clock, Duration::MAX), &mut |_| {}).unwrap();
        assert!(result.nodes > 0 || self.session.game().legal_moves().len() == 1);
        result.line.remove(0)
    }
}

#[test]
fn a_player_sees_the_same_whichever_pawn_the_other_has_chosen() {
    for file in WUXIAS {
        let mut heroes_lost = 0;
        for seed in 1..=3 {
            let [first, others @ ..] =
                ["b7", "e7", "g7"].map(|hero| Trial::new(file, hero, seed).play(20, false));
            for other in others {
                let difference = first.seen.iter().zip(&other.seen).find(|(one, other)| one != other);
                assert_eq!((difference, first.seen.len()), (None, other.seen.len()), "{file}, seed {seed}");
                heroes_lost += usize::from(other.has_lost_hero);
            }
        }
        assert!(heroes_lost > 0, "{file}: no game has tried the capture of a Hero");
    }
}

#[test]
fn the_computer_plays_the_same_whichever_pawn_the_other_has_chosen() {
    for file in WUXIAS {
        let [one, other] = ["d7", "f7"].map(|hero| Trial::new(file, hero, 1).play(10, true).seen);
        assert!(one.len() == 20 && one == other, "{file}");
    }
}

#[test]
fn the_owner_sees_the_secret() {
    for file in WUXIAS {
        let [one, other] = ["d7", "f7"].map(|hero| Trial::new(file, hero, 1));
        assert!(one.session.view(one.sides[1]).position() != other.session.view(other.sides[1]).position());
    }
}

#[test]
fn the_terminal_shows_the_same_whichever_pawn_the_other_has_chosen() {
    let screen = |hero: &str| {
        let save = format!("{hero}\n");
        let sandbox = Sandbox::new();
        let play = ["play", "zrf-samples/WuxiaChess.zrf", "--terminal", "--seed", "1"];
        sandbox.type_into(&play, &format!("a2\n{save}e2e4\nd7d5\nsave game\n")).ok();
        let resume = ["play", "game.zsg", "--terminal", "--random", "Black", "--seed", "1"];
        sandbox.type_into(&resume, "moves\nhistory\nboard all\nexd6\n").ok()
    };
    assert!(screen("d7").contains("Pawn e4 x d5") && screen("d7").contains("A secret choice"));
    assert_eq!(screen("d7"), screen("h7"));
}

#[test]
fn a_comment_makes_a_type_secret() {
    let toy = Toy::new("White A a1, Black B d4").moves("A", "(n add)").moves("B", "(s add)");
    let seen_by = |name: &str| {
        let sandbox = Sandbox::new().file("toy.zrf", format!("; zrf: secret B as A\n{}", toy.text()));
        let session = Session::new(Game::open(sandbox.path("toy.zrf")).unwrap(), 1).unwrap();
        let names = &session.rules().names;
        let view = session.view(Viewer::Player(names.players.get(name).unwrap()));
        names.pieces[view.position().squares[names.squares.get("d4").unwrap()].unwrap().kind].to_owned()
    };
    assert_eq!(["White", "Black"].map(seen_by), ["A", "B"]);
}

#[test]
fn an_expanded_file_keeps_its_secrets() {
    let comments = "; zrf: secret B Unused as A\n; zrf: secret Unused as A\n(define uncalled Unused)";
    let sandbox = Sandbox::new().file("toy.zrf", format!("{comments}\n{}", Toy::new("White A a1").text()));
    let expanded = sandbox.run(&["expand", "toy.zrf"]).ok();
    assert!(expanded.ends_with(")\n\n; zrf: secret B as A\n"), "{expanded}");
    sandbox.file("expanded.zrf", expanded).run(&["check", "expanded.zrf"]).ok();
}

#[test]
fn an_attack_does_not_tell_beforehand_whether_it_wins() {
    for wins in ["(not-piece? B)", "(piece? A)"] {
        let battle = |direction| format!("({direction} (if (or empty? {wins}) add else back capture add))");
        let [strong, weak] = ["Black B a2 b1", "Black A a2 b1"].map(|enemies| {
            let toy =
                Toy::new(&format!("White A a1, {enemies}")).moves("A", &["n", "e"].map(battle).concat());
            let sandbox = Sandbox::new().file("toy.zrf", format!("; zrf: secret A B as K\n{}", toy.text()));
            let mut session = Session::new(Game::open(sandbox.path("toy.zrf")).unwrap(), 1).unwrap();
            let view = session.view(session.hot_seat());
            let texts: Vec<_> = view.legal_moves().iter().map(|step| view.describe(step).text()).collect();
            let attack = view.moves_matching("a1b1").remove(0);
            session.play(attack).unwrap();
            (texts, session.game().piece_on("b1").map(|(owner, _)| owner.to_owned()))
        });
        assert_eq!((&strong.0, strong.0.len()), (&weak.0, 2), "{wins}");
        assert_eq!([strong.1.unwrap(), weak.1.unwrap()], ["Black", "White"]);
    }
}

#[test]
fn the_length_of_a_recent_game_does_not_tell_that_a_hero_has_declined() {
    let listing = |typed: &str| {
        let (sandbox, play) = (Sandbox::new(), ["play", "zrf-samples/WuxiaChess.zrf", "--terminal"]);
        sandbox.type_into(&play, &typed.replace(", ", "\n")).ok();
        sandbox.type_into(&play, "recent").ok()
    };
    for typed in ["a2, d7, e2e4, d7d5, e4d5, No Answer, g8f6", "a2, h7, e2e4, d7d5, e4d5, g8f6"] {
        assert!(listing(typed).contains("6 steps"), "{}", listing(typed));
    }
}

#[test]
fn a_secret_that_is_declared_wrongly_is_an_error() {
    let toy = Toy::new("White A a1").text();
    for (comment, message) in [
        ("secret Bee as A", "the rules have no `Bee`"),
        ("secret B", "cannot be read"),
        ("Secrets B as A", "cannot be read"),
    ] {
        let sandbox = Sandbox::new().file("toy.zrf", format!("; zrf: {comment}\n{toy}"));
        sandbox.run(&["check", "toy.zrf"]).fails(1, message);
    }
    let definition =
        "format = 2\ntitle = \"T\"\nboard = { files = 3, ranks = 3 }\npieces.Spy = { secret = true }";
    Sandbox::new().file("t.toml", definition).run(&["check", "t.toml"]).fails(1, "must look like a piece");
}

#[test]
fn no_conversion_drops_a_secret_silently() {
    let definition = r#"format = 2
        title = "Spies"
        board = { files = 4, ranks = 4 }
        pieces.Guard = { start = "a1", moves = "W" }
        pieces.Spy = { start = "b1", moves = "F", look = "Guard", secret = true }"#;
    let sandbox = Sandbox::new().file("t.toml", definition);
    assert!(sandbox.run(&["convert", "t.toml", "--to", "zrf"]).ok().contains("; zrf: secret Spy as Guard"));
    sandbox.run(&["convert", "t.toml", "--to", "fairy-stockfish"]).fails(1, "secrecy");
}
