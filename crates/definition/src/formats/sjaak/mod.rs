//! A variant for Sjaak II's `variants.txt`.

mod moves;

use std::collections::BTreeSet;

use zrf_rules::RuleKind;

use super::{Loss, Written, fen::Fen, fit::Fit, gaits::Gaits, loss::LEFT_OUT, slug};
use crate::{Aim, Cells, Contents, Definition, Goal, Leg, Path, PieceId, SEATS, Seat, Vector, Verdict, Zone};

pub(super) const PROGRAM: &str = "Sjaak II";
const MOST_LINES: i32 = 15;
const FEWEST_FILES: i32 = 4;
const MOST_SQUARES: i32 = 127;
pub(super) const TESTED: &str = "that Sjaak II plays such a text as that definition. It does so in random games of \
    other conversions, but this one has not been tried.";
const MOST_PIECES: usize = 26;
/// How many different patterns its tables hold. A lame leap is made of three.
const MOST_PATTERNS: [(&str, usize); 3] = [("leap", 16), ("aleap", 16), ("step", 14)];

struct Writer {
    fit: Fit,
    zones: Vec<Cells>,
    rules: Vec<String>,
    /// Those that may capture the flag, if not all may.
    flag_bearers: Vec<PieceId>,
}

pub(super) fn write(definition: &Definition, number: Option<usize>) -> Written {
    let fit = Fit::new(definition, PROGRAM, Vector::new(MOST_LINES, MOST_LINES), MOST_SQUARES);
    let mut writer = Writer { fit, zones: Vec::new(), rules: Vec::new(), flag_bearers: Vec::new() };
    if definition.board.width() < FEWEST_FILES {
        let why = format!("crashes on a board of fewer than {FEWEST_FILES} files");
        writer.fit.lack("the narrow board", &why, "it is written all the same", None);
    }
    let king = writer.fit.sole_royal();
    let first = writer.fit.definition.pieces.iter().position(|piece| !piece.castlings.is_empty());
    writer.fit.keep_castlings(
        "castles only with its king, once to each side and towards the partner",
        |definition, id, castling| {
            let is_east = castling.partner > castling.from;
            let alike = definition.pieces[id].castlings.iter().any(|other| {
                other != castling && other.seat == castling.seat && (other.partner > other.from) == is_east
            });
            Some(id) == first && first == king && (castling.to > castling.from) == is_east && !alike
        },
    );
    let flags = writer.endings(king);
    let pieces: Vec<_> = (0..definition.pieces.len().min(MOST_PIECES)).map(|id| writer.piece(id)).collect();
    writer.count_patterns(&pieces.concat());

    let Fit { definition: own, letters, .. } = &writer.fit;
    let start = Fen { holes: Cells::new(), hands: Default::default(), ..Fen::start(own) };
    let mut head = vec![
        format!("Variant: {}", slug(&definition.title, number)),
        format!("Board: {}x{}", own.board.width(), own.board.height()),
        format!("FEN: \"{}\"", start.text(&own.board, letters)),
    ];
    head.extend(
        writer
            .zones
            .iter()
            .enumerate()
            .map(|(at, cells)| format!("Zone: zone{} = {}", at + 1, writer.squares(cells))),
    );
    head.extend(
        (!own.board.holes.is_empty()).then(|| format!("Exclude: {}", writer.squares(&own.board.holes))),
    );
    let sections: Vec<_> = [[head, flags].concat()]
        .into_iter()
        .chain(pieces)
        .chain([writer.rules])
        .map(|lines| lines.join("\n"))
        .collect();
    let why = "Sjaak II ends every game in a draw after 63 moves without progress";
    let limit = Loss::new("play without a move limit", why, "the program's rule holds", None);
    writer.fit.add_loss(limit.of_kind(RuleKind::MoveLimit));
    writer.fit.finish(sections.join("\n\n") + "\n")
}

impl Writer {
    /// Ranks count from 1 here, although in its moves a board of ten counts them from 0.
    fn squares(&self, cells: &Cells) -> String {
        let board = &self.fit.definition.board;
        cells.iter().map(|&cell| board.plain_name(cell)).collect::<Vec<_>>().join(",")
    }

    fn zone(&mut self, zone: &Zone) -> String {
        let name = |cells: &Cells| {
            if cells.is_empty() {
                return "empty".into();
            }
            let known = self.zones.iter().position(|known| known == cells);
            self.zones.extend(known.is_none().then(|| cells.clone()));
            format!("zone{}", known.map_or(self.zones.len(), |at| at + 1))
        };
        zone.each_ref().map(name).join(", ")
    }

