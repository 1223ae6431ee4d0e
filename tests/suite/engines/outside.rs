//! Perft against two programs that share nothing with us.

use crate::support::{Sandbox, corpus, sample};
use zrf_peers::Peer::{FairyStockfish, Sjaak};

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
