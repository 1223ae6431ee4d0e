//! Writes a variant for Sjaak II's `variants.txt`.
//!
//! The limits here are those of the program as it runs, which differs from its manual in several places.

mod moves;

use std::collections::BTreeSet;

use zrf_rules::RuleKind;

use self::moves::{Pattern, PatternTable};
use super::{
    FenPosition, Written,
    legalize::{EN_PASSANT, Legalizer, NO_SUCH_CONDITION, Target, is_kingside, moves_towards_partner},
    loss::PROGRAM_DECIDES,
    move_groups::MoveGroups,
    position::square_list,
    variant_name,
};
use crate::{
    Castling, Cells, Condition, Contents, Definition, Goal, Leg, Objective, Path, PieceId, SEATS, Seat,
    Verdict, Zone,
};

pub(super) const TARGET: Target =
    Target { program: "Sjaak II", max_files: 15, max_ranks: 15, max_squares: Some(127) };
pub(super) const WHAT_IS_TESTED: &str = "that Sjaak II plays such a text as that definition. It does so in random games \
    of other conversions, but this one has not been tried.";

const MIN_FILES: i32 = 4;
const MAX_PIECE_TYPES: usize = 26;
/// The manual says that 0 turns the move limit off, but then every position is a draw.
const MOVE_LIMIT_RULE: &str = "movecountdraw = 1000";
const FLYING_GENERAL_RULE: &str = "taboo";

struct Writer<'d> {
    /// The reduced definition, which changes no further.
    definition: &'d Definition,
    legalizer: Legalizer,
    /// Each set of squares that has been given a name.
    zones: Vec<Cells>,
    /// The patterns that take room in the program's tables.
    patterns: BTreeSet<Pattern>,
    rules: Vec<String>,
    flag_lines: Vec<String>,
    /// The pieces that may capture a flag, if not all may.
    flag_capturers: Vec<PieceId>,
}

pub(super) fn write(original: &Definition, number: Option<usize>) -> Written {
    let mut legalizer = match Legalizer::new(original, &TARGET) {
        Ok(legalizer) => legalizer,
        Err(obstacles) => return Written::nothing(original, obstacles),
    };
    if original.board.width() < MIN_FILES {
        let reason = format!("crashes on a board of fewer than {MIN_FILES} files");
        legalizer.lose("the narrow board", &reason, "it is written all the same", None);
    }
    legalizer.remove_move_limit();
    let king = legalizer.keep_one_royal(&[]);
    retain_castlings(&mut legalizer, king);

    let definition = &legalizer.definition.clone();
    let mut writer = Writer {
        definition,
        legalizer,
        zones: Vec::new(),
        patterns: BTreeSet::new(),
        rules: Vec::new(),
        flag_lines: Vec::new(),
        flag_capturers: Vec::new(),
    };
    writer.write_endings(king);
    let pieces: Vec<_> =
        (0..definition.pieces.len().min(MAX_PIECE_TYPES)).map(|id| writer.piece(id)).collect();
    writer.check_pattern_tables();
    writer.check_flying_general(king);

    let header = writer.header(&variant_name(&original.title, number));
    let rules = writer.rules.iter().map(|rule| format!("Rule: {rule}")).collect();
    let sections: Vec<_> =
        [header].into_iter().chain(pieces).chain([rules]).map(|lines| lines.join("\n")).collect();

    let mut legalizer = writer.legalizer;
    let reason = "ends every game in a draw after 63 moves without progress";
    let loss = legalizer.loss("play without a move limit".into(), reason, PROGRAM_DECIDES);
    legalizer.record(loss.with_kind(RuleKind::MoveLimit));
    legalizer.finish(sections.join("\n\n") + "\n")
}

fn retain_castlings(legalizer: &mut Legalizer, king: Option<PieceId>) {
    let first_castler = legalizer.definition.pieces.iter().position(|piece| !piece.castlings.is_empty());
    let is_supported = |definition: &Definition, id: PieceId, castling: &Castling| {
        let is_to_same_side = |other: &Castling| {
            other != castling && other.seat == castling.seat && is_kingside(other) == is_kingside(castling)
        };
        Some(id) == first_castler
            && first_castler == king
            && moves_towards_partner(castling)
            && !definition.pieces[id].castlings.iter().any(is_to_same_side)
    };
    legalizer.retain_castlings(
        "castles only with its king, once to each side and towards the partner",
        &is_supported,
    );
}