    fn count_patterns(&mut self, lines: &[String]) {
        let lines = || lines.iter().filter(|line| !line.starts_with("Piece:"));
        for (verb, most) in MOST_PATTERNS {
            let patterns: BTreeSet<_> =
                lines().filter_map(|line| Some(line.split_once(&format!(" {verb} "))?.1)).collect();
            if patterns.iter().map(|pattern| if pattern.contains('&') { 3 } else { 1 }).sum::<usize>() > most
            {
                let why = format!("has room for {most} different `{verb}` lines");
                self.fit.lack("so many kinds of move", &why, "they are written all the same", None);
            }
        }
    }

    fn piece(&mut self, id: PieceId) -> Vec<String> {
        let definition = self.fit.definition.clone();
        let (piece, letter) = (&definition.pieces[id], self.fit.letters.of(Seat::South, id));
        let (paths, faces_king) = definition.without_flights(id);
        self.rules.extend(faces_king.then(|| "Rule: taboo".into()));
        let is_sideways = |path: &Path| path.legs.iter().filter_map(Leg::line).any(|(way, _)| way.east != 0);
        if piece.paths.iter().any(|path| !paths.contains(path) && is_sideways(path)) {
            let why = "keeps kings from facing each other only along files";
            self.fit.lack_of_piece("the flight", id, why, "the program's rule holds");
        }
        let mut lines = vec![format!("Piece: {}", piece.name)];
        let sets_en_passant = self.moves(id, &paths, &mut lines);
        lines.push(format!("Symbol: \"{letter}\", \"{letter},{}\"", letter.to_ascii_lowercase()));
        let flags = [
            (piece.is_royal, "royal"),
            (sets_en_passant, "set_ep"),
            (!piece.en_passant.is_empty(), "take_ep"),
            (self.flag_bearers.contains(&id), "capture_flag"),
        ];
        let flags: Vec<_> = flags.iter().filter(|(is_set, _)| *is_set).map(|(_, flag)| *flag).collect();
        lines.extend((!flags.is_empty()).then(|| format!("Flags: {}", flags.join(","))));
        for castling in &piece.castlings {
            let [from, to, partner] =
                [castling.from, castling.to, castling.partner].map(|cell| self.squares(&[cell].into()));
            lines.push(format!("Castle: {} {from}-{to} with {partner}", ["white", "black"][castling.seat]));
        }
        if let Some(rule) = piece.promotions.first() {
            let (zone, choices) =
                (self.zone(&rule.zone), rule.choices.iter().copied().filter(|&choice| choice != id));
            lines.push(format!(
                "Promotion: {zone}, \"{}\"",
                self.fit.letters.word(Seat::South, &choices.collect::<Vec<_>>())
            ));
            lines.push(format!(
                "Optional promotion: {}",
                if rule.choices.contains(&id) { &zone } else { "empty, empty" }
            ));
            // A stepper promotes only on its way in, and any other piece on its way out as well.
            if piece.promotions.len() > 1
                || rule.choices.contains(&id)
                || SEATS.iter().any(|&seat| !definition.starts(Some(seat), id).is_disjoint(&rule.zone[seat]))
            {
                self.fit.lack_of_piece(
                    "the promotion",
                    id,
                    "has one zone for each piece, and promotes on a move out of it too",
                    "the program's rule holds",
                );
            }
        }
        lines
    }

