//! Jumps in a chain whose victims stay on the board until it ends.
//!
//! ZRF cannot act when a chain runs out. So each jump looks ahead: if the piece can go on, the victim is only
//! marked, and otherwise all the marked pieces are removed.

use super::{
    JUMPED, NEXT,
    block::Blocks,
    condition::{Subject, all},
    macros::Block,
};
use crate::{Cell, ChainPromotion, Definition, Jump, Path, PieceId};

impl Definition {
    /// The squares that a jump can go over. There is at least one.
    pub(super) fn jumpable(&self) -> Vec<Cell> {
        let jumps = self.pieces.iter().flat_map(|piece| &piece.paths).filter_map(Path::as_jump);
        let (board, ways): (_, Vec<_>) = (&self.board, jumps.map(|jump| jump.vector).collect());
        let is_inside = |&cell: &Cell| {
            ways.iter().any(|&way| board.step(cell, way).and(board.step(cell, -way)).is_some())
        };
        let cells: Vec<_> = board.grid().filter(is_inside).collect();
        if cells.is_empty() { board.grid().take(1).collect() } else { cells }
    }
}

impl Blocks<'_, '_> {
    pub fn jump(&mut self, path: &Path) -> Option<Block> {
        let jump = path.as_jump()?;
        let (way, back) = (self.way(jump.vector), self.way(-jump.vector));
        let approach =
            if jump.slides_to_victim { format!("{way} (while empty? {way})") } else { way.clone() };
        let victim = self.victim(jump, None)?;
        let to_victim = if jump.slides_after_victim { format!("(while empty? {back})") } else { back };

        let (look, goes_on, ends) =
            (self.look_ahead(path, jump), self.landing(path, true), self.landing(path, false));
        let first = self.definition.jumpable().first().map(|&cell| self.definition.board.name(cell))?;
        let sweep =
            format!("{first} (if {JUMPED} capture) (while (on-board? {NEXT}) {NEXT} (if {JUMPED} capture))");
        let goes_on = format!("{to_victim} (set-attribute {JUMPED} true) back {goes_on}");
        let ends = format!("{to_victim} capture {sweep} back {ends}");
        let look = format!("mark (set-flag more false) {look}");
        let landings = match (jump.slides_after_victim, self.definition.chains.must_land_to_go_on) {
            (false, _) => format!("{way} (verify empty?) {look} (if (flag? more) {goes_on} else {ends})"),
            (true, false) => {
                format!("(while (empty? {way}) {way} {look} (if (flag? more) {goes_on} else {ends}))")
            }
            (true, true) => format!(
                "(set-flag must false) (while (empty? {way}) {way} {look} (if (flag? more) (set-flag must true) {goes_on})) \
                 (verify (not-flag? must)) {to_victim} (while (empty? {way}) {way} mark {ends})"
            ),
        };
        let name = format!("{}-jump", self.definition.pieces[self.piece].name.to_lowercase());
        Some(Block { name, code: format!("{approach} (verify {victim}) {landings}") })
    }

    fn victim(&self, jump: Jump, place: Option<&str>) -> Option<String> {
        let subject = Subject { place, ..self.subject(false) };
        all(subject.passes(jump.victim.into()).into_iter().chain([format!("(not {})", subject.ask(JUMPED))]))
    }

    /// Sets the flag `more` if the piece could jump on from the cursor.
    fn look_ahead(&mut self, path: &Path, last: Jump) -> String {
        let rules = &self.definition.pieces[self.piece].promotions;
        let own = self.look_ahead_as(self.piece, path, last);
        match self.definition.chains.crowning {
            ChainPromotion::AtEnd => own,
            crowning => rules.iter().rev().fold(own, |otherwise, rule| {
                let crowned = match crowning {
                    ChainPromotion::GoesOn => self.look_ahead_as(rule.choices[0], path, last),
                    _ => "(set-flag more false)".into(),
                };
                format!("(if {} {crowned} else {otherwise})", self.in_zone(&rule.zone, "promotion"))
            }),
        }
    }

    fn look_ahead_as(&mut self, piece: PieceId, path: &Path, last: Jump) -> String {
        let paths = self.definition.all_paths(piece);
        let jumps =
            paths.iter().filter(|next| Some(&next.kind) == path.then.as_ref()).filter_map(Path::as_jump);
        // The piece that has just been jumped bars the way back.
        let mut jumps: Vec<_> = jumps.filter(|jump| jump.vector != -last.vector).collect();
        // In one order for all directions, so that their blocks share a macro.
        jumps.sort_by_key(|jump| last.vector.east * jump.vector.north - last.vector.north * jump.vector.east);
        let look = |jump: Jump| {
            let way = self.way(jump.vector);
            let approach =
                if jump.slides_to_victim { format!("(while (empty? {way}) {way}) ") } else { String::new() };
            Some(format!(
                "{approach}(if {} {way} (if (empty? {way}) (set-flag more true))) back",
                self.victim(jump, Some(&way))?
            ))
        };
        let looks: Vec<_> = jumps.into_iter().filter_map(look).collect();
        if looks.is_empty() { "(set-flag more false)".into() } else { looks.join(" ") }
    }

    fn landing(&mut self, path: &Path, goes_on: bool) -> String {
        let promotes = !goes_on || self.definition.chains.crowning == ChainPromotion::GoesOn;
        let rules = self.definition.pieces[self.piece].promotions.iter().filter(|_| promotes);
        rules.rev().fold(self.add(path, &[], goes_on), |otherwise, rule| {
            format!(
                "(if {} {} else {otherwise})",
                self.in_zone(&rule.zone, "promotion"),
                self.add(path, &rule.choices, goes_on)
            )
        })
    }
}
