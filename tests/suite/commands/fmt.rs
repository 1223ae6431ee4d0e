use proptest::prelude::*;

use crate::support::{Sandbox, corpus, seeded};

fn formatted(text: &str) -> String {
    Sandbox::new().type_into(&["fmt", "-"], text).ok()
}

fn formatted_bytes(bytes: &[u8]) -> Vec<u8> {
    let sandbox = Sandbox::new().file("a.zrf", bytes);
    sandbox.run(&["fmt", "a.zrf"]).ok();
    std::fs::read(sandbox.path("a.zrf")).unwrap()
}

#[test]
fn lays_out_an_untidy_file() {
    let squares: String = (1..30).map(|n| format!("( a{n} a{} )", n + 1)).collect();
    let slide = "(while empty? (if (in-zone? far-side) (add Queen Rook Bishop Knight) else add) $1)";
    insta::assert_snapshot!(formatted(&format!(
        "\n\n;A comment   \n(define   step ( ; after the opening\n\t\t$1 ; one\n(verify  empty?);two\n\n\n\n\
         (if (and friend?\nenemy?)\nadd\nelse\n\n(add King)\n)\n\n)) (define ride ($1 {slide} {slide} add))\n\
         (game(title\"A  game\")(description \"Two\n   lines\")\n(board (links n {squares})))"
    )));
}

#[test]
fn keeps_the_encoding_the_line_ends_and_the_end_mark() {
    assert_eq!(
        formatted_bytes(b"(a\r\n\"K\xF6nig\" ) ;\x81\r\n\x1A\0\0"),
        b"(a\r\n  \"K\xF6nig\")  ;\x81\r\n\x1A\0\0"
    );
    assert_eq!(formatted_bytes(b"\xEF\xBB\xBF(a\rb)"), b"\xEF\xBB\xBF(a\r  b)\r");
    let wide = |text: &str| text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>();
    assert_eq!(formatted_bytes(&wide("\u{FEFF}( 象\nb)")), wide("\u{FEFF}(象\n  b)\n"));
}

#[test]
fn check_lists_what_would_change_and_changes_nothing() {
    let sandbox = Sandbox::new().file("d/tidy.zrf", "(a b)\n").file("d/untidy.zrf", "( a b )");
    let output = sandbox.run(&["fmt", "--check", "d"]);
    output.fails(1, "2 files: 1 would change");
    assert_eq!(output.stdout.replace('\\', "/"), "d/untidy.zrf\n");
    assert_eq!(sandbox.read("d/untidy.zrf"), "( a b )");
    sandbox.run(&["fmt", "d"]).ok();
    assert_eq!(sandbox.run(&["fmt", "--check", "d"]).ok(), "");
}

#[test]
fn a_faulty_file_is_left_alone_and_the_others_are_done() {
    let sandbox = Sandbox::new()
        .file("open.zrf", "( game")
        .file("bytes.zrf", b"\xEF\xBB\xBF( \xFF )")
        .file("good.zrf", "( game )")
        .file("game.toml", "a = 1")
        .zip("games.zip", &[("a.zrf", "( game )")]);
    sandbox.run(&["fmt", "open.zrf", "good.zrf"]).fails(1, "the file ends inside a list");
    assert_eq!([sandbox.read("open.zrf"), sandbox.read("good.zrf")], ["( game", "(game)\n"]);
    sandbox.run(&["fmt", "bytes.zrf"]).fails(1, "not text in its encoding");
    sandbox.run(&["fmt", "game.toml"]).fails(2, "is not a ZRF file");
    sandbox.run(&["fmt", "games.zip"]).fails(2, "unpack it first");
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn formatting_twice_is_formatting_once(text in lists()) {
        let once = formatted(&text);
        prop_assert_eq!(&formatted(&once), &once);
        let bare = |text: &str| text.split_whitespace().collect::<String>();
        prop_assert_eq!(bare(&once), bare(&text));
    }
}

fn lists() -> impl Strategy<Value = String> {
    let atom = prop_oneof![8 => "[a-z]{1,30}", 2 => "if|else|define", 1 => "\"[a (;\n]{0,9}\""];
    atom.prop_recursive(6, 200, 8, |item| {
        let gap = prop_oneof![30 => " {1,3}", 2 => "\n{1,3}\t?", 1 => " ;[a \"(]{0,5}\n"];
        let items = prop::collection::vec((item, gap), 0..8);
        items.prop_map(|items| format!("({})", items.into_iter().map(|(a, b)| a + &b).collect::<String>()))
    })
}

#[test]
#[ignore = "needs the corpus"]
fn no_file_of_the_corpus_changes_but_in_its_white_space() {
    let (mut sandbox, mut originals) = (Sandbox::new(), Vec::new());
    for entry in walkdir::WalkDir::new(corpus("")).into_iter().flatten() {
        if entry.path().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zrf")) {
            let (name, bytes) = (format!("{}.zrf", originals.len()), std::fs::read(entry.path()).unwrap());
            sandbox = sandbox.file(&name, &bytes);
            originals.push((name, bytes));
        }
    }
    let changed = sandbox.run(&["fmt", "."]).stdout;
    assert!(changed.lines().count() * 10 > originals.len() * 9, "{changed}");
    assert_eq!(sandbox.run(&["fmt", "--check", "."]).stdout, "");
    for (name, before) in originals {
        let after = std::fs::read(sandbox.path(&name)).unwrap();
        assert!(skeleton(&before) == skeleton(&after), "{name}");
    }
}

/// The names, strings and comments of a file, found without the lexer that is being tested.
fn skeleton(bytes: &[u8]) -> Vec<Vec<u8>> {
    let (mut items, mut item) = (Vec::new(), Vec::new());
    for &byte in bytes {
        let ends = match item.first() {
            Some(b'"') => item.len() > 1 && item.ends_with(b"\""),
            Some(b';') => b"\r\n".contains(&byte),
            Some(b'(' | b')') => true,
            _ => b"()\"; \t\r\n\x0C\xA0\x1A".contains(&byte),
        };
        if ends {
            items.push(std::mem::take(&mut item));
        }
        if !item.is_empty() || !b" \t\r\n\x0C\xA0".contains(&byte) {
            item.push(byte);
        }
    }
    items.push(item);
    let blank = |byte: &u8| b" \t\xA0".contains(byte);
    let trimmed = |item: &[u8]| item[..item.iter().rposition(|b| !blank(b)).map_or(0, |at| at + 1)].to_vec();
    items.iter().map(|item| trimmed(item)).filter(|item| !item.is_empty()).collect()
}
