use crate::{Definition, Path, PieceId, SEATS, Zone};

/// A piece's paths, sorted into those that other programs have a place for.
#[derive(Default)]
pub(super) struct Gaits<'p> {
    pub usual: Vec<&'p Path>,
    /// Where all its moves must land.
    pub confined_to: Option<Zone>,
    /// Those that need the piece unmoved, and those that need it in one zone.
    pub first: Vec<&'p Path>,
    pub special: Option<(Zone, Vec<&'p Path>)>,
    pub drops: Vec<&'p Path>,
    pub others: Vec<&'p Path>,
}

impl<'p> Gaits<'p> {
    pub fn of(paths: impl IntoIterator<Item = &'p Path>) -> Self {
        let (drops, moves): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| path.is_drop);
        let zone = moves.first().and_then(|path| path.landing_zone());
        let confined_to = zone.filter(|_| moves.iter().all(|path| path.landing_zone() == zone)).cloned();
        let mut gaits = Self { drops, confined_to, ..Self::default() };
        for path in moves {
            let is_plain = path.landing_zone() == gaits.confined_to.as_ref()
                && (path.side.is_none()
                    && path.becomes.is_none()
                    && !path.keeps_unmoved
                    && !path.leaves_copy);
            match (path.is_first, &path.from) {
                (None, None) if is_plain => gaits.usual.push(path),
                (Some(true), None) if is_plain => gaits.first.push(path),
                (None, Some(zone))
                    if is_plain && gaits.special.as_ref().is_none_or(|(known, _)| known == zone) =>
                {
                    gaits.special.get_or_insert((zone.clone(), Vec::new())).1.push(path);
                }
                _ => gaits.others.push(path),
            }
        }
        gaits
    }

    /// A first move is a move from the starting squares, if the piece can never come back to those.
    pub fn first_as_special(&mut self, definition: &Definition, id: PieceId) {
        if self.special.is_none() && !self.first.is_empty() && definition.never_returns(id) {
            self.special =
                Some((SEATS.map(|seat| definition.starts(Some(seat), id)), std::mem::take(&mut self.first)));
        }
        self.others.append(&mut self.first);
    }
}
