use super::{
    Board, Position, Rules, Square, Successor,
    geometry::{FERZ, KING, KNIGHT, Offset, WAZIR, king_distance, leaps, rides, shifted, times, turns},
    names,
    orthodox::{pawn_moves, plain_moves, usual_advance},
};

pub struct KungFu;

impl Rules for KungFu {
    fn sample(&self) -> (&'static str, &'static str) {
        ("kungfu.zrf", "Kung Fu Chess")
    }

    fn rare_rules(&self) -> Vec<String> {
        let rules = [
            "en passant",
            "Mantis leap",
            "Mantis capture and step",
            "Mantis double capture",
            "Mantis capture and return",
            "two Mantises share a capture",
            "Mantis pass",
        ];
        names(&rules, &[self.promotions(), &["Super-Wing-Chun", "Super-Lee"]].concat())
    }

    fn contains(&self, (file, rank): Square) -> bool {
        (0..14).contains(&file) && (1..=10).contains(&rank)
    }

    fn start(&self) -> Position {
        let first = "Praying-Mantis - - Wing-Chun - - Ng-Mui Shaolin-Master - - Bruce-Lee - - Praying-Mantis";
        let second =
            "Crab Dragon Monkey Tiger Panther Crane Snake Snake Crane Panther Tiger Monkey Dragon Crab";
        Position::mirrored(
            &[(1, first.split(' ').collect()), (2, second.split(' ').collect()), (3, vec!["Disciple"; 14])],
            10,
        )
    }

    fn king(&self) -> &'static str {
        "Shaolin-Master"
    }

    fn pawn(&self) -> &'static str {
        "Disciple"
    }

    fn pawn_ranks(&self) -> (i8, i8) {
        (3, 10)
    }

    fn promotions(&self) -> &'static [&'static str] {
        &["Monkey", "Panther", "Crab", "Snake", "Tiger", "Crane", "Dragon", "Praying-Mantis"]
    }

    fn reach(&self, board: &Board, from: Square, kind: &str) -> Vec<Square> {
        let leap = |offsets: &[Offset]| leaps(self, from, offsets);
        let ride = |offsets: &[Offset]| rides(self, board, from, offsets);
        let bend = |steps: [Offset; 4]| {
            let open = steps.into_iter().filter(|&step| self.contains(shifted(from, step)));
            let open = open.filter(|&step| !board.contains_key(&shifted(from, step)));
            open.flat_map(|step| rides(self, board, shifted(from, step), &turns(step)))
                .chain(leap(&steps))
                .collect()
        };
        match kind {
            "Shaolin-Master" => leap(&KING),
            "Monkey" => leap(&KNIGHT),
            "Panther" => ride(&FERZ),
            "Crab" => ride(&WAZIR),
            "Snake" => [leap(&KING), leap(&times(2, KING))].concat(),
            "Tiger" => [leap(&KING), leap(&KNIGHT)].concat(),
            "Crane" => [ride(&FERZ), leap(&KNIGHT)].concat(),
            "Dragon" => [ride(&WAZIR), leap(&KNIGHT)].concat(),
            "Praying-Mantis" => {
                let around = (-2..=2).flat_map(|x| (-2..=2).map(move |y| (x, y)));
                leap(&around.filter(|&offset| offset != (0, 0)).collect::<Vec<_>>())
            }
            "Ng-Mui" => [ride(&KING), leap(&KNIGHT)].concat(),
            "Wing-Chun" => bend(WAZIR),
            "Bruce-Lee" => bend(FERZ),
            "Super-Wing-Chun" => [bend(WAZIR), ride(&FERZ)].concat(),
            "Super-Lee" => [bend(FERZ), ride(&WAZIR)].concat(),
            _ => panic!("{kind} is no Kung Fu piece"),
        }
    }

    fn moves(&self, position: &Position) -> Vec<Successor> {
        let mut moves = Vec::new();
        for (from, piece) in position.movers() {
            moves.extend(match piece.kind {
                "Disciple" => pawn_moves(self, position, from, usual_advance(self, position, from)),
                "Praying-Mantis" => self.mantis_moves(position, from),
                "Wing-Chun" => self.rising_moves(position, from, "Super-Wing-Chun"),
                "Bruce-Lee" => self.rising_moves(position, from, "Super-Lee"),
                _ => plain_moves(self, position, from),
            });
        }
        // However many Mantises could do it, capturing a piece and returning is one move.
        for &victim in position.board.keys().filter(|&&square| position.has_enemy_on(square)) {
            let beside = position
                .movers()
                .filter(|&(at, piece)| piece.kind == "Praying-Mantis" && king_distance(at, victim) == 1);
            if let mantises @ 1.. = beside.count() {
                let next = position.passed().without(victim).by("Mantis capture and return");
                moves.push(next.by_if(mantises > 1, "two Mantises share a capture"));
            }
        }
        moves
    }
}

impl KungFu {
    fn mantis_moves(&self, position: &Position, from: Square) -> Vec<Successor> {
        let mut moves: Vec<_> =
            plain_moves(self, position, from).into_iter().map(|next| next.by("Mantis leap")).collect();
        let neighbours = leaps(self, from, &KING);
        for &victim in neighbours.iter().filter(|&&square| position.has_enemy_on(square)) {
            for to in leaps(self, victim, &KING).into_iter().filter(|&to| !position.holds(position.side, to))
            {
                let rule =
                    if position.is_empty(to) { "Mantis capture and step" } else { "Mantis double capture" };
                moves.push(position.moved(from, to).without(victim).by(rule));
            }
        }
        if neighbours.iter().any(|&square| position.is_empty(square)) {
            moves.push(position.passed().by("Mantis pass"));
        }
        moves
    }

    fn rising_moves(&self, position: &Position, from: Square, higher: &'static str) -> Vec<Successor> {
        let (piece, rank) = (position.board[&from], position.side.rank(10, 10));
        let rise = |next: Successor| {
            let has_arrived = |at: &Square| {
                *at != from
                    && position.board.get(at) != Some(&piece)
                    && next.position.board.get(at) == Some(&piece)
            };
            match [(6, rank), (7, rank)].into_iter().find(has_arrived) {
                Some(temple) => next.promoting(temple, higher),
                None => next,
            }
        };
        plain_moves(self, position, from).into_iter().map(rise).collect()
    }
}
