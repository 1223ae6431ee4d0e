use std::collections::BTreeSet;

use super::{
    Board, Piece, Position, Rules, Square, Successor,
    geometry::{FERZ, KING, KNIGHT, WAZIR, king_distance, leaps, line, rides},
    names,
    orthodox::{self, BACK_RANK, castlings, pawn_moves, plain_moves, usual_advance},
    position::Capture,
};

/// A side answers or declines in a step of its own only when its Hero is able to answer.
pub struct Wuxia;

impl Rules for Wuxia {
    fn sample(&self) -> (&'static str, &'static str) {
        ("WuxiaChess.zrf", "Wuxia Chess")
    }

    fn preliminaries(&self) -> &'static [&'static str] {
        &["White Secret-Hero a2", "Black Secret-Hero a7"]
    }

    fn rare_rules(&self) -> Vec<String> {
        let rules = [
            "en passant",
            "castling to the right",
            "castling to the left",
            "charge through an enemy",
            "charge through friends",
            "two leaps",
            "two leaps, capturing on the first",
            "two leaps, capturing on the second",
            "two leaps, back to the start",
            "ricochet",
            "ricochet, among equals",
            "strike",
            "strike on a queen",
            "strike by a promoted Hero",
            "strike while a friend is frozen",
            "strike that ends a check",
            "a piece thaws",
            "frozen Hero captured",
            "Hero taken in passing by a technique",
            "Hero captured by a technique",
            "Hero captured en passant",
            "Hero captured by a promotion",
            "decline",
            "decline in check",
            "blast",
            "blast with a bystander",
            "blast beside the king",
            "blast of two beside the king",
            "rebuttal",
            "grace",
            "grace after en passant",
            "grace that undoes a promotion",
            "answer that exposes the king",
        ];
        names(&rules, self.promotions())
    }

    fn contains(&self, (file, rank): Square) -> bool {
        (0..8).contains(&file) && (1..=8).contains(&rank)
    }

    fn start(&self) -> Position {
        let mut start = Position::mirrored(&[(1, BACK_RANK.into()), (2, vec!["Pawn"; 8])], 8);
        for piece in start.board.values_mut() {
            piece.has_technique = matches!(piece.kind, "Rook" | "Knight" | "Bishop");
        }
        Position { preliminaries: 2, ..start }
    }

    fn pawn_ranks(&self) -> (i8, i8) {
        (2, 8)
    }

    fn promotions(&self) -> &'static [&'static str] {
        &["Queen", "Rook", "Bishop", "Knight"]
    }

    fn reach(&self, board: &Board, from: Square, kind: &str) -> Vec<Square> {
        orthodox::reach(self, board, from, kind)
    }

    fn moves(&self, position: &Position) -> Vec<Successor> {
        let mut moves = castlings(self, position, 4, 2);
        for (from, piece) in position.movers() {
            moves.extend(match piece.kind {
                "Pawn" => pawn_moves(self, position, from, usual_advance(self, position, from)),
                _ => plain_moves(self, position, from),
            });
            moves.extend(match piece.kind {
                _ if !piece.has_technique => Vec::new(),
                "Rook" => self.charges(position, from),
                "Knight" => self.double_leaps(position, from),
                _ => self.ricochets(position, from),
            });
            if piece.is_hero {
                moves.extend(self.strikes(position, from));
            }
        }
        moves.into_iter().map(|next| ended_turn(position, next)).collect()
    }

    fn legal(&self, position: &Position) -> Vec<Successor> {
        if position.preliminaries > 0 {
            return choices_of_hero(position);
        }
        if let Some(capture) = position.capture.filter(can_be_answered) {
            return self.answers(position, capture);
        }
        // Only an answer can leave the side that is not to move in check, and that side has lost.
        let is_over = self.is_in_check(&position.board, position.side.other());
        let mut moves = if is_over { Vec::new() } else { self.moves(position) };
        moves.retain(|next| !self.is_in_check(&next.position.board, position.side));
        moves
    }
}

impl Wuxia {
    fn charges(&self, position: &Position, from: Square) -> Vec<Successor> {
        let mut moves = Vec::new();
        for way in WAZIR {
            let pieces: Vec<_> = line(self, from, way).filter(|&square| !position.is_empty(square)).collect();
            if let [first, second, ..] = pieces[..]
                && is_prey(position, first)
                && is_prey(position, second)
            {
                moves.push(technique(position, from, second, Some(first)).by("charge through an enemy"));
            }
            let open = line(self, from, way).take_while(|&square| !position.has_enemy_on(square));
            let beyond =
                open.skip_while(|&square| position.is_empty(square)).filter(|&to| position.is_empty(to));
            moves.extend(beyond.map(|to| technique(position, from, to, None).by("charge through friends")));
        }
        moves
    }

    fn double_leaps(&self, position: &Position, from: Square) -> Vec<Successor> {
        let mut outcomes = BTreeSet::new();
        for middle in leaps(self, from, &KNIGHT) {
            for to in leaps(self, middle, &KNIGHT) {
                if position.is_empty(middle) && (position.is_empty(to) || is_prey(position, to)) {
                    outcomes.insert((to, None));
                } else if is_prey(position, middle) && (position.is_empty(to) || to == from) {
                    outcomes.insert((to, Some(middle)));
                }
            }
        }
        let leap = |(to, victim): (Square, Option<Square>)| {
            technique(position, from, to, victim).by(match victim {
                Some(_) if to == from => "two leaps, back to the start",
                Some(_) => "two leaps, capturing on the first",
                None if position.is_empty(to) => "two leaps",
                None => "two leaps, capturing on the second",
            })
        };
        outcomes.into_iter().map(leap).collect()
    }

