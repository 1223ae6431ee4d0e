//! From a definition to a section with no parent, so that it says all that it means.

use super::{COLOURS, MOST_CUSTOM_PIECES, MOST_FILES, MOST_RANKS, PIECES, capitalised, dialect};
use crate::{
    Aim, Board, Castling, Cells, Contents, Definition, Goal, Leg, Motion, Path, PieceId, SEATS, Seat, Vector,
    Verdict, Zone,
    betza::{Dialect, spell},
    formats::{
        Loss, Written,
        fen::Fen,
        fit::Fit,
        gaits::Gaits,
        letters::{repertoire, repertoire_of},
        loss::LEFT_OUT,
        slug,
    },
};

const NOT_IN_BETZA: &str = "has no Betza for it";

struct Writer {
    fit: Fit,
    /// Those of the pieces, and the others.
    pieces: Vec<String>,
    options: Vec<String>,
    slots: Vec<String>,
    /// There is one for all pieces.
    double_step: Option<Zone>,
    triple_step: Option<Zone>,
}

pub(in crate::formats) fn write(definition: &Definition, number: Option<usize>) -> Written {
    let fit =
        Fit::new(definition, super::PROGRAM, Vector::new(MOST_FILES, MOST_RANKS), MOST_FILES * MOST_RANKS);
    let mut writer = Writer {
        fit,
        pieces: Vec::new(),
        options: Vec::new(),
        slots: Vec::new(),
        double_step: None,
        triple_step: None,
    };
    let king = writer.fit.sole_royal();
    (0..definition.pieces.len()).for_each(|id| writer.piece(id, king == Some(id)));
    writer.pawn_rules();
    writer.promotion();
    writer.castling();
    writer.drops();
    writer.endings(king);

    let Fit { definition: own, letters, .. } = &writer.fit;
    let board = [
        format!("maxFile = {}", own.board.width()),
        format!("maxRank = {}", own.board.height()),
        format!("startFen = {}", Fen::start(own).text(&own.board, letters)),
    ];
    let lines = [format!("[{}]", slug(&definition.title, number))]
        .into_iter()
        .chain(writer.pieces)
        .chain(board)
        .chain(writer.options);
    writer.fit.finish(lines.map(|line| line + "\n").collect())
}

fn region(board: &Board, cells: &Cells) -> String {
    let is_whole = |&north: &i32| board.rank(north).is_subset(cells) && !board.rank(north).is_empty();
    let whole: Vec<_> = (0..board.height()).filter(is_whole).collect();
    let single =
        cells.iter().filter(|&&cell| board.place(cell).is_some_and(|place| !whole.contains(&place.north)));
    let words: Vec<_> = whole
        .iter()
        .map(|north| format!("*{}", north + 1))
        .chain(single.map(|&cell| board.plain_name(cell)))
        .collect();
    if words.is_empty() { "-".into() } else { words.join(" ") }
}

impl Writer {
    fn set(&mut self, key: &str, value: impl std::fmt::Display) {
        self.options.push(format!("{key} = {value}"));
    }

    /// `key` has `{}` where the colour goes.
    fn set_zone(&mut self, key: &str, zone: &Zone) {
        for seat in SEATS {
            self.set(&key.replace("{}", COLOURS[seat]), region(&self.fit.definition.board, &zone[seat]));
        }
    }

    fn word(&self, pieces: &[PieceId]) -> String {
        self.fit.letters.word(Seat::North, pieces)
    }

