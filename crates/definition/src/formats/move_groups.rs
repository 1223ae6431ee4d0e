//! Sorts the paths of a piece by the conditions on them, into the groups that other programs have a place for.

use crate::{Definition, Path, PieceId, Zone};

#[derive(Default)]
pub(super) struct MoveGroups<'p> {
    /// The zone in which every move of the piece must land, if there is one. No group counts this as a condition.
    pub confinement: Option<Zone>,
    pub unconditional: Vec<&'p Path>,
    /// Those that need the piece to be unmoved.
    pub first_moves: Vec<&'p Path>,
    /// Those that must start in one zone, such as the double step of a pawn.
    pub from_zone: Option<(Zone, Vec<&'p Path>)>,
    pub drops: Vec<&'p Path>,
    /// Those with any other condition or effect.
    pub unsupported: Vec<&'p Path>,
}

impl<'p> MoveGroups<'p> {
    pub fn new(paths: impl IntoIterator<Item = &'p Path>) -> Self {
        let (drops, moves): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| path.is_drop);
        let zone = moves.first().and_then(|path| path.landing_zone());
        let confinement = zone.filter(|_| moves.iter().all(|path| path.landing_zone() == zone)).cloned();
        let mut groups = Self { drops, confinement, ..Self::default() };
        for path in moves {
            groups.group_for(path).push(path);
        }
        groups
    }

    /// For a program without first moves: they become moves from the starting squares, if that means the same.
    pub fn express_first_moves_by_zone(&mut self, definition: &Definition, piece: PieceId) {
        let first_moves = std::mem::take(&mut self.first_moves);
        if self.from_zone.is_none()
            && !first_moves.is_empty()
            && definition.is_unmoved_iff_on_start_cell(piece)
        {
            self.from_zone =
                Some((definition.board.zone_by(|seat| definition.starts(Some(seat), piece)), first_moves));
        } else {
            self.unsupported.extend(first_moves);
        }
    }

    fn group_for(&mut self, path: &Path) -> &mut Vec<&'p Path> {
        let has_other_modifiers = path.landing_zone() != self.confinement.as_ref()
            || path.side.is_some()
            || path.becomes.is_some()
            || path.keeps_unmoved
            || path.leaves_copy;
        match (path.is_first, &path.from) {
            _ if has_other_modifiers => &mut self.unsupported,
            (None, None) => &mut self.unconditional,
            (Some(true), None) => &mut self.first_moves,
            (None, Some(zone)) => {
                let (shared_zone, paths) = self.from_zone.get_or_insert_with(|| (zone.clone(), Vec::new()));
                if shared_zone == zone { paths } else { &mut self.unsupported }
            }
            _ => &mut self.unsupported,
        }
    }
}
