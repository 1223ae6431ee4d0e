//! Writes the declaration of each piece, and the options for double steps and drops.

use super::Writer;
use crate::{
    Cells, Contents, Leg, Motion, Path, Piece, PieceId, SEATS, Zone,
    betza::{Dialect, Spelling, spell},
    formats::{
        fairy::{
            betza_subset,
            built_in::{
                CUSTOM_PIECE, JANGGI_CANNON, KING, MAX_CUSTOM_PIECES, PAWN, PAWN_MOVES, PIECE_TYPES, SOLDIER,
                betza_of,
            },
            mobility_keys,
        },
        legalize::NO_SUCH_CONDITION,
        loss::{LEFT_OUT, PROGRAM_DECIDES},
        move_groups::MoveGroups,
        move_sets::{move_set, xbetza_move_set},
    },
};

/// What the built-in pawn can have besides [`PAWN_MOVES`]: nothing, a double step, or also a triple step.
const PAWN_ADVANCES: [&str; 3] = ["", "fmR2", "fmR3"];

/// The moves of a piece that the program can play.
struct SupportedMoves<'p> {
    anywhere: Vec<&'p Path>,
    /// Those from the zone of the double step.
    first: Vec<&'p Path>,
    confinement: Option<Zone>,
}

impl Writer {
    /// A promoted form needs none if another type has its moves. Otherwise it gets a letter here.
    pub(super) fn needs_declaration(&mut self, id: PieceId) -> bool {
        let (definition, letters) = (self.definition(), &self.legalizer.letters);
        if letters.unpromoted(id).is_none() {
            return true;
        }
        let moves_of = |id: PieceId| {
            move_set(definition.pieces[id].paths.iter().filter(|path| !path.is_drop), &definition.board)
        };
        let has_letter = |&other: &PieceId| letters.unpromoted(other).is_none() || other < id;
        let is_alike =
            |&other: &PieceId| !definition.pieces[other].is_royal && moves_of(other) == moves_of(id);
        let twin = (0..definition.pieces.len()).filter(has_letter).find(is_alike);
        let is_free = |letter: &char| {
            letters.piece(*letter).is_none() && !self.form_letters.values().any(|used| used == letter)
        };
        let name = definition.pieces[id].name.to_ascii_lowercase();
        let letter = match twin {
            Some(twin) => self.letters(&[twin]).chars().next(),
            None => name.chars().filter(char::is_ascii_lowercase).chain('a'..='z').find(is_free),
        };
        match letter {
            Some(letter) => _ = self.form_letters.insert(id, letter),
            None => self.legalizer.lose_letters(),
        }
        twin.is_none()
    }

    /// Declares a piece as a built-in type if one has its moves, and otherwise as a custom piece.
    pub(super) fn write_piece(&mut self, id: PieceId, is_king: bool) {
        let (piece, board) = (self.definition().pieces[id].clone(), self.definition().board.clone());
        let (mut paths, has_flying_general) = self.definition().without_flying_general(id);
        if has_flying_general {
            self.set("flyingGeneral", true);
        }
        let is_soldier = !is_king && self.write_soldier_rank(&mut paths);
        let moves = self.supported_moves(id, &paths, is_king);
        let [betza, first_betza] = [&moves.anywhere, &moves.first].map(|paths| {
            let mut spelling = spell(paths, &board, Dialect::FairyStockfish);
            betza_subset::order_terms(&mut spelling);
            spelling
        });
        self.legalizer.lose_paths(id, &[&betza.rest[..], &first_betza.rest].concat(), "has no Betza for it");

        let written_moves = xbetza_move_set(&betza.text(), &board);
        let moves_like = |other: &str| written_moves == xbetza_move_set(other, &board);
        let is_plain = moves.first.is_empty() && piece.en_passant.is_empty();
        let (type_name, betza) = if is_king {
            (KING.into(), (!moves_like("K")).then(|| betza.text()))
        } else if is_soldier {
            (SOLDIER.into(), None)
        } else if moves_like(PAWN_MOVES) && self.can_be_built_in_pawn(&piece, &moves) {
            if moves.first.iter().any(|path| path.plain_line().is_some_and(|(_, range, _)| range.has(3))) {
                self.triple_step_zone = self.double_step_zone.clone();
            }
            (PAWN.into(), None)
        } else if let Some(name) = self.free_plain_type(&moves_like).filter(|_| is_plain) {
            (name.into(), None)
        } else {
            (self.next_custom_type(), Some(custom_betza(betza, &first_betza, &piece)))
        };

        if !type_name.eq_ignore_ascii_case(&piece.name) {
            self.declarations.push(format!("# {}", piece.name));
        }
        let betza = betza.map(|betza| format!(":{betza}")).unwrap_or_default();
        self.declarations.push(format!("{type_name} = {}{betza}", self.letters(&[id])));
        if let Some(zone) = &moves.confinement {
            self.set_regions(mobility_keys(&type_name), zone);
        }
        self.type_names.push(type_name);
    }

