//! The life of a server. `tests/outside/test_lsp.py` tries its features with a real client.

use serde_json::{Value, json};

use crate::support::Sandbox;

/// The exit status, and each answer's result or error code.
fn exchange(methods: &[&str]) -> (i32, Vec<Value>) {
    let framed = methods.iter().enumerate().map(|(id, &method)| {
        let mut message = json!({ "jsonrpc": "2.0", "method": method, "params": {} });
        if method != "exit" {
            message["id"] = id.into();
        }
        format!("Content-Length: {}\r\n\r\n{message}", message.to_string().len())
    });
    let output = Sandbox::new().type_into(&["lsp"], &framed.collect::<String>());
    let answers = output.stdout.split("Content-Length: ").skip(1).map(|frame| {
        let answer: Value = frame.split_once("\r\n\r\n").unwrap().1.parse().unwrap();
        answer.get("result").unwrap_or(&answer["error"]["code"]).clone()
    });
    (output.status, answers.collect())
}

#[test]
fn it_answers_only_between_initialize_and_shutdown() {
    let hover = "textDocument/hover";
    let (status, mut answers) =
        exchange(&[hover, "initialize", hover, "textDocument/rename", "shutdown", hover, "exit"]);
    assert_eq!(answers.remove(1)["capabilities"]["hoverProvider"], true);
    assert_eq!((status, json!(answers)), (0, json!([-32002, -32602, -32601, null, -32600])));
}

#[test]
fn an_exit_without_shutdown_is_a_failure() {
    assert_eq!(exchange(&["initialize", "exit"]).0, 1);
}

#[test]
fn a_broken_message_is_answered_and_the_next_is_read() {
    let frames = ["{x", r#"{"jsonrpc":"2.0","id":1,"method":"initialize","params":{}}"#];
    let typed = frames.map(|body| format!("Content-Length: {}\r\n\r\n{body}", body.len())).concat();
    let answers = Sandbox::new().type_into(&["lsp"], &typed).stdout;
    assert!(answers.contains("-32700") && answers.contains("hoverProvider"), "{answers}");
}