    fn piece(&mut self, id: PieceId, is_king: bool) {
        let Definition { board, pieces, .. } = self.fit.definition.clone();
        let (paths, faces_king) = self.fit.definition.without_flights(id);
        if faces_king {
            self.set("flyingGeneral", true);
        }
        let mut gaits = Gaits::of(&paths);
        let mut early = self.early_moves(id, &mut gaits);
        self.fit.lack_paths(id, &gaits.others, "cannot tie a move to this side, zone or state");
        let is_hop = |path: &&Path| path.legs.first().is_some_and(|leg| leg.test.contents == Contents::PIECE);
        if !board.holes.is_empty() || dialect::clash(&gaits.usual).is_some() {
            let hops: Vec<_> = gaits.usual.extract_if(.., |path| is_hop(path)).collect();
            self.fit.lack_paths(id, &hops, "would hop over holes, or mix this up with the piece's slides");
        }
        let captures =
            |path: &mut &Path| path.legs.last().is_some_and(|leg| leg.test.contents != Contents::EMPTY);
        let captures: Vec<_> = early.extract_if(.., captures).collect();
        self.fit.lack_paths(id, &captures, "has no first move that captures");
        if is_king {
            let rides: Vec<_> = gaits
                .usual
                .extract_if(.., |path| path.plain_line().is_none_or(|(_, range, _)| range.max > 1))
                .chain(early.drain(..))
                .collect();
            self.fit.lack_paths(id, &rides, "has only leapers for kings, with no first move but castling");
        }

        let (mut usual, mut first) = (
            spell(&gaits.usual, &board, Dialect::FairyStockfish),
            spell(&early, &board, Dialect::FairyStockfish),
        );
        [&mut usual, &mut first].into_iter().for_each(dialect::put_in_order);
        self.fit.lack_paths(id, &[&usual.rest[..], &first.rest].concat(), NOT_IN_BETZA);
        let moves = repertoire_of(&usual.text(), &board);
        let is_like = |betza: &str| moves == repertoire_of(betza, &board);
        let is_free = |slot: &str| !self.slots.iter().any(|taken| taken == slot);
        let rushes = repertoire(gaits.usual.iter().chain(&early).copied(), &board);
        let is_pawn = is_like(PIECES[0].1)
            && (gaits.confined_to.is_none() || early.is_empty())
            && is_free("pawn")
            && !pieces[id].promotions.is_empty()
            && pieces[id].en_passant.iter().all(|step| step.shape() == (1, 1) && step.north > 0)
            && ["", "fmR2", "fmR3"]
                .iter()
                .any(|rush| rushes == repertoire_of(&format!("fmWfcF{rush}"), &board));
        let plain = PIECES[1..PIECES.len() - 2].iter().find(|(slot, betza)| is_free(slot) && is_like(betza));

        let letter = self.word(&[id]);
        let (slot, value) = match plain.filter(|_| early.is_empty() && pieces[id].en_passant.is_empty()) {
            _ if is_king && is_like("K") => ("king".into(), letter),
            _ if is_king => ("king".into(), format!("{letter}:{}", usual.text())),
            _ if is_pawn => {
                self.triple_step = self
                    .double_step
                    .clone()
                    .filter(|_| early.iter().any(|path| path.plain_line().is_some_and(|line| line.1.has(3))));
                ("pawn".into(), letter)
            }
            Some((slot, _)) => ((*slot).to_owned(), letter),
            None => {
                usual.terms.extend(first.terms.iter().map(|term| format!("i{term}")));
                usual.add_en_passant(&pieces[id].en_passant);
                let number = self.slots.iter().filter(|slot| slot.starts_with("custom")).count() + 1;
                if number > MOST_CUSTOM_PIECES {
                    self.fit.lack(
                        "so many piece types",
                        &format!("has {MOST_CUSTOM_PIECES} custom pieces"),
                        LEFT_OUT,
                        None,
                    );
                }
                (format!("customPiece{number}"), format!("{letter}:{}", usual.text()))
            }
        };
        if !slot.eq_ignore_ascii_case(&pieces[id].name) {
            self.pieces.push(format!("# {}", pieces[id].name));
        }
        self.pieces.push(format!("{slot} = {value}"));
        if let Some(zone) = &gaits.confined_to {
            self.set_zone(&format!("mobilityRegion{{}}{}", capitalised(&slot)), zone);
        }
        self.slots.push(slot);
    }