    /// If the paths are those of xiangqi's soldier, which steps sideways from some rank on, it frees them of that limit.
    fn write_soldier_rank(&mut self, paths: &mut [Path]) -> bool {
        let board = &self.definition().board;
        let mut freed = paths.to_vec();
        let mut limits = Vec::new();
        for path in
            freed.iter_mut().filter(|path| path.plain_line().is_some_and(|(step, ..)| step.north == 0))
        {
            // A step sideways starts on the rank on which it ends.
            limits.push(path.from.take().or_else(|| path.legs[0].zone.take()));
        }
        let ranks_from = |first: i32| -> Zone {
            let south: Cells = (first..board.height()).flat_map(|rank| board.rank(rank)).collect();
            let north = south.iter().map(|&cell| board.mirror(cell)).collect();
            [south, north].into()
        };
        let is_limit = |&rank: &i32| limits.iter().all(|limit| *limit == Some(ranks_from(rank)));
        let Some(rank) = (1..board.height()).find(is_limit) else { return false };
        let groups = MoveGroups::new(&freed);
        let is_soldier = groups.unconditional.len() + groups.drops.len() == freed.len()
            && move_set(groups.unconditional, board)
                == xbetza_move_set(betza_of(SOLDIER).unwrap_or_default(), board)
            && self.piece_of_type(SOLDIER).is_none();
        if is_soldier {
            paths.clone_from_slice(&freed);
            self.set("soldierPromotionRank", rank + 1);
        }
        is_soldier
    }