    /// Tells whether the piece can be captured en passant.
    fn moves(&mut self, id: PieceId, paths: &[Path], lines: &mut Vec<String>) -> bool {
        let definition = self.fit.definition.clone();
        let (piece, mut gaits) = (&definition.pieces[id], Gaits::of(paths));
        gaits.first_as_special(&definition, id);
        let is_pawn = definition.only_advances(id) || !piece.en_passant.is_empty() || gaits.special.is_some();
        if paths.iter().any(|path| moves::crosses_hole(path, &definition.board)) {
            self.fit.lack_of_piece(
                "the slides",
                id,
                "lets a piece slide over a hole",
                "the program's rule holds",
            );
        }
        let (mut unsaid, board) = (Vec::new(), &definition.board);
        for (key, target) in [("Move", Contents::EMPTY), ("Capture", Contents::ENEMY)] {
            let (mut own, rest) = moves::lines(&moves::onto(&gaits.usual, target), target, is_pawn, board);
            if board.height() > board.width() + 1 && own.iter().any(|line| moves::runs_along_files(line)) {
                let why = "cuts long moves along a file short on a board with two more ranks than files";
                self.fit.lack_of_piece("the slides", id, why, "the program's rule holds");
            }
            own.extend(own.is_empty().then(|| "none".into()));
            lines.extend(own.iter().map(|line| format!("{key}: {line}")));
            unsaid.extend(rest);
        }
        let why = "has only slides and hops along whole lines, either plain leaps or one lame leap, and \
                   a pawn's steps, all alike to left and right";
        self.fit.lack_paths(id, &unsaid.iter().collect::<Vec<_>>(), why);

        let is_rush = |path: &&Path| path.plain_line().is_some_and(|(_, range, _)| range.max > 1);
        if !piece.en_passant.is_empty() && gaits.usual.iter().any(is_rush) {
            let why = "has it only after a double step from a zone";
            self.fit.lack_of_piece("the capture en passant", id, why, "the program's rule holds");
        }
        let mut has_rush = false;
        if let Some((zone, special)) = &gaits.special {
            // In the zone these take the place of its other quiet moves.
            let all = moves::onto(&[&gaits.usual[..], special].concat(), Contents::EMPTY);
            match moves::steps(&all).filter(|_| moves::onto(special, Contents::ENEMY).is_empty()) {
                Some(steps) => {
                    has_rush = true;
                    lines.push(format!("Special: {}, {steps}", self.zone(zone)));
                }
                None => gaits.others.extend(special),
            }
        }
        let captures = moves::onto(&gaits.usual, Contents::ENEMY);
        let mut ways: Vec<_> = captures.iter().filter_map(|path| Some(path.plain_line()?.0)).collect();
        ways.sort();
        let is_short = |(most, _): &(u8, _)| *most == 2;
        if !piece.en_passant.is_empty()
            && (ways != piece.en_passant
                || moves::steps(&captures).is_none()
                || !definition.rushes().values().all(is_short))
        {
            self.fit.lack_of_piece(
                "the capture en passant",
                id,
                "lets each step that captures do so, after a double step",
                "the program's rule holds",
            );
        }
        self.fit.lack_paths(id, &gaits.others, "cannot tie a move to this side, zone or state");
        self.fit.lack_paths(id, &gaits.drops, "is not told of drops");
        lines.extend(gaits.confined_to.map(|zone| format!("Prison: {}", self.zone(&zone))));
        has_rush && !piece.en_passant.is_empty()
    }

    /// Gives the lines for the flags. Its verdict on stalemate is for the side that brings it about.
    fn endings(&mut self, king: Option<PieceId>) -> Vec<String> {
        let definition = self.fit.definition.clone();
        let mut rule = |rule: String| self.rules.push(format!("Rule: {rule}"));
        rule("checkmate = win".into());
        rule(format!("stalemate = {}", definition.stalemate.reversed().word()));
        // Its manual says that 0 turns this off, but then every position is a draw.
        rule("movecountdraw = 1000".into());
        match (definition.turns.must_capture, king) {
            (true, None) => rule("forced capture".into()),
            (true, Some(_)) => {
                self.fit.lack("forced captures", "forces only captures that are legal", LEFT_OUT, None)
            }
            (false, _) => {}
        }
        if king.is_some() {
            // Its search heeds another value, but its claims do not.
            self.fit.need_verdict("checkmate", definition.checkmate, Verdict::Loss);
        }
        self.fit.need_draw_by_repetition();
        let (mut flags, mut bare) = (Vec::new(), definition.stalemate);
        for goal in &definition.goals {
            match goal {
                Goal { aim: Aim::Left(0), side: None, of, verdict, .. } if of.is_empty() => bare = *verdict,
                Goal { aim: Aim::Reach(zone), side: None, of, verdict: Verdict::Win, .. }
                    if flags.is_empty() =>
                {
                    flags = vec![
                        format!("WhiteFlag: {}", self.squares(&zone[Seat::North])),
                        format!("BlackFlag: {}", self.squares(&zone[Seat::South])),
                    ];
                    self.flag_bearers.clone_from(of);
                    self.rules.push("Rule: captureanyflag = win".into());
                }
                _ => self.fit.lack_goal(goal, "has no such goal"),
            }
        }
        let lacks_king = |&seat| king.is_none_or(|king| definition.starts(Some(seat), king).is_empty());
        self.rules.extend(SEATS.iter().any(lacks_king).then(|| format!("Rule: nopieces = {}", bare.word())));
        flags
    }
}
