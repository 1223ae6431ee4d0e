#![no_main]

// Both readers of Betza get it: that of XBetza, and that of Fairy-Stockfish's dialect.
libfuzzer_sys::fuzz_target!(|betza: &str| {
    let native = format!(
        "format = 1\ntitle = 'Betza'\nboard = {{ files = 5, ranks = 5 }}\n\
         pieces.King = {{ royal = true, start = 'a1', moves = 'W' }}\n\
         pieces.Man = {{ start = 'c1 d2', moves = '{betza}' }}\n"
    );
    zrf_fuzz::run("game.toml", &native);
    let start = "startFen = k1m1/4/4/K1M1 w - - 0 1";
    let ini = format!("[betza]\nmaxFile = 4\nmaxRank = 4\n{start}\nking = k\ncustomPiece1 = m:{betza}\n");
    zrf_fuzz::run("variants.ini", &ini);
});