    fn ricochets(&self, position: &Position, from: Square) -> Vec<Successor> {
        let mut moves = Vec::new();
        for to in
            rides(self, &position.board, from, &FERZ).into_iter().filter(|&to| position.has_enemy_on(to))
        {
            let mut prey: Vec<_> =
                position.board.keys().copied().filter(|&at| at != to && is_prey(position, at)).collect();
            let nearest = prey.iter().map(|&at| king_distance(at, to)).min();
            prey.retain(|&at| Some(king_distance(at, to)) == nearest);
            let rule = if prey.len() > 1 { "ricochet, among equals" } else { "ricochet" };
            moves.extend(prey.into_iter().map(|victim| technique(position, from, to, Some(victim)).by(rule)));
        }
        moves
    }

    fn strikes(&self, position: &Position, hero: Square) -> Vec<Successor> {
        let has_frozen_friend =
            position.board.values().any(|piece| piece.side == position.side && piece.frozen_turns > 0);
        let strike = |target: Square| {
            position
                .passed()
                .changing(hero, |hero| hero.is_hero = false)
                .changing(target, |target| target.frozen_turns = 2)
                .by("strike")
                .by_if(position.board[&target].kind == "Queen", "strike on a queen")
                .by_if(position.board[&hero].kind != "Pawn", "strike by a promoted Hero")
                .by_if(has_frozen_friend, "strike while a friend is frozen")
                .by_if(self.is_in_check(&position.board, position.side), "strike that ends a check")
        };
        self.enemies_around(position, hero).into_iter().map(strike).collect()
    }

    fn answers(&self, position: &Position, capture: Capture) -> Vec<Successor> {
        let Capture { from, to, victim, victim_square, is_promotion } = capture;
        // An answer is not a turn.
        let unchanged =
            || Successor { position: Position { capture: None, ..position.clone() }, rules: Vec::new() };
        let reviving = |mut next: Successor| {
            next.position.board.insert(victim_square, Piece { is_hero: false, ..victim });
            next
        };
        let mut bystanders = self.enemies_around(position, victim_square);
        bystanders.retain(|&square| square != to);

        let is_in_check = self.is_in_check(&position.board, position.side);
        let mut answers = vec![unchanged().by("decline").by_if(is_in_check, "decline in check")];
        if position.board[&to].kind == "King" {
            for (index, &one) in bystanders.iter().enumerate() {
                answers.push(unchanged().without(one).by("blast beside the king"));
                let pairs = bystanders[..index].iter().map(|&two| unchanged().without(one).without(two));
                answers.extend(pairs.map(|next| next.by("blast of two beside the king")));
            }
        } else {
            answers.push(unchanged().without(to).by("blast"));
            answers.extend(
                bystanders
                    .iter()
                    .map(|&one| unchanged().without(to).without(one).by("blast with a bystander")),
            );
            let back = unchanged().moving(to, from);
            let back = if is_promotion { back.changing(from, |piece| piece.kind = "Pawn") } else { back };
            let grace = reviving(back).by("grace").by_if(is_promotion, "grace that undoes a promotion");
            answers.push(grace.by_if(victim_square != to, "grace after en passant"));
        }
        if king_distance(from, victim_square) >= 2 {
            answers.push(reviving(unchanged().without(to)).by("rebuttal"));
        }
        let exposing = |next: Successor| {
            let exposes = self.is_in_check(&next.position.board, position.side.other());
            next.by_if(exposes, "answer that exposes the king")
        };
        answers.into_iter().map(exposing).collect()
    }

    /// Those that a Hero's power can touch.
    fn enemies_around(&self, position: &Position, square: Square) -> Vec<Square> {
        let mut around = leaps(self, square, &KING);
        around.retain(|&at| position.has_enemy_on(at) && position.board[&at].kind != "King");
        around
    }
}

fn choices_of_hero(position: &Position) -> Vec<Successor> {
    let choose = |(square, _)| {
        let mut next = position.passed().changing(square, |pawn| pawn.is_hero = true);
        next.position.preliminaries = position.preliminaries - 1;
        next
    };
    position.movers().filter(|(_, piece)| piece.kind == "Pawn").map(choose).collect()
}

/// An enemy that a technique can touch.
fn is_prey(position: &Position, square: Square) -> bool {
    position.has_enemy_on(square) && !matches!(position.board[&square].kind, "King" | "Queen")
}

fn technique(position: &Position, from: Square, to: Square, other_victim: Option<Square>) -> Successor {
    let is_hero = |square: Square| position.has_enemy_on(square) && position.board[&square].is_hero;
    let next = position.moved(from, to).changing(to, |piece| piece.has_technique = false);
    let next = next.by_if(is_hero(to), "Hero captured by a technique");
    other_victim.into_iter().fold(next, |next, victim| {
        next.without(victim).by_if(is_hero(victim), "Hero taken in passing by a technique")
    })
}

pub fn can_be_answered(capture: &Capture) -> bool {
    capture.victim.is_hero && capture.victim.frozen_turns == 0
}

fn ended_turn(position: &Position, mut next: Successor) -> Successor {
    let mut thaws = false;
    for piece in next.position.board.values_mut().filter(|piece| piece.side == position.side) {
        thaws |= piece.frozen_turns == 1;
        piece.frozen_turns = piece.frozen_turns.saturating_sub(1);
    }
    let next = next.by_if(thaws, "a piece thaws");
    let Some(capture) = next.position.capture.filter(|capture| capture.victim.is_hero) else { return next };
    next.by(if can_be_answered(&capture) { "Hero captured" } else { "frozen Hero captured" })
        .by_if(capture.victim_square != capture.to, "Hero captured en passant")
        .by_if(capture.is_promotion, "Hero captured by a promotion")
}
