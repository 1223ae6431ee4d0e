//! The server answers only its own page, and serves only its own files.

use serde_json::json;

use super::server::Server;
use crate::support::Sandbox;

#[test]
fn only_loopback_names_are_answered() {
    let server = Server::start(&Sandbox::new(), &[]);
    assert!(server.address.starts_with("127.0.0.1:"));
    let status =
        |host: &str| server.send("GET /", &[("Host", &host.replace("PORT", server.port()))], b"").status;
    assert_eq!(["127.0.0.1:PORT", "localhost:PORT"].map(status), [200; 2]);
    for host in ["evil.example:PORT", "localhost.evil.example:PORT", "127.0.0.1", "127.0.0.1:1", ""] {
        assert_eq!(status(host), 403, "{host}");
    }
    assert_eq!(server.send("GET /", &[], b"").status, 403);
}

#[test]
fn another_origin_can_neither_read_nor_change_the_game() {
    let server = Server::start(&Sandbox::new().sample("chess.zrf"), &["chess.zrf"]);
    let flip = json!({ "do": "flip", "isFlipped": true });
    let headers = [("Host", &*server.address), ("Content-Type", "application/json")];
    for origin in
        ["http://evil.example", "null", "http://127.0.0.1:1", &format!("https://{}", server.address)]
    {
        let headers = [&headers[..], &[("Origin", origin)]].concat();
        for line in ["GET /api/news", "POST /api/command", "OPTIONS /api/command", "POST /api/upload?name=a"]
        {
            assert_eq!(
                server.send(line, &headers, flip.to_string().as_bytes()).status,
                403,
                "{line} from {origin}"
            );
        }
    }
    assert_eq!(server.send("POST /api/command", &headers, flip.to_string().as_bytes()).status, 403);
    assert_eq!(server.state()["status"]["isFlipped"], json!(null));
    assert_eq!(server.post_command(flip).status, 200);
    assert_eq!(server.state()["status"]["isFlipped"], true);
}

#[test]
fn every_response_forbids_foreign_content_and_framing() {
    let server = Server::start(&Sandbox::new(), &[]);
    for path in ["/", "/page/main.js", "/api/library", "/nothing"] {
        let head = server.get(path).head;
        for part in
            ["default-src 'none'", "frame-ancestors 'none'", "nosniff", "resource-policy: same-origin"]
        {
            assert!(head.contains(part), "{path} lacks {part}:\n{head}");
        }
        assert!(!head.contains("unsafe-") && !head.contains("access-control"), "{head}");
    }
}

#[test]
fn no_file_is_served_but_those_of_the_page() {
    let server = Server::start(&Sandbox::new().sample("chess.zrf").file("near.js", ""), &["chess.zrf"]);
    for path in ["/", "/icon.svg", "/style/base.css", "/art/pieces.js"] {
        assert_eq!(server.get(path).status, 200, "{path}");
    }
    for path in [
        "/chess.zrf",
        "/near.js",
        "/package.json",
        "/eslint.config.js",
        "/tests/support/zrf.js",
        "/page/../eslint.config.js",
        "/page/%2e%2e/eslint.config.js",
        "/../Cargo.toml",
    ] {
        assert_eq!(server.get(path).status, 404, "{path}");
    }
}

#[test]
fn nothing_is_answered_without_the_secret_of_this_run() {
    let sandbox = Sandbox::new().sample("chess.zrf");
    let (server, other) = (Server::start(&sandbox, &["chess.zrf"]), Server::start(&sandbox, &[]));
    assert!(server.secret.len() >= 32 && server.secret != other.secret);
    let origin = format!("http://{}", server.address);
    let headers = [("Host", &*server.address), ("Origin", &origin)];
    for start in ["", &format!("/{}", other.secret), &format!("/{}", &server.secret[1..])] {
        for (method, path) in
            [("GET", "/"), ("GET", "/api/news"), ("GET", "/api/library"), ("POST", "/api/save")]
        {
            let response = server.send_without_secret(&format!("{method} {start}{path}"), &headers, b"");
            assert_eq!(response.status, 403, "{start}{path}");
            assert!(!(response.head + &String::from_utf8_lossy(&response.body)).contains(&server.secret));
        }
    }
}
