use super::{
    Board, Position, Rules, Square, Successor,
    geometry::{CAMEL, FERZ, KNIGHT, WAZIR, leaps, times},
    names,
    orthodox::{self, castlings, pawn_moves, plain_moves},
};

pub struct IChess;

impl Rules for IChess {
    fn sample(&self) -> (&'static str, &'static str) {
        ("IChess.zrf", "I-Chess")
    }

    fn rare_rules(&self) -> Vec<String> {
        let rules = [
            "long pawn move",
            "en passant",
            "long en passant",
            "castling to the right",
            "castling to the left",
        ];
        names(&rules, self.promotions())
    }

    fn contains(&self, (file, rank): Square) -> bool {
        (0..12).contains(&file) && (1..=12).contains(&rank)
    }

    fn start(&self) -> Position {
        let first = "Rook Knight Bishop Eagle Wolf Queen King Wolf Eagle Bishop Knight Rook";
        Position::mirrored(&[(1, first.split(' ').collect()), (2, vec!["Pawn"; 12])], 12)
    }

    fn pawn_ranks(&self) -> (i8, i8) {
        (2, 12)
    }

    fn promotions(&self) -> &'static [&'static str] {
        &["Queen", "Rook", "Bishop", "Knight", "Wolf", "Eagle"]
    }

    fn reach(&self, board: &Board, from: Square, kind: &str) -> Vec<Square> {
        match kind {
            "Wolf" => leaps(self, from, &[&KNIGHT[..], &WAZIR, &times(3, WAZIR)].concat()),
            "Eagle" => leaps(self, from, &[&CAMEL[..], &FERZ, &times(2, WAZIR)].concat()),
            _ => orthodox::reach(self, board, from, kind),
        }
    }

    fn moves(&self, position: &Position) -> Vec<Successor> {
        let mut moves = castlings(self, position, 6, 4);
        for (from, piece) in position.movers() {
            let to_sixth_rank = 6 - position.side.rank(from.1, 12);
            moves.extend(match piece.kind {
                "Pawn" => pawn_moves(self, position, from, to_sixth_rank.max(1) as usize),
                _ => plain_moves(self, position, from),
            });
        }
        moves
    }
}
