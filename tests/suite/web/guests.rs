//! `zrf play --listen`: each seat's link gives that seat, and nothing else.

use serde_json::{Value, json};

use super::server::Server;
use crate::support::Sandbox;

struct Table {
    server: Server,
    /// White's, Black's and the host's.
    secrets: Vec<String>,
    _sandbox: Sandbox,
}

const WHITE: usize = 0;
const BLACK: usize = 1;
const HOST: usize = 2;

impl Table {
    fn new(sample: &str) -> Self {
        let sandbox = Sandbox::new();
        let mut server =
            Server::start(&sandbox, &[&format!("zrf-samples/{sample}"), "--listen", "127.0.0.1"]);
        let mut secrets = Vec::new();
        for side in ["White", "Black"] {
            let line = server.next_line();
            let secret = line.strip_prefix(&format!("{side}: http://{}/", server.address)).expect("a link");
            secrets.push(secret.trim_end().trim_end_matches('/').to_owned());
        }
        secrets.push(server.secret.clone());
        Self { server, secrets, _sandbox: sandbox }
    }

    fn at(&mut self, seat: usize) -> &Server {
        self.server.secret = self.secrets[seat].clone();
        &self.server
    }

    #[track_caller]
    fn play(&mut self, seat: usize, text: &str) {
        let position = self.at(seat).state()["position"].take();
        let step =
            position["steps"].as_array().unwrap().iter().position(|step| step["text"] == text).expect(text);
        let command = json!({ "do": "play", "position": position["stamp"], "step": step });
        assert_eq!(self.at(seat).post_command(command).status, 200);
    }

    /// All that a page is sent, but for the stamps and links, which differ from run to run.
    fn seen_at(&mut self, seat: usize) -> Value {
        let mut state = self.at(seat).state();
        for path in ["/stamp", "/scene/stamp", "/position/stamp", "/status/links", "/status/recentId"] {
            state.pointer_mut(path).unwrap().take();
        }
        state
    }
}

#[test]
fn a_page_is_sent_the_same_whichever_pawn_the_other_has_chosen() {
    let seen = |hero: &str| {
        let mut table = Table::new("WuxiaChess.zrf");
        let hidden = format!("Secret Hero @ {hero}");
        let mut seen = Vec::new();
        for (seat, text) in
            [(WHITE, "Secret Hero @ a2"), (BLACK, &hidden), (WHITE, "Pawn e2 - e4"), (BLACK, "Pawn d7 - d5")]
        {
            table.play(seat, text);
            seen.extend([WHITE, HOST].map(|seat| table.seen_at(seat)));
        }
        let position = table.at(WHITE).state()["position"].take();
        let steps: Vec<_> = (0..position["steps"].as_array().unwrap().len()).collect();
        let request = json!({ "position": position["stamp"], "steps": steps }).to_string();
        seen.push(table.at(WHITE).post("/api/choices", request.as_bytes()).json());
        (seen, table.seen_at(BLACK))
    };
    let [one, other] = ["d7", "h7"].map(seen);
    assert!(one.0 == other.0 && one.1 != other.1);
}

#[test]
fn a_guest_moves_only_for_their_own_seat() {
    let mut table = Table::new("chess.zrf");
    let stamp = table.at(WHITE).state()["position"]["stamp"].take();
    table
        .at(BLACK)
        .post_command(json!({ "do": "play", "position": stamp, "step": 0 }))
        .assert_error("not on offer");
    assert_eq!(table.at(BLACK).post_command(json!({ "do": "resign" })).status, 200);
    assert_eq!(table.at(WHITE).state()["position"]["outcome"]["reason"], "Black has resigned.");
}

#[test]
fn a_guest_has_no_say_over_the_game_and_no_way_to_the_hosts_files() {
    let mut table = Table::new("WuxiaChess.zrf");
    let others = [table.secrets[BLACK].clone(), table.secrets[HOST].clone()];
    let guest = table.at(WHITE);
    for command in ["undo", "restart", "hint", "beginEdit"] {
        guest.post_command(json!({ "do": command })).assert_error("only the host");
    }
    guest.post_command(json!({ "do": "seat", "player": 1, "seat": "random" })).assert_error("only the host");
    guest.get("/api/library").assert_error("only the host");
    for route in ["save", "package", "job", "upload?name=a.zrf"] {
        guest.post(&format!("/api/{route}"), b"").assert_error("only the host");
    }
    assert!(!others.iter().any(|secret| guest.state().to_string().contains(secret)));
    table.at(HOST).post("/api/save", b"").assert_error("secrets of both sides");
}

#[test]
fn nobody_accepts_their_own_offer_of_a_draw() {
    let mut table = Table::new("chess.zrf");
    let accept = json!({ "do": "answerDraw", "accepts": true });
    table.at(WHITE).post_command(json!({ "do": "offerDraw" }));
    table.at(WHITE).post_command(accept.clone());
    assert_eq!(table.at(BLACK).state()["position"]["outcome"], Value::Null);
    table.at(BLACK).post_command(accept);
    assert_eq!(table.at(WHITE).state()["position"]["outcome"]["result"], "draw");
}
