//! Perft against two programs that share nothing with us.

#[path = "../../../benches/peers/mod.rs"]
mod peers;

use self::peers::Peer::{FairyStockfish, Sjaak};
use crate::support::{Sandbox, corpus, sample};

#[test]
#[ignore = "needs the corpus, fairy-stockfish and sjaakii"]
fn they_count_as_we_do() {
    let capablanca = corpus("winther/CapablancaChess/CapablancaChess.zrf");
    for (file, title, peer, name) in [
        (sample("chess.zrf"), "Chess", FairyStockfish, "chess"),
        (sample("chess.zrf"), "Chess", Sjaak, "normal"),
        (capablanca.clone(), "Capablanca's Chess", FairyStockfish, "capablanca"),
        (capablanca, "Capablanca's Chess", Sjaak, "capablanca"),
        (
            corpus("classic/zillions-zrf/Breakthrough/Breakthrough.zrf"),
            "Breakthrough 8x8",
            FairyStockfish,
            "breakthrough",
        ),
        (corpus("classic/examples/fairychess.zrf"), "Shatranj", FairyStockfish, "shatranj"),
        (corpus("winther/ChineseChess/ChineseChess.zrf"), "Chinese Chess", FairyStockfish, "xiangqi"),
    ] {
        let ours = Sandbox::new().run(&["perft", &file, "4", "--variant", title]).ok();
        assert_eq!(ours.trim(), peer.perft(name, 4).unwrap().to_string(), "{title} by {peer:?}");
    }
}