    /// The moves that it has only on the squares of the double step.
    fn early_moves<'p>(&mut self, id: PieceId, gaits: &mut Gaits<'p>) -> Vec<&'p Path> {
        gaits.first_as_special(&self.fit.definition, id);
        let Some((zone, paths)) = gaits.special.take() else { return Vec::new() };
        if *self.double_step.get_or_insert(zone.clone()) == zone {
            return paths;
        }
        gaits.others.extend(paths);
        Vec::new()
    }

    fn pawn_rules(&mut self) {
        match self.double_step.clone() {
            Some(zone) => self.set_zone("doubleStepRegion{}", &zone),
            None => self.set("doubleStep", false),
        }
        self.triple_step.clone().into_iter().for_each(|zone| self.set_zone("tripleStepRegion{}", &zone));
        let pieces = &self.fit.definition.pieces;
        if pieces.iter().all(|piece| piece.en_passant.is_empty()) {
            self.options.extend(self.double_step.is_some().then(|| "enPassantRegion = -".into()));
            return;
        }
        let is_exposed = |&id: &PieceId| {
            let has_rush = pieces[id].paths.iter().any(|path| path.from.is_some() || path.is_first.is_some());
            pieces[id].en_passant.is_empty()
                && (has_rush && self.slots[id].starts_with("custom") || self.slots[id] == "pawn")
        };
        for id in (0..pieces.len()).filter(is_exposed).collect::<Vec<_>>() {
            self.fit.lack_of_piece(
                "the safety from capture en passant",
                id,
                "lets every first move be captured so",
                "the program's rule holds",
            );
        }
    }

    fn promotion(&mut self) {
        let definition = self.fit.definition.clone();
        let rule_for = |id: PieceId, seat: Seat| {
            let mut rules =
                definition.pieces[id].promotions.iter().filter(|rule| !rule.zone[seat].is_empty());
            let (first, second) = (rules.next(), rules.next());
            let choices = first
                .map(|rule| rule.choices.iter().copied().filter(|&piece| piece != id).collect::<Vec<_>>());
            (
                first.map(|rule| (rule.zone[seat].clone(), rule.choices.contains(&id))),
                choices.unwrap_or_default(),
                second.is_none(),
            )
        };
        let rules = |id| SEATS.map(|seat| rule_for(id, seat));
        let mut promoting: Vec<_> =
            (0..definition.pieces.len()).filter(|&id| !definition.pieces[id].promotions.is_empty()).collect();
        for id in promoting.extract_if(.., |&mut id| self.slots[id] == "king").collect::<Vec<_>>() {
            self.fit.lack_of_piece("the promotion", id, "never promotes a king", LEFT_OUT);
        }
        promoting.sort_by_key(|&id| self.slots[id] != "pawn");
        let Some(&first) = promoting.first() else { return };
        let (shared, why) = (rules(first), "has one promotion zone and one list of choices");
        for id in promoting.extract_if(.., |&mut id| rules(id) != shared).collect::<Vec<_>>() {
            self.fit.lack_of_piece("the promotion", id, why, LEFT_OUT);
        }
        if shared.iter().any(|(.., is_only)| !is_only) {
            self.fit.lack_of_piece("the promotion", first, why, "only its first zone is kept");
        }
        self.set_zone("promotionRegion{}", &shared.clone().map(|(zone, ..)| zone.unwrap_or_default().0));
        if promoting.iter().any(|&id| self.slots[id] != "pawn") {
            self.set("promotionPawnTypes", self.word(&promoting));
        }
        match shared
            .each_ref()
            .map(|(_, choices, _)| if choices.is_empty() { "-".into() } else { self.word(choices) })
        {
            [south, north] if south == north => self.set("promotionPieceTypes", south),
            words => COLOURS
                .iter()
                .zip(words)
                .for_each(|(colour, word)| self.set(&format!("promotionPieceTypes{colour}"), word)),
        }
        if shared.iter().any(|(zone, ..)| zone.as_ref().is_some_and(|(_, is_optional)| *is_optional)) {
            self.set("mandatoryPawnPromotion", false);
        }
    }

    fn castling(&mut self) {
        let all = |definition: &Definition| -> Vec<(PieceId, Castling)> {
            definition
                .pieces
                .iter()
                .enumerate()
                .flat_map(|(id, piece)| piece.castlings.iter().map(move |one| (id, one.clone())))
                .collect()
        };
        let is_east = |castling: &Castling| castling.partner > castling.from;
        let board = self.fit.definition.board.clone();
        let place = |castling: &Castling, cell| {
            board
                .place(if castling.seat == Seat::South { cell } else { board.mirror(cell) })
                .unwrap_or_default()
        };
        let royal = self.slots.iter().position(|slot| slot == "king");
        self.fit.keep_castlings("castles only with the royal piece", |_, id, _| {
            royal.is_none_or(|king| king == id)
        });
        let wanted = all(&self.fit.definition);
        self.fit.keep_castlings(
            "castles once to each side, towards the partner, and to the same files for both players",
            |_, id, castling| {
                let first = wanted
                    .iter()
                    .find(|(_, other)| is_east(other) == is_east(castling))
                    .map(|(_, other)| other);
                let is_alike = first.is_some_and(|first| {
                    [(first.to, castling.to), (first.partner, castling.partner)]
                        .iter()
                        .all(|&(one, other)| place(first, one) == place(castling, other))
                });
                is_alike
                    && id == wanted[0].0
                    && (castling.to > castling.from) == is_east(castling)
                    && place(castling, castling.from).north == place(&wanted[0].1, wanted[0].1.from).north
            },
        );
        let kept = all(&self.fit.definition);
        let Some((king, first)) = kept.first() else { return self.set("castling", false) };
        let file = |castling: &Castling, cell| board.files[place(castling, cell).east as usize].clone();
        self.set("castlingRank", place(first, first.from).north + 1);
        self.set("castlingKingPiece", self.word(&[*king]));
        self.set("castlingKingFile", file(first, first.from));
        let mut rooks: Vec<_> =
            kept.iter().map(|(_, castling)| self.fit.definition.setup[&castling.partner].1).collect();
        rooks.sort_unstable();
        rooks.dedup();
        self.set("castlingRookPieces", self.word(&rooks));
        for (side, is_wanted, corner) in [("Kingside", true, board.width() - 1), ("Queenside", false, 0)] {
            if let Some((_, castling)) = kept.iter().find(|(_, castling)| is_east(castling) == is_wanted) {
                self.set(&format!("castling{side}File"), file(castling, castling.to));
                if place(castling, castling.partner).east != corner {
                    self.set(&format!("castlingRook{side}File"), file(castling, castling.partner));
                }
            }
        }
    }

    fn drops(&mut self) {
        let pieces = self.fit.definition.pieces.clone();
        let mut zone = None;
        for (id, piece) in pieces.iter().enumerate().filter(|(_, piece)| piece.in_hand != [0, 0]) {
            let drops: Vec<_> = piece.paths.iter().filter(|path| path.is_drop).collect();
            let own = drops.first().and_then(|path| path.landing_zone()).cloned();
            let plain = Path {
                is_drop: true,
                ..Path::new(vec![Leg { zone: own.clone(), ..Leg::new(Motion::Jump, Contents::EMPTY) }])
            };
            let is_inside = |region: Zone| {
                let everywhere = || SEATS.map(|_| self.fit.definition.board.grid().collect());
                own.clone()
                    .unwrap_or_else(everywhere)
                    .iter()
                    .zip(&region)
                    .all(|(own, region)| own.is_subset(region))
            };
            if !Gaits::of(&piece.paths).confined_to.is_none_or(is_inside) {
                self.fit.lack_of_piece(
                    "the drops",
                    id,
                    "drops a piece only where it may move",
                    "the program's rule holds",
                );
            }
            if drops != [&plain] || !piece.promotions.is_empty() || *zone.get_or_insert(own.clone()) != own {
                self.fit.lack_paths(id, &drops, "drops every piece on any empty square of one zone");
                self.fit.definition.pieces[id].in_hand = [0, 0];
            }
        }
        if let Some(zone) = zone {
            self.set("pieceDrops", true);
            zone.iter().for_each(|zone| self.set_zone("dropRegion{}", zone));
        }
    }

    fn endings(&mut self, king: Option<PieceId>) {
        let definition = self.fit.definition.clone();
        match (definition.turns.must_capture, king) {
            (true, None) => self.set("mustCapture", true),
            (true, Some(_)) => {
                self.fit.lack("forced captures", "forces only captures that are legal", LEFT_OUT, None)
            }
            (false, _) => {}
        }
        let mut done = Vec::new();
        for goal in &definition.goals {
            let aim = std::mem::discriminant(&goal.aim);
            if done.contains(&aim) || goal.side.is_some() || !self.goal(goal) {
                self.fit.lack_goal(goal, "has no such goal, or only one of its kind for both sides");
            }
            done.push(aim);
        }
        let verdicts = [
            ("checkmateValue", definition.checkmate, Verdict::Loss),
            ("stalemateValue", definition.stalemate, Verdict::Draw),
            ("nFoldValue", definition.repetition.reversed(), Verdict::Draw),
        ];
        verdicts
            .into_iter()
            .filter(|(_, own, usual)| own != usual)
            .for_each(|(key, own, _)| self.set(key, own.word()));
        let limit = definition.unmodelled.move_limit.as_ref();
        self.set("nMoveRule", limit.map_or(0, |limit| limit.moves));
        let usual = Vec::from_iter(self.slots.iter().position(|slot| slot == "pawn"));
        let pawns = limit.map_or([usual.clone(), usual.clone()], |limit| limit.pawns.clone());
        for seat in SEATS.into_iter().filter(|&seat| pawns[seat] != usual) {
            let types = if pawns[seat].is_empty() { "-".into() } else { self.word(&pawns[seat]) };
            self.set(&format!("nMoveRuleTypes{}", COLOURS[seat]), types);
        }
        if definition.unmodelled.repetition.is_some()
            || super::repeats_otherwise(&definition, &pawns.concat())
        {
            let span = definition.unmodelled.repetition.clone();
            self.fit.add_loss(Loss::of_repetition_timing(definition.repetition, span));
        }
    }

    /// Tells whether it could be written.
    fn goal(&mut self, goal: &Goal) -> bool {
        let definition = &self.fit.definition;
        let types = if goal.of.is_empty() { "*".into() } else { self.word(&goal.of) };
        match &goal.aim {
            Aim::Left(count) if super::is_extinction_alike(definition, &goal.of, *count) => {
                self.set("extinctionValue", goal.verdict.word());
                self.set("extinctionPieceTypes", types);
                self.options.extend((*count > 0).then(|| format!("extinctionPieceCount = {count}")));
            }
            Aim::Reach(zone) if goal.verdict == Verdict::Win && goal.of.len() <= 1 => {
                self.set("flagPiece", types);
                self.set_zone("flagRegion{}", zone);
            }
            Aim::Line { length, along } if definition.pieces.len() == 1 => {
                let has = Aim::ALL_LINES.map(|way| along.contains(&way));
                if has[2] != has[3] || !along.iter().all(|way| Aim::ALL_LINES.contains(way)) {
                    return false;
                }
                self.set("connectN", length);
                let keys = ["connectVertical", "connectHorizontal", "connectDiagonal"];
                keys.into_iter().zip(has).filter(|(_, has)| !has).for_each(|(key, _)| self.set(key, false));
                self.options.extend(
                    (goal.verdict != Verdict::Win).then(|| format!("connectValue = {}", goal.verdict.word())),
                );
            }
            _ => return false,
        }
        true
    }
}