    /// Records the other moves as lost, apart from drops.
    fn supported_moves<'p>(&mut self, id: PieceId, paths: &'p [Path], is_king: bool) -> SupportedMoves<'p> {
        let mut groups = MoveGroups::new(paths);
        groups.express_first_moves_by_zone(self.definition(), id);
        let MoveGroups { confinement, unconditional: mut anywhere, from_zone, mut unsupported, .. } = groups;
        let mut first = Vec::new();
        if let Some((zone, paths)) = from_zone {
            if *self.double_step_zone.get_or_insert_with(|| zone.clone()) == zone {
                first = paths;
            } else {
                unsupported.extend(paths);
            }
        }
        self.legalizer.lose_paths(id, &unsupported, NO_SUCH_CONDITION);

        if !self.definition().board.holes.is_empty() || betza_subset::interference(&anywhere).is_some() {
            let hops: Vec<_> = anywhere.extract_if(.., |path| betza_subset::starts_with_hop(path)).collect();
            self.legalizer.lose_paths(
                id,
                &hops,
                "would hop over holes, or mix this up with the piece's slides",
            );
        }
        let can_capture =
            |path: &Path| path.legs.last().is_some_and(|leg| leg.test.contents != Contents::EMPTY);
        let captures: Vec<_> = first.extract_if(.., |path| can_capture(path)).collect();
        self.legalizer.lose_paths(id, &captures, "has no first move that captures");
        if is_king {
            let is_leap = |path: &Path| path.plain_line().is_some_and(|(_, range, _)| range.max <= 1);
            let others: Vec<_> =
                anywhere.extract_if(.., |path| !is_leap(path)).chain(first.drain(..)).collect();
            self.legalizer.lose_paths(
                id,
                &others,
                "has only leapers for kings, with no first move but castling",
            );
        }
        SupportedMoves { anywhere, first, confinement }
    }

    /// For a piece whose ordinary moves are those of a pawn.
    fn can_be_built_in_pawn(&self, piece: &Piece, moves: &SupportedMoves) -> bool {
        let board = &self.definition().board;
        let all_moves = move_set(moves.anywhere.iter().chain(&moves.first).copied(), board);
        self.piece_of_type(PAWN).is_none()
            && (moves.confinement.is_none() || moves.first.is_empty())
            && !piece.promotions.is_empty()
            && piece.en_passant.iter().all(|step| step.shape() == (1, 1) && step.north > 0)
            && PAWN_ADVANCES
                .iter()
                .any(|advance| all_moves == xbetza_move_set(&format!("{PAWN_MOVES}{advance}"), board))
    }

    /// An unused built-in type that has no rules but its moves.
    fn free_plain_type(&self, has_same_moves: &dyn Fn(&str) -> bool) -> Option<&'static str> {
        let mut plain =
            PIECE_TYPES.into_iter().filter(|(name, _)| ![PAWN, JANGGI_CANNON, KING].contains(name));
        plain
            .find(|(name, betza)| self.piece_of_type(name).is_none() && has_same_moves(betza))
            .map(|(name, _)| name)
    }

    fn next_custom_type(&mut self) -> String {
        let number = self.type_names.iter().filter(|name| name.starts_with(CUSTOM_PIECE)).count() + 1;
        if number > MAX_CUSTOM_PIECES {
            self.legalizer.lose(
                "so many piece types",
                &format!("has {MAX_CUSTOM_PIECES} custom pieces"),
                LEFT_OUT,
                None,
            );
        }
        format!("{CUSTOM_PIECE}{number}")
    }

    pub(super) fn write_double_step(&mut self) {
        match self.double_step_zone.clone() {
            Some(zone) => self.set_zone("doubleStepRegion", &zone),
            None => self.set("doubleStep", false),
        }
        if let Some(zone) = self.triple_step_zone.clone() {
            self.set_zone("tripleStepRegion", &zone);
        }
        if self.definition().pieces.iter().all(|piece| piece.en_passant.is_empty()) {
            if self.double_step_zone.is_some() {
                self.set("enPassantRegion", "-");
            }
            return;
        }
        for (id, type_name) in self.type_names.iter().enumerate() {
            let piece = &self.legalizer.definition.pieces[id];
            let has_first_move =
                piece.paths.iter().any(|path| path.from.is_some() || path.is_first.is_some());
            if piece.en_passant.is_empty()
                && (type_name == PAWN || has_first_move && type_name.starts_with(CUSTOM_PIECE))
            {
                let reason = "lets every first move be captured so";
                self.legalizer.lose_rule_of_piece(
                    "the safety from capture en passant",
                    id,
                    reason,
                    PROGRAM_DECIDES,
                );
            }
        }
    }

    pub(super) fn write_drops(&mut self) {
        let pieces = self.definition().pieces.clone();
        let whole_board = self.definition().board.common_zone(self.definition().board.grid().collect());
        // The drop of the first piece that can be dropped, which all others must share.
        let mut shared_drop = None;
        for (id, piece) in pieces.iter().enumerate().filter(|(_, piece)| piece.starts_in_hand()) {
            let MoveGroups { drops, confinement, .. } = MoveGroups::new(&piece.paths);
            let zone = drops.first().and_then(|path| path.landing_zone());
            let reached = zone.unwrap_or(&whole_board);
            if confinement
                .is_some_and(|region| SEATS.iter().any(|&seat| !reached[seat].is_subset(&region[seat])))
            {
                self.legalizer.lose_rule_of_piece(
                    "the drops",
                    id,
                    "drops a piece only where it may move",
                    PROGRAM_DECIDES,
                );
            }
            let leg = Leg { zone: zone.cloned(), ..Leg::new(Motion::Jump, Contents::EMPTY) };
            let plain = Path { is_drop: true, ..Path::new(vec![leg]) };
            let is_supported = drops == [&plain]
                && piece.promotions.is_empty()
                && *shared_drop.get_or_insert_with(|| plain.clone()) == plain;
            if !is_supported {
                self.legalizer.lose_paths(id, &drops, "drops every piece on any empty square of one zone");
                self.legalizer.definition.pieces[id].in_hand.fill(0);
            }
        }
        if let Some(drop) = shared_drop {
            self.set("pieceDrops", true);
            if let Some(zone) = drop.landing_zone() {
                self.set_zone("dropRegion", zone);
            }
        }
    }
}

fn custom_betza(mut betza: Spelling, first_moves: &Spelling, piece: &Piece) -> String {
    betza.terms.extend(first_moves.terms.iter().map(|term| format!("i{term}")));
    betza.add_en_passant(&piece.en_passant);
    betza.text()
}