impl Writer<'_> {
    fn header(&self, name: &str) -> Vec<String> {
        let board = &self.definition.board;
        let start = FenPosition {
            holes: Cells::new(),
            hands: Default::default(),
            ..FenPosition::start(self.definition)
        };
        let mut lines = vec![
            format!("Variant: {name}"),
            format!("Board: {}x{}", board.width(), board.height()),
            format!("FEN: \"{}\"", start.to_fen(self.definition, &self.legalizer.letters)),
        ];
        // Ranks count from 1 here, although in the program's moves a board of ten counts them from 0.
        for (number, cells) in (1..).zip(&self.zones) {
            lines.push(format!("Zone: zone{number} = {}", square_list(board, cells)));
        }
        if !board.holes.is_empty() {
            lines.push(format!("Exclude: {}", square_list(board, &board.holes)));
        }
        lines.extend(self.flag_lines.iter().cloned());
        lines
    }

    /// The names of White's squares and of Black's.
    fn zone(&mut self, zone: &Zone) -> String {
        let name = |cells: &Cells| {
            if cells.is_empty() {
                return "empty".into();
            }
            let index = self.zones.iter().position(|known| known == cells).unwrap_or_else(|| {
                self.zones.push(cells.clone());
                self.zones.len() - 1
            });
            format!("zone{}", index + 1)
        };
        SEATS.map(|seat| &zone[seat]).map(name).join(", ")
    }

    fn check_pattern_tables(&mut self) {
        for table in PatternTable::ALL {
            let used: usize = self.patterns.iter().map(|pattern| pattern.entries_in(table)).sum();
            if used > table.capacity() {
                let reason =
                    format!("has room for {} different `{}` lines", table.capacity(), table.keyword());
                self.legalizer.lose("so many kinds of move", &reason, "they are written all the same", None);
            }
        }
    }

    /// The program looks for the other king only on squares from which some piece could attack.
    fn check_flying_general(&mut self, king: Option<PieceId>) {
        let has_rule = self.rules.iter().any(|rule| rule == FLYING_GENERAL_RULE);
        if let Some(king) = king
            && has_rule
            && !self.patterns.iter().any(Pattern::runs_along_files)
        {
            let reason = "lets kings face each other unless some piece slides or hops along files";
            self.legalizer.lose_rule_of_piece("the flying general", king, reason, PROGRAM_DECIDES);
        }
    }

    fn piece(&mut self, id: PieceId) -> Vec<String> {
        let (piece, board) = (&self.definition.pieces[id], &self.definition.board);
        let paths = self.write_flying_general(id);
        let mut groups = MoveGroups::new(&paths);
        groups.express_first_moves_by_zone(self.definition, id);
        if paths.iter().any(|path| moves::may_cross_hole(path, board)) {
            self.legalizer.lose_rule_of_piece(
                "the slides",
                id,
                "lets a piece slide over a hole",
                PROGRAM_DECIDES,
            );
        }

        let mut lines = vec![format!("Piece: {}", piece.name)];
        lines.extend(self.move_and_capture_lines(id, &groups));
        let special = self.special_line(&mut groups);
        let has_double_step = special.is_some();
        lines.extend(special);
        self.check_en_passant(id, &groups);
        self.legalizer.lose_paths(id, &groups.unsupported, NO_SUCH_CONDITION);
        self.legalizer.lose_paths(id, &groups.drops, "is not told of drops");
        lines.extend(groups.confinement.map(|zone| format!("Prison: {}", self.zone(&zone))));

        let [white, black] = SEATS.map(|seat| self.legalizer.letters.of(seat, id));
        lines.push(format!("Symbol: \"{white}\", \"{white},{black}\""));
        let flags = [
            (piece.is_royal, "royal"),
            (has_double_step && !piece.en_passant.is_empty(), "set_ep"),
            (!piece.en_passant.is_empty(), "take_ep"),
            (self.flag_capturers.contains(&id), "capture_flag"),
        ];
        let flags: Vec<_> = flags.into_iter().filter_map(|(is_set, flag)| is_set.then_some(flag)).collect();
        if !flags.is_empty() {
            lines.push(format!("Flags: {}", flags.join(",")));
        }
        for castling in &piece.castlings {
            let [from, to, partner] =
                [castling.from, castling.to, castling.partner].map(|cell| board.algebraic_name(cell));
            lines.push(format!("Castle: {} {from}-{to} with {partner}", ["white", "black"][castling.seat]));
        }
        lines.extend(self.promotion_lines(id));
        lines
    }

    /// Writes the rule that kings may not face each other, if the piece has it. Returns the piece's other paths.
    fn write_flying_general(&mut self, id: PieceId) -> Vec<Path> {
        let (paths, has_rule) = self.definition.without_flying_general(id);
        if has_rule {
            self.rules.push(FLYING_GENERAL_RULE.into());
        }
        let is_sideways =
            |path: &Path| path.legs.iter().filter_map(Leg::line).any(|(step, _)| step.east != 0);
        if self.definition.pieces[id].paths.iter().any(|path| !paths.contains(path) && is_sideways(path)) {
            let reason = "keeps kings from facing each other only along files";
            self.legalizer.lose_rule_of_piece("the flying general", id, reason, PROGRAM_DECIDES);
        }
        paths
    }

    fn move_and_capture_lines(&mut self, id: PieceId, groups: &MoveGroups) -> Vec<String> {
        let (piece, board) = (&self.definition.pieces[id], &self.definition.board);
        let is_pawn =
            self.definition.only_advances(id) || !piece.en_passant.is_empty() || groups.from_zone.is_some();
        let (mut lines, mut unexpressed) = (Vec::new(), Vec::new());
        for (key, target) in [("Move", Contents::EMPTY), ("Capture", Contents::ENEMY)] {
            let paths = moves::ending_on(&groups.unconditional, target);
            let (patterns, rest) = moves::patterns(&paths, target, is_pawn, board);
            if board.height() > board.width() + 1 && patterns.iter().any(Pattern::runs_along_files) {
                let reason = "cuts long moves along a file short on a board with two more ranks than files";
                self.legalizer.lose_rule_of_piece("the slides", id, reason, PROGRAM_DECIDES);
            }
            if patterns.is_empty() {
                lines.push(format!("{key}: none"));
            }
            lines.extend(patterns.iter().map(|pattern| format!("{key}: {pattern}")));
            self.patterns.extend(patterns);
            unexpressed.extend(rest);
        }
        let reason = "has only slides and hops along whole lines, either plain leaps or one lame leap, and a pawn's \
                      steps, all alike to left and right";
        self.legalizer.lose_paths(id, &Vec::from_iter(&unexpressed), reason);
        lines
    }

    /// The quiet moves of the piece in a zone, where they replace its usual ones. If the moves from the zone cannot
    /// be written so, they become unsupported.
    fn special_line(&mut self, groups: &mut MoveGroups) -> Option<String> {
        let (zone, paths) = groups.from_zone.as_ref()?;
        let quiet = moves::ending_on(&[&groups.unconditional[..], paths].concat(), Contents::EMPTY);
        let captures = moves::ending_on(paths, Contents::ENEMY);
        let Some(steps) = moves::as_steps(&quiet).filter(|_| captures.is_empty()) else {
            groups.unsupported.extend(paths);
            return None;
        };
        let line = format!("Special: {}, {steps}", self.zone(zone));
        self.patterns.insert(steps);
        Some(line)
    }

    fn check_en_passant(&mut self, id: PieceId, groups: &MoveGroups) {
        let piece = &self.definition.pieces[id];
        if piece.en_passant.is_empty() {
            return;
        }
        let is_double_step = |path: &&Path| path.plain_line().is_some_and(|(_, range, _)| range.max > 1);
        if groups.unconditional.iter().any(is_double_step) {
            let reason = "has it only after a double step from a zone";
            self.legalizer.lose_rule_of_piece(EN_PASSANT, id, reason, PROGRAM_DECIDES);
        }
        let captures = moves::ending_on(&groups.unconditional, Contents::ENEMY);
        let mut directions: Vec<_> = captures.iter().filter_map(|path| Some(path.plain_line()?.0)).collect();
        directions.sort();
        let has_longer_steps = self.definition.double_steps().values().any(|&(max_steps, _)| max_steps != 2);
        if directions != piece.en_passant || moves::as_steps(&captures).is_none() || has_longer_steps {
            let reason = "lets each step that captures do so, after a double step";
            self.legalizer.lose_rule_of_piece(EN_PASSANT, id, reason, PROGRAM_DECIDES);
        }
    }

    fn promotion_lines(&mut self, id: PieceId) -> Vec<String> {
        let rules = &self.definition.pieces[id].promotions;
        let Some(rule) = rules.first() else { return Vec::new() };
        let is_optional = rule.choices.contains(&id);
        // A stepper promotes only on its way in, but any other piece on its way out as well.
        let starts_in_zone =
            SEATS.iter().any(|&seat| !self.definition.starts(Some(seat), id).is_disjoint(&rule.zone[seat]));
        if rules.len() > 1 || is_optional || starts_in_zone {
            let reason = "has one zone for each piece, and promotes on a move out of it too";
            self.legalizer.lose_rule_of_piece("the promotion", id, reason, PROGRAM_DECIDES);
        }
        let zone = self.zone(&rule.zone);
        let choices: Vec<_> = rule.choices.iter().copied().filter(|&choice| choice != id).collect();
        vec![
            format!("Promotion: {zone}, \"{}\"", self.legalizer.letters.of_all(Seat::South, &choices)),
            format!("Optional promotion: {}", if is_optional { &zone } else { "empty, empty" }),
        ]
    }

    fn write_endings(&mut self, king: Option<PieceId>) {
        let definition = self.definition;
        // The program's verdicts on checkmate and stalemate are for the side that brings them about.
        self.rules.push("checkmate = win".into());
        self.rules.push(format!("stalemate = {}", definition.stalemate.reversed().word()));
        self.rules.push(MOVE_LIMIT_RULE.into());
        if self.legalizer.keep_forced_captures(king) {
            self.rules.push("forced capture".into());
        }
        if king.is_some() {
            // Its search heeds another value for checkmate, but the results that it claims do not.
            self.legalizer.require_verdict("checkmate", definition.checkmate, Verdict::Loss);
        }
        self.legalizer.require_draw_by_repetition();
        if definition
            .goals
            .iter()
            .map(|goal| goal.verdict)
            .chain([definition.stalemate])
            .any(|verdict| verdict == Verdict::Score)
        {
            self.legalizer.require_verdict("counting pieces", Verdict::Score, Verdict::Draw);
        }

        let mut without_pieces = definition.stalemate;
        for goal in &definition.goals {
            match goal {
                Goal { condition: Condition::Meets(Objective::Left(0), of), side: None, verdict, .. }
                    if of.is_empty() =>
                {
                    without_pieces = *verdict
                }
                Goal {
                    condition: Condition::Meets(Objective::Reach(zone), of),
                    side: None,
                    verdict: Verdict::Win,
                    ..
                } if self.flag_lines.is_empty() => {
                    // Each side's flag stands where the other side must go.
                    self.flag_lines = vec![
                        format!("WhiteFlag: {}", square_list(&definition.board, &zone[Seat::North])),
                        format!("BlackFlag: {}", square_list(&definition.board, &zone[Seat::South])),
                    ];
                    self.flag_capturers.clone_from(of);
                    self.rules.push("captureanyflag = win".into());
                }
                _ => self.legalizer.lose_goal(goal, "has no such goal"),
            }
        }
        let has_king =
            |&seat: &Seat| king.is_some_and(|king| !definition.starts(Some(seat), king).is_empty());
        if !SEATS.iter().all(has_king) {
            self.rules.push(format!("nopieces = {}", without_pieces.word()));
        }
    }
}
