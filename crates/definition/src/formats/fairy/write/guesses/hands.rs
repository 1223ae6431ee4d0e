//! Guesses the options for hands, and for drops that are not all alike.

use super::{Guesses, union};
use crate::{
    Captures, Cell, Condition, Contents, Hands, Leg, MoveTest, Path, PieceId, SEATS, Seat,
    formats::{FenPosition, HandNotation, fen::Colour},
};

impl Guesses {
    pub(super) fn guess_drops(&mut self) {
        self.replace_copies_by_drops();
        let pieces = self.rest.pieces.iter().enumerate();
        let all = pieces.flat_map(|(id, piece)| piece.paths.iter().map(move |path| (id, path.clone())));
        let drops: Vec<_> = all.filter(|(_, path)| path.is_drop).collect();
        if let Some(rule) = enclosing_rule(&drops).filter(|_| !self.has("enclosingDrop")) {
            self.set("enclosingDrop", rule);
        }
        let takes_captures = self.rest.hands.captures == Captures::ToCaptor;
        if drops.is_empty() || !(takes_captures || self.has("enclosingDrop")) {
            return;
        }

        self.covers_drops = true;
        self.set("pieceDrops", true);
        let whole_board = self.whole_board();
        let zone = union(drops.iter().map(|(_, path)| path.landing_zone().unwrap_or(&whole_board)));
        if zone != whole_board {
            self.set_zone("dropRegion", &zone);
        }
        if takes_captures {
            self.guess_captures_to_hand(&drops);
        }
        let limited = self
            .rest
            .pieces
            .iter_mut()
            .enumerate()
            .find_map(|(id, piece)| Some((id, piece.drops_per_file.take()?)));
        if let Some((id, limit)) = limited {
            self.set_pieces("dropNoDoubled", &[id]);
            if limit != 1 {
                self.set("dropNoDoubledCount", limit);
            }
        }
        self.rest.pieces.iter_mut().for_each(|piece| piece.paths.retain(|path| !path.is_drop));
        self.rest.notation.hands = HandNotation::Always;
    }

    /// The program finds its gates in the castling field of the starting position.
    pub(super) fn guess_gating(&mut self) {
        let Some(gates) = self.rest.remove_gating() else { return };
        self.set("gating", true);
        self.set("seirawanGating", true);
        let rights = FenPosition::start(&self.rest).castling_rights;
        let castlings = || self.rest.pieces.iter().flat_map(|piece| &piece.castlings);
        let mut field = String::new();
        for seat in SEATS {
            let is_implied = |cell: Cell| {
                castlings().any(|own| own.seat == seat && [own.from, own.partner].contains(&cell))
            };
            let named = gates[seat].iter().copied().filter(|cell| !is_implied(*cell));
            let files = named.filter_map(|cell| self.rest.board.algebraic_name(cell).chars().next());
            field.extend(rights.chars().filter(|&right| Colour::of_letter(right) == seat.into()));
            field.extend(files.map(|file| Colour::from(seat).cased(file)));
        }
        self.castling_field = Some(field);
        self.covers_drops |= self.rest.pieces.iter().flat_map(|piece| &piece.paths).all(|path| !path.is_drop);
    }

    /// A copy on a neighbouring square is a drop next to a friend, from a hand that has a piece for each empty square.
    fn replace_copies_by_drops(&mut self) {
        let is_step = |path: &Path| {
            path.plain_line().is_some_and(|(step, range, _)| step.length() == 1 && range.max == 1)
        };
        let empty_squares =
            self.rest.board.grid().filter(|cell| !self.rest.setup.contains_key(cell)).count() as u32;
        let [piece] = &mut self.rest.pieces[..] else { return };
        if piece.paths.extract_if(.., |path| path.leaves_copy && is_step(path)).count() > 0 {
            piece.paths.push(Path { is_drop: true, ..Path::drop_in(None) });
            SEATS.into_iter().for_each(|seat| piece.in_hand[seat] = empty_squares);
            self.set("enclosingDrop", "ataxx");
        }
    }

    fn guess_captures_to_hand(&mut self, drops: &[(PieceId, Path)]) {
        self.set("capturesToHand", true);
        let (pieces, pawn) = (self.rest.pieces.clone(), self.letters.piece('P').map(|(_, pawn)| pawn));
        let demotes =
            self.rest.hands.demotes_to.is_some() || pieces.iter().any(|piece| piece.captured_as.is_some());
        if !demotes && pieces.iter().any(|piece| !piece.promotions.is_empty()) {
            self.set("dropLoop", true);
        }
        // The program keeps its own pawn from the first rank and the promotion zone, unless it is told otherwise.
        let whole_board = self.whole_board();
        if let Some((pawn, drop)) =
            drops.iter().find(|(id, _)| Some(*id) == pawn && !pieces[*id].en_passant.is_empty())
        {
            let cells = &drop.landing_zone().unwrap_or(&whole_board)[Seat::South];
            if !cells.is_disjoint(&self.rest.board.rank(0)) {
                self.set("firstRankPawnDrops", true);
            }
            if pieces[*pawn].promotions.iter().any(|rule| !cells.is_disjoint(&rule.zone[Seat::South])) {
                self.set("promotionZonePawnDrops", true);
            }
        }
        let is_drop_mate = |condition: &Condition| {
            let (mut is_drop, mut is_mate) = (false, false);
            condition.for_each(&mut |part| {
                is_drop |= *part == Condition::Moved(MoveTest::Drop);
                is_mate |= *part == Condition::NoMove;
            });
            is_drop && is_mate
        };
        self.ban_on_drop_mate = self.rest.illegal.pop_if(|rule| is_drop_mate(&rule.condition));
        if self.ban_on_drop_mate.is_some() {
            self.set("shogiPawnDropMateIllegal", true);
        }
        self.rest.hands = Hands { supplies_creation: self.rest.hands.supplies_creation, ..Hands::default() };
    }
}

/// The value of `enclosingDrop`, by which other squares the drops look at.
fn enclosing_rule(drops: &[(PieceId, Path)]) -> Option<&'static str> {
    let legs = || drops.iter().flat_map(|(_, path)| &path.legs);
    let probes = || legs().flat_map(|leg| &leg.probes);
    let has_one_leg = drops.iter().all(|(_, path)| path.legs.len() == 1);
    let crosses_enemies =
        |leg: &Leg| leg.over.contents.meets(Contents::ENEMY) && !leg.over.contents.meets(Contents::FRIEND);
    let ignores_owners =
        |contents: Contents| contents.meets(Contents::FRIEND) == contents.meets(Contents::ENEMY);
    if has_one_leg && legs().all(|leg| leg.probes.is_empty() && leg.exclusions.is_empty()) {
        None
    } else if legs().any(crosses_enemies) {
        Some("reversi")
    } else if legs().any(|leg| !leg.exclusions.is_empty())
        || probes().any(|probe| probe.test.contents == Contents::FRIEND)
    {
        Some("ataxx")
    } else if !probes().all(|probe| ignores_owners(probe.test.contents)) {
        probes().all(|probe| !probe.test.contents.meets(Contents::ENEMY)).then_some("snort")
    } else if has_one_leg && legs().all(|leg| leg.probes.len() <= 1) {
        Some("top")
    } else {
        legs().all(|leg| leg.effects.is_empty() && ignores_owners(leg.test.contents)).then_some("anyside")
    }
}
