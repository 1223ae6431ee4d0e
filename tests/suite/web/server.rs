//! Runs `zrf play`, and speaks HTTP to it by hand, so that a test can send what no client would.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, ChildStdout, Command},
};

use serde_json::Value;

use crate::support::Sandbox;

pub struct Server {
    child: Child,
    output: BufReader<ChildStdout>,
    /// Such as `127.0.0.1:4000`.
    pub address: String,
    pub secret: String,
}

pub struct Response {
    pub status: u16,
    /// The status line and the headers.
    pub head: String,
    pub body: Vec<u8>,
}

impl Server {
    pub fn start(sandbox: &Sandbox, arguments: &[&str]) -> Self {
        Self::spawn(Self::command(sandbox, arguments))
    }

    pub fn command(sandbox: &Sandbox, arguments: &[&str]) -> Command {
        sandbox.command(&[&["play", "--no-open"], arguments].concat())
    }

    pub fn spawn(mut command: Command) -> Self {
        let mut child = command.spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let mut server = Self { child, output, address: String::new(), secret: String::new() };
        let url = server.next_line();
        let address = url.strip_prefix("http://").and_then(|rest| rest.strip_suffix("/\n"));
        let (address, secret) =
            address.and_then(|rest| rest.split_once('/')).expect("the first line is the page's URL");
        (server.address, server.secret) = (address.into(), secret.into());
        server
    }

    pub fn next_line(&mut self) -> String {
        let mut line = String::new();
        self.output.read_line(&mut line).unwrap();
        line
    }

    pub fn port(&self) -> &str {
        self.address.split_once(':').unwrap().1
    }

    /// Sends a request line such as `GET /`, with the secret put before its path, and with just these headers.
    pub fn send(&self, line: &str, headers: &[(&str, &str)], body: &[u8]) -> Response {
        self.send_without_secret(&line.replacen(' ', &format!(" /{}", self.secret), 1), headers, body)
    }

    pub fn send_without_secret(&self, line: &str, headers: &[(&str, &str)], body: &[u8]) -> Response {
        let headers: String = headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        let head = format!(
            "{line} HTTP/1.1\r\n{headers}Connection: close\r\nContent-Length: {}\r\n\r\n",
            body.len()
        );
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let mut bytes = Vec::new();
        // The server may hang up on a request that it refuses before it has read it all.
        _ = stream.write_all(&[head.as_bytes(), body].concat());
        _ = stream.read_to_end(&mut bytes);
        let end = bytes.windows(4).position(|four| four == b"\r\n\r\n").expect("a response");
        let head = String::from_utf8(bytes[..end].to_vec()).unwrap();
        Response { status: head[9..12].parse().unwrap(), head, body: bytes.split_off(end + 4) }
    }

    pub fn get(&self, path: &str) -> Response {
        self.send(&format!("GET {path}"), &[("Host", &self.address)], b"")
    }

    pub fn post(&self, path: &str, body: &[u8]) -> Response {
        let origin = format!("http://{}", self.address);
        let headers = [("Host", &*self.address), ("Origin", &origin), ("Content-Type", "application/json")];
        self.send(&format!("POST {path}"), &headers, body)
    }

    pub fn post_command(&self, command: Value) -> Response {
        self.post("/api/command", command.to_string().as_bytes())
    }

    /// All that the page would show.
    pub fn state(&self) -> Value {
        self.get("/api/news").json()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

impl Response {
    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }

    #[track_caller]
    pub fn assert_error(&self, message: &str) {
        let text = String::from_utf8_lossy(&self.body);
        assert!(
            self.status == 422 && text.contains(message),
            "{}: `{message}` is not in {text}",
            self.status
        );
    }
}
