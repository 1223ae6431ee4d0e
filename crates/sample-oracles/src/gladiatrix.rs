use super::{
    Board, Position, Rules, Square, Successor,
    geometry::{CAMEL, KING, leaps, line, rides, turns},
    names,
    orthodox::{self, BACK_RANK, castlings, pawn_moves, plain_moves, usual_advance},
};

pub struct Gladiatrix {
    pub has_kwaggas: bool,
}

impl Rules for Gladiatrix {
    fn sample(&self) -> (&'static str, &'static str) {
        (
            "GladiatrixChess.zrf",
            if self.has_kwaggas { "Gladiatrix Chess, with Kwaggas" } else { "Gladiatrix Chess" },
        )
    }

    fn rare_rules(&self) -> Vec<String> {
        let rules = [
            "en passant",
            "castling to the right",
            "castling to the left",
            "Gladiatrix capture",
            "move to an extra square",
        ];
        let kwagga: &[&str] = if self.has_kwaggas { &["repeated Kwagga leap"] } else { &[] };
        names(&[&rules, kwagga].concat(), self.promotions())
    }

    fn contains(&self, (file, rank): Square) -> bool {
        match rank {
            1..=8 => (0..8).contains(&file),
            0 | 9 => file == 3 || file == 4,
            _ => false,
        }
    }

    fn start(&self) -> Position {
        let first = BACK_RANK.map(|kind| if kind == "Knight" && self.has_kwaggas { "Kwagga" } else { kind });
        let behind = vec!["-", "-", "-", "Gladiatrix", "Gladiatrix"];
        Position::mirrored(&[(0, behind), (1, first.into()), (2, vec!["Pawn"; 8])], 8)
    }

    fn pawn_ranks(&self) -> (i8, i8) {
        (2, 8)
    }

    fn promotions(&self) -> &'static [&'static str] {
        let all = &["Kwagga", "Gladiatrix", "Queen", "Rook", "Bishop", "Knight"];
        &all[usize::from(!self.has_kwaggas)..]
    }

    fn reach(&self, board: &Board, from: Square, kind: &str) -> Vec<Square> {
        match kind {
            "Gladiatrix" => {
                let second_legs = KING.into_iter().filter_map(|way| {
                    let stop =
                        line(self, from, way).take_while(|square| !board.contains_key(square)).last()?;
                    Some(rides(self, board, stop, &turns(way)))
                });
                second_legs.flatten().collect()
            }
            "Kwagga" => leaps(self, from, &CAMEL),
            _ => orthodox::reach(self, board, from, kind),
        }
    }

    fn moves(&self, position: &Position) -> Vec<Successor> {
        let mut moves = castlings(self, position, 4, 2);
        for (from, piece) in position.movers() {
            if piece.kind == "Pawn" {
                moves.extend(pawn_moves(self, position, from, usual_advance(self, position, from)));
                continue;
            }
            moves.extend(plain_moves(self, position, from).into_iter().map(|next| {
                let is_entered = |at| !position.holds(piece.side, at) && next.position.holds(piece.side, at);
                let enters = [(3, 0), (4, 0), (3, 9), (4, 9)].into_iter().any(is_entered);
                let strikes = piece.kind == "Gladiatrix" && next.position.capture.is_some();
                next.by_if(enters, "move to an extra square").by_if(strikes, "Gladiatrix capture")
            }));
            for leap in CAMEL.into_iter().filter(|_| piece.kind == "Kwagga") {
                let further = line(self, from, leap).take_while(|&to| position.is_empty(to)).skip(1);
                moves.extend(further.map(|to| position.moved(from, to).by("repeated Kwagga leap")));
            }
        }
        moves
    }
}
